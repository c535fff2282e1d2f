"""Feats, increases, styles and the like, listed by the level at which each is taken."""

from collections.abc import Iterable
from typing import Any

from calculator.catalog.names.characters import KIND_NAMES, NAMES, description_of, name_of
from calculator.display.words import Words
from calculator.forms.drawers import OPEN
from calculator.forms.fields import Hidden, Whole
from calculator.forms.groups import Group
from calculator.forms.parts import Binding, Bound, Draft, Values
from calculator.forms.readouts import Readout
from calculator.games.dnd5e.form.fields import TO_LEVEL, Keyed, Memo
from calculator.games.dnd5e.form.lines import Lines
from calculator.games.dnd5e.form.outline import as_level, book_of, character_in, level_in
from calculator.games.dnd5e.words import ABILITIES
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.dnd5e.character.advancement import scores_at
from rules.dnd5e.character.book import BOOKS
from rules.dnd5e.character.choices import Slot, legal_picks, pick_slots
from rules.dnd5e.character.legality import INCREASE, STARTING_FEAT
from rules.dnd5e.character.model import Character, Pick
from rules.dnd5e.character.traits import MOST_SCORE

# What a row's increase and choice were filled in for.
FILLED_FOR = "_for"


def slots_in(binding: Binding) -> list[Slot]:
    """None while a row has a mistake in it."""
    character = character_in(binding)
    if len(character.picks) != len(binding.root["character"]["picks"]):
        return []
    if "slots" not in binding.memo:
        binding.memo["slots"] = pick_slots(character)
    slots: list[Slot] = binding.memo["slots"]
    return slots


def _slot_of(field: Bound) -> Slot | None:
    rows = field.binding.root["character"]["picks"]
    filled = (slot for slot in slots_in(field.binding) if slot.pick is not None)
    return next((slot for slot in filled if rows[slot.pick or 0] is field.scope), None)


def pick_title(row: Draft) -> str:
    """`Piercer, Dexterity +1`."""
    choice = f" ({name_of(row['choice'])})" if row["choice"] else ""
    taken = [f"{name_of(row['take'])}{choice}"] if row["take"] else []
    raised = [f"{ABILITIES[name]} +{by.lstrip('+')}" for name, by in row["increase"].items() if by]
    return ", ".join(taken + raised) or gettext("Nothing")


def room_name(slot: Slot) -> Words:
    if slot.room.source == STARTING_FEAT or slot.room.among:
        return name_of(slot.room.source)
    return KIND_NAMES[slot.room.kind]


def usual_way(character: Character, index: int | None, level: int, take: str | None) -> Values:
    """The pick of `take`, or of an increase alone, raising the best score that may still rise.

    It stands in place of `character.picks[index]`.
    """
    others = tuple(pick for at, pick in enumerate(character.picks) if at != index)
    scores = scores_at(character.model_copy(update={"picks": others}), level)
    pickable = BOOKS[character.rules].picks.get(take or "")
    allowed, most = (pickable.increases, pickable.up_to) if pickable else (tuple(scores), MOST_SCORE)
    best = sorted((name for name in allowed if scores[name] < most), key=lambda name: -scores[name])
    if pickable is None:
        is_odd = bool(best) and scores[best[0]] % 2
        increase = dict.fromkeys(best[:2], 1) if is_odd else dict.fromkeys(best[:1], INCREASE)
        return {"level": level, "increase": increase}
    choice = next(iter([name for name in best if name in pickable.choices] or pickable.choices), None)
    return {"level": level, "take": take, "choice": choice, "increase": dict.fromkeys(best[:1], 1)}


