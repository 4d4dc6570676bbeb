"""Typeset bare markup, and make some that is hard to fit."""

import random

from stepwise import typesetting
from stepwise.typesetting import ROUNDED, quote


def typeset(markup, format, *, fragment=False, **settings):
    manuscript = typesetting.Manuscript(markup, **settings)
    return typesetting.typeset(manuscript, format, fragment=fragment)


def wide_markup(seed):
    generator = random.Random(seed)

    def digits(count):
        return str(generator.randrange(10 ** (count - 1), 10**count))

    def sign():
        return generator.choice(["", "-"])

    def fraction(size=3):
        return rf"\frac{{{digits(size)}}}{{{digits(size)}}}"

    def surd():
        return rf"{sign()}{digits(3)}+{digits(2)}\sqrt{{{digits(3)}}}"

    def decimal(places=50):
        return f"{ROUNDED}{digits(1)}.{digits(places)}"

    def total(count, term):
        return " + ".join(term() for _ in range(count))

    def cells(rows, count, entry):
        return r" \\ ".join(" & ".join(entry() for _ in range(count)) for _ in range(rows))

    def matrix(rows, count, entry=lambda: sign() + fraction()):
        return rf"\begin{{bmatrix}} {cells(rows, count, entry)} \end{{bmatrix}}"

    def augmented():
        entries = cells(4, 8, lambda: fraction(generator.randint(1, 6)))
        return rf"\left[\begin{{array}}{{cccc|cccc}} {entries} \end{{array}}\right]"

    def some(most):
        return generator.randint(2, most)

    scale = rf"\frac{{1}}{{\sqrt{{{digits(12)} - {digits(9)}\sqrt{{{digits(14)}}}}}}}"
    arrow = rf"\xrightarrow{{R_2 - {fraction(9)}R_1, R_3 + {fraction()}R_1}}"
    equation = total(7, lambda: fraction(5) + "x") + " = 0"
    formulas = [
        f"X = {matrix(2, 16)}",
        f"K = {fraction()} {matrix(some(16), 16)}",
        f"y = {scale} {matrix(1, 16, surd)}^T = {matrix(1, some(6), decimal)}",
        f"C = {fraction()} {matrix(2, some(16))} {matrix(some(9), 2)} = {matrix(2, 2, decimal)}",
        f"{augmented()} {arrow} {augmented()} {arrow} {augmented()}",
        rf"\det(C - \lambda I) = {total(some(12), lambda: fraction(some(28)) + 'x^2')} = 0",
        rf"s = \frac{{{total(some(40), surd)}}}{{{digits(5)}}} = {decimal()}",
        rf"\lVert v \rVert = \sqrt{{{total(some(20), lambda: f'({surd()})^2')}}}",
        rf"t = {fraction()}\left({total(some(30), fraction)}\right)^2",
        "p = " + "".join(f"(x - {fraction(6)})" for _ in range(some(12))),
        rf"\lambda_{{1,2}} = {decimal()},\ {decimal()} \qquad z = {decimal()} \cdot {decimal()}",
        rf"\mu = {fraction()} {matrix(2, 1, lambda: total(16, lambda: digits(4)))}",
        rf"\begin{{cases}} {equation} \\ {equation} \end{{cases}}",
        rf"e = {decimal()} {matrix(2, 1, decimal)}",
    ]
    header = [quote(f"a rather long name of column {index} " * some(4)) for index in range(8)]
    rows = [header, *([f"${decimal(some(50))}$" for _ in range(8)] for _ in range(3))]
    return "\n".join(
        [
            "## Wide",
            *(f"Displayed:\n$$ {formula} $$" for formula in formulas),
            *(f"- Within a sentence, ${formula}$, it wraps." for formula in formulas),
            *("| " + " | ".join(row) + " |" for row in rows),
        ]
    )
