import pytest
from django.utils import translation

from calculator.display.numbers import number, percent, signed


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [(0.125, 2, "0.13"), (2.5, 0, "3"), (10.645, 2, "10.65"), (-0.001, 2, "0.00"), (-1234.56, 1, "−1,234.6")],
)
def test_halves_round_up(value, places, text):
    assert number(value, places) == text


def test_russian_has_a_decimal_comma_and_spaced_thousands():
    with translation.override("ru"):
        assert (number(1234.5), percent(0.0975)) == ("1\u00a0234,50", "9,75%")


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (1, "100%"), (0.999999, ">99.99%"), (1 / 46656, "0.0021%"), (6.0**-100, "1.5×10⁻⁷⁶%")],
)
def test_a_chance_reads_as_certain_only_when_it_is(chance, text):
    assert percent(chance) == text


def test_a_gap_too_small_to_show_has_no_sign():
    assert [signed(value) for value in (1.5, -1.5, 0.001)] == ["+1.50", "−1.50", "0.00"]
