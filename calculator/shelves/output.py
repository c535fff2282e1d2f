"""A shelf in a wiki: as a table, a file or a frame. Each shows the filter and order of its address."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header, urlencode
from django.utils.text import slugify
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe
from pydantic_core import to_json

from calculator.compare import rows as compared
from calculator.faults import fault
from calculator.library.refusals import Gone, answers_gone
from calculator.library.store import SHELF, load
from calculator.live.page import with_query
from calculator.shelves.pages import table_context
from calculator.shelves.rows import ORDERS, Row, View, shelf_rows
from calculator.translating import gettext as _
from calculator.wiki import tables
from calculator.wiki.data import as_csv, guarded, score
from calculator.wiki.formats import FORMATS
from calculator.wiki.panel import Offer, Snippet, frame
from calculator.wiki.sheet import Links
from calculator.wiki.tables import Cell, Grid, Markup

Writer = Callable[[Links, Sequence[Row]], str]
_VIEW = ("q", "game", "author", "level", "tag", "sort")


def _game(row: Row) -> str:
    return " · ".join(filter(None, [row.game, row.kind]))


def _date(row: Row) -> str:
    return f"{row.living.saved_at:%Y-%m-%d}" if row.living else ""


def _measure(row: Row) -> str:
    """What the figure is, and what it is measured under."""
    return " · ".join(filter(None, [row.wording.label, row.wording.about, row.wording.conditions]))


def _columns(links: Links, rows: Sequence[Row]) -> dict[str, list[Cell]]:
    texts: dict[Any, Callable[[Row], str]] = {
        ORDERS["author"].title: lambda row: row.author,
        ORDERS["game"].title: _game,
        ORDERS["level"].title: lambda row: "" if row.level is None else str(row.level),
        ORDERS["figure"].title: lambda row: row.wording.text,
        _("What it measures"): _measure,
        ORDERS["tags"].title: lambda row: ", ".join(row.tags),
        ORDERS["date"].title: _date,
    }
    names = [Cell(row.name, link=links.to(row.address)) for row in rows]
    return {_("Name"): names} | {
        str(title): [Cell(text(row)) for row in rows] for title, text in texts.items()
    }


def _write_table(markup: Markup, links: Links, rows: Sequence[Row]) -> str:
    """A column that is empty in every row is left out."""
    columns = {
        title: cells
        for title, cells in _columns(links, rows).items()
        if any(cell.text for cell in cells) or not cells
    }
    grid = Grid(links.saved.name, list(map(Cell, columns)), list(zip(*columns.values(), strict=True)))
    source = markup.link(links.to(links.saved.address), markup.literal(_("This shelf as it is now")))
    return "\n".join([*markup.table(grid), "", source, ""])


def _write_csv(links: Links, rows: Sequence[Row]) -> str:
    columns = {
        title: [guarded(cell.text) for cell in cells] for title, cells in _columns(links, rows).items()
    }
    figures = (compared.Cell(row.wording.text, row.value) for row in rows)
    columns[str(ORDERS["figure"].title)] = list(map(score, figures))
    columns[_("Link")] = [links.to(row.address) for row in rows]
    return as_csv([list(columns), *zip(*columns.values(), strict=True)])


def _described(links: Links, row: Row) -> dict[str, Any]:
    item, wording = row.living, row.wording
    figure = {"label": wording.label, "text": wording.text, "value": row.value}
    return {
        "id": row.id,
        "url": links.to(row.address) or None,
        "name": row.name,
        "author": row.author,
        "kind": item and item.kind,
        "system": item and item.system,
        "revision": item and item.latest_revision,
        "saved_at": item and item.saved_at,
        "level": row.level,
        "figure": figure if wording.text else None,
        "tags": row.tags,
    }


def _write_json(links: Links, rows: Sequence[Row]) -> str:
    shelf = links.saved
    about = {"id": shelf.id, "kind": shelf.kind, **shelf.naming.model_dump(), "revision": shelf.revision}
    return (
        to_json(about | {"url": links.source, "rows": [_described(links, row) for row in rows]}).decode()
        + "\n"
    )


WRITERS: dict[str, Writer] = {
    "mediawiki": partial(_write_table, tables.MediaWiki()),
    "dokuwiki": partial(_write_table, tables.DokuWiki()),
    "md": partial(_write_table, tables.Markdown()),
    "bbcode": partial(_write_table, tables.BBCode()),
    "csv": _write_csv,
    "json": _write_json,
}


def _unlisted(response: HttpResponse, *, waiting: bool = False) -> HttpResponse:
    """While figures wait, a browser asks again by itself, and each request works out more."""
    response["X-Robots-Tag"] = "noindex"
    response["Cache-Control"] = "no-cache"
    if waiting:
        response["Refresh"] = response["Retry-After"] = "1"
    return response


def _not_yet(request: HttpRequest) -> HttpResponse:
    """A table is pasted once and kept, so it is never given with figures missing."""
    advice = _("Ask again in a moment: each request works out more of them.")
    title = _("The figures of this shelf are being worked out")
    return _unlisted(fault(request, 503, "working", title, advice), waiting=True)


@require_safe
@answers_gone
def export(request: HttpRequest, extension: str, id: str, revision: int | None = None) -> HttpResponse:
    shelf, format = load(SHELF, id, revision), FORMATS[extension]
    rows = shelf_rows(shelf)
    if any(row.is_waiting for row in rows):
        return _not_yet(request)
    text = WRITERS[extension](Links(request, shelf), View.asked(request).shown(rows))
    name = f"{slugify(shelf.name, allow_unicode=True)[:50] or id}-r{shelf.revision}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(format.download, name) or ""}
    return _unlisted(HttpResponse(text, content_type=format.content_type, headers=headers))


@xframe_options_exempt
@csp_replace({"frame-ancestors": None})
@require_safe
def embed(request: HttpRequest, **where: Any) -> HttpResponse:
    """It words its own refusals, since the site's fault page cannot be framed."""
    try:
        context = table_context(request, load(SHELF, **where))
    except Gone:
        return render(request, "shelves/embed.html", {"absence": _("This was deleted")}, status=410)
    except Http404:
        return render(request, "shelves/embed.html", {"absence": _("Nothing is here")}, status=404)
    return _unlisted(render(request, "shelves/embed.html", context), waiting=bool(context["waiting"]))


