"""A build at one level with its formulas turned into numbers: what a fight is played from."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from rules.budget import Budget
from rules.dice import Distribution
from rules.dnd5e.build import Build, Change, Step, Trigger
from rules.dnd5e.damage import NOTHING, Blow, Blows, Part, Weapon
from rules.dnd5e.features import (
    PlacedChange,
    PlacedStep,
    PlacedTrigger,
    is_named,
    placed_changes,
    placed_steps,
    placed_triggers,
)
from rules.dnd5e.fields import Ability, Counting, Roll
from rules.dnd5e.formulas import Formulas, WeaponDice, Written
from rules.dnd5e.rolls import MOST_AC, D20s, Outcomes, attack_outcomes, net_roll, save_chances
from rules.dnd5e.variables import variables_at

MOST_REPEATS = 20
MOST_USES = 100
MOST_HP = 100_000
MOST_DC = 100
MOST_TRADE = 100


@dataclass(frozen=True, eq=False)
class Use:
    """A step with some changes applied, and with the power attack taken or not."""

    weapon: Weapon
    hit: tuple[Part, ...]
    crit: tuple[Part, ...] = ()
    miss: tuple[Part, ...] = ()
    bonus: Distribution = NOTHING
    bonus_texts: tuple[str, ...] = ()
    advantage: bool = False
    disadvantage: bool = False
    elven_accuracy: bool = False
    crit_from: int = 20
    can_trade: bool = False


class SaveRoll(NamedTuple):
    dc: int
    roll: Roll
    fails: float
    succeeds: float


@dataclass(frozen=True, eq=False)
class ReadyTrigger:
    """`group` is None when the trigger has no rival. `attacks` are the steps it reacts to."""

    index: int
    path: str
    trigger: Trigger
    attacks: frozenset[PlacedStep]
    per_turn: int | None
    per_fight: int | None
    group: str | None
    damage: Written | None
    save: SaveRoll | None
    addition: Distribution | None

    @property
    def limited(self) -> bool:
        return self.per_turn is not None or self.per_fight is not None


class Setup:
    """Every number is checked here, so a refusal does not depend on what the fight comes to use."""

    def __init__(self, build: Build, budget: Budget) -> None:
        budget.charge(150)
        self.build = build
        self.budget = budget
        self.formulas = formulas = Formulas(variables_at(build.level, build.variables), budget)
        target = build.target
        self.ac = formulas.number(target.ac, "target.ac", 0, MOST_AC)
        self.hp = self._maybe(target.hp, "target.hp", 1, MOST_HP)
        self._saves = {
            ability: formulas.modifier(text, f"target.saves.{ability}")
            for ability, text in target.saves.items()
        }
        self.blows = Blows(formulas, target, budget)
        self._uses: dict[tuple[PlacedStep, tuple[PlacedChange, ...], bool], Use] = {}
        self._outcomes: dict[tuple[Use, D20s, int], list[Outcomes]] = {}

        self.changes = placed_changes(build)
        self.steps = placed_steps(build, self.changes, budget)
        self.counts = self._counts()
        uses = {step: self.use(step, step.changes) for step in self.steps}
        self.can_trade = any(use.can_trade and self.counts[step] for step, use in uses.items())
        self.step_saves = {step: self._step_save(step) for step in self.steps if step.step.kind == "save"}

        self.placed_triggers = placed_triggers(build)
        rivals = Counter(_group(placed.trigger) for placed in self.placed_triggers)
        triggers = [self._trigger(index, placed, rivals) for index, placed in enumerate(self.placed_triggers)]
        self.triggers = [trigger for trigger in triggers if 0 not in (trigger.per_turn, trigger.per_fight)]

    def use(self, step: PlacedStep, changes: tuple[PlacedChange, ...], power: bool = False) -> Use:
        key = (step, changes, power)
        if key not in self._uses:
            self.budget.charge(30 + 15 * len(changes))
            self._uses[key] = self._use(step, changes, power)
        return self._uses[key]

    def d20s(self, use: Use, roll: Roll, counting: Counting) -> D20s:
        """The dice rolled at the start. Table counting adds Bountiful and Lucky only after a miss."""
        luck, classic = self.build.luck, counting == "classic"
        rolled = 1 + (roll != "normal") + (roll == "advantage" and use.elven_accuracy)
        lucky = luck.lucky and classic
        rerolls = luck.halfling + (luck.bountiful and classic)
        return D20s(rolled + lucky, lucky or roll != "disadvantage", rerolls)

    def outcomes(self, use: Use, dice: D20s, reach: int = 0) -> list[Outcomes]:
        key = (use, dice, reach)
        if key not in self._outcomes:
            self._outcomes[key] = attack_outcomes(dice, use.bonus, use.crit_from, reach, self.budget)
        return self._outcomes[key]

    def save_blows(self, step: Step, use: Use, counting: Counting) -> tuple[Blow, Blow]:
        """What a failed and a successful save take."""
        nothing = self.blows.blow(use.weapon, ())
        if step.on_success == "none":
            return self.blows.blow(use.weapon, use.hit), nothing
        half = self.blows.blow(use.weapon, use.hit, counting)
        if self.build.target.evasion and step.ability == "dex":
            return half, nothing
        return self.blows.blow(use.weapon, use.hit), half

    def _maybe(self, text: str | None, path: str, low: int, high: int) -> int | None:
        return None if text is None else self.formulas.number(text, path, low, high)

    def _counts(self) -> dict[PlacedStep, int]:
        counts = {}
        spent = set()
        for step in self.steps:
            own = count = self.formulas.number(step.step.count, f"{step.path}.count", 0, MOST_REPEATS)
            for placed in step.changes:
                more = self._maybe(placed.change.count, f"{placed.path}.count", -MOST_REPEATS, MOST_REPEATS)
                # A step that is off at this level stays off.
                if more and own and placed not in spent:
                    count += more
                    if placed.change.first_only:
                        spent.add(placed)
            counts[step] = max(0, count)
        return counts

    def _use(self, placed: PlacedStep, changes: tuple[PlacedChange, ...], power: bool) -> Use:
        step, formulas = placed.step, self.formulas
        layers: list[tuple[str, str, Step | Change]] = [(placed.source, placed.path, step)]
        layers += [(change.path, change.path, change.change) for change in changes]

        reroll_up_to = max((each.change.reroll_up_to or 0 for each in changes), default=0)
        lowest_face = max((each.change.lowest_face or 0 for each in changes), default=0)
        dice = (
            WeaponDice(step.damage_type, reroll_up_to, lowest_face) if reroll_up_to or lowest_face else None
        )

        def parts(field: str, weapon_dice: WeaponDice | None = None) -> tuple[Part, ...]:
            return tuple(
                Part(source, formulas.damage(text, f"{path}.{field}", weapon_dice))
                for source, path, layer in layers
                if (text := getattr(layer, field)) is not None
            )

        hit = parts("damage", dice)[:1] + parts("damage")[1:]
        if step.kind != "attack":
            return Use(Weapon.of(step), hit)

        bonus, penalty, extra = NOTHING, 0, Part(placed.source, None)
        for source, path, layer in layers:
            if layer.bonus is not None:
                added = formulas.modifier(layer.bonus, f"{path}.bonus")
                bonus = added if bonus is NOTHING else bonus.plus(added, self.budget)
            if layer.power_penalty is not None:
                penalty = formulas.number(layer.power_penalty, f"{path}.power_penalty", 0, MOST_TRADE)
            if layer.power_bonus is not None:
                written = Written(layer.power_bonus, f"{path}.power_bonus")
                extra = Part(
                    source, written if formulas.number(written.text, written.path, 0, MOST_TRADE) else None
                )
        if power and extra.damage:
            hit += (extra,)
        return Use(
            Weapon.of(step),
            hit,
            crit=(*(Part(part.source, part.damage, "twice") for part in hit), *parts("crit_damage", dice)),
            miss=parts("miss_damage")[-1:],
            bonus=bonus.shifted(-penalty) if power else bonus,
            bonus_texts=tuple(layer.bonus for _, _, layer in layers if layer.bonus),
            advantage=any(layer.roll == "advantage" for _, _, layer in layers),
            disadvantage=any(layer.roll == "disadvantage" for _, _, layer in layers),
            elven_accuracy=any(layer.elven_accuracy for _, _, layer in layers),
            crit_from=min(layer.crit_from or 20 for _, _, layer in layers),
            can_trade=bool(penalty or extra.damage),
        )

    def _save(self, ability: Ability, dc_text: str, path: str, magic_resistance: bool) -> SaveRoll:
        self.budget.charge(50)
        dc = self.formulas.number(dc_text, path, 0, MOST_DC)
        own = self.build.target.save_roll
        roll = net_roll(magic_resistance or own == "advantage", own == "disadvantage")
        bonus = self._saves.get(ability, NOTHING)
        return SaveRoll(dc, roll, *save_chances(dc, bonus, roll, self.build.natural_saves))

    def _step_save(self, placed: PlacedStep) -> SaveRoll:
        step = placed.step
        assert step.dc is not None
        return self._save(step.ability, step.dc, f"{placed.path}.dc", self.build.target.magic_resistance)

    def _trigger(self, index: int, placed: PlacedTrigger, rivals: Counter[str | None]) -> ReadyTrigger:
        self.budget.charge(20 + 3 * len(self.steps))
        trigger, path, formulas = placed.trigger, placed.path, self.formulas
        save, group = trigger.save, _group(trigger)
        return ReadyTrigger(
            index,
            path,
            trigger,
            attacks=frozenset(
                step
                for step in self.steps
                if step.step.kind == "attack" and is_named(step.step, trigger.steps)
            ),
            per_turn=self._maybe(trigger.per_turn, f"{path}.per_turn", 0, MOST_USES),
            per_fight=self._maybe(trigger.per_fight, f"{path}.per_fight", 0, MOST_USES),
            group=group if rivals[group] > 1 else None,
            damage=formulas.damage(trigger.damage, f"{path}.damage") if trigger.damage else None,
            save=self._save(save.ability, save.dc, f"{path}.save.dc", False) if save else None,
            addition=formulas.modifier(trigger.add_to_roll, f"{path}.add_to_roll")
            if trigger.add_to_roll
            else None,
        )


def _group(trigger: Trigger) -> str | None:
    if trigger.group:
        return trigger.group.casefold()
    # Dice are rolled twice at most once an attack, so triggers that do nothing else are rivals.
    only_rerolls = trigger.best_of_two and not (trigger.damage or trigger.grant or trigger.grant_on_save)
    return "" if only_rerolls else None
