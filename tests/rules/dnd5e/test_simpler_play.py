"""Where the exact play is too much work. Small builds get little work here, so that the truth is known."""

import math

import pytest

from benchmarks.builds import fighter
from benchmarks.losses import character
from rules.budget import Budget, OverBudget
from rules.dnd5e import Build, by_ac, curves, evaluate, levels, spread
from rules.dnd5e.days.induction import Induction
from rules.dnd5e.days.rations import BRISK, THOROUGH, Effort
from rules.dnd5e.solver import Solver
from tests.reference import load_cases
from tests.rules.dnd5e.days import random_day

HEAVY = {case["name"]: case for case in load_cases("dnd5e-day") if case["name"].startswith("heavy")}
LONG = {"fights": 6, "short_rests_after": (2, 4)}
PALADIN = Build.model_validate(HEAVY["heavy: paladin 20, a day"]["inputs"])


# One play on 120 states, which no check widens.
UNCHECKED = Effort(25_000, 60_000, 0.4, 120, settled=math.inf)


def played(build, effort):
    return Solver(build, Budget(), effort).played()


def codes(result):
    return [warning.code for warning in result.warnings]


@pytest.mark.parametrize("case", HEAVY.values(), ids=HEAVY)
def test_a_simpler_play_with_little_work_loses_under_one_percent(case):
    found = played(Build.model_validate(case["inputs"]), UNCHECKED._replace(exact=0))
    assert not found.exact
    assert 0.99 * case["expect"]["dpr"] < found.dpr < case["expect"]["dpr"] + 1e-9


@pytest.mark.parametrize("seed", range(500, 530))
def test_the_simplest_play_spends_only_what_there_is_and_never_beats_the_best(seed):
    day = random_day(seed) | {"luck": {}}
    day["triggers"] = [{**trigger, "timing": "best"} for trigger in day["triggers"]]
    build = Build.model_validate(day)
    best, simplest = played(build, THOROUGH), played(build, Effort(0, 0, 0, 0, math.inf))
    assert Solver(build, Budget()).at_will(best).dpr - 1e-9 <= simplest.dpr <= best.dpr + 1e-9
    assert simplest.course.by_round.sum() == pytest.approx(simplest.total)
    assert sum(simplest.course.credit.uses.get("pools.high", [0])) <= day["pools"]["high"]["uses"] + 1e-9


@pytest.mark.parametrize("seed", range(530, 560))
def test_a_brisk_play_of_any_day_is_within_two_percent(seed):
    day = random_day(seed)
    build = Build.model_validate(day)
    best, simpler = played(build, THOROUGH), played(build, BRISK._replace(exact=-1))
    assert 0.98 * best.dpr <= simpler.dpr <= best.dpr + 1e-9
    assert simpler.course.by_round.sum() == pytest.approx(simpler.total)


def test_a_use_is_priced_at_what_the_last_one_that_is_spent_adds():
    spells = {"high": 30, "low": 18}
    options = [{"spends": {"action": 1}, "steps": [{"kind": "auto", "damage": 10}]}] + [
        {"spends": {"action": 1, slot: 1}, "steps": [{"kind": "auto", "damage": damage}]}
        for slot, damage in spells.items()
    ]
    build = Build(rounds=4, fights=2, pools={"high": {"uses": 3}, "low": {"uses": 7}}, options=options)
    found = played(build, BRISK._replace(exact=-1))
    # Three high slots and five low ones fill the day. A low one is over, and a high one displaces a low one.
    assert found.total == 3 * 30 + 5 * 18
    assert found.prices == pytest.approx({"pools.high.uses": 12, "pools.low.uses": 0}, abs=0.5)


def test_the_nodes_that_are_trimmed_take_no_damage_with_them():
    found = played(character("2014", "ranger:5/gloom-stalker,cleric/war", 16), UNCHECKED._replace(exact=0))
    trimmed, values = found.induction, found.day.graphs.values(found.terms)
    assert trimmed.day.moments[-1].stage.size < found.day.moments[-1].stage.size / 2
    (whole,) = Induction(found.day, trimmed.stocks).total(values.chances, values.damage)
    assert 0.995 * whole < found.total <= whole + 1e-9


