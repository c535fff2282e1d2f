"""The damage of one attack or save, after the target's defences."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rules.budget import Budget
from rules.dice import Distribution
from rules.dnd5e.build import Step, Target
from rules.dnd5e.fields import STOPPED_MATERIALS, Counting, Material
from rules.dnd5e.formulas import Formulas, Written

NOTHING = Distribution.constant(0)


class Part(NamedTuple):
    """What one source adds to a blow. The first part of a hit is the step's own damage.

    `again` is the dice alone, for a crit that comes after the part was dealt. `best_of_two` acts on the first
    part.
    """

    source: str
    damage: Written | None
    dice: Literal["once", "twice", "again"] = "once"
    best_of_two: bool = False


class Weapon(NamedTuple):
    damage_type: str | None
    material: Material

    @staticmethod
    def of(step: Step) -> "Weapon":
        return Weapon(step.damage_type, step.material or ("mundane" if step.kind == "attack" else "magical"))


class Defence(NamedTuple):
    immune: bool
    resistant: bool
    vulnerable: bool


@dataclass(frozen=True, eq=False)
class Blow:
    """`mean` is the average on the main target; `shares` credits the sources with that on all targets."""

    weapon: Weapon
    parts: tuple[Part, ...]
    halved: bool
    mean: float
    shares: Mapping[str, float]


def with_others(blow: Blow, others: list[tuple[float, Blow]]) -> Blow:
    """`blow`, also credited with the blows that other targets take, each so many times on average."""
    shares = dict(blow.shares)
    for times, other in others:
        for source, share in other.shares.items():
            shares[source] = shares.get(source, 0) + times * share
    return replace(blow, shares=shares)


Pile = dict[str | None, Distribution]


class Blows:
    """Works out blows against one target. Blows that start with the same parts share that work."""

    def __init__(self, formulas: Formulas, target: Target, budget: Budget) -> None:
        self._formulas = formulas
        self._target = target
        self._budget = budget
        self._defences: dict[tuple[str | None, Material], Defence] = {}
        self._piles: dict[tuple[str | None, tuple[Part, ...], bool], Pile] = {}
        self._means: dict[tuple[Weapon, tuple[Part, ...], bool], float] = {}
        self._blows: dict[tuple[Weapon, tuple[Part, ...], Counting | None], Blow] = {}
        self._totals: dict[Blow, Distribution] = {}

    def blow(self, weapon: Weapon, parts: tuple[Part, ...], halved: Counting | None = None) -> Blow:
        """`halved` is the counting by which a save halves it. A part is credited with what it adds."""
        key = (weapon, parts, halved)
        if key not in self._blows:
            self._budget.charge(5 + len(parts) * (2 + len(parts) / 4))
            shares: dict[str, float] = {}
            mean = 0.0
            for count, part in enumerate(parts, 1):
                before = mean
                mean = self._mean(weapon, parts[:count], halved == "table") / (
                    2 if halved == "classic" else 1
                )
                shares[part.source] = shares.get(part.source, 0) + mean - before
            self._blows[key] = Blow(weapon, parts, halved is not None, mean, shares)
        return self._blows[key]

    def distribution(self, blow: Blow) -> Distribution:
        if blow not in self._totals:
            first, *rest = self._dealt(blow.weapon, blow.parts, blow.halved) or [NOTHING]
            for dealt in rest:
                first = first.plus(dealt, self._budget)
            self._totals[blow] = first
        return self._totals[blow]

    def rolled(self, blow: Blow) -> Pile:
        """By damage type, before the target's defences."""
        return self._pile(blow.weapon.damage_type, blow.parts, any(part.best_of_two for part in blow.parts))

    def defence(self, damage_type: str | None, material: Material) -> Defence:
        key = (damage_type, material)
        if key not in self._defences:
            target = self._target
            self._defences[key] = Defence(
                *(
                    any(_stops(defence, damage_type, material) for defence in listed)
                    for listed in (target.immunities, target.resistances, target.vulnerabilities)
                )
            )
        return self._defences[key]

    def _mean(self, weapon: Weapon, parts: tuple[Part, ...], halved: bool) -> float:
        key = (weapon, parts, halved)
        if key not in self._means:
            self._means[key] = sum(dealt.mean for dealt in self._dealt(weapon, parts, halved))
        return self._means[key]

    def _dealt(self, weapon: Weapon, parts: tuple[Part, ...], halved: bool) -> list[Distribution]:
        pile = self._pile(weapon.damage_type, parts, any(part.best_of_two for part in parts))
        dealt = []
        for damage_type, rolled in pile.items():
            immune, resistant, vulnerable = self.defence(damage_type, weapon.material)
            if immune:
                continue
            self._budget.charge(20 + rolled.size / 40)
            if rolled.min < 0 or halved or resistant or vulnerable:
                values = np.maximum(rolled.values, 0) >> (halved + resistant) << vulnerable
                rolled = _gathered(values, rolled.chances)
            dealt.append(rolled)
        return dealt

    def _pile(self, own_type: str | None, parts: tuple[Part, ...], best_of_two: bool) -> Pile:
        if not parts:
            return {}
        key = (own_type, parts, best_of_two)
        if (pile := self._piles.get(key)) is None:
            pile = dict(self._pile(own_type, parts[:-1], best_of_two))
            for label, roll in self._rolls(parts[-1], best_of_two and len(parts) == 1):
                damage_type = label or own_type
                # Dearer than the sum alone: the piles are kept, so this also pays for their memory.
                self._budget.charge(5 + (pile.get(damage_type, NOTHING).size + roll.size) / 10)
                pile[damage_type] = (
                    pile[damage_type].plus(roll, self._budget) if damage_type in pile else roll
                )
            self._piles[key] = pile
        return pile

    def _rolls(self, part: Part, best_of_two: bool) -> list[tuple[str | None, Distribution]]:
        if part.damage is None:
            return []
        terms = self._formulas.terms(part.damage, critical=part.dice == "twice")
        if part.dice == "again":
            # A term such as (1d6+2)*2 holds numbers, which a crit does not repeat: the shift removes them.
            doubled = self._formulas.terms(part.damage, critical=True)
            return [
                (once.damage_type, once.roll.shifted(round(twice.roll.mean - 2 * once.roll.mean)))
                for once, twice in zip(terms, doubled, strict=True)
                if once.has_dice
            ]
        if not best_of_two:
            return [(term.damage_type, term.roll) for term in terms]
        pool, others = NOTHING, []
        for term in terms:
            if term.has_dice and term.damage_type is None:
                pool = pool.plus(term.roll, self._budget)
            else:
                others.append((term.damage_type, term.roll))
        return [(None, pool.best_of(2, self._budget)), *others]


def _gathered(values: ArrayLike, chances: ArrayLike) -> Distribution:
    """From values that never fall, and the chance of each."""
    values = np.asarray(values)
    return Distribution(int(values[0]), np.bincount(values - values[0], chances).astype(float))


def _stops(defence: str, damage_type: str | None, material: Material) -> bool:
    kind, _, condition = defence.partition(":")
    return kind in ("all", damage_type) and material in STOPPED_MATERIALS[condition]
