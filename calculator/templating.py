"""The Jinja environment: what every template can use."""

import re
from functools import cache
from typing import Any

from django.http import HttpRequest
from django.template import defaultfilters
from django.templatetags.static import static
from django.utils import translation
from django_htmx.jinja import htmx_script
from jinja2 import Environment
from jinja2.ext import Extension
from markupsafe import Markup

from calculator.compiling import DirectEnvironment, escaped
from calculator.display.macros import draw_once
from calculator.library import page_parts
from calculator.library.newer import newer_rules
from calculator.library.saving import being_changed
from calculator.reading.answer import answer_first
from calculator.sheets.panel import sheet_panel
from calculator.translating import gettext
from calculator.wiki.preview import link_preview


class Unindented(Extension):
    """Templates are indented for their readers, and pages are sent without it."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


def querystring(request: HttpRequest, **changes: object) -> str:
    """The request's own query with `changes`, of which None removes a name."""
    query = request.GET.copy()
    for name, value in changes.items():
        query.setlist(name, [] if value is None else [str(value)])
    return f"?{query.urlencode()}"


def translated(text: str, /, **values: object) -> Markup:
    """Jinja's own `gettext`, without its three calls through the template's context."""
    text = gettext(text)
    if "%" in text:
        text %= {name: escaped(value) for name, value in values.items()}
    return str.__new__(Markup, text)


def environment(**options: Any) -> Environment:
    jinja = DirectEnvironment(extensions=["jinja2.ext.i18n", Unindented], trim_blocks=True, **options)
    jinja.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.globals.update(
        _=translated,
        gettext=translated,
        static=cache(static),
        draw_once=draw_once,
        htmx_script=cache(htmx_script),
        querystring=querystring,
        link_preview=link_preview,
        answer_first=answer_first,
        sheet_panel=sheet_panel,
        being_changed=being_changed,
        newer_rules=newer_rules,
        **page_parts.GLOBALS,
    )
    jinja.filters.update(
        date=defaultfilters.date,
        linebreaksbr=defaultfilters.linebreaksbr,
        truncatechars=defaultfilters.truncatechars,
    )
    return jinja
