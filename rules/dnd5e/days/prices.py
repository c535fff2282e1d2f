"""What one use of each pool is worth: the prices at which the relaxed play spends just what there is.

They are found by cutting planes. Each trial of prices gives a play; the best mixture of the plays so far that
the supply can pay for has shadow prices, and the next trials lie between those and the best ones yet.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rules.dnd5e.days.relaxation import Columns, Relaxation
from rules.dnd5e.rolls import Floats

_TRIALS_AT_ONCE = 16
_MOST_PASSES = 12
# How far apart the two may be left: as a rule, and once the work allowed is done.
_CLOSE_ENOUGH, _PASSABLE = 0.003, 0.02


PriceList = Mapping[str, float]
"""By the pool's path, so that it can serve for another day."""


class Prices(NamedTuple):
    """`of_pools` is by counted pool. `dpr` is about what the best play deals."""

    of_pools: Floats
    listed: PriceList
    dpr: float

    @property
    def to_give_up(self) -> Floats:
        """A use that is worth nothing is still not given up for nothing."""
        return self.of_pools + (self.dpr or 1) / 500


def shadow_prices(relaxed: Relaxation, hints: Sequence[PriceList], allowed: float, trusting: bool) -> Prices:
    """From one fight with its share of the supply. `hints` may be near; if `trusting`, they are."""
    day, dice = relaxed.day, np.random.default_rng(0)
    fight = [moment for moment in day.moments if moment.fight == 1]
    supply = relaxed.supply * relaxed.is_priced / day.span.fights
    paths = [pool.path for pool in day.accounts.pools]
    count = max(1, min(_TRIALS_AT_ONCE, relaxed.most_columns(fight)))
    trials = _first_trials(relaxed, _hinted(paths, hints), dice)[:count]
    damage, spent = np.zeros(0), np.zeros((0, len(supply)))
    least, best, before = np.inf, trials[0], relaxed.budget.left
    for _ in range(1 if trusting and any(hints) else _MOST_PASSES):
        worths = relaxed.worths(fight, Columns((trials @ relaxed.changes).T))
        bounds = (worths.start + trials @ supply).round(9)
        if bounds.min() < least:
            least, best = bounds.min(), trials[bounds.argmin()]
        uses = (relaxed.changes @ relaxed.moves_made(fight, worths)).T
        damage = np.append(damage, worths.start + (uses * trials).sum(axis=1))
        spent = np.vstack((spent, uses))
        relaxed.budget.charge(200 + len(supply) * (30 + spent.size / 100))
        mixed, shadow = _best_mixture(damage, spent, supply)
        gap = 1 - mixed / least if least > 0 else 0
        if gap <= (_CLOSE_ENOUGH if before - relaxed.budget.left < allowed else _PASSABLE):
            break
        trials = best + np.append((0.5, 1, 0.25), dice.random(count))[:count, None] * (shadow - best)
        trials[3:] *= np.exp(dice.normal(0, min(0.5, 1.5 * gap**0.5), trials[3:].shape))
    best = best * relaxed.is_priced
    listed = dict(zip(paths, best.tolist(), strict=True))
    return Prices(best, listed, max(0.0, float(least)) / day.span.rounds)


def _hinted(paths: list[str], hints: Sequence[PriceList]) -> list[Floats]:
    """Each, and their average. A pool that none has is new: as a rule, the slots of a higher level."""
    hints = list(filter(None, hints))
    known = {
        path: np.mean(each) for path in paths if (each := [hint[path] for hint in hints if path in hint])
    }
    found = [
        np.array([(known | dict(hint)).get(path, max(hint.values())) for path in paths]) for hint in hints
    ]
    return [*found, np.mean(found, axis=0)] if found[1:] else found


def _first_trials(relaxed: Relaxation, hints: Sequence[Floats], dice: np.random.Generator) -> Floats:
    """The hints, uses for nothing and too dear for anything, and a scatter about the hints or all the way."""
    blow, pools = relaxed.damage.max(), len(relaxed.supply)
    count = _TRIALS_AT_ONCE - 2 - len(hints)
    if hints:
        scatter = np.resize(hints, (count, pools)) * np.exp(dice.normal(0, 0.15, (count, pools)))
    else:
        least_spent = np.where(relaxed.changes > 0, relaxed.changes, np.inf).min(axis=1)
        scatter = blow * np.geomspace(0.5, 0.01, count)[:, None] / least_spent
        scatter *= dice.uniform(0.5, 1.5, scatter.shape)
    return np.vstack((*hints, np.zeros(pools), np.full(pools, 100 * blow), scatter))


def _best_mixture(damage: Floats, spent: Floats, supply: Floats) -> tuple[float, Floats]:
    """By the simplex method: the most damage from plays whose shares add up to 1, and the shadow prices."""
    plays, pools = spent.shape
    table = np.zeros((pools + 2, plays + pools + 2))
    table[:pools, :plays], table[pools, :plays], table[-1, :plays] = spent.T, 1, -damage
    table[:-1, plays:-1] = np.eye(pools + 1)
    table[:-1, -1] = *supply, 1
    for _ in range(10 * len(table)):
        column = table[-1, :-1].round(9).argmin()
        if table[-1, column] > -1e-7:
            break
        rates = table[:-1, column]
        row = np.where(rates > 1e-7, table[:-1, -1] / np.maximum(rates, 1e-7), np.inf).round(9).argmin()
        pivot = table[row] / table[row, column]
        table -= table[:, column, None] * pivot
        table[row] = pivot
    return float(table[-1, -1]), np.maximum(table[-1, plays : plays + pools], 0)
