"""What checking a library file costs, counted before it is spent. Units are those of `rules.budget`."""

import re
from typing import Any

from rules.budget import Budget, OverBudget

# Bounds the errors that one validation can pile up. The largest build is within it.
MOST_VALUES_IN_A_REVISION = 12_000
_VALUE = 2
# For each character of a formula: parsing it, and checking one that the parser still remembers.
_PARSED, _REMEMBERED = 25, 0.2
_MOST_REMEMBERED = 800
_FORMULA_LIKE = re.compile(r"[\d@%]")


class Effort:
    """Raises OverBudget."""

    def __init__(self) -> None:
        self._budget = Budget()
        self._seen: set[str] = set()

    def before_checking(self, inputs: dict[str, Any]) -> None:
        values: list[Any] = [inputs]
        units = 0.0
        for value in values:
            if isinstance(value, dict):
                values += value.values()
            elif isinstance(value, list):
                values += value
            elif isinstance(value, str) and _FORMULA_LIKE.search(value):
                units += len(value) * (_REMEMBERED if value in self._seen else _PARSED)
                if len(self._seen) == _MOST_REMEMBERED:
                    self._seen.clear()
                self._seen.add(value)
        if len(values) > MOST_VALUES_IN_A_REVISION:
            raise OverBudget("too_much_work")
        self._budget.charge(units + len(values) * _VALUE)
