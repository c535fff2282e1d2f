"""The panels under a game's figures."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from calculator.display.blocks import Block, Panel, Table, Text
from calculator.display.charts import Chart, Series, likely_part
from calculator.display.numbers import signed
from calculator.display.words import Words
from calculator.games.custom.fields import label_of, value_in_words
from calculator.games.custom.figures import figure_of, is_spread, line_label, short, working
from calculator.system import Contender
from calculator.translating import gettext as _
from rules.budget import REQUEST_UNITS, Budget, OverBudget
from rules.custom import Curve, CustomInputs, CustomResult, Gains, curve, evaluate, gains
from rules.custom.game import Input, Line
from rules.custom.what_if import chart_values, round_step
from rules.dice.operators import Reals, slack

# For the chart, and again for the gains: each works the game out some twenty times, on every keystroke.
WHAT_IF_UNITS = REQUEST_UNITS / 4
_WIDEST_BARS = 300
_MOST_POINTS = 100
Rival = Contender[CustomInputs, CustomResult]


def panels_of(game: CustomInputs, result: CustomResult) -> list[Panel]:
    spread = [line for line in game.figures if is_spread(result.lines[line.name])]
    drawn = [line for line in spread if line.show == "headline"][:3] or spread[:1]
    charts = [chances_chart(line, [(line.title, result)], f"chances-{at}") for at, line in enumerate(drawn)]
    return [
        *(Panel(chart.id, chart.title, [chart]) for chart in charts),
        *(
            [Panel("working", _("How it is worked out"), [steps])]
            if (steps := working(game, result)).lines
            else []
        ),
        *_what_if_panels(game, result),
        *(
            [Panel("spread", _("How far each figure strays"), [_spread(spread, result)], open=False)]
            if spread
            else []
        ),
    ]


def chances_chart(line: Line, results: Sequence[tuple[str, CustomResult]], id: str = "chances") -> Chart:
    """Several builds, or values too close for a bar each, are drawn as the chance of reaching a value."""
    pmfs = [result.lines[line.name].pmf for _name, result in results]
    likely = [pmfs[0][at] for at, _chance in likely_part([(at, each[1]) for at, each in enumerate(pmfs[0])])]
    if (
        len(pmfs) == 1
        and likely[-1][0] - likely[0][0] <= _WIDEST_BARS
        and all(b - a >= 1 for (a, _low), (b, _high) in pairwise(likely))
    ):
        title = _("%s: the chance of each value") % line.title
        return Chart(id, title, line_label(line), [Series(line.title, likely)], "bars", is_chance=True)
    columns = [np.transpose(pmf) for pmf in pmfs]
    along = _even_steps(
        np.concatenate([values[chances[::-1].cumsum()[::-1] > 1e-5] for values, chances in columns])
    )
    series = []
    for (name, _result), (values, chances) in zip(results, columns, strict=True):
        above = np.append(chances[::-1].cumsum()[::-1], 0).clip(max=1)
        reached = above[np.searchsorted(values, along - slack(along))]
        series.append(Series(name, list(zip(along.tolist(), reached.tolist(), strict=True))))
    return Chart(
        id, _("%s: the chance of this or more") % line.title, line_label(line), series, is_chance=True
    )


def _even_steps(values: Reals) -> Reals:
    """Round numbers that span the values. A line from one value to the next would slope across a gap."""
    low, high = values.min(), values.max()
    step = round_step(max((high - low) / _MOST_POINTS, 1 if (values % 1 == 0).all() else 1e-9))
    return np.round(np.arange(np.floor(low / step), np.floor(high / step) + 2) * step, 9)


def _spread(lines: Sequence[Line], result: CustomResult) -> Table:
    rows = []
    for line in lines:
        found = result.lines[line.name]
        rows.append(
            [line_label(line), *(short(line, found, each) for each in (found.min, found.max, found.sd))]
        )
    head = [_("Figure"), _("Least"), _("Greatest"), _("Standard deviation")]
    return Table(_("How far each figure strays"), head, rows)


def _against_title(line: Line, against: Input) -> str:
    return _("%(figure)s against “%(input)s”") % {"figure": line.title, "input": against.title}


def against_block(
    line: Line, against: Input, result: CustomResult, series: Sequence[Series]
) -> Chart | Table:
    """A choice or a switch has no scale to draw along, so it gets a table."""
    title, figure = _against_title(line, against), figure_of(line, result)
    if against.kind in ("number", "percent"):
        marker = float(against.value or 0)
        return Chart(
            "against",
            title,
            label_of(against),
            series,
            is_chance=figure.is_chance,
            places=line.places,
            marker=marker,
        )
    values, columns = chart_values(against), [dict(each.points) for each in series]
    rows = [
        [
            value_in_words(against, value),
            *(replace(figure, value=column.get(value)).text for column in columns),
        ]
        for value in values
    ]
    return Table(
        title,
        [against.title, *(each.label for each in series)],
        rows,
        values.index(float(against.value or 0)),
    )


@lru_cache(maxsize=4)
def _quickly(game: CustomInputs) -> tuple[Curve | None, Gains | None]:
    """None for what does not fit beside a keystroke. One page asks for these several times."""
    drawn = found = None
    with suppress(OverBudget):
        drawn = curve(game, Budget(WHAT_IF_UNITS)) if game.axes else None
    with suppress(OverBudget):
        found = gains(game, Budget(WHAT_IF_UNITS)) if _has_gains(game) else None
    return drawn, found


def _has_gains(game: CustomInputs) -> bool:
    return bool(game.inputs) and game.figures[0].better != "neither"


def slow_parts(game: CustomInputs) -> dict[str, Words]:
    """The titles of the panels that are left to requests of their own."""
    drawn, found = _quickly(game)
    titles: dict[str, Words] = {"against": _against_title(*game.axes)} if game.axes and not drawn else {}
    return titles | {"gains": _("What gains most")} if _has_gains(game) and not found else titles


def slow_curve(game: CustomInputs, budget: Budget) -> list[Block]:
    result = evaluate(game, budget)
    try:
        drawn = curve(game, budget)
    except OverBudget:
        return [_too_much()]
    return [_curve_block(game, result, drawn)]


def slow_gains(game: CustomInputs, budget: Budget) -> list[Block]:
    result = evaluate(game, budget)
    try:
        return [_gains_block(game, result, gains(game, budget))]
    except OverBudget:
        return [_too_much()]


def own_curve(game: CustomInputs, result: CustomResult) -> Chart | Table | None:
    drawn = _quickly(game)[0]
    return _curve_block(game, result, drawn) if drawn else None


def _curve_block(game: CustomInputs, result: CustomResult, drawn: Curve) -> Chart | Table:
    assert game.axes
    return against_block(*game.axes, result, [Series(line_label(game.axes[0]), drawn.points)])


def _too_much() -> Text:
    return Text(_("This needs the game worked out many times over, which is too much work."), "hint")


def _what_if_panels(game: CustomInputs, result: CustomResult) -> Iterator[Panel]:
    drawn, found = _quickly(game)
    if drawn and game.axes:
        yield Panel("against", _against_title(*game.axes), [_curve_block(game, result, drawn)])
    if found:
        yield Panel("gains", _("What gains most"), [_gains_block(game, result, found)])


def _gains_block(game: CustomInputs, result: CustomResult, found: Gains) -> Block:
    line = game.figures[0]
    inputs, figure = {each.name: each for each in game.inputs}, figure_of(line, result)
    rows = []
    for gain in found.gains:
        each = inputs[gain.input]
        change = f"{label_of(each)}: {value_in_words(each, each.value)} → {value_in_words(each, gain.to)}"
        gap = signed(gain.gain, line.places)
        if figure.is_chance:
            gap = _("%(gap)s points") % {"gap": signed(gain.gain * 100, line.places, trim=True)}
        rows.append([change, replace(figure, value=gain.value).text, gap])
    table = Table(_("What gains most"), [_("Change"), line_label(line), _("Gain")], rows, 0)
    return table if rows else Text(_("No small change of one input improves it."), "hint")


def rival_panels(rivals: Sequence[Rival], budget: Budget) -> list[Panel]:
    """On the first build's chart and headline, for the builds whose games have the same names."""
    first = rivals[0]
    panels = []
    if len({tuple((line.name, line.formula) for line in rival.inputs.lines) for rival in rivals}) > 1:
        warning = Text(_("These builds do not all use the same formulas."), "warning")
        panels.append(Panel("formulas", _("Formulas"), [warning]))
    if first.inputs.axes and (block := _rival_curves(rivals, *first.inputs.axes, budget)):
        panels.append(Panel("against", _against_title(*first.inputs.axes), [block]))
    line = first.inputs.figures[0]
    if is_spread(first.result.lines[line.name]):
        chart = chances_chart(
            line, [(each.name, each.result) for each in rivals if line.name in each.result.lines]
        )
        panels.append(Panel(chart.id, chart.title, [chart]))
    return panels


def _rival_curves(rivals: Sequence[Rival], line: Line, against: Input, budget: Budget) -> Block | None:
    series, own_values = [], set()
    for rival in rivals:
        game = rival.inputs.model_copy(update={"chart_line": line.name, "chart_input": against.name})
        if game.axes and (game.axes[0].name, game.axes[1].name, game.axes[1].kind) == (
            line.name,
            against.name,
            against.kind,
        ):
            try:
                series.append(Series(rival.name, curve(game, budget, chart_values(against)).points))
            except OverBudget:
                return _too_much()
            own_values.add(game.axes[1].value)
    block = against_block(line, against, rivals[0].result, series)
    if len(own_values) == 1:
        return block
    return replace(block, marker=None) if isinstance(block, Chart) else replace(block, marked=None)
