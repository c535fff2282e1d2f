"""A field for a multiplier, which games also write as a percent."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from calculator.display.numbers import plain
from calculator.live.fields import Number


class Multiplier(Number):
    """`1.5`, `150%` and `+50%` are the same, and `−20%` is 0.8."""

    def to_python(self, value: Any) -> float:
        number = super().to_python(value)
        if not value.endswith("%"):
            return number
        if value.startswith("+") or number < 0:
            number += 100
        elif number < 100:
            message = _("“%(text)s” could mean ×%(share)s or ×%(bonus)s. Type the one you mean.")
            readings = {"share": plain(number / 100), "bonus": plain(1 + number / 100)}
            raise ValidationError(message % {"text": value[:40], **readings})
        # Float dust would show in the field, and could tip a later rounding down.
        return round(number / 100, 12)
