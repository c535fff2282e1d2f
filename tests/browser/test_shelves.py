import re

import pytest
from playwright.sync_api import expect

from calculator.library.models import Headline
from calculator.shelves import headlines
from tests.browser.axe import LOOKS, RULES_OF_LOOKS, faults
from tests.browser.test_library import follow, press, ranking
from tests.calculator.wiki.samples import roll, save


@pytest.mark.parametrize(
    ("look", "script"), [("light desktop in English", True), ("dark phone in Russian", False)]
)
def test_a_group_makes_a_shelf_and_compares_from_it(visit, monkeypatch, look, script):
    page = visit("/builds/", **LOOKS[look] | {"locale": "en-GB"}, java_script_enabled=script)
    builds = [roll("Axe", "1d12"), roll("Bolt", "2d10"), save("Ж" * 80, system="lineage2")]
    follow(page, "New shelf")
    page.get_by_label("Name of the new shelf").fill("Guild")
    page.get_by_label("Links to builds").fill(" and ".join(build.address for build in builds))
    press(page, "Save")
    address = page.url
    follow(page, "Add or change")
    for name in ("Axe", "Bolt"):
        page.get_by_label(name).check()
    page.get_by_label("Tags for the ticked").fill("melee")
    # Without JavaScript, Enter presses the form's first button, which only filters.
    page.keyboard.press("Enter") if script else press(page, "Give the tags")
    follow(page, "Back to the shelf")
    page.get_by_label("Axe").check()
    page.get_by_role("button", name="melee").first.click()
    expect(page.locator(".shelved tbody tr")).to_have_count(2)
    page.get_by_label("Bolt").check()
    press(page, "Compare the ticked")
    expect(ranking(page)).to_have_text([re.compile("Bolt.*11"), re.compile(r"Axe.*6\.5")])
    if not script:
        return

    # After an upgrade the figures arrive a few at a time, and a tick made meanwhile stays.
    Headline.objects.all().delete()
    monkeypatch.setattr(headlines, "SHARE", headlines.UNITS_AN_ITEM)
    page.goto(address)
    page.get_by_label("Axe").check()
    expect(page.locator("#rows")).not_to_contain_text("…")
    expect(page.get_by_label("Axe")).to_be_checked()

    phone = visit("/healthz", **LOOKS["dark phone in Russian"])
    phone.context.add_cookies(page.context.cookies())
    for other in (address, f"{address}/edit", f"{address}/share", f"{address}/embed", "/shelves/new"):
        assert page.goto(other).ok
        assert phone.goto(f"{other}?lang=ru").ok
        assert faults(phone) + faults(page, RULES_OF_LOOKS) == []
