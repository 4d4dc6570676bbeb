"""Whatever is too wide is broken so that it fits, and loses nothing."""

import re
from collections import Counter
from pathlib import Path

import pytest
from markup import typeset, wide_markup
from tex import compile_latex

from stepwise.typesetting import ROUNDED, TEXT_FORMATS, quote
from stepwise.typesetting.formulas.boxes import columns

DERIVATION = (Path(__file__).parent / "derivation.txt").read_text("utf-8").replace("~", ROUNDED)


def long_numbers(text):
    return Counter(re.findall(r"[0-9]{3,}", text))


@pytest.mark.parametrize("seed", range(5))
def test_text_fits_eighty_columns(seed):
    lines = typeset(wide_markup(seed), "text").splitlines()
    assert [line for line in lines if columns(line) > 80 or line != line.rstrip()] == []


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_breaking_loses_no_number(format):
    markup = wide_markup(7).partition("\n|")[0]
    written = typeset(markup, format)
    written = re.split(r"\\begin\{document\}|</style>", written)[-1]
    written = re.sub(r"<[^<>]*>", " ", written) if format == "html" else written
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


def test_a_long_row_operation_fits_a_terminal():
    label = rf"R_2 - \frac{{{'12345' * 12}}}{{{'67891' * 12}}} R_1"
    written = typeset(rf"$$ A \xrightarrow{{{label}}} B $$", "text")
    assert max(map(columns, written.splitlines())) <= 80
    assert "12345" * 12 in written
    assert "67891" * 12 in written


@pytest.mark.parametrize("shift", range(12))
def test_chinese_punctuation_stays_with_its_words(shift):
    text = "字" * shift + "矩阵（对称）的迹$C$，即“总方差”。见《讲义》：" * 12
    lines = typeset(text, "text").splitlines()
    assert "".join(lines) == text.replace("$", "")
    assert all(70 < columns(line) <= 80 for line in lines[:-1])
    assert [line for line in lines if line[0] in "，。）”》：" or line[-1] in "（“《"] == []


def test_chinese_lines_join_without_a_space():
    markup = "协方差\n矩阵。\nPCA\n保留\n$k$\n，即 two\nwords"
    assert typeset(markup, "text") == "协方差矩阵。PCA 保留 k，即 two words\n"
