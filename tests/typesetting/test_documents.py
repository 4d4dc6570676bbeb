"""The blocks of a document, in each format."""

import html
import re
import tempfile
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from markup import typeset

from stepwise.typesetting import ROUNDED, templating
from stepwise.typesetting.markup import read_blocks

DERIVATION = (Path(__file__).parent / "derivation.txt").read_text("utf-8").replace("~", ROUNDED)


def test_terminal_layout():
    markup = r"""
        # Title
        Some
        data.
        $$ X = \begin{bmatrix} -1 & 10 \\ 2 & 0 \end{bmatrix} $$
        ## First
        A reason.
        ::: Working
        - one
        - two
        :::
        | Name | Value |
        | a | $\frac{1}{2}$ |
        ##* Result
        > Check: $1 = 1$.
    """
    assert typeset(markup, "text").splitlines() == [
        "Title",
        "Some data.",
        "",
        "      ⎡-1  10⎤",
        "  X = ⎣ 2   0⎦",
        "",
        "1. First",
        "   A reason.",
        "",
        "   Working",
        "     • one",
        "     • two",
        "",
        "   Name   Value",
        "   ────────────",
        "   a        1/2",
        "",
        "Result",
        "",
        "   Check: 1 = 1.",
    ]


@pytest.mark.parametrize("extra", ["", r"$$ 5\,\% < \mathbf{v}_1 + x_{1} [a](b) > |c| $$"])
def test_formulas_survive_a_markdown_parser_that_knows_no_mathematics(extra):
    source = typeset(DERIVATION + extra, "markdown")
    page = html.unescape(MarkdownIt("commonmark").enable("table").render(source))
    formulas = re.findall(r"\$\$\n.*?\n\$\$|\$[^$\n]+\$", source, re.DOTALL)
    assert len(formulas) > 30
    # A parser takes the \\ that ends a line for one backslash, which GitHub then restores.
    assert [f for f in formulas if f.replace("\\\\\n", "\\\n") not in page] == []


def test_markdown_parts_formulas_from_chinese_text():
    assert typeset("矩阵$C$的迹", "markdown") == "矩阵 $C$ 的迹\n"


def test_markdown_writes_an_inline_column_as_a_transposed_row():
    written = typeset(r"$\begin{bmatrix} 1 \\ 2 \end{bmatrix}$", "markdown")
    assert written == r"$\begin{bmatrix} 1 & 2 \end{bmatrix}^{\mathsf{T}}$" + "\n"


def test_templates_load_where_no_cache_folder_can_be_made(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    uncached = templating._own_environment.__wrapped__()
    assert uncached.bytecode_cache is None
    template = uncached.get_template("formats/text/document.jinja")
    assert template.render(blocks=read_blocks("Words"), attached=None).strip() == "Words"
