from bs4 import BeautifulSoup
from django.template.loader import render_to_string
from django.utils import translation

from calculator.display.blocks import Table, WorkingLine, WorkingLines
from calculator.display.charts import Chart, Series


def test_points_fill_the_plot_and_stay_valid_svg_in_russian():
    chart = Chart("c", "Title", "x", [Series("y", [(0, 0), (5, 0.25), (10, 0.5)])], marker=5)
    with translation.override("ru"):
        assert chart.drawing.traces[0].path == "M66.0 216.0 323.0 115.0 580.0 14.0"
        assert [tick.label for tick in chart.drawing.y_ticks] == ["0", "0,1", "0,2", "0,3", "0,4", "0,5"]
        assert chart.table.rows[chart.table.marked] == ("5", "0,25")


def test_a_long_series_keeps_its_peak_and_says_that_its_table_is_thinned():
    chart = Chart("c", "Title", "x", [Series("y", [(x, float(x == 1234)) for x in range(3000)])])
    assert " 14.0" in chart.drawing.traces[0].path
    assert chart.table.caption == "Title (one row in 20)"


def test_a_series_name_stays_text():
    chart = Chart("c", "Title", "x", [Series("<b>", [(1, 1)])])
    assert "<b>" not in render_to_string("blocks/chart.html", {"piece": chart})


def test_cells_and_working_stay_text():
    table = Table("<b>", ["<b>", "x"], [["1", "2"], ["3", "<b>"]], marked=1)
    working = WorkingLines([WorkingLine("<i>", "<i>", "<i>")])
    page = BeautifulSoup(render_to_string("blocks/all.html", {"blocks": [table, working]}), "html.parser")
    assert [cell.text for cell in page.select(".marked > *")] == ["3", "<b>"]
    assert page.select("table b, i") == []
