"""The dice formula language and exact distributions."""

from rules.dice.damage_types import DAMAGE_TYPES, damage_type_named
from rules.dice.distribution import Distribution
from rules.dice.formula import Formula, Term, clear_caches, parse
from rules.dice.roll import DiceInputs, DiceResult, Roll, evaluate

__all__ = [
    "DAMAGE_TYPES",
    "DiceInputs",
    "DiceResult",
    "Distribution",
    "Formula",
    "Roll",
    "Term",
    "clear_caches",
    "damage_type_named",
    "evaluate",
    "parse",
]
