"""Names for the choices in a build, shared by the form and the results."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from django.utils.translation import pgettext_lazy

from calculator.display.words import Words
from calculator.translating import gettext_lazy as _

ABILITIES: Mapping[str, Words] = {
    "str": _("Strength"),
    "dex": _("Dexterity"),
    "con": _("Constitution"),
    "int": _("Intelligence"),
    "wis": _("Wisdom"),
    "cha": _("Charisma"),
}
CREATURE_TYPES: Mapping[str, Words] = {
    "aberration": pgettext_lazy("creature type", "aberration"),
    "beast": pgettext_lazy("creature type", "beast"),
    "celestial": pgettext_lazy("creature type", "celestial"),
    "construct": pgettext_lazy("creature type", "construct"),
    "dragon": pgettext_lazy("creature type", "dragon"),
    "elemental": pgettext_lazy("creature type", "elemental"),
    "fey": pgettext_lazy("creature type", "fey"),
    "fiend": pgettext_lazy("creature type", "fiend"),
    "giant": pgettext_lazy("creature type", "giant"),
    "humanoid": pgettext_lazy("creature type", "humanoid"),
    "monstrosity": pgettext_lazy("creature type", "monstrosity"),
    "ooze": pgettext_lazy("creature type", "ooze"),
    "plant": pgettext_lazy("creature type", "plant"),
    "undead": pgettext_lazy("creature type", "undead"),
}
ROLLS: Mapping[str, Words] = {
    "normal": pgettext_lazy("d20 roll", "Normal"),
    "advantage": pgettext_lazy("d20 roll", "Advantage"),
    "disadvantage": pgettext_lazy("d20 roll", "Disadvantage"),
}
CONDITIONS: Mapping[str, Words] = {
    "nonmagical": _("nonmagical"),
    "nonmagical_nonsilver": _("nonmagical, unless silvered"),
    "nonmagical_nonadamantine": _("nonmagical, unless adamantine"),
}
WEAPON_TYPES = ("bludgeoning", "piercing", "slashing")
DAMAGE_PER_ROUND = _("Damage per round")
ARMOUR_CLASS = _("Target’s AC")
_NOUNS = {"steps": _("Step"), "triggers": _("Trigger"), "features": _("Feature"), "options": _("Option")}


def named(path: object, name: object) -> str:
    """What to call the step, trigger or change at `path`: its name, or else its place."""
    if name:
        return str(name)
    holder, index = str(path).split(".")[:2]
    return f"{_NOUNS[holder]} {int(index) + 1}"


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def in_runs(numbers: Iterable[int]) -> str:
    """As in "3, 7–9"."""
    in_a_row = groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0])
    runs = [[number for _at, number in run] for _key, run in in_a_row]
    return ", ".join(span(run[0], run[-1]) for run in runs)
