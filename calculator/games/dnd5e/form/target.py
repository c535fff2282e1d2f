"""The target's part of the form, on the page and among a comparison's shared fields."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import pgettext_lazy

from calculator import catalog
from calculator.display.formulas.messages import DAMAGE_TYPE_NAMES
from calculator.display.words import Words
from calculator.forms.drawers import Drawer
from calculator.forms.fields import Choices, Hidden, Options, Text
from calculator.forms.groups import Group, Section
from calculator.forms.parts import Binding, Bound, Draft, Entry, Part, Reading, Values, join
from calculator.forms.pickers import Finder, Menu, Suggestion
from calculator.games.dnd5e.form.fields import DefaultedWhole, Select, Statistic, Tick
from calculator.games.dnd5e.form.outline import book_of
from calculator.games.dnd5e.words import ABILITIES, CONDITIONS, CREATURE_TYPES, ROLLS, WEAPON_TYPES
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _

TYPICAL_AC = "@typical_ac"
TYPICAL_SAVE = "@typical_save"
TYPICAL: Values = {"ac": TYPICAL_AC, "saves": dict.fromkeys(ABILITIES, TYPICAL_SAVE)}
_RATING_WORDS = ("cr", "по", "оп")

# Stat blocks name the three weapon types together, so one tick stands for them.
_BUNDLES = {
    f"weapons:{condition}": [f"{kind}:{condition}" for kind in WEAPON_TYPES] for condition in CONDITIONS
}
_DEFENCES: dict[str, Words] = {
    "resistances": _("Resistances"),
    "immunities": _("Immunities"),
    "vulnerabilities": _("Vulnerabilities"),
}
_KINDS: dict[str, Words] = {**DAMAGE_TYPE_NAMES, "all": _("all damage")}
_CONDITIONAL = [f"{kind}:{condition}" for kind in _KINDS for condition in CONDITIONS]
_ORDER = {defence: index for index, defence in enumerate([*_KINDS, *_BUNDLES, *_CONDITIONAL])}


def _defence_label(defence: str) -> str:
    kind, _colon, condition = defence.partition(":")
    name = gettext("weapon damage") if kind == "weapons" else _KINDS[kind]
    return f"{name} ({CONDITIONS[condition]})" if condition else str(name)


class DefenceTicks(Choices):
    """Rare conditional defences get a box only while the target has them."""

    def __init__(self, name: str, label: Words) -> None:
        super().__init__(name, label, self._offered)

    def _offered(self, root: Draft) -> Options:
        chosen = root.get("target", {}).get(self.name, [])
        rare = [defence for defence in _CONDITIONAL if defence in chosen]
        return [(defence, _defence_label(defence)) for defence in [*_KINDS, *_BUNDLES, *rare]]

    def prepare_value(self, value: Any) -> list[str]:
        ticks = set(value)
        for bundle, parts in _BUNDLES.items():
            if ticks.issuperset(parts):
                ticks = ticks.difference(parts) | {bundle}
        return sorted(ticks, key=_ORDER.__getitem__)

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        super().read(draft, values, path, value_path, reading)
        values[self.name] = [part for tick in values[self.name] for part in _BUNDLES.get(tick, [tick])]


def _conditional_defences() -> list[tuple[Words, list[Suggestion]]]:
    labels = {defence: _defence_label(defence) for defence in _CONDITIONAL}
    return [
        (title, [Suggestion(f"{name} {defence}", label) for defence, label in labels.items()])
        for name, title in _DEFENCES.items()
    ]


def _add_defence(choice: str, target: Draft, root: Draft) -> None:
    name, defence = choice.split()
    target[name] = [*target[name], defence]


def _suggestion(key: str, monster: catalog.Monster) -> Suggestion:
    figures = gettext("AC %(ac)s, %(hp)s hp") % {"ac": monster.ac, "hp": monster.hp}
    rating = gettext("CR %(cr)s") % {"cr": monster.cr} if monster.cr else ""
    return Suggestion(key, monster.label, ", ".join(filter(None, [rating, figures, monster.edition])))


def _rating(text: str) -> str | None:
    """`5`, `CR 5` and `cr1/2` name a challenge rating."""
    bare = next((text[2:] for word in _RATING_WORDS if text.casefold().startswith(word)), text).strip()
    return bare if bare in catalog.CHALLENGE_RATINGS else None


def _find_monsters(text: str, binding: Binding) -> list[Suggestion]:
    """Of a monster that both editions have, the character's comes first."""
    edition = book_of(binding.root).edition
    if cr := _rating(text):
        return [_suggestion(f"cr {cr}", catalog.typical_target(cr, edition))]
    found = catalog.find_monsters(text)
    names = [monster.name for monster in found]
    found.sort(key=lambda monster: (names.index(monster.name), monster.edition != edition))
    return [_suggestion(monster.key, monster) for monster in found]


