"""Bayes' classifier, against scikit-learn and SciPy."""

from random import Random

import numpy as np
import pytest
import sympy
from methods.references import assert_close, seeds
from random_problems import gaussian_classes, priors, table
from scipy.stats import multivariate_normal
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix

import stepwise

POINTS = "(0,0), (2,0), (1,3), (1,1) | (4,4), (7,5), (4,6)"


def random_problem(seed):
    random = Random(seed)
    width, count = random.randint(1, 4), random.randint(2, 4)
    problem = gaussian_classes(random, width, count)
    return problem | {"new": table(random, 3, width), "priors": priors(random, count)}


@seeds(30)
def test_own_covariances_agree_with_gaussian_densities(seed):
    problem, lost = random_problem(seed), seed % 2
    solution = stepwise.bayes(**problem, divisor=("n", "n-1")[lost])
    data, labels, new = (np.array(problem[name]) for name in ("data", "labels", "new"))
    groups = [data[labels == label] for label in dict.fromkeys(labels)]
    densities = [multivariate_normal(g.mean(axis=0), np.cov(g.T, ddof=lost)) for g in groups]
    pairs = zip(densities, problem["priors"], strict=True)
    scores = np.array([density.logpdf(new) + np.log(float(prior)) for density, prior in pairs])
    shared = new.shape[1] / 2 * np.log(2 * np.pi)
    assert_close(solution.to_numpy("discriminants"), scores + shared)
    assert list(solution["new_class"]) == ["ABCD"[at] for at in scores.argmax(axis=0)]


@seeds(30)
def test_a_shared_covariance_agrees_with_scikit_learn(seed):
    problem = random_problem(seed)
    del problem["priors"]
    solution = stepwise.bayes(**problem, shared_covariance=True)
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(problem["data"], problem["labels"])
    assert_close(solution.to_numpy("posterior").T, model.predict_proba(problem["new"]), 1e-7)
    assert list(solution["new_class"]) == list(model.predict(problem["new"]))


def test_iris_has_the_confusion_of_scikit_learn():
    data, labels = load_iris(return_X_y=True)
    solution = stepwise.bayes(data, labels=labels, shared_covariance=True, find="confusion")
    assigned = LinearDiscriminantAnalysis().fit(data, labels).predict(data)
    assert solution["confusion"].tolist() == confusion_matrix(labels, assigned).tolist()


def test_logarithms_stay_exact():
    given = {"class_means": "(0), (2)", "class_covariance": [[[1]], [[1]]]}
    solution = stepwise.bayes(given=given, priors="9/10, 1/10")
    [(square, slope, constant)] = solution["boundary"]
    assert square == 0 and sympy.simplify(-constant / slope - 1 - sympy.log(9) / 2) == 0
    assert "ln 9" in solution.render()


@pytest.mark.parametrize(
    ("second", "mean", "curve"),
    [
        ([[1, 0], [0, 1]], "(2, 1)", "a straight line"),
        ([[2, 0], [0, 2]], "(2, 1)", "a circle"),
        ([[2, 0], [0, 3]], "(2, 1)", "an ellipse"),
        ([[2, 0], [0, "1/3"]], "(2, 1)", "a hyperbola"),
        ([[2, 0], [0, 1]], "(2, 1)", "a parabola"),
        ([[2, 0], [0, "1/2"]], "(0, 0)", "two lines that cross"),
        ([[2, 0], [0, 1]], "(2, 0)", "two parallel lines"),
    ],
)
def test_the_boundary_is_named(second, mean, curve):
    given = {"class_means": f"(0, 0), {mean}", "class_covariance": [[[1, 0], [0, 1]], second]}
    assert curve in " ".join(stepwise.bayes(given=given).render().split())


def test_a_shared_covariance_gives_fishers_direction():
    boundary = stepwise.bayes(POINTS + ", (6, 6)", shared_covariance=True)["boundary"][0]
    first, second = stepwise.lda(POINTS + ", (6, 6)")["direction"]
    assert boundary[:3] == [0, 0, 0] and boundary[3] * second == boundary[4] * first


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        ("(0,0), (1,1), (2,2) | (4,4), (7,5), (4,6)", {}, 'class "1" is singular'),
        ("(0,0) | (4,4), (7,5), (4,6)", {"divisor": "n-1"}, 'class "1" is singular'),
        ("(0,0), (1,0) | (4,4), (7,4)", {"shared_covariance": True}, "use lda"),
    ],
)
def test_a_singular_covariance_is_refused_with_its_cause(data, options, words):
    with pytest.raises(stepwise.InputError, match=words):
        stepwise.bayes(data, **options)


def test_lda_points_here_when_it_refuses_priors():
    with pytest.raises(stepwise.InputError, match="use the method bayes"):
        stepwise.lda(POINTS, priors="1/4, 3/4")
