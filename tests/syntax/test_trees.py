"""Written mathematics as trees and intervals, and an author's macros."""

import operator
from fractions import Fraction
from random import Random

import numpy as np
import pytest
import sympy

from stepwise import InputError
from stepwise.core import limits
from stepwise.syntax.trees.evaluation import MOST_READINGS, plain_readings
from stepwise.syntax.trees.grids import Grid
from stepwise.syntax.trees.macros import expanded
from stepwise.syntax.trees.parser import Parser
from stepwise.syntax.trees.scanner import scan

A, B = np.array([[2, -1], [4, 3]]), np.array([[0, 5], [1, -2]])
TEX_A = r"\begin{bmatrix} 2 & -1 \\ 4 & 3 \end{bmatrix}"
TEX_B = r"\left(\begin{array}{rr} 0 & 5 \\ 1 & -2 \end{array}\right)"
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def tree_of(text):
    """The tree of the whole text, or None."""
    tokens = [token for token in scan(text) if token.kind not in ("newline", "edge")]
    parser = Parser(tokens)
    tree = parser.expression(spaces_separate=False)
    return tree if tokens[parser.at].kind == "end" else None


def values_of(text):
    tree = tree_of(text)
    assert tree is not None, text
    return plain_readings(tree)


def middles(value):
    if isinstance(value, Grid):
        return np.array([[entry.middle for entry in row] for row in value.rows])
    return np.array(value.middle)


def typed(matrix):
    return "[{}]".format("; ".join(" ".join(map(str, row)) for row in matrix))


@pytest.mark.parametrize(
    ("plain", "latex", "expected"),
    [
        ("2 + 3*4", r"2 + 3 \cdot 4", 14),
        ("7 - 2 - 1", "7-2-1", 4),
        ("12/3/2", r"12 \div 3 \div 2", 2),
        ("-3^2", "-3^{2}", -9),
        ("(-3)²", r"\left(-3\right)^2", 9),
        ("2^-3", "2^{-3}", 1 / 8),
        ("2(3 + 4)(1 - 6)", r"2\bigl(3 + 4\bigr)(1 - 6)", -70),
        ("½ + 1/3", r"\frac12 + \dfrac{1}{3}", 5 / 6),
        ("(1 + 1/2)/(2 - 1/4)", r"\frac{1 + \frac{1}{2}}{2 - \frac{1}{4}}", 6 / 7),
        ("(5 + √17)/2", r"\frac{5 + \sqrt{17}}{2}", (5 + np.sqrt(17)) / 2),
        ("sqrt(2 + sqrt(3))", r"\sqrt{2 + \sqrt3}", np.sqrt(2 + np.sqrt(3))),
        ("1.5e-3", r"1.5 \times 10^{-3}", 0.0015),
        ("12.5%", r"12.5\%", 0.125),
        ("|2 - 7|", r"\left| 2 - 7 \right|", 5),
        ("exp(-1/2)", r"e^{-\frac{1}{2}}", np.exp(-0.5)),
        ("ln(3)", r"\ln 3", np.log(3)),
        ("[2 -1; 4 3]", TEX_A, A),
        ("[[0, 5], [1, -2]]", TEX_B, B),
        ("[2 -1; 4 3] - 2[0 5; 1 -2]", f"{TEX_A} - 2 {TEX_B}", A - 2 * B),
        ("[2 -1; 4 3][0 5; 1 -2]", f"{TEX_A} {TEX_B}", A @ B),
        ("[2 -1; 4 3]/4", rf"\frac{{1}}{{4}} {TEX_A}", A / 4),
        ("[2 -1; 4 3]'", rf"{TEX_A}^{{\mathsf{{T}}}}", A.T),
        ("[2 -1; 4 3]^3", f"{TEX_A}^3", A @ A @ A),
        ("inv([2 -1; 4 3])", f"{TEX_A}^{{-1}}", np.linalg.inv(A)),
        ("det([2 -1; 4 3])", TEX_A.replace("bmatrix", "vmatrix"), np.linalg.det(A)),
        ("tr([2 -1; 4 3])", rf"\operatorname{{tr}} {TEX_A}", np.trace(A)),
        ("diag(2, 5)", r"\mathrm{diag}(2, 5)", np.diag([2, 5])),
        ("norm([1 2 2])", r"\left\| (1, 2, 2) \right\|", 3),
        ("[1; 2][3 4]", r"\binom{1}{2} (3, 4)", np.outer([1, 2], [3, 4])),
        ("[1 2][3; 4]", r"(1, 2) \cdot (3, 4)", 11),
    ],
)
def test_typed_and_latex_forms_have_the_same_value(plain, latex, expected):
    for text in (plain, f"${latex}$"):
        found = middles(values_of(text)[0])
        assert found.shape == np.shape(expected), text
        assert found == pytest.approx(expected), text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(14 - λ)(23 - λ) - 121", "(14 - x)*(23 - x) - 121"),
        (r"$-(\lambda - 2)^2 (\lambda + \frac{1}{2})$", "-(x - 2)**2*(x + 1/2)"),
        ("det([2-λ 1 0; 1 3-λ 1; 0 1 4-λ])", "det(Matrix([[2-x,1,0],[1,3-x,1],[0,1,4-x]]))"),
    ],
)
def test_polynomials_expand_as_in_sympy(text, expected):
    coefficients = [each.middle for each in values_of(text)[0].descending()]
    assert coefficients == pytest.approx(list(map(float, sympy.Poly(expected).all_coeffs())))


