"""A day as a row of rounds, each a stage whose exits lead to the entries of the next."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rules.budget import OverBudget
from rules.dnd5e.days.stock import Accounts, Rest
from rules.dnd5e.ready.flags import State
from rules.dnd5e.ready.pools import LastingPool
from rules.dnd5e.ready.setup import MOST_REPEATS, Setup
from rules.dnd5e.rolls import Ints
from rules.dnd5e.turns.graph import Graphs, RoundGraph
from rules.dnd5e.turns.stage import Stage


class Span(NamedTuple):
    """How long the day is."""

    rounds: int
    fights: int = 1
    short_rests_after: frozenset[int] = frozenset()

    def rest_after(self, fight: int) -> Rest:
        return Rest(fight in self.short_rests_after, fight == min(self.short_rests_after, default=0))


class Moment(NamedTuple):
    """One round; round 0 is before the fight. `link` has the next stage's row for each exit."""

    fight: int
    round: int
    stage: Stage
    link: Ints
    rest: Rest | None
    """What follows a fight's last round."""


class Day:
    """With `at_will`, every lasting pool of the build's own is empty."""

    def __init__(self, graphs: Graphs, span: Span, at_will: bool = False) -> None:
        self.graphs = graphs
        self.setup = setup = graphs.setup
        self.span = span
        self.pools: Sequence[LastingPool] = [
            replace(pool, size=0) if at_will and index != setup.legendary_pool else pool
            for index, pool in enumerate(setup.pools.lasting)
        ]
        self._opening = setup.switches.next_fight(0, rested=False)
        self._lay_out(
            [(fight, number, graph.stage) for fight, number, graph in self._explored(self._opening)]
        )
        self.moves = list(graphs.ways.moves)

    def on(self, stages: Mapping[Stage, Stage]) -> "Day":
        """The same day with other stages in place of its own."""
        day = copy(self)
        day._lay_out([(moment.fight, moment.round, stages[moment.stage]) for moment in self.moments])
        return day

    def _lay_out(self, rounds: list[tuple[int, int, Stage]]) -> None:
        self.moments = self._linked(rounds)
        self.first_row = self.moments[0].stage.entries[self._opening]

    def _explored(self, opening: State) -> list[tuple[int, int, RoundGraph]]:
        rounds, states = [], [opening]
        for fight in range(1, self.span.fights + 1):
            for number in range(self.span.rounds + 1):
                if graph := self.graphs.of_round(number):
                    self.setup.budget.charge(3 + len(states) / 4)
                    graph.enter(states)
                    rounds.append((fight, number, graph))
                    states = list(graph.exits)
            states = self._carried(states, self.span.rest_after(fight))
        return rounds

    def _carried(self, states: Sequence[State], rest: Rest | None) -> list[State]:
        return [self.setup.switches.next_fight(state, rest.short) if rest else state for state in states]

    def _linked(self, rounds: list[tuple[int, int, Stage]]) -> list[Moment]:
        """A shared stage also has exits that only other rounds reach. They lead to any entry, unvisited."""
        moments = []
        links: dict[tuple[Stage, Stage | None, Rest | None], Ints] = {}
        following = [*(stage for _, _, stage in rounds[1:]), None]
        for (fight, number, stage), ahead in zip(rounds, following, strict=True):
            rest = self.span.rest_after(fight) if number == self.span.rounds and ahead else None
            key = (stage, ahead, rest)
            if key not in links:
                self.setup.budget.charge(5 + len(stage.exits))
                rows = ahead.entries if ahead else {0: 0}
                any_row = next(iter(rows.values()))
                links[key] = np.array(
                    [rows.get(state, any_row) for state in self._carried(stage.exits, rest)]
                )
            moments.append(Moment(fight, number, stage, links[key], rest))
        return moments

    def round_of(self, moment: Moment) -> int:
        """Counted through the day from 0. What is done before a fight counts towards its first round."""
        return (moment.fight - 1) * self.span.rounds + max(0, moment.round - 1)

    @cached_property
    def most_spent(self) -> list[Ints]:
        """For each moment, the most that each pool could be asked for."""
        return [self._asked_in(moment.stage) for moment in self.moments]

    def _asked_in(self, stage: Stage) -> Ints:
        if (found := self.graphs.asked.get(stage)) is None:
            self.setup.budget.charge(8 * len(stage.layers) + stage.size * len(self.pools) / 150)
            asked = np.zeros((len(self.moves), len(self.pools)), dtype=np.intp)
            for row, move in enumerate(self.moves):
                for pool, uses in move.spends:
                    asked[row, pool] = uses
            most = np.zeros((stage.rows, len(self.pools)), dtype=np.intp)
            for layer in stage.layers:
                most[layer.rows] = (most[layer.targets] + asked[layer.moves]).max(axis=0)
            found = self.graphs.asked[stage] = most[list(stage.entries.values())].max(axis=0)
        return found

    def stretches(self, pool: int) -> list[range]:
        """The runs of moments that begin with the pool full."""
        ends = [
            at for at, each in enumerate(self.moments, 1) if each.rest and each.rest.fills(self.pools[pool])
        ]
        return [range(*each) for each in zip([0, *ends], [*ends, len(self.moments)], strict=True)]

    @cached_property
    def scarce(self) -> list[int]:
        """The pools that can run out, and so have to be counted."""
        spent = {pool for move in self.moves for pool, _ in move.spends if self.pools[pool].size}
        return [
            pool
            for pool in sorted(spent)
            if any(
                sum(self.most_spent[at][pool] for at in run) > self.pools[pool].size
                for run in self.stretches(pool)
            )
        ]

    @cached_property
    def accounts(self) -> Accounts:
        return Accounts(self.scarce, self.pools, self.moves, self.setup.budget)

    def too_many_uses(self) -> OverBudget:
        """Names whatever multiplies the work most."""
        sizes = [
            (self.pools[pool].size, self.pools[pool].path) for move in self.moves for pool, _ in move.spends
        ]
        return OverBudget("reduce_uses", max(sizes)[1]) if sizes else too_large(self.setup)


def too_large(setup: Setup) -> OverBudget:
    """Names whatever makes the rounds' graphs large."""
    attacks = setup.build.rounds * sum(step.most_repeats for step in setup.steps.values())
    choices = 2 ** sum(trigger.limited for trigger in setup.triggers)
    uses, path = max((pool.size * (not pool.forced), pool.path) for pool in setup.pools.lasting)
    if uses > MOST_REPEATS:
        return OverBudget("reduce_uses", path)
    if len(setup.switches.bits) * len(setup.options) > max(choices, attacks):
        return OverBudget("reduce_options", "options")
    if choices > attacks / 10:
        return OverBudget("reduce_triggers", "triggers")
    return OverBudget("reduce_attacks", "rounds" if setup.build.rounds > 1 else "steps")
