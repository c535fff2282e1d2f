"""What differs between two revisions, in the form's words."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from calculator.forms.parts import Entry
from calculator.library.models import Item
from calculator.library.references import references
from calculator.library.store import BUILD, ID, SHELF, Saved
from calculator.translating import gettext as _


@dataclass(frozen=True)
class Change:
    """An empty side means that the input was not there."""

    label: str
    before: str
    after: str


def _input_entries(saved: Saved, data: dict[str, Any], known: dict[str, list[Entry]]) -> list[Entry]:
    """A comparison's revisions mostly repeat the builds that it keeps."""
    if (text := json.dumps(data)) not in known:
        known[text] = saved.system.form.entries(data)
    return known[text]


def _under(key: str, label: str, entries: Iterable[Entry]) -> list[Entry]:
    return [Entry(f"{key}.{entry.key}", f"{label} · {entry.label}", entry.text) for entry in entries]


def _lineup_entries(saved: Saved, names: Mapping[str, str], known: dict[str, list[Entry]]) -> list[Entry]:
    found: list[Entry] = []
    for index, column in enumerate(saved.content["entries"]):
        name = column["name"] or names.get(column["build"]) or _("Unsaved build")
        if column["inputs"] is not None:
            text = _("kept in the comparison")
        elif column["revision"]:
            text = _("revision %(number)s") % {"number": column["revision"]}
        else:
            text = _("latest revision")
        # Keyed by what it holds, so that dropping one column does not read as changing the rest.
        key = column["build"] or name
        key += "+" * sum(entry.key.rstrip("+") == key for entry in found)
        found.append(Entry(key, name, text))
        if column["inputs"] is not None:
            found += _under(key, name, _input_entries(saved, column["inputs"], known))
        if index == saved.content["baseline"]:
            found.append(Entry("_baseline", _("Baseline"), name))
    if saved.content["shared"] is not None and saved.system.shared_form:
        found += _under("_shared", _("Shared"), saved.system.shared_form.entries(saved.content["shared"]))
    return found


def _shelf_entries(saved: Saved, names: Mapping[str, str]) -> list[Entry]:
    there = _("on the shelf")
    return [Entry(id, names[id], ", ".join([there, *tags])) for id, tags in saved.data["rows"].items()]


def _entries(saved: Saved, names: Mapping[str, str], known: dict[str, list[Entry]]) -> dict[str, Entry]:
    entries = [
        Entry("_name", _("Name"), saved.name),
        Entry("_notes", _("Notes"), saved.notes),
        Entry("_author", _("Author"), saved.author),
    ]
    if saved.kind == BUILD:
        entries += _input_entries(saved, saved.content, known)
    elif saved.kind == SHELF:
        entries += _shelf_entries(saved, names)
    else:
        entries += _lineup_entries(saved, names, known)
    return {entry.key: entry for entry in entries}


def _differences(before: Mapping[str, Entry], after: Mapping[str, Entry]) -> list[Change]:
    found = []
    for key, entry in {**before, **after}.items():
        old, new = (side[key].text if key in side else "" for side in (before, after))
        if old != new:
            found.append(Change(entry.label, old, new))
    return found


def changes(revisions: list[Saved]) -> list[list[Change]]:
    """For each of one item's revisions but the first, what differs from the one before it."""
    ids = {id for saved in revisions for id, _pin in references(saved.kind, saved.data)}
    names = dict.fromkeys(ids, _("Unknown build"))
    for id, name in Item.objects.filter(id__in=[id for id in ids if ID.fullmatch(id)]).values_list(
        "id", "name"
    ):
        # What the operator removed has no name left.
        names[id] = name or _("Deleted build")
    known: dict[str, list[Entry]] = {}
    described = [_entries(saved, names, known) for saved in revisions]
    return [_differences(before, after) for before, after in pairwise(described)]
