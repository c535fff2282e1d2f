"""The six scores. A build holds them as at level 1, and a player often knows them only as they are now."""

from dataclasses import dataclass

from django.http import QueryDict

from calculator.catalog.names.characters import NAMES, name_of
from calculator.display.words import Words
from calculator.forms.fields import Whole
from calculator.forms.groups import Group
from calculator.forms.parts import Binding, Bound, Draft, join
from calculator.games.dnd5e.form.outline import character_in, level_in
from calculator.games.dnd5e.words import ABILITIES
from rules.dnd5e.character.advancement import Had, score_parts, traits_at
from rules.dnd5e.character.model import Character
from rules.dnd5e.fields import Ability

# Those that the button has worked back to level 1, as `dex:16`. It is not offered for them again.
_WORKED_BACK = "_worked_back"


@dataclass(frozen=True)
class _Score:
    ability: str
    name: Words
    typed: int
    now: int
    rises: str
    is_worked_back: bool
    # The score at level 1 that grows to the typed number, if one is to be offered.
    start: int | None


def _start_for(character: Character, level: int, had: list[Had], ability: Ability, wanted: int) -> int | None:
    """Searched for, since an increase stops at a limit and an item sets a score."""
    for start in range(wanted - 1, 0, -1):
        lower = character.model_copy(update={"abilities": {ability: start}})
        if sum(value for _source, value in score_parts(lower, level, had)[ability]) == wanted:
            return start
    return None


def _scores(bound: Bound) -> dict[str, _Score]:
    character, level = character_in(bound.binding), level_in(bound.binding.root)
    if "abilities" not in character.model_fields_set:
        return {}
    found, had = dict[str, _Score](), list(traits_at(character, level))
    for ability, parts in score_parts(character, level, had).items():
        (_base, typed), *later = parts
        rises: dict[str, int] = {}
        for source, value in later:
            rises[source] = rises.get(source, 0) + value
        words = ", ".join(f"{name_of(source)} +{value}" for source, value in rises.items())
        is_done = f"{ability}:{typed}" in bound.context["worked_back"]
        start = _start_for(character, level, had, ability, typed) if rises and not is_done else None
        now = typed + sum(rises.values())
        found[ability] = _Score(ability, ABILITIES[ability], typed, now, words, is_done, start)
    return found


class Scores(Group):
    """Typed as they are at level 1, each with what it has grown to."""

    template = "dnd5e/form.html#scores"
    live = True

    def __init__(self) -> None:
        super().__init__("abilities", [Whole(name, NAMES[name]) for name in ABILITIES])

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        super().collect(post, path, draft)
        draft[_WORKED_BACK] = post.getlist(join(path, _WORKED_BACK))

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        bound = super().bind(draft, path, binding)
        bound.context = {
            "level": level_in(binding.root),
            "scores": lambda: _scores(bound),
            "usual": lambda: binding.memo["usual"]()[self.name],
            "worked_back": draft.setdefault(_WORKED_BACK, []),
            "memo": join(path, _WORKED_BACK),
        }
        return bound

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        """`now` takes the number typed for an ability as its score at the present level."""
        if verb == "now" and (score := _scores(bound).get(argument)) and score.start:
            bound.scope[argument] = str(score.start)
            bound.context["worked_back"].append(f"{argument}:{score.start}")
