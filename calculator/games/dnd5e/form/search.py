"""Finding the rules' keys by their names, in any language of the site."""

from collections.abc import Iterable
from functools import cache

from django.conf import settings

from calculator.catalog.names.characters import name_of
from calculator.catalog.names.spells import SPELL_ALIASES
from calculator.catalog.names.weapons import WEAPON_ALIASES
from calculator.catalog.search import best_keys, fold
from calculator.forms.pickers import MOST_SUGGESTIONS
from calculator.translating import override


@cache
def _known_as(key: str) -> list[str]:
    names = [*WEAPON_ALIASES.get(key, ()), *SPELL_ALIASES.get(key, ())]
    for language, _name in settings.LANGUAGES:
        with override(language):
            names.append(str(name_of(key)))
    initials = ["".join(word[0] for word in key.split("-"))] * (key.count("-") > 1)
    return [*map(fold, names), *initials]


def matches(text: str, keys: Iterable[str]) -> list[str]:
    """The closest first. A long name is also known by its initials, as `gwm` is."""
    return best_keys(text, {key: _known_as(key) for key in keys}, MOST_SUGGESTIONS)
