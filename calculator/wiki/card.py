"""The card: a sheet's key numbers and chart as one picture."""

from functools import lru_cache

import resvg_py

from calculator.compare.rows import FigureRow
from calculator.display.charts import Chart
from calculator.wiki import fonts
from calculator.wiki.canvas import ACCENT, GOOD, GOOD_GROUND, GROUND, INK, LINE, PAPER, SOFT, Canvas
from calculator.wiki.sheet import Sheet

WIDTH, HEIGHT = 1200, 630
LEFT, RIGHT, TOP, BOTTOM = 48, 1152, 152, 600
CHART_LEFT = 640
MOST_FIGURES = 7


def card_svg(sheet: Sheet, *, raster: bool = False) -> str:
    canvas = Canvas(WIDTH, HEIGHT, raster=raster)
    canvas.box(0, 0, WIDTH, HEIGHT, PAPER)
    canvas.box(0, 0, WIDTH, 136, GROUND)
    canvas.box(0, 0, WIDTH, 8, ACCENT)
    canvas.text(sheet.saved.name, LEFT, 18, RIGHT - LEFT, 76, (54, 26), bold=True)
    canvas.text(sheet.subtitle, LEFT, 94, 900, 30, (24, 18), fill=SOFT)
    canvas.text("Critlab", RIGHT, 94, 160, 30, (26, 26), fill=ACCENT, bold=True, anchor="end")
    if not sheet.figures:
        canvas.text(sheet.key_numbers, LEFT, TOP, RIGHT - LEFT, BOTTOM - TOP, (36, 20), fill=SOFT)
    elif sheet.is_build:
        _build(canvas, sheet)
    else:
        _comparison(canvas, sheet)
    return canvas.svg(sheet.saved.name, sheet.key_numbers)


@lru_cache(maxsize=64)
def png_of(svg: str) -> bytes:
    """Drawing is the slow step, and a link pasted in chat is fetched many times at once."""
    files = [fonts.REGULAR, fonts.BOLD]
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=files))


def _build(canvas: Canvas, sheet: Sheet) -> None:
    first, *rest = sheet.figures[:MOST_FIGURES]
    right = CHART_LEFT - 48 if sheet.chart else RIGHT
    room = right - LEFT
    canvas.text(first.label, LEFT, TOP + 8, room, 36, (28, 18), fill=SOFT)
    canvas.text(first.cells[0].text, LEFT, TOP + 44, room, 112, (100, 30), fill=ACCENT, bold=True)
    top = TOP + 164
    step = min((BOTTOM - top) / max(len(rest), 1), 64)
    for index, row in enumerate(rest):
        y, text = top + index * step, row.cells[0].text
        taken = min(fonts.width(text, 30, bold=True) + 1, room / 2)
        canvas.box(LEFT, y, room, 1, LINE)
        canvas.text(row.label, LEFT, y + 2, room - taken - 20, step - 4, (25, 16), fill=SOFT)
        canvas.text(text, right, y + 2, room / 2, step - 4, (30, 16), bold=True, anchor="end")
    if sheet.chart:
        _chart(canvas, sheet.chart, CHART_LEFT, legend=len(sheet.chart.series) > 1)


def _chart(canvas: Canvas, chart: Chart, left: float, *, legend: bool) -> None:
    room = RIGHT - left
    canvas.text(str(chart.title), left, TOP + 8, room, 36, (24, 15), fill=SOFT)
    traces = chart.drawing.traces if legend else []
    across = 3 if len(traces) > 4 else 2
    bottom = BOTTOM - 28 * -(-len(traces) // across)
    canvas.chart(chart, left, TOP + 50, room, bottom - TOP - 50)
    for index, trace in enumerate(traces):
        x, y = left + index % across * room / across, bottom + 6 + index // across * 28
        canvas.swatch(int(trace.style), x, y + 14)
        canvas.text(str(trace.label), x + 42, y, room / across - 50, 28, (19, 14))


def _comparison(canvas: Canvas, sheet: Sheet) -> None:
    """A row for each build. Its swatch is the chart's legend."""
    traces = sheet.chart.drawing.traces if sheet.chart else []
    styles = {str(trace.label): int(trace.style) for trace in traces}
    chart = sheet.chart if styles.keys() <= {build.name for build in sheet.builds} else None
    right = CHART_LEFT + 60 if chart else RIGHT
    figures = sheet.figures[: 1 if chart else MOST_FIGURES - 1]
    column = 200 if chart else min(770 / len(figures), 220)
    names_end = right - column * len(figures)
    top = TOP + 56
    step = min((BOTTOM + 8 - top) / len(sheet.builds), 110)
    size = int(min(step * 0.56, 40))
    for place, row in enumerate(figures, 1):
        room = right - LEFT if chart else column - 14
        x = names_end + place * column - 8
        canvas.text(row.label, x, TOP - 2, room, 56, (24 if chart else 20, 14), fill=SOFT, anchor="end")
    for index, build in enumerate(sheet.builds):
        y, x = top + index * step, LEFT + (46 if chart else 0)
        canvas.box(LEFT, y, right - LEFT, 1, LINE)
        canvas.text(build.name, x, y + 2, names_end - x - 8, step - 4, (min(size - 3, 32), 17))
        if build.absence:
            canvas.text(
                build.absence, right - 8, y + 2, right - names_end - 8, step - 4, (20, 14), anchor="end"
            )
            continue
        if chart and build.name in styles:
            canvas.swatch(styles[build.name], LEFT, y + step / 2)
        for place, row in enumerate(figures):
            _score(canvas, row, index, (names_end + place * column, y, column, step), size if chart else 27)
    if chart:
        _chart(canvas, chart, right + 32, legend=False)


def _score(canvas: Canvas, row: FigureRow, index: int, box: tuple[float, ...], size: int) -> None:
    x, y, width, height = box
    score = row.cells[index]
    if score.best:
        canvas.box(x + 4, y + 5, width - 4, height - 9, GOOD_GROUND, 8)
    fill = GOOD if score.best else INK
    canvas.text(
        score.text,
        x + width - 8,
        y + 4,
        width - 18,
        height - 8,
        (size, 14),
        fill=fill,
        bold=score.best,
        anchor="end",
    )
