"""The form: a monster, its opponent, a move and the two reverse questions."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import pgettext_lazy

from calculator.display.numbers import plain
from calculator.display.words import Words
from calculator.forms.fields import (
    Check,
    Choice,
    Hidden,
    Multiplier,
    Options,
    Percent,
    SignedWhole,
    Text,
    Whole,
)
from calculator.forms.groups import Fold, Group, Section
from calculator.forms.parts import Draft, Entry, Part, Values, join
from calculator.forms.pickers import Fill, Picker
from calculator.games.league17 import words
from calculator.games.league17.choices import fill_move, fill_species, suggest_moves, suggest_species
from calculator.translating import gettext_lazy as _
from rules.league17 import NATURES, STATS
from rules.league17.terms import TRAINING_FACTORS, Side

_NONE = ("", "—")
_TYPES = [_NONE, *words.TYPE_NAMES.items()]
_BOOSTED = STATS[1:]
_ZERO: dict[str, Any] = {"placeholder": "0", "quiet": "0"}


def _species_picker(fill: Fill) -> Picker:
    return Picker("species", _("Find a species"), suggest_species, fill, placeholder=_("Its number or name"))


class StatRow(Group):
    """A number for each stat. Lists of inputs show it as one entry rather than six."""

    def __init__(
        self,
        name: str,
        label: Words,
        field: type[Whole] = Whole,
        stats: Sequence[str] = STATS,
        **settings: Any,
    ) -> None:
        fields = [field(stat, words.STAT_NAMES[stat], width="sixth", **settings) for stat in stats]
        super().__init__(name, fields, label=label)

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        given = list(self.body.describe(draft.get(self.name, {}), "", "", root))
        if len(given) == len(STATS):
            text = "/".join(entry.text for entry in given)
        else:
            text = ", ".join(f"{entry.label} {entry.text}" for entry in given)
        if text:
            yield Entry(join(path, self.name), f"{prefix}{self.label}", text)


class MonsterGroup(Group):
    """The list of types is two selects, and training counts once a stat is chosen."""

    def to_values(self, values: Values) -> Values:
        values["types"] = [values.pop(name) for name in ("first_type", "second_type") if name in values]
        if "stat" not in values["training"]:
            del values["training"]
        return values

    def from_values(self, values: Values) -> Values:
        first, second = (*values.get("types", ()), None, None)[:2]
        return {**values, "first_type": first, "second_type": second}


class OpponentGroup(MonsterGroup):
    """A tick box leaves the opponent out without losing what was typed."""

    def __init__(self) -> None:
        fields = Section("fields", "", _monster_fields("opponent"), when=("present", {"on"}))
        present = Check("present", _("Battle against an opponent"), width="full", quiet="on")
        super().__init__(
            "opponent", [_species_picker(self._pick), present, fields], optional=True, label=words.OPPONENT
        )

    @staticmethod
    def _pick(key: str, opponent: Draft, root: Draft) -> None:
        fill_species(key, opponent, root)
        opponent["present"] = "on"

    def is_blank(self, draft: Draft) -> bool:
        return bool(draft.get(self.name, {}).get("present") != "on")

    def to_values(self, values: Values) -> Values:
        del values["present"]
        return super().to_values(values)

    def from_values(self, values: Values) -> Values:
        return {**super().from_values(values), "present": bool(values)}


def _natures(root: Draft) -> Options:
    """The default first, then by name in the reader's language."""
    default, *others = ((key, words.nature_label(nature)) for key, nature in NATURES.items())
    return [default, *sorted(others, key=lambda option: option[1])]


def _tiers(root: Draft) -> Options:
    """The factor comes first, since a phone cuts off the end."""
    return [
        (tier, f"×{plain(float(factor))} {words.TIER_NAMES[tier]}")
        for tier, factor in TRAINING_FACTORS.items()
    ]


