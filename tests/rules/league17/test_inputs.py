import pytest
from hypothesis import given
from pydantic import TypeAdapter, ValidationError

from rules.errors import refusals
from rules.league17 import Battle, Monster, Result, evaluate
from tests.reference import disagreements, load_cases
from tests.rules.league17.builds import QUICK, flat, monsters, result_of

# A species number needs the catalogue, so that case runs through the API alone.
CASES = [case for case in load_cases("league17") if "base" in case["inputs"]["monster"]]


def refusal(inputs):
    with pytest.raises(ValidationError) as caught:
        Battle.model_validate(inputs)
    (found,) = refusals(caught.value)
    return found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_reference_case(case):
    if "error" in case:
        assert refusal(case["inputs"]).field.startswith(case["error"])
    else:
        answer = TypeAdapter(Result).dump_python(evaluate(Battle.model_validate(case["inputs"])), mode="json")
        assert disagreements(case, answer) == {}


@pytest.mark.parametrize(
    "typed",
    [
        "H1A2D3S4SA5SD6",
        "h1a2d3s4sa5sd6.123",
        " H 1  A 2  D 3  S 4  SA 5  SD 6 .100 ",
        "н1а2d3s4sа5sd6",
        "Н1 А2 Д3 С4 СА5 СД6",
        "Генокод: h1a2d3s4sa5sd6.100",
        "(H1A2D3S4SA5SD6.100),",
        "«h1a2d3s4sa5sd6».",
        "\ufeffH1A2D3S4SA5SD6\u200b",
        "HP: 1, A: 2, D: 3, S: 4, SA: 5, SD: 6",
        "НР=1 А=2 Д=3 С=4 СА=5 СД=6",
        "H 1 A 2 D 3 S 4 S A 5 S D 6",
        "HО1Ao2D3S4SA5SD6",
        "H01, A02, D03, SA05, SD06, S04",
        "h1\u00a0a2\td3/s4/sa5/sd6\n",
        {"hp": 1, "atk": 2, "def": 3, "spe": 4, "spa": 5, "spd": 6},
    ],
)
def test_a_genocode_is_read_as_people_type_it(typed):
    monster = Monster.model_validate(flat(genes=typed))
    assert monster.genes.by_stat() == {"hp": 1, "atk": 2, "def": 3, "spe": 4, "spa": 5, "spd": 6}
    assert monster.model_dump()["genes"] == "H1A2D3S4SA5SD6"


@pytest.mark.parametrize(
    ("typed", "code", "values"),
    [
        ("H12A3", "genocode_incomplete", {"letters": "D, S, SA, SD"}),
        ("H1A2D3S4SA5SA6", "genocode_repeats", {"letters": "SA"}),
        ("H1A2D100S4SA5SD6", "gene_out_of_range", {"letters": "D", "high": 99}),
        ("H1A2D3S4SA5SD6X", "genocode_unreadable", {}),
        ("H1A2D3S4SA5SD3 5", "genocode_unreadable", {}),
        ("1/2/3/4/5/6", "genocode_unreadable", {}),
        ("H-1A2D3S4SA5SD6", "genocode_unreadable", {}),
        ("H" + "1" * 5000, "genocode_unreadable", {}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_genocode_is_refused_by_its_cause(typed, code, values):
    found = refusal({"monster": flat(genes=typed)})
    assert (found.field, found.code, found.values) == ("monster.genes", code, values)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"level": 0}, "level"),
        ({"level": 101}, "level"),
        ({"evs": {"def": 127}}, "evs.def"),
        ({"stages": {"hp": 1}}, "stages.hp"),
        ({"stages": {"atk": -7}}, "stages.atk"),
        ({"training": {"stat": "hp", "tier": 1}}, "training.stat"),
        ({"training": {"stat": "atk", "tier": 7}}, "training.tier"),
        ({"nature": "Сонный"}, "nature"),
        ({"happiness": 256}, "happiness"),
        ({"types": ["fire", "water", "ice"]}, "types"),
    ],
)
def test_input_past_a_range_is_refused_at_its_field(fields, field):
    assert refusal({"monster": flat(**fields)}).field == f"monster.{field}"


def test_a_type_given_twice_counts_once():
    assert Monster.model_validate(flat(types=["Rock", "rock"])).types == ("rock",)


def test_a_gene_above_35_is_taken_with_a_warning():
    assert result_of(flat(genes={"atk": 35})).warnings == ()
    result = result_of(flat(genes={"atk": 36}), opponent=flat(genes={"hp": 99}))
    assert result.stats["atk"] == 241
    assert [notice.code for notice in result.warnings] == ["monster_gene_high", "opponent_gene_high"]


@QUICK
@given(monsters, monsters)
def test_the_stored_form_reads_back_equal(monster, opponent):
    battle = Battle.model_validate({"monster": monster, "opponent": opponent, "seen": {"def": 7}})
    assert Battle.model_validate(battle.model_dump(mode="json")) == battle
