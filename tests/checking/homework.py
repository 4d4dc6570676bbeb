"""Seeded problems of a size that is worked by hand, and the marking of lines written for them."""

from functools import lru_cache
from random import Random

import numpy as np
from random_problems import (
    DIVISORS,
    SIGNS,
    WITHIN,
    gaussian_classes,
    labelled,
    priors,
    table,
    varied_table,
)

import stepwise
from stepwise.checking.checker import Checker
from stepwise.reading.works.reader import read_work


def _pca(random, height, width, **options):
    return {
        "method": "pca",
        "data": varied_table(random, height, width),
        "samples": "rows",
        "new": table(random, 2, width),
        "divisor": random.choice(DIVISORS),
        "components": random.randint(1, min(width, height - 1) - 1),
        **options,
    }


def _spread(random, order):
    rows = np.array(varied_table(random, order + 2, order)).round().astype(int)
    return (rows.T @ rows + np.eye(order, dtype=int)).tolist()


def _given(random, **options):
    covariance = _spread(random, random.randint(2, 3))
    return {"method": "pca", "given": {"covariance": covariance}, "components": 1, **options}


def _lda(random, width, class_count, **options):
    return {
        "method": "lda",
        **labelled(random, width, class_count, width + 2 * class_count),
        "within": random.choice(WITHIN),
        "components": class_count - 1,
        **options,
    }


def _given_lda(random):
    given = {
        "class_means": varied_table(random, 2, 2),
        "class_sizes": [4, 6],
        "class_scatter": [_spread(random, 2), _spread(random, 2)],
    }
    return {"method": "lda", "given": given, "within": "pooled", "threshold": "weighted"}


def _singular_lda(random):
    problem = _lda(random, 2, 2)
    apart = random.randint(0, 1)
    for row, label in zip(problem["data"], problem["labels"], strict=True):
        row.append(row[0] + apart * (label == "A"))
    return problem


def _klt(random, matrix, rank):
    data = labelled(random, 2, 2, 6)
    return {"method": "klt", **data, "matrix": matrix, "rank": rank, "components": 1}


def _kpca(random, kernel, **options):
    points = random.sample([[x, y] for x in range(-2, 3) for y in range(-1, 3)], 3)
    problem = {"method": "kpca", "data": points, "samples": "rows", "components": 1}
    return {**problem, "kernel": kernel, **options}


def _svd(random, height, width):
    rows = np.array(varied_table(random, height + 1, width))
    matrix = (rows[1:] - rows[0]).round().astype(int).tolist()
    return {"method": "svd", "data": matrix, "components": 1, "pseudoinverse": True}


def _bayes(random, width, class_count, **options):
    classes = gaussian_classes(random, width, class_count)
    near = np.array(classes["data"][-2:]).round() + table(random, 2, width)[0][0] % 2
    return {
        "method": "bayes",
        **classes,
        "new": near[: random.randint(1, 2)].astype(int).tolist(),
        "divisor": random.choice(DIVISORS[:2]),
        **options,
    }


def _similar_to(random, rows):
    shear = np.eye(len(rows), dtype=int)
    shear[1:, 0] = random.choices((1, -1, 2), k=len(rows) - 1)
    inverse = 2 * np.eye(len(rows), dtype=int) - shear
    return {"method": "eigen", "data": (shear @ rows @ inverse).tolist()}


def _repeated(random):
    axis = np.array([1, random.randint(1, 3), random.choice((-2, -1, 1))])
    return (np.outer(axis, axis) + random.randint(1, 4) * np.eye(3, dtype=int)).tolist()


def _repeated_pca(random):
    a, b = random.sample(range(1, 5), 2)
    offsets = np.array([[a, 0, 0], [0, a, 0], [0, 0, b]])
    data = (np.vstack([offsets, -offsets]) + table(random, 1, 3)).tolist()
    return {"method": "pca", "data": data, "samples": "rows", "components": 2 if a > b else 1}


KINDS = {
    "pca": lambda r: _pca(r, r.randint(4, 7), 2),
    "pca-raw": lambda r: _pca(r, 5, 2, project="raw", route="svd"),
    "pca-cubic": lambda r: _pca(r, 6, 3),
    "pca-standardized": lambda r: _pca(r, 5, 2, standardize=True, divisor="n-1"),
    "pca-gram": lambda r: _pca(r, 3, 4, route="gram"),
    "pca-repeated": _repeated_pca,
    "pca-given": _given,
    "pca-given-standardized": lambda r: _given(r, standardize=True),
    "lda": lambda r: _lda(r, 2, 2, new=table(r, 2, 2)),
    "lda-ridge": lambda r: _lda(r, 3, 2, ridge=0.5, threshold="weighted"),
    "lda-classes": lambda r: _lda(r, 2, 3, between=r.choice(("size", "prior", "plain"))),
    "lda-given": _given_lda,
    "lda-singular": _singular_lda,
    "klt": lambda r: _klt(r, "covariance", "smallest"),
    "klt-autocorrelation": lambda r: _klt(r, "autocorrelation", "largest"),
    "klt-within": lambda r: _klt(r, "within", "separability"),
    "kpca-linear": lambda r: _kpca(r, "linear", center_kernel=False),
    "kpca-poly": lambda r: _kpca(r, "poly"),
    "kpca-rbf": lambda r: _kpca(r, "rbf", sigma=2),
    "svd": lambda r: _svd(r, 3, 2),
    "svd-wide": lambda r: _svd(r, 2, 3),
    "svd-cubic": lambda r: _svd(r, 4, 3),
    "bayes": lambda r: _bayes(r, 2, 2),
    "bayes-shared": lambda r: _bayes(r, 2, 2, shared_covariance=True, priors=priors(r, 2)),
    "bayes-classes": lambda r: _bayes(r, r.choice((1, 3)), 3),
    "eigen": lambda r: {"method": "eigen", "data": _spread(r, 3)},
    "eigen-unsymmetric": lambda r: _similar_to(r, _spread(r, 2)),
    "eigen-repeated": lambda r: {"method": "eigen", "data": _repeated(r)},
    "eigen-defective": lambda r: _similar_to(r, [[2, 1, 0], [0, 2, 1], [0, 0, r.choice((-1, 5))]]),
}


@lru_cache(maxsize=1)
def homework(kind, seed):
    """The settings of a problem, and its checker."""
    random = Random(f"{kind} {seed}")
    settings = KINDS[kind](random)
    if settings["method"] != "bayes":
        settings["sign"] = random.choice(SIGNS)
    return settings, Checker(stepwise.solve(settings).problem)


def check(checker, text):
    """The findings in the order of the lines."""
    findings = checker.check(read_work(text, "work", checker.keys, checker.problem))
    return sorted(findings, key=lambda finding: finding.line)
