"""Questions about a character: what each level brings, what each trait is worth, and what to take next."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Generic, TypeVar

from rules.budget import Budget, OverBudget
from rules.dnd5e.build import Build
from rules.dnd5e.character.advancement import classes_at, path_of, picks_at, subclass_of, traits_at
from rules.dnd5e.character.book import BOOKS
from rules.dnd5e.character.choices import Slot, legal_picks, legal_weapons, with_pick
from rules.dnd5e.character.expansion import equip, expand
from rules.dnd5e.character.model import Carried, Character, Pick
from rules.dnd5e.fields import Ability
from rules.dnd5e.trials import Trials

Choice = TypeVar("Choice", Pick, Carried)

# One level of each tier of play stands for the levels to come.
LOOKED_AT = (5, 11, 17, 20)
_INCREASES_SHOWN = 3


@dataclass(frozen=True)
class Gained:
    """What one level brings. `class_key` is the class that it is taken in, now at `class_level`.

    `traits` are new, and `improved` have grown. `weapons` are indices in the character's.
    """

    level: int
    class_key: str
    class_level: int
    subclass: str | None
    traits: tuple[str, ...]
    improved: tuple[str, ...]
    increase: dict[Ability, int]
    spells: tuple[str, ...]
    weapons: tuple[int, ...]


def gained_by_level(character: Character) -> list[Gained]:
    book, found = BOOKS[character.rules], []
    had: dict[str, int] = {trait.key: 0 for trait in book.common}
    spells: set[str] = set()
    for level, entry in enumerate(path_of(character, 20), 1):
        classes, key = classes_at(character, level), entry.class_
        now: dict[str, int] = {}
        for trait, of_class, _ in traits_at(character, level):
            now[trait.key] = max(now.get(trait.key, 0), trait.scaled(classes.get(of_class or "", level)))
        subclass = subclass_of(character, key)
        raised: dict[Ability, int] = {}
        for pick in (pick for _, pick in picks_at(character, level) if pick.level == level):
            raised |= {ability: raised.get(ability, 0) + by for ability, by in pick.increase.items() if by}
        known = equip(character, level).magic.known
        found.append(
            Gained(
                level,
                key,
                classes[key],
                subclass if subclass and book.subclass_level(key, subclass) == classes[key] else None,
                traits=tuple(name for name in now if name not in had),
                improved=tuple(name for name in now if now[name] > had.get(name, now[name])),
                increase=raised,
                spells=tuple(spell for spell in known if spell not in spells),
                weapons=tuple(at for at, each in enumerate(character.weapons) if each.from_level == level),
            )
        )
        had |= now
        spells.update(known)
    return found


def _dpr_of(character: Character, build: Build, trials: Trials) -> float:
    return trials.dpr(build.model_copy(update={"character": character}))


@dataclass(frozen=True)
class TraitWorth:
    """What the trait or spell `key` adds to `dpr`, all else staying on."""

    key: str
    dpr_without: float
    worth: float


def trait_worth(build: Build, budget: Budget | None = None) -> list[TraitWorth]:
    """Of whatever is on and changes the expansion, best first. What does not fit the budget is left out."""
    trials = Trials(budget)
    return worths_of_traits(build, trials.dpr(build), trials) if build.character else []


def worths_of_traits(build: Build, dpr: float, trials: Trials) -> list[TraitWorth]:
    character = build.character
    expansion, found = expand(build), []
    assert character
    assert expansion.equipped
    keys = dict.fromkeys(held.key for held in expansion.equipped.hero.held if held.key not in character.off)
    for key in keys:
        try:
            without = _dpr_of(character.model_copy(update={"off": (*character.off, key)}), build, trials)
        except OverBudget:
            continue
        if without != dpr or key in expansion.used:
            found.append(TraitWorth(key, without, dpr - without))
    return sorted(found, key=lambda each: -each.worth)


@dataclass(frozen=True)
class Ranked(Generic[Choice]):
    """`character` has taken `choice`. `now` is what that adds to `dpr`, and `later` its average over the
    ranking's `later_levels`, or None without any."""

    choice: Choice
    character: Character
    now: float
    later: float | None


