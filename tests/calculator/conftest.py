import pytest

from calculator.games.dnd5e.party.examples import member_of
from calculator.registry import SYSTEMS
from rules.gains import changed
from tests.client import FormClient
from tests.remembering import results_remembered  # noqa: F401


@pytest.fixture
def client():
    return FormClient()


@pytest.fixture
def short_fights(monkeypatch):
    """D&D opens on two rounds, and the party on two novices, for tests that work them out many times over."""
    dnd, party = SYSTEMS["dnd5e"], SYSTEMS["party"]
    alone = changed(dnd.example(), rounds=2, fights=1, short_rests_after=())
    together = changed(
        party.example(), rounds=2, members=[member_of(f"2024/{key}", 1) for key in ("fighter", "cleric")]
    )
    monkeypatch.setattr(type(dnd), "example", lambda _system: alone)
    monkeypatch.setattr(type(party), "example", lambda _system: together)
