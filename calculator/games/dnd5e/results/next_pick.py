"""What to take at each pick, and which weapon: every legal choice, ranked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from calculator.catalog.names.characters import KIND_NAMES
from calculator.display.blocks import Block, Table, Text
from calculator.display.macros import draw
from calculator.display.numbers import number, signed
from calculator.display.words import Words
from calculator.games.dnd5e.results import buttons
from calculator.games.dnd5e.results.naming import pick_name, weapon_name
from calculator.games.dnd5e.results.trials import panel_of_trials
from calculator.system import Extra
from calculator.translating import gettext as _
from rules.budget import Budget
from rules.dnd5e import Build
from rules.dnd5e.character.analysis import Choice, Ranking, rank_picks, rank_weapons
from rules.dnd5e.character.choices import Slot, pick_slots
from rules.dnd5e.character.legality import STARTING_FEAT, Room
from rules.dnd5e.character.model import Carried, Character, Pick
from rules.dnd5e.trials import Trials

SHOWN = 8


@dataclass(frozen=True)
class _Folded:
    """By its `id` it stays unfolded while further answers replace it."""

    id: str
    title: str
    table: Table

    @property
    def html(self) -> Markup:
        return draw("dnd5e/results.html#folded", self)


def _is_held(choice: Pick | Carried, held: Pick | Carried | None) -> bool:
    if isinstance(choice, Pick) and isinstance(held, Pick):
        same_choice = held.choice in (None, choice.choice)
        return (choice.take, choice.increase) == (held.take, held.increase) and same_choice
    return choice == held


def _tables(
    ranking: Ranking[Choice],
    name_of: Callable[[Choice], str],
    held: Choice | None,
    index: int | None,
    id: str,
) -> list[Block]:
    """The best few and the one held, then the rest behind a fold.

    A feat comes with each score that it may raise. Of those that gain alike, one stands for the others.
    """
    head: list[Words] = [_("Choice"), _("At level %(level)s") % {"level": ranking.level}]
    head += [_("Later levels")] * bool(ranking.later_levels) + [buttons.heading(_("Take"))]
    best: list[Sequence[Words]] = []
    rest: list[Sequence[Words]] = []
    marked, seen = None, set()
    for each in ranking.choices:
        name, is_held = name_of(each.choice), marked is None and _is_held(each.choice, held)
        gains: list[str] = [signed(gain) for gain in (each.now, each.later) if gain is not None]
        marked = len(best) if is_held else marked
        row = [name, *gains, _("taken") if is_held else buttons.take(name, each.choice, index)]
        kind = (each.choice.take if isinstance(each.choice, Pick) else name, *gains)
        (best if is_held or (len(best) < SHOWN and kind not in seen) else rest).append(row)
        seen.add(kind)
    title = _("What to take next")
    blocks: list[Block] = [Table(title, head, best, marked)] if best else []
    if rest:
        blocks.append(
            _Folded(f"more-{id}", _("%(count)s more") % {"count": len(rest)}, Table(title, head, rest))
        )
    return blocks


def _left_out(ranking: Ranking[Choice], name_of: Callable[[Choice], str], trials: Trials) -> list[Block]:
    if trials.is_waiting or not ranking.left_out:
        return []
    names = "; ".join(map(name_of, ranking.left_out))
    return [Text(_("Not ranked, as the day is too large: %(names)s.") % {"names": names}, "warning")]


def _explained(build: Build, ranking: Ranking[Choice], over: str) -> Text:
    sentences: list[str] = [over % {"dpr": number(ranking.dpr)}]
    if ranking.level != build.level:
        sentences.append(
            _("At level %(level)s the target has the AC typical for it.") % {"level": ranking.level}
        )
    if ranking.later_levels:
        text = _("“Later levels” is the average gain at %(levels)s, each against its typical AC.")
        sentences.append(text % {"levels": ", ".join(map(str, ranking.later_levels))})
    return Text(" ".join([*sentences, _("Only damage is counted.")]), "hint")


def _picks(character: Character, slot: Slot, id: str, build: Build, trials: Trials) -> list[Block]:
    ranking = rank_picks(build, slot, trials=trials)
    held = None if slot.pick is None else character.picks[slot.pick]
    over = _("Gains are in damage per round, over the %(dpr)s dealt with nothing taken here.")
    tables = _tables(ranking, pick_name, held, slot.pick, id)
    return [*tables, *_left_out(ranking, pick_name, trials), _explained(build, ranking, over)]


def _weapons(character: Character, index: int | None, id: str, build: Build, trials: Trials) -> list[Block]:
    ranking = rank_weapons(build, index, trials=trials)
    held = None if index is None else character.weapons[index]
    over = _("Gains are in damage per round, over the %(dpr)s dealt now.")
    tables = _tables(ranking, _wielded, held, index, id)
    return [*tables, *_left_out(ranking, _wielded, trials), _explained(build, ranking, over)]


def _wielded(carried: Carried) -> str:
    name = weapon_name(carried)
    return _("%(weapon)s, in both hands") % {"weapon": name} if carried.hand == "both" else name


def _slot_title(character: Character, slot: Slot) -> str:
    held = _("nothing yet") if slot.pick is None else pick_name(character.picks[slot.pick])
    is_humans = slot.room == Room("feat", STARTING_FEAT)
    kind = _("A variant human’s feat") if is_humans else KIND_NAMES[slot.room.kind]
    words = {"level": slot.level, "kind": kind, "held": held}
    return _("Level %(level)s · %(kind)s: %(held)s") % words


def _next(slots: Sequence[Slot], level: int) -> int:
    """The place of the first that a class gives and is empty or still to come; or else of the last."""
    coming = (
        at
        for at, slot in enumerate(slots)
        if slot.room.source != STARTING_FEAT and (slot.pick is None or slot.level > level)
    )
    return next(coming, len(slots) - 1)


def places(build: Build) -> Mapping[str, Extra[Build]]:
    """Each ranking plays many days, so it is a slow panel of its own."""
    if not (character := build.character):
        return {}
    slots = pick_slots(character)
    opened = f"pick-{_next(slots, build.level)}"
    rankings = {
        f"weapon-{index}": (
            _("In place of: %(weapon)s") % {"weapon": weapon_name(carried)},
            partial(_weapons, character, index),
        )
        for index, carried in enumerate(character.weapons)
        if carried.from_level <= build.level <= carried.to_level
    } or {"weapon": (_("A weapon"), partial(_weapons, character, None))}
    for at, slot in enumerate(slots):
        rankings[f"pick-{at}"] = _slot_title(character, slot), partial(_picks, character, slot)
    return {
        name: replace(panel_of_trials(f"next.{name}", title, partial(blocks, name)), open=name == opened)
        for name, (title, blocks) in rankings.items()
    }


def introduction(_build: Build, _budget: Budget) -> list[Block]:
    return [Text(_("Open a pick to rank all that the rules allow there, by the damage it adds."), "hint")]
