from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given

from rules.league17 import STATS, Battle, Monster, accuracy_table, evasion_table, growth, stat_gains
from tests.rules.league17.builds import QUICK, flat, monsters, result_of

# Rows raise and columns lower: attack, defence, speed, special attack, special defence.
NATURE_GRID = """
    - Одинокий/Lonely Смелый/Brave Непреклонный/Adamant Непослушный/Naughty
    Наглый/Bold - Спокойный/Relaxed Озорной/Impish Распущенный/Lax
    Робкий/Timid Поспешный/Hasty - Весёлый/Jolly/веселый/JOLLY Наивный/Naive
    Скромный/Modest Мягкий/Mild Тихий/Quiet - Стремительный/Rash
    Мирный/Calm Нежный/Gentle Нахальный/Sassy Осторожный/Careful -
"""
PLAIN = {"hp": 310, "atk": 205, "def": 205, "spe": 205, "spa": 205, "spd": 205}


def test_each_nature_raises_and_lowers_its_pair():
    for up, row in zip(STATS[1:], NATURE_GRID.strip().splitlines(), strict=True):
        for down, names in zip(STATS[1:], row.split(), strict=True):
            for name in names.split("/") if up != down else ():
                # 225.5 and 184.5 both round up.
                assert result_of(flat(nature=name)).stats == PLAIN | {up: 226, down: 185}, name


@pytest.mark.parametrize(
    "name", ["Обычный", "Выносливый", "Застенчивый", "Кроткий", "Причудливый", "Серьезный", "hardy"]
)
def test_a_neutral_nature_changes_nothing(name):
    assert result_of(flat(nature=name)).stats == PLAIN


@pytest.mark.parametrize(("tier", "defence"), list(enumerate([226, 242, 256, 269, 279, 287], start=1)))
def test_training_raises_one_stat(tier, defence):
    assert result_of(flat(training={"stat": "def", "tier": tier})).stats == PLAIN | {"def": defence}


def test_the_attack_that_the_games_wiki_gives_as_314():
    monster = flat(95, genes={"atk": 28}, evs={"atk": 126})
    assert result_of(monster).stats["atk"] == 286
    assert result_of(monster | {"nature": "adamant"}).stats["atk"] == 315


@QUICK
@given(monsters)
def test_stats_agree_with_decimal_arithmetic(monster):
    monster |= {"nature": "adamant", "training": {"stat": "atk", "tier": 4}}
    factors = {"atk": Decimal("1.1") * Decimal("1.31"), "spa": Decimal("0.9")}
    level, stats = monster["level"], result_of(monster).stats
    for stat in STATS:
        core = (
            (2 * monster["base"][stat] + monster["genes"][stat] + Decimal(monster["evs"][stat]) / 2)
            * level
            / 100
        )
        exact = core + level + 10 if stat == "hp" else (core + 5) * factors.get(stat, 1)
        assert stats[stat] == exact.quantize(1, ROUND_HALF_UP)


def test_growth_gives_the_stats_at_other_levels():
    levels = growth(Monster.model_validate(flat(level=7)), [1, 50, 100])
    assert [(stats["hp"], stats["spe"]) for stats in levels.values()] == [(13, 7), (160, 105), (310, 205)]


@pytest.mark.parametrize(("stage", "speed"), [(6, 820), (1, 307.5), (-1, 410 / 3), (-6, 51.25)])
def test_stages_scale_a_stat_without_rounding(stage, speed):
    assert result_of(flat(stages={"spe": stage})).battle_stats == PLAIN | {"spe": speed}


def test_a_sandstorm_helps_only_rock_types_on_either_side():
    result = result_of(flat(types=["ground"]), opponent=flat(types=["bug", "rock"]), weather="sandstorm")
    assert (result.battle_stats, result.opponent_battle_stats) == (PLAIN, PLAIN | {"spd": 307.5})


@pytest.mark.parametrize(
    ("monster", "fields", "first"),
    [
        (flat(101), {}, "monster"),
        (flat(99), {}, "opponent"),
        (flat(1), {"priority": 1}, "monster"),
        (flat(255), {"priority": 1, "opponent_priority": 2}, "opponent"),
        (flat(stages={"spe": 6}, status="paralysis"), {}, "tie"),
        # 137 × 1.5 is 205.5: half a point decides.
        (flat(66, stages={"spe": 1}), {}, "monster"),
    ],
)
def test_priority_then_battle_speed_decides_who_moves_first(monster, fields, first):
    assert result_of(monster, opponent=flat(), **fields).moves_first == first


def test_accuracy_may_pass_one_but_the_hit_chance_may_not():
    result = result_of(flat(accuracy_stage=1, item="wide_lens"), move={"accuracy": 90})
    assert (result.accuracy, result.hit_chance) == (1.32, 1)


def test_items_work_only_on_their_own_side():
    assert result_of(flat(item="bright_powder"), opponent=flat(item="wide_lens")).accuracy == 1
    assert result_of(opponent=flat(item="bright_powder")).accuracy == 10 / 11


def test_a_move_that_never_misses_ignores_evasion():
    assert result_of(opponent=flat(evasion_stage=6), move={"never_misses": True}).hit_chance == 1


def test_the_stage_tables_have_the_published_factors():
    battle = Battle.model_validate({"monster": flat(), "move": {"accuracy": 60}})
    published = [0.33, 0.38, 0.43, 0.5, 0.6, 0.75, 1, 1.33, 1.67, 2, 2.33, 2.67, 3]
    for rows in (accuracy_table(battle), evasion_table(battle)[::-1]):
        assert [row.factor for row in rows] == pytest.approx(published, abs=0.0051)
        assert [row.hit_chance for row in rows[::3]] == [0.2, 0.3, 0.6, 1, 1]


@pytest.mark.parametrize(("base", "happiness", "chance"), [(7, 0, 0.07), (12.5, 102, 0.15), (80, 255, 1)])
def test_happiness_raises_the_crit_chance(base, happiness, chance):
    assert result_of(flat(happiness=happiness), move={"crit_chance": base}).crit_chance == chance


def test_gains_for_a_stat_are_ranked_and_skip_what_is_already_had():
    monster = Monster.model_validate(flat(training={"stat": "atk", "tier": 6}, genes={"hp": 40}))
    assert [(gain.change, gain.gain) for gain in stat_gains(monster, "def")] == [
        ("ev", 63),
        ("gene", 35),
        ("nature", 21),
        ("training", 21),
    ]
    assert [gain.change for gain in stat_gains(monster, "atk")] == ["ev", "gene", "nature"]
    assert [gain.change for gain in stat_gains(monster, "hp")] == ["ev"]
