"""Whatever is too wide is broken so that it fits, and loses nothing."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest
from markup import typeset
from tex import compile_latex

from stepwise.typesetting import ROUNDED, TEXT_FORMATS, quote
from stepwise.typesetting.boxes import columns

DERIVATION = (Path(__file__).parent / "derivation.txt").read_text("utf-8").replace("~", ROUNDED)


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


def long_numbers(text):
    return Counter(re.findall(r"[0-9]{3,}", text))


@pytest.mark.parametrize("seed", range(5))
def test_text_fits_eighty_columns(seed):
    lines = typeset(wide_markup(seed), "text").splitlines()
    assert [line for line in lines if columns(line) > 80 or line != line.rstrip()] == []


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_breaking_loses_no_number(format):
    markup = wide_markup(7).partition("\n|")[0]
    written = typeset(markup, format).rpartition(r"\begin{document}")[2]
    assert long_numbers(written) == long_numbers(markup)


@pytest.mark.parametrize("seed", range(2))
def test_latex_fits_the_page(seed, tmp_path):
    assert compile_latex(typeset(DERIVATION + wide_markup(seed), "latex"), tmp_path).exists()


def test_fragment_needs_only_amsmath(tmp_path):
    fragment = typeset(DERIVATION + wide_markup(3), "latex", fragment=True)
    host = r"\documentclass{article}\usepackage{amsmath}\begin{document}" + "\n%s\\end{document}"
    assert compile_latex(host % (fragment * 2), tmp_path).exists()


def test_a_broken_product_is_marked():
    left, right = (" + ".join([name * 5] * 6) for name in "12")
    assert typeset(f"$$ p = ({left})({right}) $$", "text").splitlines() == [
        f"  p = ({left})",
        f"      × ({right})",
    ]


def test_a_chain_breaks_before_relations_and_aligns_on_the_first():
    left, right = (" + ".join([name * 5] * 6) for name in "12")
    assert typeset(f"$$ total = {left} = {right} $$", "text").splitlines() == [
        f"  total = {left}",
        f"        = {right}",
    ]


def test_a_wide_matrix_opens_on_its_first_line_and_closes_on_its_last():
    row = " & ".join(str(10**9 + index) for index in range(8))
    assert typeset(rf"$$ y = \begin{{bmatrix}} {row} \end{{bmatrix}} $$", "text").splitlines() == [
        "  y = [1000000000  1000000001  1000000002  1000000003",
        "      1000000004  1000000005  1000000006  1000000007]",
    ]


def test_wide_characters_count_double():
    lines = typeset(quote("主成分分析" * 20), "text").splitlines()
    assert [len(line) for line in lines] == [40, 40, 20]
