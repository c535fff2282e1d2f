"""The SRD's monsters, as targets. Defences stay in the stat block's words: the catalogue reads those."""

from buildtools.source import Record, names, russian, srd

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")

# The source leaves out the basilisk's natural armour, and the fanatic's 22 is not the average of its 6d8+6.
MENDS: dict[str, Record] = {"Basilisk": {"ac": 15}, "Cult Fanatic": {"hp": 33}}


def _name(monster: Record) -> str | None:
    """A shapechanger is listed once a form. Keep its own, and a hybrid form, whose armour differs."""
    name, _, form = str(monster["name"]).partition(", ")
    if form in ("", "Human Form", "Vampire Form"):
        return name
    return (
        f"{name} (Hybrid)" if form == "Hybrid Form" and name in ("Werebear", "Wereboar", "Werewolf") else None
    )


def _saves(monster: Record) -> dict[str, int]:
    trained = {entry["proficiency"]["index"]: entry["value"] for entry in monster["proficiencies"]}
    return {
        ability[:3]: trained.get(f"saving-throw-{ability[:3]}", (monster[ability] - 10) // 2)
        for ability in ABILITIES
    }


def _armour_class(monster: Record) -> int:
    """With its shield, but without a spell or a condition."""
    return max(int(ac["value"]) for ac in monster["armor_class"] if ac["type"] not in ("spell", "condition"))


def monsters() -> list[Record]:
    translations = russian("monsters")
    found = []
    for monster in srd("monsters"):
        if (name := _name(monster)) is None:
            continue
        traits = {trait["name"]: trait for trait in monster.get("special_abilities", [])}
        listed = {
            **names(name, translations[name]),
            "edition": "2014",
            "cr": str(monster["challenge_rating"]),
            "ac": _armour_class(monster),
            "hp": monster["hit_points"],
            "saves": _saves(monster),
            "resistances": "; ".join(monster["damage_resistances"]),
            "immunities": "; ".join(monster["damage_immunities"]),
            "vulnerabilities": "; ".join(monster["damage_vulnerabilities"]),
            "magic_resistance": "Magic Resistance" in traits,
            "legendary_resistance": traits.get("Legendary Resistance", {}).get("usage", {}).get("times", 0),
            "evasion": "Evasion" in traits,
            "prone_immune": any(state["index"] == "prone" for state in monster["condition_immunities"]),
        }
        found.append(listed | MENDS.get(name, {}))
    return found
