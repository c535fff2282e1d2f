"""Asking for some of the results only."""

import pytest

from rules.budget import Budget
from rules.dnd5e import Build, evaluate

PALADIN = {
    "rounds": 2,
    "fights": 2,
    "steps": [{"bonus": 7, "damage": "2d6+4", "count": 2, "power_penalty": 5, "power_bonus": 10}],
    "pools": {"slots": {"uses": 3}},
    "triggers": [{"name": "Smite", "damage": "2d8", "spends": {"slots": 1}}],
    "target": {"ac": 15, "hp": 40},
}
FIELDS = {
    "advice": ("advice", "plays"),
    "by_ac": ("by_ac", "power_attack"),
    "damage": ("damage", "kill_by_round"),
    "kill_curve": ("kill_curve",),
}


@pytest.mark.parametrize("detail", FIELDS)
def test_a_detail_alone_is_as_among_them_all_and_takes_less_work(detail):
    build, for_all, for_one = Build.model_validate(PALADIN), Budget(), Budget()
    whole, alone = evaluate(build, for_all), evaluate(build, for_one, [detail])
    assert for_one.left > for_all.left
    for field in FIELDS[detail]:
        assert getattr(whole, field)
        assert getattr(alone, field) == getattr(whole, field)
    assert [getattr(alone, other) for other in FIELDS if other != detail] == [None, None, None]
    assert (alone.dpr, alone.nova, alone.sources) == (whole.dpr, whole.nova, whole.sources)
    assert alone.exact
    assert not alone.warnings


def test_the_acs_are_worked_out_for_better_at_only_where_there_is_a_power_attack():
    trading = Build.model_validate({"steps": PALADIN["steps"], "target": {"ac": 15}})
    # At AC 16, 0.35 × 21 + 0.35 against 0.6 × 11 + 0.35; at 18, 0.25 × 21 against 0.5 × 11.
    assert evaluate(trading, details=["better_at"]).power_attack.better_at[0] == (1, 17)
    plain = Build.model_validate({"steps": [{"bonus": 7, "damage": "2d6+4"}]})
    assert evaluate(plain, details=["better_at"]).by_ac is None
