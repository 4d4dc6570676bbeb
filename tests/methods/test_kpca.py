from random import Random

import numpy as np
import pytest
from methods.references import assert_close, assert_results, axes_of, eigensystem, results, seeds
from random_problems import kpca_problem, table
from sklearn.decomposition import KernelPCA
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import KernelCenterer

import stepwise


def parameters_of(problem):
    parameters = {name: problem[name] for name in ("gamma", "coef0", "degree") if name in problem}
    return {"gamma": 1 / (2 * problem["sigma"] ** 2)} if "sigma" in problem else parameters


@seeds(30)
def test_every_kernel_against_scikit_learn(seed):
    problem = kpca_problem(seed)
    solution = stepwise.solve(problem)
    matrix, new = (
        pairwise_kernels(points, problem["data"], problem["kernel"], **parameters_of(problem))
        for points in (problem["data"], problem["new"])
    )
    assert_results(solution, kernel_matrix=matrix)
    if problem["center_kernel"]:
        matrix, new = map(KernelCenterer().fit(matrix).transform, (matrix, new))
    values = eigensystem(matrix)[0]
    count = sum(values > 1e-13 * values[0])
    weights = axes_of(solution, matrix, problem["sign"], count) / np.sqrt(values[:count, None])
    assert_results(
        solution,
        1e-6,
        eigenvalues=values,
        coefficients=weights,
        projection=weights @ matrix,
        new_projection=weights @ new.T,
    )


@seeds(8)
def test_linear_kernel_is_pca(seed):
    options = {"samples": "rows", "digits": 30}
    data = table(Random(seed), 5, 2 + seed % 4, places=1)
    ours = results(stepwise.kpca(data, **options))
    plain = results(stepwise.pca(data, divisor="1", route="gram", **options))
    count = len(plain["eigenvalues"]["exact"])
    assert ours["eigenvalues"]["exact"][:count] == plain["eigenvalues"]["exact"]
    sizes = [np.char.lstrip(found["projection"]["decimal"], "-") for found in (ours, plain)]
    assert np.array_equal(*sizes)


def test_negative_eigenvalues_give_no_component():
    data = [[0, 1], [2, 0], [1, 3], [-1, -1], [3, 2]]
    solution = stepwise.kpca(data, samples="rows", kernel="poly", coef0=-5)
    values, axes = eigensystem(KernelCenterer().fit_transform((np.inner(data, data) - 5.0) ** 2))
    positive = values > 1e-9
    assert values[-1] < -1
    scores = axes[positive] * np.sqrt(values[positive, None])
    assert_results(solution, eigenvalues=values, projection=scores)
    with pytest.raises(stepwise.InputError, match="positive eigenvalue"):
        stepwise.kpca(data, samples="rows", kernel="poly", coef0=-5, components=5)


@seeds(9)
def test_comparison_is_what_scikit_learn_returns(seed):
    problem = kpca_problem(seed) | {"data": table(Random(seed), 5, 2 + seed % 5, places=1)}
    step = stepwise.solve(problem, compare=True, components=2).steps["comparison"]
    theirs = KernelPCA(2, kernel=problem["kernel"], **parameters_of(problem))
    scores = [vector.to_array()[:, 0] for vector in step.value]
    assert_close(scores, theirs.fit_transform(np.array(problem["data"])).T)
