"""Average damage in a generic fantasy RPG: defence, then crits, then resistances."""

from rules.fantasy.build import FantasyInputs
from rules.fantasy.damage import FantasyResult, by_defence, evaluate, improvements

__all__ = ["FantasyInputs", "FantasyResult", "by_defence", "evaluate", "improvements"]
