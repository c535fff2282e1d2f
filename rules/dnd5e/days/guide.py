"""How to play a day well without going through the states of its pools together."""

import numpy as np

from rules.dnd5e.days.prices import Prices
from rules.dnd5e.days.relaxation import GRAINS, Columns, Relaxation
from rules.dnd5e.days.stock import CLOSED, Rest
from rules.dnd5e.rolls import Floats, Ints
from rules.dnd5e.turns.stage import Layer

# Ways that differ by less than this share of a round's damage are all but tied.
_BLUR = 0.02
# A guide is partial if the pools that it counts hold less than this share of the supply's worth.
_NEARLY_ALL = 0.9


class Guide:
    """The relaxed day, and beside it the same with each pool in turn counted instead of bought.

    What counting a pool changes in a way's regret is added up over the pools. Its choices are soft, so it
    leans to spending a pool evenly where the prices alone would see a tie.
    """

    def __init__(self, relaxed: Relaxation, prices: Prices, allowed: float) -> None:
        """Where the work or the memory is short, the pools that are worth least are only bought."""
        self._relaxed = relaxed
        sizes, moments = relaxed.day.accounts.sizes, relaxed.day.moments
        worths = prices.of_pools * relaxed.supply
        by_worth = [at for at in (-worths).argsort(kind="stable") if relaxed.is_priced[at]]
        room = min(relaxed.most_columns(moments), round(allowed / _work_per_column(relaxed)))
        self._pools: Ints = np.array(by_worth, dtype=np.intp)[1 + np.cumsum(sizes[by_worth] + 1) <= room]
        self.is_partial = bool(worths[self._pools].sum() < _NEARLY_ALL * worths.sum())
        widths = sizes[self._pools] + 1
        # Column 0 buys them all. Then each has a column for every amount spent.
        self._firsts: Ints = 1 + widths.cumsum() - widths
        self._width = 1 + int(widths.sum())
        self._weights = np.append(-len(widths), np.ones(len(widths)))
        self.blur = _BLUR * (prices.dpr or 1)
        self.prices = prices
        self._regrets = relaxed.worths(moments, self._columns(prices.of_pools, widths), self.blur).regrets

    def _columns(self, prices: Floats, widths: Ints) -> Columns:
        relaxed, accounts = self._relaxed, self._relaxed.day.accounts
        pool, first = self._pools.repeat(widths), self._firsts.repeat(widths)
        spent = np.arange(1, self._width) - first
        changes, bought = relaxed.changes[pool].T, (prices @ relaxed.changes)[:, None]
        is_open = spent <= accounts.room[pool, : len(changes)].T
        after = np.where(is_open, first + np.maximum(spent + changes, 0), CLOSED)

        def rested(rest: Rest) -> Ints:
            by_pool = accounts.rested(np.broadcast_to(spent, (len(prices), len(spent))), rest)
            return np.append(0, first + by_pool[pool, np.arange(len(spent))])

        costs = np.hstack((bought, bought - changes * prices[pool]))
        return Columns(costs, np.pad(after, ((0, 0), (1, 0))), rested)

    def places(self, spent: Ints) -> Ints:
        """Where to look, for each state of the pools. Both are indexed by state last."""
        forced = self._relaxed.forced.nearest(spent[~self._relaxed.is_priced]) * self._width
        return np.vstack((forced, spent.take(self._pools, axis=0) + self._firsts[:, None] + forced))

    def regrets(self, moment: int, layer: Layer, nodes: Ints, places: Ints, care: Floats) -> Floats:
        """[way, node]: about how far it falls short of the best. `care` weighs what counting changes."""
        self._relaxed.budget.charge(15 + len(layer.edges) * places.size / 500)
        table = self._regrets[moment][layer]
        by_column = table.reshape(len(table), -1).take(nodes * table.shape[2] + places, axis=1)
        found: Floats = (by_column[:, 0] + care * (self._weights @ by_column)) * (self.blur / GRAINS)
        return found

    def free_ways(self) -> dict[Layer, Ints]:
        """For each choice, the best way that moves no pool. It is −1 where there is none."""
        found = {}
        for layer, table in {layer: table for each in self._regrets for layer, table in each.items()}.items():
            self._relaxed.budget.charge(12 + layer.moves.size / 100)
            is_free = layer.moves == 0
            best = np.where(is_free, table[..., 0], np.inf).argmin(axis=0)
            found[layer] = np.where(is_free.any(axis=0), best, -1)
        return found


def _work_per_column(relaxed: Relaxation) -> float:
    return relaxed.work(relaxed.day.moments, 1) - relaxed.work(relaxed.day.moments, 0)
