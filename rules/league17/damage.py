"""The damage estimate. It rests on a single fan source."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from rules.league17.inputs import Move
from rules.league17.stats import Fighter
from rules.league17.terms import Stat, Weather, as_typed, nearest
from rules.league17.type_chart import effectiveness
from rules.working import Working

TURNS = 5
ROLLS = tuple(Fraction(percent, 100) for percent in range(85, 101))
CATEGORY_STATS: dict[str, tuple[Stat, Stat]] = {"physical": ("atk", "def"), "special": ("spa", "spd")}

_WEATHER: dict[tuple[Weather | None, str | None], Fraction] = {
    ("rain", "water"): Fraction(3, 2),
    ("rain", "fire"): Fraction(1, 2),
    ("sun", "water"): Fraction(1, 2),
    ("sun", "fire"): Fraction(3, 2),
}


@dataclass(frozen=True)
class Damage:
    """`min` and `max` are those of a plain hit. `per_turn` and the knock-outs count misses and crits."""

    min: int
    max: int
    crit_min: int
    crit_max: int
    per_turn: float
    effectiveness: float
    knock_out_by_turn: tuple[float, ...]


def _power(move: Move, user: Fighter, weather: Weather | None, working: Working) -> Fraction:
    power = Fraction(move.power or 0)
    if move.type in user.monster.types:
        power = working.note("same_type", Fraction(power * 3 // 2), power=power)
    if factor := _WEATHER.get((weather, move.type)):
        power = working.note("weather_power", power * factor, power=power, factor=factor)
    return power


def _knock_outs(hits: list[tuple[int, float]], hp: int) -> tuple[float, ...]:
    """`hits` is one turn's damage with its chance."""
    turn = np.zeros(hp + 1)
    for damage, chance in hits:
        turn[min(damage, hp)] += chance
    standing, fallen, chances = np.ones(1), 0.0, []
    for _ in range(TURNS):
        taken = np.convolve(standing, turn)
        standing = taken[:hp]
        fallen += float(taken[hp:].sum())
        # Dividing by the total keeps "never" and "always" exact, whatever the sums have rounded.
        chances.append(fallen / (fallen + float(standing.sum())))
    return tuple(chances)


def estimate_damage(
    move: Move,
    user: Fighter,
    target: Fighter,
    weather: Weather | None,
    hit_chance: Fraction,
    crit_chance: Fraction,
    working: Working,
) -> Damage:
    attack_stat, defence_stat = CATEGORY_STATS[move.category]
    attack, defence = user.battle_stats[attack_stat], target.battle_stats[defence_stat]
    level, power = user.monster.level, _power(move, user, weather, working)
    matchup = effectiveness(move.type, target.monster.types) if move.type else Fraction(1)
    full = working.note(
        "damage",
        (Fraction(2 * level + 10, 250) * attack / defence * power + 2) * matchup,
        level=level,
        attack=attack,
        defence=defence,
        power=power,
        matchup=matchup,
    )

    def roll(kind: str, multiplier: Fraction) -> list[int]:
        rolls = [nearest(full * multiplier * share) for share in ROLLS]
        working.note(kind, rolls[-1], full=full, multiplier=multiplier, low=rolls[0])
        return rolls

    plain, critical = roll("plain_hit", Fraction(1)), roll("critical_hit", as_typed(move.crit_multiplier))
    plain_chance, critical_chance = hit_chance * (1 - crit_chance), hit_chance * crit_chance
    plain_mean, critical_mean = Fraction(sum(plain), len(ROLLS)), Fraction(sum(critical), len(ROLLS))
    per_turn = working.note(
        "per_turn",
        plain_chance * plain_mean + critical_chance * critical_mean,
        plain_chance=plain_chance,
        plain=plain_mean,
        critical_chance=critical_chance,
        critical=critical_mean,
    )
    hits = [(0, float(1 - hit_chance))]
    for rolls, chance in ((plain, float(plain_chance)), (critical, float(critical_chance))):
        hits += [(damage, chance / len(ROLLS)) for damage in rolls]
    return Damage(
        plain[0],
        plain[-1],
        critical[0],
        critical[-1],
        float(per_turn),
        float(matchup),
        _knock_outs(hits, target.stats["hp"]),
    )