@pytest.mark.parametrize("order", range(2, limits.WRITTEN_ORDER + 1))
def test_determinants_and_inverses_agree_with_numpy(order):
    matrix = np.random.default_rng(order).integers(-9, 10, (order, order))
    assert middles(values_of(f"det({typed(matrix)})")[0]) == pytest.approx(np.linalg.det(matrix))
    assert middles(values_of(f"{typed(matrix)}^-1")[0]) == pytest.approx(np.linalg.inv(matrix))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1/2√2", [np.sqrt(2) / 2, 1 / (2 * np.sqrt(2))]),
        (r"$2\frac{1}{3}$", [2 / 3, 7 / 3]),
        ("(5 ± 3)/2", [4, 1]),
        ("10 ± 2 ∓ 1", [11, 9]),
    ],
)
def test_ambiguous_notation_keeps_each_reading(text, expected):
    assert [value.middle for value in values_of(text)] == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    [
        "1/0",
        "1/(3 - 3)",
        "√(-4)",
        "ln(0)",
        "inv([1 2; 2 4])",
        "det([1 2 3; 4 5 6])",
        "[1 2] + [1 2 3]",
    ],
)
def test_what_is_undefined_has_no_value(text):
    assert values_of(text) == ()


def _expression(random, depth, write):
    """A random expression, typed and in LaTeX, and its value before its numbers were written."""
    if not depth:
        value = Fraction(random.randint(10**5, 10**7), 10**5)
        return write(value), write(value), value
    sign = random.choice("+-*/")
    left = _expression(random, depth - 1, write)
    right = _expression(random, 0 if sign == "/" else random.randrange(depth), write)
    form = {"/": r"\frac{%s}{%s}", "*": r"\left(%s\right) \times (%s)"}.get(sign, f"%s {sign} (%s)")
    value = OPERATIONS[sign](left[2], right[2])
    return f"({left[0]}) {sign} ({right[0]})", form % (left[1], right[1]), value


@pytest.mark.parametrize("shorten", [round, int], ids=["rounded", "cut"])
def test_an_interval_contains_the_value_before_rounding(shorten):
    random = Random(0)
    for _ in range(200):
        plain, latex, true = _expression(random, 3, lambda x: f"{shorten(x * 100) / 100:.2f}")
        for text in (plain, f"${latex}$"):
            value = values_of(text)[0]
            assert abs(value.middle - true) <= value.radius, text


def test_intervals_of_roots_and_matrices_contain_the_value_before_rounding():
    generator = np.random.default_rng(0)
    for _ in range(30):
        true = generator.uniform(-2, 2, (3, 3)) + 7 * np.eye(3)
        text = typed([f"{entry:.2f}" for entry in row] for row in true)
        for form, expected in {
            "inv({})": np.linalg.inv(true),
            "{}^2": true @ true,
            "sqrt(det({}))": np.sqrt(np.linalg.det(true)),
            "ln(tr({}))": np.log(np.trace(true)),
        }.items():
            value = values_of(form.format(text))[0]
            entries = value.entries if isinstance(value, Grid) else [value]
            for entry, number in zip(entries, np.ravel(expected), strict=True):
                assert abs(entry.middle - number) <= entry.radius < 0.3, form.format(text)


@pytest.mark.parametrize(
    ("left", "right", "meet"),
    [
        ("2/3", "0.67", True),
        ("2/3", "0.66", True),
        ("2/3", "0.68", False),
        ("2/3", "0.6700", False),
        ("1/1.41", "0.7071", True),
        ("√2 * √2", "2", True),
        ("1/3", "333333/1000000", False),
    ],
)
def test_a_decimal_claims_its_digits_and_no_more(left, right, meet):
    assert (values_of(left)[0].gap(values_of(right)[0]) <= 0) == meet


