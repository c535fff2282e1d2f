"""The guide by level, what each feature is worth, and what to take next."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest

from calculator.games.dnd5e import SYSTEM
from calculator.games.dnd5e.results import worth
from calculator.live.share import token_of
from rules.budget import Budget
from rules.dnd5e.trials import Trials
from tests.calculator.games.dnd5e.results.heroes import drawn, extra, hero, rows, sure, text, typed

pytestmark = pytest.mark.django_db


def edit_of(element, name):
    button = next(each for each in element.select("button") if each["aria-label"] == name)
    query = parse_qs(urlsplit(button["formaction"]).query)
    return [query[part][0] for part in ("at", "do", "with")]


def test_the_guide_has_every_levels_gains_and_figures(client):
    page = extra(client, "levels", hero({"picks": [{"level": 6, "increase": {"str": 2}}]}))
    table = rows(page)
    # +6 against AC 15, twice: 2 × (60% × 7.5 + 5% × 4.5) = 9.45 an action. The warlock deals 17.80.
    assert table["5"] == ["15", "14.18", "18.90", "9.45", "80%", "Extra Attack, proficiency +3"]
    assert table["6"][-1] == "Str +2"
    assert (len(table), page.select_one(".marked th").text) == (20, "2")
    assert [name.text for name in page.select(".legend span")] == [
        "Day’s average",
        "Best first round",
        "At will",
        "Baseline warlock",
    ]


def test_a_multiclass_guide_says_which_class_each_level_is_taken_in():
    classes = [{"class": "fighter", "levels": 1}, {"class": "wizard"}]
    gained = [row[-1] for row in SYSTEM.guide(hero({"classes": classes}, fights=1), Budget()).table.rows]
    assert gained[3] == "Wizard 3, slots of level 2"


def test_an_imported_sheets_other_levels_are_estimates():
    guide = SYSTEM.guide(hero({"sheet_level": 2}), Budget())
    assert [row[0] for row in guide.table.rows[:3]] == ["1*", "2", "3*"]
    assert "* An estimate: the sheet was imported at level 2." in guide.notes


def test_a_guide_states_its_day_and_the_defences_that_stay():
    notes = SYSTEM.guide(hero(target={"resistances": ["slashing"]}), Budget()).notes
    assert "The target keeps its defences: resistance: slashing." in notes
    assert "Conditions: 2 fights of 2 rounds, a short rest after fight 1 · classic counting." in notes


def test_a_feature_has_its_worth_and_a_switch_either_way(client):
    page = extra(client, "worth", hero())
    assert rows(page) == {"Action Surge": ["4.35", "+2.18", "Switch off"]}
    assert edit_of(page, "Switch off: Action Surge") == ["character", "off", "action-surge"]
    page = extra(client, "worth", hero({"off": ["action-surge", "rage"]}))
    assert rows(page) == {"Action Surge": ["6.53", "+2.18", "Switch on"]}


def test_a_typed_feature_is_switched_by_its_place(client):
    features = [{"label": "Aura", "steps": [sure(3)], "enabled": False}, {"steps": [sure(2)]}]
    page = extra(client, "worth", typed(sure(1), features=features))
    assert rows(page) == {
        "Feature 2": ["1.00", "+2.00", "Switch off"],
        "Aura": ["6.00", "+3.00", "Switch on"],
    }
    assert edit_of(page, "Switch on: Aura") == ["features", "on", "0"]


def test_worths_that_do_not_fit_are_said_to_be_left_out():
    build = typed(sure(1), features=[{"label": f"Aura {number}", "steps": [sure(2)]} for number in range(12)])
    page = drawn(worth.blocks(build, Trials(Budget(12_000))))
    assert len(rows(page)) == 12
    assert "Some features are left out" in page.text


def test_a_trait_whose_worth_did_not_fit_keeps_its_switch(monkeypatch):
    monkeypatch.setattr(worth, "worths_of_traits", lambda build, dpr, trials: [])
    page = drawn(worth.blocks(hero(), Trials()))
    assert rows(page) == {"Action Surge": ["—", "—", "Switch off"]}
    assert "Some features are left out" in page.text


def ranking(client, build, title):
    link = next(
        each for each in extra(client, "next", build).select("details") if title in each.summary.text
    ).a
    return extra(client, urlsplit(link["href"]).path.rpartition("/")[2], build)


def test_a_pick_is_ranked_by_what_it_adds_now_and_later(client):
    page = ranking(client, hero({"picks": [{"take": "defense"}]}), "Level 1 · Fighting style: Defense")
    # Dueling adds 2 to each hit. With Action Surge a round has 1.5 actions, and 2 from level 17.
    later = [1.5 * 2 * 0.6, 1.5 * 3 * 0.55, 2 * 3 * 0.55, 2 * 4 * 0.55]
    assert next(iter(rows(page).items())) == (
        "Dueling",
        ["+1.65", f"+{sum(later) * 2 / 4 + 1e-9:.2f}", "Take"],
    )
    assert text(page.select_one(".marked")) == "Defense0.000.00taken"
    at, verb, edit = edit_of(page, "Take: Dueling")
    assert (at, verb, json.loads(edit)) == (
        "character",
        "put",
        {"list": "picks", "index": 0, "row": {"take": "dueling"}},
    )


def test_a_pick_still_to_come_is_ranked_at_its_own_level(client):
    page = ranking(client, hero(), "Level 4 · Feat or increase: nothing yet")
    # Against AC 14: +6 for 8.5 (65%), in place of +5 for 7.5 (60%).
    assert rows(page)["Str +2"][0] == f"+{1.5 * (0.65 * 8.5 - 0.6 * 7.5):.2f}"
    assert "At level 4 the target has the AC typical for it." in page.text


def test_weapons_are_ranked_against_the_one_in_hand(client):
    page = ranking(client, hero(), "In place of: Longsword")
    # 2d6+3: 55% × 10 + 5% × 7 = 5.85 an action.
    assert rows(page)["Greatsword"][0] == "+2.25"


@pytest.mark.parametrize("name", ["next.pick-99", "next.pick-0.more", "levels.pick-0"])
def test_a_ranking_that_the_build_has_no_place_for_is_not_found(client, name):
    assert client.get(f"/dnd5e/extra/{name}", {"s": token_of(SYSTEM, hero())}).status_code == 404
