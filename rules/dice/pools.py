"""One die with its rerolls, minimum and explosions, and the best few of a pool of them."""

import math
from functools import lru_cache

import numpy as np

from rules.budget import Budget
from rules.dice import costs
from rules.dice.distribution import NEGLIGIBLE, Chances, Distribution
from rules.dice.limits import EXPLOSION_CUT
from rules.dice.tree import DieRules
from rules.errors import RuleError


@lru_cache(maxsize=64)
def die(sides: int, rules: DieRules) -> Distribution:
    """Only the natural top face explodes, and each extra roll has the same reroll and minimum."""
    faces = np.full(sides, 1 / sides)
    if rerolled := rules.rerolled(sides):
        faces[[face - 1 for face in rerolled]] = 0
        if not rules.reroll_repeats:
            faces += len(rerolled) / sides**2
        elif len(rerolled) == sides:
            raise RuleError("endless_reroll")
        else:
            faces[faces > 0] = 1 / (sides - len(rerolled))
    if not (rules.reroll_repeats or rules.minimum or rules.explodes):
        return Distribution(1, faces)
    worth = np.maximum(np.arange(1, sides + 1), rules.minimum or 1)
    if rules.explodes and faces[-1]:
        worth, faces = _exploded(worth, faces)
    possible = faces > 0
    worth = worth[possible]
    return Distribution(int(worth[0]), np.bincount(worth - worth[0], faces[possible]).astype(float))


def _exploded(worth: np.ndarray, faces: Chances) -> tuple[np.ndarray, Chances]:
    if not faces[:-1].any():
        raise RuleError("endless_explosion")
    rolls = math.floor(math.log(EXPLOSION_CUT) / math.log(faces[-1]) + 1e-9) + 1
    earlier = np.arange(rolls)[:, None]
    chances = faces[-1] ** earlier * faces
    # A top face ends the roll only at the cut, so that the chances still add up to 1.
    chances[:-1, -1] = 0
    return (earlier * worth[-1] + worth).ravel(), chances.ravel()


def keep_highest(one: Distribution, rolled: int, kept: int, budget: Budget) -> Distribution:
    """The total of the `kept` highest of `rolled` dice.

    Each face in turn, from the top, is taken as the lowest kept die. `above[j, x]` is the chance that j given
    dice all show more than that face, by x in all; the other dice show the face itself or are dropped.
    """
    budget.charge(costs.keep(one.size, rolled, kept))
    higher = np.arange(kept)[:, None]
    lower = np.arange(rolled - kept + 1)
    orders = np.array(
        [
            [float(math.comb(rolled, j) * math.comb(rolled - j, n)) for n in lower.tolist()]
            for j in range(kept)
        ]
    )
    choices = np.array([[float(math.comb(j, i)) for i in range(kept)] for j in range(kept)])
    equal, joining = rolled - higher - lower, np.maximum(higher - higher.T, 0)
    below = np.concatenate(([0.0], one.chances.cumsum()))

    total = np.zeros(kept * (one.size - 1) + 1)
    above = np.eye(kept, 1)
    for face in reversed(range(one.size)):
        powers = one.chances[face] ** np.arange(rolled + 1)
        weights = (orders * powers[equal]) @ below[face] ** lower
        total[kept * face : kept * face + above.shape[1]] += weights @ above
        above = _skewed((choices * powers[joining]) @ above)
        above[above < NEGLIGIBLE * 1e-7] = 0
    return Distribution(kept * one.low, total)


def _skewed(table: Chances) -> Chances:
    """Row j moved j places to the right: written with one row length, read with a shorter one."""
    rows, columns = table.shape
    width = columns + rows - 1
    cells = np.zeros((rows, width + 1))
    cells[:, :columns] = table
    return cells.ravel()[: rows * width].reshape(rows, width)
