"""Levels 1 to 20 on one page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from django.utils.translation import pgettext
from markupsafe import Markup

from calculator.catalog.names.characters import label
from calculator.display.blocks import Block, Table, Text
from calculator.display.charts import Chart
from calculator.display.macros import draw
from calculator.display.numbers import numbers, percents
from calculator.display.sketches import Sketch, Values, unfinished
from calculator.display.words import Words, word
from calculator.games.dnd5e.messages import MESSAGES
from calculator.games.dnd5e.results import baseline
from calculator.games.dnd5e.results.charts import Curve, levels_chart
from calculator.games.dnd5e.results.naming import class_name, increase_name, own_name, weapon_name
from calculator.games.dnd5e.results.summary import defences, terms
from calculator.games.dnd5e.words import DAMAGE_PER_ROUND, in_runs
from calculator.system import Guide
from calculator.translating import gettext as _
from rules import dnd5e
from rules.budget import Budget
from rules.dnd5e import TYPICAL_AC, TYPICAL_SAVES, Build, Levels, Option, Step, Target, Trigger
from rules.dnd5e.by_level import EVERY_LEVEL
from rules.dnd5e.character.analysis import Gained, gained_by_level
from rules.dnd5e.character.expansion import sheet
from rules.dnd5e.character.model import Character
from rules.dnd5e.character.sheet import Sheet
from rules.errors import Notice

TYPICAL_SAVE_FORMULAS = dict.fromkeys(TYPICAL_SAVES, "@typical_save")


@dataclass(frozen=True)
class _GuideTable:
    """On a phone, what a level brings goes under its figures."""

    table: Table
    has_gains: bool

    @property
    def html(self) -> Markup:
        return draw("dnd5e/results.html#guide", self)


def _brings(character: Character, gained: Gained) -> Iterator[str]:
    if len({entry.class_ for entry in character.classes}) > 1:
        yield f"{class_name(character, gained.class_key)} {gained.class_level}"
    yield from (label(key) for key in filter(None, (gained.subclass, *gained.traits)))
    yield from (f"{label(key)}\u00a0↑" for key in gained.improved)
    yield increase_name(gained.increase)
    yield from (label(key) for key in gained.spells)
    yield from (weapon_name(character.weapons[index]) for index in gained.weapons)


def _grows(before: Sheet, now: Sheet) -> Iterator[str]:
    """What rises without being a trait."""
    if now.proficiency > before.proficiency:
        yield _("proficiency +%(bonus)s") % {"bonus": now.proficiency}
    was, highest = (max(sum(map(bool, each.slots)), each.pact_level) for each in (before, now))
    if highest > was:
        yield _("slots of level %(level)s") % {"level": highest}


def _typed_gains(build: Build, level: int) -> Iterator[str]:
    parts: list[Step | Trigger | Option] = [*build.steps, *build.triggers, *build.options]
    yield from (own_name(part.key, part.name) for part in parts if 1 < part.from_level == level)
    for feature in build.features:
        if feature.enabled and 1 < feature.from_level == level:
            yield feature.label or label(feature.rule or "")


def _gains(build: Build) -> list[str]:
    names = [list(_typed_gains(build, level)) for level in EVERY_LEVEL]
    if character := build.character:
        for gained in gained_by_level(character):
            names[gained.level - 1][:0] = _brings(character, gained)
        for before, now in pairwise(sheet(character, level) for level in EVERY_LEVEL):
            names[now.level - 1] += _grows(before, now)
    return [", ".join(dict.fromkeys(filter(None, each))) for each in names]


def _curves(build: Build, found: Levels) -> list[Curve]:
    """Those that differ from the average."""
    average: Curve = (_("Day’s average") if build.fights > 1 else DAMAGE_PER_ROUND, found.dpr)
    others = [(_("Best first round"), found.nova), (_("At will"), found.at_will)]
    return [average, *(curve for curve in others if numbers(curve[1]) != numbers(found.dpr))]


def _level(build: Build, found: Levels, level: int) -> str:
    is_imported = build.character and not build.character.typed_holds(level)
    return f"{level}{'*' if is_imported else ''}{'≈' if level in _rough(found) else ''}"


def _rough(found: Levels) -> list[int]:
    return [level for level in found.rough if found.dpr[level - 1] is not None]


def rough_note(levels: Sequence[int]) -> str:
    return word(Notice("rough_levels", {"levels": in_runs(levels)}), MESSAGES)


def _table(build: Build, found: Levels, gains: Sequence[str]) -> Table:
    character = build.character
    curves = _curves(build, found)
    if character:
        curves[1:] = [(_("Best first round"), found.nova), (_("At will"), found.at_will)]
    pairs = zip(found.dpr, baseline.by_level(), strict=True)
    shares = [round(dpr / base, 6) if dpr is not None and base else None for dpr, base in pairs]
    columns: list[tuple[Words, Sequence[str]]] = [
        (pgettext("short heading", "Level"), [_level(build, found, level) for level in EVERY_LEVEL]),
        (_("AC"), list(map(str, found.ac))),
        *((name, numbers(curve)) for name, curve in curves),
        (_("Of the baseline"), percents(shares, 0)),
    ]
    if any(gains):
        columns.append((_("Gained"), gains))
    head, cells = zip(*columns, strict=True)
    return Table(_("Damage by level"), head, list(zip(*cells, strict=True)), build.level - 1)


def left_out(name: str, curve: Values, waiting: Sequence[int]) -> Iterator[str]:
    text = _("%(name)s cannot be worked out at these levels, which are left out: %(levels)s.")
    if gaps := [str(level) for level, dpr in enumerate(curve, 1) if dpr is None and level not in waiting]:
        yield text % {"name": name, "levels": ", ".join(gaps)}


def is_fixed(build: Build) -> bool:
    """Whether some typed step has plain numbers, which no level changes."""

    def deciding(step: Step) -> str:
        return {"attack": step.bonus, "save": step.dc or "", "auto": f"{step.damage}{step.count}"}[step.kind]

    return any("@" not in deciding(step) and not step.weapon for step in build.steps)


def level_terms(target: Target, day: str) -> Iterator[str]:
    """What a chart by level is measured under."""
    if target.saves == TYPICAL_SAVE_FORMULAS:
        yield _("Each level meets the AC and the saves typical for it.")
    else:
        yield _("Each level meets the AC typical for it; the target’s saves stay as they are set.")
    if kept := list(defences(target)):
        yield _("The target keeps its defences: %(defences)s.") % {"defences": "; ".join(kept)}
    yield _("Conditions: %(terms)s.") % {"terms": day}


def _notes(build: Build, found: Levels, waiting: Sequence[int], gains: Sequence[str]) -> Iterator[str]:
    if is_fixed(build):
        yield _(
            "Plain numbers stay the same at every level while the AC rises, so this curve is true only at "
            "level %(level)s."
        ) % {"level": build.level}
    yield from left_out(_("This build"), found.dpr, waiting)
    if build.character and build.character.sheet_level:
        yield _("* An estimate: the sheet was imported at level %(level)s.") % {
            "level": build.character.sheet_level
        }
    if not found.exact:
        yield _("Some levels may be those of a simpler play; the very best play then deals slightly more.")
    if any("↑" in names for names in gains):
        yield _("↑ marks a feature that grows.")
    yield from level_terms(build.target, " · ".join(terms(build)))
    yield str(baseline.ABOUT)


def _chart(build: Build, found: Levels) -> Chart:
    return replace(levels_chart(_curves(build, found), build.level), has_table=False)


def _about_rough(found: Levels) -> list[str]:
    return [f"≈ {rough_note(rough)}"] if (rough := _rough(found)) else []


def _worked_out(build: Build, budget: Budget, so_far: Sketch | None) -> tuple[Levels, Sketch]:
    if so_far is None:
        found = dnd5e.levels(build, budget)
        return found, Sketch([found.dpr, found.nova, found.at_will], found.rough, found.rough)
    if so_far.waiting:
        some = dnd5e.levels(build, budget, so_far.waiting)
        so_far = so_far.with_answer([some.dpr, some.nova, some.at_will], some.rough)
    dpr, nova, at_will = map(tuple, so_far.curves)
    rough = tuple(so_far.rough)
    return Levels(TYPICAL_AC, dpr, (), (), nova=nova, at_will=at_will, exact=False, rough=rough), so_far


def guide(build: Build, budget: Budget, so_far: Sketch | None) -> Guide:
    (found, sketch), gains = _worked_out(build, budget, so_far), _gains(build)
    goes_on = [_("More levels are worked out each time this is asked for.")] if sketch.waiting else []
    notes = [*_about_rough(found), *goes_on, *_notes(build, found, sketch.waiting, gains)]
    return Guide(_chart(build, found), _table(build, found, gains), notes, sketch)


def _blocks(build: Build, found: Levels, sketch: Sketch) -> list[Block]:
    gains = _gains(build)
    shown: list[Block] = [
        _chart(build, found),
        *(Text(note, "warning") for note in _about_rough(found)),
        *unfinished("levels", sketch),
        _GuideTable(_table(build, found, gains), any(gains)),
    ]
    notes = list(_notes(build, found, sketch.waiting, gains))
    if is_fixed(build):
        how = _("To make it grow, write @prof+4 in place of 7, or see “Scaling by level”.")
        shown.insert(0, Text(f"{notes.pop(0)} {how}", "warning"))
    return [*shown, Text(" ".join(notes), "hint")]


def blocks(build: Build, budget: Budget) -> list[Block]:
    return _blocks(build, *_worked_out(build, budget, None))


def refined(build: Build, sketch: Sketch, budget: Budget) -> list[Block]:
    return _blocks(build, *_worked_out(build, budget, sketch))
