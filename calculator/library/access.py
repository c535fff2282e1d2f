"""Who may do what. Every check of a cookie or a key is here."""

import hashlib
import re
from functools import wraps
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.crypto import get_random_string

from calculator.api.http import View
from calculator.library import password
from calculator.library.models import Arrival, Browser, Holding, Key, Library
from calculator.library.refusals import SaveRefused
from calculator.translating import gettext as _

COOKIE = "critlab_library"
# The most that browsers allow.
COOKIE_AGE = 400 * 24 * 3600
# Letters and digits only, which chat programs neither cut off nor read as formatting.
SECRET_LENGTH = 32
SECRET = re.compile(rf"(?<![A-Za-z0-9])[A-Za-z0-9]{{{SECRET_LENGTH}}}(?![A-Za-z0-9])")


def digest(secret: str) -> str:
    """Secrets are random and long, so they need neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _cookie(request: HttpRequest) -> str:
    value = request.COOKIES.get(COOKIE, "")
    return value if SECRET.fullmatch(value) else ""


def browser_digest(request: HttpRequest) -> str:
    return digest(_cookie(request))


def library_of(request: HttpRequest) -> Library | None:
    return Library.objects.filter(browsers=browser_digest(request)).first() if _cookie(request) else None


def offer_cookie(request: HttpRequest, secret: str) -> None:
    """For a browser that has none. `keep_cookie` then sends it."""
    # A cookie that is unknown here is kept: servers on one host share it, whatever their ports.
    request.COOKIES[COOKIE] = _cookie(request) or secret


def open_library(request: HttpRequest) -> Library:
    """This browser's library, begun if it has none."""
    if library := library_of(request):
        return library
    offer_cookie(request, get_random_string(SECRET_LENGTH))
    browser, _new = Browser.objects.get_or_create(
        digest=browser_digest(request), defaults={"library": Library.objects.create}
    )
    return browser.library


def keep_cookie(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    secure = request.is_secure() or settings.CRITLAB_BASE_URL.startswith("https:")
    for name in (COOKIE, password.COOKIE):
        if (value := request.COOKIES.get(name, "")).isascii() and value.isalnum():
            response.set_cookie(name, value, max_age=COOKIE_AGE, httponly=True, samesite="Lax", secure=secure)
    patch_cache_control(response, private=True, no_cache=True)
    return response


def personal(view: View) -> View:
    """A page that depends on who asks: it renews the cookie and stays out of shared caches."""

    @wraps(view)
    def renewing(request: HttpRequest, *positional: Any, **named: Any) -> HttpResponse:
        return keep_cookie(request, view(request, *positional, **named))

    return renewing


def holdings(request: HttpRequest) -> QuerySet[Holding]:
    if not _cookie(request):
        return Holding.objects.none()
    return Holding.objects.filter(library__browsers=browser_digest(request))


def holding(request: HttpRequest, id: str) -> Holding | None:
    return holdings(request).select_related("library").filter(item=id).first()


def require_editor(request: HttpRequest, id: str) -> None:
    if holding(request, id) is None:
        message = _(
            "This browser may not change it. Save a copy of your own, or ask the owner for an edit link."
        )
        raise SaveRefused(403, message)


def require_owner(request: HttpRequest, id: str) -> None:
    held = holding(request, id)
    if held is None or not held.owns:
        raise SaveRefused(403, _("Only its owner can do this."))


def issue_key(secret: str, **fields: Any) -> None:
    Key.objects.create(digest=digest(secret), **fields)


def find_key(text: str) -> Key | None:
    """The key whose secret ends `text`: a pasted link, or the secret alone."""
    found = SECRET.findall(text[-1000:])
    return Key.objects.filter(digest=digest(found[-1])).first() if found else None


def redeem_edit_key(request: HttpRequest, key: Key) -> None:
    through = None if key.owns else key
    held, new = Holding.objects.get_or_create(
        library=open_library(request), item_id=key.item_id, defaults={"key": through}
    )
    if not new and not held.owns:
        held.key = through
        held.save()


def merge_library(request: HttpRequest, recovered: Library) -> None:
    """Make this browser's library and `recovered` one, with the stronger right to what both hold."""
    own = open_library(request)
    if own == recovered:
        return
    recovered.holdings.filter(item__in=own.holdings.filter(key=None).values("item")).update(key=None)
    own.holdings.exclude(item__in=recovered.holdings.values("item")).update(library=recovered)
    Arrival.objects.bulk_create(
        (Arrival(library=recovered, source=one.source, item_id=one.item_id) for one in own.arrivals.all()),
        ignore_conflicts=True,
    )
    own.browsers.update(library=recovered)
    own.keys.update(library=recovered)
    own.delete()
