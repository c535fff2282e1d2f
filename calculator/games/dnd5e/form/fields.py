"""Fields that the D&D form needs beyond the common ones."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.http import QueryDict

from calculator.catalog.names.characters import name_of
from calculator.display.formulas.messages import DAMAGE_TYPE_NAMES
from calculator.display.words import Words
from calculator.forms.fields import Check, Choice, Choices, Hidden, Percent, Text, Whole
from calculator.forms.parts import Bound, Draft, Part, Reading, Values, join
from calculator.forms.typed import read_whole
from calculator.translating import gettext_lazy as _
from rules.dnd5e.fields import MAX_ROUNDS


class Defaulted(Text):
    """Shows the model's default as a placeholder, so that what the player did set stands out."""

    def __init__(self, name: str, label: Words, default: str = "", **settings: Any) -> None:
        super().__init__(name, label, **{"placeholder": default, "width": "narrow", **settings})
        self.default = default

    def write(self, values: Values, draft: Draft) -> None:
        super().write(values, draft)
        if draft[self.name] == self.default:
            draft[self.name] = ""


class DefaultedWhole(Defaulted, Whole):
    pass


class DefaultedBonus(DefaultedWhole):
    """A phone's number pad has no minus sign."""

    inputmode = "text"


class DefaultedPercent(Defaulted, Percent):
    pass


class Times(Text):
    """`x2` and `2×` are 2. It is always filled in, so it does not keep an otherwise empty row."""

    width = "narrow"

    def is_blank(self, draft: Draft) -> bool:
        return True

    def to_python(self, value: Any) -> str:
        times = re.fullmatch(r"[x×х]\s*(\d+)|(\d+)\s*[x×х]", value, re.IGNORECASE)
        return times[1] or times[2] if times else str(value)


class CritFrom(DefaultedWhole):
    """`19-20` and `19+` are 19."""

    def to_python(self, value: Any) -> int:
        return read_whole(re.sub(r"(?<=\d)\s*(\+|[-−–—]\s*20)$", "", value))


class Penalty(Defaulted):
    """`−5` and `5` both take 5 off the roll."""

    def to_python(self, value: Any) -> str:
        return re.sub(r"^[-−–—]\s*(?=(\d+|@\w+)$)", "", value)


class Statistic(Text):
    """`15 (natural armor)` is 15, `45 (6d10 + 12)` is 45, and `1,200` is 1200."""

    def to_python(self, value: Any) -> str:
        bare = re.sub(r"^(\d+)\s*\([^()]*\)$", r"\1", value)
        return re.sub(r"\D", "", bare) if re.fullmatch(r"[1-9]\d{0,2}[,\s]\d{3}", bare) else bare


class Tags(Text):
    """Words between commas. One with a comma of its own stands in quotes."""

    def to_python(self, value: Any) -> list[str]:
        [words] = csv.reader([" ".join(value.split())], skipinitialspace=True)
        return [word for word in words if word]

    def prepare_value(self, value: Any) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(value)
        return line.getvalue()


class Memo(Hidden):
    """Something that the form remembers between requests, and that no build holds."""

    def names(self) -> list[str]:
        return []

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        pass


class Select(Choice):
    """The first option is the default. Any other keeps its row: a trigger can be made of choices alone."""

    def __init__(self, name: str, label: Words, options: Mapping[Any, Words], **settings: Any) -> None:
        default = str(next(iter(options)))
        super().__init__(name, label, list(options.items()), **{"quiet": default, **settings})

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        super().collect(post, path, draft)
        draft[self.name] = draft[self.name] or self.quiet

    def write(self, values: Values, draft: Draft) -> None:
        value = values.get(self.name)
        draft[self.name] = self.quiet if value is None else str(value)

    def is_blank(self, draft: Draft) -> bool:
        return draft.get(self.name, "") in ("", self.quiet)


class Keyed(Choice):
    """A select of the rules' keys, in the order of their names. `keys` gives those that fit its place."""

    def __init__(
        self,
        name: str,
        label: Words,
        keys: Callable[[Bound], Iterable[str]],
        *,
        none: Words = "",
        **settings: Any,
    ) -> None:
        """`none` is the option of no key, if there is one."""
        super().__init__(name, label, (), **settings)
        self.keys = keys
        self.none = none

    def is_blank(self, draft: Draft) -> bool:
        return not draft.get(self.name)

    def in_words(self, draft: Draft, root: Draft) -> str:
        return ", ".join(str(name_of(key)) for key in self.chosen(draft))

    def labels(self, bound: Bound) -> dict[str, Words]:
        names = {key: str(name_of(key)) for key in (*self.keys(bound), *self.chosen(bound.scope))}
        none: dict[str, Words] = {"": self.none} if self.none else {}
        return none | dict(sorted(names.items(), key=lambda each: each[1]))


class Tick(Check):
    def is_blank(self, draft: Draft) -> bool:
        return not draft.get(self.name)


class TickAgainst(Tick):
    """For what is true unless the player says otherwise: ticked, it gives false."""

    def prepare_value(self, value: Any) -> str:
        return "" if value else "on"

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        reading.places[join(value_path, self.name)] = join(path, self.name)
        values[self.name] = not draft.get(self.name)


class Ticks(Choices):
    """They keep their row, and the order in which a build lists them."""

    def is_blank(self, draft: Draft) -> bool:
        return not self.chosen(draft)

    def offered(self, bound: Bound) -> list[tuple[str, Words, bool]]:
        boxes = super().offered(bound)
        by_value = {box[0]: box for box in boxes}
        in_order = (by_value[value] for value in dict.fromkeys(self.chosen(bound.scope)))
        return [next(in_order) if box[2] else box for box in boxes]


def round_ticks(name: str, label: Words, hint: Words = "") -> Ticks:
    return Ticks(name, label, [(number, str(number)) for number in range(1, MAX_ROUNDS + 1)], hint=hint)


def damage_type(default: Words) -> Select:
    return Select("damage_type", _("Damage type"), {"": default, **DAMAGE_TYPE_NAMES}, width="wide")


def material(default: Words) -> Select:
    kinds = {
        "magical": _("Magical"),
        "silver": _("Silvered"),
        "adamantine": _("Adamantine"),
        "mundane": _("Mundane"),
    }
    return Select("material", _("Counts as"), {"": default, **kinds}, width="wide")


HAND = Select(
    "hand", _("Held in"), {"main": _("The main hand"), "both": _("Both hands"), "off": _("The off hand")}
)
FROM_LEVEL = DefaultedWhole("from_level", _("From level"), "1")
TO_LEVEL = DefaultedWhole("to_level", _("Up to level"), "20")
LEVELS: tuple[Part, ...] = (FROM_LEVEL, TO_LEVEL)
