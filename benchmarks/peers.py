"""The same work in icepool. Its dice remember their sums, so every run starts from new ones."""

from typing import Any

import icepool  # type: ignore[import-untyped]

MISS, HIT, CRIT = range(3)


def _die(sides: int) -> Any:
    return icepool.Die(range(1, sides + 1))


def sheet(ac: int = 16) -> tuple[list[float], Any]:
    """Average damage at AC 1 to 40, and the distribution at `ac`. Only that one is worked out in full."""
    d20, bless, d6 = _die(20).highest(2), _die(4), _die(6)
    weapon, once, nothing = 2 @ d6.reroll([1, 2], depth=1), 3 @ d6, icepool.Die([0])
    per_attack = {MISS: nothing, HIT: weapon + 5, CRIT: 2 @ weapon + 5}
    per_turn = {MISS: nothing, HIT: once, CRIT: 2 @ once}

    def attack(ac: int) -> Any:
        def outcome(face: int, blessed: int) -> int:
            return CRIT if face == 20 else HIT if face > 1 and face + 8 + blessed >= ac else MISS

        return icepool.map(outcome, d20, bless)

    def mean(one: Any) -> float:
        return float(4 * one.map(per_attack).mean() + one.highest(4).map(per_turn).mean())

    def total(outcomes: tuple[int, ...]) -> Any:
        return sum((per_attack[outcome] for outcome in outcomes), per_turn[max(outcomes)])

    return [mean(attack(each)) for each in range(1, 41)], attack(ac).pool(4).expand().map(total, star=False)


def many_dice() -> Any:
    return 100 @ _die(20)
