"""Which point of a curve to work out next, when the work may not last for them all."""

from bisect import bisect
from collections.abc import Iterable, Mapping

from rules.errors import RuleError


def check_among(only: Iterable[int], points: range) -> None:
    if any(point not in points for point in only):
        raise RuleError("out_of_range", "only", low=points[0], high=points[-1])


def around(point: int, known: Iterable[int]) -> list[int]:
    """The nearest known point on each side that has one."""
    points = sorted(known)
    above = bisect(points, point)
    return points[max(0, above - 1) : above + 1]


def most_in_doubt(waiting: Iterable[int], known: Mapping[int, float]) -> int:
    """The highest beyond those that are known; or else the middle of the gap whose ends differ most."""

    def doubt(point: int) -> tuple[bool, float]:
        if len(ends := around(point, known)) < 2:
            return True, point
        low, high = ends
        return False, abs(known[high] - known[low]) * min(point - low, high - point) / (high - low)

    return max(waiting, key=doubt)
