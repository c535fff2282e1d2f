import math
from random import Random
from statistics import fmean, pstdev

import pytest

from rules.dnd5e import Build, evaluate, expected_dpr
from tests.rules.dnd5e.builds import random_fight
from tests.rules.dnd5e.table import Table

FIGHTS = 1500
STANDARD_ERRORS = 4.5


@pytest.mark.parametrize("seed", range(60))
def test_rolled_dice_come_to_the_exact_figures(seed):
    fight = random_fight(seed)
    exact = evaluate(Build.model_validate(fight))
    table = Table(fight, Random(seed).random)
    rolled = [table.fight() for _ in range(FIGHTS)]
    main = [by_round[-1] for by_round, _ in rolled]
    everyone = [by_round[-1] + others for by_round, others in rolled]

    def near(value, sd):
        return pytest.approx(value, abs=STANDARD_ERRORS * sd / math.sqrt(FIGHTS) + 2 / FIGHTS)

    def near_chance(chance):
        return near(chance, math.sqrt(max(0, chance * (1 - chance))))

    assert fmean(main) == near(exact.damage.mean, exact.damage.sd)
    assert fmean(everyone) == near(exact.dpr * fight["rounds"], max(pstdev(everyone), exact.damage.sd))
    assert set(main) <= {value for value, _ in exact.damage.pmf}
    for cut in (exact.damage.median // 2, exact.damage.median, exact.damage.median * 3 // 2):
        chance = sum(chance for value, chance in exact.damage.pmf if value <= cut)
        assert fmean(total <= cut for total in main) == near_chance(chance)
    for index, chance in enumerate(exact.kill_by_round):
        assert fmean(by_round[index] >= exact.hp for by_round, _ in rolled) == near_chance(chance)


@pytest.mark.parametrize("seed", range(100, 180))
def test_the_figures_of_one_fight_agree_with_each_other(seed):
    fight = random_fight(seed, timing="best")
    found = evaluate(Build.model_validate(fight))
    values, chances = zip(*found.damage.pmf, strict=True)

    assert found.damage.mean == pytest.approx(found.dpr_main * fight["rounds"])
    assert sum(chances) == pytest.approx(1)
    assert (values[0], values[-1]) == (found.damage.min, found.damage.max)
    assert sum(source.dpr for source in found.sources) == pytest.approx(found.dpr)
    assert found.by_ac[found.ac - 1] == pytest.approx(found.dpr)
    assert list(found.kill_by_round) == pytest.approx(sorted(found.kill_by_round))
    assert found.dpr_classic == pytest.approx(expected_dpr(Build(**{**fight, "counting": "classic"})))


@pytest.mark.parametrize("seed", range(200, 280))
def test_the_best_play_is_never_worse_than_the_first_chance(seed):
    first = expected_dpr(Build.model_validate(random_fight(seed, timing="first")))
    fight = random_fight(seed, timing="best")
    for trigger in fight["triggers"]:
        # Only a limited trigger may be held back, and one that is never spent leaves the same plays open.
        trigger.setdefault("per_turn", 99)
    assert expected_dpr(Build.model_validate(fight)) >= first - 1e-9
