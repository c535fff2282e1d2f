"""A parsed formula."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Variable:
    name: str


@dataclass(frozen=True)
class Faces:
    """The faces that compare so with `number`. `bare` marks the spelling `r`, on which rollers differ."""

    comparison: str
    number: int
    bare: bool = False

    def of(self, sides: int) -> range:
        low = 1 if "<" in self.comparison else self.number + (self.comparison == ">")
        high = sides if ">" in self.comparison else self.number - (self.comparison == "<")
        return range(max(low, 1), min(high, sides) + 1)


@dataclass(frozen=True)
class DieRules:
    """What happens to each die, in this order, before any is kept or dropped."""

    reroll: tuple[Faces, ...] = ()
    reroll_repeats: bool = False
    minimum: int | None = None
    explodes: bool = False

    def rerolled(self, sides: int) -> list[int]:
        return sorted({face for faces in self.reroll for face in faces.of(sides)})


@dataclass(frozen=True)
class Keep:
    """Keep `number` of the highest or lowest dice, or drop them."""

    number: int
    highest: bool
    drops: bool


@dataclass(frozen=True)
class Dice:
    count: "Node"
    sides: "Node"
    rules: DieRules
    keep: Keep | None


@dataclass(frozen=True)
class Sum:
    """Parts with their signs, 1 or −1. A negation is a sum of one part."""

    parts: tuple[tuple[int, "Node"], ...]


@dataclass(frozen=True)
class Product:
    left: "Node"
    operator: Literal["*", "/"]
    right: "Node"


@dataclass(frozen=True)
class Pick:
    """The best or the worst of several totals."""

    options: tuple["Node", ...]
    highest: bool


@dataclass(frozen=True)
class Typed:
    inner: "Node"
    damage_type: str


@dataclass(frozen=True)
class Printed:
    """A stat block's `9 (2d6 + 2)`. The average before the bracket takes no part in the roll."""

    inner: "Node"
    average: int


Node = Number | Variable | Dice | Sum | Product | Pick | Typed | Printed


def walk(node: Node) -> Iterator[Node]:
    """The node and all that it holds."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        match node:
            case Number():
                pass
            case Dice():
                waiting += (node.sides, node.count)
            case Sum():
                waiting += (part for _, part in reversed(node.parts))
            case Product():
                waiting += (node.right, node.left)
            case Pick():
                waiting += reversed(node.options)
            case Typed() | Printed():
                waiting.append(node.inner)


def has_dice(node: Node) -> bool:
    return not isinstance(node, Number) and any(isinstance(part, Dice) for part in walk(node))


def bare(node: Node) -> Node:
    """Without the labels and printed averages around it."""
    while isinstance(node, Typed | Printed):
        node = node.inner
    return node
