from functools import cache

import pytest
from pydantic import TypeAdapter, ValidationError

from rules.dnd5e import Build, evaluate, levels
from rules.errors import RuleError, refusals
from tests.reference import disagreements, load_cases

CASES = load_cases("dnd5e-core", "dnd5e-fights", "dnd5e-day", "dnd5e-characters")
ROUTES = {"dnd5e": evaluate, "dnd5e/levels": levels}
adapter_for = cache(TypeAdapter)


def answer(case):
    result = ROUTES[case["route"]](Build.model_validate(case["inputs"]))
    return adapter_for(type(result)).dump_python(result, mode="json")


def cases(key):
    return [pytest.param(case, id=case["name"]) for case in CASES if key in case]


@pytest.mark.parametrize("case", cases("expect"))
def test_the_answer_agrees(case):
    assert disagreements(case, answer(case)) == {}


@pytest.mark.parametrize("case", cases("error"))
def test_the_refusal_names_the_field(case):
    with pytest.raises((ValidationError, RuleError)) as caught:
        answer(case)
    assert any(refusal.field.startswith(case["error"]) for refusal in refusals(caught.value))


@pytest.mark.parametrize("case", cases("expect"))
def test_a_stored_build_reads_back_equal(case):
    build = Build.model_validate(case["inputs"])
    assert Build.model_validate(build.model_dump(mode="json")) == build
