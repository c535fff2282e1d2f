"""A CSV file as spreadsheets save it: any usual separator, a title above the header, empty rows."""

import csv
import io
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from calculator.catalog.search import fold

MAX_ROWS = 5000
MAX_TITLE_ROWS = 20


class FileRefused(Exception):
    """`args` holds one sentence for each fault."""


@dataclass(frozen=True)
class Sheet:
    # By row number as a spreadsheet shows it; each row by column, without its empty cells.
    rows: Mapping[int, Mapping[str, str]]
    unused_columns: tuple[str, ...]


def _heading(cell: str) -> str:
    return fold(cell).replace(" ", "")


def _rows(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    number = 0
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    try:
        for number, cells in enumerate(reader, start=1):
            yield number, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise FileRefused(f"row {number + 1}: check its quotation marks ({error})") from None


def _header(text: str, columns: Mapping[str, str], required: Collection[str]) -> tuple[str, int, list[str]]:
    """The separator, number and cells of the early row that names the most columns."""
    top = "".join(text.splitlines(keepends=True)[:MAX_TITLE_ROWS])
    candidates = [(mark, number, cells) for mark in ",;\t|" for number, cells in _rows(top, mark, False)]
    if not candidates:
        raise FileRefused("the file is empty")

    def named(cells: list[str]) -> set[str]:
        return {columns[_heading(cell)] for cell in cells if _heading(cell) in columns}

    best = max(candidates, key=lambda candidate: len(named(candidate[2])))
    if missing := [column for column in required if column not in named(best[2])]:
        place = f"row {best[1]}: the header" if named(best[2]) else "no header row was found: the file"
        raise FileRefused(f"{place} needs a column for {', '.join(missing)}")
    return best


def read_sheet(text: str, headings: Mapping[str, Collection[str]], required: Collection[str]) -> Sheet:
    """`headings` gives each column the other headings it may go by."""
    columns = {_heading(name): column for column, others in headings.items() for name in (column, *others)}
    separator, header_row, header = _header(text, columns, required)
    order = [columns.get(_heading(cell)) for cell in header]
    if twice := [column for column in order if column and order.count(column) > 1]:
        raise FileRefused(f"row {header_row}: two columns stand for {twice[0]}")

    width = max(place for place, cell in enumerate(header, start=1) if cell)
    rows, faults = {}, []
    for number, cells in _rows(text, separator, strict=True):
        if number <= header_row or not any(cells) or cells == header:
            continue
        if any(cells[width:]):
            faults.append(f"row {number}: more cells than headings; put quotes round text with {separator!r}")
        rows[number] = {column: cell for column, cell in zip(order, cells, strict=False) if column and cell}
        if len(rows) > MAX_ROWS:
            raise FileRefused(f"the file has more than {MAX_ROWS:,} rows")
    if faults or not rows:
        raise FileRefused(*faults or ["there are no rows under the header"])
    return Sheet(rows, tuple(cell for cell, column in zip(header, order, strict=True) if cell and not column))
