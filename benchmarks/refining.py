"""A chart as the page draws it: the answers to one request after another, until nothing is left to refine."""

from collections.abc import Iterator

from calculator.display.sketches import Sketch
from rules.dnd5e import Build, by_ac, evaluate, levels


def level_charts(build: Build) -> Iterator[Sketch]:
    found = levels(build)
    yield (sketch := Sketch([found.dpr], found.rough, found.rough))
    while sketch.waiting:
        found = levels(build, only=sketch.waiting)
        yield (sketch := sketch.with_answer([found.dpr], found.rough))


def ac_charts(build: Build) -> Iterator[Sketch]:
    """The page shows and refines them up to AC 30."""
    result = evaluate(build, details=["by_ac"])
    shown = [ac for ac in result.rough_acs if ac <= 30]
    yield (sketch := Sketch([result.by_ac or [None] * 40], shown, shown))
    while sketch.waiting:
        found = by_ac(build, only=sketch.waiting)
        yield (sketch := sketch.with_answer([found.dpr], found.rough))


def every_level(build: Build) -> Sketch:
    *_, last = level_charts(build)
    return last
