"""Weapons, spells, monsters, species and moves, to fill a form from a name. See docs/catalogues.md."""

from calculator.catalog.entries import CHALLENGE_RATINGS, Cast, Monster, Move, Species, Spell, Weapon
from calculator.catalog.lookup import (
    find_monsters,
    find_moves,
    find_species,
    find_spells,
    find_weapons,
    monster,
    move,
    species,
    spell,
    weapon,
)
from calculator.catalog.typical import typical_target

__all__ = [
    "CHALLENGE_RATINGS",
    "Cast",
    "Monster",
    "Move",
    "Species",
    "Spell",
    "Weapon",
    "find_monsters",
    "find_moves",
    "find_species",
    "find_spells",
    "find_weapons",
    "monster",
    "move",
    "species",
    "spell",
    "typical_target",
    "weapon",
]
