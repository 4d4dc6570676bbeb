"""The steps of the singular value decomposition."""

from collections.abc import Sequence

from stepwise.core.errors import InputError
from stepwise.core.method import Recipe
from stepwise.core.problem import Problem
from stepwise.core.steps import for_each
from stepwise.core.worksheet import Steps, Worksheet
from stepwise.methods.shared import eigensystem, reduction, samples
from stepwise.methods.svd import rules
from stepwise.numbers import Real
from stepwise.numbers.decimals import undetermined
from stepwise.rules.components import positive_count, undecided_count
from stepwise.rules.eigenvectors import Eigenproblem, Vectors, normalize

_SIDES = ("right_vectors", "left_vectors")


def steps(problem: Problem) -> Steps:
    near, far = _SIDES[::-1] if problem.pairs_samples else _SIDES
    return {
        "matrix": samples.data,
        "normal_matrix": lambda sheet: rules.normal_matrix(sheet["matrix"]),
        "eigenproblem": lambda sheet: Eigenproblem.of(sheet["normal_matrix"], problem["sign"]),
        "characteristic_polynomial": eigensystem.characteristic_polynomial,
        "eigenvalues": eigensystem.roots,
        "singular_values": _singular_values,
        "raw_eigenvectors": eigensystem.raw_eigenvectors,
        "eigenvectors": _eigenvectors,
        near: lambda sheet: rules.own_side(sheet["eigenvectors"]),
        far: lambda sheet: rules.other_side(
            rules.upright(sheet["matrix"]), sheet[near], sheet["singular_values"], problem["sign"]
        ),
        "decomposition": lambda sheet: rules.decomposition(*_factors(sheet)),
        "approximation": _approximation,
        "approximation_error": _approximation_error,
        "pseudoinverse": _pseudoinverse,
    }


def _singular_values(sheet: Worksheet) -> object:
    if "eigenvalues" in sheet.problem.given and sheet["eigenvalues"][-1] < 0:
        raise InputError("The eigenvalues of this method cannot be negative. Check what is given.")
    return rules.roots_of_eigenvalues(sheet["eigenvalues"])


def _eigenvectors(sheet: Worksheet) -> object:
    """Those of AAᵀ are turned so that their images, the right vectors, follow the sign rule."""
    if not sheet.problem.pairs_samples or not sheet.has("matrix") or not sheet.has("eigenvalues"):
        return eigensystem.eigenvectors(sheet)
    vectors, rank = sheet["raw_eigenvectors"], positive_count(sheet.consult("eigenvalues"))
    images = for_each(sheet.consult("matrix").T.__matmul__, vectors[:rank])
    are_orthogonal = "raw_eigenvectors" not in sheet.problem.given
    return normalize(vectors, sheet.problem["sign"], None, are_orthogonal, images)


def _factors(sheet: Worksheet) -> tuple[Vectors, Sequence[Real], Vectors]:
    return sheet["left_vectors"], sheet["singular_values"], sheet["right_vectors"]


def _count(sheet: Worksheet) -> int:
    """Return how many terms the approximation has: as many as are asked for, up to the rank."""
    rank = positive_count(sheet.consult("singular_values"))
    return min(sheet.problem["components"] or rank, rank)


def _has_every_value(sheet: Worksheet) -> bool:
    """Return False where only the leading singular values are given."""
    return len(sheet.consult("singular_values")) >= sheet.problem.order


def _has_vectors(sheet: Worksheet, count: int) -> bool:
    return all(len(sheet.consult(side)) >= count for side in _SIDES)


def _approximation(sheet: Worksheet) -> object:
    count = _count(sheet)
    if not _has_vectors(sheet, count):
        return None
    is_whole = count == positive_count(sheet.consult("singular_values")) and sheet.has("matrix")
    whole = sheet.consult("matrix") if is_whole else None
    return rules.approximation(*_factors(sheet), count, whole)


def _approximation_error(sheet: Worksheet) -> object:
    values, count = sheet["singular_values"], _count(sheet)
    return rules.approximation_error(values, count) if _has_every_value(sheet) else None


def _pseudoinverse(sheet: Worksheet) -> object:
    values = sheet["singular_values"]
    if undecided_count(values):
        raise undetermined()
    if not _has_every_value(sheet) or not _has_vectors(sheet, positive_count(values)):
        return None
    matrix = sheet.consult("matrix") if sheet.has("matrix") else None
    return rules.pseudoinverse(*_factors(sheet), matrix)


def _left_out(problem: Problem) -> list[str]:
    is_full = problem.detail == "full"
    return [
        *["approximation", "approximation_error"] * (not problem["components"]),
        *["pseudoinverse"] * (not problem["pseudoinverse"] and not is_full),
    ]


def _check(problem: Problem) -> None:
    values = problem.given.get("singular_values", ())
    if values and values[-1] < 0:
        raise InputError("A singular value cannot be negative. Check what is given.")
    most = min(filter(None, (problem.order, len(values))), default=0)
    if most and (problem["components"] or 0) > most:
        raise reduction.too_many_components(problem["components"], most)


RECIPE = Recipe(
    steps,
    goal="singular_values",
    left_out=_left_out,
    check=_check,
    pairs_samples=lambda _, height, width: 0 < height < width,
)
