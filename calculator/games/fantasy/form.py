"""The fields of the fantasy page."""

from django.utils.translation import pgettext_lazy

from calculator.forms.fields import Multiplier, Number, Numbers, Percent
from calculator.forms.groups import Group, Section
from calculator.forms.parts import Values
from calculator.forms.typed import read_percent
from calculator.translating import gettext_lazy as _


class WithResistances(Group):
    def to_values(self, values: Values) -> Values:
        """An empty field means no resistance, where the API's default is one."""
        return {"resistances": [], **values}


ATTACK = Number("attack", pgettext_lazy("fantasy", "Attack"), required=True)
CRIT_CHANCE = Percent("crit_chance", pgettext_lazy("fantasy", "Crit chance, %"), required=True)
CRIT_MULTIPLIER = Multiplier("crit_multiplier", pgettext_lazy("fantasy", "Crit multiplier"), required=True)
DEFENCE = Number("defence", pgettext_lazy("fantasy", "Defence"), required=True)
RESISTANCES = Numbers(
    "resistances",
    pgettext_lazy("fantasy", "Resistances, %"),
    unit=read_percent,
    hint=_("One for each source, such as 30; 20. They multiply."),
    placeholder="0",
    width="wide",
)

FORM = WithResistances(
    "",
    [
        Section("attacker", pgettext_lazy("fantasy", "Attacker"), [ATTACK, CRIT_CHANCE, CRIT_MULTIPLIER]),
        Section("target", pgettext_lazy("fantasy", "Target"), [DEFENCE, RESISTANCES]),
    ],
)
SHARED_FORM = WithResistances("", [DEFENCE, RESISTANCES])
