"""User text stays text, wherever it stands."""

import html
import re
from xml.etree.ElementTree import fromstring

import pytest
from markdown_it import MarkdownIt
from markup import typeset
from tex import compile_latex, pdf_text

from stepwise.typesetting import quote

AWKWARD = [
    r"50% & <b>#1</b> _x_ $5 \input{x}",
    "a|b *c* `d` [e](f) ~~g~~ ^h^ i--j 'k' \"l\" &amp;",
    "[1] << x >> $$ :::",
    "1. first",
    "- item",
    "café Müller Łódź",
]
FOREIGN = ["身高（厘米）", "變異數", "μήκος", "σ Δμ ≥ 5 °C m²", "длина", "Việt ą", "한글 ひらがな"]


def everywhere(text):
    token = quote(text)
    return f"""
        # {token}
        ## {token}
        {token}

        - {token}

        > {token}

        | {token} | b |
        | {token} | $1$ |
    """


def in_formulas(text):
    token = quote(text)
    return rf"""
        Inline: $m_{token} = {token}$.
        $$ m_{{{token}}} = \text{{{token}}} $$
    """


@pytest.mark.parametrize("text", AWKWARD + FOREIGN)
def test_terminal_shows_the_text(text):
    assert typeset(everywhere(text), "text").count(text) == 7
    assert typeset(in_formulas(text), "text").count(text) == 4


@pytest.mark.parametrize("text", AWKWARD + FOREIGN)
def test_markdown_renders_to_the_text(text):
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    rendered = page.render(typeset(everywhere(text), "markdown"))
    assert html.unescape(re.sub(r"<[^>]*>", "", rendered)).count(text) == 7


@pytest.mark.parametrize("text", AWKWARD + FOREIGN)
def test_html_holds_the_text(text):
    page = typeset(everywhere(text) + in_formulas(text), "html", fragment=True)
    assert " ".join("".join(fromstring(page).itertext()).split()).count(text) == 11


@pytest.mark.parametrize("format", ["latex", "beamer"])
@pytest.mark.parametrize(("texts", "needs_xelatex"), [(AWKWARD, False), (FOREIGN, True)])
def test_latex_compiles(texts, needs_xelatex, format, tmp_path):
    source = typeset("".join(everywhere(text) + in_formulas(text) for text in texts), format)
    assert source.startswith("% !TEX program = xelatex") == needs_xelatex
    assert compile_latex(source, tmp_path).exists()


@pytest.mark.parametrize("text", [AWKWARD[0], AWKWARD[2], FOREIGN[0], FOREIGN[4]])
def test_the_pdf_shows_the_text(text, tmp_path):
    pdf = compile_latex(typeset(everywhere(text) + in_formulas(text), "latex"), tmp_path)
    assert "".join(pdf_text(pdf).split()).count("".join(text.split())) == 11


def test_every_latin_letter_and_sign_compiles(tmp_path):
    letters = " ".join(chr(code) for code in range(0x21, 0x180) if chr(code).isprintable())
    assert compile_latex(typeset(quote(letters), "latex"), tmp_path).exists()
    for_pdflatex = [c for c in letters.split() if "xelatex" not in typeset(quote(c), "latex")]
    assert {"é", "ß", "ø", "°"} < set(for_pdflatex)
    assert compile_latex(typeset(quote(" ".join(for_pdflatex)), "latex"), tmp_path).exists()


def test_control_characters_become_spaces():
    assert typeset(quote("a\n# b\x1b[0m"), "text") == "a # b [0m\n"
