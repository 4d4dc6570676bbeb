"""No printed line may be false."""

import random
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from exercises import METHODS, exercise
from proofreading import proofread
from sklearn.datasets import load_iris

import stepwise
from stepwise.core.errors import InputError
from stepwise.writing.narration import Narrator

SEEDS = range(40)
FORMATS = ("latex", "markdown")
TEMPLATES = Path(__file__).parents[2] / "templates"
EXAMPLE = {"data": "[-1 -1 0 2 0; -2 0 0 1 1]", "samples": "columns"}

# Paths that random problems seldom take.
CHOSEN = [
    {"method": "eigen", "data": "[2 1 0; 1 3 1; 0 1 5]", "detail": "full"},
    {"method": "eigen", "data": "[2 1 0; 0 2 0; 0 0 1]", "detail": "full"},
    {"method": "pca", "given": {"covariance": "[7 sqrt(3); sqrt(3) 5]"}, "compare": True},
    {"method": "pca", "given": {"covariance": "[1 4; 4 100]"}, "standardize": True},
    {"method": "pca", "data": "(1, 2), (3, 5), (4, 4), (9, 0)", "project": "raw"},
    {"method": "pca", "data": "(1,0,0,1), (0,1,0,1), (0,0,1,1)", "detail": "full"},
    {"method": "pca", "data": "(1,2,7), (3,5,1), (4,4,4), (9,0,2), (1,1,1)", "detail": "full"},
    {"method": "klt", "given": {"covariance": "[2 1; 1 2]"}, "components": 1},
    {
        "method": "lda",
        "data": "(0,0), (1,0), (0,1), (2,1)",
        "labels": [1, 1, 2, 2],
        "new": "(1, 0.5)",
    },
    {
        "method": "lda",
        "data": "(0,1), (1,1), (3,1), (5,1)",
        "labels": [1, 1, 2, 2],
        "new": "(1, 2)",
    },
    {"method": "lda", **EXAMPLE, "labels": [1, 1, 1, 2, 2], "new": "(1, 2)", "compare": True},
    {"method": "kpca", "data": "(1,0), (0,1), (-1,-1)", "kernel": "poly", "detail": "full"},
    {"method": "kpca", "data": "(1,0), (1,1), (0,2)", "normalize_kernel": True, "new": "(2, 1)"},
    {"method": "svd", "data": "[1 1 1 1]"},
    {
        "method": "bayes",
        "given": {"class_means": "(0, 0), (2, 1)", "covariance": "[2 1; 1 2]"},
        "find": "class_covariance",
    },
    {
        "method": "bayes",
        "given": {"class_means": "(0, 0), (2, 1)", "class_covariance": "[2 1; 1 2], [1 0; 0 3]"},
        "find": "discriminant_functions, boundary",
    },
    {"method": "pca", **EXAMPLE, "given": {"direction": "(1, 2)"}},
    {
        "method": "pca",
        **EXAMPLE,
        "components": 1,
        "new": "(1, 2)",
        "find": "component_correlations, new_squared_error",
    },
    {"method": "lda", **EXAMPLE, "labels": [1, 2, 1, 2, 1], "find": "error_rate"},
    {"method": "pca", "given": {"covariance": "[5 2; 2 2]", "eigenvalues": "6"}, "variance": 0.8},
]


@cache
def solved(method):
    problems = [exercise(method, seed) for seed in SEEDS]
    solutions = []
    for problem in problems:
        try:
            solutions.append((problem, stepwise.solve(problem)))
        except InputError:
            continue
    assert len(solutions) > 0.7 * len(problems)
    chosen = [problem for problem in CHOSEN if problem["method"] == method]
    return solutions + [(problem, stepwise.solve(problem)) for problem in chosen]


def report_on(problem, document, samples=None):
    known = {name: problem[name] for name in ("labels", "priors", "digits") if name in problem}
    return proofread(document, samples=samples, **known)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("method", METHODS)
