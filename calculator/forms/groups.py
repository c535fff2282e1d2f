"""The parts of a form that hold other parts."""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import deepcopy
from itertools import islice

from django.http import QueryDict

from calculator.display.words import Words
from calculator.forms.fields import Text
from calculator.forms.parts import Binding, Bound, Draft, Entry, Part, Reading, Values, join
from calculator.translating import gettext

MOST_IN_SUMMARY = 3


class Section(Part):
    """Layout only: its fields belong to the enclosing group. `name` is unique among its siblings.

    `when=("kind", {"save"})` shows and reads it only while the field `kind` of the same group has one of
    those values (`"on"` for a ticked box).
    """

    template = "forms/groups.html#section"

    def __init__(
        self,
        name: str,
        title: Words,
        children: Sequence[Part],
        *,
        when: tuple[str, Collection[str]] | None = None,
        hint: Words = "",
    ) -> None:
        self.name = f"_{name}"
        self.title = title
        self.children = children
        self.when = when
        self.hint = hint

    def _active(self, draft: Draft) -> Sequence[Part]:
        return self.children if self.when is None or draft.get(self.when[0], "") in self.when[1] else ()

    def names(self) -> list[str]:
        return [name for child in self.children for name in child.names()]

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        for child in self.children:
            child.collect(post, path, draft)

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        for child in self._active(draft):
            child.read(draft, values, path, value_path, reading)

    def write(self, values: Values, draft: Draft) -> None:
        for child in self.children:
            child.write(values, draft)

    def is_blank(self, draft: Draft) -> bool:
        return all(child.is_blank(draft) for child in self._active(draft))

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        for child in self._active(draft):
            yield from child.describe(draft, path, prefix, root)

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        children = [child.bind(draft, path, binding) for child in self.children]
        bound = Bound(self, join(path, self.name), draft, binding, children)
        if self.when:
            bound.context = {
                "switch": join(path, self.when[0]),
                "shown_at": "|".join(sorted(self.when[1])),
                "hidden": not self._active(draft),
            }
        return bound


class OneOf(Part):
    """Layouts of the same fields. `choose` names one, from what earlier parts have put in the draft."""

    template = "forms/groups.html#layout"

    def __init__(self, choose: Callable[[Draft], str], **layouts: Sequence[Part]) -> None:
        self.choose = choose
        self.layouts = {name: Section(name, "", children) for name, children in layouts.items()}

    def _layout(self, draft: Draft) -> Section:
        return self.layouts[self.choose(draft)]

    def names(self) -> list[str]:
        return self._layout({}).names()

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        self._layout(draft).collect(post, path, draft)

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        self._layout(draft).read(draft, values, path, value_path, reading)

    def write(self, values: Values, draft: Draft) -> None:
        self._layout(draft).write(values, draft)

    def is_blank(self, draft: Draft) -> bool:
        return self._layout(draft).is_blank(draft)

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        return self._layout(draft).describe(draft, path, prefix, root)

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        bound = self._layout(draft).bind(draft, path, binding)
        bound.part = self
        return bound


class _Summary(Part):
    template = "forms/groups.html#summary"
    live = True


_SUMMARY = _Summary()


class Fold(Section):
    """A section folded behind its title, which says what is set inside. It starts open when `needed`."""

    template = "forms/groups.html#fold"

    def __init__(
        self,
        name: str,
        title: Words,
        children: Sequence[Part],
        *,
        hint: Words = "",
        needed: Callable[[Draft, Draft], bool] = lambda draft, root: False,
        summarised: bool = True,
    ) -> None:
        super().__init__(name, title, children, hint=hint)
        self.needed = needed
        self.summarised = summarised

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        bound = super().bind(draft, path, binding)
        bound.context = {"needed": self.needed(draft, binding.root)}
        if self.summarised:
            bound.captions = [Bound(_SUMMARY, bound.path, draft, binding, context={"fold": bound})]
        return bound

    def summary(self, bound: Bound) -> str:
        entries = self.describe(bound.scope, "", "", bound.binding.root)
        # A row's name is already its heading.
        listed = (self._setting(entry) for entry in entries if entry.key != "name")
        settings = list(islice(listed, MOST_IN_SUMMARY + 1))
        return " · ".join(settings[:MOST_IN_SUMMARY] + ["…"] * (len(settings) > MOST_IN_SUMMARY))

    def _setting(self, entry: Entry) -> str:
        label = entry.label.rpartition(" · ")[2]
        if entry.text == gettext("yes"):
            return label
        return entry.text if label == self.title or entry.key.endswith(".name") else f"{label}: {entry.text}"


