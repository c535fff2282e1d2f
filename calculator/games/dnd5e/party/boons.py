"""Boons that a tick lays over the whole party."""

from collections.abc import Mapping

from calculator.display.words import Words
from calculator.translating import gettext_lazy as _
from rules.dnd5e import Feature
from rules.dnd5e.party import READY_BOONS

READY_NAMES: Mapping[str, Words] = {"bless": _("Bless"), "advantage": _("Advantage, as from Faerie Fire")}


def ready_key(boon: Feature) -> str | None:
    return next((key for key, ready in READY_BOONS.items() if boon == ready), None)


def boon_name(boon: Feature) -> str:
    key = ready_key(boon)
    return str(READY_NAMES[key] if key else boon.label or _("Another boon"))
