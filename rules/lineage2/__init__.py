"""Lineage 2 (Interlude): critical hits, blows and physical damage."""

from rules.lineage2.combat import Figures
from rules.lineage2.gains import what_gains_most
from rules.lineage2.inputs import Ability, Build, Skill, Target
from rules.lineage2.report import Result, evaluate

__all__ = ["Ability", "Build", "Figures", "Result", "Skill", "Target", "evaluate", "what_gains_most"]
