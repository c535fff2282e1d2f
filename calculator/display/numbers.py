"""The one place where numbers become text. Halves round up, as players do it."""

import math
from collections.abc import Iterable

from calculator.translating import get_language

MISSING = "—"
_RUSSIAN = str.maketrans({",": "\u00a0", ".": ","})
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _rounded(values: Iterable[float | None], places: int, trim: bool = False) -> list[str]:
    # The nudge takes a half upwards, and also 10.645, which is held as 10.64499…
    nudge, style = 10.0 ** -(places + 9), f",.{places}f"
    texts = [MISSING if v is None else format(abs(v) * 1.000000000000001 + nudge, style) for v in values]
    if trim and places:
        texts = [text.rstrip("0").rstrip(".") for text in texts]
    return texts


def _nearly(value: float, places: int) -> str:
    """A percentage that plain rounding would show as impossible or as certain."""
    if value > 50:
        return ">" + _rounded([100 - 10.0**-places], places)[0]
    if value >= 1e-4:
        return _rounded([value], 1 - math.floor(math.log10(value)), trim=True)[0]
    digits, exponent = f"{value:.1e}".split("e")
    return f"{digits}×10{str(int(exponent)).translate(_SUPERSCRIPT)}"


def _local(texts: list[str]) -> list[str]:
    return [text.translate(_RUSSIAN) for text in texts] if get_language() == "ru" else texts


def numbers(values: Iterable[float | None], places: int = 2, *, trim: bool = False) -> list[str]:
    """A column at once, which is much quicker than `number` for each."""
    values = list(values)
    texts = zip(values, _rounded(values, places, trim), strict=True)
    return _local([f"−{text}" if value and value < 0 and text.strip("0.") else text for value, text in texts])


def percents(chances: Iterable[float | None], places: int = 2, *, trim: bool = False) -> list[str]:
    values = [None if chance is None else chance * 100 for chance in chances]
    least = 10.0**-places
    most = 100 - least / 2
    texts = []
    for value, text in zip(values, _rounded(values, places, trim), strict=True):
        if value is None:
            texts.append(text)
        elif 0 < value < least or most <= value < 100 - 1e-10:
            texts.append(f"{_nearly(value, places)}%")
        else:
            texts.append(f"−{text}%" if value < 0 and text.strip("0.") else f"{text}%")
    return _local(texts)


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
    if value == int(value):
        return str(int(value))
    text = repr(float(value))
    return text.replace(".", ",") if get_language() == "ru" else text
