"""The adventuring day, and the pools and options that a typed build spends over it."""

import re
from typing import Any

from calculator.display.words import Words
from calculator.forms.drawers import OPEN, Drawer
from calculator.forms.fields import Text, Whole
from calculator.forms.groups import Group
from calculator.forms.parts import Bound, Draft, Part, Values
from calculator.forms.pickers import Menu, Suggestion
from calculator.forms.typed import read_whole
from calculator.games.dnd5e.form import mentions, steps
from calculator.games.dnd5e.form.cards import ByName, FoldedCards
from calculator.games.dnd5e.form.fields import Defaulted, DefaultedPercent, Select
from calculator.games.dnd5e.form.handles import HANDLE
from calculator.games.dnd5e.form.references import title_of
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.dnd5e.fields import MOST_POOLS

USUAL_DAY: Values = {"rounds": 4, "fights": 4, "short_rests_after": [1, 3]}
_OWN = "own"
# The fights, and those that a short rest follows.
_DAYS: dict[str, tuple[Words, int, list[int]]] = {
    "fight": (_("One fight"), 1, []),
    "short": (_("Short: 2 fights, 1 rest"), 2, [1]),
    "usual": (_("Usual: 4 fights, 2 rests"), USUAL_DAY["fights"], USUAL_DAY["short_rests_after"]),
    "long": (_("Long: 6 fights, 2 rests"), 6, [2, 4]),
}


class _Rests(Text):
    """Fights are whole, so `1,3` is two of them in any language."""

    def to_python(self, value: Any) -> list[int]:
        return [read_whole(word) for word in re.split(r"[\s,;&]+", value) if word not in ("", "and", "и")]

    def prepare_value(self, value: Any) -> str:
        return ", ".join(map(str, value))


_RESTS = _Rests(
    "short_rests_after", _("Short rests after fights"), placeholder=_("no rests"), hint=_("Such as 1, 3.")
)


def _days() -> list[tuple[Words, list[Suggestion]]]:
    days = [Suggestion(key, title) for key, (title, _fights, _rests) in _DAYS.items()]
    return [("", [*days, Suggestion(_OWN, _("Your own day"))])]


def _choose_day(key: str, scope: Draft, root: Draft) -> None:
    if key == _OWN:
        scope["_fights"] = OPEN
        return
    _title, fights, rests = _DAYS[key]
    scope.update(fights=str(fights), short_rests_after=_RESTS.prepare_value(rests))
    if fights > 1 and scope["rounds"].strip() in ("", "1"):
        scope["rounds"] = str(USUAL_DAY["rounds"])


class _DayMenu(Menu):
    def current(self, draft: Draft, root: Draft) -> str:
        typed = (draft["fights"].strip() or "1", re.findall(r"\d+", draft["short_rests_after"]))
        days = ((key, (str(fights), list(map(str, rests)))) for key, (_t, fights, rests) in _DAYS.items())
        return next((key for key, day in days if day == typed), _OWN)


DAY: tuple[Part, ...] = (
    _DayMenu("day", _("The day"), _days, _choose_day, shows_current=True),
    Whole("rounds", _("Rounds a fight"), placeholder="1"),
    Drawer(
        "fights",
        _("Fights and rests"),
        [Whole("fights", _("Fights"), placeholder="1", quiet="1"), _RESTS],
        says=lambda draft: "",
    ),
)

_REFILLS = {
    "long": _("After a long rest"),
    "short": _("After a short rest"),
    "fight": _("Each fight"),
    "round": _("Each round"),
}
POOLS = ByName(
    "pools",
    _("Pool"),
    [
        HANDLE,
        steps.KEY,
        Text("name", steps.NAME.label or "", required=True),
        Text("uses", _("Uses"), required=True, width="narrow"),
        Select("refill", _("Full again"), _REFILLS),
        Drawer(
            "more",
            _("What else comes back"),
            [
                Defaulted("short_rest_gives", _("At each short rest"), "0"),
                Defaulted("first_rest_gives", _("More at the first short rest"), "0"),
                Defaulted("fight_starts_with", _("At least, as a fight begins"), "0"),
            ],
        ),
    ],
    limit=MOST_POOLS,
    adds=[(_("Add a pool"), lambda: {"name": gettext("My pool"), "uses": "3"})],
)

_POSITIONS = {
    "before": _("Before your own"),
    "after": _("After your own"),
    "before_fight": _("Before the fight"),
}


class _OptionLine(Drawer):
    def summary(self, bound: Bound) -> str:
        return mentions.SPENDS.listed(bound.scope, bound.binding.root)


_OPTION = _OptionLine(
    "edit",
    lambda option: title_of(option) or _("Option"),
    [
        steps.KEY,
        steps.NAME,
        mentions.SPENDS,
        steps.Steps(30),
        mentions.STARTS,
        Select("position", _("Its steps come"), _POSITIONS, width="wide"),
        Drawer(
            "more",
            _("When it is on offer, and more"),
            [
                steps.IN_ROUNDS,
                DefaultedPercent("chance", _("Chance it is on offer, in percent"), "100", width="wide"),
                *mentions.CONDITIONS,
                mentions.SPENDS_ONE_OF,
                mentions.Amounts("restores", _("Restores"), _("Add what it restores")),
            ],
        ),
    ],
)


def _new_option() -> Values:
    step = {"bonus": "5", "damage": "1d6+3", "count": "1"}
    return {"name": gettext("Option"), "spends": {"action": 1}, "steps": [step]}


OPTIONS = FoldedCards(
    "options",
    _("Option"),
    Group("", [HANDLE, _OPTION]),
    limit=160,
    adds=[(_("Add an option"), _new_option)],
    movable=True,
)
