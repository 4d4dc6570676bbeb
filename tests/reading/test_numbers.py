import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stepwise.core.errors import InputError
from stepwise.syntax.expressions import parse_number

ROOT2 = math.sqrt(2)


def exact(text):
    value = parse_number(text).value
    return Fraction(value.numerator, value.denominator)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1", "1/10"),
        (".69", "69/100"),
        ("2.", "2"),
        ("−3", "-3"),
        ("－１２．５", "-25/2"),
        ("1.5e-3", "3/2000"),
        ("1.5×10^3", "1500"),
        ("82.1%", "821/1000"),
        (r"82\%", "41/50"),
        ("2 / 5", "2/5"),
        (r"\frac12", "1/2"),
        (r"-\dfrac{3}{4}", "-3/4"),
        ("½", "1/2"),
        ("3²", "9"),
        ("2⁻¹", "1/2"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2**-2", "1/4"),
        ("10^{-2}", "1/100"),
        ("1 -2", "-1"),
        ("1 - 2 * 3", "-5"),
        ("2(1 + 3)", "8"),
        ("√2√8", "4"),
    ],
)
def test_rational_values_are_exact(text, expected):
    assert exact(text) == Fraction(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1/√2", 1 / ROOT2),
        ("√2/2", 1 / ROOT2),
        (r"\frac{1}{\sqrt2}", 1 / ROOT2),
        (r"\frac{\sqrt{2}}2", 1 / ROOT2),
        ("Sqrt[2]", ROOT2),
        ("np.sqrt(2)", ROOT2),
        ("sqrt2", ROOT2),
        ("根号2", ROOT2),
        ("2^(1/2)", ROOT2),
        ("2 √2", 2 * ROOT2),
        ("1/(2√2)", 1 / (2 * ROOT2)),
        ("(1/2)√2", ROOT2 / 2),
        ("(37+sqrt(565))/2", (37 + math.sqrt(565)) / 2),
        (r"\sqrt{1130-18\sqrt{565}}", math.sqrt(1130 - 18 * math.sqrt(565))),
    ],
)
def test_square_roots(text, expected):
    assert float(parse_number(text).value) == pytest.approx(expected, rel=1e-14)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("-12", ("integer", 0, False)),
        ("−0.70", ("decimal", 2, False)),
        ("82.1%", ("decimal", 3, True)),
        ("82%", ("integer", 2, True)),
        ("1.2e3", ("decimal", -2, False)),
        ("4/2", ("exact", 0, False)),
        ("1/√2", ("exact", 0, False)),
        ("1/1.41", ("computed", 0, False)),
    ],
)
def test_a_number_keeps_how_it_was_written(text, written):
    number = parse_number(text)
    assert (number.form, number.places, number.percent) == written


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1/2√2", "ambiguous"),
        ("1/2(1+3)", "ambiguous"),
        (r"2\frac{1}{2}", "mixed number"),
        ("1 1/2", "character 3"),
        ("1/0", "zero"),
        ("0^-1", "zero"),
        ("√-2", "cannot stand"),
        ("sqrt(-2)", "negative"),
        ("2^(1/3)", "whole powers"),
        (r"\sqrt[3]{2}", "square roots"),
        ("(1", "never closed"),
        ("1+", "missing"),
        ("pi", "not a number"),
        ("9^9^9", "exponent"),
        ("1e999999999", "exponent"),
        ("(9^400)^400", "digits"),
        pytest.param("9" * 50_000, "200 digits", id="long"),
        pytest.param("(" * 5000 + "1" + ")" * 5000, "nested", id="brackets"),
        pytest.param("√" * 5000 + "2", "nested", id="roots"),
        pytest.param("1^" * 5000 + "1", "nested", id="powers"),
        pytest.param("1" + "%" * 5000, "one percent", id="percents"),
        ("1/(√2+√3+√5+√7+√11+√13+√17+√19+√23)", "square roots"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(InputError, match=reason):
        parse_number(text)


@settings(derandomize=True, deadline=None)
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_printed_float_is_read_as_fractions_reads_it(value):
    assert exact(repr(value)) == Fraction(repr(value))
