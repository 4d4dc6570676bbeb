"""Every method, feedback and key, in every text format and language, joined to save time."""

import os
import pty
import re
import shutil
import subprocess
import sys
from base64 import b64decode
from functools import cache
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import fromstring

import pytest
from markup import typeset, wide_markup
from playwright.sync_api import sync_playwright
from tex import compile_latex, pdf_text, require

import stepwise
from stepwise.classroom.marking.feedback import Feedback
from stepwise.core.language import LANGUAGES
from stepwise.documents.document import Document
from stepwise.typesetting import TEXT_FORMATS, Manuscript, Passage, quote, stylesheet
from stepwise.typesetting.formulas.boxes import columns
from stepwise.typesetting.pictures import Picture
from stepwise.typesetting.pictures.scene import Label

EXAMPLES = Path(__file__).parents[2] / "worked_examples"
PROBLEMS = ("pca-sixteen-samples", "lda-five-points", "eigen-cubic", "klt-autocorrelation")
AWKWARD = r"50% & <b>#1</b> _x_ $5 \input{x}"
LABELLED = {
    "method": "lda",
    "data": [[1, 2], [2, 1], [4, 5], [6, 4]],
    "labels": [AWKWARD, AWKWARD, "b", "b"],
    "title": AWKWARD,
}
NOTES = (
    "# Notes\n\nSome *words*, α ≥ 0, $\\mathbb{R}^2$.[^1]\n\n|a|b|\n|-|-|\n|1|2|\n\n[^1]: Aside."
)
HANDOUT = f"""
    !masthead {quote(AWKWARD)} | Course | | Spring
    !passage notes
    ## Look
    !figure plot
    !room 3
    !newpage
    ::: Working
    Folded.
    :::
"""
ATTACHMENTS = {
    "notes": Passage(NOTES, 1, Path()),
    "plot": Picture((200, 100), [Label((100, 50), "Inside")], "The axis $e_1$.", "A [plot]"),
}
each_language = pytest.mark.parametrize("lang", LANGUAGES)


class Handout(Document):
    def _manuscript(self):
        return Manuscript(HANDOUT, "en", ATTACHMENTS)

    def _writers(self):
        return {}


@cache
def everything(lang):
    problems = [EXAMPLES / f"{name}.toml" for name in (*PROBLEMS, "kpca-parabola")]
    documents = [
        *(
            stepwise.solve(problem, lang=lang, figures=True, theory=True)
            for problem in (*problems, LABELLED)
        ),
        stepwise.check(LABELLED, f"m1 = (1, 2)\nSw = [1 0; 0 1]\n{AWKWARD}", lang=lang),
        stepwise.marking_key(LABELLED, lang=lang),
        stepwise.answer_sheet(LABELLED, lang=lang),
    ]
    markups, attachments = [HANDOUT], dict(ATTACHMENTS)
    for index, document in enumerate(documents):
        markup, _, attached, _ = document._manuscript_for("html")
        markups.append(markup.replace("!figure ", f"!figure {index}-"))
        attachments |= {f"{index}-{name}": picture for name, picture in attached.items()}
    return "\n\n".join(markups), attachments


def written(format, lang, more=""):
    markup, attachments = everything(lang)
    return typeset(f"{markup}\n{more}", format, lang=lang, attachments=attachments)


def tall_markup():
    def matrix(rows, count, entry):
        cells = r" \\ ".join([" & ".join([entry] * count)] * rows)
        return rf"\begin{{bmatrix}} {cells} \end{{bmatrix}}"

    shapes = [(16, 1, "7"), (20, 2, r"\frac{1}{3}"), (20, 20, "-12"), (9, 9, r"\frac{1}{3}")]
    displays = (f"Here:\n$$ A = {matrix(*shape)} = 2 {matrix(*shape)} $$" for shape in shapes)
    return "\n".join(
        ["## Tall", *displays, *(f"| {n} | $\\frac{{1}}{{{n}}}$ |" for n in range(60))]
    )


def unshrinkable(slides):
    """Without the last resort of shrinking a whole slide, which would hide a bad estimate."""
    assert "{20.4em}" in slides
    return slides.replace("{20.4em}", "{200em}")


def squeezed(text):
    return "".join(text.split())


@each_language
def test_text_fits_a_terminal(lang):
    text = written("text", lang)
    assert max(map(columns, text.splitlines())) <= 80
    assert AWKWARD in text
    assert "[A [plot]]" in text


@each_language
def test_markdown_has_a_space_between_chinese_and_a_formula(lang):
    prose = re.sub(r"\$\$.*?\$\$", "", written("markdown", lang), flags=re.DOTALL)
    before_formulas = [text[-1:] for line in prose.splitlines() for text in line.split("$")[:-1:2]]
    assert len(before_formulas) > 100
    assert all(map(str.isascii, before_formulas))


@each_language
@pytest.mark.parametrize("format", ["latex", "beamer"])
def test_tex_compiles_within_the_margins(format, lang, tmp_path):
    source = written(format, lang)
    assert ("xelatex" in source) == (lang != "en")
    assert ("CJK TC" in source) == (lang == "zh-Hant")
    if format == "beamer":
        source = unshrinkable(source).replace("[10pt,", "[handout,10pt,")
    shown = squeezed(pdf_text(compile_latex(source, tmp_path)))
    for text in (AWKWARD, "Inside", "Some words", "Aside", "Folded", "Spring"):
        assert squeezed(text) in shown


