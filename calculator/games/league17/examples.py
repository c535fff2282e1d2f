"""Complete battles that open in one click. They hold their own base stats, so they need no database."""

from collections.abc import Mapping

from calculator.display.words import Words
from calculator.forms.parts import Values
from calculator.translating import gettext_lazy as _
from rules.league17 import STATS, Battle


def _species(number: int, name: str, types: str, *base: int) -> Values:
    base_stats = dict(zip(STATS, base, strict=True))
    return {"species": number, "name": f"#{number:03} {name}", "types": types.split(), "base": base_stats}


_PINSIR = _species(127, "Pinsir", "bug", 65, 125, 100, 85, 55, 70)
_MUK = _species(89, "Muk", "poison", 105, 105, 75, 50, 65, 100)
_STARMIE = _species(121, "Starmie", "water psychic", 60, 75, 85, 115, 100, 85)
_SWELLOW = _species(277, "Swellow", "normal flying", 60, 85, 60, 125, 75, 50)
_GOOD_GENES = {"genes": "H30A30D30S30SA30SD30"}

# No nature, EV or training, which would stay behind unnoticed when another species is picked.
OPENING = Battle.model_validate(
    {
        "monster": _PINSIR | _GOOD_GENES,
        "opponent": _SWELLOW | _GOOD_GENES,
        "move": {"name": "X Scissor", "power": 80, "type": "bug"},
    }
)
_TRAINED = Battle.model_validate(
    {
        "monster": _PINSIR
        | {
            "genes": "H35A35D35S35SA35SD35",
            "nature": "jolly",
            "evs": {"spe": 126},
            "training": {"stat": "spe", "tier": 6},
        },
        "opponent": _SWELLOW | _GOOD_GENES | {"nature": "jolly", "evs": {"hp": 126, "spe": 126}},
        "move": {"name": "X Scissor", "power": 80, "type": "bug"},
    }
)
_EVASIVE = Battle.model_validate(
    {
        "monster": _STARMIE | _GOOD_GENES | {"accuracy_stage": -2, "item": "wide_lens", "happiness": 255},
        "opponent": _SWELLOW | _GOOD_GENES | {"evasion_stage": 3, "item": "bright_powder"},
        "move": {"name": "Hydro Pump", "power": 110, "accuracy": 80, "type": "water", "category": "special"},
        "weather": "rain",
    }
)
_UNKNOWN_GENES = Battle.model_validate(
    {
        "monster": _MUK | {"level": 48, "evs": {"hp": 80}},
        "seen": {"hp": 191, "atk": 117, "def": 77, "spe": 57, "spa": 78, "spd": 107},
    }
)

EXAMPLES: Mapping[str, tuple[Words, Battle]] = {
    "trained": (_("Trained for speed"), _TRAINED),
    "evasive": (_("An evasive opponent in the rain"), _EVASIVE),
    "genes": (_("Genes from seen stats"), _UNKNOWN_GENES),
}
