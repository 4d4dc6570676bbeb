"""Refuses a problem whose shape or square roots would take too much time or memory."""

from collections.abc import Iterable

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.numbers import Exactness, Matrix
from stepwise.numbers.surd import independent_roots


def check_size(method: str, route: str | None, samples: int, features: int) -> None:
    """Needs only the data's shape, so it can refuse a large table before its numbers are read."""
    if method == "eigen" and samples > limits.EIGEN_ORDER:
        raise InputError(
            "The matrix has order %(order)s, and eigen takes at most %(limit)s.",
            order=samples,
            limit=limits.EIGEN_ORDER,
        )
    takes_gram = route == "gram" or (route != "covariance" and features > samples)
    by_samples = method == "kpca" or (method == "pca" and takes_gram)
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


def check_effort(problem: Problem) -> None:
    _check_roots(problem)
    if problem.data is None:
        return
    samples, features = problem.data.shape
    has_scatters = problem.method == "lda" or problem.matrix == "within"
    if has_scatters and len(problem.classes) * features**2 > limits.SCATTER_ENTRIES:
        raise InputError(
            "The scatter matrices of %(classes)s classes with %(features)s features have more than "
            "%(limit)s entries. Reduce the features first, by pca.",
            classes=len(problem.classes),
            features=features,
            limit=f"{limits.SCATTER_ENTRIES:,}",
        )
    meets_samples = problem.method == "kpca" or (problem.method != "lda" and problem.labels)
    if meets_samples and problem.new and problem.new.height * samples > limits.NEW_PAIRS:
        raise InputError(
            "With %(samples)s samples, new takes at most %(limit)s points. Give them in parts.",
            samples=samples,
            limit=f"{limits.NEW_PAIRS // samples:,}",
        )


def _check_roots(problem: Problem) -> None:
    if problem.kernel == "rbf":
        return
    matrices = [] if problem.data is None else [problem.data]
    for statistic in vars(problem.given).values():
        items = statistic if isinstance(statistic, tuple) else [statistic]
        matrices += [item for item in items if isinstance(item, Matrix)]
    order = max((matrix.height for matrix in matrices), default=1)
    if problem.data is not None:
        by_samples = problem.method == "kpca" or (problem.method == "pca" and problem.solves_gram)
        order = problem.data.height if by_samples else problem.data.width
    parameters = (problem.gamma, problem.coef0, problem.ridge, *(problem.priors or ()))
    effort = limits.LDA_ROOT_EFFORT if problem.method == "lda" else limits.ROOT_EFFORT
    check_square_roots([*matrices, Matrix.of([parameters])], order, effort)


def check_square_roots(matrices: Iterable[Matrix], order: int, effort: int) -> None:
    """Each independent root doubles the degree of the polynomial that must be factored."""
    count = independent_roots(
        entry for m in matrices if m.exactness is Exactness.RADICAL for entry in m.entries()
    )
    most = min(max((effort // order**2).bit_length() - 1, 0), limits.INDEPENDENT_ROOTS)
    if count > most:
        raise InputError(
            "The number of different square roots is %(count)s, and an eigenproblem of order "
            "%(order)s takes at most %(most)s. Write the others as decimals.",
            count=count,
            order=order,
            most=most,
        )
