"""What a build comes to. Chances are fractions of 1.

A `path` says where a thing is written in the build: `steps.0`, `triggers.1`, `features.2.steps.0`,
`features.2.changes.0`, `options.3.steps.0`, `pools.ki`. With a character, it is a path in the plain build
that the character stands for. A `name` is its own name, or else that of its feature or option, and may be
empty; so is a `key`.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.dice import Distribution
from rules.dnd5e.character.sheet import Sheet
from rules.errors import Notice
from rules.working import Line


@dataclass(frozen=True)
class StepResult:
    """One use of a step on one target: with features' changes, no triggers, no power attack, classic luck.

    Damage is the average after the target's defences. `hit_chance` includes crits.
    """

    path: str
    name: str
    kind: Literal["attack", "save", "auto"]
    count: int
    expected_damage: float
    hit_chance: float | None = None
    crit_chance: float | None = None
    hit_damage: float | None = None
    crit_damage: float | None = None
    fail_chance: float | None = None
    key: str = ""


@dataclass(frozen=True)
class PowerAttack:
    """Damage per round without and with the trade. `used` says which the other results assume."""

    off: float
    on: float
    used: bool
    better_at: tuple[tuple[int, int], ...] | None
    by_ac_off: tuple[float, ...] | None
    by_ac_on: tuple[float, ...] | None


@dataclass(frozen=True)
class Damage:
    """The first fight's damage to the main target. `pmf` holds ascending (damage, chance) pairs."""

    mean: float
    sd: float
    min: int
    max: int
    median: int
    pmf: tuple[tuple[int, float], ...]

    @cached_property
    def roll(self) -> Distribution:
        """Kept, because a comparison sets it against each of seven others."""
        return Distribution.from_pmf(self.pmf, self.min, self.max)


@dataclass(frozen=True)
class Source:
    """A share of `dpr`; the shares add up to it.

    `uses` is the average number of uses in the day, for steps and triggers. A trigger that only grants
    advantage or helps a roll deals nothing itself: `feature_worth` shows what it is worth.
    """

    path: str
    name: str
    kind: Literal["step", "trigger", "change"]
    dpr: float
    uses: float | None
    key: str = ""


ByRound = tuple[tuple[float, ...], ...]
"""A figure for each round of each fight: `[fight][round]`."""


@dataclass(frozen=True)
class Spent:
    """The average use of a pool or an option: `uses` in the whole day, of which `by_round` tells when.

    What is spent before a fight counts towards its first round. A pool also has `size` and `refill`.
    """

    path: str
    name: str
    key: str
    kind: Literal["pool", "option"]
    uses: float
    by_round: ByRound
    size: int | None = None
    refill: Literal["long", "short", "fight", "round"] | None = None


Cause = Literal["once_per_turn", "bountiful", "lucky", "half_damage"]
Advice = Literal[
    "at_once", "never", "crits_only", "crits_first", "hold_in_turn", "hold_in_fight", "when_short", "depends"
]


@dataclass(frozen=True)
class Play:
    """How the best play spends a limited trigger, in a word. `Tactics` has the rules to follow.

    - `at_once`: at every chance.
    - `never`: it is never worth using.
    - `crits_only`: never on a plain hit.
    - `hold_in_turn`: only on a crit before attack number `attack` of the turn, then on any hit.
      `last` is true when that attack is the turn's last chance.
    - `hold_in_fight`: only on a crit before round `round`; from then on also on plain hits, as the chances
      left run short. `last` is true when that is the last round.
    - `crits_first`: on every crit, and on plain hits only as the chances left run short.
    - `when_short`: add it to a roll that is short by `short_by` or less. When `short_by_at_most` is
      greater, the limit moves with the uses and attacks left, and goes as high as that.
    - `depends`: no short rule fits. It is taken at `share` of its chances.

    `uses` is the average number of uses in the day.
    """

    path: str
    name: str
    advice: Advice
    uses: float
    share: float
    attack: int | None = None
    round: int | None = None
    last: bool = False
    short_by: int | None = None
    short_by_at_most: int | None = None


Occasion = Literal["before_fight", "turn", "any_hit", "hit", "crit", "miss"]
Unless = Literal["concentrating", "on", "renewed"]


@dataclass(frozen=True)
class Named:
    path: str
    name: str
    key: str


@dataclass(frozen=True)
class Used(Named):
    """An option or a trigger. `paid_from` is the pool to pay with, where `spends_one_of` leaves a choice."""

    paid_from: Named | None = None


@dataclass(frozen=True)
class Tactic:
    """On its `occasion`, use the first of `uses` that you can. A `hit` is one that is no crit.

    - `unless`: not while you are `concentrating`; not while what it starts or grants is `on`; or not if that
      was `renewed` on this turn.
    - `from_attack`, `to_attack`: only on these attacks of the turn or, within an option, of the option.
    - `not_during`: not on the attacks of that option or step.
    - `short_by`: only if the roll missed by that much or less.
    - `keep[fight][round]`: only if more uses than that are left in `pools` together. None means not in that
      round. What is done before a fight goes by its first round.
    - `gives_way_to`: the indices of the earlier rules that it competes with.
    """

    occasion: Occasion
    uses: tuple[Used, ...]
    unless: Unless | None
    from_attack: int
    to_attack: int | None
    short_by: int | None
    not_during: Named | None
    pools: tuple[Named, ...]
    keep: tuple[tuple[int | None, ...], ...]
    gives_way_to: tuple[int, ...] = ()


