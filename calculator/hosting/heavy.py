"""Telling a heavy request from a light one by the work that it charges, while it runs."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse

from calculator.faults import fault
from calculator.translating import gettext as _
from rules.budget import watched

# Where `critlab serve` puts a function to ask with the client's address. Other servers have none.
MAY_GO_ON = "critlab.may_go_on"
_METER = "critlab.meter"
LIGHT_UNITS = 80_000
UNITS_PER_BODY_BYTE = 0.5

_WRITES = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b")


class PutOff(Exception):
    """Other heavy requests have every core."""


@dataclass
class _Meter:
    may_go_on: Callable[[], bool]
    units: float = 0
    allowed: bool | None = None

    def count(self, units: float) -> None:
        self.units += units
        if self.allowed is None and self.units > LIGHT_UNITS:
            self.allowed = self.may_go_on()
        if self.allowed is False:
            raise PutOff

    def see_query(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        """What has written is never put off, since running it again would write twice."""
        if _WRITES.match(sql):
            self.count(0)
            self.allowed = True
        return execute(sql, *arguments)


def is_put_off(request: HttpRequest | None) -> bool:
    meter = request and request.META.get(_METER)
    return isinstance(meter, _Meter) and meter.allowed is False


class HeavyWorkMiddleware:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (ask := request.META.get(MAY_GO_ON)):
            return self.respond(request)
        meter = request.META[_METER] = _Meter(lambda: ask(request.META.get("REMOTE_ADDR", "")))
        try:
            meter.count(int(request.META.get("CONTENT_LENGTH") or 0) * UNITS_PER_BODY_BYTE)
        except PutOff:
            return _busy(request)
        with watched(meter.count), connection.execute_wrapper(meter.see_query):
            return self.respond(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _busy(request) if isinstance(exception, PutOff) else None


def _busy(request: HttpRequest) -> HttpResponse:
    advice = _("Nothing was changed. Try again in a moment.")
    response = fault(request, 503, "server_busy", _("The server is busy with large calculations"), advice)
    response["Retry-After"] = "5"
    return response
