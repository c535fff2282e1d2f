"""Typed builds: attacks that name their weapon, and features named by key, from the data that characters use.

Without a character, a named feature is had as by someone with all the build's levels in its class, whose
every modifier is that of the first step that gives one.
"""

from collections.abc import Iterator, Set
from dataclasses import replace
from typing import Any

from rules.budget import Budget
from rules.dnd5e.build import Build
from rules.dnd5e.character.arms import Wielded, wielded
from rules.dnd5e.character.effects import Attack
from rules.dnd5e.character.hero import Day, Hero
from rules.dnd5e.character.keys import as_key, known
from rules.dnd5e.character.model import Carried, Character
from rules.dnd5e.character.named import Named, named_feature
from rules.dnd5e.character.traits import ABILITIES, Trait
from rules.dnd5e.character.turn import ATTACK, ATTACK_ACTION, Offer
from rules.dnd5e.character.weapons import UNARMED, WEAPONS, Edition, Weapon
from rules.dnd5e.formulas import Formulas
from rules.dnd5e.names import folded
from rules.dnd5e.parts import Feature, Option, Step
from rules.dnd5e.variables import variables_at
from rules.errors import Notice, RuleError

# Whoever gives a feature to an attack without naming its weapon says that the weapon qualifies.
_ANY_WEAPON = "any-weapon finesse heavy light one-hand graze vex"
_ANY_MELEE = f"{_ANY_WEAPON} reach both-hands monk-weapon str cleave topple glaive"
_ANY_RANGED = f"{_ANY_WEAPON} hand-crossbow"
_USE_A_MODIFIER = {"agonizing-blast", "cleave", "flurry-of-blows", "graze", "martial-arts", "polearm-master"}
_USE_A_MODIFIER |= {"stunning-strike", "topple", "trip-attack", "two-weapon-fighting"}
# What a further attack with a step's weapon has in common with that step.
_OF_THE_WEAPON = {"bonus", "roll", "elven_accuracy", "crit_from", "crit_damage", "miss_damage", "tags"}
_OF_THE_WEAPON |= {"power_penalty", "power_bonus"}
_MOST_MODIFIER = 30
_REACTION_CHANCE = 50
_NO_OPTION = Option()


