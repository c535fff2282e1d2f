"""Whose figures they are, and what they are measured under."""

from collections.abc import Iterator

from django.utils.translation import ngettext

from calculator.catalog import built_in
from calculator.catalog.names.characters import name_of
from calculator.display.blocks import Heading
from calculator.display.formulas.messages import DAMAGE_TYPE_NAMES
from calculator.games.dnd5e.results.formulas import (
    in_words,
    target_as_numbers,
    with_numbers,
    without_low_faces,
)
from calculator.games.dnd5e.results.naming import class_name, level_name, own_name
from calculator.games.dnd5e.words import CONDITIONS
from calculator.translating import gettext as _
from calculator.translating import gettext_lazy
from rules.dnd5e import TYPICAL_SAVES, Build, Target, variables_at
from rules.dnd5e.character.expansion import expand, sheet
from rules.dnd5e.character.model import Character
from rules.dnd5e.character.sheet import Sheet
from rules.errors import RuleError

SIMPLER_PLAY = gettext_lazy("Where a day has very many choices, the figure is that of a simpler play.")
SHARED_OTHERWISE = gettext_lazy(
    "Against several creatures, that play may give the main target several percent more or less."
)
_DEFENCES = {
    "resistances": gettext_lazy("resistance: %(types)s"),
    "immunities": gettext_lazy("immunity: %(types)s"),
    "vulnerabilities": gettext_lazy("vulnerability: %(types)s"),
}


def with_sign(formula: object) -> str:
    text = str(formula)
    return f"−{text[1:]}" if text.startswith(("-", "−")) else f"+{text.removeprefix('+')}"


def _dc(dc: object) -> str:
    return _("DC %(dc)s") % {"dc": dc}


def _character(character: Character, numbers: Sheet) -> Iterator[str]:
    yield " / ".join(f"{class_name(character, key)} {levels}" for key, levels in numbers.classes.items())
    if numbers.attacks:
        attack = max(numbers.attacks, key=lambda each: each.average * each.count)
        yield with_sign(attack.bonus)
        yield in_words(without_low_faces(attack.damage))
    elif numbers.spell_attack is not None:
        yield with_sign(numbers.spell_attack)
    if numbers.spells and numbers.spell_dc is not None:
        yield _dc(numbers.spell_dc)


def _typed(build: Build) -> Iterator[str]:
    """The first step that deals damage."""
    variables = variables_at(build.level, build.variables)
    steps = (*build.steps, *(step for option in build.options for step in option.steps))
    step = next((step for step in steps if step.damage and step.holds_at(build.level)), None)
    if step is None:
        return
    yield own_name(step.key, step.name)
    if step.kind == "attack":
        yield with_sign(with_numbers(step.bonus, variables))
    elif step.kind == "save":
        yield _dc(with_numbers(step.dc or "", variables))
    damage, count = in_words(with_numbers(step.damage or "", variables)), with_numbers(step.count, variables)
    yield damage if count == "1" else f"{damage} ×{count}"


def who(build: Build, numbers: Sheet | None = None) -> str:
    """`numbers` is the character's sheet, where it has been worked out already."""
    try:
        if build.character:
            return " · ".join(_character(build.character, numbers or sheet(build.character, build.level)))
        return " · ".join(filter(None, _typed(expand(build).build)))
    except RuleError:
        return ""


def target_name(target: Target) -> str:
    """A built-in monster's name follows the reader's language, unless the player has changed it."""
    monster = built_in.monsters().entries.get(target.monster) if target.monster else None
    return monster.label if monster and target.name in ("", monster.name, monster.name_ru) else target.name


def _saves(target: Target, level: int) -> str:
    for each in sorted(range(1, 21), key=lambda each: each != level):
        if target.saves == {ability: str(row[each - 1]) for ability, row in TYPICAL_SAVES.items()}:
            return _("saves typical of level %(level)s") % {"level": each}
    given = [f"{name_of(name)} {with_sign(bonus)}" for name, bonus in target.saves.items() if bonus != "0"]
    return _("saves %(bonuses)s") % {"bonuses": ", ".join(given) or "+0"}


def _defence(defence: str) -> str:
    damage_type, _colon, condition = defence.partition(":")
    name = str(DAMAGE_TYPE_NAMES.get(damage_type) or _("all damage"))
    return f"{name} ({CONDITIONS[condition]})" if condition else name


def defences(target: Target) -> Iterator[str]:
    for field, text in _DEFENCES.items():
        if types := getattr(target, field):
            yield text % {"types": ", ".join(map(_defence, types))}
    if target.save_roll == "advantage":
        yield _("saves with advantage")
    elif target.save_roll == "disadvantage":
        yield _("saves with disadvantage")
    if target.magic_resistance:
        yield _("Magic Resistance")
    if target.legendary_resistance:
        yield f"{_('Legendary Resistance')} ×{target.legendary_resistance}"
    if target.evasion:
        yield _("Evasion")


def day_in_words(build: Build) -> str:
    if build.fights == 1:
        return ngettext("%s round", "%s rounds", build.rounds) % build.rounds
    fights = ngettext("%s fight", "%s fights", build.fights) % build.fights
    rounds = ngettext("of %s round", "of %s rounds", build.rounds) % build.rounds
    rests = sorted({number for number in build.short_rests_after if number < build.fights})
    if not rests:
        return _("%(fights)s %(rounds)s, no short rest") % {"fights": fights, "rounds": rounds}
    text = ngettext(
        "%(fights)s %(rounds)s, a short rest after fight %(rests)s",
        "%(fights)s %(rounds)s, short rests after fights %(rests)s",
        len(rests),
    )
    return text % {"fights": fights, "rounds": rounds, "rests": ", ".join(map(str, rests))}


def terms(build: Build) -> Iterator[str]:
    """The conditions that are not the target's."""
    if build.character and (enemies := build.character.enemies) > 1:
        yield ngettext("%s enemy in an area", "%s enemies in an area", enemies) % enemies
    yield day_in_words(build)
    yield _("classic counting") if build.counting == "classic" else _("table counting")


def conditions(build: Build) -> Iterator[str]:
    """A monster's name stands for its saves and defences."""
    if build.character:
        yield _("%(edition)s rules") % {"edition": build.character.rules}
    target = target_as_numbers(build)
    if name := target_name(target):
        yield name
    yield _("AC %(ac)s") % {"ac": target.ac}
    if target.hp:
        yield _("%(hp)s HP") % {"hp": target.hp}
    if not target.monster:
        yield _saves(target, build.level)
        yield from defences(target)
    yield from terms(build)


def heading(build: Build, numbers: Sheet | None) -> Heading:
    return Heading(who(build, numbers), [level_name(build.level), *conditions(build)])
