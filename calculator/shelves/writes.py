"""Making and changing shelves. A refused change comes back with everything that was typed and ticked."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from calculator.library import access, store
from calculator.library.access import personal
from calculator.library.listing import listed
from calculator.library.models import Item
from calculator.library.refusals import DATABASE_FAULTS, SaveRefused, answers_gone
from calculator.library.revising import changed, save_over
from calculator.library.saving import create_own, posted_naming, revise_posted, see, whole
from calculator.library.store import SHELF, Saved
from calculator.library.writes import Write, write
from calculator.live.page import with_query
from calculator.shelves import editing
from calculator.shelves.editing import Rows, ticked
from calculator.shelves.pages import table_context
from calculator.translating import gettext as _

MOST_OFFERED = 50
form_page = require_http_methods(["GET", "HEAD", "POST"])


def _added(post: QueryDict, rows: Rows) -> Rows:
    ids = [*ticked(post), *editing.linked(str(post.get("links", "")))]
    return editing.with_added(rows, ids, editing.typed_tags(str(post.get("tags", "")), rows))


def _rows_after(post: QueryDict, rows: Rows) -> Rows:
    verb, ids = post.get("do"), ticked(post)
    if verb == "add":
        if not (ids or str(post.get("links", "")).strip()):
            raise SaveRefused(422, _("Paste a link first."), field="links")
        return _added(post, rows)
    if not ids:
        raise SaveRefused(422, _("Tick some rows first."))
    if verb == "remove":
        return editing.without(rows, ids)
    if not (tags := editing.typed_tags(str(post.get("tags", "")), rows)):
        raise SaveRefused(422, _("Type a tag first."), field="tags")
    return (editing.untagged if verb == "untag" else editing.tagged)(rows, ids, tags)


def _change(request: HttpRequest, id: str) -> Saved:
    latest = store.latest_for_writing(SHELF, id)
    access.require_editor(request, id)
    if request.POST.get("do") != "rename":
        rows = _rows_after(request.POST, latest.content["rows"])
        return save_over(latest, changed(latest, latest.naming, {"rows": rows}))
    [base] = store.load_many([(id, whole(request.POST, "_revision"))], SHELF)
    return revise_posted(request, latest, posted_naming(request.POST), (base or latest).content)


def _view_asked(post: QueryDict) -> str:
    """Filters are posted with the ticks, and go on into an address without the form's secrets."""
    names = ("q", "game", "author", "level", "tag", "sort", "tags")
    asked = {name: str(post[name]) for name in names if post.get(name)}
    ticks = {name: post.getlist(name) for name in ("b", "c")}
    return urlencode({**asked, **ticks}, doseq=True)


def _attempt(
    request: HttpRequest, act: Callable[[Write], str], page: Callable[[SaveRefused | None], HttpResponse]
) -> HttpResponse:
    if request.method != "POST":
        return page(None)
    try:
        return see(request, write(request, act).outcome)
    except SaveRefused as refused:
        return refused.mark(page(refused))


@form_page
@personal
@answers_gone
def edit(request: HttpRequest, id: str) -> HttpResponse:
    shelf = store.load(SHELF, id)
    access.require_editor(request, id)
    if request.method == "POST" and "do" not in request.POST:
        return see(request, with_query(f"{shelf.address}/edit", _view_asked(request.POST)))

    def change(_write: Write) -> str:
        saved = _change(request, id)
        # The filter and the order stay as they were.
        query = request.GET.copy()
        query["done"] = str(saved.revision if saved.revision > shelf.revision else 0)
        query.pop("lang", None)
        return with_query(f"{shelf.address}/edit", query.urlencode())

    def page(refused: SaveRefused | None) -> HttpResponse:
        return render(request, "shelves/edit.html", table_context(request, shelf) | {"refused": refused})

    return _attempt(request, change, page)


@form_page
@personal
@answers_gone
def put_on_shelf(request: HttpRequest) -> HttpResponse:
    """What is ticked or pasted goes on one of this browser's shelves, or on a new one."""
    post = request.POST

    def put(_write: Write) -> str:
        if not (id := post.get("shelf")):
            return create_own(request, SHELF, None, posted_naming(post), {"rows": _added(post, {})}).address
        latest = store.latest_for_writing(SHELF, id)
        access.require_editor(request, id)
        rows = _added(post, latest.content["rows"])
        return save_over(latest, changed(latest, latest.naming, {"rows": rows})).address

    def page(refused: SaveRefused | None) -> HttpResponse:
        ids = ticked(post or request.GET)
        context: dict[str, Any] = {"refused": refused, "ids": ids, "names": {}, "shelves": [], "author": ""}
        with suppress(*DATABASE_FAULTS):
            context["names"] = dict(Item.objects.filter(id__in=ids, deleted=False).values_list("id", "name"))
            shelves = listed(request).filter(item__kind=SHELF, item__deleted=False)[
                : MOST_OFFERED * bool(ids)
            ]
            context["shelves"] = [held.item for held in shelves]
            context["author"] = library.author if (library := access.library_of(request)) else ""
        return render(request, "shelves/new.html", context)

    return _attempt(request, put, page)
