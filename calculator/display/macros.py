"""Drawing with a template's macro from Python."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from markupsafe import Markup

from calculator.translating import get_language


@cache
def _macro(address: str) -> Callable[..., Markup]:
    file, _hash, name = address.partition("#")
    module = cast(Jinja2, engines["jinja2"]).env.get_template(file).module
    return cast(Callable[..., Markup], getattr(module, name))


def draw(address: str, *arguments: object) -> Markup:
    """`address` is a template and one of its macros: `forms/fields.html#text`."""
    return _macro(address)(*arguments)


@lru_cache(maxsize=64)
def _drawn(language: str, address: str, *arguments: Hashable) -> Markup:
    return draw(address, *arguments)


def draw_once(address: str, *arguments: Hashable) -> Markup:
    """For markup that is the same on every request in one language, such as a list of examples."""
    return _drawn(get_language(), address, *arguments)
