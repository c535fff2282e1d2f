"""What is left in the lasting pools, as one number: the second half of a day's state."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rules.budget import Budget
from rules.dnd5e.ready.pools import Cost, LastingPool, Move
from rules.dnd5e.rolls import Bools, Floats, Ints

# Any sum that holds it is still far below 0.
CLOSED = -(2**40)


class Rest(NamedTuple):
    """What lies between two fights."""

    short: bool
    is_first: bool

    def gives(self, pool: LastingPool) -> int:
        if pool.refill == "fight" or (pool.refill == "short" and self.short):
            return pool.size
        return self.short * (pool.short_rest_gives + self.is_first * pool.first_rest_gives)

    def fills(self, pool: LastingPool) -> bool:
        return max(self.gives(pool), pool.fight_starts_with) >= pool.size

    def spent_after(self, pool: LastingPool, spent: Ints) -> Ints:
        most = max(0, pool.size - pool.fight_starts_with)
        return np.minimum(np.maximum(spent - self.gives(pool), 0), most)


class Accounts:
    """What each move does to the pools that are `counted`. Any other never runs out, unless it is too small.

    Wherever `spent` is given, it is indexed [counted pool, state].
    """

    def __init__(
        self, counted: Sequence[int], pools: Sequence[LastingPool], moves: Sequence[Move], budget: Budget
    ) -> None:
        self.counted = counted
        self.pools = [pools[index] for index in counted]
        self.budget = budget
        self.sizes: Ints = np.array([pool.size for pool in self.pools], dtype=np.intp)
        self.has_choices = not all(pool.forced for pool in self.pools)
        costs = [(*move.spends, *move.has) for move in moves]
        self.lacks = [at for at, move in enumerate(moves) for _ in move.lacks]
        """The move of each cost that follows the moves' own."""
        costs += [cost for move in moves for cost in move.lacks]
        budget.charge(10 + len(costs) * (2 + len(counted) / 2))
        self.room = self.sizes[:, None] - self._amounts(costs)
        """[pool, cost]: the most that may be spent already."""
        self.is_possible: Bools = np.array(
            [all(uses <= pools[pool].size for pool, uses in cost) for cost in costs]
        )
        self.changes = self._amounts([move.spends for move in moves])
        """[pool, move]: what it spends, less what it restores."""
        self.changes -= self._amounts([move.restores for move in moves])

    def _amounts(self, costs: Sequence[Cost]) -> Ints:
        by_cost = list(map(dict, costs))
        table = [[cost.get(pool, 0) for cost in by_cost] for pool in self.counted]
        return np.array(table, dtype=np.intp).reshape(len(self.counted), len(costs))

    def open_moves(self, affordable: Bools) -> Bools:
        """[move, state], from whether each cost can be paid."""
        found = affordable[: self.changes.shape[1]]
        for move, lacked in zip(self.lacks, affordable[len(found) :], strict=True):
            found[move] &= ~lacked
        return found

    def affordable(self, spent: Ints) -> Bools:
        """[cost, state]"""
        found: Bools = np.logical_and.reduce(spent[:, None] <= self.room[:, :, None])
        return found & self.is_possible[:, None]

    def rested(self, spent: Ints, rest: Rest | None) -> Ints:
        if rest is None:
            return spent
        by_pool = [rest.spent_after(pool, each) for pool, each in zip(self.pools, spent, strict=True)]
        return np.array(by_pool, dtype=np.intp).reshape(spent.shape)

    @cached_property
    def steps(self) -> list[int]:
        """A pool that only ever changes by twos is counted in twos."""
        return [
            math.gcd(
                *changes,
                pool.short_rest_gives,
                pool.first_rest_gives,
                pool.fight_starts_with and pool.size - pool.fight_starts_with,
            )
            or 1
            for pool, changes in zip(self.pools, self.changes.tolist(), strict=True)
        ]

    @cached_property
    def states(self) -> int:
        """Of the whole stock."""
        return math.prod(pool.size // step + 1 for pool, step in zip(self.pools, self.steps, strict=True))


class Stock(ABC):
    """Some states of the counted pools. State 0 has the most left."""

    def __init__(self, accounts: Accounts, states: int) -> None:
        self.accounts = accounts
        self.states = states

    @property
    @abstractmethod
    def table(self) -> Ints:
        """[pool, state]: what is spent."""

    @property
    @abstractmethod
    def after(self) -> Ints:
        """[move, state]: the next state, or a number far below 0 where the move is closed."""

    @abstractmethod
    def nearest(self, spent: Ints) -> Ints:
        """For each, the best state that has no more left of any pool."""

    def spent(self, pool: int) -> Ints:
        """In each state."""
        counted = self.accounts.counted
        return self.table[counted.index(pool)] if pool in counted else np.zeros(self.states, dtype=np.intp)

    def into(self, following: "Stock", rest: Rest | None) -> Ints:
        """Each state as one of the next round's stock."""
        return following.nearest(self.accounts.rested(self.table, rest))


class WholeStock(Stock):
    """Every state: a number with a digit for each pool."""

    def __init__(self, accounts: Accounts) -> None:
        super().__init__(accounts, accounts.states)
        self._digits = [
            np.arange(0, pool.size + 1, step)
            for pool, step in zip(accounts.pools, accounts.steps, strict=True)
        ]
        self._strides = [math.prod(map(len, self._digits[at + 1 :])) for at in range(len(self._digits))]

    @cached_property
    def table(self) -> Ints:
        self.accounts.budget.charge(len(self._digits) * (5 + self.states / 300))
        table = np.empty((len(self._digits), self.states), dtype=np.intp)
        for row, digits, stride in zip(table, self._digits, self._strides, strict=True):
            row.reshape(-1, len(digits), stride)[:] = digits[:, None]
        return table

    @cached_property
    def after(self) -> Ints:
        accounts = self.accounts
        costs, moves = len(accounts.is_possible), accounts.changes.shape[1]
        accounts.budget.charge(10 + 20 * len(self._digits) + costs * (1 + self.states / 150))
        table = np.where(accounts.is_possible, 0, CLOSED)[:, None]
        for at in reversed(range(len(self._digits))):
            spent = self._digits[at]
            offsets = np.where(spent > accounts.room[at, :, None], CLOSED, 0)
            digits = np.maximum(spent + accounts.changes[at, :, None], 0) // accounts.steps[at]
            offsets[:moves] += digits * self._strides[at]
            table = (offsets[:, :, None] + table[:, None]).reshape(costs, -1)
        return np.where(accounts.open_moves(table >= 0), table[:moves], CLOSED) if accounts.lacks else table

    def nearest(self, spent: Ints) -> Ints:
        self.accounts.budget.charge(3 + 4 * len(spent) + spent.size / 150)
        found = np.zeros(spent.shape[1], dtype=np.intp)
        for row, step, stride in zip(spent, self.accounts.steps, self._strides, strict=True):
            found += row // step * stride
        return found


class ChosenStock(Stock):
    """A few states. A move that leads to none of them gives up uses, as few as it can by their `prices`.

    A forced pool is never given up, so each state that is given comes with every state of those.
    """

    def __init__(self, accounts: Accounts, spent: Ints, prices: Floats) -> None:
        forced = np.array([pool.forced for pool in accounts.pools])
        empty = accounts.sizes[:, None]
        for at in forced.nonzero()[0]:
            empty = empty.repeat(accounts.sizes[at] + 1, axis=1)
            empty[at] = np.arange(empty.shape[1]) % (accounts.sizes[at] + 1)
        spent = np.hstack((spent, empty))
        spent = spent.take((prices @ spent).round(6).argsort(kind="stable"), axis=1)
        super().__init__(accounts, spent.shape[1])
        self._table = spent
        words = -(-self.states // 64)
        self._units = 2 + len(accounts.pools) * (1 + words / 3)
        accounts.budget.charge(40 + len(accounts.pools) * (accounts.sizes.max() + 1) * words / 10)
        amounts = np.arange(accounts.sizes.max() + 1)[:, None]
        fits = np.zeros((len(spent), len(amounts), 64 * words), dtype=bool)
        fits[..., : self.states] = spent[:, None] >= amounts
        fits[forced, :, : self.states] = spent[forced, None] == amounts
        # [pool, amount spent]: the states that can stand for it, as bits.
        self._fitting = np.packbits(fits, axis=2, bitorder="little").view("<u8")

    @property
    def table(self) -> Ints:
        return self._table

    @cached_property
    def after(self) -> Ints:
        accounts = self.accounts
        accounts.budget.charge(30 + accounts.room.size * self.states / 300)
        moves, states = accounts.open_moves(accounts.affordable(self._table)).nonzero()
        table = np.full((accounts.changes.shape[1], self.states), CLOSED)
        spent = self._table.take(states, axis=1) + accounts.changes.take(moves, axis=1)
        table[moves, states] = self.nearest(np.maximum(spent, 0, out=spent))
        return table

    def nearest(self, spent: Ints) -> Ints:
        self.accounts.budget.charge(25 + 3 * len(spent) + spent.shape[1] * self._units / 150)
        fitting = self._fitting[0].take(spent[0], axis=0)
        for by_amount, amounts in zip(self._fitting[1:], spent[1:], strict=True):
            fitting &= by_amount.take(amounts, axis=0)
        words = (fitting != 0).argmax(axis=1)
        bits = fitting[np.arange(len(words)), words]
        found: Ints = 64 * words + np.bitwise_count(~bits & (bits - np.uint64(1)))
        return found
