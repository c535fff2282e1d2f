"""The results below the headline, for one build and for several."""

from collections.abc import Callable, Mapping, Sequence

from django.utils.translation import pgettext_lazy

from calculator.display.blocks import Block, Panel, Table, Text, gains_table
from calculator.display.charts import REFERENCE, Chart, Series
from calculator.display.meters import Bar, Meters
from calculator.display.numbers import number, percent, plain, signed
from calculator.display.words import Words
from calculator.games.lineage2 import names
from calculator.games.lineage2.working import working_blocks
from calculator.system import Contender
from calculator.translating import gettext_lazy as _
from rules.budget import Budget
from rules.lineage2 import Build, Figures, Result, what_gains_most

MOST_GAINS = 10

_DPS = pgettext_lazy("lineage2", "DPS")
_POSITIONS = _("Front, side and behind")
_WEAPONS = _("Every weapon type")
_WORTH = _("What each buff is worth")
_BY_EVASION = _("Damage per second by the target’s evasion")
_UNCHECKED = _(
    "These formulas come from a server emulator and were not checked in the game. Your server may differ."
)
_CHANGES: Mapping[str, Words] = {
    **names.TITLES,
    "p_atk": _("+10% P. Atk."),
    "haste": _("+10% attack speed"),
    "dex": _("+4 DEX"),
    "accuracy": _("+4 accuracy"),
    "rate_flat": _("+80 flat crit rate"),
    "power_flat": _("+250 flat crit power"),
    "behind": _("Attack from behind"),
    "soulshot": _("Soulshot"),
}


def _span(ends: tuple[float, float]) -> str:
    return "–".join(number(end, 0) for end in ends)


def _column(figures: Figures) -> list[tuple[Words, str]]:
    cells: list[tuple[Words, str]] = [
        (names.DPS, number(figures.dps, 1)),
        (names.CRIT_CHANCE, percent(figures.crit_chance)),
        (names.CRIT_POWER, f"×{plain(figures.crit_power)}"),
        (names.NORMAL_HIT, _span(figures.normal_range)),
        (names.CRIT_HIT, _span(figures.crit_range)),
    ]
    if skill := figures.skill:
        cells.append((names.SKILL_DAMAGE, _span(skill.damage_range)))
        if skill.crit_chance and skill.crit_damage != skill.damage:
            cells.append((names.SKILL_CRIT_DAMAGE, number(skill.crit_damage, 0)))
        if skill.land_chance is not None:
            cells.append((names.LANDS, percent(skill.land_chance)))
        cells.append((names.SKILL_AVERAGE, number(skill.average, 1)))
    return cells


def _dps_meters(id: str, rows: Sequence[tuple[Words, Figures]], own: Figures, table: Table) -> Meters:
    """The build's own row is in colour."""
    bars = [
        (name, [Bar(figures.dps, number(figures.dps, 1), 0 if figures is own else REFERENCE)])
        for name, figures in rows
    ]
    return Meters(id, bars, [names.DPS], table=table)


def _positions(build: Build, result: Result) -> Panel:
    columns = [_column(figures) for figures in result.positions.values()]
    rows = [[cells[0][0], *(text for _label, text in cells)] for cells in zip(*columns, strict=True)]
    table = Table(_POSITIONS, [_("Attack from"), *names.POSITIONS.values()], rows)
    hint = Text(_("In the table, damage ranges show the weapon’s random spread."), "hint")
    sides = [(names.POSITIONS[side], figures) for side, figures in result.positions.items()]
    meters = _dps_meters("positions", sides, result.positions[build.position], table)
    return Panel("positions", _POSITIONS, [meters, hint])


