"""The card: a sheet's key numbers and chart as one picture."""

import resvg_py

from calculator.compare.rows import Cell
from calculator.display.charts import Chart
from calculator.display.numbers import MISSING, number
from calculator.system import Guide
from calculator.wiki import fonts
from calculator.wiki.canvas import ACCENT, GOOD, GOOD_GROUND, GROUND, INK, LINE, PAPER, SOFT, Canvas
from calculator.wiki.sheet import MOST_FIGURES, Build, Sheet

WIDTH, HEIGHT = 1200, 630
LEFT, RIGHT, TOP, BOTTOM = 48, 1152, 152, 600
CHART_LEFT = 640
SWATCH = 46
MILESTONES = 78


def card_svg(sheet: Sheet, *, raster: bool = False) -> str:
    canvas = Canvas(WIDTH, HEIGHT, raster=raster)
    canvas.box(0, 0, WIDTH, HEIGHT, PAPER)
    canvas.box(0, 0, WIDTH, 146, GROUND)
    canvas.box(0, 0, WIDTH, 8, ACCENT)
    canvas.text(sheet.saved.name, LEFT, 12, 980, 58, (48, 22), bold=True)
    canvas.text("Critlab", RIGHT, 26, 160, 30, (26, 26), fill=ACCENT, bold=True, anchor="end")
    canvas.text(sheet.lead, LEFT, 70, RIGHT - LEFT, 36, (28, 15))
    about = " · ".join(filter(None, [sheet.subtitle, sheet.conditions]))
    canvas.text(about, LEFT, 106, RIGHT - LEFT, 36, (21, 14), fill=SOFT)
    if not sheet.figures:
        canvas.text(sheet.key_numbers, LEFT, TOP, RIGHT - LEFT, BOTTOM - TOP, (36, 20), fill=SOFT)
    elif sheet.is_build:
        _build(canvas, sheet)
    else:
        _comparison(canvas, sheet)
    return canvas.svg(sheet.saved.name, sheet.description)


def png_of(svg: str) -> bytes:
    files = [fonts.REGULAR, fonts.BOLD]
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=files))


def _build(canvas: Canvas, sheet: Sheet) -> None:
    first, *rest = sheet.figures[:MOST_FIGURES]
    right = CHART_LEFT - 48 if sheet.chart else RIGHT
    room = right - LEFT
    canvas.text(first.label, LEFT, TOP + 8, room, 36, (28, 18), fill=SOFT)
    canvas.text(first.cells[0].text, LEFT, TOP + 44, room, 112, (100, 30), fill=ACCENT, bold=True)
    top = TOP + 164
    bottom = BOTTOM - (MILESTONES if sheet.guide else 0)
    step = min((bottom - top) / max(len(rest), 1), 64)
    for index, row in enumerate(rest):
        y, text = top + index * step, row.cells[0].text
        taken = min(fonts.width(text, 30, bold=True) + 1, room / 2)
        canvas.box(LEFT, y, room, 1, LINE)
        canvas.text(row.label, LEFT, y + 2, room - taken - 20, step - 4, (25, 16), fill=SOFT)
        canvas.text(text, right, y + 2, room / 2, step - 4, (30, 16), bold=True, anchor="end")
    if sheet.guide:
        _milestones(canvas, sheet.guide, bottom + 6, room)
    if sheet.chart:
        _chart(canvas, sheet.chart, CHART_LEFT, legend=len(sheet.chart.series) > 1)


def _milestones(canvas: Canvas, guide: Guide, y: float, room: float) -> None:
    """The guide's first line in numbers, at the levels that its chart marks."""
    chart = guide.chart
    series, values = chart.series[0], dict(chart.series[0].points)
    rough = values.keys() & guide.sketch.rough
    columns = [
        (label, "≈" * (x in rough) + number(values.get(x), chart.places)) for x, label in chart.x_ticks
    ]
    names = 150
    width = (room - names) / max(len(columns), 1)
    canvas.box(LEFT, y, room, MILESTONES, GROUND, 8)
    canvas.text(str(chart.x_label), LEFT + 10, y + 4, names - 10, 32, (18, 13), fill=SOFT)
    canvas.text(str(series.label), LEFT + 10, y + 38, names - 10, 36, (18, 13), fill=SOFT)
    for place, (level, value) in enumerate(columns, 1):
        x = LEFT + names + place * width - 10
        canvas.text(level, x, y + 4, width - 6, 32, (19, 14), fill=SOFT, anchor="end")
        canvas.text(value, x, y + 38, width - 6, 36, (22, 14), bold=True, anchor="end")


