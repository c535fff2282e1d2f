"""Charts as SVG geometry, each with a table of the same numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from calculator.display.blocks import Table
from calculator.display.numbers import numbers, percents
from calculator.display.words import Words

WIDTH, HEIGHT = 600, 270
LEFT, RIGHT, TOP, BOTTOM = 66, 580, 14, 216
MOST_POINTS = 300
MOST_ROWS = 150

Point = tuple[float, float]


@dataclass(frozen=True)
class Series:
    """`points` ascend in x."""

    label: Words
    points: Sequence[Point]


@dataclass(frozen=True)
class Tick:
    at: str
    label: str


@dataclass(frozen=True)
class Trace:
    label: Words
    path: str
    # Which colour and dash, from 0 to 7.
    style: str


@dataclass(frozen=True)
class Drawing:
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    traces: list[Trace]
    marker: str

    @property
    def axes(self) -> SafeString:
        """Grid and tick labels. They hold only our own numbers, so there is nothing to escape."""
        grid = "".join(f"M{LEFT} {tick.at}H{RIGHT}" for tick in self.y_ticks)
        up = (
            f'<text class="y" x="{LEFT - 7}" y="{tick.at}" dy="4">{tick.label}</text>'
            for tick in self.y_ticks
        )
        across = (
            f'<text class="x" x="{tick.at}" y="{BOTTOM + 22}">{tick.label}</text>' for tick in self.x_ticks
        )
        return SafeString(f'<path class="grid" d="{grid}"/>{"".join(up)}{"".join(across)}')


@dataclass(frozen=True)
class Chart:
    """Bars are for whole-number x and one series; several series are always drawn as lines."""

    template: ClassVar[str] = "blocks/chart.html"
    id: str
    title: Words
    x_label: Words
    series: Sequence[Series]
    kind: Literal["line", "bars"] = "line"
    is_chance: bool = False
    places: int = 2
    # The player's own x, drawn as a rule and marked in the table.
    marker: float | None = None
    # Shown in place of the plain table of points.
    own_table: Table | None = None
    table_open: bool = False

    @property
    def is_bars(self) -> bool:
        return self.kind == "bars" and len(self.series) == 1

    @cached_property
    def drawing(self) -> Drawing:
        shown = [_thinned(series.points) for series in self.series]
        xs = [x for points in shown for x, _y in points] or [0]
        ys = [0, *(y for points in shown for _x, y in points)]
        pad = 0.6 if self.is_bars or min(xs) == max(xs) else 0
        x_low, x_high = min(xs) - pad, max(xs) + pad
        y_step = _step((max(ys) - min(ys)) or 1, 5)
        y_low = math.floor(min(ys) / y_step) * y_step
        y_high = max(math.ceil(max(ys) / y_step - 1e-9) * y_step, y_low + y_step)
        x_scale, y_scale = (RIGHT - LEFT) / (x_high - x_low), (BOTTOM - TOP) / (y_high - y_low)

        def across(x: float) -> float:
            return LEFT + (x - x_low) * x_scale

        def up(y: float) -> float:
            return BOTTOM - (y - y_low) * y_scale

        traces = []
        for index, (series, points) in enumerate(zip(self.series, shown, strict=True)):
            placed = [(LEFT + (x - x_low) * x_scale, BOTTOM - (y - y_low) * y_scale) for x, y in points]
            if self.is_bars:
                width = min(max(x_scale * 0.84, 1.5), 70)
                rest = f"h{width:.1f}V{BOTTOM}z"
                path = "".join([f"M{x - width / 2:.1f} {BOTTOM}V{y:.1f}{rest}" for x, y in placed])
            elif len(points) == 1:
                path = f"M{placed[0][0]:.1f} {BOTTOM}V{placed[0][1]:.1f}"
            else:
                path = "M" * bool(points) + " ".join([f"{x:.1f} {y:.1f}" for x, y in placed])
            traces.append(Trace(series.label, path, str(index % 8)))

        whole = all(x == int(x) for x in xs)
        x_marks = _marks(x_low, x_high, max(_step(x_high - x_low, 8 if x_high < 1e4 else 5), int(whole)))
        y_marks = _marks(y_low, y_high, y_step)
        y_labels = percents(y_marks, 3, trim=True) if self.is_chance else _axis_labels(y_marks)
        return Drawing(
            [Tick(f"{across(x):.1f}", text) for x, text in zip(x_marks, _axis_labels(x_marks), strict=True)],
            [Tick(f"{up(y):.1f}", text) for y, text in zip(y_marks, y_labels, strict=True)],
            traces,
            f"{across(self.marker):.1f}"
            if self.marker is not None and x_low <= self.marker <= x_high
            else "",
        )

    @cached_property
    def table(self) -> Table:
        if self.own_table:
            return self.own_table
        lookups = [dict(series.points) for series in self.series]
        every = sorted({x for lookup in lookups for x in lookup})
        stride = math.ceil(len(every) / MOST_ROWS) or 1
        xs = every[::stride]
        show = percents if self.is_chance else numbers
        columns = [show([lookup.get(x) for x in xs], self.places) for lookup in lookups]
        caption = self.title
        if stride > 1:
            caption = _("%(title)s (one row in %(stride)s)") % {"title": self.title, "stride": stride}
        return Table(
            caption,
            [self.x_label, *(series.label for series in self.series)],
            list(zip(numbers(xs, 2, trim=True), *columns, strict=True)),
            xs.index(self.marker) if self.marker is not None and self.marker in xs else None,
        )


def likely_part(pmf: Sequence[tuple[int, float]], tail: float = 1e-5) -> list[tuple[int, float]]:
    """A distribution without the far tails, which would squeeze its shape into a corner of the chart."""
    if len(pmf) <= 40:
        return list(pmf)
    kept, below = [], 0.0
    for value, chance in pmf:
        if below + chance > tail and below < 1 - tail:
            kept.append((value, chance))
        below += chance
    return kept


def _thinned(points: Sequence[Point]) -> Sequence[Point]:
    """The highest point of each stretch, so that no peak is lost."""
    stride = math.ceil(len(points) / MOST_POINTS)
    if stride <= 1:
        return points
    return [max(points[at : at + stride], key=lambda point: point[1]) for at in range(0, len(points), stride)]


def _step(span: float, most_ticks: int) -> float:
    rough = max(span / most_ticks, 1e-12)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999999)


def _marks(low: float, high: float, step: float) -> list[float]:
    return [index * step for index in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _axis_labels(marks: list[float]) -> list[str]:
    largest = max(map(abs, marks), default=0)
    if largest < 1e5:
        return numbers(marks, 4, trim=True)
    size, unit = (1e9, _("%sB")) if largest >= 1e9 else (1e6, _("%sM")) if largest >= 1e6 else (1e3, _("%sk"))
    return [unit % text for text in numbers([mark / size for mark in marks], 3, trim=True)]
