"""The Karhunen-Loève (Hotelling) transform."""

from collections.abc import Sequence

from stepwise.core.problem import Problem
from stepwise.core.steps import Worksheet, stated
from stepwise.methods import reduction, scatter
from stepwise.methods.eigen import Eigensystem, solve_eigenproblem
from stepwise.methods.reduction import Frame, Truncation
from stepwise.numbers import Matrix
from stepwise.rules import comparison, components, ranking, statistics
from stepwise.rules.classes import Matrices
from stepwise.rules.eigenvectors import Eigenproblem
from stepwise.rules.referees import euclidean


def klt(sheet: Worksheet, problem: Problem) -> None:
    data = None if problem.data is None else reduction.state_data(sheet, problem)
    frame, centered, means = Frame(), None, None
    if data is not None and (problem.matrix == "covariance" or problem.centers):
        mean = sheet.apply("mean", statistics.mean(data))
        centered = sheet.apply("centered", statistics.center(data, mean))
        frame = Frame(mean if problem.centers else None)

    if problem.matrix == "within":
        means, matrix = scatter.find_means_and_within(sheet, problem, data, "prior")
    elif data is None:
        matrix = sheet.apply(problem.matrix, stated(getattr(problem.given, problem.matrix)))
    else:
        samples = centered if problem.matrix == "covariance" else data
        assert samples is not None
        matrix = sheet.apply(problem.matrix, statistics.covariance(samples, problem.divisor_value))
    reduction.require_spread(matrix)
    reduction.require_at_most(matrix.height, problem)

    system = solve_eigenproblem(sheet, Eigenproblem.of(matrix, problem.sign))
    points = centered if problem.centers else data
    sheet.show("transform", ranking.transform_matrix(system.vectors, points))
    kept = _rank_axes(sheet, problem, data, means, matrix, system)

    if data is not None and points is not None:
        _truncate(sheet, problem, data, points, frame, system, kept)
    elif problem.matrix != "within":
        dropped = system.dropped(kept)
        sheet.apply("mean_squared_error", components.expected_error(dropped))
    if data is None and problem.new is not None:
        reduction.project_new(sheet, problem, frame, system.vectors, kept)
    if problem.compare:
        _compare(sheet, problem, centered, system, len(kept))


def _rank_axes(
    sheet: Worksheet,
    problem: Problem,
    data: Matrix | None,
    means: Matrices | None,
    matrix: Matrix,
    system: Eigensystem,
) -> Sequence[int]:
    shares = sheet.apply("variance_ratio", components.shares(system.values, matrix))
    if problem.rank == "largest":
        return reduction.choose_components(sheet, problem, shares, lambda: matrix.height)
    criterion = system.values
    if problem.rank == "separability":
        if problem.matrix != "within":
            means, _ = scatter.find_means(sheet, problem, data)
        between = scatter.find_between(sheet, problem, means, "prior")
        step = ranking.separability(system.vectors, system.values, between, matrix)
        criterion = sheet.apply("separability", step)
    count = problem.components or matrix.height
    return sheet.apply("kept", ranking.keep_ranked(criterion, problem.rank == "smallest", count))


def _truncate(
    sheet: Worksheet,
    problem: Problem,
    data: Matrix,
    points: Matrix,
    frame: Frame,
    system: Eigensystem,
    kept: Sequence[int],
) -> None:
    scores = sheet.apply("projection", components.project(points, system.vectors, kept))
    # The eigenvalues are the mean squares of the scores only if the matrix came from these points.
    measured = problem.matrix == ("covariance" if problem.centers else "autocorrelation")
    divisor = problem.divisor_value
    if measured or problem.matrix == "covariance":
        check = components.score_covariance(scores, system.values, kept, divisor, measured)
        sheet.show("score_covariance", check)
    Truncation(data, frame, system, kept, scores, divisor, measured).reconstruct(sheet)
    if problem.new is not None:
        new_scores = reduction.project_new(sheet, problem, frame, system.vectors, kept)
        # Samples can differ along an axis with no spread within the classes.
        spans = len(kept) == data.width or (
            problem.matrix != "within" and system.is_spanned_by(kept)
        )
        reduction.find_neighbors(sheet, problem, scores, new_scores, euclidean() if spans else None)


def _compare(
    sheet: Worksheet, problem: Problem, centered: Matrix | None, system: Eigensystem, count: int
) -> None:
    if centered is None or problem.matrix != "covariance":
        sheet.show("comparison", comparison.no_counterpart())
    else:
        values, axes, divisor = system.values[:count], system.vectors[:count], problem.divisor_value
        sheet.show("comparison", comparison.compare_pca(values, axes, centered, divisor, False))
