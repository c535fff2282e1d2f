"""Chosen ACs of the chart, each with a play of its own: for those that a first answer left rough."""

import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from rules.budget import Budget, OverBudget
from rules.dnd5e.build import Build
from rules.dnd5e.curves import CHART_ACS, DayByAc, Point, as_played
from rules.dnd5e.days.rations import BRISK, IN_TURN
from rules.dnd5e.gaps import check_among
from rules.dnd5e.results import ByAc
from rules.dnd5e.rolls import Floats
from rules.dnd5e.solver import Solver
from rules.dnd5e.turns.effects import Terms
from rules.errors import Notice


def by_ac(build: Build, budget: Budget | None = None, only: Sequence[int] = ()) -> ByAc:
    """They are worked out in the order of `only`, or else from the target's own AC outwards."""
    check_among(only, CHART_ACS)
    solver = Solver(build, budget or Budget())
    day, setup = solver.day(), solver.setup
    asked = only or sorted(CHART_ACS, key=lambda ac: abs(ac - setup.ac))
    powers = (False, True) if setup.can_trade else (False,)
    found: dict[int, list[Point]] = {}
    with suppress(OverBudget):
        days = [DayByAc(day, Terms(setup.build.counting, power=power)) for power in powers]
        for ac in asked:
            found[ac] = [each.play(each.column_of(ac), IN_TURN if found else BRISK) for each in days]

    totals = np.full((len(powers), len(CHART_ACS)), np.nan)
    for ac, points in found.items():
        totals[:, ac - CHART_ACS.start] = [point.total for point in points]
    dprs = totals / (day.span.rounds * day.span.fights)
    rough = {ac for ac in asked if ac not in found or any(point.rough for point in found[ac])}
    is_exact = all(point.exact for points in found.values() for point in points)
    return ByAc(
        ac=setup.ac,
        dpr=_listed(as_played(setup.build.power_attack, dprs[0], dprs[-1])),
        off=_listed(dprs[0]) if setup.can_trade else None,
        on=_listed(dprs[1]) if setup.can_trade else None,
        rough=tuple(sorted(rough)),
        exact=is_exact,
        warnings=(Notice("rough_by_ac"),) if rough else () if is_exact else (Notice("simpler_play"),),
    )


def _listed(dprs: Floats) -> tuple[float | None, ...]:
    return tuple(None if math.isnan(each) else each for each in dprs.tolist())
