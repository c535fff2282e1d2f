"""Several monsters side by side."""

from collections.abc import Iterator, Sequence

from django.utils.translation import pgettext

from calculator.display.blocks import Figure, Panel, Table
from calculator.display.charts import Chart, Series
from calculator.display.numbers import number
from calculator.games.league17 import words
from calculator.games.league17.panels import CHART_LEVELS
from calculator.system import Contender
from calculator.translating import gettext as _
from rules.league17 import STATS, Battle, Result, growth
from rules.league17.terms import Stat

Contenders = Sequence[Contender[Battle, Result]]


def battle_figures(result: Result) -> list[Figure]:
    """The same rows for every monster, empty where it has no opponent or no damaging move."""
    order, order_words = {
        "monster": (1, pgettext("moves first", "yes")),
        "tie": (0.5, pgettext("moves first", "tie")),
        "opponent": (0, pgettext("moves first", "no")),
        None: (None, ""),
    }[result.moves_first]
    damage = result.damage
    return [
        Figure("battle_speed", _("Speed in battle"), result.battle_stats["spe"], 1),
        Figure("moves_first", _("Moves first"), order, 1, words=order_words),
        Figure("hit_chance", words.HIT_CHANCE, result.hit_chance, is_chance=True),
        Figure("crit_chance", words.CRIT_CHANCE, result.crit_chance, is_chance=True),
        Figure("per_turn", _("Estimated damage per turn"), damage.per_turn if damage else None, 1),
    ]


def _ranking(contenders: Contenders) -> Table:
    def cells(stat: Stat) -> Iterator[str]:
        values = [contender.result.battle_stats[stat] for contender in contenders]
        for value in values:
            place = 1 + sum(other > value for other in values)
            yield _("%(value)s (no. %(place)s)") % {"value": number(value, trim=True), "place": place}

    return Table(
        _("Battle stats, ranked one by one"),
        [words.STAT, *(contender.name for contender in contenders)],
        [[words.STAT_NAMES[stat], *cells(stat)] for stat in STATS],
    )


def compare_panels(contenders: Contenders) -> Iterator[Panel]:
    ranking = _ranking(contenders)
    yield Panel("ranking", ranking.caption, [ranking])
    knock_outs = [
        Series(contender.name, list(enumerate(damage.knock_out_by_turn, start=1)))
        for contender in contenders
        if (damage := contender.result.damage)
    ]
    if knock_outs:
        title = _("Chance of a knock-out by each turn")
        yield Panel(
            "knock-outs", title, [Chart("knock-outs", title, _("By turn"), knock_outs, is_chance=True)]
        )
    grown = [(contender.name, growth(contender.inputs.monster, CHART_LEVELS)) for contender in contenders]
    for stat in STATS:
        title = _("%(stat)s by level") % {"stat": words.STAT_NAMES[stat]}
        series = [
            Series(name, [(level, stats[stat]) for level, stats in levels.items()]) for name, levels in grown
        ]
        chart = Chart(f"growth-{stat}", title, _("Level"), series, places=0)
        yield Panel(chart.id, title, [chart], open=stat == "spe")
