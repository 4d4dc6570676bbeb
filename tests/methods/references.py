"""The textbook's formulas in NumPy, and ways to compare a solution with them."""

import json
import os
from types import SimpleNamespace

import numpy as np
import pytest


def seeds(count):
    """Run a test on `count` seeds, or on STEPWISE_SEEDS times as many."""
    return pytest.mark.parametrize("seed", range(count * int(os.environ.get("STEPWISE_SEEDS", 1))))


def results(solution):
    return json.loads(solution.render("json"))["results"]


def assert_close(got, expected, tolerance=1e-8):
    expected = np.asarray(expected, float)
    assert np.shape(got) == expected.shape
    assert np.abs(got - expected).max() <= tolerance * max(np.abs(expected).max(), 1e-4)


def assert_results(solution, tolerance=1e-8, **expected):
    for name, value in expected.items():
        try:
            assert_close(solution.to_numpy(name), value, tolerance)
        except AssertionError as error:
            error.add_note(name)
            raise


def oriented(vectors, sign="last"):
    """Unit rows that follow the sign rule."""
    rows = []
    for vector in vectors:
        vector = vector / np.linalg.norm(vector)
        present = vector[np.abs(vector) > 1e-10]
        largest = present[np.abs(present) > np.abs(present).max() - 1e-10][0]
        deciding = {"last": present[-1], "first": present[0], "largest": largest}[sign]
        rows.append(vector * np.sign(deciding))
    return np.array(rows)


def eigensystem(matrix, sign="last"):
    """Of a symmetric matrix, largest first, with the vectors as rows."""
    values, vectors = np.linalg.eigh(matrix)
    return values[::-1], oriented(vectors.T[::-1], sign)


def axes_of(solution, matrix, sign, count):
    """NumPy's first axes. A repeated eigenvalue leaves a choice, so ours is checked and taken."""
    values, axes = eigensystem(matrix, sign)
    if (-np.diff(values)[:count] > 1e-9 * values[0]).all():
        return axes[:count]
    ours = solution.to_numpy("eigenvectors")[:count]
    assert_close(ours @ ours.T, np.eye(count))
    assert_close(ours @ matrix, ours * values[:count, None])
    return ours


def divisor_of(problem):
    count = len(problem["data"])
    return {"n": count, "n-1": count - 1, "1": 1}[problem.get("divisor", "n")]


def class_statistics(problem, within="scatter", between="size"):
    data, labels = np.array(problem["data"], float), np.array(problem["labels"])
    names = list(dict.fromkeys(problem["labels"]))
    groups = [data[labels == name] for name in names]
    sizes = np.array([len(group) for group in groups])
    means = np.array([group.mean(axis=0) for group in groups])
    scatters = np.array([np.cov(group.T, bias=True) * len(group) for group in groups])
    priors = np.array(problem.get("priors", sizes / len(data)), float)
    ones = np.ones(len(names))
    divisors = {
        "scatter": ones,
        "covariance": sizes,
        "sample-covariance": sizes - 1,
        "prior": sizes / priors,
        "pooled": ones * (len(data) - len(names)),
    }[within]
    offsets, weights = {
        "difference": (means[:1] - means[1:2], ones[:1]),
        "size": (means - data.mean(axis=0), sizes),
        "prior": (means - priors @ means, priors),
        "plain": (means - priors @ means, ones),
    }[between]
    return SimpleNamespace(
        names=names,
        sizes=sizes,
        means=means,
        scatters=scatters,
        within=np.tensordot(1 / divisors, scatters, 1),
        between=offsets.T * weights @ offsets,
    )


def nearest(points, candidates, names):
    """The name of each point's nearest candidate, or None for a tie."""
    winners = []
    for point in points:
        distances = np.linalg.norm(candidates - point, axis=1)
        closest = {n for n, d in zip(names, distances, strict=True) if d < distances.min() + 1e-9}
        winners.append(closest.pop() if len(closest) == 1 else None)
    return winners
