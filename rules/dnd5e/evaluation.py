"""Everything about one build. `dpr` comes first; the rest is worked out as far as the budget goes."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Literal, TypeVar, get_args

from rules.budget import Budget, OverBudget
from rules.dice import Distribution
from rules.dnd5e.advice.advising import tactics
from rules.dnd5e.advice.plays import plays
from rules.dnd5e.build import Build
from rules.dnd5e.character.expansion import expand
from rules.dnd5e.curves import CHART_ACS, as_played, curves
from rules.dnd5e.days.day import Span
from rules.dnd5e.days.induction import TIE
from rules.dnd5e.days.rations import BRISK
from rules.dnd5e.fields import MAX_ROUNDS
from rules.dnd5e.results import Cause, Damage, Play, PowerAttack, Result, Source, StepResult, Tactics
from rules.dnd5e.rolls import Floats
from rules.dnd5e.solver import Played, Solver
from rules.dnd5e.spending import by_round, sources, spent
from rules.dnd5e.spread import spread
from rules.dnd5e.steps import StepAlone, written_steps
from rules.errors import Notice
from rules.working import Working

Extra = TypeVar("Extra")
Kills = tuple[float, ...]

Detail = Literal["advice", "better_at", "by_ac", "damage", "kill_curve"]
"""The results that take work of their own. `advice` brings `plays`, and `damage` brings `kill_by_round`."""
EVERY_DETAIL: tuple[Detail, ...] = get_args(Detail)

_KEPT_FOR_CHARTS = 0.45


def evaluate(
    build: Build, budget: Budget | None = None, details: Collection[Detail] = EVERY_DETAIL
) -> Result:
    """Raises RuleError for a number out of range, and OverBudget when even `dpr` does not fit.

    Details that are not asked for may be None, without a warning, and leave their work to the others.
    """
    return _Evaluation(build, budget or Budget(), details).result()


def expected_dpr(build: Build, budget: Budget | None = None) -> float:
    """`evaluate(build).dpr` and nothing else."""
    return Solver(build, budget or Budget()).played().dpr


class _Evaluation:
    def __init__(self, build: Build, budget: Budget, details: Collection[Detail]) -> None:
        self._expansion = expand(build, budget)
        self._solver = solver = Solver(self._expansion.build, budget)
        self._setup = solver.setup
        self._build = solver.setup.build
        self._working = Working()
        self._warnings: list[Notice] = []
        self._skipped: list[str] = []
        self._inexact: set[str] = set()
        self._rough_acs: tuple[int, ...] = ()
        self._played = self._noted(solver.played(powers=(False, True), to_follow=True))
        self._details = set(details)
        self._curves_for = "by_ac" if "by_ac" in details else "better_at"
        if "better_at" in details and self._setup.can_trade:
            self._details.add("by_ac")
        self._advises = "advice" in details and (
            bool(self._setup.options) or any(each.is_a_choice for each in self._setup.triggers)
        )

    def result(self) -> Result:
        setup, solver, played = self._setup, self._solver, self._played
        with solver.naming_the_cause():
            dpr_main, steps = played.dpr_main, self._steps()
        credited = self._optional(
            "sources", lambda: (tuple(sources(played.course)), tuple(spent(played.course)))
        )
        nova = self._optional("nova", lambda: self._noted(solver.nova(played)))
        at_will = self._optional("at_will", lambda: self._noted(solver.at_will(played)))
        # Advice that is asked for alone goes ahead of a counting that it does not need.
        other = None if self._details == {"advice"} else self._other
        advised = (self._optional("plays", self._plays) or ()) if self._advises else ()
        advice = self._optional("advice", self._advice) if self._advises else None
        other = other or self._other
        by_ac = self._optional(self._curves_for, self._curves) if "by_ac" in self._details else None
        damage, kills, kill_curve = self._first_fight()

        power_attack = self._power_attack(by_ac)
        self._note_sources(credited[0] if credited else (), advised)
        dpr = self._working.note("dpr", played.dpr, total=played.total, rounds=played.rounds)
        other_dpr = other.dpr if other else None
        differs = other_dpr is not None and abs(other_dpr - dpr) > TIE
        classic = self._build.counting == "classic"
        rounds_to_kill = self._rounds_to_kill(dpr_main)
        return Result(
            dpr=dpr,
            dpr_main=dpr_main,
            dpr_classic=dpr if classic else other_dpr,
            dpr_table=other_dpr if classic else dpr,
            counting_differs=self._causes if differs else (),
            ac=setup.ac,
            hp=setup.hp,
            by_ac=self._by_ac(by_ac) if by_ac else None,
            steps=steps,
            power_attack=power_attack,
            damage=damage,
            kill_by_round=kills,
            kill_curve=kill_curve,
            rounds_to_kill=rounds_to_kill,
            sources=credited[0] if credited else None,
            plays=advised,
            working=self._working.lines,
            warnings=(
                *self._expansion.warnings,
                *setup.formulas.warnings,
                *self._cautions(),
                *self._warnings,
            ),
            nova=nova.dpr if nova else None,
            at_will=at_will.dpr if at_will else None,
            by_round=by_round(played.course.by_round, self._build.fights) if credited else None,
            spent=credited[1] if credited else None,
            exact=not self._inexact,
            sheet=self._expansion.sheet,
            advice=advice,
            rough_acs=self._rough_acs,
            skipped=tuple(self._skipped),
        )

    def _optional(self, name: str, work: Callable[[], Extra]) -> Extra | None:
        try:
            return work()
        except OverBudget:
            self._skipped.append(name)
            self._warnings.append(Notice(f"skipped_{name}"))
            return None

    def _noted(self, played: Played) -> Played:
        if not played.exact:
            self._inexact.add("rough_play" if played.rough else "simpler_play")
        return played

    def _cautions(self) -> list[Notice]:
        """Every way in which a figure is not exact. A rough play is a simpler one too."""
        implied = {"simpler_play"} if "rough_play" in self._inexact else set()
        return [Notice(code) for code in sorted(self._inexact - implied, reverse=True)]

    def _steps(self) -> tuple[StepResult, ...]:
        setup, traded = self._setup, self._played.terms.power
        alone = [StepAlone(setup, step, self._working, traded) for step in written_steps(setup)]
        steps = tuple(step.result() for step in alone)
        self._warnings += [warning for step in alone for warning in step.warnings()]
        return steps

    def _counting_causes(self) -> Iterator[Cause]:
        setup, luck = self._setup, self._build.luck
        steps = [step.placed for step in setup.steps.values() if step.most_repeats]
        attacks = any(each.step.kind == "attack" for each in steps)
        if self._solver.has_foresight:
            yield "once_per_turn"
        if luck.bountiful and attacks:
            yield "bountiful"
        if luck.lucky and attacks:
            yield "lucky"
        if any(ready.trigger.on_success == "half" for ready in setup.triggers) or any(
            each.step.kind == "save" and setup.uses.of(each, each.changes).half_on_success for each in steps
        ):
            yield "half_damage"

    @cached_property
    def _causes(self) -> tuple[Cause, ...]:
        return tuple(self._counting_causes())

    @cached_property
    def _other(self) -> Played | None:
        return self._optional("other_counting", self._other_counting) if self._causes else self._played

    def _other_counting(self) -> Played:
        return self._noted(
            self._solver.played(
                counting="table" if self._build.counting == "classic" else "classic",
                to_follow=self._build.counting == "classic" and self._advises,
                hints=[self._played.prices],
                like=self._played,
            )
        )

    def _curves(self) -> list[Floats]:
        found = curves(self._played, alone=self._details == {"by_ac"})
        self._rough_acs = tuple(sorted({ac for curve in found for ac in curve.rough}))
        if not all(curve.exact for curve in found):
            self._inexact.add("rough_by_ac" if self._rough_acs else "estimated_by_ac")
        return [curve.totals for curve in found]

    def _per_round(self, totals: Floats) -> tuple[float, ...]:
        return tuple((totals / self._played.rounds).tolist())

    def _by_ac(self, curves: list[Floats]) -> tuple[float, ...]:
        return self._per_round(as_played(self._build.power_attack, curves[0], curves[-1]))

    def _power_attack(self, curves: list[Floats] | None) -> PowerAttack | None:
        if not self._setup.can_trade:
            return None
        off, on = (total / self._played.rounds for total in self._played.totals.values())
        used = self._played.terms.power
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

    def _first_fight(self) -> tuple[Damage | None, Kills | None, Kills | None]:
        """Its damage and kills, and the kills of a fight that is the only one."""
        build, played = self._build, self._played
        found = self._optional("damage", self._damage) if "damage" in self._details else None
        damage, kills = found or (None, None)
        if not (self._setup.hp and "kill_curve" in self._details):
            return damage, kills, None
        alone = build.fights == 1 or (played.exact and played.induction.first_fight_stands_alone)
        if alone and build.rounds > 1 and "damage" in self._details:
            return damage, kills, kills
        return damage, kills, self._optional("kill_curve", self._kill_curve)

    def _damage(self) -> tuple[Damage, Kills | None]:
        """The first fight's distribution, and the chance of a kill by each of its rounds."""
        by_round, hp = self._spread(self._played), self._setup.hp
        dealt = by_round[-1]
        self._setup.budget.charge(dealt.size / 2)
        damage = Damage(dealt.mean, dealt.sd, dealt.min, dealt.max, dealt.median, dealt.pmf)
        return damage, tuple(each.at_least(hp) for each in by_round) if hp else None

    def _kill_curve(self) -> Kills:
        """One fight with full pools. A one-round build is fought on."""
        hp, rounds = self._setup.hp or 0, self._build.rounds
        span, power = Span(MAX_ROUNDS if rounds == 1 else rounds), self._played.terms.power
        effort = BRISK.within(self._setup.budget.left / 3)
        played = self._solver.played(span, powers=(power,), to_follow=True, effort=effort)
        if not played.exact:
            # A rough play here says nothing against the other figures.
            self._inexact.add("estimated_kill_curve" if played.rough else "simpler_play")
        return tuple(each.at_least(hp) for each in self._spread(played, stop_at=hp))

    def _spread(self, played: Played, stop_at: int | None = None) -> tuple[Distribution, ...]:
        found = spread(played, stop_at)
        if not found.exact:
            self._inexact.add("estimated_damage" if stop_at is None else "estimated_kill_curve")
        return found.dealt

    def _plays(self) -> tuple[Play, ...]:
        """Foresight is no advice, so where classic counting uses it the play comes from table counting."""
        if not any(ready.limited and ready.trigger.timing == "best" for ready in self._setup.triggers):
            return ()
        foresees = self._solver.has_foresight and self._build.counting == "classic"
        played = self._other if foresees else self._played
        if played is None:
            raise OverBudget("too_much_work")
        return plays(played.choices) if played.choices else ()

    def _advice(self) -> Tactics | None:
        played = self._other if self._build.counting == "classic" else self._played
        if played is None:
            raise OverBudget("too_much_work")
        # Rules are followed through every state that they reach, which must not cost the charts their work.
        has_charts = not self._details.isdisjoint(("by_ac", "damage", "kill_curve"))
        with self._setup.budget.keeping(_KEPT_FOR_CHARTS if has_charts and not played.exact else 0):
            return tactics(played, played.choices) if played.choices else None

    def _note_sources(self, found: tuple[Source, ...], advised: tuple[Play, ...]) -> None:
        with_advice = {play.path for play in advised}
        for source in found:
            path, name = source.path, source.name
            if source.uses == 0 and path not in with_advice:
                self._warnings.append(Notice(f"{source.kind}_never_used", {"path": path, "name": name}))
            if source.dpr:
                total = source.dpr * self._played.rounds
                self._working.note(
                    "source", total, path=path, name=name, kind=source.kind, uses=source.uses or 0.0
                )

    def _rounds_to_kill(self, dpr_main: float) -> float | None:
        hp = self._setup.hp
        if self._played.dpr <= 0:
            self._warnings.append(Notice("no_damage"))
        elif hp and dpr_main > TIE:
            return self._working.note("rounds_to_kill", hp / dpr_main, hp=hp, dpr=dpr_main)
        return None