def _become(values: Values, target: Draft) -> None:
    target.update(TARGET.draft({**values, "save_roll": target["save_roll"]}))


def _pick_monster(key: str, picker: Bound) -> None:
    target, edition = picker.scope, book_of(picker.binding.root).edition
    if cr := _rating(key):
        _become(catalog.typical_target(cr, edition).target().model_dump() | {"monster": ""}, target)
    elif monster := catalog.monster(key):
        _become(monster.target().model_dump(), target)


class _Who(Part):
    """The monster that was picked, and what of it is not counted."""

    template = "dnd5e/form.html#monster"
    name = "_who"
    live = True

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        monster = catalog.monster(draft["monster"]) if draft.get("monster") else None
        kind = CREATURE_TYPES.get(draft.get("creature_type", ""))
        is_renamed = monster is None or draft["name"] not in (monster.name, monster.name_ru)
        context = {
            "name": draft.get("name", "") if is_renamed or monster is None else monster.label,
            "about": ", ".join(map(str, filter(None, [kind, draft.get("edition")]))),
            "left_out": [omission.sentence for omission in monster.left_out] if monster else [],
        }
        return Bound(self, join(path, self.name), draft, binding, context=context)

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        if verb == "typical":
            _become(TYPICAL, bound.scope)


class _ArmourClass(Statistic):
    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        text = draft.get(self.name) or gettext("typical for the level")
        yield Entry(join(path, self.name), f"{prefix}{self.label}", text)


class _Target(Group):
    """What is typical for the level is an empty field, so that nobody has to read an `@` name."""

    def from_values(self, values: Values) -> Values:
        saves = values.get("saves", {})
        typical = len(saves) == len(ABILITIES) and TYPICAL_SAVE in saves.values()
        return {
            **values,
            "ac": None if values.get("ac") == TYPICAL_AC else values.get("ac"),
            "saves": {name: bonus for name, bonus in saves.items() if not typical or bonus != TYPICAL_SAVE},
            "typical_saves": typical,
        }

    def to_values(self, values: Values) -> Values:
        if values.pop("typical_saves"):
            values["saves"] = TYPICAL["saves"] | values["saves"]
        return {"ac": TYPICAL_AC, **values}


def _target(title: Words) -> Group:
    saves = [Text(ability, label, width="narrow") for ability, label in ABILITIES.items()]
    kinds = {"": _("Not known"), **CREATURE_TYPES}
    fields: Sequence[Part] = [
        _Who(),
        _ArmourClass("ac", _("Armour Class"), placeholder=_("typical"), width="narrow"),
        Statistic("hp", _("Hit points"), placeholder=_("optional"), width="narrow"),
        Finder(
            "monster",
            _("Find a monster or a challenge rating"),
            _find_monsters,
            _pick_monster,
            placeholder=_("goblin, red dragon, CR 5"),
        ),
        Drawer(
            "saving",
            _("Saving throws"),
            [
                Group("saves", saves, label="" if title else _("Saving throw")),
                Tick("typical_saves", _("Typical for the level where empty"), width="full"),
                Select("save_roll", _("The target’s roll"), ROLLS),
                DefaultedWhole("legendary_resistance", _("Legendary Resistances"), "0", width="normal"),
                Tick("magic_resistance", _("Magic Resistance")),
                Tick("evasion", _("Has Evasion")),
            ],
            hint=_("The target’s bonuses. Dice are allowed: 5-1d4 is a +5 under Bane."),
        ),
        Drawer(
            "defences",
            _("Resistances and immunities"),
            [
                *(DefenceTicks(name, label) for name, label in _DEFENCES.items()),
                Menu(
                    "conditional", _("Add another conditional defence"), _conditional_defences, _add_defence
                ),
                Tick("prone_immune", _("Cannot be knocked prone")),
            ],
        ),
        Drawer(
            "kind",
            _("Name and creature type"),
            [
                Text("name", pgettext_lazy("of a monster", "Name"), width="wide"),
                Select("creature_type", _("Creature type"), kinds),
                Text("edition", _("Rules"), width="narrow"),
                Hidden("monster"),
            ],
            says=lambda target: "",
        ),
    ]
    return _Target("target", [Section("card", title, fields)], label=_("Target"))


TARGET = _target(_("Target"))
SHARED_TARGET = _target("")
