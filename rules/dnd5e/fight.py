"""A whole fight: the best play by backward induction, and what that play does on average."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.budget import OverBudget
from rules.dnd5e.fields import Counting
from rules.dnd5e.graph import FORBIDDEN, NOWHERE, Decision, Ints, Layer, Stage
from rules.dnd5e.rolls import MOST_AC, Floats
from rules.dnd5e.schedule import Action, Ahead, Moment, Schedule
from rules.dnd5e.setup import ReadyTrigger
from rules.dnd5e.state import FightRules, State
from rules.dnd5e.turn import ActionGraph

TIE = 1e-9
# ACs are solved together as far as this many numbers in one array allow.
_NUMBERS_AT_ONCE = 1_000_000
# Up to this many cells, a layer takes hardly longer for every AC than for one.
_SMALL_LAYER = 16
_UNITS_PER_LAYER = 20
_UNITS_PER_NUMBER = 0.005

Picks = dict[Layer, NDArray[np.uint16]]


class Chance(NamedTuple):
    """How often, in an average fight, a trigger is on offer at one decision, and how often it is taken."""

    moment: Moment
    decision: Decision
    offered: float
    taken: float


@dataclass(frozen=True)
class Tally:
    """Averages over the whole fight. `damage` and `uses` are keyed by path."""

    main: float
    damage: dict[str, float]
    uses: dict[str, float]
    chances: dict[ReadyTrigger, list[Chance]]


class Fight:
    """The stages of a fight under one counting, with the power attack on or off."""

    def __init__(self, schedule: Schedule, counting: Counting, power: bool) -> None:
        self.setup = setup = schedule.setup
        self.schedule = schedule
        self.rules = FightRules(schedule, counting, power)
        self.stages: list[Stage] = []
        self.links: list[Ints] = []
        try:
            self._unfold()
            setup.budget.charge(self._cost(2))
        except OverBudget as error:
            raise (error if error.field else self.refusal()) from None
        self.picks: list[Picks] = [{} for _ in self.stages]
        small = all(layer.cells.size <= _SMALL_LAYER for layer in self._layers())
        self._solved_acs = range(MOST_AC + 1) if small else range(setup.ac, setup.ac + 1)
        self._solved = self._solve(slice(self._solved_acs.start, self._solved_acs.stop), self.picks)
        self.total = float(self._solved[setup.ac - self._solved_acs.start])

    def _unfold(self) -> None:
        # No stage costs less than this, so a hopeless fight is refused before anything is built.
        self.setup.budget.charge(self.rules.pools.states * len(self.schedule.moments) // 100)
        graphs: dict[Action, ActionGraph] = {}
        carried: dict[tuple[Action, Ahead], list[State]] = defaultdict(list)
        states = [State((0,) * len(self.rules.counter))]
        moments = self.schedule.moments
        for action, ahead, *_ in moments:
            if action not in graphs:
                graphs[action] = ActionGraph(self.rules, action)
            graphs[action].enter(states)
            states = carried[action, ahead]
            new = list(graphs[action].exits)[len(states) :]
            self.setup.budget.charge(4 + len(states) / 3 + len(new) * (4 + len(self.rules.counter) / 2))
            states += [self.rules.carried(state, ahead) for state in new]

        stages = {action: graph.pack() for action, graph in graphs.items()}
        links: dict[tuple[Action, Ahead, Action | None], Ints] = {}
        for (action, ahead, *_), following in zip_longest(moments, [moment.action for moment in moments[1:]]):
            key = (action, ahead, following)
            if key not in links:
                entries = graphs[following].entries if following else ()
                links[key] = self._link(carried[action, ahead], len(graphs[action].exits), entries)
            self.stages.append(stages[action])
            self.links.append(links[key])

    def _link(self, carried: list[State], exits: int, entries: Iterable[State]) -> Ints:
        """For each exit cell, the entry cell of the next stage that it becomes.

        A shared graph also has exits that only other moments reach. They lead to the first entry, unvisited.
        """
        states = self.rules.pools.states
        self.setup.budget.charge(10 + exits * (1 + states / 10))
        row_of = {state: row for row, state in enumerate(entries)}
        rows = [row_of.get(state, 0) for state in carried] + [0] * (exits - len(carried))
        if states == 1:
            return np.array(rows)
        link: Ints = np.array(rows)[:, None] * states + np.arange(states)
        return link.ravel()

    def refusal(self) -> OverBudget:
        """Names whatever multiplies the work most."""
        pools, triggers = self.rules.pools, self.setup.triggers
        choices = 2 ** sum(trigger.limited for trigger in triggers)
        moments = len(self.schedule.moments)
        if pools.limits and pools.states >= max(choices, moments / 10):
            return OverBudget("reduce_uses", max(pools.limits)[1])
        if choices > moments / 10:
            return OverBudget("reduce_triggers", "triggers")
        return OverBudget("reduce_attacks", "rounds" if self.schedule.rounds > 1 else "steps")

    def _layers(self) -> Iterator[Layer]:
        return (layer for stage in self.stages for layer in stage.layers)

    def _cost(self, passes: float) -> float:
        return sum(
            _UNITS_PER_LAYER + _UNITS_PER_NUMBER * passes * layer.cells.size for layer in self._layers()
        )

    def _blocks(self, acs: range) -> list[slice]:
        widest = max(
            (max(stage.size, *(x.cells.size for x in stage.layers)) for stage in self.stages), default=1
        )
        together = max(1, _NUMBERS_AT_ONCE // widest)
        return [slice(first, min(first + together, acs.stop)) for first in acs[::together]]

    def cost_by_ac(self, acs: range) -> float:
        blocks = len(self._blocks(acs))
        return blocks * self._cost(1 + len(acs) / blocks)

    def totals_by_ac(self, acs: range) -> Floats:
        """Each AC has its own best play. The caller pays `cost_by_ac` first."""
        if len(self._solved_acs) > len(acs):
            return self._solved[acs.start : acs.stop]
        return np.concatenate([self._solve(block) for block in self._blocks(acs)])

    def _solve(self, acs: slice, picks: list[Picks] | None = None) -> Floats:
        """Each cell's value is the damage still to come from it, at each AC."""
        width = acs.stop - acs.start
        ahead = np.zeros((self.rules.pools.states, width))
        for index in reversed(range(len(self.stages))):
            stage = self.stages[index]
            values = np.empty((stage.size, width))
            values[NOWHERE], values[FORBIDDEN] = 0, -np.inf
            values[stage.exits] = ahead.take(self.links[index], axis=0)
            for layer in stage.layers:
                options = values.take(layer.cells, axis=0)
                options += layer.rewards[..., None]
                ahead = values[layer.start : layer.stop]
                found = ahead.reshape(len(layer.nodes), -1, width)
                if layer.chances is not None:
                    np.einsum("nepa,nea->npa", options, layer.chances[:, :, acs], out=found)
                    continue
                options.max(axis=1, out=found)
                if picks is not None:
                    own = self.setup.ac - acs.start
                    good = options[..., own] >= found[:, None, :, own] - TIE
                    picks[index][layer] = good.argmax(axis=1).astype(np.uint16)
        return ahead[:1].ravel()

    def course(self) -> Iterator[tuple[Moment, Stage, Picks, Ints]]:
        return zip(self.schedule.moments, self.stages, self.picks, self.links, strict=True)

    @cached_property
    def tally(self) -> Tally:
        """Follows the best play forward from the start."""
        self.setup.budget.charge(2 * self._cost(2))
        states, ac = self.rules.pools.states, self.setup.ac
        flows: dict[Layer, Floats] = {}
        visits: dict[Layer, Floats] = {}
        chances: dict[ReadyTrigger, list[Chance]] = defaultdict(list)
        arriving = np.ones(1)
        for moment, stage, picks, link in self.course():
            mass = np.zeros(stage.size)
            mass[stage.layers[-1].start :][: len(arriving)] = arriving
            for layer in reversed(stage.layers):
                here = mass[layer.start : layer.stop].reshape(-1, 1, states)
                if layer.chances is None:
                    flow = here * (picks[layer][:, None] == np.arange(layer.cells.shape[1])[:, None])
                    by_edge = flow.sum(axis=2)
                    self._note_choices(moment, layer, here[:, 0], by_edge, chances)
                    flows[layer] = flows[layer] + by_edge if layer in flows else by_edge
                else:
                    flow = here * layer.chances[:, :, ac, None]
                    visits[layer] = visits[layer] + here if layer in visits else here.copy()
                mass[: layer.start] += np.bincount(layer.cells.ravel(), flow.ravel(), layer.start)
            arriving = np.bincount(link, mass[stage.exits]).astype(float, copy=False)

        # A roll goes the same way whenever it is made, so its edges are counted once for all its visits.
        for layer, here in visits.items():
            assert layer.chances is not None
            flows[layer] = (here * (layer.cells != NOWHERE)).sum(axis=2) * layer.chances[:, :, ac]

        main = 0.0
        damage: dict[str, float] = defaultdict(float)
        uses: dict[str, float] = defaultdict(float)
        for layer, by_edge in flows.items():
            self.setup.budget.charge(by_edge.size * (1 + len(self.setup.triggers) / 4))
            for node, row in zip(layer.nodes, by_edge.tolist(), strict=True):
                for edge, times in zip(node.edges, row, strict=False):
                    for path in edge.uses:
                        uses[path] += times
                    if edge.blow:
                        main += times * edge.blow.mean
                        for path, share in edge.blow.shares.items():
                            damage[path] += times * share
        return Tally(main, damage, uses, chances)

    def _note_choices(
        self,
        moment: Moment,
        layer: Layer,
        mass: Floats,
        flows: Floats,
        chances: dict[ReadyTrigger, list[Chance]],
    ) -> None:
        for node, here, row in zip(layer.nodes, mass, flows.tolist(), strict=True):
            assert node.decision is not None
            self.setup.budget.charge(len(node.decision.triggers) * (6 + len(row) / 8 + len(here) / 200))
            for trigger in node.decision.triggers:
                pool = self.rules.pool[trigger]
                offered = float(here @ (self.rules.pools.move(has=pool) >= 0)) if pool else sum(row)
                if offered:
                    taken = sum(
                        times
                        for edge, times in zip(node.edges, row, strict=False)
                        if trigger.path in edge.uses
                    )
                    chances[trigger].append(Chance(moment, node.decision, offered, taken))


def fights(schedule: Schedule, counting: Counting) -> list[Fight]:
    """Without the power attack, and with it if the build has one."""
    return [
        Fight(schedule, counting, power) for power in ([False, True] if schedule.setup.can_trade else [False])
    ]


def chosen_fight(schedule: Schedule, counting: Counting) -> Fight:
    """The fight the build asks for, without working out one that it rules out."""
    mode = schedule.setup.build.power_attack
    if mode == "best":
        return choose(fights(schedule, counting))
    return Fight(schedule, counting, schedule.setup.can_trade and mode == "on")


def choose(candidates: list[Fight]) -> Fight:
    off, on = candidates[0], candidates[-1]
    mode = off.setup.build.power_attack
    return on if mode == "on" or (mode == "best" and on.total > off.total + TIE) else off
