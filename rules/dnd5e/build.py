"""A build as it is typed, stored and sent to the API.

Formulas are kept as text. Their syntax is checked here; what depends on the level (a variable's value, a
count's range) is checked when the build is worked out, and refused at the same path.
"""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.dnd5e.fields import (
    Ability,
    Counting,
    CritFrom,
    Defences,
    Dice,
    Grant,
    Level,
    Material,
    MaybeDamageType,
    MaybeDice,
    MaybeNumber,
    Number,
    Roll,
    Round,
    Rounds,
    StepNames,
    bound_formulas,
)
from rules.dnd5e.variables import variable_name
from rules.errors import RuleError
from rules.inputs import Between, Inputs, Label, tidy

MOST_FEATURE_PARTS = 60


class Step(Inputs):
    """An attack, a saving throw or damage without a roll. Fields of another kind are kept but ignored."""

    kind: Literal["attack", "save", "auto"] = "attack"
    name: Label = ""
    count: Number = "1"
    damage: Dice
    damage_type: MaybeDamageType = None
    material: Material | None = Field(None, description="Mundane for attacks, otherwise magical, if not set.")
    in_rounds: Rounds = Field((), description="Empty means every round.")
    chance: Annotated[float, Between(0, 100)] = Field(100, description="Percent.")
    when: Literal["always", "after_crit", "no_crit", "after_hit"] = "always"
    new_turn: bool = False

    # Attacks
    bonus: Dice = "0"
    roll: Roll = "normal"
    elven_accuracy: bool = False
    ranged: bool = False
    crit_from: CritFrom = 20
    crit_damage: MaybeDice = None
    miss_damage: MaybeDice = None
    power_penalty: Number = "0"
    power_bonus: Number = "0"

    # Saves; `targets` also holds for damage without a roll
    dc: MaybeNumber = None
    ability: Ability = "dex"
    on_success: Literal["half", "none"] = "half"
    targets: Annotated[int, Between(1, 100)] = 1

    @model_validator(mode="after")
    def _save_has_dc(self) -> Self:
        if self.kind == "save" and self.dc is None:
            raise RuleError("missing", "dc")
        return self


class Save(Inputs):
    """The save a trigger forces."""

    ability: Ability = "con"
    dc: Number


class Trigger(Inputs):
    """Something that reacts to an attack's outcome: Sneak Attack, Vex, a smite, Precision Attack."""

    name: Label = ""
    on: Literal["hit", "crit", "miss"] = "hit"
    steps: StepNames = Field((), description="Names of steps. Empty means every attack.")
    per_turn: MaybeNumber = None
    per_fight: MaybeNumber = None
    timing: Literal["best", "first"] = "best"
    group: Label | None = None
    damage: MaybeDice = None
    best_of_two: bool = False
    grant: Grant | None = None
    save: Save | None = None
    grant_on_save: Grant | None = None
    add_to_roll: MaybeDice = None

    @model_validator(mode="after")
    def _effects_fit(self) -> Self:
        effects = self.damage or self.best_of_two or self.grant or self.grant_on_save
        if self.add_to_roll and self.on != "miss":
            raise RuleError("only_on_miss", "add_to_roll")
        if self.add_to_roll and (effects or self.save):
            raise RuleError("add_to_roll_alone", "add_to_roll")
        if self.on == "miss" and (self.damage or self.best_of_two):
            raise RuleError("not_on_miss", "damage" if self.damage else "best_of_two")
        if self.grant_on_save and not self.save:
            raise RuleError("needs_save", "grant_on_save")
        return self


class Change(Inputs):
    """What a feature does to steps: Bless, Graze, Reckless Attack, Action Surge.

    `bonus`, `damage`, `crit_damage` and `count` are added to the step's own. `miss_damage`, `power_penalty`
    and `power_bonus` replace it. The wider `crit_from` holds, and `roll` joins the other sources of
    advantage and disadvantage. A save or an automatic step is changed only when it is named.

    Weapon dice, for Great Weapon Fighting, are those of the step's own `damage` and of every `crit_damage`,
    unless a label gives them a type other than the step's.
    """

    steps: StepNames = Field((), description="Names of steps. Empty means every attack, features' too.")
    only: Literal["melee", "ranged"] | None = None
    own_turn: bool = Field(False, description="Leave reactions alone.")
    first_only: bool = Field(False, description="Only the first attack it fits in each round.")

    bonus: MaybeDice = None
    damage: MaybeDice = None
    crit_damage: MaybeDice = None
    miss_damage: MaybeDice = None
    roll: Roll = "normal"
    elven_accuracy: bool = False
    crit_from: CritFrom | None = None
    power_penalty: MaybeNumber = None
    power_bonus: MaybeNumber = None
    reroll_up_to: Annotated[int, Between(1, 19)] | None = Field(None, description="Weapon dice, once.")
    lowest_face: Annotated[int, Between(2, 20)] | None = Field(None, description="Of weapon dice.")
    count: MaybeNumber = Field(None, description="More repeats; with `first_only`, of the first step alone.")
    repeat_in_rounds: Rounds = Field(
        (),
        description="Take the steps again in these rounds. With no names: the build's own unconditional "
        "attacks on its own turn.",
    )


