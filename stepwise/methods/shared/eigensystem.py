"""The steps that solve the `eigenproblem`, which a recipe defines before them."""

from collections.abc import Callable, Sequence
from typing import Any

from stepwise.core.errors import InputError
from stepwise.core.steps import Step
from stepwise.core.worksheet import Steps, Worksheet
from stepwise.numbers import Real
from stepwise.rules import eigenvalues, solving
from stepwise.rules.eigenvectors import Eigenproblem, normalize
from stepwise.rules.numerical import numerical_eigenvalues


def eigenproblem_of(key: str) -> Callable[[Worksheet], Eigenproblem]:
    """Return the definition of the eigenproblem of a matrix of second moments."""

    def eigenproblem(sheet: Worksheet) -> Eigenproblem:
        if (matrix := sheet[key]).is_zero():
            raise no_spread()
        return Eigenproblem.of(matrix, sheet.problem["sign"])

    return eigenproblem


def no_spread() -> InputError:
    return InputError("The samples do not vary at all, so they have no principal axes.")


def characteristic_polynomial(sheet: Worksheet) -> object:
    problem = sheet["eigenproblem"]
    if not problem.is_exact:
        return None
    return eigenvalues.characteristic_polynomial(problem.matrix, problem.scales)


def roots(sheet: Worksheet) -> Step[Sequence[Real]]:
    if not sheet.has("characteristic_polynomial"):
        return numerical_eigenvalues(sheet["eigenproblem"])
    polynomial = sheet["characteristic_polynomial"]
    if "characteristic_polynomial" in sheet.problem.given:
        return eigenvalues.eigenvalues(polynomial, None, None)
    problem = sheet["eigenproblem"]
    return eigenvalues.eigenvalues(polynomial, problem.matrix, problem.scales)


def are_true_roots(sheet: Worksheet) -> bool:
    """Whether the eigenvalues are the matrix's own. Given ones may be rounded."""
    return {"eigenvalues", "characteristic_polynomial"}.isdisjoint(sheet.problem.given)


def true_eigenvalues(sheet: Worksheet) -> Sequence[Real]:
    problem = sheet["eigenproblem"]
    found: Sequence[Real] = sheet["eigenvalues"]
    return found if are_true_roots(sheet) else solving.eigenvalues_of(problem)[: len(found)]


def raw_eigenvectors(sheet: Worksheet) -> Step[Any]:
    return solving.eigenvectors_of(sheet["eigenproblem"], true_eigenvalues(sheet))


def eigenvectors(sheet: Worksheet) -> Step[Any]:
    vectors, sign = sheet["raw_eigenvectors"], sheet.problem["sign"]
    if "raw_eigenvectors" in sheet.problem.given:
        return normalize(vectors, sign, None, False)
    return solving.normalized(vectors, sheet.consult("eigenproblem"))


EIGENSYSTEM: Steps = {
    "characteristic_polynomial": characteristic_polynomial,
    "eigenvalues": roots,
    "raw_eigenvectors": raw_eigenvectors,
    "eigenvectors": eigenvectors,
}
