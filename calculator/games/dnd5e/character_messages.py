"""Words for what is refused and warned about in a character, or in a feature named by its key."""

from collections.abc import Callable, Mapping

from django.utils.translation import pgettext

from calculator.catalog.names.characters import name_of
from calculator.display.words import Message, Words
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.errors import Value

_KEYS = ("key", "class", "needs", "abilities")


def _naming(text: Words) -> Callable[[Mapping[str, Value]], str]:
    """Keys are said by name. Several, of which any will do, come with commas between them."""

    def say(values: Mapping[str, Value]) -> str:
        either = f" {pgettext('character', 'or')} "
        names = {
            name: either.join(map(name_of, str(values[name]).split(","))) for name in _KEYS if name in values
        }
        return str(text) % {**values, **names}

    return say


def _unknown_key(values: Mapping[str, Value]) -> str:
    if not values["nearest"]:
        return gettext("“%(name)s” is not known here, and there is nothing to choose.") % values
    return gettext("“%(name)s” is not known here under these rules. The nearest are: %(nearest)s.") % values


def _too_early(values: Mapping[str, Value]) -> str:
    return (_IN_CLASS if values["class"] else _IN_ALL)(values)


_IN_CLASS = _naming(_("“%(key)s” needs level %(level)s in the class %(class)s. It is counted all the same."))
_IN_ALL = _naming(_("“%(key)s” needs level %(level)s. It is counted all the same."))

MESSAGES: Mapping[str, Message] = {
    "unknown_key": _unknown_key,
    "variables_not_allowed": _("A character’s weapon takes dice and numbers only, such as 2d6+1."),
    "too_many_choices": _("There are too many ways to use all this. List fewer spells, weapons or features."),
    "pick_too_early": _too_early,
    "pick_needs": _naming(_("“%(key)s” needs %(needs)s first. It is counted all the same.")),
    "pick_needs_score": _naming(_("“%(key)s” needs %(abilities)s %(score)s. It is counted all the same.")),
    "pick_without_room": _naming(
        _("The rules leave no room for “%(key)s” at level %(level)s. It is counted all the same.")
    ),
    "pick_repeated": _naming(_("“%(key)s” is taken twice, and counts once.")),
    "increase_not_allowed": _naming(
        _("“%(key)s” does not allow this increase of scores. It is counted all the same.")
    ),
    "increase_past_limit": _naming(_("“%(key)s” cannot raise a score past %(score)s, so it stops there.")),
    "multiclass_needs_score": _naming(
        _("A multiclass with %(class)s needs %(abilities)s %(score)s. It is counted all the same.")
    ),
    "weapon_never_used": _naming(
        _("No rule lets the off hand attack with “%(key)s”: both weapons must be light.")
    ),
    "feature_reaches_nothing": _naming(
        _("“%(key)s” fits none of these attacks. Check what each is made with: its weapon, or a spell.")
    ),
    "feature_needs_modifier": _naming(
        _("“%(key)s” uses your ability modifier. Give it in the attack’s own field; until then it is 0.")
    ),
}
