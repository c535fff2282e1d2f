"""Builds that were short of work beside the others get a request each. The comparison is then shown again."""

from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods
from django_htmx.http import reswap, trigger_client_event
from markupsafe import Markup

from calculator.compare.address import CannotCompare, comparison_at
from calculator.compare.attempts import work_out_alone
from calculator.compare.comparison import Comparison
from calculator.display.macros import draw
from calculator.faults import fault
from calculator.language import is_local
from calculator.library.showing import renew
from calculator.library.store import Saved
from calculator.live.calculation import REFUSED
from calculator.system import AnySystem
from calculator.translating import get_language
from calculator.translating import gettext as _


@dataclass(frozen=True)
class Queue:
    """The `places` of the builds that wait. In a reading view, `shown` is its id and `back` its page."""

    comparison: Comparison
    query: str
    places: list[int]
    shown: str = ""
    back: str = ""

    @classmethod
    def of(cls, comparison: Comparison, query: str, shown: Saved | None) -> "Queue":
        places = [at for at, column in enumerate(comparison.columns) if column.waits]
        if shown is None:
            return cls(comparison, query, places)
        is_latest = shown.revision == shown.latest_revision
        return cls(comparison, query, places, shown.id, shown.address if is_latest else shown.pinned_address)

    @property
    def names(self) -> str:
        return ", ".join(self.comparison.columns[at].name for at in self.places)

    @property
    def address(self) -> str:
        settings = {"lang": get_language(), "waiting": self.places, "shown": self.shown, "back": self.back}
        return f"/compare/{self.comparison.system.slug}/alone?{urlencode(settings, doseq=True)}"

    @property
    def link(self) -> str:
        return f"{self.address}&{urlencode({'query': self.query})}"

    @property
    def html(self) -> Markup:
        return draw("compare/queue.html#queue", self)


def _asked(request: HttpRequest, system: AnySystem) -> Queue:
    query = request.POST.get("query") or request.GET.get("query", "")
    shown, back = request.GET.get("shown", ""), request.GET.get("back", "")
    with suppress(CannotCompare):
        if comparison := comparison_at(query, system):
            waiting = request.GET.getlist("waiting")
            places = [at for at, each in enumerate(comparison.columns) if each.inputs and str(at) in waiting]
            return Queue(comparison, query, places, shown, back if is_local(back) else "")
    raise Http404


@csrf_exempt
@require_http_methods(["GET", "POST"])
def work_out_next(request: HttpRequest, system: AnySystem) -> HttpResponse:
    """A POST gets what is left of the queue. Without JavaScript, a GET is sent on through it."""
    queue, is_posted = _asked(request, system), request.method == "POST"
    if queue.places:
        column = queue.comparison.columns[queue.places[0]]
        with suppress(*REFUSED):
            if not work_out_alone(system, queue.comparison.on_equal_terms(column)):
                said = _("The figures of “%(name)s” could not be kept") % {"name": column.name}
                return fault(request, 503, "not_kept", said, _("Compare fewer builds."))
    if (rest := replace(queue, places=queue.places[1:])).places:
        return (
            HttpResponse(draw("compare/queue.html#step", rest))
            if is_posted
            else HttpResponseRedirect(rest.link)
        )
    if queue.shown:
        renew(queue.shown)
    if is_posted:
        return trigger_client_event(reswap(HttpResponse(), "none"), "closer-figures")
    return HttpResponseRedirect(queue.back or f"/compare?{queue.query}&lang={get_language()}")
