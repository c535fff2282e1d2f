"""The page's example characters, and the usual one of each subclass in both editions, over a day."""

import statistics
from collections.abc import Callable, Iterator, Mapping

from benchmarks.refining import every_level
from benchmarks.report import Row, duration, icepool_sheet, seconds, sheets_row, table, targets
from benchmarks.site import Site
from calculator.games.dnd5e.examples import EXAMPLES
from rules.dnd5e import Build, evaluate, expand
from rules.dnd5e.character.analysis import rank_picks
from rules.dnd5e.character.book import BOOKS
from rules.dnd5e.character.choices import pick_slots
from rules.dnd5e.character.defaults import default_character

TARGET = {
    "ac": "@typical_ac",
    "hp": 150,
    "saves": dict.fromkeys(("str", "dex", "con", "wis"), "@typical_save"),
}
DAY = {"rounds": 4, "fights": 4, "short_rests_after": (1, 3), "target": TARGET}


def everyone(level: int) -> dict[str, Build]:
    return {
        f"{edition} {subclass} {key}": Build.model_validate(
            {"level": level, "character": default_character(edition, key, subclass), **DAY}
        )
        for edition, book in BOOKS.items()
        for key, subclasses in book.subclasses.items()
        for subclass in subclasses
    }


def examples(level: int) -> dict[str, Build]:
    return {
        key: build.model_copy(update={"level": level})
        for key, (_title, build) in EXAMPLES.items()
        if build.character
    }


def timed(builds: Mapping[str, Build], work: Callable[[Build], object], runs: int = 1) -> dict[str, float]:
    def median(build: Build) -> float:
        return statistics.median(seconds(lambda _: work(build)) for _ in range(runs))

    return {name: median(build) for name, build in builds.items()}


def rows(
    title: str, builds: Mapping[str, Build], work: Callable[[Build], object], runs: int, most: float
) -> Iterator[Row]:
    """Each build takes turns with icepool, so that a busy spell slows both."""

    def with_its_sheet(build: Build) -> tuple[float, float]:
        sheets, own = [seconds(icepool_sheet)], []
        for _ in range(runs):
            own.append(seconds(lambda _: work(build)))
            sheets.append(seconds(icepool_sheet))
        return statistics.median(own), statistics.median_low(sheets)

    times = {name: with_its_sheet(build) for name, build in builds.items()}
    names = sorted(times, key=lambda name: times[name][0] / times[name][1])
    within = sum(taken <= most * sheet for taken, sheet in times.values())
    yield sheets_row(f"{title}: the median of {len(times)}", *times[names[len(names) // 2]], most)
    yield sheets_row(f"{title}: the slowest ({names[-1]}); {within} are within", *times[names[-1]], most)


def rank_first_feat(build: Build) -> object:
    assert build.character
    slots = pick_slots(build.character, build.level)
    return rank_picks(build, next(slot for slot in slots if slot.level == 4 and slot.room.kind == "feat"))


def run(site: Site) -> None:
    fifth, last = everyone(5), everyone(20)
    some = dict(list(everyone(4).items())[::8])
    targets(
        "Characters over a day",
        [
            *rows("Examples at level 5, every result", examples(5), evaluate, runs=5, most=2),
            *rows("Subclasses at level 5, every result", fifth, evaluate, runs=5, most=2),
            *rows("Subclasses at level 20, every result", last, evaluate, runs=1, most=30),
            *rows("Their 20 levels", last, every_level, runs=1, most=60),
        ],
    )
    others = {
        "Expanding at level 5": timed(fifth, expand, 3),
        "Expanding at level 20": timed(last, expand, 3),
        "Ranking the feats of level 4, for every eighth": timed(some, rank_first_feat),
    }
    table(
        "Other work on characters",
        ("Work", "Median", "Slowest"),
        [
            (name, duration(statistics.median(each.values())), duration(max(each.values())))
            for name, each in others.items()
        ],
    )
