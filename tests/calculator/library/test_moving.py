import json
from copy import deepcopy
from datetime import datetime, timedelta, timezone
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from django.apps import apps
from django.db import OperationalError

from calculator.library import archive, store
from calculator.library.models import Holding, Item
from calculator.registry import SYSTEMS
from tests.calculator.library.users import id_of, stored
from tests.pages import soup


def empty_the_server():
    for model in apps.get_app_config("library").get_models():
        model.objects.all().delete()


def problems(response):
    assert response.status_code == 422
    return [line.text for line in soup(response).select("[role=alert] li")]


@pytest.fixture
def library(anna):
    """Newest first: a comparison, a deleted build, Bolt, and Шар with two revisions."""
    ball = anna.save("Шар", "8d6", "a\nb")
    anna.change(ball, formula="9d6")
    bolt = anna.save("Bolt", "1d10")
    anna.post(f"{anna.save('Old')}/delete")
    anna.save_comparison(ball, bolt)
    return anna.export()


def test_a_library_moves_to_another_server_whole_with_its_links(library, boris):
    comparison, deleted, _bolt, ball = (item["id"] for item in library["items"])
    empty_the_server()
    assert "Added: 4." in soup(boris.upload(library)).text
    assert boris.export() == library
    assert stored(f"/b/{ball}", 1).data["formula"] == "8d6"
    assert "Шар" in boris.page(f"/c/{comparison}").select_one("#results").text
    assert boris.get(f"/b/{deleted}").status_code == 410
    assert boris.listed("q=шар") == ["Шар"]
    boris.change(f"/b/{ball}", formula="10d6")
    assert stored(f"/b/{ball}").revision == 3


def test_importing_my_own_export_adds_nothing(library, anna):
    anna.change(f"/b/{library['items'][3]['id']}", formula="1d4")
    assert "Added: 0. Already in your library: 4." in soup(anna.upload(library)).text
    assert Item.objects.count() == 4


def test_taken_ids_give_copies_and_no_rights_and_comparisons_follow(library, anna, boris):
    assert len(soup(boris.upload(library)).select("#moved li")) == 3
    comparison, _deleted, bolt, ball = copies = boris.export()["items"]
    assert not {item["id"] for item in copies} & {item["id"] for item in library["items"]}
    places = comparison["revisions"][0]["inputs"]["entries"]
    assert [place["build"] for place in places] == [ball["id"], bolt["id"]]
    assert boris.post(f"/b/{library['items'][3]['id']}/delete").status_code == 403
    assert anna.export() == library


def test_a_co_editor_does_not_become_the_owner_by_importing(anna, boris):
    address = anna.save()
    boris.join(address, anna.edit_link(address))
    boris.upload(boris.export())
    assert boris.post(f"{address}/delete").status_code == 403


def test_an_import_does_not_bring_back_a_removed_link(anna):
    address = anna.save()
    library = anna.export()
    store.remove(id_of(address))
    anna.upload(library)
    assert anna.get(address).status_code == 410


