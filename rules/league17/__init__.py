"""League-17 monsters: stats, battle stages, accuracy and a damage estimate, in exact fractions."""

from rules.league17.battle import Result, evaluate
from rules.league17.chances import accuracy_table, evasion_table
from rules.league17.gains import damage_gains, stat_gains
from rules.league17.inputs import Battle, EvQuestion, GeneQuestion, Monster
from rules.league17.natures import NATURES
from rules.league17.reverse import find_evs, find_genes
from rules.league17.stats import growth
from rules.league17.terms import STATS
from rules.league17.type_chart import TYPES, effectiveness

__all__ = [
    "NATURES",
    "STATS",
    "TYPES",
    "Battle",
    "EvQuestion",
    "GeneQuestion",
    "Monster",
    "Result",
    "accuracy_table",
    "damage_gains",
    "effectiveness",
    "evaluate",
    "evasion_table",
    "find_evs",
    "find_genes",
    "growth",
    "stat_gains",
]
