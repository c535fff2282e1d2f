"""Wiki output. Nothing here depends on who asks, so nothing reads the library's cookie or sets one."""

from collections.abc import Callable
from typing import Any

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe
from markupsafe import Markup

from calculator.language import asked_language
from calculator.library.showing import Showing
from calculator.library.store import Gone, Saved, answers_gone
from calculator.live.views import is_htmx
from calculator.translating import get_language
from calculator.translating import gettext as _
from calculator.wiki.card import card_svg, png_of
from calculator.wiki.formats import FORMATS
from calculator.wiki.panel import offers
from calculator.wiki.sheet import Sheet, sheet_of
from calculator.wiki.tables import figures_grid, input_grids
from rules.budget import Budget

# What drawing one takes, in the units of `rules.budget`.
PNG_UNITS = 100_000


def _disposition(saved: Saved, extension: str, *, download: bool = False) -> str:
    """The file name has only letters, digits and dashes. Its revision keeps it clear of names like CON."""
    stem = slugify(saved.name, allow_unicode=True)[:50] or saved.id
    return content_disposition_header(download, f"{stem}-r{saved.revision}.{extension}") or ""


def _sheet(showing: Showing, **wanted: bool) -> Sheet:
    sheet = sheet_of(showing.request, showing.saved, **wanted)
    if sheet.is_unfinished:
        showing.will_change()
    return sheet


def _unlisted(response: HttpResponse) -> HttpResponse:
    response["X-Robots-Tag"] = "noindex"
    return response


def _public(showing: Showing, make: Callable[[], HttpResponse]) -> HttpResponse:
    """Anyone may store it, but must ask before showing it again: a change shows at once."""
    response = showing.answer(make)
    patch_cache_control(response, public=True, no_cache=True)
    if not asked_language(showing.request):
        patch_vary_headers(response, ["Cookie"])
    return _unlisted(response)


@require_safe
@answers_gone
def card(request: HttpRequest, extension: str, **where: Any) -> HttpResponse:
    showing, raster = Showing(request, **where), extension == "png"

    def drawn() -> HttpResponse:
        svg = card_svg(_sheet(showing, inputs=False), raster=raster)
        headers = {"Content-Disposition": _disposition(showing.saved, extension)}
        if raster:
            Budget().charge(PNG_UNITS)
            return HttpResponse(png_of(svg), content_type="image/png", headers=headers)
        return HttpResponse(svg, content_type="image/svg+xml; charset=utf-8", headers=headers)

    return _public(showing, drawn)


@require_safe
@answers_gone
def export(request: HttpRequest, extension: str, **where: Any) -> HttpResponse:
    showing, format = Showing(request, **where), FORMATS[extension]

    def written() -> HttpResponse:
        text = format.write(_sheet(showing, chart=False, whole=extension == "json"))
        headers = {"Content-Disposition": _disposition(showing.saved, extension, download=format.download)}
        return HttpResponse(text, content_type=format.content_type, headers=headers)

    return _public(showing, written)


@xframe_options_exempt
@csp_replace({"frame-ancestors": None})
@require_safe
def embed(request: HttpRequest, **where: Any) -> HttpResponse:
    """It words its own refusals, since the site's fault page cannot be framed."""

    def drawn() -> HttpResponse:
        sheet = _sheet(showing)
        context = {"sheet": sheet, "figures": figures_grid(sheet), "inputs": list(input_grids(sheet))}
        return render(request, "wiki/embed.html", context)

    try:
        showing = Showing(request, **where)
        return _public(showing, drawn)
    except Gone:
        return render(request, "wiki/embed.html", {"absence": _("This was deleted")}, status=410)
    except Http404:
        return render(request, "wiki/embed.html", {"absence": _("Nothing is here")}, status=404)


@require_safe
@answers_gone
def share(request: HttpRequest, **where: Any) -> HttpResponse:
    """The Share panel's body: a fragment, or without JavaScript a page."""
    showing = Showing(request, **where)

    def drawn() -> str:
        sheet = _sheet(showing, chart=False)
        # A browser shows a picture that this page already has without asking again.
        context = {"sheet": sheet, "offers": offers(sheet), "version": showing.key()[:8]}
        return render_to_string("wiki/share_body.html", context | {"language": get_language()})

    body = Markup(showing.part("share", drawn))
    if is_htmx(request):
        response = HttpResponse(body)
    else:
        response = render(request, "wiki/share.html", {"saved": showing.saved, "body": body})
    patch_vary_headers(response, ["HX-Request"])
    return _unlisted(response)