def test_an_estimated_chart_is_within_one_percent_at_every_ac(monkeypatch):
    day = played(PALADIN, THOROUGH)
    (exact,) = curves.curves(day)
    monkeypatch.setattr(curves, "_EXACT", 20_000)
    (estimated,) = curves.curves(day)
    assert (exact.exact, estimated.exact) == (True, False)
    assert estimated.totals == pytest.approx(exact.totals, rel=0.01)


def test_an_estimated_distribution_has_every_kill_chance_within_half_a_point(monkeypatch):
    fight = played(Build.model_validate(fighter(rounds=3, smites=(2,))), THOROUGH)
    exact = spread.spread(fight)
    monkeypatch.setitem(spread._ALLOWED, True, 0)
    estimated = spread.spread(fight)
    assert (exact.exact, estimated.exact) == (True, False)
    for true, guessed in zip(exact.dealt, estimated.dealt, strict=True):
        totals = range(0, true.max, 7)
        assert list(map(guessed.at_least, totals)) == pytest.approx(
            list(map(true.at_least, totals)), abs=0.005
        )


def test_the_rounds_that_were_listed_before_the_work_ran_out_stay_exact(monkeypatch):
    fight = played(Build.model_validate(fighter(rounds=3, smites=(2,))), THOROUGH)
    exact, rounds = spread.spread(fight), spread.Totals.rounds

    def one_round(totals):
        yield next(rounds(totals))
        raise OverBudget("too_much_work")

    monkeypatch.setattr(spread.Totals, "rounds", one_round)
    found = spread.spread(fight)
    assert (found.exact, found.dealt[0].pmf) == (False, exact.dealt[0].pmf)
    assert [each.mean for each in found.dealt] == pytest.approx([each.mean for each in exact.dealt], rel=0.01)


def test_the_fighter_with_five_pools_of_smites_has_every_result():
    build = Build.model_validate(fighter(smites=(4, 3, 3, 3, 2)))
    found = evaluate(build)
    assert (codes(found), found.exact) == (["simpler_play", "rough_by_ac", "estimated_damage"], False)
    # 88.01 is the best play's, worked out once with all 53,760 states of the pools.
    assert 0.99 * 88.01 < found.dpr < 88.02
    assert found.damage.mean == pytest.approx(10 * found.dpr, rel=1e-3)
    assert {29, 31} < set(found.rough_acs)
    # So were these. Its damage falls off a cliff between them.
    refined = by_ac(build, only=(29, 31))
    assert (refined.dpr[28], refined.dpr[30], refined.rough) == (
        pytest.approx(58.2450, rel=0.005),
        pytest.approx(44.8999, rel=0.005),
        (),
    )


def test_an_estimate_is_not_called_a_simpler_play(monkeypatch):
    monkeypatch.setitem(spread._ALLOWED, True, 0)
    found = evaluate(Build.model_validate(fighter(rounds=1, smites=(2,)) | {"target": {"ac": 16, "hp": 90}}))
    assert (codes(found), found.exact) == (["estimated_kill_curve", "estimated_damage"], False)


# The figures below are the exact play's, worked out once with a raised work limit.
@pytest.mark.parametrize(
    ("edition", "classes", "level", "day", "best"),
    [
        ("2014", "warlock:2/hexblade,sorcerer", 15, {}, 64.6469),
        ("2024", "sorcerer", 11, {}, 39.7617),
        ("2024", "paladin:6,sorcerer", 12, {}, 40.1523),
        ("2024", "paladin:2,sorcerer", 11, {"keep_concentration": 85}, 31.6359),
        ("2024", "cleric", 13, {"keep_concentration": 60, **LONG}, 25.3954),
        ("2024", "warlock:2/hexblade,sorcerer", 10, {"keep_concentration": 80, **LONG}, 31.1989),
    ],
)
def test_a_casters_simpler_play_loses_under_one_percent(edition, classes, level, day, best):
    found = played(character(edition, classes, level, **day), THOROUGH._replace(exact=0))
    assert (found.exact, found.rough) == (False, False)
    assert 0.99 * best < found.dpr < best + 1e-4


