"""One monster, alone or against another."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.budget import Budget
from rules.errors import Notice
from rules.league17.chances import accuracy, crit_chance
from rules.league17.damage import Damage, estimate_damage
from rules.league17.inputs import Battle
from rules.league17.reverse import GeneMatch, LeastEv, ev_to_outrun, least_evs, matching_genes
from rules.league17.stats import Fighter, enter_battle
from rules.league17.terms import USUAL_MAX_GENE, Side, Stat
from rules.working import Line, Working

# Every input is bounded, so one flat charge covers the largest battle.
_WORK_UNITS = 3_000

First = Literal["monster", "opponent", "tie"]


@dataclass(frozen=True)
class Result:
    """Chances run from 0 to 1. Whatever needs an opponent is null without one."""

    stats: dict[Stat, int]
    battle_stats: dict[Stat, float]
    opponent_stats: dict[Stat, int] | None
    opponent_battle_stats: dict[Stat, float] | None
    moves_first: First | None
    accuracy: float
    hit_chance: float
    crit_chance: float
    damage: Damage | None
    genes: dict[Stat, GeneMatch]
    least_ev: dict[Stat, LeastEv]
    outrun: LeastEv | None
    working: tuple[Line, ...]
    warnings: tuple[Notice, ...]


def _moves_first(battle: Battle, monster: Fighter, opponent: Fighter) -> First:
    own = (battle.priority, monster.battle_stats["spe"])
    other = (battle.opponent_priority, opponent.battle_stats["spe"])
    return "tie" if own == other else "monster" if own > other else "opponent"


def _warnings(battle: Battle, damage: Damage | None) -> Iterator[Notice]:
    side: Side
    for side in ("monster", "opponent"):
        monster = getattr(battle, side)
        if monster and (gene := max(monster.genes.by_stat().values())) > USUAL_MAX_GENE:
            yield Notice(f"{side}_gene_high", {"gene": gene, "usual": USUAL_MAX_GENE})
    if battle.move.power and not battle.opponent:
        yield Notice("damage_needs_opponent")
    if damage and not damage.effectiveness:
        yield Notice("opponent_immune")


def _floats(stats: dict[Stat, Fraction]) -> dict[Stat, float]:
    return {stat: float(value) for stat, value in stats.items()}


def evaluate(battle: Battle, budget: Budget | None = None) -> Result:
    (budget or Budget()).charge(_WORK_UNITS)
    working = Working()
    monster = enter_battle(battle.monster, "monster", battle.weather, working)
    opponent = enter_battle(battle.opponent, "opponent", battle.weather, working) if battle.opponent else None
    aim, crit = accuracy(battle, working), crit_chance(battle, working)
    hit = min(aim, Fraction(1))
    damage = None
    if opponent and battle.move.power:
        damage = estimate_damage(battle.move, monster, opponent, battle.weather, hit, crit, working)
    return Result(
        stats=monster.stats,
        battle_stats=_floats(monster.battle_stats),
        opponent_stats=opponent.stats if opponent else None,
        opponent_battle_stats=_floats(opponent.battle_stats) if opponent else None,
        moves_first=_moves_first(battle, monster, opponent) if opponent else None,
        accuracy=float(aim),
        hit_chance=float(hit),
        crit_chance=float(crit),
        damage=damage,
        genes=matching_genes(battle.monster, battle.seen),
        least_ev=least_evs(battle.monster, battle.wanted),
        outrun=ev_to_outrun(battle.monster, battle.opponent) if battle.opponent else None,
        working=working.lines,
        warnings=tuple(_warnings(battle, damage)),
    )
