"""What the rules allow a character to take. Whatever they do not is still counted, with a warning."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from rules.dnd5e.character.advancement import (
    MULTICLASS_SCORE,
    Had,
    classes_at,
    path_of,
    picked_at,
    picks_at,
    scores_at,
    standing_at,
    subclass_of,
    traits_at,
)
from rules.dnd5e.character.book import BOOKS
from rules.dnd5e.character.hero import Day, Hero
from rules.dnd5e.character.model import Character, Pick
from rules.dnd5e.character.tags import fits
from rules.dnd5e.character.traits import MOST_SCORE, Pickable
from rules.errors import Notice

# Nothing counts these: a species has the traits that it has.
FREE_KINDS = ("species", "option")
INCREASE = 2
STARTING_FEAT = "starting-feat"


class Room(NamedTuple):
    """Room for one pick of a `kind`, given by the trait `source`. With `among`, for those keys alone."""

    kind: str
    source: str
    among: tuple[str, ...] = ()

    @property
    def breadth(self) -> int:
        """A pick fills the narrowest room that takes it."""
        return (
            0
            if self.among
            else 1 + (self.kind == "feat") + (self.kind == "feat" and self.source != STARTING_FEAT)
        )

    def takes(self, pickable: Pickable | None, edition: str) -> bool:
        """None stands for an increase of scores."""
        if self.among:
            return pickable is not None and pickable.key in self.among
        if pickable is None:
            return self.kind == "feat" and self.source != STARTING_FEAT
        any_feat = self.kind == "feat" and edition == "2024" and pickable.kind in ("origin-feat", "style")
        return pickable.kind == self.kind or any_feat


_IMPROVEMENT = Room("feat", "ability-score-improvement")
# At level 1 there is room for a variant human's feat, or in 2024 for a background's and a human's.
_AT_FIRST = {"2014": [Room("feat", STARTING_FEAT)], "2024": [Room("origin-feat", STARTING_FEAT)] * 2}


class _Choosers:
    """Those of a character's traits and picks that give room for picks."""

    def __init__(self, character: Character) -> None:
        self._book = book = BOOKS[character.rules]
        self._of_classes = {
            key: [Had(each, key) for each in book.traits_of(key, subclass_of(character, key)) if each.chooses]
            for key in {entry.class_ for entry in character.classes}
        }
        choosing = [pick for pick in character.picks if pick.take and book.picks[pick.take].chooses]
        self._picker = character.model_copy(update={"picks": tuple(choosing)}) if choosing else None

    def rooms(self, classes: dict[str, int]) -> list[Room]:
        """With so many levels in each class."""
        found = list(_AT_FIRST[self._book.edition])
        held = [had for key in classes for had in self._of_classes[key] if had.trait.level <= classes[key]]
        if self._picker:
            held += picked_at(self._picker, sum(classes.values()))
        for had in held:
            for choose in had.trait.chooses:
                count = choose.count if isinstance(choose.count, int) else had.scaled(classes)
                found += [Room(choose.kind, had.trait.key, choose.among)] * count
        for key, levels in classes.items():
            found += [_IMPROVEMENT] * bisect_right(self._book.classes[key].feat_levels, levels)
        return found


def rooms(character: Character, level: int) -> list[Room]:
    return _Choosers(character).rooms(classes_at(character, level))


def openings(character: Character, level: int) -> Iterator[tuple[int, Room]]:
    """Each room up to `level`, with the level at which it opens."""
    choosers, classes, had = _Choosers(character), dict[str, int](), list[Room]()
    for reached, entry in enumerate(path_of(character, level), 1):
        classes[entry.class_] = classes.get(entry.class_, 0) + 1
        known = had.copy()
        for room in choosers.rooms(classes):
            if room in known:
                known.remove(room)
            else:
                had.append(room)
                yield reached, room