class Group(Part):
    """A nested object; with the name `""`, a whole form or a row.

    An `optional` group with nothing typed in it is left out. `label` goes before its fields' labels in
    lists of inputs. Override `to_values` and `from_values` where the form's shape differs from the model's.
    """

    template = "forms/groups.html#group"

    def __init__(
        self, name: str, children: Sequence[Part], *, optional: bool = False, label: Words = ""
    ) -> None:
        self.name = name
        self.body = Section("body", "", children)
        self.optional = optional
        self.label = label

    def to_values(self, values: Values) -> Values:
        """From what the fields read to what the model takes."""
        return values

    def from_values(self, values: Values) -> Values:
        """From what the model holds to what the fields show. Must not change its argument."""
        return values

    def posted(self, post: QueryDict, path: str = "") -> Draft:
        draft: Draft = {}
        self.body.collect(post, path, draft)
        return draft

    def draft(self, values: Values) -> Draft:
        draft: Draft = {}
        self.body.write(self.from_values(values), draft)
        return draft

    def values(self, draft: Draft, reading: Reading, path: str = "", value_path: str = "") -> Values:
        values: Values = {}
        reading.places[value_path] = path
        self.body.read(draft, values, path, value_path, reading)
        return self.to_values(values)

    def entries(self, values: Values) -> list[Entry]:
        """A build's inputs in words."""
        draft = self.draft(values)
        return list(self.body.describe(draft, "", "", draft))

    def bound(self, draft: Draft, binding: Binding, path: str = "") -> Bound:
        return Bound(self, path, draft, binding, self.body.bind(draft, path, binding).children)

    def names(self) -> list[str]:
        return [self.name] if self.name else self.body.names()

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        draft[self.name] = self.posted(post, join(path, self.name))

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        here, value_here = join(path, self.name), join(value_path, self.name)
        reading.places[value_here] = here
        if not (self.optional and self.is_blank(draft)):
            values[self.name] = self.values(draft.get(self.name, {}), reading, here, value_here)

    def write(self, values: Values, draft: Draft) -> None:
        draft[self.name] = self.draft(values.get(self.name) or {})

    def is_blank(self, draft: Draft) -> bool:
        return self.body.is_blank(draft.get(self.name, {}))

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        if not (self.optional and self.is_blank(draft)):
            prefix += f"{self.label} · " if self.label else ""
            yield from self.body.describe(draft.get(self.name, {}), join(path, self.name), prefix, root)

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        return self.bound(draft.setdefault(self.name, {}), binding, join(path, self.name))


class Rows(Part):
    """A list that the player adds to and removes from. Empty rows are skipped.

    `row` is a `Group("", ...)` for a list of objects, or one field for a list of plain values. Each of
    `adds` is a button: its label and a function giving the new row's values. `noun` names a row.
    """

    template = "forms/groups.html#rows"

    def __init__(
        self,
        name: str,
        noun: Words,
        row: Group | Text,
        *,
        limit: int,
        adds: Sequence[tuple[Words, Callable[[], Values]]],
        movable: bool = False,
    ) -> None:
        self.name = name
        self.noun = noun
        self.row = row if isinstance(row, Group) else Group("", [row])
        self.only_field = "" if isinstance(row, Group) else row.name
        self.limit = limit
        self.adds = adds
        self.movable = movable

    def names(self) -> list[str]:
        return [self.name]

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        here = join(path, self.name)
        count = min(len(post.getlist(f"{here}._row")), self.limit)
        draft[self.name] = [self.row.posted(post, join(here, index)) for index in range(count)]

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        here, value_here = join(path, self.name), join(value_path, self.name)
        reading.places[value_here] = here
        rows = values[self.name] = []
        for index, row in enumerate(draft.get(self.name, [])):
            if self.row.body.is_blank(row):
                continue
            at, value_at = join(here, index), join(value_here, len(rows))
            found = self.row.values(row, reading, at, value_at)
            if self.only_field:
                reading.places[value_at] = join(at, self.only_field)
            rows.append(found.get(self.only_field) if self.only_field else found)

    def write(self, values: Values, draft: Draft) -> None:
        rows = values.get(self.name) or []
        draft[self.name] = [
            self.row.draft({self.only_field: row} if self.only_field else row) for row in rows
        ]

    def is_blank(self, draft: Draft) -> bool:
        return all(self.row.body.is_blank(row) for row in draft.get(self.name, []))

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        for index, row in enumerate(draft.get(self.name, [])):
            at, title = join(join(path, self.name), index), f"{prefix}{self.noun} {index + 1}"
            for entry in self.row.body.describe(row, at, f"{title} · ", root):
                yield Entry(entry.key, title, entry.text) if self.only_field else entry

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        here, rows = join(path, self.name), draft.setdefault(self.name, [])
        children = [self.row.bound(row, binding, join(here, index)) for index, row in enumerate(rows)]
        for number, row in enumerate(children, 1):
            row.context["title"] = self.title_of(row, number)
        return Bound(self, here, draft, binding, children, {"full": len(rows) >= self.limit})

    def title_of(self, row: Bound, number: int) -> Words:
        return f"{self.noun} {number}"

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        rows = bound.scope[self.name]
        index = {str(at): at for at in range(len(self.adds if verb == "add" else rows))}.get(argument)
        if index is None:
            return
        if verb == "add" and len(rows) < self.limit:
            rows.append(self.row.draft(self.adds[index][1]()))
        elif verb == "copy" and len(rows) < self.limit:
            rows.insert(index + 1, self.copy_of(rows[index]))
        elif verb == "remove":
            del rows[index]
        elif verb == "up" and index:
            rows[index - 1], rows[index] = rows[index], rows[index - 1]

    def copy_of(self, row: Draft) -> Draft:
        return deepcopy(row)
