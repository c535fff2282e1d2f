"""Usual characters, the places to pick at, and the rankings."""

import pytest

from rules.budget import Budget
from rules.dnd5e import Build
from rules.dnd5e.character.analysis import gained_by_level, rank_picks, rank_weapons, trait_worth
from rules.dnd5e.character.book import BOOKS
from rules.dnd5e.character.choices import legal_picks, legal_weapons, pick_slots, with_pick
from rules.dnd5e.character.defaults import default_character, usual_character
from rules.dnd5e.character.expansion import expand
from rules.dnd5e.character.model import ClassLevels
from rules.dnd5e.days.rations import BRISK
from rules.dnd5e.solver import Solver
from tests.rules.dnd5e.character.heroes import DEX, STR, build, swing

EVERYONE = [
    (edition, key, subclass)
    for edition, book in BOOKS.items()
    for key in book.classes
    for subclass in book.subclasses[key] or [None]
]


@pytest.mark.parametrize(("edition", "key", "subclass"), EVERYONE)
def test_every_usual_character_is_legal_and_deals_damage_at_every_level(edition, key, subclass):
    character = default_character(edition, key, subclass)
    for level in range(1, 21):
        expansion = expand(Build(level=level, character=character))
        assert Solver(expansion.build, Budget(), BRISK.within(25_000)).played().dpr > 1, level
    assert expansion.warnings == ()


@pytest.mark.parametrize("edition", BOOKS)
@pytest.mark.parametrize(
    "mix", ["paladin sorcerer", "wizard fighter", "monk paladin", "rogue ranger cleric", "barbarian warlock"]
)
def test_a_usual_multiclass_is_legal(edition, mix):
    classes = tuple(ClassLevels.model_validate({"class": key, "levels": 5}) for key in mix.split())
    assert expand(Build(level=20, character=usual_character(edition, classes))).warnings == ()


def slots(*who, **more):
    whole = build(*who, **more)
    return whole, pick_slots(whole.character, whole.level)


def test_slots_open_by_class_levels_and_know_what_fills_them():
    picks = [{"level": 5, "take": "piercer"}, {"level": 2, "take": "archery"}]
    _, found = slots("2014", "rogue 1, fighter/battle-master 4", picks=picks)
    assert [(slot.level, slot.room.kind, slot.pick) for slot in found] == [
        (1, "feat", None), (2, "style", 1), *[(4, "manoeuvre", None)] * 3, (5, "feat", 0),
    ]  # fmt: skip


@pytest.mark.parametrize("edition", BOOKS)
@pytest.mark.parametrize("who", ["fighter/battle-master 4", "warlock 5", "ranger/hunter 3", "sorcerer 3"])
def test_what_is_offered_brings_no_warning(edition, who):
    whole, found = slots(edition, who)
    for slot in {slot.room: slot for slot in found}.values():
        offered = legal_picks(whole.character, slot)
        assert offered
        for pick in offered[::3]:
            taken = whole.model_copy(update={"character": with_pick(whole.character, slot, pick)})
            assert expand(taken).warnings == (), pick


def test_what_is_had_or_out_of_reach_is_not_offered():
    whole, found = slots("2024", "fighter 4", picks="savage-attacker")
    offered = legal_picks(whole.character, found[-1])
    keys = {pick.take for pick in offered}
    assert {None, "great-weapon-master", "archery", "lucky"} <= keys
    assert not {"savage-attacker", "boon-of-fate", "war-caster", "trip-attack"} & keys
    assert not any("wis" in pick.increase for pick in offered)


def test_weapons_on_offer_fit_the_training_and_the_hands():
    rogue = {each.weapon for each in legal_weapons(build("2014", "rogue 1").character, 1, 0)}
    assert {"rapier", "light-crossbow"} <= rogue
    assert "greatsword" not in rogue
    shielded = {
        each.weapon for each in legal_weapons(build("2014", "fighter 1", shield=True).character, 1, 0)
    }
    assert "longsword" in shielded
    assert "greatsword" not in shielded


def test_styles_are_ranked_by_what_they_add_now_and_later():
    whole, found = slots("2014", "paladin 2", off=["divine-smite"])
    ranking = rank_picks(whole, found[-1])
    best, *rest = ranking.choices
    assert (best.choice.take, best.now) == ("dueling", pytest.approx(swing(2, flat=STR + 2) - swing(2)))
    # Two attacks at +6, +7, +9 and +9 against AC 15, 17, 19 and 19.
    assert (ranking.later_levels, best.later) == ((5, 11, 17, 20), pytest.approx(4 * (0.6 + 0.55 * 3) / 4))
    assert {each.now for each in rest} == {0}
    assert best.character.picks == (best.choice,)


def test_weapons_are_ranked_against_the_one_in_hand():
    ranking = rank_weapons(build("2014", "rogue 1", "dagger"), 0)
    assert {each.choice.weapon for each in ranking.choices[:2]} == {"rapier", "light-crossbow"}
    assert ranking.choices[0].now == pytest.approx(swing(1, 4.5, mod=DEX) - swing(1, 2.5, mod=DEX))


def test_a_ranking_names_what_did_not_fit_its_budget():
    whole, found = slots("2014", "fighter 4")
    ranking = rank_picks(whole, found[-1], Budget(30_000))
    assert ranking.choices
    assert ranking.left_out
    assert ranking.later_levels == ()
    named = {pick.take for pick in (*ranking.left_out, *(each.choice for each in ranking.choices))}
    assert named == {pick.take for pick in legal_picks(whole.character, found[-1])}


def test_a_feat_is_ranked_once_with_its_best_increase():
    whole, found = slots("2024", "fighter 4", "glaive", abilities={"str": 17, "dex": 18})
    ranked = [each.choice for each in rank_picks(whole, found[-1]).choices]
    assert [pick.increase for pick in ranked if pick.take == "polearm-master"] == [{"str": 1}]


def test_a_traits_worth_is_what_switching_it_off_loses():
    found = {each.key: each.worth for each in trait_worth(build("2014", "barbarian 2"))}
    both = swing(2, flat=STR + 2, d20s=2)
    assert found == pytest.approx(
        {"reckless-attack": both - swing(2, flat=STR + 2), "rage": both - swing(2, d20s=2)}
    )


def test_what_each_level_brings():
    picks = [{"level": 4, "take": "piercer", "increase": {"dex": 1}}]
    weapons = [{"weapon": "rapier"}, {"weapon": "rapier", "magic": 1, "from_level": 5}]
    gained = gained_by_level(
        build("2014", "rogue/assassin 4, wizard 1", weapons, picks, spells=["fire-bolt"]).character
    )
    assert (gained[2].subclass, gained[2].traits, gained[2].improved) == (
        "assassin",
        ("assassinate",),
        ("sneak-attack",),
    )
    assert (gained[3].traits, gained[3].increase) == (("piercer",), {"dex": 1})
    assert (gained[4].class_key, gained[4].class_level, gained[4].spells, gained[4].weapons) == (
        "wizard",
        1,
        ("fire-bolt",),
        (1,),
    )


def test_a_build_without_a_character_has_no_traits_and_is_not_played_for_them():
    assert trait_worth(Build(steps=[{"bonus": 5, "damage": "1d8"}]), Budget(0)) == []
