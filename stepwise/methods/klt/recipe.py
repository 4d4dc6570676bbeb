"""The steps of the Karhunen-Loève transform."""

from typing import Any

from stepwise.core.errors import InputError
from stepwise.core.method import Recipe
from stepwise.core.problem import Problem
from stepwise.core.worksheet import Steps, Worksheet
from stepwise.methods.shared import eigensystem, reduction, samples, scatter
from stepwise.rules import comparison, ranking, statistics
from stepwise.rules.referees import euclidean


def steps(problem: Problem) -> Steps:
    matrix, is_separating = problem["matrix"], problem["rank"] == "separability"
    are_measured = _are_measured(problem)
    found = {**samples.CENTERING, "data": samples.images_in_floats}
    if matrix != "covariance" and not problem.centers:
        del found["mean"], found["centered"]
    return {
        **found,
        **_MATRICES[matrix],
        "eigenproblem": eigensystem.eigenproblem_of(list(_MATRICES[matrix])[-1]),
        **eigensystem.EIGENSYSTEM,
        "centers": reduction.AXES["centers"],
        "points": lambda sheet: sheet["centered" if sheet["centers"] else "data"],
        "transform": _transform,
        **reduction.AXES,
        **(_SEPARABILITY if is_separating else {}),
        "kept": _kept,
        **reduction.COUNT,
        "dropped": reduction.dropped,
        "projection": reduction.projection_of("points"),
        "score_covariance": _score_covariance,
        "reconstruction": lambda sheet: reduction.reconstruction(sheet, are_measured),
        "mean_squared_error": lambda sheet: reduction.mean_squared_error(sheet, are_measured),
        **reduction.NEW_POINTS,
        **reduction.NEW_RECONSTRUCTION,
        "new_class": _new_class,
        **({"comparison": _comparison} if problem["compare"] else {}),
    }


def _are_measured(problem: Problem) -> bool:
    """Whether the eigenvalues are the scores' mean squares, as the matrix is of the same points."""
    return bool(problem["matrix"] == ("covariance" if problem.centers else "autocorrelation"))


def _transform(sheet: Worksheet) -> object:
    is_given = not {"eigenvectors", "raw_eigenvectors"}.isdisjoint(sheet.problem.given)
    if is_given or reduction.has_only_leading(sheet.problem):
        return None  # they may be rounded, or only the first few
    return ranking.transform_matrix(sheet["eigenvectors"], sheet.get("points"))


def _separability(sheet: Worksheet) -> object:
    axes, values, between = sheet["eigenvectors"], sheet["eigenvalues"], sheet["between_scatter"]
    matrix = sheet.consult("eigenproblem").matrix if sheet.has("eigenproblem") else None
    return ranking.separability(axes, values, between, matrix)


def _kept(sheet: Worksheet) -> object:
    problem, rank = sheet.problem, sheet.problem["rank"]
    if rank == "largest":
        return reduction.keep(sheet, problem.order, all_by_default=True)
    if reduction.has_only_leading(problem):
        raise InputError("Ranking the axes needs all the eigenvalues. Give them all.")
    criterion = sheet["eigenvalues" if rank == "smallest" else "separability"]
    count = problem["components"] or problem.given_sizes.get("k", len(criterion))
    if count > len(criterion):
        raise reduction.too_many_components(count, len(criterion))
    kept = ranking.keep_ranked(criterion, rank == "smallest", count, sheet.if_told("axes"))
    return reduction.fitting_the_givens(kept, problem)


def _score_covariance(sheet: Worksheet) -> object:
    are_measured = _are_measured(sheet.problem)
    if not are_measured and sheet.problem["matrix"] != "covariance":
        return None
    return reduction.score_covariance(sheet, sheet["divisor"], are_measured)


def _new_class(sheet: Worksheet) -> object:
    def distance() -> Any:
        is_whole = len(sheet.consult("kept")) == sheet.problem.feature_count
        # Samples can differ along an axis with no spread within the classes.
        spans = sheet.problem["matrix"] != "within" and reduction.spans_the_samples(sheet)
        is_exact = reduction.is_from_one_source(sheet, "projection")
        return euclidean() if spans or (is_whole and is_exact) else None

    return reduction.neighbor_class(sheet, distance)


def _comparison(sheet: Worksheet) -> object:
    if sheet.problem["matrix"] != "covariance":
        return comparison.no_counterpart()
    return reduction.compare_with_pca(sheet, "centered")


_MATRICES: dict[str, Steps] = {
    "covariance": {"covariance": samples.covariance},
    "autocorrelation": {
        "autocorrelation": lambda sheet: statistics.covariance(sheet["data"], sheet["divisor"])
    },
    "within": {**scatter.MEANS, **scatter.within_steps("prior")},
}
_SEPARABILITY = {**scatter.MEANS, **scatter.between_steps("prior"), "separability": _separability}


def _check(problem: Problem) -> None:
    samples.check_centering(problem)
    if problem["variance"] is not None and problem["rank"] != "largest":
        raise InputError(
            "variance keeps the largest eigenvalues, so it does not suit rank = %(rank)s. "
            "Use --components.",
            rank=problem["rank"],
        )
    if problem["matrix"] == "within":
        if "divisor" in problem.options:
            raise InputError(
                "divisor does not apply to matrix = within, where each class divides by its own "
                "size. Take it out."
            )
        scatter.check_classes(problem, "matrix = within")
        scatter.check_scatter_size(problem)
    elif problem["rank"] == "separability":
        scatter.check_classes(problem, "rank = separability")
    elif problem["priors"] is not None:
        raise InputError("priors apply only to matrix = within and to rank = separability.")
    if problem.labels:
        reduction.check_new_pairs(problem)


RECIPE = Recipe(
    steps,
    goal="eigenvalues",
    requested=reduction.requested,
    check=_check,
    implied={
        "autocorrelation": {"matrix": "autocorrelation"},
        **{key: {"matrix": "within"} for key in ("within_scatter", "class_scatter")},
    },
    free=scatter.weighted_matrices,
)
