"""The built-in catalogues, made once: from the rules, and from what the build wrote into data/."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, Generic, TypeVar

from calculator.catalog.defences import DEFENCES, read_defences
from calculator.catalog.entries import Entry, Monster, Move, Species, Spell, Weapon
from calculator.catalog.names.spells import SPELL_ALIASES, SPELL_NAMES
from calculator.catalog.names.weapons import WEAPON_ALIASES, WEAPON_NAMES
from calculator.catalog.records import records
from calculator.display.words import Words
from calculator.translating import override
from rules.dnd5e.character.spells.spell import EDITIONS, Edition
from rules.dnd5e.character.spells.spell import spells as spells_of
from rules.dnd5e.character.spells.strikes import Numbers, plain_steps
from rules.dnd5e.character.weapons import WEAPONS

E = TypeVar("E", bound=Entry)


class Catalogue(Generic[E]):
    def __init__(self, entries: Iterable[E]) -> None:
        self.entries = {entry.key: entry for entry in entries}
        self.names = {key: entry.search_names() for key, entry in self.entries.items()}


def in_both_languages(words: Words) -> tuple[str, str]:
    with override("en"):
        english = str(words)
    with override("ru"):
        return english, str(words)


def _named(key: str, names: Mapping[str, Words], aliases: Mapping[str, tuple[str, ...]]) -> dict[str, Any]:
    name, name_ru = in_both_languages(names[key])
    return {"rule": key, "name": name, "name_ru": name_ru, "aliases": aliases.get(key, ())}


@cache
def weapons() -> Catalogue[Weapon]:
    return Catalogue(
        Weapon(
            **_named(key, WEAPON_NAMES, WEAPON_ALIASES),
            edition=edition,
            damage=facts.damage,
            damage_type=str(facts.damage_type),
            two_handed_damage=facts.versatile,
            ranged=facts.ranged,
            martial=facts.martial,
            properties=tuple(sorted(facts.properties)),
            mastery=facts.mastery,
        )
        for edition, table in WEAPONS.items()
        for key, facts in table.items()
    )


def _spells(edition: Edition) -> Iterator[Spell]:
    for key, facts in spells_of(edition).items():
        for step in plain_steps(facts, Numbers(0, 0, 0))[:1]:
            yield Spell(
                **_named(key, SPELL_NAMES, SPELL_ALIASES),
                **step.model_dump(include={"kind", "ranged", "damage_type"}),
                edition=edition,
                level=facts.level,
                ability=step.ability if step.kind == "save" else None,
                on_success=step.on_success if step.kind == "save" else None,
            )


@cache
def spells() -> Catalogue[Spell]:
    return Catalogue(spell for edition in EDITIONS for spell in _spells(edition))


def _monster(record: dict[str, Any]) -> Monster:
    return Monster.model_validate(record | {kind: read_defences(record[kind]).applied for kind in DEFENCES})


@cache
def monsters() -> Catalogue[Monster]:
    return Catalogue(map(_monster, records("monsters")))


@cache
def species() -> Catalogue[Species]:
    return Catalogue(map(Species.model_validate, records("species")))


@cache
def moves() -> Catalogue[Move]:
    return Catalogue(map(Move.model_validate, records("moves")))
