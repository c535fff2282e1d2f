"""One action as a small graph of chances and choices, packed into arrays.

The state of a fight has two halves. What is true of the turn (advantage, prone, uses this turn) has few
reachable values, and each is a node. What is left of the per-fight pools multiplies quickly, so it is an
array axis: a *cell* is one node with one state of the pools.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.budget import Budget
from rules.dnd5e.damage import Blow
from rules.dnd5e.rolls import MOST_AC, Floats
from rules.dnd5e.setup import ReadyTrigger

Ints = NDArray[np.intp]

# Edges are kept for the whole request, so their price also bounds the memory: about 100 MB a request.
_UNITS_PER_EDGE = 12
_UNITS_PER_CELL = 0.25


class Pools:
    """Uses that last the whole fight. A set of pools is a bit mask; state 0 has every pool full."""

    def __init__(self) -> None:
        self.limits: list[tuple[int, str]] = []
        self._moves: dict[tuple[int, int, int], Ints] = {}

    def add(self, uses: int | None, most_needed: int, path: str) -> int:
        """The pool's bit; 0 for one that cannot run out."""
        if uses is None or uses >= most_needed:
            return 0
        self.limits.append((uses, path))
        return 1 << (len(self.limits) - 1)

    @property
    def states(self) -> int:
        return math.prod(uses + 1 for uses, _ in self.limits)

    def move(self, spends: int = 0, has: int = 0, lacks: int = 0) -> Ints:
        """The next state from each state, or -1 where the move is not open."""
        key = (spends, has, lacks)
        if key not in self._moves:
            states = np.arange(self.states)
            after, closed, stride = states.copy(), np.zeros(len(states), dtype=bool), 1
            for index, (uses, _) in enumerate(self.limits):
                bit = 1 << index
                if bit & (spends | has | lacks):
                    empty = states // stride % (uses + 1) == uses
                    closed |= ~empty if bit & lacks else empty
                    after += stride if bit & spends else 0
                stride *= uses + 1
            after[closed] = -1
            self._moves[key] = after
        return self._moves[key]


class Decision(NamedTuple):
    """What a choice is about, kept to put the best play into words."""

    triggers: tuple[ReadyTrigger, ...]
    crit: bool = False
    short_by: int = 0


@dataclass(eq=False, slots=True)
class Node:
    """A roll, or with `decision` a choice whose edges are in order of preference. An exit has no edges."""

    edges: Sequence["Edge"] = ()
    decision: Decision | None = None
    depth: int = 0
    row: int = 0


class Edge(NamedTuple):
    """`chance` is one number or one for each AC. `uses` are the paths of the steps and triggers it takes."""

    to: Node
    chance: float | Floats = 1.0
    blow: Blow | None = None
    uses: tuple[str, ...] = ()
    spends: int = 0
    has: int = 0
    lacks: int = 0

    def taken(
        self,
        chance: float | Floats,
        uses: tuple[str, ...] = (),
        spends: int = 0,
        has: int = 0,
        lacks: int = 0,
    ) -> "Edge":
        """The same edge, reached by a roll."""
        return Edge(
            self.to,
            chance,
            self.blow,
            self.uses + uses,
            self.spends | spends,
            self.has | has,
            self.lacks | lacks,
        )


@dataclass(frozen=True, eq=False)
class Layer:
    """Nodes that lead only to earlier layers. Arrays are indexed [node, edge, pool state or AC].

    A closed edge leads to cell 0, which is worth nothing; in a choice its reward is minus infinity.
    """

    nodes: Sequence[Node]
    start: int
    stop: int
    cells: Ints
    rewards: Floats | None
    chances: Floats | None
    """None in a layer of choices."""


@dataclass(frozen=True, eq=False)
class Stage:
    """The cells are: one spare row, the exits, then the layers. The last layer is the entries."""

    exits: slice
    layers: Sequence[Layer]

    @property
    def size(self) -> int:
        return self.layers[-1].stop


class Graph:
    """Collects the nodes of one stage."""

    def __init__(self, pools: Pools, budget: Budget) -> None:
        self._pools = pools
        self._budget = budget
        self._layers: dict[tuple[int, bool, bool], list[Node]] = {}

    def branch(self, edges: Sequence[Edge], decision: Decision | None = None) -> Edge:
        """An edge to a roll or a choice among `edges`; a lone edge stands for itself."""
        if len(edges) == 1:
            return edges[0]
        self._budget.charge(_UNITS_PER_EDGE * len(edges))
        node = Node(edges, decision, 1 + max(edge.to.depth for edge in edges))
        # Wide nodes are kept apart, as every node of a layer is padded to the widest.
        self._layers.setdefault((node.depth, decision is None, len(edges) > 4), []).append(node)
        return Edge(node)

    def pack(self, entries: Sequence[Node], exits: Sequence[Node]) -> Stage:
        states = self._pools.states
        groups = [*(self._layers[key] for key in sorted(self._layers)), entries]
        for row, node in enumerate((node for nodes in (exits, *groups) for node in nodes), 1):
            node.row = row
        return Stage(slice(states, states * (1 + len(exits))), [self._layer(nodes) for nodes in groups])

    def _layer(self, nodes: Sequence[Node]) -> Layer:
        states, width = self._pools.states, max(len(node.edges) for node in nodes)
        self._budget.charge(40 + len(nodes) * width * (_UNITS_PER_EDGE + _UNITS_PER_CELL * states))
        is_choice = nodes[0].decision is not None
        moves = np.full((len(nodes), width, states), -1)
        rows = np.zeros((len(nodes), width, 1), dtype=np.intp)
        damage = np.zeros((len(nodes), width, 1))
        chances = None if is_choice else np.zeros((len(nodes), width, MOST_AC + 1))
        for index, node in enumerate(nodes):
            for place, edge in enumerate(node.edges):
                moves[index, place] = self._pools.move(edge.spends, edge.has, edge.lacks)
                rows[index, place, 0] = edge.to.row
                if edge.blow:
                    damage[index, place, 0] = sum(edge.blow.shares.values())
                if chances is not None:
                    chances[index, place] = edge.chance
        is_open = moves >= 0
        rewards = (
            np.where(is_open, damage, -np.inf if is_choice else 0) if is_choice or damage.any() else None
        )
        start = nodes[0].row * states
        return Layer(
            nodes, start, start + len(nodes) * states, (rows * states + moves) * is_open, rewards, chances
        )
