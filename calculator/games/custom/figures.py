"""A line's result as a figure, as working, and as a note under its formula."""

import re
from dataclasses import dataclass
from functools import partial

import numpy as np
from markupsafe import Markup

from calculator.display.blocks import Figure, WorkingLine, WorkingLines
from calculator.display.macros import draw
from calculator.display.numbers import editable, number, percent
from calculator.translating import get_language
from calculator.translating import gettext as _
from rules.custom import CustomInputs, CustomResult, LineResult
from rules.custom.game import Line
from rules.dice.grammar import NAME
from rules.working import Line as Step

_NAME = re.compile(f"@({NAME})")
_SIGNS = {"**": "^", "*": "×", " - ": " − ", ">=": "≥", "<=": "≤"}
_MOST_BARS = 30


def is_percent(line: Line, result: LineResult) -> bool:
    return line.style == "percent" or (line.style == "auto" and result.is_chance)


def line_label(line: Line) -> str:
    return f"{line.title}, {line.unit}" if line.unit else line.title


def figure_of(line: Line, result: CustomResult) -> Figure:
    found = result.lines[line.name]
    better = None if line.better == "neither" else line.better
    return Figure(
        line.name.lower(), line_label(line), found.mean, line.places, is_percent(line, found), better
    )


def short(line: Line, result: LineResult, value: float) -> str:
    return (percent if is_percent(line, result) else number)(value, line.places, trim=True)


def is_spread(result: LineResult) -> bool:
    """Whether its average leaves something unsaid. That of a test does not."""
    return result.min < result.max and not result.is_chance


def working(game: CustomInputs, result: CustomResult) -> WorkingLines:
    lines = {line.name: line for line in game.lines}
    rows = []
    for step in result.working:
        line, found = lines[step.id], result.lines[step.id]
        if line.show != "hidden":
            value, arithmetic = short(line, found, step.value), _with_numbers(game, line, step)
            if found.is_chance and not arithmetic.startswith(("mean(", "chance(")):
                # Or the test's own sign would run into the one before the result.
                arithmetic = f"({arithmetic})"
            said = _("%s on average") % value if is_spread(found) else value
            rows.append(WorkingLine(line_label(line), "" if arithmetic == value else arithmetic, said))
    return WorkingLines(rows)


def _with_numbers(game: CustomInputs, line: Line, step: Step) -> str:
    text = line.formula.partition("#")[0].strip().removeprefix("=")
    for typed, printed in _SIGNS.items():
        text = text.replace(typed, printed)
    # Only the grammar knows what a comma between digits is, so such a formula stays as its author spelt it.
    if get_language() == "ru" and not re.search(r"\d,\d", text):
        text = re.sub(r"(?<=\d)\.(?=\d)", ",", text.replace(",", ";"))
    return _NAME.sub(partial(_in_place_of, game, step), text)


def _in_place_of(game: CustomInputs, step: Step, written: re.Match[str]) -> str:
    name = written[1].lower()
    given = next((each for each in game.inputs if each.name.lower() == name), None)
    if given and isinstance(given.value, str):
        return given.value if given.value.isalnum() else f"({given.value})"
    if isinstance(value := step.operands.get(name), float):
        share = 100 if given and given.kind == "percent" else 1
        text = editable(round(value * share, 4) or float(f"{value * share:.3g}")) + "%" * (share > 1)
        return f"({text.replace('-', '−')})" if value < 0 else text
    return next((f"[{line.title}]" for line in game.lines if line.name.lower() == name), written[0])


@dataclass(frozen=True)
class LineNote:
    """What a line comes to, with the shape of its chances if it is rolled."""

    line: Line
    result: LineResult

    @property
    def words(self) -> str:
        result = self.result
        mean, least, most = (short(self.line, result, each) for each in (result.mean, result.min, result.max))
        if is_spread(result):
            return _("%(mean)s on average, from %(least)s to %(most)s") % {
                "mean": mean,
                "least": least,
                "most": most,
            }
        return _("true %s of the time") % percent(result.mean) if result.min < result.max else f"= {mean}"

    @property
    def bars(self) -> list[int]:
        """Heights from 0 to 20, without the tail that an explosion leaves."""
        if not is_spread(self.result):
            return []
        values, chances = np.transpose(self.result.pmf)
        likely = chances > chances.max() / 1000
        values, chances = values[likely] - values[likely][0], chances[likely]
        width = max(np.diff(values).min(initial=np.inf), 1e-9)
        width *= max(1, np.ceil(values[-1] / width / _MOST_BARS))
        heights = np.bincount((values / width + 1e-6).astype(int), chances)
        return [int(height) for height in np.ceil(heights / heights.max() * 20)]

    @property
    def html(self) -> Markup:
        return draw("custom/blocks.html#line_note", self)
