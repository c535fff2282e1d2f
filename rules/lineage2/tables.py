"""The game's numbers.

Saved builds name weapons, buffs and abilities and do not copy their numbers, so an entry of `WEAPONS`,
`BUFFS` or `ABILITIES` never changes: a correction is a new entry. The presets only fill in fields.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Server = Literal["additive", "stock"]
Position = Literal["front", "side", "behind"]
POSITIONS: Mapping[Position, float] = {"front": 1, "side": 1.05, "behind": 1.1}
BEHIND_ONLY_LANDS: Mapping[Position, float] = {"front": 0.03, "side": 0.5, "behind": 1}


@dataclass(frozen=True)
class Weapon:
    family: str
    crit: int
    accuracy: int
    speed: int
    spread: int
    hits: int = 1
    reload: int = 0
    stock_crit: int | None = None

    def crit_on(self, server: Server) -> int:
        return self.stock_crit if server == "stock" and self.stock_crit is not None else self.crit


WEAPONS: Mapping[str, Weapon] = {
    "dagger": Weapon("dagger", 120, -4, 433, 5),
    "bow": Weapon("bow", 120, -4, 293, 5, reload=1500),
    "bow_slow": Weapon("bow", 120, -4, 227, 5, reload=820),
    "sword": Weapon("sword", 60, 0, 379, 10, stock_crit=80),
    "sword_2h": Weapon("sword", 60, 0, 325, 10, stock_crit=80),
    "dual_swords": Weapon("dual_swords", 80, 0, 325, 10, hits=2),
    "polearm": Weapon("polearm", 80, -4, 325, 10),
    "blunt": Weapon("blunt", 40, 5, 379, 20),
    "blunt_2h": Weapon("blunt", 40, 5, 325, 20),
    "fists": Weapon("fists", 40, 5, 325, 5, hits=2),
}

Stat = Literal[
    "rate_percent", "rate_flat", "power_percent", "power_flat", "accuracy", "haste", "blow_multiplier"
]


@dataclass(frozen=True)
class Effect:
    stat: Stat
    amount: float
    position: Position | None = None
    halved_for_blows: bool = False


@dataclass(frozen=True)
class Buff:
    effects: tuple[Effect, ...]
    group: str | None = None
    weapon: str | None = None


def _rate(percent: int, position: Position | None = None) -> Effect:
    return Effect("rate_percent", percent, position)


def _power(percent: int, position: Position | None = None) -> Effect:
    return Effect("power_percent", percent, position)


def _dagger_power(percent: int, position: Position) -> Effect:
    return Effect("power_percent", percent, position, halved_for_blows=True)


BUFFS: Mapping[str, Buff] = {
    "focus": Buff((_rate(30),), "focus"),
    "chant_of_predator": Buff((_rate(30),), "focus"),
    "death_whisper": Buff((_power(35),), "whisper"),
    "chant_of_rage": Buff((_power(35),), "whisper"),
    "eye_of_paagrio": Buff((_power(35),), "whisper"),
    "song_of_hunter": Buff((_rate(100),)),
    "dance_of_fire": Buff((_power(35),)),
    "chant_of_victory": Buff((_rate(20), _power(20)), "prophecy"),
    "prophecy_of_wind": Buff((_rate(20, "behind"), _power(20, "behind")), "prophecy"),
    "victory_of_paagrio": Buff((_rate(20),), "prophecy"),
    "blessing_of_queen": Buff((_rate(30), _power(25))),
    "critical_chance": Buff((_rate(40),)),
    "critical_power": Buff((Effect("power_flat", 384),)),
    "vicious_stance": Buff((Effect("power_flat", 609),)),
    "focus_chance": Buff((_rate(-30, "front"), _rate(30, "side"), _rate(60, "behind")), "dagger", "dagger"),
    "focus_power": Buff(
        (_dagger_power(-30, "front"), _dagger_power(30, "side"), _dagger_power(60, "behind")),
        "dagger",
        "dagger",
    ),
    "focus_death": Buff(
        (
            _rate(-30),
            _dagger_power(-30, "front"),
            _dagger_power(90, "behind"),
            Effect("blow_multiplier", 1.6),
        ),
        "dagger",
        "dagger",
    ),
    "mortal_strike": Buff((Effect("blow_multiplier", 1.2),)),
    "snipe": Buff((_rate(20),), weapon="bow"),
    "dead_eye": Buff((_power(20),), weapon="bow"),
    "ring_of_baium": Buff((_power(15), Effect("accuracy", 2), Effect("haste", 1.04))),
    "ring_of_queen_ant": Buff((_power(15), Effect("accuracy", 2))),
}


@dataclass(frozen=True)
class AbilityKind:
    """A weapon's special ability. `grades` holds the least and the most that weapons of a grade give."""

    stat: Stat
    grades: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    position: Position | None = None
    needs_low_hp: bool = False


ABILITIES: Mapping[str, AbilityKind] = {
    "focus": AbilityKind(
        "rate_flat", {"C": (73.3, 90.5), "B": (64.5, 71.9), "A": (61.6, 104), "S": (80.6, 88.1)}
    ),
    "rsk_focus": AbilityKind(
        "rate_flat", {"C": (115.4, 138.7), "B": (99.9, 107.7), "A": (164, 164)}, needs_low_hp=True
    ),
    "back_blow": AbilityKind("rate_flat", {"C": (67, 109), "B": (40, 56), "A": (37, 37)}, position="behind"),
    "critical_damage": AbilityKind(
        "power_flat", {"C": (140.87, 269), "B": (159.93, 262), "A": (201, 326), "S": (265, 265)}
    ),
    "mighty_mortal": AbilityKind("blow_multiplier", {"C": (1.44, 1.5), "B": (1.4, 1.42)}),
}


@dataclass(frozen=True)
class Archetype:
    base_crit: int
    strength: int
    dex: int


ARCHETYPES: Mapping[str, Archetype] = {
    "human_fighter": Archetype(44, 40, 30),
    "human_mystic": Archetype(40, 22, 21),
    "elf_fighter": Archetype(46, 36, 35),
    "elf_mystic": Archetype(41, 21, 24),
    "dark_elf_fighter": Archetype(45, 41, 34),
    "dark_elf_mystic": Archetype(41, 23, 23),
    "orc_fighter": Archetype(42, 40, 26),
    "orc_mystic": Archetype(41, 27, 24),
    "dwarf_fighter": Archetype(43, 39, 29),
}


@dataclass(frozen=True)
class Blow:
    power: int
    blow_bonus: int
    crit_chance: int
    behind_only: bool = False


BLOWS: Mapping[str, Blow] = {
    "mortal_blow": Blow(977, 200, 0),
    "deadly_blow": Blow(5479, 300, 0),
    "backstab": Blow(5479, 0, 10, behind_only=True),
    "lethal_blow": Blow(5773, 300, 10),
    "blinding_blow": Blow(3653, 250, 0),
    "critical_blow": Blow(3653, 250, 0),
}
