"""Finding entries by part of a name, and fetching them by key."""

import re

from calculator.catalog import built_in, loaded
from calculator.catalog.built_in import Catalogue, E
from calculator.catalog.entries import Monster, Move, Species, Spell, Weapon
from calculator.catalog.search import best_keys

LIMIT = 10


def _find(catalogue: Catalogue[E], query: str, limit: int) -> list[E]:
    return [catalogue.entries[key] for key in best_keys(query, catalogue.names, limit)]


def _find_with_loaded(kind: type[E], catalogue: Catalogue[E], query: str, limit: int) -> list[E]:
    own = loaded.names(kind)
    keys = best_keys(query, catalogue.names | own, limit)
    entries = catalogue.entries | loaded.entries(kind, own.keys() & keys)
    return [entries[key] for key in keys if key in entries]


def _fetch(kind: type[E], catalogue: Catalogue[E], key: str) -> E | None:
    # PostgreSQL refuses a NUL in a query, and no key has one.
    return loaded.entries(kind, [key]).get(key, catalogue.entries.get(key)) if key.isprintable() else None


def find_weapons(query: str, limit: int = LIMIT) -> list[Weapon]:
    return _find(built_in.weapons(), query, limit)


def find_spells(query: str, limit: int = LIMIT) -> list[Spell]:
    return _find(built_in.spells(), query, limit)


def find_moves(query: str, limit: int = LIMIT) -> list[Move]:
    return _find(built_in.moves(), query, limit)


def find_monsters(query: str, limit: int = LIMIT) -> list[Monster]:
    return _find_with_loaded(Monster, built_in.monsters(), query, limit)


def find_species(query: str, limit: int = LIMIT) -> list[Species]:
    """`25`, `#025` and `№25 any name` all give number 25 first."""
    if number := re.match(r"\s*[#№]?\s*0*([1-9][0-9]{0,3})\b", query):
        query = number[1]
    return _find_with_loaded(Species, built_in.species(), query, limit)


def weapon(key: str) -> Weapon | None:
    return built_in.weapons().entries.get(key)


def spell(key: str) -> Spell | None:
    return built_in.spells().entries.get(key)


def move(key: str) -> Move | None:
    return built_in.moves().entries.get(key)


def monster(key: str) -> Monster | None:
    return _fetch(Monster, built_in.monsters(), key)


def species(number: int) -> Species | None:
    return _fetch(Species, built_in.species(), str(number))
