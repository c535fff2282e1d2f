"""What to change next, for normal attacks and for the skill."""

from collections.abc import Callable
from functools import partial

from rules.budget import Budget
from rules.gains import Gain, changed, rank_gains
from rules.lineage2.combat import Combat
from rules.lineage2.inputs import Build
from rules.lineage2.report import UNITS_PER_RUN
from rules.lineage2.tables import BUFFS

_STEPS: dict[str, Callable[[Build], Build]] = {
    "p_atk": lambda build: changed(build, p_atk=build.p_atk * 1.1),
    "haste": lambda build: changed(build, haste=round(build.haste * 1.1, 9)),
    "dex": lambda build: changed(build, dex=build.dex + 4),
    "accuracy": lambda build: changed(build, accuracy_bonus=build.accuracy_bonus + 4),
    "rate_flat": lambda build: changed(build, rate_flat=build.rate_flat + 80),
    "power_flat": lambda build: changed(build, power_flat=build.power_flat + 250),
    "behind": lambda build: changed(build, position="behind"),
    "soulshot": lambda build: changed(build, soulshot=True),
}


def _with_buff(name: str, build: Build) -> Build:
    return changed(build, buffs=(*build.buffs, name))


def what_gains_most(inputs: Build, budget: Budget | None = None, *, for_skill: bool = False) -> list[Gain]:
    """Steps and further buffs that raise DPS, or the skill's average, best first."""
    changes = _STEPS | {name: partial(_with_buff, name) for name in BUFFS if name not in inputs.buffs}
    (budget or Budget()).charge(UNITS_PER_RUN * (1 + len(changes)))

    def measure(build: Build) -> float:
        figures = Combat(build).figures()
        return figures.skill.average if for_skill and figures.skill else figures.dps

    return [gain for gain in rank_gains(inputs, measure, changes) if gain.gain > 0]
