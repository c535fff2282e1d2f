"""Keys and generated names, in the reader's language."""

from collections.abc import Mapping
from typing import Protocol

from calculator.catalog.names.characters import NAMES, label, name_of
from calculator.games.dnd5e.words import named
from calculator.translating import gettext as _
from rules.dnd5e.character.book import OTHER
from rules.dnd5e.character.model import Carried, Character, Pick
from rules.dnd5e.fields import Ability


class Part(Protocol):
    """Anything that results name: a step, a source, a pool, an option."""

    @property
    def path(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def key(self) -> str: ...


def own_name(key: str, name: str) -> str:
    """A part with a key was named by the rules; any other by the player, or not at all."""
    return label(name or key) if key else name


def listed_name(part: Part) -> str:
    """For a sentence that has colons and commas of its own: "Divine Smite (slot 2)"."""
    head, _slash, rest = (part.name or part.key).partition("/")
    if not (part.key and head in NAMES and rest.partition("/")[0] in NAMES):
        return part_name(part)
    return f"{name_of(head)} ({label(rest)})"


def part_name(part: Part) -> str:
    return own_name(part.key, part.name) or named(part.path, "")


def class_name(character: Character, key: str) -> str:
    own = (entry.name for entry in character.classes if entry.class_ == key == OTHER.key)
    return next(filter(None, own), "") or name_of(key)


def weapon_name(carried: Carried) -> str:
    name = carried.name or name_of(carried.weapon or "weapon")
    return f"{name} +{carried.magic}" if carried.magic and not carried.name else name


def increase_name(increase: Mapping[Ability, int]) -> str:
    return ", ".join(f"{name_of(ability)} +{by}" for ability, by in increase.items() if by)


def pick_name(pick: Pick) -> str:
    raised = increase_name(pick.increase)
    if not pick.take:
        return raised
    choice = name_of(pick.choice) if pick.choice and pick.choice not in pick.increase else ""
    details = ", ".join(filter(None, [choice, raised]))
    return f"{name_of(pick.take)} ({details})" if details else name_of(pick.take)


def level_name(level: int) -> str:
    return _("level %s") % level
