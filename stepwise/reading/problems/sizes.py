"""Refuses a problem whose shape or square roots would take too much time or memory."""

from collections.abc import Iterable, Mapping
from typing import Any

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.numbers import Exactness, Matrix, Real
from stepwise.numbers.surd import independent_roots
from stepwise.rules.effort import most_roots


def check_size(problem: Problem, options: Mapping[str, Any], samples: int, features: int) -> None:
    """Refuse data that is too large. It needs only the shape, so it can run before parsing."""
    if problem.method.takes == "matrix" and max(samples, features) > limits.MATRIX_SIDE:
        raise InputError(
            "The matrix is %(rows)s×%(columns)s, and a side may be at most %(limit)s long. "
            "Make it smaller, or use pca on samples.",
            rows=samples,
            columns=features,
            limit=f"{limits.MATRIX_SIDE:,}",
        )
    if problem.method.takes == "square" and samples > limits.EIGEN_ORDER:
        raise InputError(
            "The matrix has order %(order)s, and eigen takes at most %(limit)s.",
            order=samples,
            limit=limits.EIGEN_ORDER,
        )
    by_samples = problem.recipe.pairs_samples(options, samples, features)
    if by_samples and samples > limits.PAIRED_SAMPLES:
        raise InputError(
            "There are %(count)s samples, and a kernel or Gram matrix takes at most %(limit)s. "
            "Keep fewer samples, or use pca with --route covariance.",
            count=samples,
            limit=limits.PAIRED_SAMPLES,
        )
    if not by_samples and features > limits.PAIRED_FEATURES:
        raise InputError(
            "There are %(count)s features, and a covariance or scatter matrix takes at most "
            "%(limit)s. Reduce them first, by pca with --route gram.",
            count=features,
            limit=limits.PAIRED_FEATURES,
        )


def check_roots(problem: Problem) -> None:
    if problem.is_parametric:
        _check_parameters(problem)
    if problem["kernel"] == "rbf":
        return
    values = [problem.data, *problem.given.values(), *problem.options.values()]
    items = [item for value in values for item in (value if isinstance(value, tuple) else [value])]
    matrices = [item for item in items if isinstance(item, Matrix)]
    matrices += [Matrix.of([[item]]) for item in items if isinstance(item, Real)]
    order = problem.sample_count if problem.pairs_samples else problem.feature_count
    check_square_roots(matrices, order or 1, problem.recipe.root_effort)


def _check_parameters(problem: Problem) -> None:
    order = problem.sample_count if problem.pairs_samples else problem.order
    sizes = problem.sample_count, problem.feature_count, problem.new.height if problem.new else 0
    if order > limits.PARAMETER_ORDER or max(sizes) > limits.PARAMETER_SAMPLES:
        raise InputError(
            "With parameters, a problem may have order %(order)s and %(samples)s samples at most.",
            order=limits.PARAMETER_ORDER,
            samples=limits.PARAMETER_SAMPLES,
        )


def check_square_roots(matrices: Iterable[Matrix], order: int, effort: int) -> None:
    """Refuse more independent roots than can be worked with."""
    count = independent_roots(
        entry for m in matrices if m.exactness is Exactness.RADICAL for entry in m.entries()
    )
    if count > (most := most_roots(order, effort)):
        raise InputError(
            "The number of different square roots is %(count)s, and an eigenproblem of order "
            "%(order)s takes at most %(most)s. Write the others as decimals.",
            count=count,
            order=order,
            most=most,
        )
