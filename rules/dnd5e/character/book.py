"""Everything that an edition offers, by key."""

from collections.abc import Mapping
from functools import cached_property

from rules.dnd5e.character.classes import (
    barbarian,
    bard,
    cleric,
    druid,
    fighter,
    monk,
    paladin,
    ranger,
    rogue,
    sorcerer,
    warlock,
    wizard,
)
from rules.dnd5e.character.effects import Trained
from rules.dnd5e.character.model import OTHER_CLASS
from rules.dnd5e.character.picks import common, feats, masteries, species, styles
from rules.dnd5e.character.spells.spell import spells
from rules.dnd5e.character.traits import CharacterClass, Pickable, Subclass, Trait
from rules.dnd5e.character.weapons import EDITIONS, Edition

_ANY_GEAR = Trained((), "light medium heavy shield", "")
# For a class that Critlab lacks, so that levels and proficiency still hold.
OTHER = CharacterClass(OTHER_CLASS, 8, _ANY_GEAR, _ANY_GEAR)
CLASSES = (
    barbarian.CLASS,
    bard.CLASS,
    cleric.CLASS,
    druid.CLASS,
    fighter.CLASS,
    monk.CLASS,
    paladin.CLASS,
    ranger.CLASS,
    rogue.CLASS,
    sorcerer.CLASS,
    warlock.CLASS,
    wizard.CLASS,
)
_PICKS = (*styles.STYLES, *feats.FEATS, *species.SPECIES, *(pick for each in CLASSES for pick in each.picks))


class Book:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.classes = {each.key: each for each in (*CLASSES, OTHER)}
        self.subclasses: Mapping[str, Mapping[str, Subclass]] = {
            key: {sub.key: sub for sub in each.subclasses if edition in sub.editions}
            for key, each in self.classes.items()
        }
        self.picks: Mapping[str, Pickable] = {pick.key: pick for pick in _PICKS if edition in pick.editions}
        self.common = self._own(common.TRAITS)
        self.masteries = self._own(masteries.MASTERIES)
        self.spells = spells(edition)
        self._traits_of = {
            (key, subclass and subclass.key): self._own(
                (*each.traits, *(subclass.traits if subclass else ()))
            )
            for key, each in self.classes.items()
            for subclass in (None, *self.subclasses[key].values())
        }

    def _own(self, traits: tuple[Trait, ...]) -> list[Trait]:
        return [trait for trait in traits if self.edition in trait.editions]

    def traits_of(self, class_key: str, subclass: str | None = None) -> list[Trait]:
        """At any level, in the order written."""
        return self._traits_of[class_key, subclass]

    def subclass_level(self, class_key: str, subclass: str) -> int:
        """In 2024 every subclass comes at level 3."""
        traits = self._own(self.subclasses[class_key][subclass].traits)
        return 3 if self.edition == "2024" else min(3, *(trait.level for trait in traits))

    @cached_property
    def traits(self) -> list[tuple[str | None, str | None, Trait]]:
        """Every trait, with its class and subclass if it has them."""
        found: list[tuple[str | None, str | None, Trait]] = []
        for key, each in self.classes.items():
            found += [(key, None, trait) for trait in self._own(each.traits)]
            for subclass in self.subclasses[key].values():
                found += [(key, subclass.key, trait) for trait in self._own(subclass.traits)]
        found += [(pick.of_class, None, pick) for pick in self.picks.values()]
        return found + [(None, None, trait) for trait in (*self.common, *self.masteries)]


BOOKS: Mapping[Edition, Book] = {edition: Book(edition) for edition in EDITIONS}
# Of either edition, so that a change of edition never refuses a character for what it does not use.
SWITCHES = frozenset(
    key for book in BOOKS.values() for key in (*book.spells, *(trait.key for _, _, trait in book.traits))
)
