"""The few words that a list shows of a saved thing, kept so that listing it calculates nothing."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any

from django.conf import settings
from pydantic import BaseModel

from calculator.library.models import Headline, Item
from calculator.library.store import Saved
from calculator.release import release
from calculator.system import AnySystem
from calculator.translating import get_language, override


class Wording(BaseModel):
    """The headline figure, whose it is and what it is measured under. Without a figure, `about` says why."""

    label: str = ""
    text: str = ""
    about: str = ""
    conditions: str = ""


class Gist(BaseModel):
    by_language: dict[str, Wording]
    # Of the headline figure. Only figures of one game and key can be ranked together.
    key: str = ""
    value: float | None = None
    level: int | None = None
    is_game: bool = False
    # The builds of a comparison, whose changes change it.
    members: list[str] = []

    @property
    def wording(self) -> Wording:
        return self.by_language[get_language()]


def in_every_language(worded: Callable[[], Wording]) -> dict[str, Wording]:
    found = {}
    for language, _name in settings.LANGUAGES:
        with override(language):
            found[language] = worded()
    return found


def gist_of_build(system: AnySystem, inputs: Any, result: Any) -> Gist:
    def worded() -> Wording:
        figure, conditions = system.figures(inputs, result)[0], " · ".join(system.conditions(inputs))
        return Wording(
            label=str(figure.label), text=figure.text, about=system.who(inputs), conditions=conditions
        )

    figure = system.figures(inputs, result)[0]
    return Gist(
        by_language=in_every_language(worded),
        key=figure.key,
        value=figure.value,
        level=system.level(inputs),
        is_game=system.defines_game(inputs),
    )


def stamp(revision: int, members: Iterable[Item | Saved | None] = ()) -> str:
    """Everything that a gist depends on. A new release may correct any figure."""
    states = [member and (member.latest_revision, member.deleted) for member in members]
    return hashlib.sha256(repr((release(), revision, states)).encode()).hexdigest()


def keep(gists: Iterable[tuple[str, str, Gist]]) -> None:
    """Each is an item's id, a stamp and the gist."""
    Headline.objects.bulk_create(
        (Headline(item_id=id, stamp=stamp, gist=gist.model_dump_json()) for id, stamp, gist in gists),
        update_conflicts=True,
        unique_fields=["item"],
        update_fields=["stamp", "gist"],
    )
