"""My builds, with export and import."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseRedirect,
    StreamingHttpResponse,
)
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from calculator.library import access, archive, exporting, importing
from calculator.library.access import personal
from calculator.library.models import Holding, Item
from calculator.library.naming import folded
from calculator.library.refusals import SaveRefused, database_faults_refused
from calculator.library.store import ID, address_of
from calculator.library.throttle import take_token
from calculator.registry import SYSTEMS
from rules.inputs import tidy

ITEMS_A_PAGE = 25
MOST_SEARCH_WORDS = 10


def _held(request: HttpRequest) -> QuerySet[Holding]:
    """Newest first. What is deleted is left to its owner."""
    held = access.holdings(request).exclude(item__deleted=True, key__isnull=False)
    return held.select_related("item").defer("item__search_text").order_by("-item__saved_at", "item")


def _matching(request: HttpRequest) -> QuerySet[Holding]:
    held = _held(request)
    if request.GET.get("system") in SYSTEMS:
        held = held.filter(item__system=request.GET["system"])
    for word in folded(tidy(request.GET.get("q", "")[:200])).split()[:MOST_SEARCH_WORDS]:
        held = held.filter(item__search_text__contains=word)
    return held


@require_safe
@personal
def my_builds(request: HttpRequest) -> HttpResponse:
    in_bin = request.GET.get("show") == "deleted"
    page = Paginator(_matching(request).filter(item__deleted=in_bin), ITEMS_A_PAGE).get_page(
        request.GET.get("page")
    )
    deleted = _held(request).filter(item__deleted=True)
    just_deleted = request.GET.get("deleted", "")
    undo = deleted.filter(item=just_deleted).first() if ID.fullmatch(just_deleted) else None
    context = {
        "page": page,
        "rows": [
            (held, address_of(held.item.kind, held.item_id), SYSTEMS[held.item.system]) for held in page
        ],
        "in_bin": in_bin,
        "deleted_count": deleted.count(),
        "undo": undo and {"name": undo.item.name, "address": address_of(undo.item.kind, undo.item_id)},
        "query": request.GET.get("q", ""),
        "chosen": request.GET.get("system", ""),
        "library": access.library_of(request),
    }
    return render(request, "library/my_builds.html", context)


def _exported(request: HttpRequest) -> QuerySet[Item]:
    """The whole library, or what the list's search and filter select."""
    return Item.objects.filter(id__in=_matching(request).values("item"))


def _id(request: HttpRequest, name: str) -> str:
    return text if ID.fullmatch(text := request.GET.get(name, "")) else ""


def _remaining(request: HttpRequest) -> QuerySet[Item]:
    """Parts go by id, so that a save between two downloads cannot move a build past both."""
    return _exported(request).filter(id__gt=_id(request, "after")).order_by("id")


@require_safe
@never_cache
def export(request: HttpRequest) -> HttpResponseBase:
    name = f"critlab-library-{timezone.now():%Y-%m-%d}"
    if last := _id(request, "upto"):
        items, name = _remaining(request).filter(id__lte=last), f"{name}-part-{last}"
    else:
        items = _exported(request).order_by("-saved_at", "id")
        if "whole" not in request.GET and len(exporting.importable(items)) < items.count():
            return HttpResponseRedirect(f"/builds/export/parts?{request.GET.urlencode()}".rstrip("?"))
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.json") or ""}
    return StreamingHttpResponse(exporting.written(items), content_type="application/json", headers=headers)


@require_safe
@personal
def export_parts(request: HttpRequest) -> HttpResponse:
    remaining = _remaining(request)
    if (head := remaining.first()) is None:
        return HttpResponseRedirect("/builds/")
    fitting = exporting.importable(remaining)
    ids, total = fitting or [head.id], _exported(request).count()
    done = total - remaining.count()
    context = {
        "first": done + 1,
        "last": done + len(ids),
        "total": total,
        "upto": ids[-1],
        "oversized": None if fitting else head,
    }
    return render(request, "library/export_parts.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def import_(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"megabytes": archive.LARGEST_FILE >> 20}
    if request.method != "POST":
        return render(request, "library/import.html", context)
    try:
        if not (upload := request.FILES.get("file")):
            raise archive.BadFile([_("Choose a file.")])
        with database_faults_refused():
            # Before the file is checked, which is the costly part.
            take_token(request)
            outcome = importing.take_in(request, archive.read(upload.read(archive.LARGEST_FILE + 1)))
    except archive.BadFile as bad:
        return render(request, "library/import.html", {**context, "problems": bad.problems}, status=422)
    except SaveRefused as refused:
        return refused.mark(
            render(request, "library/import.html", {**context, "problems": [refused.message]})
        )
    return render(request, "library/imported.html", {"outcome": outcome})
