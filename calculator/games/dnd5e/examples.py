"""Characters that open in one click. Each is good for all 20 levels."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from django.utils.text import format_lazy

from calculator.catalog.names.characters import NAMES
from calculator.display.words import Words
from calculator.forms.parts import Values
from calculator.games.dnd5e.form.day import USUAL_DAY
from calculator.games.dnd5e.form.target import TYPICAL
from calculator.translating import gettext_lazy as _
from rules.dnd5e import Build
from rules.dnd5e.character.book import CLASSES
from rules.dnd5e.character.choices import pick_slots, with_pick
from rules.dnd5e.character.defaults import usual_character, usual_subclass
from rules.dnd5e.character.model import Character, ClassLevels, Pick
from rules.dnd5e.character.weapons import EDITIONS, Edition

FIRST_LEVEL = 5
# Classic counting gives foresight, under which Lucky would be everybody's best feat.
_CONDITIONS = {"target": TYPICAL, "counting": "table", **USUAL_DAY}
CLASS_KEYS = sorted(each.key for each in CLASSES)


class _Example(NamedTuple):
    """`classes` read `paladin:6 sorcerer/draconic`; `picks` and `own` are what differs from the usual."""

    title: Words
    edition: Edition
    classes: str
    level: int = FIRST_LEVEL
    picks: tuple[Values, ...] = ()
    own: Values | None = None


def _carrying(*weapons: str) -> Values:
    return {"weapons": [{"weapon": weapon} for weapon in weapons]}


def _take(level: int, key: str | None, **increase: int) -> Values:
    return {"level": level, "take": key, "increase": increase}


_TYPED, _TYPED_TITLE = "typed", _("A typed build: your own numbers")
_MULTICLASS = {
    "sorcadin": _Example(_("Paladin 6 / Sorcerer 3 (2014)"), "2014", "paladin:6 sorcerer", 9),
    "sorlock": _Example(_("Warlock 2 / Sorcerer 5 (2014)"), "2014", "warlock:2/hexblade sorcerer", 7),
    "gloom-assassin": _Example(
        _("Gloom Stalker 5 / Assassin 3 (2014)"),
        "2014",
        "ranger:5/gloom-stalker rogue/assassin",
        8,
        own={"surprise_chance": 25},
    ),
    "barbarian-fighter": _Example(_("Barbarian 5 / Champion 3 (2024)"), "2024", "barbarian:5 fighter", 8),
    "fighter-rogue": _Example(
        _("Rogue 5 / Battle Master 3 (2024)"), "2024", "rogue:5 fighter:3/battle-master rogue", 8
    ),
}
_WELL_KNOWN = {
    "vex-rogue": _Example(_("Rogue 5: Vex and Nick (2024)"), "2024", "rogue"),
    "elven-rogue": _Example(
        _("Rogue 8: Steady Aim and Elven Accuracy (2014)"),
        "2014",
        "rogue",
        8,
        (_take(1, "elf"), _take(3, "steady-aim"), _take(4, "elven-accuracy", dex=1), _take(8, None, dex=2)),
        {
            **_carrying("shortbow"),
            "abilities": {"str": 8, "dex": 17, "con": 16, "int": 8, "wis": 12, "cha": 8},
        },
    ),
    "barbarian": _Example(
        _("Barbarian 9: reckless Great Weapon Master (2014)"),
        "2014",
        "barbarian",
        9,
        (_take(4, "great-weapon-master"), _take(12, None, str=2)),
        _carrying("greataxe"),
    ),
    "polearm": _Example(
        _("Barbarian 8: glaive and both feats (2014)"),
        "2014",
        "barbarian/zealot",
        8,
        (
            _take(4, "polearm-master"),
            _take(8, "great-weapon-master"),
            _take(12, None, str=2),
            _take(16, None, str=2),
        ),
        _carrying("glaive"),
    ),
    "paladin": _Example(
        _("Paladin 5: Divine Smite (2014)"),
        "2014",
        "paladin",
        picks=(_take(2, "great-weapon-fighting"),),
        own={**_carrying("greatsword"), "shield": False},
    ),
    "ranger": _Example(
        _("Ranger 5: Sharpshooter and Hunter’s Mark (2014)"),
        "2014",
        "ranger",
        picks=(_take(4, "sharpshooter"), _take(12, None, dex=2)),
    ),
    "greatsword": _Example(_("Fighter 11: greatsword with Graze (2024)"), "2024", "fighter", 11),
    "battle-master": _Example(
        _("Battle Master 13: Topple and Precision (2024)"),
        "2024",
        "fighter/battle-master",
        13,
        own=_carrying("maul"),
    ),
    "monk": _Example(_("Monk 5: Stunning Strike (2024)"), "2024", "monk"),
    "hexblade": _Example(_("Hexblade 5: Eldritch Blast (2014)"), "2014", "warlock/hexblade"),
    "wizard": _Example(_("Wizard 5: Fireball on four enemies (2014)"), "2014", "wizard", own={"enemies": 4}),
    "cleric": _Example(_("Cleric 5: Spirit Guardians on three (2014)"), "2014", "cleric", own={"enemies": 3}),
}
SHELVES: Sequence[tuple[Words, list[tuple[str, Words]]]] = [
    (heading, [(key, example.title) for key, example in shelf.items()])
    for heading, shelf in ((_("Well-known builds"), _WELL_KNOWN), (_("Multiclass"), _MULTICLASS))
] + [(_("Without a character"), [(_TYPED, _TYPED_TITLE)])]
_OF_EACH_CLASS = {
    f"{key}-{edition}": _Example(format_lazy("{} {} ({})", NAMES[key], FIRST_LEVEL, edition), edition, key)
    for key in CLASS_KEYS
    for edition in EDITIONS
}
_ALL = {**_OF_EACH_CLASS, **_WELL_KNOWN, **_MULTICLASS}


def _classes(example: _Example) -> Iterator[ClassLevels]:
    for written in example.classes.split():
        taken, _slash, subclass = written.partition("/")
        key, _colon, levels = taken.partition(":")
        subclass = subclass or usual_subclass(example.edition, key) or ""
        yield ClassLevels.model_validate({"class": key, "levels": levels or 20, "subclass": subclass})


def _with(character: Character, pick: Pick) -> Character:
    """In place of what is usually taken at its level, if anything is."""
    filled = (slot for slot in pick_slots(character) if slot.pick is not None)
    slot = next((slot for slot in filled if slot.level == pick.level), None)
    if slot is None:
        return character.model_copy(update={"picks": (*character.picks, pick)})
    return with_pick(character, slot, pick)


@cache
def _build(key: str) -> Build:
    example = _ALL[key]
    character = usual_character(example.edition, tuple(_classes(example)))
    for pick in example.picks:
        character = _with(character, Pick.model_validate(pick))
    written = character.model_dump() | (example.own or {})
    return Build.model_validate({"level": example.level, "character": written, **_CONDITIONS})


def _typed_build() -> Build:
    """Plain numbers, so that a newcomer can type over them."""
    step = {"key": "longsword", "bonus": 7, "damage": "1d8+4", "damage_type": "slashing", "count": 2}
    return Build.model_validate({"level": FIRST_LEVEL, "steps": [step], "target": {"ac": 15, "hp": 45}})


class _Examples(Mapping[str, tuple[Words, Build]]):
    """Each is worked out when it is first asked for."""

    def __getitem__(self, key: str) -> tuple[Words, Build]:
        return (_TYPED_TITLE, _typed_build()) if key == _TYPED else (_ALL[key].title, _build(key))

    def __iter__(self) -> Iterator[str]:
        return iter([*_ALL, _TYPED])

    def __len__(self) -> int:
        return len(_ALL) + 1


EXAMPLES = _Examples()


def first_build() -> Build:
    return _build("fighter-2014")
