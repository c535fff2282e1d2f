"""A comparison's slow charts: by level, and by AC where the builds' own results will not do."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from calculator.display.blocks import Block, Text
from calculator.display.sketches import Sketch
from calculator.games.dnd5e.results import armour, baseline, guide
from calculator.games.dnd5e.results.charts import HIGHEST_USUAL_AC, levels_chart
from calculator.games.dnd5e.results.comparing import by_ac, is_slow_by_ac, shared
from calculator.games.dnd5e.results.formulas import target_as_numbers
from calculator.games.dnd5e.results.leads import leads_by_level
from calculator.games.dnd5e.results.summary import SHARED_OTHERWISE, SIMPLER_PLAY, defences, terms
from calculator.system import Contender, Measured, Overlay
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules import dnd5e
from rules.budget import Budget
from rules.dnd5e import Build, Result, Target
from rules.dnd5e.main_target import main_by_ac, reaches_others


def _typical(target: Target) -> Target:
    """Shared saves are one level's numbers, which would flatter a caster at the higher ones."""
    return target.model_copy(update={"saves": guide.TYPICAL_SAVE_FORMULAS})


def _at_levels(build: Build, budget: Budget, only: Sequence[int] = ()) -> dnd5e.Levels:
    return dnd5e.levels(build.model_copy(update={"target": _typical(build.target)}), budget, only)


def _at_every_level(build: Build, budget: Budget) -> Sketch:
    found = _at_levels(build, budget)
    return Sketch([found.dpr_main], found.rough, found.rough)


def _at_more_levels(build: Build, sketch: Sketch, budget: Budget) -> Sketch:
    found = _at_levels(build, budget, sketch.waiting)
    return sketch.with_answer([found.dpr_main], found.rough)


def _at_every_ac(build: Build, budget: Budget) -> Sketch:
    if reaches_others(build):
        dprs, rough = main_by_ac(build, HIGHEST_USUAL_AC, budget)
        return Sketch([dprs], sorted(rough), rough)
    result = dnd5e.evaluate(build, budget, ["by_ac"])
    return armour.sketch_of(result, [result.by_ac] if result.by_ac else [])


def _at_more_acs(build: Build, sketch: Sketch, budget: Budget) -> Sketch:
    if reaches_others(build):
        dprs, rough = main_by_ac(build, HIGHEST_USUAL_AC, budget, sketch.waiting)
        return sketch.with_answer([dprs], rough)
    found = dnd5e.by_ac(build, budget, sketch.waiting)
    return sketch.with_answer([found.dpr], found.rough)


def _rough(measured: Sequence[Measured[Build]], note: Callable[[Sequence[int]], str]) -> Iterator[Block]:
    return (Text(f"{one.name}: {note(one.sketch.rough)}", "warning") for one in measured if one.sketch.rough)


def _level_notes(measured: Sequence[Measured[Build]]) -> list[str]:
    """Defences that every build meets are said once, and otherwise with each build's day."""
    are_alike = len({tuple(defences(one.inputs.target)) for one in measured}) == 1
    each = {
        one.name: " · ".join([*(() if are_alike else defences(one.inputs.target)), *terms(one.inputs)])
        for one in measured
    }
    said = shared(set(each.values())) or "; ".join(f"{name} — {words}" for name, words in each.items())
    target = _typical(measured[0].inputs.target if are_alike else Target())
    notes = [gettext("Damage per round to the main target."), *guide.level_terms(target, said)]
    for one in measured:
        if one.inputs.character and (level := one.inputs.character.sheet_level):
            text = gettext("%(name)s was imported at level %(level)s; its other levels are estimates.")
            notes.append(text % {"name": one.name, "level": level})
    if any(one.inputs.character for one in measured):
        notes.append(str(SIMPLER_PLAY))
    return [*notes, str(baseline.ABOUT)]


def _levels(measured: Sequence[Measured[Build]]) -> list[Block]:
    curves = [(one.name, one.sketch.curves[0]) for one in measured]
    fixed = gettext("%(name)s has plain numbers, so its curve is true only at level %(level)s.")
    warnings = [
        fixed % {"name": m.name, "level": m.inputs.level} for m in measured if guide.is_fixed(m.inputs)
    ]
    for one in measured:
        warnings += guide.left_out(one.name, one.sketch.curves[0], one.sketch.waiting)
    leads = leads_by_level(curves) if len(curves) > 1 else []
    return [
        *([Text(" ".join(leads))] if leads else []),
        levels_chart(curves, shared({one.inputs.level for one in measured})),
        *(Text(warning, "warning") for warning in warnings),
        *_rough(measured, guide.rough_note),
        Text(" ".join(_level_notes(measured)), "hint"),
    ]


def _by_ac(measured: Sequence[Measured[Build]]) -> list[Block]:
    ac = shared({target_as_numbers(one.inputs).ac for one in measured})
    curves = [(one.name, one.sketch.curves[0]) for one in measured]
    marker = int(ac) if ac and ac.isdecimal() and int(ac) <= HIGHEST_USUAL_AC else None
    notes = [gettext("Damage per round to the main target.")]
    if any(one.inputs.character for one in measured):
        notes.append(str(SIMPLER_PLAY))
    if any(one.inputs.character and reaches_others(one.inputs) for one in measured):
        notes.append(str(SHARED_OTHERWISE))
    return [*by_ac(curves, marker), *_rough(measured, armour.rough_note), Text(" ".join(notes), "hint")]


OVERLAYS: Mapping[str, Overlay[Build]] = {
    "levels": Overlay(_("Damage by level"), _at_every_level, _at_more_levels, _levels),
    "by-ac": Overlay(_("Damage by AC"), _at_every_ac, _at_more_acs, _by_ac),
}


def overlays_for(entrants: Sequence[Contender[Build, Result]]) -> Mapping[str, Overlay[Build]]:
    found = {"levels": replace(OVERLAYS["levels"], first=any(each.inputs.character for each in entrants))}
    return found | ({"by-ac": OVERLAYS["by-ac"]} if is_slow_by_ac(entrants) else {})
