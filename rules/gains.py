"""What gains most: the real engine, run again with one input changed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from pydantic import ValidationError

from rules.errors import RuleError
from rules.inputs import Inputs

Build = TypeVar("Build", bound=Inputs)


@dataclass(frozen=True)
class Gain:
    change: str
    value: float
    gain: float


def changed(inputs: Build, /, **fields: object) -> Build:
    """A copy with some fields replaced, validated like any other input."""
    return type(inputs).model_validate({**dict(inputs), **fields})


def rank_gains(
    inputs: Build, measure: Callable[[Build], float], changes: Mapping[str, Callable[[Build], Build]]
) -> list[Gain]:
    """Best first. A change that the rules refuse (past a range, over the budget) is left out."""
    before = measure(inputs)
    gains = []
    for name, change in changes.items():
        try:
            value = measure(change(inputs))
        except (RuleError, ValidationError):
            continue
        gains.append(Gain(name, value, value - before))
    return sorted(gains, key=lambda gain: -gain.gain)
