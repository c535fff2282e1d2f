"""The API against its own description."""

from collections import defaultdict
from functools import cache

import jsonschema_rs
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from calculator.api.openapi import description
from tests.reference import load_cases

pytestmark = pytest.mark.django_db
DOCUMENT = description()
POSTS = [path for path, item in DOCUMENT["paths"].items() if "post" in item]


@cache
def validator(path, status):
    described = DOCUMENT["paths"][path]["post"]["responses"][str(status)]
    schema = {**described["content"]["application/json"]["schema"], "components": DOCUMENT["components"]}
    return jsonschema_rs.validator_for(schema)


def mismatches(path, response):
    return [error.message for error in validator(path, response.status_code).iter_errors(response.json())]


def test_the_description_is_served_and_valid(client):
    schema = schemathesis.openapi.from_dict(client.get("/api/v1/openapi.json").json())
    schema.validate()
    assert {"/api/v1/builds/{id}", "/api/v1/dnd5e/levels", "/api/v1/league17"} <= set(schema)


def test_real_answers_match_the_description(client):
    for case in load_cases()[::4]:
        path = f"/api/v1/{case['route']}"
        assert mismatches(path, client.post(path, case["inputs"], content_type="application/json")) == []


def paths_by_body():
    """Making up a body costs more than answering it, so routes that take the same share theirs."""
    found = defaultdict(list)
    for path in POSTS:
        found[repr(DOCUMENT["paths"][path]["post"].get("requestBody"))].append(path)
    return list(found.values())


@pytest.mark.parametrize("paths", paths_by_body(), ids=" ".join)
def test_generated_requests_get_a_described_answer(client, paths):
    operation = schemathesis.openapi.from_dict(DOCUMENT)[paths[0]]["POST"]

    @settings(max_examples=12, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)))
    def check(case):
        body = case.body if isinstance(case.body, dict | list | bytes) else {}
        for path in paths:
            assert mismatches(path, client.post(path, body, content_type="application/json")) == []

    check()


@pytest.mark.parametrize(
    ("game", "inputs", "field"),
    [
        ("fantasy", {"attack": 500, "defence": 200, "resistances": [False]}, "resistances.0"),
        ("lineage2", {"level": True}, "level"),
        ("league17", {"monster": {"species": 25, "genes": {"def": False}}}, "monster.genes.def"),
        (
            "dnd5e",
            {"steps": [{"bonus": 5, "damage": 4}], "target": {"prone_immune": 0}},
            "target.prone_immune",
        ),
    ],
)
def test_a_switch_is_no_number_and_a_number_no_switch(client, game, inputs, field):
    for path, body, prefix in [
        (game, inputs, ""),
        ("builds", {"system": game, "name": "x", "inputs": inputs}, "inputs."),
    ]:
        response = client.post(f"/api/v1/{path}", body, content_type="application/json")
        assert response.status_code == 422
        assert [error["field"] for error in response.json()["errors"]] == [prefix + field]


@pytest.mark.parametrize("method", ["put", "delete"])
def test_a_write_without_a_key_is_401_whatever_became_of_the_build(client, method):
    body = {"system": "dice", "name": "x", "inputs": {"formula": "1d6"}}
    build = client.post("/api/v1/builds", body, content_type="application/json").json()
    client.delete(f"/api/v1/builds/{build['id']}", headers={"Authorization": f"Bearer {build['edit_key']}"})
    for id in (build["id"], "unknown"):
        assert getattr(client, method)(f"/api/v1/builds/{id}").status_code == 401


def test_the_smallest_build_gets_its_levels(client):
    response = client.post(
        "/api/v1/dnd5e/levels", {"steps": [{"damage": 0}]}, content_type="application/json"
    )
    assert response.json()["dpr"] == [0] * 20
