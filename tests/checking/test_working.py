"""Each kind of working passes when it is right, and a slip in it is put on its link and entry."""

import re
from typing import NamedTuple

import pytest

import stepwise

# Its mean is (4, 4), and its covariance [5 4; 4 5], with the eigenvalues 9 and 1.
PCA = {"method": "pca", "data": [[1, 1], [3, 5], [5, 3], [7, 7]], "samples": "rows"}
EIGEN = {"method": "eigen", "data": [[5, 2], [2, 2]]}
CUBIC = {"method": "eigen", "data": [[2, 1, 1], [1, 2, 1], [1, 1, 2]]}
LDA = {
    "method": "lda",
    "data": [[1, 2], [2, 1], [3, 3], [5, 4], [6, 3], [7, 5]],
    "labels": [1, 1, 1, 2, 2, 2],
    "samples": "rows",
}
THIRDS = {"method": "pca", "data": [[1, 2], [2, 3], [4, 8]], "samples": "rows"}
TEXTBOOK = {"method": "pca", "data": [[4, 11], [8, 4], [13, 5], [7, 14]], "samples": "rows"}
CHOICE = re.compile(r"«(.*?)¦(.*?)»")


class Working(NamedTuple):
    """In the text, «right¦slipped» marks the slip, and after it whatever is carried on from it."""

    problem: dict
    text: str
    entries: tuple[int, ...] = (0,)  # at fault: positions row by row, or powers of the unknown

    def written(self, has_slip):
        return CHOICE.sub(r"\2" if has_slip else r"\1", self.text)

    @property
    def line(self):
        return self.text.partition("«")[0].count("\n") + 1


WORKINGS = {
    "sum": Working(
        PCA,
        "x̄ = (1 + 3 + 5 + 7)/4 = 16/4 = 4\nȳ = (1 + 5 + 3 + 7)/4 = «16¦20»/4 = «4¦5»\n"
        "mean = (4, «4¦5»)",
    ),
    "table of deviations": Working(
        {**PCA, "data": [[2, 11], [4, 17], [9, 13], [13, 19]]},
        "mean = (7, 15)\n\n| x | y | x - x̄ | y - ȳ |\n|---|---|---|---|\n| 2 | 11 | -5 | -4 |\n"
        "| 4 | 17 | -3 | «2¦3» |\n| 9 | 13 | 2 | -2 |\n| 13 | 19 | 6 | 4 |",
    ),
    "table of deviations with like columns": Working(
        PCA,
        "mean = (4, 4)\n\n| x | y | x - x̄ | y - ȳ |\n|---|---|---|---|\n| 1 | 1 | -3 | -3 |\n"
        "| 3 | 5 | -1 | «1¦2» |\n| 5 | 3 | 1 | -1 |\n| 7 | 7 | 3 | 3 |",
    ),
    "outer product": Working(
        PCA,
        "[-3; -3][-3 -3] = [9 9; 9 9]\n[-1; 1][-1 1] = [1 -1; -1 «1¦5»]\n"
        "C = 1/4 (2[9 9; 9 9] + [1 -1; -1 «1¦5»] + [1 -1; -1 1]) = [5 4; 4 «5¦6»]",
        (3,),
    ),
    "matrix product": Working(
        PCA,
        "C = 1/4 [-3 -1 1 3; -3 1 -1 3][-3 -3; -1 1; 1 -1; 3 3]\n  = 1/4 [«20¦24» 16; 16 20]\n"
        "  = [«5¦6» 4; 4 5]",
    ),
    "determinant": Working(LDA, "Sw = [4 2; 2 4]\ndet Sw = 4·4 - 2·2 = «12¦14»"),
    "expansion": Working(
        EIGEN,
        "det(A - λI) = (5 - λ)(2 - λ) - 4\n  = λ² - «7¦5»λ + 6\nλ1 = «6¦3», λ2 = «1¦2»",
        (1,),
    ),
    "cofactor expansion": Working(
        CUBIC,
        "det A = 2(4 - 1) - 1(2 - 1) + 1(1 - 2)\n  = 6 - 1 «-¦+» 1\n  = «4¦6»",
    ),
    "factoring": Working(
        EIGEN, "λ² - 7λ + 6 = 0\n(λ - 6)(λ - «1¦2») = 0\nλ1 = 6, λ2 = «1¦2»", (0, 1)
    ),
    "quadratic formula": Working(
        EIGEN,
        "λ² - 7λ + 6 = 0\nλ = (7 ± √(49 - 24))/2 = (7 ± «5¦3»)/2\nλ1 = «6¦5», λ2 = «1¦2»",
    ),
    "row operation": Working(
        EIGEN,
        "λ1 = 6, λ2 = 1\n$A - 6I = \\begin{bmatrix} -1 & 2 \\\\ 2 & -4 \\end{bmatrix}$\n"
        r"$\xrightarrow{r_2 + 2r_1} \begin{bmatrix} -1 & 2 \\ 0 & «0¦-8» \end{bmatrix}$",
        (3,),
    ),
    "linear system": Working(
        EIGEN,
        "λ1 = 6, λ2 = 1\nFor λ1 = 6:\n-x + 2y = 0\n2x - 4y = 0\n⇒ x = «2¦3»y\nv1 = («2¦3», 1)",
        (),
    ),
    "norm": Working(
        EIGEN,
        "λ1 = 6, λ2 = 1\nv1 = (2, 1)\n‖v1‖ = √(2² + 1²) = √«5¦3»\ne1 = (2, 1)/√«5¦3»",
    ),
    "inverse": Working(
        LDA,
        "Sw = [4 2; 2 4]\nSw^-1 = 1/12 [4 -2; -2 4] = [1/3 -1/6; -1/6 «1/3¦1/4»]\n"
        "w = [1/3 -1/6; -1/6 «1/3¦1/4»][-4; -2] = [-1; «0¦1/6»]",
        (3,),
    ),
    "Gram-Schmidt": Working(
        CUBIC,
        "λ1 = 4, λ2 = λ3 = 1\nv1 = (1, 1, 1), v2 = (-1, 1, 0), v3 = (-1, 0, 1)\n"
        "u3 = (-1, 0, 1) - 1/2 (-1, 1, 0) = (-1/2, «-¦»1/2, 1)\n"
        "e3 = (-1, «-¦»1, 2)/√6",
        (1,),
    ),
    "check of an eigenvector": Working(
        EIGEN, "λ1 = 6\nv1 = (2, 1)\nA v1 = [5 2; 2 2][2; 1] = [12; «6¦5»]", (1,)
    ),
    "shortcut from a rounded mean": Working(
        THIRDS,
        "x̄ = 2.33, ȳ = 4.33\nΣxy = 2 + 6 + 32 = 40\n"
        "cov(x, y) = 40/3 - 2.33·4.33 = 13.33 - «10.09¦11.09» = «3.24¦2.24»",
    ),
    "diagonalizing with columns of any length": Working(
        EIGEN,
        "λ1 = 6, λ2 = 1\nP = [4 -3; 2 6]\nP⁻¹AP = [6 0; 0 «1¦3»]",
        (3,),
    ),
}