def _chart(canvas: Canvas, chart: Chart, left: float, *, legend: bool) -> None:
    room = RIGHT - left
    canvas.text(str(chart.title), left, TOP + 8, room, 36, (24, 15), fill=SOFT)
    ends = legend and bool(chart.drawing.named_side)
    named = chart.series if legend and not ends else []
    across = 3 if len(named) > 4 else 2
    bottom = BOTTOM - 28 * -(-len(named) // across)
    canvas.chart(chart, left, TOP + 50, room, bottom - TOP - 50, ends=ends)
    for index, series in enumerate(named):
        x, y = left + index % across * room / across, bottom + 6 + index // across * 28
        canvas.swatch(chart.styles[index], x, y + 14)
        canvas.text(str(series.label), x + 42, y, room / across - 50, 28, (19, 14))


def _comparison(canvas: Canvas, sheet: Sheet) -> None:
    """A row for each build: the headline beside a chart that has them all, or else a column a figure."""
    labels = [str(series.label) for series in sheet.chart.series] if sheet.chart else []
    present = [build.name for build in sheet.builds if not build.absence]
    chart = sheet.chart if sorted(labels) == sorted(present) else None
    right = CHART_LEFT + 60 if chart else RIGHT
    figures = sheet.figures[: 1 if chart else MOST_FIGURES]
    column = 200 if chart else min(790 / len(figures), 220)
    left, names_end, top = LEFT + (SWATCH if chart else 0), right - column * len(figures), TOP + 56
    step = min((BOTTOM + 8 - top) / len(sheet.builds), 190 if chart else 110)
    # Where there are few builds, their other figures go in a line below.
    height = step * 0.52 if chart and step >= 100 else step
    size = int(min(height * 0.6, 48 if chart else 28))
    for place, row in enumerate(figures, 1):
        room, largest = (right - LEFT, 24) if chart else (column - 14, 20)
        x = names_end + place * column - 10
        canvas.text(row.label, x, TOP - 2, room, 56, (largest, 13), fill=SOFT, anchor="end")
    for rank, index in enumerate(sheet.ranked):
        build, y = sheet.builds[index], top + rank * step
        canvas.box(LEFT, y, right - LEFT, 1, LINE)
        _name(canvas, build, left, y + 2, names_end - left - 8, height - 4, min(size - 4, 32))
        if build.absence:
            room = right - names_end - 10
            canvas.text(build.absence, right - 10, y + 2, room, height - 4, (20, 14), fill=SOFT, anchor="end")
            continue
        for place, row in enumerate(figures):
            _cell(canvas, row.cells[index], names_end + place * column, y, column, height, size)
        if chart:
            style = chart.styles[labels.index(build.name)]
            canvas.swatch(style, LEFT, y + height / 2, dashed=not chart.drawing.named_side)
        if height < step:
            others = [(row.label, row.cells[index].text) for row in sheet.figures[1:MOST_FIGURES]]
            phrases = [f"{label}: {text}".replace(" ", "\u00a0") for label, text in others if text != MISSING]
            _phrases(canvas, phrases, left, y + height, right - left, step - height - 6)
    if chart:
        _chart(canvas, chart, right + 32, legend=False)


def _phrases(canvas: Canvas, phrases: list[str], x: float, y: float, room: float, height: float) -> None:
    """As many as fit whole."""
    sizes = (21, 16)
    lines = (" · ".join(phrases[:count]) for count in range(len(phrases), 0, -1))
    whole = (line for line in lines if not fonts.fit(line, room, height, *sizes).lines[-1].endswith("…"))
    canvas.text(next(whole, ""), x, y, room, height, sizes, fill=SOFT)


def _name(canvas: Canvas, build: Build, x: float, y: float, room: float, height: float, size: int) -> None:
    if not build.conditions:
        canvas.text(build.name, x, y, room, height, (size, 17))
        return
    canvas.text(build.name, x, y, room, height / 2, (size, 15))
    canvas.text(build.conditions, x, y + height / 2, room, height / 2, (min(size - 4, 19), 11), fill=SOFT)


def _cell(canvas: Canvas, cell: Cell, x: float, y: float, width: float, height: float, size: int) -> None:
    if cell.best:
        canvas.box(x + 4, y + 5, width - 4, height - 9, GOOD_GROUND, 8)
    box = (x + width - 10, y + 4, width - 20, height - 8)
    canvas.text(cell.text, *box, (size, 14), fill=GOOD if cell.best else INK, bold=cell.best, anchor="end")
