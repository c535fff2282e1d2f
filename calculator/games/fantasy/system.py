"""The fantasy page's results."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import pgettext

from calculator.display.blocks import Figure, Panel, Text, WorkingLine, WorkingLines, gains_table
from calculator.display.charts import Chart, Series
from calculator.display.numbers import number, percent, plain
from calculator.display.words import Words
from calculator.games.fantasy.form import ATTACK, CRIT_CHANCE, CRIT_MULTIPLIER, DEFENCE, FORM, SHARED_FORM
from calculator.games.fantasy.messages import MESSAGES
from calculator.system import Contender, System
from calculator.translating import gettext as _
from calculator.translating import gettext_lazy
from rules.budget import Budget
from rules.fantasy import FantasyInputs, FantasyResult, by_defence, evaluate, improvements
from rules.working import Line

PLACES = 1
STAGES: Mapping[str, Words] = {
    "final": gettext_lazy("Final damage"),
    "base": gettext_lazy("Through defence, no crit"),
    "with_crits": gettext_lazy("Average with crits"),
}


class Fantasy(System[FantasyInputs, FantasyResult]):
    slug = "fantasy"
    title = gettext_lazy("Fantasy RPG")
    tagline = gettext_lazy("Average damage through defence, crits and resistances.")
    model = FantasyInputs
    result = FantasyResult
    form = FORM
    shared_form = SHARED_FORM
    messages = MESSAGES

    def example(self) -> FantasyInputs:
        return FantasyInputs()

    def who(self, inputs: FantasyInputs) -> str:
        return _("Attack %(attack)s · crit %(chance)s%% for ×%(multiplier)s") % {
            "attack": plain(inputs.attack),
            "chance": plain(inputs.crit_chance),
            "multiplier": plain(inputs.crit_multiplier),
        }

    def conditions(self, inputs: FantasyInputs) -> Sequence[str]:
        resistances = "; ".join(f"{plain(each)}%" for each in inputs.resistances)
        return [
            _("defence %s") % plain(inputs.defence),
            _("resistance %s") % resistances if resistances else _("no resistance"),
        ]

    def evaluate(self, inputs: FantasyInputs, budget: Budget) -> FantasyResult:
        return evaluate(inputs, budget)

    def figures(self, inputs: FantasyInputs, result: FantasyResult) -> Sequence[Figure]:
        return [Figure(key, label, getattr(result, key), PLACES) for key, label in STAGES.items()]

    def notes(self, inputs: FantasyInputs, result: FantasyResult) -> Sequence[str]:
        if len(inputs.resistances) < 2 or not result.with_crits:
            return []
        return [_("Together the resistances take off %s.") % percent(1 - result.final / result.with_crits)]

    def panels(self, inputs: FantasyInputs, result: FantasyResult) -> Sequence[Panel]:
        better = improvements(inputs)
        labels = {
            field.name: f"{field.label}: {plain(getattr(inputs, field.name))} → {plain(better[field.name])}"
            for field in (ATTACK, CRIT_CHANCE, CRIT_MULTIPLIER, DEFENCE)
        }
        gains = gains_table(result.gains, labels, STAGES["final"], PLACES)
        steps = _("Each row changes one number by a tenth, or crit chance by ten points, up to 100.")
        return [
            Panel("defence", _("Damage against defence"), [self.chart(inputs, result)]),
            Panel(
                "working", _("How the damage is worked out"), [WorkingLines([*map(_line, result.working)])]
            ),
            *([Panel("gains", _("What gains most"), [gains, Text(steps, "hint")])] if result.gains else []),
        ]

    def chart(self, inputs: FantasyInputs, result: FantasyResult) -> Chart:
        return _curves([Series(STAGES["final"], result.by_defence)], inputs.defence)

    def compare_panels(
        self, contenders: Sequence[Contender[FantasyInputs, FantasyResult]], budget: Budget
    ) -> Sequence[Panel]:
        defences = list({contender.inputs.defence for contender in contenders})
        series = [Series(contender.name, by_defence(contender.inputs, defences)) for contender in contenders]
        chart = _curves(series, defences[0] if len(defences) == 1 else None)
        remark = Text(_("Defence takes the same share from every build, so the curves never cross."), "hint")
        return [Panel("defence", _("Damage against defence"), [chart, remark])]


def _curves(series: Sequence[Series], defence: float | None) -> Chart:
    title = _("Damage against defence")
    return Chart("defence", title, pgettext("fantasy", "Defence"), series, places=PLACES, marker=defence)


def _line(line: Line) -> WorkingLine:
    operands: dict[str, Any] = dict(line.operands)
    resistances = operands.pop("resistances", ())
    arithmetic = {
        "base": "{attack} × 100 / (100 + {defence})",
        "with_crits": "{base} × (1 + {chance}% × ({multiplier} − 1))",
        "final": "{with_crits}" + "".join(f" × (1 − {plain(each)}%)" for each in resistances)
        if resistances
        else "",
    }[line.id].format(**{name: plain(value) for name, value in operands.items()})
    return WorkingLine(STAGES[line.id], arithmetic, number(line.value, PLACES))
