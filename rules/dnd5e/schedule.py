"""The fight laid out as a row of moments, one for each repeat of each step."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.dnd5e.features import PlacedStep
from rules.dnd5e.setup import ReadyTrigger, Setup


class Action(NamedTuple):
    """One repeat of a step, and what of the turn must be remembered after it.

    A step that may not happen is decided where it `opens`, and holds until it `closes`. Equal actions share
    their graphs, so nothing here says when it is taken.
    """

    step: PlacedStep
    opens: bool
    closes: bool
    remember_hit: bool
    remember_crit: bool


class Ahead(NamedTuple):
    """What follows an action. `triggers` are those that get another chance this turn."""

    triggers: frozenset[ReadyTrigger]
    ends_turn: bool
    ends_round: bool


class Moment(NamedTuple):
    action: Action
    ahead: Ahead
    round: int
    attack: int
    """Its number among the attacks of its turn."""


class Schedule:
    def __init__(self, setup: Setup, rounds: int) -> None:
        self.setup = setup
        self.rounds = rounds
        self.moments: list[Moment] = []
        # The chances each trigger can get in each turn: a limit that is never reached needs no counter.
        self.chances: dict[ReadyTrigger, list[int]] = {trigger: [] for trigger in setup.triggers}
        setup.budget.charge(
            rounds * (len(setup.steps) + sum(setup.counts.values())) * (6 + len(setup.triggers))
        )
        for number in range(1, rounds + 1):
            turns = [turn for turn in _turns(setup, number) if turn]
            for turn in turns:
                self.moments += _moments(setup, turn, number, ends_round=turn is turns[-1])
                for trigger, chances in self.chances.items():
                    chances.append(sum(setup.counts[step] for step in turn if step in trigger.attacks))

    def count(self, kind: str) -> int:
        return sum(moment.action.step.step.kind == kind for moment in self.moments)

    def runs_out_in_a_turn(self, trigger: ReadyTrigger) -> bool:
        return trigger.per_turn is not None and trigger.per_turn < max(self.chances[trigger], default=0)

    def most_uses(self, trigger: ReadyTrigger) -> int:
        return sum(min(chances, trigger.per_turn or chances) for chances in self.chances[trigger])


def _turns(setup: Setup, number: int) -> Iterator[list[PlacedStep]]:
    turn: list[PlacedStep] = []
    for step in setup.steps:
        if step.new_turn:
            yield turn
            turn = []
        if number in step.rounds and setup.counts[step] and step.step.chance:
            turn.append(step)
    yield turn


def _moments(setup: Setup, turn: list[PlacedStep], number: int, ends_round: bool) -> list[Moment]:
    """Built from the last repeat to the first, gathering what the rest of the turn asks about."""
    moments: list[Moment] = []
    attack = sum(setup.counts[step] for step in turn if step.step.kind == "attack")
    conditions: set[str] = set()
    later: frozenset[ReadyTrigger] = frozenset()
    for placed in reversed(turn):
        step, count = placed.step, setup.counts[placed]
        uncertain = step.when != "always" or step.chance < 100
        reacting = {trigger for trigger in setup.triggers if placed in trigger.attacks}
        for repeat in reversed(range(count)):
            action = Action(
                placed,
                opens=uncertain and repeat == 0,
                closes=uncertain and repeat == count - 1,
                remember_hit="after_hit" in conditions,
                remember_crit="after_crit" in conditions or "no_crit" in conditions,
            )
            ahead = Ahead(later, ends_turn=not moments, ends_round=ends_round and not moments)
            moments.append(Moment(action, ahead, number, attack))
            attack -= step.kind == "attack"
            later |= reacting
        conditions.add(step.when)
    return moments[::-1]
