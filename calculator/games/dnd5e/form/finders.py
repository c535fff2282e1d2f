"""Adding a weapon, a pick or a spell to a character by typing its name."""

import re
from collections.abc import Iterator
from typing import cast

from calculator.catalog.names.characters import KIND_NAMES, name_of
from calculator.catalog.names.spell_lines import describe_spell
from calculator.forms.parts import Binding, Bound, Draft
from calculator.forms.pickers import Finder, Suggestion
from calculator.games.dnd5e.form.arsenal import weapon_detail
from calculator.games.dnd5e.form.equipment import SPELL_LINES, WEAPON_LINES, weapon_title
from calculator.games.dnd5e.form.outline import book_of, character_in, level_in
from calculator.games.dnd5e.form.picks import PICKS, pick_title, slots_in, usual_way
from calculator.games.dnd5e.form.search import matches
from calculator.games.dnd5e.form.usual import own_rows
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.dnd5e.character.choices import Slot
from rules.dnd5e.character.legality import FREE_KINDS, STARTING_FEAT
from rules.dnd5e.character.weapons import UNARMED, WEAPONS, Weapon

_MAGIC = re.compile(r"\+\s*([0-5])")


def _as_usual(binding: Binding, name: str) -> list[Draft]:
    """The rows of a list that the player has left as they came."""
    character = binding.root["character"]
    own = own_rows(character, cast(Draft, binding.memo["usual"]()), name)
    return [row for row in character[name] if not any(row is each for each in own)]


def _instead(names: list[str]) -> str:
    return gettext("in place of %(names)s") % {"names": ", ".join(names)} if names else ""


def _arms(binding: Binding) -> dict[str, Weapon]:
    return {**WEAPONS[book_of(binding.root).edition], UNARMED.key: UNARMED}


def _displaced(binding: Binding, weapon: Weapon, hand: str) -> list[Draft]:
    """The usual weapons that the new one takes the hands of. Left beside it, they might hide its worth."""
    fills_both = hand == "both" or "two-handed" in weapon.properties
    return [
        row
        for row in _as_usual(binding, "weapons")
        if fills_both or (row["hand"] == "off") == (hand == "off")
    ]


def _weapon_ways(text: str, binding: Binding) -> Iterator[Suggestion]:
    magic = int(plus[1]) if (plus := _MAGIC.search(text)) else 0
    arms = _arms(binding)
    for weapon in map(arms.__getitem__, matches(_MAGIC.sub(" ", text), arms)):
        name = {"weapon": name_of(weapon.key) + f" +{magic}" * bool(magic)}
        ways = {"main": name["weapon"]}
        if weapon.versatile:
            ways["both"] = gettext("%(weapon)s, in two hands") % name
        if "light" in weapon.properties:
            ways["off"] = gettext("%(weapon)s, in the off hand") % name
        for hand, title in ways.items():
            instead = _instead([weapon_title(row) for row in _displaced(binding, weapon, hand)])
            detail = "; ".join(filter(None, [weapon_detail(weapon, hand == "both"), instead]))
            yield Suggestion(f"{weapon.key} {hand} {magic}", title, detail)


def _add_weapon(choice: str, picker: Bound) -> None:
    key, hand, magic, *_more = f"{choice}  ".split(" ")
    if weapon := _arms(picker.binding).get(key):
        displaced = _displaced(picker.binding, weapon, hand)
        rows = [row for row in picker.scope["weapons"] if not any(row is each for each in displaced)]
        new = WEAPON_LINES.row.draft({"weapon": key, "hand": hand, "magic": magic})
        rows.insert(len(rows) if hand == "off" else sum(row["hand"] != "off" for row in rows), new)
        picker.scope["weapons"] = rows[: WEAPON_LINES.limit]


