import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from printed_documents import AWKWARD, DOCUMENTS, awkward_solution, document

from stepwise.core.errors import InputError
from stepwise.core.language import LANGUAGES
from stepwise.typesetting import Manuscript, Passage, programs, quote
from stepwise.typesetting.formats import typst_compiler
from stepwise.typesetting.formats.typst import to_pdf
from stepwise.typesetting.formats.typst_compiler import to_png

MARGIN, PAGE_WIDTH, TOLERANCE = 56.69, 595.28, 5


def read(pdf, *options):
    if not shutil.which("pdftotext") and "CI" not in os.environ:
        pytest.skip("pdftotext is not installed")
    command = ["pdftotext", *options, "-", "-"]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


def assert_fits(pdf):
    words = re.findall(r'<word xMin="(\S+)" \S+ xMax="(\S+)" \S+>(.*)</word>', read(pdf, "-bbox"))
    assert words
    for left, right, word in words:
        # The blank half of a Chinese punctuation mark hangs in the margin.
        hang = 5.5 * bool(re.search("^[（「“]|[，。；：、）」”]$", word))
        assert MARGIN - float(left) < TOLERANCE + hang, word
        assert float(right) - (PAGE_WIDTH - MARGIN) < TOLERANCE + hang, word


def needs_chinese(lang="zh-Hans"):
    if lang != "en" and "CI" not in os.environ:
        try:
            to_pdf(Manuscript("均", lang))
        except InputError:
            pytest.skip("no Chinese font is installed")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", DOCUMENTS)
def test_every_document_fits_the_page(name, lang):
    needs_chinese(lang)
    assert_fits(document(name, lang).to_bytes("pdf"))


def test_user_text_stays_text():
    pdf = awkward_solution().to_bytes("pdf")
    assert_fits(pdf)
    text = "".join(read(pdf, "-raw").split())
    for role in ("title", "label", "column"):
        assert f"{AWKWARD}{role}".replace(" ", "") in text


def test_typst_code_stays_text():
    code = r'"]; #read("main.typ") \u{41} // @a'
    assert code in read(to_pdf(Manuscript(f"# {quote(code)}")))
    assert "#read" in read(to_pdf(Manuscript(f"$$ x_{quote(code)} = 1 $$")))


def test_what_is_too_wide_is_made_to_fit():
    terms = " + ".join(f"x_{{{index}}}" for index in range(25))
    row = " & ".join(["1234.5678"] * 14)
    markup = (
        f"# {quote('w' * 90)}\n$$ y = {terms} $$\n!passage a\n"
        rf"$$ \left[\begin{{array}}{{{'c' * 7}|{'c' * 7}}} {row} \\ {row} \end{{array}}\right] $$"
    )
    assert_fits(to_pdf(Manuscript(markup, "en", {"a": Passage(f"$${terms}$$", 1, Path())})))


@pytest.mark.parametrize(
    ("formula", "glyph"),
    [
        (r"A \otimes B \cap C", "⊗"),
        (r"\begin{Vmatrix} 1 \\ 2 \end{Vmatrix}", "2"),
        (r"\begin{array}{|r|l|} \hline 1 & 2 \\ \hline 3 & 4 \\ \hline \end{array}", "4"),
        (r"\boxed{1, 2; \boxed{3}}", "3"),
        (r"\|x\|_2^2 + P(a | b) + \begin{matrix} 1 & 2 \end{matrix}", "‖"),
        (r"x^{\rm T}", "T"),
    ],
)
def test_formulas_that_pandoc_alone_gets_wrong(formula, glyph):
    notes = {"a": Passage(f"$${formula}$$", 1, Path())}
    assert glyph in read(to_pdf(Manuscript("!passage a", "en", notes)))


def test_a_damaged_image_names_its_line(tmp_path):
    (tmp_path / "a.png").write_text("no image")
    with pytest.raises(InputError, match="Line 7"):
        to_pdf(Manuscript("!passage a", "en", {"a": Passage("![](a.png)", 7, tmp_path)}))


def test_what_typst_refuses_names_its_passage():
    with pytest.raises(InputError, match="line 7"):
        to_pdf(Manuscript("!passage a", "en", {"a": Passage("$a ⦸ b$", 7, Path())}))


def test_a_heading_stays_with_its_step():
    steps = "".join(f"## Heading\nLead:\n$$ x = 7777 $$\n!room {n % 5}\n" for n in range(40))
    for page in read(to_pdf(Manuscript(steps))).split("\f"):
        assert page.count("Heading") == page.count("7777")


def test_the_file_knows_its_title_and_language():
    needs_chinese()
    pdf = to_pdf(Manuscript("!masthead Axes | Course\n$$ x_{\\text{均值}} $$", "zh-Hant"))
    assert "<title>Axes</title>" in read(pdf, "-htmlmeta")
    assert b"zh-TW" in pdf
    assert "均值" in read(pdf)


@pytest.fixture
def no_system_fonts(monkeypatch):
    own = typst_compiler._fonts(False)
    monkeypatch.setattr(typst_compiler, "_fonts", lambda with_system_fonts: own)


@pytest.mark.usefixtures("no_system_fonts")
@pytest.mark.parametrize("markup", ["異", r"$\text{異}$"])
def test_a_missing_glyph_names_the_font(markup):
    with pytest.raises(InputError, match=r"異.*Noto Serif CJK TC"):
        to_pdf(Manuscript(markup, "zh-Hant"))


@pytest.mark.usefixtures("no_system_fonts")
def test_a_missing_glyph_in_a_figure_is_refused():
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30">'
        '<text y="20" font-family="Libertinus Serif">{}</text></svg>'
    )
    assert to_png(svg.format("a")).startswith(b"\x89PNG")
    with pytest.raises(InputError, match="Noto Serif CJK"):
        to_png(svg.format("異"))


def test_without_the_extra_the_message_gives_the_command(monkeypatch):
    monkeypatch.setattr(programs, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r'pip install "\.\[documents\]"'):
        to_pdf(Manuscript("# Title"))
