"""The steps of LDA's eigenproblem, Sb v = λ Sw v, whether or not Sw has an inverse."""

from collections.abc import Sequence

from stepwise.core.errors import InputError
from stepwise.core.options import Sign
from stepwise.core.steps import OnDemand
from stepwise.core.worksheet import Steps, Worksheet
from stepwise.methods.shared import eigensystem
from stepwise.numbers import ZERO, Matrix, Real
from stepwise.rules import discriminant, inversion, solving
from stepwise.rules.discriminant import Degeneracy
from stepwise.rules.effort import suits_exact
from stepwise.rules.eigenvectors import Eigenproblem, Vectors, eigenspace, normalize


def perfect(sheet: Worksheet) -> int:
    """Return how many directions separate class means with no spread within the classes."""
    return sheet.consult("degeneracy").separating_rank if sheet.has("degeneracy") else 0


def coinciding_means() -> InputError:
    return InputError("The class means coincide, so no direction separates the classes.")


def within_inverse(sheet: Worksheet) -> object:
    within = sheet["within"]
    return inversion.inverse(within) if sheet.consult("within_rank") == within.height else None


def between(sheet: Worksheet) -> object:
    if sheet["between_scatter"].is_zero():
        raise coinciding_means()
    return sheet["between_scatter"]


def degeneracy(sheet: Worksheet) -> object:
    if sheet.has("within_inverse"):
        return None
    return discriminant.singular_within(sheet["within"], sheet["between"], sheet["within_rank"])


def inverse(sheet: Worksheet) -> object:
    """Return the inverse of Sw, or its pseudo-inverse."""
    is_singular = sheet.has("within") and not sheet.has("within_inverse")
    return sheet["degeneracy"].within.pseudo_inverse if is_singular else sheet["within_inverse"]


def fisher_matrix(sheet: Worksheet) -> object:
    if sheet.has("degeneracy"):
        return None
    return discriminant.fisher_matrix(sheet["inverse"], sheet["between"])


def reduced_fisher_matrix(sheet: Worksheet) -> object:
    if not sheet.has("degeneracy") or perfect(sheet) or "fisher_matrix" in sheet.problem.given:
        return None
    return discriminant.fisher_matrix(sheet["inverse"], sheet["between"])


def eigenproblem(sheet: Worksheet) -> Eigenproblem | None:
    if perfect(sheet):
        return None
    key = "reduced_fisher_matrix" if sheet.has("reduced_fisher_matrix") else "fisher_matrix"
    matrix, sign = sheet[key], sheet.problem["sign"]
    if not {"within_inverse", "fisher_matrix"}.isdisjoint(sheet.problem.given):
        # It need not be exactly Sw⁻¹Sb, so the eigenvectors need not be orthogonal under Sw.
        if not suits_exact(matrix):
            raise InputError("A matrix of this size needs Sw and Sb themselves. Give those.")
        return Eigenproblem(matrix, sign)
    within, whitened = sheet.consult("within"), None
    if not suits_exact(within):
        whitened = _whiten(sheet["within"], sheet["between"], sheet.get("degeneracy"))
    return Eigenproblem(matrix, sign, within, None, whitened)


def _whiten(
    within: Matrix, between: Matrix, degeneracy: Degeneracy | None
) -> tuple[Matrix, Matrix]:
    """Return W, and the symmetric WᵀSbW that floating point solves in place of Sw⁻¹Sb."""
    from stepwise.numbers.floats.balance import Balance
    from stepwise.numbers.floats.spectrum import nearly_singular

    if degeneracy is None:
        whitening, symmetric = Balance(within).whiten(between)
    else:
        root = within.in_floats.spectrum.power(-0.5, degeneracy.rank)
        whitening, symmetric = root + degeneracy.within.null_projector, root @ between @ root
    if not symmetric.in_floats.spectrum.values[0]:
        raise nearly_singular()
    return whitening, symmetric


def limit(sheet: Worksheet) -> object:
    """Return the steps for the eigenvalues and eigenvectors as a ridge vanishes.

    The perfect directions come first, then those with a finite ratio, then those that separate
    nothing.
    """
    if not (count := perfect(sheet)):
        return None
    degeneracy, within, between = sheet["degeneracy"], sheet["within"], sheet["between"]
    sign: Sign = sheet.problem["sign"]
    order, useful, is_exact = within.height, between.rank(), suits_exact(within)
    unspread = degeneracy.separating if is_exact else degeneracy.separating.in_floats
    _, separating = solving.solve(Eigenproblem(unspread, sign))

    values: Sequence[Real] = ()
    vectors: Vectors = ()
    if useful > count:
        correct = discriminant.unseparated(degeneracy, between)
        matrix = correct @ degeneracy.within.pseudo_inverse @ correct.T @ between
        whitened = None
        if not matrix.is_exact:
            whitening = correct @ within.in_floats.spectrum.power(-0.5, degeneracy.rank)
            whitened = whitening, whitening.T @ between @ whitening
        values, vectors = solving.solve(Eigenproblem(matrix, sign, within, None, whitened))

    def idle_vectors() -> Vectors:
        if not is_exact:
            return OnDemand(order - useful, lambda i: between.in_floats.spectrum.vector(useful + i))
        return eigenspace(Eigenproblem(between, sign, within), ZERO, (), 1).value

    idle = normalize(idle_vectors(), sign, None, False).value if useful < order else ()
    return (
        discriminant.limit_eigenvalues(count, values[: useful - count], order),
        discriminant.limit_eigenvectors(separating[:count], vectors[: useful - count], idle),
    )


INVERSE: Steps = {
    "within_rank": lambda sheet: sheet["within"].rank(),
    "within_inverse": within_inverse,
}
DISCRIMINANTS: Steps = {
    "between": between,
    "degeneracy": degeneracy,
    "inverse": inverse,
    "fisher_matrix": fisher_matrix,
    "reduced_fisher_matrix": reduced_fisher_matrix,
    "eigenproblem": eigenproblem,
    "limit": limit,
    **eigensystem.EIGENSYSTEM,
    "eigenvalues": lambda sheet: sheet["limit"][0] if perfect(sheet) else eigensystem.roots(sheet),
    "eigenvectors": lambda sheet: (
        sheet["limit"][1] if perfect(sheet) else eigensystem.eigenvectors(sheet)
    ),
}
