"""The factors are read from the printed formulas, and the claims are tried with NumPy."""

import re
from fractions import Fraction

import numpy as np
import pytest

import stepwise
from stepwise.typesetting import Manuscript, typeset
from stepwise.writing.narration import Narrator
from stepwise.writing.theory import all_sections, tell_theory

DATA = np.random.default_rng(5).integers(-6, 7, (9, 3))
LABELS = np.array([0, 0, 1, 1, 1, 2, 2, 2, 2])
each_divisor = pytest.mark.parametrize("divisor", ["n", "n-1", "1"])


def printed(solution, section):
    return tell_theory(Narrator(solution.problem, {}), [section])


def factor(pattern, markup, n):
    """The value of what the pattern's group holds: nothing, n, (n - 1) or a fraction of them."""
    text = re.search(pattern, markup)[1].strip(" ()")
    values = {"": 1, "1": 1, "n": n, "n - 1": n - 1}
    above, below = re.findall("{(.*?)}", text) or (text, "")
    return float(Fraction(values[above], values[below]))


@each_divisor
@pytest.mark.parametrize("samples", ["rows", "columns"])
def test_the_covariance_is_defined_as_the_steps_compute_it(divisor, samples):
    data = DATA if samples == "rows" else DATA.T
    solution = stepwise.pca(data, samples=samples, divisor=divisor)
    markup = printed(solution, "variance")
    centered = DATA - DATA.mean(axis=0)
    over = factor(r"\$\$ C =(.*?)\\sum_i", markup, len(DATA))
    assert np.allclose(over * centered.T @ centered, solution.to_numpy("covariance"))
    assert ("X_c^T X_c" if samples == "rows" else "X_c X_c^T") in markup


@each_divisor
def test_the_least_error_is_that_of_the_dropped_eigenvalues(divisor):
    solution = stepwise.pca(DATA, samples="rows", divisor=divisor, components=1)
    pattern = r"MSE} =([^=]*)\\sum_{j = k \+ 1}\^d \\lambda_j"
    least = factor(pattern, printed(solution, "error"), len(DATA))
    least *= solution.to_numpy("eigenvalues")[1:].sum()
    assert np.isclose(least, solution.to_numpy("mean_squared_error"))
    centered = DATA - DATA.mean(axis=0)
    for matrix in np.random.default_rng(1).normal(size=(50, 3, 3)):
        dropped = np.linalg.qr(matrix)[0][:, 1:]
        assert ((centered @ dropped) ** 2).sum() / len(DATA) >= least


@each_divisor
def test_a_lifted_vector_has_the_printed_length(divisor):
    solution = stepwise.pca(DATA, samples="columns", divisor=divisor)
    wide = DATA - DATA.mean(axis=1, keepdims=True)
    scale = factor(r"\\sqrt{(.*?)\\lambda}", printed(solution, "gram"), wide.shape[1])
    unit = np.linalg.eigh(wide.T @ wide)[1][:, -1]
    axis = wide @ unit / np.sqrt(scale * solution.to_numpy("eigenvalues")[0])
    assert np.isclose(abs(axis @ solution.to_numpy("eigenvectors")[0]), 1)


@pytest.mark.parametrize("matrix", ["covariance", "autocorrelation", "within"])
def test_the_transform_makes_the_second_moments_diagonal(matrix):
    solution = stepwise.klt(DATA, samples="rows", labels=LABELS, matrix=matrix)
    own_means = np.array([DATA[label == LABELS].mean(axis=0) for label in LABELS])
    origin = {"covariance": DATA.mean(axis=0), "autocorrelation": 0, "within": own_means}[matrix]
    scores = (DATA - origin) @ solution.to_numpy("eigenvectors").T
    assert np.allclose(scores.T @ scores / len(DATA), np.diag(solution.to_numpy("eigenvalues")))


@pytest.mark.parametrize("within", ["scatter", "covariance", "prior", "pooled"])
@pytest.mark.parametrize("between", ["size", "prior", "plain"])
def test_fishers_axes_are_orthogonal_only_through_sw(within, between):
    solution = stepwise.lda(DATA, LABELS, samples="rows", within=within, between=between)
    sw, sb = solution.to_numpy("within_scatter"), solution.to_numpy("between_scatter")
    first, second, _ = solution.to_numpy("eigenvectors")
    values = solution.to_numpy("eigenvalues")
    assert np.isclose(first @ sw @ second, 0) and abs(first @ second) > 0.01
    assert np.isclose(first @ sb @ first / (first @ sw @ first), values[0]) and values[2] == 0
    steps = solution.derivation.manuscript().markup
    for definition in re.findall(
        r"\$\$ (S_[wb] = .*?) (?:\$\$|\\qquad)", printed(solution, "multiclass")
    ):
        assert definition in steps


def test_the_total_scatter_splits_in_two():
    solution = stepwise.lda(DATA, LABELS, samples="rows")
    parts = solution.to_numpy("class_scatter").sum(axis=0) + solution.to_numpy("between_scatter")
    assert np.allclose(parts, np.cov(DATA.T) * (len(DATA) - 1))


def test_the_kernel_coefficients_give_a_unit_axis():
    solution = stepwise.kpca(DATA[:4], samples="rows", kernel="poly", coef0=0)
    images = np.array([np.outer(x, x).ravel() for x in DATA[:4]])
    images = images - images.mean(axis=0)
    axis = images.T @ solution.to_numpy("coefficients")[0]
    value, unit = solution.to_numpy("eigenvalues")[0], solution.to_numpy("eigenvectors")[0]
    assert np.isclose(axis @ axis, 1) and np.allclose(images @ axis, np.sqrt(value) * unit)


@pytest.mark.parametrize("section", all_sections())
def test_each_section_fits_a_terminal(section):
    solution = stepwise.pca(DATA, samples="rows", divisor="n-1", standardize=True)
    lines = typeset(Manuscript(printed(solution, section)), "text").splitlines()
    assert len(lines) > 10 and max(len(line.replace("\u0303", "")) for line in lines) <= 80


def test_a_solution_opens_with_the_theory_of_its_route():
    text = stepwise.pca(DATA, samples="columns", theory=True).render()
    assert text.index("maximum variance") < text.index("Gram trick") < text.index("1. Center")
    assert text.count("for a centered sample") <= 1
    assert "Lagrange" not in stepwise.pca(DATA, samples="columns").render()
