"""The calculator's views. None writes anything, so none needs a CSRF token."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import replace_url, reswap

from calculator.display.macros import draw
from calculator.forms.groups import Group
from calculator.forms.parts import Binding, Bound, Draft, slug
from calculator.forms.pickers import Picker
from calculator.live.calculation import Calculation, apply_edit, press, submitted
from calculator.live.page import (
    fits_in_link,
    page_address,
    render_link,
    render_page,
    results_context,
    share_address,
)
from calculator.live.problems import Problem
from calculator.live.share import inputs_of
from calculator.live.tables import without_folded_tables
from calculator.system import AnySystem
from calculator.translating import gettext as _
from rules.errors import RuleError


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def _in_form(request: HttpRequest, form: Bound) -> dict[str, object]:
    """What an answer to typing changes inside the form: its notes, and live parts that the page lacks."""
    shown = set(request.POST.get("_shown", "").split())
    marked = (part.marked() for part in form.live_parts())
    return {
        "redrawn": [markup for digest, markup in marked if digest not in shown],
        "notes": {slug(path): note for path, note in form.binding.notes.items()},
    }


def render_update(
    request: HttpRequest, template: str, context: dict[str, Any], form: Bound, address: str
) -> HttpResponse:
    """New results from `template`, and `address` for the address bar."""
    context = {**context, **_in_form(request, form), "template": template}
    return replace_url(render(request, "live/update.html", context), address)


def render_problems(request: HttpRequest, problems: list[Problem], form: Bound | None = None) -> HttpResponse:
    """Errors go out of band, and the last good result stays."""
    context = {"problems": problems, **(_in_form(request, form) if form else {})}
    return reswap(render(request, "live/refused.html", context, status=422), "none")


def _moves(before: Bound, after: Bound) -> dict[str, str]:
    """The old and new ids of the rows that changed place, so that typing and focus can follow them."""
    was = {id(row.scope): row.id for row in before.walk() if isinstance(row.part, Group)}
    rows = (row for row in after.walk() if isinstance(row.part, Group))
    return {was[id(row.scope)]: row.id for row in rows if was.get(id(row.scope), row.id) != row.id}


def render_edited(request: HttpRequest, form: Group, base: str) -> HttpResponse:
    """The fields after a button's edit. The page takes what differs, and then asks for the results."""
    draft = form.posted(request.POST)
    before = form.bound(draft, Binding(draft, edited=request.GET.get("at")))
    press(before, request.GET)
    after = form.bound(draft, Binding(draft, base=base))
    return HttpResponse(draw("forms/groups.html#form", after, _moves(before, after)))


def render_suggestions(request: HttpRequest, form: Group, base: str) -> HttpResponse:
    draft = form.posted(request.POST)
    picker = form.bound(draft, Binding(draft, base=base)).find(request.GET.get("at", ""))
    if picker is None or not isinstance(picker.part, Picker):
        raise Http404
    return HttpResponse(draw("forms/pickers.html#suggestions", picker))


def _opened(request: HttpRequest, system: AnySystem) -> HttpResponse:
    key = request.GET.get("example")
    if key is None:
        return render_link(request, system, system.example())
    if example := system.examples().get(key):
        return render_link(request, system, example[1])
    unknown = _("There is no example called “%(name)s”, so this is the usual starting point.")
    usual = Calculation.of(system, system.example())
    return render_page(request, usual, status=404, link_error=unknown % {"name": key[:40]})


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, system: AnySystem) -> HttpResponse:
    if request.method != "POST":
        return _opened(request, system)
    calculation = Calculation.posted(system, request.POST)
    address = share_address(request, calculation)
    if address and fits_in_link(request.POST, calculation.form):
        return HttpResponseRedirect(address, status=303)
    return render_page(request, calculation)


@csrf_exempt
@require_POST
def results(request: HttpRequest, system: AnySystem) -> HttpResponse:
    calculation = Calculation.typed(system, system.form.posted(request.POST))
    if calculation.errors:
        return render_problems(request, calculation.problems, calculation.form)
    panels = without_folded_tables(calculation, request.POST.getlist("_unfolded"))
    context = results_context(request, calculation, panels, is_update=True)
    address = context["address"] or page_address(request, f"/{system.slug}/")
    return render_update(request, "live/results.html", context, calculation.form, address)


def _sent(request: HttpRequest, system: AnySystem) -> Draft:
    """The form, or from a slow panel's own page just the build's token."""
    if list(request.POST) == ["s"]:
        return system.form.draft(system.dump(inputs_of(system, str(request.POST["s"]))))
    return submitted(system.form, request.POST)


@csrf_exempt
@require_POST
def edit(request: HttpRequest, system: AnySystem) -> HttpResponse:
    if is_htmx(request):
        return render_edited(request, system.form, f"/{system.slug}/")
    try:
        draft = _sent(request, system)
    except RuleError as error:
        usual = Calculation.of(system, system.example())
        return render_page(request, usual, status=422, link_error=system.say(error))
    apply_edit(system.form, draft, request.GET)
    calculation = Calculation.typed(system, draft)
    calculation.edited = request.GET.get("at")
    return render_page(request, calculation, status=200)


@csrf_exempt
@require_POST
def suggest(request: HttpRequest, system: AnySystem) -> HttpResponse:
    return render_suggestions(request, system.form, f"/{system.slug}/")