def _weapons(build: Build, result: Result) -> Panel:
    ranked = sorted(result.weapons, key=lambda name: -result.weapons[name].dps)
    rows: list[list[Words]] = []
    for name in ranked:
        figures = result.weapons[name]
        rows.append(
            [
                names.WEAPONS[name],
                number(figures.dps, 1),
                percent(figures.crit_chance, 1),
                number(figures.crit_hit, 0),
                percent(figures.hit_chance),
                number(figures.attack_speed, 0),
            ]
        )
    head = [
        names.WEAPON,
        _DPS,
        names.CRIT_CHANCE,
        names.CRIT_HIT,
        pgettext_lazy("narrow column", "Hit chance"),
        pgettext_lazy("narrow column", "Attack speed"),
    ]
    hint = _("All with your P. Atk., buffs and ability. Real weapons of one grade differ in P. Atk.")
    table = Table(_WEAPONS, head, rows, ranked.index(build.weapon))
    weapons = [(names.WEAPONS[name], result.weapons[name]) for name in ranked]
    meters = _dps_meters("weapons", weapons, result.weapons[build.weapon], table)
    return Panel("weapons", _WEAPONS, [meters, Text(hint, "hint")])


def _worth(result: Result) -> Panel:
    ranked = sorted(result.worth, key=lambda worth: -worth.dps)
    head = [_("Buff"), _DPS, names.CRIT_CHANCE, *([names.SKILL_AVERAGE] if result.skill else [])]
    rows = [
        [
            names.SOURCES[worth.source],
            signed(worth.dps, 1),
            signed(worth.crit_chance * 100, 2, trim=True) + "%",
            *([] if worth.skill_average is None else [signed(worth.skill_average, 1)]),
        ]
        for worth in ranked
    ]
    hint = Text(
        _("Each row is what unticking that buff loses. One that it had pushed out then counts again."), "hint"
    )
    bars = [(names.SOURCES[worth.source], [Bar(worth.dps, signed(worth.dps, 1))]) for worth in ranked]
    return Panel("worth", _WORTH, [Meters("worth", bars, [names.DPS], table=Table(_WORTH, head, rows)), hint])


def evasion_chart(lines: Sequence[tuple[Words, Result]], evasion: int | None) -> Chart:
    series = [Series(label, result.dps_by_evasion) for label, result in lines]
    return Chart("by-evasion", _BY_EVASION, names.EVASION, series, places=1, marker=evasion)


def build_panels(build: Build, result: Result) -> list[Panel]:
    chart = evasion_chart([(names.DPS, result)], build.target.evasion)
    return [
        _positions(build, result),
        *([_worth(result)] if result.worth else []),
        _weapons(build, result),
        Panel("evasion", _BY_EVASION, [chart]),
        Panel("working", _("The working"), [Text(_UNCHECKED, "hint"), *working_blocks(result.working)]),
    ]


def gains_blocks(build: Build, budget: Budget) -> list[Block]:
    blocks: list[Block] = []
    measures = {False: names.DPS, True: names.SKILL_AVERAGE} if build.skill else {False: names.DPS}
    for for_skill, measure in measures.items():
        if gains := what_gains_most(build, budget, for_skill=for_skill):
            blocks.append(gains_table(gains[:MOST_GAINS], _CHANGES, measure, places=1))
    hint = _("A buff from this list pushes out the one of its group that you have; the gain allows for that.")
    return [*blocks, Text(hint if blocks else _("None of the usual changes adds damage here."), "hint")]


def comparison_panels(contenders: Sequence[Contender[Build, Result]]) -> list[Panel]:
    def by_position(title: Words, show: Callable[[Figures], str]) -> list[Block]:
        rows = [[each.name, *map(show, each.result.positions.values())] for each in contenders]
        return [Text(title, "heading"), Table(title, [_("Attack from"), *names.POSITIONS.values()], rows)]

    blocks = by_position(names.DPS, lambda figures: number(figures.dps, 1))
    blocks += by_position(names.CRIT_CHANCE, lambda figures: percent(figures.crit_chance))
    if any(each.result.skill for each in contenders):
        blocks += by_position(
            names.SKILL_AVERAGE, lambda figures: number(figures.skill.average if figures.skill else None, 1)
        )
    evasions = {each.inputs.target.evasion for each in contenders}
    chart = evasion_chart(
        [(each.name, each.result) for each in contenders], evasions.pop() if len(evasions) == 1 else None
    )
    return [Panel("positions", _POSITIONS, blocks), Panel("evasion", _BY_EVASION, [chart])]
