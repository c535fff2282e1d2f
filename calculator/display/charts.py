"""Charts as SVG, each with a table of the same numbers."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import Literal

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from calculator.display.blocks import Panel, Table, Text
from calculator.display.geometry import BOTTOM, HEIGHT, LEFT, RIGHT, TOP, WIDTH, Drawing, Point, draw
from calculator.display.markup import as_text, fetched, folded
from calculator.display.numbers import numbers, percents
from calculator.display.words import Words

MOST_ROWS = 150
# Each is a colour and a dash, which series take in turn.
STYLES = range(8)


@dataclass(frozen=True)
class Series:
    """`points` ascend in x."""

    label: Words
    points: Sequence[Point]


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
    # Shown in place of the plain table of points.
    own_table: Table | None = None
    table_open: bool = False
    # Where the table is fetched from once it is unfolded, if it does not come with the chart.
    table_address: str = ""

    @property
    def is_bars(self) -> bool:
        return self.kind == "bars" and len(self.series) == 1

    @cached_property
    def drawing(self) -> Drawing:
        curves = [series.points for series in self.series]
        return draw(curves, self.marker, bars=self.is_bars, chances=self.is_chance)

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

    @property
    def html(self) -> SafeString:
        legend = "".join(
            '<span><svg viewBox="0 0 34 10" aria-hidden="true">'
            f'<path class="line s{style}" d="M1 5H33"/></svg>{as_text(series.label)}</span>'
            for style, series in zip(cycle(STYLES), self.series)
        )
        table = fetched(self.table_address) if self.table_address else self.table_html
        fold = folded("numbers", f"table-{self.id}", _("As a table"), table, is_open=self.table_open)
        return SafeString(
            f'<figure class="chart" id="chart-{as_text(self.id)}">\n{self._svg()}\n'
            f'<figcaption class="legend">{legend}</figcaption>\n</figure>\n{fold}'
        )

    @property
    def table_html(self) -> str:
        caption = self.table.caption
        return ("" if caption == self.title else Text(caption, "hint").html) + self.table.html

    def _svg(self) -> str:
        x_ticks, y_ticks, paths, marker = self.drawing
        grid = "".join([f"M{LEFT} {at}H{RIGHT}" for at, _label in y_ticks])
        shape = "bars" if self.is_bars else "line"
        parts = [
            f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{as_text(self.title)}">',
            f'<path class="grid" d="{grid}"/>',
            # Ticks hold only our own numbers, so there is nothing to escape.
            *[f'<text class="y" x="{LEFT - 7}" y="{at}" dy="4">{label}</text>' for at, label in y_ticks],
            *[f'<text class="x" x="{at}" y="{BOTTOM + 22}">{label}</text>' for at, label in x_ticks],
            f'<text class="x" x="{(LEFT + RIGHT) // 2}" y="{HEIGHT - 6}">{as_text(self.x_label)}</text>',
            f'<path class="marker" d="M{marker} {TOP}V{BOTTOM}"/>' if marker else "",
            *[f'<path class="{shape} s{style}" d="{path}"/>' for style, path in zip(cycle(STYLES), paths)],
        ]
        return f"{''.join(parts)}</svg>"


def charts_in(panels: Iterable[Panel]) -> Iterator[Chart]:
    return (block for panel in panels for block in panel.blocks if isinstance(block, Chart))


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