def _slot_for(key: str, binding: Binding) -> Slot | None:
    """Up to this level an empty slot, or else the latest one left as it came; failing those, a later one."""
    book, level, rows = book_of(binding.root), level_in(binding.root), binding.root["character"]["picks"]
    usual = _as_usual(binding, "picks")
    pickable = book.picks[key]

    def is_free(slot: Slot) -> bool:
        return slot.pick is None or any(rows[slot.pick] is row for row in usual)

    def preference(slot: Slot) -> tuple[bool, bool, bool, int]:
        is_later = slot.level > level
        needs_species = slot.room.source == STARTING_FEAT and pickable.kind == "feat"
        return is_later, needs_species, slot.pick is not None, abs(slot.level - level)

    fitting = (
        s for s in slots_in(binding) if s.room.takes(pickable, book.edition) and s.level >= pickable.level
    )
    return min(filter(is_free, fitting), key=preference, default=None)


def _held(key: str, binding: Binding) -> Draft | None:
    """The row that has it already, unless it may be taken again."""
    rows = [] if book_of(binding.root).picks[key].repeatable else binding.root["character"]["picks"]
    return next((row for row in rows if row["take"] == key), None)


def _find_picks(text: str, binding: Binding) -> list[Suggestion]:
    picks, rows = book_of(binding.root).picks, binding.root["character"]["picks"]

    def where(key: str) -> str:
        slot, held = _slot_for(key, binding), _held(key, binding)
        if held and not _comes_sooner(held, slot, binding):
            return gettext("already taken at level %(level)s") % {"level": held["level"]}
        level = gettext("at level %(level)s") % {"level": _level_for(key, slot, binding)}
        replaced = [pick_title(rows[slot.pick])] if slot and slot.pick is not None else []
        return ", ".join(filter(None, [level, _instead(replaced)]))

    return [
        Suggestion(key, name_of(key), f"{KIND_NAMES[picks[key].kind]}; {where(key)}")
        for key in matches(text, picks)
    ]


def _comes_sooner(held: Draft, slot: Slot | None, binding: Binding) -> bool:
    return slot is not None and slot.level <= level_in(binding.root) < level_in(held)


def _level_for(key: str, slot: Slot | None, binding: Binding) -> int:
    if slot:
        return slot.level
    return 1 if book_of(binding.root).picks[key].kind in FREE_KINDS else level_in(binding.root)


def _add_pick(key: str, picker: Bound) -> None:
    """One that was to come later changes places with what it replaces."""
    binding, rows = picker.binding, picker.scope["picks"]
    if key not in book_of(binding.root).picks or len(rows) >= PICKS.limit:
        return
    slot, held = _slot_for(key, binding), _held(key, binding)
    if held and not _comes_sooner(held, slot, binding):
        return
    index = slot.pick if slot else None
    new = PICKS.new_row(usual_way(character_in(binding), index, _level_for(key, slot, binding), key))
    if index is None:
        rows[:] = [*(row for row in rows if row is not held), new]
    else:
        if held:
            held.update(rows[index], level=held["level"])
        rows[index] = new


def _find_spells(text: str, binding: Binding) -> list[Suggestion]:
    spells = book_of(binding.root).spells
    return [Suggestion(key, name_of(key), describe_spell(spells[key])) for key in matches(text, spells)]


def _add_spell(key: str, picker: Bound) -> None:
    rows = picker.scope["spells"]
    is_new = key in book_of(picker.binding.root).spells and all(row["spell"] != key for row in rows)
    if is_new and len(rows) < SPELL_LINES.limit:
        rows.append(SPELL_LINES.row.draft({"spell": key}))


WEAPON_FINDER = Finder(
    "weapon",
    _("Find a weapon"),
    lambda text, binding: list(_weapon_ways(text, binding)),
    _add_weapon,
    placeholder=_("Find a weapon: +1 rapier, longbow"),
)
PICK_FINDER = Finder(
    "pick",
    _("Find a feat, style or species trait"),
    _find_picks,
    _add_pick,
    placeholder=_("Find a feat, style or trait"),
)
SPELL_FINDER = Finder(
    "spell", _("Find a spell"), _find_spells, _add_spell, placeholder=_("Find a spell: bless, fireball")
)
