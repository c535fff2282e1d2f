"""The site's tests ask the rules for the same few builds hundreds of times, and each is worked out once."""

import pytest

from calculator.games.custom import panels as custom_panels
from calculator.games.custom import system as custom_system
from calculator.games.dnd5e.party import system as party_system
from rules import dnd5e
from rules.budget import Budget

# Functions of `rules/` that take inputs and a budget, where the site looks them up.
SLOW = [
    (dnd5e, "evaluate"),
    (dnd5e, "levels"),
    (party_system, "evaluate_party"),
    (custom_system, "evaluate"),
    (custom_panels, "curve"),
    (custom_panels, "gains"),
]


def remembering(work):
    """A result depends on the inputs and on the work allowed. It is charged for each time it is given."""
    known = {}

    def answer(inputs, budget=None, *more, **named):
        budget = budget or Budget()
        had, key = budget.left, repr((inputs, budget.left, more, named))
        if key in known:
            budget.charge(known[key][1])
        else:
            known[key] = work(inputs, budget, *more, **named), had - budget.left
        return known[key][0]

    return answer


STAND_INS = [(module, name, remembering(getattr(module, name))) for module, name in SLOW]


@pytest.fixture(autouse=True)
def results_remembered():
    with pytest.MonkeyPatch.context() as patch:
        for stand_in in STAND_INS:
            patch.setattr(*stand_in)
        yield
