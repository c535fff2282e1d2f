"""Refusals and warnings in words."""

from collections.abc import Mapping, Sequence

from calculator.display.numbers import percent
from calculator.display.words import Message, Words
from calculator.games.lineage2.names import SOURCES
from calculator.translating import gettext_lazy as _
from rules.errors import Notice, Value

REFUSALS: Mapping[str, Message] = {
    "unknown_weapon": _("“%(name)s” is not a weapon type. Choose one of: %(known)s."),
    "unknown_buff": _("“%(name)s” is not a known buff. Choose one of: %(known)s."),
    "unknown_ability": _("“%(name)s” is not a weapon ability. Choose one of: %(known)s."),
    "not_a_multiplier": _("Enter a multiplier from %(low)s to %(high)s, not a percentage: 1.33 means +33%%."),
}

_WARNINGS: Mapping[str, Words] = {
    "buff_replaced": _("Dropped: %(sources)s. %(by)s was picked later, and they do not stack."),
    "crit_capped": _("The cap holds crit chance at %(chance)s; without it you would have %(uncapped)s."),
    "wasted_by_crit_cap": _("Crit chance stays at the cap without any one of these: %(sources)s."),
    "blow_capped": _(
        "The cap holds the blow’s chance at %(chance)s; without it you would have %(uncapped)s."
    ),
    "wasted_by_blow_cap": _("The blow’s chance stays at the cap without any one of these: %(sources)s."),
    "nothing_for_skill": _("No help to this skill: %(sources)s."),
    "blow_without_dagger": _(
        "In the game a blow needs a dagger. These figures use the chosen weapon anyway."
    ),
}
_NEEDS: Mapping[Value, Words] = {
    "dagger": _("No effect without a dagger: %(sources)s."),
    "bow": _("No effect without a bow: %(sources)s."),
    "behind": _("No effect unless you attack from behind: %(sources)s."),
    "low_hp": _("No effect while HP is above 60%%: %(sources)s."),
    "blow": _("No effect unless you use a blow: %(sources)s."),
}


def warnings_in_words(notices: Sequence[Notice]) -> list[str]:
    """Notices that differ only in their buff become one sentence."""
    merged: dict[tuple[str, tuple[tuple[str, Value], ...]], list[str]] = {}
    for notice in notices:
        rest = tuple(item for item in notice.values.items() if item[0] != "source")
        sources = merged.setdefault((notice.code, rest), [])
        if "source" in notice.values:
            sources.append(str(SOURCES[str(notice.values["source"])]))
    return [_sentence(code, dict(rest), sources) for (code, rest), sources in merged.items()]


def _sentence(code: str, values: Mapping[str, Value], sources: Sequence[str]) -> str:
    message = _NEEDS[values["needs"]] if code == "condition_unmet" else _WARNINGS[code]
    words = {
        name: SOURCES.get(value) if isinstance(value, str) else percent(value)
        for name, value in values.items()
    }
    return str(message) % {**words, "sources": ", ".join(sources)}
