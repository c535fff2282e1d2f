"""From a character and a level to the hero: classes, scores and traits."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.dnd5e.character.armour import ARMOUR
from rules.dnd5e.character.book import BOOKS, OTHER
from rules.dnd5e.character.effects import Raise
from rules.dnd5e.character.hero import Day, Hero, ScoreParts
from rules.dnd5e.character.model import Character, ClassLevels, Pick
from rules.dnd5e.character.traits import ABILITIES, EXTRA_ATTACK, MOST_SCORE, WEAPON_MASTERY, Trait
from rules.dnd5e.character.weapons import UNARMED, WEAPONS
from rules.dnd5e.fields import Ability
from rules.dnd5e.variables import variables_at

MULTICLASS_SCORE = 13


class Had(NamedTuple):
    trait: Trait
    of_class: str | None = None
    choice: str | None = None

    def scaled(self, classes: dict[str, int]) -> int:
        """Its `{n}`, with so many levels in each class."""
        if self.of_class is None:
            return self.trait.scaled(sum(classes.values()))
        return self.trait.scaled(max(classes.get(self.of_class, 0), self.trait.level))


def path_of(character: Character, level: int) -> list[ClassLevels]:
    """The entry of `classes` that each level up to `level` is taken in."""
    taken: list[ClassLevels] = []
    for entry in character.classes:
        taken += [entry] * entry.levels
    return (taken + [character.classes[-1]] * level)[:level]


def classes_at(character: Character, level: int) -> dict[str, int]:
    classes: dict[str, int] = {}
    for entry in path_of(character, level):
        classes[entry.class_] = classes.get(entry.class_, 0) + 1
    return classes


def subclass_of(character: Character, class_key: str) -> str | None:
    return next((e.subclass for e in character.classes if e.class_ == class_key and e.subclass), None)


def picks_at(character: Character, level: int) -> list[tuple[int, Pick]]:
    """With their indices, earliest first. One that cannot be repeated is there once."""
    book, seen, found = BOOKS[character.rules], set(), []
    held = [
        (pick.level, index, pick)
        for index, pick in enumerate(character.picks)
        if pick.level <= level <= pick.to_level
    ]
    for _, index, pick in sorted(held):
        pickable = book.picks.get(pick.take or "")
        again = pickable and pickable.repeatable
        identity = (
            pick.take,
            pick.choice or next(iter(pickable.choices), index) if pickable and again else None,
        )
        if not pick.take or identity not in seen:
            found.append((index, pick))
        seen.add(identity)
    return found


def picked_at(character: Character, level: int) -> Iterator[Had]:
    for _, pick in picks_at(character, level):
        if pick.take:
            pickable = BOOKS[character.rules].picks[pick.take]
            yield Had(pickable, pickable.of_class, pick.choice or next(iter(pickable.choices), None))


def traits_at(character: Character, level: int) -> Iterator[Had]:
    book, classes = BOOKS[character.rules], classes_at(character, level)
    yield from map(Had, book.common)
    masters = False
    for key, levels in classes.items():
        for trait in book.traits_of(key, subclass_of(character, key)):
            if trait.level <= levels:
                masters |= trait is WEAPON_MASTERY
                yield Had(trait, key)
    if any(
        e.class_ == OTHER.key and (e.extra_attack_at or 21) <= classes.get(e.class_, 0)
        for e in character.classes
    ):
        yield Had(EXTRA_ATTACK, OTHER.key)
    for had in picked_at(character, level):
        masters |= had.trait.key == "weapon-master"
        yield had
    if masters and WEAPON_MASTERY.key not in character.off:
        listed = _masteries_listed(character, level)
        yield from (Had(trait) for trait in book.masteries if trait.key in listed)


def _masteries_listed(character: Character, level: int) -> set[str | None]:
    table = WEAPONS[character.rules]
    return {
        carried.mastery or (table.get(carried.weapon or "", UNARMED).mastery)
        for carried in character.weapons
        if carried.from_level <= level <= carried.to_level
    }


def score_parts(character: Character, level: int, had: Iterable[Had]) -> ScoreParts:
    book = BOOKS[character.rules]
    parts = {ability: [("base", character.abilities.get(ability, 10))] for ability in ABILITIES}

    def rise(ability: Ability, key: str, by: int, up_to: int) -> None:
        gained = min(by, up_to - sum(value for _, value in parts[ability]))
        if gained > 0:
            parts[ability].append((key, gained))

    for _, pick in picks_at(character, level):
        for ability, by in pick.increase.items():
            rise(
                ability, pick.take or "increase", by, book.picks[pick.take].up_to if pick.take else MOST_SCORE
            )
    for trait, _, _ in had:
        for effect in trait.effects:
            if isinstance(effect, Raise) and trait.key not in character.off:
                for ability in effect.abilities:
                    rise(ability, trait.key, effect.by, effect.up_to)
    for item in character.items:
        if item.from_level <= level:
            rise(item.ability, "item", item.score, item.score)
    return parts


def _totals(parts: ScoreParts) -> dict[Ability, int]:
    return {ability: sum([value for _, value in each]) for ability, each in parts.items()}


def scores_at(character: Character, level: int) -> dict[Ability, int]:
    return _totals(score_parts(character, level, traits_at(character, level)))


def situation(character: Character, day: Day, scores: dict[Ability, int]) -> set[str]:
    """The facts that are not keys of classes or traits."""
    weight = ARMOUR[character.armour].weight if character.armour else None
    creature = day.target.creature_type
    holds = {
        character.rules: True,
        f"{weight}-armour": bool(weight),
        "armour": bool(weight),
        "shield": character.shield,
        "spells": bool(character.spells),
        "crowd": character.enemies > 1,
        "reactions": character.reaction_chance > 0,
        "kills": character.kill_chance > 0,
        "surprise": character.surprise_chance > 0,
        "unrested": day.fights > 1 + day.short_rests,
        "undead": creature == "undead",
        f"{creature}-target": bool(creature),
        **{f"{ability}-13": score >= MULTICLASS_SCORE for ability, score in scores.items()},
    }
    return {fact for fact, true in holds.items() if true}


def standing_at(character: Character, level: int, day: Day, had: list[Had]) -> Hero:
    """Its classes, scores and facts, which are all that prerequisites ask about. It holds no trait yet."""
    parts = score_parts(character, level, had)
    scores, classes = _totals(parts), classes_at(character, level)
    facts = {*classes, *situation(character, day, scores)}
    facts |= {each.trait.key for each in had}.difference(character.off)
    if any(c.hand == "off" and c.from_level <= level <= c.to_level for c in character.weapons):
        facts.add("off-hand")
    return Hero(character, day, level, variables_at(level, {})["prof"], classes, scores, facts, parts)


def hero_at(character: Character, level: int, day: Day) -> Hero:
    """With every trait, but as yet without spells."""
    had = list(traits_at(character, level))
    hero = standing_at(character, level, day, had)
    for each in had:
        held = hero.holding(each.trait.key, each.of_class, each.choice, each.scaled(hero.classes))
        hero.gain(held, each.trait.effects)
    return hero
