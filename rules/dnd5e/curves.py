"""A day's damage at every AC of the chart. Each AC has its own best play.

Where those are too much work, the relaxed day gives the curve's outline, and a few ACs get plays that set it
right. An AC is rough unless it lies between two of these that are near, and the outline is all but straight.
"""

from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rules.budget import OverBudget
from rules.dnd5e.days.day import Day
from rules.dnd5e.days.induction import TIE
from rules.dnd5e.days.prices import Prices
from rules.dnd5e.days.rations import BRISK, IN_TURN, Effort, in_full, priced, search
from rules.dnd5e.days.relaxation import Relaxation
from rules.dnd5e.gaps import around, most_in_doubt
from rules.dnd5e.rolls import Floats
from rules.dnd5e.solver import Played
from rules.dnd5e.turns.effects import Terms, Values

CHART_ACS = range(1, 41)
# The work that the chart may take beside other results: to be exact, and otherwise.
_EXACT, _ESTIMATED = 500_000, 800_000
# The most that plays on either side may be apart, and the outline from the straight line between them.
_NEAR, _STRAIGHT = 4, 0.004


class Curve(NamedTuple):
    """`totals` are by AC. The ACs that are `rough` may be more than 1% off."""

    totals: Floats
    exact: bool
    rough: frozenset[int] = frozenset()


class Point(NamedTuple):
    total: float
    exact: bool
    rough: bool


class DayByAc:
    """Its tables have a column for each AC at which some chance is not as at the one before."""

    def __init__(self, day: Day, terms: Terms) -> None:
        self.day = day
        values = Values(day.graphs.effects, terms, slice(CHART_ACS.start, CHART_ACS.stop))
        differs = np.ones(len(CHART_ACS), dtype=bool)
        np.logical_or.reduce(values.chances[:, 1:] != values.chances[:, :-1], out=differs[1:])
        self.chances = values.chances.compress(differs, axis=1)
        self.damage = values.damage.compress(differs, axis=1)
        self.count = int(differs.sum())
        self.columns = differs.cumsum() - 1
        """By AC."""
        self.prices: dict[int, Prices] = {}
        self.points: dict[int, Point] = {}

    def column_of(self, ac: int) -> int:
        return int(self.columns[ac - CHART_ACS.start])

    def price(self, column: int) -> None:
        if column in self.prices:
            return
        hints = [self.prices[each].listed for each in around(column, self.prices)]
        self.prices[column] = priced(self.day, *self._tables(column), BRISK, hints)[1]

    def play(self, column: int, effort: Effort = IN_TURN) -> Point:
        if column not in self.points:
            self.points[column] = self._played(column, effort)
        return self.points[column]

    def _played(self, column: int, effort: Effort) -> Point:
        if whole := in_full(self.day, effort):
            (total,) = whole.total(self.chances[:, [column]], self.damage[:, [column]])
            return Point(float(total), exact=True, rough=False)
        self.price(column)
        found = search(Relaxation(self.day, *self._tables(column)), self.prices[column], effort)
        return Point(found.total, exact=False, rough=found.is_rough)

    def _tables(self, column: int) -> tuple[Floats, Floats]:
        return self.chances[:, column], self.damage[:, column]


def curves(played: Played, alone: bool = False) -> list[Curve]:
    """One for each of `played.totals`. Unless they are asked for `alone`, they leave work for the rest."""
    budget, powers = played.day.setup.budget, list(played.totals)
    exactly = budget.left if alone else min(_EXACT, 0.4 * budget.left)
    until = 0 if alone else budget.left - min(_ESTIMATED, 0.5 * budget.left)
    return [
        _curve(played, power, exactly / len(powers), (budget.left - until) / (len(powers) - done))
        for done, power in enumerate(powers)
    ]


def as_played(setting: str, off: Floats, on: Floats) -> Floats:
    """Under the build's `power_attack`."""
    return np.where(on > off + TIE, on, off) if setting == "best" else on if setting == "on" else off


def _curve(played: Played, power: bool, exactly: float, roughly: float) -> Curve:
    day, induction, budget = played.day, played.inductions[power], played.day.setup.budget
    until, by_ac = budget.left - roughly, DayByAc(day, played.terms._replace(power=power))
    if by_ac.count == 1:
        return Curve(np.full(len(CHART_ACS), played.totals[power]), exact=True)
    if played.exact and (induction.work(by_ac.count) <= exactly or not day.accounts.has_choices):
        return Curve(induction.totals(by_ac.chances, by_ac.damage).take(by_ac.columns), exact=True)

    own = by_ac.column_of(min(max(day.setup.ac, CHART_ACS[0]), CHART_ACS[-1]))
    if day.setup.ac in CHART_ACS:
        found = played.searches.get(power)
        by_ac.points[own] = Point(played.totals[power], played.exact, bool(found and found.is_rough))
        by_ac.prices |= {own: found.prices} if found else {}
    # There is no outline without its ends, so those may take more than is allowed.
    for column in (own, by_ac.count - 1, 0):
        by_ac.price(column)
    with budget.keeping(min(1, max(0, until) / max(1, budget.left))), suppress(OverBudget):
        _refine(by_ac)
    return _so_far(by_ac)


def _refine(by_ac: DayByAc) -> None:
    """The whole outline, and then plays until no column is in doubt."""
    while waiting := [column for column in range(by_ac.count) if column not in by_ac.prices]:
        by_ac.price(most_in_doubt(waiting, {at: each.dpr for at, each in by_ac.prices.items()}))
    while (doubts := _estimate(by_ac)[1]).max() > 1:
        by_ac.play(int(doubts.argmax()))


def _so_far(by_ac: DayByAc) -> Curve:
    totals, doubts = _estimate(by_ac)
    is_rough = doubts > 1
    for column in range(by_ac.count):
        ends = [column] if column in by_ac.points else around(column, by_ac.points)
        is_rough[column] |= any(by_ac.points[each].rough for each in ends)
    rough = frozenset(ac for ac in CHART_ACS if is_rough[by_ac.column_of(ac)])
    return Curve(totals.take(by_ac.columns), exact=False, rough=rough)


def _estimate(by_ac: DayByAc) -> tuple[Floats, Floats]:
    """By column, the total and the doubt of it. Past 1, a column needs a play of its own."""
    columns, span = np.arange(by_ac.count), by_ac.day.span
    with_prices, with_plays = sorted(by_ac.prices), sorted(by_ac.points)
    bounds = [by_ac.prices[each].dpr * span.rounds * span.fights for each in with_prices]
    outline = np.maximum(np.interp(columns, with_prices, bounds), TIE)
    if not with_plays:
        return outline, np.full(len(columns), np.inf)
    totals = np.array([by_ac.points[each].total for each in with_plays])
    straight = np.interp(columns, with_plays, totals)
    curved = outline * np.interp(columns, with_plays, totals / outline[with_plays])
    # Beyond the plays, the farthest column is most in doubt.
    doubts = len(columns) ** 2 * np.abs(columns[:, None] - with_plays).min(axis=1).astype(float)
    for low, high in pairwise(with_plays):
        gap = slice(low + 1, high)
        bend = np.abs(straight[gap] - curved[gap]) / np.maximum(curved[gap], TIE) / _STRAIGHT
        depth = (1 + np.minimum(columns[gap] - low, high - columns[gap])) * (high - low > _NEAR)
        doubts[gap] = np.where(np.isin(columns[gap], with_prices), np.maximum(bend, depth), np.inf)
    return np.where(doubts > 1, curved, (curved + straight) / 2), doubts
