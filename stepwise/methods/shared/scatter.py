"""The class statistics that the methods for labelled samples start from."""

from collections.abc import Sequence

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.steps import for_each
from stepwise.core.worksheet import Steps, Worksheet
from stepwise.numbers import ONE, ZERO, Rational, Real
from stepwise.rules import classes, classification
from stepwise.rules.classes import Between, Within


def size_shares(sizes: Sequence[int]) -> list[Real]:
    """Return nᵢ/n."""
    return [Rational(size, sum(sizes)) for size in sizes]


def priors(sheet: Worksheet) -> object:
    """Return the stated priors, or else nᵢ/n, or equal shares where the sizes are not known."""
    problem = sheet.problem
    return problem["priors"] or size_shares(problem.class_sizes or (1,) * len(problem.classes))


def members(sheet: Worksheet) -> object:
    return for_each(sheet["data"].take_rows, list(sheet.problem.members.values()))


MEANS: Steps = {
    "class_sizes": lambda sheet: sheet.problem.class_sizes or None,
    "priors": priors,
    "members": members,
    "class_means": lambda sheet: classes.class_means(sheet["members"]),
}


CONFUSION: Steps = {
    "confusion": lambda sheet: classification.confusion(
        sheet["assigned"], sheet.problem.labels or (), sheet.problem.classes
    ),
    "error_rate": lambda sheet: classification.error_rate(
        sheet["confusion"], sheet.problem.class_sizes
    ),
}


def within_steps(convention: Within) -> Steps:
    def within_scatter(sheet: Worksheet) -> object:
        scatters = sheet["class_scatter"]
        sizes = sheet["class_sizes"] if convention != "scatter" else ()
        priors = sheet["priors"] if convention == "prior" else ()
        return classes.within_scatter(scatters, convention, sizes, priors)

    return {
        "class_scatter": lambda sheet: classes.class_scatter(
            sheet["members"], sheet["class_means"]
        ),
        "within_scatter": within_scatter,
    }


def between_steps(convention: Between) -> Steps:
    def overall_mean(sheet: Worksheet) -> object:
        if convention == "difference" or "between_scatter" in sheet.problem.given:
            return None
        means = sheet["class_means"]
        if convention == "size":
            return classes.overall_mean(means, size_shares(sheet["class_sizes"]))
        if convention == "prior" and not sheet.problem["priors"]:
            sheet.consult("class_sizes")  # equal priors would be a guess
        return classes.overall_mean(means, sheet["priors"])

    def between_scatter(sheet: Worksheet) -> object:
        means = sheet["class_means"]
        if convention == "difference":
            return classes.difference_scatter(means)
        mean, weights = sheet["overall_mean"], [ONE] * len(means)
        if convention != "plain":
            weights = (
                sheet["priors"] if convention == "prior" else [*map(Rational, sheet["class_sizes"])]
            )
        return classes.between_scatter(means, mean, convention, weights)

    return {"overall_mean": overall_mean, "between_scatter": between_scatter}


def check_classes(problem: Problem, user: str) -> None:
    """Refuse classes or priors that do not serve `user`, the setting that needs them."""
    count, priors = len(problem.classes), problem["priors"]
    if problem.data is not None and problem.labels is None:
        raise InputError(
            "%(user)s needs the class of each sample. Add --labels or --label-column, "
            "or put | between the classes.",
            user=user,
        )
    if count == 1:
        raise InputError(
            'All samples are in the class "%(name)s", but %(user)s needs at least two classes. '
            "Check the labels.",
            name=problem.classes[0],
            user=user,
        )
    if priors is None:
        return
    if len(priors) != count:
        raise InputError(
            "The number of priors, %(priors)s, is not the number of classes, %(classes)s. "
            "Give one prior a class.",
            priors=len(priors),
            classes=count,
        )
    if any(prior <= 0 for prior in priors):
        raise InputError("%(name)s must be positive.", name="priors")
    if (total := sum(priors, ZERO)) != 1:
        raise InputError(
            "The priors sum to %(total)s, not to 1. Fractions such as 1/3 are exact.",
            total=f"{float(total):.12g}",
        )


def check_scatter_size(problem: Problem) -> None:
    if problem.data and len(problem.classes) * problem.data.width**2 > limits.SCATTER_ENTRIES:
        raise InputError(
            "The scatter matrices of %(classes)s classes with %(features)s features have more than "
            "%(limit)s entries. Reduce the features first, by pca.",
            classes=len(problem.classes),
            features=problem.data.width,
            limit=f"{limits.SCATTER_ENTRIES:,}",
        )


def weighted_matrices(problem: Problem) -> tuple[str, ...]:
    """Return the givens that may follow another book's weights, which only data would pin down."""
    return () if problem.data else ("within_scatter", "between_scatter")
