"""Kernel principal component analysis."""

from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.steps import Worksheet, stated
from stepwise.methods import reduction
from stepwise.methods.eigen import Eigensystem, solve_eigenproblem
from stepwise.numbers import Matrix
from stepwise.rules import comparison, components, kernels
from stepwise.rules.eigenvectors import Eigenproblem
from stepwise.rules.kernels import Kernel


def kpca(sheet: Worksheet, problem: Problem) -> None:
    kernel = Kernel(problem.kernel, problem.gamma, problem.coef0, problem.degree)
    if problem.given.kernel_matrix is not None:
        matrix = uncentered = sheet.apply("kernel_matrix", stated(problem.given.kernel_matrix))
    else:
        assert problem.data is not None
        data = sheet.apply("data", stated(problem.data))
        matrix = uncentered = sheet.apply(
            "kernel_matrix", kernels.kernel_matrix(data, data, kernel)
        )
        if problem.detail == "full" and kernels.has_small_feature_map(kernel, data.width):
            sheet.show("feature_map", kernels.feature_map(data, kernel))
    if problem.center_kernel:
        matrix = sheet.apply("centered_kernel", kernels.center_kernel(uncentered, uncentered))

    system = solve_eigenproblem(sheet, Eigenproblem.of(matrix, problem.sign))
    _require_usable(problem, system)
    semidefinite = problem.given.kernel_matrix is None and kernel.is_inner_product
    shares = sheet.apply("variance_ratio", components.shares(system.values, matrix, semidefinite))
    kept = reduction.choose_components(
        sheet, problem, shares, lambda: components.positive_count(system.values)
    )
    weights = sheet.apply("coefficients", kernels.coefficients(system.vectors, system.values, kept))
    scores = sheet.apply("projection", components.project(matrix, weights, kept))
    sheet.show(
        "score_covariance", components.score_covariance(scores, system.values, kept, 1, True)
    )

    if problem.new is not None:
        new = sheet.apply("new", stated(problem.new))
        rows = sheet.apply("new_kernel", kernels.kernel_matrix(new, data, kernel))
        if problem.center_kernel:
            rows = sheet.apply("new_centered_kernel", kernels.center_kernel(rows, uncentered))
        new_scores = sheet.apply("new_projection", components.project(rows, weights, kept))
        distance = kernel.distance if system.is_spanned_by(kept) else None
        reduction.find_neighbors(sheet, problem, scores, new_scores, distance)
    if problem.compare:
        _compare(sheet, problem, uncentered, system, len(kept))


def _require_usable(problem: Problem, system: Eigensystem) -> None:
    count = problem.components or 1
    reduction.require_known(system.values, count)
    if not system.values[0] > 0:
        raise InputError(
            "The kernel matrix has no positive eigenvalue: in feature space the samples do not "
            "vary, or the kernel is not an inner product."
        )
    if count > len(system.values) or not system.values[count - 1] > 0:
        raise InputError(
            "components = %(asked)s is too many: a component needs a positive eigenvalue, and the "
            "kernel matrix has %(most)s. Ask for 1 to %(most)s.",
            asked=problem.components,
            most=components.positive_count(system.values),
        )


def _compare(
    sheet: Worksheet, problem: Problem, uncentered: Matrix, system: Eigensystem, count: int
) -> None:
    if not problem.center_kernel:
        centered = kernels.center_kernel(uncentered, uncentered).value
        system = solve_eigenproblem(Worksheet(), Eigenproblem.of(centered, problem.sign))
    count = components.positive_count(system.values[:count])
    if not count or system.values[-1] < 0:
        sheet.show("comparison", comparison.no_counterpart())
    else:
        sheet.show("comparison", comparison.compare_kpca(system.values[:count], system.vectors))
