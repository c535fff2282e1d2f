"""A character's numbers, each with what it is the sum of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from calculator.catalog.names.characters import name_of
from calculator.display.macros import draw
from calculator.display.numbers import number
from calculator.games.dnd5e.results.formulas import damage_in_words, in_words, without_low_faces
from calculator.games.dnd5e.results.naming import weapon_name
from calculator.games.dnd5e.results.summary import with_sign
from calculator.translating import gettext as _
from rules.dnd5e.character.model import Character
from rules.dnd5e.character.sheet import Addend, Sheet, SheetAttack


class Line(NamedTuple):
    label: str
    value: str
    parts: str = ""


@dataclass(frozen=True)
class SheetBlock:
    """`abilities` pairs each score with its save."""

    lines: Sequence[Line]
    abilities: Sequence[tuple[Line, Line]]

    @property
    def html(self) -> Markup:
        return draw("dnd5e/results.html#sheet", self)


def sum_in_words(addends: Sequence[Addend]) -> str:
    """Neighbours of one kind, such as increases, are added up."""
    terms = []
    for key, alike in groupby(addends, lambda addend: addend.key):
        values = [addend.value for addend in alike]
        numbers = [value for value in values if isinstance(value, int)]
        for value in [sum(numbers)] if numbers == values else values:
            signed = with_sign(in_words(without_low_faces(str(value))))
            terms.append(f"{signed[0]} {signed[1:]}\u00a0{name_of(key)}")
    text = " ".join(terms)
    return text.removeprefix("+ ") if text.startswith("+") else text.replace("− ", "−", 1)


def _attack(character: Character, attack: SheetAttack) -> Iterator[Line]:
    name = name_of(attack.name) if attack.index is None else weapon_name(character.weapons[attack.index])
    yield Line(
        _("%(name)s, to hit") % {"name": name}, with_sign(attack.bonus), sum_in_words(attack.bonus_parts)
    )
    words = {"sum": sum_in_words(attack.damage_parts), "average": number(attack.average, trim=True)}
    damage = _("%(name)s, damage") % {"name": name}
    yield Line(damage, damage_in_words(attack.damage), _("%(sum)s; %(average)s on average") % words)


def _magic(sheet: Sheet) -> Iterator[Line]:
    if sheet.spell_attack is not None:
        yield Line(
            _("Spell attack"), with_sign(sheet.spell_attack), sum_in_words(sheet.parts["spell_attack"])
        )
    if sheet.spell_dc is not None:
        yield Line(_("Spell save DC"), str(sheet.spell_dc), sum_in_words(sheet.parts["spell_dc"]))
    if any(sheet.slots):
        yield Line(_("Spell slots, from 1st level"), " · ".join(str(count) for count in sheet.slots if count))
    if sheet.pact_slots:
        words = {"count": sheet.pact_slots, "level": sheet.pact_level}
        yield Line(_("Pact slots"), _("%(count)s of level %(level)s") % words)


def sheet_block(character: Character, sheet: Sheet) -> SheetBlock:
    lines = [line for attack in sheet.attacks for line in _attack(character, attack)]
    if sheet.attacks_per_action > 1:
        lines.append(Line(_("Attacks in an action"), str(sheet.attacks_per_action)))
    lines += [
        *_magic(sheet),
        Line(_("Armour Class"), str(sheet.ac), sum_in_words(sheet.parts["ac"])),
        Line(_("Hit points"), str(sheet.hp), sum_in_words(sheet.parts["hp"])),
    ]

    def line(name: str, ability: str, value: str) -> Line:
        addends = sheet.parts[f"{name}.{ability}"]
        is_plain = all(addend.key in ("base", ability) for addend in addends)
        return Line(name_of(ability), value, "" if is_plain else sum_in_words(addends))

    abilities = [
        (line("abilities", ability, str(score)), line("saves", ability, with_sign(sheet.saves[ability])))
        for ability, score in sheet.abilities.items()
    ]
    return SheetBlock(lines, abilities)


def weapon_notes(sheet: Sheet) -> dict[str, str]:
    """For the form, under each weapon in hand."""
    attacks = [attack for attack in sheet.attacks if attack.index is not None]
    texts = {each.index: f"{with_sign(each.bonus)} · {damage_in_words(each.damage)}" for each in attacks}
    return {f"character.weapons.{index}._attack": text for index, text in texts.items()}
