"""What a monster has and Critlab does not count, by code, so that a page can say so."""

from typing import Literal

from calculator.catalog.records import records
from calculator.translating import get_language
from calculator.translating import gettext_lazy as _
from rules.inputs import Inputs

_SENTENCES = {
    "spell_resistance": _("Its resistance to damage from spells is not counted."),
    "spell_immunity": _("%(name)s is not counted: most spells would do less than shown, or nothing."),
    "chosen_resistance": _("Its resistance to one damage type of the GM’s choice is not counted."),
    "piercing_vulnerability": _("Its vulnerability to piercing by good or blessed creatures is not counted."),
    "conditional_defence": _("A defence with a condition is not counted: “%(name)s”."),
    "defence": _("%(name)s is not counted."),
    "trait": _("%(name)s is not counted."),
    "action": _("%(name)s is not used."),
    "effect": _("%(name)s counts only its usual damage, without its other effects."),
    "legendary_actions": _("Legendary actions are not used."),
}


def action_label(name: str) -> str:
    """An action's or trait's name in the active language."""
    return str(records("actions").get(name, name)) if get_language() == "ru" else name


class Omission(Inputs):
    code: Literal[
        "spell_resistance", "spell_immunity", "chosen_resistance", "piercing_vulnerability",
        "conditional_defence", "defence", "trait", "action", "effect", "legendary_actions",
    ]  # fmt: skip
    # The action or trait in English, or a loaded table's own words.
    name: str = ""

    @property
    def sentence(self) -> str:
        return _SENTENCES[self.code] % {"name": action_label(self.name)}
