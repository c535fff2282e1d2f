"""Genocodes such as H35A35D35S35SA35SD35, where S is speed."""

import re
from collections.abc import Mapping

from rules.errors import RuleError
from rules.league17.terms import MAX_GENE, STATS, Stat

MAX_LENGTH = 80

_LETTERS: dict[Stat, str] = dict(zip(STATS, ("H", "A", "D", "S", "SA", "SD"), strict=True))
_STATS = {letters: stat for stat, letters in _LETTERS.items()}
# Cyrillic letters that look like the Latin ones, or that stand for them in Russian.
_LATIN = str.maketrans("НАЅСД", "HASSD")
_GENE = re.compile(r"(SA|SD|H|A|D|S)\s*([0-9]+)[\s,;/]*")
_CODE = re.compile(rf"(?P<genes>(?:{_GENE.pattern})+)(?:\.\s*[0-9]*)?")


def read_genocode(text: str) -> dict[Stat, int]:
    """The six genes, in any order and letter case. The `.123` suffix has no bearing on stats."""
    code = _CODE.fullmatch(text.strip().upper().translate(_LATIN)) if len(text) <= MAX_LENGTH else None
    if code is None:
        raise RuleError("genocode_unreadable")
    genes: dict[Stat, int] = {}
    for letters, digits in _GENE.findall(code["genes"]):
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
