"""The features of a typed build: the rules' own by key, and those that the player writes."""

from calculator.catalog.names.characters import description_of, name_of
from calculator.display.words import Words
from calculator.forms.drawers import Drawer
from calculator.forms.fields import Hidden, Text
from calculator.forms.groups import Group, OneOf
from calculator.forms.parts import Binding, Bound, Draft, Part
from calculator.forms.pickers import Finder, Menu, Suggestion
from calculator.games.dnd5e.form import mentions, reactions, steps
from calculator.games.dnd5e.form.cards import FoldedCards
from calculator.games.dnd5e.form.fields import LEVELS, Select, Tick
from calculator.games.dnd5e.form.handles import HANDLE
from calculator.games.dnd5e.form.outline import book_of, is_character
from calculator.games.dnd5e.form.references import StepTicks, title_of
from calculator.games.dnd5e.form.search import matches
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.dnd5e.character.named import named_features
from rules.dnd5e.character.weapons import EDITIONS

_SHELVES = {
    "class": _("Class features"),
    "feats": _("Feats and styles"),
    "masteries": _("Weapon masteries"),
    "spells": _("Spells"),
    "attacks": _("More attacks"),
}
_LASTS = {
    "fight": _("The fight"),
    "turn": _("This turn"),
    "round": _("This round"),
    "next_turn": _("To the end of your next turn"),
    "rest": _("Until a short rest"),
    "day": _("The whole day"),
}


class _Switch(Tick):
    template = "dnd5e/form.html#switch"

    def is_blank(self, draft: Draft) -> bool:
        return False

    def in_words(self, draft: Draft, root: Draft) -> str:
        return ""

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        bound = super().bind(draft, path, binding)
        bound.context["title"] = title_of(draft)
        return bound


def _says(feature: Draft) -> str:
    return " · ".join(filter(None, [feature["edition"], feature["note"] or description_of(feature["rule"])]))


_EDITION = Select("edition", _("Rules"), {"": _("2014 and 2024"), "2014": "2014", "2024": "2024"})
_ONLY_STEPS = StepTicks("only_steps")
_WRITTEN: list[Part] = [
    reactions.CHANGES,
    reactions.triggers(20),
    steps.Steps(10),
    Text("label", steps.NAME.label or "", width="wide"),
    Select("position", _("Its steps come"), {"after": _("After your own"), "before": _("Before your own")}),
    Text("note", _("Description"), width="full"),
    Drawer(
        "lasting",
        _("How long it lasts, once started"),
        [
            Select("lasts", _("Lasts"), _LASTS, width="wide"),
            Tick("concentration", _("Needs concentration"), width="wide"),
            Tick("on_target", _("It is on the main target alone"), width="wide"),
            reactions.save("save_ends", _("Ends when the target saves: DC")),
            Text("group", _("Exclusive group"), hint=_("Starting one of a group ends the others.")),
            mentions.Mention("part_of", _("Starts and ends with"), mentions.FEATURES),
        ],
        hint=_("A feature that no option, trigger or save starts is on all the time."),
    ),
]
_FEATURE = Group(
    "",
    [
        HANDLE,
        Hidden("rule"),
        steps.KEY,
        _Switch("enabled", _("Switched on")),
        OneOf(
            lambda feature: "named" if feature.get("rule") else "written",
            **{
                layout: [Drawer("edit", lambda row: title_of(row) or _("Feature"), fields, says=_says)]
                for layout, fields in {
                    "named": [_ONLY_STEPS, _EDITION, *LEVELS, Drawer("more", _("More"), _WRITTEN)],
                    "written": [*_WRITTEN, _EDITION, *LEVELS, Drawer("more", _("More"), [_ONLY_STEPS])],
                }.items()
            },
        ),
    ],
)


class _Features(FoldedCards):
    def __init__(self) -> None:
        adds = [(_("Write a feature of your own"), lambda: {"enabled": True, "label": gettext("My feature")})]
        super().__init__("features", _("Feature"), _FEATURE, limit=100, adds=adds)

    def settings(self, row: Draft, root: Draft) -> list[str]:
        switch = [] if row["enabled"] else [gettext("switched off")]
        return switch + super().settings({**row, "note": ""}, root)

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        if verb not in ("on", "off"):
            super().act(bound, verb, argument)
        elif feature := {str(at): row for at, row in enumerate(bound.scope[self.name])}.get(argument):
            feature["enabled"] = "on" * (verb == "on")


FEATURES = _Features()


def _suggestion(key: str, edition: str, detail: str = "") -> Suggestion:
    return Suggestion(f"{key} {edition}", f"{name_of(key)} ({edition})", detail)


def _find(text: str, binding: Binding) -> list[Suggestion]:
    """A character is offered its own edition. A typed build's is that of the features it has, if any."""
    said = [feature["edition"] for feature in binding.root["features"]]
    editions = sorted(EDITIONS, key=lambda edition: edition not in said)
    if is_character(binding.root):
        editions = [book_of(binding.root).edition]
    keys = matches(text, {key for edition in editions for key in named_features(edition)})
    found = ((key, edition) for key in keys for edition in editions if key in named_features(edition))
    return [_suggestion(key, edition, description_of(key)) for key, edition in found]


def _shelves() -> list[tuple[Words, list[Suggestion]]]:
    every = [named for edition in EDITIONS for named in named_features(edition).values()]
    every.sort(key=lambda named: name_of(named.key))
    return [
        (title, [_suggestion(named.key, named.edition) for named in every if named.shelf == shelf])
        for shelf, title in _SHELVES.items()
    ]


def _add(choice: str, scope: Draft, root: Draft) -> None:
    """One that is there already is switched on, since a feature does not stack with itself."""
    key, _space, edition = choice.partition(" ")
    features = scope[FEATURES.name]
    if not any(edition == each and key in named_features(each) for each in EDITIONS):
        return
    if had := next((feature for feature in features if feature["rule"] == key), None):
        had.update(enabled="on", edition=edition)
    elif len(features) < FEATURES.limit:
        features.append(_FEATURE.draft({"rule": key, "edition": edition, "enabled": True}))


FEATURE_FINDER = Finder(
    "feature",
    _("Add a feature of the game"),
    _find,
    lambda choice, picker: _add(choice, picker.scope, picker.binding.root),
    placeholder=_("sneak attack, bless, vex"),
)
FEATURE_SHELVES = Drawer(
    "browse", _("Browse all of them"), [Menu("shelves", _("Add a feature"), _shelves, _add)]
)
