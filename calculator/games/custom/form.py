"""The page's form. A game is edited; a build copied from a saved game has only that game's fields."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, TypeVar

from django.http import QueryDict
from django.utils.translation import pgettext
from pydantic import Field, ValidationError

from calculator.forms.fields import Hidden
from calculator.forms.groups import Group, Section
from calculator.forms.parts import Binding, Bound, Draft, Entry, Part, Reading, Values
from calculator.forms.readouts import Readout
from calculator.games.custom.editor import EDITOR, INPUT, LINE, TITLE, chart_fields
from calculator.games.custom.fields import field_of, filled_in, holder_of, typed_values, value_entries
from calculator.translating import gettext as _
from rules.custom import CustomInputs
from rules.custom.game import MOST_INPUTS, Input
from rules.inputs import Inputs

Model = TypeVar("Model", bound=Inputs)


class Carried(Hidden):
    """A model as JSON, which is longer than any typed text."""

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        draft[self.name] = str(post.get(self.name, ""))


def _carried(model: type[Model], text: object) -> Model | None:
    with suppress(ValidationError):
        return model.model_validate_json(str(text))
    return None


def _visitors(game: CustomInputs) -> Group:
    own, shared = ([field_of(each) for each in game.inputs if each.shared is held] for held in (False, True))
    parts: list[Part] = [
        Carried("game"),
        Group("own", [Section("own", game.title or _("Your numbers"), own)] if own else []),
        Group("shared", [Section("shared", pgettext("own game", "Conditions"), shared)] if shared else []),
    ]
    if game.axes:
        lines = [
            (line.name, line.title)
            for line in game.lines
            if line.show != "hidden" or line.name == game.chart_line
        ]
        inputs = [(each.name, each.title) for each in game.inputs if each.kind != "dice"]
        parts.append(chart_fields(lambda draft: lines, lambda draft: inputs))
    return Group("", parts)


class GameForm(Group):
    """A visitor's draft carries its game, from which its fields are made anew on each request."""

    def posted(self, post: QueryDict, path: str = "") -> Draft:
        if not (game := _carried(CustomInputs, post.get("game"))):
            return EDITOR.posted(post)
        draft = _visitors(game).posted(post)
        if "edit_game" in post:
            with suppress(ValidationError):
                game = CustomInputs.model_validate(self.values(draft, Reading(draft)))
            return EDITOR.draft(game.model_dump(mode="json"))
        if newer := _carried(CustomInputs, post.get("newer_game")):
            return self._moved(draft, game, newer)
        return draft

    def _moved(self, typed: Draft, game: CustomInputs, newer: CustomInputs) -> Draft:
        """`newer` has the values that the page opened with. What was typed since then follows."""
        opened, draft = (self.draft(each.model_dump(mode="json")) for each in (game, newer))
        kinds = {each.name.lower(): each.kind for each in game.inputs}
        changed = {
            name: text
            for holder in ("own", "shared")
            for name, text in typed[holder].items()
            if text != opened[holder][name]
        }
        for each in newer.inputs:
            if (name := each.name.lower()) in changed and kinds[name] == each.kind:
                draft[holder_of(each)][name] = changed[name]
        return draft

    def draft(self, values: Values) -> Draft:
        if not values.get("source"):
            return EDITOR.draft(values)
        game = CustomInputs.model_validate(values)
        carried = game.model_dump_json(exclude_defaults=True)
        return _visitors(game).draft({**values, **typed_values(game.inputs), "game": carried})

    def values(self, draft: Draft, reading: Reading, path: str = "", value_path: str = "") -> Values:
        if not (game := _carried(CustomInputs, draft.get("game"))):
            return EDITOR.values(draft, reading)
        typed = _visitors(game).values(draft, reading)
        chart = {name: typed.get(name, "") for name in ("chart_line", "chart_input") if game.axes}
        return {**game.model_dump(), **chart, "inputs": filled_in(game.inputs, typed, reading, "inputs")}

    def bound(self, draft: Draft, binding: Binding, path: str = "") -> Bound:
        game = _carried(CustomInputs, draft.get("game"))
        bound = (_visitors(game) if game else EDITOR).bound(draft, binding)
        bound.context["game"] = game
        return bound

    def entries(self, values: Values) -> list[Entry]:
        game = CustomInputs.model_validate(values)
        if not game.source:
            return [*value_entries(game.inputs), *_definitions(game)]
        revision = _("revision %(number)s") % {"number": game.source.revision}
        return [
            *value_entries(game.inputs),
            Entry("source", _("Formulas"), ", ".join(filter(None, (game.title, revision)))),
        ]


def _definitions(game: CustomInputs) -> Iterator[Entry]:
    """Keyed by name, so that removing one line does not read as changing the rest."""
    if game.title:
        yield Entry("title", str(TITLE.label), game.title)
    for each in game.inputs:
        if settings := _settings(INPUT, each, each.kind, "label"):
            yield Entry(f"inputs.{each.name.lower()}", f"@{each.name}", settings)
    for line in game.lines:
        yield Entry(f"lines.{line.name.lower()}.formula", line.title, f"@{line.name} = {line.formula}")
        if settings := _settings(LINE, line, "formula", "label"):
            yield Entry(f"lines.{line.name.lower()}.shown", f"@{line.name}", settings)
    if (game.chart_line or game.chart_input) and game.axes:
        yield Entry("chart", pgettext("own game", "Chart"), " · ".join(each.title for each in game.axes))


def _settings(row: Group, written: Inputs, *said_already: str) -> str:
    entries = row.entries(written.model_dump(mode="json"))
    return "; ".join(
        f"{entry.label}: {entry.text}" for entry in entries if entry.key not in ("name", *said_already)
    )


class Shared(Inputs):
    """What a comparison stores. The inputs come whole, so that their fields can be drawn without a build."""

    shared: Annotated[tuple[Input, ...], Field(max_length=MOST_INPUTS)] = ()


class SharedForm(Group):
    @staticmethod
    def _of(text: object) -> tuple[tuple[Input, ...], Group]:
        inputs = tuple(each for each in (_carried(Shared, text) or Shared()).shared if each.shared)
        nothing = Readout("nothing", text=lambda scope, root: _("This game has no inputs that builds share."))
        return inputs, Group("", [Carried("inputs"), Group("shared", [*map(field_of, inputs)] or [nothing])])

    def names(self) -> list[str]:
        return ["shared"]

    def posted(self, post: QueryDict, path: str = "") -> Draft:
        return self._of(post.get("inputs"))[1].posted(post)

    def draft(self, values: Values) -> Draft:
        carried = Shared.model_validate(values).model_dump_json(exclude_defaults=True)
        inputs, form = self._of(carried)
        return form.draft({**typed_values(inputs), "inputs": carried})

    def values(self, draft: Draft, reading: Reading, path: str = "", value_path: str = "") -> Values:
        inputs, form = self._of(draft.get("inputs"))
        return {"shared": filled_in(inputs, form.values(draft, reading), reading, "shared")}

    def bound(self, draft: Draft, binding: Binding, path: str = "") -> Bound:
        return self._of(draft.get("inputs"))[1].bound(draft, binding)

    def entries(self, values: Values) -> list[Entry]:
        with suppress(ValidationError):
            return list(value_entries(Shared.model_validate(values).shared))
        return []


FORM = GameForm("", [])
SHARED_FORM = SharedForm("", [])
