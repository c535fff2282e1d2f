"""A build at every level, each against its typical AC."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from rules.budget import Budget, OverBudget
from rules.dnd5e.build import Build
from rules.dnd5e.days.prices import PriceList
from rules.dnd5e.days.rations import BRISK, IN_TURN, Effort
from rules.dnd5e.gaps import around, check_among, most_in_doubt
from rules.dnd5e.parts import Part
from rules.dnd5e.ready.pools import LastingPool
from rules.dnd5e.results import Levels
from rules.dnd5e.solver import Solver, plain
from rules.dnd5e.variables import TYPICAL_AC, variables_at
from rules.errors import Notice, RuleError

EVERY_LEVEL = range(1, len(TYPICAL_AC) + 1)


class _Figures(NamedTuple):
    dpr: float
    dpr_main: float
    nova: float
    at_will: float


class _Level(NamedTuple):
    """`reads` are the variables that the build's formulas asked for.

    A simpler play has `prices`, and the states a round that its day and its nova settled on.
    """

    build: Build
    reads: set[str]
    figures: _Figures
    exact: bool
    rough: bool
    prices: PriceList
    pools: list[LastingPool]
    day_states: int
    nova_states: int


def levels(build: Build, budget: Budget | None = None, only: Sequence[int] = ()) -> Levels:
    """With `only`, all the work goes to those levels, the first of them first.

    Without, the build is refused when no level at all can be worked out.
    """
    check_among(only, EVERY_LEVEL)
    chart = _Chart(build, budget or Budget())
    first, *others = dict.fromkeys(only or (build.level, *EVERY_LEVEL))
    found, refused, waiting = chart.found, dict[int, RuleError](), sorted(others)
    for level in chain([first], chart.in_order(waiting)):
        try:
            found[level] = chart.at(level, BRISK if level == first else IN_TURN)
        except RuleError as error:
            refused[level] = error.under("")  # A copy, which does not keep the failed work alive.
    if not (found or only):
        raise refused[first]

    unfinished = {level for level in others if isinstance(refused.get(level), OverBudget)}
    figures = {level: each.figures for level, each in found.items()} | chart.between(unfinished)
    rough = sorted(unfinished | {level for level, each in found.items() if each.rough})
    warnings = [
        Notice("skipped_level", {"level": level, "code": error.code, "field": error.field})
        for level, error in sorted(refused.items())
        if level not in figures
    ]
    if shown := [level for level in rough if level in figures]:
        warnings.append(Notice("rough_levels", {"level": shown[0], "levels": ", ".join(map(str, shown))}))

    def curve(figure: str) -> tuple[float | None, ...]:
        return tuple(getattr(figures[level], figure) if level in figures else None for level in EVERY_LEVEL)

    return Levels(
        ac=TYPICAL_AC,
        dpr=curve("dpr"),
        dpr_main=curve("dpr_main"),
        warnings=tuple(warnings),
        nova=curve("nova"),
        at_will=curve("at_will"),
        exact=not shown and all(each.exact for each in found.values()),
        rough=tuple(rough),
    )


class _Chart:
    """Each level learns from those that were found on either side of it."""

    def __init__(self, build: Build, budget: Budget) -> None:
        target = build.target.model_copy(update={"ac": "@typical_ac", "hp": None})
        self._build = build.model_copy(update={"target": target})
        self._budget = budget
        self.found: dict[int, _Level] = {}

    def in_order(self, waiting: list[int]) -> Iterator[int]:
        """Upwards while the play is exact and cheap. Then so that any left over lie between like ones."""
        while waiting:
            level = waiting[0]
            if not all(each.exact for below, each in self.found.items() if below < level):
                level = most_in_doubt(waiting, {at: each.figures.dpr for at, each in self.found.items()})
            waiting.remove(level)
            yield level

    def at(self, level: int, effort: Effort) -> _Level:
        beside = [self.found[each] for each in around(level, self.found)]
        build = plain(self._build.model_copy(update={"level": level}), self._budget)
        if alike := next((each for each in beside if _is_alike(build, each.build, each.reads)), None):
            return alike
        solver = Solver(build, self._budget, effort)
        pools = solver.setup.pools.lasting
        twins = [each for each in beside if each.pools == pools]
        day = solver.played(
            to_follow=solver.setup.hits_others,
            effort=effort.proven_on(max((each.day_states for each in twins), default=0)),
            hints=[each.prices for each in beside],
        )
        nova = solver.nova(day, effort.proven_on(max((each.nova_states for each in twins), default=0)))
        plays = (day, nova, at_will := solver.at_will(day))
        return _Level(
            build,
            solver.setup.formulas.variables_read,
            _Figures(day.dpr, day.dpr_main, nova.dpr, at_will.dpr),
            all(each.exact for each in plays),
            any(each.rough for each in plays),
            day.prices,
            pools,
            day.settled_on,
            nova.settled_on,
        )

    def between(self, levels: set[int]) -> dict[int, _Figures]:
        """Those that have a known level on each side, on the straight line from one to the other."""
        known = sorted(self.found)
        curves = list(zip(*(self.found[each].figures for each in known), strict=True))
        return {
            level: _Figures(*(float(np.interp(level, known, curve)) for curve in curves))
            for level in levels
            if len(around(level, known)) == 2
        }


def _is_alike(build: Build, known: Build, reads: set[str]) -> bool:
    """Whether nothing that the build uses differs between the two levels."""
    levels = (build.level, known.level)
    here, there = (variables_at(level, build.variables) for level in levels)
    if any(name not in here or here[name] != there[name] for name in reads):
        return False
    if build.model_copy(update={"level": known.level}) != known:
        return False
    parts: list[Part] = [*build.steps, *build.triggers, *build.features, *build.options]
    parts += (part for each in build.features for part in (*each.steps, *each.triggers, *each.changes))
    parts += (step for option in build.options for step in option.steps)
    return all(part.holds_at(levels[0]) == part.holds_at(levels[1]) for part in parts)
