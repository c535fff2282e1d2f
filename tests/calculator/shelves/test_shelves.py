"""A shelf as its group uses it. History, keys and deleting are tried with the library's other kinds."""

import re

import pytest

from calculator.library import store
from calculator.shelves import editing, urls
from tests.calculator.library.test_moving import empty_the_server
from tests.calculator.library.test_rights import everything
from tests.calculator.library.users import User, id_of, stored
from tests.pages import form_data, soup


def column(page, name):
    return [" ".join(cell.text.split()) for cell in page.select(f".shelved tbody .{name}")]


def names(page):
    return [cell.select_one("a, span").text for cell in page.select(".shelved tbody .name")]


def save(user, slug, name, author, **typed):
    return user.press(user.page(f"/{slug}/"), "Save", _name=name, _author=author, **typed)["Location"]


@pytest.fixture
def guild(anna, boris):
    """Anna's shelf, and the addresses on it by name."""
    on_it = {
        "Ёж": save(anna, "dice", "Ёж", "Anna", formula="2d6"),
        "axe": save(boris, "dice", "axe", "Boris", formula="1d20"),
        "Dagger": save(boris, "lineage2", "Dagger", ""),
    }
    on_it["Both"] = anna.save_comparison(on_it["Ёж"], on_it["axe"], name="Both")
    shelf = anna.save_shelf(*on_it.values())
    anna.press(
        anna.page(f"{shelf}/edit"), "Give the tags", b=[id_of(on_it["axe"])], tags="melee, Ближний бой"
    )
    return shelf, on_it


def test_rows_show_who_what_and_how_much_and_follow_their_builds(boris, guild):
    shelf, on_it = guild
    page = User().page(shelf)
    assert names(page) == ["Ёж", "axe", "Dagger", "Both"]
    assert column(page, "author") == ["Anna", "Boris", "", "Anna"]
    assert column(page, "game") == ["Dice", "Dice", "Lineage 2", "Dice comparison"]
    assert column(page, "level") == ["", "", "76", ""]
    assert column(page, "tags") == ["", "melee Ближний бой", "", ""]
    assert [column(page, "figure b")[at] for at in (0, 1, 3)] == ["7.00", "10.50", "10.50"]

    boris.change(on_it["axe"], formula="1d4", _name="Hatchet")
    page = User().page(f"{shelf}?lang=ru")
    assert (names(page)[1], [column(page, "figure b")[at] for at in (1, 3)]) == ("Hatchet", ["2,50", "7,00"])


@pytest.mark.parametrize("erase", [store.remove, lambda id: store.set_deleted(id, True)])
def test_nothing_of_a_deleted_build_is_shown(anna, guild, erase):
    shelf, on_it = guild
    # Whole words: a random token can hold "axe", and a time "10.5".
    traces = re.compile(r"(?<![\w:-])(axe|Boris|10\.50?)(?![\w-])")
    assert set(traces.findall(anna.get(shelf).text)) >= {"axe", "Boris", "10.50"}
    erase(id_of(on_it["axe"]))
    assert names(anna.page(shelf))[1] == "Deleted build"
    for tail in ("", "/embed", "/export.json", "/export.csv"):
        assert traces.findall(anna.get(shelf + tail).text) == []


def test_rows_sort_and_filter(anna, guild):
    shown = {
        "sort=name": ["axe", "Both", "Dagger", "Ёж"],
        "sort=-author": ["axe", "Ёж", "Both", "Dagger"],
        "sort=figure": ["Ёж", "axe", "Both", "Dagger"],
        "sort=-figure": ["axe", "Both", "Ёж", "Dagger"],
        "sort=-date": ["Both", "Dagger", "axe", "Ёж"],
        "sort=level": ["Dagger", "Ёж", "axe", "Both"],
        "sort=nonsense&q=ЕЖ": ["Ёж"],
        "q=ближний": ["axe"],
        "tag=MELEE": ["axe"],
        "author=anna&game=dice": ["Ёж", "Both"],
        "level=76": ["Dagger"],
        "level=%00": [],
    }
    assert {query: names(anna.page(f"{guild[0]}?{query}")) for query in shown} == shown


