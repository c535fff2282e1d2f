"""Keeping what was worked out in Django's cache, apart for each release and language."""

import hashlib
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from django.core.cache import cache

from calculator.release import release
from calculator.translating import get_language

# Compressed, as the file cache stores it. Times the cache's `MAX_ENTRIES`, this bounds its bytes.
LARGEST_ENTRY = 200_000
# A full disk or a torn file costs only the saving.
_CACHE_FAULTS = (OSError, zlib.error, pickle.UnpicklingError)

Value = TypeVar("Value")


def common_key_of(*parts: object) -> str:
    """For what is the same in every language."""
    return hashlib.sha256(repr((release(), parts)).encode()).hexdigest()[:32]


def key_of(*parts: object) -> str:
    return common_key_of(get_language(), parts)


def found(key: str) -> Any:
    """None if nothing is kept."""
    with suppress(*_CACHE_FAULTS):
        return cache.get(key)


def keep(key: str, value: object) -> None:
    if len(zlib.compress(pickle.dumps(value))) <= LARGEST_ENTRY:
        with suppress(*_CACHE_FAULTS):
            cache.set(key, value)


def kept(key: str, make: Callable[[], Value], still_true: Callable[[], bool] = lambda: True) -> Value:
    """`still_true` is asked once a value is made: what `key` stands for may have changed meanwhile."""
    if (value := found(key)) is None:
        value = make()
        if still_true():
            keep(key, value)
    return cast(Value, value)
