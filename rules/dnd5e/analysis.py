"""Questions beyond one result: every level, what gains most, each feature's worth, who deals more."""

from collections.abc import Callable
from typing import TypeVar

from rules.budget import Budget, OverBudget
from rules.dnd5e.build import Build, Change, Feature, Step
from rules.dnd5e.evaluation import expected_dpr, fight_of, main_total
from rules.dnd5e.results import Contest, Damage, Levels, Worth
from rules.dnd5e.variables import TYPICAL_AC
from rules.errors import Notice, RuleError
from rules.gains import Gain, rank_gains

Widened = TypeVar("Widened", Step, Change)

# A warlock with Eldritch Blast, Hex and, from level 2, Agonizing Blast; Charisma rises at levels 4 and 8.
BASELINE = Build(
    variables={"cha": {1: 3, 4: 4, 8: 5}, "agonizing": {2: 1}},
    steps=(
        Step(bonus="@prof+@cha", damage="1d10+1d6+@agonizing*@cha", count="@cantrip", material="magical"),
    ),
)


def levels(build: Build, budget: Budget | None = None) -> Levels:
    """Refused only when no level at all can be worked out."""
    budget = budget or Budget()
    target = build.target.model_copy(update={"ac": "@typical_ac", "hp": None})
    found: dict[int, tuple[float, float]] = {}
    refused: dict[int, RuleError] = {}
    every_level = range(1, len(TYPICAL_AC) + 1)
    # The build's own level goes first, so that it is the last to be left out for lack of budget.
    for level in sorted(every_level, key=lambda level: level != build.level):
        try:
            fight = fight_of(build.model_copy(update={"level": level, "target": target}), budget)
            found[level] = (fight.total / build.rounds, main_total(fight) / build.rounds)
        except RuleError as error:
            refused[level] = error.with_traceback(None)
    if not found:
        raise refused[build.level]
    return Levels(
        ac=TYPICAL_AC,
        dpr=tuple(found[level][0] if level in found else None for level in every_level),
        dpr_main=tuple(found[level][1] if level in found else None for level in every_level),
        warnings=tuple(
            Notice("skipped_level", {"level": level, "code": error.code, "field": error.field})
            for level, error in sorted(refused.items())
        ),
    )


def _with_change(build: Build, change: Change) -> Build:
    return build.model_copy(update={"features": (*build.features, Feature(changes=(change,)))})


def _with_steps(build: Build, edit: Callable[[Step], Step]) -> Build:
    features = tuple(f.model_copy(update={"steps": tuple(map(edit, f.steps))}) for f in build.features)
    return build.model_copy(update={"steps": tuple(map(edit, build.steps)), "features": features})


def _more_damage(build: Build) -> Build:
    def edit(step: Step) -> Step:
        return step if step.kind == "attack" else step.model_copy(update={"damage": f"{step.damage}+1"})

    return _with_change(_with_steps(build, edit), Change(damage="1"))


def _higher_dc(build: Build) -> Build:
    return _with_steps(build, lambda step: step.model_copy(update={"dc": step.dc and f"{step.dc}+1"}))


def _wider_crits(build: Build) -> Build:
    def wider(item: Widened) -> Widened:
        return item.model_copy(update={"crit_from": item.crit_from and max(2, item.crit_from - 1)})

    features = tuple(f.model_copy(update={"changes": tuple(map(wider, f.changes))}) for f in build.features)
    return _with_steps(build.model_copy(update={"features": features}), wider)


# Each change, and the kinds of step without which it makes no sense.
_CHANGES: dict[str, tuple[Callable[[Build], Build], set[str]]] = {
    "to_hit": (lambda build: _with_change(build, Change(bonus="1")), {"attack"}),
    "damage": (_more_damage, {"attack", "save", "auto"}),
    "advantage": (lambda build: _with_change(build, Change(roll="advantage")), {"attack"}),
    "crit_range": (_wider_crits, {"attack"}),
    "extra_attack": (lambda build: _with_change(build, Change(count="1", first_only=True)), {"attack"}),
    "save_dc": (_higher_dc, {"save"}),
}


def gains(build: Build, budget: Budget | None = None) -> list[Gain]:
    """What each standard improvement adds to `dpr`, best first. One that does not fit is left out."""
    budget = budget or Budget()
    kinds = {step.kind for _, holder in build.holders() for step in holder.steps}
    changes = {name: change for name, (change, needs) in _CHANGES.items() if kinds & needs}
    return rank_gains(build, lambda changed: expected_dpr(changed, budget), changes)


def feature_worth(build: Build, budget: Budget | None = None) -> list[Worth]:
    """Best first. A feature whose turn comes after the budget has run out is left out."""
    budget = budget or Budget()
    dpr = expected_dpr(build, budget)
    found = []
    for index, feature in enumerate(build.features):
        if not feature.enabled:
            continue
        features = list(build.features)
        features[index] = feature.model_copy(update={"enabled": False})
        try:
            without = expected_dpr(build.model_copy(update={"features": tuple(features)}), budget)
        except OverBudget:
            continue
        found.append(Worth(index, feature.label, without, dpr - without))
    return sorted(found, key=lambda each: -each.worth)


def contest(first: Damage, second: Damage) -> Contest:
    """The two fights are rolled independently."""
    mine, theirs = first.roll, second.roll
    return Contest(mine.beats(theirs), mine.ties(theirs), theirs.beats(mine))
