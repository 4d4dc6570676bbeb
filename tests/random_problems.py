"""Seeded random problems. Each generator returns the settings that `stepwise.solve` takes."""

from fractions import Fraction
from random import Random

import numpy as np

SIGNS = ("last", "first", "largest")
DIVISORS = ("n", "n-1", "1")
WITHIN = ("scatter", "covariance", "sample-covariance", "prior", "pooled")


def table(random, height, width, places=0):
    """Small numbers with so many decimal places, as rows."""
    scale = 10**places
    whole = [[random.randint(-9 * scale, 9 * scale) for _ in range(width)] for _ in range(height)]
    return [[entry / scale for entry in row] for row in whole] if places else whole


def varied_table(random, height, width):
    """A table whose centered rows span as much as they can, with no constant feature."""
    while True:
        rows = table(random, height, width, random.choice((0, 0, 1)))
        centered = np.array(rows) - rows[0]
        if np.linalg.matrix_rank(centered) == min(height - 1, width) and centered.any(axis=0).all():
            return rows


def labelled(random, width, class_count, size):
    """`size` samples, at least two to a class, around different means."""
    labels = [*range(class_count)] * 2
    labels += random.choices(range(class_count), k=size - len(labels))
    centers = table(random, class_count, width)
    rows = (np.array(table(random, size, width)) + [centers[label] for label in labels]).tolist()
    return {"data": rows, "samples": "rows", "labels": ["ABCDEFGH"[label] for label in labels]}


def gaussian_classes(random, width, class_count):
    """Classes whose samples each span all the features."""
    rows, labels = [], []
    for label in "ABCDEFGH"[:class_count]:
        size = width + random.randint(1, 3)
        own = np.array(varied_table(random, size, width)) + table(random, 1, width)
        rows, labels = rows + own.round(1).tolist(), labels + [label] * size
    return {"data": rows, "samples": "rows", "labels": labels}


def priors(random, class_count):
    weights = [random.randint(1, 5) for _ in range(class_count)]
    return [Fraction(weight, sum(weights)) for weight in weights]


def pca_problem(seed):
    random = Random(seed)
    width, height = 2 + seed % 5, random.randint(3, 9)
    count = random.randint(1, min(width, height - 1))
    return {
        "method": "pca",
        "data": varied_table(random, height, width),
        "samples": "rows",
        "labels": random.choices("ABC", k=height),
        "new": table(random, 2, width, places=2),
        "divisor": random.choice(DIVISORS),
        "standardize": random.random() < 0.4,
        "project": random.choice(("centered", "raw")),
        "route": random.choice(("auto", "covariance", "gram", "svd")),
        "sign": random.choice(SIGNS),
        **random.choice(({"components": count}, {"variance": random.randint(50, 99) / 100}, {})),
    }


def klt_problem(seed):
    random = Random(seed)
    width, class_count = 2 + seed % 5, random.randint(2, 3)
    matrix = ("covariance", "autocorrelation", "within")[seed % 3]
    rank = ("largest", "smallest", "separability")[seed // 3 % 3]
    problem = {
        "method": "klt",
        **labelled(random, width, class_count, width + 2 * class_count),
        "new": table(random, 2, width),
        "matrix": matrix,
        "rank": rank,
        "components": random.randint(1, width),
        "project": random.choice(("centered", "raw")),
        "sign": random.choice(SIGNS),
    }
    if matrix != "within":
        problem["divisor"] = random.choice(DIVISORS)
    if (matrix == "within" or rank == "separability") and random.random() < 0.5:
        problem["priors"] = priors(random, class_count)
    return problem


def lda_problem(seed):
    random = Random(seed)
    width, class_count = 2 + seed % 5, random.randint(2, 4)
    problem = {
        "method": "lda",
        **labelled(random, width, class_count, width + 2 * class_count + 1),
        "new": table(random, 4, width, places=2),
        "within": random.choice(WITHIN),
        "between": random.choice(("size", "prior", "plain", "difference")[: 3 + (class_count < 3)]),
        "ridge": random.choice((0, 0, 0.5)),
        "components": random.randint(1, min(width, class_count - 1)),
        "project": random.choice(("centered", "raw")),
        "sign": random.choice(SIGNS),
    }
    if class_count == 2:
        problem["threshold"] = random.choice(("midpoint", "weighted"))
    if random.random() < 0.5:
        problem["priors"] = priors(random, class_count)
    return problem


def singular_lda_problem(seed):
    """The within-class scatter is singular, for each of five reasons in turn."""
    random = Random(seed)
    class_count = random.randint(2, 4)
    width, size = random.randint(2, 3), 2 * class_count + 3
    if seed % 5 == 0:
        width, size = 2 * class_count + 1, 2 * class_count
    problem = labelled(random, width, class_count, size)
    centers = dict(zip("ABCD", varied_table(random, 4, width), strict=True))
    for row, label in zip(problem["data"], problem["labels"], strict=True):
        match seed % 5:
            case 1:
                row.insert(1, 7)
            case 2:
                row.append(row[0])
            case 3:
                row.append(row[0] - 2 * row[1] + "ABCD".index(label) ** 2)
            case 4:
                row[:] = centers[label]
    return {"method": "lda", **problem, "new": table(random, 4, len(problem["data"][0]), places=2)}


def kpca_problem(seed):
    random = Random(seed)
    width, kernel = 2 + seed % 5, ("linear", "poly", "rbf")[seed % 3]
    parameters = {
        "linear": {},
        "poly": {
            "degree": random.randint(1, 3),
            "gamma": random.choice((1, 0.5)),
            "coef0": random.choice((0, 1, 2)),
        },
        "rbf": random.choice(({"gamma": 0.02}, {"sigma": 6})),
    }
    return {
        "method": "kpca",
        "data": varied_table(random, random.randint(3, 7), width),
        "samples": "rows",
        "new": table(random, 2, width),
        "kernel": kernel,
        **parameters[kernel],
        "center_kernel": random.random() < 0.7,
        "sign": random.choice(SIGNS),
    }


def eigen_problem(seed, order=None):
    """A symmetric matrix, or for an odd seed an unsymmetric one that is similar to it."""
    random = Random(seed)
    order = order or 2 + seed % 5
    upper = np.triu(table(random, order, order))
    matrix = upper + np.triu(upper, 1).T
    if seed % 2:
        shear = np.zeros((order, order), int)
        shear[0, 1:] = random.choices((1, -1, 2), k=order - 1)
        identity = np.eye(order, dtype=int)
        matrix = (identity + shear) @ matrix @ (identity - shear)
    return {"method": "eigen", "data": matrix.tolist(), "sign": random.choice(SIGNS)}


def covariance_with_roots(seed):
    """A given covariance of order 2 to 5 that holds up to three different square roots."""
    random = Random(seed)
    order, radicands = 2 + seed % 4, random.sample((2, 3, 5, 6, 7), random.randint(1, 3))
    rows = [[str(random.randint(12, 20))] * order for _ in range(order)]
    for i in range(order):
        for j in range(i):
            root = f"sqrt({random.choice(radicands)})"
            rows[i][j] = rows[j][i] = random.choice((root, f"-{root}", f"1 - {root}", "0", "1"))
    return {"method": "pca", "given": {"covariance": rows}, "sign": random.choice(SIGNS)}


GENERATORS = (
    pca_problem,
    klt_problem,
    lda_problem,
    singular_lda_problem,
    kpca_problem,
    eigen_problem,
    covariance_with_roots,
)
