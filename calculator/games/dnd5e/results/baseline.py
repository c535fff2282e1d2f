"""The warlock that guides measure builds against."""

from collections.abc import Sequence
from functools import cache, lru_cache

from calculator.translating import gettext_lazy as _
from rules import dnd5e
from rules.dnd5e import Target

NAME = _("Baseline warlock")
ABOUT = _("The baseline is a warlock with Eldritch Blast, Agonizing Blast and Hex.")


@lru_cache(maxsize=256)
def against(level: int, ac: int) -> float:
    """Its damage a round, with no defence of the target counted."""
    return dnd5e.expected_dpr(
        dnd5e.BASELINE.model_copy(update={"level": level, "target": Target(ac=str(ac))})
    )


@cache
def by_level() -> Sequence[float | None]:
    return dnd5e.levels(dnd5e.BASELINE).dpr
