"""A monster's stats, out of battle and in it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.league17.inputs import Monster
from rules.league17.natures import NATURES
from rules.league17.terms import STATS, TRAINING_FACTORS, Side, Stat, Weather, nearest
from rules.working import Working


@dataclass(frozen=True)
class Makeup:
    """Everything that one stat depends on."""

    stat: Stat
    base: int
    gene: int
    ev: int
    level: int
    nature: Fraction
    training: Fraction

    @property
    def exact(self) -> Fraction:
        # (2 × base + gene + EV/2) × level / 100, over one denominator.
        core = Fraction((4 * self.base + 2 * self.gene + self.ev) * self.level, 200)
        if self.stat == "hp":
            return core + (self.level + 10)
        return (core + 5) * self.nature * self.training

    @property
    def value(self) -> int:
        return nearest(self.exact)


def makeups(monster: Monster) -> dict[Stat, Makeup]:
    base, genes, evs = monster.base.by_stat(), monster.genes.by_stat(), monster.evs.by_stat()
    trained = {monster.training.stat: TRAINING_FACTORS[monster.training.tier]} if monster.training else {}
    nature = NATURES[monster.nature]
    return {
        stat: Makeup(
            stat,
            base[stat],
            genes[stat],
            evs[stat],
            monster.level,
            nature.factor(stat),
            trained[stat] if stat in trained else Fraction(1),
        )
        for stat in STATS
    }


def growth(monster: Monster, levels: Iterable[int]) -> dict[int, dict[Stat, int]]:
    """The six stats at each level, with today's EV, nature and training."""
    parts = makeups(monster)
    return {
        level: {stat: replace(part, level=level).value for stat, part in parts.items()} for level in levels
    }


def battle_changes(monster: Monster, stat: Stat, weather: Weather | None) -> dict[str, Fraction]:
    """The factors that act on a stat in battle, by cause."""
    changes = {}
    if stage := monster.stages.by_stat().get(stat):
        changes["stage"] = Fraction(2 + max(stage, 0), 2 + max(-stage, 0))
    if (stat, monster.status) == ("spe", "paralysis"):
        changes["paralysis"] = Fraction(1, 4)
    if (stat, monster.status) == ("atk", "burn"):
        changes["burn"] = Fraction(1, 2)
    if (stat, weather) == ("spd", "sandstorm") and "rock" in monster.types:
        changes["sandstorm"] = Fraction(3, 2)
    return changes


@dataclass(frozen=True)
class Fighter:
    monster: Monster
    stats: dict[Stat, int]
    battle_stats: dict[Stat, Fraction]


def enter_battle(monster: Monster, side: Side, weather: Weather | None, working: Working) -> Fighter:
    stats = {
        stat: working.note(
            "hp" if stat == "hp" else "stat", part.value, side=side, exact=part.exact, **vars(part)
        )
        for stat, part in makeups(monster).items()
    }
    battle_stats = {}
    for stat in STATS:
        value = Fraction(stats[stat])
        for cause, factor in battle_changes(monster, stat, weather).items():
            value = working.note(
                cause,
                value * factor,
                side=side,
                stat=stat,
                before=value,
                times=factor.numerator,
                over=factor.denominator,
            )
        battle_stats[stat] = value
    return Fighter(monster, stats, battle_stats)
