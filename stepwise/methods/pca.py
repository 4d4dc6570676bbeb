"""Principal component analysis."""

from collections.abc import Sequence

from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.steps import Worksheet, stated
from stepwise.methods import reduction
from stepwise.methods.eigen import (
    Eigensystem,
    find_eigenvalues,
    find_eigenvectors,
    solve_eigenproblem,
)
from stepwise.methods.reduction import Frame, Truncation
from stepwise.numbers import Exactness, Matrix, Real
from stepwise.rules import comparison, components, routes, statistics
from stepwise.rules.eigenvectors import Eigenproblem, normalize
from stepwise.rules.referees import euclidean


def pca(sheet: Worksheet, problem: Problem) -> None:
    if problem.data is None:
        return _from_given(sheet, problem)

    data, divisor = reduction.state_data(sheet, problem), problem.divisor_value
    mean = sheet.apply("mean", statistics.mean(data))
    centered = samples = sheet.apply("centered", statistics.center(data, mean))
    deviations = None
    if problem.standardize:
        if not problem.solves_gram:
            covariance = statistics.covariance(centered, divisor)
            sheet.extra(lambda extra: extra.apply("covariance", covariance), shown=False)
        names = problem.feature_names
        deviations = sheet.apply("deviations", statistics.deviations(centered, divisor, names))
        samples = sheet.apply("standardized", statistics.standardize(centered, deviations))

    if problem.solves_gram:
        matrix, system = _through_gram(sheet, problem, samples)
    else:
        key = "correlation" if problem.standardize else "covariance"
        matrix = sheet.apply(key, statistics.covariance(samples, divisor))
        system = _axes_of(sheet, problem, matrix, deviations)
    if problem.route == "svd":
        values = sheet.apply("singular_values", routes.singular_values(system.values, divisor))
        sheet.apply("singular_vectors", routes.singular_vectors(samples, system.vectors, values))

    kept = _choose(sheet, problem, matrix, system)
    frame = Frame(mean if problem.centers else None, deviations)
    points = samples if problem.centers else frame.prepare(sheet, "prepared", data)
    scores = sheet.apply("projection", components.project(points, system.vectors, kept))
    check = components.score_covariance(scores, system.values, kept, divisor, problem.centers)
    sheet.show("score_covariance", check)

    _offer_loadings(sheet, problem, system, kept)
    truncation = Truncation(data, frame, system, kept, scores, divisor, problem.centers)
    sheet.extra(truncation.reconstruct, shown=problem.reconstruct or problem.detail == "full")
    if problem.new is not None:
        new_scores = reduction.project_new(sheet, problem, frame, system.vectors, kept)
        distance = euclidean(deviations) if system.is_spanned_by(kept) else None
        reduction.find_neighbors(sheet, problem, scores, new_scores, distance)
    if problem.compare:
        values, axes = system.values[: len(kept)], system.vectors[: len(kept)]
        step = comparison.compare_pca(values, axes, samples, divisor, problem.standardize)
        sheet.show("comparison", step)
    return None


def _from_given(sheet: Worksheet, problem: Problem) -> None:
    key = "covariance" if problem.given.correlation is None else "correlation"
    matrix, deviations = sheet.apply(key, stated(getattr(problem.given, key))), None
    if problem.standardize and key == "covariance":
        deviations = sheet.apply("deviations", statistics.diagonal_deviations(matrix))
        matrix = sheet.apply("correlation", statistics.correlation(matrix, deviations))
    system = _axes_of(sheet, problem, matrix, deviations)
    kept = _choose(sheet, problem, matrix, system)
    _offer_loadings(sheet, problem, system, kept)
    if not problem.standardize:
        error = components.expected_error(system.dropped(kept))
        sheet.extra(lambda s: s.apply("mean_squared_error", error), shown=problem.reconstruct)
    if problem.compare:
        sheet.show("comparison", comparison.no_counterpart())


def _axes_of(
    sheet: Worksheet, problem: Problem, matrix: Matrix, deviations: Sequence[Real] | None
) -> Eigensystem:
    reduction.require_spread(matrix)
    reduction.require_at_most(matrix.height, problem)
    scales = deviations if matrix.exactness is Exactness.RADICAL else None
    return solve_eigenproblem(sheet, Eigenproblem.of(matrix, problem.sign, scales))


def _through_gram(
    sheet: Worksheet, problem: Problem, samples: Matrix
) -> tuple[Matrix, Eigensystem]:
    gram = sheet.apply("gram", routes.gram(samples))
    reduction.require_spread(gram)
    divided = sheet.apply("divided_gram", routes.divided_gram(gram, problem.divisor_value))
    small = Eigenproblem.of(divided, problem.sign)
    every_value = find_eigenvalues(sheet, small, "gram_eigenvalues")
    values = sheet.apply("eigenvalues", routes.nonzero_eigenvalues(every_value))
    reduction.require_known(every_value, problem.components or 1)
    if (problem.components or 0) > len(values):
        raise InputError(
            "components = %(asked)s is too many: the samples vary along %(most)s, and the Gram "
            "matrix gives no other axes. Ask for 1 to %(most)s.",
            asked=problem.components,
            most=len(values),
        )
    small_vectors = find_eigenvectors(sheet, small, values, "gram_eigenvectors")
    raw = sheet.apply("raw_eigenvectors", routes.lift(samples, small_vectors, values, problem.sign))
    vectors = sheet.apply("eigenvectors", normalize(raw, problem.sign, None, orthogonal=True))
    rest = every_value[len(values) :]
    return divided, Eigensystem(
        values, vectors, [value for value in rest if value.known_sign() is None]
    )


def _choose(
    sheet: Worksheet, problem: Problem, matrix: Matrix, system: Eigensystem
) -> Sequence[int]:
    shares = sheet.apply("variance_ratio", components.shares(system.values, matrix))
    return reduction.choose_components(
        sheet, problem, shares, lambda: components.positive_count(system.values)
    )


def _offer_loadings(
    sheet: Worksheet, problem: Problem, system: Eigensystem, kept: Sequence[int]
) -> None:
    step = components.loadings(system.vectors, system.values, kept)
    shown = problem.loadings or problem.detail == "full"
    sheet.extra(lambda extra: extra.apply("loadings", step), shown=shown)
