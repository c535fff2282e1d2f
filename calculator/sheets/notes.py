"""What an import assumed, and what it saw and did not count."""

import json
from contextlib import suppress
from dataclasses import dataclass, field

from calculator.display.words import Words
from calculator.sheets.loose import Loose
from calculator.translating import gettext_lazy as _

MOST_NAMES = 30

ASSUMED: dict[str, Words] = {
    "edition": _("The file does not settle the edition, so the %(names)s rules are used. Check this."),
    "level": _("The sheet gives level %(names)s only. Other levels are estimates."),
    "several_characters": _("The file holds several characters, and the first was taken."),
    "no_class": _("No class is named, so no class features are counted."),
    "levels_shared": _("The sheet does not say how its levels are shared. Taken as: %(names)s."),
    "no_level": _("No level is given, so it is taken as 1."),
    "too_many_levels": _("Levels past 20 are dropped."),
    "no_score": _("Scores that are missing are taken as 10: %(names)s."),
    "score_from_modifier": _("Only a modifier is given, so the score is the least that has it: %(names)s."),
    "from_prose": _("Found in the sheet’s text and counted: %(names)s."),
    "prose": _("This sheet keeps feats and fighting styles as text. Add any that were not found."),
    "modifier_added": _("The damage had no ability modifier, so it was added: %(names)s."),
    "style_added": _("The sheet’s number left out a fighting style or feat, which was added: %(names)s."),
    "numbers_kept": _("The sheet’s numbers differ from the rules’ and are kept: %(names)s."),
    "boosts_kept": _("Counted on every attack, as on the sheet: %(names)s."),
    "own_weapon": _("Not among the rules’ weapons, so check their properties: %(names)s."),
    "nothing_equipped": _("No weapon is equipped, so all that are carried are used."),
    "one_hand": _("Held in one hand, though two deal more: %(names)s."),
    "no_off_hand": _("No weapon is in the off hand. Change a light weapon’s hand to fight with two."),
}
NOT_COUNTED: dict[str, Words] = {
    "class": _("Critlab lacks this class. Its levels and numbers count, but not its features: %(names)s."),
    "subclass": _("Subclasses that Critlab lacks: %(names)s."),
    "feature": _("Feats and options that Critlab lacks, or that change no damage: %(names)s."),
    "item": _("Magic items, beyond what they add to the sheet’s numbers: %(names)s."),
    "inactive": _("Items that are not equipped or not attuned: %(names)s."),
    "conditional": _("Bonuses that hold only at times: %(names)s."),
    "unread": _("Formulas that could not be read in full: %(names)s."),
    "not_mastered": _("The masteries of weapons that the character has not mastered: %(names)s."),
    "attack": _("Attacks without damage dice, or made outside the weapon list: %(names)s."),
    "spell": _("Spells that change no damage, or that Critlab lacks: %(names)s."),
    "spell_cards": _(
        "Spell cards, whose names the file does not hold: %(names)s. Add those that deal damage."
    ),
    "too_many": _("More than a character may list: %(names)s."),
    "out_of_range": _("Numbers beyond what Critlab takes: %(names)s."),
}


@dataclass
class Notes:
    names: dict[str, dict[str, None]] = field(default_factory=dict)

    def packed(self) -> str:
        listed = {code: list(names)[: MOST_NAMES + 1] for code, names in self.names.items()}
        return json.dumps(listed, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def unpacked(cls, packed: str) -> "Notes":
        notes = cls()
        with suppress(ValueError, RecursionError):
            for code, names in Loose(json.loads(packed or "{}")).pairs():
                notes.add(code, *(name.text for name in names))
        return notes

    def add(self, code: str, *names: str) -> None:
        self.names.setdefault(code, {}).update(dict.fromkeys(name[:80] for name in names if name))

    def name(self, code: str, names: list[str]) -> None:
        """A note only if there is something to name."""
        if any(names):
            self.add(code, *names)

    def _worded(self, sentences: dict[str, Words]) -> list[str]:
        def listed(names: list[str]) -> str:
            separator = "; " if any("," in name for name in names) else ", "
            return separator.join(names[:MOST_NAMES] + ["…"] * (len(names) > MOST_NAMES)) or "—"

        return [
            sentence % {"names": listed(list(self.names[code]))}
            for code, sentence in sentences.items()
            if code in self.names
        ]

    @property
    def assumed(self) -> list[str]:
        return self._worded(ASSUMED)

    @property
    def not_counted(self) -> list[str]:
        return self._worded(NOT_COUNTED)
