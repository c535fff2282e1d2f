"""Distributions as charts and tables: exactly, at least and at most."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from calculator.display.blocks import Panel, Table
from calculator.display.charts import Chart, Series
from calculator.display.geometry import MOST_POINTS
from calculator.display.numbers import numbers, percent, percents
from calculator.display.words import Words
from calculator.translating import gettext as _
from rules.dice import Distribution

Named = tuple[str, Distribution]

_MOST_ROWS = 120
# A wide distribution is drawn without this much of each tail, which would squeeze its shape.
_TAIL = 1e-5


@dataclass(frozen=True)
class _ExactlyChart(Chart):
    """Its table has every total, where its outline may not, and is worked out only when it is shown."""

    rolls: Sequence[Named] = ()

    @cached_property
    def table(self) -> Table:
        marker = None if self.marker is None else int(self.marker)
        if len(self.rolls) == 1:
            return chance_table(self.rolls[0][1], marker)
        return _chart(self.id, self.title, _exactly, self.rolls, marker).table


def exactly_chart(rolls: Sequence[Named], marker: int | None) -> Chart:
    series = [Series(name, _outline(rolled)) for name, rolled in rolls]
    title = _("Chance to roll exactly this")
    return _ExactlyChart(
        "exactly",
        title,
        _("Total"),
        series,
        "bars",
        is_chance=True,
        marker=marker,
        table_open=len(rolls) == 1,
        rolls=rolls,
    )


def chance_panels(rolls: Sequence[Named], marker: int | None) -> list[Panel]:
    charts = [
        exactly_chart(rolls, marker),
        _chart("at-least", _("Chance to roll this or more"), _at_least, rolls, marker),
        _chart("at-most", _("Chance to roll this or less"), _at_most, rolls, marker),
    ]
    return [Panel(chart.id, chart.title, [chart], open=chart.id != "at-most") for chart in charts]


def chance_table(rolled: Distribution, marker: int | None) -> Table:
    """Every total has a row, its own or one shared with its neighbours, so the chances add up."""
    possible = rolled.values[rolled.chances > 0]
    if len(possible) <= _MOST_ROWS:
        starts = ends = possible.tolist()
    else:
        low, high = _likely(rolled)
        edges = {rolled.min, *_steps(low, high, _MOST_ROWS), high + 1, rolled.max + 1}
        if marker is not None and rolled.min < marker <= rolled.max:
            edges.add(marker)
        *starts, _past = sorted(edges)
        ends = [edge - 1 for edge in sorted(edges)[1:]]
    exactly = np.add.reduceat(rolled.chances, np.array(starts) - rolled.low).tolist()
    names = [
        first if first == last else f"{first} … {last}"
        for first, last in zip(numbers(starts, 0), numbers(ends, 0), strict=True)
    ]
    columns = [percents(column) for column in (exactly, _at_least(rolled, starts), _at_most(rolled, ends))]
    return Table(
        _("Chance of each total"),
        [_("Total"), _("Exactly"), _("At least"), _("At most")],
        list(zip(names, *columns, strict=True)),
        starts.index(marker) if marker in starts else None,
    )


def contest_panels(rolls: Sequence[Named]) -> list[Panel]:
    """Each pair, rolled against each other."""
    rows = []
    for (first_name, first), (second_name, second) in combinations(rolls, 2):
        chances = (first.beats(second), first.ties(second), second.beats(first))
        pair = _("%(first)s against %(second)s") % {"first": first_name, "second": second_name}
        rows.append([pair, *(percent(chance, trim=False) for chance in chances)])
    table = Table(_("Which rolls higher"), [_("Pair"), _("The first"), _("A tie"), _("The second")], rows)
    return [Panel("contest", table.caption, [table])] if rows else []


def _chart(
    id: str,
    title: Words,
    chances: Callable[[Distribution, Sequence[int]], list[float]],
    rolls: Sequence[Named],
    marker: int | None,
) -> Chart:
    totals = _totals([rolled for _name, rolled in rolls], marker)
    series = [Series(name, list(zip(totals, chances(rolled, totals), strict=True))) for name, rolled in rolls]
    every_total = len(totals) == totals[-1] - totals[0] + 1
    return Chart(
        id, title, _("Total"), series, "bars" if every_total else "line", is_chance=True, marker=marker
    )


def _outline(rolled: Distribution) -> list[tuple[int, float]]:
    """The likely totals; of very many, the likeliest of each stretch, so that no peak is lost."""
    low, high = _likely(rolled)
    chances = rolled.chances[low - rolled.low : high - rolled.low + 1]
    stride = math.ceil(len(chances) / MOST_POINTS)
    peaks = [
        start + int(chances[start : start + stride].argmax()) for start in range(0, len(chances), stride)
    ]
    return [(low + at, float(chances[at])) for at in peaks if chances[at]]


def _likely(rolled: Distribution) -> tuple[int, int]:
    if rolled.size <= 41:
        return rolled.min, rolled.max
    return rolled.quantile(_TAIL), -rolled.negated().quantile(_TAIL)


def _steps(low: int, high: int, most: int) -> list[int]:
    """`low`, then round numbers up to `high`."""
    least = (high - low + 1) / most
    power = 10 ** max(0, math.floor(math.log10(least)))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    return [low, *range((low // step + 1) * step, high + 1, step)]


def _totals(rolls: Sequence[Distribution], marker: int | None) -> list[int]:
    """Where the running chances are shown, alike for every roll."""
    ends = sorted(end for rolled in rolls for end in _likely(rolled))
    totals = {*_steps(ends[0], ends[-1], _MOST_ROWS), *ends}
    return sorted(totals | {marker} if marker is not None and ends[0] <= marker <= ends[-1] else totals)


def _exactly(rolled: Distribution, totals: Sequence[int]) -> list[float]:
    return [
        float(rolled.chances[total - rolled.low]) if rolled.min <= total <= rolled.max else 0
        for total in totals
    ]


def _at_most(rolled: Distribution, totals: Sequence[int]) -> list[float]:
    running = np.concatenate(([0.0], rolled.chances.cumsum()[:-1].clip(max=1), [1.0]))
    return [float(chance) for chance in running.take(np.array(totals) - rolled.low + 1, mode="clip")]


def _at_least(rolled: Distribution, totals: Sequence[int]) -> list[float]:
    return _at_most(rolled.negated(), [-total for total in totals])
