"""Timing two things fairly, and printing Markdown."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence

from rules.dnd5e import clear_caches

Work = Callable[[int], object]
Row = Sequence[str]


def seconds(work: Work, run: int) -> float:
    clear_caches()
    start = time.perf_counter()
    work(run)
    return time.perf_counter() - start


def side_by_side(ours: Work, peer: Work, turns: int, runs: int = 5) -> tuple[float, float]:
    """Median seconds of each. They take turns, so that a busy spell slows both. Work is told its run."""
    ours(0)
    peer(0)
    mine, theirs = [], []
    for turn in range(turns):
        theirs.append(seconds(peer, turn + 1))
        mine += [seconds(ours, turn * runs + run + 1) for run in range(runs)]
    return statistics.median(mine), statistics.median(theirs)


def duration(taken: float) -> str:
    if taken >= 1:
        return f"{taken:.2f} s"
    return f"{taken * 1000:.{2 if taken < 0.01 else 1 if taken < 0.1 else 0}f} ms"


def met(holds: bool) -> str:
    return "yes" if holds else "**no**"


def table(title: str, header: Row, rows: Iterable[Row]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
