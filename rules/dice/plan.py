"""A formula sized up before it is rolled, so that whatever is past a limit is refused with no work done."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce

from rules.budget import Budget
from rules.dice import costs, limits
from rules.dice.distribution import Distribution, by_doubling
from rules.dice.pools import die, keep_highest
from rules.dice.tree import Dice, Node, Number, Pick, Printed, Product, Sum, Typed, Variable, has_dice
from rules.errors import RuleError

# A plan is charged as a whole before it starts, so its operations are already paid for.
_PAID = Budget(math.inf)


@dataclass(slots=True)
class Plan:
    """Bounds of the result, the cost of finding its distribution, and the way to find it."""

    low: int
    high: int
    cost: float
    work: Callable[[], Distribution]

    def __post_init__(self) -> None:
        if self.high - self.low > limits.MOST_SPAN:
            raise RuleError("span_too_wide", limit=limits.MOST_SPAN)
        if self.high > limits.LARGEST_VALUE or self.low < -limits.LARGEST_VALUE:
            raise RuleError("value_too_large", limit=limits.LARGEST_VALUE)

    @property
    def size(self) -> int:
        return self.high - self.low + 1

    def run(self, budget: Budget) -> Distribution:
        budget.charge(self.cost)
        return self.work()


class Planner:
    """Plans one formula, counting its dice. With `critical`, dice are rolled twice and numbers count once."""

    def __init__(self, variables: Mapping[str, int]) -> None:
        self._variables = variables
        self._dice = 0

    def plan(self, node: Node, critical: bool = False) -> Plan:
        dice_before = self._dice
        match node:
            case Number():
                return _constant(node.value)
            case Variable():
                return _constant(self._variable(node.name))
            case Typed() | Printed():
                return self.plan(node.inner, critical)
            case Sum():
                return reduce(_plus, [_signed(sign, self.plan(part, critical)) for sign, part in node.parts])
            case Product():
                multiplies = node.operator == "*"
                scaled = critical and not (has_dice(node.right) and (not multiplies or has_dice(node.left)))
                left, right = self.plan(node.left, scaled), self.plan(node.right, scaled)
                once = _times(left, right) if multiplies else _divided(left, right)
                if scaled:
                    return once
            case Pick():
                sign = 1 if node.highest else -1
                once = _signed(sign, reduce(_higher, [_signed(sign, self.plan(o)) for o in node.options]))
            case Dice():
                once = self._pool(node)
        return _repeated(once, 2) if critical and self._dice > dice_before else once

    def _variable(self, name: str) -> int:
        for known, value in self._variables.items():
            if known.lower() == name:
                return value
        raise RuleError("unknown_variable", name=name)

    def _value(self, node: Node) -> int:
        return node.value if isinstance(node, Number) else self.plan(node).low

    def _pool(self, dice: Dice) -> Plan:
        count, sides = self._value(dice.count), self._value(dice.sides)
        if count < 0:
            raise RuleError("negative_dice", count=count)
        self._dice += count
        if self._dice > limits.MOST_DICE:
            raise RuleError("too_many_dice", limit=limits.MOST_DICE)
        if sides < 1:
            raise RuleError("no_sides")
        if sides > limits.MOST_SIDES:
            raise RuleError("too_many_sides", limit=limits.MOST_SIDES)
        faces = die(sides, dice.rules)
        one = Plan(
            faces.min, faces.max, 25 + faces.size / 20 + sides * len(dice.rules.reroll) / 5, lambda: faces
        )
        if (keep := dice.keep) is None:
            return _repeated(one, count)
        if count > limits.MOST_IN_KEEP_POOL:
            raise RuleError("keep_pool_too_large", limit=limits.MOST_IN_KEEP_POOL)
        if keep.number > count:
            raise RuleError("keeps_too_many", kept=keep.number, rolled=count)
        kept = count - keep.number if keep.drops else keep.number
        sign = 1 if keep.highest != keep.drops else -1
        return _signed(sign, _highest(_signed(sign, one), count, kept))


def _constant(value: int) -> Plan:
    return Plan(value, value, 3, lambda: Distribution.constant(value))


def _signed(sign: int, plan: Plan) -> Plan:
    return plan if sign > 0 else Plan(-plan.high, -plan.low, plan.cost + 3, lambda: plan.work().negated())


def _plus(a: Plan, b: Plan) -> Plan:
    cost = a.cost + b.cost + costs.plus(a.size, b.size)
    return Plan(a.low + b.low, a.high + b.high, cost, lambda: a.work().plus(b.work(), _PAID))


def _higher(a: Plan, b: Plan) -> Plan:
    cost = a.cost + b.cost + costs.pick(a.size, b.size)
    return Plan(max(a.low, b.low), max(a.high, b.high), cost, lambda: a.work().higher(b.work(), _PAID))


def _times(a: Plan, b: Plan) -> Plan:
    corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    return _paired(a, b, corners, lambda: a.work().times(b.work(), _PAID))


def _divided(a: Plan, b: Plan) -> Plan:
    if 0 in (b.low, b.high):
        raise RuleError("divisor_can_be_zero")
    # A divisor of either sign may still skip 0, which only its distribution can tell.
    divisors = (b.low, b.high, -1, 1) if b.low < 0 < b.high else (b.low, b.high)
    corners = [x // y for x in (a.low, a.high) for y in divisors]

    def work() -> Distribution:
        divisor = b.work()
        divisor.require_nonzero()
        return a.work().divided(divisor, _PAID)

    return _paired(a, b, corners, work)


def _paired(a: Plan, b: Plan, corners: list[int], work: Callable[[], Distribution]) -> Plan:
    low, high = min(corners), max(corners)
    return Plan(low, high, a.cost + b.cost + costs.paired(a.size, b.size, high - low + 1), work)


def _repeated(one: Plan, count: int) -> Plan:
    if count <= 1:
        return one if count else _constant(0)
    steps = []

    def grow(first: int, second: int) -> int:
        steps.append(costs.plus(first, second))
        return first + second - 1

    by_doubling(one.size, count, grow)
    cost = one.cost + sum(steps)
    return Plan(one.low * count, one.high * count, cost, lambda: one.work().repeated(count, _PAID))


def _highest(one: Plan, rolled: int, kept: int) -> Plan:
    if kept in (0, rolled):
        return _repeated(one, kept)
    if kept == 1:
        cost = one.cost + 2 * math.log2(rolled) * costs.pick(one.size, one.size)
        return Plan(one.low, one.high, cost, lambda: one.work().best_of(rolled, _PAID))
    cost = one.cost + costs.keep(one.size, rolled, kept)
    return Plan(one.low * kept, one.high * kept, cost, lambda: keep_highest(one.work(), rolled, kept, _PAID))