class _Take(Keyed):
    """What the rules allow in the row's slot. A row without one is offered all of its kind."""

    def __init__(self) -> None:
        super().__init__(
            "take", _("What to take"), self._fitting, none=_("Raise scores"), redraws=True, width="full"
        )

    def _fitting(self, bound: Bound) -> Iterable[str]:
        if slot := _slot_of(bound):
            return [pick.take for pick in legal_picks(character_in(bound.binding), slot) if pick.take]
        picks = book_of(bound.binding.root).picks
        kind = picks[bound.scope["take"]].kind if bound.scope["take"] in picks else "feat"
        return [key for key, pickable in picks.items() if pickable.kind == kind]

    def labels(self, bound: Bound) -> dict[str, Words]:
        labels, slot = super().labels(bound), _slot_of(bound)
        if slot and bound.scope["take"] and not slot.room.takes(None, book_of(bound.binding.root).edition):
            del labels[""]
        return labels


def _choices(row: Draft, root: Draft) -> tuple[str, ...]:
    pickable = book_of(root).picks.get(row["take"])
    return pickable.choices if pickable else ()


class _Choice(Keyed):
    def __init__(self) -> None:
        super().__init__(
            "choice", _("Its choice"), lambda bound: _choices(bound.scope, bound.binding.root), none="—"
        )

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        has_choice = draft["choice"] or _choices(draft, binding.root)
        bind = super().bind if has_choice else Hidden(self.name).bind
        return bind(draft, path, binding)


class _Increase(Group):
    template = "dnd5e/form.html#increase"

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        bound = super().bind(draft, path, binding)
        pickable = book_of(binding.root).picks.get(draft["take"])
        bound.context["raises"] = not pickable or bool(pickable.increases) or not self.is_blank(draft)
        return bound


def _about(row: Draft, root: Draft) -> Words:
    return description_of(row["take"])


class _Picks(Lines):
    template = "dnd5e/form.html#picks"

    def __init__(self) -> None:
        fields = [
            Memo(FILLED_FOR),
            _Take(),
            Readout("about", text=_about),
            _Choice(),
            _Increase("increase", [Whole(name, NAMES[name], width="sixth") for name in ABILITIES]),
            Whole("level", _("From level"), required=True),
            TO_LEVEL,
        ]
        titled = ("take", "choice", "increase", "level")
        super().__init__("picks", _("Pick"), pick_title, fields, titled=titled, limit=60, adds=[])

    def new_row(self, pick: Values) -> Draft:
        return self.row.draft({**pick, FILLED_FOR: pick.get("take")})

    def write(self, values: Values, draft: Draft) -> None:
        draft[self.name] = [self.new_row(pick) for pick in values.get(self.name, ())]

    def heading(self, row: Draft) -> str:
        return gettext("Pick at level %(level)s") % {"level": row["level"]}

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        bound = super().bind(draft, path, binding)
        bound.context |= {"level": level_in(binding.root), "lines": lambda: self._lines(bound)}
        return bound

    def _lines(self, bound: Bound) -> list[dict[str, Any]]:
        """The rows and the empty slots, earliest first."""
        slots = slots_in(bound.binding)
        filled = {slot.pick: str(room_name(slot)) for slot in slots if slot.pick is not None}
        rows = [
            {"level": as_level(row.scope["level"]), "index": index, "row": row, "room": filled.get(index, "")}
            for index, row in enumerate(bound.children)
        ]
        empty = {
            (slot.level, slot.room): {"level": slot.level, "index": index, "room": str(room_name(slot))}
            for index, slot in enumerate(slots)
            if slot.pick is None and not bound.context["full"]
        }
        return sorted([*rows, *empty.values()], key=lambda line: line["level"])

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        """`fill` opens an empty slot, on the first thing that it may hold."""
        rows, character = bound.scope[self.name], character_in(bound.binding)
        slot = {str(at): slot for at, slot in enumerate(slots_in(bound.binding))}.get(argument)
        if verb != "fill":
            super().act(bound, verb, argument)
        elif slot and slot.pick is None and len(rows) < self.limit:
            first = next(iter(legal_picks(character, slot)), Pick())
            rows.append(self.new_row(usual_way(character, None, slot.level, first.take)) | {"_edit": OPEN})


PICKS = _Picks()