def unmet(hero: Hero, pickable: Pickable) -> Notice | None:
    """The first prerequisite that the hero lacks."""
    where = {"key": pickable.key}
    level = hero.classes.get(pickable.of_class, 0) if pickable.of_class else hero.level
    borrowed = pickable.kind in ("invocation", "metamagic") and pickable.level <= 3 and not level
    if level < pickable.level and not borrowed:
        return Notice("pick_too_early", {**where, "level": pickable.level, "class": pickable.of_class or ""})
    if pickable.scores and all(hero.scores[ability] < least for ability, least in pickable.scores.items()):
        abilities, least = ",".join(pickable.scores), min(pickable.scores.values())
        return Notice("pick_needs_score", {**where, "abilities": abilities, "score": least})
    requires = pickable.requires
    if pickable.kind == "style" and hero.edition == "2024":
        requires += " fighting-style"
    for need in requires.split():
        if not fits(need, hero.facts):
            return Notice("pick_needs", {**where, "needs": need.replace("|", ",")})
    return None


def as_written(character: Character) -> Character:
    """What is switched off to see its worth is still had."""
    return character.model_copy(update={"off": ()}) if character.off else character


def before(character: Character, index: int) -> Character:
    """Without the increase of one pick, which cannot meet that pick's own prerequisite."""
    picks = list(character.picks)
    picks[index] = picks[index].model_copy(update={"increase": {}})
    return character.model_copy(update={"picks": tuple(picks)})


def seat(pickable: Pickable | None, free: list[Room], edition: str) -> Room | None:
    """Takes the narrowest of the `free` rooms that fits."""
    fitting = [room for room in free if room.takes(pickable, edition)]
    room = min(fitting, key=lambda room: room.breadth, default=None)
    if room:
        free.remove(room)
    return room


def breaches(hero: Hero) -> Iterator[Notice]:
    """Up to the hero's level. Each has the `path` of what it is about."""
    character = as_written(hero.character)
    for index, pick in enumerate(character.picks):
        if pick.level <= hero.level <= pick.to_level:
            for notice in _pick_breaches(character, index, pick):
                yield Notice(notice.code, {**notice.values, "path": f"character.picks.{index}"})
    yield from _multiclass_breaches(character, hero.level)


def _pick_breaches(character: Character, index: int, pick: Pick) -> Iterator[Notice]:
    picks = BOOKS[character.rules].picks
    pickable, counted = picks.get(pick.take or ""), picks_at(character, pick.level)
    where = {"key": pick.take or "increase"}
    if index not in dict(counted):
        yield Notice("pick_repeated", where)
        return
    bare = before(character, index) if pick.increase else character
    if pickable and (
        lack := unmet(standing_at(bare, pick.level, Day(), list(traits_at(bare, pick.level))), pickable)
    ):
        yield lack
    elif not _has_room(character, pick.level, index, counted):
        yield Notice("pick_without_room", {**where, "level": pick.level})
    allowed = INCREASE if pickable is None else int(bool(pickable.increases))
    up_to = pickable.up_to if pickable else MOST_SCORE
    raised = {ability for ability, by in pick.increase.items() if by}
    if sum(pick.increase.values()) > allowed or (pickable and not raised <= set(pickable.increases)):
        yield Notice("increase_not_allowed", where)
    elif not character.items and raised:
        scores = scores_at(bare, pick.level)
        if any(scores[each] + pick.increase[each] > up_to for each in raised):
            yield Notice("increase_past_limit", {**where, "score": up_to})


def _has_room(character: Character, level: int, index: int, counted: list[tuple[int, Pick]]) -> bool:
    free, picks = rooms(character, level), BOOKS[character.rules].picks
    for at, pick in counted:
        pickable = picks.get(pick.take or "")
        needs_none = pickable.kind in FREE_KINDS if pickable else not pick.increase
        seated = bool(seat(pickable, free, character.rules)) or needs_none
        if at == index:
            return seated
    return True


def _multiclass_breaches(character: Character, level: int) -> Iterator[Notice]:
    path, classes = path_of(character, level), BOOKS[character.rules].classes
    had, told = [path[0].class_], set()
    for reached, entry in enumerate(path, 1):
        if entry.class_ not in had:
            scores = scores_at(character, reached - 1)
            for key in (*had, entry.class_):
                for group in classes[key].multiclass:
                    if (
                        all(scores[ability] < MULTICLASS_SCORE for ability in group)
                        and (key, group) not in told
                    ):
                        told.add((key, group))
                        where = {"path": f"character.classes.{character.classes.index(entry)}", "class": key}
                        yield Notice(
                            "multiclass_needs_score",
                            {**where, "abilities": ",".join(group), "score": MULTICLASS_SCORE},
                        )
            had.append(entry.class_)
