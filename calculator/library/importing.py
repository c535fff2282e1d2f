"""Storing a checked library file. It only adds: items, and revisions to those that are the importer's."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.crypto import get_random_string
from pydantic import BaseModel

from calculator.library import access, storage, store, throttle
from calculator.library.archive import EDITOR, OWNER, READER, Incoming
from calculator.library.models import Arrival, Holding, Item, Key, Library, Revision
from calculator.library.references import redirected
from calculator.library.refusals import SaveRefused
from calculator.translating import gettext as _

# A name and an address.
Named = tuple[str, str]


class Outcome(BaseModel):
    added: int = 0
    updated: int = 0
    already_here: int = 0
    # Other people's, which came inside something else.
    carried: int = 0
    # Ids that something in the file holds, and that are neither in it nor here.
    missing: int = 0
    moved: list[Named] = []
    # Brought by someone else's import, and now the owner's.
    claimed: list[Named] = []
    # Someone else's on this server, so left as they are.
    left: list[Named] = []


@dataclass
class Here:
    """An item of this server, as one library stands to it."""

    item: Item
    held: Holding | None
    brought: bool
    history: list[datetime] = field(default_factory=list)

    def continues(self, incoming: Incoming) -> bool:
        """Whether one of the two histories is the start of the other."""
        times = (row.saved_at for row in incoming.revisions)
        return (
            bool(self.history)
            and (self.item.kind, self.item.system) == (incoming.filed.kind, incoming.filed.system)
            and all(ours == theirs for ours, theirs in zip(self.history, times, strict=False))
        )

    def takes_revisions(self, role: str) -> bool:
        if self.held:
            return self.held.owns or not self.item.deleted
        # Until its owner comes, whoever brought a build along keeps it up to date.
        return role == READER and self.brought and bool(self.item.seal)


class Import:
    def __init__(self, library: Library, file: list[Incoming]) -> None:
        self.library, self.file, self.outcome = library, file, Outcome()
        self.pins: dict[str, int] = defaultdict(int)
        for incoming in file:
            for id, pin in incoming.holds.items():
                self.pins[id] = max(self.pins[id], pin)
        self.arrived: dict[str, list[str]] = defaultdict(list)
        for source, id in library.arrivals.order_by("id").values_list("source", "item"):
            self.arrived[source].append(id)
        self.here = self._survey()
        # From the file's ids to this server's.
        self.ids = {source: ids[-1] for source, ids in self.arrived.items() if ids}
        self.new: list[Incoming] = []
        self.continued: list[tuple[Incoming, Here]] = []

    def _survey(self) -> dict[str, Here]:
        sources = [incoming.filed.id for incoming in self.file]
        brought = {id for source in sources for id in self.arrived[source]}
        ids = {*sources, *brought}
        items = list(Item.objects.select_for_update(no_key=True).filter(id__in=ids).order_by("id"))
        held = {holding.item_id: holding for holding in self.library.holdings.filter(item__in=ids)}
        here = {item.id: Here(item, held.get(item.id), item.id in brought) for item in items}
        rows = Revision.objects.filter(item__in=list(here)).order_by("item", "number")
        for id, saved_at in rows.values_list("item", "saved_at"):
            here[id].history.append(saved_at)
        return here

    def _named(self, incoming: Incoming) -> Named:
        return incoming.revisions[-1].name, store.address_of(incoming.filed.kind, self.ids[incoming.filed.id])

    def _claim(self, incoming: Incoming, home: Here) -> bool:
        filed = incoming.filed
        if not (filed.role == OWNER and filed.claim and home.item.seal == access.digest(filed.claim)):
            return False
        home.item.seal = ""
        home.item.save(update_fields=["seal"])
        home.held, _new = self.library.holdings.update_or_create(item=home.item, defaults={"key": None})
        self.outcome.claimed.append((home.item.name, store.address_of(home.item.kind, home.item.id)))
        return True

    def _place(self, incoming: Incoming) -> None:
        """Decide which item of this server it is, if any."""
        id, role, outcome = incoming.filed.id, incoming.filed.role, self.outcome
        claimed = id in self.here and self._claim(incoming, self.here[id])
        known = [self.here[at] for at in dict.fromkeys([id, *self.arrived[id]]) if at in self.here]
        fitting = [here for here in known if here.continues(incoming)]
        if own := next((here for here in fitting if here.takes_revisions(role)), None):
            self.ids[id] = own.item.id
            if len(own.history) < len(incoming.revisions):
                self.continued.append((incoming, own))
            elif own.held and not claimed:
                outcome.already_here += 1
            return
        needed = self.pins[id] if role == READER else len(incoming.revisions)
        if role != OWNER and fitting and len(fitting[0].history) >= min(needed, len(incoming.revisions)):
            self.ids[id] = fitting[0].item.id
            if role == EDITOR or len(fitting[0].history) < len(incoming.revisions):
                outcome.left.append(self._named(incoming))
            return
        self.ids[id] = store.new_id() if id in self.here else id
        self.new.append(incoming)
        if id in self.here and not incoming.filed.deleted:
            outcome.moved.append(self._named(incoming))

    def _rows(self, incoming: Incoming, after: int = 0) -> list[Revision]:
        rows = incoming.revisions[after:]
        for row in rows:
            row.item_id = self.ids[incoming.filed.id]
            if any(self.ids.get(id, id) != id for id in incoming.holds):
                row.inputs = store.as_text(redirected(incoming.filed.kind, json.loads(row.inputs), self.ids))
        return rows

    def _role(self, incoming: Incoming) -> str:
        """A co-editor's copy under a new id takes nobody's address, so it is their own."""
        filed = incoming.filed
        return OWNER if filed.role == EDITOR and self.ids[filed.id] != filed.id else filed.role

    def _add_items(self) -> None:
        items, keys, holdings = [], [], []
        for incoming in self.new:
            filed, role = incoming.filed, self._role(incoming)
            about = {"kind": filed.kind, "system": filed.system, "deleted": filed.deleted}
            seal = "" if role == OWNER else filed.seal or _unknown_hash()
            item = Item(id=self.ids[filed.id], seal=seal, **about, **store.summary(incoming.revisions[-1]))
            items.append(item)
            if role == EDITOR:
                # An edit link that nobody knows, which the owner can revoke like any other.
                keys.append(Key(item=item, digest=_unknown_hash(), label=_("Came with an import")))
            if role != READER:
                holdings.append(Holding(library=self.library, item=item, key=keys[-1] if seal else None))
        Item.objects.bulk_create(items)
        Key.objects.bulk_create(keys)
        Holding.objects.bulk_create(holdings)
        Arrival.objects.bulk_create(
            Arrival(library=self.library, source=incoming.filed.id, item=item)
            for incoming, item in zip(self.new, items, strict=True)
            if item.seal or item.id != incoming.filed.id
        )
        self.outcome.added, self.outcome.carried = len(holdings), len(items) - len(holdings)

    def run(self) -> int:
        """Gives the bytes that it stored."""
        for incoming in self.file:
            self._place(incoming)
        rows = [row for incoming in self.new for row in self._rows(incoming)]
        rows += [row for incoming, here in self.continued for row in self._rows(incoming, len(here.history))]
        storage.claim(size := storage.size_of(rows))
        self._add_items()
        Revision.objects.bulk_create(rows, batch_size=200)
        for incoming, here in self.continued:
            Item.objects.filter(id=here.item.id).update(**store.summary(incoming.revisions[-1]))
        self.outcome.updated = len(self.continued)
        wanted = {id for incoming in self.file for id in incoming.holds} - set(self.ids)
        self.outcome.missing = len(wanted) - Item.objects.filter(id__in=wanted).count()
        return size


def _unknown_hash() -> str:
    return access.digest(get_random_string(access.SECRET_LENGTH))


def take_in(request: HttpRequest, file: list[Incoming]) -> Outcome:
    """All or nothing."""
    try:
        with transaction.atomic():
            work = Import(access.open_library(request), file)
            throttle.charge_for(request, work.run())
    except IntegrityError as error:
        raise SaveRefused(409, _("The same builds were being imported at that moment. Try again.")) from error
    return work.outcome