def test_only_figures_measured_alike_get_bars(anna):
    attacks = {"Strong": ("600", "200"), "Weak": ("150", "200"), "Elsewhere": ("600", "50")}
    saved = [save(anna, "fantasy", name, "", attack=a, defence=d) for name, (a, d) in attacks.items()]
    cells = anna.page(anna.save_shelf(*saved)).select(".shelved td.figure")
    assert [[bar["width"] for bar in cell.select("rect")] for cell in cells] == [["100%"], ["25%"], []]


def test_ticks_outlast_a_sort_and_a_filter_and_go_into_a_comparison(boris, guild):
    shelf, on_it = guild
    ids = [id_of(on_it[name]) for name in ("Ёж", "axe")]
    page = soup(boris.press(boris.page(shelf), "Result", b=ids[:1], author="Boris"))
    assert (names(page), form_data(page, "#shelf")["b"]) == (["axe", "Ёж"], ids[:1])
    compared = soup(boris.press(page, "Compare the ticked", b=ids))
    assert [name.text for name in compared.select(".ranking span")] == ["axe", "Ёж"]


def test_ticks_and_typed_tags_outlast_a_filter_on_the_edit_page(anna, guild):
    shelf, on_it = guild
    ticks = [id_of(on_it["Ёж"])]
    answer = anna.press(anna.page(f"{shelf}/edit"), "Apply", b=ticks, author="Boris", tags="dice")
    assert answer["Location"] == f"{shelf}/edit?author=Boris&tags=dice&b={ticks[0]}"
    page = anna.page(answer["Location"])
    assert names(page) == ["Ёж", "axe"]
    after = anna.page(anna.press(page, "Give the tags")["Location"])
    assert (names(after), column(anna.page(shelf), "tags")[0]) == (["axe"], "dice")


def test_links_are_found_in_any_text():
    a, b, c, d = (letter * 12 for letter in "abcd")
    text = f"* [https://x.org/b/{a}/r/2?s=1.x Axe], <http://x/c/{b}/card.png>\nIntroduction\n/compare?b={c}&b={d}@2"
    assert editing.linked(text) == [a, b, c, d]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"links": "see above"}, "no link to a saved build"),
        ({"links": "http://x/dice/?lang=ru&s=1.abc"}, "not saved"),
        ({"links": "/b/AAAAAAAAAAAA"}, "were deleted: AAAAAAAAAAAA"),
        ({"links": "\n".join(f"{number:012}" for number in range(497))}, "this would make 501"),
        ({"tags": "x" * 25}, "24 characters"),
        ({"tags": "1,2,3,4,5,6,7,8,9"}, "8 tags"),
    ],
    ids=range(6),
)
def test_a_refused_addition_says_why_and_keeps_what_was_typed(anna, guild, typed, message):
    typed = {"links": anna.save(), "tags": "new"} | typed
    refused = anna.press(anna.page(f"{guild[0]}/edit"), "Add", **typed)
    assert (refused.status_code, message in soup(refused).select_one("#add [role=alert]").text) == (422, True)
    assert {name: form_data(soup(refused), "#add")[name][0] for name in typed} == typed


def test_co_editors_on_old_pages_lose_nothing_and_history_tells_it(anna, boris, guild):
    shelf, on_it = guild
    boris.join(shelf, anna.edit_link(shelf))
    hers, his = anna.page(f"{shelf}/edit"), boris.page(f"{shelf}/edit")
    anna.press(hers, "Take off the shelf", c=[id_of(on_it["Both"])])
    boris.press(his, "Add", links=boris.save("Bolt"), tags="#MELEE #new")
    anna.press(hers, "Take the tags away", b=[id_of(on_it["axe"])], tags="ближний бой")
    boris.press(his, "Save", _name="Ours")
    page = anna.page(shelf)
    assert (page.h1.text, names(page)) == ("Ours", ["Ёж", "axe", "Dagger", "Bolt"])
    assert column(page, "tags") == ["", "melee", "", "melee new"]
    history = anna.page(f"{shelf}/history")
    assert history.select_one("#r4 .changes").text.strip() == "Bolt: — → on the shelf, melee, new"
    assert soup(anna.press(hers, "Save", _name="Mine")).select_one(".question").text.split()[-1] == "Ours"


