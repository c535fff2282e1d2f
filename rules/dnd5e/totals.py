"""The exact distribution of damage to the main target, pushed forward along the best play."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.budget import OverBudget
from rules.dice import Distribution
from rules.dnd5e.damage import NOTHING, Blow
from rules.dnd5e.fight import Fight, Picks
from rules.dnd5e.graph import NOWHERE, Ints, Layer, Stage
from rules.dnd5e.rolls import Floats

# 24 MB an array, of which a stage holds a few at a time.
_MOST_NUMBERS = 3_000_000
# The greatest spread between the least and the greatest total that is listed.
MOST_SPREAD = 100_000
# Chances are held multiplied by this, so that far tails stay clear of the slow subnormal floats.
_LIFT = 2.0**500
_NEGLIGIBLE = 1e-300 * _LIFT


class _Paths(NamedTuple):
    """Ways through a stage: the row each started from, where it is, its chance and the blow it dealt."""

    origin: Ints
    cell: NDArray[np.signedinteger]
    chance: Floats
    blow: Ints


class Totals:
    """`_chances[row, n]`: the fight is in cell `_cells[row]` and has dealt `_low + n`.

    With `stop_at`, totals from there on are set aside, which is all that a kill chance needs.
    """

    def __init__(self, fight: Fight, stop_at: int | None = None) -> None:
        self._fight = fight
        self._budget = fight.setup.budget
        self._stop_at = stop_at
        self._set_aside = 0.0
        self._low = 0
        self._cells: Ints = np.zeros(1, dtype=np.intp)
        self._chances: Floats = np.full((1, 1), _LIFT)
        # Kept apart from the chances, whose ends may be too small for a float.
        self._least: Ints = np.zeros(1, dtype=np.intp)
        self._greatest: Ints = np.zeros(1, dtype=np.intp)
        self._numbers: dict[Blow | None, int] = {None: 0}
        self._blows: list[Blow | None] = [None]
        self._layer_blows: dict[Layer, Ints] = {}

        hp = fight.setup.hp
        self.kill_by_round = [0.0] * fight.schedule.rounds
        for moment, stage, picks in zip(fight.schedule.moments, fight.stages, fight.picks, strict=True):
            self._advance(self._paths(stage, picks), stage)
            if hp and moment.action.ends_round:
                reached = self._set_aside + float(self._chances[:, max(0, hp - self._low) :].sum())
                for index in range(moment.round - 1, fight.schedule.rounds):
                    self.kill_by_round[index] = min(1.0, reached / _LIFT)

    def distribution(self) -> Distribution:
        least, greatest = int(self._least.min()), int(self._greatest.max())
        self._charge((greatest - least) / 2, greatest - least, MOST_SPREAD)
        chances = np.zeros(greatest - least + 1)
        start = self._low - least
        chances[start : start + self._chances.shape[1]] = self._chances.sum(axis=0) / _LIFT
        return Distribution(least, chances)

    def _charge(self, units: float, numbers: int, most: int = _MOST_NUMBERS) -> None:
        if numbers > most:
            raise OverBudget("too_much_work")
        self._budget.charge(units)

    def _blows_of(self, layer: Layer) -> Ints:
        if layer not in self._layer_blows:
            numbers = np.zeros(layer.cells.shape[:2], dtype=np.intp)
            self._budget.charge(numbers.size)
            for index, node in enumerate(layer.nodes):
                for place, edge in enumerate(node.edges):
                    if edge.blow not in self._numbers:
                        self._numbers[edge.blow] = len(self._blows)
                        self._blows.append(edge.blow)
                    numbers[index, place] = self._numbers[edge.blow]
            self._layer_blows[layer] = numbers
        return self._layer_blows[layer]

    def _paths(self, stage: Stage, picks: Picks) -> _Paths:
        rows = len(self._cells)
        entries = stage.layers[-1]
        paths = _Paths(np.arange(rows), self._cells + entries.start, np.ones(rows), np.zeros(rows, np.intp))
        paths = self._through(entries, paths, picks)
        for layer in reversed(stage.layers[:-1]):
            inside = paths.cell >= layer.start
            moved = self._through(layer, _Paths._make(column[inside] for column in paths), picks)
            paths = _Paths._make(
                (np.concatenate((old[~inside], new)) for old, new in zip(paths, moved, strict=True))
            )
            self._charge(30 + len(paths.cell) / 30, 4 * len(paths.cell))
        return paths

    def _through(self, layer: Layer, paths: _Paths, picks: Picks) -> _Paths:
        """A path deals one blow at most, so the numbers of blows can be added."""
        _, width, states = layer.cells.shape
        self._charge(40 + len(paths.cell) * width / 25, 4 * len(paths.cell) * width)
        node, state = np.divmod(paths.cell - layer.start, states)
        blows = self._blows_of(layer)
        if layer.chances is None:
            edge = picks[layer][node, state]
            return _Paths(
                paths.origin, layer.cells[node, edge, state], paths.chance, paths.blow + blows[node, edge]
            )
        cells, chances = layer.cells[node, :, state], layer.chances[node, :, self._fight.setup.ac]
        path, edge = ((cells != NOWHERE) * chances).nonzero()
        return _Paths(
            paths.origin[path],
            cells[path, edge],
            paths.chance[path] * chances[path, edge],
            paths.blow[path] + blows[node[path], edge],
        )

    def _advance(self, paths: _Paths, stage: Stage) -> None:
        """Mixes the rows that take the same blow to the same cell, then adds each blow once."""
        self._charge(100 + len(paths.cell) / 8 + len(self._blows) / 100, len(paths.cell))
        cells, target = _ranks(paths.cell, stage.exits.stop)
        numbers, blow = _ranks(paths.blow, len(self._blows))
        dealt = [self._dealt(number) for number in numbers.tolist()]
        lows, highs = [each.min for each in dealt], [each.max for each in dealt]
        self._widen_bounds(paths.origin, target, np.array(lows)[blow], np.array(highs)[blow], len(cells))

        rows, width = self._chances.shape
        self._charge(len(dealt) * len(cells) / 300, len(dealt) * len(cells))
        mixes, mix = _ranks(blow * len(cells) + target, len(dealt) * len(cells))
        bounds = mixes.searchsorted(np.arange(len(dealt) + 1) * len(cells)).tolist()
        low = min(lows)
        new_width = width + max(highs) - low
        units = len(cells) * new_width / 200 + len(mixes) * rows * (1 / 300 + width / 12_000)
        for each, first, last in zip(dealt, bounds, bounds[1:], strict=False):
            units += 20 + (last - first) * (width + each.size) * (1 / 60 + each.size / 4000)
        self._charge(units, max(len(mixes) * rows, len(cells) * new_width))

        weights = np.bincount(mix * rows + paths.origin, paths.chance, len(mixes) * rows).reshape(-1, rows)
        targets = mixes % len(cells)
        chances = np.zeros((len(cells), new_width))
        for each, first, last in zip(dealt, bounds, bounds[1:], strict=False):
            added = _plus(weights[first:last] @ self._chances, each.chances)
            chances[targets[first:last], each.min - low : each.max - low + width] += added
        self._cells = cells - stage.exits.start
        self._keep(chances, self._low + low)

    def _dealt(self, number: int) -> Distribution:
        blow = self._blows[number]
        return self._fight.setup.blows.distribution(blow) if blow else NOTHING

    def _widen_bounds(self, origin: Ints, target: Ints, lows: Ints, highs: Ints, rows: int) -> None:
        least, greatest = np.full(rows, np.iinfo(np.intp).max), np.zeros(rows, dtype=np.intp)
        np.minimum.at(least, target, self._least[origin] + lows)
        np.maximum.at(greatest, target, self._greatest[origin] + highs)
        self._least, self._greatest = least, greatest

    def _keep(self, chances: Floats, low: int) -> None:
        if self._stop_at is not None:
            past = chances[:, max(0, self._stop_at - low) :]
            self._set_aside += float(past.sum())
            past[:] = 0
        chances[chances < _NEGLIGIBLE] = 0
        possible = np.flatnonzero(chances.any(axis=0))
        first, last = (int(possible[0]), int(possible[-1])) if len(possible) else (0, 0)
        self._chances, self._low = chances[:, first : last + 1], low + first


def _ranks(values: NDArray[np.signedinteger], limit: int) -> tuple[Ints, Ints]:
    """The distinct values below `limit` in order, and each value's place among them, without a sort."""
    distinct = np.bincount(values, minlength=limit).nonzero()[0]
    return distinct, distinct.searchsorted(values)


def _plus(rows: Floats, chances: Floats) -> Floats:
    """Convolves every row in one call: they are laid end to end, with room between them."""
    if len(chances) == 1:
        return rows
    spaced = np.zeros((len(rows), rows.shape[1] + len(chances) - 1))
    spaced[:, : rows.shape[1]] = rows
    return np.convolve(spaced.ravel(), chances)[: spaced.size].reshape(spaced.shape)
