"""D&D 5e: the damage of a build over a fight or a whole day, played as well as it can be."""

from rules import dice
from rules.dnd5e import rolls
from rules.dnd5e.analysis import BASELINE, FirstFight, contest, feature_worth, first_fight, gains
from rules.dnd5e.build import Build
from rules.dnd5e.by_level import levels
from rules.dnd5e.character import arms
from rules.dnd5e.character.expansion import expand
from rules.dnd5e.character.model import Character
from rules.dnd5e.character.sheet import Sheet
from rules.dnd5e.each_ac import by_ac
from rules.dnd5e.evaluation import evaluate, expected_dpr
from rules.dnd5e.parts import Change, Feature, Luck, Option, Pool, Save, Step, Target, Trigger
from rules.dnd5e.results import (
    ByAc,
    Contest,
    Damage,
    Levels,
    Play,
    PowerAttack,
    Result,
    Source,
    Spent,
    StepResult,
    Tactic,
    Tactics,
    Worth,
)
from rules.dnd5e.variables import TYPICAL_AC, TYPICAL_SAVES, variables_at

__all__ = [
    "BASELINE",
    "TYPICAL_AC",
    "TYPICAL_SAVES",
    "Build",
    "ByAc",
    "Change",
    "Character",
    "Contest",
    "Damage",
    "Feature",
    "FirstFight",
    "Levels",
    "Luck",
    "Option",
    "Play",
    "Pool",
    "PowerAttack",
    "Result",
    "Save",
    "Sheet",
    "Source",
    "Spent",
    "Step",
    "StepResult",
    "Tactic",
    "Tactics",
    "Target",
    "Trigger",
    "Worth",
    "by_ac",
    "clear_caches",
    "contest",
    "evaluate",
    "expand",
    "expected_dpr",
    "feature_worth",
    "first_fight",
    "gains",
    "levels",
    "variables_at",
]


def clear_caches() -> None:
    """Forget everything kept between calls: parsed formulas, dice and d20 tables."""
    dice.clear_caches()
    rolls.clear_caches()
    arms.mean.cache_clear()
