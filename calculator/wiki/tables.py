"""A sheet as tables, in the four wiki markups."""

import re
import string
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

from calculator.display.numbers import MISSING
from calculator.translating import gettext as _
from calculator.wiki.sheet import Sheet, one_line

# Means nothing in any markup, so it is left bare and the source stays readable.
_NUMBER = re.compile(r"−?[0-9]+([.,\u00a0][0-9]+)*%?|—")


@dataclass(frozen=True)
class Cell:
    text: str
    bold: bool = False
    link: str = ""


@dataclass(frozen=True)
class Grid:
    caption: str
    head: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    # Inputs are folded away where the markup can do that.
    folded: bool = False


def _pairs(caption: str, heading: str, pairs: Sequence[tuple[str, str]], *, folded: bool = False) -> Grid:
    rows = [[Cell(label), Cell(text)] for label, text in pairs]
    return Grid(caption, [Cell(heading), Cell(_("Value"))], rows, folded)


def figures_grid(sheet: Sheet) -> Grid:
    if sheet.is_build:
        pairs = [(row.label, row.cells[0].text) for row in sheet.figures]
        return _pairs(sheet.saved.name, _("Result"), pairs or [(MISSING, sheet.key_numbers)])
    # A row for each build: eight long names across would not fit a wiki page.
    columns = [(row.label, [Cell(cell.text, cell.best) for cell in row.cells]) for row in sheet.figures]
    if sheet.figures and any(cell.gap for cell in sheet.figures[0].cells):
        heading = _("Gap to %(name)s") % {"name": sheet.builds[sheet.baseline].name}
        columns.insert(1, (heading, [Cell(cell.gap or MISSING) for cell in sheet.figures[0].cells]))
    if any(build.conditions for build in sheet.builds):
        columns.append((_("Conditions"), [Cell(build.conditions) for build in sheet.builds]))
    if any(build.absence for build in sheet.builds):
        columns.append((_("Why there are no figures"), [Cell(build.absence) for build in sheet.builds]))
    columns.insert(0, (_("Build"), [Cell(build.name, link=build.link) for build in sheet.builds]))
    rows = list(zip(*(cells for _heading, cells in columns), strict=True))
    return Grid(sheet.saved.name, [Cell(heading) for heading, _cells in columns], rows)


def guide_grids(sheet: Sheet) -> Iterator[Grid]:
    if sheet.guide:
        table = sheet.guide.table
        rows = [[Cell(str(text), at == table.marked) for text in row] for at, row in enumerate(table.rows)]
        yield Grid(str(table.caption), [Cell(str(title)) for title in table.head], rows)


def input_grids(sheet: Sheet) -> Iterator[Grid]:
    if sheet.shared:
        yield _pairs(_("The same for every build"), _("Input"), [(e.label, e.text) for e in sheet.shared])
    if sheet.is_build and sheet.inputs:
        yield _pairs(
            _("Inputs"), _("Input"), [(row.label, row.texts[0]) for row in sheet.inputs], folded=True
        )
    elif differing := [row for row in sheet.inputs if row.differs]:
        head = [Cell(_("Input")), *(Cell(build.name) for build in sheet.builds)]
        rows = [[Cell(row.label), *map(Cell, row.texts)] for row in differing]
        yield Grid(_("Inputs that differ"), head, rows, folded=True)


