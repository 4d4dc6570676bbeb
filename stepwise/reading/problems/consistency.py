"""Checks that the options of a problem suit each other and its data."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.numbers import ZERO

# Two ways to say one thing.
RIVALS = (
    ("data", "data_file"),
    ("components", "variance"),
    ("labels", "label_column"),
    ("gamma", "sigma"),
)

_NEED_DATA = ("labels", "label_column", "columns", "divisor", "reconstruct", "project")
_KERNEL_PARAMETERS = {
    "gamma": ("poly", "rbf"),
    "sigma": ("rbf",),
    "coef0": ("poly",),
    "degree": ("poly",),
}


def check_keys(stated: Collection[str]) -> None:
    """`stated` holds the keys that the user has set."""
    check_rivals(stated, (*RIVALS, ("data", "given"), ("data_file", "given")))
    if not any(key in stated for key in ("data", "data_file", "given")):
        raise InputError("There is no data. Give data, data_file or given.")


def check_rivals(stated: Collection[str], rivals: Iterable[tuple[str, str]]) -> None:
    for first, second in rivals:
        if first in stated and second in stated:
            raise InputError(
                "%(first)s and %(second)s cannot both be set. Keep one.", first=first, second=second
            )


def check_problem(problem: Problem, stated: Collection[str]) -> None:
    for check in (_data, _kernel, _transform, _classes, _given_classes, _priors):
        for fault in check(problem, stated):
            raise fault


def _data(problem: Problem, stated: Collection[str]) -> Iterator[InputError]:
    if problem.data is not None:
        if problem.data.shape[0] < 2 and problem.method != "eigen":
            yield InputError(
                "There is only one sample, and at least two are needed. "
                "Add samples, or check --samples."
            )
        return
    for name in _NEED_DATA:
        if name in stated and getattr(problem, name, True) not in (False, "raw"):
            yield _needs_data(name)
    if problem.route in ("gram", "svd"):
        yield _needs_data(f"route = {problem.route}")
    if problem.matrix == "autocorrelation" and problem.given.autocorrelation is None:
        yield _needs_data("matrix = autocorrelation")


def _needs_data(setting: str) -> InputError:
    return InputError(
        "%(setting)s needs the data itself, not given statistics. Take it out, or give the data.",
        setting=setting,
    )


def _kernel(problem: Problem, stated: Collection[str]) -> Iterator[InputError]:
    for name in ("kernel", *_KERNEL_PARAMETERS):
        if name in stated and problem.given.kernel_matrix is not None:
            yield _needs_data(name)
    for name, kernels in _KERNEL_PARAMETERS.items():
        if name in stated and problem.kernel not in kernels:
            yield InputError(
                "%(name)s does not apply to the %(kernel)s kernel. "
                "Take it out, or set --kernel %(suited)s.",
                name=name,
                kernel=problem.kernel,
                suited=kernels[-1],
            )
    if problem.gamma <= 0:
        yield InputError("%(name)s must be positive.", name="gamma")
    if problem.given.kernel_matrix is not None and problem.given.kernel_matrix.shape[0] < 2:
        yield InputError("kernel_matrix must have a row for each of at least two samples.")


def _transform(problem: Problem, stated: Collection[str]) -> Iterator[InputError]:
    if problem.method != "klt":
        return
    if problem.variance is not None and problem.rank != "largest":
        yield InputError(
            "variance keeps the largest eigenvalues, so it does not suit rank = %(rank)s. "
            "Use --components.",
            rank=problem.rank,
        )
    if "divisor" in stated and problem.matrix == "within":
        yield InputError(
            "divisor does not apply to matrix = within, where each class divides by its own size. "
            "Take it out."
        )
    if problem.priors is not None and _class_user(problem) is None:
        yield InputError("priors apply only to matrix = within and to rank = separability.")
    if problem.data is None:
        yield from _given_transform(problem)


def _given_transform(problem: Problem) -> Iterator[InputError]:
    given = problem.given
    has_within = given.within_scatter is not None or given.class_scatter is not None
    if given.autocorrelation is not None and problem.matrix != "autocorrelation":
        yield InputError(
            "matrix = %(matrix)s does not use the autocorrelation. Take one of them out.",
            matrix=problem.matrix,
        )
    if problem.matrix == "within":
        if given.covariance is not None:
            yield InputError("matrix = within does not use the covariance. Take one of them out.")
        if not has_within:
            yield InputError("klt needs Sw. Give within_scatter or class_scatter as well.")
        if given.within_scatter is None and given.class_sizes is None:
            yield InputError(
                "matrix = within divides each class's scatter by its size. "
                "Give class_sizes as well, or give within_scatter."
            )
    elif has_within or getattr(given, problem.matrix) is None:
        yield InputError("klt starts from the statistics of classes only with matrix = within.")
    if problem.rank == "separability" and given.between_scatter is None:
        if given.class_means is None:
            yield InputError("klt needs Sb. Give between_scatter or class_means as well.")
        if given.class_sizes is None and problem.priors is None:
            yield InputError("Sb weights each class by its prior. Give priors or class_sizes.")
    if problem.rank != "separability" and given.between_scatter is not None:
        yield InputError("klt uses between_scatter only with rank = separability.")


def _class_user(problem: Problem) -> str | None:
    """What it is in this problem that needs classes."""
    if problem.method == "lda":
        return "lda"
    if problem.matrix == "within":
        return "matrix = within"
    return "rank = separability" if problem.rank == "separability" else None


def _classes(problem: Problem, stated: Collection[str]) -> Iterator[InputError]:
    user = _class_user(problem)
    if user is None:
        return
    if problem.data is not None and problem.labels is None:
        yield InputError(
            "%(user)s needs the class of each sample. Add --labels or --label-column, "
            "or put | between the classes.",
            user=user,
        )
    count = len(problem.classes)
    if count == 1:
        yield InputError(
            'All samples are in the class "%(name)s", but %(user)s needs at least two classes. '
            "Check the labels.",
            name=problem.classes[0],
            user=user,
        )
    if count > 2 and ("threshold" in stated or problem.between == "difference"):
        yield InputError(
            "%(setting)s applies to two classes, but there are %(count)s. Take it out.",
            setting="threshold" if "threshold" in stated else "between = difference",
            count=count,
        )
    if problem.ridge < 0:
        yield InputError("ridge must not be negative.")
    if problem.given.within_scatter is not None:
        return
    sizes = Counter(problem.labels or ()).values() or problem.given.class_sizes or ()
    for name, size in zip(problem.classes, sizes, strict=False):
        if size == 1 and problem.within == "sample-covariance":
            yield InputError(
                'The class "%(name)s" has one sample, so within = sample-covariance would divide '
                "by zero. Choose another --within.",
                name=name,
            )
    if problem.within == "pooled" and set(sizes) == {1}:
        yield InputError(
            "Every class has one sample, so within = pooled would divide by zero. "
            "Choose another --within."
        )


def _given_classes(problem: Problem, stated: Collection[str]) -> Iterator[InputError]:
    given = problem.given
    if problem.method != "lda" or problem.data is not None:
        return
    if given.within_scatter is None and given.class_scatter is None:
        yield InputError("lda needs Sw. Give within_scatter or class_scatter as well.")
    if given.between_scatter is None and given.class_means is None:
        yield InputError("lda needs Sb. Give between_scatter or class_means as well.")
    for name, matrix in (("within", given.within_scatter), ("between", given.between_scatter)):
        if name in stated and matrix is not None:
            yield InputError(
                "%(name)s says how to form a matrix that is given already. Take it out.", name=name
            )
    if "threshold" in stated and given.class_means is None:
        yield InputError("threshold needs the class means. Give class_means as well.")
    if given.class_sizes is not None:
        return
    if given.between_scatter is None and problem.between is None and len(problem.classes) > 2:
        yield InputError(
            "With more than two classes, Sb weights each by its size. "
            'Give class_sizes, or set between = "plain".'
        )
    for name in ("within", "between", "threshold"):
        choice = getattr(problem, name)
        if choice in ("covariance", "sample-covariance", "pooled", "size", "weighted"):
            yield InputError(
                "%(name)s = %(choice)s needs the size of each class. Give class_sizes as well.",
                name=name,
                choice=choice,
            )
    if problem.within == "prior":
        yield InputError(
            "within = prior divides each class's scatter by its size. Give class_sizes as well."
        )
    if problem.between == "prior" and problem.priors is None:
        yield InputError("between = prior needs the priors. Give priors or class_sizes.")


def _priors(problem: Problem, stated: Collection[str]) -> Iterator[InputError]:
    priors = problem.priors
    if priors is None:
        return
    if len(priors) != len(problem.classes):
        yield InputError(
            "The number of priors, %(priors)s, is not the number of classes, %(classes)s. "
            "Give one prior a class.",
            priors=len(priors),
            classes=len(problem.classes),
        )
    if any(prior <= 0 for prior in priors):
        yield InputError("%(name)s must be positive.", name="priors")
    if (total := sum(priors, ZERO)) != 1:
        yield InputError(
            "The priors sum to %(total)s, not to 1. Fractions such as 1/3 are exact.",
            total=f"{float(total):.12g}",
        )
