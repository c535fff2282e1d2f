"""Time and memory at ten times the usual size, and for the heaviest requests."""

import multiprocessing
import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from benchmarks import hostile
from benchmarks.builds import Json, fighter, longsword, once_a_turn, pools, sheet
from benchmarks.losses import character
from benchmarks.report import Row, duration, met, table
from benchmarks.site import Request, Site, api, comparison, upload
from rules.dnd5e.character.choices import pick_slots

MOST_SECONDS = 2
MOST_MEGABYTES = 250


def _measure(request: Request) -> tuple[str, float, float]:
    """Runs in a process of its own, whose peak memory is then this request's."""
    site = Site()
    site.send(Request("/dnd5e/"))
    site.send(api("dnd5e", sheet()))
    start = time.perf_counter()
    response = site.send(request, 200, 413, 422, compressed=False)
    taken = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    answer = "answered" if response.status_code == 200 else "refused"
    if answer == "answered" and request.address == "/api/v1/dnd5e":
        data = response.json()
        parts = ("dpr_classic", "dpr_table", "sources", "by_ac", "damage")
        missing = [f"`{part}`" for part in parts if data[part] is None]
        answer = f"without {', '.join(missing)}" if missing else answer
    elif answer == "answered" and request.address == "/api/v1/dnd5e/levels":
        gaps = response.json()["dpr"].count(None)
        answer = f"without {gaps} of its 20 levels" if gaps else answer
    return answer, taken, peak


def _rows(requests: dict[str, Request]) -> Iterator[Row]:
    context = multiprocessing.get_context("forkserver")
    for name, request in requests.items():
        with ProcessPoolExecutor(1, context) as process:
            answer, taken, peak = process.submit(_measure, request).result()
        yield (
            name,
            answer,
            duration(taken),
            f"{peak:.0f} MB",
            met(taken <= MOST_SECONDS and peak <= MOST_MEGABYTES),
        )


def within_limits(title: str, requests: dict[str, Request]) -> None:
    header = (
        "Request",
        "Result",
        "Time",
        "Peak of the process",
        f"Within {MOST_SECONDS} s, {MOST_MEGABYTES} MB",
    )
    table(title, header, _rows(requests))


def _five_pools() -> Json:
    return fighter(smites=(4, 3, 3, 3, 2))


HEAVIEST = {
    "The fighter with three pools of smites": api("dnd5e", fighter(smites=(4, 3, 3))),
    "The fighter with five pools of smites": api("dnd5e", _five_pools()),
    "The level chart of that build": api("dnd5e/levels", _five_pools()),
    "4,000 attacks": api("dnd5e", longsword(20, [])),
    "20 attacks of `10d1000`": api("dnd5e", longsword(1, [], count=2, damage="10d1000")),
    "200 attacks, two pools of 100 uses": api("dnd5e", longsword(1, pools(2, 100))),
    "40 attacks, 10 once-a-turn triggers": api("dnd5e", longsword(1, once_a_turn(10), count=4)),
    "The level chart of 663 dice that are never rolled": api("dnd5e/levels", hostile.dice_never_rolled()),
    "`100d1000`": api("dice", {"formula": "100d1000"}),
    "`100d100kh50`": api("dice", {"formula": "100d100kh50"}),
}


def _pages(site: Site) -> dict[str, Request]:
    rolls = [site.save(f"Roll {n}", {"formula": f"100d200+{n}"}, "dice") for n in range(8)]
    heaviest = character("2024", "paladin:6,warlock:5,sorcerer", 20)
    assert heaviest.character
    caster = heaviest.model_dump(mode="json")
    feat = [slot.room.kind for slot in pick_slots(heaviest.character)].index("feat")
    return {
        "Eight fighters compared": comparison([site.save(f"Fighter {n}", fighter()) for n in range(8)]),
        "Eight rolls of `100d200` compared": comparison(rolls),
        "What gains most with five pools": Request("/dnd5e/extra/gains", f"s={site.token(_five_pools())}"),
        "A ranking of feats for the heaviest caster": Request(
            f"/dnd5e/extra/next.pick-{feat}", f"s={site.token(caster)}"
        ),
        "That caster's card": Request(f"/b/{site.save('Caster', caster)}/card.svg"),
    }


def _refusable(site: Site) -> dict[str, Request]:
    return {
        "A short link to a list of 130,000 bad items": Request(
            f"/dnd5e/?s={site.token(hostile.long_list())}"
        ),
        "Every list full of bad items": api("dnd5e", hostile.full_of_faults()),
        "20,000 unknown fields": api("dnd5e", hostile.unknown_fields()),
        "`100d1000/100d1000`": api("dice", {"formula": "100d1000/100d1000"}),
        "Importing builds made of `{}` triggers": upload("/builds/import", hostile.library_of_defaults()),
    }


def run(site: Site) -> None:
    tenfold = {
        "The sheet over 10 rounds": api("dnd5e", sheet(rounds=10)),
        "The sheet with 40 attacks a turn": api("dnd5e", {**sheet(), "steps": sheet()["steps"] * 10}),
        "`1000d20`": api("dice", {"formula": "1000d20"}),
    }
    within_limits("Ten times the usual size", tenfold)
    within_limits("The largest requests", HEAVIEST | _pages(site) | _refusable(site))
