"""The steps of kernel PCA."""

from typing import Any

from stepwise.core.errors import InputError
from stepwise.core.method import Recipe
from stepwise.core.problem import Problem
from stepwise.core.worksheet import Steps, Worksheet
from stepwise.methods.shared import eigensystem, reduction, samples
from stepwise.numbers import ONE, Exactness
from stepwise.numbers.surd import independent_roots
from stepwise.rules import comparison, components, kernels, solving
from stepwise.rules.effort import most_roots, suits_exact
from stepwise.rules.eigenvectors import Eigenproblem
from stepwise.rules.kernels import Kernel
from stepwise.rules.referees import Distance

_ROOT_EFFORT = 100  # far less than typed roots get, since nobody asked for these
_PARAMETERS = {
    "gamma": ("poly", "rbf"),
    "sigma": ("rbf",),
    "coef0": ("poly",),
    "degree": ("poly",),
    "normalize_kernel": ("linear", "poly"),
}


def steps(problem: Problem) -> Steps:
    is_centered, is_normalized = problem["center_kernel"], problem["normalize_kernel"]
    plain = uncentered(problem)
    new_plain = "new_normalized_kernel" if is_normalized else "new_kernel"
    matrix = "centered_kernel" if is_centered else plain
    return {
        "data": samples.data,
        "kernel": _kernel,
        "kernel_matrix": lambda sheet: _kernel_rows(sheet, "data"),
        "feature_map": _feature_map,
        **({"normalized_kernel": _normalized} if is_normalized else {}),
        "centered_kernel": lambda sheet: _centered(sheet, plain) if is_centered else None,
        "eigenproblem": lambda sheet: Eigenproblem.of(sheet[matrix], problem["sign"]),
        **eigensystem.EIGENSYSTEM,
        "variance_ratio": _variance_ratio,
        "kept": _kept,
        **reduction.COUNT,
        "dropped": reduction.dropped,
        "coefficients": lambda sheet: kernels.coefficients(
            sheet["eigenvectors"], sheet["eigenvalues"], sheet.consult("kept")
        ),
        "projection": lambda sheet: _scores(sheet, matrix),
        "score_covariance": lambda sheet: reduction.score_covariance(sheet, 1, True),
        "new": reduction.new,
        "new_kernel": lambda sheet: _kernel_rows(sheet, "new"),
        **({"new_normalized_kernel": _new_normalized} if is_normalized else {}),
        "new_centered_kernel": lambda sheet: _centered(sheet, new_plain) if is_centered else None,
        "new_projection": lambda sheet: _scores(
            sheet, "new_centered_kernel" if is_centered else new_plain
        ),
        "new_class": _new_class,
        **({"comparison": _comparison} if problem["compare"] else {}),
    }


def _kernel(sheet: Worksheet) -> Kernel:
    sheet.consult("data")
    problem = sheet.problem
    return Kernel(
        problem["kernel"], ONE * problem["gamma"], ONE * problem["coef0"], problem["degree"]
    )


def _kernel_rows(sheet: Worksheet, points: str) -> object:
    return kernels.kernel_matrix(sheet[points], sheet["data"], sheet["kernel"])


def uncentered(problem: Problem) -> str:
    return "normalized_kernel" if problem["normalize_kernel"] else "kernel_matrix"


def _normalized(sheet: Worksheet) -> object:
    matrix = sheet["kernel_matrix"]
    squares = matrix.diagonal()
    is_exact = suits_exact(matrix)
    if is_exact and matrix.exactness is not Exactness.PARAMETRIC:
        roots = independent_roots(abs(square * squares[0]).sqrt() for square in squares)
        is_exact = roots <= most_roots(matrix.height, _ROOT_EFFORT)
    is_from_data = sheet.starts("kernel_matrix") == {"data"}
    count = sheet.problem.feature_count
    most_rank = kernels.feature_count(sheet.consult("kernel"), count) if is_from_data else None
    return kernels.normalize_kernel(matrix, squares, squares, is_exact, most_rank)


