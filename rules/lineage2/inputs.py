"""A character, a target and, if wanted, one skill."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, WithJsonSchema, model_validator

from rules.errors import RuleError
from rules.inputs import Between, Inputs
from rules.lineage2.tables import ABILITIES, BUFFS, WEAPONS, Position, Server

MOST_PERCENTS = 20


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _one_of(names: Iterable[str], code: str) -> AfterValidator:
    """`Eye of Pa'agrio` and `eye_of_pa_agrio` are both `eye_of_paagrio`."""
    known = {_letters(name): name for name in names}

    def find(name: str) -> str:
        if (found := known.get(_letters(name))) is None:
            raise RuleError(code, name=name, known=", ".join(known.values()))
        return found

    return AfterValidator(find)


def _listed(names: Iterable[str]) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "enum": list(names)})


def _last_picks(buffs: tuple[str, ...]) -> tuple[str, ...]:
    """Casting a buff again renews it, which makes it the latest."""
    return tuple(reversed(dict.fromkeys(reversed(buffs))))


Name = Annotated[str, Field(max_length=40)]
WeaponName = Annotated[Name, _one_of(WEAPONS, "unknown_weapon"), _listed(WEAPONS)]
BuffName = Annotated[Name, _one_of(BUFFS, "unknown_buff"), _listed(BUFFS)]
AbilityName = Annotated[Name, _one_of(ABILITIES, "unknown_ability"), _listed(ABILITIES)]
Percents = Annotated[tuple[Annotated[float, Between(-100, 1000)], ...], Field(max_length=MOST_PERCENTS)]


class Target(Inputs):
    p_def: Annotated[float, Between(1, 100_000)] = 700
    evasion: Annotated[int, Between(0, 1000)] = 105
    rate_receptivity: Annotated[float, Between(0, 1000)] = 100
    damage_receptivity: Annotated[float, Between(0, 1000)] = 100


class Ability(Inputs):
    id: AbilityName
    value: Annotated[float, Between(0, 10_000)]
    # Whether HP is at 60% or less, which Rsk. Focus asks for.
    low_hp: bool = True

    @model_validator(mode="after")
    def _multiplier_is_not_a_percent(self) -> Self:
        if ABILITIES[self.id].stat == "blow_multiplier" and not 1 <= self.value <= 10:
            raise RuleError("not_a_multiplier", "value", low=1, high=10)
        return self


class Skill(Inputs):
    kind: Literal["physical", "blow"] = "physical"
    power: Annotated[float, Between(0, 100_000)]
    crit_chance: Annotated[float, Between(0, 100)] = 0
    blow_bonus: Annotated[float, Between(0, 2000)] = 0
    behind_only: bool = False


class Build(Inputs):
    server: Server = "additive"
    base_crit: Annotated[float, Between(0, 1000)] = 44
    strength: Annotated[int, Between(1, 99), Field(alias="str")] = 40
    dex: Annotated[int, Between(1, 99)] = 30
    level: Annotated[int, Between(1, 99)] = 76
    weapon: WeaponName = "sword"
    weapon_crit: Annotated[float, Between(0, 1000)] | None = None
    position: Position = "front"
    p_atk: Annotated[float, Between(1, 100_000)] = 1000
    soulshot: bool = True
    rate_percent: Percents = ()
    power_percent: Percents = ()
    rate_flat: Annotated[float, Between(-10_000, 10_000)] = 0
    power_flat: Annotated[float, Between(0, 100_000)] = 0
    accuracy_bonus: Annotated[float, Between(-200, 200)] = 0
    height: Annotated[float, Between(-10_000, 10_000)] = 0
    haste: Annotated[float, Between(0.1, 10, "not_a_multiplier")] = 1
    blow_multiplier: Annotated[float, Between(0, 10, "not_a_multiplier")] = 1
    damage_multiplier: Annotated[float, Between(0, 100)] = 1
    crit_cap: Annotated[float, Between(0, 100)] = 50
    buffs: Annotated[tuple[BuffName, ...], Field(max_length=60), AfterValidator(_last_picks)] = ()
    ability: Ability | None = None
    target: Target = Target()
    skill: Skill | None = None
