"""What things are called. Skills and items keep their English names, as in the Interlude client."""

from collections.abc import Mapping

from django.utils.translation import pgettext_lazy

from calculator.display.words import Words
from calculator.translating import gettext_lazy as _
from rules.lineage2.tables import BLOWS, BUFFS

DPS = _("Damage per second")
SKILL_AVERAGE = _("Skill, average per use")
CRIT_CHANCE = pgettext_lazy("lineage2", "Crit chance")
HIT_CHANCE = pgettext_lazy("lineage2", "Hit chance")
NORMAL_HIT = pgettext_lazy("lineage2", "Normal hit")
CRIT_HIT = pgettext_lazy("lineage2", "Critical hit")
CRIT_POWER = _("Crit power")
ACCURACY = pgettext_lazy("lineage2", "Accuracy")
EVASION = pgettext_lazy("lineage2", "Evasion")
P_ATK = _("P. Atk.")
P_DEF = _("P. Def.")
SERVER = _("Server")
SPEED = _("Attack speed")
WEAPON = pgettext_lazy("lineage2", "Weapon")
ABILITY = _("Weapon ability")
LANDS = _("Blow’s chance to land")
SKILL_DAMAGE = _("Skill damage")
SKILL_CRIT_CHANCE = _("Skill crit chance")
SKILL_CRIT_DAMAGE = _("Skill crit damage")

WEAPONS: Mapping[str, Words] = {
    "dagger": pgettext_lazy("lineage2", "Dagger"),
    "bow": pgettext_lazy("lineage2", "Bow"),
    "bow_slow": _("Slow bow"),
    "sword": pgettext_lazy("lineage2", "Sword"),
    "sword_2h": _("Two-handed sword"),
    "dual_swords": _("Dual swords"),
    "polearm": pgettext_lazy("lineage2", "Polearm"),
    "blunt": pgettext_lazy("lineage2", "Blunt"),
    "blunt_2h": _("Two-handed blunt"),
    "fists": pgettext_lazy("lineage2", "Fists"),
}
POSITIONS: Mapping[str, Words] = {"front": _("Front"), "side": _("Side"), "behind": _("Behind")}
FROM: Mapping[str, Words] = {"front": _("in front"), "side": _("from the side"), "behind": _("from behind")}
SERVERS: Mapping[str, Words] = {"additive": _("Additive"), "stock": _("Stock emulator")}
ARCHETYPES: Mapping[str, Words] = {
    "human_fighter": _("Human fighter"),
    "human_mystic": _("Human mystic"),
    "elf_fighter": _("Elf fighter"),
    "elf_mystic": _("Elf mystic"),
    "dark_elf_fighter": _("Dark elf fighter"),
    "dark_elf_mystic": _("Dark elf mystic"),
    "orc_fighter": _("Orc fighter"),
    "orc_mystic": _("Orc mystic"),
    "dwarf_fighter": _("Dwarf fighter"),
}
ABILITIES = {
    "focus": "Focus",
    "rsk_focus": "Rsk. Focus",
    "back_blow": "Back Blow",
    "critical_damage": "Critical Damage",
    "mighty_mortal": "Mighty Mortal",
}
TITLES = {
    name: name.replace("_", " ").title().replace(" Of ", " of ").replace("Paagrio", "Pa’agrio")
    for name in (*BUFFS, *BLOWS)
}
# Whatever can give a bonus.
SOURCES: Mapping[str, Words] = {
    **TITLES,
    "ability": ABILITY,
    "typed_rate": _("Typed crit rate bonuses"),
    "typed_power": _("Typed crit power bonuses"),
}