@dataclass(frozen=True)
class Tactics:
    """Rules that a player can follow. Where two compete the earlier wins, and what none asks for is passed.

    `dpr` is exactly what they yield and `best` what the best play does, both under table counting. `is_best`
    is true where they are the best play, choice for choice.
    """

    rules: tuple[Tactic, ...]
    dpr: float
    best: float
    is_best: bool


@dataclass(frozen=True)
class Result:
    """A part that did not fit the budget is None, is named in `skipped` and has a warning `skipped_<name>`.

    - `dpr` is over the whole day and counts all targets, `dpr_main` the main one. `ac` and `hp` are the
      target's, as numbers. `by_ac` is `dpr` at AC 1 to 40; at `rough_acs` it may be more than 1% off.
    - `nova` is the best first round, and `at_will` is `dpr` with nothing to spend but a round's own pools.
    - `steps` lists the build's own steps in order, then those of features, then those of options.
    - `damage` and `kill_by_round` are the first fight's, under the day's best play; the latter needs `hp`.
      `kill_curve` is for one fight with full pools, and a one-round build is fought on for ten rounds.
    - `rounds_to_kill` is None without `hp` or without damage.
    - `counting_differs` names what sets `dpr_classic` and `dpr_table` apart, if they differ.
    - `exact` is false if any figure is that of a simpler play than the best, or an estimate.
    - `advice` is None where there is nothing to choose. `by_round` and `spent` come and go with `sources`.

    Warnings: `skipped_by_ac`, `skipped_damage`, `skipped_other_counting`, `skipped_sources`, `skipped_nova`,
    `skipped_at_will`, `skipped_plays`, `skipped_advice`, `skipped_kill_curve`, `skipped_better_at`,
    `no_damage`; wherever `exact` is false, some of `simpler_play` (as a rule within 1%), `rough_play` (more),
    `estimated_by_ac`, `rough_by_ac`, `estimated_damage` (with `kill_by_round`) and `estimated_kill_curve`;
    `step_never_used`, `trigger_never_used` and `no_dice_to_reroll` (path, name); `immune` (path, name, type;
    the type is empty for untyped damage); `untyped_damage` (path, name: the target has defences by type, and
    this step has no type); a character's own; and the dice package's own, with `path` added.

    Lines of `working` (a step's lines also carry its `path` and `name`):

    - `hit_chance` (bonus, ac, roll, dice, power): `bonus` is the formula, `dice` the number of d20s, and
      `power` is 1 when the step's lines hold the power attack
    - `crit_chance` (crit_from)
    - `hit_damage`, `crit_damage`, `miss_damage`, `full_damage` (formula, rolled): `rolled` is the average
      before the target's defences, the value is after them
    - `attack_damage` (plain_chance, hit_damage, crit_chance, crit_damage, miss_chance, miss_damage)
    - `fail_chance` (dc, ability, bonus, roll)
    - `save_damage` (fail_chance, fail_damage, success_chance, success_damage)
    - `power_attack` (off, on): the value is the one used
    - `source` (path, name, kind, uses): its damage in the whole day; `uses` is 0 for a change
    - `dpr` (total, rounds)
    - `rounds_to_kill` (hp, dpr)
    """

    dpr: float
    dpr_main: float
    dpr_classic: float | None
    dpr_table: float | None
    counting_differs: tuple[Cause, ...]
    ac: int
    hp: int | None
    by_ac: tuple[float, ...] | None
    steps: tuple[StepResult, ...]
    power_attack: PowerAttack | None
    damage: Damage | None
    kill_by_round: tuple[float, ...] | None
    kill_curve: tuple[float, ...] | None
    rounds_to_kill: float | None
    sources: tuple[Source, ...] | None
    plays: tuple[Play, ...]
    working: tuple[Line, ...]
    warnings: tuple[Notice, ...]
    nova: float | None = None
    at_will: float | None = None
    by_round: ByRound | None = None
    spent: tuple[Spent, ...] | None = None
    exact: bool = True
    sheet: Sheet | None = None
    advice: Tactics | None = None
    rough_acs: tuple[int, ...] = ()
    skipped: tuple[str, ...] = ()


@dataclass(frozen=True)
class ByAc:
    """`dpr` at AC 1 to 40, each AC with a play of its own. `off` and `on` are None without a power attack.

    `ac` is the target's own. An AC that was not asked for is None. `rough` are those for which the work ran
    short, so that they are None or may be more than 1% off; ask again for only those.
    Warnings: `simpler_play`, `rough_by_ac`.
    """

    ac: int
    dpr: tuple[float | None, ...]
    off: tuple[float | None, ...] | None
    on: tuple[float | None, ...] | None
    rough: tuple[int, ...]
    exact: bool
    warnings: tuple[Notice, ...]


@dataclass(frozen=True)
class Levels:
    """Levels 1 to 20, each against its typical AC.

    A level at which the build is refused, or that did not fit the budget, is None, and a warning
    `skipped_level` (level, code, field) says why. `rough` are the levels for which the work ran short, so
    that they are None or may be more than 1% off; ask again for only those. The warning `rough_levels`
    (level, levels) gives the first that has figures, and all that have.
    """

    ac: tuple[int, ...]
    dpr: tuple[float | None, ...]
    dpr_main: tuple[float | None, ...]
    warnings: tuple[Notice, ...]
    nova: tuple[float | None, ...] = ()
    at_will: tuple[float | None, ...] = ()
    exact: bool = True
    rough: tuple[int, ...] = ()


@dataclass(frozen=True)
class Worth:
    """What the switched-on feature `features[index]` adds to `dpr`, all else staying on."""

    index: int
    label: str
    dpr_without: float
    worth: float


@dataclass(frozen=True)
class Contest:
    """The chances that one fight's damage is above, equal to and below another's."""

    wins: float
    ties: float
    loses: float
