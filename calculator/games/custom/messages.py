"""Words for what a game's formulas and inputs are refused for, each saying where."""

from collections.abc import Mapping

from calculator.display.formulas import messages as formulas
from calculator.display.words import Message, word
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.errors import Notice, Value


def _unknown_name(values: Mapping[str, Value]) -> str:
    if values.get("meant"):
        return gettext("No input or line is called @%(name)s. Did you mean @%(meant)s?") % values
    return gettext("No input or line is called @%(name)s.") % values


_WORDS: Mapping[str, Message] = {
    **formulas.MESSAGES,
    "unknown_variable": _unknown_name,
    "formula_syntax": _(
        "Cannot read “%(found)s” at character %(position)s. A formula looks like @bonus + 2d6."
    ),
    "name_without_sign": _("Put @ before the name at character %(position)s: @%(name)s."),
    "name_runs_into_dice": _("To roll that many dice, put the name in brackets: (@%(name)s)%(dice)s."),
    "unknown_function": _(
        "There is no function “%(name)s” (character %(position)s). “How to write a formula” lists them all."
    ),
    "circle": _("These lines need each other, so none can come first: %(names)s."),
    "too_much_work": _(
        "This is too much to work out exactly. Use fewer or smaller dice, or round its values."
    ),
    "divisor_can_be_zero": _("The divisor can be 0. Test for that first, as in if(@x = 0, 0, 6 / @x)."),
    "root_of_negative": _("This can be the root of a negative number."),
    "logarithm_undefined": _("This can be the logarithm of 0 or of a negative number."),
    "chance_out_of_range": _(
        "A chance runs from 0 to 1, and this one can be %(value)s. For a quarter, write 25%%."
    ),
    "below_table": _("The value can be below the table's first row. Start the table lower."),
    "repeats_out_of_range": _("The number of repeats can be %(count)s. It must be from 0 to %(limit)s."),
    "tries_of_negative": _("A try cannot take away from the sum. Keep it at 0 or more with max(0, …)."),
    "tries_never_end": _("Every try gives 0, so the total is never reached."),
    "not_a_pool": _("“%(name)s” reads plain dice, such as a line that is only (@size)d10."),
    "count_of_explosions": _(
        "“count” cannot follow dice that explode singly. Write !! to add them up, "
        "or count on the dice: 7d10!cs>=8."
    ),
    "must_not_be_rolled": _("A number that is rolled cannot be used here."),
    "name_in_input": _("An input holds dice and numbers only. Use names in a line."),
    "bad_name": _("A name is one word of letters, digits and _, and does not start with a digit."),
    "name_taken": _("Another input or line is already called @%(name)s."),
    "no_choices": _("Add at least one option."),
    "choices_alike": _("Two options have the same number. Give each its own."),
    "nothing_to_chart": _("The game has no input that is a number."),
}


def _placed(code: str) -> Message:
    def say(values: Mapping[str, Value]) -> str:
        words = {**values, "message": word(Notice(code, values), _WORDS)}
        if "near" in values:
            return gettext("“%(line)s”, character %(position)s, at “%(near)s”. %(message)s") % words
        return gettext("“%(line)s”. %(message)s") % words if "line" in values else str(words["message"])

    return say


MESSAGES = {code: _placed(code) for code in _WORDS}
