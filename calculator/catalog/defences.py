"""Resistances, immunities and vulnerabilities, from a stat block or a list, in the engine's notation."""

import re
from dataclasses import dataclass

from calculator.catalog.search import fold

DEFENCES = ("resistances", "immunities", "vulnerabilities")

# Russian names by their stems, since stat blocks decline them.
_TYPES = {
    "acid": "кислот\\w*",
    "bludgeoning": "дробящ\\w*",
    "cold": "холод\\w*",
    "fire": "огонь|огн[её]\\w*|огню",
    "force": "силов\\w*(?: пол\\w+)?",
    "lightning": "электрич\\w*|молни\\w*",
    "necrotic": "некроти\\w*(?: энерги\\w+)?",
    "piercing": "колющ\\w*",
    "poison": "яд(?:ом|у)?",
    "psychic": "психи\\w*(?: энерги\\w+)?",
    "radiant": "излучени\\w*",
    "slashing": "рубящ\\w*",
    "thunder": "звук\\w*",
    "all": "все|весь",
}
_TYPE = re.compile("|".join(rf"(?P<{name}>\b(?:{name}|{russian})\b)" for name, russian in _TYPES.items()))
_FILLER = re.compile(r"\b(and|damage|и|урон\w*|none|нет)\b")
_WEAPON_TYPES = ("bludgeoning", "piercing", "slashing")


class UnknownDamageType(ValueError):
    pass


@dataclass(frozen=True)
class Defences:
    applied: tuple[str, ...]
    # Conditions that a target cannot express, such as the wielder's alignment.
    left_out: tuple[str, ...]


def _condition(words: str) -> str | None:
    if not re.search("non ?magic|немагич", words):
        return None
    if re.search("silver|серебр", words):
        return "nonmagical_nonsilver"
    return "nonmagical_nonadamantine" if re.search("adamant|адамант", words) else "nonmagical"


def _clauses(text: str) -> list[str]:
    """Commas part a list of `type:condition`, but in prose they join the types under one condition."""
    return [clause for clause in re.split("[|;,\n]" if ":" in text else "[|;\n]", text) if clause.strip()]


def read_defences(text: str) -> Defences:
    """Takes `fire|slashing:nonmagical` and `cold; piercing and slashing from nonmagical attacks` alike."""
    applied: list[str] = []
    left_out = []
    for clause in _clauses(text):
        listed, *qualified = re.split(r":|\(|\b(?:from|от)\b", clause.lower(), maxsplit=1)
        condition = _condition(fold(clause))
        if qualified and not condition:
            left_out.append(clause.strip())
            continue
        listed = re.sub(r"non ?magical|немагич\w*", "", fold(listed))
        if unknown := _FILLER.sub("", _TYPE.sub("", listed)).split():
            raise UnknownDamageType(unknown[0])
        types = [str(match.lastgroup) for match in _TYPE.finditer(listed)]
        if condition and not types:
            raise UnknownDamageType(clause.strip())
        # In `cold, fire, piercing and slashing from nonmagical attacks` the condition is the weapons' alone.
        conditional = [name for name in types if name in _WEAPON_TYPES] or types
        applied += [f"{name}:{condition}" if condition and name in conditional else name for name in types]
    return Defences(tuple(sorted(set(applied))), tuple(left_out))
