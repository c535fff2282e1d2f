"""Lists of the parts that a typed build is made of."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.exceptions import ValidationError

from calculator.display.words import Words
from calculator.forms.drawers import OPEN
from calculator.forms.fields import Text
from calculator.forms.groups import Group, Rows
from calculator.forms.parts import Binding, Bound, Draft, Entry, Part, Reading, Values, join
from calculator.forms.typed import read_whole
from calculator.games.dnd5e.form.references import (
    ID,
    forget_removed,
    give_ids,
    inherit,
    step_labels,
    title_of,
)
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _


def setting(entry: Entry) -> str:
    label = entry.label.rpartition(" · ")[2]
    return label if entry.text == gettext("yes") else f"{label}: {entry.text}"


class Cards(Rows):
    """Rows headed by their names. An edit keeps what is tied to a step tied to it."""

    template = "dnd5e/form.html#cards"

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        bound = super().bind(draft, path, binding)
        for card in bound.children:
            place = card.context["title"]
            card.context = {"place": place, "title": title_of(card.scope) or place}
        return bound

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        root = bound.binding.root
        labels = step_labels(root)
        super().act(bound, verb, argument)
        forget_removed(root, labels)
        copies = [(row, row.pop("_copy_of")) for row in bound.scope[self.name] if "_copy_of" in row]
        give_ids(root)
        for row, original in copies:
            inherit(root, original, row[ID])

    def copy_of(self, row: Draft) -> Draft:
        copy = super().copy_of(row)
        for step in copy.get("steps", []) if ID not in row else []:
            if isinstance(step, dict):
                step[ID] = ""
        return copy | {ID: "", "_copy_of": row[ID]} if ID in row else copy


class FoldedCards(Cards):
    """Each card is a line that opens. A new one is open, and each is listed among the inputs as a whole."""

    template = "dnd5e/form.html#lines"

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        rows = bound.scope[self.name]
        known = len(rows)
        super().act(bound, verb, argument)
        if verb == "add" and len(rows) > known:
            rows[-1]["_edit"] = OPEN

    def settings(self, row: Draft, root: Draft) -> list[str]:
        entries = self.row.body.describe(row, "", "", root)
        return [setting(entry) for entry in entries if entry.key not in ("name", "label", "enabled")]

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        """Matched across builds by name, and not by place in the list."""
        seen: Counter[str] = Counter()
        for row in draft.get(self.name, []):
            title = title_of(row) or str(self.noun)
            seen[title] += 1
            text = "; ".join(self.settings(row, root)) or gettext("yes")
            yield Entry(f"{self.name}.{title}.{seen[title]}", title, text)


class ByName(Rows):
    """Rows in the form, an object by name in the model.

    A row's `name` is the key. Its value is the field `only`, or without one all its other fields.
    """

    def __init__(
        self, name: str, noun: Words, fields: Sequence[Part], *, only: str = "", **settings: Any
    ) -> None:
        super().__init__(name, noun, Group("", fields), **settings)
        self.only = only

    def key(self, name: str) -> str:
        return name

    def write(self, values: Values, draft: Draft) -> None:
        held = values.get(self.name) or {}
        rows = [{"name": key, **({self.only: value} if self.only else value)} for key, value in held.items()]
        super().write({self.name: rows}, draft)

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        super().read(draft, values, path, value_path, reading)
        rows, here = values[self.name], join(value_path, self.name)
        places = [reading.places[join(here, index)] for index in range(len(rows))]
        values[self.name] = {}
        for row, place in zip(rows, places, strict=True):
            if "name" in row:
                key = self.key(row.pop("name"))
                if key.casefold() in map(str.casefold, values[self.name]):
                    reading.errors[join(place, "name")] = gettext("This name is here twice.")
                values[self.name][key] = self.value(row)
                self.place(join(here, key), row, place, reading)

    def value(self, row: Values) -> object:
        return row.get(self.only, 1) if self.only else row

    def place(self, value_path: str, row: Values, row_path: str, reading: Reading) -> None:
        reading.places[value_path] = join(row_path, self.only or "name")
        reading.places |= {join(value_path, name): join(row_path, name) for name in self.row.names()}

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        for row in draft.get(self.name, []):
            entries = [entry for entry in self.row.body.describe(row, "", "", root) if entry.key != "name"]
            key, text = join(join(path, self.name), row["name"]), "; ".join(map(setting, entries))
            yield Entry(key, f"{prefix}{self.noun} · {row['name']}", text or gettext("yes"))


class _ByLevel(Text):
    """`1: 3, 4: 4, 8: 5`: a value from each level on. A number alone holds from level 1."""

    def to_python(self, value: Any) -> dict[int, int]:
        pairs = re.split(r"[,;\s]+", re.sub(r"\s*[:=]\s*", ":", value).strip(",; "))
        table: dict[int, int] = {}
        for pair in pairs:
            level, _colon, number = pair.rpartition(":")
            if not level and len(pairs) > 1:
                raise ValidationError(gettext("Write pairs of level and value, such as 1: 3, 4: 4, 8: 5."))
            start = read_whole(level or "1")
            if start in table:
                raise ValidationError(gettext("Level %(level)s is given twice.") % {"level": start})
            table[start] = read_whole(number)
        return table

    def prepare_value(self, value: Any) -> str:
        return ", ".join(f"{level}: {number}" for level, number in value.items())


class Variables(ByName):
    def __init__(self) -> None:
        row = [
            Text("name", _("Variable"), placeholder="mod", required=True, width="narrow"),
            _ByLevel("values", _("Level: value from then on"), placeholder="1: 3, 4: 4, 8: 5", width="wide"),
        ]
        adds = [(_("Add a variable"), dict)]
        super().__init__("variables", _("Variable"), row, only="values", limit=20, adds=adds)

    def key(self, name: str) -> str:
        return name.removeprefix("@").lower()

    def value(self, row: Values) -> object:
        return row.get("values", {})

    def place(self, value_path: str, row: Values, row_path: str, reading: Reading) -> None:
        reading.places[value_path] = join(row_path, "name")
        reading.places |= {
            join(value_path, level): join(row_path, "values") for level in row.get("values", {})
        }

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        for row in draft.get(self.name, []):
            yield Entry(join(self.name, row["name"]), f"@{row['name']}", row["values"] or "0")
