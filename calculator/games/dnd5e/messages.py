"""Words for what `rules.dnd5e` refuses and warns about."""

from collections.abc import Mapping

from calculator.display.formulas import messages as dice
from calculator.display.words import Message, Words
from calculator.games.dnd5e import character_messages
from calculator.games.dnd5e.words import WEAPON_TYPES, named
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.errors import Value


def _about_a_part(text: Words) -> Message:
    def say(values: Mapping[str, Value]) -> str:
        return str(text) % {"name": named(values["path"], values["name"])}

    return say


def _immune(values: Mapping[str, Value]) -> str:
    text = gettext("The target is immune to some or all of the damage of “%(name)s”.")
    if values["type"] in WEAPON_TYPES:
        text += " " + gettext(
            "If the weapon is magical, silvered or adamantine, say so in the step’s “Counts as”."
        )
    return text % {"name": named(values["path"], values["name"])}


MESSAGES: Mapping[str, Message] = {
    **dice.MESSAGES,
    **character_messages.MESSAGES,
    "dice_not_allowed": _("Dice cannot be used here. Enter a number, or a formula such as 8+@prof+4."),
    "unknown_damage_type": _("“%(name)s” is not a damage type. Use a name such as fire or slashing."),
    "unknown_defence": _(
        "“%(name)s” is not a defence. Use a damage type, all, or a form such as slashing:nonmagical."
    ),
    "unknown_step": _("There is no step “%(name)s” to apply this to. Untick it, or add that step."),
    "not_an_attack": _("“%(name)s” has no attack roll, and triggers follow attack rolls only."),
    "bad_variable_name": _("“%(name)s” cannot name a variable. Use one word that starts with a letter."),
    "built_in_variable": _("@%(name)s already follows the level. Choose another name."),
    "only_on_miss": _("Adding to the roll works only in a trigger on a miss."),
    "add_to_roll_alone": _(
        "A trigger that adds to the roll can do nothing else. Put the rest in another one."
    ),
    "not_on_miss": _("A trigger on a miss deals no damage. Use the step’s “Damage on a miss” for that."),
    "needs_save": _("Give the save a DC, or leave this empty."),
    "unknown_pool": _("There is no pool “%(name)s”. Add it, or choose another."),
    "pool_name_taken": _("There is already a pool “%(name)s”. Choose another name."),
    "pool_needs_name": _("Give every pool a name."),
    "unknown_feature": _("There is no feature “%(name)s”. Add it, or choose another."),
    "unknown_need": _("There is no option or feature “%(name)s”. Add it, or choose another."),
    "cannot_start": _("Nothing can start “%(name)s”: whatever starts it needs a feature that is never on."),
    "part_of_a_part": _("“%(name)s” is itself part of another feature. Name that one here."),
    "rest_after_no_fight": _(
        "There is no fight %(number)s to rest after. The day’s last fight is number %(fights)s."
    ),
    "levels_reversed": _("The last level cannot be below the first."),
    "steps_before_fight": _("What is done before the fight cannot attack or force a save. Remove its steps."),
    "too_many_steps": _("Options can hold %(limit)s steps in all. Remove some."),
    "reduce_options": _(
        "This is too much to work out. Remove some options or spells, or let fewer features be on at once."
    ),
    "skipped_nova": _("The best first round is left out: the fight is too large."),
    "skipped_at_will": _("At-will damage is left out: the fight is too large."),
    "too_many_parts": _("Features can hold %(limit)s steps, triggers and changes in all. Remove some."),
    "formulas_too_long": _("The build’s formulas come to more than %(limit)s characters. Shorten them."),
    "reduce_uses": _(
        "This is too much to work out exactly. Lower the uses per fight, or the number of rounds."
    ),
    "reduce_triggers": _("This is too much to work out exactly. Switch off a trigger, or shorten the fight."),
    "reduce_attacks": _("This is too much to work out exactly. Make fewer attacks, or shorten the fight."),
    "reduce_dice": _("This is too much to work out exactly. Use fewer or smaller dice."),
    "skipped_by_ac": _(
        "Damage by AC is left out: the fight is too large. Fewer rounds or uses bring it back."
    ),
    "skipped_damage": _(
        "The distribution and kill chances are left out: the fight is too large. "
        "Fewer rounds or uses bring them back."
    ),
    "skipped_other_counting": _("The other counting’s figure is left out: the fight is too large."),
    "skipped_sources": _("Damage by source is left out: the fight is too large."),
    "skipped_advice": _(
        "The day is too large for the best play to be told as rules together with these figures."
    ),
    "skipped_better_at": _("The day is too large to say here at which ACs the power attack pays."),
    "simpler_play": _(
        "These figures are not exact: the day has too many choices, so they are those of a simpler play. "
        "As a rule the best play deals under 1% more."
    ),
    "rough_play": _(
        "These figures are not exact: the day has too many choices, so they are those of a simpler play. "
        "The best play may deal a few percent more."
    ),
    "estimated_by_ac": _("Damage at other ACs is an estimate, as a rule within 1%."),
    "rough_by_ac": _(
        "Until it is refined, damage at some other ACs is a rough estimate. "
        "It may be several percent off, or more in the largest days."
    ),
    "estimated_damage": _(
        "The distribution of damage is an estimate: the fight is too large. "
        "A kill chance taken from it may be several percentage points off."
    ),
    "estimated_kill_curve": _(
        "The chances of a kill with full resources are estimates, and may be several percentage points off."
    ),
    "rough_levels": _("These levels are rough estimates, which may be a tenth or more off: %(levels)s."),
    "skipped_plays": _("The best play is used, but not described: the fight is too large."),
    "skipped_kill_curve": _("The chance of a kill in later rounds is left out: the fight is too large."),
    "skipped_level": _("Level %(level)s is left out: the build cannot be worked out there."),
    "no_damage": _("This build deals no damage to this target."),
    "step_never_used": _about_a_part(
        _("“%(name)s” is never used. Check its count, its rounds and its condition.")
    ),
    "trigger_never_used": _about_a_part(
        _("“%(name)s” never comes into play. Check its uses and the attacks it applies to.")
    ),
    "no_dice_to_reroll": _about_a_part(_("“%(name)s” has no weapon dice to roll twice.")),
    "immune": _immune,
    "untyped_damage": _about_a_part(
        _("“%(name)s” has no damage type, so the target’s defences against particular types pass it by.")
    ),
}
