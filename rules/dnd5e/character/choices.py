"""Where a character may take something, and what the rules allow there."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from rules.dnd5e.character.advancement import hero_at, picks_at
from rules.dnd5e.character.book import BOOKS
from rules.dnd5e.character.hero import Day, Hero
from rules.dnd5e.character.legality import INCREASE, Room, as_written, openings, unmet
from rules.dnd5e.character.model import Carried, Character, Pick
from rules.dnd5e.character.sheet import training
from rules.dnd5e.character.tags import fits
from rules.dnd5e.character.traits import ABILITIES, MOST_SCORE, Pickable
from rules.dnd5e.character.weapons import WEAPONS, Weapon


class Slot(NamedTuple):
    """Room that opens at character `level`. `pick` is the index in `picks` of what fills it."""

    level: int
    room: Room
    pick: int | None = None


def pick_slots(character: Character, level: int = 20) -> list[Slot]:
    """Those up to `level`, earliest first. A pick that fills none needs none, or is one too many."""
    slots = [Slot(*each) for each in openings(as_written(character), level)]
    # An increase goes first, since a feat may have other places.
    for index, pick in sorted(
        picks_at(character, level), key=lambda each: (each[1].level, bool(each[1].take))
    ):
        pickable = BOOKS[character.rules].picks.get(pick.take or "")
        free = [
            (at, slot)
            for at, slot in enumerate(slots)
            if slot.pick is None and slot.level <= pick.level and slot.room.takes(pickable, character.rules)
        ]
        if free and (pickable or pick.increase):
            at, slot = min(
                free, key=lambda each: (each[1].room.breadth > 1, -each[1].level, each[1].room.breadth)
            )
            slots[at] = Slot(slot.level, slot.room, index)
    return slots


def with_pick(character: Character, slot: Slot, pick: Pick | None) -> Character:
    """With `pick` in place of whatever fills the slot."""
    picks = list(character.picks)
    at = len(picks) if slot.pick is None else slot.pick
    picks[at : at + 1] = [pick] if pick else []
    return character.model_copy(update={"picks": tuple(picks)})


def legal_picks(character: Character, slot: Slot) -> list[Pick]:
    """Everything that may fill the slot: each feat with each increase and choice that it allows."""
    hero = hero_at(as_written(with_pick(character, slot, None)), slot.level, Day())
    found = list(_increases(hero)) if slot.room.takes(None, hero.edition) else []
    for pickable in BOOKS[hero.edition].picks.values():
        if slot.room.takes(pickable, hero.edition) and not unmet(hero, pickable):
            found += _ways_to_take(hero, pickable)
    return found


def _increases(hero: Hero) -> Iterator[Pick]:
    for ability in ABILITIES:
        if hero.scores[ability] + INCREASE <= MOST_SCORE:
            yield Pick(level=hero.level, increase={ability: INCREASE})
    for pair in combinations([each for each in ABILITIES if hero.scores[each] < MOST_SCORE], 2):
        yield Pick(level=hero.level, increase=dict.fromkeys(pair, 1))


def _ways_to_take(hero: Hero, pickable: Pickable) -> Iterator[Pick]:
    taken = [held.choice for held in hero.held if held.key == pickable.key]
    if taken and not pickable.repeatable:
        return
    raisable = [each for each in pickable.increases if hero.scores[each] < pickable.up_to]
    for choice in [each for each in pickable.choices if each not in taken] if pickable.choices else [None]:
        # Where the choice is an ability, it is the one that rises.
        abilities = [each for each in raisable if choice not in ABILITIES or each == choice]
        for increase in [{ability: 1} for ability in abilities] or [{}]:
            yield Pick(level=hero.level, take=pickable.key, choice=choice, increase=increase)


def is_trained(hero: Hero, weapon: Weapon) -> bool:
    tags = {weapon.key, "martial" if weapon.martial else "simple", *weapon.properties}
    return any(each.weapons is not None and fits(each.weapons, tags) for each in training(hero))


def legal_weapons(character: Character, level: int, index: int | None = None) -> list[Carried]:
    """What could stand in place of `weapons[index]`, with its magic and its levels, or else be added.

    The character is trained with each, and has the hands for it beside a shield or a second weapon.
    """
    hero = hero_at(as_written(character), level, Day())
    old = Carried.model_construct() if index is None else character.weapons[index]
    kept = {name: getattr(old, name) for name in ("magic", "material", "from_level", "to_level")}
    hands_full = character.shield or "off-hand" in hero.facts
    found = []
    for weapon in WEAPONS[character.rules].values():
        if is_trained(hero, weapon) and not (hands_full and "two-handed" in weapon.properties):
            hand = "off" if old.hand == "off" else "both" if weapon.versatile and not hands_full else "main"
            found.append(Carried(weapon=weapon.key, hand=hand, **kept))
    return found
