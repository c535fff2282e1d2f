"""The working behind a result, recorded by the code that computes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

Number = TypeVar("Number", int, float, Fraction)
Operand = str | int | float | tuple[float, ...]


@dataclass(frozen=True)
class Line:
    """One step: which it is, what went in, what came out."""

    id: str
    operands: Mapping[str, Operand]
    value: float


class Working:
    def __init__(self) -> None:
        self._lines: list[Line] = []

    def note(self, id: str, value: Number, /, **operands: Operand | Fraction) -> Number:
        """Record a step and hand its value back, so that the arithmetic is written once."""
        plain = {name: float(item) if isinstance(item, Fraction) else item for name, item in operands.items()}
        self._lines.append(Line(id, plain, float(value)))
        return value

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(self._lines)
