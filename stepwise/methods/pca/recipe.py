"""The steps of PCA."""

from collections.abc import Mapping, Sequence
from typing import Any

from stepwise.core.errors import InputError
from stepwise.core.method import Recipe
from stepwise.core.problem import Problem
from stepwise.core.worksheet import Steps, Worksheet
from stepwise.methods.shared import eigensystem, reduction, samples
from stepwise.numbers import Exactness, Real, dot
from stepwise.rules import components, routes, statistics
from stepwise.rules.referees import euclidean

_ROUNDING = 0.03  # the share by which the sum of rounded eigenvalues may be off


def steps(problem: Problem) -> Steps:
    is_directed, centers = "direction" in problem.given, problem.centers
    scaled = "standardized" if problem["standardize"] else "centered"
    found = {**samples.CENTERING, "data": samples.images_in_floats, "direction": lambda _: None}
    found |= {} if problem.pairs_samples else {"covariance": samples.covariance}
    if problem["standardize"]:
        found |= _STANDARDIZING | ({} if problem.pairs_samples else {"correlation": _correlation})
    found |= {"samples": lambda sheet: sheet[scaled]}
    found |= _GRAM_ROUTE if problem.pairs_samples else _COVARIANCE_ROUTE
    if is_directed and not problem.find:
        found["eigenproblem"] = lambda _: None
    if problem["route"] == "svd":
        found |= _SINGULAR_VALUES
    return {
        **found,
        "direction_axis": lambda sheet: components.direction_axis(sheet["direction"]),
        **reduction.AXES,
        **(_ALONG_DIRECTION if is_directed else {"kept": _kept}),
        **reduction.COUNT,
        "dropped": (lambda _: None) if is_directed else reduction.dropped,
        "prepared": (lambda _: None) if centers else reduction.prepared("data"),
        "points": _points,
        "projection": reduction.projection_of("points"),
        "score_covariance": _score_covariance,
        "projected_variance": _projected_variance,
        **({} if is_directed else _LOADINGS),
        "reconstruction": lambda sheet: reduction.reconstruction(sheet, centers),
        "mean_squared_error": lambda sheet: reduction.mean_squared_error(sheet, centers),
        **reduction.NEW_POINTS,
        **reduction.NEW_RECONSTRUCTION,
        "new_class": _new_class,
        **({"comparison": _comparison} if problem["compare"] else {}),
    }


def _deviations(sheet: Worksheet) -> object:
    if not sheet.has("centered"):
        return statistics.diagonal_deviations(sheet["covariance"])
    return statistics.deviations(sheet["centered"], sheet["divisor"], sheet.problem.feature_names)


def _correlation(sheet: Worksheet) -> object:
    if sheet.has("standardized"):
        return statistics.covariance(sheet["standardized"], sheet["divisor"])
    return statistics.correlation(sheet["covariance"], sheet["deviations"])


def _moments(sheet: Worksheet) -> str:
    return "correlation" if sheet.problem["standardize"] else "covariance"


def _eigenproblem(sheet: Worksheet) -> object:
    problem = eigensystem.eigenproblem_of(_moments(sheet))(sheet)
    has_roots = problem.matrix.exactness is Exactness.RADICAL and sheet.has("deviations")
    is_scaled = has_roots and reduction.is_from_one_source(sheet, "correlation", "deviations")
    return problem._replace(scales=sheet.consult("deviations")) if is_scaled else problem


def _nonzero_eigenvalues(sheet: Worksheet) -> object:
    every_value, asked = sheet["gram_eigenvalues"], sheet.problem["components"] or 1
    reduction.require_known(every_value, asked)
    if asked > (count := components.positive_count(every_value)):
        raise InputError(
            "components = %(asked)s is too many: the samples vary along %(most)s, and the Gram "
            "matrix gives no other axes. Ask for 1 to %(most)s.",
            asked=asked,
            most=count,
        )
    return routes.nonzero_eigenvalues(every_value)


def _lifted(sheet: Worksheet) -> object:
    vectors, values = sheet["gram_eigenvectors"], eigensystem.true_eigenvalues(sheet)
    return routes.lift(sheet["samples"], vectors, values, sheet.problem["sign"])


def _kept(sheet: Worksheet) -> object:
    return reduction.keep(sheet, sheet.problem.order)


def _points(sheet: Worksheet) -> object:
    if sheet["centers"]:
        return sheet["samples"]
    return sheet["prepared" if sheet.problem["standardize"] else "data"]


def _score_covariance(sheet: Worksheet) -> object:
    return reduction.score_covariance(sheet, sheet["divisor"], sheet.problem.centers)


def _projected_variance(sheet: Worksheet) -> object:
    sheet.consult("direction")
    if sheet.has(_moments(sheet)) or not sheet.has("samples"):
        return components.projected_variance(sheet["axes"], sheet[_moments(sheet)], None, 1)
    return components.projected_variance(sheet["axes"], None, sheet["samples"], sheet["divisor"])


