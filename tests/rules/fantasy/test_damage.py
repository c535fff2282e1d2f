from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.errors import refusals
from rules.fantasy import FantasyInputs, evaluate

builds = st.builds(
    FantasyInputs,
    attack=st.floats(0, 1e9),
    defence=st.floats(0, 1e9),
    crit_chance=st.floats(0, 100),
    crit_multiplier=st.floats(1, 1000),
    resistances=st.lists(st.floats(0, 90), max_size=10),
)


@given(builds)
def test_final_damage_is_the_average_of_a_hit_and_a_crit_in_exact_fractions(build):
    hit = Fraction(build.attack) / (1 + Fraction(build.defence) / 100)
    for resistance in build.resistances:
        hit -= hit * Fraction(resistance) / 100
    chance = Fraction(build.crit_chance) / 100
    expected = (1 - chance) * hit + chance * hit * Fraction(build.crit_multiplier)
    assert evaluate(build).final == pytest.approx(float(expected), rel=1e-12)


@given(builds)
def test_the_curve_falls_from_no_defence_through_the_builds_own(build):
    result = evaluate(build)
    defences, damages = zip(*result.by_defence, strict=True)
    assert defences[0] == 0
    assert dict(result.by_defence)[build.defence] == result.final
    assert list(damages) == sorted(damages, reverse=True)


def test_gains_are_ranked():
    # 187.5 times 1.1, 1.35 / 1.25, 300 / 280 and 1.3 / 1.25.
    assert [(gain.change, gain.value) for gain in evaluate(FantasyInputs()).gains] == [
        ("attack", pytest.approx(206.25)),
        ("crit_chance", pytest.approx(202.5)),
        ("defence", pytest.approx(200.892857)),
        ("crit_multiplier", pytest.approx(195)),
    ]


def test_crit_chance_gains_only_as_far_as_a_certain_crit():
    result = evaluate(FantasyInputs(attack=100, defence=0, crit_chance=97, resistances=[]))
    assert {gain.change: gain.gain for gain in result.gains}["crit_chance"] == pytest.approx(3)


@pytest.mark.parametrize(
    ("inputs", "field", "code"),
    [
        ({"attack": -1}, "attack", "attack_range"),
        ({"attack": float("nan")}, "attack", "finite_number"),
        ({"defence": 1e9 + 1}, "defence", "defence_range"),
        ({"crit_chance": -1}, "crit_chance", "crit_chance_range"),
        ({"crit_chance": 100.1}, "crit_chance", "crit_chance_wasted"),
        ({"crit_multiplier": 0.5}, "crit_multiplier", "crit_multiplier_range"),
        ({"resistances": [90, 90.5]}, "resistances.1", "resistance_range"),
        ({"resistances": [1] * 11}, "resistances", "too_long"),
    ],
)
def test_each_range_has_its_own_refusal(inputs, field, code):
    with pytest.raises(ValidationError) as error:
        FantasyInputs(**inputs)
    assert [(refusal.field, refusal.code) for refusal in refusals(error.value)] == [(field, code)]
