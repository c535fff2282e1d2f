"""The live page, on the fantasy calculator, whose numbers are easy to check."""

import gzip
import re

import pytest
from django.http import HttpResponse

from calculator.compression import CompressionMiddleware
from calculator.registry import SYSTEMS
from tests.pages import error_at, figure, form_data, soup, type_in

pytestmark = pytest.mark.django_db


def form(client, system="fantasy"):
    return form_data(soup(client.get(f"/{system}/")))


def test_typing_swaps_only_results_and_updates_the_address(client):
    response = type_in(client, "fantasy", {"attack": "1 000"})
    assert figure(soup(response), "final") == "375.0"
    assert not re.search("<form|<html", response.text)
    assert figure(soup(client.get(response["HX-Replace-Url"])), "final") == "375.0"


def test_errors_go_beside_their_fields_and_leave_the_result(client):
    response = type_in(client, "fantasy", {"attack": "lots", "defence": "-1"})
    assert (response.status_code, response["HX-Reswap"]) == (422, "none")
    assert "“lots” is not a number" in error_at(soup(response), "attack")
    assert "1,000,000,000" in error_at(soup(response), "defence")


def test_without_javascript_calculate_leads_to_the_share_link(client):
    response = client.post("/fantasy/", form(client) | {"attack": "1000"}, follow=True)
    assert response.redirect_chain[0][0].startswith("/fantasy/?s=1.")
    assert figure(soup(response), "final") == "375.0"


def test_without_javascript_a_bad_field_keeps_what_was_typed(client):
    response = client.post("/fantasy/", form(client) | {"attack": '"><b>'})
    assert response.status_code == 422
    assert form_data(soup(response))["attack"] == ['"><b>']


def test_a_form_cannot_send_its_reader_to_another_site(client):
    assert client.post("/fantasy/", form(client) | {"_page": "//example.org/"}).url.startswith("/fantasy/?s=")


def test_the_language_in_the_address_beats_cookie_and_browser(client):
    client.get("/language/en")
    page = soup(client.get("/fantasy/?lang=ru", headers={"Accept-Language": "en"}))
    assert (page.html["lang"], figure(page, "final")) == ("ru", "187,5")


def test_switching_language_keeps_the_build(client):
    address = type_in(client, "fantasy", {"attack": "1000"})["HX-Replace-Url"]
    assert figure(soup(client.get("/language/ru", {"next": address}, follow=True)), "final") == "375,0"


@pytest.mark.parametrize("slug", SYSTEMS)
@pytest.mark.parametrize("junk", ["", "-1", "9" * 400, "1e308", "\x00%s<b>", "0"], ids=range(6))
@pytest.mark.usefixtures("short_fights")
def test_no_field_can_break_the_page(client, slug, junk):
    data = form(client, slug)
    # A list's later rows have the same fields as its first.
    for name in {re.sub(r"\d+", "", name): name for name in data if data[name] != [junk]}.values():
        assert client.post(f"/{slug}/results", data | {name: junk}).status_code in (200, 422), name


@pytest.mark.parametrize("slug", SYSTEMS)
@pytest.mark.usefixtures("short_fights")
def test_every_button_works_without_javascript(client, slug):
    page = soup(client.get(f"/{slug}/"))
    for button in page.select("#fields button[formaction]"):
        response = client.post(button["formaction"].partition("#")[0], form_data(page))
        assert soup(response).select_one("#build"), button["formaction"]


@pytest.mark.parametrize("slug", SYSTEMS)
def test_slow_panels_are_links_without_javascript(client, slug):
    links = soup(client.get(f"/{slug}/")).select(".extra a")
    assert len(links) == sum(
        not extra.stands_in for extra in SYSTEMS[slug].extras_for(SYSTEMS[slug].example()).values()
    )
    for link in links:
        assert soup(client.get(link["href"])).select("main :is(table, dl, details)")


def test_the_policy_allows_no_inline_code_and_no_framing(client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_healthz_asks_the_database(client, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert client.get("/healthz").status_code == 200


def test_a_menu_names_the_choice_that_the_fields_hold(client):
    data = form(client, "lineage2")
    assert data["_archetype"] == ["human_fighter"]
    picked = client.post("/lineage2/edit?at=_archetype&do=pick", data | {"_archetype": "elf_fighter"})
    assert form_data(soup(picked))["_archetype"] == ["elf_fighter"]
    changed = client.post("/lineage2/", data | {"dex": "31"}, follow=True)
    assert form_data(soup(changed))["_archetype"] == [""]


def test_a_fold_says_what_it_holds(client):
    page = soup(client.get("/lineage2/"))
    assert page.select_one("#s-_buffs .settings").text == "Focus · Death Whisper"
    assert page.select_one("#s-_bonuses .settings").text == ""


def test_static_files_are_compressed_and_not_sent_twice(client):
    headers = {"Accept-Encoding": "gzip"}
    first = client.get("/static/critlab.css", headers=headers)
    again = client.get("/static/critlab.css", headers=headers | {"If-None-Match": first["ETag"]})
    assert (first["Content-Encoding"], again.status_code) == ("gzip", 304)


def test_only_what_can_come_out_the_same_again_is_hashed(client):
    assert ["ETag" in client.get(page) for page in ("/fantasy/", "/api/v1/openapi.json")] == [False, True]


def test_the_size_of_a_compressed_page_does_not_follow_from_its_content(rf):
    compress = CompressionMiddleware(lambda request: HttpResponse("secret " * 5000, headers={"ETag": '"1"'}))
    sent = [compress(rf.get("/", headers={"Accept-Encoding": "gzip"})) for _ in range(20)]
    assert {(gzip.decompress(each.content), each["ETag"]) for each in sent} == {(b"secret " * 5000, 'W/"1"')}
    assert [int(each["Content-Length"]) for each in sent] == [len(each.content) for each in sent]
    assert len({len(each.content) for each in sent}) > 1


def test_without_javascript_calculate_also_applies_a_menu(client):
    response = client.post(
        "/lineage2/", form(client, "lineage2") | {"_archetype": "elf_fighter"}, follow=True
    )
    assert form_data(soup(response))["dex"] == ["35"]


def test_without_javascript_enter_in_a_picker_finds(client):
    response = client.post("/league17/", form(client, "league17") | {"opponent._species": "25"})
    assert "Pikachu" in soup(response).select_one("details[open] .suggestions button").text
