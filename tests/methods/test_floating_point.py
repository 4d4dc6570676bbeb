"""Every digit that floating point prints is right, and ordinary data keeps its digits."""

from decimal import Decimal
from fractions import Fraction
from random import Random

import mpmath
import numpy as np
import pytest
from methods.references import assert_close, results, seeds
from random_problems import labelled, table
from sklearn.datasets import load_iris
from sklearn.decomposition import KernelPCA

import stepwise


def places(decimals):
    return min(-Decimal(text).as_tuple().exponent for text in np.ravel(decimals).tolist())


def assert_digits_right(decimals, truths):
    for text, truth in zip(np.ravel(decimals).tolist(), np.ravel(truths), strict=True):
        unit = mpmath.mpf(10) ** Decimal(text).as_tuple().exponent
        assert abs(mpmath.mpf(text) - truth) <= unit * 0.500001


@pytest.fixture(autouse=True)
def fifty_digits():
    with mpmath.workdps(50):
        yield


@seeds(12)
def test_rbf_against_mpmath(seed):
    random = Random(seed)
    count, gamma = random.randint(3, 7), random.choice(("0.001", "0.02", "0.1"))
    data = table(random, count, 2, places=1)
    found = results(stepwise.kpca(data, samples="rows", kernel="rbf", gamma=gamma, digits=25))
    points = [mpmath.matrix(list(map(str, row))) for row in data]
    kernel = mpmath.matrix(
        [[mpmath.exp(-mpmath.mpf(gamma) * mpmath.norm(x - y) ** 2) for y in points] for x in points]
    )
    centering = mpmath.eye(count) - mpmath.ones(count) / count
    values, vectors = mpmath.eigsy(centering * kernel * centering)
    assert_digits_right(found["kernel_matrix"]["decimal"], kernel.tolist())
    assert_digits_right(found["eigenvalues"]["decimal"], list(values)[::-1])
    for number, scores in enumerate(found["projection"]["decimal"], start=1):
        axis = vectors[:, count - number] * mpmath.sign(vectors[count - 1, count - number])
        assert_digits_right(found["eigenvectors"]["decimal"][number - 1], list(axis))
        assert_digits_right(scores, list(axis * mpmath.sqrt(values[count - number])))
    assert places(found["eigenvalues"]["decimal"]) >= 10
    if values[count - 1] - values[count - 2] > 0.01:
        assert places(found["projection"]["decimal"][0]) >= 10


def test_rbf_with_a_repeated_eigenvalue():
    corners = "(0, 0), (1, 0), (1, 1), (0, 1)"
    solution = stepwise.kpca(corners, kernel="rbf", digits=10)
    side, found = mpmath.exp(-1), results(solution)
    values = [1 - side**2, 1 - side**2, (1 - side) ** 2, 0]
    assert_digits_right(found["eigenvalues"]["decimal"], values)
    assert places(found["projection"]["decimal"]) >= 10
    scores = solution.to_numpy("projection")
    assert_close(scores.T @ scores, solution.to_numpy("centered_kernel"))


@pytest.mark.parametrize("distance", [12.6, 17.94, 30])
def test_rbf_of_a_distant_new_point(distance):
    data, new = np.array([[0, 0], [-1, 0], [-1, 2], [-3, 1]]), [[distance, 0]]
    solution = stepwise.kpca(data, samples="rows", kernel="rbf", new=new, sign="largest")
    expected = KernelPCA(3, kernel="rbf", gamma=1).fit(data).transform(new)
    assert_close(solution.to_numpy("new_projection"), expected.T)


def test_rbf_of_iris_keeps_ten_decimals():
    data = load_iris().data
    found = results(stepwise.kpca(data, samples="rows", kernel="rbf", components=2, digits=10))
    assert places(found["projection"]["decimal"]) >= 10
    assert places(found["eigenvalues"]["decimal"][:2]) >= 10


@seeds(2)
def test_pca_beyond_order_64_against_the_exact_gram_route(seed):
    data = np.array(table(Random(seed), 6, 66)) * [1, 30][seed % 2] + 10**6 * (seed % 3)
    found, exact = (
        results(stepwise.pca(data, samples="rows", route=route, digits=digits))
        for route, digits in (("covariance", 25), ("gram", 40))
    )
    for name in ("eigenvalues", "eigenvectors", "projection"):
        truths = np.vectorize(mpmath.mpf)(np.array(exact[name]["decimal"], object))
        assert_digits_right(found[name]["decimal"][:5], truths)
        assert places(found[name]["decimal"][:5]) >= 4


@seeds(1)
def test_lda_beyond_order_64_against_fractions(seed):
    problem = labelled(Random(seed), 65, 2, 100)
    found = results(stepwise.lda(**problem, digits=25))
    means, within = found["class_means"]["exact"], found["within_scatter"]["exact"]
    flint = pytest.importorskip("flint")
    exact = np.vectorize(lambda text: flint.fmpq(*Fraction(text).as_integer_ratio()))
    difference = flint.fmpq_mat(65, 1, list(exact(means[0]) - exact(means[1])))
    direction = flint.fmpq_mat(exact(within).tolist()).solve(difference)
    criterion = (direction.transpose() * difference).entries()
    for decimals, truths in (
        (found["direction"]["decimal"], direction.entries()),
        (found["eigenvalues"]["decimal"][:1], criterion),
    ):
        assert_digits_right(decimals, [mpmath.mpf(int(t.p)) / int(t.q) for t in truths])
        assert places(decimals) >= 4
    assert places(found["projection"]["decimal"]) >= 4


def test_more_digits_describe_the_same_basis_of_a_null_space(monkeypatch):
    monkeypatch.setattr("stepwise.core.limits.EXACT_EFFORT", 0)
    data = np.array(table(Random(1), 3, 6))
    few, many = (
        results(stepwise.pca(data, samples="rows", route="covariance", digits=digits))
        for digits in (6, 90)
    )
    with mpmath.workdps(100):
        axes = mpmath.matrix(many["eigenvectors"]["decimal"])
        assert mpmath.mnorm(axes * axes.T - mpmath.eye(6)) < 1e-88
    assert_digits_right(few["eigenvectors"]["decimal"], axes.tolist())
