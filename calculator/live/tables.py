"""Charts' tables are half of a live update and are mostly folded, so each waits until it is unfolded."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from calculator.display.blocks import Block, Panel, Text
from calculator.display.charts import Chart, charts_in
from calculator.live.calculation import REFUSED, Calculation
from calculator.live.share import inputs_of
from calculator.system import AnySystem
from calculator.translating import get_language
from rules.budget import Budget
from rules.errors import refusals


def without_folded_tables(calculation: Calculation, unfolded: Collection[str]) -> Iterator[Panel]:
    """`unfolded` are the ids of the charts whose tables the player has open."""
    slug, language = calculation.system.slug, get_language()

    def lightened(block: Block) -> Block:
        if not isinstance(block, Chart) or block.table_open or block.id in unfolded:
            return block
        return replace(block, table_address=f"/{slug}/table/{block.id}?lang={language}")

    for panel in calculation.panels:
        yield Panel(panel.id, panel.title, list(map(lightened, panel.blocks)), panel.open)


@csrf_exempt
@require_POST
def table(request: HttpRequest, system: AnySystem, chart: str) -> HttpResponse:
    try:
        inputs = inputs_of(system, request.POST.get("s", ""))
        panels = system.panels(inputs, system.evaluate_live(inputs, Budget()))
    except REFUSED as error:
        return HttpResponse(Text(system.say(refusals(error)[0]), "warning").html, status=422)
    for drawn in charts_in(panels):
        if drawn.id == chart:
            return HttpResponse(drawn.table_html)
    raise Http404
