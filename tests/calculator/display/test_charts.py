from bs4 import BeautifulSoup
from django.utils import translation

from calculator.display.blocks import Panel, Table, Text, WorkingLine, WorkingLines
from calculator.display.charts import Chart, Series


def test_points_fill_the_plot_and_stay_valid_svg_in_russian():
    chart = Chart("c", "Title", "x", [Series("y", [(0, 0), (5, 0.25), (10, 0.5)])], marker=5)
    with translation.override("ru"):
        assert chart.drawing.paths[0] == "M66.0 216.0 323.0 115.0 580.0 14.0"
        assert [tick.label for tick in chart.drawing.y_ticks] == ["0", "0,1", "0,2", "0,3", "0,4", "0,5"]
        assert chart.table.rows[chart.table.marked] == ("5", "0,25")


def test_a_long_series_keeps_its_peak_and_says_that_its_table_is_thinned():
    chart = Chart("c", "Title", "x", [Series("y", [(x, float(x == 1234)) for x in range(3000)])])
    assert " 14.0" in chart.drawing.paths[0]
    assert chart.table.caption == "Title (one row in 20)"


def test_every_word_of_every_block_stays_text():
    words = '"><i>%s &amp;'
    table = Table(words, [words, "x"], [["1", "2"], [words, words]], marked=1)
    blocks = [
        table,
        *(Text(words, tone) for tone in ("plain", "hint", "warning", "heading")),
        WorkingLines([WorkingLine(words, words, words)], words),
        Chart(words, words, words, [Series(words, [(1, 1)])]),
        Chart("own", "Title", "x", [Series("y", [(1, 1)])], own_table=table),
    ]
    page = BeautifulSoup(Panel(words, words, blocks).html, "html.parser")
    assert page.select("i") == []
    assert [cell.text for cell in page.select_one(".marked").children] == [words, words]
    for selector in (
        "summary",
        "caption",
        "th",
        "p",
        "h2",
        "dt",
        "dd b",
        "text:last-of-type",
        ".legend span",
    ):
        assert page.select_one(selector).text == words, selector
    assert page.svg["aria-label"] == page.select_one(".table")["aria-label"] == words
