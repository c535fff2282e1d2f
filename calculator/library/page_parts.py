"""The library's parts of calculator and comparison pages."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from calculator.language import asked_language
from calculator.library import access, password, store
from calculator.library.changes import changes
from calculator.library.models import LONGEST_AUTHOR, LONGEST_NAME, LONGEST_NOTES
from calculator.library.refusals import DATABASE_FAULTS
from calculator.library.revising import shows_as_saved
from calculator.library.saving import started_from, whole
from calculator.library.store import Saved
from calculator.library.writes import new_token
from calculator.live.page import page_address
from calculator.system import AnySystem

SAVE_PANEL_GAP = Markup("<!-- save panel -->")


def _is_using(request: HttpRequest) -> bool:
    """With `?use=1`, even someone who may edit the build is a visitor to it."""
    return "use" in request.GET or "use=1" in page_address(request, "")


def _own_author(request: HttpRequest) -> str:
    with suppress(*DATABASE_FAULTS):
        if library := access.library_of(request):
            return library.author
    return ""


def _saved_part(request: HttpRequest, kind: str, saved: Saved | None) -> dict[str, Any]:
    if saved is None and (id := request.POST.get("_build")):
        [saved] = store.load_many([(id, None)], kind)
    if saved is None or saved.deleted:
        return {}
    revision = started_from(request, saved)
    part = {
        "saved": saved,
        "id": saved.id,
        "revision": revision,
        "editable": None if _is_using(request) else access.holding(request, saved.id),
    }
    if part["editable"] and revision < saved.latest_revision:
        ends = store.load_many([(saved.id, revision), (saved.id, saved.latest_revision)], kind)
        [part["missed"]] = changes([end for end in ends if end])
        part["behind"] = True
    return part


def _language_query(request: HttpRequest) -> str:
    """A saved link names a language only if the page's own address did."""
    language = asked_language(request) if "lang=" in page_address(request, "") else None
    return f"?lang={language}" if language else ""


def _is_changed(context: Context, saved: Saved) -> bool:
    if not (calculation := context.get("calculation")):
        return bool(context.get("changed"))
    return not shows_as_saved(saved, calculation.inputs)


@pass_context
def save_panel(context: Context, kind: str, system: AnySystem, action: str) -> Markup:
    """Goes inside the live form. A kept page has a gap for it, since it holds one browser's tokens."""
    if context.get("is_kept"):
        return SAVE_PANEL_GAP
    return own_save_panel(
        context["request"], kind, system, action, context.get("saved"), context.get("save_refused")
    )


def own_save_panel(
    request: HttpRequest,
    kind: str,
    system: AnySystem,
    action: str,
    shown: Saved | None,
    refused: object = None,
) -> Markup:
    post = request.POST
    try:
        part = _saved_part(request, kind, shown)
    except DATABASE_FAULTS:
        # What was posted is enough to try the same save again.
        id = post.get("_build", "")
        part = {"id": id, "revision": whole(post, "_revision"), "editable": bool(id)}
    saved = part.get("saved")
    author = saved.author if saved and part["editable"] else _own_author(request)
    panel = {
        **part,
        "kind": kind,
        "system": system,
        "action": action + _language_query(request),
        "language_query": _language_query(request),
        "author_was": author,
        "author": post.get("_author", author),
        "longest_author": LONGEST_AUTHOR,
        "name": post.get("_name", saved.name if saved else ""),
        "notes": post.get("_notes", saved.notes if saved else ""),
        "refused": refused,
        "longest_name": LONGEST_NAME,
        "longest_notes": LONGEST_NOTES,
    }
    return Markup(render_to_string("library/save_panel.html", panel, request))


@pass_context
def saved_header(context: Context) -> Markup:
    """Goes above the live form of what is `saved`."""
    request: HttpRequest = context["request"]
    saved: Saved = context["saved"]
    header = {
        "saved": saved,
        "held": None,
        "form_base": context.get("form_base"),
        "changed": _is_changed(context, saved),
        "language_query": _language_query(request),
    }
    with suppress(*DATABASE_FAULTS):
        header["held"] = access.holding(request, saved.id)
    return Markup(render_to_string("library/saved_header.html", header, request))


# What `templating` gives every template.
GLOBALS = {
    "save_panel": save_panel,
    "saved_header": saved_header,
    "write_token": new_token,
    "asks_password": password.is_asked,
}
