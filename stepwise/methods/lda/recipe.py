"""The steps of LDA."""

from dataclasses import replace
from typing import Any

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.method import Recipe
from stepwise.core.problem import Problem
from stepwise.core.steps import Step
from stepwise.core.worksheet import Steps, Worksheet
from stepwise.methods.lda import fisher
from stepwise.methods.shared import reduction, samples, scatter
from stepwise.numbers import Matrix, Rational, Real
from stepwise.rules import classification, comparison, components, discriminant
from stepwise.rules.classes import Between, weighted_sum
from stepwise.rules.eigenvectors import inner_product
from stepwise.rules.referees import MeanReferee, Referee

# The values from which Sw and Sb follow exactly, and so does every identity after them.
_STATISTICS = {"data", "class_means", "class_sizes", "class_scatter", "within_scatter"}
_ALONG_DIRECTION: Steps = {"axes": lambda sheet: [sheet["direction"]], "kept": lambda _: range(1)}


def between_convention(problem: Problem) -> Between:
    return problem["between"] or ("difference" if len(problem.classes) == 2 else "size")


def steps(problem: Problem) -> Steps:
    is_directed, ridge = "direction" in problem.given, problem["ridge"]
    needs_axes = problem.find or not is_directed
    centering = {"mean": samples.CENTERING["mean"], "centered": reduction.prepared("data")}
    return {
        "data": samples.data,
        **({"direction": _direction} if is_directed else {}),  # the scores then rest on it
        **scatter.MEANS,
        **scatter.within_steps(problem["within"]),
        "ridged_within": lambda sheet: (
            discriminant.add_ridge(sheet["within_scatter"], ridge) if ridge else None
        ),
        "within": lambda sheet: sheet["ridged_within" if ridge else "within_scatter"],
        **(fisher.INVERSE if needs_axes else {}),
        **scatter.between_steps(between_convention(problem)),
        **(fisher.DISCRIMINANTS if needs_axes else {"eigenvalues": lambda _: None}),
        **reduction.AXES,
        "variance_ratio": lambda sheet: (
            None if fisher.perfect(sheet) else reduction.variance_ratio(sheet)
        ),
        **(_ALONG_DIRECTION if is_directed else {"kept": _kept}),
        **reduction.COUNT,
        **(centering if problem.centers else {}),
        "points": lambda sheet: sheet["centered" if sheet["centers"] else "data"],
        "projection": reduction.projection_of("points"),
        "direction": _direction,
        "criterion": _criterion,
        "threshold": _threshold,
        **reduction.NEW_POINTS,
        "new_class": lambda sheet: _classified(sheet, sheet["new"]),
        "assigned": lambda sheet: _classified(sheet, sheet["data"]),
        **scatter.CONFUSION,
        **({"comparison": _comparison} if problem["compare"] else {}),
    }


def _kept(sheet: Worksheet) -> object:
    problem, count = sheet.problem, len(sheet.problem.classes)
    order = problem.order
    if count and count <= (problem["components"] or 0) <= order:
        raise InputError(
            "components = %(asked)s is too many: the means of %(classes)s classes differ along "
            "at most %(most)s. Ask for 1 to %(most)s.",
            asked=problem["components"],
            classes=count,
            most=count - 1,
        )
    if (problem["components"] or 0) > order > 0:
        raise reduction.too_many_components(
            problem["components"], min(order, (count or order + 1) - 1)
        )
    if fisher.perfect(sheet) and problem["variance"] is not None:
        raise InputError(
            "A direction separates the classes perfectly, so the eigenvalues have no shares. "
            "Use components in place of variance."
        )
    return reduction.keep(sheet, order)


def _direction(sheet: Worksheet) -> object:
    if len(means := sheet["class_means"]) != 2:
        return None
    if means[0] == means[1]:
        raise fisher.coinciding_means()
    if sheet.has("degeneracy"):
        return discriminant.limit_direction(sheet["degeneracy"], means)
    return discriminant.fisher_direction(sheet["inverse"], means)


def _criterion(sheet: Worksheet) -> object:
    if fisher.perfect(sheet) and "direction" not in sheet.problem.given:
        return None
    has_direction = sheet.has("direction")
    key = "direction" if has_direction else "eigenvectors"
    vector = sheet[key] if has_direction else sheet[key][0]
    between, within = sheet["between_scatter"], sheet["within"]
    if not inner_product(vector, vector, within):
        return None
    values = sheet.if_told("eigenvalues")
    allowed = _STATISTICS if has_direction else {*_STATISTICS, "between_scatter"}
    is_best = values is not None and sheet.starts(key, "eigenvalues") <= allowed
    return discriminant.fisher_criterion(vector, between, within, values[0] if is_best else None)


def _weights(sheet: Worksheet) -> list[Real]:
    if sheet.problem["threshold"] == "midpoint":
        return [Rational(1, 2)] * 2
    return scatter.size_shares(sheet["class_sizes"])


