"""The results of one battle."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.translation import pgettext

from calculator.display.blocks import Block, Panel, Table, Text, gains_table
from calculator.display.charts import Chart, Series
from calculator.display.meters import Bar, Meters
from calculator.display.numbers import MISSING, number, numbers, percent, percents, plain, signed
from calculator.display.words import Words
from calculator.games.league17 import words
from calculator.games.league17.questions import outrun_sentence, question_panels, span
from calculator.games.league17.working import working_blocks
from calculator.translating import gettext as _
from rules.budget import Budget
from rules.league17 import (
    NATURES,
    STATS,
    Battle,
    Monster,
    Result,
    accuracy_table,
    damage_gains,
    evasion_table,
    growth,
    stat_gains,
)
from rules.league17.chances import StageRow
from rules.league17.damage import Damage
from rules.league17.terms import MAX_EV, MAX_HAPPINESS, MAX_LEVEL, USUAL_MAX_GENE, Stat

CHART_LEVELS = (1, *range(5, MAX_LEVEL + 1, 5))


def _who_moves_first(battle: Battle, result: Result, opponent_speed: float) -> str:
    if battle.priority != battle.opponent_priority:
        if result.moves_first == "monster":
            return _("Your monster moves first: its move has the higher priority.")
        return _("The opponent moves first: its move has the higher priority.")
    sentences = {
        "monster": _("Your monster moves first: speed %(own)s against %(other)s."),
        "opponent": _("The opponent moves first: speed %(other)s against your %(own)s."),
        "tie": _("Either may move first: both have speed %(own)s."),
    }
    own, other = numbers([result.battle_stats["spe"], opponent_speed], trim=True)
    return sentences[str(result.moves_first)] % {"own": own, "other": other}


def notes(battle: Battle, result: Result) -> Iterator[str]:
    if result.opponent_battle_stats:
        yield _who_moves_first(battle, result, result.opponent_battle_stats["spe"])
    if (damage := result.damage) and result.opponent_stats:
        yield _("A hit deals an estimated %(damage)s damage; the opponent has %(hp)s HP.") % {
            "damage": span(damage.min, damage.max),
            "hp": result.opponent_stats["hp"],
        }


def growth_chart(monster: Monster) -> Chart:
    levels = growth(monster, sorted({*CHART_LEVELS, monster.level}))
    series = [
        Series(words.STAT_NAMES[stat], [(level, stats[stat]) for level, stats in levels.items()])
        for stat in STATS
    ]
    return Chart("growth", _("Growth by level"), _("Level"), series, places=0, marker=monster.level)


def _battle_bars(stats: Mapping[Stat, int], in_battle: Mapping[Stat, float], style: int) -> list[Bar]:
    def text(usual: int, now: float) -> str:
        return plain(usual) + ("" if usual == now else f" → {number(now, trim=True)}")

    return [Bar(in_battle[stat], text(stats[stat], in_battle[stat]), style) for stat in STATS]


def _battle_panel(battle: Battle, result: Result) -> Panel:
    title = _("Stats in battle")
    sides = [battle.monster.name or _("Your monster")]
    columns = [_battle_bars(result.stats, result.battle_stats, 0)]
    if battle.opponent and result.opponent_stats and result.opponent_battle_stats:
        sides.append(f"{words.OPPONENT} {battle.opponent.name}".strip())
        columns.append(_battle_bars(result.opponent_stats, result.opponent_battle_stats, 1))
    rows = [(words.STAT_NAMES[stat], bars) for stat, *bars in zip(STATS, *columns, strict=True)]
    blocks: list[Block] = [Meters("battle", rows, sides)]
    if result.outrun:
        blocks.append(Text(outrun_sentence(battle, result.outrun)))
    return Panel("battle", title, blocks)


def _damage_panel(battle: Battle, damage: Damage, hp: int) -> Panel:
    def row(label: Words, low: int, high: int) -> list[Words]:
        return [
            label,
            span(low, high),
            "–".join(dict.fromkeys(numbers([low / hp * 100, high / hp * 100], 1))) + "%",
        ]

    title = _("Damage estimate")
    hits: list[list[Words]] = [
        row(_("Plain hit"), damage.min, damage.max),
        row(_("Critical hit"), damage.crit_min, damage.crit_max),
        [_("Mean per turn"), number(damage.per_turn, 1), number(damage.per_turn / hp * 100, 1) + "%"],
    ]
    table = Table(title, [battle.move.name or _("Your move"), _("Damage"), _("Of the opponent's HP")], hits)
    ends = [(damage.min, damage.max), (damage.crit_min, damage.crit_max), (damage.per_turn, 0)]
    bars = [
        (name, [Bar(low, str(share), reach=high)])
        for (name, _damage, share), (low, high) in zip(hits, ends, strict=True)
    ]
    turns = [str(turn) for turn, _chance in enumerate(damage.knock_out_by_turn, start=1)]
    knock_outs = [[_("Knock-out"), *percents(damage.knock_out_by_turn, 1, trim=True)]]
    hint = _(
        "The types give ×%(factor)s. The mean and the knock-outs count misses and crits. "
        "The formula comes from a single fan source and was not checked in the game."
    )
    return Panel(
        "damage",
        title,
        [
            Meters("damage", bars, [table.head[-1]], full=hp, table=table),
            Table(_("Chance of a knock-out by each turn"), [_("By turn"), *turns], knock_outs),
            Text(hint % {"factor": plain(damage.effectiveness)}, "hint"),
        ],
    )


def _stage_table(title: Words, rows: Sequence[StageRow], current: int) -> Table:
    return Table(
        title,
        [title, pgettext("stage table", "Factor"), words.HIT_CHANCE],
        [[signed(row.stage, 0), number(row.factor), percent(row.hit_chance, 1, trim=False)] for row in rows],
        [row.stage for row in rows].index(current),
    )


def _accuracy_panel(battle: Battle, result: Result) -> Panel:
    title = _("Hit chance %(hit)s, crit chance %(crit)s") % {
        "hit": percent(result.hit_chance),
        "crit": percent(result.crit_chance),
    }
    blocks: list[Block] = [
        _stage_table(_("Accuracy stage"), accuracy_table(battle), battle.monster.accuracy_stage)
    ]
    if battle.opponent:
        blocks.append(
            _stage_table(_("Opponent's evasion stage"), evasion_table(battle), battle.opponent.evasion_stage)
        )
    if result.accuracy > 1:
        spare = _("Accuracy is %(accuracy)s; what is above certainty helps only against more evasion.")
        blocks.insert(0, Text(spare % {"accuracy": percent(result.accuracy)}))
    return Panel("accuracy", title, blocks, open=False)


def panels(battle: Battle, result: Result) -> Iterator[Panel]:
    yield from question_panels(result)
    yield _battle_panel(battle, result)
    if result.damage and result.opponent_stats:
        yield _damage_panel(battle, result.damage, result.opponent_stats["hp"])
    yield _accuracy_panel(battle, result)
    yield Panel("growth", _("Growth by level"), [growth_chart(battle.monster)])
    yield Panel("working", _("The working"), working_blocks(result.working), open=False)


def gains_blocks(battle: Battle, budget: Budget) -> list[Block]:
    labels: dict[str, Words] = {
        "ev": f"{MAX_EV} EV",
        "gene": _("Gene %(gene)s") % {"gene": USUAL_MAX_GENE},
        "nature": _("A nature that raises it"),
        "training": _("The next training tier"),
        "level": _("One more level"),
    }
    by_stat = [{gain.change: gain.gain for gain in stat_gains(battle.monster, stat)} for stat in STATS]
    rows = [
        [label, *(signed(gains[change], 0) if change in gains else MISSING for gains in by_stat)]
        for change, label in labels.items()
        if any(change in gains for gains in by_stat)
    ]
    heading = _("For each stat")
    blocks: list[Block] = [
        Text(heading, "heading"),
        Table(heading, [_("Change"), *words.STAT_NAMES.values()], rows),
    ]
    if battle.monster.training or NATURES[battle.monster.nature].up:
        cost = _(
            "A monster has one nature and one trained stat: moving either lowers the stat that has it now."
        )
        blocks.append(Text(cost, "hint"))
    if gains := damage_gains(battle, budget):
        labels |= {
            "stage": _("One stage up"),
            "accuracy_stage": _("One accuracy stage up"),
            "wide_lens": words.WIDE_LENS,
            "happiness": _("Happiness %(most)s") % {"most": MAX_HAPPINESS},
            "cure": _("Curing the burn"),
        }
        heading = _("For your move and the stat it attacks with")
        blocks += [Text(heading, "heading"), gains_table(gains, labels, words.PER_TURN, 1)]
    return blocks
