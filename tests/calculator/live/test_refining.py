"""Panels that take several requests. Requests get little work here, so that small builds need them."""

import json
import re
from itertools import groupby

import pytest

from calculator.compare import overlays
from calculator.display.sketches import Sketch
from calculator.games.dnd5e import SYSTEM
from calculator.live import extras
from calculator.live.share import token_of
from calculator.reading import views
from calculator.wiki import sheet
from rules import dnd5e
from rules.budget import Budget
from rules.dnd5e import curves
from tests.calculator.games.dnd5e.results.heroes import hero, rows, sure, typed
from tests.pages import form_data, soup

pytestmark = pytest.mark.django_db
SQUARES = typed(sure("@level*@level"), level=20)
EVERY_SQUARE = {str(level): f"{level * level}.00" for level in range(1, 21)}
# Two attacks for 5, and one smite for 10 if either hits.
SMITE = typed(
    {"bonus": 5, "damage": "5", "count": 2},
    pools={"slot": {"uses": 1}},
    triggers=[{"damage": "10", "spends": {"slot": 1}}],
)


def little_work(monkeypatch, module, units):
    monkeypatch.setattr(module, "Budget", lambda: Budget(units))


@pytest.fixture(autouse=True)
def _a_few_levels_a_request(monkeypatch):
    whole = Budget()
    dnd5e.levels(SQUARES, whole)
    for module in (extras, overlays, views):
        little_work(monkeypatch, module, (Budget().left - whole.left) / 2.5)


def sent_by(page):
    """The address and the values of the request that a page makes to be refined, if it does."""
    asking = page.select_one("[hx-vals]")
    return asking and (asking["hx-post"], json.loads(asking["hx-vals"]))


def refined(client, page, build):
    while request := sent_by(page):
        page = soup(client.post(request[0], {"s": token_of(SYSTEM, build), **request[1]}))
    return page


def by_level(page):
    return {level: cells[1] for level, cells in rows(page).items()}


def save(client, build):
    body = {"system": "dnd5e", "name": "Squares", "inputs": SYSTEM.dump(build)}
    return client.post("/api/v1/builds", body, content_type="application/json").json()["id"]


def test_a_rough_chart_says_so_and_is_refined_until_it_is_right(client):
    page = soup(client.post("/dnd5e/extra/levels", {"s": token_of(SYSTEM, SQUARES)}))
    assert re.fullmatch(r"≈ These levels are rough .*: \d+–19\.", page.select_one(".warning").text)
    assert "Refining it…" in page.text
    assert float(by_level(page)["19≈"]) > 19 * 19
    page = refined(client, page, SQUARES)
    assert by_level(page) == EVERY_SQUARE
    assert not page.select(".warning, .waiting")


def test_without_javascript_a_link_refines_it(client):
    page, requests = soup(client.get("/dnd5e/extra/levels", {"s": token_of(SYSTEM, SQUARES)})), 1
    while link := page.select_one(".unfinished a"):
        page, requests = soup(client.get(link["href"])), requests + 1
    assert requests > 1
    assert by_level(page.main) == EVERY_SQUARE


def test_what_is_known_of_one_build_is_refused_for_another(client):
    address, values = sent_by(soup(client.post("/dnd5e/extra/levels", {"s": token_of(SYSTEM, SQUARES)})))
    assert client.post(address, {"s": token_of(SYSTEM, typed(sure(1))), **values}).status_code == 422


def test_the_readers_of_a_saved_build_share_its_refining(client, monkeypatch):
    first = soup(client.post(f"/b/{save(client, SQUARES)}/r/1/extra/levels"))
    assert by_level(refined(client, first, SQUARES)) == EVERY_SQUARE
    monkeypatch.delattr(dnd5e, "levels")
    assert by_level(refined(client, first, SQUARES)) == EVERY_SQUARE


def test_a_typed_builds_chart_by_ac_is_refined_where_it_stands(client, monkeypatch):
    monkeypatch.setattr(curves, "_EXACT", 0)
    monkeypatch.setattr(curves, "_ESTIMATED", 0)
    panel = soup(client.get("/dnd5e/", {"s": token_of(SYSTEM, SMITE), "edit": 1})).select_one("#panel-by-ac")
    assert panel.select_one(".warning").text.endswith("AC 1–14, 16–30.")
    panel = refined(client, panel, SMITE)
    assert (rows(panel)["10"], rows(panel)["20"], panel.select(".warning")) == (["17.60"], ["8.10"], [])


def test_a_comparison_draws_every_build_and_then_refines_each(client):
    ids = [save(client, build) for build in (SQUARES, typed(sure("@level*@level+1"), level=20))]
    sent, warned = {"query": f"b={ids[0]}&b={ids[1]}"}, []
    while True:
        page = soup(client.post("/compare/dnd5e/overlay/levels", sent))
        warned.append(sum("rough" in each.text for each in page.select(".warning")))
        if not page.select("form"):
            break
        sent |= form_data(page, "form")
    assert [count for count, _ in groupby(warned)] == [1, 2, 1, 0]
    assert rows(page)["13"][:2] == ["169.00", "170.00"]


