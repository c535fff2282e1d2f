"""Clear answers when a request cannot be served."""

import logging

from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from calculator.api.http import refuse
from calculator.translating import gettext as _

logger = logging.getLogger("django.request")


def fault(request: HttpRequest, status: int, code: str, title: str, advice: str) -> HttpResponse:
    """A page for people, JSON under /api/."""
    if request.path.startswith("/api/"):
        return refuse(status, code, f"{title}. {advice}")
    return render(request, "fault.html", {"title": title, "advice": advice}, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return fault(request, 404, "not_found", _("Nothing is here"), _("Check that the link was copied whole."))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return fault(request, 413, "too_large", _("The request is too large"), _("The limit is 256 KB."))
    return fault(request, 400, "bad_request", _("The request cannot be read"), _("Go back and try again."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Saving needs cookies. Allow them for this site, go back, reload the page and try again.")
    return fault(request, 403, "csrf", _("Nothing was changed"), advice)


class DatabaseFaultMiddleware(MiddlewareMixin):
    """A locked, full or unreachable database is a 503 on every route."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        logger.error("The database is unavailable: %s", exception)
        title, advice = _("The database is busy or full"), _("Nothing was changed. Try again in a moment.")
        response = fault(request, 503, "database_unavailable", title, advice)
        response["Retry-After"] = "5"
        return response
