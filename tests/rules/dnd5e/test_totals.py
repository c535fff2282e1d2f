import pytest

from rules.dnd5e import Build, evaluate, totals
from tests.reference import load_cases

FIGHTS = [case for case in load_cases("dnd5e-fights") if case["route"] == "dnd5e" and "error" not in case]


@pytest.mark.parametrize("case", FIGHTS, ids=lambda case: case["name"])
def test_a_stage_mixes_alike_in_arrays_and_one_by_one(case, monkeypatch):
    found = []
    for small in (0, 10**6):
        monkeypatch.setattr(totals, "_SMALL_STAGE", small)
        found.append(evaluate(Build.model_validate(case["inputs"])).damage)
    in_arrays, one_by_one = found
    assert (in_arrays.min, in_arrays.max) == (one_by_one.min, one_by_one.max)
    assert dict(in_arrays.pmf) == pytest.approx(dict(one_by_one.pmf), rel=1e-9, abs=0)