@dataclass(frozen=True)
class Ranking(Generic[Choice]):
    """Best first, at `level`. Gains are over `dpr`, which is with the place empty or the weapon as it is.

    At `later_levels` the target has the typical AC. `left_out` did not fit the budget, and nor did any later
    level that is missing.
    """

    level: int
    dpr: float
    later_levels: tuple[int, ...]
    choices: tuple[Ranked[Choice], ...]
    left_out: tuple[Choice, ...]


def rank_picks(
    build: Build, slot: Slot, budget: Budget | None = None, trials: Trials | None = None
) -> Ranking[Pick]:
    """At the build's level, or at the slot's if that is still to come."""
    character = build.character
    assert character
    at = build if slot.level <= build.level else _typical_at(build, slot.level)
    picks = _telling(legal_picks(character, slot), character)
    trials = trials or Trials(budget)
    return _rank(at, with_pick(character, slot, None), picks, lambda p: with_pick(character, slot, p), trials)


def rank_weapons(
    build: Build, index: int | None = None, budget: Budget | None = None, trials: Trials | None = None
) -> Ranking[Carried]:
    """In place of `weapons[index]`, or else besides the rest."""
    character = build.character
    assert character
    at = len(character.weapons) if index is None else index

    def taking(weapon: Carried) -> Character:
        weapons = (*character.weapons[:at], weapon, *character.weapons[at + 1 :])
        return character.model_copy(update={"weapons": weapons})

    return _rank(
        build, character, legal_weapons(character, build.level, index), taking, trials or Trials(budget)
    )


def _typical_at(build: Build, level: int) -> Build:
    target = build.target.model_copy(update={"ac": "@typical_ac", "hp": None})
    return build.model_copy(update={"level": level, "target": target})


def _telling(picks: list[Pick], character: Character) -> list[Pick]:
    """Those that raise the higher scores come first: they win ties, and are the last to be left out."""
    return sorted(
        picks, key=lambda pick: -min((character.abilities.get(a, 10) for a in pick.increase), default=30)
    )


def _best_of_each(tried: list[tuple[Choice, Character, float]]) -> list[tuple[Choice, Character, float]]:
    """One way to take each feat, and a few increases: the rest would only bury them."""
    kept, seen = [], Counter[str | None]()
    for each in sorted(tried, key=lambda each: -round(each[2], 6)):
        key = each[0].take if isinstance(each[0], Pick) else each[0].weapon
        seen[key] += 1
        if seen[key] <= (1 if key else _INCREASES_SHOWN):
            kept.append(each)
    return kept


def _rank(
    build: Build,
    without: Character,
    choices: Sequence[Choice],
    taking: Callable[[Choice], Character],
    trials: Trials,
) -> Ranking[Choice]:
    dpr = _dpr_of(without, build, trials)
    now: list[tuple[Choice, Character, float]] = []
    left_out = []
    for choice in choices:
        try:
            now.append((choice, taking(choice), _dpr_of(taking(choice), build, trials) - dpr))
        except OverBudget:
            left_out.append(choice)
    now = _best_of_each(now)
    later: dict[int, list[float]] = {}
    for level in (each for each in LOOKED_AT if each > build.level and not left_out):
        at = _typical_at(build, level)
        try:
            base = _dpr_of(without, at, trials)
            later[level] = [_dpr_of(character, at, trials) - base for _, character, _ in now]
        except OverBudget:
            break
    ranked = [
        Ranked(choice, character, gain, fmean(each[at] for each in later.values()) if later else None)
        for at, (choice, character, gain) in enumerate(now)
    ]
    ranked.sort(key=lambda each: (-round(each.now, 6), -round(each.later or 0, 6)))
    return Ranking(build.level, dpr, tuple(later), tuple(ranked), tuple(left_out))
