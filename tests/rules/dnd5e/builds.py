"""Builds for the tests, written as JSON."""

from random import Random

from rules.dnd5e import Build, evaluate

SWORD = {"name": "Sword", "bonus": 7, "damage": "1d8+4"}


def build(*steps, **fields):
    return Build.model_validate({"steps": steps or [SWORD], **fields})


def result(*steps, **fields):
    return evaluate(build(*steps, **fields))


def codes(found):
    return [warning.code for warning in found.warnings]


def random_fight(seed, timing="first"):
    """Table counting, with every field of a step, a trigger and the target in play now and then."""
    rng = Random(seed)

    def some(share, **choices):
        return {field: rng.choice(values) for field, values in choices.items() if rng.random() < share}

    def step(index):
        shared = {
            "name": f"step {index}",
            "damage": rng.choice(["1d8+3", "2d6+4", "1d6-2", "1d4+1d6[fire]+2", "5"]),
            **some(0.6, count=[0, 2, 2, 3], damage_type=["slashing", "fire"]),
        }
        if index:
            shared |= some(0.3, when=["after_crit", "no_crit", "after_hit"], chance=[30, 75])
            shared |= some(0.2, new_turn=[True], in_rounds=[[1], [2, 3]])
        if index and rng.random() < 0.3:
            spell = some(
                1, kind=["save", "save", "auto"], ability=["dex", "con"], dc=[12, 17], targets=[1, 3]
            )
            return shared | spell | some(1, on_success=["half", "half", "none"])
        attack = some(1, bonus=[2, 6, "4+1d4", "7-1d4"])
        attack |= some(0.4, roll=["advantage", "disadvantage"], crit_from=[12, 19], elven_accuracy=[True])
        attack |= some(0.25, ranged=[True], crit_damage=["1d12"], miss_damage=[3], material=["magical"])
        return shared | attack | rng.choice([{}, {"power_penalty": 5, "power_bonus": 10}])

    save = {"ability": "con", "dc": 14}
    effects = [
        {"on": "hit", "damage": "3d6"},
        {"on": "hit", "damage": "2d8[fire]+1", "group": "one"},
        {"on": "hit", "damage": "1d8", "grant": "prone", "save": save, "group": "one"},
        {"on": "crit", "damage": "2d6"},
        {"on": "hit", "best_of_two": True},
        {"on": "hit", "grant": "advantage_next"},
        {"on": "miss", "grant": "advantage_next"},
        {"on": "hit", "grant": "prone", "save": save},
        {"on": "hit", "grant": "advantage_turn", "grant_on_save": "advantage_next", "save": save},
        {"on": "miss", "add_to_roll": "1d8", "group": "one"},
    ]
    return {
        "counting": "table",
        "rounds": rng.randint(1, 3),
        "power_attack": rng.choice(["on", "off"]),
        "natural_saves": rng.random() < 0.3,
        "luck": some(0.3, halfling=[True], bountiful=[True], lucky=[True], lucky_points=[1, 2]),
        "steps": [step(index) for index in range(rng.randint(1, 3))],
        "triggers": [
            {
                **effect,
                "timing": timing,
                **some(0.45, per_turn=[1, 1, 2], per_fight=[1, 2], steps=[["step 0"]]),
            }
            for effect in rng.sample(effects, rng.randint(0, 4))
        ],
        "target": {
            **some(1, ac=[10, 14, 18, 23], hp=[10, 25], saves=[{"con": 2, "dex": "5-1d4"}, {"con": 15}]),
            **some(0.3, resistances=[["fire"], ["all"], ["slashing:nonmagical"]], vulnerabilities=[["fire"]]),
            **some(0.3, save_roll=["advantage", "disadvantage"], magic_resistance=[True], evasion=[True]),
            **some(0.3, legendary_resistance=[1, 2]),
            **some(0.1, immunities=[["fire"]], prone_immune=[True]),
        },
    }
