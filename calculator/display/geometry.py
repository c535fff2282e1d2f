"""A chart's geometry, which the page and the card both draw."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from calculator.display.numbers import numbers, percents

WIDTH, HEIGHT = 600, 270
LEFT, RIGHT, TOP, BOTTOM = 66, 580, 14, 216
MOST_POINTS = 300

Point = tuple[float, float]


class Tick(NamedTuple):
    at: str
    label: str


class Drawing(NamedTuple):
    """Places are text, as SVG takes them. There is a path for each curve."""

    x_ticks: list[Tick]
    y_ticks: list[Tick]
    paths: list[str]
    marker: str


def draw(curves: Sequence[Sequence[Point]], marker: float | None, *, bars: bool, chances: bool) -> Drawing:
    shown = [_thinned(points) for points in curves]
    xs = [x for points in shown for x, _y in points] or [0]
    ys = [0, *[y for points in shown for _x, y in points]]
    first, last, least, most = min(xs), max(xs), min(ys), max(ys)
    pad = 0.6 if bars or first == last else 0
    x_low, x_high = first - pad, last + pad
    y_step = _step((most - least) or 1, 5)
    y_low = math.floor(least / y_step) * y_step
    y_high = max(math.ceil(most / y_step - 1e-9) * y_step, y_low + y_step)
    x_scale, y_scale = (RIGHT - LEFT) / (x_high - x_low), (BOTTOM - TOP) / (y_high - y_low)

    width = min(max(x_scale * 0.84, 1.5), 70) if bars else 0
    paths = []
    for points in shown:
        if bars:
            pattern = f"M%.1f {BOTTOM}V%.1fh{width:.1f}V{BOTTOM}z" * len(points)
        elif len(points) == 1:
            pattern = f"M%.1f {BOTTOM}V%.1f"
        else:
            pattern = "M" * bool(points) + " ".join(["%.1f %.1f"] * len(points))
        places: list[float] = []
        for x, y in points:
            places += LEFT + (x - x_low) * x_scale - width / 2, BOTTOM - (y - y_low) * y_scale
        paths.append(pattern % tuple(places))

    def across(x: float) -> str:
        return f"{LEFT + (x - x_low) * x_scale:.1f}"

    def up(y: float) -> str:
        return f"{BOTTOM - (y - y_low) * y_scale:.1f}"

    whole = not any(x % 1 for x in xs)
    x_marks = _marks(x_low, x_high, max(_step(x_high - x_low, 8 if x_high < 1e4 else 5), int(whole)))
    y_marks = _marks(y_low, y_high, y_step)
    y_labels = percents(y_marks, 3, trim=True) if chances else _axis_labels(y_marks)
    return Drawing(
        list(map(Tick, map(across, x_marks), _axis_labels(x_marks))),
        list(map(Tick, map(up, y_marks), y_labels)),
        paths,
        across(marker) if marker is not None and x_low <= marker <= x_high else "",
    )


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
