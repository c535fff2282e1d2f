import pytest
from pydantic import TypeAdapter

from rules.budget import Budget
from rules.dnd5e import BASELINE, Result, contest, feature_worth, gains, levels, variables_at
from tests.rules.dnd5e.builds import SWORD, build, codes, result

FIREBALL = {"kind": "save", "dc": 16, "damage": "8d6", "damage_type": "fire", "targets": 3}
ONE_SWORD = 0.6 * 8.5 + 0.05 * 13


def test_the_working_shows_the_players_numbers():
    found = result({**SWORD, "count": 2}, target={"ac": 16, "hp": 40})
    assert [(line.id, line.value) for line in found.working] == [
        ("hit_chance", pytest.approx(0.6)),
        ("crit_chance", pytest.approx(0.05)),
        ("hit_damage", pytest.approx(8.5)),
        ("crit_damage", pytest.approx(13)),
        ("attack_damage", pytest.approx(5.325)),
        ("source", pytest.approx(10.65)),
        ("dpr", pytest.approx(10.65)),
        ("rounds_to_kill", pytest.approx(40 / 10.65)),
    ]
    assert found.working[0].operands.items() >= {"name": "Sword", "bonus": "7", "ac": 16}.items()


def test_other_targets_count_in_dpr_but_not_towards_the_kill():
    found = result(FIREBALL, target={"saves": {"dex": 5}, "hp": 42})
    assert (found.dpr, found.dpr_main, found.rounds_to_kill) == pytest.approx((63, 21, 2))
    assert (found.dpr_table, found.counting_differs) == (pytest.approx(3 * 20.875), ("half_damage",))


def test_countings_that_agree_name_no_cause():
    found = result({**FIREBALL, "damage": 20})
    assert (found.dpr_table, found.counting_differs) == (pytest.approx(found.dpr_classic), ())


def test_a_one_round_build_is_fought_on_for_its_kill_curve():
    found = result({"bonus": 4, "damage": 10}, target={"hp": 20})
    assert found.kill_by_round == (0,)
    assert found.kill_curve == pytest.approx([1 - (1 + n) / 2**n for n in range(1, 11)])


def test_a_round_without_steps_keeps_the_kill_chance():
    found = result({"bonus": 4, "damage": 10, "in_rounds": [2]}, rounds=3, target={"hp": 10})
    assert found.kill_by_round == found.kill_curve == pytest.approx((0, 0.5, 0.5))


def test_without_hit_points_there_is_no_kill():
    found = result()
    assert (found.kill_by_round, found.kill_curve, found.rounds_to_kill) == (None, None, None)


def test_a_far_tail_keeps_its_accuracy():
    found = result({**SWORD, "count": 4}, rounds=10)
    assert found.damage.pmf[-1] == (800, pytest.approx((0.05 / 64) ** 40, rel=1e-9, abs=0))


def test_the_greatest_total_is_exact_though_its_chance_is_too_small_for_a_float():
    found = result({**SWORD, "count": 20}, rounds=10)
    assert found.damage.max == 200 * 20 > found.damage.pmf[-1][0]


@pytest.mark.parametrize(("mode", "dpr"), [("best", 8.75), ("on", 8.75), ("off", 7.5)])
def test_a_forced_power_attack_is_still_shown_both_ways(mode, dpr):
    found = result({"bonus": 7, "damage": "2d6+4", "power_penalty": 5, "power_bonus": 10}, power_attack=mode)
    assert (found.dpr, found.by_ac[14], found.damage.mean) == pytest.approx((dpr, dpr, dpr))
    assert (found.power_attack.off, found.power_attack.on) == pytest.approx((7.5, 8.75))


def test_a_build_with_nothing_to_do_deals_nothing():
    found = result({**SWORD, "count": 0}, target={"hp": 5})
    assert (found.dpr, found.damage.pmf, found.by_ac) == (0, ((0, 1),), (0,) * 40)
    assert (found.kill_curve, found.rounds_to_kill, codes(found)) == ((0,) * 10, None, ["no_damage"])


