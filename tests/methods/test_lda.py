from fractions import Fraction
from random import Random

import numpy as np
import pytest
import scipy.linalg
from methods.references import (
    assert_close,
    assert_results,
    class_statistics,
    nearest,
    oriented,
    seeds,
)
from random_problems import labelled, lda_problem, singular_lda_problem, table
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import stepwise


@seeds(40)
def test_every_convention_against_scipy(seed):
    problem = lda_problem(seed)
    solution = stepwise.solve(problem)
    data, new = np.array(problem["data"], float), np.array(problem["new"])
    classes = class_statistics(problem, problem["within"], problem["between"])
    within = classes.within + problem["ridge"] * np.eye(data.shape[1])
    values, vectors = scipy.linalg.eigh(classes.between, within)
    scaled = vectors.T[::-1][: problem["components"]]
    axes = oriented(scaled, problem["sign"])
    origin = data.mean(axis=0) if problem["project"] == "centered" else 0
    assert_results(
        solution,
        class_means=classes.means,
        class_scatter=classes.scatters,
        within_scatter=classes.within,
        between_scatter=classes.between,
        within_inverse=np.linalg.inv(within),
        fisher_matrix=np.linalg.solve(within, classes.between),
        eigenvalues=values[::-1],
        projection=axes @ (data - origin).T,
        new_projection=axes @ (new - origin).T,
    )
    every_axis = solution.to_numpy("eigenvectors")
    spreads = every_axis @ within @ every_axis.T
    assert_close(spreads, np.diag(spreads.diagonal()))
    expected = nearest(new @ scaled.T, classes.means @ scaled.T, classes.names)
    if len(classes.names) == 2:
        direction = np.linalg.solve(within, classes.means[0] - classes.means[1])
        weights = classes.sizes if problem["threshold"] == "weighted" else None
        threshold = np.average(classes.means @ direction, weights=weights)
        assert_results(solution, direction=direction, threshold=threshold)
        expected = [classes.names[int(value < threshold)] for value in new @ direction]
    assert solution["new_class"] == expected


@seeds(8)
def test_given_statistics_lead_where_the_data_does(seed):
    problem = lda_problem(seed)
    from_data = stepwise.solve(problem, project="raw")
    given = {name: from_data[name] for name in ("class_means", "class_scatter")}
    given["class_sizes"] = class_statistics(problem).sizes.tolist()
    from_given = stepwise.solve(problem | dict.fromkeys(["data", "labels", "project"]), given=given)
    for name in ("eigenvalues", "eigenvectors", "new_projection"):
        assert_close(from_given.to_numpy(name), from_data.to_numpy(name), 1e-14)


def assert_is_limit_of_ridge(problem, ridge, tolerance):
    solution = stepwise.solve(problem)
    ridged = stepwise.solve(problem, ridge=ridge)
    count, expected = len(solution["projection"]), ridged.to_numpy("eigenvalues")
    values = solution.to_numpy("eigenvalues")
    assert list(np.isinf(values)) == list(expected > ridge**-0.5)
    assert np.allclose(values[np.isfinite(values)], expected[np.isfinite(values)], atol=tolerance)
    axes = [oriented(s.to_numpy("eigenvectors")[:count].round(12)) for s in (solution, ridged)]
    assert_close(*axes, tolerance)
    assert solution["new_class"] == ridged["new_class"]
    assert "within_inverse" not in solution


@seeds(25)
def test_singular_scatter_gives_the_limit_of_a_vanishing_ridge(seed):
    assert_is_limit_of_ridge(singular_lda_problem(seed), Fraction(1, 10**30), 1e-9)


@pytest.mark.parametrize("class_count", [2, 4])
@pytest.mark.parametrize("kind", ["regular", "few samples", "constant", "separating"])
def test_beyond_64_features(kind, class_count):
    random = Random(class_count)
    problem = labelled(random, 66, class_count, 12 if kind == "few samples" else 90)
    for row, label in zip(problem["data"], problem["labels"], strict=True):
        row[3] = {"constant": 5, "separating": ord(label) - 64}.get(kind, row[3])
    new = np.array(table(random, 4, 66, places=1))
    solution = stepwise.lda(**problem, new=new, sign="largest")
    classes = class_statistics(problem)
    _, vectors = scipy.linalg.eigh(classes.between, classes.within + 1e-5 * np.eye(66))
    scaled = vectors.T[::-1][: class_count - 1]
    assert_results(
        solution, 1e-4, projection=oriented(scaled, "largest") @ np.array(problem["data"]).T
    )
    assert solution["new_class"] == nearest(new @ scaled.T, classes.means @ scaled.T, classes.names)


def test_many_features_in_very_different_units():
    random, labels = np.random.default_rng(1), np.arange(200) % 3
    data = (random.normal(size=(200, 70)).round(2) + labels[:, None]) * 10.0 ** (np.arange(70) % 5)
    solution = stepwise.lda(data, labels, new=data[:3], sign="largest")
    theirs = LinearDiscriminantAnalysis().fit(data, labels)
    assert_results(solution, 1e-6, projection=oriented(theirs.scalings_.T, "largest") @ data.T)
    assert solution["new_class"] == ["0", "1", "2"]


def test_an_exact_tie_is_a_tie():
    cross = np.array([[1, 0], [-1, 0], [0, 2], [0, -2]])
    data = np.vstack([cross + mean for mean in ([0, 0], [6, 0], [1, 20])])
    new = [[3, 0], ["3.00000000000000000001", 0], [2.9, 0]]
    assert stepwise.lda(data[:8], list("AAAABBBB"), new=new)["new_class"] == [None, "B", "A"]
    assert stepwise.lda(data, list("AAAABBBBCCCC"), new=new)["new_class"] == [None, "B", "A"]


def test_a_tie_on_axes_without_a_closed_form():
    problem = labelled(Random(1), 3, 4, 12)
    means = stepwise.lda(**problem)["class_means"]
    halfway = [[(a + b) / 2 for a, b in zip(means[0], mean, strict=True)] for mean in means[1:]]
    assert None in stepwise.lda(**problem, new=halfway)["new_class"]


@seeds(10)
def test_comparison_is_what_scikit_learn_returns(seed):
    problem = lda_problem(seed)
    data, count = np.array(problem["data"]), problem["components"]
    step = stepwise.solve(problem, compare=True, priors=None).steps["comparison"]
    theirs = LinearDiscriminantAnalysis().fit(data, problem["labels"])
    scalings = np.array([vector.to_array()[:, 0] for vector in step.value])
    scores = np.array([vector.to_array()[:, 0] for vector in step.working["scores"]])
    turns = np.sign((scalings * theirs.scalings_.T[:count]).sum(axis=1, keepdims=True))
    assert_close(scalings * turns, theirs.scalings_.T[:count])
    assert_close(scores * turns, theirs.transform(data).T[:count])
