"""The states of the pools that a day is played in: all of them if that fits the work allowed, or else a few.

The few are those that a good play meets. What a use is worth (`prices`) tells well enough how to play to find
them (`scouts`), and which nodes matter (`trimming`). Within those, the play is the best one.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rules.budget import Budget
from rules.dnd5e.days.day import Day
from rules.dnd5e.days.guide import Guide
from rules.dnd5e.days.induction import MOST_CELLS, Induction, cells, work
from rules.dnd5e.days.prices import PriceList, Prices, shadow_prices
from rules.dnd5e.days.relaxation import Relaxation
from rules.dnd5e.days.scouts import Scouts, pooled
from rules.dnd5e.days.stock import ChosenStock, WholeStock
from rules.dnd5e.days.trimming import trimmed
from rules.dnd5e.rolls import Floats

# Fewer will do where no play is set against another.
_SCOUTS_PER_STATE, _SCOUTS_PER_PROVEN_STATE = 1.5, 1.0
# Each play has so many times the states and scouts of the last. Below the least, the two count as one.
_GROWTH, _LEAST_GROWTH = 3, 2
# On fewer states than this, a small gain says little.
_FEWEST_TO_TRUST = 160
# What a chosen state costs in a round besides its induction, for each move.
_UNITS_PER_MOVE = 0.1


class Effort(NamedTuple):
    """`exact` is the most work for the states of the exact play.

    A simpler play takes at most `simpler`, and a `share` of the work that is left. It begins on `states` a
    round, and takes more until it seems to lose less than `settled`. One that seems to lose more than
    it `may_lose` when the work ends is rough. With `is_proven`, a day with the same pools has settled
    on `states`: one play on as many will do, and its prices are hardly checked.
    """

    exact: float
    simpler: float
    share: float
    states: int
    settled: float
    may_lose: float = 0.01
    is_proven: bool = False

    def proven_on(self, states: int) -> "Effort":
        return self._replace(states=states, is_proven=True) if states else self

    def within(self, units: float) -> "Effort":
        return self._replace(exact=min(self.exact, units), simpler=min(self.simpler, units))

    def allowed(self, budget: Budget) -> float:
        """For a simpler play."""
        return min(self.simpler, self.share * budget.left)


THOROUGH: Effort = Effort(130_000, math.inf, 0.3, 80, 0.0025)
BRISK: Effort = Effort(60_000, math.inf, 0.75, 80, 0.005)
# For a chart's points after the first, which another request could give more work.
IN_TURN: Effort = BRISK._replace(may_lose=0.005)


def in_full(day: Day, effort: Effort) -> Induction | None:
    """None where that is too much work, and a simpler play would be less."""
    states = [day.accounts.states] * len(day.moments)
    is_too_much = cells(day, states) > MOST_CELLS or work(day, states) - work(day, states, 0) > effort.exact
    if is_too_much and day.accounts.has_choices:
        return None
    return Induction(day, [WholeStock(day.accounts)] * len(day.moments))


def priced(
    day: Day, chances: Floats, damage: Floats, effort: Effort, hints: Sequence[PriceList]
) -> tuple[Relaxation, Prices]:
    """The tables are by effect. `hints` are the prices of days like this one."""
    relaxed, allowed = Relaxation(day, chances, damage), effort.allowed(day.setup.budget)
    return relaxed, shadow_prices(relaxed, hints, allowed / 5, trusting=effort.is_proven)


class Found(NamedTuple):
    """A simpler play, and how many `states` a round it needs."""

    induction: Induction
    total: float
    prices: Prices
    is_rough: bool
    states: int


def search(relaxed: Relaxation, prices: Prices, effort: Effort) -> Found:
    """Plays on ever more states, until that gains little or the work is done."""
    day, budget, allowed = relaxed.day, relaxed.budget, effort.allowed(relaxed.budget)
    per_state = _SCOUTS_PER_PROVEN_STATE if effort.is_proven else _SCOUTS_PER_STATE
    until, scouting = budget.left - allowed, per_state * Scouts.work(day)
    survey = _Survey(relaxed, Guide(relaxed, prices, allowed / 2))
    states = min(effort.states, allowed / 4 / scouting)
    survey.widen(per_state * states)
    states = min(states, _room(survey.day, max(budget.left - until, allowed / 6)))
    induction, total = survey.play(states)
    gains = [0.0] if effort.is_proven and _LEAST_GROWTH * states > effort.states else []
    while _still_lost(gains) > effort.settled * total:
        more = min(_GROWTH * states, _room(survey.day, budget.left - until, scouting))
        if more < _LEAST_GROWTH * states or more < 1:
            break
        states = more
        survey.widen(per_state * states)
        wider, reached = survey.play(states)
        gains.append(max(0, reached - total))
        if reached > total:
            induction, total = wider, reached
    is_rough = (
        _still_lost(gains) > effort.may_lose * total or states < _FEWEST_TO_TRUST or survey.guide.is_partial
    )
    return Found(induction, total, prices, is_rough, max(int(states), effort.states))


def _still_lost(gains: Sequence[float]) -> float:
    """About the last gain again. Where they fall by more than half, the rest of that geometric series."""
    if len(gains) > 1 and gains[-2] > 2 * gains[-1]:
        return gains[-1] ** 2 / (gains[-2] - gains[-1])
    return gains[-1] if gains else math.inf


class _Survey:
    """What the scouts have met so far. Its `day` has only the nodes that they reached."""

    def __init__(self, relaxed: Relaxation, guide: Guide) -> None:
        self._relaxed = relaxed
        self.guide = guide
        self.day = relaxed.day
        self._free_ways = guide.free_ways()
        self._parties: list[Scouts] = []

    def widen(self, scouts: float) -> None:
        """Until there have been so many."""
        whole, parties = self._relaxed.day, self._parties
        wanted = scouts - sum(party.count for party in parties)
        parties.append(Scouts(self._relaxed, self.guide, max(1, int(wanted))))
        taken = {stage: np.concatenate([each.taken[stage] for each in parties]) for stage in parties[0].taken}
        self.day = trimmed(whole, taken, self._free_ways)

    def play(self, states: float) -> tuple[Induction, float]:
        """With its total. It is on the states that were met most, so many in an average round."""
        accounts = self.day.accounts
        sightings = pooled(accounts, self._parties)
        votes = np.sort(np.concatenate([each.votes for each in sightings]))[::-1]
        least = votes[min(int(states * len(sightings)), len(votes) - 1)]
        chosen = [each.spent[:, each.votes >= least] for each in sightings]
        worths = self.guide.prices.to_give_up
        induction = Induction(self.day, [ChosenStock(accounts, each, worths) for each in chosen])
        return induction, float(induction.total(*self._relaxed.tables)[0])


def _room(day: Day, allowed: float, besides: float = 0) -> float:
    """For how many states in each round, if each takes so much work `besides` its play."""
    one_each = [1] * len(day.moments)
    each = work(day, one_each) - work(day, one_each, 0) + _UNITS_PER_MOVE * len(day.moves) * len(one_each)
    return min(allowed / (each + besides), MOST_CELLS / 4 / cells(day, one_each))
