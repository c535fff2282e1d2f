"""Slow panels that play many variants of a build, and fill up over as many requests as that takes."""

from collections.abc import Callable, Iterator, Sequence

from calculator.display.blocks import Block, Text
from calculator.display.sketches import Unfinished
from calculator.display.words import Words, word
from calculator.games.dnd5e.messages import MESSAGES
from calculator.system import Extra
from calculator.translating import gettext as _
from rules.budget import Budget
from rules.dnd5e import Build
from rules.dnd5e.trials import Trials, Tried
from rules.errors import Notice


def _cautions(tried: Tried) -> Iterator[Block]:
    if not tried.exact:
        play = word(Notice("rough_play" if tried.rough else "simpler_play"), MESSAGES)
        text = f"{play} " + _("Differences of that size between rows mean little.")
        yield Text(text, "warning" if tried.rough else "hint")


def panel_of_trials(
    name: str, title: Words, blocks: Callable[[Build, Trials], Sequence[Block]]
) -> Extra[Build]:
    """`name` is the one that it is listed under, after its parent's if it has one: `next.weapon`."""

    def further(build: Build, so_far: Tried, budget: Budget) -> list[Block]:
        trials = Trials(budget, so_far)
        shown = [*blocks(build, trials), *_cautions(so_far)]
        if not trials.is_waiting:
            return shown
        return [Text(_("Only a part is worked out so far."), "warning"), Unfinished(name, so_far), *shown]

    return Extra(title, lambda build, budget: further(build, Tried(), budget), refined=further, so_far=Tried)