class Feature(Inputs):
    """A named bundle of steps, triggers and changes that can be switched off.

    Its steps join the end of the build's own turn, or its start with `position="before"`. From a step with
    `new_turn` on, they go to the end of the round.
    """

    label: Label = ""
    enabled: bool = True
    edition: Literal["2014", "2024"] | None = None
    note: Annotated[str, Field(max_length=400), AfterValidator(tidy)] = ""
    position: Literal["after", "before"] = "after"
    steps: tuple[Step, ...] = Field((), max_length=5)
    triggers: tuple[Trigger, ...] = Field((), max_length=10)
    changes: tuple[Change, ...] = Field((), max_length=5)


class Luck(Inputs):
    halfling: bool = False
    bountiful: bool = False
    lucky: bool = False
    lucky_points: Annotated[int, Between(0, 20)] = 3


class Target(Inputs):
    """A defence is a damage type or `all`, alone or with a condition: `slashing:nonmagical_nonsilver`."""

    ac: Number = "15"
    hp: MaybeNumber = None
    saves: dict[Ability, Dice] = {}
    save_roll: Roll = "normal"
    resistances: Defences = ()
    immunities: Defences = ()
    vulnerabilities: Defences = ()
    magic_resistance: bool = False
    legendary_resistance: Annotated[int, Between(0, 10)] = 0
    evasion: bool = False
    prone_immune: bool = False


VariableName = Annotated[str, Field(max_length=30), AfterValidator(variable_name)]
ValueFromLevel = dict[Level, Annotated[int, Between(-1000, 1000)]]


class Build(Inputs):
    """Steps in the order they are taken, the triggers that react to them, and whom they are aimed at."""

    level: Level = 1
    variables: dict[VariableName, ValueFromLevel] = Field({}, max_length=20)
    rounds: Round = 1
    counting: Counting = "classic"
    luck: Luck = Luck()
    power_attack: Literal["best", "on", "off"] = "best"
    natural_saves: bool = False
    steps: tuple[Step, ...] = Field(max_length=20, json_schema_extra={"minItems": 1})
    triggers: tuple[Trigger, ...] = Field((), max_length=10)
    features: tuple[Feature, ...] = Field((), max_length=20)
    target: Target = Field(default_factory=Target)

    def holders(self) -> Iterator[tuple[str, "Build | Feature"]]:
        """The build and its switched-on features, each with the prefix of its paths."""
        yield "", self
        for index, feature in enumerate(self.features):
            if feature.enabled:
                yield f"features.{index}.", feature

    @model_validator(mode="before")
    @classmethod
    def _short_enough(cls, written: object) -> object:
        bound_formulas(written)
        return written

    # Not `min_length`, which would also complain whenever the only step has a bad field.
    @model_validator(mode="after")
    def _has_a_step(self) -> Self:
        if not self.steps:
            raise RuleError("missing", "steps")
        return self

    @model_validator(mode="after")
    def _features_are_bounded(self) -> Self:
        if sum(len(f.steps) + len(f.triggers) + len(f.changes) for f in self.features) > MOST_FEATURE_PARTS:
            raise RuleError("too_many_parts", "features", limit=MOST_FEATURE_PARTS)
        return self

    @model_validator(mode="after")
    def _named_steps_exist(self) -> Self:
        steps = [*self.steps, *(step for feature in self.features for step in feature.steps)]
        names = {step.name.casefold() for step in steps}
        attacks = {step.name.casefold() for step in steps if step.kind == "attack"}
        for prefix, holder in self.holders():
            for index, trigger in enumerate(holder.triggers):
                for name in trigger.steps:
                    if name.casefold() not in attacks:
                        code = "not_an_attack" if name.casefold() in names else "unknown_step"
                        raise RuleError(code, f"{prefix}triggers.{index}.steps", name=name)
            for index, change in enumerate(holder.changes if isinstance(holder, Feature) else ()):
                for name in change.steps:
                    if name.casefold() not in names:
                        raise RuleError("unknown_step", f"{prefix}changes.{index}.steps", name=name)
        return self

    @model_validator(mode="after")
    def _one_addition_to_rolls(self) -> Self:
        paths = [
            f"{prefix}triggers.{index}.add_to_roll"
            for prefix, holder in self.holders()
            for index, trigger in enumerate(holder.triggers)
            if trigger.add_to_roll
        ]
        if len(paths) > 1:
            raise RuleError("one_add_to_roll", paths[1])
        return self
