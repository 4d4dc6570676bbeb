"""Students sit the QTI quiz, which is read as Canvas's fill_in_the_blank.rb reads it."""

import io
import re
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
import sympy

import stepwise
from stepwise.classroom.platforms.canvas import canvas_package
from tests.platforms.test_moodle import HOSTILE, KINDS, generated, value_of, variant_of, worked


def read_package(content):
    """The group's element, and each question's text, accepted answers by blank, and feedback."""
    with ZipFile(io.BytesIO(content)) as package:
        (resource,) = ElementTree.fromstring(package.read("imsmanifest.xml")).iterfind(
            ".//{*}resource"
        )
        assert resource.get("type") == "imsqti_xmlv1p2"
        quiz = ElementTree.fromstring(package.read(resource.find("{*}file").get("href")))
    group, questions = quiz.find("{*}assessment/{*}section/{*}section"), []
    for item in group.iterfind("{*}item"):
        assert item.findtext(".//{*}fieldentry") == "fill_in_multiple_blanks_question"
        text = item.findtext("{*}presentation/{*}material/{*}mattext")
        blanks = {
            blank.get("ident").removeprefix("response_"): [
                choice.text.strip().lower()
                for choice in blank.iterfind(".//{*}response_label//{*}mattext")
            ]
            for blank in item.iterfind(".//{*}response_lid")
        }
        idents = [label.get("ident") for label in item.iterfind(".//{*}response_label")]
        assert re.findall(r"\[(\w+)\]", text) == list(blanks) and len({*idents}) == len(idents)
        questions.append(
            (text, list(blanks.values()), item.findtext("{*}itemfeedback//{*}mattext"))
        )
    return group, questions


@pytest.mark.parametrize("kind", KINDS)
def test_right_answers_are_accepted_and_no_mistake_is(kind):
    variants = [variant for variant, _ in generated(kind)][:2]
    group, questions = read_package(canvas_package(variants, "Week 3"))
    assert group.findtext(".//{*}selection_number") == "1"
    for variant, (_, blanks, solution) in zip(variants, questions, strict=True):
        problem = variant.solution.problem
        assert float(group.findtext(".//{*}points_per_item")) == sum(problem.weights.values())
        values = np.concatenate([np.ravel(worked(problem)[key]) for key in problem.weights])
        for accepted, value in zip(blanks, values, strict=True):
            exact = sympy.sqrt(sympy.Rational(value**2).limit_denominator(10**5)) * int(
                np.sign(value)
            )
            assert {f"{round(value, 3) + 0.0:.3f}", str(exact)} <= {*accepted}
            assert all(abs(value_of(answer) - value) <= 0.0101 for answer in accepted[::7])
        assert r"\displaystyle" in solution and r"\[" not in solution


def test_titles_labels_and_figures_travel_inside_the_file():
    variant = variant_of(
        method="lda",
        data="(1,2), (2,3), (3,3), (6,5), (7,8), (8,7)",
        labels=[HOSTILE] * 3 + ["b"] * 3,
        new="(1,1), (9,9)",
        figures=True,
        weights={"new_class": 1},
    )
    group, [(text, blanks, solution)] = read_package(canvas_package([variant], f'"{HOSTILE}'))
    assert group.get("title") == f'"{HOSTILE}' and blanks == [[HOSTILE.lower()], ["b"]]
    assert "<b>" not in text and 'src="data:image/svg+xml' in solution and "@@" not in solution


def test_generate_writes_the_package(tmp_path):
    stepwise.generate("pca", count=3).save(tmp_path, export="canvas")
    assert len(read_package((tmp_path / "canvas.zip").read_bytes())[1]) == 3
