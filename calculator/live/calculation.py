"""From a draft to a result, or to errors at the fields that caused them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.conf import settings
from django.http import QueryDict
from pydantic import ValidationError

from calculator.display.blocks import Figure, Panel
from calculator.forms.groups import Group
from calculator.forms.parts import Binding, Bound, Draft, Reading
from calculator.forms.pickers import apply_waiting
from calculator.forms.retyping import retype
from calculator.live.problems import Problem, problems
from calculator.live.share import pack
from calculator.system import AnySystem
from calculator.translating import get_language
from rules.budget import Budget
from rules.errors import RuleError, refusals

REFUSED = (ValidationError, RuleError)


def place_errors(system: AnySystem, error: ValidationError | RuleError, reading: Reading) -> None:
    for refusal in refusals(error):
        reading.errors.setdefault(reading.place(refusal.field), system.say(refusal))


def submitted(form: Group, post: QueryDict) -> Draft:
    """The draft of a form that was sent by a button, and not by a live update."""
    draft = form.posted(post)
    typed_in = str(post.get("_language"))
    if typed_in != get_language() and typed_in in dict(settings.LANGUAGES):
        retype(form.bound(draft, Binding(draft, whole=True)), typed_in)
    apply_waiting(form.bound(draft, Binding(draft)))
    return draft


def apply_edit(form: Group, draft: Draft, query: QueryDict) -> None:
    """Press the button that `query` names: `at` a part, `do` a verb, `with` an argument."""
    press(form.bound(draft, Binding(draft, edited=query.get("at"))), query)


def press(form: Bound, query: QueryDict) -> None:
    if pressed := form.find(str(query.get("at", ""))):
        pressed.part.act(pressed, str(query.get("do", "")), str(query.get("with", "")))


@dataclass
class Calculation:
    """`inputs` and `result` are set when `errors` is empty."""

    system: AnySystem
    draft: Draft
    inputs: Any = None
    result: Any = None
    errors: dict[str, str] = field(default_factory=dict)
    edited: str | None = None
    # Set when `inputs` were read from the draft.
    reading: Reading | None = None

    @classmethod
    def posted(cls, system: AnySystem, post: QueryDict) -> "Calculation":
        return cls.typed(system, submitted(system.form, post))

    @classmethod
    def typed(cls, system: AnySystem, draft: Draft) -> "Calculation":
        reading = Reading(draft)
        values = system.form.values(draft, reading)
        try:
            inputs = system.validate(values)
            if not reading.errors:
                return cls(system, draft, inputs, system.evaluate_live(inputs, Budget()), reading=reading)
        except REFUSED as error:
            place_errors(system, error, reading)
        return cls(system, draft, errors=reading.errors)

    @classmethod
    def of(cls, system: AnySystem, inputs: Any, *, charted: bool = False) -> "Calculation":
        evaluate = system.evaluate_charted if charted else system.evaluate_live
        calculation = cls(system, {}, inputs)
        calculation.draft = draft = system.form.draft(calculation.stored)
        try:
            calculation.result = evaluate(inputs, Budget())
        except RuleError as error:
            reading = Reading(draft, calculation.errors)
            system.form.values(draft, reading)
            place_errors(system, error, reading)
        return calculation

    @cached_property
    def stored(self) -> dict[str, Any]:
        return self.system.dump(self.inputs)

    @cached_property
    def form(self) -> Bound:
        base = f"/{self.system.slug}/"
        binding = Binding(self.draft, self.errors, self.edited, base, self._notes(), self.inputs)
        return self.system.form.bound(self.draft, binding)

    def _notes(self) -> dict[str, object]:
        if self.errors or not (notes := self.system.field_notes(self.inputs, self.result)):
            return {}
        # A draft that was written from the inputs has no empty rows, so the paths are the same.
        reading = self.reading or Reading(self.draft)
        return {reading.path_of(path): note for path, note in notes.items()}

    @cached_property
    def problems(self) -> list[Problem]:
        return problems(self.form) if self.errors else []

    @cached_property
    def token(self) -> str:
        return pack(self.system, self.stored)

    @cached_property
    def figures(self) -> list[Figure]:
        return list(self.system.figures(self.inputs, self.result))

    @cached_property
    def panels(self) -> list[Panel]:
        return list(self.system.panels(self.inputs, self.result))
