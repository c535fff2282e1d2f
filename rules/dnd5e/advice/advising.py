"""The best play as advice: the simplest rules that come close to it, with what they really yield."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from rules.budget import OverBudget
from rules.dnd5e.advice.choices import Choices
from rules.dnd5e.advice.coaching import Coach
from rules.dnd5e.advice.playbook import Act, Line, Playbook
from rules.dnd5e.advice.trial import Trial
from rules.dnd5e.days.day import Day
from rules.dnd5e.ready.layout import Placed
from rules.dnd5e.ready.setup import ReadyOption
from rules.dnd5e.results import Named, Occasion, Tactic, Tactics, Used
from rules.dnd5e.solver import Played

# Rules that lose no more than this share of the best play's damage are not made any longer.
CLOSE_ENOUGH = 0.008


class Slack(NamedTuple):
    """How often a rule may differ from the best play, beyond what it must, for each use."""

    options: float
    triggers: float


# Short rules are tried before long ones. The best play often times an option by what no rule can say, and
# a table drawn from that does worse than none.
_SLACKS = (Slack(0.6, 0.6), Slack(1000, 0.15), Slack(0, 0))
_SAME = 1e-7
_TWINS: dict[Occasion, Occasion] = {"hit": "crit", "crit": "hit"}


def tactics(played: Played, choices: Choices, slacks: Sequence[Slack] = _SLACKS) -> Tactics:
    """`played` is under table counting, since a player has no foresight."""
    coach = Coach(choices)
    lessons = coach.lessons()
    errors: dict[Playbook, float] = {}
    for slack in slacks:
        drafts = [
            each.simplest(slack.options if each.is_of_an_option else slack.triggers) for each in lessons
        ]
        errors[tuple(draft.line for draft in drafts)] = coach.lapses + sum(draft.errors for draft in drafts)
    best = next((lines for lines in errors if played.exact and errors[lines] < _SAME), None)
    books = list(takewhile(lambda lines: lines is not best, errors))
    found = _yields(played, books) if books else {}
    close = [lines for lines, total in found.items() if _is_close(total, played)]
    if best is not None and not close:
        return Tactics(tuple(_worded(played.day, best)), played.dpr, played.dpr, True)
    lines = close[0] if close else max(found, key=found.__getitem__)
    return Tactics(tuple(_worded(played.day, lines)), found[lines] / played.rounds, played.dpr, False)


def _is_close(total: float, played: Played) -> bool:
    return total >= played.total * (1 - CLOSE_ENOUGH)


def _yields(played: Played, books: list[Playbook]) -> dict[Playbook, float]:
    """Together is quicker. On a day too large to be exact they go in turn, for as long as the work lasts."""
    found: dict[Playbook, float] = {}
    for some in [books] if played.exact else [[each] for each in books]:
        try:
            found.update(zip(some, Trial(played.day, played.course.values, some).totals(), strict=True))
        except OverBudget:
            if not found:
                raise
            break
        if _is_close(max(found.values()), played):
            break
    return found


def _worded(day: Day, lines: Sequence[Line]) -> Iterator[Tactic]:
    """Where hits and crits are played alike, one rule stands for both."""
    rules = {line: _tactic(day, line) for line in lines}
    rules = {line: rule for line, rule in rules.items() if any(set(row) != {None} for row in rule.keep)}
    # The place of a rule that competes with another matters, so it keeps its own occasion.
    alone = [
        rule
        for line, rule in rules.items()
        if rule.occasion in _TWINS
        and not any(line.acts[0].competes_with(other.acts[0]) for other in rules if other is not line)
    ]
    told: list[Line] = []
    for line, rule in rules.items():
        if rule not in alone or replace(rule, occasion=_TWINS[rule.occasion]) not in alone:
            rivals = [at for at, earlier in enumerate(told) if line.acts[0].competes_with(earlier.acts[0])]
            yield replace(rule, gives_way_to=tuple(rivals)) if rivals else rule
            told.append(line)
        elif rule.occasion == "crit":
            yield replace(rule, occasion="any_hit")
            told.append(line)


def _tactic(day: Day, line: Line) -> Tactic:
    size, rounds = sum(day.pools[pool].size for pool in line.pools) or 1, day.span.rounds
    part = line.acts[0].taken.part
    keep = [None if each >= size else each for each in line.keep]
    return Tactic(
        occasion=line.acts[0].occasion,
        uses=tuple(_use(day, act) for act in line.acts),
        unless=line.situation.unless
        or ("on" if isinstance(part, ReadyOption) and part.only_starts else None),
        from_attack=line.situation.from_attack,
        to_attack=line.situation.to_attack,
        short_by=line.situation.short_by,
        not_during=_action(day, line.situation.not_during),
        pools=tuple(_pool(day, pool) for pool in line.pools) if any(keep) else (),
        keep=tuple(tuple(keep[first : first + rounds]) for first in range(0, len(keep), rounds)),
    )


def _action(day: Day, path: str | None) -> Named | None:
    placed: list[Placed] = [*day.setup.options, *day.setup.steps]
    return next((Named(each.path, each.name, each.key) for each in placed if each.path == path), None)


def _pool(day: Day, index: int) -> Named:
    """A trigger's own uses go by the trigger's name."""
    for pool in day.setup.pools.named.values():
        if pool.held == index:
            return Named(pool.path, pool.name, pool.key)
    path = day.pools[index].path.rpartition(".")[0]
    placed = next(each for each in day.setup.layout.triggers if each.path == path)
    return Named(path, placed.name, placed.key)


def _use(day: Day, act: Act) -> Used:
    part, price = act.taken
    paid_from = None
    if part.prices[1:]:
        path = next(
            each
            for each in price.paths
            if any(other.paths.count(each) < price.paths.count(each) for other in part.prices)
        )
        paid_from = next(Named(*pool[:3]) for pool in day.setup.pools.named.values() if pool.path == path)
    return Used(part.placed.path, part.placed.name, part.placed.key, paid_from)
