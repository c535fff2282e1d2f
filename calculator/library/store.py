"""Reading and writing saved builds, comparisons and shelves. Rights are checked in `access`."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any

from django.core.cache import cache
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.crypto import get_random_string
from pydantic import AfterValidator

from calculator.library import access, shelving, storage
from calculator.library.lineup import Lineup
from calculator.library.models import ID_LENGTH, Arrival, Headline, Holding, Item, Key, Library, Revision
from calculator.library.naming import Naming, folded
from calculator.library.refusals import Gone, SaveRefused, answers_gone
from calculator.registry import SYSTEMS
from calculator.system import AnySystem
from calculator.translating import gettext as _
from rules.errors import RuleError

__all__ = ["Gone", "Saved", "answers_gone", "load", "load_many", "mine", "remove"]

BUILD, COMPARISON, SHELF = "build", "comparison", "shelf"
PREFIXES = {BUILD: "b", COMPARISON: "c", SHELF: "s"}
ID = re.compile(rf"[A-Za-z0-9]{{{ID_LENGTH}}}")
LAST_REVISION = 999_999_999


def known_system(slug: str) -> str:
    if slug not in SYSTEMS:
        raise RuleError("literal_error", expected=", ".join(SYSTEMS))
    return slug


SystemSlug = Annotated[str, AfterValidator(known_system)]


def format_of(game: str) -> int:
    """Today's, of a game's builds and comparisons or, without a game, of shelves."""
    return SYSTEMS[game].format if game else shelving.FORMAT


def address_of(kind: str, id: str) -> str:
    return f"/{PREFIXES[kind]}/{id}"


@dataclass(frozen=True)
class Saved:
    """One revision of a build, comparison or shelf. `data` is as it was stored, in version `format`."""

    id: str
    kind: str
    # The slug of its game. A shelf has none.
    game: str
    revision: int
    latest_revision: int
    name: str
    notes: str
    data: dict[str, Any]
    format: int
    saved_at: datetime
    deleted: bool = False
    author: str = ""

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.game]

    @cached_property
    def inputs(self) -> Any:
        """A build's input model."""
        return self.system.restore(self.data, self.format)

    @cached_property
    def lineup(self) -> Lineup:
        """A comparison's builds and terms, in today's format."""
        return Lineup.model_validate(self.data).restored(self.system, self.format)

    @cached_property
    def content(self) -> dict[str, Any]:
        """`data` as it would be stored today, with the fields added since. Only this can be compared."""
        if self.kind == BUILD:
            return self.system.dump(self.inputs)
        if self.kind == SHELF:
            return shelving.Shelving.model_validate(self.data).model_dump(mode="json")
        return self.lineup.model_dump(mode="json")

    @property
    def address(self) -> str:
        return address_of(self.kind, self.id)

    @property
    def pinned_address(self) -> str:
        return f"{self.address}/r/{self.revision}"

    @property
    def naming(self) -> Naming:
        return Naming.model_construct(name=self.name, notes=self.notes, author=self.author)


def saved_of(item: Item, revision: Revision) -> Saved:
    return Saved(
        id=item.id,
        kind=item.kind,
        game=item.system,
        revision=revision.number,
        latest_revision=item.latest_revision,
        name=revision.name,
        notes=revision.notes,
        data=json.loads(revision.inputs),
        format=revision.format,
        saved_at=revision.saved_at,
        deleted=item.deleted,
        author=revision.author,
    )


def load_many(refs: Sequence[tuple[str, int | None]], kind: str = BUILD) -> list[Saved | None]:
    """For each id and revision (None: the latest), what is saved there or None. At most two queries."""
    items = Item.objects.filter(kind=kind).in_bulk({id for id, _number in refs if ID.fullmatch(id)})
    wanted = [
        (id, items[id].latest_revision if number is None and id in items else number) for id, number in refs
    ]
    known = {
        (id, number)
        for id, number in wanted
        if id in items and 1 <= (number or 0) <= items[id].latest_revision
    }
    if not known:
        return [None] * len(refs)
    rows = Revision.objects.filter(Q(*(Q(item=id, number=number) for id, number in known), _connector=Q.OR))
    revisions: dict[tuple[str, int | None], Revision] = {(row.item_id, row.number): row for row in rows}
    found: dict[tuple[str, int | None], Saved] = {}
    for id, number in known:
        # What the operator removed has no revisions left.
        erased = Revision(number=number or 0, inputs="{}", format=1, saved_at=items[id].saved_at)
        found[id, number] = saved_of(items[id], revisions.get((id, number), erased))
    return [found.get(ref) for ref in wanted]


