"""The working in words. Factors of 1 and terms of 0 are left out."""

from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace as Operands

from calculator.display.blocks import WorkingLine, WorkingLines
from calculator.display.numbers import number, percent, plain
from calculator.display.words import Words
from calculator.games.lineage2 import names
from calculator.translating import gettext_lazy as _
from rules.working import Line


def _times(first: str, *factors: float) -> str:
    return " × ".join([first, *(plain(factor) for factor in factors if factor != 1)])


def _plus(first: str, *terms: float, unit: str = "") -> str:
    return first + "".join(f" {'−' if term < 0 else '+'} {plain(abs(term))}{unit}" for term in terms if term)


def _bracketed(total: str) -> str:
    return f"({total})" if " " in total else total


def _damage(value: float) -> str:
    return number(value, 2, trim=True)


def _at_most(arithmetic: str, cap: str) -> str:
    # A semicolon, because Russian numbers hold commas.
    return f"min({arithmetic}; {cap})"


def _rating(o: Operands) -> str:
    start = _bracketed(_plus(plain(o.base), o.weapon)) if o.base else plain(o.weapon)
    return f"⌊{_plus(_times(start, o.dex_bonus, o.factor), o.flat)}⌋"


def _power(o: Operands) -> str:
    if o.server == "stock":
        return " × ".join(plain(1 + bonus / 100) for bonus in o.percents)
    return _plus("1", *o.percents, unit="%")


def _average(o: Operands) -> str:
    if o.crit == o.normal or not o.crit_chance:
        return _damage(o.normal)
    return (
        f"{percent(1 - o.crit_chance)} × {_damage(o.normal)} + {percent(o.crit_chance)} × {_damage(o.crit)}"
    )


def _skill_average(o: Operands) -> str:
    return _average(o) if o.lands == 1 else f"{percent(o.lands)} × {_bracketed(_average(o))}"


def _scaled(o: Operands) -> str:
    return _times(_damage(o.attack), o.soulshot, o.through)


def _cycle(o: Operands) -> str:
    swing = f"⌊{plain(500_000)} / {plain(o.speed)}⌋"
    return f"{swing} + ⌊{plain(o.reload)} × 333 / {plain(o.speed)}⌋" if o.reload else swing


def _blow_base(o: Operands) -> str:
    total = _plus(_times(plain(o.p_atk), o.on_attack), o.power)
    return total if o.on_both == 1 else _times(_bracketed(total), o.on_both)


def _blow_damage(o: Operands) -> str:
    raised = _times(_damage(o.base), o.power, o.receptivity)
    return _times(f"({raised} + {plain(6.1)} × {plain(o.flat)})" if o.flat else raised, o.through)


def _lands(o: Operands) -> str:
    chance = _times(percent(o.weapon), o.dex_bonus, o.height, o.bonus, o.multiplier, o.position)
    return _at_most(chance, percent(o.cap))


# A step's label, its arithmetic, and how its value is shown.
Step = tuple[Words, Callable[[Operands], str], Callable[[float], str]]

