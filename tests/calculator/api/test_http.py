import pytest

JSON = "application/json"


@pytest.mark.parametrize(
    ("body", "status", "field", "code"),
    [
        ("{", 422, "", "invalid_json"),
        ('{"attack": NaN}', 422, "", "invalid_json"),
        ("[" * 100_000, 422, "", "invalid_json"),
        ("[]", 422, "", "model_type"),
        ('{"atack": 1}', 422, "atack", "extra_forbidden"),
        ('{"resistances": [1, "a"]}', 422, "resistances.1", "float_parsing"),
        ("{}" + " " * 256 * 1024, 413, "", "too_large"),
    ],
    ids=range(7),
)
def test_refusals_have_one_shape(client, body, status, field, code):
    response = client.post("/api/v1/fantasy", body, content_type=JSON)
    error = response.json()["errors"][0]
    assert (response.status_code, error["field"], error["code"]) == (status, field, code)
    assert error["message"]


def test_a_wrong_method_or_route_is_answered_in_json(client):
    assert client.get("/api/v1/dice").json()["errors"][0]["code"] == "method_not_allowed"
    assert client.post("/api/v1/chess").json()["errors"][0]["code"] == "not_found"


def test_messages_follow_the_language_and_no_cookie_is_set(client):
    response = client.post("/api/v1/fantasy?lang=ru", {"x": 1}, content_type=JSON)
    assert response.json()["errors"][0]["message"] == "Такого поля нет."
    assert not response.cookies
