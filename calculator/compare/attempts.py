"""One build of a comparison worked out: with a share of a request's work, or alone with the whole of it."""

from typing import Any, NamedTuple

from calculator.keeping import common_key_of, found, kept
from calculator.live.calculation import REFUSED
from calculator.system import AnySystem
from rules.budget import Budget, OverBudget
from rules.errors import Notice, refusals


class Attempt(NamedTuple):
    result: Any
    refusal: Notice | None
    lacks_work: bool


def attempt(system: AnySystem, inputs: Any, budget: Budget) -> Attempt:
    try:
        result = system.evaluate_compared(inputs, budget)
    except REFUSED as error:
        refusal = refusals(error)[0]
        return Attempt(None, Notice(refusal.code, refusal.values), isinstance(error, OverBudget))
    return Attempt(result, None, system.lacks_work(result))


def _key(system: AnySystem, inputs: Any) -> str:
    return common_key_of("alone", system.slug, inputs.model_dump_json())


def known_alone(system: AnySystem, inputs: Any) -> Attempt | None:
    known: Attempt | None = found(_key(system, inputs))
    return known


def work_out_alone(system: AnySystem, inputs: Any) -> bool:
    """Whether it is known from now on. A very large result is not kept, and a full disk keeps none."""
    key = _key(system, inputs)
    kept(key, lambda: attempt(system, inputs, Budget()))
    return found(key) is not None
