"""What each feature is worth, with its switch."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from django.utils.translation import pgettext

from calculator.catalog.names.characters import label
from calculator.display.blocks import Block, Table, Text
from calculator.display.numbers import MISSING, number, signed
from calculator.games.dnd5e.results import buttons
from calculator.games.dnd5e.words import named
from calculator.translating import gettext as _
from rules.dnd5e import Build
from rules.dnd5e.analysis import worths_of_features
from rules.dnd5e.character.analysis import worths_of_traits
from rules.dnd5e.character.expansion import expand, sheet
from rules.dnd5e.trials import Trials
from rules.errors import RuleError


class _Row(NamedTuple):
    """`other` is the damage with the switch the other way."""

    name: str
    which: str | int
    is_on: bool
    other: float | None = None
    worth: float | None = None


def _feature_name(build: Build, index: int) -> str:
    feature = build.features[index]
    return feature.label or (label(feature.rule) if feature.rule else named(f"features.{index}", ""))


def _switched_on(build: Build, dpr: float, trials: Trials) -> Iterator[_Row]:
    """What is on but was not measured keeps its row, and so its switch."""
    wanted = [
        index for index, each in enumerate(build.features) if each.enabled and each.holds_at(build.level)
    ]
    worths = {each.index: each for each in worths_of_features(build, dpr, trials)}
    for index in wanted:
        figures = (worths[index].dpr_without, worths[index].worth) if index in worths else ()
        yield _Row(_feature_name(build, index), index, True, *figures)
    if build.character:
        measured = worths_of_traits(build, dpr, trials)
        yield from (_Row(label(each.key), each.key, True, each.dpr_without, each.worth) for each in measured)
        expansion = expand(build)
        assert expansion.sheet
        known = {*(each.key for each in measured), *build.character.off}
        held = (*expansion.sheet.features, *expansion.sheet.spells)
        yield from (_Row(label(key), key, True) for key in held if key in expansion.used and key not in known)


def _restored(build: Build) -> Iterator[tuple[str, str | int, Build]]:
    """Each thing that is off, and the build with it on."""
    for index, feature in enumerate(build.features):
        if not feature.enabled and feature.holds_at(build.level):
            features = list(build.features)
            features[index] = feature.model_copy(update={"enabled": True})
            yield _feature_name(build, index), index, build.model_copy(update={"features": tuple(features)})
    if character := build.character:
        whole = sheet(character.model_copy(update={"off": ()}), build.level)
        for key in dict.fromkeys(key for key in character.off if key in (*whole.features, *whole.spells)):
            on = character.model_copy(update={"off": tuple(each for each in character.off if each != key)})
            yield label(key), key, build.model_copy(update={"character": on})


def _switched_off(build: Build, dpr: float, trials: Trials) -> Iterator[_Row]:
    for name, which, restored in _restored(build):
        row = _Row(name, which, False)
        with suppress(RuleError):
            other = trials.dpr(restored)
            row = _Row(name, which, False, other, other - dpr)
        yield row


def _table(title: str, other: str, rows: list[_Row]) -> Table:
    cells = [
        [
            row.name,
            number(row.other),
            MISSING if row.worth is None else signed(row.worth),
            buttons.switch(row.name, row.which, on=not row.is_on),
        ]
        for row in sorted(rows, key=lambda row: -(row.worth or 0))
    ]
    return Table(title, [_("Feature"), other, _("Worth"), buttons.heading(_("Switch"))], cells)


def blocks(build: Build, trials: Trials) -> list[Block]:
    dpr = trials.dpr(build)
    on, off = list(_switched_on(build, dpr, trials)), list(_switched_off(build, dpr, trials))
    found: list[Block] = [Text(_("In damage per round."), "hint")] if on or off else []
    if on:
        hint = _("Each is switched off alone. Features help one another, so these need not add up.")
        found += [
            _table(_("What each feature is worth"), pgettext("a feature", "Without it"), on),
            Text(hint, "hint"),
        ]
    if off:
        found += [
            Text(_("Switched off"), "heading"),
            _table(_("Switched off"), pgettext("a feature", "With it"), off),
        ]
    if not trials.is_waiting and any(row.worth is None for row in (*on, *off)):
        found.append(Text(_("Some features are left out: the fight is too large."), "warning"))
    nothing = Text(_("Nothing here changes the damage at this level."), "hint")
    return found if found or trials.is_waiting else [nothing]
