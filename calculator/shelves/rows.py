"""The rows of a list, and how they are filtered and sorted."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.utils.translation import pgettext

from calculator.display.charts import STYLES
from calculator.display.numbers import MISSING
from calculator.display.words import Words
from calculator.library.gists import Gist, Wording
from calculator.library.listing import chosen_game, search_words
from calculator.library.models import Item
from calculator.library.naming import folded
from calculator.library.store import BUILD, COMPARISON, SHELF, Saved, address_of
from calculator.registry import SYSTEMS
from calculator.shelves.headlines import gists_of
from calculator.translating import gettext as _
from calculator.translating import gettext_lazy


@dataclass(frozen=True)
class Row:
    """Without an `item` the id is not on this server."""

    id: str
    item: Item | None
    gist: Gist | None = None
    tags: Sequence[str] = ()

    @property
    def living(self) -> Item | None:
        """Nothing of what was deleted is shown."""
        return self.item if self.item and not self.item.deleted else None

    @property
    def name(self) -> str:
        return self.living.name if self.living else _("Deleted build") if self.item else _("Unknown build")

    @property
    def address(self) -> str:
        return address_of(self.living.kind, self.id) if self.living else ""

    @property
    def author(self) -> str:
        return self.living.author if self.living else ""

    @property
    def game(self) -> str:
        return str(SYSTEMS[self.item.system].title) if self.item and self.item.system else ""

    @property
    def kind(self) -> str:
        """In words, unless it is a build."""
        if self.gist and self.gist.is_game:
            return pgettext("kind of saved thing", "calculator")
        words = {COMPARISON: _("comparison"), SHELF: _("shelf")}
        return words.get(self.item.kind, "") if self.item else ""

    @property
    def level(self) -> int | None:
        return self.gist.level if self.gist else None

    @property
    def value(self) -> float | None:
        return self.gist.value if self.gist else None

    @property
    def level_in_words(self) -> str:
        return "" if self.level is None else _("level %s") % self.level

    @property
    def is_waiting(self) -> bool:
        """For its figure to be worked out."""
        return bool(self.living and self.living.kind != SHELF and not self.gist)

    @property
    def wording(self) -> Wording:
        return self.gist.wording if self.gist else Wording()

    @property
    def figure(self) -> str:
        return "…" if self.is_waiting else self.wording.text or MISSING


def rows_of(items: Sequence[Item]) -> list[Row]:
    gists = gists_of(items)
    return [Row(item.id, item, gists.get(item.id)) for item in items]


def shelf_rows(shelf: Saved) -> list[Row]:
    tags: dict[str, list[str]] = shelf.data["rows"]
    items = Item.objects.filter(id__in=list(tags), kind__in=(BUILD, COMPARISON)).order_by("id")
    found = {row.id: row for row in rows_of(list(items))}
    return [
        Row(id, found[id].item, found[id].gist, tags[id]) if id in found else Row(id, None, None, tags[id])
        for id in tags
    ]


def bars(rows: Sequence[Row]) -> dict[str, tuple[int, int]]:
    """By id, a colour and a length in percent, for rows whose figures were measured alike."""
    alike: dict[object, dict[str, float]] = {}
    for row in rows:
        if row.gist and row.value and row.value > 0 and not row.kind:
            terms = (row.game, row.gist.key, row.wording.label, row.level, row.wording.conditions)
            alike.setdefault(terms, {})[row.id] = row.value
    groups = sorted((group for group in alike.values() if len(group) > 1), key=len, reverse=True)
    return {
        id: (style, round(value / most * 100))
        for style, group, most in zip(STYLES, groups, (max(group.values()) for group in groups), strict=False)
        for id, value in group.items()
    }


@dataclass(frozen=True)
class Order:
    """A row whose `key` is None comes last either way. `group` keeps unlike things apart."""

    title: Words
    key: Callable[[Row], Any]
    highest_first: bool = False
    group: Callable[[Row], tuple[str, ...]] = lambda _row: ()


ORDERS: Mapping[str, Order] = {
    "name": Order(gettext_lazy("Name"), lambda row: folded(row.name) if row.living else None),
    "author": Order(gettext_lazy("Author"), lambda row: folded(row.author) or None),
    "game": Order(gettext_lazy("Game"), lambda row: folded(row.game) or None),
    "level": Order(gettext_lazy("Level"), lambda row: row.level),
    "figure": Order(
        gettext_lazy("Result"),
        lambda row: row.value,
        highest_first=True,
        group=lambda row: (row.game, row.gist.key if row.gist else ""),
    ),
    "tags": Order(gettext_lazy("Tags"), lambda row: sorted(map(folded, row.tags)) or None),
    "date": Order(
        gettext_lazy("Saved on"), lambda row: row.living and row.living.saved_at, highest_first=True
    ),
}


@dataclass(frozen=True)
class View:
    """What an address asks to see. `sort` is a key of ORDERS, after a minus for the highest first."""

    words: Sequence[str]
    game: str
    author: str
    level: str
    tag: str
    sort: str

    @classmethod
    def asked(cls, request: HttpRequest) -> "View":
        author, level, tag, sort = (
            request.GET.get(name, "")[:80] for name in ("author", "level", "tag", "sort")
        )
        sort = sort if sort.removeprefix("-") in ORDERS else ""
        return cls(search_words(request), chosen_game(request), author, level, tag, sort)

    @property
    def filters(self) -> bool:
        return any((self.words, self.game, self.author, self.level, self.tag))

    def takes(self, row: Row) -> bool:
        about = [row.living.search_text if row.living else "", row.wording.about, *row.tags]
        return (
            (not self.game or bool(row.item and row.item.system == self.game))
            and (not self.author or folded(row.author) == folded(self.author))
            and (not self.level or str(row.level) == self.level)
            and (not self.tag or folded(self.tag) in map(folded, row.tags))
            and all(word in folded("\n".join(about)) for word in self.words)
        )

    def shown(self, rows: Iterable[Row], ticked: Sequence[str] = ()) -> list[Row]:
        """What is ticked stays in sight."""
        taken = [row for row in rows if self.takes(row) or row.id in ticked]
        if not (order := ORDERS.get(self.sort.removeprefix("-"))):
            return taken
        known = [row for row in taken if order.key(row) is not None]
        known.sort(key=order.key, reverse=self.sort.startswith("-"))
        return sorted(known, key=order.group) + [row for row in taken if order.key(row) is None]

    def next_sort(self, key: str) -> str:
        """What a press on a column's heading asks for."""
        first = f"-{key}" if ORDERS[key].highest_first else key
        return first if self.sort != first else key if first != key else f"-{key}"


def distinct(texts: Iterable[str]) -> list[str]:
    """Sorted, with one spelling of each."""
    spellings = {folded(text): text for text in sorted(texts, reverse=True) if text}
    return [spellings[key] for key in sorted(spellings)]


def choices(rows: Sequence[Row]) -> dict[str, list[tuple[str, str]]]:
    """For each filter, the values on the shelf with their words."""
    games = {row.item.system: row.game for row in rows if row.item}
    levels = sorted({row.level for row in rows if row.level is not None})
    return {
        "game": sorted(games.items(), key=lambda game: game[1]),
        "author": [(name, name) for name in distinct(row.author for row in rows)],
        "level": [(str(level), str(level)) for level in levels],
        "tag": [(tag, tag) for tag in distinct(tag for row in rows for tag in row.tags)],
    }
