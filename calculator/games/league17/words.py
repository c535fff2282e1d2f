"""The game's terms, and words for its refusals and warnings."""

from collections.abc import Mapping

from django.utils.translation import pgettext_lazy

from calculator.display.numbers import plain
from calculator.display.words import Message, Words
from calculator.translating import get_language
from calculator.translating import gettext_lazy as _
from rules.league17 import NATURES, Monster
from rules.league17.natures import Nature
from rules.league17.terms import TRAINING_FACTORS

STAT_NAMES: Mapping[str, Words] = {
    "hp": pgettext_lazy("monster stat", "HP"),
    "atk": pgettext_lazy("monster stat", "Attack"),
    "def": pgettext_lazy("monster stat", "Defence"),
    "spe": pgettext_lazy("monster stat", "Speed"),
    "spa": pgettext_lazy("monster stat", "Sp. attack"),
    "spd": pgettext_lazy("monster stat", "Sp. defence"),
}

TYPE_NAMES: Mapping[str, Words] = {
    "normal": pgettext_lazy("monster type", "Normal"),
    "fire": pgettext_lazy("monster type", "Fire"),
    "water": pgettext_lazy("monster type", "Water"),
    "electric": pgettext_lazy("monster type", "Electric"),
    "grass": pgettext_lazy("monster type", "Grass"),
    "ice": pgettext_lazy("monster type", "Ice"),
    "fighting": pgettext_lazy("monster type", "Fighting"),
    "poison": pgettext_lazy("monster type", "Poison"),
    "ground": pgettext_lazy("monster type", "Ground"),
    "flying": pgettext_lazy("monster type", "Flying"),
    "psychic": pgettext_lazy("monster type", "Psychic"),
    "bug": pgettext_lazy("monster type", "Bug"),
    "rock": pgettext_lazy("monster type", "Rock"),
    "ghost": pgettext_lazy("monster type", "Ghost"),
    "dragon": pgettext_lazy("monster type", "Dragon"),
    "dark": pgettext_lazy("monster type", "Dark"),
    "steel": pgettext_lazy("monster type", "Steel"),
    "fairy": pgettext_lazy("monster type", "Fairy"),
}

TIER_NAMES: Mapping[int, Words] = {
    1: pgettext_lazy("training tier", "Starter"),
    2: pgettext_lazy("training tier", "Extended"),
    3: pgettext_lazy("training tier", "Master"),
    4: pgettext_lazy("training tier", "Famous"),
    5: pgettext_lazy("training tier", "Legendary"),
    6: pgettext_lazy("training tier", "Signature"),
}

CATEGORY_NAMES: Mapping[str, Words] = {
    "physical": pgettext_lazy("move category", "Physical"),
    "special": pgettext_lazy("move category", "Special"),
}

STAT = _("Stat")
OPPONENT = _("Opponent")
PARALYSIS = _("Paralysis")
BURN = _("Burn")
SANDSTORM = _("Sandstorm")
WEATHER_NAMES: Mapping[str, Words] = {"sandstorm": SANDSTORM, "rain": _("Rain"), "sun": _("Sun")}
WIDE_LENS = _("Wide lens")
HIT_CHANCE = _("Hit chance")
CRIT_CHANCE = _("Crit chance")
PER_TURN = _("Damage per turn")

MESSAGES: Mapping[str, Message] = {
    "genocode_unreadable": _("This is not a genocode. One looks like H35A35D35S35SA35SD35."),
    "genocode_incomplete": _("The genocode lacks %(letters)s. A whole one looks like H35A35D35S35SA35SD35."),
    "genocode_repeats": _("The genocode gives %(letters)s twice."),
    "gene_out_of_range": _("Gene %(letters)s must be from 0 to %(high)s."),
    "unknown_nature": _("There is no such nature. Give its Russian or English name, such as Jolly."),
    "unknown_species": _("The catalogue has no species number %(number)s. Give its base stats instead."),
    "base_or_species": _("Give the six base stats or a species number."),
    "no_seen_stat": _("Give at least one stat that you see."),
    "no_wanted_stat": _("Give a stat to reach or an opponent to outrun."),
    "monster_gene_high": _("A gene of %(gene)s is above the usual limit of %(usual)s. Check the genocode."),
    "opponent_gene_high": _(
        "The opponent's gene of %(gene)s is above the usual limit of %(usual)s. Check its genocode."
    ),
    "damage_needs_opponent": _("Add an opponent to estimate this move's damage."),
    "opponent_immune": _("The opponent's type is immune to this move."),
}


def nature_label(nature: Nature) -> str:
    name = nature.russian if get_language() == "ru" else nature.english
    if nature.up and nature.down:
        return f"{name} (+{STAT_NAMES[nature.up]}, −{STAT_NAMES[nature.down]})"
    return name


def monster_in_words(monster: Monster) -> str:
    """Everything besides genes that its six stats come from."""
    evs = ", ".join(f"{STAT_NAMES[stat]} {ev}" for stat, ev in monster.evs.by_stat().items() if ev)
    training = monster.training
    parts = [
        monster.name,
        _("level %s") % monster.level,
        nature_label(NATURES[monster.nature]) if NATURES[monster.nature].up else "",
        evs and f"EV {evs}",
        f"{STAT_NAMES[training.stat]} ×{plain(float(TRAINING_FACTORS[training.tier]))}" if training else "",
    ]
    return " · ".join(filter(None, parts))
