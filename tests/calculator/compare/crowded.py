"""Builds that are too much work together, under a share that is made small."""

from calculator.compare import comparison
from rules.budget import REQUEST_UNITS

# 19 attacks of 20 hit, and each use adds 10 to a fight of ten rounds.
FINAL = ["Many41.00", "Few40.00", "Plain38.00"]


def smiter(uses, attacks=4):
    return {
        "rounds": 10,
        "steps": [{"bonus": 30, "damage": 40 // attacks, "count": attacks}],
        "triggers": [{"damage": 10, "per_fight": uses}] if uses else [],
    }


def save(client, name, inputs):
    body = {"system": "dnd5e", "name": name, "inputs": inputs}
    return client.post("/api/v1/builds", body, "application/json").json()["id"]


def short_of_work(client, monkeypatch):
    """Their ids. The first is refused its share, the second gets too little, and the third enough."""
    monkeypatch.setattr(comparison, "BUILDS_SHARE", 15_000 / REQUEST_UNITS)
    builds = {"Many": smiter(3, attacks=20), "Few": smiter(2), "Plain": smiter(0)}
    return [save(client, name, inputs) for name, inputs in builds.items()]
