"""The usual chart of 18 types."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod
from typing import Literal, get_args

Type = Literal[
    "normal", "fire", "water", "electric", "grass", "ice", "fighting", "poison", "ground",
    "flying", "psychic", "bug", "rock", "ghost", "dragon", "dark", "steel", "fairy",
]  # fmt: skip
TYPES: tuple[Type, ...] = get_args(Type)

# A move's type: the types it hits for double, for half and for nothing.
_CHART: dict[Type, tuple[str, str, str]] = {
    "normal": ("", "rock steel", "ghost"),
    "fire": ("grass ice bug steel", "fire water rock dragon", ""),
    "water": ("fire ground rock", "water grass dragon", ""),
    "electric": ("water flying", "electric grass dragon", "ground"),
    "grass": ("water ground rock", "fire grass poison flying bug dragon steel", ""),
    "ice": ("grass ground flying dragon", "fire water ice steel", ""),
    "fighting": ("normal ice rock dark steel", "poison flying psychic bug fairy", "ghost"),
    "poison": ("grass fairy", "poison ground rock ghost", "steel"),
    "ground": ("fire electric poison rock steel", "grass bug", "flying"),
    "flying": ("grass fighting bug", "electric rock steel", ""),
    "psychic": ("fighting poison", "psychic steel", "dark"),
    "bug": ("grass psychic dark", "fire fighting poison flying ghost steel fairy", ""),
    "rock": ("fire ice flying bug", "fighting ground steel", ""),
    "ghost": ("psychic ghost", "dark", "normal"),
    "dragon": ("dragon", "steel", "fairy"),
    "dark": ("psychic ghost", "fighting dark fairy", ""),
    "steel": ("ice rock fairy", "fire water electric steel", ""),
    "fairy": ("fighting dragon dark", "fire poison steel", ""),
}
_FACTORS = {
    (attack, defence): factor
    for attack, row in _CHART.items()
    for factor, defences in zip((Fraction(2), Fraction(1, 2), Fraction(0)), row, strict=True)
    for defence in defences.split()
}


def effectiveness(attack: Type, defences: Iterable[Type]) -> Fraction:
    return Fraction(prod(_FACTORS.get((attack, defence), 1) for defence in defences))
