"""The dice page."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import pgettext_lazy

from calculator.display.blocks import Figure, Panel, Table, WorkingLine, WorkingLines
from calculator.display.charts import Chart
from calculator.display.formulas.messages import MESSAGES
from calculator.display.formulas.reading import reading
from calculator.display.numbers import number, plain
from calculator.display.words import Words
from calculator.forms.fields import SignedWhole, Text
from calculator.forms.groups import Group, Rows, Section
from calculator.games.dice.chances import Named, chance_panels, contest_panels, exactly_chart
from calculator.system import ApiRoute, Contender, System
from calculator.translating import gettext as _
from calculator.translating import gettext_lazy
from rules.budget import Budget
from rules.dice import DiceInputs, DiceResult, Roll, evaluate, parse
from rules.dice.limits import MOST_OTHERS
from rules.working import Line

FORM = Group(
    "",
    [
        Section(
            "roll",
            pgettext_lazy("of dice", "Roll"),
            [
                Text("formula", gettext_lazy("Formula"), required=True, width="wide", placeholder="2d6+3"),
                SignedWhole("at_least", gettext_lazy("Total to reach")),
            ],
        ),
        Section(
            "beside",
            gettext_lazy("Other formulas on the same chart"),
            [
                Rows(
                    "others",
                    gettext_lazy("Other formula"),
                    Text("formula", gettext_lazy("Formula"), width="full", placeholder="1d12+3"),
                    limit=MOST_OTHERS,
                    adds=[(gettext_lazy("Add a formula"), dict)],
                )
            ],
        ),
    ],
)


class Dice(System[DiceInputs, DiceResult]):
    slug = "dice"
    title = gettext_lazy("Dice")
    tagline = gettext_lazy("Exact chances for any dice formula.")
    model = DiceInputs
    result = DiceResult
    form = FORM
    template = "dice/page.html"
    messages = {
        **MESSAGES,
        "too_much_work": gettext_lazy(
            "This is too much to work out exactly. Use fewer or smaller dice, or fewer formulas."
        ),
    }

    def example(self) -> DiceInputs:
        return DiceInputs(formula="2d6+3", at_least=10)

    def examples(self) -> Mapping[str, tuple[Words, DiceInputs]]:
        return {
            "advantage": (
                _("Advantage"),
                DiceInputs(formula="2d20kh", at_least=15, others=("d20", "2d20kl")),
            ),
            "ability": (_("Ability scores"), DiceInputs(formula="4d6dl1", at_least=15, others=("3d6",))),
            "greatsword": (
                _("Greatsword or greataxe"),
                DiceInputs(formula="2d6ro<=2", others=("1d12ro<=2",)),
            ),
            "fireball": (
                _("Fireball and its half"),
                DiceInputs(formula="8d6", at_least=20, others=("8d6/2",)),
            ),
            "exploding": (_("Exploding dice"), DiceInputs(formula="3d6!", at_least=18)),
            "successes": (_("Counting successes"), DiceInputs(formula="7d10>=6f1", at_least=3)),
            "fate": (_("Fate dice"), DiceInputs(formula="4dF+2", at_least=3)),
        }

    def who(self, inputs: DiceInputs) -> str:
        return inputs.formula

    def evaluate(self, inputs: DiceInputs, budget: Budget) -> DiceResult:
        return evaluate(inputs, budget)

    def figures(self, inputs: DiceInputs, result: DiceResult) -> Sequence[Figure]:
        return _figures(inputs, result)

    def compare_figures(self, inputs: DiceInputs, result: DiceResult) -> Sequence[Figure]:
        # Chances of different totals must not share a row.
        return [
            replace(figure, key=f"at_least_{inputs.at_least}") if figure.is_chance else figure
            for figure in _figures(inputs, result)
        ]

    def notes(self, inputs: DiceInputs, result: DiceResult) -> Sequence[str]:
        if not inputs.others:
            return [_("Read as: %s.") % reading(parse(inputs.formula))]
        return [f"{text}: {reading(parse(text))}." for text in (inputs.formula, *inputs.others)]

    def panels(self, inputs: DiceInputs, result: DiceResult) -> Sequence[Panel]:
        rolls = _named(result)
        exactly, *running = chance_panels(rolls, inputs.at_least)
        beside = (
            [Panel("others", _("The formulas side by side"), [_side_by_side(inputs, result)])]
            if inputs.others
            else []
        )
        lines = [_line(line) for line in result.working]
        working = [WorkingLines(lines)] if any(line.arithmetic for line in lines) else []
        return [
            exactly,
            *beside,
            *contest_panels(rolls),
            *running,
            *([Panel("working", _("How the average adds up"), working)] if working else []),
            Panel("dice", _("Each die"), [_dice_table(result)], open=False),
        ]

    def chart(self, inputs: DiceInputs, result: DiceResult) -> Chart:
        return exactly_chart(_named(result), inputs.at_least)

    def compare_panels(
        self, contenders: Sequence[Contender[DiceInputs, DiceResult]], budget: Budget
    ) -> Sequence[Panel]:
        rolls = [(contender.name, contender.result.distribution()) for contender in contenders]
        return [*contest_panels(rolls), *chance_panels(rolls, None)]

    def api_routes(self) -> Mapping[str, ApiRoute]:
        route = ApiRoute(
            "The exact distribution of a dice formula",
            self.model,
            self.result,
            self.evaluate,
            worded=lambda inputs, result: {"reading": reading(parse(inputs.formula))},
            worded_schema={"reading": {"type": "string", "description": "The formula said back in words."}},
        )
        return {self.slug: route}


def _named(result: DiceResult) -> list[Named]:
    return [(roll.formula, roll.distribution()) for roll in (result, *result.others)]


def _figures(inputs: DiceInputs, roll: Roll) -> list[Figure]:
    figures = [
        Figure("mean", _("Average roll"), roll.mean),
        Figure("min", _("Least"), roll.min, places=0),
        Figure("median", _("Median"), roll.median, places=0),
        Figure("max", _("Greatest"), roll.max, places=0),
        Figure("sd", _("Standard deviation"), roll.sd, better=None),
    ]
    if inputs.at_least is not None:
        label = _("Chance of %s or more") % plain(inputs.at_least)
        figures.insert(1, Figure("at_least", label, roll.at_least, is_chance=True))
    return figures


def _side_by_side(inputs: DiceInputs, result: DiceResult) -> Table:
    rolls = (result, *result.others)
    figures = zip(*(_figures(inputs, roll) for roll in rolls), strict=True)
    rows = [[row[0].label, *(figure.text for figure in row)] for row in figures]
    return Table(_("The formulas side by side"), [_("Formula"), *(roll.formula for roll in rolls)], rows)


def _dice_table(result: DiceResult) -> Table:
    rows = [[die.die, plain(die.min), plain(die.max), number(die.mean, trim=True)] for die in result.dice]
    return Table(_("Each die"), [_("Die"), _("Least"), _("Greatest"), _("Average roll")], rows)


def _line(line: Line) -> WorkingLine:
    match line.operands:
        case {"term": str(term), "count": int(count), "die": float(die)}:
            return WorkingLine(term, f"{plain(count)} × {plain(die)}", plain(line.value))
        case {"terms": (first, *rest)} if rest:
            added = "".join(f" {'−' if mean < 0 else '+'} {plain(abs(mean))}" for mean in rest)
            return WorkingLine(_("Average roll"), plain(first) + added, plain(line.value))
    return WorkingLine(str(line.operands.get("term", _("Average roll"))), "", plain(line.value))
