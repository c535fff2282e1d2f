"""Storing a checked library file. It only ever adds: nothing that is here changes, nor do rights to it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from calculator.library import access, store
from calculator.library.archive import FiledItem
from calculator.library.models import Holding, Item, Revision
from calculator.library.refusals import SaveRefused


@dataclass(frozen=True)
class Outcome:
    added: int
    already_here: int
    # The name and new address of each whose id was taken.
    moved: list[tuple[str, str]]


def _already_held(request: HttpRequest, items: list[FiledItem]) -> set[str]:
    """The ids that this library holds with every revision that the file has."""
    held = access.holdings(request).filter(item__in=[item.id for item in items]).values("item")
    rows = Revision.objects.filter(item__in=held).values_list("item", "number", "saved_at")
    here: dict[str, set[tuple[int, datetime]]] = defaultdict(set)
    for id, number, saved_at in rows:
        here[id].add((number, saved_at))
    return {
        item.id
        for item in items
        if all((revision.revision, revision.saved_at) in here[item.id] for revision in item.revisions)
    }


def _following(lineup: dict[str, Any], ids: Mapping[str, str]) -> dict[str, Any]:
    places = [{**place, "build": ids.get(place["build"], place["build"])} for place in lineup["entries"]]
    return {**lineup, "entries": places}


def _rows(filed: FiledItem, ids: Mapping[str, str]) -> tuple[Item, list[Revision]]:
    revisions = []
    for old in filed.revisions:
        data = old.inputs if filed.kind == store.BUILD else _following(old.inputs, ids)
        revisions.append(store.new_revision(ids[filed.id], old.revision, old, data, old.format))
        revisions[-1].saved_at = old.saved_at
    about = {"kind": filed.kind, "system": filed.system, "deleted": filed.deleted}
    return Item(id=ids[filed.id], **about, **store.summary(revisions[-1])), revisions


def _store(request: HttpRequest, items: list[FiledItem]) -> Outcome:
    held = _already_held(request, items)
    fresh = [item for item in items if item.id not in held]
    taken = set(Item.objects.filter(id__in=[item.id for item in fresh]).values_list("id", flat=True))
    ids = {item.id: store.new_id() if item.id in taken else item.id for item in fresh}
    rows = [_rows(item, ids) for item in fresh]
    library = access.open_library(request)
    Item.objects.bulk_create(item for item, _revisions in rows)
    Revision.objects.bulk_create(revision for _item, revisions in rows for revision in revisions)
    Holding.objects.bulk_create(Holding(library=library, item=item) for item, _revisions in rows)
    moved = [
        (item.revisions[-1].name, store.address_of(item.kind, ids[item.id]))
        for item in fresh
        if item.id in taken and not item.deleted
    ]
    return Outcome(added=len(fresh), already_here=len(held), moved=moved)


def take_in(request: HttpRequest, items: list[FiledItem]) -> Outcome:
    """All or nothing."""
    try:
        with transaction.atomic():
            return _store(request, items)
    except IntegrityError as error:
        raise SaveRefused(409, _("The same builds were being imported at that moment. Try again.")) from error
