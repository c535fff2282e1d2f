"""The game's fixed words and numbers."""

from fractions import Fraction
from typing import Literal, get_args

# In genocode order. `spe` is speed.
Stat = Literal["hp", "atk", "def", "spe", "spa", "spd"]
# Nature, training and battle stages never touch HP.
BoostedStat = Literal["atk", "def", "spe", "spa", "spd"]
Weather = Literal["sandstorm", "rain", "sun"]
Side = Literal["monster", "opponent"]

STATS: tuple[Stat, ...] = get_args(Stat)

MAX_LEVEL = 100
MAX_EV = 126
MAX_GENE = 99
USUAL_MAX_GENE = 35
MAX_STAGE = 6
MAX_HAPPINESS = 255

TRAINING_FACTORS = {
    tier: Fraction(percent, 100) for tier, percent in enumerate((110, 118, 125, 131, 136, 140), start=1)
}


def nearest(exact: Fraction) -> int:
    """Halves go up, as in the game. Python's `round` sends them to the even neighbour."""
    return (2 * exact.numerator + exact.denominator) // (2 * exact.denominator)


def as_typed(number: float) -> Fraction:
    """The decimal that was typed: 1.3 is 13/10, not the float beside it."""
    return Fraction(str(number))
