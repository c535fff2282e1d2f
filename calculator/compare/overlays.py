"""Slow comparison panels. A request adds or refines one build; without JavaScript, all share one."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, replace
from functools import partial
from typing import Annotated, Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods
from pydantic import Field, TypeAdapter, ValidationError

from calculator.compare.address import CannotCompare, comparison_at
from calculator.compare.comparison import Column, Comparison
from calculator.display.blocks import Block, Text, html_of
from calculator.display.charts import in_colours
from calculator.display.sketches import Sketch
from calculator.keeping import kept, key_of
from calculator.live.calculation import REFUSED
from calculator.system import AnySystem, Measured, Overlay
from calculator.translating import gettext as _
from rules.budget import Budget

_Xs = Annotated[list[Annotated[int, Field(ge=1, le=100)]], Field(max_length=100)]
_Curve = Annotated[list[Annotated[float, Field(ge=-1e12, le=1e12)] | None], Field(min_length=1)]
# What earlier requests measured comes back from the browser; one without curves is a build that did not fit.
MEASURED = TypeAdapter(list[tuple[list[_Curve], _Xs, _Xs]])


def _measure(
    comparison: Comparison, column: Column, overlay: Overlay[Any], so_far: Sketch | None, budget: Budget
) -> Sketch:
    try:
        inputs = comparison.on_equal_terms(column)
        return overlay.refine(inputs, so_far, budget) if so_far else overlay.measure(inputs, budget)
    except REFUSED:
        return replace(so_far, waiting=()) if so_far else Sketch(())


def _blocks(
    comparison: Comparison, overlay: Overlay[Any], columns: Sequence[Column], sketches: Sequence[Sketch]
) -> list[Block]:
    pairs = list(zip(columns, sketches, strict=False))
    drawn = []
    for column, sketch in pairs:
        # Curves come back from the browser, so one may be claimed for a build that these terms refuse.
        with suppress(*REFUSED):
            drawn += (
                [Measured(column.name, comparison.on_equal_terms(column), sketch)] if sketch.curves else []
            )
    too_heavy = _("%(name)s is too much work for this chart.")
    return [
        *in_colours(overlay.blocks(drawn) if drawn else (), comparison.colours),
        *(Text(too_heavy % {"name": column.name}, "warning") for column, each in pairs if not each.curves),
    ]


def _to_do(sketches: Sequence[Sketch], columns: int) -> list[int]:
    """The places of those that are not drawn yet, or else of those that can be refined."""
    return [*range(len(sketches), columns)] or [at for at in range(columns) if sketches[at].waiting]


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest, system: AnySystem, name: str) -> HttpResponse:
    posted = request.method == "POST"
    query = request.POST.get("query", "") if posted else request.META.get("QUERY_STRING", "")
    try:
        comparison = comparison_at(query, system)
        sketches = [Sketch(*each) for each in MEASURED.validate_json(request.POST.get("measured", "[]"))]
    except (CannotCompare, ValidationError):
        raise Http404 from None
    if comparison is None or name not in system.overlays:
        raise Http404
    overlay, budget = system.overlays[name], Budget()
    columns = [column for column in comparison.columns if column.inputs is not None]
    places = _to_do(sketches, len(columns))[: 1 if posted else None]
    # Only a curve that had a whole budget is the same for everyone.
    is_kept = posted and "kept" in request.GET
    for done, at in enumerate(places):
        column, so_far = columns[at], sketches[at] if sketches[at:] else None
        share = budget.share(1 / (len(places) - done))
        measure = partial(_measure, comparison, column, overlay, so_far, share)
        key = key_of("sketch", system.slug, name, system.dump(column.inputs), comparison.shared, so_far)
        sketches[at : at + 1] = [kept(key, measure) if is_kept else measure()]
    measured = json.dumps([astuple(sketch) for sketch in sketches], separators=(",", ":"))
    context = {
        "title": overlay.title,
        "results": html_of(_blocks(comparison, overlay, columns, sketches)),
        "back": f"/compare?{query}",
        "name": name,
        "kept": is_kept,
        "measured": measured if _to_do(sketches, len(columns)) else "",
    }
    return render(request, "compare/overlay.html" if posted else "live/extra.html", context)