def _variances(sheet: Worksheet) -> Sequence[Real]:
    """Return each feature's variance, from whatever the problem has."""
    axes, values = sheet["eigenvectors"], sheet["eigenvalues"]
    if sheet.has("covariance"):
        diagonal: Sequence[Real] = sheet["covariance"].diagonal()
        return diagonal
    if len(axes) == axes[0].height and not sheet.has("centered"):
        rows = zip(*(axis.entries() for axis in axes), strict=True)
        return [dot([entry * entry for entry in row], values) for row in rows]
    features, divisor = sheet["centered"].T, sheet["divisor"]
    return [features.row(j).sum_of_squares() / divisor for j in range(features.height)]


def _component_correlations(sheet: Worksheet) -> object:
    problem, axes, values = sheet.problem, sheet["eigenvectors"], sheet["eigenvalues"]
    if problem.image_shape and not problem.find:
        return None  # a pixel's correlation interests nobody, and there are very many
    variances = None if problem["standardize"] else _variances(sheet)
    return components.component_correlations(axes, values, variances, sheet.consult("kept"))


def _new_class(sheet: Worksheet) -> object:
    def distance() -> Any:
        return euclidean(reduction.frame(sheet)[1]) if reduction.spans_the_samples(sheet) else None

    return reduction.neighbor_class(sheet, distance)


def _comparison(sheet: Worksheet) -> object:
    return reduction.compare_with_pca(sheet, "samples")


_STANDARDIZING: Steps = {
    "deviations": _deviations,
    "standardized": lambda sheet: statistics.standardize(sheet["centered"], sheet["deviations"]),
}
_COVARIANCE_ROUTE: Steps = {"eigenproblem": _eigenproblem, **eigensystem.EIGENSYSTEM}
_GRAM_ROUTE: Steps = {
    "gram": lambda sheet: routes.gram(sheet["samples"]),
    "divided_gram": lambda sheet: routes.divided_gram(sheet["gram"], sheet["divisor"]),
    "eigenproblem": eigensystem.eigenproblem_of("divided_gram"),
    "characteristic_polynomial": eigensystem.characteristic_polynomial,
    "gram_eigenvalues": eigensystem.roots,
    "eigenvalues": _nonzero_eigenvalues,
    "gram_eigenvectors": eigensystem.raw_eigenvectors,
    "raw_eigenvectors": _lifted,
    "eigenvectors": eigensystem.eigenvectors,
}
_SINGULAR_VALUES: Steps = {
    "singular_values": lambda sheet: routes.singular_values(sheet["eigenvalues"], sheet["divisor"]),
    "singular_vectors": lambda sheet: routes.singular_vectors(
        sheet["samples"], sheet["eigenvectors"], sheet["singular_values"]
    ),
}
_ALONG_DIRECTION: Steps = {
    "axes": lambda sheet: sheet["direction_axis"],
    "kept": lambda _: range(1),
}
_LOADINGS: Steps = {
    "loadings": lambda sheet: components.loadings(
        sheet["eigenvectors"], sheet["eigenvalues"], sheet.consult("kept")
    ),
    "component_correlations": _component_correlations,
}


def _left_out(problem: Problem) -> list[str]:
    is_full = problem.detail == "full"
    is_rebuilt = problem["reconstruct"] or (is_full and problem.data is not None)
    return [
        *["covariance"] * problem["standardize"],
        *["loadings"] * (not problem["loadings"] and not is_full),
        *["reconstruction", "mean_squared_error"] * (not is_rebuilt),
    ]


def _check(problem: Problem) -> None:
    samples.check_centering(problem)
    is_implied = not _SINGULAR_VALUES.keys().isdisjoint(problem.given)
    if problem["route"] in ("gram", "svd") and not problem.sample_count and not is_implied:
        raise samples.needs_data(f"route = {problem['route']}")
    if problem["standardize"] and (values := problem.given.get("eigenvalues")):
        excess = sum(map(float, values)) / problem.order - 1
        if excess > _ROUNDING or (excess < -_ROUNDING and not reduction.has_only_leading(problem)):
            raise InputError(
                "The eigenvalues of a correlation matrix add up to the number of features. Give "
                "them all, or give the leading ones with their eigenvectors."
            )
    if problem.labels:
        reduction.check_new_pairs(problem)


def _takes_gram(options: Mapping[str, Any], count: int, features: int) -> bool:
    route = options.get("route")
    is_open = route != "covariance" and "covariance" not in options.get("given", ())
    return route == "gram" or (is_open and 0 < count < features)


_ON_CORRELATIONS = {"standardize": True}
RECIPE = Recipe(
    steps,
    goal="eigenvalues",
    left_out=_left_out,
    requested=reduction.requested,
    check=_check,
    implied={
        **dict.fromkeys(("correlation", "standardized", "deviations"), _ON_CORRELATIONS),
        **{key: {"route": "svd"} for key in _SINGULAR_VALUES},
        "gram": {"route": "gram"},
    },
    pairs_samples=_takes_gram,
)
