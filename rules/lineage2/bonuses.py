"""Which buffs count for a build, and what they add up to with its typed numbers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod

from rules.lineage2.inputs import Build
from rules.lineage2.tables import ABILITIES, BUFFS, WEAPONS, Effect, Stat

ABILITY = "ability"
Sources = Mapping[str, tuple[Effect, ...]]


@lru_cache(maxsize=1024)
def exact(number: float) -> Fraction:
    """The decimal that was typed: in binary, 100 × 1.15 falls just short of 115 and would round down."""
    return Fraction(str(number))


def replaced(buffs: tuple[str, ...]) -> dict[str, str]:
    """Each buff that a later pick of its stack group pushes out, and the pick that counts."""
    last = {BUFFS[name].group: name for name in buffs}
    return {
        name: last[group]
        for name in buffs
        if (group := BUFFS[name].group) is not None and last[group] != name
    }


def unmet_condition(build: Build, source: str) -> str | None:
    """What a buff or the weapon's ability lacks here: `dagger`, `bow`, `behind` or `low_hp`."""
    if source == ABILITY:
        if build.ability and ABILITIES[build.ability.id].needs_low_hp and not build.ability.low_hp:
            return "low_hp"
    elif BUFFS[source].weapon not in (None, WEAPONS[build.weapon].family):
        return BUFFS[source].weapon
    positions = [effect.position for effect in _effects(build, source)]
    return None if None in positions or build.position in positions else positions[-1]


def _effects(build: Build, source: str) -> tuple[Effect, ...]:
    if source == ABILITY and build.ability:
        kind = ABILITIES[build.ability.id]
        return (Effect(kind.stat, build.ability.value, kind.position),)
    return BUFFS[source].effects


def picked(build: Build) -> tuple[str, ...]:
    return (*build.buffs, ABILITY) if build.ability else build.buffs


def in_force(build: Build) -> Sources:
    """The effects that apply with this weapon from this position, by the buff or ability giving them."""
    dropped = replaced(build.buffs)
    return {
        source: tuple(e for e in _effects(build, source) if e.position in (None, build.position))
        for source in picked(build)
        if source not in dropped and not unmet_condition(build, source)
    }


@dataclass(frozen=True)
class Bonuses:
    rate_percents: tuple[float, ...]
    power_percents: tuple[float, ...]
    blow_power_percents: tuple[float, ...]
    rate_flat: Fraction
    power_flat: Fraction
    accuracy: Fraction
    haste: Fraction
    blow_multiplier: Fraction


def total(numbers: Iterable[float]) -> Fraction:
    return sum(map(exact, numbers), Fraction(0))


def add_up(build: Build, sources: Sources) -> Bonuses:
    effects = [effect for given in sources.values() for effect in given]

    def amounts(stat: Stat, *typed: float) -> tuple[float, ...]:
        return (*typed, *(effect.amount for effect in effects if effect.stat == stat))

    def product(numbers: Iterable[float]) -> Fraction:
        return prod(map(exact, numbers), start=Fraction(1))

    for_blows = (
        e.amount / 2 if e.halved_for_blows else e.amount for e in effects if e.stat == "power_percent"
    )
    return Bonuses(
        rate_percents=amounts("rate_percent", *build.rate_percent),
        power_percents=amounts("power_percent", *build.power_percent),
        blow_power_percents=(*build.power_percent, *for_blows),
        rate_flat=total(amounts("rate_flat", build.rate_flat)),
        power_flat=total(amounts("power_flat", build.power_flat)),
        accuracy=total(amounts("accuracy", build.accuracy_bonus)),
        haste=product(amounts("haste", build.haste)),
        blow_multiplier=product(amounts("blow_multiplier", build.blow_multiplier)),
    )
