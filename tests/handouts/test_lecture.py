import re
from pathlib import Path

import pytest

import stepwise

LECTURES = sorted((Path(__file__).parents[2] / "worked_examples" / "lecture").glob("*.md"))


@pytest.mark.parametrize("notes", LECTURES, ids=lambda path: path.stem)
@pytest.mark.parametrize("edition", ["instructor", "student"])
def test_the_lecture_builds(notes, edition):
    page = stepwise.handout(notes, edition=edition).render("html", fragment=True)
    assert "<svg" in page and "<table" in page and "```" not in page


def test_the_two_languages_work_the_same_problems():
    english, chinese = (
        re.findall(r"```stepwise.*?```", re.sub("(?m)^(title|caption) = .*", "", text), re.DOTALL)
        for text in (notes.read_text("utf-8") for notes in LECTURES)
    )
    assert english == chinese != []
