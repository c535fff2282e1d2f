"""The labelled field that a visitor gets for each input."""

from collections.abc import Iterator, Sequence
from typing import Any

from calculator.display.numbers import plain
from calculator.forms.fields import Check, Choice, Number, SignedNumber, Text
from calculator.forms.parts import Entry, Reading, Values, join
from calculator.forms.typed import read_number, read_percent
from calculator.translating import gettext as _
from rules.custom.game import Input


def label_of(each: Input) -> str:
    unit = "%" if each.kind == "percent" else each.unit
    return f"{each.title}, {unit}" if unit else each.title


def value_in_words(each: Input, value: Any) -> str:
    if each.kind == "switch":
        return _("yes") if value else _("no")
    if each.kind == "choice":
        return next(choice.label or plain(value) for choice in each.choices if choice.value == value)
    return value if isinstance(value, str) else plain(value)


def field_of(each: Input) -> Text:
    name, label = each.name.lower(), label_of(each)
    if each.kind == "switch":
        return Check(name, label, hint=each.help)
    if each.kind == "dice":
        return Text(name, label, hint=each.help, required=True)
    if each.kind == "choice":
        options = [(choice.value, value_in_words(each, choice.value)) for choice in each.choices]
        return Choice(name, label, options, hint=each.help, required=True)
    kind = Number if each.low is not None and each.low >= 0 else SignedNumber
    unit = read_percent if each.kind == "percent" else read_number
    return kind(name, label, unit=unit, hint=each.help, required=True, width="normal" if each.help else None)


def holder_of(each: Input) -> str:
    """The group that its field is in. Comparisons replace the `shared` one."""
    return "shared" if each.shared else "own"


def typed_values(inputs: Sequence[Input]) -> Values:
    return {
        holder: {each.name.lower(): each.value for each in inputs if holder_of(each) == holder}
        for holder in ("own", "shared")
    }


def filled_in(inputs: Sequence[Input], typed: Values, reading: Reading, path: str) -> list[Values]:
    """The inputs with what was `typed`. Refusals of the list at `path` will find their fields."""
    filled = []
    for at, each in enumerate(inputs):
        holder, name = holder_of(each), each.name.lower()
        reading.places[f"{path}.{at}.value"] = join(holder, name)
        filled.append({**each.model_dump(), "value": typed[holder].get(name, each.value)})
    return filled


def value_entries(inputs: Sequence[Input]) -> Iterator[Entry]:
    for each in inputs:
        yield Entry(
            join(holder_of(each), each.name.lower()), label_of(each), value_in_words(each, each.value)
        )
