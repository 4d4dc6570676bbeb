"""Fisher's criterion, its best direction, and the threshold between two classes."""

from collections.abc import Sequence
from typing import NamedTuple

from stepwise.core.steps import OnDemand, Worked, rule
from stepwise.numbers import UNBOUNDED, ZERO, Matrix, Real, confirmed
from stepwise.rules.classes import Matrices, weighted_sum
from stepwise.rules.effort import suits_exact
from stepwise.rules.eigenvectors import Vectors, inner_product
from stepwise.rules.inversion import Split, split
from stepwise.rules.statistics import in_floats_beyond_exact


@rule
def add_ridge(within: Matrix, ridge: Real) -> Worked[Matrix]:
    return Worked(within + Matrix.identity(within.height) * ridge)


@rule
def fisher_matrix(inverse: Matrix, between: Matrix) -> Worked[Matrix]:
    return Worked(inverse @ between)


@rule
def fisher_direction(inverse: Matrix, means: Matrices) -> Worked[Matrix]:
    difference = means[0] - means[1]
    return Worked(inverse @ difference, difference=difference)


@rule
def fisher_criterion(
    vector: Matrix, between: Matrix, within: Matrix, eigenvalue: Real | None
) -> Worked[Real]:
    """Evaluate the criterion at a vector, and confirm that it equals any `eigenvalue` given."""
    above, below = inner_product(vector, vector, between), inner_product(vector, vector, within)
    ratio = above / below
    return Worked(
        ratio if eigenvalue is None else confirmed(ratio, eigenvalue), above=above, below=below
    )


@rule
def threshold(
    direction: Matrix, means: Matrices, weights: Sequence[Real], sides: Sequence[str]
) -> Worked[Real]:
    return Worked(
        direction.dot(weighted_sum(weights, means)),
        projected=lambda: [direction.dot(mean) for mean in means],
    )


# Where the within-class scatter is singular, the answer is the limit of a vanishing ridge.


class Degeneracy(NamedTuple):
    """The directions with no spread within the classes, and the means' scatter along them."""

    within: Split
    rank: int
    separating: Matrix  # the between-class scatter, along those directions only
    separating_rank: int


@rule
def singular_within(within: Matrix, between: Matrix, rank: int) -> Worked[Degeneracy]:
    parts = split(within, rank, suits_exact(within))
    separating = parts.null_projector @ between @ parts.null_projector
    return Worked(
        Degeneracy(parts, rank, separating, (within + between).rank() - rank),
        null_space=lambda: (
            in_floats_beyond_exact(within, within.height).is_exact and within.null_space()
        ),
    )


def unseparated(degeneracy: Degeneracy, between: Matrix) -> Matrix:
    """Return the matrix that removes from a direction what the perfect directions separate."""
    is_exact = degeneracy.within.pseudo_inverse.is_exact
    parts = split(degeneracy.separating, degeneracy.separating_rank, is_exact)
    return Matrix.identity(between.height) - parts.pseudo_inverse @ between


@rule
def limit_eigenvalues(perfect: int, finite: Sequence[Real], order: int) -> Worked[Sequence[Real]]:
    return Worked(
        (UNBOUNDED,) * perfect + tuple(finite) + (ZERO,) * (order - perfect - len(finite))
    )


@rule
def limit_eigenvectors(perfect: Vectors, finite: Vectors, idle: Vectors) -> Worked[Vectors]:
    useful = [*perfect, *finite]
    return Worked(
        OnDemand(
            len(useful) + len(idle),
            lambda i: useful[i] if i < len(useful) else idle[i - len(useful)],
        )
    )


@rule
def limit_direction(degeneracy: Degeneracy, means: Matrices) -> Worked[Matrix]:
    difference = means[0] - means[1]
    parts = degeneracy.within
    operator = parts.null_projector if degeneracy.separating_rank else parts.pseudo_inverse
    vector = operator @ difference
    return Worked(vector / vector.sum_of_squares().sqrt(), difference=difference, vector=vector)
