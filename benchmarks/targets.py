"""Each speed target beside its peer."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing

from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks import builds, peers
from benchmarks.report import Row, Work, duration, met, side_by_side, table
from benchmarks.site import Connection, Request, Site, api, comparison
from rules.budget import Budget
from rules.dice import parse
from rules.dnd5e import Build, evaluate, expected_dpr
from rules.dnd5e.evaluation import Evaluation

TURNS = 30
# Of the quicker side in each turn, so that both sides spend about as long.
RUNS = 15


def check_peers_agree() -> None:
    """A ratio means nothing unless both sides give the same answer."""
    ours = evaluate(Build.model_validate(builds.sheet()))
    by_ac, damage = peers.sheet()
    assert ours.by_ac is not None
    assert ours.damage is not None
    pairs = [*zip(ours.by_ac, by_ac, strict=True)]
    pairs += [(chance, damage.probability(value)) for value, chance in ours.damage.pmf]
    dice = peers.many_dice()
    pairs += [
        (chance, dice.probability(value)) for value, chance in parse("100d20").distribution({}, Budget()).pmf
    ]
    if not all(math.isclose(mine, theirs, rel_tol=1e-9) for mine, theirs in pairs):
        raise RuntimeError("icepool gives another answer")


def _faster(name: str, ours: Work, peer: Work, target: int | None, turns: int = TURNS) -> Row:
    mine, theirs = side_by_side(ours, peer, turns, RUNS)
    ratio = theirs / mine
    return (
        name,
        duration(mine),
        f"icepool: {duration(theirs)}",
        f"{ratio:.1f}× faster",
        f"≥ {target}×" if target else "none",
        met(ratio >= target) if target else "",
    )


def _slower(name: str, ours: Work, peer_name: str, peer: Work, target: int) -> Row:
    theirs, mine = side_by_side(peer, ours, TURNS, RUNS)  # The quicker one runs more often.
    ratio = mine / theirs
    return (
        name,
        duration(mine),
        f"{peer_name}: {duration(theirs)}",
        f"{ratio:.1f}× the time",
        f"≤ {target}×",
        met(ratio <= target),
    )


def _queries(site: Site, request: Request) -> int:
    with CaptureQueriesContext(connection) as captured:
        site.send(request)
    return len(captured)


def _sheet(run: int) -> object:
    """The part of `evaluate` that icepool is asked for too."""
    evaluation = Evaluation(Build.model_validate(builds.sheet()), Budget())
    return evaluation.curves(), evaluation.damage()


def _live(name: str, send: Callable[[Request], object], updates: list[Request], target: int) -> Row:
    def trivial(run: int) -> object:
        return send(Request("/trivial", f"text={run}"))

    return _slower(name, lambda run: send(updates[run]), "trivial fragment", trivial, target)


def _rows(site: Site, port: int) -> Iterator[Row]:
    def icepool(run: int) -> object:
        return peers.sheet()

    yield _faster("Damage sheet: 40 ACs and one distribution", _sheet, icepool, 20)
    yield _faster(
        "The sheet with both countings, sources, best play and working",
        lambda run: evaluate(Build.model_validate(builds.sheet())),
        icepool,
        None,
    )
    with closing(Connection(port)) as client:
        yield _faster(
            "The sheet through the JSON API on loopback",
            lambda run: client.send(api("dnd5e", builds.sheet(damage=builds.retyped(run)))),
            icepool,
            8,
        )
    yield _faster(
        "`100d20` distribution",
        lambda run: parse("100d20").distribution({}, Budget()),
        lambda run: peers.many_dice(),
        500,
        turns=3,
    )

    updates = site.live_updates(builds.sheet(), TURNS + 1)
    with closing(Connection(port)) as client:
        yield _live("The sheet as a live fragment with its charts, on loopback", client.send, updates, 15)
    yield _live("The same in process, with no socket on either side", site.send, updates, 15)

    ids = [site.save(f"Sheet {flat}", builds.sheet(damage=f"2d6ro<=2+{flat}")) for flat in range(8)]
    yield _slower(
        "Comparing 8 saved builds",
        lambda run: site.send(comparison(ids)),
        "one build's page",
        lambda run: site.send(Request(f"/b/{ids[0]}")),
        8,
    )
    two, eight = _queries(site, comparison(ids[:2])), _queries(site, comparison(ids))
    yield "Queries to compare 8 builds", str(eight), f"2 builds: {two}", "", "the same", met(two == eight)

    yield _slower(
        "The sheet's expected damage over 10 rounds",
        lambda run: expected_dpr(Build.model_validate(builds.sheet(rounds=10))),
        "1 round",
        lambda run: expected_dpr(Build.model_validate(builds.sheet())),
        15,
    )


def run(site: Site, port: int) -> None:
    check_peers_agree()
    table("Speed targets", ("Work", "Critlab", "Peer", "Ratio", "Target", "Met"), _rows(site, port))
