"""Words for the codes that `rules` refuses and warns with."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, TypeAlias

from calculator.display.numbers import plain
from calculator.translating import gettext_lazy as _
from rules.errors import Notice, RuleError, Value

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise

Words: TypeAlias = "str | _StrPromise"
# Text with %(name)s places for the values, or a function of them.
Message: TypeAlias = "Words | Callable[[Mapping[str, Value]], str]"

_WHOLE = _("Enter a whole number.")
_NUMBER = _("Enter a number.")
_CHOICE = _("Choose one of: %(expected)s.")
_OBJECT = _("This must be an object with named fields.")
_LIST = _("This must be a list.")
_SWITCH = _("This must be true or false.")
_TEXT = _("This must be text.")
_INVALID = _("This value cannot be used here.")

COMMON: Mapping[str, Message] = {
    "out_of_range": _("Enter a number from %(low)s to %(high)s."),
    "too_much_work": _("This is too much to work out exactly. Make it smaller."),
    "missing": _("Fill this in."),
    "extra_forbidden": _("There is no such field."),
    "int_type": _WHOLE,
    "int_parsing": _WHOLE,
    "int_from_float": _WHOLE,
    "float_type": _NUMBER,
    "float_parsing": _NUMBER,
    "finite_number": _NUMBER,
    "bool_type": _SWITCH,
    "bool_parsing": _SWITCH,
    "string_type": _TEXT,
    "string_unicode": _TEXT,
    "literal_error": _CHOICE,
    "enum": _CHOICE,
    "model_type": _OBJECT,
    "dict_type": _OBJECT,
    "tuple_type": _LIST,
    "list_type": _LIST,
    "greater_than": _("Enter a number above %(gt)s."),
    "greater_than_equal": _("Enter %(ge)s or more."),
    "less_than": _("Enter a number below %(lt)s."),
    "less_than_equal": _("Enter %(le)s or less."),
    "string_too_long": _("Keep it to %(max_length)s characters."),
    "string_too_short": _("Fill this in."),
    "too_long": _("No more than %(max_length)s are allowed."),
    "too_short": _("At least %(min_length)s must be given."),
    "bad_link": _("This link is damaged. Check that it was copied whole."),
    "unknown_format": _(
        "This was made by a newer Critlab (format %(version)s). Upgrade the server to open it."
    ),
}


def word(problem: RuleError | Notice, messages: Mapping[str, Message]) -> str:
    message = messages.get(problem.code, COMMON.get(problem.code, _INVALID))
    if callable(message):
        return message(problem.values)
    values = {
        name: value if isinstance(value, str) else plain(value) for name, value in problem.values.items()
    }
    return str(message) % values if "%(" in str(message) else str(message).replace("%%", "%")
