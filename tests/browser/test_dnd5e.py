import pytest
from playwright.sync_api import expect


def headline(page):
    return page.locator('[data-figure="dpr"] dd')


def vex_rogue():
    """A shortsword at +7 for 1d6+4, a Nick attack for 1d6 and Sneak Attack for 3d6, against AC 15."""
    keen_hit, keen_crit = 1 - 0.35**2, 1 - 0.95**2
    weapons = 0.65 * 7.5 + 0.05 * 3.5 + 3.5 * (0.65 * (keen_hit + keen_crit) + 0.35 * 0.7)
    any_hit, any_crit = 1 - 0.35**2, 0.05 + 0.6 * keen_crit + 0.35 * 0.05
    return f"{weapons + 10.5 * (any_hit + any_crit):.2f}"


@pytest.mark.parametrize("script", [True, False], ids=["with script", "without"])
def test_a_vex_rogue_is_built_from_the_menus(visit, script):
    page = visit("/dnd5e/", java_script_enabled=script)

    def find(label, typed, choice):
        page.get_by_label(label).fill(typed)
        if not script:
            page.locator(".picker", has_text=label).get_by_role("button", name="Find").click()
        page.locator(".suggestions").get_by_role("button", name=choice).first.click()

    page.get_by_label("Times a turn").fill("1")
    find("Find a weapon or spell", "shortsw", "Shortsword")
    expect(page.get_by_label("Damage", exact=True)).to_have_value("1d6+4")
    for count, feature in enumerate(["Vex (2024)", "Nick (2024)", "Sneak Attack (2014, 2024)"], 1):
        page.get_by_label("Add a feature").select_option(label=feature)
        if not script:
            page.locator("#apply-_feature").click()
        expect(page.locator(".of-features > .row")).to_have_count(count)
    find("Find a monster", "goblin", "Goblin")
    expect(page.get_by_label("Hit points")).to_have_value("7")
    expect(headline(page)).to_have_text(vex_rogue())


def test_a_renamed_step_keeps_its_feature_which_can_be_switched_off(visit):
    page = visit("/dnd5e/")
    page.get_by_label("Add a feature").select_option(label="Graze (2024)")
    expect(headline(page)).to_have_text("14.30")
    page.get_by_text("Name, type and more").click()
    page.locator("#f-steps-0-name").fill("Oathkeeper")
    expect(page.locator("#panel-working")).to_contain_text("Oathkeeper")
    expect(headline(page)).to_have_text("14.30")
    page.get_by_text("Edit this feature").click()
    expect(page.get_by_role("checkbox", name="Oathkeeper")).to_be_checked()
    page.get_by_role("checkbox", name="Graze").uncheck()
    expect(headline(page)).to_have_text("11.50")
    page.reload()
    expect(page.get_by_role("checkbox", name="Graze")).not_to_be_checked()


def test_a_spell_is_picked_and_upcast_in_russian(visit):
    page = visit("/dnd5e/", locale="ru-RU")
    page.get_by_label("Найти оружие или заклинание").fill("огненный шар")
    page.locator(".suggestions button").first.click()
    expect(page.get_by_label("Сл спасброска")).to_have_value("15")
    page.get_by_label("Ловкость", exact=True).fill("4")
    expect(headline(page)).to_have_text("21,00")
    page.get_by_label("Наложить другой ячейкой").select_option(label="ячейка 5: 10d6")
    expect(headline(page)).to_have_text("26,25")
    page.get_by_text("Урон по уровням").click()
    page.locator("#extra-levels .extra").scroll_into_view_if_needed()
    expect(page.locator("#chart-levels")).to_contain_text("Эталонный колдун")


@pytest.mark.parametrize("script", [True, False], ids=["with script", "without"])
def test_a_features_fields_follow_the_weapon_until_they_are_set(visit, script):
    page = visit("/dnd5e/", java_script_enabled=script)
    own, reaction = page.locator("#f-steps-0-bonus"), page.locator("#f-features-0-steps-0-bonus")

    def type_into(box, text):
        if not box.is_visible():
            page.get_by_text("Edit this feature").click()
        box.fill(text)
        if not script:
            with page.expect_navigation():
                box.press("Enter")

    page.get_by_label("Add a feature").select_option(label="Reaction attack (2014, 2024)")
    if not script:
        page.locator("#apply-_feature").click()
    expect(reaction).to_have_value("7")
    type_into(own, "+9")
    expect(reaction).to_have_value("+9")
    # 6.6 a swing at +9, and 5.75 at +7.
    expect(headline(page)).to_have_text("16.50")
    type_into(reaction, "7")
    expect(page.locator(".ties")).to_contain_text("Stays as you set it: Attack bonus.")
    type_into(own, "5")
    expect(headline(page)).to_have_text("12.68")
    expect(reaction).to_have_value("7")
