"""The fields of a trigger and of a change: the rules that reach some of the steps."""

from collections.abc import Mapping

from calculator.display.formulas.messages import DAMAGE_TYPE_NAMES
from calculator.display.words import Words
from calculator.forms.drawers import Drawer
from calculator.forms.fields import Text
from calculator.forms.groups import Group
from calculator.forms.parts import Part
from calculator.games.dnd5e.form import mentions, steps
from calculator.games.dnd5e.form.cards import Cards
from calculator.games.dnd5e.form.fields import (
    CritFrom,
    Defaulted,
    DefaultedWhole,
    Penalty,
    Select,
    Tags,
    Tick,
    Ticks,
    material,
    round_ticks,
)
from calculator.games.dnd5e.form.references import StepTicks
from calculator.games.dnd5e.words import ABILITIES
from calculator.translating import gettext_lazy as _

_GRANTS: Mapping[str, Words] = {
    "": _("Nothing"),
    "advantage_next": _("Advantage on the next attack"),
    "advantage_turn": _("Advantage for the rest of the turn"),
    "prone": _("Knocks prone"),
}
_NO_LIMIT = _("no limit")


def save(name: str, label: Words) -> Group:
    fields = [Text("dc", label, required=True), Select("ability", _("Saves with"), ABILITIES, quiet="con")]
    return Group(name, fields, optional=True)


def _reach(*more: Part) -> Drawer:
    return Drawer(
        "reach",
        _("Applies to"),
        [
            StepTicks(),
            Ticks("sources", _("Made with"), list(steps.SOURCES.items())),
            *more,
            Select("only", _("Kind of attack"), {"": _("Any"), "melee": _("Melee"), "ranged": _("Ranged")}),
            Tags("tags", _("Tags, between commas")),
            Tick("own_turn", _("Not on reactions"), width="full"),
            *mentions.CONDITIONS,
        ],
    )


_TRIGGER = Group(
    "",
    [
        steps.KEY,
        Select("on", _("Set off by"), {"hit": _("A hit"), "crit": _("A crit"), "miss": _("A miss")}),
        Text("damage", _("Extra damage")),
        Defaulted("per_turn", _("Uses per turn"), placeholder=_NO_LIMIT),
        Defaulted("per_fight", _("Uses per fight"), placeholder=_NO_LIMIT),
        _reach(),
        Drawer(
            "cost",
            _("What it costs"),
            [
                mentions.SPENDS,
                mentions.SPENDS_ONE_OF,
                Select(
                    "timing",
                    _("Spend it"),
                    {"best": _("At the best moment"), "first": _("At the first chance")},
                    width="wide",
                ),
                Text(
                    "group", _("Exclusive group"), hint=_("One trigger of a group per attack."), width="wide"
                ),
            ],
        ),
        Drawer(
            "more",
            _("Other effects"),
            [
                steps.NAME,
                Select("grant", _("Grants"), _GRANTS, width="wide"),
                mentions.STARTS,
                mentions.Mention("ends", _("Ends the feature"), mentions.FEATURES, width="wide"),
                save("save", _("Unless the target saves: DC")),
                Select("grant_on_save", _("Grants if the target saves"), _GRANTS, width="wide"),
                Select(
                    "on_success",
                    _("On a success"),
                    {"full": _("Full damage"), "half": _("Half damage"), "none": _("No damage")},
                ),
                Text("add_to_roll", _("Adds to a missed roll")),
                Select(
                    "turns_into", _("Turns a miss into"), {"": "—", "hit": _("A hit"), "crit": _("A crit")}
                ),
                Tick("reroll", _("Roll a missed attack again"), width="full"),
                Tick("best_of_two", _("Roll the weapon’s dice twice and keep the better"), width="full"),
                Tick("reroll_lowest", _("Reroll the lowest damage die"), width="full"),
            ],
        ),
    ],
)
_CHANGE = Group(
    "",
    [
        steps.KEY,
        Defaulted("bonus", _("Adds to hit")),
        Defaulted("damage", _("Adds to damage")),
        steps.ROLL,
        _reach(
            Ticks("kinds", _("Decided by"), list(steps.KINDS.items())),
            Tick("first_only", _("First attack of the round only"), width="full"),
        ),
        Drawer(
            "more",
            _("Other effects"),
            [
                CritFrom("crit_from", steps.CRIT_FROM, width="normal"),
                steps.CRIT_DAMAGE,
                steps.MISS_DAMAGE,
                Penalty("power_penalty", steps.POWER_PENALTY, width="wide"),
                Defaulted("power_bonus", steps.POWER_BONUS, width="wide"),
                DefaultedWhole("reroll_up_to", _("Reroll weapon dice up to"), width="wide"),
                DefaultedWhole("lowest_face", _("Weapon dice show at least"), width="wide"),
                Defaulted("count", _("More attacks"), width="normal"),
                material(_("As it was")),
                steps.ELVEN_ACCURACY,
                Tick("hits_crit", _("Every hit is a crit"), width="wide"),
                round_ticks("repeat_in_rounds", _("Take the attacks again in rounds")),
                Ticks("ignores_resistance", _("Ignores resistance to"), list(DAMAGE_TYPE_NAMES.items())),
            ],
        ),
        Drawer(
            "saves",
            _("Effects on saving throws"),
            [
                Defaulted("dc", _("Adds to the DC"), width="normal"),
                Defaulted("save_penalty", _("Taken off the target’s roll"), width="normal"),
                steps.SAVE_ROLL,
                Tick("half_on_success", _("Half damage even on a success"), width="full"),
                Ticks("fails_saves", _("The target fails outright"), list(ABILITIES.items())),
            ],
        ),
    ],
)

CHANGES = Cards(
    "changes", _("Change to attacks"), _CHANGE, limit=20, adds=[(_("Add a change to attacks"), dict)]
)


def triggers(limit: int) -> Cards:
    adds = [(_("Add a trigger"), lambda: {"damage": "1d6", "per_turn": "1"})]
    return Cards("triggers", _("Trigger"), _TRIGGER, limit=limit, adds=adds, movable=True)
