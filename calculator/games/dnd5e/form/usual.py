"""The usual character of a class, and how a draft follows it to another class.

Whatever still is as the old class had it becomes the new one's. Whatever the player changed stays.
"""

from collections import Counter
from collections.abc import Callable, Hashable

from calculator.forms.parts import Draft
from calculator.games.dnd5e.form.outline import HIGHEST_LEVEL, as_level, edition_of
from rules.dnd5e.character.book import BOOKS, OTHER
from rules.dnd5e.character.defaults import usual_character, usual_subclass
from rules.dnd5e.character.model import Character, ClassLevels
from rules.dnd5e.character.weapons import UNARMED, WEAPONS

LISTS = ("weapons", "picks", "spells")
_WORN = ("armour", "shield")
_MOST_CLASSES = 20


def signature(character: Draft) -> str:
    """All that the usual character depends on: `2014 paladin:6:devotion sorcerer:20:`."""
    classes = (f"{row['class']}:{row['levels']}:{row['subclass']}" for row in character["classes"])
    return " ".join([edition_of(character), *classes])


def usual_of(signed: str) -> Character:
    """`signed` is unchecked text, and what it gets wrong is passed over."""
    rules, *entries = signed.split(" ")
    book, classes = BOOKS[edition_of({"rules": rules})], []
    for entry in entries[:_MOST_CLASSES] or [""]:
        key, levels, subclass, *_more = f"{entry}::".split(":")
        key = key if key in book.classes else OTHER.key
        known = subclass if subclass in book.subclasses[key] else None
        written = {"class": key, "levels": as_level(levels, HIGHEST_LEVEL), "subclass": known}
        classes.append(ClassLevels.model_validate(written))
    return usual_character(book.edition, tuple(classes))


def fit_subclasses(character: Draft, was: str) -> None:
    """A class that is new, or whose subclass this edition lacks, takes its usual one."""
    book, had = BOOKS[edition_of(character)], {entry.class_ for entry in usual_of(was).classes}
    for row in character["classes"]:
        if (own := book.subclasses.get(row["class"])) is not None:
            fits = row["subclass"] in own if row["subclass"] else row["class"] in had
            if not fits:
                earlier = (each["subclass"] for each in character["classes"] if each["subclass"] in own)
                row["subclass"] = next(earlier, usual_subclass(book.edition, row["class"]) or "")


def _content(row: Draft) -> Draft:
    return {name: held for name, held in row.items() if not name.startswith("_")}


def lacking(rows: list[Draft], others: list[Draft]) -> list[Draft]:
    contents = list(map(_content, others))
    return [row for row in rows if _content(row) not in contents]


def _differ(rows: list[Draft], others: list[Draft]) -> bool:
    """But for their order."""
    return rows != others and bool(lacking(rows, others) or lacking(others, rows))


def own_rows(character: Draft, usual: Draft, name: str) -> list[Draft]:
    return lacking(character[name], usual[name])


def own_parts(character: Draft, usual: Draft) -> list[str]:
    """The names of the parts that differ from the usual ones."""
    lists = [name for name in LISTS if _differ(character[name], usual[name])]
    scores = ["abilities"] * (character["abilities"] != usual["abilities"])
    return scores + lists + ["armour"] * any(character[name] != usual[name] for name in _WORN)


def take_usual(character: Draft, usual: Draft) -> None:
    character.update({name: usual[name] for name in ("abilities", *LISTS, *_WORN)})


def _merged(
    rows: list[Draft], old: list[Draft], new: list[Draft], place: Callable[[Draft], Hashable]
) -> list[Draft]:
    """Each row of the player's ousts one new row in the same place. What was removed stays out."""
    own = lacking(rows, old)
    taken, kept = Counter(map(place, own)), []
    for row in new:
        taken[place(row)] -= 1
        if taken[place(row)] < 0:
            kept.append(row)
    return lacking(kept, lacking(old, rows)) + own


def follow(character: Draft, old: Draft, new: Draft) -> None:
    """From the usual character `old` to the usual character `new`."""
    for name, score in character["abilities"].items():
        if score == old["abilities"][name]:
            character["abilities"][name] = new["abilities"][name]
    character.update({name: new[name] for name in _WORN if character[name] == old[name]})
    known = BOOKS[edition_of(character)].picks

    def room(pick: Draft) -> Hashable:
        return pick["level"], known[pick["take"]].kind if pick["take"] in known else "feat"

    taken = {pick["take"] for pick in own_rows(character, old, "picks")} - {""}
    picks = _merged(
        character["picks"], old["picks"], [p for p in new["picks"] if p["take"] not in taken], room
    )
    character["picks"] = sorted(picks, key=lambda pick: as_level(pick["level"]))
    character["spells"] = _merged(character["spells"], old["spells"], new["spells"], lambda row: row["spell"])
    if not own_rows(character, old, "weapons"):
        character["weapons"] = new["weapons"]


def drop_unknown(character: Draft) -> list[str]:
    """Removes what the character's edition does not have, and gives its keys."""
    book, dropped = BOOKS[edition_of(character)], []
    weapons = {"", UNARMED.key, *WEAPONS[book.edition]}
    known = {
        "weapons": ("weapon", weapons),
        "picks": ("take", {"", *book.picks}),
        "spells": ("spell", set(book.spells)),
    }
    for name, (field, keys) in known.items():
        dropped += [row[field] for row in character[name] if row[field] not in keys]
        character[name] = [row for row in character[name] if row[field] in keys]
    return dropped
