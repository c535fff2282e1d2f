"""The damage types that a label can name."""

import re

_ADJECTIVE = "(?:ий|ый|его|ого|им|ым|ее|ое|ая|ие|ые)"
# Russian names are matched in the cases that stat blocks use: «огонь», «урон огнём», «рубящего урона».
_RUSSIAN = {
    "acid": f"кислот(?:а|ой|ы|н{_ADJECTIVE})",
    "bludgeoning": f"дробящ{_ADJECTIVE}",
    "cold": "холод(?:ом|а)?",
    "fire": f"ог(?:онь|н[её]м|ня|ненн{_ADJECTIVE})",
    "force": r"сил(?:а|ой|овой|ового|овым(?:\s+полем)?|овое(?:\s+поле)?)",
    "lightning": f"электричеств(?:о|ом|а)|электрическ{_ADJECTIVE}|молни(?:я|ей|и)",
    "necrotic": rf"некротическ(?:{_ADJECTIVE}|ой)(?:\s+энерги(?:я|ей))?|некротика",
    "piercing": f"колющ{_ADJECTIVE}",
    "poison": f"яд(?:ом|а|овит{_ADJECTIVE})?",
    "psychic": rf"психическ(?:{_ADJECTIVE}|ой)(?:\s+энерги(?:я|ей))?|психика",
    "radiant": f"излучени(?:е|ем|я)|лучист{_ADJECTIVE}|сияни(?:е|ем)",
    "slashing": f"рубящ{_ADJECTIVE}",
    "thunder": "звук(?:ом|а|овой|ового)?|гром(?:ом)?",
}

DAMAGE_TYPES: tuple[str, ...] = tuple(_RUSSIAN)


def _phrase(names: str) -> str:
    return rf"(?:урона?\s+)?(?:{names})(?:\s+(?:damage|урона?))?\b"


ANY_TYPE = _phrase("|".join(f"{name}|{russian}" for name, russian in _RUSSIAN.items()))
_NAMED = re.compile(
    _phrase("|".join(f"(?P<{name}>{name}|{russian})" for name, russian in _RUSSIAN.items())), re.IGNORECASE
)


def damage_type_named(label: str) -> str | None:
    """`fire` for "Fire", "fire damage" or «огнём»; None for a label that is only a comment."""
    match = _NAMED.fullmatch(label.strip())
    return match.lastgroup if match else None
