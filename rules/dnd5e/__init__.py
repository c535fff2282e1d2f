"""D&D 5e: the exact damage of a build over a fight."""

from rules.dnd5e.build import Build, Change, Feature, Luck, Save, Step, Target, Trigger
from rules.dnd5e.results import (
    Contest,
    Damage,
    Levels,
    Play,
    PowerAttack,
    Result,
    Source,
    StepResult,
    Worth,
)
from rules.dnd5e.variables import TYPICAL_AC, variables_at

__all__ = [
    "TYPICAL_AC",
    "Build",
    "Change",
    "Contest",
    "Damage",
    "Feature",
    "Levels",
    "Luck",
    "Play",
    "PowerAttack",
    "Result",
    "Save",
    "Source",
    "Step",
    "StepResult",
    "Target",
    "Trigger",
    "Worth",
    "variables_at",
]
