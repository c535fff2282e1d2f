"""Which states of the pools a good play meets. Scouts play the day with rolled dice to find out.

They only choose the states: no figure comes from their rolls.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rules.dnd5e.days.day import Day
from rules.dnd5e.days.guide import Guide
from rules.dnd5e.days.relaxation import Relaxation
from rules.dnd5e.days.stock import Accounts
from rules.dnd5e.rolls import Floats, Ints
from rules.dnd5e.turns.stage import Layer

# Each scout has its own likes among the moves: most slight ones, the boldest by so many blurs.
_BOLDEST = 5
_DEAREST_FIRST = 2
# A state also gets votes from the rounds about it, by their distance: a play may spend sooner or later.
_ECHOES = (1, 0.3, 0.1)


class Sightings(NamedTuple):
    """The distinct states met in a moment, and the scouts' votes for each. The first one's are infinite."""

    spent: Ints
    votes: Floats


class Scouts:
    """`sightings` are by moment, and `taken` has the edges of each stage that they took."""

    def __init__(self, relaxed: Relaxation, guide: Guide, count: int) -> None:
        self._relaxed = relaxed
        self._guide = guide
        self.count = count
        self._budget = relaxed.budget
        self._dice = dice = np.random.default_rng(count)
        day = relaxed.day
        self._accounts = accounts = day.accounts
        everyone, moves = np.arange(count), len(day.moves)
        self._budget.charge(100 + count * moves / 20)
        boldness = _BOLDEST * (everyone / count) ** 6
        self._likes = guide.blur * boldness * dice.gumbel(size=(moves, count))
        # Passing is one way and spending many, so each of those looks less likely than spending is.
        # Where the order is all but tied, the dearest uses go first, so that the scouts keep together.
        dearest = (guide.prices.to_give_up[:, None] * (accounts.changes > 0)).max(axis=0)
        keenness = (dearest > 0) + _DEAREST_FIRST * dearest / (dearest.max() or 1)
        self._likes += guide.blur * dice.random(count) * keenness[:, None]
        self._care = 1 + dice.random(count)
        # Where room is short, it goes to the scouts who follow the guide most closely.
        self._votes: Floats = np.append(np.inf, 1 / (1 + 5 * boldness[1:]))
        self._spent = np.zeros((len(accounts.pools), count), dtype=np.intp)
        self._leanings = np.empty((moves, count))
        self._places = guide.places(self._spent)
        self._take_stock(everyone, self._spent)

        self.sightings: list[Sightings] = []
        taken = {moment.stage: [everyone[:0]] for moment in day.moments}
        rows = np.full(count, day.first_row)
        for at, (_, _, stage, link, rest) in enumerate(day.moments):
            seen = [(everyone, self._spent.copy())]
            self._budget.charge(len(stage.layers) * (3 + count / 300))
            for layer in reversed(stage.layers):
                nodes = layer.node_in_row.take(rows, mode="clip")
                if len(scouts := (nodes >= 0).nonzero()[0]):
                    edges = self._edges(at, layer, nodes.take(scouts), scouts)
                    rows[scouts] = stage.targets.take(edges)
                    taken[stage].append(edges)
                    if layer.shifts is not None:
                        seen += self._moved(scouts, stage.moves.take(edges))
            self.sightings.append(self._sighted(seen))
            rows = link.take(rows - 1)
            if rest:
                self._take_stock(everyone, accounts.rested(self._spent, rest))
        self.taken = {stage: np.concatenate(each) for stage, each in taken.items()}

    @staticmethod
    def work(day: Day) -> float:
        """About what one more scout takes."""
        return sum(2 + len(moment.stage.layers) / 4 for moment in day.moments)

    def _take_stock(self, scouts: Ints, spent: Ints) -> None:
        accounts = self._accounts
        self._budget.charge(35 + len(scouts) * (accounts.room.size + 8 * len(self._likes)) / 900)
        self._spent[:, scouts] = spent
        is_open = accounts.open_moves(accounts.affordable(spent))
        self._leanings[:, scouts] = np.where(is_open, self._likes.take(scouts, axis=1), -np.inf)
        self._places[:, scouts] = self._guide.places(spent)

    def _edges(self, moment: int, layer: Layer, nodes: Ints, scouts: Ints) -> Ints:
        numbers = len(scouts) * len(layer.edges)
        if layer.is_choice:
            self._budget.charge(15 + numbers / 60)
            places, care = self._places.take(scouts, axis=1), self._care.take(scouts)
            regrets = self._guide.regrets(moment, layer, nodes, places, care)
            leanings = self._leanings.take(layer.moves.take(nodes, axis=1) * len(self._votes) + scouts)
            ways = (leanings - regrets).argmax(axis=0)
        else:
            self._budget.charge(20 + numbers / 60)
            chances = self._relaxed.table(layer)[0].take(nodes, axis=1).cumsum(axis=0)
            ways = np.add.reduce(chances < self._dice.random(len(scouts)) * chances[-1])
        edges: Ints = layer.edges[0].take(nodes) + ways
        return edges

    def _moved(self, scouts: Ints, moves: Ints) -> list[tuple[Ints, Ints]]:
        if not len(moving := moves.nonzero()[0]):
            return []
        scouts, changes = scouts.take(moving), self._accounts.changes.take(moves.take(moving), axis=1)
        spent = np.maximum(self._spent.take(scouts, axis=1) + changes, 0)
        self._take_stock(scouts, spent)
        return [(scouts, spent)]

    def _sighted(self, seen: list[tuple[Ints, Ints]]) -> Sightings:
        scouts, spent = np.concatenate([each for each, _ in seen]), np.hstack([each for _, each in seen])
        return _counted(self._accounts, spent, self._votes.take(scouts))


def pooled(accounts: Accounts, parties: Sequence[Scouts]) -> list[Sightings]:
    """By moment, what all of them met in it or about it."""
    found, moments = [], range(len(parties[0].sightings))
    for at in moments:
        about = moments[max(0, at + 1 - len(_ECHOES)) : at + len(_ECHOES)]
        met = [(party.sightings[each], _ECHOES[abs(each - at)]) for party in parties for each in about]
        votes = np.concatenate([each.votes * echo for each, echo in met])
        found.append(_counted(accounts, np.hstack([each.spent for each, _ in met]), votes))
    return found


def _counted(accounts: Accounts, spent: Ints, votes: Floats) -> Sightings:
    """Each state once, with all its votes."""
    accounts.budget.charge(50 + len(votes) / 12)
    # Past 64 bits this wraps round. With odd digits no pool drops out, and two states all but never meet.
    keys = np.cumprod((accounts.sizes + 1) | 1) @ spent
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return Sightings(spent.take(firsts, axis=1), np.bincount(places, votes).astype(float, copy=False))
