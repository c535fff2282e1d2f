"""The half of D&D's `System` that shows results."""

from collections.abc import Mapping, Sequence
from typing import Any

from calculator.display.blocks import Block, Figure, Panel
from calculator.display.charts import Chart
from calculator.display.sketches import Sketch
from calculator.display.words import Words
from calculator.forms.parts import Entry
from calculator.games.dnd5e.results import comparing, extras, guide, headline, overlays, panels, summary
from calculator.games.dnd5e.results.formulas import formula_values, stored_as_numbers, target_as_numbers
from calculator.games.dnd5e.results.sheet import weapon_notes
from calculator.system import Contender, Extra, Guide, Overlay, System
from rules.budget import Budget
from rules.dnd5e import Build, Result

Contenders = Sequence[Contender[Build, Result]]


class Results(System[Build, Result]):
    extras = extras.EXTRAS
    overlays = overlays.OVERLAYS
    styles = ("dnd5e-results.css",)

    def who(self, inputs: Build) -> str:
        return summary.who(inputs)

    def level(self, inputs: Build) -> int:
        return inputs.level

    def conditions(self, inputs: Build) -> Sequence[str]:
        return list(summary.conditions(inputs))

    def entries(self, inputs: Build) -> Sequence[Entry]:
        return self.form.entries(stored_as_numbers(inputs, self.dump(inputs)))

    def heading(self, inputs: Build, result: Result) -> Sequence[Block]:
        return [summary.heading(inputs, result.sheet)]

    def figures(self, inputs: Build, result: Result) -> Sequence[Figure]:
        return headline.figures(inputs, result)

    def notes(self, inputs: Build, result: Result) -> Sequence[str]:
        return list(headline.notes(inputs, result))

    def warnings(self, result: object) -> list[str]:
        if not isinstance(result, Result):
            return super().warnings(result)
        # A spell is a step for each slot, and they would all say the same.
        said = dict.fromkeys(map(self.say, headline.with_names(result)))
        return [*headline.slips(result), *said, *headline.shared_otherwise(result)]

    def field_notes(self, inputs: Build, result: Result) -> Mapping[str, "Words | Block"]:
        return formula_values(inputs) | (weapon_notes(result.sheet) if result.sheet else {})

    def panels(self, inputs: Build, result: Result) -> Sequence[Panel]:
        return list(panels.panels(inputs, result))

    def extras_for(self, inputs: Build) -> Mapping[str, Extra[Build]]:
        return extras.extras_for(inputs)

    def chart(self, inputs: Build, result: Result) -> Chart | None:
        return panels.main_chart(inputs, result)

    def guide(self, inputs: Build, budget: Budget, so_far: Sketch | None = None) -> Guide | None:
        """Only of a character: a typed build's other levels are true only if its author made it grow."""
        return guide.guide(inputs, budget, so_far) if inputs.character else None

    def evaluate_compared(self, inputs: Build, budget: Budget) -> Result:
        return comparing.evaluate_compared(inputs, budget)

    def lacks_work(self, result: Result) -> bool:
        return not result.exact or bool(result.skipped)

    def compare_figures(self, inputs: Build, result: Result) -> Sequence[Figure]:
        return comparing.compare_figures(inputs, result)

    def compare_panels(self, contenders: Contenders, budget: Budget) -> Sequence[Panel]:
        return list(comparing.compare_panels(contenders))

    def overlays_for(self, contenders: Contenders) -> Mapping[str, Overlay[Build]]:
        return overlays.overlays_for(contenders)

    def shared_values(self, inputs: Build) -> dict[str, Any]:
        """A shared `@typical_ac` would be another AC for each build's level. The level is shared if asked."""
        values = super().shared_values(inputs) | {"target": target_as_numbers(inputs).model_dump(mode="json")}
        values.pop("level", None)
        return values

    def shared_start(self, builds: Sequence[Build]) -> dict[str, Any]:
        """The first build's, with the saves of the first that has any."""
        values = self.shared_values(builds[0])
        with_saves = next((build for build in builds if build.target.saves), builds[0])
        values["target"]["saves"] = target_as_numbers(with_saves).saves
        return values

    def checked_shared(self, inputs: Build, shared: Mapping[str, Any]) -> dict[str, Any]:
        build = self.with_shared(inputs, shared)
        return self.shared_values(build) | ({"level": build.level} if shared.get("level") is not None else {})

    def with_shared(self, inputs: Build, shared: Mapping[str, Any]) -> Build:
        level = shared.get("level")
        return super().with_shared(inputs, {**shared, "level": inputs.level if level is None else level})
