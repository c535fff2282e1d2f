"""Damage to the main target alone, at each AC."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.budget import Budget, OverBudget
from rules.dnd5e.build import Build
from rules.dnd5e.gaps import check_among
from rules.dnd5e.solver import plain
from rules.dnd5e.trials import Trials, Tried


def reaches_others(build: Build) -> bool:
    """Whether any damage can go to a creature besides the main target."""
    if build.character and build.character.enemies > 1:
        return True
    written = build if build.character else plain(build)
    holders = (*(holder for _prefix, holder in written.holders()), *written.options)
    steps = (step for holder in holders for step in holder.steps)
    return any(step.at == "other" or (step.kind != "attack" and step.targets > 1) for step in steps)


class MainByAc(NamedTuple):
    """`dprs` are from AC 1, with None for one that was not reached. Those asked for are then `rough`."""

    dprs: list[float | None]
    rough: list[int]


def main_by_ac(build: Build, highest: int, budget: Budget, only: Sequence[int] = ()) -> MainByAc:
    """The best play is for all targets, so with several it must be followed through at each AC in turn.

    With `only`, each of those gets all the work it needs, the first of them first.
    """
    check_among(only, range(1, highest + 1))
    # Every fifth AC comes first, so that a short budget still draws the whole curve.
    asked = only or sorted(range(1, highest + 1), key=lambda ac: (ac % 5 != 0, abs(ac - 16)))
    dprs: list[float | None] = [None] * highest
    trials = Trials(budget, Tried() if only else None, main_only=True)
    for ac in asked:
        against = build.model_copy(update={"target": build.target.model_copy(update={"ac": str(ac)})})
        with suppress(OverBudget):
            dprs[ac - 1] = trials.dpr(against)
    rough = [ac for turn, ac in enumerate(asked) if dprs[ac - 1] is None or turn in trials.tried.rough]
    return MainByAc(dprs, rough)
