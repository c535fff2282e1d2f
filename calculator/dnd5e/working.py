"""The engine's working, in words and with the player's own numbers."""

from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from calculator.display.blocks import WorkingLine, WorkingLines
from calculator.display.numbers import number, percent, plain
from calculator.dnd5e.gear import plus
from calculator.dnd5e.words import ABILITIES, named
from rules.dnd5e import Result
from rules.working import Line

Operands = Mapping[str, Any]


def _d20(bonus: str, roll: str, dice: int = 2) -> str:
    total = plus("d20", str(bonus))
    if roll == "advantage":
        return _("%(roll)s, best of %(dice)s") % {"roll": total, "dice": dice}
    if roll == "disadvantage":
        return _("%(roll)s with disadvantage") % {"roll": total}
    return total


def _hit_chance(of: Operands, value: float) -> WorkingLine:
    roll = _d20(of["bonus"], of["roll"], of["dice"])
    return WorkingLine(
        _("Chance to hit"), _("%(roll)s against AC %(ac)s") % {"roll": roll, "ac": of["ac"]}, percent(value)
    )


def _crit_chance(of: Operands, value: float) -> WorkingLine:
    faces = "20" if of["crit_from"] == 20 else f"{of['crit_from']}–20"
    return WorkingLine(_("Chance to crit"), _("a natural %(faces)s") % {"faces": faces}, percent(value))


def _fail_chance(of: Operands, value: float) -> WorkingLine:
    words = {"ability": ABILITIES[of["ability"]], "roll": _d20(of["bonus"], of["roll"]), "dc": of["dc"]}
    return WorkingLine(
        _("Chance the save fails"), _("%(ability)s: %(roll)s below DC %(dc)s") % words, percent(value)
    )


def _average(label: str, formula: str, of: Operands, value: float) -> WorkingLine:
    if abs(of["rolled"] - value) > 1e-9:
        words = {"formula": formula, "average": plain(of["rolled"])}
        formula = _("%(formula)s averages %(average)s; after the target’s defences") % words
    return WorkingLine(label, "" if formula == plain(value) else formula, plain(value))


def _weighted(of: Operands, *outcomes: tuple[str, str]) -> str:
    terms = [(of[f"{chance}_chance"], of[f"{damage}_damage"]) for chance, damage in outcomes]
    return " + ".join(f"{percent(chance)} × {plain(damage)}" for chance, damage in terms if chance and damage)


def _source(of: Operands, value: float) -> WorkingLine:
    uses = (
        _("uses on average: %(uses)s; damage") % {"uses": number(of["uses"], trim=True)} if of["uses"] else ""
    )
    return WorkingLine(named(of["path"], of["name"]), uses, plain(value))


def _power_attack(of: Operands, value: float) -> WorkingLine:
    both = _("%(off)s without, %(on)s with; used") % {"off": plain(of["off"]), "on": plain(of["on"])}
    return WorkingLine(_("Power attack"), both, plain(value))


_LINES: Mapping[str, Callable[[Operands, float], WorkingLine]] = {
    "hit_chance": _hit_chance,
    "crit_chance": _crit_chance,
    "fail_chance": _fail_chance,
    "hit_damage": lambda of, value: _average(_("Damage on a hit"), of["formula"], of, value),
    "crit_damage": lambda of, value: _average(_("Damage on a crit"), of["formula"], of, value),
    "miss_damage": lambda of, value: _average(_("Damage on a miss"), of["formula"], of, value),
    "full_damage": lambda of, value: _average(_("Full damage"), of["formula"], of, value),
    "attack_damage": lambda of, value: WorkingLine(
        _("One attack"), _weighted(of, ("plain", "hit"), ("crit", "crit"), ("miss", "miss")), plain(value)
    ),
    "save_damage": lambda of, value: WorkingLine(
        _("One target"), _weighted(of, ("fail", "fail"), ("success", "success")), plain(value)
    ),
    "power_attack": _power_attack,
    "source": _source,
    "rounds_to_kill": lambda of, value: WorkingLine(
        _("Rounds to kill"), f"{plain(of['hp'])} ÷ {plain(of['dpr'])}", number(value)
    ),
}


def _per_round(line: Line, sources: list[float]) -> WorkingLine:
    of: Operands = line.operands
    total = " + ".join(map(plain, sources)) if len(sources) > 1 else plain(of["total"])
    if of["rounds"] > 1:
        total = f"({total}) ÷ {of['rounds']}" if len(sources) > 1 else f"{total} ÷ {of['rounds']}"
    elif len(sources) <= 1:
        total = ""
    return WorkingLine(_("Damage per round"), total, number(line.value))


def _step_of(line: Line) -> str:
    of = line.operands
    return str(of["path"]) if "path" in of and line.id != "source" else ""


def working(result: Result) -> list[WorkingLines]:
    sources = [line.value for line in result.working if line.id == "source" and line.value]
    blocks = []
    for path, group in groupby(result.working, _step_of):
        lines = list(group)
        worded = [
            _per_round(line, sources) if line.id == "dpr" else _LINES[line.id](line.operands, line.value)
            for line in lines
            if line.value or line.id != "source"
        ]
        blocks.append(
            WorkingLines(worded, named(path, lines[0].operands["name"]) if path else _("The whole fight"))
        )
    return blocks