class TypedBuild:
    """The steps and named features of a build. Each step is known by its path, which becomes a tag of it."""

    def __init__(self, build: Build, budget: Budget) -> None:
        self._build = build
        self._steps = dict(_every_step(build))
        self._named = list(self._features())
        is_2024 = any(named.edition == "2024" for _, _, named in self._named)
        self._edition: Edition = build.character.rules if build.character else "2024" if is_2024 else "2014"
        self._variables = variables_at(build.level, build.variables)
        self._formulas = Formulas(self._variables, budget)
        self._weapons: dict[str, Wielded] = {}
        budget.charge(150 * len(self._named) + (120 + 10 * len(self._named)) * len(self._steps))

    def _features(self) -> Iterator[tuple[int, Feature, Named]]:
        build = self._build
        rather = build.character.rules if build.character else "2014"
        for index, feature in enumerate(build.features):
            if feature.rule:
                edition = None if build.character else feature.edition
                named = named_feature(feature.rule, edition, rather, f"features.{index}.rule")
                if feature.enabled and feature.holds_at(build.level) and named.level <= build.level:
                    yield index, feature, named

    def _modifier(self, path: str) -> int | None:
        text = self._steps[path].modifier
        return (
            self._formulas.number(text, f"{path}.modifier", -_MOST_MODIFIER, _MOST_MODIFIER) if text else None
        )

    def _main_modifier(self) -> int | None:
        return next((self._modifier(path) for path, step in self._steps.items() if step.modifier), None)

    def stand_in(self, day: Day) -> Hero:
        """The hero of a build that has no character."""
        level = self._build.level
        character = Character.model_construct(
            rules=self._edition, classes=(), reaction_chance=_REACTION_CHANCE
        )
        scores = dict.fromkeys(ABILITIES, 10 + 2 * (self._main_modifier() or 0))
        facts = {"crowd", "reactions", "str-13", "dex-13"}
        facts |= {"off-hand" for _, _, named in self._named if named.traits[-1].key == "two-weapons"}
        return Hero(character, day, level, self._variables["prof"], {}, scores, facts)

    def bestow(self, hero: Hero) -> None:
        """Two Blesses are one, and so is the ki of two features. Nor is what the hero has given again."""
        level = hero.level
        wanted: dict[str, tuple[Named, Trait, frozenset[str]]] = {}
        for index, feature, named in sorted(self._named, key=lambda each: (each[2].key, each[2].edition)):
            for trait in named.traits:
                only = self._only(index, feature) if trait is named.traits[0] else frozenset[str]()
                if trait.key in wanted:
                    had = wanted[trait.key][2]
                    only = only | had if only and had else frozenset()
                wanted[trait.key] = (named, trait, only)
        wanted = {key: each for key, each in wanted.items() if key not in hero.facts}
        hero.facts.update(wanted)
        for named, trait, only in wanted.values():
            if named.of_class:
                hero.classes.setdefault(named.of_class, level)
            held = hero.holding(trait.key, named.of_class, n=trait.scaled(level))
            hero.gain(replace(held, only=only, on_top=True), trait.effects)
        # A spell that is on already is not cast again.
        cast = [key for key, (named, _, _) in wanted.items() if named.shelf == "spells"]
        hero.character = hero.character.model_copy(update={"off": (*hero.character.off, *cast)})

    def _only(self, index: int, feature: Feature) -> frozenset[str]:
        every = folded(step.name for step in self._steps.values())
        for name in feature.only_steps:
            if name.casefold() not in every:
                raise RuleError("unknown_step", f"features.{index}.only_steps", name=name)
        wanted = folded(feature.only_steps)
        return frozenset(path for path, step in self._steps.items() if step.name.casefold() in wanted)

    def weapons(self) -> list[Wielded]:
        """Beside a character, a step that names no weapon is left to itself."""
        for path, step in self._steps.items():
            in_hand = step.kind == "attack" and step.made_with in ("weapon", "unarmed")
            if step.weapon or (in_hand and not self._build.character):
                self._weapons[path] = self._weapon(path, step)
        return list(self._weapons.values())

    def _base(self, path: str, step: Step) -> Weapon:
        if not step.weapon:
            return UNARMED if step.made_with == "unarmed" else Weapon("weapon", "0", None, ranged=step.ranged)
        key, newer = as_key(step.weapon), WEAPONS["2024"]
        known(key, (*newer, UNARMED.key), f"{path}.weapon")
        # A mastery is had by naming it, whatever the edition.
        return (
            replace(WEAPONS[self._edition].get(key, newer[key]), mastery=newer[key].mastery)
            if key in newer
            else UNARMED
        )

    def _weapon(self, path: str, step: Step) -> Wielded:
        base = self._base(path, step)
        numbers = {"extra_damage": step.damage} if step.weapon else {"bonus": 0, "damage": step.damage}
        carried = Carried.model_construct(
            weapon=base.key,
            hand=step.hand,
            thrown=step.ranged,
            material=step.material,
            damage_type=step.damage_type,
            **numbers,
        )
        name = step.name[:24].strip() or base.key
        if name.casefold() in folded(weapon.name for weapon in self._weapons.values()):
            name += f"/{len(self._weapons) + 1}"
        weapon = wielded(carried, base, name, path)
        weapon.modifier, weapon.step = self._modifier(path), step.model_dump(include=_OF_THE_WEAPON)
        weapon.tags -= {"typed-bonus", "typed-damage"}
        if base.key == "weapon":
            weapon.tags |= set((_ANY_RANGED if step.ranged else _ANY_MELEE).split())
        return weapon

    def usable(self, weapons: list[Wielded]) -> list[Wielded]:
        """Those that features make further attacks with: the build's first, and what features give."""
        own = {id(weapon) for weapon in self._weapons.values()}
        others = [weapon for weapon in weapons if id(weapon) not in own]
        if self._build.character:
            return others
        level = self._build.level
        at_hand = {
            (step.name, step.weapon, step.damage): self._weapons[path]
            for path, step in reversed(self._steps.items())
            if path in self._weapons and self._is_action(path) and step.holds_at(level) and step.count != "0"
        }
        in_order = [
            weapon for weapon in self._weapons.values() if any(weapon is each for each in at_hand.values())
        ]
        for weapon in others if in_order else ():
            weapon.wielded_like(in_order[0])
        return [*in_order, *others]

    def second_weapon(self, hero: Hero) -> list[Wielded]:
        """Without a character, the off hand of two-weapon fighting holds a scimitar."""
        if self._build.character or "off-hand" not in hero.facts:
            return []
        carried = Carried.model_construct(weapon="scimitar", hand="off")
        return [wielded(carried, WEAPONS["2024"]["scimitar"], "off-hand", "second-weapon")]

    def _is_reaction(self, path: str) -> bool:
        holder, _, index = path.rpartition(".")
        return any(self._steps[f"{holder}.{at}"].new_turn for at in range(holder == "steps", int(index) + 1))

    def _is_action(self, path: str) -> bool:
        """The build's own unconditional steps on its own turn, and those of an option for the action."""
        step, (kind, index, *_) = self._steps[path], path.split(".")
        if kind == "options":
            return "action" in folded(self._build.options[int(index)].spends)
        is_own = kind == "steps" and step.made_with != "companion" and step.hand != "off"
        return is_own and step.when == "always" and not self._is_reaction(path)

    def attacks(self, hero: Hero) -> dict[str, Attack]:
        return {path: self._attack(hero, path, step) for path, step in self._steps.items()}

    def _attack(self, hero: Hero, path: str, step: Step) -> Attack:
        weapon, off_hand = self._weapons.get(path), step.hand == "off"
        holds = {
            ATTACK_ACTION: weapon and self._is_action(path),
            "reaction": self._is_reaction(path),
            "light-extra": off_hand,
        }
        tags = {path, "typed", *(tag for tag, true in holds.items() if true)}
        fields = step.model_dump(exclude_defaults=True, exclude={"weapon", "hand", "modifier"})
        fields["name"] = step.name
        if weapon is None:
            tags |= {step.made_with} - {"weapon", "unarmed"}
            return Attack(path, tags, mod=self._modifier(path) or 0, **fields)
        made = weapon.attack(hero, path, tags, modifier=not (off_hand and step.weapon))
        fields["name"] = step.name or (weapon.name if step.weapon else "")
        return Attack(path, made.tags, die=made.die, mod=made.mod, **(fields | made.fields))

    def offers(self, attacks: dict[str, Attack]) -> Iterator[Offer]:
        """The build's own actions, for features to follow or repeat."""

        def action(holder: str) -> list[Attack]:
            return [
                each for path, each in attacks.items() if path.startswith(holder) and self._is_action(path)
            ]

        # Of the build's own steps, one action is either the weapons' or the spells'.
        own = [] if self._build.character else action("steps.")
        actions = [
            (_NO_OPTION, [each for each in own if ("spell" in each.tags) == casts]) for casts in (False, True)
        ]
        actions += [
            (each, action(f"options.{at}.")) for at, each in enumerate(self._build.options) if each.name
        ]
        return (_given(option, steps) for option, steps in actions if steps)

    def written(self, attacks: dict[str, Attack]) -> dict[str, Any]:
        """The build's fields, with every step written out and tagged, and nothing named by key."""
        build = self._build

        def steps(prefix: str, holder: Build | Feature | Option) -> tuple[Step, ...]:
            paths = (f"{prefix}steps.{at}" for at in range(len(holder.steps)))
            return tuple(_tagged(path, attacks[path]) for path in paths)

        features = [
            each.model_copy(update={"rule": None, "only_steps": (), "steps": steps(f"features.{at}.", each)})
            for at, each in enumerate(build.features)
        ]
        options = [
            each.model_copy(update={"steps": steps(f"options.{at}.", each)})
            for at, each in enumerate(build.options)
        ]
        return {
            **dict(build),
            "character": None,
            "steps": steps("", build),
            "features": features,
            "options": options,
        }

    def notices(self, used: Set[str]) -> Iterator[Notice]:
        for index, _, named in self._named:
            where = {"path": f"features.{index}", "key": named.key}
            if named.key not in used:
                yield Notice("feature_reaches_nothing", where)
            elif named.key in _USE_A_MODIFIER and not self._build.character and self._main_modifier() is None:
                yield Notice("feature_needs_modifier", where)


def _every_step(build: Build) -> Iterator[tuple[str, Step]]:
    yield from ((f"steps.{at}", step) for at, step in enumerate(build.steps))
    for field in ("options", "features"):
        for index, holder in enumerate(getattr(build, field)):
            yield from ((f"{field}.{index}.steps.{at}", step) for at, step in enumerate(holder.steps))


def _given(option: Option, steps: list[Attack]) -> Offer:
    tags = frozenset(tag for step in steps for tag in step.tags) - {"magic"}
    tags |= {"magic"} if "spell" in tags else set()
    fields = option.model_dump(
        exclude_defaults=True, exclude={"name", "key", "steps", "spends", "needs", "position"}
    )
    spends = {pool.casefold(): amount for pool, amount in option.spends.items()}
    return Offer(
        option.name, ATTACK, "action", spends, tuple(steps), tags, option.needs, None, fields, given=True
    )


def _tagged(path: str, attack: Attack) -> Step:
    """Unchecked: what was typed has been checked, and only numbers and the table's dice were added."""
    return Step.model_construct(**{**attack.fields, "tags": (*attack.fields.get("tags", ()), path)})
