"""Natures, by their Russian and English names."""

from dataclasses import dataclass
from fractions import Fraction

from rules.errors import RuleError
from rules.league17.terms import BoostedStat, Stat

RAISED, NEUTRAL, LOWERED = Fraction(11, 10), Fraction(1), Fraction(9, 10)


@dataclass(frozen=True)
class Nature:
    english: str
    russian: str
    up: BoostedStat | None = None
    down: BoostedStat | None = None

    def factor(self, stat: Stat) -> Fraction:
        return RAISED if stat == self.up else LOWERED if stat == self.down else NEUTRAL


NATURES = {
    nature.english.lower(): nature
    for nature in (
        Nature("Ordinary", "Обычный"),
        Nature("Hardy", "Выносливый"),
        Nature("Bashful", "Застенчивый"),
        Nature("Docile", "Кроткий"),
        Nature("Quirky", "Причудливый"),
        Nature("Serious", "Серьёзный"),
        Nature("Lonely", "Одинокий", "atk", "def"),
        Nature("Brave", "Смелый", "atk", "spe"),
        Nature("Adamant", "Непреклонный", "atk", "spa"),
        Nature("Naughty", "Непослушный", "atk", "spd"),
        Nature("Bold", "Наглый", "def", "atk"),
        Nature("Relaxed", "Спокойный", "def", "spe"),
        Nature("Impish", "Озорной", "def", "spa"),
        Nature("Lax", "Распущенный", "def", "spd"),
        Nature("Timid", "Робкий", "spe", "atk"),
        Nature("Hasty", "Поспешный", "spe", "def"),
        Nature("Jolly", "Весёлый", "spe", "spa"),
        Nature("Naive", "Наивный", "spe", "spd"),
        Nature("Modest", "Скромный", "spa", "atk"),
        Nature("Mild", "Мягкий", "spa", "def"),
        Nature("Quiet", "Тихий", "spa", "spe"),
        Nature("Rash", "Стремительный", "spa", "spd"),
        Nature("Calm", "Мирный", "spd", "atk"),
        Nature("Gentle", "Нежный", "spd", "def"),
        Nature("Sassy", "Нахальный", "spd", "spe"),
        Nature("Careful", "Осторожный", "spd", "spa"),
    )
}


def _folded(name: str) -> str:
    return name.strip().lower().replace("ё", "е")


_KEYS = {_folded(name): key for key, nature in NATURES.items() for name in (nature.english, nature.russian)}


def nature_key(name: str) -> str:
    """The key in `NATURES` for a name in either language."""
    if (key := _KEYS.get(_folded(name))) is None:
        raise RuleError("unknown_nature")
    return key
