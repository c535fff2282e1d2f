"""Filling a typed step from the name of a weapon or a spell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from calculator.catalog.names.characters import name_of
from calculator.display.formulas.messages import DAMAGE_TYPE_NAMES
from calculator.display.words import Words
from calculator.forms.parts import Binding, Bound, Draft
from calculator.forms.pickers import MOST_SUGGESTIONS, Menu, Picker, Suggestion
from calculator.games.dnd5e.form.references import ID, all_steps, give_ids, step_list_of
from calculator.games.dnd5e.form.search import matches
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.dnd5e import Step
from rules.dnd5e.character.book import BOOKS
from rules.dnd5e.character.spells.spell import HIGHEST_SLOT, Spell
from rules.dnd5e.character.spells.strikes import Numbers, plain_steps
from rules.dnd5e.character.weapons import EDITIONS, WEAPONS, Weapon

_USUAL_MODIFIER = "3"
_DC_ABOVE_ATTACK = 8
_WITH_LEVEL = re.compile(r"(.*\S)\s+(\d{1,2})")
_CASTING = re.compile(r"([a-z-]+)(?:/(?:slot-)?([0-9]{1,2}))?(/2024)?")


@dataclass(frozen=True)
class _Casting:
    """`level` is the slot's, or for a cantrip the character's; 0 is the lowest slot, or the build's level."""

    spell: Spell
    level: int = 0

    @classmethod
    def of(cls, key: str) -> "_Casting | None":
        parts = _CASTING.fullmatch(key)
        spell = BOOKS["2024" if parts[3] else "2014"].spells.get(parts[1]) if parts else None
        casting = cls(spell).at(int(parts[2] or 0)) if parts and spell else None
        return casting if casting and casting.steps() else None

    def at(self, level: int) -> "_Casting":
        level = min(level, HIGHEST_SLOT if self.spell.level else 20)
        return _Casting(self.spell, level if level > self.spell.level else 0)

    @property
    def key(self) -> str:
        """A step keeps it, and is called by it in any language."""
        level = f"/{'slot-' * bool(self.spell.level)}{self.level}" if self.level else ""
        return self.spell.key + level + "/2024" * (self.spell.edition == "2024")

    def steps(self, modifier: str = "") -> tuple[Step, ...]:
        numbers = Numbers(0, 0, modifier if re.fullmatch(r"-?[0-9]{1,2}|@\w{1,30}", modifier) else 0)
        slot, caster = (self.level, None) if self.spell.level else (0, self.level or None)
        return plain_steps(self.spell, numbers, slot=slot, character_level=caster)

    def in_words(self) -> str:
        step = (self if self.spell.level else self.at(self.level or 1)).steps()[0]
        damage = step.damage if step.count == "1" else f"{step.count} × {step.damage}"
        if self.spell.level:
            grade = gettext("slot %(level)s") % {"level": self.level or self.spell.level}
        else:
            grade = (
                gettext("at level %(level)s") % {"level": self.level} if self.level else gettext("cantrip")
            )
        return f"{grade}: {damage}"


def weapon_detail(weapon: Weapon, both_hands: bool = False) -> str:
    dice = weapon.versatile if both_hands and weapon.versatile else weapon.damage
    return f"{dice}, {DAMAGE_TYPE_NAMES[weapon.damage_type or '']}"


def _weapons(text: str) -> Iterator[Suggestion]:
    for key in matches(text, WEAPONS["2024"]):
        weapon = WEAPONS["2014"].get(key) or WEAPONS["2024"][key]
        yield Suggestion(f"weapon:{key}:main", name_of(key), weapon_detail(weapon))
        if weapon.versatile:
            title = gettext("%(weapon)s, in two hands") % {"weapon": name_of(key)}
            yield Suggestion(f"weapon:{key}:both", title, weapon_detail(weapon, both_hands=True))


def _spells(text: str, level: int) -> Iterator[Suggestion]:
    """Once for each edition, where they differ."""
    for key in matches(text, dict.fromkeys(key for book in BOOKS.values() for key in book.spells)):
        spells = (spell for edition in EDITIONS if (spell := BOOKS[edition].spells.get(key)))
        castings = [casting for spell in spells if (casting := _Casting(spell).at(level)).steps()]
        if castings[1:] and castings[0].steps() == castings[1].steps():
            castings.pop()
        for casting in castings:
            edition = f" ({casting.spell.edition})" * (len(castings) > 1)
            yield Suggestion(f"spell:{casting.key}", name_of(key) + edition, casting.in_words())


