"""Damage round by round, with the rests and what is spent."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from calculator.display.blocks import Block, Text
from calculator.display.charts import REFERENCE, Chart, Series
from calculator.display.numbers import number, numbers
from calculator.display.words import Words
from calculator.games.dnd5e.results.naming import part_name
from calculator.translating import gettext as _
from rules.dnd5e import Build, Result
from rules.dnd5e.results import ByRound

MOST_LANES = 10
# Less than this in a whole day would be an empty lane.
_RARE = 0.05


def series_of(label: Words, figures: ByRound) -> Series:
    return Series(label, list(enumerate((figure for fight in figures for figure in fight), 1)))


def day_title(builds: Sequence[Build]) -> str:
    return _("Damage through the day") if any(build.fights > 1 for build in builds) else _("Damage by round")


def day_chart(builds: Sequence[Build], series: Sequence[Series]) -> Chart:
    """Fights and rests are marked where the builds have the same day."""
    chart = Chart("day", day_title(builds), _("Round"), series, "bars")
    days = {(build.rounds, build.fights, frozenset(build.short_rests_after)) for build in builds}
    rounds, fights, rests = days.pop()
    if days or fights == 1:
        return chart

    place = _("%(fight)s, round %(round)s")

    def row_name(x: float) -> str:
        fight, within = divmod(int(x) - 1, rounds)
        return place % {"fight": fight + 1, "round": within + 1}

    rest = _("rest") if fights <= 6 else "☾"
    return replace(
        chart,
        x_label=_("Fight"),
        x_ticks=[(fight * rounds + (rounds + 1) / 2, str(fight + 1)) for fight in range(fights)],
        row_name=row_name,
        dividers=[(fight * rounds + 0.5, rest if fight in rests else "") for fight in range(1, fights)],
    )


def _lanes(result: Result) -> Iterator[Series]:
    for pool in result.spent or ():
        if pool.kind == "pool" and pool.refill != "round" and pool.uses >= _RARE:
            name = part_name(pool)
            words = {"name": name[:1].upper() + name[1:], "uses": number(pool.uses, 1, trim=True)}
            yield series_of(_("%(name)s: %(uses)s spent") % words, pool.by_round)


def is_flat(result: Result) -> bool:
    return len(set(numbers(figure for fight in result.by_round or () for figure in fight))) <= 1


def own_day_chart(build: Build, result: Result) -> Chart | None:
    """None where every round is alike and nothing is spent."""
    lanes = list(_lanes(result))
    if not result.by_round or build.rounds * build.fights == 1 or (is_flat(result) and not lanes):
        return None
    series = [series_of(_("Average damage"), result.by_round)]
    if result.at_will and number(result.at_will) != number(result.dpr):
        series.append(Series(_("At will"), [(x, result.at_will) for x, _y in series[0].points], REFERENCE))
    return replace(day_chart([build], series), lanes=lanes[:MOST_LANES])


def day_blocks(build: Build, result: Result) -> list[Block]:
    chart = own_day_chart(build, result)
    if chart is None:
        return []
    hints = []
    if any(label == "☾" for _x, label in chart.dividers):
        hints.append(_("☾ marks a short rest."))
    if chart.lanes:
        hints.append(_("Each strip shows the rounds in which that resource is spent, on average."))
    if len(chart.series) > 1:
        hints.append(_("At will is the average with nothing limited to spend."))
    return [chart, Text(" ".join(hints), "hint")] if hints else [chart]
