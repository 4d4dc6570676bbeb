import os
import subprocess
import sys

import mpmath
import numpy as np
import pytest
import scipy.linalg
from methods.references import assert_close, assert_results, oriented, results, seeds
from random_problems import eigen_problem

import stepwise

CUBIC = np.array([[2, 1, 0], [1, 3, 1], [0, 1, 5]])
QUADRATIC = np.array([[2, 1], [1, 3]])


def assert_eigenpairs(problem):
    solution, matrix = stepwise.solve(problem), np.array(problem["data"])
    values, vectors = solution.to_numpy("eigenvalues"), solution.to_numpy("eigenvectors")
    assert_close(values, np.sort(np.linalg.eigvals(matrix).real)[::-1])
    assert_close(vectors @ matrix.T, vectors * values[:, None])
    assert_close(vectors, oriented(vectors, problem.get("sign", "last")))
    assert np.linalg.matrix_rank(vectors) == len(matrix)
    if (matrix == matrix.T).all():
        assert_close(vectors @ vectors.T, np.eye(len(matrix)))


@seeds(20)
def test_small_matrices(seed):
    assert_eigenpairs(eigen_problem(seed))


@pytest.mark.parametrize("order", [7, 8, 11, 20])
def test_large_matrices(order):
    assert_eigenpairs(eigen_problem(order, order))


@pytest.mark.parametrize(
    "blocks",
    [
        [CUBIC, CUBIC],
        [CUBIC, CUBIC, CUBIC],
        [CUBIC, [[4]]],
        [QUADRATIC, QUADRATIC],
        [QUADRATIC, CUBIC, QUADRATIC, [[1]]],
        [QUADRATIC, QUADRATIC * 2, [[1, 2], [2, 2]], np.zeros((2, 2), int)],
    ],
)
@pytest.mark.parametrize("mixed", [False, True])
def test_repeated_and_mixed_factors(blocks, mixed):
    matrix = scipy.linalg.block_diag(*blocks)
    if mixed:
        normal = np.arange(1, len(matrix) + 1)
        mirror = normal @ normal * np.eye(len(matrix), dtype=int) - 2 * np.outer(normal, normal)
        matrix = mirror @ matrix @ mirror
    assert_eigenpairs({"method": "eigen", "data": matrix.tolist()})


@pytest.mark.parametrize("block", [np.array([[2]]), QUADRATIC, CUBIC])
def test_a_defective_matrix_has_fewer_eigenvectors(block):
    matrix = np.block([[block, np.eye(len(block), dtype=int)], [0 * block, block]])
    solution = stepwise.eigen(matrix)
    values, vectors = np.linalg.eigh(block)
    assert_results(
        solution,
        eigenvalues=np.repeat(values[::-1], 2),
        eigenvectors=np.hstack([oriented(vectors.T[::-1]), 0 * block]),
    )


@pytest.mark.parametrize("matrix", ["[0 -1; 1 0]", "[0 1 0; 0 0 1; 2 0 0]", "[√2 -3; 1 1]"])
def test_complex_eigenvalues_are_refused(matrix):
    with pytest.raises(stepwise.InputError, match=r"2 of the eigenvalues .* complex"):
        stepwise.eigen(matrix)


@pytest.mark.parametrize("block", [QUADRATIC, CUBIC])
def test_eigenvalues_that_differ_in_the_twentieth_digit(block):
    rows = [[f"{int(i == j)}.{e:020}" for j, e in enumerate(row)] for i, row in enumerate(block)]
    solution = stepwise.eigen(rows, digits=30)
    assert_results(solution, eigenvectors=oriented(np.linalg.eigh(block)[1].T[::-1]))
    with mpmath.workdps(60):
        expected = sorted(mpmath.eigsy(mpmath.matrix(rows))[0], reverse=True)
        for decimal, value in zip(
            results(solution)["eigenvalues"]["decimal"], expected, strict=True
        ):
            assert abs(mpmath.mpf(decimal) - value) <= 5e-31


def test_too_many_square_roots_are_refused():
    radicands = iter((2, 3, 5, 7, 11, 13, 17, 19, 23))
    rows = [[f"sqrt({next(radicands)})" for _ in range(3)] for _ in range(3)]
    with pytest.raises(stepwise.InputError, match=r"square roots is 9, .* at most 5"):
        stepwise.eigen(rows)


def test_products_of_square_roots_do_not_count_as_new_ones():
    radicands = np.diag([2, 3, 5, 6, 10, 15, 30, 8])
    solution = stepwise.eigen([[f"sqrt({entry})" for entry in row] for row in radicands])
    assert_results(solution, eigenvalues=np.sqrt(np.sort(radicands.diagonal())[::-1]))


@pytest.mark.parametrize("power", [22, 60, 400, -400])
def test_entries_of_very_different_sizes(power):
    solution = stepwise.eigen(f"[1e{power} 1 0; 1 2 1; 0 1 5]", detail="full")
    expected = (
        "5.3028"
        if power > 0
        else f"{np.linalg.eigvalsh([[0, 1, 0], [1, 2, 1], [0, 1, 5]])[-1]:.4f}"
    )
    assert f"≈ {expected}" in solution.render()


@pytest.mark.parametrize("method", [["pca"], ["lda", "--labels", "1,1,1,2,2"]], ids=str)
def test_sympy_may_use_fractions_of_its_own(method):
    command = [
        sys.executable,
        "-m",
        "stepwise",
        *method,
        "(1,2,7), (3,5,1), (4,4,4), (9,0,2), (1,1,1)",
    ]
    outputs = [
        subprocess.check_output(command, env=os.environ | {"SYMPY_GROUND_TYPES": types})
        for types in ("python", "flint")
    ]
    assert outputs[0] == outputs[1]