def test_every_relation_holds(method, format):
    verified, unread = Counter(), []
    for problem, solution in solved(method):
        report = report_on(problem, solution.render(format))
        assert not report.false, problem
        verified += report.verified
        unread += report.unread
    own = "boundary" if method == "bayes" else "eigenvector"
    assert min(verified[kind] for kind in ("=", r"\approx", "row operation", own)) > 20
    assert len(unread) < verified.total() / 200, unread


def test_the_problems_reach_every_step_template(monkeypatch):
    told, tell = set(), Narrator.tell

    def recording(narrator, step, *arguments, **context):
        told.add(step.rule)
        return tell(narrator, step, *arguments, **context)

    monkeypatch.setattr(Narrator, "tell", recording)
    for method in METHODS:
        for _, solution in solved.__wrapped__(method):  # one that is cached may be told already
            solution.render("markdown")
    assert told == {path.stem for path in TEMPLATES.glob("**/steps/*.jinja")}


@pytest.mark.parametrize("method", ["pca", "lda"])
def test_iris_is_true_and_short(method):
    iris = load_iris()
    samples = [[str(value) for value in row] for row in iris.data]
    problem = {"method": method, "data": samples, "samples": "rows", "labels": list(iris.target)}
    solution = stepwise.solve(problem)
    report = report_on(problem, solution.render("latex"), samples)
    assert not report.false
    assert not report.unread
    assert report.verified.total() > 50
    text = solution.render()
    assert len(text.splitlines()) < 400
    assert not re.search(r"(?<![.\d])\d{6}|× 10", text)


@pytest.mark.parametrize(
    ("method", "height", "width"), [("kpca", 66, 2), ("pca", 66, 65), ("pca", 9, 70)]
)
def test_matrices_too_large_to_print(method, height, width):
    rng = random.Random(0)
    samples = [[rng.randint(0, 9) for _ in range(width)] for _ in range(height)]
    problem = {"method": method, "data": samples, "samples": "rows", "components": 2}
    report = report_on(problem, stepwise.solve(problem).render("latex"), samples)
    assert not report.false
    assert report.verified.total() > 8


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (r"\frac{6}{5} & \frac{4}{5}", r"\frac{6}{5} & \frac{3}{5}"),
        (r"\frac{1}{n} X_c", r"\frac{1}{n - 1} X_c"),
        (r"X_c X_c^{\mathsf{T}}", r"X_c^{\mathsf{T}} X_c"),
        (r"\frac{12}{5} \lambda", r"\frac{11}{5} \lambda"),
        (r"1 & -1 \\", r"1 & -2 \\"),
        ("a = -b", "a = b"),
        (r"\approx 83.33", "= 83.33"),
        ("83.33", "83.34"),
        ("-2.1213", "-2.1214"),
        (r"2 = \lambda_1", r"2 = \lambda_2"),
    ],
)
@pytest.mark.parametrize("format", FORMATS)
def test_a_falsified_document_is_caught(true, false, format):
    document = stepwise.pca(**EXAMPLE, components=1).render(format)
    assert not proofread(document).false
    assert true in document
    assert proofread(document.replace(true, false)).false


def test_a_root_outside_its_interval_is_caught():
    document = stepwise.eigen("[2 1 0; 1 3 1; 0 1 5]").render("latex")
    assert proofread(document.replace(r"5 < \lambda_1 < 6", r"6 < \lambda_1 < 7")).false


def test_a_calculator_reproduces_a_product_with_a_large_factor():
    data = "(170, 65.5), (180, 80), (175, 70) | (160, 50), (155, 48.5), (165, 55)"
    text = stepwise.lda(data).render()
    line = re.search(r"m₁ ≈ \((\S+)\)·175 \+ (\S+)·(\S+) ≈ (\S+)", text)
    first, second, mean, result = map(float, line.groups())
    assert first * 175 + second * mean == pytest.approx(result, abs=2e-4)
