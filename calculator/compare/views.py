"""The comparison page and its live parts."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from calculator.compare.address import CannotCompare, comparison_at, query_of
from calculator.compare.comparison import Comparison
from calculator.compare.results import results_context
from calculator.compare.terms import Terms, shared_form
from calculator.library import store
from calculator.library.access import personal
from calculator.library.refusals import DATABASE_FAULTS
from calculator.library.saving import (
    SaveRefused,
    being_changed,
    save_posted,
    see,
    started_from,
    whole,
)
from calculator.live.calculation import Calculation, apply_edit, submitted
from calculator.live.page import fits_in_link, page_address, render_page, with_query
from calculator.live.problems import Problem
from calculator.live.share import LONGEST_LINK
from calculator.live.views import is_htmx, render_edited, render_problems, render_suggestions, render_update
from calculator.registry import SYSTEMS
from calculator.system import AnySystem
from calculator.translating import gettext as _

FEWEST_BUILDS = 2
MOST_TICKED = 60
READY_MADE_BUILDS = 3
View = Callable[..., HttpResponse]


def _base(system: AnySystem) -> str:
    return f"/compare/{system.slug}/"


def _address(request: HttpRequest, query: str) -> str:
    address = with_query(page_address(request, "/compare"), query)
    return address if len(address) <= LONGEST_LINK else ""


def _results_context(request: HttpRequest, comparison: Comparison) -> dict[str, Any]:
    context = results_context(comparison)
    return context | {"address": _address(request, context["query"])}


def _lineup_context(request: HttpRequest, terms: Terms) -> dict[str, Any]:
    taken = {column.place.build for column in terms.columns}
    try:
        offered = [saved for saved in store.mine(request, terms.system.slug, 50) if saved.id not in taken]
    except DATABASE_FAULTS:
        offered = []
    return {"terms": terms, "game": terms.system, "form_base": _base(terms.system), "offered": offered}


def _render(
    request: HttpRequest, terms: Terms, comparison: Comparison | None, status: int = 200, **context: Any
) -> HttpResponse:
    if comparison and request.method == "POST":
        context = {"saved": being_changed(request, store.COMPARISON, terms.system), **context}
    if comparison and (saved := context.get("saved")):
        context["changed"] = comparison.lineup != saved.lineup
    context = {
        **(_results_context(request, comparison) if comparison else {}),
        **_lineup_context(request, terms),
        "page_address": page_address(request, "/compare"),
        **context,
    }
    return render(request, "compare/page.html", context, status=status)


def _ready_made() -> list[tuple[AnySystem, str]]:
    """A comparison of each game's first examples. Games of one's own have nothing in common to compare."""
    found = []
    for system in SYSTEMS.values():
        keys = [key for key, (_name, build) in system.examples().items() if not system.defines_game(build)]
        if len(keys) >= FEWEST_BUILDS:
            links = [("add", f"/{system.slug}/?example={key}") for key in keys[:READY_MADE_BUILDS]]
            found.append((system, f"/compare?{urlencode(links)}"))
    return found


def _start(request: HttpRequest, refusal: CannotCompare | None = None) -> HttpResponse:
    ticked = request.GET.getlist("b")[:MOST_TICKED]
    mine = store.mine(request, limit=30)
    # What was ticked in My builds may be older than these, and must be here to be unticked.
    older = store.load_many([(id, None) for id in dict.fromkeys(ticked) if all(id != own.id for own in mine)])
    context = {
        "mine": [*(saved for saved in older if saved and not saved.deleted), *mine],
        "ticked": ticked,
        "ready_made": _ready_made(),
        "refusal": refusal,
        "link": request.GET.get("add", ""),
    }
    return render(request, "compare/start.html", context, status=422 if refusal else 200)


def _takes_terms(view: View) -> View:
    @require_POST
    @wraps(view)
    def with_terms(request: HttpRequest, system: AnySystem) -> HttpResponse:
        try:
            terms = Terms.posted(system, request.POST)
        except CannotCompare as refusal:
            if is_htmx(request):
                return render_problems(request, [Problem("", "", str(refusal))])
            return _start(request, refusal)
        if not is_htmx(request):
            terms.draft = submitted(shared_form(system), request.POST)
        return view(request, terms)

    return with_terms


@require_safe
@personal
def page(request: HttpRequest) -> HttpResponse:
    try:
        comparison = comparison_at(request.META.get("QUERY_STRING", ""))
    except CannotCompare as refusal:
        return _start(request, refusal)
    return _render(request, Terms.of(comparison), comparison) if comparison else _start(request)


@require_safe
@personal
@store.answers_gone
def saved_editor(request: HttpRequest, id: str, revision: int | None = None) -> HttpResponse:
    saved = store.load(store.COMPARISON, id, revision)
    changed, link_error = None, None
    if request.GET.keys() & {"b", "s", "t", "system"}:
        try:
            changed = comparison_at(request.META["QUERY_STRING"], saved.system)
        except CannotCompare as refusal:
            link_error = refusal
    comparison = changed or Comparison.of(saved)
    address = with_query(page_address(request, saved.address), f"from={started_from(request, saved)}")
    context = {"saved": saved, "page_address": address, "link_error": link_error}
    return _render(request, Terms.of(comparison), comparison, 422 if link_error else 200, **context)


@csrf_exempt
@_takes_terms
def calculate(request: HttpRequest, terms: Terms) -> HttpResponse:
    if request.POST.get("_link", "").strip():
        # Without JavaScript, Enter in the field for a link presses Calculate.
        return _rearranged(request, terms, "add", request.POST["_link"])
    comparison = terms.comparison()
    address = _address(request, query_of(comparison)) if comparison else ""
    if address and fits_in_link(request.POST, terms.form):
        return HttpResponseRedirect(address, status=303)
    return _render(request, terms, comparison, 200 if comparison else 422)


@csrf_exempt
@_takes_terms
def results(request: HttpRequest, terms: Terms) -> HttpResponse:
    comparison = terms.comparison()
    if comparison is None:
        return render_problems(request, terms.problems, terms.form)
    context = _results_context(request, comparison)
    address = context["address"] or page_address(request, "/compare")
    return render_update(request, "compare/update.html", context, terms.form, address)


@csrf_exempt
@_takes_terms
def edit(request: HttpRequest, terms: Terms) -> HttpResponse:
    if is_htmx(request):
        return render_edited(request, shared_form(terms.system), _base(terms.system))
    apply_edit(shared_form(terms.system), terms.draft, request.GET)
    return _render(request, terms, terms.comparison())


@csrf_exempt
@require_POST
def suggest(request: HttpRequest, system: AnySystem) -> HttpResponse:
    return render_suggestions(request, shared_form(system), _base(system))


@csrf_exempt
@_takes_terms
def rearrange(request: HttpRequest, terms: Terms) -> HttpResponse:
    verb = request.GET.get("do", "")
    if verb == "pick":
        return _rearranged(request, terms, "add", request.POST.get("_mine", ""))
    return _rearranged(request, terms, verb, request.GET.get("with") or request.POST.get("_link", ""))


def _tried(terms: Terms, verb: str, argument: str) -> tuple[dict[str, Any], int]:
    """What the page must say if the rearrangement is refused, and the status."""
    try:
        terms.rearrange(verb, argument)
    except CannotCompare as refusal:
        return {"refusal": refusal}, 422
    except DATABASE_FAULTS:
        return {"refusal": _("The database is busy or full. Try again in a moment.")}, 503
    return {}, 200


def _rearranged(request: HttpRequest, terms: Terms, verb: str, argument: str) -> HttpResponse:
    draft = terms.draft
    context, status = _tried(terms, verb, argument)
    if (link := request.POST.get("_link", "")) != argument or context:
        context["link"] = link
    if not is_htmx(request):
        return _render(request, terms, terms.comparison(), status, **context)
    # A first build brings its own shared fields.
    template = "compare/lineup.html" if terms.draft is draft else "compare/terms.html"
    return render(request, template, {**_lineup_context(request, terms), **context}, status=status)


@personal
@_takes_terms
def save(request: HttpRequest, terms: Terms) -> HttpResponse:
    # A build that was pasted or chosen is meant to be in it, whether or not Add was pressed.
    for link in (request.POST.get("_mine", ""), request.POST.get("_link", "")):
        context, status = _tried(terms, "add", link) if link.strip() else ({}, 200)
        if context:
            return _render(request, terms, terms.comparison(), status, link=link, **context)
    comparison = terms.comparison()
    if comparison is None:
        return _render(request, terms, None, 422)
    try:
        if len(terms.columns) < FEWEST_BUILDS:
            raise SaveRefused(422, _("A comparison needs at least two builds."))
        return save_posted(request, store.COMPARISON, terms.system, comparison.lineup.model_dump(mode="json"))
    except SaveRefused as refused:
        return refused.mark(_render(request, terms, comparison, save_refused=refused))


@csrf_exempt
@require_POST
def against_saved(request: HttpRequest, system: AnySystem) -> HttpResponse:
    """From a calculator's form: what is typed there, beside the revision it came from."""
    calculation = Calculation.posted(system, request.POST)
    if calculation.errors:
        return render_page(request, calculation)
    build, revision = request.POST.get("_build", ""), whole(request.POST, "_against")
    pairs = [("b", f"{build}@{revision}" if revision else build), ("s", calculation.token)]
    # A changed target is one of the changes to be seen, so nothing is shared.
    query = urlencode([*pairs, ("system", system.slug), ("t", "off")])
    if len(query) < LONGEST_LINK:
        return see(request, f"/compare?{query}")
    try:
        comparison = comparison_at(query)
    except CannotCompare as refusal:
        return _start(request, refusal)
    if comparison is None:
        return _start(request)
    return _render(request, Terms.of(comparison), comparison, page_address="/compare")
