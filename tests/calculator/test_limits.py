"""Requests past the stated limits, sent to a process that is killed if it takes much memory or work."""

import json
import subprocess
import sys
import zlib
from base64 import urlsafe_b64encode

import pytest

from benchmarks import hostile
from benchmarks.builds import longsword, once_a_turn, pools

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

# Each request gets 250 MB on top of the started process, and processor time that no refusal comes near
# but the work asked for would far exceed.
CAPPED = """
import json, resource, sys, time
import django
django.setup()
from django.test import Client
client = Client()
client.get("/dnd5e/")
started = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (started + 250 * 2**20, resource.RLIM_INFINITY))
for name, (address, body) in json.load(sys.stdin).items():
    resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 10, resource.RLIM_INFINITY))
    response = client.post(address, body, content_type="application/json") if body else client.get(address)
    code = response.json()["errors"][0]["code"] if body and response.status_code > 400 else ""
    print(json.dumps([name, response.status_code, code]), flush=True)
"""


def dice(formula, **fields):
    return "/api/v1/dice", {"formula": formula, **fields}


def dnd(step=(), **fields):
    return "/api/v1/dnd5e", {"steps": [{"damage": "1d8", **dict(step)}], **fields}


def saved(**fields):
    return "/api/v1/builds", {"system": "dice", "name": "A", "inputs": {"formula": "d6"}, **fields}


def link(game, text):
    return f"/{game}/?s=1.{urlsafe_b64encode(zlib.compress(text.encode(), wbits=-15)).decode()}", None


PAST_A_LIMIT = {
    "a long formula": (dice("1+" * 5000 + "1"), 422, "formula_too_long"),
    "deep brackets": (dice("(" * 90 + "1" + ")" * 90), 422, "brackets_too_deep"),
    "many dice": (dice("999999999d6"), 422, "too_many_dice"),
    "many sides": (dice("d999999999"), 422, "too_many_sides"),
    "a large keep pool": (dice("1000d20kh500"), 422, "keep_pool_too_large"),
    "a wide span": (dice("1000d1000"), 422, "span_too_wide"),
    "a 74 GB quotient": (dice("100d1000/100d1000"), 422, "too_much_work"),
    "many formulas": (dice("d6", others=["100d1000"] * 5000), 422, "too_long"),
    "many steps": (dnd(steps=[{"damage": 1}] * 5000), 422, "too_long"),
    "many triggers": (dnd(triggers=[{"damage": 1}] * 5000), 422, "too_long"),
    "many features": (dnd(features=[{"label": "A"}] * 5000), 422, "too_long"),
    "many repeats": (dnd({"count": 999999}), 422, "out_of_range"),
    "many rounds": (dnd(rounds=10**9), 422, "out_of_range"),
    "many targets": (dnd({"kind": "auto", "targets": 10**9}), 422, "out_of_range"),
    "huge damage": (dnd({"damage": "1d6*10000"}), 422, "out_of_range"),
    "huge hit points": (dnd(target={"hp": 999999999}), 422, "out_of_range"),
    "long formulas": (dnd(steps=[{"damage": "1+" * 99 + "1"}] * 1000), 422, "formulas_too_long"),
    "ten pools of uses": (("/api/v1/dnd5e", longsword(3, pools(10, 100))), 422, "reduce_uses"),
    "ten choices a turn": (("/api/v1/dnd5e", longsword(1, once_a_turn(10), count=4)), 422, "reduce_triggers"),
    "many resistances": (("/api/v1/fantasy", {"resistances": [1] * 50_000}), 422, "too_long"),
    "many bonuses": (("/api/v1/lineage2", {"power_percent": [1] * 50_000}), 422, "too_long"),
    "a high level": (
        (
            "/api/v1/league17",
            {
                "monster": {
                    "base": dict.fromkeys(["hp", "atk", "def", "spe", "spa", "spd"], 50),
                    "level": 10**9,
                }
            },
        ),
        422,
        "out_of_range",
    ),
    "a long name": (saved(name="a" * 100_000), 422, "string_too_long"),
    "long notes": (saved(notes="a" * 100_000), 422, "string_too_long"),
    "a large body": (dice("1" * 3_000_000), 413, "too_large"),
    "a link that inflates": (link("dice", "{}" + " " * 30_000_000), 422, ""),
    "a link to a long list": (link("dnd5e", json.dumps(hostile.long_list(), separators=",:")), 422, ""),
    "a long list of bad items": (("/api/v1/dnd5e", hostile.long_list(80_000)), 422, "too_long"),
    "many unknown fields": (
        ("/api/v1/dice", {"formula": "d6", **hostile.unknown_fields()}),
        422,
        "extra_forbidden",
    ),
}


def test_every_limit_refuses_within_the_caps(pytestconfig, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "calculator.settings")
    requests = json.dumps({name: request for name, (request, *_) in PAST_A_LIMIT.items()})
    run = subprocess.run(
        [sys.executable, "-c", CAPPED],
        input=requests,
        capture_output=True,
        text=True,
        cwd=pytestconfig.rootpath,
    )
    answers = {name: tuple(answer) for name, *answer in map(json.loads, run.stdout.splitlines())}
    assert answers == {name: tuple(answer) for name, (_, *answer) in PAST_A_LIMIT.items()}, run.stderr[-2000:]
