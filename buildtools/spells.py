"""The SRD's damaging spells. The source's tables are mended from each spell's own description."""

from buildtools.source import Record, names, russian, srd

# Listed with damage, but it falls on the caster, rides on a weapon's hit, or is not damage at all.
LEFT_OUT = {"branding-smite", "dimension-door", "divine-favor", "sleep"}

CANTRIP_LEVELS = (1, 5, 11, 17)


def rising(level: int, formula: str, *dice: int, step: int = 1) -> dict[int, str]:
    """`formula` at every slot from `level`, with each `{}` gaining `step` dice a slot."""
    return {
        slot: formula.format(*(count + step * (slot - level) for count in dice)) for slot in range(level, 10)
    }


def save(ability: str, on_success: str = "half") -> Record:
    return {"kind": "save", "ability": ability, "on_success": on_success}


AUTO = {"kind": "auto", "ability": None, "on_success": None}

MENDS: dict[str, Record] = {
    "acid-arrow": {"damage": rising(2, "{}d4+{}d4", 4, 2), "miss_damage": rising(2, "{}d4/2", 4)},
    "arcane-hand": {"kind": "attack", "damage": rising(5, "{}d8", 4, step=2), "damage_type": "force"},
    "call-lightning": save("dex"),
    "disintegrate": {"damage": rising(6, "{}d6+40", 10, step=3)},
    "eldritch-blast": {"damage": {1: "1d10"}, "count": dict(zip(CANTRIP_LEVELS, (1, 2, 3, 4), strict=True))},
    "feeblemind": AUTO,
    "flame-blade": {"kind": "attack"},
    "flame-strike": {"damage": rising(5, "{}d6[fire]+4d6[radiant]", 4)},
    "flaming-sphere": save("dex"),
    "freezing-sphere": {"damage": rising(6, "{}d6", 10)},
    "heat-metal": AUTO,
    "hellish-rebuke": {"damage": rising(1, "{}d10", 2)},
    "ice-storm": {"damage": rising(4, "{}d8[bludgeoning]+4d6[cold]", 2)},
    "magic-missile": {"count": {slot: slot + 2 for slot in range(1, 10)}},
    "meteor-swarm": {"damage": {9: "20d6[fire]+20d6[bludgeoning]"}},
    "phantasmal-killer": {"damage": rising(4, "{}d10", 4)},
    "prismatic-spray": {**save("dex"), "damage_type": "fire"},
    "prismatic-wall": {**save("dex"), "damage": {9: "10d6"}, "damage_type": "fire"},
    "scorching-ray": {"kind": "attack", "ranged": True, "count": {slot: slot + 1 for slot in range(2, 10)}},
    "spike-growth": {"damage": {2: "2d4"}, "damage_type": "piercing"},
    "spirit-guardians": {**save("wis"), "damage": rising(3, "{}d8", 3), "damage_type": "radiant"},
    "wall-of-fire": {"damage": rising(4, "{}d8", 5)},
    "weird": {"damage": {9: "4d10"}, "damage_type": "psychic"},
}


def _as_listed(spell: Record) -> Record:
    damage = spell.get("damage", {})
    table = damage.get("damage_at_slot_level") or damage.get("damage_at_character_level", {})
    if "attack_type" in spell:
        roll: Record = {"kind": "attack", "ranged": spell["attack_type"] == "ranged"}
    elif "dc" in spell:
        roll = save(spell["dc"]["dc_type"]["index"], spell["dc"]["dc_success"])
    else:
        roll = AUTO
    return {
        **roll,
        "level": spell["level"],
        "damage": {int(level): formula.replace(" ", "") for level, formula in table.items()},
        "damage_type": damage.get("damage_type", {}).get("index"),
    }


def spells() -> list[Record]:
    translations = russian("spells")
    return [
        names(spell["name"], translations[spell["name"]]) | _as_listed(spell) | MENDS.get(spell["index"], {})
        for spell in srd("spells")
        if ("damage" in spell or spell["index"] in MENDS) and spell["index"] not in LEFT_OUT
    ]
