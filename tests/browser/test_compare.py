import pytest
from playwright.sync_api import expect

from calculator.registry import SYSTEMS
from tests.calculator.compare.crowded import FINAL, short_of_work
from tests.calculator.library.users import User


def attacker(bonus, damage, ac):
    return {"steps": [{"bonus": bonus, "damage": damage}], "target": {"ac": ac}}


@pytest.fixture
def ids(client, live_server):
    builds = {"Sure": attacker(9, 10, 15), "Wild": attacker(4, 20, 12), "Weak": attacker(4, 2, 18)}
    bodies = [{"system": "dnd5e", "name": name, "inputs": inputs} for name, inputs in builds.items()]
    return [
        client.post("/api/v1/builds", body, content_type="application/json").json()["id"] for body in bodies
    ]


def test_builds_are_added_and_removed_live_against_one_target(visit, ids):
    page = visit(f"/compare?b={ids[0]}&b={ids[1]}")
    ranking = page.locator(".ranking li")
    # Against AC 15, +9 hits on 15 faces of 20 and +4 on 10.
    expect(ranking).to_have_text(["Wild10.00", "Sure7.50"])
    page.locator("#f-target-ac").fill("22")
    expect(ranking).to_have_text(["Sure4.00", "Wild3.00"])
    posted = []
    page.on("request", lambda request: posted.append(request.url))
    page.get_by_label("Paste a link to a build").fill(f"https://critlab.example/b/{ids[2]}")
    page.keyboard.press("Enter")
    expect(ranking).to_have_text(["Sure4.00", "Wild3.00", "Weak0.30"])
    assert sum("/lineup" in url for url in posted) == 1, "Enter presses its button once"
    page.locator("#lineup").get_by_role("button", name="Remove").first.click()
    expect(ranking).to_have_text(["Wild3.00", "Weak0.30"])
    page.reload()
    expect(ranking).to_have_text(["Wild3.00", "Weak0.30"])


def test_the_chart_by_level_gathers_its_builds_one_by_one(visit, ids):
    page = visit("/compare?" + "&".join(f"b={id}" for id in ids))
    page.locator("#extra-levels > summary").click()
    page.locator("#extra-levels .extra").scroll_into_view_if_needed()
    for name in ("Sure", "Wild", "Weak"):
        expect(page.locator("#extra-levels .legend")).to_contain_text(name)
    expect(page.locator("#extra-levels .waiting")).to_have_count(0)


def test_all_eight_builds_are_in_view_without_scrolling_sideways(visit):
    examples = list(SYSTEMS["dnd5e"].examples())[:8]
    page = visit("/compare?" + "&".join(f"add=/dnd5e/%3Fexample={key}" for key in examples))
    cells = page.locator('tr[data-figure="dpr_main"] td')
    expect(cells).to_have_count(8)

    def are_in_view(width):
        page.set_viewport_size({"width": width, "height": 800})
        boxes = [cell.bounding_box() for cell in cells.all()]
        cut = page.locator("#side-by-side .sides").evaluate("table => table.scrollWidth - table.clientWidth")
        return all(0 < box["x"] + box["width"] <= width for box in boxes) and cut <= 1

    page.emulate_media(media="print")
    assert are_in_view(720)
    page.emulate_media(media="screen")
    page.locator("#side-by-side > summary").click()
    assert [width for width in (390, 900, 1280) if not are_in_view(width)] == []


@pytest.mark.parametrize("is_saved", [False, True])
def test_builds_that_are_too_much_together_get_their_figures_unasked(visit, client, monkeypatch, is_saved):
    ids = short_of_work(client, monkeypatch)
    address = "/compare?" + "&".join(f"b={id}" for id in ids)
    page = visit(User().save_comparison(*(f"/b/{id}" for id in ids)) if is_saved else address)
    expect(page.locator(".ranking li")).to_have_text(FINAL)
    expect(page.locator("#results .notice")).to_have_count(0)