def test_what_is_ticked_in_my_builds_goes_on_a_shelf_once(anna, guild):
    page = soup(anna.press(anna.page("/builds/"), "Put on a shelf", b=[id_of(anna.save("Bolt"))]))
    assert [anna.press(page, "Save")["Location"] for _click in range(2)] == [guild[0]] * 2
    assert (names(anna.page(guild[0]))[-1], stored(guild[0]).revision) == ("Bolt", 3)


@pytest.mark.parametrize("who", ["newcomer", "owner of a row", "revoked editor"])
def test_a_stranger_changes_nothing_on_any_route(anna, boris, guild, who):
    shelf, on_it = guild
    stranger = User() if who == "newcomer" else boris
    if who == "revoked editor":
        boris.join(shelf, anna.edit_link(shelf))
        anna.press(anna.page(f"{shelf}/keys"), "Revoke")
    posted = {"shelf": id_of(shelf), "b": id_of(on_it["axe"]), "tags": "x", "_name": "x", "_revision": 2}
    posted["links"] = anna.save()
    anna.page(shelf)
    before, statuses = everything(), {}
    for route in urls.urlpatterns:
        address = f"/{route.pattern}".replace("<str:id>", id_of(shelf)).replace("<int:revision>", "1")
        for verb in ("add", "remove", "tag", "untag", "rename"):
            statuses.setdefault(stranger.post(address, posted | {"do": verb}).status_code, set()).add(address)
        assert anna.client.post(address, posted | {"do": "remove"}).status_code == 403
    assert (statuses[403], set(statuses)) == ({f"{shelf}/edit", "/shelves/new"}, {403, 405})
    assert stranger.get(f"{shelf}/edit").status_code == 403
    assert everything() == before


def test_a_shelf_moves_with_all_that_it_holds_even_through_a_comparison(anna, boris):
    comparison = boris.save_comparison(boris.save("A", "1d6"), boris.save("B", "1d8"))
    shelf = anna.save_shelf(comparison, tags="ours")
    library = anna.export()
    empty_the_server()
    anna.upload(library)
    page = anna.page(shelf)
    assert (names(page), column(page, "figure b"), column(page, "tags")) == (["Spells"], ["4.50"], ["ours"])
    assert (anna.listed(), anna.export()) == (["Guild"], library)


def test_a_copied_shelf_follows_the_copies_of_its_builds(anna, boris):
    anna.save_shelf(anna.save())
    boris.upload(anna.export())
    shelf, build = boris.export()["items"]
    assert list(shelf["revisions"][0]["inputs"]["rows"]) == [build["id"]]


@pytest.mark.parametrize("rows", [[], {"../x": []}, {"a" * 12: ["x" * 25]}, {"a" * 12: "tag"}])
def test_a_damaged_shelf_in_a_file_is_refused(anna, boris, rows):
    anna.save_shelf()
    library = anna.export()
    library["items"][0]["revisions"][0]["inputs"]["rows"] = rows
    assert "inputs.rows" in soup(boris.upload(library)).select_one("[role=alert]").text


def shelf_file(revisions):
    about = {"name": "n", "saved_at": "2026-01-01T00:00:00Z", "format": 1}
    history = [about | {"revision": at, "inputs": {"rows": rows}} for at, rows in enumerate(revisions, 1)]
    return {
        "critlab_library": 1,
        "items": [{"id": "a" * 12, "kind": "shelf", "system": "", "revisions": history}],
    }


def test_a_full_shelf_that_was_filled_a_row_at_a_time_still_moves(anna):
    history = [{f"{row:012}": ["melee"] for row in range(count)} for count in range(1, 501)]
    assert anna.upload(shelf_file(history)).status_code == 200
    assert len(anna.export()["items"][0]["revisions"]) == 500


def test_a_file_that_holds_endless_ids_is_refused(anna):
    history = [{f"{at:06}{row:06}": [] for row in range(500)} for at in range(41)]
    assert anna.upload(shelf_file(history)).status_code == 422
