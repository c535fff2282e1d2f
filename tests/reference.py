"""Right answers from a separate implementation, in tests/cases/."""

import json
import math
from pathlib import Path

CASES = Path(__file__).parent / "cases"


def load_cases(*names):
    files = [CASES / f"{name}.json" for name in names] or sorted(CASES.glob("*.json"))
    return [case for file in files for case in json.loads(file.read_text(encoding="utf-8"))]


def lookup(data, path):
    for part in path.split("."):
        data = data[int(part)] if isinstance(data, list) else data[part]
    return data


def agrees(got, want, tolerance):
    if isinstance(want, list):
        return (
            isinstance(got, list)
            and len(got) == len(want)
            and all(agrees(a, b, tolerance) for a, b in zip(got, want, strict=True))
        )
    if isinstance(want, int | float) and isinstance(got, int | float):
        # A far tail must keep its relative accuracy: zero is not close enough.
        return math.isclose(got, want, rel_tol=tolerance, abs_tol=0 if 0 < abs(want) < 1e-30 else 1e-9)
    return got == want


def disagreements(case, answer):
    """Paths at which a JSON answer differs from what the case expects."""
    wrong = {
        path: (lookup(answer, path), want)
        for path, want in case.get("expect", {}).items()
        if not agrees(lookup(answer, path), want, case.get("tolerance", 1e-9))
    }
    return wrong | {path: "empty" for path in case.get("present", []) if not lookup(answer, path)}
