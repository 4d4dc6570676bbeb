"""The singular value decomposition, against NumPy and its own identities."""

from random import Random

import numpy as np
import pytest
import sympy
from methods.references import assert_close, seeds
from PIL import Image
from random_problems import SIGNS, table

import stepwise


def random_matrix(random):
    height, width = random.randint(1, 5), random.randint(1, 5)
    rank = random.randint(1, min(height, width))
    if random.random() < 0.5:
        return np.array(table(random, height, width, random.choice((0, 1))))
    return np.sign(table(random, height, rank)) @ np.array(table(random, rank, width))


def assert_decomposes(solution, matrix, count, tolerance=1e-8):
    left, values, right = np.linalg.svd(matrix)
    assert_close(solution.to_numpy("singular_values"), values, tolerance)
    u, v = solution.to_numpy("left_vectors").T, solution.to_numpy("right_vectors").T
    assert_close(u.T @ u, np.eye(len(left)), tolerance)
    assert_close(v.T @ v, np.eye(len(right)), tolerance)
    assert_close(u[:, : len(values)] * values @ v[:, : len(values)].T, matrix, tolerance)
    rest = matrix - solution.to_numpy("approximation")
    errors = np.linalg.norm(rest), float(solution["approximation_error"])
    assert errors == pytest.approx((np.linalg.norm(values[count:]),) * 2, rel=1e-9, abs=1e-7)
    assert_close(solution.to_numpy("pseudoinverse"), np.linalg.pinv(matrix), tolerance)


@seeds(60)
def test_random_matrices_agree_with_numpy(seed):
    random = Random(seed)
    matrix = random_matrix(random)
    count = random.randint(1, min(matrix.shape))
    solution = stepwise.svd(matrix, components=count, sign=random.choice(SIGNS))
    assert_decomposes(solution, matrix, count)
    assert solution.render()


@pytest.mark.parametrize("shape", [(90, 70), (70, 90), (200, 3)])
def test_large_matrices_agree_with_numpy(shape):
    matrix = np.random.default_rng(0).integers(0, 256, shape)
    solution = stepwise.svd(matrix, components=2)
    assert_decomposes(solution, matrix, 2, 1e-6)
    assert len(solution.render().splitlines()) < 400


@pytest.mark.parametrize(
    ("matrix", "values"),
    [("[0 0; 0 0; 0 0]", [0, 0]), ("[0 2; 2 0]", [2, 2]), ("[1 1; 1 1; 0 0]", [2, 0])],
)
def test_zero_and_repeated_values_have_exact_full_bases(matrix, values):
    solution = stepwise.svd(matrix)
    assert solution["singular_values"] == values
    for side in ("left_vectors", "right_vectors"):
        basis = sympy.Matrix(solution[side])
        assert sympy.simplify(basis * basis.T) == sympy.eye(basis.cols)


def test_the_right_vectors_follow_the_sign_rule_on_either_route():
    for matrix in ("[3 2 2; 2 3 -2]", "[3 2; 2 3; 2 -2]"):
        vectors = stepwise.svd(matrix, sign="first").to_numpy("right_vectors")
        assert all(vector[vector != 0][0] > 0 for vector in vectors)


def test_a_tie_at_the_cut_is_told():
    assert "not the only one" in " ".join(stepwise.svd("[2 0; 0 2]", components=1).render().split())


def test_an_image_is_a_matrix(tmp_path):
    pixels = np.random.default_rng(1).integers(0, 256, (12, 9), dtype=np.uint8)
    Image.fromarray(pixels).save(tmp_path / "a.png")
    solution = stepwise.svd(tmp_path / "a.png", components=3, figures=True)
    assert_close(solution.to_numpy("singular_values"), np.linalg.svd(pixels.astype(float))[1])
    assert "<figure" in solution.render("html")
