"""Fields in which one part names another: a pool, a feature or an option, the character's among them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from calculator.catalog.names.characters import label
from calculator.display.words import Words
from calculator.forms.fields import Choice
from calculator.forms.parts import Binding, Bound, Draft, Entry, Part, Reading, Values
from calculator.games.dnd5e.form.cards import ByName
from calculator.games.dnd5e.form.fields import LEVELS, DefaultedWhole, Ticks
from calculator.games.dnd5e.form.handles import names_by_handle, present_names
from calculator.games.dnd5e.form.outline import character_in, is_character, level_in
from calculator.translating import gettext_lazy as _
from rules.dnd5e import Build
from rules.dnd5e.character.expansion import expand
from rules.errors import RuleError

_BUILT_IN_POOLS = {"action": _("Action"), "bonus_action": _("Bonus action"), "reaction": _("Reaction")}


def _character(binding: Binding) -> Build | None:
    """The character's own parts at its level."""
    if "expanded" not in binding.memo:
        binding.memo["expanded"] = None
        if is_character(binding.root):
            with suppress(ValidationError, RuleError):
                build = Build(level=level_in(binding.root), character=character_in(binding))
                binding.memo["expanded"] = expand(build).build
    expanded: Build | None = binding.memo["expanded"]
    return expanded


def _given_pools(binding: Binding) -> dict[str, Words]:
    given = character.pools if (character := _character(binding)) else {}
    return {**_BUILT_IN_POOLS, **{key: label(key) for key in given}}


def _given_features(binding: Binding) -> dict[str, Words]:
    given = character.features if (character := _character(binding)) else ()
    return {each.label: label(each.label) for each in given}


def _given_conditions(binding: Binding) -> dict[str, Words]:
    given = character.options if (character := _character(binding)) else ()
    return {each.name: label(each.name) for each in given} | _given_features(binding)


@dataclass(frozen=True)
class Names:
    """What a field may name: those that the rules give, and the rows of the form's `lists`."""

    given: Callable[[Binding], dict[str, Words]]
    lists: tuple[str, ...]

    def labels(self, binding: Binding) -> dict[str, Words]:
        typed = names_by_handle(binding.root, self.lists)
        return self.given(binding) | {handle: " / ".join(names) for handle, names in typed.items()}

    def present(self, root: Draft, held: Iterable[str]) -> list[str]:
        return [name for each in held for name in present_names(root, self.lists, each)]


_POOLS = Names(_given_pools, ("pools",))
FEATURES = Names(_given_features, ("features",))
_CONDITIONS = Names(_given_conditions, ("options", "features"))


class Mention(Choice):
    """Its list follows the typing of those names, and so does what it gives."""

    def __init__(self, name: str, label: Words, names: Names, **settings: Any) -> None:
        super().__init__(name, label, (), **settings)
        self.known = names
        self.live = True

    def is_blank(self, draft: Draft) -> bool:
        return not self.chosen(draft)

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        super().read(draft, values, path, value_path, reading)
        if self.name in values:
            values[self.name] = self.known.present(reading.root, [values[self.name]])[0]

    def in_words(self, draft: Draft, root: Draft) -> str:
        names = self.known.present(root, self.chosen(draft))
        return ", ".join(str(_BUILT_IN_POOLS.get(name, name)) for name in names)

    def labels(self, bound: Bound) -> dict[str, Words]:
        return {"": "—", **self.known.labels(bound.binding)}


class Mentions(Ticks, Mention):
    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        super().read(draft, values, path, value_path, reading)
        values[self.name] = self.known.present(reading.root, values[self.name])

    def labels(self, bound: Bound) -> dict[str, Words]:
        return self.known.labels(bound.binding)


class Amounts(ByName):
    """Pools, and how much of each."""

    template = "dnd5e/form.html#amounts"

    def __init__(self, name: str, noun: Words, add: Words) -> None:
        fields = [Mention("name", noun, _POOLS), DefaultedWhole("amount", _("How many"), "1")]
        super().__init__(name, noun, fields, only="amount", limit=10, adds=[(add, dict)])

    def _named(self, draft: Draft, root: Draft) -> list[Draft]:
        return [row | {"name": _POOLS.present(root, [row["name"]])[0]} for row in draft.get(self.name, [])]

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        return super().describe({self.name: self._named(draft, root)}, path, prefix, root)

    def listed(self, draft: Draft, root: Draft) -> str:
        """`Action, Ki ×2`."""
        named = self._named(draft, root)
        rows = [(_BUILT_IN_POOLS.get(row["name"], row["name"]), row["amount"]) for row in named]
        return ", ".join(f"{name} ×{amount}" if amount else str(name) for name, amount in rows if name)


SPENDS = Amounts("spends", _("Spends"), _("Add a cost"))
SPENDS_ONE_OF = Mentions("spends_one_of", _("Also spends one use of any of these"), _POOLS)
STARTS = Mention("starts", _("Starts the feature"), FEATURES, width="wide")
CONDITIONS: tuple[Part, ...] = (
    Mentions("needs", _("Only after or during one of these"), _CONDITIONS),
    Mentions("unless", _("Not after or during any of these"), _CONDITIONS),
    *LEVELS,
)
