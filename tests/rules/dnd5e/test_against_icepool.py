"""Small fights enumerated by icepool, in exact fractions."""

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d, d20

from tests.rules.dnd5e.builds import result

seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)

# Each formula beside its dice and its number.
DAMAGE = {
    "1d8+4": (d(8), 4),
    "2d6ro<=2+5": (2 @ d(6).reroll([1, 2], depth=1), 5),
    "2d6min3": (2 @ d(6).map(lambda face: max(face, 3)), 0),
    "2d10kh1+1": (d(10).highest(2), 1),
    "1d6-3": (d(6), -3),
}
BONUS = {"3": Die([3]), "9": Die([9]), "5+1d4": d(4) + 5, "6-1d4": 6 - d(4)}


def assert_same(damage, die):
    assert dict(damage.pmf) == pytest.approx(
        {value: float(die.probability(value)) for value in die}, rel=1e-9
    )
    assert (damage.min, damage.max, damage.median) == (die.min_outcome(), die.max_outcome(), die.median_low())


def kept_face(roll, elven_accuracy=False, rerolls=0, lucky=False):
    count = {"normal": 1, "advantage": 2 + elven_accuracy, "disadvantage": 2}[roll] + lucky
    # Only 1s are rerolled, so the other dice can be rolled after the rerolls are done.
    ones = count @ (d20 == 1)
    for _ in range(rerolls):
        ones = ones.map(lambda left: left - (d20 != 1) if left else 0)
    above_one = d(19) + 1
    if roll == "disadvantage" and not lucky:
        return ones.map(lambda left: 1 if left else above_one.lowest(count))
    return ones.map(lambda left: 1 if left == count else above_one.highest(count - left))


def outcome(face, bonus, ac, crit_from=20):
    """0 for a miss, 1 for a hit, 2 for a crit: also the number of times dice are rolled."""
    return icepool.map(lambda f, b: 2 if f >= crit_from else int(f > 1 and f + b >= ac), face, bonus)


@seeded
@given(
    bonus=st.sampled_from(list(BONUS)),
    ac=st.integers(1, 32),
    roll=st.sampled_from(["normal", "advantage", "disadvantage"]),
    elven_accuracy=st.booleans(),
    crit_from=st.sampled_from([2, 18, 19, 20]),
    luck=st.fixed_dictionaries(dict.fromkeys(["halfling", "bountiful", "lucky"], st.booleans())),
)
def test_chances_to_hit_and_crit(bonus, ac, roll, elven_accuracy, crit_from, luck):
    step = {
        "bonus": bonus,
        "damage": 1,
        "roll": roll,
        "elven_accuracy": elven_accuracy,
        "crit_from": crit_from,
    }
    (found,) = result(step, luck=luck, target={"ac": ac}).steps
    face = kept_face(roll, elven_accuracy, luck["halfling"] + luck["bountiful"], luck["lucky"])
    want = outcome(face, BONUS[bonus], ac, crit_from)
    assert found.hit_chance == pytest.approx(float(want.probability(">=", 1)), rel=1e-9)
    assert found.crit_chance == pytest.approx(float(want.probability(2)), rel=1e-9)


@seeded
@given(
    damage=st.sampled_from(list(DAMAGE)),
    bonus=st.sampled_from(list(BONUS)),
    ac=st.integers(5, 25),
    count=st.integers(1, 3),
    resistant=st.booleans(),
    vulnerable=st.booleans(),
    savage=st.booleans(),
)
def test_the_distribution_of_several_attacks(damage, bonus, ac, count, resistant, vulnerable, savage):
    found = result(
        {"bonus": bonus, "damage": damage, "count": count, "crit_damage": "1d4", "miss_damage": 3},
        triggers=[{"best_of_two": True}] * savage,
        target={"ac": ac, "resistances": ["all"] * resistant, "vulnerabilities": ["all"] * vulnerable},
    )
    dice, number = DAMAGE[damage]
    rolls = 1 + savage
    rolled = {0: Die([3]), 1: dice.highest(rolls) + number, 2: (2 @ dice).highest(rolls) + number + d(4)}
    one = outcome(d20, BONUS[bonus], ac).map(rolled)
    assert_same(found.damage, count @ one.map(lambda x: max(x, 0) // (1 + resistant) * (1 + vulnerable)))


@seeded
@given(count=st.integers(2, 4), ac=st.integers(8, 24), roll=st.sampled_from(["normal", "advantage"]))
def test_classic_once_a_turn_damage_is_a_crit_if_the_turn_has_one(count, ac, roll):
    found = result(
        {"bonus": 6, "damage": "1d4+1", "count": count, "roll": roll},
        triggers=[{"damage": "2d6+1", "per_turn": 1}],
        target={"ac": ac},
    )

    def total(outcomes):
        once = (2 * max(outcomes)) @ d(6) + 1 if any(outcomes) else Die([0])
        return once + sum(outcomes) @ d(4) + sum(map(bool, outcomes))

    assert_same(found.damage, outcome(kept_face(roll), 6, ac).pool(count).expand().map(total, star=False))


@seeded
@given(
    damage=st.sampled_from(list(DAMAGE)),
    bonus=st.sampled_from(list(BONUS)),
    dc=st.integers(1, 32),
    roll=st.sampled_from(["normal", "advantage", "disadvantage"]),
    natural=st.booleans(),
    resistant=st.booleans(),
)
def test_the_distribution_of_a_save_for_half(damage, bonus, dc, roll, natural, resistant):
    found = result(
        {"kind": "save", "dc": dc, "damage": damage},
        natural_saves=natural,
        target={"saves": {"dex": bonus}, "save_roll": roll, "resistances": ["all"] * resistant},
    )
    dice, number = DAMAGE[damage]

    def dealt(face, added, rolled):
        saved = face == 20 if natural and face in (1, 20) else face + added >= dc
        return max(rolled, 0) // (1 + saved) // (1 + resistant)

    assert_same(found.damage, icepool.map(dealt, kept_face(roll), BONUS[bonus], dice + number))
