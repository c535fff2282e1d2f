"""A character's weapons, spells, armour and items."""

from calculator.catalog.names.characters import name_of
from calculator.catalog.names.spell_lines import describe_spell
from calculator.catalog.names.weapons import PROPERTY_NAMES
from calculator.display.words import Words
from calculator.forms.drawers import Drawer
from calculator.forms.fields import SignedWhole, Text, Whole
from calculator.forms.groups import Group, Rows
from calculator.forms.parts import Bound, Draft
from calculator.forms.readouts import Readout
from calculator.games.dnd5e.form.fields import (
    FROM_LEVEL,
    HAND,
    LEVELS,
    DefaultedBonus,
    DefaultedPercent,
    DefaultedWhole,
    Keyed,
    Select,
    Tick,
    TickAgainst,
    Ticks,
    damage_type,
    material,
)
from calculator.games.dnd5e.form.lines import Lines
from calculator.games.dnd5e.form.outline import book_of
from calculator.games.dnd5e.form.steps import NAME
from calculator.games.dnd5e.words import ABILITIES
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.dnd5e.character.armour import ARMOUR
from rules.dnd5e.character.model import MOST_SPELLS
from rules.dnd5e.character.weapons import UNARMED, WEAPONS

_AS_THE_WEAPON = _("As the weapon")
_MASTERIES = sorted({weapon.mastery for weapon in WEAPONS["2024"].values() if weapon.mastery})


def _magic(name: str, label: Words) -> Select:
    return Select(name, label, {plus: f"+{plus}" for plus in range(6)}, width="narrow")


def weapon_title(row: Draft) -> str:
    return str(row["name"] or name_of(row["weapon"]) or gettext("Your own weapon"))


def _weapon_keys(bound: Bound) -> list[str]:
    return [*WEAPONS[book_of(bound.binding.root).edition], UNARMED.key]


class _Weapons(Lines):
    noted = "_attack"

    def summary(self, row: Draft) -> list[str]:
        """The magic bonus is in sight beside it."""
        return self.settings({**row, "magic": "0"})


WEAPON_LINES = _Weapons(
    "weapons",
    _("Weapon"),
    weapon_title,
    [
        Keyed("weapon", _("Weapon"), _weapon_keys, none=_("Your own weapon")),
        HAND,
        *LEVELS,
        Text("extra_damage", _("Extra on every hit"), placeholder="2d6[fire]"),
        material(_("Magical if it has a bonus")),
        DefaultedBonus("hit_bonus", _("Adds to hit"), "0"),
        DefaultedBonus("damage_bonus", _("Adds to damage"), "0"),
        Tick("thrown", _("It is thrown")),
        TickAgainst("proficient", _("Not proficient")),
        Drawer(
            "own",
            _("Numbers of your own"),
            [
                NAME,
                Text("dice", _("Damage dice"), placeholder="1d8", width="narrow"),
                damage_type(_AS_THE_WEAPON),
                Select("ability", _("Attacks with"), {"": _("The best allowed"), **ABILITIES}),
                Select(
                    "ranged", _("Kind of attack"), {"": _AS_THE_WEAPON, False: _("Melee"), True: _("Ranged")}
                ),
                Keyed("mastery", _("Mastery"), lambda bound: _MASTERIES, none=_AS_THE_WEAPON),
                Ticks("properties", _("More properties"), list(PROPERTY_NAMES.items())),
                SignedWhole("bonus", _("The whole attack bonus"), width="normal"),
                Text("damage", _("The whole damage")),
            ],
            hint=_("What you fill in stands in place of what the weapon and the scores give."),
            needed=lambda row, root: not row["weapon"],
        ),
    ],
    titled=("weapon", "name"),
    beside=[_magic("magic", _("Magic bonus"))],
    limit=12,
    adds=[(_("A weapon of your own"), lambda: {"dice": "1d8"})],
)


def _about(row: Draft, root: Draft) -> str:
    spell = book_of(root).spells.get(row["spell"])
    return describe_spell(spell) if spell else ""


class _Spells(Lines):
    noted = "_idle"

    def heading(self, row: Draft) -> str:
        return self.title(row)


SPELL_LINES = _Spells(
    "spells",
    _("Spell"),
    lambda row: name_of(row["spell"]),
    [
        Keyed("spell", _("Spell"), lambda bound: book_of(bound.binding.root).spells, width="full"),
        Readout("about", text=_about),
        Tick("before_fight", _("Cast before the fight"), width="full"),
        *LEVELS,
        damage_type(_("The best, where there is a choice")),
        DefaultedWhole("free", _("Free casts a day"), "0", width="normal"),
        DefaultedPercent("chance", _("Chance of being hit each round, in percent"), "0", width="wide"),
        Tick("granted", _("From a species, an item or another subclass"), width="full"),
    ],
    titled=("spell",),
    limit=MOST_SPELLS,
    adds=[],
)

_ITEM = Group(
    "",
    [
        NAME,
        Select("ability", _("Sets the score"), ABILITIES, quiet=""),
        Whole("score", _("Its value"), required=True),
        FROM_LEVEL,
    ],
)
_NEW_ITEM = {"ability": "str", "score": 19}


def _worn(character: Draft) -> str:
    def with_magic(name: str, plus: str) -> str:
        return name if plus == "0" else f"{name} +{plus}"

    armour = with_magic(name_of(character["armour"]), character["armour_magic"]) * bool(character["armour"])
    shield = with_magic(gettext("Shield"), character["shield_magic"]) * bool(character["shield"])
    items = [
        item["name"] or f"{ABILITIES.get(item['ability'])} {item['score']}" for item in character["items"]
    ]
    return " · ".join(filter(None, [armour, shield, *items]))


ARMOUR_AND_ITEMS = Drawer(
    "worn",
    _("Armour and items"),
    [
        Keyed("armour", _("Armour"), lambda bound: ARMOUR, none=_("No armour")),
        _magic("armour_magic", _("Armour’s bonus")),
        Tick("shield", _("Shield")),
        _magic("shield_magic", _("Shield’s bonus")),
        DefaultedBonus("ac_bonus", _("Adds to AC"), "0"),
        DefaultedBonus("save_bonus", _("Adds to saves"), "0"),
        DefaultedBonus("spell_attack_bonus", _("Adds to spell attacks"), "0"),
        DefaultedBonus("spell_dc_bonus", _("Adds to spell DCs"), "0"),
        Rows(
            "items", _("Item"), _ITEM, limit=12, adds=[(_("Add an item that sets a score"), _NEW_ITEM.copy)]
        ),
    ],
    says=_worn,
)
SHEET_NUMBERS = Drawer(
    "sheet",
    _("Numbers from your sheet"),
    [
        Whole("ac", _("Your Armour Class")),
        Whole("hp", _("Your hit points")),
        SignedWhole("spell_attack", _("Spell attack bonus")),
        Whole("spell_dc", _("Spell save DC")),
        Whole("sheet_level", _("They hold at level"), placeholder=_("any level")),
    ],
    hint=_("Leave them empty to have them worked out."),
)