def _in_battle(side: Side) -> Section:
    # Only your monster attacks. What cannot change a result is hidden, and kept for builds from the API.
    own: list[Part] = [
        SignedWhole("accuracy_stage", _("Accuracy stage"), width="normal", **_ZERO),
        Whole("happiness", _("Happiness, 0 to 255"), width="normal", **_ZERO),
        Hidden("evasion_stage"),
    ]
    opposing: list[Part] = [
        SignedWhole("evasion_stage", _("Evasion stage"), width="normal", **_ZERO),
        Hidden("accuracy_stage"),
        Hidden("happiness"),
    ]
    statuses: Options = [_NONE, ("paralysis", words.PARALYSIS), ("burn", words.BURN)]
    items: Options = [_NONE, ("wide_lens", words.WIDE_LENS), ("bright_powder", _("Bright powder"))]
    stages = StatRow("stages", _("Stages"), SignedWhole, _BOOSTED, **_ZERO)
    return Fold(
        "battle",
        _("In battle: stages, status, item, happiness")
        if side == "monster"
        else _("In battle: stages, status, item"),
        [
            Section("stages", _("Stages, from −6 to +6"), [stages]),
            *(own if side == "monster" else opposing),
            Choice("status", pgettext_lazy("monster", "Status"), statuses),
            Choice("item", _("Held item"), items),
        ],
    )


def _monster_fields(side: Side) -> list[Part]:
    trained = [_NONE, *((stat, words.STAT_NAMES[stat]) for stat in _BOOSTED)]
    return [
        Hidden("species"),
        Text("name", _("Shown as"), width="wide"),
        Whole("level", _("Level"), placeholder="100"),
        Fold(
            "base",
            _("Base stats and types"),
            [
                StatRow("base", _("Base stats"), required=True),
                Choice("first_type", pgettext_lazy("monster", "Type"), _TYPES),
                Choice("second_type", _("Second type"), _TYPES),
            ],
            hint=_("Picking a species fills these in. Type over them where the game differs."),
        ),
        Text("genes", _("Genocode"), placeholder="H0A0D0S0SA0SD0", width="wide"),
        Choice("nature", _("Nature"), _natures, width="wide"),
        Section("evs", _("EV, 0 to 126 each"), [StatRow("evs", "EV", **_ZERO)]),
        Group(
            "training",
            [Choice("stat", _("Trained stat"), trained), Choice("tier", _("Training tier"), _tiers)],
        ),
        _in_battle(side),
    ]


_MOVE = Group(
    "move",
    [
        Picker("move", _("Find a move"), suggest_moves, fill_move, placeholder=_("Its English name")),
        Text("name", pgettext_lazy("move", "Name"), width="wide"),
        Whole("power", pgettext_lazy("move", "Power")),
        Percent("accuracy", _("Accuracy, percent"), placeholder="100", width="normal"),
        Choice("type", pgettext_lazy("monster", "Type"), _TYPES),
        Choice("category", pgettext_lazy("move", "Category"), list(words.CATEGORY_NAMES.items())),
        Check("never_misses", _("Never misses")),
        Percent("crit_chance", _("Base crit chance, percent"), placeholder="7", quiet="7", width="normal"),
        Multiplier("crit_multiplier", _("Crit multiplier"), placeholder=_("1.5"), width="normal"),
    ],
    label=pgettext_lazy("monster", "Move"),
)
_WEATHER = Choice("weather", _("Weather"), [_NONE, *words.WEATHER_NAMES.items()])
_OPPONENT = Fold("opponent", _("Opponent and weather"), [OpponentGroup(), _WEATHER])

FORM = Group(
    "",
    [
        Section(
            "monster",
            _("Your monster"),
            [MonsterGroup("monster", [_species_picker(fill_species), *_monster_fields("monster")])],
        ),
        _OPPONENT,
        Fold(
            "move",
            _("Your move"),
            [
                _MOVE,
                SignedWhole("priority", _("Move priority"), width="normal", **_ZERO),
                SignedWhole("opponent_priority", _("Opponent's priority"), width="normal", **_ZERO),
            ],
        ),
        Fold(
            "seen",
            _("Which genes give the stats I see?"),
            [StatRow("seen", _("Seen stats"))],
            hint=_("Set the level, EV, nature and training above, then type any stats that the game shows."),
        ),
        Fold(
            "wanted",
            _("How much EV reaches a stat?"),
            [StatRow("wanted", _("Wanted stats"))],
            hint=_("Type the stats that you want. The EV that outruns an opponent is always shown."),
        ),
    ],
)
SHARED_FORM = Group("", [_OPPONENT])
