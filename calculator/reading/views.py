"""The reading view. Its results are kept for everyone, and the whole page for each role."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from markupsafe import Markup

from calculator.compare.views import saved_editor
from calculator.display.blocks import Text, html_of
from calculator.language import asked_language
from calculator.library import access
from calculator.library.access import personal
from calculator.library.models import Holding
from calculator.library.refusals import answers_gone
from calculator.library.showing import Showing
from calculator.library.store import BUILD, COMPARISON
from calculator.library.views import build
from calculator.live.calculation import REFUSED
from calculator.live.extras import refining
from calculator.reading.results import results_of
from calculator.wiki.sheet import Links
from rules.budget import Budget
from rules.errors import refusals

_EDITORS = {BUILD: build.editor, COMPARISON: saved_editor}
# An address with any of these holds someone's work in the editor.
_EDITING = {BUILD: {"s", "from", "use"}, COMPARISON: {"b", "s", "t", "system", "from"}}


@require_safe
@personal
@answers_gone
def page(request: HttpRequest, kind: str, id: str, revision: int | None = None) -> HttpResponse:
    showing = Showing(request, kind, id, revision)
    held, is_game = access.holding(request, id), showing.outline.is_game
    # A game is there to be used, so it opens on its fields.
    if is_game and not held and request.GET.keys() <= {"lang"}:
        return build.visitors_page(showing)
    if is_game or request.GET.keys() & _EDITING[kind]:
        return _EDITORS[kind](request, id=id, revision=revision)
    return _reading_view(showing, held, pinned=revision is not None)


def _reading_view(showing: Showing, held: Holding | None, *, pinned: bool) -> HttpResponse:
    request, language = showing.request, asked_language(showing.request)
    variant = {
        "edits": bool(held),
        "owns": bool(held and held.owns),
        "merged": bool(held) and "merged" in request.GET,
        "language_query": f"?lang={language}" if language else "",
    }

    def drawn(*, offer_recovery: bool = False) -> HttpResponse:
        saved = showing.saved
        results = showing.part("results", lambda: results_of(request, saved))
        context = {
            "saved": saved,
            "results": results,
            "description": results.description,
            "link": Links(request, saved).page(pinned=pinned),
            "offer_recovery": offer_recovery,
        }
        return render(request, "reading/page.html", context | variant)

    # The offer is a form, and a form holds its browser's tokens.
    if held and held.library.offer_recovery:
        return drawn(offer_recovery=True)
    return showing.answer(drawn, variant)


@csrf_exempt
@require_POST
@answers_gone
def extra(request: HttpRequest, id: str, revision: int, name: str) -> HttpResponse:
    """A slow panel of a revision. It writes nothing."""
    showing = Showing(request, BUILD, id, revision)

    def drawn() -> Markup:
        saved = showing.saved
        try:
            if not (found := saved.system.extras_for(saved.inputs).get(name)):
                raise Http404
            blocks = found.blocks(saved.inputs, Budget())
            return html_of(refining(saved.system, saved.inputs, blocks, None, is_kept=True))
        except REFUSED as error:
            return Text(saved.system.say(refusals(error)[0]), "warning").html

    return HttpResponse(showing.part(f"extra/{name}", drawn))
