"""The working, in words and the player's own numbers."""

from collections.abc import Mapping
from typing import Any

from calculator.display.blocks import WorkingLine, WorkingLines
from calculator.display.numbers import number, percent, plain
from calculator.display.words import Words
from calculator.games.league17 import words
from calculator.translating import gettext as _
from rules.working import Line


def _times(*factors: float) -> str:
    """Factors of 1 are left out."""
    return "".join(f" × {plain(factor)}" for factor in factors if factor != 1)


def _stat(line: Line, given: Mapping[str, Any]) -> WorkingLine:
    base, gene, ev, level = given["base"], given["gene"], given["ev"], given["level"]
    core = f"(2 × {base} + {gene} + {ev}/2) × {level}/100"
    if line.id == "hp":
        arithmetic = f"{core} + {level} + 10"
    elif factors := _times(given["nature"], given["training"]):
        arithmetic = f"({core} + 5){factors}"
    else:
        arithmetic = f"{core} + 5"
    exact = "" if given["exact"] == line.value else f"{number(given['exact'], 6, trim=True)} → "
    return WorkingLine(words.STAT_NAMES[given["stat"]], arithmetic, exact + plain(line.value))


def _battle_change(line: Line, given: Mapping[str, Any]) -> WorkingLine:
    causes: dict[str, Words] = {
        "stage": _("Stages"),
        "paralysis": words.PARALYSIS,
        "burn": words.BURN,
        "sandstorm": words.SANDSTORM,
    }
    return WorkingLine(
        f"{words.STAT_NAMES[given['stat']]}: {str(causes[line.id]).lower()}",
        f"{plain(given['before'])} × {given['times']}/{given['over']}",
        plain(line.value),
    )


def _accuracy(given: Mapping[str, Any]) -> str:
    stages = "".join(f" × {up}/{down}" for up, down in (given["aim"], given["evasion"]) if up != down)
    powder = f" ÷ {plain(given['powder'])}" if given["powder"] != 1 else ""
    changes = stages + _times(given["lens"]) + powder
    return changes and percent(given["move"]) + changes


def _move_step(line: Line, given: Mapping[str, Any]) -> WorkingLine:
    value = plain(line.value)
    match line.id:
        case "never_misses":
            return WorkingLine(_("Never misses"), "", percent(line.value))
        case "accuracy":
            return WorkingLine(_("Move accuracy"), _accuracy(given), percent(line.value))
        case "crit_chance":
            arithmetic = f"{percent(given['base'])} × (1 + {given['happiness']}/510)"
            return WorkingLine(words.CRIT_CHANCE, arithmetic, percent(line.value))
        case "same_type":
            return WorkingLine(
                _("Power with the same type"), f"⌊{plain(given['power'])}{_times(1.5)}⌋", value
            )
        case "weather_power":
            return WorkingLine(
                _("Power in this weather"), plain(given["power"]) + _times(given["factor"]), value
            )
        case "damage":
            ratio = f"{plain(given['attack'])}/{plain(given['defence'])}"
            arithmetic = f"(2 × {given['level']} + 10)/250 × {ratio} × {plain(given['power'])} + 2"
            matchup = _times(given["matchup"])
            return WorkingLine(
                _("Damage before the roll"), f"({arithmetic}){matchup}" if matchup else arithmetic, value
            )
        case "plain_hit" | "critical_hit":
            return WorkingLine(
                _("Plain hit") if line.id == "plain_hit" else _("Critical hit"),
                f"{plain(given['full'])}{_times(given['multiplier'])} × ({plain(0.85)}…1)",
                f"{plain(given['low'])}–{value}",
            )
        case _:
            parts = (
                f"{percent(given[f'{hit}_chance'], 4)} × {plain(given[hit])}" for hit in ("plain", "critical")
            )
            return WorkingLine(words.PER_TURN, " + ".join(parts), number(line.value))


def working_blocks(lines: tuple[Line, ...]) -> list[WorkingLines]:
    headings: dict[object, Words] = {
        "monster": _("Your monster"),
        "opponent": words.OPPONENT,
        None: _("Your move"),
    }
    sections: dict[object, list[WorkingLine]] = {}
    for line in lines:
        side = line.operands.get("side")
        say = _stat if line.id in ("hp", "stat") else _battle_change if side else _move_step
        sections.setdefault(side, []).append(say(line, line.operands))
    return [WorkingLines(said, headings[side]) for side, said in sections.items()]
