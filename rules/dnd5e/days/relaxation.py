"""A day in which uses are bought at a price and never run out. Without states of the pools, it is cheap.

At any prices, its best play and the worth of the day's supply add up to no less than the real best play.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.budget import OverBudget
from rules.dnd5e.days.day import Day, Moment
from rules.dnd5e.days.stock import CLOSED, Accounts, Rest, WholeStock
from rules.dnd5e.rolls import Floats, Ints
from rules.dnd5e.turns.stage import Layer

# Finite, so that worths can be added and taken from each other.
WORTHLESS = -1e12
_MOST_BYTES = 56_000_000
# The ways' regrets take most of the memory, so they are kept as short numbers: so many to a blur.
GRAINS = 64
_UNITS_PER_LAYER = 14
_UNITS_PER_NUMBER = 0.0022


# No figure comes from these, so half the digits will do, for half the work.
Singles = NDArray[np.float32]
Regrets = dict[Layer, NDArray[np.int16]]


class Columns(NamedTuple):
    """Ways of keeping accounts that are worked out side by side. Tables are indexed [move, column].

    A column may stand for what is left of a pool; moves and rests then lead to other columns.
    """

    costs: Floats
    after: Ints | None = None
    rested: Callable[[Rest], Ints] | None = None


class Worths(NamedTuple):
    """Each column's worth at the start, and by moment how far a [way, node, state] falls short of the best.

    That is in grains, or without a blur just 0 or 1.
    A state is a column, and before that a state of the forced pools, which no price could stand for.
    """

    start: Floats
    regrets: list[Regrets]
    after: Ints


class Relaxation:
    """`chances` and `damage` are by effect."""

    def __init__(self, day: Day, chances: Floats, damage: Floats) -> None:
        self.day = day
        self.budget = budget = day.setup.budget
        accounts = day.accounts
        self.is_priced = np.array([not pool.forced for pool in accounts.pools])
        self.changes: Ints = accounts.changes * self.is_priced[:, None]
        rests = [moment.rest for moment in day.moments if moment.rest]
        empty = accounts.sizes[:, None]
        self.supply: Ints = sum((empty - accounts.rested(empty, rest) for rest in rests), empty)[:, 0]
        """The most that the day can spend of each pool, besides what its moves restore."""
        # What a priced pool lacks cannot be known here, so such a way stays open.
        moves = [
            move._replace(lacks=tuple(each for each in move.lacks if day.pools[each[0][0]].forced))
            for move in day.moves
        ]
        forced = [pool for pool in day.scarce if day.pools[pool].forced]
        self.forced = WholeStock(Accounts(forced, day.pools, moves, budget))
        self._carries = {rest: self.forced.into(self.forced, rest) for rest in set(rests)}
        self.tables = chances[:, None], damage[:, None]
        """As an induction takes them."""
        self._chances: Singles = chances.astype(np.float32)
        self.damage: Singles = damage.astype(np.float32)
        self._tables: dict[Layer, tuple[Singles, Singles]] = {}

    def work(self, moments: Sequence[Moment], columns: int) -> float:
        numbers = sum(moment.stage.size for moment in moments) * columns * self.forced.states
        return _UNITS_PER_NUMBER * numbers + _UNITS_PER_LAYER * sum(1 + len(m.stage.layers) for m in moments)

    def most_columns(self, moments: Sequence[Moment]) -> int:
        """That fit in memory."""
        ways = sum(each.targets.size for moment in moments for each in moment.stage.layers if each.is_choice)
        widest = max(moment.stage.size for moment in moments)
        return _MOST_BYTES // (self.forced.states * (2 * ways + 16 * widest))

    def worths(self, moments: Sequence[Moment], columns: Columns, blur: float = 0) -> Worths:
        """With `blur`, choices are soft: a way that is worth that much less is taken 1/e as often."""
        count = columns.costs.shape[1]
        if count > self.most_columns(moments):
            raise OverBudget("too_much_work")
        self.budget.charge(self.work(moments, count) + (self.work(moments, 0) if blur else 0))
        own = np.arange(count)
        after = self.forced.after[:, :, None] * count + (
            own if columns.after is None else columns.after[:, None]
        )
        after = np.maximum(after.reshape(len(after), -1), CLOSED)
        costs, states = np.tile(columns.costs.astype(np.float32), self.forced.states), after.shape[1]
        ways: list[Regrets] = []
        shifts: dict[Layer, tuple[Ints, Singles]] = {}
        ahead: Singles | None = None
        for _, _, stage, link, rest in reversed(moments):
            values = np.empty((stage.rows, states), dtype=np.float32)
            values[0] = WORTHLESS
            exits = values[1 : 1 + len(link)]
            exits[:] = 0 if ahead is None else ahead.take(link, axis=0)
            if rest and ahead is not None:
                exits[:] = exits.take(
                    self.carry(rest, columns.rested(rest) if columns.rested else own), axis=1
                )
            ways.append({})
            for layer in stage.layers:
                if layer.shifts is not None:
                    if layer not in shifts:
                        _, targets, moves = layer.shifts
                        cells = (after if layer.is_choice else np.maximum(after, 0)).take(moves, axis=0)
                        shifts[layer] = (
                            np.maximum(cells + targets[:, None] * states, 0),
                            costs.take(moves, axis=0),
                        )
                    cells, paid = shifts[layer]
                    values[layer.shifts[0]] = values.take(cells) - paid
                options = values.take(layer.sources, axis=0)
                chances, damage = self.table(layer)
                if layer.is_choice:
                    options += damage
                    best = np.maximum.reduce(options)
                    if blur:
                        ways[-1][layer], gain = _softened(np.subtract(best, options, out=options), blur)
                        values[layer.rows] = best + gain
                    else:
                        ways[-1][layer], values[layer.rows] = (options < best).astype(np.int16), best
                else:
                    values[layer.rows] = np.einsum("ens,en->ns", options, chances) + damage
            ahead = values
        assert ahead is not None
        return Worths(ahead[self.day.first_row, :count].astype(float), ways[::-1], after)

    def carry(self, rest: Rest, columns: Ints) -> Ints:
        """What each state becomes, from what each column does."""
        return (self._carries[rest][:, None] * len(columns) + columns).ravel()

    def table(self, layer: Layer) -> tuple[Singles, Singles]:
        """Its edges' chances, and the damage of a choice's ways or of a whole roll."""
        if layer not in self._tables:
            self.budget.charge(15 + layer.effects.size / 50)
            damage = self.damage.take(layer.effects)
            if layer.is_choice:
                # A soft choice would count its padding as further ways.
                is_padding = (layer.sources[1:] == layer.sources[:-1]) & (
                    layer.effects[1:] == layer.effects[:-1]
                )
                damage[1:][is_padding] = WORTHLESS
            else:
                damage = damage.sum(axis=0)
            self._tables[layer] = self._chances.take(layer.effects), damage[..., None]
        return self._tables[layer]

    def moves_made(self, moments: Sequence[Moment], worths: Worths) -> Floats:
        """[move, column]: how often the best play makes it, where no column leads to another."""
        count, states = len(worths.start), worths.after.shape[1]
        self.budget.charge(self.work(moments, 1 + count // 4) + self.work(moments, 0))
        made = np.zeros(worths.after.size)
        cells, arriving = self.day.first_row * states + np.arange(count), np.ones(count)
        for (_, _, stage, link, rest), regrets in zip(moments, worths.regrets, strict=True):
            flat = np.bincount(cells, arriving, stage.rows * states).astype(float, copy=False)
            mass = flat.reshape(-1, states)
            for layer in reversed(stage.layers):
                here = mass.take(layer.rows, axis=0)
                nodes, at = (here > 0).nonzero()
                if not len(nodes):
                    continue
                mass[layer.rows] = 0
                flows = here[nodes, at]
                edges: Ints | slice = slice(None)
                if layer.is_choice:
                    edges = regrets[layer][:, nodes, at].argmin(axis=0)
                else:
                    flows = flows * self.table(layer)[0].take(nodes, axis=1)
                if layer.shifts is not None:
                    moves = layer.moves[edges, nodes] * states + at
                    np.add.at(made, moves.ravel(), flows.ravel())
                    at = np.maximum(worths.after.take(moves), 0)
                np.add.at(flat, (layer.targets[edges, nodes] * states + at).ravel(), flows.ravel())
            onward = self.carry(rest, np.arange(count)) if rest else np.arange(states)
            cells, arriving = (link[:, None] * states + onward).ravel(), mass[1 : 1 + len(link)].ravel()
        found: Floats = made.reshape(len(worths.after), -1, count).sum(axis=1)
        return found


def _softened(regrets: Singles, blur: float) -> tuple[NDArray[np.int16], Singles]:
    """The regrets in grains, and what a soft choice adds to the best way's worth. `regrets` are used up."""
    regrets *= GRAINS / blur
    grains = np.minimum(regrets, 2**15 - 1, out=regrets).astype(np.int16)
    # Far past this, `exp` is slow.
    shares = np.minimum(regrets, 40 * GRAINS, out=regrets)
    shares *= -1 / GRAINS
    return grains, blur * np.log(np.add.reduce(np.exp(shares, out=shares)))
