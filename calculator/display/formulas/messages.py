"""Words for what the formula language refuses and warns about, wherever a formula is typed."""

from collections.abc import Mapping

from django.utils.translation import pgettext_lazy

from calculator.display.formulas.unsupported import UNSUPPORTED
from calculator.display.words import Message, Words
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.errors import Value


def _type_among_words(values: Mapping[str, Value]) -> str:
    name = DAMAGE_TYPE_NAMES[str(values["damage_type"])]
    return gettext("The damage type in “%(label)s” was read as: %(name)s.") % {**values, "name": name}


MESSAGES: Mapping[str, Message] = {
    **UNSUPPORTED,
    "formula_empty": _("Type a formula, such as 2d6+3."),
    "formula_syntax": _("Cannot read “%(found)s” at character %(position)s. A formula looks like 2d6+3."),
    "formula_unfinished": _("Something is missing after “%(after)s”, at character %(position)s."),
    "unclosed_bracket": _("The bracket at character %(position)s is never closed."),
    "missing_operator": _("A sign such as + or * is missing before character %(position)s."),
    "die_after_dice": _(
        "“%(found)s” at character %(position)s follows other dice. To add it, put + before it; "
        "to drop the lowest die, write dl, as in 4d6dl1."
    ),
    "fraction_in_formula": _(
        "Character %(position)s starts a fraction, where a whole number is needed. "
        "For ×1.5, round the result: floor(1.5*2d6)."
    ),
    "repeated_modifier": _(
        "“%(found)s” at character %(position)s: these dice already have a rule of that kind."
    ),
    "failures_without_successes": _(
        "“%(found)s” at character %(position)s takes failures off successes. Count those first: 5d10>=6f1."
    ),
    "chained_comparison": _(
        "A second comparison starts at character %(position)s. Join two with “and”, or bracket the first."
    ),
    "comma_ambiguous": _(
        "The comma in “%(found)s” at character %(position)s could mark thousands or a fraction. "
        "Leave it out, or write a point."
    ),
    "unknown_function": _("There is no function “%(name)s” (character %(position)s)."),
    "function_of_games": _("“%(name)s” at character %(position)s works only in a game of your own."),
    "wrong_arguments": _(
        "“%(name)s” at character %(position)s has the wrong number of arguments: %(given)s, not %(needed)s."
    ),
    "too_few_arguments": _("“%(name)s” at character %(position)s needs at least two arguments."),
    "table_arguments": _(
        "“table” at character %(position)s takes a value and then pairs: table(x, from, value, from, value)."
    ),
    "group_of_fractions": _("A group in braces holds whole numbers. Round each of its parts."),
    "power_undefined": _("This power has no value: 0 to a negative power, or a root of a negative number."),
    "mixed_damage_types": _(
        "One term has two damage types. Add them as separate terms: 1d8[cold]+1d6[fire]."
    ),
    "unknown_variable": _("There is no variable @%(name)s here."),
    "negative_dice": _("The number of dice comes to %(count)s. It must be 0 or more."),
    "no_sides": _("A die needs at least one side."),
    "endless_reroll": _("Every face is rerolled, so the roll would never end."),
    "endless_explosion": _("Every face that this die can show explodes, so the roll would never end."),
    "keeps_too_many": _("Cannot keep or drop %(kept)s of the dice: the number rolled is %(rolled)s."),
    "divisor_can_be_zero": _("The divisor can be 0. Keep it above 0, as in max(1, 1d4-1)."),
    "formula_too_long": _("A formula can be at most %(limit)s characters long."),
    "brackets_too_deep": _("Brackets can be at most %(limit)s deep."),
    "too_many_dice": _("A formula can roll at most %(limit)s dice in all."),
    "too_many_sides": _("A die can have at most %(limit)s sides."),
    "minimum_too_high": _("A die's minimum can be at most %(limit)s."),
    "keep_pool_too_large": _("Keeping or dropping works on at most %(limit)s dice."),
    "span_too_wide": _(
        "The least and the greatest result can be at most %(limit)s apart. Use fewer or smaller dice."
    ),
    "value_too_large": _("Numbers and results must stay between −%(limit)s and %(limit)s."),
    "less_than_is_strict": _(
        "“<%(number)s” was read as “below %(number)s”. Roll20 includes the number: "
        "for that, write <=%(number)s."
    ),
    "greater_than_is_strict": _(
        "“>%(number)s” was read as “above %(number)s”. Roll20 includes the number: "
        "for that, write >=%(number)s."
    ),
    "test_counts_dice": _(
        "“%(test)s” counts the dice that pass, as in Roll20. To test their total, as Avrae does, "
        "put a space before it."
    ),
    "test_compares_total": _(
        "“%(sign)s” tests the total, which gives 1 or 0. Roll20 counts the dice that pass: "
        "for that, write cs%(sign)s."
    ),
    "counts_not_highlights": _(
        "“cs” and “cf” count dice, as in Foundry. Roll20 only colours a crit with them: "
        "for that, leave them out."
    ),
    "x_multiplies": _(
        "“x%(number)s” multiplies. Foundry explodes the dice on that face: for that, write !%(number)s."
    ),
    "x_does_not_repeat": _(
        "“%(number)sx” multiplies one roll. Chat bots repeat the roll: for one of theirs, leave it out."
    ),
    "explodes_not_differs": _(
        "“!=” straight after dice explodes them on that face, as in Roll20. For “is not”, write <>."
    ),
    "explosions_kept_together": _(
        "Extra rolls are added to their own die before any is kept, as with !!. "
        "Roll20, Foundry and Avrae keep or drop each extra die singly, which is not supported."
    ),
    "group_of_single_dice": _(
        "A group of one term works on its single dice, as in Roll20. Foundry takes its total: "
        "for that, leave out the braces."
    ),
    "group_of_one_total": _(
        "This group has one term that is not a sum of plain dice, so its total was taken. "
        "Roll20 works on its single dice: for that, write the rule on the dice, as in 2d20kh1."
    ),
    "comma_separates": _(
        "The comma at character %(position)s was read as separating two values. For a fraction, "
        "write a point, or put ; between the values."
    ),
    "comma_or_places": _(
        "The comma in “%(found)s” at character %(position)s could mark a fraction or begin a second value. "
        "Write a point for a fraction, or put a space after the comma."
    ),
    "modifiers_reordered": _(
        "“%(found)s” acts before a rule that is written ahead of it: dice are rerolled, bounded, exploded, "
        "kept and counted in that order. Foundry and Avrae go from left to right, which is not supported."
    ),
    "keeps_in_turn": _(
        "The second keep chooses among the dice that the first one left. Avrae keeps the dice of both, "
        "which is not supported."
    ),
    "reroll_then_count": _(
        "“%(found)s” rerolls one face and then counts the dice that pass. In Foundry its first number "
        "limits the rerolls: for one die, write ro%(test)s."
    ),
    "explodes_not_comments": _(
        "“!” explodes the dice. Dice Maiden begins a comment with it: for that, write #."
    ),
    "digits_die": _(
        "d%(sides)s is one die with %(sides)s sides. For a table that takes each digit from a d6, write a "
        "sum such as 10*d6 + d6."
    ),
    "words_left_out": _("Left out: “%(words)s”."),
    "type_among_words": _type_among_words,
    "explosion_matches_nothing": _("An explosion names no face of a d%(sides)s, so it changes nothing."),
    "bare_reroll_is_once": _(
        "“r” was read as “reroll once”, like ro. Roll20 rerolls until the face no longer matches: "
        "for that, write rr."
    ),
    "reroll_matches_nothing": _("A reroll names no face of a d%(sides)s, so it changes nothing."),
    "explosion_cut": _(
        "An exploding die has no greatest roll. It is cut where less than one chance in a trillion is left."
    ),
    "stat_block_average_ignored": _(
        "The %(average)s before the bracket was read as a stat block's average and left out. "
        "To multiply, put * before the bracket."
    ),
}

DAMAGE_TYPE_NAMES: Mapping[str, Words] = {
    "acid": pgettext_lazy("damage label", "acid"),
    "bludgeoning": pgettext_lazy("damage label", "bludgeoning"),
    "cold": pgettext_lazy("damage label", "cold"),
    "fire": pgettext_lazy("damage label", "fire"),
    "force": pgettext_lazy("damage label", "force"),
    "lightning": pgettext_lazy("damage label", "lightning"),
    "necrotic": pgettext_lazy("damage label", "necrotic"),
    "piercing": pgettext_lazy("damage label", "piercing"),
    "poison": pgettext_lazy("damage label", "poison"),
    "psychic": pgettext_lazy("damage label", "psychic"),
    "radiant": pgettext_lazy("damage label", "radiant"),
    "slashing": pgettext_lazy("damage label", "slashing"),
    "thunder": pgettext_lazy("damage label", "thunder"),
}

MATERIAL_NAMES: Mapping[str, Words] = {
    "magical": pgettext_lazy("damage label", "magical"),
    "silver": pgettext_lazy("damage label", "silvered"),
    "adamantine": pgettext_lazy("damage label", "adamantine"),
}
