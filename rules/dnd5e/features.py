"""Features unfolded into one list of steps and one of triggers. Everything remembers where it was written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.budget import Budget
from rules.dnd5e.build import Build, Change, Feature, Step, Trigger
from rules.dnd5e.fields import MAX_ROUNDS

_EVERY_ROUND = frozenset(range(1, MAX_ROUNDS + 1))


@dataclass(frozen=True, eq=False)
class PlacedChange:
    path: str
    name: str
    change: Change


@dataclass(frozen=True, eq=False)
class PlacedTrigger:
    path: str
    name: str
    trigger: Trigger


@dataclass(frozen=True, eq=False)
class PlacedStep:
    """`source` is credited with the damage: the step's own path, or that of the change that repeats it."""

    path: str
    name: str
    step: Step
    source: str
    rounds: frozenset[int]
    new_turn: bool
    changes: tuple[PlacedChange, ...] = ()


def is_named(step: Step, names: Sequence[str]) -> bool:
    """No names stand for every attack."""
    if not names:
        return step.kind == "attack"
    return step.name.casefold() in map(str.casefold, names)


def _label(holder: Build | Feature) -> str:
    return holder.label if isinstance(holder, Feature) else ""


def placed_triggers(build: Build) -> list[PlacedTrigger]:
    return [
        PlacedTrigger(f"{prefix}triggers.{index}", trigger.name or _label(holder), trigger)
        for prefix, holder in build.holders()
        for index, trigger in enumerate(holder.triggers)
    ]


def placed_changes(build: Build) -> list[PlacedChange]:
    return [
        PlacedChange(f"{prefix}changes.{index}", holder.label, change)
        for prefix, holder in build.holders()
        if isinstance(holder, Feature)
        for index, change in enumerate(holder.changes)
    ]


def placed_steps(build: Build, changes: Sequence[PlacedChange], budget: Budget) -> list[PlacedStep]:
    """A round's steps in the order they are taken, each with the changes that fit it."""
    before: list[PlacedStep] = []
    own_turn: list[PlacedStep] = []
    later_turns: list[PlacedStep] = []
    for prefix, holder in build.holders():
        place = before if isinstance(holder, Feature) and holder.position == "before" else own_turn
        for index, step in enumerate(holder.steps):
            # The build's very first step opens its own turn, whatever it is marked.
            new_turn = step.new_turn and bool(prefix or index)
            place = later_turns if new_turn else place
            path = f"{prefix}steps.{index}"
            rounds = frozenset(step.in_rounds) or _EVERY_ROUND
            place.append(PlacedStep(path, step.name or _label(holder), step, path, rounds, new_turn))

    own_turn = before + own_turn
    for change in changes:
        if change.change.repeat_in_rounds:
            budget.charge(10 * (len(own_turn) + len(later_turns)))
            own_turn = _with_repeats(own_turn, later_turns, change)
    budget.charge((len(own_turn) + len(later_turns)) * (10 + 4 * len(changes)))
    return [
        replace(placed, changes=tuple(c for c in changes if _fits(c.change, placed.step, turn is own_turn)))
        for turn in (own_turn, later_turns)
        for placed in turn
    ]


def _fits(change: Change, step: Step, on_own_turn: bool) -> bool:
    return (
        is_named(step, change.steps)
        and (on_own_turn or not change.own_turn)
        and (change.only is None or step.ranged == (change.only == "ranged"))
    )


def _with_repeats(
    own_turn: list[PlacedStep], later_turns: list[PlacedStep], repeat: PlacedChange
) -> list[PlacedStep]:
    """The repeats follow the last step repeated, on the build's own turn."""
    change = repeat.change
    if change.steps:
        fitting = [step for step in own_turn if _fits(change, step.step, on_own_turn=True)]
        fitting += [step for step in later_turns if _fits(change, step.step, on_own_turn=False)]
    else:
        fitting = [
            step
            for step in own_turn
            if step.path.startswith("steps.")
            and step.step.when == "always"
            and _fits(change, step.step, True)
        ]
    originals = [step for step in fitting if step.source == step.path]
    if not originals:
        return own_turn
    rounds = frozenset(change.repeat_in_rounds)
    copies = [
        replace(step, source=repeat.path, rounds=step.rounds & rounds, new_turn=False) for step in originals
    ]
    cut = own_turn.index(originals[-1]) + 1 if originals[-1] in own_turn else len(own_turn)
    return [*own_turn[:cut], *copies, *own_turn[cut:]]
