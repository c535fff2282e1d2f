"""Unless a test says otherwise: DEX 30 (×1.10), P. Atk. 1000, a soulshot, P. Def. 700 (×0.1)."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError
from pytest import approx  # noqa: PT013

from rules.budget import Budget, OverBudget
from rules.errors import refusals
from rules.lineage2 import Build, Result, Target, evaluate, what_gains_most
from rules.lineage2.tables import BUFFS, POSITIONS, WEAPONS
from tests.reference import disagreements, load_cases

DEADLY = {"kind": "blow", "power": 5479, "blow_bonus": 300}


def run(**fields):
    return evaluate(Build.model_validate(fields))


def refused(**fields):
    with pytest.raises(ValidationError) as caught:
        Build.model_validate(fields)
    return [(error.field, error.code) for error in refusals(caught.value)]


@pytest.mark.parametrize("case", load_cases("lineage2"), ids=lambda case: case["name"])
def test_reference_case(case):
    if "error" in case:
        assert [field for field, _ in refused(**case["inputs"])] == [case["error"]]
    else:
        answer = TypeAdapter(Result).dump_python(run(**case["inputs"]), mode="json")
        assert disagreements(case, answer) == {}


def test_rounding_down_is_exact():
    # 100 × 1.15 is 114.99999999999999 in binary.
    assert run(base_crit=40, dex=35).crit_rating == 115
    assert run(dex=25, level=70, accuracy_bonus=0).accuracy == 100


def test_debuffs_cannot_make_a_negative_chance_or_power():
    result = run(rate_percent=[-80, -80], rate_flat=-5, power_percent=[-80, -80])
    assert (result.crit_chance, result.crit_power) == (0, 0)


def test_upper_caps():
    result = run(weapon="dagger", power_percent=[1000], haste=10, accuracy_bonus=200)
    assert (result.crit_power, result.attack_speed, result.cycle_ms) == (10, 1500, 333)
    assert (result.accuracy, result.hit_chance) == (200, 0.98)


def test_lower_caps():
    result = run(weapon="dagger", target={"evasion": 300, "rate_receptivity": 0})
    assert (result.hit_chance, result.crit_chance) == (0.28, 0.018)


def test_chances_never_pass_certainty():
    result = run(
        server="stock",
        rate_flat=5000,
        crit_cap=100,
        position="behind",
        skill={"power": 1, "crit_chance": 100},
    )
    assert (result.crit_chance, result.skill.crit_chance) == (1, 1)


def test_spread_leaves_flat_power_alone():
    result = run(weapon="blunt", power_flat=500)
    assert result.normal_range == approx((160, 240))
    assert result.crit_range == approx((320 + 100, 480 + 100))


@pytest.mark.parametrize(("server", "damage"), [("additive", 751.9), ("stock", 375.95)])
def test_only_stock_blows_feel_damage_receptivity(server, damage):
    result = run(server=server, weapon="dagger", skill=DEADLY, target={"damage_receptivity": 50})
    assert result.skill.damage == approx(damage)


def test_a_blow_without_a_soulshot():
    assert run(weapon="dagger", soulshot=False, skill=DEADLY).skill.damage == approx(647.9)


@pytest.mark.parametrize(("height", "factor"), [(-300, 0.9), (0, 1.1), (10, 1.18), (300, 1.3)])
def test_height_counts_up_to_25(height, factor):
    assert run(weapon="dagger", height=height, skill=DEADLY).skill.land_chance == approx(0.528 * factor)


def test_backstab_lands_by_position_alone():
    result = run(weapon="dagger", buffs=["mortal_strike"], skill=DEADLY | {"behind_only": True})
    assert [figures.skill.land_chance for figures in result.positions.values()] == [0.03, 0.5, 1]


def test_a_skills_average_counts_crits_and_failed_blows():
    assert run(skill={"power": 1000, "crit_chance": 10}).skill.average == approx(400 * 1.12)
    blow = run(server="stock", weapon="dagger", skill=DEADLY | {"crit_chance": 10})
    assert blow.skill.average == approx(0.528 * 751.9 * 1.11)


def test_a_typed_weapon_crit_stays_with_its_weapon():
    weapons = run(weapon="sword", weapon_crit=156).weapons
    assert [weapons[name].crit_rating for name in ("sword", "sword_2h", "dagger")] == [220, 114, 180]


def test_what_gains_most():
    gains = {gain.change: gain for gain in what_gains_most(Build(buffs=("focus",)))}
    # The rating goes from ⌊114.4 × 1.3⌋ to ⌊114.4 × 2.3⌋, and a crit adds 200.
    assert gains["song_of_hunter"].gain == approx((0.263 - 0.148) * 200 * 0.94 / 1.201)
    assert not {"focus", "chant_of_predator", "snipe", "soulshot"} & set(gains)


def test_only_attack_and_position_raise_a_physical_skill():
    gains = what_gains_most(Build.model_validate({"skill": {"power": 1000}}), for_skill=True)
    assert [(gain.change, gain.gain) for gain in gains] == [("behind", approx(40)), ("p_atk", approx(20))]


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"str": 100}, ("str", "out_of_range")),
        ({"haste": 33}, ("haste", "not_a_multiplier")),
        ({"buffs": ["focus", "might"]}, ("buffs.1", "unknown_buff")),
        ({"weapon": "whip"}, ("weapon", "unknown_weapon")),
        ({"rate_percent": [1] * 21}, ("rate_percent", "too_long")),
        ({"ability": {"id": "mighty_mortal", "value": 44}}, ("ability.value", "not_a_multiplier")),
    ],
)
def test_refusals_name_their_field(fields, refusal):
    assert refused(**fields) == [refusal]


def test_the_budget_is_charged():
    with pytest.raises(OverBudget):
        evaluate(Build(), Budget(100))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.builds(
        Build,
        server=st.sampled_from(["additive", "stock"]),
        weapon=st.sampled_from(list(WEAPONS)),
        position=st.sampled_from(list(POSITIONS)),
        dex=st.integers(1, 99),
        haste=st.floats(0.1, 10),
        rate_flat=st.floats(-10_000, 10_000),
        buffs=st.lists(st.sampled_from(list(BUFFS)), max_size=12),
    )
)
def test_any_build_is_stored_whole_and_its_tables_tell_the_truth(build):
    assert Build.model_validate(build.model_dump(mode="json")) == build
    result = evaluate(build)
    assert 0 <= result.crit_chance <= 1
    nimble = evaluate(build.model_copy(update={"target": Target(evasion=120)}))
    assert dict(result.dps_by_evasion)[120] == approx(nimble.dps)
    assert result.weapons["bow"].dps == evaluate(build.model_copy(update={"weapon": "bow"})).dps
    assert result.positions["side"].dps == evaluate(build.model_copy(update={"position": "side"})).dps
