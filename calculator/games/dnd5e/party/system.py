"""The party in the registry of calculators."""

from collections.abc import Iterator, Mapping, Sequence

from calculator.display.blocks import Figure, Panel
from calculator.display.charts import Chart
from calculator.display.words import Words
from calculator.games.dnd5e.party import examples, panels
from calculator.games.dnd5e.party.boons import boon_name
from calculator.games.dnd5e.party.form import FIRST, FORM
from calculator.games.dnd5e.party.names import member_names
from calculator.games.dnd5e.results import summary
from calculator.games.dnd5e.system import SYSTEM as DND5E
from calculator.system import ApiRoute, Extra, System
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.budget import Budget
from rules.dnd5e import Build
from rules.dnd5e.party import Party, PartyResult, evaluate_party


class PartyFight(System[Party, PartyResult]):
    slug = "party"
    title = _("D&D party")
    tagline = _("A whole party against one monster: how soon it falls, and who might drop first.")
    model = Party
    result = PartyResult
    form = FORM
    messages = DND5E.messages
    extras = {"boons": Extra(_("What a boon is worth to all"), panels.boon_blocks, open=True)}

    def example(self) -> Party:
        return examples.opening()

    def examples(self) -> Mapping[str, tuple[Words, Party]]:
        return examples.examples()

    def evaluate(self, inputs: Party, budget: Budget) -> PartyResult:
        return evaluate_party(inputs, budget)

    def who(self, inputs: Party) -> str:
        return ", ".join(member_names(inputs))

    def level(self, inputs: Party) -> int:
        return inputs.level

    def conditions(self, inputs: Party) -> Sequence[str]:
        return list(map(str, _conditions(inputs)))

    def figures(self, inputs: Party, result: PartyResult) -> Sequence[Figure]:
        return panels.figures(inputs, result)

    def notes(self, inputs: Party, result: PartyResult) -> Sequence[str]:
        return list(panels.notes(inputs, result))

    def field_notes(self, inputs: Party, result: PartyResult) -> Mapping[str, Words]:
        notes: dict[str, Words] = {
            f"members.{index}._who": DND5E.who(member.build) for index, member in enumerate(inputs.members)
        }
        return notes | {"_foe": _attacks_in_words(inputs)}

    def panels(self, inputs: Party, result: PartyResult) -> Sequence[Panel]:
        return list(panels.panels(inputs, result))

    def chart(self, inputs: Party, result: PartyResult) -> Chart | None:
        return panels.kill_chart(result)

    def api_routes(self) -> Mapping[str, ApiRoute]:
        return {"dnd5e/party": ApiRoute("A D&D party against one foe", Party, PartyResult, self.evaluate)}


def _conditions(party: Party) -> Iterator[Words]:
    # A build of nothing but the party's terms, which are worded as any build's are.
    terms = Build.model_construct(
        level=party.level, target=party.target, rounds=party.rounds, counting=party.counting
    )
    yield from summary.conditions(terms)
    yield from (boon_name(boon) for boon in party.boons if boon.enabled)
    if party.foe:
        yield FIRST[party.first]


def _attacks_in_words(party: Party) -> str:
    if party.foe is None:
        return gettext("Only a monster picked from the catalogue can strike back.")
    names = dict.fromkeys(option.name for option in party.foe.options if option.name)
    return gettext("Each round the monster takes the best of: %s.") % "; ".join(names) if names else ""


SYSTEM = PartyFight()
