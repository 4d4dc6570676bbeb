import numpy as np
import pytest
from methods.references import (
    assert_results,
    axes_of,
    class_statistics,
    divisor_of,
    eigensystem,
    seeds,
)
from random_problems import klt_problem
from sympy import Rational

import stepwise


@seeds(27)
def test_every_option_against_numpy(seed):
    problem = klt_problem(seed)
    solution = stepwise.solve(problem)
    data = np.array(problem["data"], float)
    centered, classes = data - data.mean(axis=0), class_statistics(problem, "prior", "prior")
    matrix = {
        "covariance": centered.T @ centered / divisor_of(problem),
        "autocorrelation": data.T @ data / divisor_of(problem),
        "within": classes.within,
    }[problem["matrix"]]
    values, axes = eigensystem(matrix)[0], axes_of(solution, matrix, problem["sign"], len(matrix))
    separability = np.diag(axes @ classes.between @ axes.T) / values
    order = {"largest": -values, "smallest": values, "separability": -separability}[problem["rank"]]
    kept = axes[order.round(10).argsort(kind="stable")[: problem["components"]]]
    origin = data.mean(axis=0) if problem["project"] == "centered" else np.zeros(len(matrix))
    rebuilt = (data - origin) @ kept.T @ kept + origin
    assert_results(
        solution,
        eigenvalues=values,
        eigenvectors=axes,
        projection=kept @ (data - origin).T,
        new_projection=kept @ (problem["new"] - origin).T,
        reconstruction=rebuilt,
        mean_squared_error=((data - rebuilt) ** 2).sum() / len(data),
    )
    if problem["rank"] == "separability":
        assert_results(solution, separability=separability)


WITHIN = "[3.5 1.5; 1.5 3.5]"
MEANS = "(4, 2), (-4, -2)"
SCATTERS = "[6 2; 2 6], [8 4; 4 8]"


@pytest.mark.parametrize(
    "given, options",
    [
        ({"within_scatter": WITHIN, "between_scatter": "[16 8; 8 4]"}, {}),
        ({"within_scatter": WITHIN, "class_means": MEANS}, {"priors": "1/2, 1/2"}),
        ({"class_scatter": SCATTERS, "class_means": MEANS, "class_sizes": "2, 2"}, {}),
    ],
)
def test_separability_from_given_statistics(given, options):
    solution = stepwise.klt(
        given=given, matrix="within", rank="separability", components=1, **options
    )
    assert solution["eigenvalues"] == [5, 2]
    assert solution["separability"] == [Rational(18, 5), 1]
    assert "separability" in solution.render("markdown").lower()


@pytest.mark.parametrize(
    "given, options, cure",
    [
        ({"covariance": WITHIN}, {"matrix": "within"}, "within_scatter"),
        ({"covariance": WITHIN}, {"rank": "separability"}, "between_scatter, class_means"),
        ({"class_means": MEANS}, {"matrix": "within"}, "within_scatter"),
        ({"class_scatter": SCATTERS}, {"matrix": "within"}, "class_sizes"),
        (
            {"within_scatter": WITHIN},
            {"matrix": "within", "rank": "separability"},
            "between_scatter, class_means",
        ),
        (
            {"within_scatter": WITHIN, "class_means": MEANS},
            {"matrix": "within", "rank": "separability"},
            "class_sizes",
        ),
    ],
)
def test_given_statistics_that_do_not_suffice(given, options, cure):
    with pytest.raises(stepwise.InputError, match=cure):
        stepwise.klt(given=given, **options)
