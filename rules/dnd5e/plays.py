"""The best play, reduced to the short rule that it follows."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.dnd5e.fight import Chance, Tally
from rules.dnd5e.results import Play
from rules.dnd5e.setup import ReadyTrigger, Setup

# Choices made less often than this do not spoil a rule.
_RARE = 1e-9


def plays(setup: Setup, tally: Tally) -> tuple[Play, ...]:
    return tuple(
        _play(ready, setup.placed_triggers[ready.index].name, tally.chances[ready])
        for ready in setup.triggers
        if ready.limited and ready.trigger.timing == "best" and tally.chances.get(ready)
    )


def _share(chances: Iterable[Chance]) -> float:
    """NaN without a chance, which fails every comparison."""
    offered = taken = 0.0
    for chance in chances:
        offered += chance.offered
        taken += chance.taken
    return min(1.0, taken / offered) if offered else math.nan


def _always(chances: Iterable[Chance]) -> bool:
    return not _share(chances) < 1 - _RARE


def _never(chances: Iterable[Chance]) -> bool:
    return not _share(chances) > _RARE


def _play(ready: ReadyTrigger, name: str, chances: Sequence[Chance]) -> Play:
    uses = sum(chance.taken for chance in chances)
    trigger = ready.trigger
    lasts = "advantage_next" in (trigger.grant, trigger.grant_on_save)
    if not (lasts or trigger.damage or trigger.best_of_two or trigger.add_to_roll):
        # What ends with the turn does nothing on the turn's last attack, so that choice is no advice.
        chances = [chance for chance in chances if not chance.moment.ahead.ends_turn]
    play = Play(ready.path, name, "depends", uses, _share(chances) if chances else 0.0)
    if _never(chances):
        return replace(play, advice="never")
    if _always(chances):
        return replace(play, advice="at_once")
    if ready.addition:
        return _when_short(play, chances)
    return _held(play, ready, chances) if ready.trigger.on == "hit" else play


def _when_short(play: Play, chances: Sequence[Chance]) -> Play:
    by_gap: dict[int, list[Chance]] = {}
    for chance in chances:
        by_gap.setdefault(chance.decision.short_by, []).append(chance)
    usual = 0
    for gap in sorted(by_gap):
        if _share(by_gap[gap]) < 0.5:
            break
        usual = gap
    most = max(gap for gap, found in by_gap.items() if not _never(found))
    return replace(play, advice="when_short", short_by=usual, short_by_at_most=most) if usual else play


def _held(play: Play, ready: ReadyTrigger, chances: Sequence[Chance]) -> Play:
    plain = [chance for chance in chances if not chance.decision.crit]
    if _never(plain):
        return replace(play, advice="crits_only")
    if not _always(chance for chance in chances if chance.decision.crit):
        return play

    spent = [chance.moment for chance in plain if chance.taken]
    attack = min(moment.attack for moment in spent)
    if _always(chance for chance in plain if ready not in chance.moment.ahead.triggers):
        if _never(chance for chance in plain if ready in chance.moment.ahead.triggers):
            return replace(play, advice="hold_in_turn", attack=max(m.attack for m in spent), last=True)
        if _always(chance for chance in plain if chance.moment.attack >= attack):
            return replace(play, advice="hold_in_turn", attack=attack)

    first_round = min(moment.round for moment in spent)
    if first_round > min(chance.moment.round for chance in plain):
        last = first_round == max(chance.moment.round for chance in chances)
        return replace(play, advice="hold_in_fight", round=first_round, last=last)
    return replace(play, advice="crits_first")
