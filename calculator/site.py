"""What the frame of every page needs."""

from django.conf import settings
from django.http import HttpRequest

from calculator.registry import SYSTEMS
from calculator.translating import get_language


def navigation(request: HttpRequest) -> dict[str, object]:
    return {"systems": SYSTEMS.values(), "language": get_language(), "languages": settings.LANGUAGES}
