"""A level chart that takes several requests, since each gets little work here."""

import pytest
from playwright.sync_api import expect

from calculator.games.dnd5e import SYSTEM
from calculator.live import extras
from calculator.live.share import token_of
from rules import dnd5e
from rules.budget import Budget

SQUARES = SYSTEM.validate({"level": 20, "steps": [{"kind": "auto", "damage": "@level*@level"}]})


@pytest.fixture(autouse=True)
def _a_few_levels_a_request(monkeypatch):
    whole = Budget()
    dnd5e.levels(SQUARES, whole)
    monkeypatch.setattr(extras, "Budget", lambda: Budget((Budget().left - whole.left) / 1.5))


def test_a_chart_is_refined_and_a_late_answer_does_not_win_over_newer_typing(visit):
    page, held = visit(f"/dnd5e/?s={token_of(SYSTEM, SQUARES)}&edit=1"), []

    def hold_the_first_refining(route):
        if "so_far" in route.request.post_data and not held:
            held.append(route)
        else:
            route.continue_()

    page.route("**/extra/levels*", hold_the_first_refining)
    panel = page.locator("#extra-levels")
    with page.expect_request(lambda request: "so_far" in (request.post_data or "")):
        panel.locator("> summary").click()
        expect(panel.get_by_text("Refining it…")).to_be_visible()

    page.locator("#f-steps-0-damage").fill("@level*@level+1")
    level_19 = panel.locator("tbody tr:not(.stale *)").nth(18)
    expect(page.locator('#results [data-figure="dpr"] dd')).to_have_text("401.00")
    panel.scroll_into_view_if_needed()
    expect(level_19).to_contain_text("362.00")
    with page.expect_response("**/extra/levels*"):
        held[0].continue_()
    expect(level_19).to_contain_text("362.00")
    expect(panel).not_to_contain_text("rough")
