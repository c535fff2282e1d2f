"""A draft carried into another language, where `1,200` is another number."""

from contextlib import suppress

from django.core.exceptions import ValidationError

from calculator.forms.fields import Number, Numbers
from calculator.forms.parts import Bound
from calculator.translating import override


def retype(form: Bound, typed_in: str) -> None:
    """Respell the numbers for the active language. What cannot be read stays as it was typed."""
    for field in form.walk():
        part = field.part
        if isinstance(part, Number | Numbers) and (text := field.scope.get(part.name, "").strip()):
            with suppress(ValidationError):
                with override(typed_in):
                    value = part.to_python(text)
                field.scope[part.name] = part.prepare_value(value)
