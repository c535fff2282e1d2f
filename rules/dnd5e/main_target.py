"""Damage to the main target alone, at each AC."""

from contextlib import suppress

from rules.budget import Budget, OverBudget
from rules.dnd5e.build import Build
from rules.dnd5e.solver import Variants, plain


def reaches_others(build: Build) -> bool:
    """Whether any damage can go to a creature besides the main target."""
    if build.character and build.character.enemies > 1:
        return True
    written = build if build.character else plain(build)
    holders = (*(holder for _prefix, holder in written.holders()), *written.options)
    steps = (step for holder in holders for step in holder.steps)
    return any(step.at == "other" or (step.kind != "attack" and step.targets > 1) for step in steps)


def main_by_ac(build: Build, highest: int, budget: Budget) -> list[float | None]:
    """`dpr_main` at AC 1 to `highest`; None where it did not fit the budget.

    The best play is for all targets, so with several it must be followed through at each AC in turn.
    """
    found: list[float | None] = [None] * highest
    variants = Variants(budget)
    # Every fifth AC comes first, so that a short budget still draws the whole curve.
    for ac in sorted(range(1, highest + 1), key=lambda ac: (ac % 5 != 0, abs(ac - 16))):
        against = build.model_copy(update={"target": build.target.model_copy(update={"ac": str(ac)})})
        with suppress(OverBudget):
            found[ac - 1] = variants.played(against).dpr_main
    return found
