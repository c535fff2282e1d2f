from hypothesis import settings
from hypothesis import strategies as st

from rules.league17 import NATURES, STATS, TYPES, Battle, evaluate

QUICK = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def flat(base=100, **fields):
    """With base 100 at level 100: HP 310 and every other stat 205."""
    return {"base": dict.fromkeys(STATS, base), **fields}


def result_of(monster=None, **fields):
    return evaluate(Battle.model_validate({"monster": monster or flat(), **fields}))


def per_stat(low, high, stats=STATS):
    return st.fixed_dictionaries(dict.fromkeys(stats, st.integers(low, high)))


monsters = st.fixed_dictionaries(
    {
        "base": per_stat(1, 255),
        "types": st.lists(st.sampled_from(TYPES), max_size=2),
        "level": st.integers(1, 100),
        "genes": per_stat(0, 99),
        "evs": per_stat(0, 126),
        "nature": st.sampled_from(list(NATURES)),
        "training": st.none()
        | st.fixed_dictionaries({"stat": st.sampled_from(STATS[1:]), "tier": st.integers(1, 6)}),
        "stages": per_stat(-6, 6, STATS[1:]),
        "status": st.sampled_from([None, "paralysis", "burn"]),
    }
)
