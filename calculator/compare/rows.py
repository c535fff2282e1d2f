"""The rows of a comparison's tables."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from calculator.display.blocks import Figure
from calculator.display.numbers import MISSING, signed
from calculator.forms.parts import Entry, join
from calculator.translating import gettext as _


@dataclass(frozen=True)
class Cell:
    text: str = MISSING
    value: float | None = None
    best: bool = False
    gap: str = ""
    # The length of its bar, as a percentage of the row's largest.
    bar: str = "0"


@dataclass(frozen=True)
class FigureRow:
    key: str
    label: str
    better: str | None
    cells: Sequence[Cell]
    is_chance: bool = False

    @property
    def ranked(self) -> list[int]:
        """The places of the cells that have a value, the best first."""
        values = {at: cell.value for at, cell in enumerate(self.cells) if cell.value is not None}
        return sorted(values, key=values.__getitem__, reverse=self.better != "lower")


@dataclass(frozen=True)
class InputRow:
    """`common` is the text that most builds have; `differs` ignores builds that could not be read."""

    key: str
    label: str
    texts: Sequence[str]
    differs: bool
    common: str


def _merged(orders: Iterable[Collection[str]]) -> list[str]:
    """Every key once, each build's in its own order, and keys of one row of a form together."""
    merged: list[str] = []
    for order in orders:
        at = len(merged)
        for key in reversed(list(order)):
            if key in merged:
                at = merged.index(key)
            else:
                merged.insert(at, key)
    first_seen: dict[str, int] = {}
    paths = {key: list(accumulate(key.split("."), join)) for key in merged}
    ranks = {key: [first_seen.setdefault(path, len(first_seen)) for path in paths[key]] for key in merged}
    return sorted(merged, key=lambda key: ranks[key])


def _same(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)


def _gap(figure: Figure, base: Figure | None) -> str:
    if (
        figure.words
        or figure.value is None
        or base is None
        or base.value is None
        or _same(figure.value, base.value)
    ):
        return ""
    gap = figure.value - base.value
    if figure.is_chance:
        return _("%(gap)s points") % {"gap": signed(gap * 100, figure.places, trim=True)}
    share = f" ({signed(gap / base.value * 100, 1)}%)" if base.value > 1e-9 else ""
    return signed(gap, figure.places) + share


def figure_rows(builds: Sequence[Sequence[Figure]], baseline: int) -> list[FigureRow]:
    by_key = [{figure.key: figure for figure in figures} for figures in builds]
    rows = []
    for key in _merged(by_key):
        figures = [build.get(key) for build in by_key]
        first = next(figure for figure in figures if figure)
        values = [figure.value for figure in figures if figure and figure.value is not None]
        contested = first.better and values and not _same(min(values), max(values))
        best = (min if first.better == "lower" else max)(values) if contested else None
        base = figures[baseline] if baseline < len(figures) else None
        longest = max([*values, 1e-12])
        cells = [
            Cell(
                figure.text,
                figure.value,
                best is not None and figure.value is not None and _same(figure.value, best),
                _gap(figure, base),
                f"{max(figure.value or 0, 0) / longest * 100:.1f}",
            )
            if figure
            else Cell()
            for figure in figures
        ]
        rows.append(FigureRow(key, str(first.label), first.better, cells, first.is_chance))
    return rows


def input_rows(builds: Sequence[Sequence[Entry] | None]) -> list[InputRow]:
    by_key = [{entry.key: entry for entry in entries or ()} for entries in builds]
    rows = []
    for key in _merged(by_key):
        texts = [build[key].text if key in build else MISSING for build in by_key]
        known = [text for text, entries in zip(texts, builds, strict=True) if entries is not None]
        label = next(build[key].label for build in by_key if key in build)
        rows.append(InputRow(key, label, texts, len(set(known)) > 1, max(known, key=known.count)))
    return rows
