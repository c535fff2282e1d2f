"""Matching part of a name, whatever its case, punctuation or spelling of ё."""

import re
import unicodedata
from collections.abc import Mapping, Sequence


def fold(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").replace("é", "e")
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", plain)))


def slug(text: str) -> str:
    return fold(text).replace(" ", "-")


def _closeness(query: str, name: str) -> int | None:
    """Lower is better. Spaces may be left out or added: `firebolt`, `long sword`."""
    typed, squeezed = query.replace(" ", ""), name.replace(" ", "")
    if typed == squeezed:
        return 0
    if squeezed.startswith(typed):
        return 1
    if f" {query}" in f" {name}":
        return 2
    return 3 if all(word in name for word in query.split()) else None


def best_keys(query: str, names: Mapping[str, Sequence[str]], limit: int) -> list[str]:
    """`names` holds each key's folded names. Of equally close matches the shortest name comes first."""
    query = fold(query[:100])
    ranked = []
    for key, known_as in names.items():
        matches = [(rank, len(name)) for name in known_as if (rank := _closeness(query, name)) is not None]
        if matches:
            ranked.append((min(matches), key))
    return [key for _, key in sorted(ranked)[:limit]]
