"""Switching a character's features off, and what depends on the table."""

from django.http import QueryDict

from calculator.catalog.names.characters import NAMES, description_of, name_of
from calculator.forms.drawers import Drawer
from calculator.forms.fields import Choices
from calculator.forms.groups import Group
from calculator.forms.parts import Binding, Bound, Draft, join
from calculator.games.dnd5e.form.fields import DefaultedPercent, DefaultedWhole
from calculator.games.dnd5e.form.outline import HIGHEST_LEVEL, character_in, level_in
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.dnd5e.character.advancement import traits_at
from rules.dnd5e.character.model import Character
from rules.dnd5e.character.spells.spell import HIGHEST_SLOT

_MOST_POSTED = 300


def _first_levels(character: Character) -> dict[str, int]:
    found: dict[str, int] = {}
    for level in range(1, HIGHEST_LEVEL + 1):
        for had in traits_at(character, level):
            if description_of(had.trait.key) or had.trait.effects:
                found.setdefault(had.trait.key, level)
    return found | {pick.spell: pick.from_level for pick in character.spells if pick.spell not in found}


class _Off(Choices):
    """A ticked box is a feature that is on. The page lists every key, and those without a tick are off."""

    template = "dnd5e/form.html#switches"

    def __init__(self) -> None:
        super().__init__("off", _("Switched off"), ())

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        ticked = set(post.getlist(join(path, "_on")))
        listed = dict.fromkeys(post.getlist(join(path, self.name))[:_MOST_POSTED])
        draft[self.name] = [key for key in listed if key not in ticked]

    def in_words(self, draft: Draft, root: Draft) -> str:
        return ", ".join(map(name_of, self.chosen(draft)))

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        def boxes() -> list[tuple[str, str, str, int]]:
            levels = _first_levels(character_in(binding))
            levels |= {key: 1 for key in self.chosen(draft) if key not in levels}
            return [(key, name_of(key), description_of(key), level) for key, level in levels.items()]

        context = {"boxes": boxes, "ticks": join(path, "_on"), "level": level_in(binding.root)}
        return Bound(self, join(path, self.name), draft, binding, context=context)


def _says(character: Draft) -> str:
    off = ", ".join(map(name_of, character["off"]))
    return gettext("Off: %(names)s") % {"names": off} if off else gettext("all switched on")


SWITCHES = Drawer(
    "features", _("Features"), [_Off()], hint=_("Untick one to see the figures without it."), says=_says
)
TABLE = Drawer(
    "table",
    _("At your table"),
    [
        DefaultedWhole("enemies", _("Enemies that an area catches"), "1", width="wide"),
        DefaultedPercent(
            "reaction_chance", _("Chance of a reaction attack each round, in percent"), "0", width="full"
        ),
        DefaultedPercent(
            "surprise_chance", _("Chance of surprise (2024: of acting first), in percent"), "0", width="full"
        ),
        DefaultedPercent(
            "kill_chance", _("Chance of dropping a creature each turn, in percent"), "0", width="full"
        ),
        DefaultedPercent(
            "moves_chance", _("Chance that a Booming Blade’s target moves, in percent"), "0", width="full"
        ),
        Drawer(
            "slots",
            _("Slots kept back for other spells"),
            [
                Group(
                    "slots_kept",
                    [
                        DefaultedWhole(str(level), NAMES[f"slot-{level}"], placeholder="0")
                        for level in range(1, HIGHEST_SLOT + 1)
                    ],
                    label=_("Kept back"),
                )
            ],
        ),
    ],
    hint=_("To cast a spell before the fight, open that spell."),
)
