"""The steps after the eigenproblem: keeping axes, projecting on them, and going back."""

from collections.abc import Callable, Sequence
from typing import Any

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.steps import Step, stated
from stepwise.core.worksheet import Steps, Worksheet
from stepwise.methods.shared.eigensystem import are_true_roots, no_spread
from stepwise.numbers import ONE, Matrix, Real, total
from stepwise.numbers.decimals import undetermined
from stepwise.rules import comparison, components
from stepwise.rules.classification import nearest_neighbor
from stepwise.rules.referees import Distance, NeighborReferee


def has_only_leading(problem: Problem) -> bool:
    """Whether some eigenvalues are given, but not all."""
    return 0 < len(problem.given.get("eigenvalues", ())) < problem.order


def variance_ratio(sheet: Worksheet, semidefinite: bool = True) -> object:
    values, problem = sheet["eigenvalues"], sheet.problem
    if has_only_leading(problem):
        whole = problem.order if problem["standardize"] else sheet["eigenproblem"].matrix.trace()
        return components.leading_shares(values, ONE * whole) if whole else None
    if are_true_roots(sheet):
        return components.shares(values, sheet["eigenproblem"].matrix, semidefinite)
    if semidefinite and values[-1] < 0:
        raise InputError("The eigenvalues of this method cannot be negative. Check what is given.")
    if not values[0] > 0:
        raise no_spread()
    return components.shares(values, None)


def keep(sheet: Worksheet, most: int = 0, *, all_by_default: bool = False) -> object:
    """Choose by `variance` or `components`, or else keep the axes with a positive eigenvalue."""
    problem = sheet.problem
    asked, target = problem["components"], problem["variance"]
    sizes = problem.given_sizes
    most = min(filter(None, (most, sizes.get("a"), sizes.get("m"))), default=0)
    if most and (asked or 0) > most:
        raise too_many_components(asked, most)
    axes = sheet.if_told("axes")
    if target is not None:
        step = components.keep_until(sheet["variance_ratio"], target, axes)
    else:
        count = asked or sizes.get("k") or (most if all_by_default else 0)
        is_chosen = bool(asked) or "k" in sizes
        if not count and ("m" in sizes or "a" not in sizes):
            count = components.positive_count(sheet["eigenvalues"])
        is_chosen |= not count or 0 < most < max(count, problem.order)
        count = min(filter(None, (count, most)))
        step = components.keep_first(sheet.if_told("variance_ratio"), count, is_chosen, axes)
    return fitting_the_givens(step, problem)


def fitting_the_givens(kept: Step[Sequence[int]], problem: Problem) -> Step[Sequence[int]]:
    sizes, count = problem.given_sizes, len(kept.value)
    if sizes.get("k", count) != count or max(kept.value) >= sizes.get("a", max(kept.value) + 1):
        raise InputError(
            "The given values are not for the %(count)s axes that are kept. Give them for each, or "
            "keep other axes.",
            count=count,
        )
    return kept


def too_many_components(asked: int, most: int) -> InputError:
    return InputError(
        "components = %(asked)s is too many: this problem has %(most)s. Ask for 1 to %(most)s.",
        asked=asked,
        most=most,
    )


def require_known(eigenvalues: Sequence[Real], count: int) -> None:
    """Refuse to keep `count` components if the last of them may have an eigenvalue of zero."""
    if count <= len(eigenvalues) and eigenvalues[count - 1].known_sign() is None:
        raise undetermined()


def dropped(sheet: Worksheet) -> list[Real]:
    """Return the eigenvalues of the axes that are not kept, and any that have no known axis."""
    values, kept = sheet["eigenvalues"], sheet.consult("kept")
    if has_only_leading(sheet.problem):
        return [sheet["eigenproblem"].matrix.trace() - total(values[index] for index in kept)]
    rest = sheet.consult("gram_eigenvalues")[len(values) :] if sheet.has("gram_eigenvalues") else ()
    undecided = (value for value in rest if value.known_sign() is None)
    return [*(value for index, value in enumerate(values) if index not in kept), *undecided]


def is_from_one_source(sheet: Worksheet, *keys: str) -> bool:
    """Whether the identities between these hold exactly, as they need not between two givens."""
    return all(map(sheet.has, keys)) and len(sheet.starts(*keys)) == 1


def compare_with_pca(sheet: Worksheet, samples: str) -> object:
    """Return the comparison with scikit-learn's PCA of the step `samples`."""
    if not sheet.has("projection") or sheet.starts("projection") != {"data"}:
        return comparison.no_counterpart()
    count, is_standardized = len(sheet["kept"]), sheet.problem["standardize"]
    values, axes = sheet["eigenvalues"][:count], sheet["eigenvectors"][:count]
    return comparison.compare_pca(values, axes, sheet[samples], sheet["divisor"], is_standardized)


