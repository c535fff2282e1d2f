"""The formulas. Whatever is rounded down is computed in exact fractions first."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor, prod, sqrt

from rules.lineage2.bonuses import Sources, add_up, exact, in_force, total
from rules.lineage2.inputs import Build, Skill
from rules.lineage2.tables import BEHIND_ONLY_LANDS, POSITIONS, WEAPONS
from rules.working import Number, Operand, Working

BLOW_CAP = 0.8
HIT_LIMITS = (0.28, 0.98)
Range = tuple[float, float]


@dataclass(frozen=True)
class SkillFigures:
    """`land_chance` is for blows only. `average` is per use, counting crits and failed blows."""

    crit_chance: float
    damage: float
    crit_damage: float
    land_chance: float | None
    uncapped_land_chance: float | None
    damage_range: Range
    average: float


@dataclass(frozen=True)
class Figures:
    crit_rating: int
    crit_chance: float
    uncapped_crit_chance: float
    crit_power: float
    normal_hit: float
    normal_range: Range
    crit_hit: float
    crit_range: Range
    accuracy: int
    hit_chance: float
    attack_speed: int
    cycle_ms: int
    dps: float
    skill: SkillFigures | None


def str_bonus(strength: int) -> float:
    return round(float(1.036 ** (strength - 34.845)), 2)


def dex_bonus(dex: int) -> float:
    return round(float(1.009 ** (dex - 19.36)), 2)


def _clamp(number: float, low: float, high: float) -> float:
    return max(low, min(high, number))


def _unlimited_hit(accuracy: int, evasion: int) -> float:
    return (88 + 2 * (accuracy - evasion)) / 100


def chance_to_hit(accuracy: int, evasion: int) -> float:
    return _clamp(_unlimited_hit(accuracy, evasion), *HIT_LIMITS)


class Combat:
    """One build against its target. `sources` stands in for the buffs in force, to try it without one."""

    def __init__(self, build: Build, sources: Sources | None = None) -> None:
        self.build = build
        self.bonuses = add_up(build, in_force(build) if sources is None else sources)
        self.working = Working()
        self.note = self.working.note
        self.stock = build.server == "stock"
        self.weapon = WEAPONS[build.weapon]
        self.weapon_crit = (
            self.weapon.crit_on(build.server) if build.weapon_crit is None else build.weapon_crit
        )
        self.position = POSITIONS[build.position]
        self.soulshot = 2 if build.soulshot else 1
        self.receptivity = build.target.damage_receptivity / 100
        self.flat_power = float(self.bonuses.power_flat)
        self.dex_bonus = self.note("dex_bonus", dex_bonus(build.dex), dex=build.dex)
        self.through = self.note(
            "through_defence",
            self.position * 70 / build.target.p_def * build.damage_multiplier,
            position=self.position,
            p_def=build.target.p_def,
            multiplier=build.damage_multiplier,
        )

    def figures(self) -> Figures:
        rating = self._rating()
        crit_chance, uncapped = self._crit_chance(rating)
        power = self._power("crit_power", self.bonuses.power_percents)
        normal, crit, flat_part = self._hits(power)
        accuracy, hit_chance = self._hit_chance()
        speed, cycle = self._speed()
        average = self.note(
            "average_hit",
            (1 - crit_chance) * normal + crit_chance * crit,
            crit_chance=crit_chance,
            normal=normal,
            crit=crit,
        )
        hits = self.weapon.hits
        dps = self.note(
            "dps",
            hits * 1000 / cycle * hit_chance * average,
            hits=hits,
            cycle=cycle,
            hit_chance=hit_chance,
            average=average,
        )
        return Figures(
            crit_rating=rating,
            crit_chance=crit_chance,
            uncapped_crit_chance=uncapped,
            crit_power=power,
            normal_hit=normal,
            normal_range=self._spread(normal),
            crit_hit=crit,
            crit_range=self._spread(crit, flat_part),
            accuracy=accuracy,
            hit_chance=hit_chance,
            attack_speed=speed,
            cycle_ms=cycle,
            dps=dps,
            skill=self._skill(self.build.skill) if self.build.skill else None,
        )

    def _limited(
        self, step: str, value: Number, low: Number, high: Number, /, **operands: Operand | Fraction
    ) -> Number:
        """Record a step that has limits. Where one bites, the line also keeps the `unlimited` value."""
        limited = max(low, min(high, value))
        return self.note(step, limited, **operands, **({} if limited == value else {"unlimited": value}))

    def _rating(self) -> int:
        base = 0 if self.stock else self.build.base_crit
        factor, percents = Fraction(1), self.bonuses.rate_percents
        if percents:
            factor += total(percents) / 100
            factor = self._limited("rate_factor", factor, Fraction(0), abs(factor), percents=percents)
        rating = floor(
            total((base, self.weapon_crit)) * exact(self.dex_bonus) * factor + self.bonuses.rate_flat
        )
        return self._limited(
            "rating",
            rating,
            0,
            abs(rating),
            base=base,
            weapon=self.weapon_crit,
            dex_bonus=self.dex_bonus,
            factor=factor,
            flat=self.bonuses.rate_flat,
        )

    def _crit_chance(self, rating: int) -> tuple[float, float]:
        receptivity = exact(_clamp(self.build.target.rate_receptivity, 10, 190)) / 100
        own, cap = Fraction(rating, 1000), exact(self.build.crit_cap) / 100
        situation = receptivity * exact(self.position)
        chance = min(own, cap) * situation if self.stock else min(own * situation, cap)
        capped = self._limited(
            "crit_chance_stock" if self.stock else "crit_chance",
            float(chance),
            0.0,
            1.0,
            own=own,
            receptivity=receptivity,
            position=self.position,
            cap=cap,
        )
        return capped, float(own * situation)

    def _power(self, step: str, percents: tuple[float, ...]) -> float:
        if not percents:
            return 1.0
        power = prod(1 + percent / 100 for percent in percents) if self.stock else (100 + sum(percents)) / 100
        return self._limited(step, power, 0.0, 10.0, percents=percents, server=self.build.server)

    def _hits(self, power: float) -> tuple[float, float, float]:
        """A normal hit, a crit, and the part of the crit that flat power gives."""
        attack, scale = self.build.p_atk / self.weapon.hits, self.soulshot * self.through
        if self.weapon.hits > 1:
            self.note("attack_per_hit", attack, p_atk=self.build.p_atk, hits=self.weapon.hits)
        normal = self.note(
            "normal_hit", attack * scale, attack=attack, soulshot=self.soulshot, through=self.through
        )
        raised = attack * power * self.receptivity
        if raised != attack:
            self.note("crit_raised", raised, attack=attack, power=power, receptivity=self.receptivity)
        crit = self.note("crit_doubled", raised * 2, attack=raised)
        if self.flat_power:
            crit = self.note("crit_flat", crit + self.flat_power, attack=crit, flat=self.flat_power)
        crit = self.note("crit_hit", crit * scale, attack=crit, soulshot=self.soulshot, through=self.through)
        return normal, crit, self.flat_power * scale

    def _spread(self, damage: float, flat_part: float = 0) -> Range:
        swing = (damage - flat_part) * self.weapon.spread / 100
        return damage - swing, damage + swing

    def _hit_chance(self) -> tuple[int, float]:
        build, bonus = self.build, self.bonuses.accuracy
        accuracy = self._limited(
            "accuracy",
            floor(Fraction(6 * sqrt(build.dex)) + build.level + self.weapon.accuracy + bonus),
            0,
            200,
            dex=build.dex,
            level=build.level,
            weapon=self.weapon.accuracy,
            bonus=bonus,
        )
        evasion = build.target.evasion
        chance = _unlimited_hit(accuracy, evasion)
        return accuracy, self._limited("hit_chance", chance, *HIT_LIMITS, accuracy=accuracy, evasion=evasion)

    def _speed(self) -> tuple[int, int]:
        weapon, haste = self.weapon, self.bonuses.haste
        speed = self._limited(
            "speed",
            floor(weapon.speed * exact(self.dex_bonus) * haste),
            1,
            1500,
            weapon=weapon.speed,
            dex_bonus=self.dex_bonus,
            haste=haste,
        )
        # The speed cap already keeps a swing at its shortest, 333 ms, or longer.
        cycle = 500_000 // speed + weapon.reload * 333 // speed
        return speed, self.note("cycle", cycle, speed=speed, reload=weapon.reload)

    def _skill(self, skill: Skill) -> SkillFigures:
        blow, strength = skill.kind == "blow", self.build.strength
        bonus = self.dex_bonus if blow else self.note("str_bonus", str_bonus(strength), strength=strength)
        crit_chance = self._limited(
            "skill_crit_chance",
            skill.crit_chance * bonus / 100,
            0.0,
            1.0,
            own=skill.crit_chance / 100,
            bonus=bonus,
        )
        damage, flat_part = self._blow(skill) if blow else (self._strike(skill), 0.0)
        crit_damage = damage
        if self.stock or not blow:
            crit_damage = self.note("skill_crit_damage", damage * 2, damage=damage)
        lands, uncapped = self._lands(skill) if blow else (None, None)
        share = 1.0 if lands is None else lands
        average = self.note(
            "skill_average",
            share * (damage + crit_chance * (crit_damage - damage)),
            lands=share,
            crit_chance=crit_chance,
            normal=damage,
            crit=crit_damage,
        )
        return SkillFigures(
            crit_chance, damage, crit_damage, lands, uncapped, self._spread(damage, flat_part), average
        )

    def _strike(self, skill: Skill) -> float:
        return self.note(
            "skill_damage",
            (self.build.p_atk + skill.power) * self.soulshot * self.through,
            p_atk=self.build.p_atk,
            power=skill.power,
            soulshot=self.soulshot,
            through=self.through,
        )

    def _blow(self, skill: Skill) -> tuple[float, float]:
        """A blow's damage, and the part of it that flat power gives."""
        on_attack, on_both = 1.0, 1.0
        if self.build.soulshot:
            on_attack, on_both = (1.0, 1.5) if skill.behind_only else (2.04, 1.0)
        base = self.note(
            "blow_base",
            (on_attack * self.build.p_atk + skill.power) * on_both,
            p_atk=self.build.p_atk,
            power=skill.power,
            on_attack=on_attack,
            on_both=on_both,
        )
        power = self._power("blow_power", self.bonuses.blow_power_percents)
        receptivity = self.receptivity if self.stock else 1.0
        flat = 6.1 * self.flat_power
        damage = self.note(
            "blow_damage",
            (base * power * receptivity + flat) * self.through,
            base=base,
            power=power,
            receptivity=receptivity,
            flat=self.flat_power,
            through=self.through,
        )
        return damage, flat * self.through

    def _lands(self, skill: Skill) -> tuple[float, float]:
        """A blow's chance to land, with and without its cap."""
        if skill.behind_only:
            fixed = self.note("lands_by_position", float(BEHIND_ONLY_LANDS[self.build.position]))
            return fixed, fixed
        height = 1.0
        if not self.stock:
            above = _clamp(self.build.height, -25, 25)
            height = self.note("height", 1.1 + 0.008 * above, above=above)
        bonus, multiplier = 1 + skill.blow_bonus / 100, float(self.bonuses.blow_multiplier)
        uncapped = self.weapon_crit / 1000 * self.dex_bonus * height * bonus * multiplier * self.position
        chance = self.note(
            "lands",
            min(BLOW_CAP, uncapped),
            weapon=self.weapon_crit / 1000,
            dex_bonus=self.dex_bonus,
            height=height,
            bonus=bonus,
            multiplier=multiplier,
            position=self.position,
            cap=BLOW_CAP,
        )
        return chance, uncapped
