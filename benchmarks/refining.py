"""A slow panel as the page draws it: the answers to one request after another, until it is finished."""

from collections.abc import Callable, Iterator

from calculator.display.sketches import Sketch
from rules.budget import Budget
from rules.dnd5e import Build, by_ac, evaluate, levels
from rules.dnd5e.main_target import main_by_ac
from rules.dnd5e.trials import Trials, Tried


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


def main_target_charts(build: Build) -> Iterator[Sketch]:
    dprs, rough = main_by_ac(build, 30, Budget())
    yield (sketch := Sketch([dprs], rough, rough))
    while sketch.waiting:
        dprs, rough = main_by_ac(build, 30, Budget(), sketch.waiting)
        yield (sketch := sketch.with_answer([dprs], rough))


class Recorded(Trials):
    def __init__(self, so_far: Tried) -> None:
        super().__init__(Budget(), so_far)
        self.variants: list[Build] = []

    def dpr(self, build: Build) -> float:
        self.variants.append(build)
        return super().dpr(build)


def tables(ask: Callable[[Trials], object]) -> Iterator[Recorded]:
    tried = Tried()
    while True:
        ask(trials := Recorded(tried))
        yield trials
        if not trials.is_waiting:
            return
