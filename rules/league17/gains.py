"""What gains most: for one stat, and for the damage of a move."""

from collections.abc import Callable
from functools import partial

from rules.budget import Budget
from rules.gains import Gain, changed, rank_gains
from rules.league17.battle import evaluate
from rules.league17.damage import CATEGORY_STATS
from rules.league17.inputs import Battle, Monster
from rules.league17.natures import NATURES
from rules.league17.stats import makeups
from rules.league17.terms import MAX_EV, MAX_HAPPINESS, USUAL_MAX_GENE, Stat

# New values for fields of the monster, by the name of the change.
Changes = dict[str, dict[str, object]]


def _raising(monster: Monster, stat: Stat) -> Changes:
    genes = monster.genes.by_stat()
    changes: Changes = {
        "level": {"level": monster.level + 1},
        "ev": {"evs": monster.evs.by_stat() | {stat: MAX_EV}},
        "gene": {"genes": genes | {stat: max(genes[stat], USUAL_MAX_GENE)}},
    }
    if stat != "hp":
        tier = monster.training.tier if monster.training and monster.training.stat == stat else 0
        changes["nature"] = {"nature": next(key for key, nature in NATURES.items() if nature.up == stat)}
        changes["training"] = {"training": {"stat": stat, "tier": tier + 1}}
    return changes


def _rank(monster: Monster, measure: Callable[[Monster], float], changes: Changes) -> list[Gain]:
    steps = {name: partial(changed, **fields) for name, fields in changes.items()}
    return [gain for gain in rank_gains(monster, measure, steps) if gain.gain > 0]


def stat_gains(monster: Monster, stat: Stat) -> list[Gain]:
    """Best first. A change that adds nothing is left out."""
    return _rank(monster, lambda monster: makeups(monster)[stat].value, _raising(monster, stat))


def damage_gains(battle: Battle, budget: Budget | None = None) -> list[Gain]:
    """The same for mean damage per turn. Empty where no damage is estimated."""
    monster, (stat, _) = battle.monster, CATEGORY_STATS[battle.move.category]
    stages = monster.stages.by_stat()
    in_battle: Changes = {
        "stage": {"stages": stages | {stat: stages[stat] + 1}},
        "accuracy_stage": {"accuracy_stage": monster.accuracy_stage + 1},
        "wide_lens": {"item": "wide_lens"},
        "happiness": {"happiness": MAX_HAPPINESS},
        "cure": {"status": None},
    }

    def per_turn(monster: Monster) -> float:
        damage = evaluate(changed(battle, monster=monster, seen={}, wanted={}), budget).damage
        return damage.per_turn if damage else 0

    return _rank(monster, per_turn, _raising(monster, stat) | in_battle)
