"""The pieces that results are built from. They hold finished text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from markupsafe import Markup

from calculator.display.macros import draw
from calculator.display.numbers import MISSING, number, percent, signed
from calculator.display.words import Words
from calculator.translating import gettext as _
from rules.gains import Gain


class Block(Protocol):
    @property
    def html(self) -> Markup: ...


def html_of(blocks: Iterable[Block]) -> Markup:
    return Markup("\n").join([block.html for block in blocks])


@dataclass(frozen=True)
class Figure:
    """A key number. `key` matches it across the builds of a comparison."""

    key: str
    label: Words
    value: float | None
    places: int = 2
    is_chance: bool = False
    better: Literal["higher", "lower"] | None = "higher"
    # Shown in place of the number: a range, or who moves first.
    words: str = ""

    @property
    def text(self) -> str:
        return self.words or (percent if self.is_chance else number)(self.value, self.places)


@dataclass(frozen=True)
class Heading:
    """Whose figures they are, and what they are measured under."""

    who: str
    conditions: Sequence[str]

    @property
    def html(self) -> Markup:
        return draw("display/blocks.html#heading", self)


@dataclass(frozen=True)
class Headline:
    figures: Sequence[Figure]

    @property
    def html(self) -> Markup:
        return draw("display/blocks.html#headline", self)


@dataclass(frozen=True)
class Text:
    text: Words
    tone: Literal["plain", "note", "hint", "warning", "heading"] = "plain"

    @property
    def html(self) -> Markup:
        return draw("display/blocks.html#text", self)


@dataclass(frozen=True)
class Table:
    """The first cell of a row is its heading. `marked` is the index of the row to highlight."""

    caption: Words
    head: Sequence[Words]
    rows: Sequence[Sequence[Words]]
    marked: int | None = None

    @property
    def html(self) -> Markup:
        return draw("display/blocks.html#table", self)


@dataclass(frozen=True)
class WorkingLine:
    """`label`: `arithmetic` = `value`."""

    label: Words
    arithmetic: str
    value: str


@dataclass(frozen=True)
class WorkingLines:
    lines: Sequence[WorkingLine]
    heading: Words = ""

    @property
    def html(self) -> Markup:
        return draw("display/blocks.html#working_lines", self)


@dataclass(frozen=True)
class Panel:
    """A folding part of the results. Its `id` keeps it open across updates."""

    id: str
    title: Words
    blocks: Sequence[Block]
    open: bool = True

    @property
    def html(self) -> Markup:
        return draw("display/blocks.html#panel", self)


@dataclass(frozen=True)
class SlowPanel:
    """A panel that loads on a request of its own, once typing pauses."""

    id: str
    title: Words
    address: str
    link: str
    open: bool = False

    @property
    def html(self) -> Markup:
        return draw("display/blocks.html#slow_panel", self)


def gains_table(gains: Sequence[Gain], labels: Mapping[str, Words], measure: Words, places: int = 2) -> Table:
    rows = []
    for gain in gains:
        before = gain.value - gain.gain
        share = signed(gain.gain / before * 100, 1) + "%" if before > 1e-9 else MISSING
        rows.append([labels[gain.change], number(gain.value, places), signed(gain.gain, places), share])
    best = 0 if gains and gains[0].gain > 1e-9 else None
    return Table(_("What gains most"), [_("Change"), measure, _("Gain"), _("Relative gain")], rows, best)
