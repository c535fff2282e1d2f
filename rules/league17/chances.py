"""The chance to hit and the chance of a critical hit."""

from dataclasses import dataclass
from fractions import Fraction

from rules.league17.inputs import Battle
from rules.league17.terms import MAX_HAPPINESS, MAX_STAGE, as_typed
from rules.working import Working

ITEM_FACTOR = Fraction(11, 10)
STAGES = range(-MAX_STAGE, MAX_STAGE + 1)


@dataclass(frozen=True)
class StageRow:
    """The hit chance if one side's stage were `stage` and all else stayed."""

    stage: int
    factor: float
    hit_chance: float


def stage_factor(stage: int) -> Fraction:
    return Fraction(3 + max(stage, 0), 3 + max(-stage, 0))


def _evasion_stage(battle: Battle) -> int:
    return battle.opponent.evasion_stage if battle.opponent else 0


def _accuracy(battle: Battle, accuracy_stage: int, evasion_stage: int, working: Working) -> Fraction:
    if battle.move.never_misses:
        return working.note("never_misses", Fraction(1))
    move = as_typed(battle.move.accuracy) / 100
    aim, evasion = stage_factor(accuracy_stage), stage_factor(-evasion_stage)
    lens = ITEM_FACTOR if battle.monster.item == "wide_lens" else 1
    powder = ITEM_FACTOR if battle.opponent and battle.opponent.item == "bright_powder" else 1
    return working.note(
        "accuracy",
        move * aim * evasion * lens / powder,
        move=move,
        aim=(aim.numerator, aim.denominator),
        evasion=(evasion.numerator, evasion.denominator),
        lens=lens,
        powder=powder,
    )


def accuracy(battle: Battle, working: Working) -> Fraction:
    """It may pass 1."""
    return _accuracy(battle, battle.monster.accuracy_stage, _evasion_stage(battle), working)


def _hit_chance(battle: Battle, accuracy_stage: int, evasion_stage: int) -> float:
    return min(float(_accuracy(battle, accuracy_stage, evasion_stage, Working())), 1)


def accuracy_table(battle: Battle) -> list[StageRow]:
    evasion = _evasion_stage(battle)
    return [
        StageRow(stage, float(stage_factor(stage)), _hit_chance(battle, stage, evasion)) for stage in STAGES
    ]


def evasion_table(battle: Battle) -> list[StageRow]:
    aim = battle.monster.accuracy_stage
    return [StageRow(stage, float(stage_factor(-stage)), _hit_chance(battle, aim, stage)) for stage in STAGES]


def crit_chance(battle: Battle, working: Working) -> Fraction:
    base, happiness = as_typed(battle.move.crit_chance) / 100, battle.monster.happiness
    chance = base * (1 + Fraction(happiness, 2 * MAX_HAPPINESS))
    return min(working.note("crit_chance", chance, base=base, happiness=happiness), Fraction(1))
