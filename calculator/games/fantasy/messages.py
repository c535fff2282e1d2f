"""Range messages that say what to check."""

from collections.abc import Mapping

from calculator.display.words import Message
from calculator.translating import gettext_lazy as _

MESSAGES: Mapping[str, Message] = {
    "attack_range": _("Attack is from %(low)s to %(high)s. Check for a stray minus sign or extra digits."),
    "defence_range": _(
        "Defence is from %(low)s to %(high)s. Check for extra digits; "
        "if penetration takes it below 0, enter 0."
    ),
    "crit_chance_range": _(
        "Crit chance is a percent from %(low)s to %(high)s. Check for a stray minus sign."
    ),
    "crit_chance_wasted": _(
        "Crit chance is a percent from 0 to %(high)s. At %(high)s every hit is a crit, so the excess is "
        "wasted and better spent elsewhere: on attack or the multiplier."
    ),
    "crit_multiplier_range": _(
        "The multiplier is from %(low)s to %(high)s. Check that it is the whole crit, not the bonus: "
        "half as much again is 1.5."
    ),
    "resistance_range": _(
        "Each resistance is a percent from %(low)s to %(high)s. Check that sources are listed one by one, "
        "not added up."
    ),
    "crit_chance_like_fraction": _(
        "Crit chance is in percent, so %(given)s is less than one hit in a hundred. Did you mean %(meant)s?"
    ),
    "crit_multiplier_like_percent": _(
        "The multiplier is not in percent, so a crit deals ×%(given)s damage. Did you mean %(meant)s?"
    ),
    "resistance_like_fraction": _(
        "Resistance is in percent, so %(given)s takes off less than a hundredth. Did you mean %(meant)s?"
    ),
}
