"""A lineup worked out: each build evaluated on the same terms."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from calculator.compare.attempts import Attempt, attempt, known_alone
from calculator.compare.rows import Cell, FigureRow, InputRow, figure_rows, input_rows
from calculator.display.blocks import Panel
from calculator.display.charts import Chart, charts_in, in_colours
from calculator.forms.parts import Entry
from calculator.library.lineup import Lineup, Place
from calculator.library.store import Saved, load_many
from calculator.live.calculation import REFUSED
from calculator.live.share import token_of
from calculator.system import AnySystem, Contender
from calculator.translating import gettext as _
from rules.budget import Budget, OverBudget
from rules.errors import refusals

# The rest of a request's budget is for the panels that set the builds against each other.
BUILDS_SHARE = 0.9


@dataclass
class Column:
    """One build as it was saved. `absence` says why it has no figures."""

    place: Place
    name: str
    saved: Saved | None = None
    inputs: Any = None
    absence: str = ""
    # Of an unsaved build.
    token: str = ""
    # Its share of the work was short, and it has not been worked out alone.
    waits: bool = False

    @property
    def address(self) -> str:
        if self.saved is None:
            return ""
        return self.saved.pinned_address if self.place.revision else self.saved.address

    @property
    def pinned_address(self) -> str:
        return self.saved.pinned_address if self.saved else ""


def _column(system: AnySystem, place: Place, saved: Saved | None, position: int) -> Column:
    if place.inputs is not None:
        column = Column(place, place.name or _("Unsaved build %(number)s") % {"number": position})
    elif saved is None:
        return Column(place, _("Unknown build"), absence=_("It is not on this server."))
    elif saved.deleted:
        return Column(place, _("Deleted build"), absence=_("Its owner deleted it."))
    elif saved.system is not system:
        return Column(place, saved.name, saved, absence=_("It is a build of another game."))
    else:
        column = Column(place, saved.name, saved)
    try:
        column.inputs = saved.inputs if saved else system.restore(place.inputs or {})
    except REFUSED as error:
        column.absence = system.say(refusals(error)[0])
    if place.inputs is not None and column.inputs is not None:
        column.token = token_of(system, column.inputs)
    return column


def load_places(places: Sequence[Place]) -> list[Saved | None]:
    return load_many([(place.build or "", place.revision) for place in places])


def columns_of(system: AnySystem, places: Sequence[Place], found: Sequence[Saved | None]) -> list[Column]:
    columns = [
        _column(system, place, saved, position)
        for position, (place, saved) in enumerate(zip(places, found, strict=True), 1)
    ]
    # Legends and sentences name builds, so two revisions or namesakes must read differently.
    _tell_apart(columns, [f"r{column.saved.revision}" if column.saved else "" for column in columns])
    _tell_apart(columns, [str(position) for position in range(1, len(columns) + 1)])
    return columns


def _tell_apart(columns: Sequence[Column], marks: Sequence[str]) -> None:
    names = [column.name for column in columns]
    for column, mark in zip(columns, marks, strict=True):
        if mark and len({other for name, other in zip(names, marks, strict=True) if name == column.name}) > 1:
            column.name += f" ({mark})"


def conditions_of(system: AnySystem, inputs: Any) -> list[str]:
    level = system.level(inputs)
    return [*([] if level is None else [_("level %s") % level]), *system.conditions(inputs)]


def inputs_in(columns: Sequence[Column]) -> list[Any]:
    return [column.inputs for column in columns if column.inputs is not None]


def first_inputs(columns: Sequence[Column]) -> Any:
    return next(iter(inputs_in(columns)), None)


@dataclass
class Comparison:
    system: AnySystem
    columns: Sequence[Column]
    shared: dict[str, Any] | None = None
    baseline: int = 0
    _budget: Budget = field(default_factory=Budget)

    @classmethod
    def of(cls, saved: Saved) -> "Comparison":
        lineup = saved.lineup
        columns = columns_of(saved.system, lineup.entries, load_places(lineup.entries))
        return cls(saved.system, columns, lineup.shared, lineup.baseline).evaluated()

    @property
    def lineup(self) -> Lineup:
        places = tuple(column.place for column in self.columns)
        return Lineup(entries=places, shared=self.shared, baseline=self.baseline)

    def on_equal_terms(self, column: Column) -> Any:
        return column.inputs if self.shared is None else self.system.with_shared(column.inputs, self.shared)

    def evaluated(self) -> "Comparison":
        """Works every build out now, which settles each column's `absence`."""
        _unused = self.contenders
        return self

    @cached_property
    def contenders(self) -> list[Contender[Any, Any] | None]:
        """One for each column; None where it has no figures."""
        inputs = [self._inputs_of(column) for column in self.columns]
        alone = [each and known_alone(self.system, each) for each in inputs]
        sharing = sum(each is not None and known is None for each, known in zip(inputs, alone, strict=True))
        budget = self._budget.share(BUILDS_SHARE)
        contenders: list[Contender[Any, Any] | None] = []
        for column, each, known in zip(self.columns, inputs, alone, strict=True):
            if each is not None and known is None:
                known = attempt(self.system, each, budget.share(1 / sharing))
                sharing -= 1
                column.waits = known.lacks_work
            contenders.append(self._contender(column, each, known) if known else None)
        return contenders

    def _inputs_of(self, column: Column) -> Any:
        try:
            return None if column.inputs is None else self.on_equal_terms(column)
        except REFUSED as error:
            column.absence = self.system.say(refusals(error)[0])
            return None

    def _contender(self, column: Column, inputs: Any, found: Attempt) -> Contender[Any, Any] | None:
        if found.refusal is None:
            return Contender(column.name, inputs, found.result)
        if column.waits:
            column.absence = _("It is too much work beside the others, and waits to be worked out alone.")
        else:
            column.absence = self.system.say(found.refusal)
        return None

    @cached_property
    def present(self) -> list[Contender[Any, Any]]:
        return [contender for contender in self.contenders if contender]

    @cached_property
    def figure_rows(self) -> list[FigureRow]:
        figures = [
            self.system.compare_figures(one.inputs, one.result) if one else () for one in self.contenders
        ]
        return figure_rows(figures, self.baseline)

    @cached_property
    def ranking(self) -> list[tuple[Column, Any]]:
        """Columns with their headline cell, the best first."""
        if not self.figure_rows:
            return []
        headline = self.figure_rows[0]
        return [(self.columns[at], headline.cells[at]) for at in headline.ranked]

    @cached_property
    def input_rows(self) -> list[InputRow]:
        form = self.system.shared_form
        replaced = form.names() if form and self.shared is not None else []
        entries = [
            None if column.inputs is None else self._entries(column, one.inputs if one else column.inputs)
            for column, one in zip(self.columns, self.contenders, strict=True)
        ]
        return [row for row in input_rows(entries) if row.key.partition(".")[0] not in replaced]

    def _entries(self, column: Column, inputs: Any) -> Sequence[Entry]:
        """A game is listed as one more of its builds, beside which its formulas are no difference."""
        sources = {source[0] for source in map(self.system.source, inputs_in(self.columns)) if source}
        if column.saved and column.saved.id in sources:
            inputs = self.system.for_visitor(inputs, column.saved.id, column.saved.revision)
        return self.system.entries(inputs)

    @property
    def figures_by_build(self) -> list[tuple[FigureRow, list[tuple[Column, Cell]]]]:
        return [(row, list(zip(self.columns, row.cells, strict=True))) for row in self.figure_rows]

    @property
    def differences_by_build(self) -> list[tuple[InputRow, list[tuple[Column, str]]]]:
        rows = [row for row in self.input_rows if row.differs]
        return [(row, list(zip(self.columns, row.texts, strict=True))) for row in rows]

    @property
    def same_inputs(self) -> list[InputRow]:
        return [row for row in self.input_rows if not row.differs]

    @cached_property
    def shared_entries(self) -> list[Entry]:
        form = self.system.shared_form
        if not (form and self.shared is not None and self.present):
            return []
        # Through a build, because stored shared fields are only known to be sound once one has taken them.
        return form.entries(self.system.checked_shared(self.present[0].inputs, self.shared))

    @cached_property
    def _conditions(self) -> list[list[str]]:
        return [conditions_of(self.system, one.inputs) if one else [] for one in self.contenders]

    @cached_property
    def common_conditions(self) -> list[str]:
        """What every build is measured under."""
        each = [phrases for phrases, one in zip(self._conditions, self.contenders, strict=True) if one]
        return [phrase for phrase in each[0] if all(phrase in other for other in each)] if each else []

    def own_conditions(self, column: Column) -> list[str]:
        """What this build is measured under and some other is not."""
        phrases = next(
            own for own, other in zip(self._conditions, self.columns, strict=True) if other is column
        )
        return [phrase for phrase in phrases if phrase not in self.common_conditions]

    @cached_property
    def colours(self) -> dict[str, int]:
        """A build keeps its column's colour on every chart, whichever others are left out of it."""
        return {column.name: index for index, column in enumerate(self.columns)}

    @cached_property
    def panels(self) -> list[Panel]:
        try:
            panels = self.system.compare_panels(self.present, self._budget) if self.present else []
        except OverBudget:
            return []
        return [replace(panel, blocks=in_colours(panel.blocks, self.colours)) for panel in panels]

    @property
    def warnings(self) -> list[tuple[str, str]]:
        """Each once, after the names of the builds that it is about."""
        names: dict[str, list[str]] = {}
        for one in self.present:
            for warning in self.system.warnings(one.result):
                names.setdefault(warning, []).append(one.name)
        return [(", ".join(each), warning) for warning, each in names.items()]

    @property
    def absences(self) -> list[tuple[str, str]]:
        return [(column.name, column.absence) for column in self.columns if column.absence]

    @property
    def chart(self) -> Chart | None:
        return next(charts_in(self.panels), None)
