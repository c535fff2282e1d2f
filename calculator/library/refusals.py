"""Why a read or a write was turned down."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from calculator.api.http import View
from calculator.faults import fault
from calculator.translating import gettext as _

logger = logging.getLogger("django.request")

DATABASE_FAULTS = (OperationalError, InterfaceError)
PASSWORD_HEADER = "Critlab-Password"
_CODES = {
    401: "password_needed",
    403: "forbidden",
    409: "stale_revision",
    410: "deleted",
    422: "invalid",
    429: "too_many_writes",
    503: "database_unavailable",
    507: "storage_full",
}


class Gone(Exception):
    """The build or comparison was deleted."""


class SaveRefused(Exception):
    """Nothing was written. `field` names the save panel's field at fault, if one is."""

    def __init__(self, status: int, message: str, *, field: str = "", retry_after: int = 0) -> None:
        super().__init__(status, message)
        self.status = status
        self.code = _CODES[status]
        self.message = message
        self.field = field
        self.retry_after = retry_after

    def mark(self, response: HttpResponse) -> HttpResponse:
        """Give the page that shows this refusal its status and `Retry-After`."""
        response.status_code = self.status
        if self.retry_after:
            response["Retry-After"] = str(self.retry_after)
        return response


class PasswordRefused(SaveRefused):
    """The server's write password was not given, or not rightly."""

    def __init__(self, status: int, message: str, *, retry_after: int = 0) -> None:
        super().__init__(status, message, field="password", retry_after=retry_after)
        if status == 403:
            self.code = "wrong_password"

    def mark(self, response: HttpResponse) -> HttpResponse:
        if self.status == 401:
            response["WWW-Authenticate"] = PASSWORD_HEADER
        return super().mark(response)


@contextmanager
def database_faults_refused() -> Iterator[None]:
    try:
        yield
    except DATABASE_FAULTS as error:
        logger.error("The database is unavailable: %s", error)
        message = _("The database is busy or full. Try again in a moment.")
        raise SaveRefused(503, message, retry_after=5) from error


def answers_gone(view: Callable[..., HttpResponse]) -> View:
    """Turn `Gone` into the 410 page, and a refusal that no form shows into a page of its own."""

    @wraps(view)
    def answering(request: HttpRequest, *positional: Any, **named: Any) -> HttpResponse:
        try:
            return view(request, *positional, **named)
        except Gone:
            advice = _("Its owner can bring it back from “Deleted” in My builds.")
            return fault(request, 410, "deleted", _("This was deleted"), advice)
        except SaveRefused as refused:
            if isinstance(refused, PasswordRefused) and not request.path.startswith("/api/"):
                return refused.mark(_password_page(request, refused))
            title = _("Nothing was changed")
            return refused.mark(fault(request, refused.status, refused.code, title, refused.message))

    return answering


def _password_page(request: HttpRequest, refused: PasswordRefused) -> HttpResponse:
    """It sends the same write again, with the password."""
    fields = [(name, values) for name, values in request.POST.lists() if name != "_password"]
    return render(request, "library/password.html", {"refused": refused, "fields": fields})
