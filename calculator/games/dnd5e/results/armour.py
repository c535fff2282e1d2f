"""Damage by AC: its chart, and the refining of it."""

from collections.abc import Sequence

from calculator.display.blocks import Block, Text
from calculator.display.charts import Chart
from calculator.display.sketches import Sketch, Values, unfinished
from calculator.display.words import word
from calculator.games.dnd5e.messages import MESSAGES
from calculator.games.dnd5e.results.charts import HIGHEST_USUAL_AC, by_ac_chart
from calculator.games.dnd5e.words import DAMAGE_PER_ROUND, in_runs
from calculator.translating import gettext as _
from rules import dnd5e
from rules.budget import Budget
from rules.dnd5e import Build, Result
from rules.errors import Notice


def sketch_of(result: Result, curves: Sequence[Values]) -> Sketch:
    """Only the ACs that the chart shows are worth refining, and first those near the target's."""
    shown = [ac for ac in result.rough_acs if ac <= HIGHEST_USUAL_AC or result.ac > HIGHEST_USUAL_AC]
    return Sketch(curves, shown, sorted(shown, key=lambda ac: abs(ac - result.ac)))


def _curves(result: Result) -> list[Values]:
    """With the power attack and without, or else the one. There is none where nothing rolls to hit."""
    power = result.power_attack
    if power and power.by_ac_on and power.by_ac_off:
        return [power.by_ac_on, power.by_ac_off]
    rolls_to_hit = any(step.kind == "attack" and step.count for step in result.steps)
    return [result.by_ac] if result.by_ac and rolls_to_hit else []


def _chart(curves: Sequence[Values], ac: int | None) -> Chart:
    names = (_("With the power attack"), _("Without it")) if curves[1:] else (DAMAGE_PER_ROUND,)
    return by_ac_chart(list(zip(names, curves, strict=False)), ac)


def ac_chart(result: Result) -> Chart | None:
    return _chart(curves, result.ac) if (curves := _curves(result)) else None


def rough_note(acs: Sequence[int]) -> str:
    text = _("A rough estimate, which may be several percent off, or more in the largest days: AC %(acs)s.")
    return text % {"acs": in_runs(acs)}


def _blocks(sketch: Sketch, ac: int | None, is_estimate: bool) -> list[Block]:
    chart = _chart(sketch.curves, ac)
    if sketch.rough:
        return [chart, Text(rough_note(sketch.rough), "warning"), *unfinished("by-ac", sketch)]
    return [chart, Text(word(Notice("estimated_by_ac"), MESSAGES), "hint")] if is_estimate else [chart]


def blocks(result: Result) -> list[Block]:
    curves = _curves(result)
    is_estimate = any(each.code in ("estimated_by_ac", "rough_by_ac") for each in result.warnings)
    return _blocks(sketch_of(result, curves), result.ac, is_estimate) if curves else []


def refined(build: Build, sketch: Sketch, budget: Budget) -> list[Block]:
    found = dnd5e.by_ac(build, budget, sketch.waiting)
    curves = [found.on, found.off] if found.on and found.off else [found.dpr]
    return _blocks(sketch.with_answer(curves, found.rough), found.ac, is_estimate=True)
