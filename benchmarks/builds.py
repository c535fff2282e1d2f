"""The inputs that are timed, as the API takes them."""

from typing import Any

Json = dict[str, Any]


def sheet(ac: int = 16, attacks: int = 4, rounds: int = 1, damage: str = "2d6ro<=2+5") -> Json:
    """Attacks with advantage, Bless and Great Weapon Fighting, and 3d6 once a turn."""
    return {
        "rounds": rounds,
        "steps": [{"count": attacks, "bonus": "8+1d4", "roll": "advantage", "damage": damage}],
        "triggers": [{"damage": "3d6", "per_turn": 1}],
        "target": {"ac": ac},
    }


def retyped(run: int) -> str:
    """The sheet's damage with a bonus from 3 to 7. One that kept growing would also be more work."""
    return f"2d6ro<=2+{3 + run % 5}"


def fighter(rounds: int = 10, smites: tuple[int, ...] = ()) -> Json:
    """Level 20, with Action Surge, Vex, Topple, Studied Attacks, Precision Attack and Lucky."""
    attack = {"bonus": "@prof+5", "count": 2}
    return {
        "level": 20,
        "rounds": rounds,
        "counting": "table",
        "luck": {"lucky": True},
        "steps": [
            {**attack, "name": "Maul", "damage": "2d6+5"},
            {**attack, "name": "Rapier", "damage": "1d8+5"},
        ],
        "triggers": [
            {"name": "Vex", "steps": ["Rapier"], "grant": "advantage_next"},
            {"name": "Topple", "steps": ["Maul"], "grant": "prone", "save": {"dc": "13+@prof"}},
            {"name": "Studied Attacks", "on": "miss", "grant": "advantage_next"},
            {"name": "Precision Attack", "on": "miss", "add_to_roll": "1d12", "per_fight": 6},
            *(
                {"name": f"Smite {level}", "damage": f"{level + 1}d8", "per_fight": slots, "group": "smite"}
                for level, slots in enumerate(smites, 1)
            ),
        ],
        "features": [{"label": "Action Surge", "changes": [{"repeat_in_rounds": [1, 2]}]}],
        "target": {"ac": 19, "hp": 400, "saves": {"con": 7}},
    }


def longsword(steps: int, triggers: list[Json], **step: object) -> Json:
    """Ten rounds of `steps` steps, each of 20 attacks unless `step` says otherwise."""
    return {
        "rounds": 10,
        "counting": "table",
        "steps": [{"bonus": 7, "damage": "1d8+4", "count": 20, **step}] * steps,
        "triggers": triggers,
        "target": {"hp": 5000},
    }


def once_a_turn(count: int) -> list[Json]:
    return [{"damage": f"{dice}d6", "per_turn": 1} for dice in range(1, count + 1)]


def pools(count: int, uses: int) -> list[Json]:
    return [{"damage": f"{dice}d6", "per_fight": uses} for dice in range(1, count + 1)]
