"""The Lineage 2 form."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import pgettext_lazy

from calculator.display.words import Words
from calculator.forms.fields import Check, Choice, Multiplier, Number, Numbers, Percent, SignedNumber, Whole
from calculator.forms.groups import Fold, Group, Section
from calculator.forms.parts import Binding, Bound, Draft, Entry, Part, Reading, Values
from calculator.forms.typed import read_bonus, read_per_mille, read_percent_of_usual
from calculator.games.lineage2 import names
from calculator.games.lineage2.buffs import Buffs
from calculator.games.lineage2.presets import ABILITY_MENU, ARCHETYPE_MENU, BLOW_MENU
from calculator.translating import gettext_lazy as _
from rules.lineage2.tables import ABILITIES, Stat

_NONE = ("", pgettext_lazy("lineage2", "None"))
_SKILL = pgettext_lazy("lineage2", "Skill")
_TARGET = pgettext_lazy("lineage2", "Target")
_NEEDED: dict[str, Any] = {"required": True, "width": "normal"}
_USUAL: dict[str, Any] = {
    "unit": read_percent_of_usual,
    "placeholder": "100",
    "quiet": "100",
    "width": "normal",
}


class AbilityValue(Number):
    """Each ability has a unit of its own."""

    live = True
    _AS: Mapping[Stat, Number] = {
        "rate_flat": Number("value", _("Adds crit rate, points"), unit=read_per_mille, **_NEEDED),
        "power_flat": Number("value", _("Adds crit power, damage points"), **_NEEDED),
        "blow_multiplier": Multiplier("value", _("Blow chance multiplier"), **_NEEDED),
    }

    def __init__(self) -> None:
        super().__init__("value", pgettext_lazy("lineage2", "Value"), **_NEEDED)

    def _for(self, draft: Draft) -> Number:
        ability = ABILITIES.get(draft.get("id", ""), ABILITIES["focus"])
        return self._AS[ability.stat]

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        self._for(draft).read(draft, values, path, value_path, reading)

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterable[Entry]:
        return self._for(draft).describe(draft, path, prefix, root)

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        bound = super().bind(draft, path, binding)
        bound.context["label"] = self._for(draft).label
        return bound


class Switched(Group):
    """A group that exists once its `switch` is chosen. Until then its hidden fields hold `start`."""

    def __init__(
        self, name: str, children: Sequence[Part], *, switch: str, label: Words, start: Values | None = None
    ) -> None:
        super().__init__(name, children, optional=True, label=label)
        self.switch = switch
        self.start = start or {}

    def is_blank(self, draft: Draft) -> bool:
        return not draft.get(self.name, {}).get(self.switch)

    def from_values(self, values: Values) -> Values:
        return values or self.start


CHARACTER: list[Part] = [
    ARCHETYPE_MENU,
    Choice("weapon", names.WEAPON, list(names.WEAPONS.items())),
    Number("p_atk", names.P_ATK, placeholder="1000"),
    Number("base_crit", _("Base crit, points"), unit=read_per_mille, placeholder="44"),
    Whole("str", _("STR"), placeholder="40"),
    Whole("dex", _("DEX"), placeholder="30"),
    Whole("level", pgettext_lazy("lineage2", "Level"), placeholder="76"),
    Check("soulshot", _("Soulshot")),
]

RECEPTIVITY = Fold(
    "receptivity",
    _("Receptivity to crits"),
    [
        Number("rate_receptivity", _("To crit chance, %"), **_USUAL),
        Number("damage_receptivity", _("To crit damage, %"), **_USUAL),
    ],
    hint=_("100 is usual; less protects the target. For crit chance it counts from 10 to 190."),
)

SITUATION: list[Part] = [
    Choice("position", _("Attack from"), list(names.POSITIONS.items())),
    Choice("server", names.SERVER, list(names.SERVERS.items())),
    Group(
        "target",
        [
            Number("p_def", names.P_DEF, placeholder="700"),
            Whole("evasion", names.EVASION, placeholder="105"),
            RECEPTIVITY,
        ],
        label=_TARGET,
    ),
]

ABILITY = Switched(
    "ability",
    [
        ABILITY_MENU,
        Choice("id", pgettext_lazy("lineage2", "Ability"), [_NONE, *names.ABILITIES.items()]),
        Section(
            "value",
            "",
            [AbilityValue()],
            when=("id", set(names.ABILITIES)),
        ),
        Section("risk", "", [Check("low_hp", _("HP is 60% or less"))], when=("id", {"rsk_focus"})),
    ],
    switch="id",
    label=names.WEAPON,
    start={"low_hp": True},
)

SKILL = Switched(
    "skill",
    [
        BLOW_MENU,
        Choice(
            "kind",
            pgettext_lazy("lineage2", "Kind"),
            [_NONE, ("physical", _("Physical skill")), ("blow", _("Dagger blow"))],
        ),
        Section(
            "numbers",
            "",
            [
                Number("power", pgettext_lazy("lineage2", "Power"), required=True, width="normal"),
                Percent("crit_chance", _("Its own crit chance, %"), placeholder="0", width="normal"),
            ],
            when=("kind", {"physical", "blow"}),
        ),
        Section(
            "landing",
            "",
            [
                Number("blow_bonus", _("Bonus to land, %"), unit=read_bonus, placeholder="0", width="normal"),
                Check("behind_only", _("Meant for the back, like Backstab")),
            ],
            when=("kind", {"blow"}),
        ),
    ],
    switch="kind",
    label=_SKILL,
)

BONUSES: list[Part] = [
    Numbers("rate_percent", _("Crit rate bonuses, %"), unit=read_bonus, hint=_("Several: 30; 20")),
    Numbers("power_percent", _("Crit power bonuses, %"), unit=read_bonus, hint=_("Several: 35; 15")),
    SignedNumber(
        "rate_flat",
        _("Flat crit rate, points"),
        unit=read_per_mille,
        hint=_("10 points are 1%"),
        placeholder="0",
        quiet="0",
        width="normal",
    ),
    Number("power_flat", _("Flat crit power, damage points"), placeholder="0", quiet="0", width="normal"),
    SignedNumber("accuracy_bonus", _("Accuracy bonus, points"), placeholder="0", quiet="0", width="normal"),
    Multiplier(
        "haste", _("Speed multiplier"), hint=_("1.33 for +33%"), placeholder="1", quiet="1", width="normal"
    ),
    Multiplier("damage_multiplier", _("Damage multiplier"), placeholder="1", quiet="1", width="normal"),
    Multiplier("blow_multiplier", _("Blow chance multiplier"), placeholder="1", quiet="1", width="normal"),
    SignedNumber(
        "height",
        _("Height above the target, game units"),
        hint=_("For blows; counts from −25 to 25"),
        placeholder="0",
        quiet="0",
        width="normal",
    ),
    Number(
        "weapon_crit",
        _("Weapon’s crit value, points"),
        unit=read_per_mille,
        placeholder=_("by its type"),
        width="normal",
    ),
    Percent("crit_cap", _("Crit cap, %"), placeholder="50", quiet="50", width="normal"),
]

FORM = Group(
    "",
    [
        Section("character", pgettext_lazy("lineage2", "Character"), CHARACTER),
        Section(
            "situation",
            _("Target and server"),
            SITUATION,
            hint=_(
                "Additive servers sum crit power; the stock emulator multiplies it and ignores base crit."
            ),
        ),
        Fold(
            "buffs",
            _("Buffs and rings"),
            [Buffs("buffs", _("Buffs and rings"))],
            hint=_("All at their top levels. Within a group, the one ticked last counts."),
        ),
        Fold("ability", names.ABILITY, [ABILITY]),
        Fold("skill", _("Skill or blow"), [SKILL]),
        Fold(
            "bonuses",
            _("Other bonuses and the cap"),
            BONUSES,
            hint=_("These add to the buffs. Type a buff of a lower level here instead of ticking it."),
        ),
    ],
)

SHARED_FORM = Group("", SITUATION)
