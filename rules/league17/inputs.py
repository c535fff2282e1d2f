"""What a player says about a monster and its battle."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, model_validator

from rules.errors import RuleError
from rules.inputs import Between, Inputs, Label
from rules.league17.genocode import read_genocode, write_genocode
from rules.league17.natures import nature_key
from rules.league17.terms import (
    MAX_EV,
    MAX_GENE,
    MAX_HAPPINESS,
    MAX_LEVEL,
    MAX_STAGE,
    STATS,
    TRAINING_FACTORS,
    BoostedStat,
    Stat,
    Weather,
)
from rules.league17.type_chart import Type

BaseStat = Annotated[int, Between(1, 255)]
Gene = Annotated[int, Between(0, MAX_GENE)]
Ev = Annotated[int, Between(0, MAX_EV)]
Stage = Annotated[int, Between(-MAX_STAGE, MAX_STAGE)]
StatValue = Annotated[int, Between(1, 9999)]
SpeciesNumber = Annotated[int, Between(1, 9999)]
Priority = Annotated[int, Between(-7, 7)]


class ByStat(Inputs):
    def by_stat(self) -> dict[Stat, int]:
        """The numbers that are given, under the stats' own names: `def` cannot be an attribute."""
        numbers = {stat: getattr(self, "def_" if stat == "def" else stat, None) for stat in STATS}
        return {stat: number for stat, number in numbers.items() if number is not None}


class BaseStats(ByStat):
    hp: BaseStat
    atk: BaseStat
    def_: BaseStat = Field(alias="def")
    spe: BaseStat
    spa: BaseStat
    spd: BaseStat


class Genes(ByStat):
    hp: Gene = 0
    atk: Gene = 0
    def_: Gene = Field(default=0, alias="def")
    spe: Gene = 0
    spa: Gene = 0
    spd: Gene = 0


class Evs(ByStat):
    hp: Ev = 0
    atk: Ev = 0
    def_: Ev = Field(default=0, alias="def")
    spe: Ev = 0
    spa: Ev = 0
    spd: Ev = 0


class Stages(ByStat):
    atk: Stage = 0
    def_: Stage = Field(default=0, alias="def")
    spe: Stage = 0
    spa: Stage = 0
    spd: Stage = 0


class SomeStats(ByStat):
    hp: StatValue | None = None
    atk: StatValue | None = None
    def_: StatValue | None = Field(default=None, alias="def")
    spe: StatValue | None = None
    spa: StatValue | None = None
    spd: StatValue | None = None


def _read_genes(genes: object) -> object:
    return read_genocode(genes) if isinstance(genes, str) else genes


def _write_genes(genes: Genes) -> str:
    return write_genocode(genes.by_stat())


def _lower(word: object) -> object:
    return word.strip().lower() if isinstance(word, str) else word


def _distinct(types: tuple[Type, ...]) -> tuple[Type, ...]:
    return tuple(dict.fromkeys(types))


Genocode = Annotated[
    Genes, BeforeValidator(_read_genes, json_schema_input_type=str | Genes), PlainSerializer(_write_genes)
]
TypeName = Annotated[Type, BeforeValidator(_lower)]


class Training(Inputs):
    stat: BoostedStat
    tier: Annotated[int, Between(1, len(TRAINING_FACTORS))]


class Monster(Inputs):
    """`species` is a label here: whoever holds a catalogue turns it into `base` and `types`."""

    species: SpeciesNumber | None = None
    name: Label = ""
    base: BaseStats
    types: Annotated[tuple[TypeName, ...], Field(max_length=2), AfterValidator(_distinct)] = ()
    level: Annotated[int, Between(1, MAX_LEVEL)] = MAX_LEVEL
    genes: Genocode = Genes()
    evs: Evs = Evs()
    nature: Annotated[str, Field(max_length=40), AfterValidator(nature_key)] = "ordinary"
    training: Training | None = None
    stages: Stages = Stages()
    accuracy_stage: Stage = 0
    evasion_stage: Stage = 0
    status: Literal["paralysis", "burn"] | None = None
    item: Literal["wide_lens", "bright_powder"] | None = None
    happiness: Annotated[int, Between(0, MAX_HAPPINESS)] = 0


class Move(Inputs):
    """`accuracy` and `crit_chance` are in percent. Without `power` no damage is estimated."""

    name: Label = ""
    accuracy: Annotated[float, Between(1, 100)] = 100
    never_misses: bool = False
    crit_chance: Annotated[float, Between(0, 100)] = 7
    crit_multiplier: Annotated[float, Between(1, 10)] = 1.5
    power: Annotated[int, Between(0, 999)] | None = None
    type: TypeName | None = None
    category: Literal["physical", "special"] = "physical"


class Battle(Inputs):
    """`seen` asks which genes give those stats, and `wanted` asks for the least EV that reaches them."""

    monster: Monster
    opponent: Monster | None = None
    weather: Weather | None = None
    move: Move = Move()
    priority: Priority = 0
    opponent_priority: Priority = 0
    seen: SomeStats = SomeStats()
    wanted: SomeStats = SomeStats()


class GeneQuestion(Inputs):
    """Which genes give the stats that I see? The monster's own `genes` play no part."""

    monster: Monster
    seen: SomeStats

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not self.seen.by_stat():
            raise RuleError("no_seen_stat", "seen")
        return self


class EvQuestion(Inputs):
    """What is the least EV that reaches each wanted stat, or outruns the opponent?"""

    monster: Monster
    wanted: SomeStats = SomeStats()
    opponent: Monster | None = None

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not self.wanted.by_stat() and self.opponent is None:
            raise RuleError("no_wanted_stat", "wanted")
        return self
