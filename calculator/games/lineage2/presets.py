"""Ready-made choices. They fill ordinary fields, so a saved build holds their numbers."""

from collections.abc import Mapping, Sequence

from calculator.display.numbers import editable, plain
from calculator.display.words import Words
from calculator.forms.parts import Draft
from calculator.forms.pickers import Menu, Suggestion
from calculator.games.lineage2 import names
from calculator.translating import gettext_lazy as _
from rules.lineage2 import Ability, Build, Skill
from rules.lineage2.tables import ABILITIES, ARCHETYPES, BLOWS

Shelves = Sequence[tuple[Words, Sequence[Suggestion]]]


def _archetypes() -> Shelves:
    return [("", [Suggestion(key, label) for key, label in names.ARCHETYPES.items()])]


def _fill_archetype(key: str, draft: Draft, root: Draft) -> None:
    archetype = ARCHETYPES[key]
    draft.update(base_crit=str(archetype.base_crit), str=str(archetype.strength), dex=str(archetype.dex))


def _abilities() -> Shelves:
    return [
        (
            label,
            [
                Suggestion(f"{key}:{grade}", f"{label}, {grade}", "–".join(map(plain, sorted(set(ends)))))
                for grade, ends in ABILITIES[key].grades.items()
            ],
        )
        for key, label in names.ABILITIES.items()
    ]


def _fill_ability(key: str, draft: Draft, root: Draft) -> None:
    ability, grade = key.split(":")
    draft.update(id=ability, value=editable(max(ABILITIES[ability].grades[grade])))


def _blows() -> Shelves:
    """Blows with the same numbers are one choice, since the fields cannot tell them apart."""
    alike = {blow: [key for key in BLOWS if BLOWS[key] == blow] for blow in BLOWS.values()}
    return [
        ("", [Suggestion(keys[0], " / ".join(names.TITLES[key] for key in keys)) for keys in alike.values()])
    ]


def _fill_blow(key: str, draft: Draft, root: Draft) -> None:
    blow = BLOWS[key]
    draft.update(
        kind="blow",
        power=str(blow.power),
        crit_chance=str(blow.crit_chance),
        blow_bonus=str(blow.blow_bonus),
        behind_only="on" if blow.behind_only else "",
    )


ARCHETYPE_MENU = Menu(
    "archetype",
    _("Race and archetype"),
    _archetypes,
    _fill_archetype,
    shows_current=True,
    hint=_("Fills in base crit, STR and DEX."),
)
ABILITY_MENU = Menu(
    "grade",
    _("Fill in by grade"),
    _abilities,
    _fill_ability,
    shows_current=True,
    hint=_("Takes the grade’s best value. Type your own weapon’s if it is lower."),
)
BLOW_MENU = Menu("blow", _("Fill in a blow by name"), _blows, _fill_blow, shows_current=True)


def _character(archetype: str, **fields: object) -> Build:
    return Build.model_validate({**vars(ARCHETYPES[archetype]), **fields})


def _blow(name: str) -> Skill:
    return Skill(kind="blow", **vars(BLOWS[name]))


_USUAL = ("focus", "death_whisper")
_PARTY = (*_USUAL, "song_of_hunter", "dance_of_fire")

OPENING = _character("human_fighter", weapon="dagger", buffs=_USUAL)
EXAMPLES: Mapping[str, tuple[Words, Build]] = {
    "dagger": (
        _("Dagger with Lethal Blow"),
        _character(
            "dark_elf_fighter",
            weapon="dagger",
            position="behind",
            haste=1.33,
            buffs=(*_PARTY, "critical_power", "vicious_stance", "focus_power"),
            ability=Ability(id="critical_damage", value=265),
            skill=_blow("lethal_blow"),
        ),
    ),
    "archer": (
        _("Archer at the crit cap"),
        _character(
            "elf_fighter",
            weapon="bow",
            p_atk=2000,
            haste=1.33,
            buffs=(*_PARTY, "critical_chance", "chant_of_victory"),
            ability=Ability(id="focus", value=88.1),
        ),
    ),
    "duals": (
        _("Dual swords with a skill"),
        _character(
            "human_fighter",
            weapon="dual_swords",
            p_atk=1200,
            haste=1.33,
            buffs=(*_USUAL, "vicious_stance"),
            skill=Skill(power=3044, crit_chance=10),
        ),
    ),
}