@pytest.mark.parametrize(
    ("steps", "fields", "warnings"),
    [
        ([FIREBALL], {"target": {"immunities": ["Fire"]}}, ["immune", "no_damage"]),
        ([SWORD], {"target": {"resistances": ["slashing:nonmagical"]}}, ["untyped_damage"]),
        ([{**SWORD, "when": "after_crit"}, SWORD], {}, ["step_never_used"]),
        ([SWORD, {**SWORD, "in_rounds": [2]}], {}, ["step_never_used"]),
        ([FIREBALL], {"triggers": [{"damage": "1d6"}]}, ["trigger_never_used"]),
        ([{**SWORD, "damage": "2d6ro<2"}], {}, ["less_than_is_strict"]),
    ],
)
def test_likely_slips_are_pointed_out(steps, fields, warnings):
    assert codes(result(*steps, **fields)) == warnings


def test_a_result_reads_back_from_json():
    adapter = TypeAdapter(Result)
    found = result(SWORD, FIREBALL, triggers=[{"damage": "1d6", "per_turn": 1}], target={"hp": 30})
    assert adapter.validate_json(adapter.dump_json(found)) == found
    assert "dpr_main" in adapter.json_schema()["properties"]


@pytest.mark.parametrize(
    ("level", "prof", "cantrip", "sneak", "own"),
    [(1, 2, 1, 1, 0), (5, 3, 2, 3, 4), (16, 5, 3, 8, 5), (17, 6, 4, 9, 5)],
)
def test_variables_follow_the_level(level, prof, cantrip, sneak, own):
    values = variables_at(level, {"own": {8: 5, 4: 4}})
    assert [values[name] for name in ("prof", "cantrip", "sneak", "own")] == [prof, cantrip, sneak, own]


def test_the_baseline_is_a_warlock_with_hex():
    chart = levels(BASELINE)
    assert (chart.dpr[0], chart.dpr[19]) == pytest.approx((0.7 * 9, 4 * (0.65 * 14 + 0.05 * 9)))


def test_a_level_that_is_refused_leaves_a_gap_in_the_chart():
    chart = levels(build({**SWORD, "damage": "(@level-2)d6"}, level=5))
    assert chart.dpr[:3] == (None, 0, pytest.approx(0.8 * 3.5))
    assert chart.warnings[0].values == {"level": 1, "code": "negative_dice", "field": "steps.0.damage"}


def test_a_short_budget_still_charts_the_builds_own_level():
    chart = levels(build(level=20), Budget(2500))
    assert (16 in chart.rough, chart.dpr[19]) == (True, pytest.approx(0.45 * 8.5 + 0.05 * 4.5))


def test_what_gains_most_for_an_attack():
    assert [(gain.change, gain.gain) for gain in gains(build())] == [
        ("extra_attack", pytest.approx(ONE_SWORD)),
        ("advantage", pytest.approx(0.8775 * 8.5 + 0.0975 * 4.5 - ONE_SWORD)),
        ("damage", pytest.approx(0.65)),
        ("to_hit", pytest.approx(0.05 * 8.5)),
        ("crit_range", pytest.approx(0.05 * 4.5)),
    ]


@pytest.mark.parametrize("damage", ["8d6", "28 (8d6)", "/r 8d6", "[[8d6]]", "8d6[fire]"])
def test_what_gains_most_for_a_spell(damage):
    found = gains(build({**FIREBALL, "damage": damage, "targets": 1}))
    assert {gain.change: gain.gain for gain in found} == pytest.approx({"damage": 0.875, "save_dc": 0.7})


def test_a_crit_range_from_a_feature_widens_too():
    found = gains(build(features=[{"changes": [{"crit_from": 19}]}]))
    assert {gain.change: gain.gain for gain in found}["crit_range"] == pytest.approx(0.05 * 4.5)


def test_each_switched_on_feature_has_its_worth():
    features = [
        {"label": "Dueling", "changes": [{"damage": 2}]},
        {"label": "Off", "enabled": False, "changes": [{"damage": 9}]},
        {"label": "Second sword", "steps": [SWORD]},
    ]
    assert [(worth.index, worth.label, worth.worth) for worth in feature_worth(build(features=features))] == [
        (2, "Second sword", pytest.approx(ONE_SWORD + 1.3)),
        (0, "Dueling", pytest.approx(2.6)),
    ]


def test_a_d6_beats_a_d4_in_14_rolls_of_24():
    found = contest(*(result({"kind": "auto", "damage": die}).damage for die in ("1d6+5", "1d4+5")))
    assert (found.wins, found.ties, found.loses) == pytest.approx((14 / 24, 4 / 24, 6 / 24))
