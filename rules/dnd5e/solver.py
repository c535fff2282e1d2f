"""One build's days, each played as well as the work allowed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from rules.budget import Budget, OverBudget
from rules.dnd5e.advice.choices import Choices
from rules.dnd5e.build import Build
from rules.dnd5e.character.expansion import expand
from rules.dnd5e.days.course import Course
from rules.dnd5e.days.day import Day, Span, too_large
from rules.dnd5e.days.induction import TIE, Induction, work
from rules.dnd5e.days.prices import PriceList
from rules.dnd5e.days.rations import THOROUGH, Effort, Found, in_full, priced, search
from rules.dnd5e.fields import Counting
from rules.dnd5e.ready.setup import ReadyOption, ReadyTrigger, Setup
from rules.dnd5e.turns.effects import Terms
from rules.dnd5e.turns.graph import Graphs

# With the power attack and without, prices that put the two so far apart tell which is better.
_CLEARLY = 0.015


class Played:
    """A day under one counting. `totals` is its damage without and with the power attack, as far as asked.

    `to_follow` says that the course will be asked for; it then gives a lone total as well.
    `hints` are the prices of days like this one. With `only_the_better`, a sure loser may be left out.
    `like` is the same day under another counting. On the same graphs, its simpler play's states will do.
    """

    def __init__(
        self,
        day: Day,
        terms: Terms,
        powers: tuple[bool, ...],
        effort: Effort,
        to_follow: bool,
        hints: Sequence[PriceList],
        only_the_better: bool,
        like: "Played | None",
    ) -> None:
        self.day = day
        # The work is shared by the inductions to come, and leaves some for the other results.
        whole = in_full(day, effort.within(day.setup.budget.left / (2 * len(powers) + 1)))
        self.exact = whole is not None
        self.searches: dict[bool, Found] = {}
        """By the power attack. Empty for the exact play."""
        if not whole and like and like.searches and like.day.graphs is day.graphs:
            self.searches = {
                power: _again(like.searches[power], terms._replace(power=power)) for power in powers
            }
        elif not whole:
            self.searches = _searches(day, terms, powers, effort, hints, only_the_better)
        powers = tuple(sorted(self.searches)) or powers
        self.inductions = {power: whole or self.searches[power].induction for power in powers}
        self.terms = terms._replace(power=powers[0])
        induction = self.induction
        if to_follow and not powers[1:] and 5 * work(induction.day, induction.states) < day.setup.budget.left:
            self.totals = {powers[0]: float(self.course.by_round.sum())}
        else:
            self.totals = {power: self._total(power) for power in powers}
        if powers[1:]:
            mode, gain = day.setup.build.power_attack, self.totals[True] - self.totals[False]
            self.terms = terms._replace(power=mode == "on" or (mode == "best" and gain > TIE))
        self.total = self.totals[self.terms.power]
        self.rough = any(each.is_rough for each in self.searches.values())
        self.rounds = day.span.rounds * day.span.fights
        self.dpr = self.total / self.rounds

    def _total(self, power: bool) -> float:
        if self.searches:
            return self.searches[power].total
        values = self.day.graphs.values(self.terms._replace(power=power))
        return float(self.inductions[power].total(values.chances, values.damage)[0])

    @property
    def induction(self) -> Induction:
        return self.inductions[self.terms.power]

    @property
    def prices(self) -> PriceList:
        """Empty without a search."""
        return self.searches[self.terms.power].prices.listed if self.searches else {}

    @property
    def settled_on(self) -> int:
        """The states a round that its search needed. 0 without a search, or if the play is rough."""
        return 0 if self.rough else max((each.states for each in self.searches.values()), default=0)

    @cached_property
    def course(self) -> Course:
        return Course(self.induction, self.terms)

    @cached_property
    def choices(self) -> Choices | None:
        choices = Choices(self.course) if self.day.graphs.spots else None
        return choices if choices and len(choices.spot) else None

    @property
    def dpr_main(self) -> float:
        return self.course.credit.main / self.rounds if self.day.setup.hits_others else self.dpr


def _again(found: Found, terms: Terms) -> Found:
    values = found.induction.day.graphs.values(terms)
    return found._replace(total=float(found.induction.total(values.chances, values.damage)[0]))


def _searches(
    day: Day,
    terms: Terms,
    powers: tuple[bool, ...],
    effort: Effort,
    hints: Sequence[PriceList],
    only_the_better: bool,
) -> dict[bool, Found]:
    """The likelier winner comes first, and so has more work."""
    found = {}
    for power in powers:
        values = day.graphs.values(terms._replace(power=power))
        found[power] = priced(day, values.chances[:, 0], values.damage[:, 0], effort, hints)
        hints = [found[power][1].listed]
    least = (1 - _CLEARLY) * max(prices.dpr for _, prices in found.values())
    return {
        power: search(relaxed, prices, effort)
        for power, (relaxed, prices) in sorted(found.items(), key=lambda each: -each[1][1].dpr)
        if prices.dpr >= least or not only_the_better
    }


def plain(build: Build, budget: Budget | None = None) -> Build:
    """The build with every part written out, at its level."""
    return expand(build, budget).build


class Solver:
    """The graphs are built once, and serve every day that is asked about."""

    def __init__(self, build: Build, budget: Budget, effort: Effort = THOROUGH) -> None:
        self._effort = effort
        try:
            self.setup = Setup(plain(build, budget), budget)
        except OverBudget as error:
            raise (error if error.field else OverBudget("reduce_attacks", "steps")) from None
        self.span = Span(build.rounds, build.fights, frozenset(build.short_rests_after))
        self._graphs: dict[Counting, Graphs] = {}
        self._days: dict[tuple[Span, Counting, bool], Day] = {}

    @cached_property
    def has_foresight(self) -> bool:
        return any(trigger.has_foresight for trigger in self.setup.triggers)

    def played(
        self,
        span: Span | None = None,
        counting: Counting | None = None,
        powers: tuple[bool, ...] | None = None,
        at_will: bool = False,
        to_follow: bool = False,
        effort: Effort | None = None,
        hints: Sequence[PriceList] = (),
        like: Played | None = None,
    ) -> Played:
        """By default the build's own day, without working out a power attack that it rules out."""
        setup, build = self.setup, self.setup.build
        counting = counting or build.counting
        only_the_better = powers is None
        if powers is None:
            powers = {"best": (False, True), "on": (True,), "off": (False,)}[build.power_attack]
        day = self.day(span, counting, at_will)
        try:
            return Played(
                day,
                Terms(counting, lucky=not (at_will and build.luck.lucky)),
                powers if setup.can_trade else (False,),
                effort or self._effort,
                to_follow,
                hints,
                only_the_better,
                like,
            )
        except OverBudget as error:
            raise (error if error.field else day.too_many_uses()) from None

    def day(self, span: Span | None = None, counting: Counting | None = None, at_will: bool = False) -> Day:
        key = (span or self.span, counting or self.setup.build.counting, at_will)
        if key not in self._days:
            with self.naming_the_cause():
                self._days[key] = Day(self._graphs_of(key[1]), key[0], at_will)
        return self._days[key]

    def nova(self, own: Played, effort: Effort | None = None) -> Played:
        return own if own.rounds == 1 else self.played(Span(rounds=1), effort=effort)

    def at_will(self, own: Played) -> Played:
        legendary = self.setup.legendary_pool
        spends = any(pool != legendary for move in own.day.moves for pool, _ in move.spends)
        if not (spends or self.setup.build.luck.lucky):
            return own
        return self.played(self.span if self._lasts_for_free() else Span(self.span.rounds), at_will=True)

    def _lasts_for_free(self) -> bool:
        """With nothing to spend, only a feature that outlasts a fight can make one differ from another."""
        setup = self.setup
        lasting = setup.flags.lasting["rest"] | setup.flags.lasting["day"]
        parts: list[ReadyOption | ReadyTrigger] = [*setup.options.values(), *setup.triggers]
        starts = [part.start for part in parts if not all(price.lasting for price in part.prices)]
        if lasting and any(placed.step.starts for placed in setup.steps):
            return True
        return any(start and start.on & lasting for start in starts)

    @contextmanager
    def naming_the_cause(self) -> Iterator[None]:
        try:
            yield
        except OverBudget as error:
            raise (error if error.field else too_large(self.setup)) from None

    def _graphs_of(self, counting: Counting) -> Graphs:
        luck = self.setup.build.luck
        if not (self.has_foresight or luck.lucky or luck.bountiful):
            # The countings then differ only in what the effects are worth.
            counting = "table"
        if counting not in self._graphs:
            self._graphs[counting] = Graphs(self.setup, counting)
        return self._graphs[counting]
