"""Saved builds on a slow line: edits outlast banners and conflicts, and a double click acts once."""

import pytest
from django.db import OperationalError
from selenium.webdriver import Keys

from calculator.compare.terms import Terms
from calculator.library.models import Key
from tests.browser.slow.tab import until
from tests.calculator.library.users import User, id_of, stored

SAVE = "#save .primary"


@pytest.fixture
def anna(tab):
    return User()


def open_as(tab, user, address):
    # A cookie can be given only to a tab that is on the site, as each test but the first finds it.
    if not tab.driver.current_url.startswith(tab.line.url):
        tab.open("/healthz")
    tab.driver.add_cookie({"name": "critlab_library", "value": user.client.cookies["critlab_library"].value})
    tab.open(address)


def editing(tab, user):
    address = user.save("Fireball", "8d6")
    open_as(tab, user, f"{address}/edit")
    return address


def test_a_double_click_saves_copies_restores_and_deletes_once(tab):
    tab.open("/dice/")
    tab.type("#save-name", "Fireball")
    tab.double_click(SAVE)
    tab.shows("h1", "Fireball")
    address = f"/b/{id_of(tab.driver.current_url)}"
    tab.open(f"{address}/edit")
    tab.type("#f-formula", "9d6")
    tab.double_click(SAVE)
    tab.says(".saved-header", "revision 2")
    tab.open(f"{address}/edit")
    tab.double_click(".saved-header [value=copy]")
    until(lambda: address not in tab.driver.current_url and "revision 1" in tab.find(".saved-header").text)
    tab.open(f"{address}/history")
    tab.double_click("#r1 button")
    tab.says(".saved-header", "revision 3")
    tab.open(f"{address}/delete")
    tab.double_click("main .primary")
    tab.says("main [role=status]", "was deleted")
    assert tab.count(".shelf li") == 1


def test_edits_outlast_the_recovery_banner_and_go_into_a_copy(tab, anna):
    address = editing(tab, anna)
    tab.type("#f-formula", "9d6+")
    tab.click("[data-declines]")
    until(lambda: tab.count(".recovery-offer"), 0)
    tab.driver.refresh()
    tab.holds("#f-formula, #save-name", "9d6+", "Fireball")
    tab.type("#f-formula", "9d6+1")
    tab.click(".saved-header [value=copy]")
    until(lambda: "/b/" in tab.driver.current_url and address not in tab.driver.current_url)
    assert stored(tab.driver.current_url).inputs.formula == "9d6+1"


def test_the_page_of_a_conflict_keeps_its_edits_in_the_other_language(tab, anna):
    address = editing(tab, anna)
    anna.change(address, formula="10d6")
    tab.type("#f-formula", "9d6")
    tab.click(SAVE)
    until(lambda: tab.count(".question"), 1)
    tab.type("#save-notes", "upcast")
    tab.click("a[data-language]")
    tab.shows("a[data-language]", "English")
    tab.holds("#f-formula, [name=_revision], #save-notes", "9d6", "1", "upcast")


def test_saving_no_change_adds_no_revision_and_reloading_a_new_link_issues_no_other(tab, anna):
    address = editing(tab, anna)
    tab.click(SAVE)
    until(lambda: tab.count("#edit"), 1)
    assert stored(address).revision == 1
    tab.open(f"{address}/keys")
    tab.click("main .search button")
    link = tab.reach("#secret-link").get_property("value")
    tab.line.reset()
    tab.driver.refresh()
    tab.sent("/keys")
    tab.holds("#secret-link", link)
    assert Key.objects.count() == 1


def test_an_edit_link_still_joins_in_the_other_language(tab, anna):
    address = anna.save("Fireball")
    tab.open(anna.edit_link(address).removeprefix("http://testserver"))
    tab.click("a[data-language]")
    tab.shows("a[data-language]", "English")
    tab.click("main .primary")
    until(lambda: tab.driver.current_url, tab.line.url + address)
    tab.open("/builds/")
    tab.shows(".shelf li a", "Fireball")


def test_ticks_in_my_builds_outlast_a_search(tab, anna):
    sword, axe = id_of(anna.save("Sword", "2d6")), id_of(anna.save("Axe", "1d12"))
    open_as(tab, anna, "/builds/")
    tab.click(f"[name=b][value='{sword}']")
    tab.type("#q", "axe" + Keys.ENTER)
    until(lambda: "q=axe" in tab.driver.current_url)
    tab.click(f"[type=checkbox][value='{axe}']")
    tab.click("#shelf .primary")
    tab.shows(".ranking li > span", "Sword", "Axe")


def test_a_link_pasted_into_a_comparison_is_saved_without_add(tab, anna):
    first, second, third = (anna.save(name, f"{count}d6") for count, name in enumerate("ABC", 1))
    tab.open(f"/compare?b={id_of(first)}&b={id_of(second)}")
    tab.type("#link", tab.line.url + third)
    tab.type("#save-name", "All three")
    tab.click(SAVE)
    tab.shows("h1", "All three")
    tab.shows(".ranking li > span", "C", "B", "A")


def test_a_comparison_loses_one_build_to_a_double_click_and_says_when_the_database_is_busy(tab, monkeypatch):
    def locked(*arguments):
        raise OperationalError

    user = User()
    tab.open("/compare?" + "&".join(f"b={id_of(user.save(name))}" for name in "ABCD"))
    tab.double_click("#lineup [formaction*=remove]")
    tab.sent("/results")
    tab.shows("#lineup li > a", "B", "C", "D")
    monkeypatch.setattr(Terms, "rearrange", locked)
    tab.click("#lineup [formaction*=remove]")
    tab.says("#lineup", "The database is busy")
    monkeypatch.setattr(Terms, "comparison", locked)
    tab.click("[name=_baseline][value='1']")
    tab.says("#offline", "The database is busy")
