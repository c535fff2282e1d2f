"""What every part of a form can do.

A form is a tree declared once. A *draft* holds what was typed, as nested text; *values* are the JSON
that a game's input model validates. Controls are named by their dotted path: `steps.0.damage`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import quote
from zlib import crc32

from django.http import QueryDict
from markupsafe import Markup

from calculator.display.macros import draw
from calculator.display.words import Words
from calculator.translating import get_language

Draft = dict[str, Any]
Values = dict[str, Any]


def join(path: str, name: str | int) -> str:
    return f"{path}.{name}" if path else str(name)


def slug(path: str) -> str:
    """A path as an HTML id."""
    return path.replace(".", "-")


@dataclass
class Reading:
    """What reading a draft finds besides values."""

    root: Draft
    errors: dict[str, str] = field(default_factory=dict)
    # From a path in the values to the path in the form. They part where an empty row is skipped.
    places: dict[str, str] = field(default_factory=dict)

    def place(self, value_path: str) -> str:
        """The nearest part of the form that can show an error about `value_path`."""
        while value_path and value_path not in self.places:
            value_path = value_path.rpartition(".")[0]
        return self.places.get(value_path, "")

    def path_of(self, value_path: str) -> str:
        """The same place in the form, whether or not it holds a value."""
        holder, _dot, name = value_path.rpartition(".")
        return self.places.get(value_path) or join(self.places.get(holder, holder), name)


@dataclass(frozen=True)
class Binding:
    """What drawing a form needs besides the draft."""

    root: Draft
    errors: dict[str, str] = field(default_factory=dict)
    # The part whose button was just pressed: without JavaScript its section must come back open.
    edited: str | None = None
    # Where the form's routes are: `/dice/`.
    base: str = ""
    # Words or blocks to show under fields, by path.
    notes: Mapping[str, object] = field(default_factory=dict)
    # The build that the draft stands for, where it is known to have no mistakes.
    inputs: Any = None
    language: str = field(default_factory=get_language)
    # Bind what closed drawers hold too, for work on every field.
    whole: bool = False
    # What several parts of one drawing share, by a name of their choosing.
    memo: dict[str, Any] = field(default_factory=dict)


class Bound:
    """A part with its place and content, ready for its template. `scope` is the draft that it sits in."""

    def __init__(
        self,
        part: "Part",
        path: str,
        scope: Draft,
        binding: Binding,
        children: Sequence["Bound"] = (),
        context: dict[str, Any] | None = None,
    ) -> None:
        self.part = part
        self.path = path
        self.id = slug(path)
        self.scope = scope
        self.binding = binding
        self.children = children
        self.context = context or {}
        # Live parts that the template draws itself, such as a fold's summary.
        self.captions: Sequence[Bound] = ()
        self.live = part.live

    @property
    def label(self) -> Words:
        # Asking a lazy text whether it is empty would translate it.
        return self.context.get("label") or ("" if self.part.label is None else self.part.label)

    @property
    def error(self) -> str:
        return self.binding.errors.get(self.path, "")

    @property
    def note(self) -> object:
        return self.binding.notes.get(self.path, "")

    @property
    def has_errors(self) -> bool:
        return bool(self.binding.errors) and any(part.error for part in self.walk())

    @property
    def is_edited(self) -> bool:
        """Whether a button was just pressed here, or a picker here has something to offer."""
        return any(part.path == self.binding.edited or part.context.get("found") for part in self.walk())

    @property
    def html(self) -> Markup:
        return self.marked()[1] if self.live else draw(self.part.template, self)

    def marked(self) -> tuple[str, Markup]:
        """A live part's digest, by which a page says what it shows already, and its markup."""
        markup = draw(self.part.template, self)
        digest = f"{crc32(markup.encode(), crc32(self.id.encode())):x}"
        return digest, draw("forms/controls.html#live", self.id, digest, markup)

    def live_parts(self) -> Iterator["Bound"]:
        for inner in (*self.captions, *self.children):
            if inner.live:
                yield inner
            elif inner.children or inner.captions:
                yield from inner.live_parts()

    def address(self, route: str) -> str:
        return f"{self.binding.base}{route}?lang={self.binding.language}&at={self.path}"

    def edit_address(self, verb: str, argument: object) -> str:
        return f"{self.address('edit')}&do={verb}&with={quote(str(argument), safe='')}"

    def walk(self) -> Iterator["Bound"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def find(self, path: str) -> "Bound | None":
        return next((part for part in self.walk() if part.path == path), None)


class Entry(NamedTuple):
    """One input in words, for comparisons, history and exports. `key` matches it across builds."""

    key: str
    label: str
    text: str


class Part:
    """Each method works inside the enclosing group, whose path is `path`."""

    # The macro that draws it, given its `Bound`: `forms/fields.html#text`.
    template: str
    name: str
    label: "Words | None" = None
    # Redrawn after any typing that changes its markup, which must then be one element.
    live = False

    def names(self) -> list[str]:
        """The keys that this part holds in the enclosing values."""
        return []

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        """Copy what was posted into `draft`."""

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        """Turn `draft` into `values`."""

    def write(self, values: Values, draft: Draft) -> None:
        """Turn `values` into `draft`."""

    def is_blank(self, draft: Draft) -> bool:
        """Whether nothing was typed here."""
        return True

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterable[Entry]:
        return ()

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        return Bound(self, join(path, self.name), draft, binding)

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        """Change the draft for one of this part's buttons. An unknown verb changes nothing."""
