"""A build's formulas at one level: bounded, rolled once each, and refused at their own path."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from rules.budget import Budget, OverBudget
from rules.dice import Distribution, parse
from rules.errors import Notice, RuleError

MOST_MODIFIER = 500
MOST_DAMAGE = 10_000

Answer = TypeVar("Answer")


class Written(NamedTuple):
    text: str
    path: str


class RolledTerm(NamedTuple):
    damage_type: str | None
    has_dice: bool
    roll: Distribution


class Formulas:
    def __init__(self, variables: Mapping[str, int], budget: Budget) -> None:
        self._variables = variables
        self._budget = budget
        self._bounds: dict[str, tuple[int, int]] = {}
        self._rolls: dict[str, Distribution] = {}
        self._terms: dict[tuple[str, bool], tuple[RolledTerm, ...]] = {}
        self.warnings: list[Notice] = []

    def number(self, text: str, path: str, low: int, high: int) -> int:
        """The value of a formula without dice; of one with dice, the least value."""
        if text not in self._bounds:
            self._bounds[text] = self._at(path, lambda: self._read(text, path))
        least, greatest = self._bounds[text]
        if least < low or greatest > high:
            raise RuleError("out_of_range", path, low=low, high=high)
        return least

    def modifier(self, text: str, path: str) -> Distribution:
        """Something added to a d20."""
        self.number(text, path, -MOST_MODIFIER, MOST_MODIFIER)
        if text not in self._rolls:
            self._rolls[text] = self._at(
                path, lambda: parse(text).distribution(self._variables, self._budget)
            )
        return self._rolls[text]

    def damage(self, text: str, path: str) -> Written:
        """Checked now, rolled when a blow needs it."""
        self.number(text, path, -MOST_DAMAGE, MOST_DAMAGE)
        return Written(text, path)

    def terms(self, damage: Written, critical: bool) -> tuple[RolledTerm, ...]:
        key = (damage.text, critical)
        if key not in self._terms:
            self._terms[key] = self._at(damage.path, lambda: self._roll_terms(damage.text, critical))
        return self._terms[key]

    def _roll_terms(self, text: str, critical: bool) -> tuple[RolledTerm, ...]:
        return tuple(
            RolledTerm(
                term.damage_type,
                term.has_dice,
                term.distribution(self._variables, self._budget, critical=critical),
            )
            for term in parse(text).terms
        )

    def _read(self, text: str, path: str) -> tuple[int, int]:
        self._budget.charge(10 + 4 * len(text))
        formula = parse(text)
        self.warnings += [Notice(each.code, {**each.values, "path": path}) for each in formula.warnings]
        return formula.bounds(self._variables)

    @staticmethod
    def _at(path: str, work: Callable[[], Answer]) -> Answer:
        try:
            return work()
        except OverBudget:
            raise OverBudget("reduce_dice", path) from None
        except RuleError as error:
            raise RuleError(error.code, path, **error.values) from None
