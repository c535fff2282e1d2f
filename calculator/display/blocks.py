"""The pieces that results are built from.

They hold finished text and write their own markup, since templates would cost more than the calculation.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import chain
from typing import Literal, Protocol

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from calculator.display.markup import as_text, fetched, folded
from calculator.display.numbers import MISSING, number, percent, signed
from calculator.display.words import Words
from rules.gains import Gain


class Block(Protocol):
    @property
    def html(self) -> SafeString: ...


def html_of(blocks: Iterable[Block]) -> SafeString:
    return SafeString("\n".join([block.html for block in blocks]))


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
class Headline:
    figures: Sequence[Figure]

    @property
    def html(self) -> SafeString:
        items = "".join(
            f'<div data-figure="{as_text(figure.key)}">'
            f"<dt>{as_text(figure.label)}</dt><dd>{as_text(figure.text)}</dd></div>"
            for figure in self.figures
        )
        return SafeString(f'<dl class="figures">{items}</dl>')


@dataclass(frozen=True)
class Text:
    text: Words
    tone: Literal["plain", "note", "hint", "warning", "heading"] = "plain"

    @property
    def html(self) -> SafeString:
        if self.tone == "heading":
            return SafeString(f'<h2 class="subheading">{as_text(self.text)}</h2>')
        style = "notice warning" if self.tone == "warning" else self.tone
        return SafeString(f'<p class="{style}">{as_text(self.text)}</p>')


@dataclass(frozen=True)
class Table:
    """The first cell of a row is its heading. `marked` is the index of the row to highlight."""

    caption: Words
    head: Sequence[Words]
    rows: Sequence[Sequence[Words]]
    marked: int | None = None

    @property
    def html(self) -> SafeString:
        caption = as_text(self.caption)
        head = "".join([f'<th scope="col">{as_text(title)}</th>' for title in self.head])
        return SafeString(
            f'<div class="table" tabindex="0" role="group" aria-label="{caption}"><table>'
            f'<caption class="visually-hidden">{caption}</caption>'
            f"<thead><tr>{head}</tr></thead><tbody>{self._body()}</tbody></table></div>"
        )

    def _body(self) -> str:
        # Most tables hold only numbers, so their cells are looked over together before any is escaped.
        rows = [list(map(str, row)) for row in self.rows]
        whole = "".join(chain.from_iterable(rows))
        if escape(whole) != whole:
            rows = [list(map(escape, row)) for row in rows]
        lines = [
            f'<tr><th scope="row">{row[0]}</th><td>{"</td><td>".join(row[1:])}</td></tr>' for row in rows
        ]
        if self.marked is not None and self.marked < len(lines):
            lines[self.marked] = lines[self.marked].replace("<tr>", '<tr class="marked">')
        return "".join(lines)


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
    def html(self) -> SafeString:
        rows = []
        for line in self.lines:
            label, sum_ = as_text(line.label), f"{as_text(line.arithmetic)} = " if line.arithmetic else ""
            rows.append(f"<div><dt>{label}</dt><dd>{sum_}<b>{as_text(line.value)}</b></dd></div>")
        heading = Text(self.heading, "heading").html if self.heading else ""
        return SafeString(f'{heading}<dl class="working">{"".join(rows)}</dl>')


@dataclass(frozen=True)
class Panel:
    """A folding part of the results. Its `id` keeps it open across updates."""

    id: str
    title: Words
    blocks: Sequence[Block]
    open: bool = True

    @property
    def html(self) -> SafeString:
        return folded("card", f"panel-{self.id}", self.title, html_of(self.blocks), is_open=self.open)


@dataclass(frozen=True)
class SlowPanel:
    """A panel that loads on a request of its own, once typing pauses."""

    id: str
    title: Words
    address: str
    link: str
    open: bool = False

    @property
    def html(self) -> SafeString:
        inside = fetched(self.address, self.link, delay=200)
        return folded("card", f"extra-{self.id}", self.title, inside, is_open=self.open)


def gains_table(gains: Sequence[Gain], labels: Mapping[str, Words], measure: Words, places: int = 2) -> Table:
    rows = []
    for gain in gains:
        before = gain.value - gain.gain
        share = signed(gain.gain / before * 100, 1) + "%" if before > 1e-9 else MISSING
        rows.append([labels[gain.change], number(gain.value, places), signed(gain.gain, places), share])
    best = 0 if gains and gains[0].gain > 1e-9 else None
    return Table(_("What gains most"), [_("Change"), measure, _("Gain"), _("Relative gain")], rows, best)
