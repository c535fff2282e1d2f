"""Writing a named feature out for the steps that a build has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from string import Template
from typing import Any

from django.utils.functional import Promise

from calculator import catalog
from calculator.dnd5e import gear
from calculator.dnd5e.features import Preset
from calculator.dnd5e.references import ID
from calculator.live.node import Draft, Values

MOST_CHANGES = 5
# What a feature builds on while the build has no attack.
_STAND_IN = {"bonus": "@prof+3", "damage": "1d8+3"}
_FROM_THE_WIELDER = ("bonus", "roll", "elven_accuracy", "crit_from", "material")
_FROM_THE_WEAPON = ("crit_damage", "miss_damage", "power_penalty", "power_bonus")


@dataclass(frozen=True)
class Fitted:
    feature: Values
    # The step that was taken for the weapon.
    weapon: str | None


def _reference(step: Draft) -> str:
    return str(step.get(ID) or step["name"])


def _attacks(holders: Sequence[Draft]) -> list[Draft]:
    steps = [step for holder in holders for step in holder.get("steps", [])]
    return [step for step in steps if step.get("kind", "attack") == "attack" and step["damage"].strip()]


def _main_weapon(preset: Preset, attacks: Sequence[Draft]) -> Draft:
    weapons = filter(None, map(catalog.weapon, preset.weapons))
    names = {name.casefold() for weapon in weapons for name in (weapon.name, weapon.name_ru)}
    preferred = [step for step in attacks if step["name"].strip().casefold() in names]
    return next(iter(preferred or attacks), _STAND_IN)


def _facts(main: Draft, attacks: Sequence[Draft], action: Sequence[Draft]) -> dict[str, Any]:
    """What the `$names` in a preset stand for."""

    def narrowed(fits: Callable[[Draft], bool]) -> list[str]:
        # An empty list means every attack, and so also covers the ones added later.
        return [] if all(map(fits, attacks)) else [_reference(step) for step in attacks if fits(step)]

    def with_the_weapon(steps: Sequence[Draft]) -> list[str]:
        # A feature's attack has a name of its own, so only its dice tell which weapon it is made with.
        alike = [step for step in steps if step["damage"] == main["damage"]]
        return [_reference(step) for step in alike if step not in action or step["name"] == main["name"]]

    return {
        "damage": main["damage"],
        "damage_type": main.get("damage_type"),
        "ranged": bool(main.get("ranged")),
        "modifier": gear.modifier(main["damage"]),
        "haft": gear.plus("1d4", gear.flat_part(main["damage"])),
        "dc": gear.save_dc(main.get("bonus", "")),
        "weapon": with_the_weapon(attacks),
        "action": with_the_weapon(action),
        "melee": narrowed(lambda step: not step.get("ranged")),
        "own_melee": narrowed(lambda step: not (step.get("ranged") or step.get("new_turn"))),
        # A player who typed a bow's numbers has seldom ticked "ranged".
        "shots": "ranged" if any(step.get("ranged") for step in attacks) else None,
        "spare": "no_crit" if any(step.get("when") == "after_crit" for step in attacks) else "always",
    }


def _filled(value: Any, facts: Mapping[str, Any]) -> Any:
    if isinstance(value, Mapping):
        return {name: _filled(item, facts) for name, item in value.items()}
    if isinstance(value, Promise):
        return str(value)
    if isinstance(value, str):
        return facts[value[1:]] if value.startswith("$") else Template(value).substitute(facts)
    return value


def _changes(preset: Preset, attacks: Sequence[Draft], facts: Mapping[str, Any]) -> list[Values]:
    if not preset.for_each_die:
        return [_filled(preset.change, facts)] if preset.change else []
    by_die: dict[str, list[str]] = {}
    for step in attacks:
        if not step.get("ranged"):
            by_die.setdefault(gear.weapon_die(step["damage"]), []).append(_reference(step))
    return [
        {**_filled(preset.change, {"die": die}), "steps": steps, "only": "melee"}
        for die, steps in (by_die or {gear.weapon_die(facts["damage"]): []}).items()
    ][:MOST_CHANGES]


def fit(preset: Preset, build: Draft) -> Fitted:
    """`build` is the form's draft, or the values of a build whose steps all have names."""
    attacks = _attacks([build, *build.get("features", [])])
    main = _main_weapon(preset, attacks)
    facts = _facts(main, attacks, _attacks([build]))
    copied = _FROM_THE_WIELDER + (_FROM_THE_WEAPON if preset.same_weapon else ())
    wielded = {"count": "1"} | {field: main[field] for field in copied if main.get(field)}
    feature = {
        "label": str(preset.label),
        "enabled": True,
        "edition": preset.edition,
        "note": str(preset.note),
        "steps": [wielded | _filled(preset.step, facts)] if preset.step else [],
        "triggers": [_filled(preset.trigger, facts)] if preset.trigger else [],
        "changes": _changes(preset, attacks, facts),
    }
    return Fitted(feature, None if main is _STAND_IN else _reference(main))
