"""Everything about one build. `dpr` comes first; the rest is worked out as far as the budget goes."""

from collections.abc import Callable, Iterator
from typing import Literal, TypeVar

import numpy as np

from rules.budget import Budget, OverBudget
from rules.dnd5e.build import Build
from rules.dnd5e.fields import MAX_ROUNDS, Counting
from rules.dnd5e.fight import TIE, Fight, Tally, choose, chosen_fight, fights
from rules.dnd5e.plays import plays
from rules.dnd5e.results import Cause, Damage, Play, PowerAttack, Result, Source
from rules.dnd5e.rolls import Floats
from rules.dnd5e.schedule import Schedule
from rules.dnd5e.setup import Setup
from rules.dnd5e.state import has_foresight
from rules.dnd5e.steps import StepAlone, written_steps
from rules.dnd5e.totals import Totals
from rules.errors import Notice
from rules.working import Working

CHART_ACS = range(1, 41)

Extra = TypeVar("Extra")


def evaluate(build: Build, budget: Budget | None = None) -> Result:
    """Raises RuleError for a number out of range, and OverBudget when even `dpr` does not fit."""
    return Evaluation(build, budget or Budget()).result()


def expected_dpr(build: Build, budget: Budget | None = None) -> float:
    """`evaluate(build).dpr` and nothing else."""
    return fight_of(build, budget or Budget()).total / build.rounds


def prepare(build: Build, budget: Budget) -> Schedule:
    try:
        return Schedule(Setup(build, budget), build.rounds)
    except OverBudget as error:
        raise (error if error.field else OverBudget("reduce_attacks", "steps")) from None


def fight_of(build: Build, budget: Budget) -> Fight:
    return chosen_fight(prepare(build, budget), build.counting)


def main_total(fight: Fight) -> float:
    """The fight's average damage to the main target."""
    if all(step.step.kind == "attack" or step.step.targets == 1 for step in fight.setup.steps):
        return fight.total
    return fight.tally.main


