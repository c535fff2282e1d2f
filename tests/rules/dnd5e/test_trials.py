"""Variants of a build, played over several requests."""

import pytest

from benchmarks.losses import character
from benchmarks.refining import tables
from rules.budget import Budget, OverBudget
from rules.dnd5e import Build
from rules.dnd5e.analysis import tried_gains
from rules.dnd5e.trials import Trials, Tried


def dealing(damage, **more):
    return Build(steps=[{"kind": "auto", "damage": damage, **more}])


def test_a_variant_that_no_request_can_hold_is_refused_and_the_next_goes_on():
    tried, variants = Tried(), [dealing(3), dealing("10d1000", count=20), dealing(5)]
    for _ in variants:
        trials = Trials(Budget(1500), tried)
        for variant in variants:
            try:
                trials.dpr(variant)
            except OverBudget:
                continue
    assert (tried.dprs, trials.is_waiting) == ([3, None, 5], False)


def test_a_heavy_casters_gains_are_within_one_percent():
    """The best are those of the exact play, under a raised work limit."""
    build = character("2024", "bard", 20, keep_concentration=60)
    *_, last = tables(lambda trials: tried_gains(build, trials))
    found = {gain.change: gain.value for gain in tried_gains(build, Trials(Budget(0), last.tried))}
    assert (last.tried.exact, last.tried.rough) == (False, [])
    best = {
        "to_hit": 41.97,
        "damage": 42.3,
        "advantage": 42.86,
        "crit_range": 43.83,
        "extra_attack": 50.61,
        "save_dc": 41.88,
    }
    assert found == pytest.approx(best, rel=0.01)