def _search(text: str) -> list[Suggestion]:
    """`fireball 5` asks for a 5th-level slot, and `fire bolt 11` for an 11th-level caster."""
    with_level = _WITH_LEVEL.fullmatch(text)
    name, level = (with_level[1], int(with_level[2])) if with_level else (text, 0)
    spells = list(_spells(name, level))
    return list(_weapons(name))[: max(MOST_SUGGESTIONS // 2, MOST_SUGGESTIONS - len(spells))] + spells


def _attack_bonus(step: Draft) -> str:
    """An attack bonus and a save DC come from the same two numbers, so either gives the other."""
    if step["weapon"]:
        return f"@prof+{step['modifier'] or 0}"
    if step["kind"] != "save":
        return str(step["bonus"] or 5)
    dc = step["dc"].strip() or "13"
    if re.fullmatch("[0-9]{1,3}", dc):
        return str(int(dc) - _DC_ABOVE_ATTACK)
    return str(dc[2:] if dc.startswith(f"{_DC_ABOVE_ATTACK}+") else f"{dc}-{_DC_ABOVE_ATTACK}")


def _accuracy(step: Draft, kind: str) -> Draft:
    """The fields that make a step of `kind` as accurate as `step`."""
    bonus = _attack_bonus(step)
    if kind != "save":
        return {"bonus": bonus if kind == "attack" else ""}
    is_plain = re.fullmatch("[+-]?[0-9]{1,3}", bonus)
    dc = str(_DC_ABOVE_ATTACK + int(bonus)) if is_plain else f"{_DC_ABOVE_ATTACK}+{bonus.removeprefix('+')}"
    return {"bonus": "", "dc": step["dc"] if step["kind"] == "save" and step["dc"] else dc}


def follow_accuracy(new: Draft, first: Draft) -> None:
    if new["kind"] == "attack" and first["weapon"]:
        new.update({field: first[field] for field in ("weapon", "hand", "modifier", "bonus")}, damage="")
    else:
        new.update(_accuracy(first, new["kind"]))


def _modifier(step: Draft, root: Draft) -> str:
    return next((each["modifier"] for each in [step, *all_steps(root)] if each["modifier"]), _USUAL_MODIFIER)


def _wield(key: str, hand: str, step: Draft, root: Draft) -> None:
    if _Casting.of(step["key"]) or step["kind"] != "attack":
        step.update(count="1", material="", miss_damage="", source="")
    if not step["weapon"]:
        # They were the whole numbers, and would now be added to the weapon's own.
        step.update(bonus="", damage="", damage_type="", ranged="")
    step.update(kind="attack", name="", key="", weapon=key, hand=hand, modifier=_modifier(step, root))


def _write(cast: Step, step: Draft) -> None:
    step.update(_accuracy(step, cast.kind), kind=cast.kind, weapon="", name="", source="spell")
    step.update(damage=cast.damage, count=cast.count, damage_type=cast.damage_type or "")
    step.update(miss_damage=cast.miss_damage or "", material=cast.material, ranged="on" * cast.ranged)
    step.update(ability=cast.ability, on_success=cast.on_success)
    step.update(chance="" if cast.chance == 100 else f"{cast.chance:.0f}")
    step.update(crit_damage="", power_penalty="", power_bonus="")


def _prepare(casting: _Casting, step: Draft, root: Draft) -> None:
    """A spell that strikes twice, as Ice Knife does, brings a second step."""
    step.update(key=casting.key, modifier=_modifier(step, root))
    first, *later = casting.steps(step["modifier"])
    _write(first, step)
    steps = step_list_of(step, root)
    after = next(index for index, each in enumerate(steps) if each is step) + 1
    for cast in reversed(later):
        lists = {name: list(held) for name, held in step.items() if isinstance(held, list)}
        steps.insert(after, {**step, **lists, ID: ""})
        _write(cast, steps[after])
    give_ids(root)


def _fill(choice: str, step: Draft, root: Draft) -> None:
    kind, _colon, key = choice.partition(":")
    weapon, _colon, hand = key.partition(":")
    if kind == "weapon" and weapon in WEAPONS["2024"]:
        _wield(weapon, hand, step, root)
    elif kind == "spell" and (casting := _Casting.of(key)):
        _prepare(casting, step, root)


def _recast(key: str, step: Draft, root: Draft) -> None:
    """Another slot changes the spell's own dice, and leaves whatever the player has added."""
    was, now = _Casting.of(step["key"]), _Casting.of(key)
    if not (was and now):
        return
    pairs = list(zip(was.steps(step["modifier"]), now.steps(step["modifier"]), strict=True))
    old, new = next((pair for pair in pairs if str(pair[0].damage) in step["damage"]), pairs[0])
    for field in ("damage", "count", "miss_damage"):
        own, wanted = getattr(old, field), getattr(new, field)
        if own != wanted:
            step[field] = step[field].replace(own, wanted, 1) if own in step[field] else wanted
    step["key"] = now.key


class SlotMenu(Menu):
    """Appears in a step that was picked as a spell that takes a slot."""

    template = "dnd5e/form.html#slot_menu"

    def __init__(self, slots: Sequence[Suggestion] = ()) -> None:
        groups: list[tuple[Words, Sequence[Suggestion]]] = [("", slots)] if slots else []
        super().__init__("slot", _("Cast with another slot"), lambda: groups, _recast)

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        bound = super().bind(draft, path, binding)
        if (casting := _Casting.of(draft["key"])) and casting.spell.level:
            castings = [casting.at(slot) for slot in range(casting.spell.level, HIGHEST_SLOT + 1)]
            bound.part = SlotMenu([Suggestion(each.key, each.in_words()) for each in castings])
        return bound


ARSENAL = Picker(
    "arsenal", _("Find a weapon or spell"), _search, _fill, placeholder=_("rapier, fire bolt, fireball 5")
)
