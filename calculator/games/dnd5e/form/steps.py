"""The fields of a step: an attack, a saving throw or damage without a roll."""

from collections.abc import Callable, Sequence

from django.utils.translation import pgettext_lazy

from calculator.display.words import Words
from calculator.forms.drawers import Drawer
from calculator.forms.fields import Hidden, Text
from calculator.forms.groups import Group, OneOf, Section
from calculator.forms.parts import Binding, Bound, Draft, Part, Values
from calculator.games.dnd5e.form.arsenal import ARSENAL, SlotMenu, follow_accuracy
from calculator.games.dnd5e.form.cards import Cards
from calculator.games.dnd5e.form.fields import (
    HAND,
    CritFrom,
    Defaulted,
    DefaultedPercent,
    DefaultedWhole,
    Keyed,
    Penalty,
    Select,
    Tags,
    Tick,
    Times,
    damage_type,
    material,
    round_ticks,
)
from calculator.games.dnd5e.form.mentions import CONDITIONS, STARTS
from calculator.games.dnd5e.form.references import StepId
from calculator.games.dnd5e.words import ABILITIES, ROLLS
from calculator.translating import gettext_lazy as _
from rules.dnd5e.character.weapons import WEAPONS

KINDS: dict[str, Words] = {"attack": _("Attack roll"), "save": _("Saving throw"), "auto": _("No roll")}
SOURCES: dict[str, Words] = {
    "weapon": _("A weapon"),
    "unarmed": _("An unarmed strike"),
    "spell": _("A spell"),
    "companion": _("A companion"),
}
_WHEN = {
    "always": _("Always"),
    "after_hit": _("After a hit this turn"),
    "after_crit": _("After a crit this turn"),
    "no_crit": _("If no crit so far this turn"),
}

NAME = Text("name", pgettext_lazy("of a step", "Name"), width="wide")
KEY = Hidden("key")
ROLL = Select("roll", _("d20 roll"), ROLLS, width="narrow")
SAVE_ROLL = Select("save_roll", _("The target’s roll"), ROLLS)
ELVEN_ACCURACY = Tick("elven_accuracy", _("Elven Accuracy"), width="wide")
CRIT_DAMAGE = Defaulted("crit_damage", _("Extra on a crit"), width="normal")
MISS_DAMAGE = Defaulted("miss_damage", _("Damage on a miss"), width="normal")
IN_ROUNDS = round_ticks("in_rounds", _("Only in rounds"), _("With none ticked: every round."))
CRIT_FROM = _("Crit on this or more")
POWER_PENALTY = _("Power attack: penalty")
POWER_BONUS = _("Power attack: damage")


def _only(name: str, kinds: set[str], children: Sequence[Part]) -> Section:
    section = Section(name, "", children, when=("kind", kinds))
    section.template = "dnd5e/form.html#inline"
    return section


class _Weapon(Keyed):
    """The picker above it chooses one. Until then it takes no room."""

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        bind = super().bind if draft.get(self.name) else Hidden(self.name).bind
        return bind(draft, path, binding)


_DC = _only("difficulty", {"save"}, [Text("dc", _("Save DC"), required=True, width="narrow")])
_NUMBERS = OneOf(
    lambda step: "weapon" if step.get("weapon") else "typed",
    weapon=[
        Text("modifier", _("Ability modifier"), placeholder="0", width="narrow"),
        HAND,
        Defaulted("bonus", _("Adds to hit"), "0"),
        Text("damage", _("Adds to damage"), width="narrow"),
        _DC,
    ],
    typed=[
        Hidden("modifier"),
        Hidden("hand"),
        _only("to_hit", {"attack"}, [Text("bonus", _("Attack bonus"), placeholder="0", width="narrow")]),
        _DC,
        Text("damage", pgettext_lazy("dnd5e", "Damage"), placeholder="1d8+4"),
    ],
)
_MORE: Sequence[Part] = [
    NAME,
    damage_type(_("untyped")),
    material(_("Mundane attack, magical spell")),
    Select("source", _("Made with"), {"": _("A weapon, or a spell if no attack"), **SOURCES}, width="wide"),
    _only(
        "attack",
        {"attack"},
        [
            CritFrom("crit_from", CRIT_FROM, "20", width="normal"),
            CRIT_DAMAGE,
            MISS_DAMAGE,
            Penalty("power_penalty", POWER_PENALTY, "0", width="wide", hint=_("5 for −5 to hit")),
            Defaulted("power_bonus", POWER_BONUS, "0", width="wide", hint=_("10 for +10 damage")),
            Tick("ranged", _("Ranged attack"), width="wide"),
            ELVEN_ACCURACY,
        ],
    ),
    _only("failing", {"save"}, [SAVE_ROLL, STARTS]),
    Select("at", _("Aimed at"), {"main": _("The target"), "other": _("A second creature")}, width="wide"),
    Select("when", _("When it is used"), _WHEN, width="wide"),
    DefaultedPercent("chance", _("Chance it happens, in percent"), "100", width="wide"),
    IN_ROUNDS,
    Tick("new_turn", _("Starts another turn, as a reaction does"), width="full"),
    Drawer(
        "conditions",
        _("Conditions, levels and tags"),
        [*CONDITIONS, Tags("tags", _("Tags, between commas"), width="wide")],
    ),
]
STEP = Group(
    "",
    [
        StepId(),
        KEY,
        ARSENAL,
        Select("kind", _("Decided by"), KINDS),
        _Weapon("weapon", _("Weapon"), lambda bound: WEAPONS["2024"], none=_("Typed by hand"), redraws=True),
        _NUMBERS,
        Times("count", _("Times a turn"), placeholder="1"),
        _only("d20", {"attack"}, [ROLL]),
        _only(
            "saving",
            {"save"},
            [
                Select("ability", _("Saves with"), ABILITIES, quiet="dex"),
                Select("on_success", _("On a success"), {"half": _("Half damage"), "none": _("No damage")}),
            ],
        ),
        _only("area", {"save", "auto"}, [DefaultedWhole("targets", _("Targets"), "1")]),
        SlotMenu(),
        Drawer("more", _("Name, type and more"), _MORE),
    ],
)


def _new(**values: object) -> Callable[[], Values]:
    return lambda: {"count": "1", **values}


class Steps(Cards):
    """A new step starts with the accuracy of the first one that rolls."""

    def __init__(self, limit: int) -> None:
        adds = [
            (_("Add an attack"), _new(bonus="5", damage="1d6+3")),
            (_("Add a spell with a save"), _new(kind="save", dc="13", damage="3d6")),
        ]
        super().__init__("steps", _("Step"), STEP, limit=limit, adds=adds, movable=True)

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        steps = bound.scope[self.name]
        known = len(steps)
        first = next((step for step in steps if step["kind"] != "auto"), None)
        super().act(bound, verb, argument)
        if verb == "add" and len(steps) > known and first:
            follow_accuracy(steps[-1], first)
