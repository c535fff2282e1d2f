"""The dice calculator: a formula, and a few more to set beside it."""

from dataclasses import dataclass
from functools import reduce
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from rules.budget import Budget
from rules.dice.distribution import Distribution
from rules.dice.formula import Formula, Term, parse
from rules.dice.limits import LARGEST_VALUE, MOST_CHARACTERS, MOST_OTHERS
from rules.dice.notation import notation, one_die
from rules.dice.plan import Planner
from rules.dice.pools import die
from rules.dice.tree import Dice, DieRules, Number, walk
from rules.errors import Notice, RuleError
from rules.inputs import Between, Inputs, tidy
from rules.working import Line, Working

COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)
# Budget units for listing one value with its chance. Memory sets this, not time: each takes some 200 bytes
# on its way to JSON.
_LISTING = 5


def _checked(text: str) -> str:
    # As typed first, so that a position in a refusal is one in the player's own text.
    parse(text).bounds({})
    return parse(tidy(text)).text


FormulaText = Annotated[
    str, AfterValidator(_checked), Field(json_schema_extra={"maxLength": MOST_CHARACTERS})
]


class DiceInputs(Inputs):
    formula: FormulaText
    at_least: Annotated[int, Between(-LARGEST_VALUE, LARGEST_VALUE)] | None = None
    others: Annotated[tuple[FormulaText, ...], Field(max_length=MOST_OTHERS)] = ()


@dataclass(frozen=True)
class Roll:
    formula: str
    mean: float
    sd: float
    min: int
    max: int
    median: int
    pmf: tuple[tuple[int, float], ...]
    at_least: float | None

    def distribution(self) -> Distribution:
        return Distribution.from_pmf(self.pmf, self.min, self.max)


@dataclass(frozen=True)
class OtherRoll(Roll):
    """`higher` and `lower` are the chances that it rolls so against the main formula."""

    higher: float
    lower: float


@dataclass(frozen=True)
class DieRoll:
    die: str
    min: int
    max: int
    mean: float


@dataclass(frozen=True)
class DiceResult(Roll):
    others: tuple[OtherRoll, ...]
    # Each kind of die in the formulas, then the common ones.
    dice: tuple[DieRoll, ...]
    working: tuple[Line, ...]
    warnings: tuple[Notice, ...]


def evaluate(inputs: DiceInputs, budget: Budget | None = None) -> DiceResult:
    budget = budget or Budget()
    formulas = {"formula": parse(inputs.formula)}
    formulas |= {f"others.{index}": parse(text) for index, text in enumerate(inputs.others)}
    working = Working()
    rolled: list[Distribution] = []
    try:
        # All the formulas must fit before the first is rolled.
        trial = Budget(budget.left)
        for field in formulas:
            low, high = formulas[field].bounds({})
            trial.charge(formulas[field].cost({}) + _LISTING * (high - low + 1))
        for field, formula in formulas.items():
            is_main = field == "formula"
            rolled.append(
                _term_by_term(formula, working, budget) if is_main else formula.distribution({}, budget)
            )
            budget.charge(_LISTING * rolled[-1].size)
    except RuleError as error:
        raise error.under(field) from None

    main = rolled[0]
    others = [
        OtherRoll(**_summary(text, other, inputs.at_least), higher=other.beats(main), lower=main.beats(other))
        for text, other in zip(inputs.others, rolled[1:], strict=True)
    ]
    warnings = [warning for formula in formulas.values() for warning in formula.warnings]
    return DiceResult(
        **_summary(inputs.formula, main, inputs.at_least),
        others=tuple(others),
        dice=_dice(list(formulas.values())),
        working=working.lines,
        warnings=tuple(warning for at, warning in enumerate(warnings) if warning not in warnings[:at]),
    )


def _term_by_term(formula: Formula, working: Working, budget: Budget) -> Distribution:
    terms = [term.distribution({}, budget) for term in formula.terms]
    means = [_note_term(term, roll, working) for term, roll in zip(formula.terms, terms, strict=True)]
    total = reduce(lambda a, b: a.plus(b, budget), terms)
    working.note("mean", total.mean, terms=tuple(means))
    return total


def _note_term(term: Term, rolled: Distribution, working: Working) -> float:
    if not term.has_dice:
        return rolled.low
    text, mean = notation(term.node), term.sign * rolled.mean
    match term.node:
        case Dice(Number(count), keep=None) if count > 1:
            return term.sign * working.note("pool", mean, term=text, count=count, die=mean / count)
    return term.sign * working.note("term", mean, term=text)


def _summary(text: str, rolled: Distribution, at_least: int | None) -> dict[str, Any]:
    return {
        "formula": text,
        **{name: getattr(rolled, name) for name in ("mean", "sd", "min", "max", "median", "pmf")},
        "at_least": None if at_least is None else rolled.at_least(at_least),
    }


def _dice(formulas: list[Formula]) -> tuple[DieRoll, ...]:
    pools = [node for formula in formulas for node in walk(formula.tree) if isinstance(node, Dice)]
    pools += [Dice(Number(1), Number(sides), DieRules(), None) for sides in COMMON_DICE]
    kinds = {one_die(pool): pool for pool in pools}
    rolls = ((name, die(Planner({}).plan(pool.sides).low, pool.rules)) for name, pool in kinds.items())
    return tuple(DieRoll(name, roll.min, roll.max, roll.mean) for name, roll in rolls)
