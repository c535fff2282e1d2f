"""What there is to say about a saved build or comparison, in no particular format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from pydantic import ValidationError

from calculator.addresses import absolute
from calculator.compare.address import frozen_address
from calculator.compare.comparison import Comparison, conditions_of
from calculator.compare.rows import FigureRow, InputRow, figure_rows, input_rows
from calculator.compare.verdict import verdict
from calculator.display.charts import Chart
from calculator.forms.parts import Entry
from calculator.keeping import common_key_of, found, keep
from calculator.library.store import BUILD, Saved
from calculator.live.calculation import REFUSED
from calculator.system import AnySystem, Guide
from calculator.translating import get_language
from calculator.translating import gettext as _
from rules.budget import Budget, OverBudget
from rules.errors import RuleError, refusals

# On a card or in a line of text. Tables have them all.
MOST_FIGURES = 7
_BREAKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029\ufffe\uffff]+")


def one_line(text: str) -> str:
    """Names are tidy already, but a formula is kept as typed. Unbreakable spaces stay."""
    return _BREAKS.sub(" ", text).strip(" ")


def in_sentences(*parts: str) -> str:
    return one_line(" ".join(part if part.endswith(".") else f"{part}." for part in parts if part))


def figures_in_words(figures: Sequence[FigureRow]) -> str:
    return " · ".join(f"{row.label}: {row.cells[0].text}" for row in figures[:MOST_FIGURES])


@dataclass(frozen=True)
class Links:
    """Absolute addresses. Pictures and frames name their language: what fetches them may have none."""

    request: HttpRequest
    saved: Saved

    def to(self, address: str) -> str:
        return absolute(self.request, address) if address else ""

    def output(self, name: str, *, pinned: bool) -> str:
        return self.to(f"{self._address(pinned)}/{name}?lang={get_language()}")

    def page(self, *, pinned: bool) -> str:
        """For chat, where the preview is English unless the link says otherwise."""
        query = "" if get_language() == settings.LANGUAGE_CODE else f"?lang={get_language()}"
        return self.to(self._address(pinned) + query)

    @property
    def source(self) -> str:
        """What a table links back to. It opens in each reader's own language."""
        return self.to(self.saved.pinned_address)

    def _address(self, pinned: bool) -> str:
        return self.saved.pinned_address if pinned else self.saved.address


@dataclass(frozen=True)
class Build:
    name: str
    link: str
    # Why it has no figures.
    absence: str = ""
    # What it is measured under and the others are not.
    conditions: str = ""
    # Whether its figures move with a newer revision of it.
    follows: bool = False


@dataclass(frozen=True)
class Sheet:
    """Each row has an item for each of `builds`. A saved build is a sheet of one."""

    saved: Saved
    links: Links
    builds: Sequence[Build]
    figures: Sequence[FigureRow] = ()
    inputs: Sequence[InputRow] = ()
    # The inputs that a comparison sets for every build.
    shared: Sequence[Entry] = ()
    chart: Chart | None = None
    warnings: Sequence[str] = ()
    # The build that gaps are measured from.
    baseline: int = 0
    # A single build's whole result.
    result: Any = None
    # Of a comparison that follows builds: the same one with each pinned, if it fits in a link.
    frozen_address: str = ""
    # What every build is measured under.
    conditions: str = ""
    # Who a build is, or a comparison's verdict.
    lead: str = ""
    guide: Guide | None = None
    # Whether the next request for it will get further.
    is_unfinished: bool = False

    @property
    def is_build(self) -> bool:
        return self.saved.kind == BUILD

    @property
    def ranked(self) -> list[int]:
        """The places of `builds` in the page's order, and then those without the headline figure."""
        ranked = self.figures[0].ranked if self.figures else []
        return ranked + [index for index in range(len(self.builds)) if index not in ranked]

    @property
    def subtitle(self) -> str:
        revision = _("revision %(number)s") % {"number": self.saved.revision}
        return f"{self.saved.system.title} · {revision}"

    @property
    def key_numbers(self) -> str:
        if not self.figures:
            return next((build.absence for build in self.builds if build.absence), "")
        if self.is_build:
            return figures_in_words(self.figures)
        first = self.figures[0]
        pairs = [(self.builds[index], first.cells[index]) for index in self.ranked]
        return f"{first.label} — " + " · ".join(
            f"{b.name}: {score.text}" + (f" ({b.conditions})" if b.conditions else "")
            for b, score in pairs
            if not b.absence
        )

    @property
    def description(self) -> str:
        """What the page's first screen says."""
        return in_sentences(self.lead, self.key_numbers, self.conditions)

    @property
    def summary(self) -> str:
        """One line for chat."""
        saved, link = self.saved, self.links.page(pinned=True)
        who = self.lead if self.is_build else ""
        about = " · ".join(filter(None, [str(saved.system.title), who, self.conditions]))
        return f"{saved.name} ({one_line(about)}). {one_line(self.key_numbers)} {link}"


