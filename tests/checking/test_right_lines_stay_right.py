"""Write-ups in which a right line stands close to a wrong one, or looks like another step."""

import re

import stepwise

PCA = {"method": "pca", "data": "(1, 1), (2, 3), (4, 2), (5, 6)", "divisor": "n-1"}
LDA = {"method": "lda", "data": "(1, 1), (2, 3), (3, 2) | (5, 4), (6, 3), (7, 8)"}


def test_a_right_entry_is_never_blamed_for_its_neighbor():
    work = """var(x) = (4+1+1+4)/3 = 10/3
        var(y) = (4+0+1+9)/3 = 14/3
        cov(x,y) = (4+0+1+6)/3 = 11/3
        S = [10/3 11/3; 11/3 14/3]"""
    assert stepwise.check(PCA, work).first_error == 3


def test_a_polynomial_in_the_works_own_letter_is_checked():
    work = "det(S - L I) = (3.33-L)(4.67-L) - 9 = 0\nL^2 - 8L + 24.55 = 0"
    assert stepwise.check(PCA, work).first_error == 2


def test_coordinates_are_no_scores_and_unnamed_working_is_no_silent_zero():
    work = """Class A average: x = 6/3 = 2, y = 6/3 = 2
        Class B average: x = 18/3 = 6, y = 15/3 = 5
        Sxx = 2 + 2 = 4
        Sxy = 1 + 4 = 5
        Syy = 2 + 14 = 16
        Answer: w = (1.26, -0.21)"""
    weights = {"class_means": 2, "within_scatter": 3, "direction": 5}
    (marked,) = stepwise.check(LDA | {"weights": weights}, work).works
    assert not marked.errors
    assert marked.earned + marked.open_marks == 10
    assert sum(review.marks for review in marked.reviews) == marked.open_marks


def test_a_wrong_direction_is_corrected_on_the_solutions_scale():
    (finding,) = stepwise.check(LDA, "w = (-31, -68)").findings
    (right,) = finding.right_values
    assert [abs(x * 39) for x in right.value.entries()] == [49, 8]


def test_a_miscopied_coefficient_of_a_component_is_found():
    work = "λ1 = 7.0732\ne1 = (0.6257, 0.7800)\nY1 = 0.6257 X1 + {}.7800 X2"
    assert [stepwise.check(PCA, work.format(digit)).first_error for digit in (0, 3)] == [None, 3]


def test_an_expanded_discriminant_is_checked_term_by_term():
    classes = {"method": "bayes", "data": "(0,0), (2,0), (1,3), (2,2) | (4,4), (7,5), (4,6)"}
    right = stepwise.solve(classes, number_form="decimal").render("markdown")
    line = next(at for at, x in enumerate(right.split("\n"), start=1) if x.startswith("g_1 (x) "))
    slipped = re.sub(r"(?m)(?<=^g_1 \(x\) )(.*?)\d\.", r"\g<1>7.", right, count=1)
    assert [stepwise.check(classes, x).first_error for x in (right, slipped)] == [None, line]


def test_the_equation_of_an_eigenvector_ends_in_zero():
    works = (f"mean = (3, 3)\n(C - λI)v = {side}" for side in "01")
    assert [stepwise.check(PCA, work).first_error for work in works] == [None, 2]


def test_a_sum_of_deviations_is_not_the_deviations():
    work = "The sd of x is sqrt(10/3) = 1.826.\nsum of products of deviations = 4 + 0 - 1 + 6 = 9"
    assert stepwise.check(PCA | {"standardize": True}, work).first_error is None


def test_a_singular_matrix_is_no_system_for_the_equations_after_it():
    work = """(m1 - m2)(m1 - m2)^T = [16 12; 12 9]
        4 w1 + 5 w2 = 4
        5 w1 + 16 w2 = 3
        So 39 w1 = 49, and 39 w2 = -8. Then w = (49, -8)."""
    assert stepwise.check(LDA, work).first_error is None


def test_points_on_an_axis_are_no_eigenvectors():
    problem = {"method": "pca", "data": "(0,2), (2,2), (3,5), (5,4), (5,7)", "components": 1}
    work = """e1 = (1, 1)/√2
        The reconstructions are
        (-2.5, -2.5), (-1.5, -1.5), (0.5, 0.5), (1, 1), (2.5, 2.5)"""
    last = stepwise.check(problem, work).findings[-1]
    assert (last.quantity, last.verdict) == ("reconstruction", "wrong")


def test_a_negative_cell_is_not_subtracted_from_the_one_before():
    work = "| x | y |\n|---|---|\n| $-2$ | $-2$ |\n| $-1$ | $0$ |\n| $1$ | $-1$ |\n| $2$ | $3$ |"
    findings = stepwise.check(PCA, f"The centered data is\n{work}").findings
    assert [(each.quantity, each.verdict) for each in findings] == [("centered", "correct")]


def test_the_number_of_samples_is_never_blamed():
    work = "n = 4\nmean = (3, 3)\ns12 = (4 + 0 + 1 + 6)/4 = 2.75\nS = [10/3 2.75; 2.75 14/3]"
    assert stepwise.check(PCA, work).first_error == 3


def test_the_rows_of_an_unnamed_elimination_are_no_eigenvectors():
    work = """λ1 = λ2 = 2, λ3 = -7
        We normalize: g1 = (-2, 1, 0)/√5, g2 = (18, -4, 5)/√365
        [-8 2 -2; 2 -5 -4; -2 -4 -5] → [1 0 1/2; 0 1 1; 0 0 0]"""
    problem = {"method": "eigen", "data": "[1 -2 2; -2 -2 4; 2 4 -2]"}
    findings = stepwise.check(problem, work).findings
    assert [each.quantity for each in findings if each.line == 3 and each.kind == "result"] == []
