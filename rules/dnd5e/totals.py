"""The exact distribution of damage to the main target, pushed forward along the best play."""

from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.budget import OverBudget
from rules.dice import Distribution
from rules.dnd5e.damage import NOTHING, Blow
from rules.dnd5e.fight import Fight, Picks
from rules.dnd5e.graph import NOWHERE, Ints, Layer, Node, Stage
from rules.dnd5e.rolls import Floats

# 24 MB an array, of which a stage holds a few at a time.
_MOST_NUMBERS = 3_000_000
_SMALL_MIXING = 5_000
_SMALL_STAGE = 16
# The greatest spread between the least and the greatest total that is listed.
MOST_SPREAD = 100_000
# Chances are held multiplied by this, so that far tails stay clear of the slow subnormal floats.
_LIFT = 2.0**500
_NEGLIGIBLE = 1e-300 * _LIFT
_SIDES = np.arange(2)


class _Paths(NamedTuple):
    """Ways through a stage: the row each started from, where it is, its chance and the blow it dealt."""

    origin: Ints
    cell: NDArray[np.signedinteger]
    chance: Floats
    blow: Ints


class _Mix(NamedTuple):
    """New row `targets[n]` gains `weights[n]` of each old row, plus a blow of `low` or more."""

    weights: Floats
    targets: Ints | slice
    low: int
    reversed_chances: Floats


