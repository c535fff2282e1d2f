"""Charts as SVG, each with a table of the same numbers."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from markupsafe import Markup

from calculator.display import geometry
from calculator.display.blocks import Block, Panel, Table
from calculator.display.geometry import Box, Drawing, Point
from calculator.display.macros import draw
from calculator.display.numbers import numbers, percents
from calculator.display.words import Words
from calculator.translating import gettext as _

MOST_ROWS = 150
# Each is a colour and a dash, which series take in turn.
STYLES = range(8)
# The grey of what the others are measured against. It is a line even among bars.
REFERENCE = len(STYLES)


@dataclass(frozen=True)
class Series:
    """`points` ascend in x. Without a `style`, it takes that of its place in the chart."""

    label: Words
    points: Sequence[Point]
    style: int | None = None


@dataclass(frozen=True)
class Chart:
    """Bars are for whole-number x and one series; several series are always drawn as lines."""

    id: str
    title: Words
    x_label: Words
    series: Sequence[Series]
    kind: Literal["line", "bars"] = "line"
    is_chance: bool = False
    places: int = 2
    # The player's own x, drawn as a rule and marked in the table.
    marker: float | None = None
    table_open: bool = False
    # False where a fuller table stands beside it.
    has_table: bool = True
    # Where the table is fetched from once it is unfolded, if it does not come with the chart.
    table_address: str = ""
    # In place of round numbers along x, and of the number that heads a row of the table.
    x_ticks: Sequence[tuple[float, str]] = ()
    row_name: Callable[[float], str] | None = None
    # Upright lines. One with a label stands out.
    dividers: Sequence[tuple[float, str]] = ()
    # Strips of small bars under the plot, along the same x.
    lanes: Sequence[Series] = ()

    @property
    def is_bars(self) -> bool:
        return self.kind == "bars" and sum(series.style != REFERENCE for series in self.series) == 1

    @cached_property
    def styles(self) -> list[int]:
        return [
            STYLES[index % len(STYLES)] if series.style is None else series.style
            for index, series in enumerate(self.series)
        ]

    @cached_property
    def drawing(self) -> Drawing:
        curves = [series.points for series in self.series]
        marks = geometry.Marks(self.marker, self.x_ticks, self.dividers)
        return geometry.draw(curves, marks, bars=self.is_bars, chances=self.is_chance)

    def paths(self, box: Box = geometry.PAGE) -> Iterator[tuple[int, str, bool]]:
        """Each series' style, its SVG path within `box`, and whether that outlines bars."""
        for style, points in zip(self.styles, self.drawing.curves, strict=True):
            is_bars = self.is_bars and style != REFERENCE
            yield style, box.bars(points, self.drawing.bar_width) if is_bars else box.line(points), is_bars

    def lane_path(self, lane: Series) -> str:
        """A full bar is one, or the lane's greatest value if that is more."""
        full = max([1.0, *(y for _x, y in lane.points)])
        points = [(self.drawing.across(x), 100 - y / full * 100) for x, y in lane.points if y > full / 200]
        return geometry.PAGE.bars(points, self.drawing.bar_width)

    @cached_property
    def table(self) -> Table:
        shown = [*self.series, *self.lanes]
        lookups = [dict(series.points) for series in shown]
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
            [self.x_label, *(series.label for series in shown)],
            list(
                zip(
                    map(self.row_name, xs) if self.row_name else numbers(xs, 2, trim=True),
                    *columns,
                    strict=True,
                )
            ),
            xs.index(self.marker) if self.marker is not None and self.marker in xs else None,
        )

    @property
    def html(self) -> Markup:
        return draw("display/charts.html#chart", self)

    @property
    def table_html(self) -> Markup:
        return draw("display/charts.html#numbers", self)


def charts_in(panels: Iterable[Panel]) -> Iterator[Chart]:
    return (block for panel in panels for block in panel.blocks if isinstance(block, Chart))


def in_colours(blocks: Iterable[Block], styles: Mapping[str, int]) -> list[Block]:
    """The same blocks, with each series that `styles` names in that style."""

    def coloured(series: Series) -> Series:
        return replace(series, style=styles.get(str(series.label))) if series.style is None else series

    return [
        replace(block, series=list(map(coloured, block.series))) if isinstance(block, Chart) else block
        for block in blocks
    ]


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
