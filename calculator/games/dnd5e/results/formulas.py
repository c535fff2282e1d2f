"""Formulas with their variables filled in, as a reader wants them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from calculator.display.formulas.messages import DAMAGE_TYPE_NAMES
from calculator.games.dnd5e.words import span
from calculator.translating import gettext as _
from calculator.translating import gettext_lazy
from rules.dice import parse
from rules.dnd5e import Build, Target
from rules.dnd5e.variables import save_variables, variables_at
from rules.errors import RuleError

_LOW_FACES = re.compile(r"(ro<=|min)(\d+)")
_LOW_FACES_IN_WORDS = {
    "ro<=": gettext_lazy("rerolling %(faces)s once"),
    "min": gettext_lazy("counting %(faces)s as %(face)s"),
}
_FLOOR = re.compile(r"max\((-?\d{1,9}),(-?\d{1,9})\)")
_LABEL = re.compile(r"\[(\w+)\]")
_VARIABLE = re.compile(r"@(\w+)")
_SAVES = ("target", "saves")
_FORMULA_FIELDS = frozenset({
    "ac", "add_to_roll", "bonus", "count", "crit_damage", "damage", "dc", "fight_starts_with",
    "first_rest_gives", "hp", "miss_damage", "modifier", "per_fight", "per_turn", "power_bonus",
    "power_penalty", "save_penalty", "short_rest_gives", "uses",
})  # fmt: skip


def _parts(formula: str) -> Iterator[str]:
    """The signed parts of a formula's outermost sum, as they were typed."""
    depth = start = 0
    for at, letter in enumerate(formula):
        depth += (letter in "([{") - (letter in ")]}")
        if letter in "+-−–" and not depth and formula[start:at].strip()[-1:] not in "+-−–*×/":
            yield formula[start:at]
            start = at
    yield formula[start:]


def plus(formula: str, addition: str) -> str:
    if addition in ("", "0"):
        return formula
    return formula + addition if addition[0] in "+-−–" else f"{formula}+{addition}"


def with_numbers(formula: str, variables: Mapping[str, int]) -> str:
    """`(@sneak)d6+@prof+4` as `3d6+7`: what it comes to at one level. Without variables it stays as typed."""
    if "@" not in formula:
        return formula
    if (whole := variables.get(formula.removeprefix("@"))) is not None:
        return str(whole)

    def value(name: re.Match[str]) -> str:
        known = variables.get(name[1].lower(), name[0])
        return f"({known})" if str(known).startswith("-") else str(known)

    filled = _VARIABLE.sub(value, formula)
    rolled, flat = "", 0
    try:
        for part in _parts(filled):
            read = parse(part)
            if read.has_dice or any(term.damage_type for term in read.terms):
                rolled += re.sub(r"(?<![\d)])\((\d+)\)(?=[dkкд])|(?<=[dkкд])\((\d+)\)", r"\1\2", part)
            else:
                flat += read.bounds({})[0]
    except RuleError:
        return filled
    return plus(rolled.strip().removeprefix("+"), str(flat)) if rolled else str(flat)


def in_words(formula: str) -> str:
    """With its damage types in the reader's language, and a rule's floor such as `max(1,4)` as its value."""
    formula = _FLOOR.sub(lambda pair: max(pair.groups(), key=int), formula)
    return _LABEL.sub(lambda label: f"[{DAMAGE_TYPE_NAMES.get(label[1], label[1])}]", formula)


def without_low_faces(formula: str) -> str:
    return _LOW_FACES.sub("", formula)


def damage_in_words(formula: str) -> str:
    """`2d6ro<=2+4` as "2d6+4, rerolling 1–2 once"."""
    rules = [
        _LOW_FACES_IN_WORDS[rule] % {"faces": span(1, int(face) - (rule == "min")), "face": face}
        for rule, face in _LOW_FACES.findall(formula)
    ]
    return ", ".join([in_words(without_low_faces(formula)), *rules])


def _holds_a_formula(path: tuple[str, ...]) -> bool:
    return path[-1] in _FORMULA_FIELDS or path[:2] == _SAVES


def _filled(build: Build, written: Any, found: dict[str, str], path: tuple[str, ...] = ()) -> Any:
    """`written` with its formulas' variables filled in. `found` gains each such formula, by its path."""
    if isinstance(written, dict):
        return {name: _filled(build, item, found, (*path, name)) for name, item in written.items()}
    if isinstance(written, list):
        return [_filled(build, item, found, (*path, str(at))) for at, item in enumerate(written)]
    if not (isinstance(written, str) and "@" in written and _holds_a_formula(path)):
        return written
    variables = variables_at(build.level, build.variables)
    if path[:2] == _SAVES:
        variables = save_variables(build.level, path[-1], variables)
    found[".".join(path)] = value = with_numbers(written, variables)
    return value


def stored_as_numbers(build: Build, stored: dict[str, Any]) -> dict[str, Any]:
    return dict(_filled(build, stored, {}))


def formula_values(build: Build) -> dict[str, str]:
    """What each typed formula with a variable comes to, by its path. Pools go by number."""
    found: dict[str, str] = {}
    written = build.model_dump(mode="json", exclude={"character"}, exclude_defaults=True)
    _filled(build, written | {"pools": list(written.get("pools", {}).values())}, found)
    text = _("%(value)s at level %(level)s")
    return {
        path: text % {"value": value, "level": build.level}
        for path, value in found.items()
        if "@" not in value
    }


def target_as_numbers(build: Build) -> Target:
    variables, target = variables_at(build.level, build.variables), build.target
    saves = {
        ability: with_numbers(bonus, save_variables(build.level, ability, variables))
        for ability, bonus in target.saves.items()
    }
    hp = target.hp and with_numbers(target.hp, variables)
    return target.model_copy(update={"ac": with_numbers(target.ac, variables), "hp": hp, "saves": saves})
