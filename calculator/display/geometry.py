"""A chart's geometry, which the page and the card both draw.

Places are percentages of the plot, from its top left corner, so that the plot can stretch and its text not.
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from calculator.display.numbers import numbers, percents
from calculator.translating import gettext as _

MOST_POINTS = 300
# Lines that end closer than this cannot be told apart by their ends.
_APART = 0.8
# The room of a name that may take two lines, and of one that may not.
_TWO_LINES, _ONE_LINE = 15.0, 9.0

Point = tuple[float, float]
Side = Literal["start", "end", ""]


class Tick(NamedTuple):
    at: float
    label: str


class Marks(NamedTuple):
    """What is marked along x, in the chart's own units."""

    marker: float | None = None
    ticks: Sequence[tuple[float, str]] = ()
    dividers: Sequence[tuple[float, str]] = ()


class Box(NamedTuple):
    """Where a plot is drawn."""

    x: float
    y: float
    width: float
    height: float

    def across(self, place: float) -> float:
        return self.x + place * self.width / 100

    def down(self, place: float) -> float:
        return self.y + place * self.height / 100

    def _places(self, points: Sequence[Point]) -> tuple[float, ...]:
        left, top, wide, tall = self.x, self.y, self.width / 100, self.height / 100
        return tuple([place for x, y in points for place in (left + x * wide, top + y * tall)])

    def line(self, points: Sequence[Point]) -> str:
        if len(points) == 1:
            return f"M%.0f {self.down(100):.0f}V%.0f" % self._places(points)
        return ("M" * bool(points) + " ".join(["%.0f %.0f"] * len(points))) % self._places(points)

    def bars(self, points: Sequence[Point], width: float) -> str:
        floor = f"{self.down(100):.0f}"
        pattern = f"M%.1f {floor}V%.0fh{width * self.width / 100:.1f}V{floor}z" * len(points)
        return pattern % self._places([(x - width / 2, y) for x, y in points])


PAGE = Box(0, 0, 1000, 1000)


class Drawing(NamedTuple):
    """With a `named_side`, each curve's name stands at that end of it: at the height in `names_at`."""

    x_ticks: list[Tick]
    y_ticks: list[Tick]
    dividers: list[Tick]
    marker: float | None
    curves: list[list[Point]]
    bar_width: float
    across: Callable[[float], float]
    named_side: Side
    names_at: list[float]
    name_height: float

    @property
    def longest_y_label(self) -> int:
        return max(len(tick.label) for tick in self.y_ticks)


def draw(curves: Sequence[Sequence[Point]], marks: Marks, *, bars: bool, chances: bool) -> Drawing:
    shown = [_thinned(points) for points in curves]
    xs = [x for points in shown for x, _y in points] or [0]
    ys = [0, *[y for points in shown for _x, y in points]]
    first, last, least, most = min(xs), max(xs), min(ys), max(ys)
    pad = 0.6 if bars or first == last else 0
    x_low, x_high = first - pad, last + pad
    y_step = _step((most - least) or 1, 6, (1, 2, 2.5, 5, 10))
    y_low = math.floor(least / y_step) * y_step
    y_high = max(math.ceil(most / y_step - 1e-9) * y_step, y_low + y_step)
    x_scale, y_scale = 100 / (x_high - x_low), 100 / (y_high - y_low)
    placed = [[((x - x_low) * x_scale, (y_high - y) * y_scale) for x, y in points] for points in shown]

    def across(x: float) -> float:
        return round((x - x_low) * x_scale, 1)

    whole = not any(x % 1 for x in xs)
    x_marks = _marks(x_low, x_high, max(_step(x_high - x_low, 8 if x_high < 1e3 else 4), int(whole)))
    y_marks = _marks(y_low, y_high, y_step)
    y_labels = percents(y_marks, 3, trim=True) if chances else _axis_labels(y_marks)
    name_height = _TWO_LINES if len(curves) <= 4 else _ONE_LINE
    side, names_at = ("", []) if bars else _names(placed, name_height)
    return Drawing(
        [
            Tick(across(x), label)
            for x, label in marks.ticks or zip(x_marks, _axis_labels(x_marks), strict=True)
        ],
        [Tick(round((y_high - y) * y_scale, 1), label) for y, label in zip(y_marks, y_labels, strict=True)],
        [Tick(across(x), label) for x, label in marks.dividers],
        across(marks.marker) if marks.marker is not None and x_low <= marks.marker <= x_high else None,
        placed,
        # Gaps between thin bars would only shimmer.
        min(x_scale * 0.84, 14) if x_scale > 1.5 else max(x_scale * 1.1, 0.4),
        across,
        side,
        names_at,
        name_height,
    )


def _names(curves: Sequence[Sequence[Point]], height: float) -> tuple[Side, list[float]]:
    """At the lines' ends, or at their starts if that is far clearer. Lines that meet at both get a legend."""
    if not 1 < len(curves) <= 100 / height or any(len(points) < 2 for points in curves):
        return "", []
    choices: list[tuple[float, Side, list[float]]] = []
    sides: tuple[tuple[Side, int, int, float], ...] = (("end", -1, 100, 0), ("start", 0, 0, height / 2))
    for side, index, edge, dislike in sides:
        tips = [points[index][1] for points in curves]
        reaches = all(abs(points[index][0] - edge) < 1 for points in curves)
        if reaches and all(low - high >= _APART for high, low in pairwise(sorted(tips))):
            spread = _spread(tips, height)
            moved = max(abs(at - tip) for at, tip in zip(spread, tips, strict=True))
            choices.append((moved + dislike, side, spread))
    return min(choices)[1:] if choices else ("", [])


def _spread(wanted: Sequence[float], gap: float) -> list[float]:
    """As near to `wanted` as places can be that keep their order, `gap` apart and beside the plot."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    # With the gaps taken out the places need only ascend, so neighbours that do not share their average.
    runs: list[list[float]] = []
    for rank, index in enumerate(order):
        runs.append([wanted[index] - rank * gap])
        while len(runs) > 1 and sum(runs[-2]) / len(runs[-2]) > sum(runs[-1]) / len(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    lowest = 100 - (len(wanted) - 1) * gap
    starts = [min(max(sum(run) / len(run), 0), lowest) for run in runs for _each in run]
    places = {index: round(starts[rank] + rank * gap, 1) for rank, index in enumerate(order)}
    return [places[index] for index in range(len(wanted))]


def _thinned(points: Sequence[Point]) -> Sequence[Point]:
    """The highest point of each stretch, so that no peak is lost."""
    stride = math.ceil(len(points) / MOST_POINTS)
    if stride <= 1:
        return points
    return [max(points[at : at + stride], key=lambda point: point[1]) for at in range(0, len(points), stride)]


def _step(span: float, most_ticks: int, factors: Sequence[float] = (1, 2, 5, 10)) -> float:
    rough = max(span / most_ticks, 1e-12)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * factor for factor in factors if power * factor >= rough * 0.999999)


def _marks(low: float, high: float, step: float) -> list[float]:
    return [index * step for index in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _axis_labels(marks: list[float]) -> list[str]:
    largest = max(map(abs, marks), default=0)
    if largest < 1e5:
        return numbers(marks, 4, trim=True)
    size, unit = (1e9, _("%sB")) if largest >= 1e9 else (1e6, _("%sM")) if largest >= 1e6 else (1e3, _("%sk"))
    return [unit % text for text in numbers([mark / size for mark in marks], 3, trim=True)]
