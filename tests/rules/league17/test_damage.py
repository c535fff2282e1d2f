from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import Die

from rules.league17 import TYPES, Battle, damage_gains, effectiveness
from tests.rules.league17.builds import QUICK, flat, result_of

# The chart from the defender's side: weak to | resists | immune to.
DEFENDERS = {
    "normal": "fighting | | ghost",
    "fire": "water ground rock | fire grass ice bug steel fairy |",
    "water": "electric grass | fire water ice steel |",
    "electric": "ground | electric flying steel |",
    "grass": "fire ice poison flying bug | water electric grass ground |",
    "ice": "fire fighting rock steel | ice |",
    "fighting": "flying psychic fairy | bug rock dark |",
    "poison": "ground psychic | grass fighting poison bug fairy |",
    "ground": "water grass ice | poison rock | electric",
    "flying": "electric ice rock | grass fighting bug | ground",
    "psychic": "bug ghost dark | fighting psychic |",
    "bug": "fire flying rock | grass fighting ground |",
    "rock": "water grass fighting ground steel | normal fire poison flying |",
    "ghost": "ghost dark | poison bug | normal fighting",
    "dragon": "ice dragon fairy | fire water electric grass |",
    "dark": "fighting bug fairy | ghost dark | psychic",
    "steel": "fire fighting ground | normal grass ice flying psychic bug rock dragon steel fairy | poison",
    "fairy": "poison steel | fighting bug dark | dragon",
}


def damage_of(monster=None, opponent=None, weather=None, **move):
    return result_of(
        monster, opponent=opponent or flat(), weather=weather, move={"power": 100, **move}
    ).damage


@pytest.mark.parametrize("defender", TYPES)
def test_the_type_chart_agrees_from_the_defenders_side(defender):
    expected = dict.fromkeys(DEFENDERS, 1)
    for factor, attacks in zip((2, 0.5, 0), DEFENDERS[defender].split("|"), strict=True):
        expected |= dict.fromkeys(attacks.split(), factor)
    assert {attack: effectiveness(attack, [defender]) for attack in TYPES} == expected


def test_equal_stats_at_level_100():
    # 210/250 × 100 + 2 = 86; × 0.85 = 73.1; a crit is 129 and 109.65.
    damage = damage_of()
    assert (damage.min, damage.max, damage.crit_min, damage.crit_max) == (73, 86, 110, 129)


@pytest.mark.parametrize(
    ("given", "most"),
    [
        # ⌊112.5⌋ × 0.84 + 2 = 96.08, where 112.5 would give 96.5.
        ({"monster": flat(types=["bug"]), "type": "bug", "power": 75}, 96),
        ({"weather": "rain", "type": "water"}, 128),
        ({"weather": "rain", "type": "fire"}, 44),
        ({"weather": "sun", "type": "water"}, 44),
        ({"weather": "sun", "type": "fire"}, 128),
        ({"weather": "sun", "type": "grass"}, 86),
        # 112 × 1.5 × 0.84 + 2 = 143.12.
        ({"monster": flat(types=["water"]), "weather": "rain", "type": "water", "power": 75}, 143),
        ({"opponent": flat(types=["fire", "flying"]), "type": "rock"}, 344),
        ({"opponent": flat(types=["fire", "flying"]), "type": "grass"}, 22),
        ({"monster": flat(status="burn")}, 44),
        ({"monster": flat(status="burn"), "category": "special"}, 86),
        ({"monster": flat(stages={"spa": 2}), "category": "special"}, 170),
        ({"opponent": flat(stages={"def": 2})}, 44),
        ({"opponent": flat(types=["rock"]), "weather": "sandstorm", "category": "special"}, 58),
        # 110/250 × 105/205 × 100 + 2 = 24.54.
        ({"monster": flat(level=50)}, 25),
    ],
)
def test_what_changes_the_damage(given, most):
    assert damage_of(**given).max == most


def test_a_typed_crit_multiplier_is_exact():
    # 0.84 × 75 + 2 = 65, and 65 × 2.3 is 149.5, which floats put just below.
    assert damage_of(power=75, crit_multiplier=2.3).crit_max == 150


def test_an_immune_opponent_is_never_knocked_out():
    result = result_of(opponent=flat(types=["ghost"]), move={"power": 999, "type": "normal"})
    assert (result.damage.crit_max, result.damage.knock_out_by_turn) == (0, (0, 0, 0, 0, 0))
    assert [notice.code for notice in result.warnings] == ["opponent_immune"]


def test_a_sure_knock_out_is_exactly_one():
    assert damage_of(power=300).knock_out_by_turn[1:] == (1, 1, 1, 1)


def test_only_misses_delay_an_overwhelming_move():
    assert damage_of(power=999, accuracy=70).knock_out_by_turn == pytest.approx(
        [0.7, 0.91, 0.973, 0.9919, 0.99757]
    )


def test_damage_needs_a_power_and_an_opponent():
    assert result_of(opponent=flat()).damage is None
    alone = result_of(move={"power": 80})
    assert (alone.damage, [notice.code for notice in alone.warnings]) == (None, ["damage_needs_opponent"])


@QUICK
@given(st.integers(40, 300), st.integers(1, 100), st.integers(0, 100))
def test_knock_outs_agree_with_icepool(power, accuracy, crit):
    full = Fraction(84, 100) * power + 2
    plain, critical = (
        Die([floor(full * times * roll / 100 + Fraction(1, 2)) for roll in range(85, 101)])
        for times in (1, Fraction(3, 2))
    )
    turn = Die([0, Die([plain, critical], times=[100 - crit, crit])], times=[100 - accuracy, accuracy])
    damage = damage_of(power=power, accuracy=accuracy, crit_chance=crit)
    assert damage.per_turn == pytest.approx(float(turn.mean()))
    total = Die([0])
    for chance in damage.knock_out_by_turn:
        total = (total + turn).clip(0, 310)
        assert chance == pytest.approx(float(total.probability(310)), rel=1e-9, abs=0)


def test_gains_for_damage_are_ranked_and_skip_what_does_nothing():
    battle = {"monster": flat(status="burn"), "opponent": flat(), "move": {"power": 100, "crit_chance": 0}}
    gains = damage_gains(Battle.model_validate(battle))
    assert [gain.change for gain in gains] == ["cure", "stage", "ev", "gene", "nature", "training"]
    # The mean roll is 0.925 of 86.
    assert gains[0].value == pytest.approx(79.55, abs=0.1)