def sheet_of(
    request: HttpRequest, saved: Saved, *, chart: bool = True, inputs: bool = True, whole: bool = False
) -> Sheet:
    """For eight large builds the chart and the inputs are slow, so an output without one can decline it.

    Unless the `whole` result is asked for, a build's leaves more work for its guide.
    """
    links = Links(request, saved)
    if saved.kind != BUILD:
        return comparison_sheet(links, Comparison.of(saved), chart=chart, inputs=inputs)
    try:
        return _guided_sheet(links, whole)
    except REFUSED as error:
        return _absent(links, error)


def _guided_sheet(links: Links, whole: bool) -> Sheet:
    """The guide has what the figures leave of a request's work. If that is short, the next one goes on."""
    system, inputs, budget = links.saved.system, links.saved.inputs, Budget()
    key = common_key_of("guide", system.slug, system.dump(inputs), whole)
    evaluate, earlier = system.evaluate if whole else system.evaluate_live, found(key)
    result, so_far = earlier or (evaluate(inputs, budget), None)
    try:
        guide = system.guide(inputs, budget, so_far)
        is_unfinished = bool(guide and guide.sketch.waiting)
    except REFUSED as error:
        guide, is_unfinished = None, isinstance(error, OverBudget) and not earlier
    sketch = guide and guide.sketch
    if is_unfinished or (earlier and sketch != so_far):
        keep(key, (result, sketch))
    sheet = _with_result(links, result)
    return replace(
        sheet, guide=guide, chart=guide.chart if guide else sheet.chart, is_unfinished=is_unfinished
    )


def who_and_conditions(system: AnySystem, inputs: Any) -> tuple[str, list[str]]:
    """A level that `who` states is not said again."""
    who = system.who(inputs)
    return who, [phrase for phrase in conditions_of(system, inputs) if phrase not in who.split(" · ")]


def build_sheet(links: Links) -> Sheet:
    """Without the level guide, which is slow."""
    try:
        return _with_result(links, links.saved.system.evaluate_charted(links.saved.inputs, Budget()))
    except REFUSED as error:
        return _absent(links, error)


def _absent(links: Links, error: ValidationError | RuleError) -> Sheet:
    saved = links.saved
    return Sheet(saved, links, [Build(saved.name, links.source, saved.system.say(refusals(error)[0]))])


def _with_result(links: Links, result: Any) -> Sheet:
    saved, system = links.saved, links.saved.system
    who, conditions = who_and_conditions(system, saved.inputs)
    return Sheet(
        saved,
        links,
        [Build(saved.name, links.source)],
        figure_rows([system.figures(saved.inputs, result)], 0),
        input_rows([system.entries(saved.inputs)]),
        chart=system.chart(saved.inputs, result),
        warnings=system.warnings(result),
        result=result,
        conditions=" · ".join(conditions),
        lead=who,
    )


def _builds_of(links: Links, comparison: Comparison) -> list[Build]:
    return [
        Build(
            column.name,
            links.to(column.pinned_address),
            column.absence,
            " · ".join(comparison.own_conditions(column)),
            bool(column.saved and not column.place.revision),
        )
        for column in comparison.columns
    ]


def comparison_sheet(links: Links, comparison: Comparison, *, chart: bool, inputs: bool) -> Sheet:
    return Sheet(
        links.saved,
        links,
        _builds_of(links, comparison),
        comparison.figure_rows,
        comparison.input_rows if inputs else (),
        comparison.shared_entries,
        comparison.chart if chart else None,
        [f"{name}: {warning}" for name, warning in comparison.warnings],
        comparison.baseline,
        conditions=" · ".join(comparison.common_conditions),
        frozen_address=frozen_address(comparison),
        lead=verdict(comparison),
    )
