"""Variants of one build, played one after another: in one request, or in as many as they need."""

from dataclasses import dataclass, field
from hashlib import blake2s

from rules.budget import Budget, OverBudget
from rules.dnd5e.build import Build
from rules.dnd5e.days.prices import PriceList
from rules.dnd5e.days.rations import BRISK, IN_TURN, Effort
from rules.dnd5e.solver import Solver, plain
from rules.errors import RuleError

# Of the work that is left, for one of many plays that must all fit.
_SHARE = 0.06
# A variant that begins with this much of a request's work gains nothing by waiting for another.
_NEARLY_ALL = 0.9


@dataclass
class Tried:
    """What the requests so far have found. `dprs` are in the order asked, with None for a refusal.

    `plays` are by a digest of the plain build, so that variants which expand alike get the same figure.
    """

    dprs: list[float | None] = field(default_factory=list)
    plays: dict[str, float] = field(default_factory=dict)
    exact: bool = True
    rough: list[int] = field(default_factory=list)
    """The places in `dprs` of the plays that were rough."""


class Trials:
    """Given `so_far`, each variant gets all the work it needs, and those left over wait for another request.

    That one must ask for the same variants in the same order. Without it, they share this request's work.
    With `main_only`, the figures are `dpr_main`.
    """

    def __init__(
        self, budget: Budget | None = None, so_far: Tried | None = None, main_only: bool = False
    ) -> None:
        self._budget = budget or Budget()
        self._can_wait = so_far is not None
        self._main_only = main_only
        self.tried = so_far or Tried()
        self._at_first, self._asked = self._budget.left, 0
        self._prices: dict[int, PriceList] = {}
        self.is_waiting = False

    def dpr(self, build: Build) -> float:
        """Raises RuleError for a variant that is refused, and OverBudget for one that waits."""
        turn, dprs = self._asked, self.tried.dprs
        self._asked += 1
        if turn == len(dprs):
            may_wait = self._can_wait and self._budget.left < _NEARLY_ALL * self._at_first
            try:
                dprs.append(self._worked_out(build, may_wait))
            except RuleError as error:
                self.is_waiting = may_wait and isinstance(error, OverBudget)
                if not self.is_waiting:
                    dprs.append(None)
                raise
        if turn >= len(dprs) or (dpr := dprs[turn]) is None:
            raise OverBudget("too_much_work")
        return dpr

    def _worked_out(self, build: Build, may_wait: bool) -> float:
        build = plain(build, self._budget)
        digest = blake2s(build.model_dump_json(exclude_defaults=True).encode(), digest_size=6).hexdigest()
        if digest not in self.tried.plays:
            self.tried.plays[digest] = self._played(build, may_wait)
        return self.tried.plays[digest]

    def _effort(self, may_wait: bool) -> Effort:
        if not self._can_wait:
            return BRISK.within(_SHARE * self._budget.left)
        return IN_TURN if may_wait else BRISK

    def _played(self, build: Build, may_wait: bool) -> float:
        solver = Solver(build, self._budget, self._effort(may_wait))
        played = solver.played(hints=[self._prices.get(build.level, {})])
        if played.rough and may_wait:
            raise OverBudget("too_much_work")
        dpr = played.dpr_main if self._main_only else played.dpr
        if played.prices:
            self._prices.setdefault(build.level, played.prices)
        self.tried.exact &= played.exact
        if played.rough:
            self.tried.rough.append(len(self.tried.dprs))
        return dpr
