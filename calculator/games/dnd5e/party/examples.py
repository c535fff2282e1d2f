"""Parties that open in one click, and the characters that can be added to one."""

from collections.abc import Mapping, Sequence
from functools import cache

from calculator import catalog
from calculator.catalog import built_in
from calculator.catalog.names.characters import name_of
from calculator.display.words import Words
from calculator.forms.pickers import Suggestion
from calculator.translating import get_language
from calculator.translating import gettext_lazy as _
from rules.dnd5e import Build
from rules.dnd5e.character.book import BOOKS
from rules.dnd5e.character.defaults import default_character, usual_subclass
from rules.dnd5e.party import Member, Party

# Each choice of the menu is an edition and a class.
_CLASSES = {
    f"{edition}/{key}": (edition, key)
    for edition, book in BOOKS.items()
    for key in book.classes
    if key != "other"
}


def class_choices() -> Sequence[tuple[Words, Sequence[Suggestion]]]:
    return [
        (
            edition,
            [Suggestion(choice, name_of(key)) for choice, (of, key) in _CLASSES.items() if of == edition],
        )
        for edition in sorted(BOOKS, reverse=True)
    ]


def member_of(choice: str, level: int) -> Member:
    edition, key = _CLASSES[choice]
    character = default_character(edition, key, usual_subclass(edition, key))
    return Member(build=Build(level=level, character=character))


@cache
def _party(language: str, edition: str, level: int, monster_key: str) -> Party:
    """The monster and its attacks are named in the `language`."""
    monster = built_in.monsters().entries[monster_key]
    foe = catalog.foe(monster)
    members = tuple(member_of(f"{edition}/{key}", level) for key in ("fighter", "rogue", "cleric", "wizard"))
    return Party(members=members, target=monster.target(), rounds=4, foe=foe.build if foe else None)


def opening() -> Party:
    return _party(get_language(), "2024", 5, "young-blue-dragon.2024")


def examples() -> Mapping[str, tuple[Words, Party]]:
    return {
        "ogre": (_("Level 1 against an ogre"), _party(get_language(), "2014", 1, "ogre")),
        "young-dragon": (_("Level 5 against a young blue dragon"), opening()),
        "adult-dragon": (
            _("Level 11 against an adult red dragon"),
            _party(get_language(), "2014", 11, "adult-red-dragon"),
        ),
    }
