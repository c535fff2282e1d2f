"""The pieces that results are built from. They hold finished text: templates never see a float."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import chain
from typing import ClassVar, Literal, Protocol

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from calculator.display.numbers import MISSING, number, percent, signed
from calculator.display.words import Words
from rules.gains import Gain


class Block(Protocol):
    template: ClassVar[str]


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
class Text:
    template: ClassVar[str] = "blocks/text.html"
    text: Words
    tone: Literal["plain", "hint", "warning", "heading"] = "plain"


@dataclass(frozen=True)
class Table:
    """The first cell of a row is its heading. `marked` is the index of the row to highlight."""

    template: ClassVar[str] = "blocks/table.html"
    caption: Words
    head: Sequence[Words]
    rows: Sequence[Sequence[Words]]
    marked: int | None = None

    @property
    def body(self) -> SafeString:
        # A template loop over some hundred cells would cost more than the calculation.
        rows = [list(map(str, row)) for row in self.rows]
        whole = "".join(chain.from_iterable(rows))
        if escape(whole) != whole:
            rows = [list(map(escape, row)) for row in rows]
        lines = [
            f'<tr><th scope="row">{row[0]}</th><td>{"</td><td>".join(row[1:])}</td></tr>' for row in rows
        ]
        if self.marked is not None and self.marked < len(lines):
            lines[self.marked] = lines[self.marked].replace("<tr>", '<tr class="marked">')
        return SafeString("".join(lines))

    @property
    def headings(self) -> SafeString:
        return SafeString("".join([f'<th scope="col">{escape(str(title))}</th>' for title in self.head]))


@dataclass(frozen=True)
class WorkingLine:
    """`label`: `arithmetic` = `value`."""

    label: Words
    arithmetic: str
    value: str


@dataclass(frozen=True)
class WorkingLines:
    template: ClassVar[str] = "blocks/working.html"
    lines: Sequence[WorkingLine]
    heading: Words = ""

    @property
    def body(self) -> SafeString:
        rows = []
        for line in self.lines:
            label, sum_ = escape(str(line.label)), f"{escape(line.arithmetic)} = " if line.arithmetic else ""
            rows.append(f"<div><dt>{label}</dt><dd>{sum_}<b>{escape(line.value)}</b></dd></div>")
        return SafeString("".join(rows))


@dataclass(frozen=True)
class Panel:
    """A folding part of the results. Its `id` keeps it open across updates."""

    id: str
    title: Words
    blocks: Sequence[Block]
    open: bool = True


def gains_table(gains: Sequence[Gain], labels: Mapping[str, Words], measure: Words, places: int = 2) -> Table:
    rows = []
    for gain in gains:
        before = gain.value - gain.gain
        share = signed(gain.gain / before * 100, 1) + "%" if before > 1e-9 else MISSING
        rows.append([labels[gain.change], number(gain.value, places), signed(gain.gain, places), share])
    best = 0 if gains and gains[0].gain > 1e-9 else None
    return Table(_("What gains most"), [_("Change"), measure, _("Gain"), _("Relative gain")], rows, best)
