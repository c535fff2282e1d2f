from functools import cache

import pytest

from tests.rules.dnd5e.builds import SWORD, codes, result

# +7 against AC 15
MISS, PLAIN, CRIT = 0.35, 0.6, 0.05
SNEAK = {"name": "Sneak Attack", "damage": "10d6", "per_turn": 1}
CRIT_FISHER = {**SWORD, "count": 2, "roll": "advantage", "elven_accuracy": True, "crit_from": 19}


@pytest.mark.parametrize(("small", "big", "rounds"), [(1, 1, 2), (2, 1, 4), (3, 2, 10)])
def test_slots_of_two_sizes_are_spent_as_a_plain_search_would(small, big, rounds):
    @cache
    def smites(attacks, small, big):
        if not attacks:
            return 0
        keep = smites(attacks - 1, small, big)
        spend = [(9, smites(attacks - 1, small - 1, big))] if small else []
        spend += [(13.5, smites(attacks - 1, small, big - 1))] if big else []
        on_hit, on_crit = (max([keep, *(times * now + later for now, later in spend)]) for times in (1, 2))
        return MISS * keep + PLAIN * on_hit + CRIT * on_crit

    found = result(
        {**SWORD, "count": 2},
        rounds=rounds,
        triggers=[
            {"damage": "2d8", "per_fight": small, "group": "Smite"},
            {"damage": "3d8", "per_fight": big, "group": "smite"},
        ],
    )
    assert found.dpr == pytest.approx(2 * (PLAIN * 8.5 + CRIT * 13) + smites(2 * rounds, small, big) / rounds)


def test_with_an_uncertain_second_hit_sneak_attack_is_used_at_once():
    (play,) = result({**SWORD, "count": 2}, triggers=[SNEAK]).plays
    assert (play.name, play.advice) == ("Sneak Attack", "at_once")
    assert play.uses == pytest.approx(1 - MISS**2)


@pytest.mark.parametrize("counting", ["classic", "table"])
def test_a_crit_fisher_holds_sneak_attack_until_the_last_attack(counting):
    # The next attack is worth 0.957 + 0.271 Sneak Attacks, which beats the 1 in hand.
    (play,) = result(CRIT_FISHER, triggers=[SNEAK], counting=counting).plays
    assert (play.advice, play.attack, play.last) == ("hold_in_turn", 2, True)


def test_sneak_attack_is_held_only_while_waiting_pays():
    # At 85% to hit and 10% to crit, one attack ahead is worth 0.95 and two are worth 1.09.
    (play,) = result({**SWORD, "bonus": 11, "count": 3, "crit_from": 19}, triggers=[SNEAK]).plays
    assert (play.advice, play.attack, play.last) == ("hold_in_turn", 2, False)


def test_one_smite_is_held_for_a_crit_until_the_fight_nears_its_end():
    # With n attacks ahead it is worth 0.7, 0.945, 1.031: so only the last three take it on a plain hit.
    (play,) = result(rounds=6, triggers=[{"damage": "2d8", "per_fight": 1}]).plays
    assert (play.advice, play.round, play.last) == ("hold_in_fight", 4, False)


def test_smites_take_every_crit_and_a_plain_hit_when_too_few_attacks_are_left():
    # A plain hit on the second attack gets one only if both are left, so no attack number sums it up.
    (play,) = result({**SWORD, "count": 5}, triggers=[{"damage": "2d8", "per_fight": 2}]).plays
    assert play.advice == "crits_first"


def test_an_archer_never_knocks_the_target_prone():
    found = result({**SWORD, "count": 2, "ranged": True}, triggers=[{"grant": "prone", "per_turn": 1}])
    assert found.dpr == pytest.approx(2 * (PLAIN * 8.5 + CRIT * 13))
    assert found.plays[0].advice == "never"


def test_one_precision_die_is_kept_for_a_near_miss():
    # Kept, it is worth 0.05 × (8 + 7 + … + 1) / 8 = 0.225 hits on the second attack: between 1/8 and 2/8.
    step = {**SWORD, "bonus": 3, "count": 2}
    found = result(step, triggers=[{"on": "miss", "add_to_roll": "1d8", "per_fight": 1}])
    (play,) = found.plays
    assert (play.advice, play.short_by, play.short_by_at_most) == ("when_short", 7, 8)


def test_triggers_that_leave_no_choice_get_no_advice():
    assert result(triggers=[{"damage": "1d6"}, {**SNEAK, "timing": "first"}]).plays == ()


def test_of_two_unlimited_triggers_in_a_group_the_better_is_used():
    found = result(triggers=[{"damage": 1, "group": "a"}, {"damage": 5, "group": "a"}])
    assert [source.dpr for source in found.sources[1:]] == pytest.approx([0, 0.65 * 5])
    assert codes(found) == ["trigger_never_used"]


def test_on_a_tie_the_earlier_trigger_is_used():
    found = result(triggers=[{"damage": 5, "group": "a", "per_fight": 1}] * 2)
    assert [source.uses for source in found.sources[1:]] == pytest.approx([0.65, 0])


def test_a_second_reroll_of_the_damage_waits_for_the_next_hit():
    reroll = {"best_of_two": True, "per_turn": 1, "timing": "first"}
    attacks = {**SWORD, "count": 2}
    assert result(attacks, triggers=[reroll] * 2).dpr == pytest.approx(
        result(attacks, triggers=[{"best_of_two": True}]).dpr
    )


def test_a_later_crit_repeats_the_dice_alone_with_its_own_type():
    always_crits = {"bonus": 0, "damage": 0, "damage_type": "fire", "crit_from": 2}
    found = result(
        {"bonus": 30, "damage": 0, "damage_type": "cold"},
        always_crits,
        triggers=[{"damage": "(1d6+1)*2", "per_turn": 1}],
        target={"vulnerabilities": ["fire"]},
    )
    plain_first, crit_first, miss_first = 9 + 0.95 * 2 * 7, 16, 0.95 * 2 * 16
    assert found.dpr == pytest.approx(0.9 * plain_first + 0.05 * crit_first + 0.05 * miss_first)
