"""Backward induction: the damage still to come from each cell, and the choices that give it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.budget import OverBudget
from rules.dnd5e.days.day import Day
from rules.dnd5e.days.stock import Stock
from rules.dnd5e.rolls import Floats, Ints
from rules.dnd5e.turns.stage import Layer, Stage

TIE = 1e-9
# 32 MB of values for one round, of which two are held at a time.
MOST_CELLS = 4_000_000
# An array this long stays in the processor's cache.
_AT_ONCE = 40_000
# Arithmetic along a shorter axis than this is mostly the overhead of its loop.
_LONG_RUN = 400
_UNITS_PER_LAYER = 16
_UNITS_PER_NUMBER = 0.0025
_COUNTDOWN = np.arange(2**16 - 1, 0, -1, dtype=np.uint16)[:, None, None, None]

Picks = NDArray[np.uint16]
"""[choice, state]: the way taken in one moment. Moments that are played alike share one array."""


class _Shift(NamedTuple):
    """Rows to fill for edges that move the pools. `firsts` are their targets' first cells."""

    rows: Ints
    firsts: Ints
    moves: Ints
    is_choice: bool


class _Batch(NamedTuple):
    """Some nodes of a layer, with their edges' numbers looked up. Choices have `choices`, rolls `chances`."""

    choices: slice
    rows: Ints
    sources: Ints
    damage: Floats
    chances: Floats | None


class Preferences(NamedTuple):
    """Ways within `tie` of the best are as good as it. Each round counts `patience` of the one before."""

    tie: float = TIE
    patience: float = 1.0


_PLAINLY = Preferences()


class _Sweep(NamedTuple):
    """What all the moments of one induction share."""

    chances: Floats
    damage: Floats
    prefer: Preferences
    picks: list[Picks] | None
    steps: dict[tuple[Stage, int], list[_Shift | _Batch]]
    seen: dict[tuple[tuple[int, ...], bytes], Picks]


def _work(stages: Sequence[Stage], states: Sequence[int]) -> tuple[float, float]:
    """Whatever the columns, and for each."""
    layers = sum([len(stage.layers) for stage in stages])
    numbers = sum([stage.size * each for stage, each in zip(stages, states, strict=True)])
    return 10 * len(stages) + _UNITS_PER_LAYER * layers, _UNITS_PER_NUMBER * numbers


def work(day: Day, states: Sequence[int], columns: int = 1) -> float:
    """The most that one induction costs, with so many states at each moment."""
    fixed, by_column = _work([moment.stage for moment in day.moments], states)
    return fixed + columns * by_column


def cells(day: Day, states: Sequence[int]) -> int:
    return max([moment.stage.rows * each for moment, each in zip(day.moments, states, strict=True)])


class _Fight(NamedTuple):
    """Its moments. Where nothing that happens in it matters afterwards, it `stands_alone`.

    Its `twin` is a later fight that is alike, with alike fights to follow before all is fresh.
    """

    moments: range
    stands_alone: bool
    twin: range | None


