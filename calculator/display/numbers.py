"""The one place where numbers become text. Halves round up, as players do it."""

import math
from collections.abc import Iterable

from django.utils.translation import get_language

MISSING = "—"
_RUSSIAN = str.maketrans({",": "\u00a0", ".": ","})
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _rounded(value: float, places: int, trim: bool = False) -> str:
    # The nudge keeps 10.645, held as 10.64499…, on the right side of the half.
    size = math.floor(abs(value) * 10**places + 0.500000001) / 10**places
    text = f"{size:,.{places}f}"
    if trim and places:
        text = text.rstrip("0").rstrip(".")
    return f"−{text}" if value < 0 and size else text


def _percent(chance: float, places: int, trim: bool) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    value, least = chance * 100, 10.0**-places
    if 0 < value < 1e-4:
        digits, exponent = f"{value:.1e}".split("e")
        return f"{digits}×10{str(int(exponent)).translate(_SUPERSCRIPT)}%"
    if 0 < value < least:
        return _rounded(value, 1 - math.floor(math.log10(value)), trim=True) + "%"
    if 100 - least / 2 <= value < 100 - 1e-10:
        return f">{_rounded(100 - least, places)}%"
    return _rounded(value, places, trim) + "%"


def _local(texts: list[str]) -> list[str]:
    return [text.translate(_RUSSIAN) for text in texts] if get_language() == "ru" else texts


def numbers(values: Iterable[float | None], places: int = 2, *, trim: bool = False) -> list[str]:
    """A column at once, which is much quicker than `number` for each."""
    return _local([MISSING if value is None else _rounded(value, places, trim) for value in values])


def percents(chances: Iterable[float | None], places: int = 2, *, trim: bool = False) -> list[str]:
    return _local([MISSING if chance is None else _percent(chance, places, trim) for chance in chances])


def number(value: float | None, places: int = 2, *, trim: bool = False) -> str:
    """`trim` drops trailing zeros."""
    return numbers([value], places, trim=trim)[0]


def percent(chance: float | None, places: int = 2, *, trim: bool = True) -> str:
    """A chance from 0 to 1."""
    return percents([chance], places, trim=trim)[0]


def plain(value: float) -> str:
    """An operand in a line of working: as short as it can be."""
    return number(value, 4, trim=True)


def signed(value: float, places: int = 2, *, trim: bool = False) -> str:
    text = number(value, places, trim=trim)
    return f"+{text}" if value > 0 and text.strip("0.,") else text


def editable(value: float) -> str:
    """For a form field: reads back as exactly the same number."""
    text = str(int(value)) if value == int(value) else repr(float(value))
    return text.replace(".", ",") if get_language() == "ru" else text