def test_an_export_follows_the_search(library, anna):
    assert [item["revisions"][-1]["name"] for item in anna.export("q=bolt")["items"]] == ["Bolt"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_is_read_alike(library, boris, encoding):
    empty_the_server()
    text = json.dumps(library, indent=4, ensure_ascii=False).replace("\n", "\r\n")
    boris.upload(text.encode(encoding))
    assert boris.export() == library


# A place in the file, what is put there, and what the refusal says.
BAD_ENTRIES = [
    ("3.revisions.0.inputs.formula", 5, "Entry 4 (Шар), revisions.0.inputs.formula: This must be text."),
    (
        "3.revisions.1.revision",
        5,
        "revisions.1.revision: Revisions must count up from 1, so this should be 2.",
    ),
    ("3.revisions.0.format", 99, "revisions.0.format: This was made by a newer Critlab (format 99)."),
    ("3.revisions.0.saved_at", "2026-01-01 10:00", "saved_at: Give a date and time with its zone"),
    ("3.revisions.0.saved_at", "0001-01-01T00:00+14:00", "saved_at: Give a date and time with its zone"),
    ("3.revisions.1.name", "\ud800", "revisions.1.name: "),
    ("2.revisions.0.name", "", "revisions.0.name: Fill this in."),
    ("2.revisions", [], "Entry 3, revisions: At least 1"),
    ("2.system", "chess", "Entry 3 (Bolt), system: Choose one of: "),
    ("2.id", "../../builds", "id: This is not an id"),
    ("2", None, "Entry 3: This must be an object"),
    ("0.revisions.0.inputs.baseline", 5, "inputs.baseline: Enter a number from 0 to 1."),
    ("0.revisions.0.inputs.shared", {"formula": "1"}, "inputs.shared.formula: There is no such field."),
    ("0.revisions.0.inputs.entries.0", {"inputs": {}}, "inputs.entries.0.inputs.formula: Fill this in."),
]


def test_one_bad_entry_is_named_and_nothing_is_imported(library, boris):
    for path, value, problem in BAD_ENTRIES:
        *way, last = (int(step) if step.isdigit() else step for step in path.split("."))
        spoiled = deepcopy(library)
        reduce(getitem, way, spoiled["items"])[last] = value
        [found] = problems(boris.upload(spoiled))
        assert problem in found
        assert Item.objects.count() == 4, path


@pytest.mark.parametrize("rewrite", [float, str])
def test_numbers_and_times_that_another_tool_rewrote_mean_the_same(library, boris, rewrite):
    def in_india(fields):
        if "saved_at" in fields:
            zone = timezone(timedelta(hours=5.5))
            fields["saved_at"] = datetime.fromisoformat(fields["saved_at"]).astimezone(zone).isoformat()
        return fields

    empty_the_server()
    boris.upload(json.loads(json.dumps(library), parse_int=rewrite, object_hook=in_india))
    assert boris.export() == library


def test_a_repeated_id_is_refused(library, boris):
    library["items"].append(library["items"][2])
    assert problems(boris.upload(library)) == ["Entry 5 (Bolt), id: An earlier entry has the same id."]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b'{"critlab_library": 1,\n "items": [', "line 2, column 12"),
        ('{"name": "Шар"}'.encode("cp1251"), "not text in UTF-8"),
        (b'{"name": "x"}', "not a Critlab library"),
        (b"[" * 100_000, "not a Critlab library"),
        (b"9" * 5000, "not a Critlab library"),
        (b'{"critlab_library": 2, "items": []}', "newer Critlab"),
        (b" " * (archive.LARGEST_FILE + 1), "may hold 8 MB"),
        (b"[" + b"{}," * archive.MOST_VALUES, "may hold 8 MB"),
        (b'{"critlab_library": 1, "items": [' + b"0," * archive.MOST_REVISIONS + b"0]}", "2000 revisions"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_library_is_refused_with_the_cause(anna, content, problem):
    [found] = problems(anna.upload(content))
    assert problem in found


def filed(system, inputs):
    about = {"name": "n", "saved_at": "2026-01-01T00:00:00Z", "format": 1}
    revisions = [about | {"revision": number, "inputs": data} for number, data in enumerate(inputs, start=1)]
    item = {"id": "a" * 12, "kind": "build", "system": system, "revisions": revisions}
    return json.dumps({"critlab_library": 1, "items": [item]}).encode()


@pytest.mark.parametrize(
    "inputs",
    [
        [{"formula": str(number) + "+1" * 95} for number in range(2000)],
        [{"formula": "1", "others": [None] * 20_000}],
        [{f"field{number}": 0 for number in range(20_000)}],
    ],
    ids=["endless new formulas", "a huge list", "a huge object"],
)
def test_a_small_file_that_is_costly_to_check_is_refused_unchecked(monkeypatch, inputs):
    monkeypatch.setattr(SYSTEMS["dice"], "restore", lambda *_stored: pytest.fail("it was checked"))
    with pytest.raises(archive.BadFile):
        archive.read(filed("dice", inputs))


def test_the_most_revisions_of_a_real_build_fit_in_one_file():
    released = json.loads((Path(__file__).parent / "released/1.0/library.json").read_bytes())["items"]
    builds = [item for item in released if (item["kind"], item["system"]) == ("build", "dnd5e")]
    inputs = max((item["revisions"][0]["inputs"] for item in builds), key=lambda data: len(str(data)))
    [item] = archive.read(filed("dnd5e", [inputs] * archive.MOST_REVISIONS))
    assert len(item.revisions) == 2000


def test_no_file_is_asked_for(anna):
    assert problems(anna.post("/builds/import")) == ["Choose a file."]


def test_a_fault_in_the_middle_of_an_import_leaves_nothing(library, boris, monkeypatch):
    def fail(rows):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(Holding.objects, "bulk_create", fail)
    assert boris.upload(library).status_code == 503
    assert Item.objects.count() == 4


def test_a_small_file_is_bounded_by_what_it_would_store(anna):
    """Each `{}` is stored with every default written out."""
    features = [{"label": "A", "enabled": False, "triggers": [{}] * 10}] * 6
    bare = filed("dnd5e", [{"steps": [{"damage": 1}], "features": features}] * 1000)
    assert len(bare) < 1_000_000
    assert "may hold 8 MB" in problems(anna.upload(bare))[0]
    assert Item.objects.count() == 0