def load(kind: str, id: str, revision: int | None = None) -> Saved:
    """Raises Http404 or Gone."""
    [saved] = load_many([(id, revision)], kind)
    if saved is None:
        raise Http404
    if saved.deleted:
        raise Gone
    return saved


def mine(request: HttpRequest, system_slug: str | None = None, limit: int = 20) -> list[Saved]:
    """This browser's builds, the last saved first."""
    items = Item.objects.filter(id__in=access.holdings(request).values("item"), kind=BUILD, deleted=False)
    if system_slug:
        items = items.filter(system=system_slug)
    ids = items.order_by("-saved_at", "id").values_list("id", flat=True)[:limit]
    return [saved for saved in load_many([(id, None) for id in ids]) if saved]


def new_id() -> str:
    return get_random_string(ID_LENGTH)


def summary(revision: Revision) -> dict[str, Any]:
    """The fields that an item copies from its latest revision."""
    return {
        "latest_revision": revision.number,
        "name": revision.name,
        "author": revision.author,
        "search_text": folded(f"{revision.name}\n{revision.notes}\n{revision.author}"),
        "saved_at": revision.saved_at,
    }


def as_text(data: dict[str, Any]) -> str:
    return json.dumps(data, separators=(",", ":"))


def new_revision(id: str, number: int, naming: Naming, data: dict[str, Any], format: int) -> Revision:
    return Revision(
        item_id=id,
        number=number,
        name=naming.name,
        notes=naming.notes,
        author=naming.author,
        inputs=as_text(data),
        format=format,
        saved_at=timezone.now(),
    )


@transaction.atomic(savepoint=False)
def create(
    kind: str,
    system: AnySystem | None,
    naming: Naming,
    data: dict[str, Any],
    owner: Library | None,
    format: int | None = None,
) -> Saved:
    game = system.slug if system else ""
    revision = new_revision(new_id(), 1, naming, data, format or format_of(game))
    storage.claim(storage.size_of([revision]))
    item = Item.objects.create(id=revision.item_id, kind=kind, system=game, **summary(revision))
    revision.save()
    if owner:
        Holding.objects.create(library=owner, item=item)
    return saved_of(item, revision)


def latest_for_writing(kind: str, id: str) -> Saved:
    """Nobody else revises it until this transaction ends. Raises Http404 or Gone."""
    if ID.fullmatch(id):
        list(Item.objects.select_for_update(no_key=True).filter(id=id).values("id"))
    return load(kind, id)


def stale(latest: int, over: int) -> SaveRefused:
    message = _("The latest revision is now %(latest)s, and this change was made to revision %(over)s.")
    return SaveRefused(409, message % {"latest": latest, "over": over})


@transaction.atomic
def revise(id: str, over: int, naming: Naming, data: dict[str, Any]) -> Saved:
    """Add a revision in today's format, if `over` is still the latest. Raises SaveRefused or Gone."""
    revision = new_revision(id, over + 1, naming, data, format_of(Item.objects.get(id=id).system))
    # One statement both checks and claims the number, so of two racing saves exactly one passes.
    claimed = Item.objects.filter(id=id, latest_revision=over, deleted=False).update(**summary(revision))
    item = Item.objects.get(id=id)
    if item.deleted:
        raise Gone
    if not claimed:
        raise stale(item.latest_revision, over)
    storage.claim(storage.size_of([revision]))
    revision.save()
    return saved_of(item, revision)


def set_deleted(id: str, deleted: bool) -> None:
    Item.objects.filter(id=id).update(deleted=deleted)


@transaction.atomic
def remove(id: str) -> bool:
    """For the operator: erase an item for good. Its links answer 410. False if there is no such id."""
    erased = {"deleted": True, "name": "", "author": "", "search_text": "", "seal": ""}
    if not (ID.fullmatch(id) and Item.objects.filter(id=id).update(**erased)):
        return False
    storage.release(storage.size_of(Revision.objects.filter(item=id).iterator()))
    # A comparison's headline may name it.
    Headline.objects.filter(Q(item=id) | Q(gist__contains=id)).delete()
    for model in (Arrival, Holding, Key, Revision):
        model._default_manager.filter(item=id).delete()
    # Nothing would serve the kept pages that show it, but they would stay on the disk.
    transaction.on_commit(cache.clear)
    return True
