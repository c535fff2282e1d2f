"""Builds that are too much work together."""

import pytest

from tests.calculator.compare.crowded import FINAL, save, short_of_work, smiter
from tests.calculator.library.users import User
from tests.pages import soup

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture
def builds(client, monkeypatch):
    return short_of_work(client, monkeypatch)


def ranking(page):
    return [line.text for line in page.select(".ranking li")]


def through_the_queue(client, page):
    """As htmx would. Gives the answers."""
    answers, query = [], page.select_one("#state")["value"]
    while step := page.select_one("[hx-post*=alone]"):
        answers.append(client.post(step["hx-post"], {"query": query}, headers=HTMX))
        page = soup(answers[-1])
    return answers


def test_each_gets_a_request_of_its_own_and_then_none_lacks_anything(client, builds):
    address = "/compare?" + "&".join(f"b={id}" for id in builds)
    first = soup(client.get(address))
    assert "not final: Many, Few." in first.select_one(".queue").text
    assert ranking(first) == FINAL[1:]
    answers = through_the_queue(client, first)
    assert ["closer-figures" in each.get("HX-Trigger", "") for each in answers] == [False, True]
    for language in ("en", "ru"):
        page = soup(client.get(f"{address}&lang={language}"))
        assert [line.replace(",", ".") for line in ranking(page)] == FINAL
        assert page.select("#results .notice") == []


def test_other_conditions_are_worked_out_anew(client, builds):
    address = "/compare?" + "&".join(f"b={id}" for id in builds)
    through_the_queue(client, soup(client.get(address)))
    shorter = save(client, "Nine rounds", smiter(2) | {"rounds": 9})
    page = soup(client.get(f"/compare?b={shorter}&b={builds[0]}&b={builds[1]}"))
    assert "Many" in page.select_one(".queue").text


def test_without_javascript_a_link_leads_through_them_all_and_back(client, builds):
    saved = User().save_comparison(*(f"/b/{id}" for id in builds))
    card = client.get(f"{saved}/export.csv")
    assert '"41","40","38"' not in card.text
    answer = client.get(soup(client.get(saved)).select_one(".queue a")["href"], follow=True)
    assert answer.redirect_chain[-1][0] == saved
    assert ranking(soup(answer)) == FINAL
    renewed = client.get(f"{saved}/export.csv", headers={"If-None-Match": card["ETag"]})
    assert '"41","40","38"' in renewed.text


def test_the_queue_stops_where_a_result_cannot_be_kept(client, builds, monkeypatch):
    page = soup(client.get("/compare?" + "&".join(f"b={id}" for id in builds)))
    monkeypatch.setattr("calculator.keeping.LARGEST_ENTRY", 0)
    [answer] = through_the_queue(client, page)
    assert (answer.status_code, "HX-Trigger" in answer) == (503, False)
    assert "The figures of “Many” could not be kept" in answer.text


def test_a_changed_link_leads_nowhere_else(client, builds):
    answer = client.get(
        "/compare/dnd5e/alone", {"query": f"b={builds[0]}", "waiting": "7", "back": "//x.example"}
    )
    assert answer["Location"] == f"/compare?b={builds[0]}&lang=en"
    assert client.get("/compare/dnd5e/alone", {"query": "s=?"}).status_code == 404


def test_a_warning_about_several_builds_is_given_once(client):
    ids = [save(client, name, {"steps": [{"damage": 0}]}) for name in "AB"]
    page = soup(client.get("/compare", {"b": ids}))
    assert [each.text for each in page.select("#results .notice")] == [
        "A, B: This build deals no damage to this target."
    ]
