"""`CRITLAB_WRITE_PASSWORD`: a browser gives it once, and a program with every write."""

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac

from calculator.library.refusals import PASSWORD_HEADER, PasswordRefused
from calculator.library.throttle import seconds_to_wait
from calculator.translating import gettext as _

COOKIE = "critlab_writer"
GUESSES_A_MINUTE = 10


def _pass() -> str:
    """What the cookie holds. A new password makes every browser ask again."""
    return salted_hmac("write password", settings.CRITLAB_WRITE_PASSWORD, algorithm="sha256").hexdigest()


def is_asked(request: HttpRequest) -> bool:
    """Whether this browser has yet to give the password."""
    return bool(settings.CRITLAB_WRITE_PASSWORD) and not constant_time_compare(
        request.COOKIES.get(COOKIE, ""), _pass()
    )


def _check(request: HttpRequest, given: bytes) -> None:
    # The guess is paid for before it is judged, so that many sent at once cannot pass the limit.
    with transaction.atomic():
        wait = seconds_to_wait(request, "guesses", GUESSES_A_MINUTE)
        right = constant_time_compare(given.strip(), settings.CRITLAB_WRITE_PASSWORD.strip())
        transaction.set_rollback(right)
    if wait:
        message = _("Too many wrong passwords. Try again in %(seconds)s s.") % {"seconds": wait}
        raise PasswordRefused(429, message, retry_after=wait)
    if not right:
        raise PasswordRefused(403, _("That is not this server’s password."))


def require_of_browser(request: HttpRequest) -> None:
    """`access.keep_cookie` then sends the cookie."""
    if not is_asked(request):
        return
    if not (given := request.POST.get("_password", "")):
        raise PasswordRefused(401, _("Saving on this server needs its password."))
    _check(request, given.encode())
    request.COOKIES[COOKIE] = _pass()


def require_of_program(request: HttpRequest) -> None:
    if not settings.CRITLAB_WRITE_PASSWORD:
        return
    if not (given := request.headers.get(PASSWORD_HEADER, "")):
        message = _("Send this server’s password in the header “%(header)s”.") % {"header": PASSWORD_HEADER}
        raise PasswordRefused(401, message)
    # WSGI hands a header's bytes over as Latin-1.
    _check(request, given.encode("latin-1", "replace"))
