from decimal import ROUND_HALF_UP, Decimal, localcontext
from random import Random

import mpmath
import pytest
import sympy
from methods.references import seeds

from stepwise.numbers import ONE, Ball, Rational, from_sympy, rounded, terminating, to_sympy

LARGE_PRIME, OTHER_PRIME = 2**89 - 1, 2**107 - 1


def exact(text):
    return from_sympy(sympy.sympify(text))


def random_surd(random, depth):
    """The same number in our arithmetic and in mpmath's."""
    if not depth:
        whole, radicand = random.randint(1, 9), random.choice((1, 2, 3, 5, 6, 8, 12, 15))
        return Rational(radicand).sqrt() * whole / 3, mpmath.sqrt(radicand) * whole / 3
    (a, x), (b, y) = random_surd(random, depth - 1), random_surd(random, random.randrange(depth))
    match random.choice("+-*/√"):
        case "-":
            return a - b, x - y
        case "*":
            return a * b, x * y
        case "/" if abs(y) > 1e-20:
            return a / b, x / y
        case "√":
            return abs(a + b).sqrt(), mpmath.sqrt(abs(x + y))
    return a + b, x + y


@seeds(60)
def test_surds_against_mpmath(seed):
    with mpmath.workdps(200):
        value, expected = random_surd(Random(seed), 3)
        assert abs(mpmath.mpf(str(rounded(value, 40))) - expected) <= 5.001e-41
        for form in (to_sympy(value), sympy.sympify(repr(value))):
            assert abs(form.n(60) - expected) < 1e-45
    assert not value or value * value.reciprocal() == 1
    assert (value * value).sqrt() == abs(value)


@pytest.mark.parametrize(
    "radicand, root",
    [
        ("3 + 2*sqrt(2)", "1 + sqrt(2)"),
        ("5 - 2*sqrt(6)", "sqrt(3) - sqrt(2)"),
        ("2 + sqrt(3)", "(sqrt(6) + sqrt(2))/2"),
        ("10 + 2*sqrt(6) + 2*sqrt(10) + 2*sqrt(15)", "sqrt(2) + sqrt(3) + sqrt(5)"),
    ],
)
def test_denesting(radicand, root):
    assert exact(radicand).sqrt().terms == exact(root).terms


def test_a_square_factor_too_large_to_find():
    hidden = Rational(LARGE_PRIME**2 * OTHER_PRIME).sqrt()
    plain = Rational(OTHER_PRIME).sqrt() * LARGE_PRIME
    assert hidden == plain
    assert not hidden - plain
    assert rounded(hidden - plain, 4) == 0
    assert (hidden + plain + 1).reciprocal() * (plain * 2 + 1) == 1
    with pytest.raises(ZeroDivisionError):
        (hidden - plain).reciprocal()


@seeds(40)
def test_fractions_round_as_decimal_does(seed):
    random = Random(seed)
    numerator = random.choice((-1, 1)) * random.randint(80, 10 ** random.randint(2, 60))
    denominator, places = random.choice((2, 8, 16, 40, 3, 7)), random.randint(0, 6)
    with localcontext(prec=100):
        expected = (Decimal(numerator) / denominator).quantize(
            Decimal(10) ** -places, ROUND_HALF_UP
        )
    assert str(rounded(Rational(numerator, denominator), places)) == str(expected)


@pytest.mark.parametrize(
    "value, places, expected",
    [
        ("1/8", 2, "0.13"),
        ("-1/8", 2, "-0.13"),
        ("1/8 - sqrt(2)/10**80", 2, "0.12"),
        ("0", 2, "0.00"),
        ("sqrt(2)/10**30", 4, "1.414E-30"),
        ("-1/30000", 4, "-0.00003333"),
        ("sqrt(2)*10**30", 2, "1414213562373095048801688724209.70"),
        ("sqrt(10**60 + 1) - 10**30", 3, "5.00E-31"),
    ],
)
def test_rounding(value, places, expected):
    assert str(rounded(exact(value), places)) == expected


def test_every_digit_of_a_very_long_number():
    value = Ball(Rational(10**5000, 3).enclose)
    assert f"{rounded(value, 2):f}" == "3" * 5000 + ".33"


def test_an_exact_half_in_disguise_rounds_away_from_zero():
    for denominator in (3, 7, 11, 13, 17):
        third = Ball(Rational(1, denominator).enclose)
        assert str(rounded(third * denominator * Rational(3, 20), 1)) == "0.2"
        assert str(rounded(third * denominator * Rational(-7, 20), 1)) == "-0.4"


@pytest.mark.parametrize(
    "radius, expected", [(1e-9, "1.2346"), (1e-4, "1.23"), (0.1, "1"), (2, "NaN")]
)
def test_floating_point_shows_only_supported_digits(radius, expected):
    assert str(rounded(Ball.around(1.2345678, radius), 4)) == expected


def test_terminating_decimals():
    assert terminating(Rational(-3, 40)) == Decimal("-0.075")
    assert terminating(ONE * 1200) == 1200
    assert terminating(Rational(1, 3)) is None
