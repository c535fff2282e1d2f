"""The party's form. Builds travel in it whole and are edited on their own page."""

from contextlib import suppress
from typing import Any

from django.http import QueryDict
from pydantic import ValidationError
from pydantic_core import from_json, to_json

from calculator import catalog
from calculator.forms.fields import Check, Choice, Choices, Hidden, Text, Whole
from calculator.forms.groups import Fold, Group, Rows, Section
from calculator.forms.parts import Draft, Values, join
from calculator.forms.pickers import Menu
from calculator.forms.readouts import Readout
from calculator.games.dnd5e.form.target import TARGET
from calculator.games.dnd5e.party.boons import READY_NAMES, ready_key
from calculator.games.dnd5e.party.examples import class_choices, member_of
from calculator.games.dnd5e.results.summary import who
from calculator.games.dnd5e.words import ABILITIES
from calculator.translating import gettext_lazy as _
from rules.dnd5e import Build, Feature, Target
from rules.dnd5e.party import MOST_MEMBERS, READY_BOONS, Member, defence_of
from rules.errors import RuleError
from rules.inputs import Inputs


class Carried(Hidden):
    """A value that has no controls here, as JSON. The size of a request is its only limit."""

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        draft[self.name] = str(post.get(join(path, self.name), ""))

    def is_blank(self, draft: Draft) -> bool:
        return not draft.get(self.name)

    def to_python(self, value: Any) -> Any:
        try:
            return from_json(value)
        except ValueError:
            # The input model refuses it, at this field.
            return value

    def prepare_value(self, value: Any) -> str:
        return to_json(value).decode()


class CarriedBuild(Carried):
    """Histories and comparisons tell one member from another by who the build is."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.label = _("Build")

    def in_words(self, draft: Draft, root: Draft) -> str:
        return who(Build.model_validate({**from_json(draft[self.name]), "level": draft["level"]}))


def _brief(model: type[Inputs], values: object) -> Values:
    """Without defaults, which are most of a build and would be posted with every keystroke."""
    return model.model_validate(values).model_dump(mode="json", exclude_defaults=True)


class MemberRow(Group):
    """A typed number of the defence replaces the sheet's; the rest of the sheet still holds."""

    def from_values(self, values: Values) -> Values:
        build, defence = _brief(Build, values["build"]), values.get("defence")
        shown = {name: defence[name] for name in ("ac", "hp", "saves")} if defence else {}
        others = {name: value for name, value in _brief(Target, defence or {}).items() if name not in shown}
        level = build.pop("level", 1)
        return {
            "name": values.get("name"),
            "level": level,
            "build": build,
            "defence": shown,
            "more": others or None,
        }

    def to_values(self, values: Values) -> Values:
        build, level = values.get("build"), values.pop("level", 1)
        values["build"] = build | {"level": level} if isinstance(build, dict) else build
        more, typed = values.pop("more", {}), values.pop("defence", None)
        if typed is not None:
            own: Values = {"saves": {}}
            with suppress(ValidationError, RuleError):
                sheet = defence_of(Member.model_validate({"build": values["build"]}))
                own = sheet.model_dump(mode="json") if sheet else own
            others = more if isinstance(more, dict) else {}
            values["defence"] = own | others | typed | {"saves": own["saves"] | typed["saves"]}
        return values


class PartyForm(Group):
    """The foe is the picked monster's attacks, kept as they were until another monster is picked."""

    def from_values(self, values: Values) -> Values:
        boons = [Feature.model_validate(boon) for boon in values.get("boons", ())]
        foe = values.get("foe")
        return {
            **values,
            "ready": [key for boon in boons if (key := ready_key(boon))],
            "boons": [_brief(Feature, boon) for boon in boons if not ready_key(boon)] or None,
            "foe": foe and _brief(Build, foe),
            "foe_of": values.get("target", {}).get("monster"),
            "strikes_back": bool(foe),
        }

    def to_values(self, values: Values) -> Values:
        ready = [READY_BOONS[key] for key in values.pop("ready") if key in READY_BOONS]
        others = values.get("boons", [])
        values["boons"] = [*ready, *others] if isinstance(others, list) else others
        picked, carried_for = values["target"].get("monster", ""), values.pop("foe_of", "")
        if not values.pop("strikes_back"):
            values["foe"] = None
        elif picked != carried_for or "foe" not in values:
            monster = catalog.monster(picked)
            foe = monster and catalog.foe(monster)
            values["foe"] = foe.build if foe else None
        return values


def _add_member(key: str, party: Draft, root: Draft) -> None:
    members = party["members"]
    if len(members) < MOST_MEMBERS:
        level = next((int(row["level"]) for row in members if row["level"].strip() in _LEVELS), 5)
        members.append(_MEMBER.draft(member_of(key, level).model_dump(mode="json")))


_COUNTINGS = {"table": _("At the table, without foresight"), "classic": _("Classic, as guides count")}
FIRST = {"party": _("The party acts first"), "foe": _("The foe acts first")}
_LEVELS = {str(level) for level in range(1, 21)}
_DEFENCE = Group(
    "defence",
    [
        Text("ac", _("Armour Class"), width="narrow"),
        Text("hp", _("Hit points"), width="narrow"),
        Section(
            "saves",
            _("Saving throws"),
            [Group("saves", [Text(ability, label, width="sixth") for ability, label in ABILITIES.items()])],
        ),
    ],
    optional=True,
)
_MEMBER = MemberRow(
    "",
    [
        Text("name", _("Name")),
        Whole("level", _("Level"), required=True),
        Readout("who"),
        CarriedBuild("build"),
        Carried("more"),
        Fold("defence", _("Defence"), [_DEFENCE], hint=_("For a character, an empty field is the sheet’s.")),
    ],
)
_FIGHT = [
    Whole("rounds", _("Rounds"), placeholder="1"),
    Choice("counting", _("Counting"), list(_COUNTINGS.items()), width="wide"),
    Check("strikes_back", _("The monster strikes back"), width="full"),
    Section(
        "order",
        "",
        [Choice("first", _("Who acts first"), list(FIRST.items()))],
        when=("strikes_back", {"on"}),
    ),
    Readout("foe"),
    Carried("foe"),
    Hidden("foe_of"),
    Choices("ready", _("Boons for everyone"), list(READY_NAMES.items())),
    Carried("boons"),
]

FORM = PartyForm(
    "",
    [
        TARGET,
        Section("fight", _("The fight"), _FIGHT),
        Section(
            "party",
            _("The party"),
            [
                Rows("members", _("Member"), _MEMBER, limit=MOST_MEMBERS, adds=()),
                Menu("add", _("Add a character"), class_choices, _add_member),
            ],
            hint=_("To bring your own builds, compare them and follow “As a party”."),
        ),
    ],
)
