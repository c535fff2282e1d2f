"""Charts that are more work than one request: drawn roughly at once, and refined by further requests."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from calculator.display.blocks import Block
from calculator.display.macros import draw

Values = Sequence[float | None]


@dataclass(frozen=True)
class Sketch:
    """Curves from x = 1. At some x they are `rough`, and those that are `waiting` can still be refined."""

    curves: Sequence[Values]
    rough: Sequence[int] = ()
    waiting: Sequence[int] = ()

    def with_answer(self, curves: Sequence[Values], rough: Sequence[int]) -> "Sketch":
        """To a request for what was waiting. The first had all the work there is, so it waits no longer."""
        first, *others = self.waiting

        def better(x: int, old: float | None, new: float | None) -> float | None:
            if x in self.waiting and x not in rough:
                return new
            return new if new is not None and (x == first or old is None) else old

        return Sketch(
            [
                [better(x, *pair) for x, pair in enumerate(zip(olds, news, strict=False), 1)]
                for olds, news in zip(self.curves, curves, strict=False)
            ],
            [x for x in self.rough if x in rough or x not in self.waiting],
            [x for x in others if x in rough],
        )


@dataclass(frozen=True)
class Unfinished:
    """Says that the slow panel `extra` is refining the blocks about it. Without JavaScript, `link` does."""

    extra: str
    so_far: Any
    link: str = ""

    @property
    def html(self) -> Markup:
        return draw("display/blocks.html#unfinished", self)


@dataclass(frozen=True)
class Refining:
    """Blocks that give way to the answer from `address`, which is sent what is known `so_far`."""

    blocks: Sequence[Block]
    address: str
    so_far: str

    @property
    def html(self) -> Markup:
        return draw("display/blocks.html#refining", self)


def unfinished(extra: str, sketch: Sketch) -> list[Block]:
    return [Unfinished(extra, sketch)] if sketch.waiting else []
