"""A feature must come to the same as the build written out by hand."""

import pytest

from rules.errors import RuleError
from tests.rules.dnd5e.builds import SWORD, codes, result

BOW = {"name": "Bow", "bonus": 9, "damage": "1d8+3", "ranged": True}
TWICE = {**SWORD, "count": 2}
REACTION = {**SWORD, "name": "Riposte", "new_turn": True, "chance": 50}
BOLT = {"kind": "save", "name": "Bolt", "dc": 14, "damage": "2d6"}
SNEAK = {"damage": "3d6", "per_turn": 1}


def changing(*changes, **fields):
    return [{"label": "Feature", "changes": changes, **fields}]


def assert_same(found, by_hand):
    assert found.by_ac == pytest.approx(by_hand.by_ac)
    assert dict(found.damage.pmf) == pytest.approx(dict(by_hand.damage.pmf))


@pytest.mark.parametrize(
    ("steps", "change", "by_hand"),
    [
        ([TWICE, BOLT], {"bonus": "1d4"}, [{**TWICE, "bonus": "7+1d4"}, BOLT]),
        ([TWICE, BOLT], {"damage": "1d6"}, [{**TWICE, "damage": "1d8+4+1d6"}, BOLT]),
        ([TWICE, BOLT], {"damage": 4, "steps": ["bolt"]}, [TWICE, {**BOLT, "damage": "2d6+4"}]),
        ([{**SWORD, "crit_damage": "1d4"}], {"crit_damage": "1d8"}, [{**SWORD, "crit_damage": "1d4+1d8"}]),
        ([{**SWORD, "miss_damage": 1}], {"miss_damage": 4}, [{**SWORD, "miss_damage": 4}]),
        ([{**SWORD, "roll": "disadvantage"}], {"roll": "advantage"}, [SWORD]),
        ([{**SWORD, "crit_from": 18}], {"crit_from": 19}, [{**SWORD, "crit_from": 18}]),
        ([SWORD, BOW], {"roll": "advantage", "only": "melee"}, [{**SWORD, "roll": "advantage"}, BOW]),
        ([SWORD, BOW], {"damage": 2, "only": "ranged"}, [SWORD, {**BOW, "damage": "1d8+5"}]),
        ([SWORD, REACTION], {"bonus": 1, "own_turn": True}, [{**SWORD, "bonus": 8}, REACTION]),
        ([TWICE], {"roll": "advantage", "first_only": True}, [{**SWORD, "roll": "advantage"}, SWORD]),
        ([TWICE, BOW], {"count": 1, "first_only": True}, [{**SWORD, "count": 3}, BOW]),
        ([{**BOW, "count": 0}, SWORD], {"count": 1, "first_only": True}, [TWICE]),
        ([TWICE, REACTION], {"repeat_in_rounds": [1]}, [TWICE, {**TWICE, "in_rounds": [1]}, REACTION]),
        (
            [SWORD],
            {"roll": "advantage", "elven_accuracy": True},
            [{**SWORD, "roll": "advantage", "elven_accuracy": True}],
        ),
        (
            [SWORD],
            {"power_penalty": 5, "power_bonus": 10},
            [{**SWORD, "power_penalty": 5, "power_bonus": 10}],
        ),
        (
            [{**SWORD, "damage": "2d6+4+1d6[fire]", "crit_damage": "1d6"}],
            {"reroll_up_to": 2, "damage": "1d4"},
            [{**SWORD, "damage": "2d6ro<=2+4+1d6[fire]+1d4", "crit_damage": "1d6ro<=2"}],
        ),
        (
            [{**SWORD, "damage": "max(2d6,1d12)*2+4[slashing]", "damage_type": "slashing"}],
            {"lowest_face": 3},
            [{**SWORD, "damage": "max(2d6min3,1d12min3)*2+4"}],
        ),
    ],
)
def test_a_change_equals_the_steps_written_out(steps, change, by_hand):
    assert_same(result(*steps, rounds=2, features=changing(change)), result(*by_hand, rounds=2))


def test_advantage_from_two_features_still_cancels_one_disadvantage():
    features = changing({"roll": "advantage"}, {"roll": "advantage"})
    assert_same(result({**SWORD, "roll": "disadvantage"}, features=features), result())


def test_the_first_attack_is_the_first_that_happens():
    found = result({**SWORD, "chance": 50}, SWORD, features=changing({"damage": 100, "first_only": True}))
    assert found.sources[-1].dpr == pytest.approx(65)


def test_a_features_step_joins_the_builds_own_turn_and_takes_changes():
    features = [{"steps": [BOW]}, *changing({"bonus": 1})]
    assert_same(
        result(SWORD, REACTION, features=features, triggers=[SNEAK]),
        result({**SWORD, "bonus": 8}, {**BOW, "bonus": 10}, {**REACTION, "bonus": 8}, triggers=[SNEAK]),
    )


def test_a_feature_can_go_first():
    vex = {"steps": ["Bow"], "grant": "advantage_next"}
    found = result(features=[{"steps": [BOW], "triggers": [vex], "position": "before"}])
    assert_same(found, result(BOW, SWORD, triggers=[vex]))
    assert [step.path for step in found.steps] == ["steps.0", "features.0.steps.0"]


def test_action_surge_repeats_neither_haste_nor_a_bonus_attack():
    features = [{"steps": [BOW]}, *changing({"count": 1, "first_only": True}, {"repeat_in_rounds": [1]})]
    assert_same(result(TWICE, features=features), result({**SWORD, "count": 5}, BOW))


def test_a_switched_off_feature_does_nothing_and_its_steps_may_still_be_named():
    off = {"enabled": False, "steps": [BOW], "triggers": [SNEAK], "changes": [{"bonus": "@nothing"}]}
    found = result(
        triggers=[{**SNEAK, "steps": ["Bow"]}], features=[off, *changing({"bonus": 5, "steps": ["Bow"]})]
    )
    assert_same(found, result())


def test_damage_is_credited_to_the_feature_that_adds_it():
    found = result(
        features=[{"label": "Hex", "changes": [{"damage": "1d6"}]}, {"label": "Rogue", "triggers": [SNEAK]}]
    )
    assert [(source.name, source.kind, source.dpr) for source in found.sources] == [
        ("Sword", "step", pytest.approx(0.65 * 8.5 + 0.05 * 4.5)),
        ("Hex", "change", pytest.approx(0.7 * 3.5)),
        ("Rogue", "trigger", pytest.approx(0.7 * 10.5)),
    ]


def test_rerolls_that_find_no_weapon_dice_are_pointed_out():
    step = {**SWORD, "damage": "1d8+4[slashing]"}
    assert codes(result(step, features=changing({"reroll_up_to": 2}))) == ["no_dice_to_reroll"]
    assert codes(result(step, triggers=[{"best_of_two": True}])) == ["no_dice_to_reroll"]


@pytest.mark.parametrize(
    ("feature", "path"),
    [
        ({"triggers": [{"damage": "(@slot)d8"}]}, "features.0.triggers.0.damage"),
        ({"changes": [{}, {"bonus": "@wis"}]}, "features.0.changes.1.bonus"),
        ({"steps": [{**BOW, "count": 21}]}, "features.0.steps.0.count"),
    ],
)
def test_a_refusal_inside_a_feature_keeps_its_path(feature, path):
    with pytest.raises(RuleError) as caught:
        result(features=[feature])
    assert caught.value.field == path
