import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.league17 import STATS, EvQuestion, GeneQuestion, find_evs, find_genes
from tests.rules.league17.builds import QUICK, flat, monsters, result_of


def genes_for(monster, **seen):
    return find_genes(GeneQuestion.model_validate({"monster": monster, "seen": seen})).genes


def evs_for(monster, **question):
    return find_evs(EvQuestion.model_validate({"monster": monster, **question}))


def with_one(monster, field, stat, value):
    return monster | {field: monster[field] | {stat: value}}


@QUICK
@given(monsters, st.sampled_from(STATS))
def test_a_seen_stat_gives_back_its_gene_and_only_genes_that_fit(monster, stat):
    seen = result_of(monster).stats[stat]
    genes = genes_for(monster | {"genes": {}}, **{stat: seen})[stat].genes
    assert monster["genes"][stat] in genes
    for gene in {max(genes[0] - 1, 0), genes[0], genes[-1], min(genes[-1] + 1, 99)}:
        assert (result_of(with_one(monster, "genes", stat, gene)).stats[stat] == seen) == (gene in genes)


def test_level_50_leaves_two_genes():
    # 105 + 19/2 = 114.5 and 105 + 20/2 = 115.
    assert genes_for(flat(level=50), atk=115)["atk"].genes == (19, 20)


@pytest.mark.parametrize(("seen", "below", "above"), [(286, None, 287), (289, 288, 290), (427, 426, None)])
def test_an_impossible_stat_names_its_neighbours(seen, below, above):
    # Genes 0, 1, 2 and 99 give 287, 288.4, 289.8 and 425.6.
    match = genes_for(flat(training={"stat": "atk", "tier": 6}), atk=seen)["atk"]
    assert (match.genes, match.below, match.above) == ((), below, above)


@QUICK
@given(monsters, st.sampled_from(STATS))
def test_the_least_ev_reaches_the_stat_and_one_less_does_not(monster, stat):
    goal = result_of(monster).stats[stat]
    ev = evs_for(monster | {"evs": {}}, wanted={stat: goal}).least_ev[stat].ev
    assert ev <= monster["evs"][stat]
    assert result_of(with_one(monster, "evs", stat, ev)).stats[stat] == goal
    assert ev == 0 or result_of(with_one(monster, "evs", stat, ev - 1)).stats[stat] < goal


@pytest.mark.parametrize(("goal", "ev", "reached"), [(100, 0, 205), (268, 125, 268), (269, None, 268)])
def test_the_ends_of_the_ev_range(goal, ev, reached):
    answer = evs_for(flat(), wanted={"def": goal}).least_ev["def"]
    assert (answer.ev, answer.reached) == (ev, reached)


@QUICK
@given(monsters, monsters, st.booleans())
def test_the_ev_that_outruns_moves_first_and_one_less_does_not(monster, opponent, close_race):
    opponent = monster if close_race else opponent

    def wins_with(ev):
        return result_of(with_one(monster, "evs", "spe", ev), opponent=opponent).moves_first == "monster"

    ev = evs_for(monster, opponent=opponent).outrun.ev
    if ev is None:
        assert not wins_with(126)
    else:
        assert wins_with(ev)
        assert ev == 0 or not wins_with(ev - 1)


def test_a_tie_does_not_outrun():
    outrun = evs_for(flat(), opponent=flat(110)).outrun
    assert (outrun.goal, outrun.ev, outrun.reached) == (225, 41, 226)
