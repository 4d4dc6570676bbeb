"""Works on the singular value decomposition, in the forms that courses write it."""

import pytest

import stepwise

# AᵀA has the eigenvalues 45 and 5, along (1, 1) and (1, -1).
SQUARE = {"method": "svd", "data": "[3 0; 4 5]", "pseudoinverse": True}
VALUES = "λ1 = 45, λ2 = 5\nσ1 = 3√5, σ2 = √5\n"
# Its own eigenvalues are 4 and -2, along (1, 1) and (1, -1).
INDEFINITE = {"method": "svd", "data": "[1 3; 3 1]"}
DIAGONAL = {"method": "svd", "data": "[5 0 0; 0 3 0; 0 0 2]", "components": 1}
ROTATION = {"method": "svd", "data": "[3 -4; 4 3]"}


def wrong_lines(problem, text):
    findings = stepwise.check(problem, text + "\n").findings
    return sorted({each.line for each in findings if each.verdict == "wrong"})


@pytest.mark.parametrize(("v", "u"), [("", ""), ("-", "-"), ("", "-"), ("-", "")])
def test_a_pair_of_singular_vectors_turns_together_or_not_at_all(v, u):
    work = f"v1 = {v}(1, 1)/√2\nu1 = {u}(1, 3)/√10"
    assert wrong_lines(SQUARE, work) == ([] if u == v else [2])


def test_a_pair_may_be_turned_on_the_way():
    work = "v1 = (1, 1)/√2\nu1 = (1, 3)/√10\nV = [-1 1; -1 -1]/√2\nU = [-1 3; -3 -1]/√10"
    assert wrong_lines(SQUARE, work) == []


@pytest.mark.parametrize(("u", "wrong"), [("[3 -4; 4 3]", []), ("[4 3; -3 4]", [2])])
def test_a_repeated_singular_value_leaves_one_basis_free(u, wrong):
    assert wrong_lines(ROTATION, f"V = [1 0; 0 1]\nU = {u}/5") == wrong


def test_a_symmetric_matrix_may_be_diagonalized_itself():
    work = """det(A - λI) = λ^2 - 2λ - 8
        So λ1 = 4 and λ2 = -2.
        σ1 = 4, σ2 = 2
        V = [1 1; 1 -1]/√2
        U = [1 -1; 1 1]/√2"""
    assert wrong_lines(INDEFINITE, work) == []


def test_another_matrix_may_not():
    assert wrong_lines(SQUARE, "We get λ1 = 5 and λ2 = 3.")


def test_its_two_sides_differ_at_a_negative_eigenvalue():
    assert wrong_lines(INDEFINITE, "σ1 = 4, σ2 = 2\nU = V = [1 1; 1 -1]/√2") == [2]


@pytest.mark.parametrize("sign", ["⁺", "^+", "†", r"^{\dagger}"])
def test_the_inverted_diagonal_is_no_list_of_singular_values(sign):
    work = f"{VALUES}Σ{sign} = diag(1/√45, 1/√5)\nA{sign} = [5 0; -4 3]/15"
    assert wrong_lines(SQUARE, work) == []
    assert wrong_lines(SQUARE, work.replace("-4", "4")) == [4]


@pytest.mark.parametrize(
    ("line", "is_right"),
    [
        ("‖A − A₁‖_F = √(9 + 4) = √13", True),
        ("‖A − A₁‖_F = σ₂ + σ₃ = 5", False),
        (r"$\lVert A - \hat A \rVert_F = 13$", False),
        ("‖A − A₁‖_2 = 3", True),
        ("‖A − A₁‖_F^2 = 13", True),
        ("‖(3, 4)‖_1 = 7", True),
    ],
)
def test_the_error_is_the_frobenius_norm_of_the_rest(line, is_right):
    assert wrong_lines(DIAGONAL, f"λ = 25, 9, 4\nσ = 5, 3, 2\n{line}") == [3] * (not is_right)


def test_an_eigenvalue_is_no_singular_value_where_the_work_has_both():
    assert wrong_lines(SQUARE, "The eigenvalues are 45 and 5.\nSo σ1 = 45.") == [2]


def test_a_wrong_eigenvalue_is_not_the_zero_of_the_larger_product():
    work = "λ = 9 ± 8, so λ1 = 17 and λ2 = 2\nσ1 = √17, σ2 = √2\nΣ = [√17 0; 0 √2]"
    assert wrong_lines({"method": "svd", "data": "[1 2; 2 1; 2 2]"}, work) == [1]


def test_a_miscopied_matrix_is_followed_through():
    work = """A = [2 1; 1 2; 1 1]
        A^T A = [6 5; 5 6]
        λ1 = 11, λ2 = 1
        v1 = (1, 1)/√2
        u1 = (3, 3, 2)/√22"""
    problem = {"method": "svd", "data": "[2 1; 1 2; 1 -1]"}
    assert wrong_lines(problem, work) == [1]
    assert wrong_lines(problem, work.replace("(3, 3, 2)", "(3, 2, 3)")) == [1, 5]


def test_the_closing_matrices_must_go_together():
    work = "v1 = (1, 1)/√2, v2 = (1, -1)/√2\nU = [1 3; 3 -1]/√10\nV = [1 -1; 1 1]/√2"
    assert wrong_lines(SQUARE, work) == [2]


def test_the_error_of_another_rank_is_no_answer():
    assert wrong_lines(DIAGONAL | {"components": 2}, "‖A-A1‖ = √13\n‖A-A2‖ = 2") == []


def test_the_product_does_not_have_the_symmetric_matrixs_eigenvalues():
    work = "A^T A = [5 4; 4 5]\nIts eigenvalues are λ1 = 3, λ2 = 1\nσ1 = √3, σ2 = 1"
    assert wrong_lines({"method": "svd", "data": "[2 1; 1 2]"}, work) == [2]
