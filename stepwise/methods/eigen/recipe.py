"""The steps for a bare matrix."""

from stepwise.core.errors import InputError
from stepwise.core.method import Recipe
from stepwise.core.worksheet import Worksheet
from stepwise.methods.shared import eigensystem, samples
from stepwise.rules.effort import suits_exact
from stepwise.rules.eigenvectors import Eigenproblem


def _eigenproblem(sheet: Worksheet) -> Eigenproblem:
    matrix = sheet["matrix"]
    if not suits_exact(matrix) and not matrix.is_symmetric():
        raise InputError(
            "The entries are too long for a matrix of order %(order)s that is not symmetric. "
            "Round them.",
            order=matrix.height,
        )
    return Eigenproblem.of(matrix, sheet.problem["sign"])


RECIPE = Recipe(
    lambda _: {"matrix": samples.data, "eigenproblem": _eigenproblem, **eigensystem.EIGENSYSTEM}
)