def spans_the_samples(sheet: Worksheet) -> bool:
    """Whether every axis that is not kept is known to have the eigenvalue zero."""
    is_exact = is_from_one_source(sheet, "projection", "dropped")
    return is_exact and components.are_zero(sheet.consult("dropped"))


def frame(sheet: Worksheet) -> tuple[Matrix | None, Sequence[Real] | None]:
    """Return the mean and the deviations with which a point is treated before it is projected."""
    mean = sheet["mean"] if sheet["centers"] else None
    return mean, sheet["deviations"] if sheet.problem["standardize"] else None


def prepared(source: str) -> Callable[[Worksheet], object]:
    def prepare(sheet: Worksheet) -> object:
        points = sheet[source]
        mean, deviations = frame(sheet)
        return components.prepare(points, mean, deviations) if mean or deviations else None

    return prepare


def projection_of(source: str) -> Callable[[Worksheet], object]:
    return lambda sheet: components.project(sheet[source], sheet["axes"], sheet.consult("kept"))


def new_points(sheet: Worksheet) -> object:
    return sheet["new_prepared" if any(frame(sheet)) else "new"]


def score_covariance(sheet: Worksheet, divisor: int, are_centered: bool) -> object:
    if not is_from_one_source(sheet, "projection", "eigenvalues"):
        return None
    scores, values, kept = sheet["projection"], sheet["eigenvalues"], sheet["kept"]
    return components.score_covariance(scores, values, kept, divisor, are_centered)


def reconstruction(sheet: Worksheet, are_measured: bool) -> object:
    """`are_measured` says that the eigenvalues are the mean squares of the scores."""
    scores, kept = sheet["projection"], sheet.consult("kept")
    is_whole = len(kept) == sheet.problem.feature_count and sheet.starts("projection") == {"data"}
    if sheet.has("data") and (is_whole or (are_measured and spans_the_samples(sheet))):
        return components.lossless(sheet["data"])
    return components.reconstruct(scores, sheet["axes"], kept, *frame(sheet))


def mean_squared_error(sheet: Worksheet, are_measured: bool) -> object:
    problem = sheet.problem
    if not sheet.has("data"):
        is_the_sum = not problem["standardize"] and problem["matrix"] != "within"
        return components.expected_error(sheet["dropped"]) if is_the_sum else sheet["data"]
    is_tied = are_measured and not problem["standardize"]
    is_tied = is_tied and is_from_one_source(sheet, "reconstruction", "dropped")
    rest = sheet.consult("dropped") if is_tied else None
    data, rebuilt = sheet["data"], sheet["reconstruction"]
    return components.squared_error(data, rebuilt, rest, problem.divisor_value)


def neighbor_class(sheet: Worksheet, distance: Callable[[], Distance | None]) -> Step[Any] | None:
    """`distance` gives one that ranks the samples exactly as their scores do, if there is any."""
    problem = sheet.problem
    if problem.labels is None:
        return None
    new_scores, scores = sheet["new_projection"], sheet["projection"]
    referee = NeighborReferee(sheet.consult("new"), problem.data, distance())  # type: ignore[arg-type]
    return nearest_neighbor(scores, new_scores, problem.labels, referee)


def requested(problem: Problem) -> list[str]:
    """Return what an option asks for, where the givens leave it nothing else to act on."""
    has_spectrum = not {"eigenvalues", "variance_ratio"}.isdisjoint(problem.given)
    is_rebuilt = problem["reconstruct"] and problem.data is None
    return [
        *["component_count"] * (has_spectrum and problem["variance"] is not None),
        *["new_reconstruction", "new_squared_error"] * is_rebuilt,
    ]


def check_new_pairs(problem: Problem) -> None:
    """Refuse new points that would meet too many samples."""
    if problem.new and problem.new.height * problem.sample_count > limits.NEW_PAIRS:
        raise InputError(
            "With %(samples)s samples, new takes at most %(limit)s points. Give them in parts.",
            samples=problem.sample_count,
            limit=f"{limits.NEW_PAIRS // problem.sample_count:,}",
        )


def new(sheet: Worksheet) -> object:
    return sheet.problem.new and stated(sheet.problem.new)


AXES: Steps = {
    "variance_ratio": variance_ratio,
    "axes": lambda sheet: sheet["eigenvectors"],
    "centers": lambda sheet: sheet.problem.centers,
}
COUNT: Steps = {"component_count": lambda sheet: components.count_components(sheet["kept"])}
NEW_POINTS: Steps = {
    "new": new,
    "new_prepared": prepared("new"),
    "new_points": new_points,
    "new_projection": projection_of("new_points"),
}
NEW_RECONSTRUCTION: Steps = {
    "new_reconstruction": lambda sheet: components.reconstruct(
        sheet["new_projection"], sheet["axes"], sheet.consult("kept"), *frame(sheet)
    ),
    "new_squared_error": lambda sheet: components.squared_errors(
        sheet["new"], sheet["new_reconstruction"]
    ),
}
