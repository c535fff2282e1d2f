"""The whole form, and the fields that a comparison shares."""

from contextlib import suppress

from django.http import QueryDict
from pydantic import ValidationError

from calculator.forms.drawers import Drawer
from calculator.forms.fields import Whole
from calculator.forms.groups import Group, OneOf, Section
from calculator.forms.parts import Binding, Bound, Draft, Part, Reading, Values
from calculator.games.dnd5e.form import handles, reactions, references
from calculator.games.dnd5e.form.cards import Variables
from calculator.games.dnd5e.form.character import CHARACTER
from calculator.games.dnd5e.form.classes import LevelSlider
from calculator.games.dnd5e.form.day import DAY, OPTIONS, POOLS
from calculator.games.dnd5e.form.features import FEATURE_FINDER, FEATURE_SHELVES, FEATURES
from calculator.games.dnd5e.form.fields import DefaultedPercent, DefaultedWhole, Select, Tick
from calculator.games.dnd5e.form.outline import is_character
from calculator.games.dnd5e.form.references import title_of
from calculator.games.dnd5e.form.steps import Steps
from calculator.games.dnd5e.form.target import SHARED_TARGET, TARGET
from calculator.games.dnd5e.form.written_out import written_out
from calculator.translating import gettext_lazy as _
from rules.dnd5e import Build
from rules.dnd5e.build import MOST_FEATURE_PARTS
from rules.errors import RuleError

_COUNTING = Select(
    "counting",
    _("Counting"),
    {"classic": _("Classic, as guides count"), "table": _("At the table, without foresight")},
    width="wide",
)
_LUCK = Group(
    "luck",
    [
        Tick("halfling", _("Halfling Luck"), hint=_("Reroll a 1."), width="wide"),
        Tick("bountiful", _("Bountiful Luck"), hint=_("An ally lets you reroll a 1."), width="wide"),
        Tick("lucky", _("Lucky feat (2014)"), hint=_("Roll one more d20 and choose."), width="wide"),
        DefaultedWhole("lucky_points", _("Luck points a day"), "3", width="wide"),
    ],
)
_HOW = Drawer(
    "how",
    _("Counting, luck and house rules"),
    [
        _COUNTING,
        Select(
            "power_attack",
            _("Use the power attack"),
            {"best": _("When it gains"), "on": _("Always"), "off": _("Never")},
            width="wide",
        ),
        DefaultedPercent(
            "keep_concentration",
            _("Chance to keep concentration each round, in percent"),
            "100",
            width="full",
        ),
        _LUCK,
        Tick(
            "natural_saves", _("House rule: on a save, 20 always succeeds and 1 always fails"), width="full"
        ),
    ],
)
_DAY = Section("adventure", _("Adventuring day"), [*DAY, _HOW])

_STEPS = Section("turn", _("Attacks and spells"), [Steps(20)])
_FEATURES = Section("named", _("Features"), [FEATURES, FEATURE_FINDER, FEATURE_SHELVES])
_CHOICES = Section(
    "choices",
    _("Options and pools"),
    [OPTIONS, POOLS],
    hint=_("An option is taken on the turns when it pays. A pool holds the uses that it spends."),
)
_TRIGGERS = Drawer(
    "own_triggers",
    _("Your own triggers"),
    [reactions.triggers(60)],
    hint=_("A trigger reacts to a hit, a crit or a miss with damage, advantage or a bonus to the roll."),
    needed=lambda draft, root: 0 < len(draft["triggers"]) <= 3,
    says=lambda draft: str(len(draft["triggers"]) or ""),
)
_VARIABLES = Drawer(
    "scaling",
    _("Scaling by level"),
    [Variables()],
    hint=_(
        "Any formula can use @level, @prof, @cantrip, @sneak and @typical_ac, and your own variables. "
        "With @prof+@mod to hit and 1d8+@mod damage, the build grows from level 1 to 20."
    ),
    needed=lambda draft, root: bool(draft["variables"]) and not is_character(root),
)


def _laid_on(draft: Draft) -> str:
    parts = (part for name in ("steps", "features", "options", "pools", "triggers") for part in draft[name])
    return " · ".join(title_of(part) or part.get("damage") or "…" for part in parts)


class _WriteOut(Part):
    """The button that turns a character into a typed build."""

    template = "dnd5e/form.html#write_out"
    name = "_typed"

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        root = bound.binding.root
        values = FORM.values(root, reading := Reading(root))
        # With a mistake in it, the character comes back as it was, and shows the mistake.
        with suppress(ValidationError, RuleError):
            if verb == "write" and not reading.errors:
                typed = FORM.draft(written_out(Build.model_validate(values)))
                root.clear()
                root.update(typed)


class _Who(Section):
    """The level is the build's own field, and is drawn among the character's."""

    template = "dnd5e/form.html#who"


class _Form(Group):
    """Its drafts know steps by id and other parts by handle, and its values know all by name."""

    def posted(self, post: QueryDict, path: str = "") -> Draft:
        """Lists are cut a little past what a build may hold, so that no post can ask for a huge form."""
        draft = super().posted(post, path)
        for name, lists in {"features": ("steps", "triggers", "changes"), "options": ("steps",)}.items():
            rows = draft[name]
            while sum(len(row[each]) for row in rows[:-1] for each in lists) > MOST_FEATURE_PARTS:
                rows.pop()
        return draft

    def draft(self, values: Values) -> Draft:
        draft = super().draft(values)
        references.give_ids(draft)
        handles.keep_names(draft)
        return draft

    def bound(self, draft: Draft, binding: Binding, path: str = "") -> Bound:
        handles.give_handles(draft)
        return super().bound(draft, binding, path)

    def values(self, draft: Draft, reading: Reading, path: str = "", value_path: str = "") -> Values:
        values = super().values(draft, reading, path, value_path)
        references.name_the_ticks(values, references.step_labels(draft))
        return values


_HOMEBREW = Drawer(
    "homebrew",
    _("Homebrew, and help from allies"),
    [_FEATURES, _STEPS, _CHOICES, _TRIGGERS, _VARIABLES],
    hint=_("Whatever you add here is laid on top of the character."),
    says=_laid_on,
)
FORM: Group = _Form(
    "",
    [
        _Who("who", "", [CHARACTER, LevelSlider("level", _("Level"), placeholder="1")]),
        OneOf(
            lambda draft: "character" if is_character(draft) else "typed",
            character=[TARGET, _DAY, _HOMEBREW, _WriteOut()],
            typed=[_STEPS, _FEATURES, _CHOICES, TARGET, _DAY, _TRIGGERS, _VARIABLES],
        ),
    ],
)
SHARED_FORM = Group(
    "",
    [
        SHARED_TARGET,
        *DAY,
        _COUNTING,
        Whole("level", _("Level for all"), placeholder=_("each its own"), width="normal"),
    ],
)