def _ones(order):
    return typed(np.ones((order, order), dtype=int))


PAST_A_LIMIT = {
    "power": f"1^{limits.EXPONENT + 1}",
    "tower": "9^(9^(9^9))",
    "matrix power": "[1 1; 1 0]^300",
    "polynomial power": "(λ + 1)^300",
    "digits": "7" * (limits.NUMBER_DIGITS + 1),
    "exponent": "1e999999999",
    "terms": "".join(f"(a_{i} + b_{i})" for i in range(60)),
    "determinant": f"det({_ones(limits.WRITTEN_ORDER + 1)})",
    "large inverse": f"inv({_ones(30)})",
    "product": _ones(int(limits.WRITTEN_PRODUCTS ** (1 / 3)) + 1) * 2,
    "diagonal": f"diag({', '.join('1' * (limits.EIGEN_ORDER + 1))})",
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_an_expression_past_a_limit_has_no_value(name):
    assert values_of(PAST_A_LIMIT[name]) == ()


@pytest.mark.parametrize(
    ("opener", "closer"), ["()", "[]", (r"\sqrt{", "}"), (r"\frac{1}{", "}"), ("-(", ")")]
)
def test_deep_nesting_is_passed_over(opener, closer):
    assert abs(values_of(f"${opener * 10}1{closer * 10}$")[0].middle) == 1
    for depth in (limits.NESTING + 1, 5000):
        assert tree_of(f"${opener * depth}1{closer * depth}$") is None
        assert tree_of(f"${opener * depth}1$") is None


def test_the_readings_of_many_ambiguities_are_bounded():
    assert 1 < len(values_of(" + ".join(["1/2√2 ± 5%"] * 100))) <= MOST_READINGS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\newcommand{\half}{\frac12} \half", r"\frac12"),
        (r"\newcommand\sq[1]{(#1)^2} \sq{1+\sq3}", "(1+(3)^2)^2"),
        (r"\newcommand{\p}[2][2]{#2^#1} \p{5}+\p[3]{4}", "5^2+4^3"),
        (r"\def\pair#1#2{(#1,#2)} \pair{1}{-2}", "(1,-2)"),
        (r"\let\l\lambda \l+\lambda+\ln2", r"\lambda+\lambda+\ln2"),
        (r"\newcommand{\a}{1}\renewcommand{\a}{2} \a", "2"),
        (r"\newcommand{\a}{\b+\b}\newcommand{\b}{3} \a", "3+3"),
        (r"\DeclareMathOperator{\Tr}{tr} \Tr(A)", "tr(A)"),
        (r"\newenvironment{m}{[}{]} \begin{m}1\end{m}", "[1]"),
        (r"\def\a{1} x=9 \begin{document}\a\end{document} y=9", "1"),
        (r"\def\again{\again\again} 1", "1"),
    ],
)
def test_macros(text, expected):
    assert "".join(expanded(text).split()) == expected


def test_macros_leave_each_line_in_its_place():
    text = "\\newcommand{\\pair}[2]{% a point\n(#1,\n#2)}\nfirst\n\\pair{1}\n{2}\nlast"
    lines = [line.replace(" ", "") for line in expanded(text).split("\n")]
    assert lines == ["", "", "", "first", "(1,2)", "", "last"]


def _chain(length, copies):
    """Macros of which each calls the next, and a use of the first."""
    names = ["\\m" + "x" * at for at in range(length + 1)]
    definitions = (rf"\def{names[at]}{{{names[at + 1] * copies}}}" for at in range(length))
    return "".join(definitions) + rf"\def{names[-1]}{{1}} {names[0]}"


def test_macros_within_the_limits_are_expanded():
    assert expanded(_chain(limits.MACRO_DEPTH - 2, 1)).strip() == "1"
    assert expanded(_chain(8, 2)).count("1") == 2**8


ENDLESS = {
    "self-calling": r"\def\a{1+\a} \a",
    "mutual": r"\def\a{\b}\def\b{\a} \a",
    "doubling": r"\def\a{\a\a} \a",
    "doubling an argument": r"\def\a#1{\a{#1#1#1#1}} \a{1}",
    "environment": r"\newenvironment{m}{1\begin{m}}{} \begin{m}\end{m}",
    "deep": _chain(limits.MACRO_DEPTH + 1, 1),
    "wide": _chain(9, 10),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_macros_past_the_limits_are_refused(name):
    with pytest.raises(
        InputError, match=f"{limits.MACRO_DEPTH} deep.*{limits.EXPANDED_CHARACTERS:,}"
    ):
        expanded(ENDLESS[name])
