"""Numbers as people type them: `1,5`, `+7`, `1 200`, `25%`, `×2`.

There is a reader for each unit. A typed `%` or `×` is converted to that unit or refused, never dropped.
"""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from django.core.exceptions import ValidationError

from calculator.display.numbers import editable, plain
from calculator.translating import get_language
from calculator.translating import gettext as _

Reader = Callable[[str], float]

_ONE_SPELLING = str.maketrans("−–—xх*％", "---×××%")
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_COMMA_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_POINT_THOUSANDS = re.compile(r"[1-9]\d{0,2}((\.\d{3})+,\d+|(\.\d{3}){2,})")
_ONE_POINT_THOUSAND = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_BARE_WHOLE = re.compile(r"[0-9]{1,15}")
_DIGITS = re.compile(r"(\d+\.?\d*|\.\d+)(e[+-]?\d+)?")
_PARTS = re.compile(r"(?P<before>×?)\s*(?P<sign>[+-]?)\s*(?P<digits>[\d.,e+-]+)\s*(?P<after>[×%]?)")
_QUOTED = 40


class _Typed(NamedTuple):
    text: str
    number: float
    # `%`, `×` or nothing.
    unit: str
    # Written with `+` or `−`, as a change is.
    is_change: bool

    def refusal(self, message: str, **values: str) -> ValidationError:
        return ValidationError(message % {"text": self.text[:_QUOTED], **values})


def _read(text: str) -> _Typed:
    if _BARE_WHOLE.fullmatch(text):
        return _Typed(text, float(text), "", is_change=False)
    parts = _PARTS.fullmatch(_SPACED_THOUSANDS.sub("", text.lower().translate(_ONE_SPELLING)).strip())
    unit = parts["before"] + parts["after"] if parts else ""
    digits = _with_decimal_point(parts["digits"], bare=not unit) if parts else ""
    if not parts or len(unit) > 1 or not _DIGITS.fullmatch(digits) or not math.isfinite(float(digits)):
        raise ValidationError(_("“%(text)s” is not a number.") % {"text": text[:_QUOTED]})
    return _Typed(text.strip(), float(parts["sign"] + digits), unit, bool(parts["sign"]))


def _with_decimal_point(digits: str, *, bare: bool) -> str:
    """One comma before three digits marks thousands in English and a fraction in Russian.

    Russians write one point either way, but not for the thousands of a percentage or a multiplier.
    """
    is_russian = get_language() == "ru"
    if is_russian and bare and _ONE_POINT_THOUSAND.fullmatch(digits):
        message = _("“%(text)s” could be %(whole)s or %(fraction)s. Type the one you mean.")
        readings = {"whole": digits.replace(".", ""), "fraction": editable(float(digits))}
        raise ValidationError(message % {"text": digits, **readings})
    if _COMMA_THOUSANDS.fullmatch(digits) and (not is_russian or digits.count(",") > 1 or "." in digits):
        return digits.replace(",", "")
    return (digits.replace(".", "") if _POINT_THOUSANDS.fullmatch(digits) else digits).replace(",", ".")


def _tidy(value: float) -> float:
    """Float dust would show in the field, and could tip a later rounding down."""
    return round(value, 12)


def read_number(text: str) -> float:
    """Points of something, which no percentage or multiplier can stand for."""
    typed = _read(text)
    if typed.unit == "%":
        raise typed.refusal(_("“%(text)s” is a percentage, but this field takes a plain number."))
    if typed.unit == "×":
        raise typed.refusal(_("“%(text)s” is a multiplier, but this field takes a plain number."))
    return typed.number


def whole(value: float) -> int:
    if not value.is_integer():
        raise ValidationError(_("Enter a whole number."))
    return int(value)


def read_whole(text: str) -> int:
    return whole(read_number(text))


def read_percent(text: str) -> float:
    """A chance or a share: `25` and `25%` are the same."""
    typed = _read(text)
    if typed.unit == "×":
        raise typed.refusal(_("“%(text)s” is a multiplier, but this field takes a percentage."))
    return typed.number


def read_per_mille(text: str) -> float:
    """Tenths of a percent: `80` and `8%` are the same."""
    typed = _read(text)
    return _tidy(typed.number * 10) if typed.unit == "%" else read_number(text)


def read_bonus(text: str) -> float:
    """The percentage that is added: `35`, `+35%` and `×1.35` are the same."""
    typed = _read(text)
    return _tidy((typed.number - 1) * 100) if typed.unit == "×" else typed.number


def read_percent_of_usual(text: str) -> float:
    """`80`, `80%`, `−20%` and `×0.8` are the same."""
    typed = _read(text)
    if typed.unit == "×":
        return _tidy(typed.number * 100)
    return _tidy(typed.number + 100) if typed.is_change else typed.number


def read_multiplier(text: str) -> float:
    """`1.5`, `×1.5`, `150%` and `+50%` are the same, and `−20%` is 0.8."""
    typed = _read(text)
    if typed.unit != "%":
        return typed.number
    share = _tidy(typed.number / 100)
    if not typed.is_change and share < 1:
        message = _("“%(text)s” could mean ×%(share)s or ×%(bonus)s. Type the one you mean.")
        raise typed.refusal(message, share=plain(share), bonus=plain(1 + share))
    return _tidy(share + typed.is_change)


def read_list(text: str, read: Reader) -> list[float]:
    """Several numbers, parted by semicolons, plus signs, spaces, or commas with a space after."""
    joined = re.sub(r"\s+%", "%", text).replace("%,", "% ")
    joined = re.sub(r"(?i)(?<!\d)([-−–—×xх*])\s+", r"\1", joined)
    parts = [part for part in (part.strip(",") for part in re.split(r"[;+\s]+", joined)) if part]
    if len(parts) == 1 and parts[0].count(",") > 1:
        parts = parts[0].split(",")
    elif len(parts) == 1 and ";" not in text and _could_be_two(parts[0]):
        message = _(
            "“%(text)s” could be one number or two. Part numbers with a semicolon, or use a decimal point."
        )
        raise ValidationError(message % {"text": parts[0][:_QUOTED]})
    return [read(part) for part in parts]


def _could_be_two(text: str) -> bool:
    """In Russian a comma is the decimal mark, but nobody ends a fraction in 0."""
    pair = re.fullmatch(r"\d+,([1-9]\d+)%?", text)
    return pair is not None and (get_language() != "ru" or pair[1].endswith("0"))
