"""Species and moves from the catalogue, as values for ordinary fields."""

from pydantic import TypeAdapter, ValidationError

from calculator import catalog
from calculator.forms.parts import Draft, Values
from calculator.forms.pickers import Suggestion
from calculator.games.league17.words import CATEGORY_NAMES, TYPE_NAMES
from calculator.translating import gettext as _
from rules.errors import RuleError
from rules.league17 import STATS
from rules.league17.inputs import SpeciesNumber

_NUMBER: TypeAdapter[int] = TypeAdapter(SpeciesNumber)


def _species_number(unchecked: object) -> int | None:
    try:
        return _NUMBER.validate_python(unchecked)
    except ValidationError:
        return None


def _title(species: catalog.Species) -> str:
    return f"#{species.number:03} {species.label}"[:80]


def with_species(monster: Values, side: str) -> Values:
    """An unchecked monster with what its species number stands for. Whatever is given stays as given."""
    base = monster.get("base") or {}
    if monster.get("species") is None and not base:
        raise RuleError("base_or_species", f"{side}.base")
    number = _species_number(monster.get("species"))
    if number is None or not isinstance(base, dict) or ("types" in monster and set(STATS) <= base.keys()):
        return monster
    if species := catalog.species(number):
        return {"name": _title(species), "types": species.types, **monster, "base": {**species.base, **base}}
    if not base:
        raise RuleError("unknown_species", f"{side}.species", number=number)
    return monster


def suggest_species(query: str) -> list[Suggestion]:
    return [
        Suggestion(
            species.key,
            _title(species),
            " · ".join(
                [
                    *(str(TYPE_NAMES[name]) for name in species.types),
                    "/".join(str(species.base[stat]) for stat in STATS),
                ]
            ),
        )
        for species in catalog.find_species(query)
    ]


def fill_species(key: str, monster: Draft, root: Draft) -> None:
    if species := catalog.species(key):
        monster["species"], monster["name"] = str(species.number), _title(species)
        monster["base"] = {stat: str(species.base[stat]) for stat in STATS}
        monster["first_type"], monster["second_type"] = (*species.types, "", "")[:2]


def suggest_moves(query: str) -> list[Suggestion]:
    found = []
    for move in catalog.find_moves(query):
        details = [TYPE_NAMES[move.type]]
        if move.power and move.category in CATEGORY_NAMES:
            details += [CATEGORY_NAMES[move.category], _("power %(power)s") % {"power": move.power}]
        found.append(Suggestion(move.key, move.label, " · ".join(map(str, [*details, f"{move.accuracy}%"]))))
    return found


def fill_move(key: str, fields: Draft, root: Draft) -> None:
    if move := catalog.move(key):
        fields.update(
            name=move.label,
            power=str(move.power or ""),
            type=move.type,
            category=move.category if move.category in CATEGORY_NAMES else "physical",
            accuracy=str(move.accuracy),
            never_misses="on" if move.never_misses else "",
        )
        root["priority"] = str(move.priority)
