"""Whole write-ups in their authors' own notation, held against their labels."""

from functools import cache

import pytest
from checking import labelled_works
from checking.labelled_works import judged_share, truth_of, works_in

import stepwise

WORKS = works_in()
RIGHT = [folder for folder in WORKS if not truth_of(folder)["error"]]
WRONG = [folder for folder in WORKS if truth_of(folder)["error"]]

outcome_of = cache(labelled_works.outcome_of)


def name_of(folder):
    return f"{folder.parent.name}/{folder.name}"


def test_the_works_are_there_and_half_of_them_are_right():
    assert len(RIGHT) == len(WRONG) > 0


@pytest.mark.parametrize("folder", RIGHT, ids=name_of)
def test_a_right_work_has_no_wrong_finding(folder):
    assert outcome_of(folder).fault is None


@pytest.mark.parametrize("folder", WRONG, ids=name_of)
def test_the_first_error_is_on_its_labelled_lines_or_step(folder):
    assert outcome_of(folder).fault is None


def test_nearly_every_stated_result_is_judged():
    assert judged_share(list(map(outcome_of, WORKS))) >= 0.95


def test_no_work_has_more_than_one_unread_statement():
    assert [name_of(folder) for folder in WORKS if outcome_of(folder).unread > 1] == []


@pytest.mark.parametrize("folder", WORKS, ids=name_of)
def test_a_work_is_shown_as_it_was_read(folder):
    report = stepwise.check(folder / "problem.toml", folder / truth_of(folder)["work"])
    assert "<math" in report.render("html") and "Line" in report.render("text")