class Markup(ABC):
    @abstractmethod
    def literal(self, text: str) -> str:
        """Markup that shows exactly `text`."""

    @abstractmethod
    def bold(self, marked: str) -> str: ...

    @abstractmethod
    def link(self, address: str, marked: str) -> str: ...

    @abstractmethod
    def table(self, grid: Grid) -> list[str]:
        """Its lines."""

    def cell(self, cell: Cell) -> str:
        text = one_line(cell.text) or MISSING
        marked = text if _NUMBER.fullmatch(text) else self.literal(text)
        marked = self.link(cell.link, marked) if cell.link else marked
        return self.bold(marked) if cell.bold else marked

    def cells(self, cells: Sequence[Cell], between: str) -> str:
        return between.join(map(self.cell, cells))

    def write(self, sheet: Sheet) -> str:
        def tables(grids: Iterable[Grid]) -> list[str]:
            return ["\n".join(self.table(grid)) for grid in grids]

        def lines(*texts: str) -> list[str]:
            return [self.literal(one_line(text)) for text in texts if text]

        parts = [
            *tables([figures_grid(sheet)]),
            *lines(sheet.lead, sheet.conditions and f"{_('Conditions')}: {sheet.conditions}"),
            *tables(guide_grids(sheet)),
            *lines(" ".join(sheet.guide.notes) if sheet.guide else ""),
            *tables(input_grids(sheet)),
            *lines(*sheet.warnings),
            self.link(sheet.links.source, self.literal(sheet.subtitle)),
        ]
        return "\n\n".join(parts) + "\n"


class MediaWiki(Markup):
    def literal(self, text: str) -> str:
        return f"<nowiki>{escape(text, quote=False)}</nowiki>"

    def bold(self, marked: str) -> str:
        return f"'''{marked}'''"

    def link(self, address: str, marked: str) -> str:
        return f"[{address} {marked}]"

    def table(self, grid: Grid) -> list[str]:
        lines = [
            f'{{| class="wikitable{" mw-collapsible mw-collapsed" if grid.folded else ""}"',
            f"|+ {self.literal(grid.caption)}",
            f"! {self.cells(grid.head, ' !! ')}",
        ]
        for row in grid.rows:
            lines += ["|-", f"| {self.cells(row, ' || ')}"]
        return [*lines, "|}"]


class DokuWiki(Markup):
    def literal(self, text: str) -> str:
        # There are no entities here, so a literal closing tag is split over two spans.
        return "<nowiki>" + re.sub(r"(?i)(</no)(wiki>)", r"\1</nowiki><nowiki>\2", text) + "</nowiki>"

    def bold(self, marked: str) -> str:
        return f"**{marked}**"

    def link(self, address: str, marked: str) -> str:
        """A label cannot be escaped, so it is fixed and the text stands beside it."""
        return f"{marked} ([[{address}|Critlab]])"

    def table(self, grid: Grid) -> list[str]:
        rows = [f"| {self.cells(row, ' | ')} |" for row in grid.rows]
        return [self.bold(self.literal(grid.caption)), "", f"^ {self.cells(grid.head, ' ^ ')} ^", *rows]


class Markdown(Markup):
    _ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in string.punctuation})

    def literal(self, text: str) -> str:
        return text.translate(self._ESCAPES)

    def bold(self, marked: str) -> str:
        return f"**{marked}**"

    def link(self, address: str, marked: str) -> str:
        return f"[{marked}]({address})"

    def table(self, grid: Grid) -> list[str]:
        head, *rows = (f"| {self.cells(row, ' | ')} |" for row in (grid.head, *grid.rows))
        return [self.bold(self.literal(grid.caption)), "", head, "|" + " --- |" * len(grid.head), *rows]


class BBCode(Markup):
    def literal(self, text: str) -> str:
        """Forums share no escape, so brackets become their full-width twins."""
        return text.replace("[", "［").replace("]", "］")

    def bold(self, marked: str) -> str:
        return f"[b]{marked}[/b]"

    def link(self, address: str, marked: str) -> str:
        return f"[url={address}]{marked}[/url]"

    def table(self, grid: Grid) -> list[str]:
        head = f"[tr][th]{self.cells(grid.head, '[/th][th]')}[/th][/tr]"
        rows = [f"[tr][td]{self.cells(row, '[/td][td]')}[/td][/tr]" for row in grid.rows]
        return [self.bold(self.literal(grid.caption)), "[table]", head, *rows, "[/table]"]
