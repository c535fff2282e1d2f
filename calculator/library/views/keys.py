"""Edit links and recovery links.

A link carries its secret after `#`, which browsers send to no server, proxy or referrer. The page that
it opens posts the secret: a script fills it in, and without one the link is pasted.
"""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from calculator.addresses import absolute
from calculator.language import is_local
from calculator.library import access, store
from calculator.library.access import personal
from calculator.library.models import LONGEST_NAME, Key, Library
from calculator.library.refusals import SaveRefused, answers_gone
from calculator.library.saving import see, whole
from calculator.library.writes import Write, write
from calculator.translating import gettext as _
from rules.inputs import tidy

MOST_KEYS = 50
form_page = require_http_methods(["GET", "HEAD", "POST"])


def _issued(request: HttpRequest, page: str, holder: Callable[[], dict[str, object]]) -> str:
    """A new link to `page`, for the item or library that `holder` names. A reload shows the same link."""

    def issue(write: Write) -> None:
        of = holder()
        if Key.objects.filter(**of).count() >= MOST_KEYS:
            message = _("There are %(most)s links already. Revoke one first.")
            raise SaveRefused(422, message % {"most": MOST_KEYS})
        label = tidy(request.POST.get("label", "")[:1000])[:LONGEST_NAME]
        access.issue_key(write.secret("key"), label=label, **of)

    secret = write(request, issue).secret("key")
    # It may have been revoked before the reload.
    return f"{absolute(request, page)}#{secret}" if access.find_key(secret) else ""


def _withdraw(request: HttpRequest, rows: QuerySet[Any]) -> None:
    """Taking a right away never waits for the password."""

    def delete(_write: Write) -> None:
        rows.delete()

    write(request, delete, needs_password=False)


def _stop_offering(request: HttpRequest) -> None:
    Library.objects.filter(browsers=access.browser_digest(request)).update(offer_recovery=False)


@form_page
@never_cache
@personal
@answers_gone
def edit_links(request: HttpRequest, kind: str, id: str) -> HttpResponse:
    saved = store.load(kind, id)
    access.require_owner(request, id)
    link = (
        _issued(request, f"{saved.address}/join", lambda: {"item_id": id}) if request.method == "POST" else ""
    )
    keys = Key.objects.filter(item=id, owns=False).order_by("id")
    context = {"item": saved, "link": link, "keys": keys, "base": f"{saved.address}/keys"}
    return render(request, "library/edit_links.html", context)


@require_POST
@answers_gone
def revoke_edit_link(request: HttpRequest, kind: str, id: str) -> HttpResponse:
    saved = store.load(kind, id)
    access.require_owner(request, id)
    _withdraw(request, Key.objects.filter(item=id, owns=False, id=whole(request.POST, "key") or 0))
    return see(request, f"{saved.address}/keys")


def _redeeming(
    request: HttpRequest, template: str, refused: SaveRefused | None, **context: object
) -> HttpResponse:
    # A refusal that may pass keeps the link in the form for another try.
    link = request.POST.get("link", "") if refused and refused.retry_after else ""
    response = render(request, template, {**context, "refused": refused, "link": link})
    return refused.mark(response) if refused else response


def _bad_link() -> SaveRefused:
    return SaveRefused(403, _("This link was revoked or was not copied whole."))


@form_page
@never_cache
@personal
@answers_gone
def join(request: HttpRequest, kind: str, id: str) -> HttpResponse:
    saved = store.load(kind, id)
    if request.method != "POST":
        return _redeeming(request, "library/join.html", None, item=saved)

    def redeem(_write: Write) -> None:
        key = access.find_key(request.POST.get("link", ""))
        if key is None or key.item_id != id:
            raise _bad_link()
        access.redeem_edit_key(request, key)

    try:
        write(request, redeem, needs_password=False)
    except SaveRefused as refused:
        return _redeeming(request, "library/join.html", refused, item=saved)
    return see(request, saved.address)


@form_page
@never_cache
@personal
@answers_gone
def recovery_links(request: HttpRequest) -> HttpResponse:
    def holder() -> dict[str, object]:
        library = access.open_library(request)
        _stop_offering(request)
        return {"library": library}

    link = _issued(request, "/builds/recover", holder) if request.method == "POST" else ""
    library, back = access.library_of(request), request.POST.get("next", "")
    context = {
        "link": link,
        "keys": library.keys.order_by("id") if library else [],
        "other_browsers": library.browsers.count() - 1 if library else 0,
        "base": "/builds/recovery",
        "back": back if is_local(back) else "/builds/",
    }
    return render(request, "library/recovery_links.html", context)


@require_POST
@answers_gone
def revoke_recovery_link(request: HttpRequest) -> HttpResponse:
    if library := access.library_of(request):
        _withdraw(request, library.keys.filter(id=whole(request.POST, "key") or 0))
    return see(request, "/builds/recovery")


@require_POST
@answers_gone
def disconnect_others(request: HttpRequest) -> HttpResponse:
    if library := access.library_of(request):
        _withdraw(request, library.browsers.exclude(digest=access.browser_digest(request)))
    return see(request, "/builds/recovery")


@require_POST
@answers_gone
def decline_recovery(request: HttpRequest) -> HttpResponse:
    if access.library_of(request):
        write(request, lambda _write: _stop_offering(request), needs_password=False)
    if is_local(form := request.GET.get("form", "")):
        # A whole live form was sent, and goes on to its own address to be shown as it was typed.
        return HttpResponseRedirect(form, status=307)
    back = request.POST.get("next", "")
    return see(request, back if is_local(back) else "/builds/")


@form_page
@never_cache
@personal
def recover(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _redeeming(request, "library/recover.html", None)

    def redeem(_write: Write) -> None:
        key = access.find_key(request.POST.get("link", ""))
        if key is None or key.library is None:
            raise _bad_link()
        access.merge_library(request, key.library)

    try:
        write(request, redeem, needs_password=False)
    except SaveRefused as refused:
        return _redeeming(request, "library/recover.html", refused)
    return see(request, "/builds/")
