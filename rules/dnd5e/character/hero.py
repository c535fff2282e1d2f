"""A character at one level: what they have, and what it all does."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import Any, TypeVar

from rules.dice import parse
from rules.dnd5e.character.effects import Amount, Derived, Effect, When
from rules.dnd5e.character.model import Character
from rules.dnd5e.character.tags import fits
from rules.dnd5e.character.weapons import Edition
from rules.dnd5e.fields import MAX_ROUNDS, Ability
from rules.dnd5e.parts import Target

Kind = TypeVar("Kind", bound=Effect)
ScoreParts = dict[Ability, list[tuple[str, int]]]
"""What each score is the sum of."""
_TYPICAL_TARGET = Target()


@dataclass(frozen=True, eq=False)
class Held:
    """A trait as someone has it. `values` fill its templates.

    One that a build names is `on_top` of the character's sheet, and may be `only` for steps with these tags.
    """

    key: str
    values: Mapping[str, int | str]
    of_class: str | None = None
    choice: str | None = None
    only: frozenset[str] = frozenset()
    on_top: bool = False

    def fill(self, value: Any, **more: int) -> Any:
        if isinstance(value, str):
            return value.format_map({**self.values, **more}).replace("+-", "-") if "{" in value else value
        if isinstance(value, dict):
            return {self.fill(name): self.fill(item, **more) for name, item in value.items()}
        return value

    def covers(self, tags: Set[str]) -> bool:
        return not self.only or not self.only.isdisjoint(tags)

    def number(self, amount: Amount, **more: int) -> int:
        return amount if isinstance(amount, int) else whole(self.fill(amount, **more))


def whole(formula: str) -> int:
    """The value of a formula without dice or variables."""
    return int(formula) if formula.removeprefix("-").isdecimal() else parse(formula).bounds({})[0]


def modifier(score: int) -> int:
    return (score - 10) // 2


@dataclass(frozen=True)
class Day:
    """What a character is up against."""

    target: Target = _TYPICAL_TARGET
    fights: int = 1
    short_rests_after: tuple[int, ...] = ()
    rounds: int = MAX_ROUNDS

    @property
    def short_rests(self) -> int:
        """Those that some fight follows."""
        return len({number for number in self.short_rests_after if number < self.fights})


@dataclass
class Hero:
    """`facts` are what `When` asks about: the keys of classes and traits held, and the `situation`."""

    character: Character
    day: Day
    level: int
    proficiency: int
    classes: dict[str, int]
    scores: dict[Ability, int]
    facts: set[str]
    score_parts: ScoreParts = field(default_factory=dict)
    held: list[Held] = field(default_factory=list)
    _effects: dict[type, list[tuple[Held, Any]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.target, self.fights, self.short_rests = self.day.target, self.day.fights, self.day.short_rests
        chances = ("reaction_chance", "kill_chance", "surprise_chance")
        self._values: dict[str, int | str] = {
            **{name: str(getattr(self.character, name)) for name in chances},
            "character_level": self.level,
            "prof": self.proficiency,
            "enemies": self.character.enemies,
            **{str(ability): modifier(score) for ability, score in self.scores.items()},
        }

    @property
    def edition(self) -> Edition:
        return self.character.rules

    def mod(self, ability: Ability) -> int:
        return modifier(self.scores[ability])

    def holding(self, key: str, of_class: str | None = None, choice: str | None = None, n: int = 0) -> Held:
        level = self.classes.get(of_class or "", self.level)
        return Held(key, {**self._values, "level": level, "n": n, "choice": choice or ""}, of_class, choice)

    def gain(self, held: Held, effects: Iterable[Effect]) -> None:
        """What the player has switched off is held, and does nothing."""
        self.held.append(held)
        if held.key not in self.character.off:
            for effect in self.in_force(held, effects):
                self._effects.setdefault(type(effect), []).append((held, effect))

    def in_force(self, held: Held, effects: Iterable[Effect]) -> Iterator[Effect]:
        for effect in effects:
            if isinstance(effect, When):
                if fits(held.fill(effect.condition), self.facts):
                    yield from self.in_force(held, effect.effects)
            elif isinstance(effect, Derived):
                yield from self.in_force(held, effect.effects(self, held))
            else:
                yield effect

    def all(self, kind: type[Kind]) -> list[tuple[Held, Kind]]:
        return self._effects.get(kind, [])
