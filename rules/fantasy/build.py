"""An attacker and a target."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules.errors import RuleError
from rules.inputs import Between, Inputs

LARGEST_STAT = 1e9
CERTAIN_CRIT = 100


def _not_wasted(chance: float) -> float:
    if chance > CERTAIN_CRIT:
        raise RuleError("crit_chance_wasted", high=CERTAIN_CRIT)
    return chance


Resistance = Annotated[float, Between(0, 90, "resistance_range")]


class FantasyInputs(Inputs):
    """`crit_chance` and `resistances` are percents."""

    attack: Annotated[float, Between(0, LARGEST_STAT, "attack_range")] = 500.0
    defence: Annotated[float, Between(0, LARGEST_STAT, "defence_range")] = 200.0
    crit_chance: Annotated[
        float, AfterValidator(_not_wasted), Between(0, CERTAIN_CRIT, "crit_chance_range")
    ] = 25.0
    crit_multiplier: Annotated[float, Between(1, 1000, "crit_multiplier_range")] = 2.0
    resistances: Annotated[tuple[Resistance, ...], Field(max_length=10)] = (10.0,)