class Evaluation:
    def __init__(self, build: Build, budget: Budget) -> None:
        self._schedule = schedule = prepare(build, budget)
        self._setup = setup = schedule.setup
        self._build = setup.build
        self._working = Working()
        self._warnings: list[Notice] = []
        self._candidates = fights(schedule, setup.build.counting)
        self._fight = choose(self._candidates)

    def result(self) -> Result:
        setup, fight, rounds = self._setup, self._fight, self._build.rounds
        try:
            dpr_main = main_total(fight) / rounds
            alone = [
                StepAlone(setup, step, self._working, fight.rules.power) for step in written_steps(setup)
            ]
            steps = tuple(step.result() for step in alone)
            self._warnings += [warning for step in alone for warning in step.warnings()]
        except OverBudget:
            raise fight.refusal() from None

        tally = self._optional("sources", lambda: fight.tally)
        causes = tuple(self._counting_causes())
        other = self._optional("other_counting", self._other_counting) if causes else fight
        advice = self._optional("plays", lambda: self._plays(other)) or ()
        curves = self._optional("by_ac", self.curves)
        damage, kills = self._optional("damage", self.damage) or (None, None)
        kill_curve = self._optional("kill_curve", self._fought_on) if setup.hp and rounds == 1 else kills

        power_attack = self._power_attack(curves)
        sources = tuple(self._sources(tally, advice)) if tally else None
        dpr = self._working.note("dpr", fight.total / rounds, total=fight.total, rounds=rounds)
        other_dpr = other.total / rounds if other else None
        classic = self._build.counting == "classic"
        rounds_to_kill = None
        if dpr <= 0:
            self._warnings.append(Notice("no_damage"))
        elif setup.hp and dpr_main > TIE:
            rounds_to_kill = self._working.note(
                "rounds_to_kill", setup.hp / dpr_main, hp=setup.hp, dpr=dpr_main
            )
        return Result(
            dpr=dpr,
            dpr_main=dpr_main,
            dpr_classic=dpr if classic else other_dpr,
            dpr_table=other_dpr if classic else dpr,
            counting_differs=causes if other_dpr is not None and abs(other_dpr - dpr) > TIE else (),
            ac=setup.ac,
            hp=setup.hp,
            by_ac=self._by_ac(curves) if curves else None,
            steps=steps,
            power_attack=power_attack,
            damage=damage,
            kill_by_round=kills,
            kill_curve=kill_curve,
            rounds_to_kill=rounds_to_kill,
            sources=sources,
            plays=advice,
            working=self._working.lines,
            warnings=(*setup.formulas.warnings, *self._warnings),
        )

    def _optional(self, name: str, work: Callable[[], Extra]) -> Extra | None:
        try:
            return work()
        except OverBudget:
            self._warnings.append(Notice(f"skipped_{name}"))
            return None

    def _has_foresight(self) -> bool:
        return any(has_foresight(trigger, self._schedule) for trigger in self._setup.triggers)

    def _counting_causes(self) -> Iterator[Cause]:
        if self._has_foresight():
            yield "once_per_turn"
        if self._build.luck.bountiful and self._schedule.count("attack"):
            yield "bountiful"
        if self._build.luck.lucky and self._schedule.count("attack"):
            yield "lucky"
        if any(
            step.step.on_success == "half" and self._setup.counts[step] for step in self._setup.step_saves
        ):
            yield "half_damage"

    def _other_counting(self) -> Fight:
        other: Counting = "table" if self._build.counting == "classic" else "classic"
        return chosen_fight(self._schedule, other)

    def curves(self) -> list[Floats]:
        """The fight's total at each AC: without the power attack, then with it if there is one."""
        # Charged together: one curve of a pair is of no use.
        self._setup.budget.charge(sum(fight.cost_by_ac(CHART_ACS) for fight in self._candidates))
        return [fight.totals_by_ac(CHART_ACS) for fight in self._candidates]

    def _per_round(self, totals: Floats) -> tuple[float, ...]:
        return tuple((totals / self._build.rounds).tolist())

    def _by_ac(self, curves: list[Floats]) -> tuple[float, ...]:
        off, on = curves[0], curves[-1]
        if self._build.power_attack == "best":
            return self._per_round(np.where(on > off + TIE, on, off))
        return self._per_round(on if self._build.power_attack == "on" else off)

    def _power_attack(self, curves: list[Floats] | None) -> PowerAttack | None:
        if not self._setup.can_trade:
            return None
        off, on = (fight.total / self._build.rounds for fight in self._candidates)
        used = self._fight.rules.power
        self._working.note("power_attack", on if used else off, off=off, on=on)
        if curves is None:
            return PowerAttack(off, on, used, None, None, None)
        ranges: list[tuple[int, int]] = []
        for ac, wins in zip(CHART_ACS, curves[1] > curves[0] + TIE, strict=True):
            if wins:
                first = ranges.pop()[0] if ranges and ranges[-1][1] == ac - 1 else ac
                ranges.append((first, ac))
        return PowerAttack(
            off, on, used, tuple(ranges), self._per_round(curves[0]), self._per_round(curves[1])
        )

    def damage(self) -> tuple[Damage, tuple[float, ...] | None]:
        """The distribution, and the chance of a kill by each round."""
        totals = Totals(self._fight)
        dealt = totals.distribution()
        damage = Damage(dealt.mean, dealt.sd, dealt.min, dealt.max, dealt.median, dealt.pmf)
        return damage, tuple(totals.kill_by_round) if self._setup.hp else None

    def _fought_on(self) -> tuple[float, ...]:
        schedule = Schedule(self._setup, MAX_ROUNDS)
        fight = Fight(schedule, self._build.counting, self._fight.rules.power)
        return tuple(Totals(fight, stop_at=self._setup.hp).kill_by_round)

    def _plays(self, other: Fight | None) -> tuple[Play, ...]:
        """Foresight is no advice, so where classic counting uses it the play comes from table counting."""
        if not any(ready.limited and ready.trigger.timing == "best" for ready in self._setup.triggers):
            return ()
        fight = other if self._fight.rules.foresight else self._fight
        if fight is None:
            raise OverBudget("too_much_work")
        return plays(self._setup, fight.tally)

    def _sources(self, tally: Tally, advice: tuple[Play, ...]) -> Iterator[Source]:
        setup = self._setup
        advised = {play.path for play in advice}
        listed: list[tuple[Literal["step", "trigger", "change"], str, str]] = [
            *(("step", step.path, step.name) for step in written_steps(setup) if setup.counts[step]),
            *(
                ("change", change.path, change.name)
                for change in setup.changes
                if tally.damage.get(change.path)
            ),
            *(("trigger", ready.path, setup.placed_triggers[ready.index].name) for ready in setup.triggers),
        ]
        for kind, path, name in listed:
            total, uses = tally.damage.get(path, 0.0), tally.uses.get(path, 0.0)
            if kind != "change" and not uses and path not in advised:
                self._warnings.append(Notice(f"{kind}_never_used", {"path": path, "name": name}))
            if total:
                self._working.note(
                    "source", total, path=path, name=name, kind=kind, uses=uses * (kind != "change")
                )
            yield Source(path, name, kind, total / self._build.rounds, None if kind == "change" else uses)
