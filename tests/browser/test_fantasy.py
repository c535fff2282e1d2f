from playwright.sync_api import expect


def test_damage_follows_what_is_typed(visit):
    page = visit("/fantasy/")
    final = page.locator('[data-figure="final"] dd')
    expect(final).to_have_text("187.5")
    page.get_by_label("Resistances, %").fill("50; 20")
    expect(final).to_have_text("83.3")
    page.get_by_label("Crit chance, %").fill("120")
    expect(page.locator("#e-crit_chance")).to_contain_text("wasted")
    page.get_by_label("Crit chance, %").fill("50%")
    expect(final).to_have_text("100.0")
    expect(page.locator("#e-crit_chance")).to_be_empty()
