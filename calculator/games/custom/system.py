"""The page of a game of one's own."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.utils.translation import pgettext_lazy
from pydantic import ValidationError

from calculator.display.blocks import Block, Figure, Panel
from calculator.display.charts import Chart
from calculator.display.words import Words
from calculator.games.custom.examples import EXAMPLES, degrees
from calculator.games.custom.figures import LineNote, figure_of, is_spread
from calculator.games.custom.form import FORM, SHARED_FORM, Shared
from calculator.games.custom.messages import MESSAGES
from calculator.games.custom.panels import (
    Rival,
    chances_chart,
    own_curve,
    panels_of,
    rival_panels,
    slow_curve,
    slow_gains,
    slow_parts,
)
from calculator.system import ApiRoute, Extra, System
from calculator.translating import gettext as _
from calculator.translating import gettext_lazy
from rules.budget import Budget
from rules.custom import Curve, CustomInputs, CustomResult, Gains, curve, evaluate, gains
from rules.custom.game import Input, Source
from rules.gains import changed


class Custom(System[CustomInputs, CustomResult]):
    slug = "custom"
    title = gettext_lazy("Your own game")
    tagline = gettext_lazy("Write a game's formulas, and get a calculator for it.")
    model = CustomInputs
    result = CustomResult
    form = FORM
    shared_form = SHARED_FORM
    messages = MESSAGES
    template = "custom/page.html"
    extras = {
        "against": Extra(
            pgettext_lazy("own game", "Chart"), slow_curve, open=True, ahead_of=("gains", "spread")
        ),
        "gains": Extra(gettext_lazy("What gains most"), slow_gains, open=True, ahead_of=("spread",)),
    }

    def example(self) -> CustomInputs:
        return degrees()

    def examples(self) -> Mapping[str, tuple[Words, CustomInputs]]:
        games = {key: example() for key, example in EXAMPLES.items()}
        return {key: (game.title or _("An empty page"), game) for key, game in games.items()}

    def who(self, inputs: CustomInputs) -> str:
        return inputs.title

    def defines_game(self, inputs: CustomInputs) -> bool:
        return inputs.source is None

    def evaluate(self, inputs: CustomInputs, budget: Budget) -> CustomResult:
        result = evaluate(inputs, budget)
        if not inputs.source:
            return result
        # How the lines are spelt is the author's business.
        own = [each for each in result.warnings if str(each.values["field"]).startswith("inputs.")]
        return replace(result, warnings=tuple(own))

    def figures(self, inputs: CustomInputs, result: CustomResult) -> Sequence[Figure]:
        return [figure_of(line, result) for line in inputs.figures]

    def notes(self, inputs: CustomInputs, result: CustomResult) -> Sequence[str]:
        rolled = [line.title for line in inputs.figures if is_spread(result.lines[line.name])]
        return (
            [_("Averaged over every way that the dice can fall: %s.") % ", ".join(rolled)] if rolled else []
        )

    def field_notes(self, inputs: CustomInputs, result: CustomResult) -> Mapping[str, Block]:
        lines = () if inputs.source else inputs.lines
        return {
            f"lines.{at}.formula": LineNote(line, result.lines[line.name]) for at, line in enumerate(lines)
        }

    def panels(self, inputs: CustomInputs, result: CustomResult) -> Sequence[Panel]:
        return panels_of(inputs, result)

    def extras_for(self, inputs: CustomInputs) -> Mapping[str, Extra[CustomInputs]]:
        return {name: replace(self.extras[name], title=title) for name, title in slow_parts(inputs).items()}

    def chart(self, inputs: CustomInputs, result: CustomResult) -> Chart | None:
        if isinstance(drawn := own_curve(inputs, result), Chart):
            return drawn
        line = inputs.figures[0]
        return chances_chart(line, [(line.title, result)]) if is_spread(result.lines[line.name]) else None

    def compare_panels(self, contenders: Sequence[Rival], budget: Budget) -> Sequence[Panel]:
        return rival_panels(contenders, budget)

    def shared_values(self, inputs: CustomInputs) -> dict[str, Any]:
        return {"shared": [each.model_dump(mode="json") for each in inputs.inputs if each.shared]}

    def complete_shared(self, shared: dict[str, Any]) -> dict[str, Any]:
        return Shared.model_validate(shared).model_dump(mode="json")

    def with_shared(self, inputs: CustomInputs, shared: Mapping[str, Any]) -> CustomInputs:
        given = Shared.model_validate(shared).shared
        return changed(
            inputs, inputs=[_valued(each, given) if each.shared else each for each in inputs.inputs]
        )

    def for_visitor(self, inputs: CustomInputs, id: str, revision: int) -> CustomInputs:
        return inputs if inputs.source else changed(inputs, source=Source(id=id, revision=revision))

    def source(self, inputs: CustomInputs) -> tuple[str, int] | None:
        return (inputs.source.id, inputs.source.revision) if inputs.source else None

    def moved(self, inputs: CustomInputs, newer: CustomInputs, revision: int) -> CustomInputs:
        """An input that is new, or that can no longer take the build's value, has the author's."""
        kept = list(newer.inputs)
        for at, each in enumerate(kept):
            with suppress(ValidationError):
                kept[at] = _valued(each, inputs.inputs)
        source = inputs.source and changed(inputs.source, revision=revision)
        return changed(
            newer, inputs=kept, source=source, chart_line=inputs.chart_line, chart_input=inputs.chart_input
        )

    def api_routes(self) -> Mapping[str, ApiRoute]:
        return {
            "custom": ApiRoute("Work out a game of one's own", self.model, self.result, self.evaluate),
            "custom/gains": ApiRoute(
                "The changes of input that improve the headline", self.model, Gains, gains
            ),
            "custom/curve": ApiRoute("One line against one input", self.model, Curve, curve),
        }


def _valued(each: Input, others: Sequence[Input]) -> Input:
    """With the value of the one of its name and kind among `others`."""
    same = (other for other in others if (other.name.lower(), other.kind) == (each.name.lower(), each.kind))
    return changed(each, value=next(same, each).value)
