"""How the party does, in figures, sentences and charts."""

from collections.abc import Iterator, Sequence

from django.utils.translation import ngettext, pgettext

from calculator import catalog
from calculator.display.blocks import Block, Figure, Panel, Table, Text
from calculator.display.charts import Chart, Series
from calculator.display.numbers import MISSING, number, percent, signed
from calculator.display.shares import Shares
from calculator.display.words import Words
from calculator.games.dnd5e.party.boons import boon_name
from calculator.games.dnd5e.party.names import foe_name, member_names
from calculator.translating import gettext as _
from rules.budget import Budget
from rules.dnd5e.party import READY_BOONS, Party, PartyResult, boon_worth


def _likely_round(result: PartyResult) -> int | None:
    return next((at for at, chance in enumerate(result.kill_by_round or (), 1) if chance >= 0.5), None)


def figures(party: Party, result: PartyResult) -> list[Figure]:
    shown = [Figure("dpr", _("Damage a round, together"), result.dpr, 1)]
    if result.kill_by_round:
        label = ngettext("Kill within %(count)s round", "Kill within %(count)s rounds", party.rounds)
        shown.append(
            Figure("kill", label % {"count": party.rounds}, result.kill_by_round[-1], is_chance=True)
        )
    if risks := [each.falls_first for each in result.members if each.falls_first is not None]:
        label = _("Greatest risk of dropping first")
        shown.append(Figure("risk", label, max(risks), is_chance=True, better="lower"))
    return shown


def notes(party: Party, result: PartyResult) -> Iterator[str]:
    if result.hp is None:
        yield _("Give the target hit points to see the chance of a kill.")
    elif likely := _likely_round(result):
        yield _("%(foe)s is more likely down than not after round %(round)s.") % {
            "foe": foe_name(party),
            "round": likely,
        }
    else:
        yield _("%(foe)s most likely outlasts this fight.") % {"foe": foe_name(party)}
    if not result.exact:
        yield _("A member has too many resources to weigh exactly, so a simpler play is counted for them.")


def _by_round(chances: Sequence[float]) -> list[tuple[float, float]]:
    return list(enumerate(chances, 1))


def kill_chart(result: PartyResult) -> Chart | None:
    if not result.kill_by_round:
        return None
    title = _("Chance of a kill by round")
    return Chart("kill", title, _("Round"), [Series(title, _by_round(result.kill_by_round))], "bars", True)


def _shares(party: Party, result: PartyResult) -> Panel:
    title = _("Each member’s share")
    rows = [
        [name, number(each.dpr, 1), percent(each.dpr / result.dpr, 0) if result.dpr else MISSING]
        for name, each in zip(member_names(party), result.members, strict=True)
    ]
    table = Table(title, [_("Member"), _("Damage a round"), pgettext("party", "Share")], rows)
    return Panel("shares", title, [Shares(table, [each.dpr for each in result.members])])


def _danger(party: Party, result: PartyResult) -> Panel:
    title = _("When it strikes back")
    members = list(zip(member_names(party), result.members, strict=True))
    head = [_("Member"), _("AC"), _("Hit points"), _("Takes a round"), _("Drops first")]
    rows = [
        [name, number(each.ac, 0), number(each.hp, 0), number(each.foe_dpr, 1), percent(each.falls_first, 1)]
        for name, each in members
    ]
    meaning = _(
        "Each row supposes that the foe attacks that member alone. "
        "“Drops first” is the chance that they drop within the fight and before the foe does."
    )
    blocks: list[Block] = [Table(title, head, rows), Text(meaning, "hint")]
    if lacking := [name for name, each in members if each.hp is None]:
        blocks.append(Text(_("Type the AC and hit points of: %s.") % ", ".join(lacking), "warning"))
    series = [
        Series(name, _by_round(each.down_by_round))
        for name, each in members
        if each.down_by_round is not None
    ]
    if series and party.rounds > 1:
        caption = _("Chance of being down by each round, if the foe lives")
        blocks += [Text(caption, "heading"), Chart("down", caption, _("Round"), series, is_chance=True)]
    return Panel("danger", title, blocks)


def _left_out(party: Party) -> Panel:
    sentences: list[Words] = [
        _(
            "Healing, further foes, a foe that changes target, and one member’s prone or stun helping "
            "another. Each member meets the Legendary Resistance in full, and fights on to the end."
        )
    ]
    if party.foe:
        sentences.append(
            _("A character’s defence is AC, hit points, saves and Evasion, without Rage or reactions.")
        )
    if monster := catalog.monster(party.target.monster):
        foe = catalog.foe(monster) if party.foe else None
        sentences += [each.sentence for each in (*monster.left_out, *(foe.left_out if foe else ()))]
    return Panel("left-out", _("What is left out"), [Text(sentence) for sentence in sentences])


def panels(party: Party, result: PartyResult) -> Iterator[Panel]:
    if chart := kill_chart(result):
        yield Panel("kill", chart.title, [chart])
    yield _shares(party, result)
    if party.foe:
        yield _danger(party, result)
    yield _left_out(party)


def boon_blocks(party: Party, budget: Budget) -> list[Block]:
    """The boons in force and the ready ones that are not, each beside the rest as they are."""
    absent = [boon for boon in READY_BOONS.values() if boon not in party.boons]
    rows = [
        [boon_name(boon), _("yes") if counted else _("no"), signed(boon_worth(party, boon, budget), 1)]
        for counted, boons in ((True, party.boons), (False, absent))
        for boon in boons
        if boon.enabled
    ]
    title = _("What a boon is worth to all")
    hint = _("Damage a round with the boon, less that without it. Casting it costs nothing here.")
    return [Table(title, [_("Boon"), _("Counted above"), _("Damage a round")], rows), Text(hint, "hint")]