def test_a_table_of_worths_fills_up_and_says_meanwhile_that_it_is_a_part(client, monkeypatch):
    little_work(monkeypatch, extras, 8000)
    build = typed(sure(1), features=[{"label": f"Aura {n}", "steps": [sure(n)]} for n in range(1, 13)])
    page = soup(client.post("/dnd5e/extra/worth", {"s": token_of(SYSTEM, build)}))
    assert [each.text for each in page.select(".warning")] == ["Only a part is worked out so far."]
    assert rows(page)["Aura 12"][:2] == ["—", "—"]
    page = refined(client, page, build)
    assert [cells[:2] for cells in rows(page).values()] == [
        [f"{79 - n}.00", f"+{n}.00"] for n in range(12, 0, -1)
    ]
    assert not page.select(".warning, .waiting")


@pytest.mark.parametrize(("name", "units"), [("gains", 6000), ("next.pick-2", 100_000)])
def test_a_table_made_in_many_requests_is_the_one_made_in_one(client, monkeypatch, name, units):
    def first_answer():
        return soup(client.post(f"/dnd5e/extra/{name}", {"s": token_of(SYSTEM, hero(level=11))}))

    little_work(monkeypatch, extras, 10_000_000)
    whole = first_answer()
    little_work(monkeypatch, extras, units)
    part = first_answer()
    assert (sent_by(whole), [each.text for each in part.select(".warning")]) == (
        None,
        ["Only a part is worked out so far."],
    )
    assert refined(client, part, hero(level=11)).text == whole.text


def test_a_comparison_against_several_creatures_gets_every_ac(client, monkeypatch):
    little_work(monkeypatch, overlays, 15_000)
    cleaving = typed({"bonus": 5, "damage": "10"}, {"bonus": 5, "damage": "7", "at": "other"})
    sent, warned = {"query": f"b={save(client, cleaving)}"}, []
    while True:
        page = soup(client.post("/compare/dnd5e/overlay/by-ac", sent))
        warned.append(bool(page.select(".warning")))
        if not page.select("form"):
            break
        sent |= form_data(page, "form")
    assert [each for each, _ in groupby(warned)] == [True, False]
    assert rows(page) == {str(ac): [f"{min(19, max(1, 26 - ac)) / 2:.2f}"] for ac in range(1, 31)}


def test_a_card_and_an_export_mark_the_levels_that_are_rough(client, monkeypatch):
    id = save(client, hero(level=20))
    little_work(monkeypatch, sheet, 30_000)
    assert ">≈" in client.get(f"/b/{id}/card.svg").text
    guide = client.get(f"/b/{id}/export.json").json()["guide"]
    assert (guide["rows"][16][0], guide["notes"][0][:26]) == ("17≈", "≈ These levels are rough e")


@pytest.mark.parametrize("output", ["export.md", "export.json", "card.svg", "embed"])
def test_wiki_output_gets_further_each_time_and_is_kept_once_it_is_right(client, monkeypatch, output):
    squares = hero({"weapons": [], "off": ["action-surge"]}, level=20, steps=[sure("@level*@level")])
    address, right = f"/b/{save(client, squares)}/{output}", "289.00"
    little_work(monkeypatch, sheet, 25_000)
    answers = [client.get(address)]
    while "≈" in answers[-1].text and len(answers) < 20:
        answers.append(client.get(address))
    assert ("≈" in answers[0].text, right in answers[0].text) == (True, False)
    assert ("≈" in answers[-1].text, right in answers[-1].text) == (False, True)
    monkeypatch.delattr(dnd5e, "levels")
    asked_again = [client.get(address, headers={"If-None-Match": answers[at]["ETag"]}) for at in (0, -1)]
    assert [each.status_code for each in asked_again] == [200, 304]


def test_the_api_gives_its_work_to_the_points_that_are_asked_for(client):
    def post(address, build):
        return client.post(
            f"/api/v1/dnd5e/{address}", SYSTEM.dump(build), content_type="application/json"
        ).json()

    assert post("levels?only=3,2", SQUARES)["dpr"] == [None, 4, 9, *[None] * 17]
    assert post("by-ac?only=20", SMITE)["dpr"][18:21] == [None, pytest.approx(8.1), None]
    for address, code in [("levels?only=2,21", "less_than_equal"), ("by-ac?only=2,x", "int_parsing")]:
        assert [(each["field"], each["code"]) for each in post(address, SMITE)["errors"]] == [
            ("only.1", code)
        ]


def test_the_api_gives_its_work_to_the_details_that_are_asked_for(client):
    def post(details):
        address = f"/api/v1/dnd5e?details={details}"
        return client.post(address, SYSTEM.dump(SMITE), content_type="application/json").json()

    answer = post("by_ac,advice")
    assert (answer["by_ac"][19], answer["damage"], answer["warnings"]) == (pytest.approx(8.1), None, [])
    assert [each["field"] for each in post("advice,luck")["errors"]] == ["details.1"]


def test_a_point_that_had_a_whole_request_and_is_still_rough_waits_no_longer():
    sketch = Sketch([[1, 5, 5, 5, None]], rough=[2, 3, 4, 5], waiting=[3, 2, 4, 5])
    assert sketch.with_answer([[None, 2, 3, 9, 6]], rough=[3, 4, 5]) == Sketch(
        [[1, 2, 3, 5, 6]], [3, 4, 5], [4, 5]
    )
