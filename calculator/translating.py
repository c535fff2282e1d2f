"""Django's translation, remembered: it is slow to find the language, and a page asks some 300 times."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import TYPE_CHECKING, cast

from django.conf import settings
from django.utils import translation
from django.utils.functional import lazy

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise

_language: ContextVar[str | None] = ContextVar("language", default=None)


def get_language() -> str:
    return _language.get() or translation.get_language() or settings.LANGUAGE_CODE


@contextmanager
def language_settled() -> Iterator[None]:
    """Meanwhile Django is not asked again, so the language may change only through `override`."""
    before = _language.set(translation.get_language())
    try:
        yield
    finally:
        _language.reset(before)


@contextmanager
def override(language: str) -> Iterator[None]:
    with translation.override(language), language_settled():  # noqa: TID251
        yield


@lru_cache(maxsize=10_000)
def _translated(language: str, text: str) -> str:
    with override(language):
        return translation.gettext(text)


def gettext(text: str) -> str:
    return _translated(get_language(), text)


gettext_lazy = cast("Callable[[str], _StrPromise]", lazy(gettext, str))
