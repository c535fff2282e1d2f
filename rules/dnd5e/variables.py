"""The `@names` a formula may use."""

import re
from collections.abc import Mapping

from rules.errors import RuleError

TYPICAL_AC = (13, 13, 13, 14, 15, 15, 15, 16, 16, 17, 17, 17, 18, 18, 18, 18, 19, 19, 19, 19)


def _built_in(level: int) -> dict[str, int]:
    return {
        "level": level,
        "prof": 2 + (level - 1) // 4,
        "cantrip": 1 + (level >= 5) + (level >= 11) + (level >= 17),
        "sneak": (level + 1) // 2,
        "typical_ac": TYPICAL_AC[level - 1],
    }


def variable_name(text: str) -> str:
    name = text.strip().removeprefix("@").lower()
    if not re.fullmatch(r"[^\W\d]\w*", name):
        raise RuleError("bad_variable_name", name=text)
    if name in _built_in(1):
        raise RuleError("built_in_variable", name=name)
    return name


def variables_at(level: int, own: Mapping[str, Mapping[int, int]]) -> dict[str, int]:
    """Every variable's value at `level`. A build's own is 0 before its first level."""
    values = _built_in(level)
    for name, from_level in own.items():
        reached = [start for start in from_level if start <= level]
        values[name] = from_level[max(reached)] if reached else 0
    return values