def _threshold(sheet: Worksheet) -> object:
    direction, means = sheet["direction"], sheet["class_means"]
    if len(means) != 2:
        return None
    return discriminant.threshold(direction, means, _weights(sheet), _sides(sheet))


def _sides(sheet: Worksheet) -> tuple[str, ...]:
    """Return the class above the threshold and the one below. A given w may point either way."""
    classes = sheet.problem.classes
    if "direction" not in sheet.problem.given or not sheet.has("class_means"):
        return classes
    first, second = sheet.consult("class_means")
    if not (sign := sheet.consult("direction").dot(first - second).sign()):
        raise InputError(
            "Along the given direction the class means coincide, so nothing parts them."
        )
    return classes[::sign]


def _classified(sheet: Worksheet, points: Matrix) -> Step[Any] | None:
    if len(sheet.problem.classes) > 2:
        return None if "direction" in sheet.problem.given else _by_nearest_mean(sheet, points)
    direction, threshold = sheet["direction"], sheet["threshold"]
    referee, tie_break = Referee(), None
    if sheet.starts("threshold") <= {*_STATISTICS, "between_scatter"}:
        means, is_perfect = sheet.consult("class_means"), bool(fisher.perfect(sheet))
        center = weighted_sum(_weights(sheet), means)
        if is_perfect:
            tie_break = points.minus_from_rows(center) @ sheet["inverse"] @ (means[0] - means[1])
        # The threshold lies midway between the means, once they are moved to these places.
        places = [center + (mean - other) for mean, other in (means, means[::-1])]
        referee = MeanReferee(points, places, sheet.consult("within"), is_perfect)
    sides = _sides(sheet)
    return classification.side_of_threshold(points, direction, threshold, sides, tie_break, referee)


def _by_nearest_mean(sheet: Worksheet, points: Matrix) -> Step[Any]:
    means, values, vectors = sheet["class_means"], sheet["eigenvalues"], sheet["eigenvectors"]
    count, perfect, within = len(sheet.consult("kept")), fisher.perfect(sheet), sheet["within"]
    useful, tie_break = components.positive_count(values), None
    # A perfect direction outweighs all others, which therefore only settle a tie.
    if 0 < perfect <= count:
        tie_break = sheet["inverse"]
        for axis in vectors[count:useful]:
            tie_break -= axis.row_products() / inner_product(axis, axis, within)
    is_whole = sheet.starts("eigenvectors") <= _STATISTICS and components.are_zero(values[count:])
    referee = MeanReferee(points, means, within, bool(perfect)) if is_whole else Referee()
    axes, classes = vectors[: min(count, perfect or useful)], sheet.problem.classes
    spread = None if perfect else within
    return classification.nearest_mean(points, means, axes, spread, classes, tie_break, referee)


def _comparison(sheet: Worksheet) -> object:
    problem = sheet.problem
    if problem.data is None or "direction" in problem.given:
        return comparison.no_counterpart()
    usual = problem.with_options(within="scatter", between="size", ridge=0)
    theirs = Worksheet(replace(usual, given={}, given_sizes={}))
    if not theirs.has("within_inverse"):
        return comparison.no_counterpart()
    axes, data = theirs["eigenvectors"][: len(sheet["kept"])], problem.data
    centered = data.minus_from_rows(data.average_row())
    return comparison.compare_lda(axes, theirs["within"] / data.height, centered)


def _check(problem: Problem) -> None:
    scatter.check_classes(problem, problem.method.name)
    scatter.check_scatter_size(problem)
    samples.check_centering(problem)
    count, within = len(problem.classes), problem["within"]
    if count > 2 and ("threshold" in problem.options or problem["between"] == "difference"):
        raise InputError(
            "%(setting)s applies to two classes, but there are %(count)s. Take it out.",
            setting="threshold" if "threshold" in problem.options else "between = difference",
            count=count,
        )
    if problem["ridge"] < 0:
        raise InputError("ridge must not be negative.")
    sizes = () if "within_scatter" in problem.given and not problem.data else problem.class_sizes
    if within == "sample-covariance" and 1 in sizes:
        raise InputError(
            'The class "%(name)s" has one sample, so within = sample-covariance would divide '
            "by zero. Choose another --within.",
            name=problem.classes[sizes.index(1)],
        )
    if within == "pooled" and set(sizes) == {1}:
        raise InputError(
            "Every class has one sample, so within = pooled would divide by zero. "
            "Choose another --within."
        )


RECIPE = Recipe(
    steps,
    goal="eigenvalues",
    left_out=lambda _: ["assigned"],
    requested=reduction.requested,
    check=_check,
    implied={key: {"project": "centered"} for key in ("mean", "centered")},
    free=lambda problem: ("direction", "threshold", *scatter.weighted_matrices(problem)),
    root_effort=limits.LDA_ROOT_EFFORT,
)
