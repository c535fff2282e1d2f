"""D&D builds side by side."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from calculator.display.blocks import Block, Figure, Panel, Table, Text
from calculator.display.numbers import MISSING, percent
from calculator.games.dnd5e.results import day, first_fight
from calculator.games.dnd5e.results.charts import (
    HIGHEST_USUAL_AC,
    Curve,
    by_ac_chart,
    distribution_chart,
    kill_chart,
)
from calculator.games.dnd5e.results.headline import NOTHING, burst_figures, kill_figures, roll_figures
from calculator.games.dnd5e.results.leads import leads_by_ac
from calculator.system import Contender
from calculator.translating import gettext as _
from rules.budget import Budget
from rules.dnd5e import Build, Damage, Result, contest, evaluate
from rules.dnd5e.evaluation import Detail
from rules.dnd5e.main_target import reaches_others

Entrant = Contender[Build, Result]


def evaluate_compared(build: Build, budget: Budget) -> Result:
    """The chart by AC of a build that hits several creatures is an overlay."""
    by_ac: list[Detail] = [] if reaches_others(build) else ["by_ac"]
    return evaluate(build, budget, [*by_ac, *first_fight.details(build)])


def compare_figures(build: Build, result: Result) -> list[Figure]:
    damage = result.damage
    figures = [
        Figure("dpr_main", _("Damage per round to the main target"), result.dpr_main),
        Figure("dpr", _("Damage per round to all targets"), result.dpr),
        *burst_figures(result),
        *(() if build.character else roll_figures(result, _("Chance to hit"))),
        Figure("median", _("Median damage in the first fight"), damage.median if damage else None, 0),
        *kill_figures(result),
    ]
    if result.hp is not None:
        chance = result.kill_by_round[-1] if result.kill_by_round else None
        figures.append(
            Figure("kill_chance", _("Chance of a kill in the first fight"), chance, 1, is_chance=True)
        )
    return figures


def _left_out(entrants: Sequence[Entrant], field: str) -> list[Block]:
    names = ", ".join(entrant.name for entrant in entrants if getattr(entrant.result, field) is None)
    return (
        [Text(_("Left out, as the fight is too large: %(names)s.") % {"names": names}, "warning")]
        if names
        else []
    )


def shared(values: set[Any]) -> Any:
    return values.pop() if len(values) == 1 else None


def by_ac(curves: Sequence[Curve], ac: int | None) -> list[Block]:
    shown = None if ac is not None and ac > HIGHEST_USUAL_AC else HIGHEST_USUAL_AC
    sentences = leads_by_ac([(name, curve[:shown]) for name, curve in curves]) if len(curves) > 1 else []
    return [*([Text(" ".join(sentences))] if sentences else []), by_ac_chart(curves, ac)]


def is_slow_by_ac(entrants: Sequence[Entrant]) -> bool:
    """Whether the chart by AC is an overlay: some build hits several creatures, or its curve is rough."""
    return any(reaches_others(entrant.inputs) or entrant.result.rough_acs for entrant in entrants)


def _by_ac(entrants: Sequence[Entrant]) -> list[Block]:
    curves = [(entrant.name, entrant.result.by_ac) for entrant in entrants if entrant.result.by_ac]
    ac = shared({entrant.result.ac for entrant in entrants})
    return (by_ac(curves, ac) if curves else []) + _left_out(entrants, "by_ac")


def _day(entrants: Sequence[Entrant]) -> Iterator[Panel]:
    builds = [entrant.inputs for entrant in entrants]
    series = [day.series_of(each.name, each.result.by_round) for each in entrants if each.result.by_round]
    if all(day.is_flat(entrant.result) for entrant in entrants):
        return
    blocks: list[Block] = [day.day_chart(builds, series)]
    if any(entrant.result.dpr - entrant.result.dpr_main > NOTHING for entrant in entrants):
        blocks.append(Text(_("These curves count the damage to all targets."), "hint"))
    yield Panel("day", day.day_title(builds), blocks + _left_out(entrants, "by_round"))


def _duels(damages: Sequence[tuple[str, Damage]]) -> list[Block]:
    cells = [[MISSING] * len(damages) for _row in damages]
    for (row, (first, ours)), (column, (second, theirs)) in combinations(enumerate(damages), 2):
        odds = contest(ours, theirs)
        cells[row][column], cells[column][row] = percent(odds.wins, 1), percent(odds.loses, 1)
        if len(damages) == 2:
            text = _(
                "%(first)s deals more in %(wins)s of fights, %(second)s in %(loses)s, and they "
                "tie in %(ties)s."
            )
            chances = {name: percent(chance, 1) for name, chance in vars(odds).items()}
            return [Text(text % {"first": first, "second": second, **chances})]
    caption = _("The chance that the build in a row deals more than the build in a column")
    names = [name for name, _damage in damages]
    rows = [[name, *row] for name, row in zip(names, cells, strict=True)]
    return [Text(caption, "hint"), Table(caption, [_("Build"), *names], rows)]


def _first_fights(entrants: Sequence[Entrant]) -> Iterator[Panel]:
    """Within a day they come folded, as one fight is then a small part of the answer."""
    of_a_day = any(entrant.inputs.fights > 1 for entrant in entrants)
    about: list[Block] = [first_fight.of_a_day()] if of_a_day else []
    damages = [(entrant.name, entrant.result.damage) for entrant in entrants if entrant.result.damage]
    missing = _left_out(entrants, "damage")
    if len(damages) > 1:
        yield Panel("duels", _("Who deals more in a fight"), about + _duels(damages) + missing, not of_a_day)
    hp = shared({entrant.result.hp for entrant in entrants})
    charts: list[Block] = [*about, distribution_chart(damages, hp, of_a_day)] if damages else []
    yield Panel("distribution", _("Damage distribution"), charts + missing, not of_a_day)
    kills = [
        (each.name, curve) for each in entrants if (curve := first_fight.kill_curve(each.inputs, each.result))
    ]
    if kills:
        blocks = [*about, kill_chart(kills), *missing]
        yield Panel("kill", _("Chance of a kill by each round"), blocks, not of_a_day)


def compare_panels(entrants: Sequence[Entrant]) -> Iterator[Panel]:
    is_day = any(entrant.inputs.fights > 1 for entrant in entrants)
    if is_day:
        yield from _day(entrants)
    if not is_slow_by_ac(entrants):
        yield Panel("by-ac", _("Damage by AC"), _by_ac(entrants))
    if not is_day:
        yield from _day(entrants)
    yield from _first_fights(entrants)
