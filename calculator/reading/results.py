"""What the reading view shows of a revision, whoever asks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from markupsafe import Markup

from calculator.compare.comparison import Comparison
from calculator.compare.results import results_context
from calculator.display.blocks import Block, Panel, SlowPanel, Text
from calculator.display.charts import Chart
from calculator.library.newer import newer_rules
from calculator.library.store import BUILD, Saved
from calculator.live.calculation import Calculation
from calculator.live.extras import with_extras
from calculator.live.share import token_of
from calculator.reading.answer import Answer
from calculator.translating import get_language
from calculator.wiki.sheet import Links, build_sheet, comparison_sheet


@dataclass(frozen=True)
class Results:
    """`lead` is the first screen. The saved thing's notes and links stand between it and `rest`."""

    lead: Markup
    rest: Markup
    description: str


def results_of(request: HttpRequest, saved: Saved) -> Results:
    links = Links(request, saved)
    return _of_build(links) if saved.kind == BUILD else _of_comparison(links)


def _drawn(template: str, context: dict[str, Any]) -> Markup:
    """Without the request, so that nothing of it can reach another reader."""
    return Markup(render_to_string(template, {"language": get_language(), **context}))


def _of_comparison(links: Links) -> Results:
    comparison = Comparison.of(links.saved)
    context = results_context(comparison, links.saved)
    description = comparison_sheet(links, comparison, chart=False, inputs=False).description
    return Results(_drawn("compare/lead.html", context), _drawn("compare/rest.html", context), description)


def _of_build(links: Links) -> Results:
    saved, sheet = links.saved, build_sheet(links)
    if absence := sheet.builds[0].absence:
        return Results(Text(absence, "warning").html, Markup(), sheet.description)
    system, inputs, result = saved.system, saved.inputs, sheet.result
    answer, token = Answer.of(system, inputs, result), token_of(system, inputs)
    captions, panels = _without(answer.chart, system.panels(inputs, result))
    context = {
        "saved": saved,
        "answer": answer,
        "captions": captions,
        "notes": system.notes(inputs, result),
        "warnings": sheet.warnings,
        "offer": newer_rules(Calculation(system, {}, inputs, result)),
        "panels": list(_with_kept_extras(saved, panels, token)),
        "inputs": sheet.inputs,
        "token": token,
    }
    lead, rest = (_drawn(f"reading/build_{part}.html", context) for part in ("lead", "rest"))
    return Results(lead, rest, sheet.description)


def _without(chart: Chart | None, panels: Sequence[Panel]) -> tuple[list[Block], list[Panel]]:
    """The panels without the chart that leads. Words that were its only company go with it."""
    captions: list[Block] = []
    left = []
    for panel in panels:
        blocks = [
            one for one in panel.blocks if not (chart and isinstance(one, Chart) and one.id == chart.id)
        ]
        if len(blocks) < len(panel.blocks) and all(isinstance(one, Text) for one in blocks):
            captions += blocks
        else:
            left.append(replace(panel, blocks=blocks))
    return captions, left


def _with_kept_extras(saved: Saved, panels: Sequence[Panel], token: str) -> Iterator[Block]:
    extras = saved.system.extras_for(saved.inputs)
    for block in with_extras(saved.system, saved.inputs, panels, token, is_kept=True):
        # One with parts only lists them, and each is worked out when it is unfolded.
        if isinstance(block, SlowPanel) and not extras[block.id].parts(saved.inputs):
            yield replace(block, address=f"{saved.pinned_address}/extra/{block.id}?lang={get_language()}")
        else:
            yield block
