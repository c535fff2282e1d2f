"""One action as a small graph of chances and choices, packed into arrays.

The state of a fight has two halves. What is true of the turn (advantage, prone, uses this turn) has few
reachable values, and each is a node. What is left of the per-fight pools multiplies quickly, so it is an
array axis: a *cell* is one node with one state of the pools.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.budget import Budget, OverBudget
from rules.dnd5e.damage import Blow
from rules.dnd5e.rolls import MOST_AC, Floats
from rules.dnd5e.setup import ReadyTrigger

Ints = NDArray[np.intp]

# Where a closed edge leads: in a roll to a cell worth nothing, in a choice to one worth minus infinity.
NOWHERE, FORBIDDEN, _FIRST_CELL = range(3)
_CLOSED = -(2**30)

# Edges are kept for the whole request, so their price also bounds the memory: about 120 MB a request.
_UNITS_PER_EDGE = 6
_UNITS_PER_CELL = 0.05
_MOST_CELLS_IN_A_LAYER = 2_000_000


class Pools:
    """Uses that last the whole fight. A set of pools is a bit mask; state 0 has every pool full."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.limits: list[tuple[int, str]] = []
        self.states = 1
        self._moves: dict[tuple[int, int, int], Ints] = {}

    def add(self, uses: int | None, most_needed: int, path: str) -> int:
        """The pool's bit; 0 for one that cannot run out."""
        if uses is None or uses >= most_needed:
            return 0
        self.limits.append((uses, path))
        self.states *= uses + 1
        return 1 << (len(self.limits) - 1)

    def move(self, spends: int = 0, has: int = 0, lacks: int = 0) -> Ints:
        """The next state from each state, or a large negative number where the move is closed."""
        key = (spends, has, lacks)
        if key not in self._moves:
            self._budget.charge(10 + self.states * (0.1 + len(self.limits) / 100))
            states = np.arange(self.states)
            after, closed, stride = states.copy(), np.zeros(len(states), dtype=bool), 1
            for index, (uses, _) in enumerate(self.limits):
                bit = 1 << index
                if bit & (spends | has | lacks):
                    empty = states // stride % (uses + 1) == uses
                    closed |= ~empty if bit & lacks else empty
                    after += stride if bit & spends else 0
                stride *= uses + 1
            after[closed] = _CLOSED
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
    cell: int = 0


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
    """Nodes that lead only to earlier layers. Arrays are indexed [node, edge, pool state or AC]."""

    nodes: Sequence[Node]
    start: int
    stop: int
    cells: NDArray[np.int32]
    rewards: Floats
    chances: Floats | None
    """None in a layer of choices."""


@dataclass(frozen=True, eq=False)
class Stage:
    """The cells are: two for closed edges, the exits, then the layers. The last layer is the entries."""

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
        self._budget.charge(3 + len(edges))
        node = Node(edges, decision, 1 + max(edge.to.depth for edge in edges))
        # Wide nodes are kept apart, as every node of a layer is padded to the widest.
        self._layers.setdefault((node.depth, decision is None, len(edges) > 4), []).append(node)
        return Edge(node)

    def pack(self, entries: Sequence[Node], exits: Sequence[Node]) -> Stage:
        states = self._pools.states
        groups = [*(self._layers[key] for key in sorted(self._layers)), entries]
        for row, node in enumerate(node for nodes in (exits, *groups) for node in nodes):
            node.cell = _FIRST_CELL + row * states
        exit_cells = slice(_FIRST_CELL, _FIRST_CELL + states * len(exits))
        return Stage(exit_cells, [self._layer(nodes) for nodes in groups])

    def _layer(self, nodes: Sequence[Node]) -> Layer:
        states, width = self._pools.states, max(len(node.edges) for node in nodes)
        edges = len(nodes) * width
        if edges * states > _MOST_CELLS_IN_A_LAYER:
            raise OverBudget("too_much_work")
        self._budget.charge(30 + edges * (_UNITS_PER_EDGE + _UNITS_PER_CELL * states))
        is_choice = nodes[0].decision is not None
        closed = FORBIDDEN if is_choice else NOWHERE
        cells = np.full((len(nodes), width, states), closed, dtype=np.int32)
        rewards = np.zeros((len(nodes), width, 1))
        chances = None if is_choice else np.zeros((len(nodes), width, MOST_AC + 1))
        deals_when_closed = False
        targets = np.zeros((len(nodes), width, 1), dtype=np.int32)
        for index, node in enumerate(nodes):
            for place, edge in enumerate(node.edges):
                cells[index, place] = self._pools.move(edge.spends, edge.has, edge.lacks)
                targets[index, place, 0] = edge.to.cell
                if edge.blow:
                    rewards[index, place, 0] = sum(edge.blow.shares.values())
                if chances is not None:
                    chances[index, place] = edge.chance
                    deals_when_closed |= bool(edge.blow and edge.spends | edge.has | edge.lacks)
        cells += targets
        np.maximum(cells, closed, out=cells)
        if deals_when_closed:
            self._budget.charge(2 * _UNITS_PER_CELL * cells.size)
            rewards = rewards * (cells != NOWHERE)
        start = nodes[0].cell
        return Layer(nodes, start, start + len(nodes) * states, cells, rewards, chances)
