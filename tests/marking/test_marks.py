"""What a work earns: nothing leaves the denominator, and nothing is earned by guessing."""

import csv

import pytest

import stepwise

# C = [21/2 -33/4; -33/4 69/4], with the eigenvalues 22.789 and 4.961.
PLAIN = {"method": "pca", "data": "(4,11), (8,4), (13,5), (7,14)", "components": 1}
WEIGHTED = PLAIN | {"weights": {"mean": 1, "covariance": 3, "eigenvalues": 2, "eigenvectors": 4}}
# C = [6/5 4/5; 4/5 6/5], with the eigenvalues 2 and 2/5.
SMALL = {"method": "pca", "data": "(-1,-2), (-1,0), (0,0), (2,1), (0,1)", "components": 1}
MEAN, COVARIANCE = "mean = (8, 8.5)", "C = [10.5 -8.25; -8.25 17.25]"
EIGENVALUES = "eigenvalues = 22.789, 4.961"


def marked(problem, *lines):
    return stepwise.check(problem, "\n".join(lines)).works[0]


def earned(work):
    return {key: mark.earned for key, mark in work.marks.items() if mark.earned}


@pytest.mark.parametrize("other", ["", "n = 4", "My answer", "k = 1", "C = [1 2; 3", "foo = 7"])
def test_another_line_takes_nothing_out_of_the_denominator(other):
    work = marked(WEIGHTED, MEAN, other)
    assert (work.earned, work.out_of, work.score) == (1, 10, 0.1)


def test_a_part_that_is_not_written_leaves_no_marks_open():
    assert marked(WEIGHTED, MEAN, "n = 4").open_marks == 0


def test_an_unread_part_is_open_and_is_not_earned():
    report = stepwise.check(WEIGHTED, f"{MEAN}\nC = [10.5 -8.25; -8.25")
    (work,) = report.works
    assert (work.marks["covariance"].earned, work.open_marks, work.score) == (None, 3, 0.1)
    assert "left for a person to decide: 3" in " ".join(report.render().split())
    (row,) = csv.DictReader(report.render("csv").splitlines())
    assert (row["marks"], row["out_of"], row["open_marks"]) == ("1", "10", "3")


def test_an_unread_line_does_not_reopen_a_part_that_is_wrong():
    work = marked(WEIGHTED, MEAN, "C = [14 -11; -11 23]", "C = [1 2; 3")
    assert (work.marks["covariance"].earned, work.open_marks) == (0, 0)


def test_without_weights_the_parts_are_those_of_a_generated_question():
    question = stepwise.generate("pca", count=1)[0].problem
    work = marked(PLAIN, MEAN)
    assert {key: mark.out_of for key, mark in work.marks.items()} == question["weights"]
    assert earned(work) == {"mean": 1}


def test_a_part_that_is_left_out_is_earned_by_a_result_that_rests_on_it():
    assert earned(marked(PLAIN, EIGENVALUES)) == {"mean": 1, "covariance": 2, "eigenvalues": 2}


def test_a_part_that_is_left_out_is_earned_by_another_valid_route():
    problem = SMALL | {"method": "lda", "labels": "1,1,1,2,2"}
    work = marked(problem, "w = (0.5, 0.5)")  # as Sw⁻¹(m2 - m1), with no eigenvalue problem
    assert {"within_scatter", "between_scatter", "eigenvalues", "direction"} <= earned(work).keys()
    assert {"projection", "threshold"}.isdisjoint(earned(work))


def test_with_weights_a_part_must_be_written():
    assert earned(marked(WEIGHTED, EIGENVALUES)) == {"eigenvalues": 2}


@pytest.mark.parametrize(("line", "keys"), [("λ1 = 2", {"eigenvalues"}), ("v1 = (1, 1)", set())])
def test_a_result_that_could_be_guessed_earns_no_other_part(line, keys):
    work = marked(SMALL, line)
    assert [finding.verdict for finding in work.findings] == ["correct"]
    assert set(earned(work)) == keys


def test_a_wrong_result_earns_no_other_part():
    assert earned(marked(PLAIN, "eigenvalues = 27.13, 3.58")) == {}


def test_a_later_result_does_not_earn_a_part_that_is_wrong():
    work = marked(PLAIN, "C = [10.5 -8.25; -8.25 19]", EIGENVALUES)
    assert (work.marks["covariance"].earned, work.marks["eigenvalues"].earned) == (0, 2)


def test_one_slip_is_charged_once():
    work = marked(WEIGHTED, MEAN, "C = [14 -11; -11 23]", "eigenvalues = 30.385, 6.615")
    assert earned(work) == {"mean": 1, "eigenvalues": 2}


def test_a_right_result_after_a_false_line_loses_marks():
    work = marked(SMALL, "C = [1 0; 0 1] + [5 5; 5 5] = [6/5 4/5; 4/5 6/5]")
    assert work.first_error == 1
    assert work.marks["covariance"].earned < work.marks["covariance"].out_of


@pytest.mark.parametrize("line", ["λ2 ≈ 0", "e1 ≈ (1, 1)", "C ≈ [1 1; 1 1]"])
def test_a_value_too_vague_to_tell_from_zero_or_a_mistake_earns_nothing(line):
    weights = {"covariance": 1, "eigenvalues": 1, "eigenvectors": 1}
    work = marked(SMALL | {"components": 2, "weights": weights}, line)
    assert work.findings
    assert earned(work) == {}


@pytest.mark.parametrize(("matrix", "values"), [("[1 0; 0 1]", "1, 1"), ("[5 0; 0 3]", "5, 3")])
def test_following_on_from_a_value_that_makes_the_step_trivial_earns_nothing(matrix, values):
    work = marked(WEIGHTED, f"C = {matrix}", f"eigenvalues = {values}")
    assert [finding.verdict for finding in work.findings] == ["wrong", "follows"]
    assert earned(work) == {}
