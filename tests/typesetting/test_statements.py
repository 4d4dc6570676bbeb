"""What a formula says once it is set: its ≈ signs, its brackets and its spacing."""

import random
import re
from fractions import Fraction

import pytest
from markup import typeset

from stepwise.typesetting import ROUNDED, TEXT_FORMATS


def as_text(formula):
    return typeset(f"$$ {formula.replace('~', ROUNDED)} $$", "text").strip()


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (r"x = \frac{1}{3} = ~0.33", "x = 1/3 ≈ 0.33"),
        (r"x = 2 \cdot ~0.33 = y = 1", "x ≈ 2·0.33 ≈ y = 1"),
        (r"x = ~-0.33", "x ≈ -0.33"),
        (r"~0.33", "0.33"),
        (r"a = ~0.33 \qquad b = 2", "a ≈ 0.33    b = 2"),
        (r"a = 2,\quad b = ~0.33,\ c = 1", "a = 2,  b ≈ 0.33, c = 1"),
        (r"a, b = 2, ~0.33", "a, b ≈ 2, 0.33"),
        (r"a, b = ~0.33, 2 = c, d", "a, b ≈ 0.33, 2 ≈ c, d"),
        (r"a = ~0.33 \Rightarrow b = 2", "a ≈ 0.33 ⇒ b = 2"),
        (r"v = \begin{bmatrix} 1 & ~0.5 \end{bmatrix}", "v ≈ [1  0.5]"),
        (r"\begin{cases} a = 1 \\ b = ~0.5 \end{cases}", "⎧ a = 1\n  ⎩ b ≈ 0.5"),
        (r"x = 1 + 1 = 1+1 = 2 \approx 2.", "x = 1 + 1 = 2."),
        (r"x = ~0.5 = ~0.5", "x ≈ 0.5"),
        (r"2 = 2 = 2", "2 = 2"),
        (r"a = b \le b", "a = b ≤ b"),
        (r"a = 2 = 2, \qquad b = 2", "a = 2,    b = 2"),
    ],
)
def test_relations_are_true_and_nothing_repeats(formula, text):
    assert as_text(formula) == text


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (r"\lambda^2 - \frac{12}{5}\lambda", "λ² - (12/5)λ"),
        (r"\frac{37 + \sqrt{565}}{2}", "(37 + √565)/2"),
        (r"\frac{1}{\sqrt{1130 - 18\sqrt{565}}}", "1/√(1130 - 18√565)"),
        (r"\frac{1}{3\sqrt{2}}", "1/(3√2)"),
        (r"\frac{1}{\sqrt{2}} \begin{bmatrix} 1 & 1 \end{bmatrix}^T", "1/√2 [1  1]ᵀ"),
        (r"\left(\frac{4}{5}\right)^2", "(4/5)²"),
        (r"\frac{1}{2} \cdot 3", "(1/2)·3"),
        (r"\sqrt{\frac{1}{2}} + \sqrt{2} x", "√(1/2) + √2 x"),
        (r"1 - \frac{-3}{5}", "1 - (-3/5)"),
        (r"\frac{1}{n} X_c X_c^T", "1/n Xc Xcᵀ"),
        (r"S_w^{-1} (m_1 - m_2)", "Sw⁻¹(m₁ - m₂)"),
        (r"\det(C - \lambda I)", "det(C - λI)"),
        (r"\frac{w^T S_b w}{w^T S_w w} \qquad |-3|", "(wᵀ Sb w)/(wᵀ Sw w)    |-3|"),
        (r"D^{1/2} v", "D^(1/2) v"),
        (r"\lVert \bar{x} \rVert", "‖x̄‖"),
    ],
)
def test_terminal_notation(formula, text):
    assert as_text(formula) == text


def random_expression(generator, depth):
    """LaTeX, its value, and whether it is a single factor."""
    if depth == 0:
        value = generator.randint(1, 9)
        return str(value), Fraction(value), True
    (a, x, a_is_factor), (b, y, b_is_factor) = (
        random_expression(generator, generator.randrange(depth)) for _ in range(2)
    )
    left, right = a if a_is_factor else f"({a})", b if b_is_factor else f"({b})"
    choices = [
        (f"{a} + {right}", x + y, False),
        (f"-{left} - {right}", -x - y, False),
        (rf"{left} \cdot {right}", x * y, False),
        (f"{left}({b})", x * y, False),
        (f"({a})^2", x * x, True),
    ]
    if y:
        choices += [(rf"\frac{{{a}}}{{{b}}}", x / y, True), (f"{left} / {right}", x / y, False)] * 2
    return generator.choice(choices)


def test_terminal_brackets_keep_the_value():
    generator = random.Random(0)
    for _ in range(400):
        formula, value, _ = random_expression(generator, 5)
        text = " ".join(as_text(formula).split()).replace("·", "*").replace("×", "*")
        python = re.sub(r"(?<=[\d)²]) ?\(", "*(", text).replace("²", "**2")
        assert eval(re.sub(r"\d+", r"Fraction(\g<0>)", python)) == value, (formula, text)


@pytest.mark.parametrize("format", TEXT_FORMATS)
@pytest.mark.parametrize(
    "markup",
    [
        r"$\input{x}$",
        r"$\text{\input x}$",
        r"$\fraction$",
        r"$$ \frac{1}{2 $$",
        r"$$ x^ $$",
        r"$$ \begin{bmatrix} 1 & 2 \\ 3 \end{bmatrix} $$",
        "$x",
        "$$ x",
        "::: Open",
        "| a | b |\n| 1 |",
    ],
)
def test_faulty_markup_fails_loudly(markup, format):
    with pytest.raises(ValueError, match=r"Cannot typeset|not closed|does not match"):
        typeset(markup, format)
