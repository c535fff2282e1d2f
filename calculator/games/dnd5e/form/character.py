"""The character's part of the form. A typed build has none: its list of classes is empty."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache

from django.http import QueryDict

from calculator.catalog.names.characters import name_of
from calculator.forms.groups import Group, Section
from calculator.forms.parts import Binding, Bound, Draft, Entry, Part, Reading, Values, join
from calculator.games.dnd5e.form import equipment, finders, usual
from calculator.games.dnd5e.form.classes import RULES, Classes
from calculator.games.dnd5e.form.fields import Memo
from calculator.games.dnd5e.form.lines import Lines
from calculator.games.dnd5e.form.outline import as_level, is_character, sound_part
from calculator.games.dnd5e.form.picks import FILLED_FOR, PICKS, usual_way
from calculator.games.dnd5e.form.scores import Scores
from calculator.games.dnd5e.form.switches import SWITCHES, TABLE
from calculator.translating import gettext_lazy as _
from rules.dnd5e.character.model import Carried, Character, Pick

_PARTS = {
    "abilities": _("scores"),
    "weapons": _("weapons"),
    "picks": _("picks"),
    "spells": _("spells"),
    "armour": _("armour"),
}
_DROPPED = "_dropped"


class _Own(Part):
    """Says what the player has changed, and offers the usual in its place."""

    template = "dnd5e/form.html#own"
    name = "_own"
    live = True

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        def parts() -> list[str]:
            return [str(_PARTS[name]) for name in usual.own_parts(draft, binding.memo["usual"]())]

        return Bound(self, join(path, self.name), draft, binding, context={"parts": parts})

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        if verb == "usual":
            usual.take_usual(bound.scope, CHARACTER.usual(bound.scope[FILLED_FOR]))


class _Character(Group):
    """It is drawn by the section that holds it and the level."""

    def __init__(self) -> None:
        children = [
            Section("who", "", [Memo(FILLED_FOR), Classes(), RULES]),
            Scores(),
            _Own(),
            Section("weapons", _("Weapons"), [equipment.WEAPON_LINES, finders.WEAPON_FINDER]),
            Section("picks", _("Feats and other picks"), [PICKS, finders.PICK_FINDER]),
            Section("spells", _("Spells"), [equipment.SPELL_LINES, finders.SPELL_FINDER]),
            SWITCHES,
            equipment.ARMOUR_AND_ITEMS,
            TABLE,
            equipment.SHEET_NUMBERS,
        ]
        super().__init__("character", children)

    def draft(self, values: Values) -> Draft:
        if not values:
            return {}
        draft = super().draft(values)
        return draft | {FILLED_FOR: usual.signature(draft)}

    def usual(self, signed: str) -> Draft:
        return self.draft(usual.usual_of(signed).model_dump(mode="json"))

    def _sound(self, draft: Draft) -> Character:
        return sound_part(self.values(draft, Reading(draft)))

    def posted(self, post: QueryDict, path: str = "") -> Draft:
        """With the parts that follow a choice filled in for it, whichever request brought the choice."""
        if not post.getlist(join(path, "classes._row")):
            return {}
        draft = super().posted(post, path)
        if (was := draft[FILLED_FOR]) != usual.signature(draft):
            usual.fit_subclasses(draft, was)
            draft[FILLED_FOR] = usual.signature(draft)
            usual.follow(draft, self.usual(was), self.usual(draft[FILLED_FOR]))
            draft[_DROPPED] = [name_of(key) for key in usual.drop_unknown(draft)]
        self._fill_picks(draft)
        return draft

    def _fill_picks(self, draft: Draft) -> None:
        """The increase and the choice of what a row held before do not suit what it holds now."""
        changed = {at: row for at, row in enumerate(draft["picks"]) if row["take"] != row[FILLED_FOR]}
        for row in changed.values():
            row.update(choice="", increase=dict.fromkeys(row["increase"], ""))
        character = cache(lambda: self._sound(draft))
        for index, row in changed.items():
            way = PICKS.new_row(usual_way(character(), index, as_level(row["level"]), row["take"]))
            row.update({"choice": way["choice"], "increase": way["increase"], FILLED_FOR: row["take"]})

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        if is_character(draft):
            super().read(draft, values, path, value_path, reading)

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        return super().describe(draft, path, prefix, root) if is_character(draft) else iter(())

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        own = draft[self.name]
        if not own:
            return Bound(self, self.name, own, binding)
        known = binding.inputs and binding.inputs.character
        binding.memo["character"] = cache(lambda: known or self._sound(own))
        binding.memo["usual"] = lambda: _usual_to_read(own[FILLED_FOR])
        bound = super().bind(draft, path, binding)
        bound.context["dropped"] = own.get(_DROPPED)
        return bound

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        """For the buttons among the results: `off` and `on` with a key, and `put` with a row."""
        if not bound.scope:
            return
        if verb in ("on", "off"):
            others = [key for key in bound.scope["off"] if key != argument]
            bound.scope["off"] = others + [argument[:60]] * (verb == "off")
        elif verb == "put":
            with suppress(ValueError, TypeError, KeyError, RecursionError):
                self._put(bound.scope, **json.loads(argument))

    def _put(self, draft: Draft, **order: object) -> None:
        """`row` replaces the one at `index` of `list`, or with no index is added to it."""
        lines: Lines
        if order["list"] == PICKS.name:
            lines, row = PICKS, PICKS.new_row(Pick.model_validate(order["row"]).model_dump())
        else:
            lines = equipment.WEAPON_LINES
            row = lines.row.draft(Carried.model_validate(order["row"]).model_dump())
        rows, index = draft[lines.name], order.get("index")
        if isinstance(index, int) and 0 <= index < len(rows):
            rows[index] = row
        elif len(rows) < lines.limit and usual.lacking([row], rows):
            rows.append(row)


CHARACTER = _Character()
# Its drafts are shared between requests, so none may become part of a form's.
_usual_to_read = lru_cache(maxsize=128)(CHARACTER.usual)
