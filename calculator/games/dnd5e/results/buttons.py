"""Buttons in the results that edit the form."""

import json
from urllib.parse import urlencode

from markupsafe import Markup

from calculator.display.macros import draw
from calculator.translating import get_language
from calculator.translating import gettext as _
from rules.dnd5e.character.model import Carried, Pick


def _button(text: str, about: str, at: str, verb: str, argument: object) -> Markup:
    query = urlencode({"lang": get_language(), "at": at, "do": verb, "with": argument})
    return draw("dnd5e/results.html#button", text, about, f"/dnd5e/edit?{query}#output")


def switch(name: str, which: str | int, *, on: bool) -> Markup:
    """`which` is the key of a character's trait or the index of a typed feature."""
    at = "character" if isinstance(which, str) else "features"
    return _button(_("Switch on") if on else _("Switch off"), name, at, "on" if on else "off", which)


def take(name: str, choice: Pick | Carried, replaces: int | None) -> Markup:
    edit = {
        "list": "picks" if isinstance(choice, Pick) else "weapons",
        "index": replaces,
        "row": choice.model_dump(mode="json", exclude_defaults=True),
    }
    return _button(_("Take"), name, "character", "put", json.dumps(edit, separators=(",", ":")))


def heading(text: str) -> Markup:
    """For a column of buttons: only screen readers need it."""
    return draw("dnd5e/results.html#unseen", text)
