"""Export and import."""

import hashlib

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
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from calculator.library import access, archive, exporting, importing
from calculator.library.access import personal
from calculator.library.listing import matching
from calculator.library.models import Item
from calculator.library.references import with_what_they_hold
from calculator.library.refusals import SaveRefused
from calculator.library.store import ID
from calculator.library.writes import write
from calculator.translating import gettext as _
from rules.budget import Budget

# Charged before the work begins, so that the server takes it for a heavy request while it can still wait.
FILE_UNITS = 100_000


def _exported(request: HttpRequest) -> QuerySet[Item]:
    """The whole library, or what the list's search and filter select, with what that holds."""
    Budget().charge(FILE_UNITS)
    return with_what_they_hold(Item.objects.filter(id__in=matching(request).values("item")))


def _rights(request: HttpRequest) -> exporting.Rights:
    return {id: key is None for id, key in access.holdings(request).values_list("item", "key")}


def _id(request: HttpRequest, name: str) -> str:
    return text if ID.fullmatch(text := request.GET.get(name, "")) else ""


def _remaining(request: HttpRequest, items: QuerySet[Item]) -> QuerySet[Item]:
    """Parts go by id, so that a save between two downloads cannot move a build past both."""
    return items.filter(id__gt=_id(request, "after")).order_by("id")


@require_safe
@never_cache
def export(request: HttpRequest) -> HttpResponseBase:
    name = f"critlab-library-{timezone.now():%Y-%m-%d}"
    items, rights = _exported(request), _rights(request)
    if last := _id(request, "upto"):
        items, name = _remaining(request, items).filter(id__lte=last), f"{name}-part-{last}"
    else:
        items = items.order_by("-saved_at", "id")
        if "whole" not in request.GET and len(exporting.importable(items, rights)) < items.count():
            return HttpResponseRedirect(f"/builds/export/parts?{request.GET.urlencode()}".rstrip("?"))
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.json") or ""}
    return StreamingHttpResponse(
        exporting.written(items, rights), content_type="application/json", headers=headers
    )


@require_safe
@personal
def export_parts(request: HttpRequest) -> HttpResponse:
    items = _exported(request)
    remaining = _remaining(request, items)
    if (head := remaining.first()) is None:
        return HttpResponseRedirect("/builds/")
    fitting = exporting.importable(remaining, _rights(request))
    ids, total = fitting or [head.id], items.count()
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
    file: list[archive.Incoming] = []
    try:
        if not (upload := request.FILES.get("file")):
            raise archive.BadFile([_("Choose a file.")])
        content = upload.read(archive.LARGEST_FILE + 1)
        Budget().charge(FILE_UNITS)
        done = write(
            request,
            lambda _write: importing.take_in(request, file).model_dump_json(),
            upload=hashlib.sha256(content).hexdigest(),
            prepare=lambda: file.extend(archive.read(content)),
        )
    except archive.BadFile as bad:
        return render(request, "library/import.html", {**context, "problems": bad.problems}, status=422)
    except SaveRefused as refused:
        return refused.mark(
            render(request, "library/import.html", {**context, "problems": [refused.message]})
        )
    outcome = importing.Outcome.model_validate_json(done.outcome)
    return render(request, "library/imported.html", {"outcome": outcome})
