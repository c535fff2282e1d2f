"""The reverse questions. A stat never falls as its gene or EV grows, so each is a binary search."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod

from rules.league17.inputs import EvQuestion, GeneQuestion, Monster, SomeStats
from rules.league17.stats import Makeup, battle_changes, makeups
from rules.league17.terms import MAX_EV, MAX_GENE, Stat

_GENES = range(MAX_GENE + 1)
_EVS = range(MAX_EV + 1)


@dataclass(frozen=True)
class GeneMatch:
    """Every gene that gives `seen`. If none does, `below` and `above` are the nearest possible stats."""

    seen: int
    genes: tuple[int, ...]
    below: int | None = None
    above: int | None = None


@dataclass(frozen=True)
class LeastEv:
    """`ev` is null if no EV is enough, and `reached` is then the most that can be had."""

    goal: float
    ev: int | None
    reached: float


@dataclass(frozen=True)
class GeneAnswer:
    genes: dict[Stat, GeneMatch]


@dataclass(frozen=True)
class EvAnswer:
    least_ev: dict[Stat, LeastEv]
    outrun: LeastEv | None


def _match(part: Makeup, seen: int) -> GeneMatch:
    def stat_with(gene: int) -> int:
        return replace(part, gene=gene).value

    first, end = bisect_left(_GENES, seen, key=stat_with), bisect_right(_GENES, seen, key=stat_with)
    if first < end:
        return GeneMatch(seen, tuple(_GENES[first:end]))
    below = stat_with(first - 1) if first - 1 in _GENES else None
    return GeneMatch(seen, (), below, stat_with(first) if first in _GENES else None)


def matching_genes(monster: Monster, seen: SomeStats) -> dict[Stat, GeneMatch]:
    return {stat: _match(makeups(monster)[stat], value) for stat, value in seen.by_stat().items()}


def _least(
    part: Makeup, factor: Fraction, goal: Fraction, enough: Callable[[Fraction, Fraction], bool]
) -> LeastEv:
    def stat_with(ev: int) -> Fraction:
        return replace(part, ev=ev).value * factor

    ev = bisect_left(_EVS, True, key=lambda ev: enough(stat_with(ev), goal))
    return LeastEv(float(goal), ev if ev in _EVS else None, float(stat_with(min(ev, MAX_EV))))


def least_evs(monster: Monster, wanted: SomeStats) -> dict[Stat, LeastEv]:
    return {
        stat: _least(makeups(monster)[stat], Fraction(1), Fraction(goal), Fraction.__ge__)
        for stat, goal in wanted.by_stat().items()
    }


def _speed_factor(monster: Monster) -> Fraction:
    return Fraction(prod(battle_changes(monster, "spe", weather=None).values()))


def ev_to_outrun(monster: Monster, opponent: Monster) -> LeastEv:
    """In battle speeds, so stages and paralysis count. A tie is not enough."""
    goal = makeups(opponent)["spe"].value * _speed_factor(opponent)
    return _least(makeups(monster)["spe"], _speed_factor(monster), goal, Fraction.__gt__)


def find_genes(question: GeneQuestion) -> GeneAnswer:
    return GeneAnswer(matching_genes(question.monster, question.seen))


def find_evs(question: EvQuestion) -> EvAnswer:
    outrun = ev_to_outrun(question.monster, question.opponent) if question.opponent else None
    return EvAnswer(least_evs(question.monster, question.wanted), outrun)