def marked(problem, text):
    return stepwise.check(problem, text).works[0]


def entries_at_fault(error):
    return tuple(sorted(error.false_part.entries))


@pytest.mark.parametrize("kind", WORKINGS)
def test_right_working_passes(kind):
    working = WORKINGS[kind]
    work = marked(working.problem, working.written(has_slip=False))
    assert {each.verdict for each in work.findings} - {"follows"} == {"correct"}


@pytest.mark.parametrize("kind", WORKINGS)
def test_a_slip_is_put_on_its_link_and_entry_and_charged_once(kind):
    working = WORKINGS[kind]
    errors = marked(working.problem, working.written(has_slip=True)).errors
    assert [error.line for error in errors] == [working.line]
    assert entries_at_fault(errors[0]) == working.entries


def test_a_mean_may_be_given_by_its_entries():
    work = marked(TEXTBOOK, "x̄ = 8, ȳ = 8.5")
    assert {(each.quantity, each.verdict) for each in work.findings} == {("mean", "correct")}


def test_a_right_result_does_not_excuse_false_working():
    problem = {"method": "pca", "data": [[-1, -1, 0, 2, 0], [-2, 0, 0, 1, 1]], "samples": "columns"}
    assert not marked(problem, "C = [6/5 4/5; 4/5 6/5]").errors
    work = marked(problem, "C = [1 0; 0 1] + [5 5; 5 5] = [6/5 4/5; 4/5 6/5]")
    assert [error.line for error in work.errors] == [1]
    assert "Well done" not in work.render("text")


SEPARABILITY = {
    "method": "klt",
    "given": {"within_scatter": "[7/2 3/2; 3/2 7/2]", "between_scatter": [[16, 8], [8, 4]]},
    "matrix": "within",
    "rank": "separability",
    "components": 1,
}


@pytest.mark.parametrize(
    ("problem", "text", "lines"),
    [
        (SEPARABILITY, "Sw = [7/2 3/2; 3/2 7/2]\nλ1 = 5, λ2 = 2\nSb = [16 8; 8 4]\nJ1 = 3.7", [4]),
        (PCA, "mean = (4, 4)\nC = [5 4; 4 5]\nλ1 = 9.2, λ2 = 1", [3]),
        (PCA, "mean = (4, 4)\nC = [20/3 16/3; 16/3 20/3]\nλ1 = 15, λ2 = 4/3", [2, 3]),
    ],
    ids=["separability", "eigenvalue", "after a divisor slip"],
)
def test_rounding_is_not_blamed_where_nothing_was_rounded(problem, text, lines):
    work = marked(problem, text)
    assert [error.line for error in work.errors] == lines
    assert not re.search(r"(?i)\bround", work.render("text"))


