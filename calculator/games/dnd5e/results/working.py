"""The engine's working, in words and with the player's own numbers."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from calculator.display.blocks import Block, Text, WorkingLine, WorkingLines
from calculator.display.numbers import number, percent, plain
from calculator.games.dnd5e.results.fight_sum import fight_lines
from calculator.games.dnd5e.results.formulas import in_words, plus, with_numbers
from calculator.games.dnd5e.results.naming import part_name
from calculator.games.dnd5e.words import ABILITIES
from calculator.translating import gettext as _
from rules.dnd5e import Build, Result, variables_at
from rules.dnd5e.character.expansion import expand
from rules.dnd5e.variables import save_variables
from rules.working import Line


class _Wording:
    """Each public method words the line of that id. Lines must come in order: later ones cite earlier."""

    def __init__(self, build: Build) -> None:
        self._variables = variables_at(build.level, build.variables)
        self._level = build.level
        self._on_a_hit = 0.0

    def _d20(self, bonus: str, roll: str, dice: int = 2) -> str:
        total = plus("d20", with_numbers(bonus, self._variables))
        if roll == "advantage":
            return _("%(roll)s, best of %(dice)s") % {"roll": total, "dice": dice}
        if roll == "disadvantage":
            return _("%(roll)s with disadvantage") % {"roll": total}
        return total

    def _average(self, label: str, value: float, of: Any) -> WorkingLine:
        formula = in_words(with_numbers(of["formula"], self._variables))
        if abs(of["rolled"] - value) > 1e-9:
            words = {"formula": formula, "average": plain(of["rolled"])}
            formula = _("%(formula)s averages %(average)s; after the target’s defences") % words
        return WorkingLine(label, "" if formula == plain(value) else formula, plain(value))

    def _weighted(self, label: str, value: float, of: Any, **damage_by_chance: str) -> WorkingLine:
        terms = [
            (of[f"{chance}_chance"], of[f"{damage}_damage"]) for chance, damage in damage_by_chance.items()
        ]
        products = [f"{percent(chance)} × {plain(damage)}" for chance, damage in terms if chance and damage]
        return WorkingLine(label, " + ".join(products), plain(value))

    def hit_chance(self, value: float, of: Any) -> WorkingLine:
        words = {"roll": self._d20(of["bonus"], of["roll"], of["dice"]), "ac": of["ac"]}
        return WorkingLine(_("Chance to hit"), _("%(roll)s against AC %(ac)s") % words, percent(value))

    def crit_chance(self, value: float, of: Any) -> WorkingLine:
        faces = "20" if of["crit_from"] == 20 else f"{of['crit_from']}–20"
        return WorkingLine(_("Chance to crit"), _("a natural %(faces)s") % {"faces": faces}, percent(value))

    def fail_chance(self, value: float, of: Any) -> WorkingLine:
        saves = save_variables(self._level, of["ability"], self._variables)
        words = {
            "ability": ABILITIES[of["ability"]],
            "roll": self._d20(with_numbers(of["bonus"], saves), of["roll"]),
            "dc": of["dc"],
        }
        arithmetic = _("%(ability)s: %(roll)s below DC %(dc)s") % words
        return WorkingLine(_("Chance the save fails"), arithmetic, percent(value))

    def hit_damage(self, value: float, of: Any) -> WorkingLine:
        self._on_a_hit = value
        return self._average(_("Damage on a hit"), value, of)

    def crit_damage(self, value: float, of: Any) -> WorkingLine:
        words = {"hit": plain(self._on_a_hit), "extra": plain(value - self._on_a_hit)}
        return WorkingLine(
            _("Damage on a crit"), _("%(hit)s + %(extra)s that a crit adds") % words, plain(value)
        )

    def miss_damage(self, value: float, of: Any) -> WorkingLine:
        return self._average(_("Damage on a miss"), value, of)

    def full_damage(self, value: float, of: Any) -> WorkingLine:
        return self._average(_("Full damage"), value, of)

    def attack_damage(self, value: float, of: Any) -> WorkingLine:
        return self._weighted(_("One attack"), value, of, plain="hit", crit="crit", miss="miss")

    def save_damage(self, value: float, of: Any) -> WorkingLine:
        return self._weighted(_("One target"), value, of, fail="fail", success="success")

    def rounds_to_kill(self, value: float, of: Any) -> WorkingLine:
        return WorkingLine(_("Rounds to kill"), f"{plain(of['hp'])} ÷ {plain(of['dpr'])}", number(value))


def _step_of(line: Line) -> str:
    return str(line.operands["path"]) if "path" in line.operands and line.id != "source" else ""


def _remarks(build: Build) -> Iterator[str]:
    """What the figures hold that their lines do not show."""
    if build.luck.halfling or build.luck.bountiful or build.luck.lucky:
        yield _("A step’s chances include your luck.")
    changes = [change for feature in build.features if feature.enabled for change in feature.changes]
    if any(change.reroll_up_to or change.lowest_face for change in changes):
        yield _("Averages include what your features do to low weapon dice.")
    yield _("In the last part, each product is the average number of uses × the damage of one.")


def _steps(result: Result, wording: _Wording) -> Iterator[WorkingLines]:
    """An option that the best play never takes is left out."""
    names = {step.path: part_name(step) for step in result.steps}
    used = {source.path for source in result.sources or ()}
    for path, group in groupby(filter(_step_of, result.working), _step_of):
        lines = list(group)
        if path in used or result.sources is None or not path.startswith(("options.", "features.")):
            heading = names[path]
            if lines[0].operands.get("power"):
                heading = _("%(step)s, with the power attack") % {"step": heading}
            worded = tuple(getattr(wording, line.id)(line.value, line.operands) for line in lines)
            yield WorkingLines(worded, heading)


def working(written: Build, result: Result) -> list[Block]:
    build = expand(written).build
    wording = _Wording(build)
    blocks: list[Block] = list(dict.fromkeys(_steps(result, wording)))
    last = [
        wording.rounds_to_kill(line.value, line.operands)
        for line in result.working
        if line.id == "rounds_to_kill"
    ]
    whole = _("The whole day") if build.fights > 1 else _("The whole fight")
    blocks.append(WorkingLines([*fight_lines(build, result), *last], whole))
    return [*blocks, Text(" ".join(_remarks(build)), "hint")]
