"""One way to the words for any key of a character."""

from collections.abc import Mapping
from functools import cache

from django.utils.translation import pgettext_lazy

from calculator.catalog.names.classes import CLASS_DESCRIPTIONS, CLASS_NAMES, FEATURE_NAMES
from calculator.catalog.names.magic import MAGIC_NAMES
from calculator.catalog.names.magic_descriptions import MAGIC_DESCRIPTIONS
from calculator.catalog.names.picks import PICK_DESCRIPTIONS, PICK_NAMES
from calculator.catalog.names.spells import SPELL_NAMES
from calculator.catalog.names.weapons import ARMOUR_NAMES, PROPERTY_NAMES, WEAPON_NAMES
from calculator.display.words import Words
from calculator.translating import get_language

KIND_NAMES: Mapping[str, Words] = {
    "feat": pgettext_lazy("character", "Feat or increase"),
    "origin-feat": pgettext_lazy("character", "Origin feat"),
    "style": pgettext_lazy("character", "Fighting style"),
    "manoeuvre": pgettext_lazy("character", "Manoeuvre"),
    "invocation": pgettext_lazy("character", "Invocation"),
    "metamagic": pgettext_lazy("character", "Metamagic"),
    "pact-boon": pgettext_lazy("character", "Pact boon"),
    "species": pgettext_lazy("character", "Species trait"),
    "hunters-prey": pgettext_lazy("character", "Hunter’s Prey"),
    "hunters-multiattack": pgettext_lazy("character", "Multiattack"),
    "order": pgettext_lazy("character", "Order"),
    "option": pgettext_lazy("character", "Optional feature"),
}
# Of sums on the sheet, of the names that an expansion joins, and of what is not counted.
_PARTS: Mapping[str, Words] = {
    "str": pgettext_lazy("character", "Str"),
    "dex": pgettext_lazy("character", "Dex"),
    "con": pgettext_lazy("character", "Con"),
    "int": pgettext_lazy("character", "Int"),
    "wis": pgettext_lazy("character", "Wis"),
    "cha": pgettext_lazy("character", "Cha"),
    "base": pgettext_lazy("character", "base"),
    "proficiency": pgettext_lazy("character", "proficiency"),
    "magic": pgettext_lazy("character", "magic"),
    "weapon": pgettext_lazy("character", "weapon"),
    "extra": pgettext_lazy("character", "extra"),
    "typed": pgettext_lazy("character", "typed"),
    "increase": pgettext_lazy("character", "increase"),
    "item": pgettext_lazy("character", "item"),
    "shield": pgettext_lazy("character", "shield"),
    "hit-dice": pgettext_lazy("character", "hit dice"),
    "acid": pgettext_lazy("character", "acid"),
    "cold": pgettext_lazy("character", "cold"),
    "fire": pgettext_lazy("character", "fire"),
    "lightning": pgettext_lazy("character", "lightning"),
    "poison": pgettext_lazy("character", "poison"),
    "thunder": pgettext_lazy("character", "thunder"),
    "starting-feat": pgettext_lazy("character", "Feat at level 1"),
    "ability-score-improvement": pgettext_lazy("character", "Ability Score Improvement"),
    "attack": pgettext_lazy("character", "Attack"),
    "off-hand": pgettext_lazy("character", "off hand"),
    "turn": pgettext_lazy("character", "once a turn"),
    "always": pgettext_lazy("character", "always on"),
    "kill": pgettext_lazy("character", "after a kill"),
    "others": pgettext_lazy("character", "other enemies"),
    "let-go": pgettext_lazy("character", "ending concentration"),
    "ended": pgettext_lazy("character", "released"),
    "stunned": pgettext_lazy("character", "Stunned"),
    "superiority-dice": pgettext_lazy("character", "Superiority dice"),
    "giant-ancestry": pgettext_lazy("character", "Giant Ancestry"),
    "beasts-charge": pgettext_lazy("character", "The beast’s charge"),
    "holy-nimbus-again": pgettext_lazy("character", "Holy Nimbus again, for a slot"),
    "quivering-palm-kill": pgettext_lazy("character", "Quivering Palm’s outright kill"),
    "reactive-strike": pgettext_lazy("character", "Polearm Master’s reaction attack"),
    "sacred-weapon-radiant": pgettext_lazy("character", "Sacred Weapon’s radiant damage"),
    "second-bonus-action": pgettext_lazy("character", "The bonus action of the second turn"),
}

NAMES: Mapping[str, Words] = {
    **PROPERTY_NAMES,
    **_PARTS,
    **SPELL_NAMES,
    **MAGIC_NAMES,
    **ARMOUR_NAMES,
    **WEAPON_NAMES,
    **PICK_NAMES,
    **FEATURE_NAMES,
    **CLASS_NAMES,
}
DESCRIPTIONS: Mapping[str, Words] = {**MAGIC_DESCRIPTIONS, **PICK_DESCRIPTIONS, **CLASS_DESCRIPTIONS}


def name_of(key: str) -> str:
    """In the active language. What is no key, such as a weapon's own name, stays as it is."""
    return _name_in(get_language(), key) if key in NAMES else key


@cache
def _name_in(language: str, key: str) -> str:
    return str(NAMES[key])


def description_of(key: str) -> str:
    """One line that holds for both editions, or nothing."""
    return str(DESCRIPTIONS.get(key, ""))


def label(name: str) -> str:
    """A name from an expansion, `action-surge/attack/longsword/+1`, as `Action Surge: Attack, Longsword +1`.

    A name that a player typed stays as it is.
    """
    first, *rest = name.split("/")
    if not rest or not any(part in NAMES for part in (first, *rest)):
        return name_of(name)
    words = [name_of(first)]
    for part in rest:
        if part.removeprefix("+").isdecimal():
            words[-1] += f" {part}"
        else:
            words.append(name_of(part))
    return f"{words[0]}: {', '.join(words[1:])}" if words[1:] else words[0]
