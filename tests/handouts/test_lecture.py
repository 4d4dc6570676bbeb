import re
import subprocess
from pathlib import Path

import pytest
from tex import compile_latex

import stepwise

LECTURES = sorted((Path(__file__).parents[2] / "worked_examples" / "lecture").glob("*.md"))


@pytest.mark.parametrize("notes", LECTURES, ids=lambda path: path.stem)
@pytest.mark.parametrize("edition", ["instructor", "student"])
def test_the_lecture_builds(notes, edition):
    page = stepwise.handout(notes, edition=edition).render("html", fragment=True)
    assert "<svg" in page and "<table" in page and "```" not in page


@pytest.mark.parametrize("notes", LECTURES, ids=lambda path: path.stem)
def test_the_slides_are_few_enough_for_one_lecture(notes):
    assert stepwise.handout(notes).render("beamer").count(r"\begin{frame}") <= 45


def test_a_table_is_in_line_after_one_run_of_tex(tmp_path):
    notes = tmp_path / "notes.md"
    notes.write_text("| | Head |\n|:--|:--|\n| A long first cell | Entry that is long |\n", "utf-8")
    pdf = compile_latex(stepwise.handout(notes).render("latex"), tmp_path)
    boxes = subprocess.check_output(["pdftotext", "-bbox", pdf, "-"], text=True)
    head, entry = re.findall(r'xMin="(\d+).*>(?:Head|Entry)<', boxes)
    assert head == entry


def test_the_two_languages_work_the_same_problems():
    english, chinese = (
        re.findall(r"```stepwise.*?```", re.sub("(?m)^(title|caption) = .*", "", text), re.DOTALL)
        for text in (notes.read_text("utf-8") for notes in LECTURES)
    )
    assert english == chinese != []
