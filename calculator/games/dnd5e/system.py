"""D&D 5e in the registry of games."""

from collections.abc import Mapping, Sequence

from calculator.catalog.names.characters import name_of
from calculator.display.blocks import Block
from calculator.display.words import Words
from calculator.games.dnd5e import examples
from calculator.games.dnd5e.form.build import FORM, SHARED_FORM
from calculator.games.dnd5e.messages import MESSAGES
from calculator.games.dnd5e.queries import SomeAcs, SomeDetails, SomeLevels
from calculator.games.dnd5e.results.system import Results
from calculator.system import ApiRoute
from calculator.translating import gettext_lazy as _
from rules import dnd5e
from rules.budget import Budget
from rules.dnd5e import Build, ByAc, Levels, Result


class Dnd5e(Results):
    slug = "dnd5e"
    title = _("D&D 5e")
    tagline = _(
        "Say who your character is, and get exact damage per round at every level, by the 2014 or 2024 rules."
    )
    model = Build
    result = Result
    form = FORM
    shared_form = SHARED_FORM
    messages = MESSAGES
    template = "dnd5e/page.html"

    def example(self) -> Build:
        return examples.first_build()

    def examples(self) -> Mapping[str, tuple[Words, Build]]:
        return examples.EXAMPLES

    def example_shelves(self) -> Sequence[tuple[Words, Sequence[tuple[str, Words]]]]:
        return examples.SHELVES

    def example_classes(self) -> list[tuple[str, str]]:
        """The names and keys of the classes, each of which has an example for each edition."""
        return sorted((name_of(key), key) for key in examples.CLASS_KEYS)

    def field_notes(self, inputs: Build, result: Result) -> Mapping[str, "Words | Block"]:
        listed, cast = (
            (inputs.character.spells, result.sheet.spells) if inputs.character and result.sheet else ((), ())
        )
        idle = (index for index, pick in enumerate(listed) if pick.spell not in cast)
        notes = {f"character.spells.{index}._idle": _("Not cast at this level") for index in idle}
        return {**super().field_notes(inputs, result), **notes}

    def evaluate(self, inputs: Build, budget: Budget) -> Result:
        return dnd5e.evaluate(inputs, budget)

    def evaluate_live(self, inputs: Build, budget: Budget) -> Result:
        """A character's charts are slow panels, so typing does not wait for them."""
        if inputs.character:
            return dnd5e.evaluate(inputs, budget, ["advice", "better_at"])
        return self.evaluate(inputs, budget)

    def evaluate_charted(self, inputs: Build, budget: Budget) -> Result:
        """A character's day is a chart in itself, unless every round is alike."""
        if inputs.character and inputs.fights > 1:
            result = self.evaluate_live(inputs, budget)
            if self.chart(inputs, result):
                return result
        return self.evaluate(inputs, budget)

    def api_routes(self) -> Mapping[str, ApiRoute]:
        return {
            "dnd5e": ApiRoute(
                "Calculate a D&D 5e fight",
                Build,
                Result,
                lambda build, budget, **query: dnd5e.evaluate(build, budget, **query),
                query=SomeDetails,
            ),
            "dnd5e/levels": ApiRoute(
                "Damage per round at levels 1 to 20, each against its typical AC",
                Build,
                Levels,
                lambda build, budget, only: dnd5e.levels(build, budget, only),
                query=SomeLevels,
            ),
            "dnd5e/by-ac": ApiRoute(
                "Damage per round at chosen ACs, each with a play of its own",
                Build,
                ByAc,
                dnd5e.by_ac,
                query=SomeAcs,
            ),
        }


SYSTEM = Dnd5e()
