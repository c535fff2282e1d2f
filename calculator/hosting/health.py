"""`/healthz`, and what pages say of a damaged database."""

import logging
import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_safe

from calculator.faults import fault
from calculator.hosting.damage import damage_in, is_damage
from calculator.translating import gettext as _

logger = logging.getLogger("django.request")

PATIENCE_SECONDS = 0.03
RECHECK_SECONDS = 60
# After reading a sound file, rest this many times as long.
REST = 50


class _Inspector:
    """Reads the whole file when it has changed, and each minute. Of a large one, the next check tells."""

    def __init__(self) -> None:
        self._damage = ""
        self._seen: object = None
        self._rested_at = 0.0
        self._reading = Thread()

    def damage(self, file: Path) -> str:
        found, now = file.stat(), time.monotonic()
        seen = (found.st_ino, found.st_mtime_ns, now // RECHECK_SECONDS)
        if seen != self._seen and now >= self._rested_at and not self._reading.is_alive():
            self._seen = seen
            self._reading = Thread(target=self._read, args=[file], daemon=True)
            self._reading.start()
            self._reading.join(PATIENCE_SECONDS)
        return self._damage

    def _read(self, file: Path) -> None:
        start = time.thread_time()
        # A locked file is not a damaged one.
        with suppress(sqlite3.OperationalError):
            self._damage = damage_in(file)
        self._rested_at = 0 if self._damage else time.monotonic() + REST * (time.thread_time() - start)


_inspector = _Inspector()


def _damaged(request: HttpRequest, reason: object) -> HttpResponse:
    logger.error("The database is damaged (%s). Restore a backup: critlab restore FILE", reason)
    advice = _("Nothing was changed. Tell whoever runs this server to restore a backup.")
    return fault(request, 503, "database_damaged", _("The database is damaged"), advice)


class DamageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _damaged(request, exception) if is_damage(exception) else None


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    if connection.vendor == "sqlite" and (
        damage := _inspector.damage(Path(connection.settings_dict["NAME"]))
    ):
        return _damaged(request, damage)
    return HttpResponse("ok", content_type="text/plain")
