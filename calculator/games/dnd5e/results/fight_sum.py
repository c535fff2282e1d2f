"""The working's last part: the steps as shown above it, plus what the fight adds, make the headline.

The build is the plain one, which the result's paths point into.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from calculator.display.blocks import WorkingLine
from calculator.display.numbers import number, plain
from calculator.games.dnd5e.results.formulas import in_words, with_numbers
from calculator.games.dnd5e.results.naming import own_name, part_name
from calculator.games.dnd5e.words import DAMAGE_PER_ROUND
from calculator.translating import gettext as _
from rules.dnd5e import Build, Change, Feature, Result, Source, variables_at

# Less than the working shows.
_NOTHING = 5e-5
_ONE_USE = ("full_damage", "attack_damage", "save_damage")


class _Term(NamedTuple):
    label: str
    arithmetic: str
    value: float


def _rounds(build: Build) -> int:
    return build.rounds * build.fights


def _started(build: Build, result: Result) -> set[str]:
    """The folded labels of the features that the best play starts."""
    used = [part.path for part in result.sources or () if part.uses]
    used += [part.path for part in result.spent or () if part.kind == "option" and part.uses]
    labels = {(_written(build, path).starts or "").casefold() for path in used} - {""}
    return labels | {
        each.label.casefold() for each in build.features if (each.part_of or "").casefold() in labels
    }


def _written(build: Build, path: str) -> Any:
    part: Any = build
    for key in path.split("."):
        part = part[int(key)] if key.isdecimal() else getattr(part, key)
    return part


def _step(build: Build, source: Source, one_use: float) -> _Term:
    step, uses = _written(build, source.path), source.uses or 0
    targets = 1 if step.kind == "attack" else step.targets
    arithmetic = f"{plain(uses)} × {plain(one_use)}"
    if targets > 1:
        arithmetic = _("%(product)s × %(targets)s (targets)") % {"product": arithmetic, "targets": targets}
    return _Term(part_name(source), arithmetic, uses * one_use * targets)


def _trigger(build: Build, source: Source, uses: float) -> _Term:
    total = source.dpr * _rounds(build)
    arithmetic = f"{plain(uses)} × {plain(total / uses)}"
    if damage := _written(build, source.path).damage:
        formula = in_words(with_numbers(damage, variables_at(build.level, build.variables)))
        words = {"product": arithmetic, "formula": formula}
        arithmetic = _("%(product)s (the average of %(formula)s, counting crits and defences)") % words
    return _Term(part_name(source), arithmetic, total)


def _terms(build: Build, result: Result) -> Iterator[_Term]:
    """What a change adds to a hit is already in its step's own lines, unless it is on only at times."""
    started = _started(build, result)
    one_use = {line.operands["path"]: line.value for line in result.working if line.id in _ONE_USE}
    for source in result.sources or ():
        if source.kind == "step" and source.uses:
            yield _step(build, source, one_use[source.path])
        elif source.kind == "trigger" and source.uses and source.dpr:
            yield _trigger(build, source, source.uses)
        elif source.kind == "change" and _written(build, source.path).repeat_in_rounds:
            yield _Term(part_name(source), _("repeated attacks"), source.dpr * _rounds(build))
        elif (
            source.kind == "change"
            and _written(build, source.path.rsplit(".", 2)[0]).label.casefold() in started
        ):
            yield _Term(
                own_name(source.key, "") or part_name(source),
                _("added while it lasts"),
                source.dpr * _rounds(build),
            )


def _does_more_than_damage(change: Change) -> bool:
    return bool(change.model_dump(exclude_defaults=True).keys() - {"damage", "key", "steps"})


def _causes(build: Build, result: Result) -> Iterator[str]:
    """What makes a step deal more or less in the fight than alone."""
    used, started = {source.path for source in result.sources or () if source.uses}, _started(build, result)
    for prefix, holder in build.holders():
        label = own_name(holder.key, "") or holder.label if isinstance(holder, Feature) else ""
        for index, trigger in enumerate(holder.triggers):
            if (
                trigger.grant or trigger.grant_on_save or trigger.rescues
            ) and f"{prefix}triggers.{index}" in used:
                yield own_name(trigger.key, trigger.name) or label or _("Trigger")
        if (
            isinstance(holder, Feature)
            and holder.label.casefold() in started
            and any(map(_does_more_than_damage, holder.changes))
        ):
            yield label
        changes = getattr(holder, "changes", ())
        if any(change.first_only and not change.count for change in changes):
            yield label or _("Feature")
    changes = [change for feature in build.features if feature.enabled for change in feature.changes]
    if any(change.repeat_in_rounds for change in changes):
        adding = {source.name for source in result.sources or () if source.kind == "change"}
        for feature in build.features:
            if feature.label in adding and not any(change.repeat_in_rounds for change in feature.changes):
                yield _("%(name)s on the repeated attacks") % {"name": feature.label or _("Feature")}
    if build.counting == "table" and (build.luck.lucky or build.luck.bountiful):
        yield _("Luck that runs out")
    if build.target.legendary_resistance and any(step.kind == "save" for step in result.steps):
        yield _("Legendary Resistance")


def fight_lines(build: Build, result: Result) -> list[WorkingLine]:
    total = result.dpr * _rounds(build)
    terms = list(_terms(build, result))
    if terms and abs(rest := total - sum(term.value for term in terms)) > _NOTHING:
        causes = ", ".join(dict.fromkeys(_causes(build, result))) or _("The rest of the fight")
        terms.append(_Term(causes, _("change to the damage of the steps above"), rest))
    first, *others = [term.value for term in terms] or [total]
    arithmetic = plain(first) + "".join(
        f" {'−' if value < 0 else '+'} {plain(abs(value))}" for value in others
    )
    if (rounds := _rounds(build)) > 1:
        arithmetic = f"({arithmetic}) ÷ {rounds}" if others else f"{arithmetic} ÷ {rounds}"
    elif not others:
        arithmetic = ""
    return [
        *(WorkingLine(term.label, term.arithmetic, plain(term.value)) for term in terms),
        WorkingLine(DAMAGE_PER_ROUND, arithmetic, number(result.dpr)),
    ]
