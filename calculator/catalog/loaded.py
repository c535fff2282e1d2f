"""Entries that an operator loaded. They live in the database, so every worker sees them at once."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Max, QuerySet

from calculator.catalog.built_in import E
from calculator.catalog.entries import Entry
from calculator.catalog_store.models import LoadedEntry


def _kind(kind: type[Entry]) -> str:
    return kind.__name__.lower()


def _rows(kind: type[Entry]) -> QuerySet[LoadedEntry]:
    return LoadedEntry.objects.filter(kind=_kind(kind))


def names(kind: type[Entry]) -> dict[str, list[str]]:
    return {key: joined.split("|") for key, joined in _rows(kind).values_list("key", "names")}


def entries(kind: type[E], keys: Collection[str]) -> dict[str, E]:
    rows = _rows(kind).filter(key__in=keys).values_list("key", "record")
    return {key: kind.model_validate_json(record) for key, record in rows}


@transaction.atomic
def store(new: Iterable[Entry]) -> None:
    rows = [
        LoadedEntry(
            kind=_kind(type(entry)),
            key=entry.key,
            names="|".join(entry.search_names()),
            record=entry.model_dump_json(),
        )
        for entry in new
    ]
    # Replaced rows get new ids, which is how `stamp` sees them.
    for kind in {row.kind for row in rows}:
        keys = {row.key for row in rows if row.kind == kind}
        held = LoadedEntry.objects.filter(kind=kind).values_list("id", "key")
        LoadedEntry.objects.filter(id__in=[id for id, key in held if key in keys]).delete()
    LoadedEntry.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["kind", "key"], update_fields=["names", "record"]
    )


def stamp(kind: type[Entry]) -> object:
    """It changes with every load, since ids are never given again, and with every clearing."""
    return _rows(kind).aggregate(Max("id"))


def clear(kind: type[Entry]) -> int:
    return _rows(kind).delete()[0]