class _Mixing(NamedTuple):
    """A stage under the best play. Rows that take one blow to one cell are mixed, then dealt it once.

    `low` and `high` are the least and the most that any blow deals.
    """

    cells: Ints
    mixes: list[_Mix]
    size: int
    low: int
    high: int
    paths: tuple[Ints, Ints, Ints]
    """Each path's old row, the places of its new row's ends in the flat array, and the ends of its blow."""

    @staticmethod
    def of(cells: Ints, mixes: list[_Mix], paths: tuple[Ints, Ints, Ints]) -> "_Mixing":
        size = sum([mix.weights.size for mix in mixes])
        high = max([mix.low + len(mix.reversed_chances) - 1 for mix in mixes])
        return _Mixing(cells, mixes, size, min([mix.low for mix in mixes]), high, paths)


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
        # Each row's least total and, negated, its greatest: their chances may be too small for a float.
        self._ends: Ints = np.zeros((1, 2), dtype=np.intp)
        self._mixings: dict[tuple[Stage, int, bytes, bytes], _Mixing] = {}
        self._numbers: dict[Blow | None, int] = {None: 0}
        self._blows: list[Blow | None] = [None]
        self._layer_blows: dict[Layer, Ints] = {}

        self.kill_by_round = [0.0] * fight.schedule.rounds
        moments_left = len(fight.stages)
        for number, course in groupby(fight.course(), key=lambda part: part[0].round):
            before, moments = self._budget.left, list(course)
            for _, stage, picks, link in moments:
                self._advance(self._mixing(stage, picks, link))
            moments_left -= len(moments)
            # Totals only spread, so later rounds cost no less: give up now rather than at the end.
            if (before - self._budget.left) * moments_left / len(moments) > self._budget.left:
                raise OverBudget("too_much_work")
            if hp := fight.setup.hp:
                reached = self._set_aside + float(self._chances[:, max(0, hp - self._low) :].sum())
                for index in range(number - 1, fight.schedule.rounds):
                    self.kill_by_round[index] = min(1.0, reached / _LIFT)

    def distribution(self) -> Distribution:
        least, negated = np.minimum.reduce(self._ends).tolist()
        greatest = -negated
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

    def _mixing(self, stage: Stage, picks: Picks, link: Ints) -> _Mixing:
        """Without pools, attacks and rounds repeat each other, and so do their mixings."""
        if self._fight.rules.pools.states > 1:
            return self._mix(stage, picks, link)
        key = (stage, id(link), self._cells.tobytes(), b"".join(each.tobytes() for each in picks.values()))
        mix = self._mix_one_by_one if stage.size <= _SMALL_STAGE else self._mix
        mixing = self._mixings.get(key) or mix(stage, picks, link)
        if mixing.size < _SMALL_MIXING:
            self._mixings[key] = mixing
        return mixing

    def _mix_one_by_one(self, stage: Stage, picks: Picks, link: Ints) -> _Mixing:
        """`_mix` for a small stage without pools, where arrays cost more to make than they save."""
        ac, entries, linked = self._fight.setup.ac, stage.layers[-1], link.tolist()
        chosen = {
            node: edge
            for layer in picks
            for node, edge in zip(layer.nodes, picks[layer][:, 0].tolist(), strict=True)
        }
        waiting: list[tuple[int, Node, float, Blow | None]] = [
            (origin, entries.nodes[cell], 1.0, None) for origin, cell in enumerate(self._cells.tolist())
        ]
        rows = len(waiting)
        ways: dict[Blow | None, dict[int, list[float]]] = {}
        paths = []
        while waiting:
            origin, node, chance, blow = waiting.pop()
            self._budget.charge(4 + 2 * len(node.edges))
            if node.decision:
                edge = node.edges[chosen[node]]
                waiting.append((origin, edge.to, chance, blow or edge.blow))
            elif node.edges:
                for edge in node.edges:
                    if share := edge.chance.item(ac) if isinstance(edge.chance, np.ndarray) else edge.chance:
                        waiting.append((origin, edge.to, chance * share, blow or edge.blow))
            else:
                cell = linked[node.cell - stage.exits.start]
                ways.setdefault(blow, {}).setdefault(cell, [0.0] * rows)[origin] += chance
                paths.append((origin, cell, blow))

        row_of = {cell: row for row, cell in enumerate(sorted({cell for _, cell, _ in paths}))}
        mixes, ends = [], {}
        for blow, by_cell in ways.items():
            dealt, cells = self._dealt(blow), sorted(by_cell)
            weights = np.array([by_cell[cell] for cell in cells])
            mixes.append(
                _Mix(weights, _index([row_of[cell] for cell in cells]), dealt.low, dealt.chances[::-1])
            )
            ends[blow] = (dealt.low, -dealt.max)
        table = np.array(
            [(origin, 2 * row_of[cell], 2 * row_of[cell] + 1, *ends[blow]) for origin, cell, blow in paths]
        )
        return _Mixing.of(np.array(list(row_of)), mixes, (table[:, 0], table[:, 1:3].ravel(), table[:, 3:]))

    def _dealt(self, blow: Blow | None) -> Distribution:
        return self._fight.setup.blows.distribution(blow) if blow else NOTHING

    def _mix(self, stage: Stage, picks: Picks, link: Ints) -> _Mixing:
        paths, rows = self._paths(stage, picks), len(self._cells)
        self._charge(50 + len(paths.cell) / 8 + len(self._blows) / 100, len(paths.cell))
        cells, target = _ranks(link[paths.cell - stage.exits.start])
        numbers, blow = _ranks(paths.blow)
        self._charge(len(numbers) * (3 + len(cells) / 300), len(numbers) * len(cells))
        mixes, mix = _ranks(blow * len(cells) + target)
        self._charge(len(mixes) * rows / 300, len(mixes) * rows)
        summed = np.bincount(mix * rows + paths.origin, paths.chance, len(mixes) * rows)
        weights: Floats = summed.astype(float, copy=False).reshape(-1, rows)
        starts = mixes.searchsorted(np.arange(len(numbers) + 1) * len(cells)).tolist()
        targets = (mixes % len(cells)).tolist()
        dealt = [self._dealt(self._blows[number]) for number in numbers.tolist()]
        ends = [(each.low, -each.max) for each in dealt]
        return _Mixing.of(
            cells,
            [
                _Mix(weights[start:stop], _index(targets[start:stop]), each.low, each.chances[::-1])
                for (start, stop), each in zip(pairwise(starts), dealt, strict=True)
            ],
            (paths.origin, (2 * target[:, None] + _SIDES).ravel(), np.array(ends).take(blow, axis=0)),
        )

    def _advance(self, mixing: _Mixing) -> None:
        rows, width = self._chances.shape
        new_width = width + mixing.high - mixing.low
        origin, places, ends = mixing.paths
        units = 30 + len(origin) / 20 + len(mixing.cells) * new_width / 200 + mixing.size * width / 12_000
        for weights, _, _, blow in mixing.mixes:
            units += 15 + len(weights) * (width + len(blow)) * (1 / 45 + len(blow) / 4000)
        self._charge(units, max(rows, len(mixing.cells)) * new_width)

        # With room after each, rows laid end to end are convolved in one call.
        spaced = np.zeros((rows, new_width))
        spaced[:, :width] = self._chances
        chances = np.zeros((len(mixing.cells), new_width))
        for weights, targets, low, blow in mixing.mixes:
            span, start = width + len(blow) - 1, low - mixing.low
            mixed = weights.dot(spaced[:, :span])
            if len(blow) > 1:
                mixed = np.correlate(mixed.ravel(), blow, "full")[: mixed.size].reshape(-1, span)
            chances[targets, start : start + span] += mixed
        self._cells = mixing.cells
        self._keep(chances, self._low + mixing.low)

        if self._stop_at is None:
            reached = (self._ends.take(origin, axis=0) + ends).ravel()
            flat = np.empty(2 * len(mixing.cells), dtype=np.intp)
            flat[places] = reached
            np.minimum.at(flat, places, reached)
            self._ends = flat.reshape(-1, 2)

    def _keep(self, chances: Floats, low: int) -> None:
        if self._stop_at is not None:
            past = chances[:, max(0, self._stop_at - low) :]
            self._set_aside += float(past.sum())
            past[:] = 0
        np.putmask(chances, chances < _NEGLIGIBLE, 0)
        possible = np.add.reduce(chances).nonzero()[0]
        first, last = (int(possible[0]), int(possible[-1])) if len(possible) else (0, 0)
        self._chances, self._low = chances[:, first : last + 1], low + first


def _ranks(values: NDArray[np.signedinteger]) -> tuple[Ints, Ints]:
    """The distinct values in order, and each value's place among them, without a sort."""
    distinct = np.bincount(values).nonzero()[0]
    return distinct, distinct.searchsorted(values)


def _index(rows: list[int]) -> Ints | slice:
    """Ascending rows as an index. A slice, where they are neighbours, is added to in place."""
    return slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] < len(rows) else np.array(rows)
