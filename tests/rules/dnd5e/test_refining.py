"""Charts that get too little work, and the requests for some of their points."""

import pytest

from benchmarks.builds import fighter
from rules.budget import Budget
from rules.dnd5e import Build, by_ac, levels
from rules.dnd5e.gaps import most_in_doubt
from rules.errors import RuleError

SQUARES = Build(level=20, steps=[{"kind": "auto", "damage": "@level*@level"}])
# +7 hits AC 15 on 13 faces and AC 20 on 8, one of them a crit. The power attack hits on 5 fewer.
GREATSWORD = Build(steps=[{"bonus": 7, "damage": "2d6+4", "power_penalty": 5, "power_bonus": 10}])


def work_of(question):
    budget = Budget()
    question(budget)
    return Budget().left - budget.left


def test_only_the_levels_that_are_asked_for_are_worked_out():
    chart = levels(SQUARES, only=(7, 3))
    assert {level: dpr for level, dpr in enumerate(chart.dpr, 1) if dpr} == {3: 9, 7: 49}
    assert (chart.rough, chart.warnings, chart.exact) == ((), (), True)


def test_levels_that_the_work_does_not_reach_lie_between_their_neighbours_and_are_rough():
    chart = levels(SQUARES, Budget(work_of(lambda budget: levels(SQUARES, budget, (20, 1, 2, 3))) + 1))
    assert chart.rough == tuple(range(4, 20))
    assert chart.dpr[2:5] == pytest.approx((9, 32, 55))
    assert (chart.exact, [each.code for each in chart.warnings]) == (False, ["rough_levels"])
    assert chart.warnings[0].values["level"] == 4


def test_the_first_level_that_is_asked_for_gets_the_work_first():
    chart = levels(SQUARES, Budget(work_of(lambda budget: levels(SQUARES, budget, [9])) + 1), (9, 2))
    assert (chart.dpr[8], chart.dpr[1], chart.rough) == (81, None, (2,))
    assert [each.code for each in chart.warnings] == ["skipped_level"]


def test_a_level_that_a_whole_request_cannot_work_out_is_not_to_be_asked_for_again():
    chart = levels(SQUARES, Budget(1), (9, 2))
    assert (set(chart.dpr), chart.rough) == ({None}, (2,))


def test_a_level_with_its_neighbours_pools_is_as_close_for_less_work():
    build = Build.model_validate(fighter(smites=(4, 3, 3, 3, 2)))
    chart = levels(build, budget := Budget(), (13, 20))
    # The best play's, worked out once with all 53,760 states of the pools.
    assert (chart.dpr[19], chart.rough) == (pytest.approx(88.01, rel=0.005), ())
    assert Budget().left - budget.left < 1.7 * work_of(lambda budget: levels(build, budget, [13]))


def test_each_ac_that_is_asked_for_takes_the_power_attack_where_it_is_better():
    found = by_ac(GREATSWORD, only=(20, 15))
    assert (found.off[14], found.on[14]) == pytest.approx((0.65 * 11 + 0.35, 0.4 * 21 + 0.35))
    assert (found.dpr[14], found.dpr[19]) == pytest.approx((0.4 * 21 + 0.35, 0.4 * 11 + 0.35))
    assert (found.dpr.count(None), found.rough, found.exact) == (38, (), True)


def test_acs_that_the_work_does_not_reach_are_rough():
    found = by_ac(GREATSWORD, Budget(work_of(lambda budget: by_ac(GREATSWORD, budget, [20])) + 1), (20, 15))
    assert (found.dpr[19], found.dpr[14], found.rough) == (pytest.approx(0.4 * 11 + 0.35), None, (15,))


@pytest.mark.parametrize(("question", "only"), [(levels, [21]), (levels, [0]), (by_ac, [41])])
def test_a_point_off_the_chart_is_refused(question, only):
    with pytest.raises(RuleError, match="out_of_range"):
        question(SQUARES, only=only)


def test_the_next_point_is_the_highest_and_then_the_middle_of_the_steepest_gap():
    assert most_in_doubt([2, 6, 8, 9], {1: 5, 5: 6}) == 9
    assert most_in_doubt([2, 3, 4, 6, 7, 8], {1: 5, 5: 6, 9: 20}) == 7
