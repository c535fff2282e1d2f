"""Fields turn typed text into values and back. Ranges are left to the input model."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from django import forms
from django.http import QueryDict

from calculator.display.numbers import editable
from calculator.display.words import Words
from calculator.forms.parts import Binding, Bound, Draft, Entry, Part, Reading, Values, join
from calculator.forms.typed import Reader, read_list, read_multiplier, read_number, read_percent, whole
from calculator.translating import gettext as _

Options = Sequence[tuple[Any, Words]]
Width = Literal["sixth", "narrow", "normal", "wide", "full"]
LONGEST_TEXT = 2000


class Text(forms.Field, Part):
    """One line of text, and the base of all fields: override `to_python` and `prepare_value`.

    An empty field takes the model's default, so give it a `placeholder` that says what that is, or make
    it `required`. `quiet` is the text at which the field is not worth listing among a build's inputs.
    """

    template = "forms/fields.html#text"
    inputmode = "text"
    width: Width = "normal"

    def __init__(
        self,
        name: str,
        label: Words,
        *,
        hint: Words = "",
        placeholder: Words = "",
        required: bool = False,
        width: Width | None = None,
        quiet: str = "",
    ) -> None:
        super().__init__(label=label, help_text=hint, required=required)
        self.name = name
        self.placeholder = placeholder
        self.width = width or self.width
        self.quiet = quiet

    def prepare_value(self, value: Any) -> Any:
        return str(value)

    def names(self) -> list[str]:
        return [self.name]

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        draft[self.name] = str(post.get(join(path, self.name), ""))[:LONGEST_TEXT]

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        here = reading.places[join(value_path, self.name)] = join(path, self.name)
        if text := draft.get(self.name, "").strip():
            try:
                values[self.name] = self.to_python(text)
            except forms.ValidationError as error:
                reading.errors[here] = error.messages[0]
        elif self.required:
            reading.errors[here] = _("Fill this in.")

    def write(self, values: Values, draft: Draft) -> None:
        value = values.get(self.name)
        draft[self.name] = "" if value is None else self.prepare_value(value)

    def is_blank(self, draft: Draft) -> bool:
        return not draft.get(self.name, "").strip()

    def in_words(self, draft: Draft, root: Draft) -> str:
        return str(draft.get(self.name, ""))

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterable[Entry]:
        if draft.get(self.name) != self.quiet and (text := self.in_words(draft, root)):
            return (Entry(join(path, self.name), f"{prefix}{self.label}", text),)
        return ()

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        return Bound(self, join(path, self.name), draft, binding, context={"text": draft.get(self.name, "")})


class Hidden(Text):
    template = "forms/fields.html#hidden"

    def __init__(self, name: str) -> None:
        super().__init__(name, "")

    def is_blank(self, draft: Draft) -> bool:
        return True

    def in_words(self, draft: Draft, root: Draft) -> str:
        return ""


class Number(Text):
    """`unit` is the reader from `typed` that says what a typed `%` or `×` means here."""

    inputmode = "decimal"
    width = "narrow"

    def __init__(self, name: str, label: Words, *, unit: Reader = read_number, **settings: Any) -> None:
        super().__init__(name, label, **settings)
        self.unit = unit

    def to_python(self, value: Any) -> float:
        return self.unit(value)

    def prepare_value(self, value: Any) -> str:
        return editable(value)


class Whole(Number):
    def to_python(self, value: Any) -> int:
        return whole(self.unit(value))


class SignedNumber(Number):
    """A phone's number pad has no minus sign."""

    inputmode = "text"


class SignedWhole(Whole):
    inputmode = "text"


class Percent(Number):
    def __init__(self, name: str, label: Words, **settings: Any) -> None:
        super().__init__(name, label, unit=read_percent, **settings)


class Multiplier(Number):
    def __init__(self, name: str, label: Words, **settings: Any) -> None:
        super().__init__(name, label, unit=read_multiplier, **settings)


class Numbers(Text):
    """A list typed in one field: `35; 35; 20`."""

    def __init__(self, name: str, label: Words, *, unit: Reader = read_number, **settings: Any) -> None:
        super().__init__(name, label, **settings)
        self.unit = unit

    def to_python(self, value: Any) -> list[float]:
        return read_list(value, self.unit)

    def prepare_value(self, value: Any) -> str:
        return "; ".join(map(editable, value))


class Check(Text):
    template = "forms/fields.html#check"

    def prepare_value(self, value: Any) -> str:
        return "on" if value else ""

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        reading.places[join(value_path, self.name)] = join(path, self.name)
        values[self.name] = bool(draft.get(self.name))

    def is_blank(self, draft: Draft) -> bool:
        return True

    def in_words(self, draft: Draft, root: Draft) -> str:
        return _("yes") if draft.get(self.name) else _("no")


class Choice(Text):
    """A select. `options` may be a function of the whole draft. An option of `""` leaves the value out.

    One that `redraws` has the whole form drawn again when it is changed, for other fields depend on it.
    """

    template = "forms/fields.html#choice"

    def __init__(
        self,
        name: str,
        label: Words,
        options: Options | Callable[[Draft], Options],
        *,
        redraws: bool = False,
        **settings: Any,
    ) -> None:
        super().__init__(name, label, **settings)
        self.redraws = redraws
        self._options = options
        self.live = callable(options)

    def options(self, root: Draft) -> Options:
        return self._options(root) if callable(self._options) else self._options

    def to_python(self, value: Any) -> Any:
        known = () if callable(self._options) else self._options
        return next((option for option, _label in known if str(option) == value), value)

    def is_blank(self, draft: Draft) -> bool:
        return True

    def chosen(self, draft: Draft) -> list[str]:
        return [draft[self.name]] if draft.get(self.name) else []

    def in_words(self, draft: Draft, root: Draft) -> str:
        chosen = self.chosen(draft)
        labels = {str(value): label for value, label in self.options(root)} if chosen else {}
        return ", ".join(str(labels.get(value, value)) for value in chosen)

    def labels(self, bound: Bound) -> dict[str, Words]:
        return {str(value): label for value, label in self.options(bound.binding.root)}

    def offered(self, bound: Bound) -> list[tuple[str, Words, bool]]:
        """Each value with its label and whether it is chosen. Asked only of a field that is drawn."""
        chosen, labels = self.chosen(bound.scope), self.labels(bound)
        # A value from the API that the list lacks is offered too, so that opening a build loses nothing.
        labels |= {value: value for value in chosen if value not in labels}
        return [(value, label, value in chosen) for value, label in labels.items()]


class Choices(Choice):
    """Tick boxes for a list."""

    template = "forms/fields.html#choices"
    width = "full"

    def prepare_value(self, value: Any) -> list[str]:
        return [str(item) for item in value]

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        draft[self.name] = post.getlist(join(path, self.name))

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        reading.places[join(value_path, self.name)] = join(path, self.name)
        values[self.name] = [self.to_python(item) for item in self.chosen(draft)]

    def chosen(self, draft: Draft) -> list[str]:
        return list(draft.get(self.name) or [])
