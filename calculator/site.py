"""What surrounds the calculators: navigation, the front page and the health check."""

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from calculator.registry import SYSTEMS


def navigation(request: HttpRequest) -> dict[str, object]:
    return {"systems": SYSTEMS.values(), "language": get_language(), "languages": settings.LANGUAGES}


def absolute(request: HttpRequest, address: str) -> str:
    """The address as the outside world reaches it."""
    return (
        settings.CRITLAB_BASE_URL + address
        if settings.CRITLAB_BASE_URL
        else request.build_absolute_uri(address)
    )


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html")


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    return HttpResponse("ok", content_type="text/plain")
