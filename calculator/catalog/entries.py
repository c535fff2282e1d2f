"""What the catalogues hold. These models also check the rows of a loaded file."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from calculator.catalog.omissions import Omission
from calculator.catalog.search import fold, slug
from calculator.translating import get_language
from rules.dnd5e import Step, Target
from rules.dnd5e.character.spells.spell import Edition, spells
from rules.dnd5e.character.spells.strikes import Numbers, plain_steps
from rules.dnd5e.fields import Ability, CreatureType
from rules.errors import RuleError
from rules.inputs import Between, Inputs, Label

ABILITIES: tuple[Ability, ...] = get_args(Ability)
CHALLENGE_RATINGS = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31)))
# Entries of this edition have keys without one.
FIRST_EDITION = "2014"

_RATINGS = {Fraction(rating): rating for rating in CHALLENGE_RATINGS}
_FRACTION_SIGNS = str.maketrans({"⅛": "1/8", "¼": "1/4", "½": "1/2", "⁄": "/", ",": ".", " ": ""})


def challenge_rating(typed: object) -> str:
    """`0,25`, `0.25` and `¼` are all `1/4`."""
    top, _, bottom = str(typed).translate(_FRACTION_SIGNS).partition("/")
    try:
        return _RATINGS[Fraction(float(top)) / int(bottom or 1)]
    except (ArithmeticError, KeyError, ValueError):
        raise RuleError("challenge_rating") from None


class Entry(Inputs):
    name: Label
    name_ru: Label = ""
    aliases: tuple[Label, ...] = ()

    @property
    def key(self) -> str:
        return slug(self.name)

    @property
    def label(self) -> str:
        """The name in the active language."""
        return self.name_ru if self.name_ru and get_language() == "ru" else self.name

    def search_names(self) -> list[str]:
        return [fold(name) for name in (self.name, self.name_ru, *self.aliases) if name]


class EditionEntry(Entry):
    edition: Label = ""

    def _key(self, stem: str) -> str:
        return stem if self.edition == FIRST_EDITION else f"{stem}.{slug(self.edition) or 'own'}"

    def search_names(self) -> list[str]:
        """`goblin 2024` finds that edition's."""
        names = super().search_names()
        return names + [f"{name} {fold(self.edition)}" for name in names if self.edition]


class RuleEntry(EditionEntry):
    # Its key in a character.
    rule: str

    @property
    def key(self) -> str:
        return self._key(self.rule)


class Weapon(RuleEntry):
    damage: str
    damage_type: str
    two_handed_damage: str | None
    ranged: bool
    martial: bool
    properties: tuple[str, ...]
    mastery: str | None


@dataclass(frozen=True)
class Cast:
    """The formulas of one casting: `count` beams, rays or darts of `damage` each."""

    damage: str
    count: str
    miss_damage: str | None


class Spell(RuleEntry):
    """A spell with damage of its own. The roll described is its first; `steps` has them all."""

    edition: Edition
    level: int
    kind: Literal["attack", "save", "auto"]
    ranged: bool
    ability: Ability | None
    on_success: Literal["half", "none"] | None
    damage_type: str | None

    def steps(self, caster: Numbers, slot: int = 0, character_level: int | None = None) -> tuple[Step, ...]:
        """A slot below the spell's level counts as that level.

        Without `character_level`, a cantrip is written with `@cantrip` and follows the build's level.
        """
        facts = spells(self.edition)[self.rule]
        return plain_steps(facts, caster, slot=slot, character_level=character_level, name=self.label)

    def cast(self, slot: int | None = None, character_level: int | None = None, modifier: str = "0") -> Cast:
        """The formulas of its first roll. `modifier` is the caster's."""
        step = self.steps(Numbers(0, 0, modifier), slot or 0, character_level)[0]
        return Cast(step.damage or "0", step.count, step.miss_damage)


class Monster(EditionEntry):
    creature_type: CreatureType | None = None
    cr: Annotated[str, BeforeValidator(challenge_rating)] | None = None
    ac: Annotated[int, Between(1, 40)]
    hp: Annotated[int, Between(1, 10_000)]
    saves: Mapping[Ability, Annotated[int, Between(-10, 30)]]
    resistances: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    magic_resistance: bool = False
    legendary_resistance: Annotated[int, Between(0, 10)] = 0
    evasion: bool = False
    prone_immune: bool = False
    left_out: tuple[Omission, ...] = ()

    @property
    def key(self) -> str:
        return self._key(slug(self.name))

    def target(self) -> Target:
        """Named in the active language."""
        shared = self.model_dump(include=Target.model_fields.keys() - {"name"})
        return Target.model_validate(shared | {"name": self.label, "monster": self.key})


class Species(Entry):
    number: Annotated[int, Between(1, 9999)]
    base: Mapping[str, Annotated[int, Between(1, 255)]]
    types: tuple[str, ...] = ()
    # Another form of the species with that number, such as a Mega Evolution.
    is_form: bool = False

    @property
    def key(self) -> str:
        return f"{self.number}.{slug(self.name)}" if self.is_form else str(self.number)

    def search_names(self) -> list[str]:
        return [str(self.number), *super().search_names()]


class Move(Entry):
    type: str
    category: Literal["physical", "special", "status"]
    power: int | None
    accuracy: int
    never_misses: bool = False
    priority: int