@require_safe
@answers_gone
def share(request: HttpRequest, id: str, revision: int | None = None) -> HttpResponse:
    shelf = load(SHELF, id, revision)
    rows, links = shelf_rows(shelf), Links(request, shelf)
    if any(row.is_waiting for row in rows):
        return _not_yet(request)
    shown, pinned = View.asked(request).shown(rows), revision is not None
    query = urlencode({name: value for name in _VIEW if (value := request.GET.get(name))})

    def viewed(address: str) -> str:
        return with_query(address, query) if query else address

    framed = viewed(links.output("embed", pinned=pinned))
    live = [
        Snippet("link", _("Link"), viewed(links.page(pinned=pinned))),
        Snippet("iframe", "iframe", frame(framed, shelf.name, min(160 + 60 * len(shown), 800)), framed),
    ]
    pasted = [
        # A byte-order mark belongs in a file, and not on the clipboard.
        Snippet(
            extension,
            FORMATS[extension].title,
            writer(links, shown).removeprefix("\ufeff"),
            viewed(links.output(f"export.{extension}", pinned=pinned)),
        )
        for extension, writer in WRITERS.items()
        if extension != "json"
    ]
    offers = [
        Offer(_("Link and frame"), _("Their rows follow the latest revision of each build."), live),
        Offer(
            _("Tables"),
            _("A table keeps today’s figures. Its names link to the builds as they are now."),
            pasted,
        ),
    ]
    context = {"shelf": shelf, "offers": offers, "shown": len(shown), "total": len(rows)}
    return _unlisted(render(request, "shelves/share.html", context))