_CHANCE: Mapping[str, Step] = {
    "dex_bonus": (_("DEX bonus"), lambda o: f"{plain(1.009)}^({o.dex} − {plain(19.36)})", plain),
    "rate_factor": (_("Crit rate bonuses"), lambda o: _plus("1", *o.percents, unit="%"), plain),
    "rating": (_("Crit rating: class, weapon, DEX, bonuses"), _rating, plain),
    "crit_chance": (
        _("With receptivity and position, then the cap"),
        lambda o: _at_most(_times(percent(o.own), o.receptivity, o.position), percent(o.cap)),
        percent,
    ),
    "crit_chance_stock": (
        _("The cap, then receptivity and position"),
        lambda o: _times(_at_most(percent(o.own), percent(o.cap)), o.receptivity, o.position),
        percent,
    ),
}
_DAMAGE: Mapping[str, Step] = {
    "through_defence": (
        _("Share that passes P. Def., with position"),
        lambda o: _times(f"70 / {plain(o.p_def)}", o.position, o.multiplier),
        plain,
    ),
    "attack_per_hit": (_("P. Atk. of each of two hits"), lambda o: f"{plain(o.p_atk)} / {o.hits}", _damage),
    "normal_hit": (names.NORMAL_HIT, _scaled, _damage),
    "crit_power": (names.CRIT_POWER, _power, plain),
    "crit_raised": (
        _("Crit: power and receptivity first"),
        lambda o: _times(_damage(o.attack), o.power, o.receptivity),
        _damage,
    ),
    "crit_doubled": (_("Crit: doubled"), lambda o: _times(_damage(o.attack), 2), _damage),
    "crit_flat": (_("Crit: flat power last"), lambda o: _plus(_damage(o.attack), o.flat), _damage),
    "crit_hit": (names.CRIT_HIT, _scaled, _damage),
}
_RATE: Mapping[str, Step] = {
    "accuracy": (names.ACCURACY, lambda o: f"⌊{_plus(f'6 × √{o.dex}', o.level, o.weapon, o.bonus)}⌋", plain),
    "hit_chance": (names.HIT_CHANCE, lambda o: f"88% + 2% × ({plain(o.accuracy)} − {o.evasion})", percent),
    "speed": (names.SPEED, lambda o: f"⌊{_times(plain(o.weapon), o.dex_bonus, o.haste)}⌋", plain),
    "cycle": (_("Milliseconds between swings"), _cycle, plain),
    "average_hit": (_("Average hit, with crits"), _average, _damage),
    "dps": (
        names.DPS,
        lambda o: _times(f"{_damage(o.average)} × {percent(o.hit_chance)} / {plain(o.cycle / 1000)}", o.hits),
        _damage,
    ),
}
_SKILL: Mapping[str, Step] = {
    "str_bonus": (_("STR bonus"), lambda o: f"{plain(1.036)}^({o.strength} − {plain(34.845)})", plain),
    "skill_crit_chance": (names.SKILL_CRIT_CHANCE, lambda o: _times(percent(o.own), o.bonus), percent),
    "skill_damage": (
        names.SKILL_DAMAGE,
        lambda o: _times(_bracketed(_plus(plain(o.p_atk), o.power)), o.soulshot, o.through),
        _damage,
    ),
    "blow_base": (_("P. Atk., soulshot and the blow’s power"), _blow_base, _damage),
    "blow_power": (_("Crit power for blows"), _power, plain),
    "blow_damage": (names.SKILL_DAMAGE, _blow_damage, _damage),
    "skill_crit_damage": (names.SKILL_CRIT_DAMAGE, lambda o: _times(_damage(o.damage), 2), _damage),
    "height": (
        _("Height factor"),
        lambda o: f"{_plus(plain(1.1), o.above)} × {plain(0.008)}" if o.above else "",
        plain,
    ),
    "lands": (names.LANDS, _lands, percent),
    "lands_by_position": (_("Chance to land, fixed by position"), lambda o: "", percent),
    "skill_average": (names.SKILL_AVERAGE, _skill_average, _damage),
}
_PARTS: Sequence[tuple[Words, Mapping[str, Step]]] = [
    (names.CRIT_CHANCE, _CHANCE),
    (_("Damage of one hit"), _DAMAGE),
    (_("Hitting and speed"), _RATE),
    (_("Skill or blow"), _SKILL),
]


def _in_words(line: Line, step: Step) -> WorkingLine:
    label, arithmetic, show = step
    operands = Operands(**line.operands)
    text, value = arithmetic(operands), show(line.value)
    if "unlimited" in line.operands:
        text = _at_most(text, value) if operands.unlimited > line.value else f"max({text}; {value})"
    return WorkingLine(label, "" if text == value else text, value)


def working_blocks(working: Sequence[Line]) -> list[WorkingLines]:
    lines = {line.id: line for line in working}
    blocks = [
        WorkingLines([_in_words(lines[name], step) for name, step in steps.items() if name in lines], heading)
        for heading, steps in _PARTS
    ]
    return [block for block in blocks if block.lines]