def test_wide_and_tall_things_fit_slides(tmp_path):
    displays, _, long_sentences = wide_markup(0).partition("\n- ")
    source = unshrinkable(typeset(tall_markup() + "\n" + displays, "beamer"))
    shown = pdf_text(compile_latex(source.replace("[10pt,", "[handout,10pt,"), tmp_path))
    assert "Tall (continued)" in shown
    assert shown.count("12") >= 2 * 20 * 20
    assert compile_latex(typeset("## Long\n" + long_sentences, "beamer"), tmp_path).exists()


def test_a_long_table_fits_pages(tmp_path):
    assert "59" in pdf_text(compile_latex(typeset(tall_markup(), "latex"), tmp_path))


def test_slides_reveal_a_step_at_a_time(tmp_path):
    source = typeset("## One\nFirst\n$$ x = 1 $$\nSecond\n## Two\nThird", "beamer")
    pages = pdf_text(compile_latex(source, tmp_path)).split("\f")[:-1]
    assert [re.findall("First|=|Second|Third", page) for page in pages] == [
        ["First", "="],
        ["First", "=", "Second"],
        ["First", "=", "Second", "Third"],
    ]


def test_short_steps_share_a_slide_and_a_long_one_starts_its_own():
    lines = "".join(f"Line {number}.\n\n" for number in range(10))
    source = typeset(f"## One\nFirst\n## Two\nSecond\n## Long\n{lines}# Next\nText", "beamer")
    assert re.findall(r"\\frametitle.*?(\w+)\\end", source) == ["One", "Long", "Next"]


@pytest.fixture(scope="module")
def browser():
    require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@each_language
def test_html_stands_alone_and_fits_a_phone(lang, browser):
    page = browser.new_page(viewport={"width": 360, "height": 700})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_content(written("html", lang, wide_markup(0)))
    assert page.evaluate("document.fonts.load('1em StepwiseMath').then(fonts => fonts.length)") == 1
    assert [url for url in requests if not url.startswith("data:")] == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert (page.title(), page.get_attribute("html", "lang")) == (AWKWARD, lang)
    assert page.locator("script, b, merror").count() == 0


def test_html_folds_stretches_brackets_and_prints_what_is_folded(browser, tmp_path):
    page = browser.new_page()
    markup = "## Step\n" + tall_markup().split("\n")[2] + "\n::: Working\nHidden\n:::"
    page.set_content(f"<style>{stylesheet()}</style>{typeset(markup, 'html', fragment=True)}")
    page.evaluate("document.fonts.ready")
    bracket, matrix = (page.locator(name).first.bounding_box() for name in ("mrow > mo", "mtable"))
    assert bracket["height"] > 0.9 * matrix["height"] > 200
    assert not page.get_by_text("Hidden").is_visible()
    page.pdf(path=tmp_path / "printed.pdf")
    assert "Hidden" in pdf_text(tmp_path / "printed.pdf")
    page.get_by_text("Working").click()
    assert page.get_by_text("Hidden").is_visible()


def test_markdown_images_go_beside_a_file_and_otherwise_inside_the_text(tmp_path):
    Handout().save(tmp_path / "week (1).md")
    link = re.search(r"!\[.*\]\(([^ ()]+)\)", (tmp_path / "week (1).md").read_text("utf-8"))[1]
    image = (tmp_path / unquote(link)).read_bytes()
    assert unquote(link) == "week (1).figure-1.svg"
    assert "Inside" in "".join(fromstring(image).itertext())
    inline = b64decode(re.search(r"base64,(.*)\)", Handout()._repr_markdown_())[1])
    assert inline == image.partition(b"\n<!-- Stepwise ")[0]


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_a_fragment_has_the_content_and_no_frame(format):
    fragment = Handout().render(format, fragment=True)
    assert "Folded." in fragment
    assert not re.search(r"^\\documentclass|<html|<style", fragment, re.MULTILINE)


@pytest.mark.parametrize(("ending", "start"), [("pdf", b"%PDF"), ("docx", b"PK"), ("htm", b"<!")])
def test_the_ending_picks_the_format(ending, start, tmp_path):
    stepwise.check(LABELLED, "m1 = (1, 2)").save(tmp_path / f"feedback.{ending}")
    assert (tmp_path / f"feedback.{ending}").read_bytes().startswith(start)


def test_a_pdf_is_not_written_to_a_terminal():
    ends = pty.openpty()
    command = [sys.executable, "-m", "stepwise", "pca", "(1,2),(3,5),(4,4)", "--format", "pdf"]
    run = subprocess.run(command, stdout=ends[1], stderr=subprocess.PIPE, text=True, timeout=60)
    for end in ends:
        os.close(end)
    assert run.returncode == 2
    assert "-o out.pdf" in run.stderr


def test_a_class_folder_holds_its_images_and_replaces_them_when_forced(monkeypatch, tmp_path):
    monkeypatch.setattr(Feedback, "_manuscript_for", lambda *_: Handout()._manuscript())
    report = stepwise.check(LABELLED, "m1 = (1, 2)")
    for force in (False, True):
        report.save_folder(tmp_path, force=force)
        image, feedback = sorted((tmp_path / "feedback").iterdir())
        assert f"]({image.name})" in feedback.read_text("utf-8")
