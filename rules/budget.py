"""The work one request may ask for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rules.errors import RuleError

# A unit is roughly a microsecond of one core. Work is counted, never timed, so that the same input is
# accepted or refused alike on every machine.
REQUEST_UNITS = 1_600_000

_watcher: ContextVar[Callable[[float], None] | None] = ContextVar("watcher", default=None)


class OverBudget(RuleError):
    """The work asked for does not fit."""


class Budget:
    """Charged before each operation, so that a refusal comes before the time or memory is spent."""

    def __init__(self, units: float = REQUEST_UNITS, parent: "Budget | None" = None) -> None:
        self.left = units
        self._pass_on = parent.charge if parent else _watcher.get()

    def charge(self, units: float) -> None:
        """A refused charge costs nothing, so cheaper work can still follow."""
        if units > self.left:
            raise OverBudget("too_much_work")
        if self._pass_on:
            self._pass_on(units)
        self.left -= units

    def share(self, fraction: float) -> "Budget":
        """A part of what is left. What it does not spend stays here."""
        return Budget(self.left * fraction, self)

    @contextmanager
    def keeping(self, fraction: float) -> Iterator[None]:
        """A part of what is left is out of reach meanwhile."""
        kept = self.left * fraction
        self.left -= kept
        try:
            yield
        finally:
            self.left += kept


@contextmanager
def watched(watcher: Callable[[float], None]) -> Iterator[None]:
    """`watcher` hears of each charge to a budget made meanwhile, and may stop the work by raising."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
