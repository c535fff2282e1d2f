"""The catalogues that the build wrote into data/, read once."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from calculator.catalog.defences import DEFENCES, read_defences
from calculator.catalog.entries import Entry, Monster, Move, Species, Spell, Weapon

E = TypeVar("E", bound=Entry)


class Catalogue(Generic[E]):
    def __init__(self, entries: Iterable[E]) -> None:
        self.entries = {entry.key: entry for entry in entries}
        self.names = {key: entry.search_names() for key, entry in self.entries.items()}


def _records(kind: str) -> Any:
    return json.loads((Path(__file__).parent / "data" / f"{kind}.json").read_bytes())


@cache
def weapons() -> Catalogue[Weapon]:
    return Catalogue(map(Weapon.model_validate, _records("weapons")))


@cache
def spells() -> Catalogue[Spell]:
    return Catalogue(map(Spell.model_validate, _records("spells")))


@cache
def monsters() -> Catalogue[Monster]:
    return Catalogue(
        Monster.model_validate(record | {kind: read_defences(record[kind]).applied for kind in DEFENCES})
        for record in _records("monsters")
    )


@cache
def species() -> Catalogue[Species]:
    return Catalogue(map(Species.model_validate, _records("species")))


@cache
def moves() -> Catalogue[Move]:
    return Catalogue(map(Move.model_validate, _records("moves")))
