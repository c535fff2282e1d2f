"""The whole calculator page, for a new build and a saved one alike."""

import re
from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from calculator.addresses import absolute
from calculator.display.blocks import Block, Headline, Panel, Text, html_of
from calculator.forms.parts import Bound
from calculator.forms.pickers import is_searching
from calculator.language import asked_language, is_local
from calculator.live.calculation import Calculation
from calculator.live.extras import with_extras
from calculator.live.share import LONGEST_LINK, inputs_of
from calculator.system import AnySystem
from calculator.translating import get_language
from rules.errors import RuleError
from rules.inputs import Inputs


def page_address(request: HttpRequest, default: str) -> str:
    """The page that a form belongs to, which its later posts carry along in `_page`."""
    if request.method == "POST":
        posted = request.POST.get("_page", "")
        if len(posted) >= 200 or not is_local(posted):
            return default
        return re.sub(r"(?<=[?&]lang=)\w+", get_language(), posted)
    language = asked_language(request)
    return request.path + (f"?lang={language}" if language else "")


def with_query(address: str, query: str) -> str:
    return f"{address}{'&' if '?' in address else '?'}{query}"


def share_address(request: HttpRequest, calculation: Calculation) -> str:
    """For the address bar; empty when the build has errors or is too large for a link."""
    if calculation.errors:
        return ""
    address = with_query(page_address(request, f"/{calculation.system.slug}/"), f"s={calculation.token}")
    return address if len(address) <= LONGEST_LINK else ""


def fits_in_link(post: QueryDict, form: Bound) -> bool:
    """A share link holds only the build, so a redirect to it would lose a typed name or search."""
    return not is_searching(form) and all(
        str(post.get(name, "")).split() == str(post.get(f"{name}_was", "")).split()
        for name in ("_name", "_notes", "_author")
    )


def results_context(
    request: HttpRequest, calculation: Calculation, panels: Iterable[Panel], *, is_update: bool = False
) -> dict[str, Any]:
    """An update leaves out the links that stand in for JavaScript, since JavaScript asked for it."""
    system, token = calculation.system, calculation.token
    blocks: list[Block] = [
        *system.heading(calculation.inputs, calculation.result),
        Headline(calculation.figures),
        *(Text(note, "note") for note in system.notes(calculation.inputs, calculation.result)),
        *(Text(warning, "warning") for warning in system.warnings(calculation.result)),
        *with_extras(system, calculation.inputs, panels, None if is_update else token),
    ]
    address = share_address(request, calculation)
    return {
        "results": html_of(blocks),
        "headline": calculation.figures[0],
        "token": token,
        "is_update": is_update,
        "address": address,
        "share_link": absolute(request, f"/{system.slug}/") + f"?s={token}" if address else "",
    }


def render_page(
    request: HttpRequest, calculation: Calculation, *, status: int | None = None, **context: object
) -> HttpResponse:
    address = f"/{calculation.system.slug}/"
    context = {
        **({} if calculation.errors else results_context(request, calculation, calculation.panels)),
        "calculation": calculation,
        "system": calculation.system,
        "page_address": page_address(request, address),
        "form_base": address,
        "fields": calculation.form,
        **context,
    }
    refused = bool(calculation.errors) and request.method == "POST"
    return render(request, calculation.system.template, context, status=status or (422 if refused else 200))


def render_link(
    request: HttpRequest, system: AnySystem, otherwise: Inputs, **context: object
) -> HttpResponse:
    """The page for the build in `?s=`, or for `otherwise` when there is none or it cannot be read."""
    token = request.GET.get("s")
    try:
        inputs = otherwise if token is None else inputs_of(system, token)
    except RuleError as error:
        reason = system.say(error)
        return render_page(
            request, Calculation.of(system, otherwise), status=422, link_error=reason, **context
        )
    # A link opens on the build's chart.
    calculation = Calculation.of(system, inputs, charted=token is not None)
    return render_page(request, calculation, status=None, **context)