@pytest.mark.parametrize(
    ("problem", "work", "wrong"),
    [
        pytest.param(
            {"method": "eigen", "data": [[2, 3, 1], [3, 10, 3], [1, 3, 2]]},
            "For λ = 1 we get\ne2 = 1/√10 [-3; 1; 1] ≈ [-0.9487; 0.3162; 0]",
            [2],
            id="a zero among decimals is precise",
        ),
        pytest.param(
            EIGEN,
            "So λ1 = 6 and λ2 = 1.\nThe axes are e1 ≈ (2.894, 0.447) and e2 ≈ (-0.447, 0.894).",
            [2],
            id="a named vector of any length is judged",
        ),
        pytest.param(
            EIGEN,
            "The roots are λ1 = 6, λ2 = 6, as 6 · 6 = 36.",
            [1],
            id="a simple root given twice",
        ),
        pytest.param(
            {"method": "eigen", "data": [[7, 1], [1, 2]]},
            "λ1 = 7.193\nTake p1 = (1, 0.193), of length 1.018. Its unit vector is (0.982, 0.189).",
            [],
            id="an entry set to 1 is no attempt at a unit vector",
        ),
        pytest.param(
            {"method": "eigen", "data": [[10, 4], [4, 4]]},
            "Let t = λ/2.\n|5-t 2; 2 2-t| = t² - 7t + 6 = 0\nSo λ1 = 12 and λ2 = 2.",
            [],
            id="a substituted unknown",
        ),
    ],
)
def test_the_lines_that_are_wrong(problem, work, wrong):
    findings = stepwise.check(problem, work).findings
    assert sorted({each.line for each in findings if each.verdict == "wrong"}) == wrong
    assert any(each.verdict == "correct" for each in findings)


IRRATIONAL = {"method": "eigen", "data": [[140, 11], [11, 23]]}  # λ = (163 ± √14173)/2
PRECISE_WORK = """λ1 = (163 + √14173)/2 ≈ 141.0252
λ2 = (163 - √14173)/2 ≈ 21.9748
v1 = (11, 1.0252), ‖v1‖ = √(11² + 1.0252²) ≈ 11.0477
e1 = (11, 1.0252)/11.0477 ≈ (0.9957, 0.0928)
v2 = (-1.0252, 11), ‖v2‖ = √(1.0252² + 11²) ≈ 11.0477
e2 = (-1.0252, 11)/11.0477 ≈ (-0.0928, 0.9957)
141.0252/163 ≈ 0.8652
"""


def wrong_lines(problem, text):
    return [error.line for error in marked(problem, text).errors]


def test_a_near_miss_is_a_slip_only_in_a_work_that_is_precise_elsewhere():
    near_miss = "141.0252 · 21.9748 ≈ 3109.0"
    assert wrong_lines(IRRATIONAL, PRECISE_WORK + near_miss) == [8]
    assert wrong_lines(IRRATIONAL, PRECISE_WORK + near_miss + "\n21.9748/163 ≈ 0.1360") == []
    assert wrong_lines(IRRATIONAL, "λ1 = 141.0252, λ2 = 21.9748\n" + near_miss) == []


@pytest.mark.parametrize(
    ("right", "written"),
    [("√14173)/2 ≈ 141", "√14174)/2 ≈ 141"), ("0.0928)\nv2", "1.0928)\nv2")],
    ids=["too small to move the decimals", "a leading digit"],
)
def test_a_miscopied_number_is_found(right, written):
    line = PRECISE_WORK.partition(right)[0].count("\n") + 1
    assert wrong_lines(IRRATIONAL, PRECISE_WORK.replace(right, written)) == [line]


def test_a_miscopied_number_is_named():
    text = "λ1 = (163 + √14174)/2 ≈ 141.03\nλ2 ≈ 21.97"
    [work] = stepwise.check(IRRATIONAL, text, hint="value").works
    assert "14174 should be 14173" in work.render("text")


def test_the_root_of_a_negative_number_equals_no_number():
    text = "λ = (7 ± √(49 - 64))/2 = (7 ± √25)/2\nλ1 = 6, λ2 = 1"
    assert wrong_lines(EIGEN, text) == [1]


def test_an_elimination_with_the_eigenvalue_as_a_letter_is_checked():
    text = "λ1 = 6, λ2 = 1\nA - λI = [5-λ 2; 2 2-λ] → [2 {}-λ; 0 0]"
    assert wrong_lines(EIGEN, text.format(2)) == []
    assert wrong_lines(EIGEN, text.format(3)) == [2]


def test_a_percent_sign_after_a_formula_belongs_to_its_number():
    text = "λ1 = 9, λ2 = 1\nThe first keeps $9/10 = 90$% and the second $1/10 = {}$%."
    assert wrong_lines(PCA, text.format(10)) == []
    assert wrong_lines(PCA, text.format(30)) == [2]


def test_a_mean_is_subtracted_from_each_sample():
    text = "[1 1; 3 5; 5 3; 7 7] - [4 4] = [-3 -3; -1 1; 1 -1; 3 3]"
    assert wrong_lines(PCA, text) == []
    assert wrong_lines(PCA, text.replace("[4 4]", "[4 5]")) == [1]