class Induction:
    """A day with a stock for each of its moments."""

    def __init__(self, day: Day, stocks: Sequence[Stock]) -> None:
        self.states = [stock.states for stock in stocks]
        if cells(day, self.states) > MOST_CELLS:
            raise OverBudget("too_much_work")
        self.day = day
        self.stocks = stocks
        self._budget = day.setup.budget
        self.carries: list[Ints | None] = [
            None
            if stock is following and not (moment.rest and day.scarce)
            else stock.into(following, moment.rest)
            for moment, stock, following in zip(day.moments, self.stocks, self.stocks[1:], strict=False)
        ]
        """After each moment but the last, what each state of its stock becomes; None if it stays."""

    def total(
        self,
        chances: Floats,
        damage: Floats,
        picks: list[Picks] | None = None,
        prefer: Preferences = _PLAINLY,
    ) -> Floats:
        """The day's damage for each column of the tables, which are indexed [effect, column].

        With `picks`, there is one column, and each moment's choices are written down.
        """
        day, columns = self.day, chances.shape[1]
        self._budget.charge(self.work(columns) * (1.5 if picks else 1))
        sweep = _Sweep(chances, damage, prefer, picks, {}, {})
        twins = {fight.twin for fight in self._fights}
        kept: dict[range, Floats] = {}
        later = np.zeros(columns)
        ahead: Floats | None = None
        for moments, stands_alone, twin in self._fights:
            first = day.moments[moments[0]].stage
            if ahead is not None and stands_alone:
                later, ahead = later + ahead[day.moments[moments[-1]].link[0], 0], None
            if twin:
                ahead = np.empty((first.rows, *kept[twin].shape[1:]))
                ahead[list(first.entries.values())] = kept[twin]
                if picks:
                    picks[moments.start : moments.stop] = picks[twin.start : twin.stop]
                continue
            for at in reversed(moments):
                ahead = self._values(at, ahead, sweep)
            if ahead is not None and moments in twins:
                kept[moments] = ahead.take(list(first.entries.values()), axis=0)
        assert ahead is not None
        found: Floats = later + ahead[day.first_row, 0]
        return found

    def totals(self, chances: Floats, damage: Floats) -> Floats:
        """Like `total`, with only as many columns at a time as fit in memory."""
        day, columns = self.day, np.arange(chances.shape[1])
        together = max(1, MOST_CELLS // cells(day, self.states))
        blocks = [columns[first : first + together] for first in range(0, len(columns), together)]
        if sum(self.work(len(block)) for block in blocks) > self._budget.left:
            raise OverBudget("too_much_work")
        return np.concatenate(
            [self.total(chances.take(at, axis=1), damage.take(at, axis=1)) for at in blocks]
        )

    def work(self, columns: int) -> float:
        fixed, by_column = self._work
        return fixed + columns * by_column

    @cached_property
    def _work(self) -> tuple[float, float]:
        worked_out = [at for fight in self._fights if not fight.twin for at in fight.moments]
        stages = [self.day.moments[at].stage for at in worked_out]
        return _work(stages, [self.states[at] for at in worked_out])

    @cached_property
    def _fights(self) -> list[_Fight]:
        """The last comes first."""
        day, length = self.day, len(self.day.moments) // self.day.span.fights
        found: list[_Fight] = []
        outlooks: dict[object, range] = {}
        outlook: object = None
        for first in reversed(range(0, len(day.moments), length)):
            moments = range(first, first + length)
            stands_alone = not found or self._starts_afresh(moments[-1])
            rounds = tuple([(day.moments[at].stage, self.stocks[at]) for at in moments])
            outlook = rounds if stands_alone else (rounds, day.moments[moments[-1]].rest, outlook)
            found.append(_Fight(moments, stands_alone, outlooks.get(outlook)))
            outlooks.setdefault(outlook, moments)
        return found

    @property
    def first_fight_stands_alone(self) -> bool:
        """Whether it is played as it would be if it were the only one."""
        return self._fights[-1].stands_alone

    def _starts_afresh(self, at: int) -> bool:
        """Whether nothing that happened up to this moment's end matters afterwards."""
        link, carry = self.day.moments[at].link, self.carries[at]
        is_refilled = self.stocks[at].states == 1 if carry is None else not carry.any()
        return is_refilled and bool((link == link[0]).all())

    def _values(self, at: int, ahead: Floats | None, sweep: _Sweep) -> Floats:
        """[row, state, column] at a moment, from the next one's; without those, nothing follows."""
        (_, _, stage, link, _), stock = self.day.moments[at], self.stocks[at]
        chances, damage, prefer, picks, steps, seen = sweep
        columns = chances.shape[1]
        values = np.empty((stage.rows, stock.states, columns))
        values[0] = -np.inf
        if ahead is None:
            values[1 : 1 + len(link)] = 0
        else:
            ahead = ahead.take(link, axis=0)
            if (carry := self.carries[at]) is not None:
                ahead = ahead.take(carry, axis=1)
            np.multiply(ahead, prefer.patience, out=values[1 : 1 + len(link)])
        key, abreast = (stage, stock.states), _abreast(stage, stock.states, columns)
        if key not in steps:
            steps[key] = list(_steps(stage, stock.states, chances, damage, abreast))
        by_cell = values.reshape(-1, columns)
        chosen = np.empty((stage.choices, stock.states), dtype=np.uint16) if picks else None
        for step in steps[key]:
            if isinstance(step, _Batch):
                _settle(values, step, chosen, prefer.tie)
                continue
            after = stock.after.take(step.moves, axis=0)
            if not step.is_choice:
                # A roll is never made where its move would be closed.
                np.maximum(after, 0, out=after)
            after += step.firsts
            values[step.rows] = by_cell.take(after, axis=0, mode="clip")
        if picks and chosen is not None:
            packed = chosen.tobytes()
            picks[at] = seen.setdefault(
                (chosen.shape, packed), np.frombuffer(packed, np.uint16).reshape(chosen.shape)
            )
        return values


def _abreast(stage: Stage, states: int, columns: int) -> int:
    """How many states to lay side by side, as if they were more columns. The tables grow as many times."""
    if columns == 1 or states * columns < _LONG_RUN or stage.size * _LONG_RUN > MOST_CELLS / 8:
        return 1
    return max(each for each in range(1, _LONG_RUN // columns + 1) if not states % each)


def _steps(
    stage: Stage, states: int, chances: Floats, damage: Floats, abreast: int
) -> Iterator[_Shift | _Batch]:
    at_once = _AT_ONCE // (states * chances.shape[1])
    for layer in stage.layers:
        if layer.shifts is not None:
            for start in range(0, layer.shifts.shape[1], max(1, at_once)):
                rows, targets, moves = layer.shifts[:, start : start + max(1, at_once)]
                yield _Shift(rows, targets[:, None] * states, moves, layer.is_choice)
        sources, dealt, weights = _looked_up(layer, chances, damage, abreast)
        together, first = max(1, at_once // len(sources)), layer.choices.start
        for start in range(0, len(layer.rows), together):
            nodes = slice(start, min(start + together, len(layer.rows)))
            yield _Batch(
                slice(first + start, first + nodes.stop),
                layer.rows[nodes],
                sources[:, nodes],
                dealt[..., nodes, None, :],
                None if weights is None else weights[:, nodes],
            )


def _looked_up(
    layer: Layer, chances: Floats, damage: Floats, abreast: int
) -> tuple[Ints, Floats, Floats | None]:
    """Its sources, its damage (summed for each roll) and its rolls' chances."""
    sources, dealt = layer.sources, damage.take(layer.effects, axis=0)
    weights = None if layer.is_choice else chances.take(layer.effects, axis=0)
    if weights is not None:
        dealt = np.add.reduce(dealt)
    elif abreast > 1:
        sources, dealt = _without_rivals(sources, dealt)
    if chances.shape[1] > 1 and _is_level(dealt) and (weights is None or _is_level(weights)):
        # One column then serves all, and the arithmetic runs along whole rows.
        return sources, dealt[..., :1], None if weights is None else weights[..., :1]
    if abreast > 1:
        dealt, weights = np.tile(dealt, abreast), None if weights is None else np.tile(weights, abreast)
    return sources, dealt, weights


def _is_level(table: Floats) -> bool:
    return not np.count_nonzero(table != table[..., :1])


def _without_rivals(sources: Ints, dealt: Floats) -> tuple[Ints, Floats]:
    """Ways of a choice that cost the same and lead alike become one, with the most damage in each column."""
    by_node = sources.T.tolist()
    distinct = [list(dict.fromkeys(each)) for each in by_node]
    width = max(map(len, distinct))
    if width == len(sources):
        return sources, dealt
    kept = np.array([each + each[-1:] * (width - len(each)) for each in distinct]).T
    most = np.full((*kept.shape, dealt.shape[2]), -np.inf)
    np.maximum.at(most, ((sources[:, None] == kept).argmax(axis=1), np.arange(len(distinct))), dealt)
    return kept, most


def _settle(values: Floats, batch: _Batch, chosen: Picks | None, tie: float) -> None:
    choices, rows, sources, damage, chances = batch
    values = values.reshape(len(values), -1, damage.shape[-1])
    options = values.take(sources, axis=0)
    if chances is not None:
        best = np.einsum("ensc,enc->nsc", options, chances)
        best += damage
    else:
        options += damage
        best = np.maximum.reduce(options)
        if chosen is not None:
            # The first way that is good enough; much faster than `argmax` along a short axis.
            width = len(options)
            latest = np.maximum.reduce((options >= best - tie) * _COUNTDOWN[-width:])
            np.subtract(width, latest[..., 0], out=chosen[choices])
    values[rows] = best
