"""Genocodes such as H35A35D35S35SA35SD35, where S is speed."""

import re
from collections.abc import Mapping

from rules.errors import RuleError
from rules.league17.terms import MAX_GENE, STATS, Stat

MAX_LENGTH = 80

_LETTERS: dict[Stat, str] = dict(zip(STATS, ("H", "A", "D", "S", "SA", "SD"), strict=True))
_STATS = {letters: stat for stat, letters in _LETTERS.items()} | {"HP": STATS[0]}
# What comes along when a genocode is copied from the game or a chat.
_WRAPPING = re.compile(r"""(?:ГЕНОКОД|ГЕНЫ|GENOCODE|GENES)\s*:?|[()\[\]"«»“”\u200b-\u200f\u2060\ufeff]""")
# Letters that look like the Latin ones or like digits, or that stand for them in Russian.
_LATIN = str.maketrans("НРАЅСДОO", "HPASSD00")
_GENE = re.compile(r"(S\s*[AD]|HP?|A|D|S)[\s:=]*([0-9]+)[\s,;/]*")
_CODE = re.compile(rf"(?P<genes>(?:{_GENE.pattern})+)(?:\.\s*[0-9]*)?[.,;]?")


def read_genocode(text: str) -> dict[Stat, int]:
    """The six genes, in any order and letter case. The `.123` suffix has no bearing on stats."""
    if len(text) > MAX_LENGTH:
        raise RuleError("genocode_unreadable")
    code = _CODE.fullmatch(_WRAPPING.sub("", text.upper()).strip().translate(_LATIN))
    if code is None:
        raise RuleError("genocode_unreadable")
    genes: dict[Stat, int] = {}
    for spaced, digits in _GENE.findall(code["genes"]):
        letters = "".join(spaced.split())
        if _STATS[letters] in genes:
            raise RuleError("genocode_repeats", letters=letters)
        if int(digits) > MAX_GENE:
            raise RuleError("gene_out_of_range", letters=letters, high=MAX_GENE)
        genes[_STATS[letters]] = int(digits)
    if missing := [letters for stat, letters in _LETTERS.items() if stat not in genes]:
        raise RuleError("genocode_incomplete", letters=", ".join(missing))
    return genes


def write_genocode(genes: Mapping[Stat, int]) -> str:
    return "".join(f"{letters}{genes[stat]}" for stat, letters in _LETTERS.items())
