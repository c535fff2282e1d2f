"""League-17's entry in the registry."""

from collections.abc import Mapping, Sequence
from typing import Any

from calculator.display.blocks import Figure, Panel
from calculator.display.charts import Chart
from calculator.display.words import Words
from calculator.games.league17 import comparison, panels
from calculator.games.league17.choices import with_species
from calculator.games.league17.examples import EXAMPLES, OPENING
from calculator.games.league17.form import FORM, SHARED_FORM
from calculator.games.league17.words import MESSAGES, STAT_NAMES, WEATHER_NAMES, monster_in_words
from calculator.system import ApiRoute, Contender, Extra, System
from calculator.translating import gettext_lazy as _
from rules.budget import Budget
from rules.league17 import Battle, EvQuestion, GeneQuestion, Result, evaluate, find_evs, find_genes
from rules.league17.reverse import EvAnswer, GeneAnswer


class League17(System[Battle, Result]):
    slug = "league17"
    title = _("League-17")
    tagline = _("A monster's stats from its genocode, who moves first, accuracy and estimated damage.")
    model = Battle
    result = Result
    form = FORM
    shared_form = SHARED_FORM
    messages = MESSAGES
    extras = {"gains": Extra(_("What gains most"), panels.gains_blocks, open=True)}
    template = "league17/page.html"

    def example(self) -> Battle:
        return OPENING

    def examples(self) -> Mapping[str, tuple[Words, Battle]]:
        return EXAMPLES

    def complete(self, data: dict[str, Any]) -> dict[str, Any]:
        sides = (side for side in ("monster", "opponent") if isinstance(data.get(side), dict))
        return data | {side: with_species(data[side], side) for side in sides}

    def who(self, inputs: Battle) -> str:
        return monster_in_words(inputs.monster)

    def level(self, inputs: Battle) -> int:
        return inputs.monster.level

    def conditions(self, inputs: Battle) -> Sequence[str]:
        opponent = inputs.opponent
        return [
            str(_("against %s") % monster_in_words(opponent) if opponent else _("no opponent")),
            str(WEATHER_NAMES[inputs.weather] if inputs.weather else _("no weather")),
        ]

    def evaluate(self, inputs: Battle, budget: Budget) -> Result:
        return evaluate(inputs, budget)

    def figures(self, inputs: Battle, result: Result) -> Sequence[Figure]:
        stats = [Figure(stat, STAT_NAMES[stat], value, 0) for stat, value in result.stats.items()]
        return [Figure("total", _("Stat total"), sum(result.stats.values()), 0), *stats]

    def notes(self, inputs: Battle, result: Result) -> Sequence[str]:
        return list(panels.notes(inputs, result))

    def panels(self, inputs: Battle, result: Result) -> Sequence[Panel]:
        return list(panels.panels(inputs, result))

    def chart(self, inputs: Battle, result: Result) -> Chart:
        return panels.growth_chart(inputs.monster)

    def compare_figures(self, inputs: Battle, result: Result) -> Sequence[Figure]:
        return [*self.figures(inputs, result), *comparison.battle_figures(result)]

    def compare_panels(
        self, contenders: Sequence[Contender[Battle, Result]], budget: Budget
    ) -> Sequence[Panel]:
        return list(comparison.compare_panels(contenders))

    def api_routes(self) -> Mapping[str, ApiRoute]:
        return {
            **super().api_routes(),
            "league17/genes": ApiRoute(
                "Find the genes that give seen stats",
                GeneQuestion,
                GeneAnswer,
                lambda question, budget: find_genes(question),
            ),
            "league17/ev": ApiRoute(
                "Find the least EV that reaches a stat or outruns an opponent",
                EvQuestion,
                EvAnswer,
                lambda question, budget: find_evs(question),
            ),
        }


SYSTEM = League17()
