"""A character's numbers at one level, each with what it is the sum of."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.dnd5e.character.advancement import classes_at, path_of, subclass_of
from rules.dnd5e.character.armour import ARMOUR, MOST_DEXTERITY_IN_MEDIUM, SHIELD_AC
from rules.dnd5e.character.arms import Wielded, mean, total
from rules.dnd5e.character.assembly import always_on, tags_of
from rules.dnd5e.character.book import BOOKS, OTHER
from rules.dnd5e.character.effects import Add, Modify, NotCounted, Trained, Unarmoured
from rules.dnd5e.character.hero import Hero, whole
from rules.dnd5e.character.spells.casting import Magic
from rules.dnd5e.character.tags import reaches
from rules.dnd5e.character.traits import ABILITIES
from rules.dnd5e.character.turn import ATTACK_ACTION, attacks_with
from rules.dnd5e.fields import Ability

Sum = list[tuple[str, int]]


@dataclass(frozen=True)
class Addend:
    """`key` is an ability, an armour or a trait, or one of `ADDENDS`. `value` is a formula in damage."""

    key: str
    value: int | str


ADDENDS = (
    "base",
    "proficiency",
    "magic",
    "weapon",
    "extra",
    "typed",
    "increase",
    "item",
    "shield",
    "hit-dice",
)


@dataclass(frozen=True)
class SheetAttack:
    """With what is always on. `name` is the weapon's key unless it has one of its own.

    `index` is its place in the character's `weapons`, and None for what a trait gives.
    """

    name: str
    index: int | None
    bonus: int
    damage: str
    average: float
    damage_type: str | None
    ability: Ability
    count: int
    bonus_parts: tuple[Addend, ...]
    damage_parts: tuple[Addend, ...]


@dataclass(frozen=True)
class Sheet:
    """`parts` has `ac`, `hp`, `spell_dc`, `spell_attack`, `abilities.str` and `saves.str` and their like.

    `features` are the keys of all that the character has, switched off or not. `not_counted` names what
    changes damage and is left out. `estimated`: the character was imported at another level.
    """

    level: int
    classes: dict[str, int]
    subclasses: dict[str, str]
    proficiency: int
    abilities: dict[Ability, int]
    ac: int
    hp: int
    saves: dict[Ability, int]
    evasion: bool
    spell_dc: int | None
    spell_attack: int | None
    slots: tuple[int, ...]
    pact_slots: int
    pact_level: int
    attacks_per_action: int
    attacks: tuple[SheetAttack, ...]
    parts: dict[str, tuple[Addend, ...]]
    features: tuple[str, ...]
    spells: tuple[str, ...]
    spells_lacking: tuple[str, ...]
    not_counted: tuple[str, ...]
    estimated: bool


def _addends(parts: Iterable[tuple[str, int | str]]) -> tuple[Addend, ...]:
    return tuple(Addend(key, value) for key, value in parts if value and value != "0")


def _added(hero: Hero, stat: str) -> Sum:
    return [(held.key, held.number(add.amount)) for held, add in hero.all(Add) if add.stat == stat]


def training(hero: Hero) -> list[Trained]:
    classes = BOOKS[hero.edition].classes
    first, *later = (classes[key] for key in hero.classes)
    return [
        first.training,
        *(each.later_training for each in later),
        *(each for _, each in hero.all(Trained)),
    ]


def _armour_class(hero: Hero) -> Sum:
    character, dex = hero.character, hero.mod("dex")
    if character.ac is not None:
        return [("typed", character.ac)]
    if character.armour:
        worn = ARMOUR[character.armour]
        counted = {"light": dex, "medium": min(dex, MOST_DEXTERITY_IN_MEDIUM), "heavy": 0}[worn.weight]
        base = [(character.armour, worn.ac), ("dex", counted), ("magic", character.armour_magic)]
    else:
        ways = [("base", Unarmoured(10, ("dex",))), *((held.key, way) for held, way in hero.all(Unarmoured))]
        sums: list[Sum] = [[(key, way.base), *((a, hero.mod(a)) for a in way.abilities)] for key, way in ways]
        base = max(sums, key=lambda parts: sum(value for _, value in parts))
    shield = (SHIELD_AC + character.shield_magic) * character.shield
    return [*base, ("shield", shield), *_added(hero, "ac"), ("typed", character.ac_bonus)]


def _hit_points(hero: Hero) -> Sum:
    classes = BOOKS[hero.edition].classes
    path = path_of(hero.character, hero.level)
    dice = [each.hit_die if each.class_ == OTHER.key else classes[each.class_].hit_die for each in path]
    rolls = [dice[0], *(die // 2 + 1 for die in dice[1:])]
    # A level gives at least 1.
    con = sum(max(hero.mod("con"), 1 - roll) for roll in rolls)
    return [("hit-dice", sum(rolls)), ("con", con), *_added(hero, "hp")]


def _saves(hero: Hero) -> dict[str, Sum]:
    trained = {ability for each in training(hero) for ability in each.saves}
    more = [*_added(hero, "saves"), ("typed", hero.character.save_bonus)]
    return {
        f"saves.{each}": [
            (each, hero.mod(each)),
            ("proficiency", hero.proficiency * (each in trained)),
            *more,
        ]
        for each in ABILITIES
    }


def _spell_numbers(hero: Hero, magic: Magic) -> dict[str, Sum]:
    if magic.ability is None:
        return {}
    own = [("proficiency", hero.proficiency), (magic.ability, hero.mod(magic.ability))]
    character = hero.character
    return {
        "spell_dc": [("base", 8), *own, *_added(hero, "spell_dc"), ("typed", character.spell_dc_bonus)],
        "spell_attack": [*own, *_added(hero, "spell_attack"), ("typed", character.spell_attack_bonus)],
    }


def _attack(hero: Hero, weapon: Wielded) -> SheetAttack:
    off_hand = "off-hand" in weapon.tags
    attack = weapon.attack(hero, weapon.name, ["light-extra" if off_hand else ATTACK_ACTION])
    hit, damage, tags = (
        weapon.hit_parts(hero),
        weapon.damage_parts(hero, modifier=not off_hand),
        tags_of(attack),
    )
    for held, rule in hero.all(Modify):
        if reaches(rule.to, tags) and not held.on_top and not rule.fields.keys() & {"first_only", "needs"}:
            change = always_on(held, rule, attack)
            if "bonus" in change:
                hit.append((held.key, whole(change["bonus"])))
            if "damage" in change:
                damage.append((held.key, _worked_out(change["damage"])))
            if damage and damage[0][1][-1:].isdecimal() and weapon.dice == damage[0][1] and attack.die:
                rerolls = f"ro<={change['reroll_up_to']}" if "reroll_up_to" in change else ""
                least = f"min{change['lowest_face']}" if "lowest_face" in change else ""
                damage[0] = (damage[0][0], weapon.dice + rerolls + least)
    numbers = [int(text) for _, text in damage if _is_number(text)]
    rolled = [text for _, text in damage if not _is_number(text)]
    formula = total(*rolled[:1], sum(numbers), *rolled[1:])
    carried = weapon.carried
    return SheetAttack(
        name=carried.name or carried.weapon or "weapon",
        index=next((at for at, each in enumerate(hero.character.weapons) if each is carried), None),
        bonus=sum(value for _, value in hit),
        damage=formula,
        average=mean(formula),
        damage_type=weapon.damage_type,
        ability=weapon.ability(hero),
        count=1 if off_hand else attacks_with(hero, weapon),
        bonus_parts=_addends(hit),
        damage_parts=_addends(damage),
    )


def _is_number(text: str) -> bool:
    return text.removeprefix("-").isdecimal()


def _worked_out(formula: str) -> str:
    """`max(1,3)[necrotic]` as `3[necrotic]`."""
    amount, bracket, label = formula.partition("[")
    return formula if "d" in amount else f"{whole(amount)}{bracket}{label}"


def sheet_of(hero: Hero, magic: Magic, weapons: list[Wielded]) -> Sheet:
    character, level = hero.character, hero.level
    sums: dict[str, Sum] = {f"abilities.{ability}": parts for ability, parts in hero.score_parts.items()}
    sums |= {
        "ac": _armour_class(hero),
        "hp": _hit_points(hero),
        **_saves(hero),
        **_spell_numbers(hero, magic),
    }
    for name in ("hp", "spell_dc", "spell_attack") if character.typed_holds(level) else ():
        if (typed := getattr(character, name)) is not None:
            sums[name] = [("typed", typed)]
    totals = {name: sum(value for _, value in parts) for name, parts in sums.items()}
    attacks = tuple(_attack(hero, weapon) for weapon in weapons if not weapon.needs)
    book, classes = BOOKS[hero.edition], classes_at(character, level)
    subclasses = {key: subclass_of(character, key) for key in classes}
    common = {trait.key for trait in book.common}
    return Sheet(
        level=level,
        classes=classes,
        subclasses={
            key: subclass
            for key, subclass in subclasses.items()
            if subclass and book.subclass_level(key, subclass) <= classes[key]
        },
        proficiency=hero.proficiency,
        abilities=hero.scores,
        ac=totals["ac"],
        hp=totals["hp"],
        saves={ability: totals[f"saves.{ability}"] for ability in ABILITIES},
        evasion="evasion" in hero.facts,
        spell_dc=totals.get("spell_dc"),
        spell_attack=totals.get("spell_attack"),
        slots=magic.slots,
        pact_slots=magic.pact_slots,
        pact_level=magic.pact_level,
        attacks_per_action=max([attacks_with(hero), *(attack.count for attack in attacks)]),
        attacks=attacks,
        parts={name: _addends(parts) for name, parts in sums.items()},
        features=tuple(
            dict.fromkeys(
                h.key for h in hero.held if not h.on_top and h.key not in common and h.key not in magic.known
            )
        ),
        spells=magic.known,
        spells_lacking=magic.lacking,
        not_counted=tuple(dict.fromkeys(each.key or held.key for held, each in hero.all(NotCounted))),
        estimated=not character.typed_holds(level),
    )
