"""LDA's eigenproblem, Sb v = λ Sw v, whether or not Sw has an inverse."""

from collections.abc import Sequence
from typing import NamedTuple

from stepwise.core.errors import InputError
from stepwise.core.problem import Problem, Sign
from stepwise.core.steps import OnDemand, Worksheet
from stepwise.methods import scatter
from stepwise.methods.eigen import Eigensystem, solve_eigenproblem
from stepwise.numbers import ZERO, Matrix, Real
from stepwise.rules import discriminant, inversion
from stepwise.rules.classes import Matrices
from stepwise.rules.components import positive_count
from stepwise.rules.discriminant import Degeneracy
from stepwise.rules.effort import suits_exact
from stepwise.rules.eigenvectors import Eigenproblem, Vectors, eigenspace, inner_product, normalize


class Discriminants(NamedTuple):
    within: Matrix
    between: Matrix
    inverse: Matrix  # the pseudo-inverse, where `within` is singular
    matrix: Matrix | None  # inverse·between, unless a direction separates perfectly
    values: Sequence[Real]
    vectors: Vectors
    degeneracy: Degeneracy | None = None

    @property
    def perfect(self) -> int:
        """How many directions separate class means with no spread within the classes."""
        return self.degeneracy.separating_rank if self.degeneracy else 0

    def metric_of_first(self, count: int) -> Matrix:
        """The bounded part of the squared distance on the first `count` scaled axes."""
        metric = self.inverse
        for axis in self.vectors[count : positive_count(self.values)]:
            metric -= axis.row_products() / inner_product(axis, axis, self.within)
        return metric


def find_discriminants(
    sheet: Worksheet, problem: Problem, means: Matrices | None, within: Matrix
) -> Discriminants:
    order, rank = within.height, within.rank()
    if rank == order:
        inverse = sheet.apply("within_inverse", inversion.inverse(within))
    between = scatter.find_between(sheet, problem, means, problem.between_convention)
    if between.is_zero():
        raise InputError("The class means coincide, so no direction separates the classes.")

    degeneracy, key = None, "fisher_matrix"
    if rank < order:
        degeneracy = sheet.apply("degeneracy", discriminant.singular_within(within, between, rank))
        inverse, key = degeneracy.within.pseudo_inverse, "reduced_fisher_matrix"
        if degeneracy.separating_rank:
            system = _in_the_limit(sheet, degeneracy, within, between, problem.sign)
            return Discriminants(
                within, between, inverse, None, system.values, system.vectors, degeneracy
            )
    matrix = sheet.apply(key, discriminant.fisher_matrix(inverse, between))

    whitened = _whiten(within, between, degeneracy) if not suits_exact(within) else None
    system = solve_eigenproblem(sheet, Eigenproblem(matrix, problem.sign, within, None, whitened))
    return Discriminants(
        within, between, inverse, matrix, system.values, system.vectors, degeneracy
    )


def _whiten(
    within: Matrix, between: Matrix, degeneracy: Degeneracy | None
) -> tuple[Matrix, Matrix]:
    """W, and the symmetric WᵀSbW that floating point solves in place of Sw⁻¹Sb."""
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


def _in_the_limit(
    sheet: Worksheet, degeneracy: Degeneracy, within: Matrix, between: Matrix, sign: Sign
) -> Eigensystem:
    """The perfect directions, then those with a finite ratio, then those that separate nothing."""
    order, scratch = within.height, Worksheet()
    perfect, useful = degeneracy.separating_rank, between.rank()
    is_exact = suits_exact(within)
    unspread = degeneracy.separating if is_exact else degeneracy.separating.in_floats
    separating = solve_eigenproblem(scratch, Eigenproblem(unspread, sign))

    finite = Eigensystem((), ())
    if useful > perfect:
        correct = discriminant.unseparated(degeneracy, between)
        matrix = correct @ degeneracy.within.pseudo_inverse @ correct.T @ between
        whitened = None
        if not matrix.is_exact:
            whitening = correct @ within.in_floats.spectrum.power(-0.5, degeneracy.rank)
            whitened = whitening, whitening.T @ between @ whitening
        finite = solve_eigenproblem(scratch, Eigenproblem(matrix, sign, within, None, whitened))

    def idle_vectors() -> Vectors:
        if not is_exact:
            return OnDemand(order - useful, lambda i: between.in_floats.spectrum.vector(useful + i))
        return eigenspace(Eigenproblem(between, sign, within), ZERO, (), 1).value

    idle = normalize(idle_vectors(), sign, None, False).value if useful < order else ()
    values = discriminant.limit_eigenvalues(perfect, finite.values[: useful - perfect], order)
    vectors = discriminant.limit_eigenvectors(
        separating.vectors[:perfect], finite.vectors[: useful - perfect], idle
    )
    return Eigensystem(sheet.apply("eigenvalues", values), sheet.apply("eigenvectors", vectors))
