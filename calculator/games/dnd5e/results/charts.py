"""The charts that a build's page, its card and a comparison share."""

from collections.abc import Sequence
from dataclasses import replace

from calculator.display.charts import REFERENCE, Chart, Series, likely_part
from calculator.display.words import Words
from calculator.games.dnd5e.results import baseline
from calculator.games.dnd5e.words import ARMOUR_CLASS
from calculator.translating import gettext as _
from rules.dnd5e import Damage

# No published monster is above it; a target that is widens the chart.
HIGHEST_USUAL_AC = 30

Curve = tuple[Words, Sequence[float | None]]


def _series(curves: Sequence[Curve]) -> list[Series]:
    """Each curve starts at 1: AC 1, round 1, level 1."""
    return [
        Series(label, [(x, y) for x, y in enumerate(values, 1) if y is not None]) for label, values in curves
    ]


def by_ac_chart(curves: Sequence[Curve], ac: int | None) -> Chart:
    shown = None if ac is not None and ac > HIGHEST_USUAL_AC else HIGHEST_USUAL_AC
    series = _series([(label, values[:shown]) for label, values in curves])
    return Chart("by-ac", _("Damage by AC"), ARMOUR_CLASS, series, marker=ac)


def distribution_chart(damages: Sequence[tuple[Words, Damage]], hp: int | None, of_a_day: bool) -> Chart:
    series = []
    for label, damage in damages:
        points: list[tuple[int, float]] = likely_part(damage.pmf)
        if len(damages) > 1:
            # A line must touch the floor at totals that cannot be rolled, or it would bridge them.
            chances = dict(points)
            edges = {beside for total in chances for beside in (total - 1, total + 1) if beside >= 0}
            points = sorted((dict.fromkeys(edges, 0.0) | chances).items())
        series.append(Series(label, points))
    x_label = (
        _("Damage to the main target in the first fight")
        if of_a_day
        else _("Damage to the main target in the whole fight")
    )
    return Chart("distribution", _("Damage distribution"), x_label, series, "bars", is_chance=True, marker=hp)


def kill_chart(curves: Sequence[Curve]) -> Chart:
    return Chart(
        "kill", _("Chance of a kill by each round"), _("Round"), _series(curves), "bars", is_chance=True
    )


def levels_chart(curves: Sequence[Curve], level: int | None = None) -> Chart:
    series = _series([*curves, (baseline.NAME, baseline.by_level())])
    series[-1] = replace(series[-1], style=REFERENCE)
    ticks = [(tick, str(tick)) for tick in (1, 5, 11, 17, 20)]
    return Chart("levels", _("Damage by level"), _("Character level"), series, marker=level, x_ticks=ticks)
