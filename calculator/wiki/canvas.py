"""A picture as SVG. Everything is an attribute, since the CSP forbids inline styles."""

import re
from html import escape
from itertools import cycle
from typing import Literal

from calculator.display import geometry
from calculator.display.charts import STYLES, Chart
from calculator.wiki import fonts
from calculator.wiki.sheet import one_line

Anchor = Literal["start", "middle", "end"]

INK, SOFT, LINE, PAPER, GROUND = "#1f2328", "#5a6068", "#ddd8cf", "#ffffff", "#f5f3ef"
ACCENT, GOOD, GOOD_GROUND = "#a93226", "#17663a", "#e2f3e7"
# Colour and dash of each line of a chart, as on the site.
STROKES = (
    ("#b4372b", "none"),
    ("#1f66b5", "8 4"),
    ("#1c7f4e", "2 3"),
    ("#8446b0", "10 3 2 3"),
    ("#a86400", "15 5"),
    ("#0b7c86", "4 4"),
    ("#b5367f", "8 3 2 3 2 3"),
    ("#555b63", "2 7"),
)
# In the path of a line: `x y`, or the `y` after a V.
_POINT = re.compile(r"(?:([0-9.]+) )?([0-9.]+)")


def _element(tag: str, content: str = "", **attributes: str | float) -> str:
    written = "".join(
        f' {name.replace("_", "-")}="{escape(value) if isinstance(value, str) else f"{round(value, 3):g}"}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


class Canvas:
    """`raster` is for the PNG, drawn in our font; otherwise the reader's browser picks the font."""

    def __init__(self, width: int, height: int, *, raster: bool) -> None:
        self.width, self.height, self.raster = width, height, raster
        self._parts: list[str] = []

    def shape(self, tag: str, **attributes: str | float) -> None:
        self._parts.append(_element(tag, "", **attributes))

    def box(self, x: float, y: float, width: float, height: float, fill: str, radius: float = 0) -> None:
        self.shape("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        room: float,
        height: float,
        sizes: tuple[int, int],
        *,
        fill: str = INK,
        bold: bool = False,
        anchor: Anchor = "start",
    ) -> None:
        """Text kept within `room` of `x`, and centred between `y` and `y + height`."""
        text = one_line(text)
        fitted = fonts.fit(fonts.drawable(text) if self.raster else text, room, height, *sizes, bold)
        top = y + (height - fitted.height) / 2
        for index, line in enumerate(filter(None, fitted.lines)):
            settings: dict[str, str | float] = {"font_size": fitted.size, "fill": fill, "text_anchor": anchor}
            if bold:
                settings["font_weight"] = "bold"
            width = fonts.width(line, fitted.size, bold)
            # A wider stand-in font would overflow, so a line that nearly fills its room keeps its length.
            if not self.raster and width > 0.8 * room:
                settings |= {"textLength": width, "lengthAdjust": "spacingAndGlyphs"}
            baseline = top + fitted.size * (index * fonts.LINE_HEIGHT + 0.93)
            self._parts.append(_element("text", escape(line), x=x, y=baseline, **settings))

    def _stroke(self, path: str, style: int, **more: str) -> None:
        colour, dash = STROKES[style]
        self.shape("path", d=path, fill="none", stroke=colour, stroke_dasharray=dash, stroke_width=3, **more)

    def swatch(self, style: int, x: float, y: float) -> None:
        self._stroke(f"M{x:g} {y:g}h34", style)

    def chart(self, chart: Chart, x: float, y: float, width: float, height: float) -> None:
        """The site's own geometry, stretched over a box that also holds the axis labels."""
        drawing = chart.drawing
        left = x + max(fonts.width(tick.label, 19) for tick in drawing.y_ticks) + 10
        right, top, bottom = x + width - 12, y + 10, y + height - 58
        x_scale = (right - left) / (geometry.RIGHT - geometry.LEFT)
        y_scale = (bottom - top) / (geometry.BOTTOM - geometry.TOP)
        x_shift, y_shift = left - geometry.LEFT * x_scale, top - geometry.TOP * y_scale
        for tick in drawing.y_ticks:
            at = y_shift + float(tick.at) * y_scale
            self.box(left, at - 0.5, right - left, 1, LINE)
            self.text(tick.label, left - 8, at - 12, 140, 24, (19, 19), fill=SOFT, anchor="end")
        room = (right - left) / max(len(drawing.x_ticks) - 1, 1)
        for tick in drawing.x_ticks:
            at = x_shift + float(tick.at) * x_scale
            self.text(tick.label, at, bottom + 6, room, 22, (19, 13), fill=SOFT, anchor="middle")
        middle = (left + right) / 2
        self.text(
            str(chart.x_label), middle, bottom + 32, right - left, 26, (20, 16), fill=SOFT, anchor="middle"
        )
        if drawing.marker:
            rule = f"M{x_shift + float(drawing.marker) * x_scale:.1f} {top:g}V{bottom:g}"
            self.shape("path", d=rule, stroke=SOFT, stroke_dasharray="4 4", stroke_width=1.5)

        def moved(point: re.Match[str]) -> str:
            across = f"{x_shift + float(point[1]) * x_scale:.1f} " if point[1] else ""
            return f"{across}{y_shift + float(point[2]) * y_scale:.1f}"

        for style, path in zip(cycle(STYLES), drawing.paths):
            if chart.is_bars:
                stretch = f"matrix({x_scale:.4f} 0 0 {y_scale:.4f} {x_shift:.1f} {y_shift:.1f})"
                self.shape("path", d=path, fill=STROKES[0][0], transform=stretch)
            else:
                # Point by point, since a transform would stretch the pen as well.
                self._stroke(_POINT.sub(moved, path), style, stroke_linejoin="round")

    def svg(self, title: str, description: str) -> str:
        return _element(
            "svg",
            _element("title", escape(title))
            + _element("desc", escape(one_line(description)))
            + "\n".join(self._parts),
            xmlns="http://www.w3.org/2000/svg",
            width=self.width,
            height=self.height,
            viewBox=f"0 0 {self.width} {self.height}",
            role="img",
            font_family=f"{fonts.FAMILY}, Arial, Helvetica, sans-serif",
        )
