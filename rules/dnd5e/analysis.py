"""Questions beyond one result: what gains most, each feature's worth, who deals more, and when."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from rules.budget import Budget, OverBudget
from rules.dice import Distribution
from rules.dnd5e.build import Build
from rules.dnd5e.days.day import Span
from rules.dnd5e.parts import Change, Feature, Option, Step
from rules.dnd5e.results import Contest, Damage, Worth
from rules.dnd5e.solver import Solver, plain
from rules.dnd5e.spread import spread
from rules.dnd5e.trials import Trials
from rules.gains import Gain, rank_gains

Widened = TypeVar("Widened", Step, Change)

# A warlock with Eldritch Blast, Hex and, from level 2, Agonizing Blast; Charisma rises at levels 4 and 8.
BASELINE = Build(
    variables={"cha": {1: 3, 4: 4, 8: 5}, "agonizing": {2: 1}},
    steps=(
        Step(bonus="@prof+@cha", damage="1d10+1d6+@agonizing*@cha", count="@cantrip", material="magical"),
    ),
)


def _with_change(build: Build, change: Change) -> Build:
    return build.model_copy(update={"features": (*build.features, Feature(changes=(change,)))})


def _with_steps(build: Build, edit: Callable[[Step], Step]) -> Build:
    features = tuple(f.model_copy(update={"steps": tuple(map(edit, f.steps))}) for f in build.features)
    options = tuple(o.model_copy(update={"steps": tuple(map(edit, o.steps))}) for o in build.options)
    return build.model_copy(
        update={"steps": tuple(map(edit, build.steps)), "features": features, "options": options}
    )


def _more_damage(build: Build) -> Build:
    def edit(step: Step) -> Step:
        if step.kind == "attack" or step.damage is None:
            return step
        return step.model_copy(update={"damage": f"{step.damage}+1"})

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
    return tried_gains(build, Trials(budget))


def tried_gains(build: Build, trials: Trials) -> list[Gain]:
    build = plain(build)
    holders: list[Build | Feature | Option] = [*(holder for _, holder in build.holders()), *build.options]
    kinds = {step.kind for holder in holders for step in holder.steps if step.holds_at(build.level)}
    changes = {name: change for name, (change, needs) in _CHANGES.items() if kinds & needs}
    return rank_gains(build, trials.dpr, changes)


def feature_worth(build: Build, budget: Budget | None = None) -> list[Worth]:
    """Best first. A feature whose turn comes after the budget has run out is left out."""
    trials = Trials(budget)
    return worths_of_features(build, trials.dpr(build), trials)


def worths_of_features(build: Build, dpr: float, trials: Trials) -> list[Worth]:
    found = []
    for index, feature in enumerate(build.features):
        if not (feature.enabled and feature.holds_at(build.level)):
            continue
        features = list(build.features)
        features[index] = feature.model_copy(update={"enabled": False})
        try:
            without = trials.dpr(build.model_copy(update={"features": tuple(features)}))
        except OverBudget:
            continue
        found.append(Worth(index, feature.label, without, dpr - without))
    return sorted(found, key=lambda each: -each.worth)


def contest(first: Damage, second: Damage) -> Contest:
    """The two fights are rolled independently."""
    mine, theirs = first.roll, second.roll
    return Contest(mine.beats(theirs), mine.ties(theirs), theirs.beats(mine))


@dataclass(frozen=True)
class FirstFight:
    """`dpr_main` is that fight's own. `dealt` is the main target's damage so far, after each round."""

    dpr_main: float
    dealt: tuple[Distribution, ...]
    exact: bool


def first_fight(build: Build, budget: Budget | None = None, stop_at: int | None = None) -> FirstFight:
    """One fight with full pools. With `stop_at`, any greater total counts as that, which is quicker."""
    solver = Solver(build, budget or Budget())
    played = solver.played(Span(build.rounds), to_follow=True)
    with solver.naming_the_cause():
        dealt, exact = spread(played, stop_at)
        return FirstFight(played.dpr_main, dealt, exact and played.exact)
