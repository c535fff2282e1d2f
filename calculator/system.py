"""What a game gives the site."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from calculator.display.blocks import Block, Figure, Heading, Panel, Table
from calculator.display.charts import Chart
from calculator.display.sketches import Sketch
from calculator.display.words import Message, Words, word
from calculator.forms.groups import Group
from calculator.forms.parts import Entry
from calculator.translating import gettext_lazy
from rules.budget import Budget
from rules.errors import Notice, RuleError
from rules.inputs import Inputs

_LINK_MESSAGES: Mapping[str, Message] = {
    "other_game": gettext_lazy(
        "This link holds a build of another game: %(game)s. Open it in that calculator."
    )
}

Build = TypeVar("Build", bound=Inputs)
Result = TypeVar("Result")


@dataclass(frozen=True)
class ApiRoute:
    """`POST /api/v1/<address>`: a body of `model`, an answer of the dataclass `result`."""

    summary: str
    model: type[Inputs]
    result: type
    run: Callable[..., Any]
    # Fields in words (a formula's reading), from the inputs and the result, and their JSON schemas.
    worded: Callable[[Any, Any], Mapping[str, object]] | None = None
    worded_schema: Mapping[str, object] = field(default_factory=dict)
    # Its query parameters, which `run` takes by name after the inputs and the budget.
    query: type[BaseModel] | None = None


@dataclass(frozen=True)
class Extra(Generic[Build]):
    """A slow panel. It loads on a request of its own, with a whole budget, once it is in view."""

    title: Words
    blocks: Callable[[Build, Budget], Sequence[Block]]
    open: bool = False
    # It stands ahead of the first panel with one of these ids, or else after them all.
    ahead_of: tuple[str, ...] = ()
    # It shows only in place of a panel that has its name for an id and comes without blocks.
    stands_in: bool = False
    # Slow panels inside it, by name.
    parts: Callable[[Build], Mapping[str, "Extra[Build]"]] = lambda _inputs: {}
    # Its blocks again, after a further request's work on the `so_far` of an `Unfinished` block that names it.
    refined: Callable[[Build, Any, Budget], Sequence[Block]] | None = None
    # The dataclass of that. It travels as JSON.
    so_far: type = Sketch


@dataclass(frozen=True)
class Contender(Generic[Build, Result]):
    """One column of a comparison, with the shared fields applied."""

    name: str
    inputs: Build
    result: Result


@dataclass(frozen=True)
class Measured(Generic[Build]):
    """What an overlay found for one column of a comparison."""

    name: str
    inputs: Build
    sketch: Sketch


@dataclass(frozen=True)
class Overlay(Generic[Build]):
    """A slow comparison panel. `measure` runs on a request for each build; `blocks` draws them together."""

    title: Words
    measure: Callable[[Build, Budget], Sketch]
    # On further requests, while some of a sketch is waiting.
    refine: Callable[[Build, Sketch, Budget], Sketch]
    blocks: Callable[[Sequence[Measured[Build]]], Sequence[Block]]
    # Open, and ahead of the other panels.
    first: bool = False


@dataclass(frozen=True)
class Guide:
    """A build at every level, for exports and cards. `notes` say what the figures are measured under."""

    chart: Chart
    table: Table
    notes: Sequence[str]
    # The figures by level, with those that are rough and those that wait for more work.
    sketch: Sketch


class System(ABC, Generic[Build, Result]):
    slug: str
    title: Words
    tagline: Words
    model: type[Build]
    result: type[Result]
    form: Group
    # The version of this game's stored and shared inputs. Raise it together with `upgrade`.
    format = 1
    # Words for the codes of this game's refusals and warnings.
    messages: Mapping[str, Message] = {}
    extras: Mapping[str, Extra[Build]] = {}
    overlays: Mapping[str, Overlay[Build]] = {}
    # Top-level fields that replace each build's own in a comparison.
    shared_form: Group | None = None
    template = "live/page.html"
    # Static files that this game's results need on a page without its form.
    styles: tuple[str, ...] = ()

    @abstractmethod
    def example(self) -> Build:
        """What the page opens on."""

    @abstractmethod
    def evaluate(self, inputs: Build, budget: Budget) -> Result: ...

    @abstractmethod
    def figures(self, inputs: Build, result: Result) -> Sequence[Figure]:
        """The key numbers, headline first. Pages, comparisons, cards and exports all show these."""

    @abstractmethod
    def panels(self, inputs: Build, result: Result) -> Sequence[Panel]:
        """The rest of the results."""

    def evaluate_live(self, inputs: Build, budget: Budget) -> Result:
        """It may leave out what only `extras`, `chart` and comparisons show."""
        return self.evaluate(inputs, budget)

    def evaluate_charted(self, inputs: Build, budget: Budget) -> Result:
        """What the live page shows, and what `chart` needs."""
        return self.evaluate(inputs, budget)

    def heading(self, inputs: Build, result: Result) -> Sequence[Block]:
        """What stands above the figures."""
        return [Heading(self.who(inputs), self.conditions(inputs))]

    def notes(self, inputs: Build, result: Result) -> Sequence[str]:
        """Sentences under the headline."""
        return []

    def extras_for(self, inputs: Build) -> Mapping[str, Extra[Build]]:
        """Those of `extras` that suit this build."""
        return self.extras

    def field_notes(self, inputs: Build, result: Result) -> Mapping[str, "Words | Block"]:
        """What to show under fields, by their path in the model. Rows go by number, even if named."""
        return {}

    def who(self, inputs: Build) -> str:
        """The build in a few words, for lists and headings: "Rogue 5 · +7 · 1d6+4"."""
        return ""

    def level(self, inputs: Build) -> int | None:
        return None

    def conditions(self, inputs: Build) -> Sequence[str]:
        """What the figures are measured under, a short phrase each, defaults included: "AC 15", "1 round"."""
        entries = self.shared_form.entries(self.shared_values(inputs)) if self.shared_form else []
        return [f"{entry.label}: {entry.text}" for entry in entries]

    def entries(self, inputs: Build) -> Sequence[Entry]:
        """The inputs as a reader wants them: a formula has its values, and no `@` names."""
        return self.form.entries(self.dump(inputs))

    def examples(self) -> Mapping[str, tuple[Words, Build]]:
        """Complete builds that open in one click, by key."""
        return {}

    def chart(self, inputs: Build, result: Result) -> Chart | None:
        """The one chart for a card or an embed."""
        return None

    def guide(self, inputs: Build, budget: Budget, so_far: Sketch | None = None) -> Guide | None:
        """It may take a whole budget. `so_far` is the sketch of an earlier one, which it refines."""
        return None

    def overlays_for(self, contenders: Sequence[Contender[Build, Result]]) -> Mapping[str, Overlay[Build]]:
        """Those of `overlays` that suit these builds."""
        return self.overlays

    def evaluate_compared(self, inputs: Build, budget: Budget) -> Result:
        """It may leave out what no comparison shows."""
        return self.evaluate(inputs, budget)

    def lacks_work(self, result: Result) -> bool:
        """Whether a larger budget might have given more, or closer figures."""
        return False

    def compare_figures(self, inputs: Build, result: Result) -> Sequence[Figure]:
        """The rows of a comparison; the first ranks the builds."""
        return self.figures(inputs, result)

    def compare_panels(
        self, contenders: Sequence[Contender[Build, Result]], budget: Budget
    ) -> Sequence[Panel]:
        return []

    def shared_values(self, inputs: Build) -> dict[str, Any]:
        """This build's own values of the shared fields."""
        stored = self.dump(inputs)
        return {name: stored[name] for name in self.shared_form.names()} if self.shared_form else {}

    def shared_start(self, builds: Sequence[Build]) -> dict[str, Any]:
        """The shared fields of a comparison that has set none."""
        return self.shared_values(builds[0])

    def checked_shared(self, inputs: Build, shared: Mapping[str, Any]) -> dict[str, Any]:
        """The stored form of shared fields, once this build has taken them."""
        return self.shared_values(self.with_shared(inputs, shared))

    def with_shared(self, inputs: Build, shared: Mapping[str, Any]) -> Build:
        """A shared field left empty takes the model's default, alike for every build."""
        names = self.shared_form.names() if self.shared_form else []
        own = {name: value for name, value in self.dump(inputs).items() if name not in names}
        return self.validate({**own, **shared})

    def defines_game(self, inputs: Build) -> bool:
        """Whether this is a game for others to make builds of. Lists call it one."""
        return False

    def for_visitor(self, inputs: Build, id: str, revision: int) -> Build:
        """What someone who may not edit this saved build starts from."""
        return inputs

    def source(self, inputs: Build) -> tuple[str, int] | None:
        """The saved build and the revision of it that this build's rules were copied from."""
        return None

    def moved(self, inputs: Build, newer: Build, revision: int) -> Build:
        """The same build on the rules of a `newer` revision of its source."""
        return inputs

    def complete(self, data: dict[str, Any]) -> dict[str, Any]:
        """Fill in catalogue choices before validation. `data` is unchecked JSON."""
        return data

    def upgrade(self, data: dict[str, Any], version: int) -> dict[str, Any]:
        """Inputs stored in `version`, as the next version has them."""
        return data

    def upgrade_shared(self, shared: dict[str, Any], version: int) -> dict[str, Any]:
        """A comparison's shared fields stored in `version`, as the next version has them."""
        return shared

    def api_routes(self) -> Mapping[str, ApiRoute]:
        return {self.slug: ApiRoute(f"Calculate a {self.slug} build", self.model, self.result, self.evaluate)}

    def validate(self, data: object) -> Build:
        """New inputs from a form or the API. Raises ValidationError or RuleError."""
        return self.model.model_validate(self.complete(data) if isinstance(data, dict) else data)

    def dump(self, inputs: Build) -> dict[str, Any]:
        """The stored form, defaults included, so that later defaults cannot change a build."""
        return inputs.model_dump(mode="json")

    def restore(self, data: dict[str, Any], version: int | None = None) -> Build:
        """Stored or shared inputs, by default of today's format. No catalogue is consulted."""
        for older in self._formats_since(self.format if version is None else version):
            data = self.upgrade(data, older)
        return self.model.model_validate(data)

    def restore_shared(self, shared: dict[str, Any], version: int) -> dict[str, Any]:
        """Stored shared fields in today's format. `complete_shared` checks them."""
        for older in self._formats_since(version):
            shared = self.upgrade_shared(shared, older)
        return shared

    def complete_shared(self, shared: dict[str, Any]) -> dict[str, Any]:
        """Shared fields checked, with their defaults. Raises ValidationError or RuleError."""
        names = self.shared_form.names() if self.shared_form else []
        # They are valid only as part of some build.
        own = {name: value for name, value in self.dump(self.example()).items() if name not in names}
        build = self.restore(own | shared)
        # A field that is shared only when it is asked for gets no default.
        whole, wanted = self.dump(build), self.shared_values(build) | shared
        return {name: whole[name] for name in names if name in wanted}

    def _formats_since(self, version: int) -> range:
        if not 1 <= version <= self.format:
            raise RuleError("unknown_format", version=str(version)[:10])
        return range(version, self.format)

    def say(self, problem: RuleError | Notice) -> str:
        return word(problem, _LINK_MESSAGES if problem.code in _LINK_MESSAGES else self.messages)

    def warnings(self, result: object) -> list[str]:
        """Of any result of this game, whichever route gave it."""
        return [self.say(notice) for notice in getattr(result, "warnings", ())]


AnySystem = System[Any, Any]
