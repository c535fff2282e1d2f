"""A build's formulas at one level: bounded, rolled once each, and refused at their own path."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from rules.budget import Budget, OverBudget
from rules.dice import Distribution, Term, parse
from rules.dice.formula import read
from rules.dice.tree import ADD_ALL, Dice, Number, Variable, has_dice
from rules.dnd5e.fields import is_plain_number
from rules.dnd5e.rolls import lowest_rerolled
from rules.errors import Notice, RuleError

MOST_MODIFIER = 500
MOST_DAMAGE = 10_000

Answer = TypeVar("Answer")


class WeaponDice(NamedTuple):
    """Great Weapon Fighting: what is done to each die that is unlabelled or of `damage_type`."""

    damage_type: str | None
    reroll_up_to: int
    lowest_face: int

    def cover(self, term: Term) -> bool:
        return term.has_dice and term.damage_type in (None, self.damage_type)


class Written(NamedTuple):
    text: str
    path: str
    weapon_dice: WeaponDice | None = None


class RolledTerm(NamedTuple):
    damage_type: str | None
    has_dice: bool
    roll: Distribution
    material: str | None = None


class Formulas:
    def __init__(self, variables: Mapping[str, int], budget: Budget) -> None:
        self._variables = variables
        self._budget = budget
        self._bounds: dict[str, tuple[int, int]] = {}
        self._rolls: dict[str, Distribution] = {}
        self._terms: dict[tuple[str, WeaponDice | None, bool], tuple[RolledTerm, ...]] = {}
        self.warnings: list[Notice] = []
        self.variables_read: set[str] = set()

    def with_variables(self, variables: Mapping[str, int]) -> "Formulas":
        """Its warnings and the variables that it reads count as these formulas' own."""
        other = Formulas(variables, self._budget)
        other.warnings, other.variables_read = self.warnings, self.variables_read
        return other

    def number(self, text: str, path: str, low: int, high: int) -> int:
        """The value of a formula without dice; of one with dice, the least value."""
        if text not in self._bounds:
            self._bounds[text] = self._at(path, lambda: self._read(text, path))
        least, greatest = self._bounds[text]
        if least < low or greatest > high:
            raise RuleError("out_of_range", path, low=low, high=high)
        return least

    def maybe_number(self, text: str | None, path: str, low: int, high: int) -> int | None:
        return None if text is None else self.number(text, path, low, high)

    def modifier(self, text: str, path: str) -> Distribution:
        """Something added to a d20."""
        self.number(text, path, -MOST_MODIFIER, MOST_MODIFIER)
        if text not in self._rolls:
            least, greatest = self._bounds[text]
            self._rolls[text] = (
                Distribution.constant(least)
                if least == greatest
                else self._at(path, lambda: parse(text).distribution(self._variables, self._budget))
            )
        return self._rolls[text]

    def damage(self, text: str, path: str, weapon_dice: WeaponDice | None = None) -> Written:
        """Checked now, rolled when a blow needs it."""
        self.number(text, path, -MOST_DAMAGE, MOST_DAMAGE)
        return Written(text, path, weapon_dice)

    def terms(self, damage: Written, critical: bool) -> tuple[RolledTerm, ...]:
        key = (damage.text, damage.weapon_dice, critical)
        if key not in self._terms:
            self._terms[key] = self._at(damage.path, lambda: self._roll_terms(damage, critical))
        return self._terms[key]

    def with_lowest_rerolled(self, damage: Written, critical: bool) -> tuple[RolledTerm, ...]:
        """The first plain unlabelled dice reroll their lowest, if it is below a die's average."""
        return self._at(damage.path, lambda: self._reroll_lowest(damage, critical))

    def _reroll_lowest(self, damage: Written, critical: bool) -> tuple[RolledTerm, ...]:
        rolled = list(self.terms(damage, critical))
        for place, term in enumerate(self._written_terms(damage)):
            node = term.node
            plain = term.sign > 0 and not term.damage_type
            if plain and isinstance(node, Dice) and node.tally == ADD_ALL and not has_dice(node.count):
                one = replace(term, node=replace(node, count=Number(1)))
                die = one.distribution(self._variables, self._budget)
                roll = lowest_rerolled(die, rolled[place].roll.max // max(1, die.max), self._budget)
                rolled[place] = rolled[place]._replace(roll=roll)
                break
        return tuple(rolled)

    def _written_terms(self, damage: Written) -> tuple[Term, ...]:
        terms = parse(damage.text).terms
        if dice := damage.weapon_dice:
            return tuple(
                term.with_low_faces(dice.reroll_up_to, dice.lowest_face) if dice.cover(term) else term
                for term in terms
            )
        return terms

    def _roll_terms(self, damage: Written, critical: bool) -> tuple[RolledTerm, ...]:
        terms = self._written_terms(damage)
        if critical and all(isinstance(term.node, (Dice, Number, Variable)) for term in terms):
            # Plain dice double as they stand, so there is no need to roll them anew.
            return tuple(
                term._replace(roll=term.roll.repeated(2, self._budget)) if term.has_dice else term
                for term in self.terms(damage, critical=False)
            )
        return tuple(
            RolledTerm(
                term.damage_type,
                term.has_dice,
                term.distribution(self._variables, self._budget, critical=critical),
                term.material,
            )
            for term in terms
        )

    def _read(self, text: str, path: str) -> tuple[int, int]:
        if is_plain_number(text):
            return int(text), int(text)
        formula = read(text, self._budget)
        self.variables_read |= formula.variables
        self.warnings += [Notice(each.code, {**each.values, "path": path}) for each in formula.warnings]
        return formula.bounds(self._variables, self._budget)

    @staticmethod
    def _at(path: str, work: Callable[[], Answer]) -> Answer:
        try:
            return work()
        except OverBudget:
            raise OverBudget("reduce_dice", path) from None
        except RuleError as error:
            raise RuleError(error.code, path, **error.values) from None
