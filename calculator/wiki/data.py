"""A sheet for other programs: CSV and JSON, with numbers unrounded."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from django.utils.formats import get_format
from pydantic_core import to_json

from calculator.api.calculators import dump_result
from calculator.compare.rows import Cell
from calculator.display.numbers import MISSING
from calculator.system import Guide
from calculator.translating import gettext as _
from calculator.wiki.sheet import Sheet, one_line

# A spreadsheet of another language splits at the other separator, whatever the quotes, so a cell can
# also start there. Some take the full-width signs too.
_FORMULA_START = re.compile(r'(?:^|(?<=[,;]))(?="*[=+\-@＝＋－＠])')
_PLAIN_NUMBER = re.compile(r"-?[0-9]+([.,][0-9]+)?")
# A figure shown as one number, however rounded: 1,200.50, 65%, >99.99%, 1.2×10⁻⁷%.
_ONE_NUMBER = re.compile(r"[−>]?[0-9][0-9.,\u00a0]*(×10[⁻⁰¹²³⁴-⁹]+)?%?")


def guarded(text: str) -> str:
    """A spreadsheet would run such a cell as a formula."""
    return _FORMULA_START.sub("'", one_line(text))


def _input(text: str) -> str:
    return "" if text == MISSING else text if _PLAIN_NUMBER.fullmatch(text) else guarded(text)


def score(cell: Cell) -> str:
    if cell.value is None or not _ONE_NUMBER.fullmatch(cell.text):
        return _input(cell.text)
    number = f"{cell.value * 100:.12g}%" if cell.text.endswith("%") else f"{cell.value:.12g}"
    return number.replace(".", get_format("DECIMAL_SEPARATOR"))


def as_csv(rows: Iterable[Iterable[str]]) -> str:
    """In the dialect that spreadsheets of this language open. Texts must be `guarded`."""
    written, delimiter = io.StringIO(), ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    csv.writer(written, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(rows)
    # Without the byte-order mark Excel misreads Cyrillic.
    return "\ufeff" + written.getvalue()


def _guide_cell(text: str) -> str:
    return "" if text == MISSING else guarded(text)


def write_csv(sheet: Sheet) -> str:
    """One table with a column for each build, and below it a character's level guide."""
    builds = sheet.builds
    rows = [(_("Build"), [guarded(build.name) for build in builds])]
    if any(build.absence for build in builds):
        rows.append((_("Why there are no figures"), [guarded(build.absence) for build in builds]))
    rows += [(row.label, [score(cell) for cell in row.cells]) for row in sheet.figures]
    conditions = [" · ".join(filter(None, [sheet.conditions, build.conditions])) for build in builds]
    if any(conditions):
        rows.append((_("Conditions"), [guarded(text) for text in conditions]))
    rows += [(entry.label, [_input(entry.text)] * len(builds)) for entry in sheet.shared]
    rows += [(row.label, [_input(text) for text in row.texts]) for row in sheet.inputs]
    rows.append((_("Link"), [build.link for build in builds]))
    if not sheet.is_build:
        rows.append((sheet.saved.name, [sheet.links.source, *[""] * (len(builds) - 1)]))
    lines = [[guarded(label), *cells] for label, cells in rows]
    if guide := sheet.guide:
        lines += [
            [],
            *([_guide_cell(str(text)) for text in row] for row in (guide.table.head, *guide.table.rows)),
        ]
    return as_csv(lines)


def _figures(sheet: Sheet, index: int) -> list[dict[str, Any]]:
    return [
        {"label": row.label, "text": row.cells[index].text, "value": row.cells[index].value}
        for row in sheet.figures
        if not sheet.builds[index].absence
    ]


def _guide(guide: Guide) -> dict[str, Any]:
    head, *rows = ([str(text) for text in row] for row in (guide.table.head, *guide.table.rows))
    return {"head": head, "rows": rows, "notes": list(guide.notes)}


def write_json(sheet: Sheet) -> str:
    saved = sheet.saved
    data: dict[str, Any] = {
        "id": saved.id,
        "kind": saved.kind,
        "system": saved.system.slug,
        "name": saved.name,
        "notes": saved.notes,
        "author": saved.author,
        "revision": saved.revision,
        "url": sheet.links.source,
        "format": saved.format,
        "inputs": saved.data,
    }
    if sheet.is_build:
        absence = sheet.builds[0].absence
        results = None if absence else dump_result(saved.system, saved.inputs, sheet.result)
        data |= {"figures": _figures(sheet, 0), "results": results, "error": absence or None}
        data["guide"] = sheet.guide and _guide(sheet.guide)
    else:
        data["builds"] = [
            {
                "name": build.name,
                "url": build.link or None,
                "figures": _figures(sheet, index),
                "error": build.absence or None,
            }
            for index, build in enumerate(sheet.builds)
        ]
    return to_json(data, inf_nan_mode="null").decode() + "\n"
