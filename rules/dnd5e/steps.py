"""Each step on its own: its chances and averages, the working behind them, and what looks like a slip."""

from collections.abc import Iterator

from rules.dice import parse
from rules.dnd5e.damage import Blow
from rules.dnd5e.features import PlacedChange, PlacedStep
from rules.dnd5e.results import StepResult
from rules.dnd5e.rolls import net_roll
from rules.dnd5e.setup import Setup, Use
from rules.errors import Notice
from rules.working import Operand, Working


def written_steps(setup: Setup) -> list[PlacedStep]:
    """The build's own steps, then those of its features, without the repeats that changes add."""
    by_path = {step.path: step for step in setup.steps if step.source == step.path}
    holders = setup.build.holders()
    return [
        by_path[f"{prefix}steps.{index}"] for prefix, holder in holders for index in range(len(holder.steps))
    ]


class StepAlone:
    """`traded`: the fight takes the power attack. The working then shows it; the result never does."""

    def __init__(self, setup: Setup, placed: PlacedStep, working: Working, traded: bool) -> None:
        setup.budget.charge(100 + len(setup.steps) * len(placed.changes) / 10)
        self._setup = setup
        self._placed = placed
        self._working = working if setup.counts[placed] else Working()
        changes = tuple(filter(self._holds_for_every_repeat, placed.changes))
        self._use: Use = setup.use(placed, changes)
        self._traded = setup.use(placed, changes, True) if traded and self._use.can_trade else None

    def _holds_for_every_repeat(self, change: PlacedChange) -> bool:
        if not change.change.first_only:
            return True
        counts = self._setup.counts
        first = next((step for step in self._setup.steps if counts[step] and change in step.changes), None)
        return first is self._placed and counts[self._placed] == 1

    def result(self) -> StepResult:
        match self._placed.step.kind:
            case "attack":
                if self._traded:
                    self._attack(self._traded)
                    self._working = Working()
                return self._attack(self._use)
            case "save":
                return self._save()
        return self._result(self._damage("full_damage", self._full()))

    def warnings(self) -> Iterator[Notice]:
        setup, placed = self._setup, self._placed
        if not setup.counts[placed]:
            return
        where = {"path": placed.path, "name": placed.name}
        types = setup.blows.rolled(self._full())
        for damage_type in types:
            if setup.blows.defence(damage_type, self._use.weapon.material).immune:
                yield Notice("immune", {**where, "type": damage_type or ""})
        target = setup.build.target
        defences = (*target.resistances, *target.immunities, *target.vulnerabilities)
        if None in types and any(not defence.startswith("all") for defence in defences):
            yield Notice("untyped_damage", where)
        if self._rerolls_nothing():
            yield Notice("no_dice_to_reroll", where)

    def _rerolls_nothing(self) -> bool:
        own = self._use.hit[0].damage
        assert own is not None
        terms = parse(own.text).terms
        if own.weapon_dice and not any(map(own.weapon_dice.cover, terms)):
            return True
        twice = any(
            ready.trigger.best_of_two and self._placed in ready.attacks for ready in self._setup.triggers
        )
        return twice and not any(term.has_dice and not term.damage_type for term in terms)

    def _result(self, expected: float, **figures: float) -> StepResult:
        placed = self._placed
        return StepResult(
            placed.path, placed.name, placed.step.kind, self._setup.counts[placed], expected, **figures
        )

    def _note(self, id: str, value: float, /, **operands: Operand) -> float:
        return self._working.note(id, value, path=self._placed.path, name=self._placed.name, **operands)

    def _full(self) -> Blow:
        return self._setup.blows.blow(self._use.weapon, self._use.hit)

    def _damage(self, id: str, blow: Blow) -> float:
        formula = _sum_of(tuple(part.damage.text for part in blow.parts if part.damage))
        rolled = sum(roll.mean for roll in self._setup.blows.rolled(blow).values())
        return self._note(id, blow.mean, formula=formula, rolled=rolled)

    def _attack(self, use: Use) -> StepResult:
        setup = self._setup
        penalty = self._use.bonus.min - use.bonus.min
        roll = net_roll(use.advantage, use.disadvantage)
        dice = setup.d20s(use, roll, "classic")
        chances = {key: float(by_ac[setup.ac]) for key, by_ac in setup.outcomes(use, dice)[0].chances.items()}
        plain, crit, miss = chances.get("hit", 0.0), chances["crit"], chances["miss"]
        self._note(
            "hit_chance",
            plain + crit,
            bonus=_sum_of(use.bonus_texts) + f"-{penalty}" * bool(penalty),
            power=int(use is self._traded),
            ac=setup.ac,
            roll=roll,
            dice=dice.rolled,
        )
        self._note("crit_chance", crit, crit_from=use.crit_from)
        on_hit = self._damage("hit_damage", setup.blows.blow(use.weapon, use.hit))
        on_crit = self._damage("crit_damage", setup.blows.blow(use.weapon, use.crit))
        on_miss = self._damage("miss_damage", setup.blows.blow(use.weapon, use.miss)) if use.miss else 0.0
        expected = self._note(
            "attack_damage",
            plain * on_hit + crit * on_crit + miss * on_miss,
            plain_chance=plain,
            hit_damage=on_hit,
            crit_chance=crit,
            crit_damage=on_crit,
            miss_chance=miss,
            miss_damage=on_miss,
        )
        return self._result(
            expected, hit_chance=plain + crit, crit_chance=crit, hit_damage=on_hit, crit_damage=on_crit
        )

    def _save(self) -> StepResult:
        setup, step = self._setup, self._placed.step
        save = setup.step_saves[self._placed]
        bonus = setup.build.target.saves.get(step.ability, "0")
        self._note("fail_chance", save.fails, dc=save.dc, ability=step.ability, bonus=bonus, roll=save.roll)
        self._damage("full_damage", self._full())
        failed, saved = setup.save_blows(step, self._use, setup.build.counting)
        expected = self._note(
            "save_damage",
            save.fails * failed.mean + save.succeeds * saved.mean,
            fail_chance=save.fails,
            fail_damage=failed.mean,
            success_chance=save.succeeds,
            success_damage=saved.mean,
        )
        return self._result(expected, fail_chance=save.fails)


def _sum_of(texts: tuple[str, ...]) -> str:
    first, *rest = texts
    return first + "".join(text if text[0] in "+-−–" else f"+{text}" for text in rest)