def _new_normalized(sheet: Worksheet) -> object:
    points, kernel = sheet["new"], sheet["kernel"]
    own = [kernel.at_itself(points.row(at)) for at in range(points.height)]
    is_exact = sheet.consult("normalized_kernel").is_exact
    squares = sheet["kernel_matrix"].diagonal()
    return kernels.normalize_kernel(sheet["new_kernel"], own, squares, is_exact)


def _centered(sheet: Worksheet, rows: str) -> object:
    return kernels.center_kernel(sheet[rows], sheet[uncentered(sheet.problem)])


def _scores(sheet: Worksheet, rows: str) -> object:
    return components.project(sheet[rows], sheet["coefficients"], sheet.consult("kept"))


def _feature_map(sheet: Worksheet) -> object:
    data, kernel = sheet["data"], sheet["kernel"]
    is_told = sheet.problem.detail == "full" and kernels.has_small_feature_map(kernel, data.width)
    return kernels.feature_map(data, kernel) if is_told else None


def _require_usable(sheet: Worksheet) -> None:
    values, count = sheet.consult("eigenvalues"), sheet.problem["components"] or 1
    count = max(count, sheet.problem.given_sizes.get("k", 0))
    reduction.require_known(values, count)
    if not values[0] > 0:
        raise InputError(
            "The kernel matrix has no positive eigenvalue: in feature space the samples do not "
            "vary, or the kernel is not an inner product."
        )
    if count > len(values) or not values[count - 1] > 0:
        raise InputError(
            "components = %(asked)s is too many: a component needs a positive eigenvalue, and the "
            "kernel matrix has %(most)s. Ask for 1 to %(most)s.",
            asked=count,
            most=components.positive_count(values),
        )


def _variance_ratio(sheet: Worksheet) -> object:
    _require_usable(sheet)
    is_from_data = sheet.starts("eigenvalues") == {"data"}
    return reduction.variance_ratio(
        sheet, is_from_data and sheet.consult("kernel").is_inner_product
    )


def _kept(sheet: Worksheet) -> object:
    if "coefficients" not in sheet.problem.given:
        _require_usable(sheet)
    return reduction.keep(sheet)


def _new_class(sheet: Worksheet) -> object:
    def distance() -> Distance | None:
        is_plain = not sheet.problem["normalize_kernel"] and reduction.spans_the_samples(sheet)
        return sheet["kernel"].distance if is_plain else None

    return reduction.neighbor_class(sheet, distance)


def _comparison(sheet: Worksheet) -> object:
    is_whole = reduction.is_from_one_source(sheet, "projection", "kernel_matrix")
    if not is_whole or sheet.problem["normalize_kernel"]:
        return comparison.no_counterpart()
    values, vectors = sheet["eigenvalues"], sheet["eigenvectors"]
    if not sheet.problem["center_kernel"]:
        centered = kernels.center_kernel(sheet["kernel_matrix"], sheet["kernel_matrix"]).value
        values, vectors = solving.solve(Eigenproblem.of(centered, sheet.problem["sign"]))
    count = components.positive_count(values[: len(sheet["kept"])])
    if not count or values[-1] < 0:
        return comparison.no_counterpart()
    return comparison.compare_kpca(values[:count], vectors)


def _settled(options: dict[str, Any]) -> dict[str, Any]:
    """Check the kernel's parameters, and put `gamma` for `sigma`."""
    kernel = options.get("kernel", "linear")
    for name, suited in _PARAMETERS.items():
        if options.get(name, False) is not False and kernel not in suited:
            raise InputError(
                "%(name)s does not apply to the %(kernel)s kernel. "
                "Take it out, or set --kernel %(suited)s.",
                name=name,
                kernel=kernel,
                suited=suited[-1],
            )
        if name in ("gamma", "sigma") and options.get(name, 1) <= 0:
            raise InputError("%(name)s must be positive.", name=name)
    if "sigma" in options:
        options["gamma"] = 1 / (2 * options.pop("sigma") ** 2)
    return options


RECIPE = Recipe(
    steps,
    goal="eigenvalues",
    check=reduction.check_new_pairs,
    requested=reduction.requested,
    settle=_settled,
    pairs_samples=lambda *_: True,
)
