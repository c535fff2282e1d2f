"""The whole calculator page, for a new build and a saved one alike."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from calculator.language import asked_language, is_local
from calculator.live.calculation import REFUSED, Calculation
from calculator.live.share import LONGEST_LINK, inputs_of
from calculator.site import absolute
from calculator.system import AnySystem
from rules.errors import RuleError, refusals
from rules.inputs import Inputs


def page_address(request: HttpRequest, default: str) -> str:
    """The page that a form belongs to, which its later posts carry along in `_page`."""
    if request.method == "POST":
        posted = request.POST.get("_page", "")
        return posted if len(posted) < 200 and is_local(posted) else default
    language = asked_language(request)
    return request.path + (f"?lang={language}" if language else "")


def with_query(address: str, query: str) -> str:
    return f"{address}{'&' if '?' in address else '?'}{query}"


def share_address(request: HttpRequest, calculation: Calculation) -> str:
    """For the address bar; empty when the build is too large for a link."""
    address = with_query(page_address(request, f"/{calculation.system.slug}/"), f"s={calculation.token}")
    return address if len(address) <= LONGEST_LINK else ""


def results_context(request: HttpRequest, calculation: Calculation) -> dict[str, object]:
    system = calculation.system
    context: dict[str, object] = {
        "calculation": calculation,
        "system": system,
        "extras": system.extras.items(),
    }
    if not calculation.errors and share_address(request, calculation):
        context["share_link"] = absolute(request, f"/{system.slug}/?s={calculation.token}")
    return context


def render_page(
    request: HttpRequest, calculation: Calculation, *, status: int | None = None, **context: object
) -> HttpResponse:
    address = f"/{calculation.system.slug}/"
    context = {
        **results_context(request, calculation),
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
    except REFUSED as error:
        refusal = refusals(error)[0]
        reason = system.say(refusal if refusal.code == "unknown_format" else RuleError("bad_link"))
        return render_page(
            request, Calculation.of(system, otherwise), status=422, link_error=reason, **context
        )
    return render_page(request, Calculation.of(system, inputs), status=None, **context)
