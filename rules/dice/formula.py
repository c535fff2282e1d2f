"""A formula: its terms, their damage types, and what the player should know about how it was read."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from rules.budget import Budget
from rules.dice import grammar, pools
from rules.dice.distribution import Distribution
from rules.dice.limits import EXPLOSION_CUT
from rules.dice.plan import Planner
from rules.dice.tree import Dice, DieRules, Node, Number, Printed, Sum, Typed, Variable, has_dice, walk
from rules.errors import Notice, RuleError


@dataclass(frozen=True)
class Term:
    """One signed part of a formula's sum. Brackets round a sum are opened: `(1d8+4)[fire]` has two terms."""

    sign: int
    node: Node
    damage_type: str | None
    has_dice: bool

    def distribution(
        self, variables: Mapping[str, int], budget: Budget, *, critical: bool = False
    ) -> Distribution:
        """The sign is included. With `critical`, dice are rolled twice and numbers count once."""
        if isinstance(self.node, Number):
            return Distribution.constant(self.sign * self.node.value)
        rolled = Planner(variables).plan(self.node, critical).run(budget)
        return rolled if self.sign > 0 else rolled.negated()


@dataclass(frozen=True)
class Formula:
    text: str
    tree: Node
    terms: tuple[Term, ...]
    has_dice: bool
    variables: frozenset[str]
    """Names in lower case, without the @."""
    warnings: tuple[Notice, ...]
    _fixed_bounds: tuple[int, int] | None = field(repr=False)

    def distribution(self, variables: Mapping[str, int], budget: Budget) -> Distribution:
        return Planner(variables).plan(self.tree).run(budget)

    def bounds(self, variables: Mapping[str, int]) -> tuple[int, int]:
        """No roll falls outside these; without dice, both are the value. Checks limits, rolls nothing."""
        return self._fixed_bounds or _bounds(self.tree, variables)

    def cost(self, variables: Mapping[str, int]) -> float:
        """What `distribution` will charge."""
        return Planner(variables).plan(self.tree).cost


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """Raises RuleError. Limits that depend on a variable are checked once its value is given."""
    tree = grammar.read(text)
    nodes = list(walk(tree))
    variables = frozenset(node.name for node in nodes if isinstance(node, Variable))
    bounds = None if variables else _bounds(tree, {})
    terms = tuple(_terms(tree, 1, None))
    warnings: list[Notice] = []
    for node in nodes:
        if isinstance(node, (Dice, Printed)):
            warnings += [warning for warning in _warnings(node) if warning not in warnings]
    rolls = any(term.has_dice for term in terms)
    return Formula(text, tree, terms, rolls, variables, tuple(warnings), bounds)


def _bounds(tree: Node, variables: Mapping[str, int]) -> tuple[int, int]:
    plan = Planner(variables).plan(tree)
    return plan.low, plan.high


def clear_caches() -> None:
    parse.cache_clear()
    pools.die.cache_clear()


def _terms(node: Node, sign: int, damage_type: str | None) -> Iterator[Term]:
    if isinstance(node, Typed):
        yield from _terms(node.inner, sign, node.damage_type)
    elif isinstance(node, Printed):
        yield from _terms(node.inner, sign, damage_type)
    elif isinstance(node, Sum):
        for at, (part_sign, part) in enumerate(node.parts):
            covering = _covering(part, node.parts[at + 1][1]) if at + 1 < len(node.parts) else None
            yield from _terms(part, sign * part_sign, covering or damage_type)
    elif isinstance(node, Dice | Number | Variable):
        yield Term(sign, node, damage_type, isinstance(node, Dice))
    else:
        types = _types(node)
        if len(types) > 1:
            raise RuleError("mixed_damage_types")
        yield Term(sign, node, types[0] if types else damage_type, has_dice(node))


def _covering(part: Node, following: Node) -> str | None:
    """The label of a plain number also covers unlabelled dice just before it: 1d8+4[slashing]."""
    types = [] if isinstance(following, (Number, Dice)) else _types(following)
    return types[0] if types and not has_dice(following) and has_dice(part) and not _types(part) else None


def _types(node: Node) -> list[str]:
    return list(dict.fromkeys(part.damage_type for part in walk(node) if isinstance(part, Typed)))


def _warnings(node: Node) -> Iterator[Notice]:
    if isinstance(node, Printed):
        average = _plain_average(node.inner)
        if average is None or not 0 <= average - node.average < 1:
            yield Notice("stat_block_average_ignored", {"average": node.average})
    elif isinstance(node, Dice):
        for faces in node.rules.reroll:
            if faces.bare:
                yield Notice("bare_reroll_is_once")
            if (faces.comparison, faces.number) == ("<", 2):
                yield Notice("less_than_is_strict")
            if isinstance(node.sides, Number) and not faces.of(node.sides.value):
                yield Notice("reroll_matches_nothing", {"sides": node.sides.value})
        if node.rules.explodes:
            yield Notice("explosion_cut", {"chance": EXPLOSION_CUT})


def _plain_average(node: Node) -> float | None:
    """The average of the plain dice and numbers that stat blocks print; None for anything else."""
    match node:
        case Number(value):
            return value
        case Dice(Number(count), Number(sides), DieRules((), False, None, False), None):
            return count * (sides + 1) / 2
        case Typed(inner):
            return _plain_average(inner)
        case Sum(parts):
            known = [sign * mean for sign, part in parts if (mean := _plain_average(part)) is not None]
            return sum(known) if len(known) == len(parts) else None
    return None
