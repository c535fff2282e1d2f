import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import parse
from rules.dice.notation import notation
from rules.errors import RuleError
from tests.rules.dice.formulas import roll


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((f"2{letter}6", "2d6") for letter in "DкКдДkK"),
        ("4k6k3", "4d6kh3"),
        ("4D6KL", "4d6kl1"),
        ("2d6r<3", "2d6ro<3"),
        ("2d6ro≤2", "2d6ro<=2"),
        ("1d20ro=1", "1d20ro1"),
        ("2d6mi3", "2d6min3"),
        (" +2d6\u00a0–\u20091\t", "2d6 − 1"),
        ("\ufeff2d6\u200b+3\r\n", "2d6 + 3"),
        ("1d20+-5", "1d20 + (−5)"),
        ("--3", "3"),
        ("2×1d4", "2 × 1d4"),
        ("/roll 1d20+5", "1d20 + 5"),
        ("/r [[1d8+4[slashing]]]", "1d8 + 4"),
        ("[[1d6]]+[[2]]", "1d6 + 2"),
        ("9 (2d6 + 2)", "2d6 + 2"),
        ("7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage", "(1d8 + 3) + 1d6"),
        ("Hit: 9 (2d6 + 2) slashing damage. ", "2d6 + 2"),
        ("Попадание: Рубящий урон 5 (1к6 + 2).", "1d6 + 2"),
        ("!roll 2d6", "2d6"),
        ("3d6 x 10", "3d6 × 10"),
        ("2Хк6", "2 × 1d6"),
        ("max(1к4; 2)", "max(1d4, 2)"),
        ("MAX(1d4, 2)", "max(1d4, 2)"),
        ("{1d4,2,1d6}kl", "min(1d4, 2, 1d6)"),
        ("1d6[a comment (with brackets, 2d6]", "1d6"),
        ("(@Sneak)d6", "(@sneak)d6"),
    ],
)
def test_what_people_paste_is_read_as_they_mean_it(typed, meant):
    assert notation(parse(typed).tree) == meant


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("1d8+4+2d6[fire]", [None, None, "fire"]),
        ("1d8+4[slashing]", ["slashing", "slashing"]),
        ("1d8+@mod[slashing]", ["slashing", "slashing"]),
        ("1d6+1d8-4[COLD]", [None, "cold", "cold"]),
        ("1d8[cold]+4[fire]", ["cold", "fire"]),
        ("1d8[fire]+4", ["fire", None]),
        ("1d8+4+2[fire]", [None, None, "fire"]),
        ("1d8[sword]+4[Рубящий]", ["slashing", "slashing"]),
        ("1d8+4[magic]", [None, None]),
        ("1d6+(4+1d8)[ огонь ]", [None, "fire", "fire"]),
        ("(1d8+1d6[cold])[fire]", ["fire", "cold"]),
        ("8d6[fire]/2", ["fire"]),
        ("5 (1к6 + 2) колющего урона плюс 1к4 урона ядом", ["piercing", "piercing", "poison"]),
        ("Колющий урон 7 (1к8 + 3) плюс урон огнём 3 (1к6)", ["piercing", "piercing", "fire"]),
        ("2к6 холод", ["cold"]),
        ("1d4 radiant + 1d4[силовое поле] + 1d4[firebolt]", ["radiant", "force", None]),
    ],
)
def test_labels_type_their_terms(text, types):
    assert [term.damage_type for term in parse(text).terms] == types


def test_brackets_round_a_sum_are_opened_with_their_sign():
    terms = parse("1d8-(1d4-2)").terms
    assert [(term.sign, term.has_dice) for term in terms] == [(1, True), (-1, True), (1, False)]


def test_variables_set_counts_sides_and_numbers():
    text = "((@level+1)/2)d(@die)+@Mod"
    assert parse(text).variables == {"level", "die", "mod"}
    assert roll(text, level=5, die=8, mod=-1).mean == pytest.approx(3 * 4.5 - 1)


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("2d6ro<=2+9 (2d6+2)+10 (3d6)", []),
        ("2d6ro<3", []),
        ("2d6ro<2", ["less_than_is_strict"]),
        ("2d6r1+1d8r1", ["bare_reroll_is_once"]),
        ("1d6ro7", ["reroll_matches_nothing"]),
        ("1d6!", ["explosion_cut"]),
        ("2(1d4+1)", ["stat_block_average_ignored"]),
    ],
)
def test_a_doubtful_spelling_gets_a_warning(text, codes):
    assert [warning.code for warning in parse(text).warnings] == codes


@pytest.mark.parametrize(
    ("text", "code", "position"),
    [
        ("fireball", "formula_syntax", 1),
        ("2d6++*3", "formula_syntax", 6),
        ("2d6)", "formula_syntax", 4),
        ("2d6\n+ x", "formula_syntax", 7),
        ("2d6+\ud800", "formula_syntax", 5),
        ("1d8 d6", "die_after_dice", 5),
        ("4d6d1", "die_after_dice", 4),
        ("1d6x", "formula_syntax", 4),
        ("1d6. 2", "formula_syntax", 4),
        ("2d6 3", "missing_operator", 5),
        ("2(3)", "missing_operator", 2),
        ("2d6+ ", "formula_unfinished", 5),
        ("1+(2d6+(1)", "unclosed_bracket", 3),
        ("2d6*1.5", "fraction_in_formula", 6),
        ("2d6*1,5", "fraction_in_formula", 6),
        ("4d6kh3kl1", "repeated_modifier", 7),
        ("4d6ro1rr2", "repeated_modifier", 7),
        ("{1,2,3}kh2", "group_keeps_one", 8),
        ("(1d4)d6", "dice_in_count", None),
        ("1d(1d4)", "dice_in_count", None),
        ("max(1d6[fire],1d6[cold])", "mixed_damage_types", None),
        (" ", "formula_empty", None),
    ],
)
def test_a_syntax_error_points_at_the_place(text, code, position):
    with pytest.raises(RuleError) as refusal:
        parse(text)
    assert (refusal.value.code, refusal.value.values.get("position")) == (code, position)


@given(st.from_regex(r"[0-9]{1,2}([dк][1-9][0-9]?)?([-+][0-9]{1,2}([dк][1-9][0-9]?)?){0,3}", fullmatch=True))
def test_a_plain_sum_reads_as_the_grammar_reads_it_with_a_space(text):
    assert parse(text).tree == parse(f" {text}").tree