def test_a_play_takes_more_states_for_as_long_as_they_gain():
    """Against AC 30 the slots go on crits, so the states are many and each is seldom met."""
    build = character("2024", "paladin:6,sorcerer", 12)
    build = build.model_copy(update={"target": build.target.model_copy(update={"ac": "30"})})
    unchecked, found = played(build, UNCHECKED), played(build, THOROUGH)
    assert (unchecked.rough, found.rough) == (True, False)
    assert unchecked.dpr < 0.99 * 18.6674 < found.dpr < 18.6675


def test_the_largest_days_have_advice_where_it_is_asked_for_alone():
    day = {"fights": 6, "short_rests_after": (2, 4), "keep_concentration": 85}
    result = evaluate(character("2014", "fighter:1,cleric/war", 20, 3, **day), details=["advice"])
    assert 0.9 * result.dpr < result.advice.dpr <= result.dpr


def test_a_play_is_rough_where_the_work_ends_while_it_still_gains():
    found = played(Build.model_validate(fighter(smites=(4, 3, 3, 3, 2))), BRISK.within(150_000))
    assert found.rough
    assert 0.95 * 88.01 < found.dpr < 88.01


def test_the_other_counting_keeps_to_the_same_states_and_loses_under_one_percent():
    solver = Solver(character("2024", "sorcerer", 11), Budget(), THOROUGH._replace(exact=0))
    table = solver.played()
    classic = solver.played(counting="classic", like=table)
    assert classic.induction is table.induction
    assert 0.99 * 39.7781 < classic.dpr < 39.7781 + 1e-4


def test_a_casters_acs_are_within_one_percent_but_for_those_that_it_calls_rough():
    build, best = character("2024", "paladin:6,sorcerer", 12), {10: 46.4668, 17: 40.1523, 25: 27.3968}
    found = evaluate(build, Budget(500_000), ["by_ac"])
    assert "rough_by_ac" in codes(found)
    assert (17 in found.rough_acs, 25 in found.rough_acs) == (False, True)
    assert [found.by_ac[ac - 1] for ac in best] == pytest.approx(list(best.values()), rel=0.03)
    refined = by_ac(build, only=(25, 10))
    assert (refined.rough, refined.exact, codes(refined)) == ((), False, ["simpler_play"])
    assert (refined.dpr[9], refined.dpr[24]) == pytest.approx((best[10], best[25]), rel=0.01)


def test_advice_that_is_too_much_work_leaves_the_charts_theirs():
    day = {"keep_concentration": 85, **LONG}
    found = evaluate(character("2014", "paladin:6,warlock:1/hexblade,sorcerer", 15, **day))
    assert None not in (found.by_ac, found.damage, found.kill_curve)


def test_a_multiclass_casters_levels_are_within_one_percent():
    chart = levels(character("2024", "paladin:6,sorcerer", 5), only=(12, 9))
    assert (chart.exact, chart.rough, codes(chart)) == (False, (), [])
    assert (chart.dpr[8], chart.dpr[11]) == pytest.approx((31.3004, 40.1523), rel=0.01)


def test_a_character_of_three_casting_classes_keeps_every_level_and_is_told_which_are_rough():
    build = character("2024", "paladin:6,warlock:1/hexblade,sorcerer", 12)
    chart = levels(build)
    assert (chart.exact, codes(chart)) == (False, ["rough_levels"])
    assert 19 in chart.rough
    assert not {1, 12, 20} & set(chart.rough)
    assert all(at_will <= dpr + 1e-9 for at_will, dpr in zip(chart.at_will, chart.dpr, strict=True))


def test_a_sorlock_keeps_the_slots_and_the_late_spells_that_it_needs():
    """The figures come from solves with a raised work limit."""
    sorlock = "warlock:2/hexblade,sorcerer"
    assert played(character("2014", sorlock, 12), THOROUGH).dpr == pytest.approx(54.03, rel=0.002)
    assert levels(character("2014", sorlock, 7), only=[20]).dpr[-1] > 0.99 * 84.6
