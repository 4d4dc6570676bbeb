"""The other ways to the principal axes: the Gram matrix and the singular value decomposition."""

from collections.abc import Sequence

from stepwise.core.options import Sign
from stepwise.core.steps import Worked, for_each, rule
from stepwise.numbers import Matrix, Real
from stepwise.rules.components import positive_count, undecided_count
from stepwise.rules.eigenvectors import Vectors, repeats, standard_basis
from stepwise.rules.statistics import in_floats_beyond_exact


@rule
def gram(samples: Matrix) -> Worked[Matrix]:
    return Worked(in_floats_beyond_exact(samples, samples.height).row_products())


@rule
def divided_gram(gram: Matrix, divisor: int) -> Worked[Matrix]:
    return Worked(gram / divisor)


@rule
def nonzero_eigenvalues(eigenvalues: Sequence[Real]) -> Worked[Sequence[Real]]:
    return Worked(
        eigenvalues[: positive_count(eigenvalues)], undecided=undecided_count(eigenvalues)
    )


@rule
def lift(
    samples: Matrix, vectors: Vectors, eigenvalues: Sequence[Real], sign: Sign
) -> Worked[Vectors]:
    """Map Gram eigenvectors to feature space, in the basis that the covariance route gives."""
    lifted = for_each(in_floats_beyond_exact(samples, samples.height).T.__matmul__, vectors)
    groups = repeats(eigenvalues)
    spaces = for_each(lambda group: standard_basis([lifted[i] for i in group], None, sign), groups)
    places = [(space, i) for space, group in enumerate(groups) for i in range(len(group))]
    return Worked(
        for_each(lambda place: spaces[place[0]][place[1]], places),
        lifted=lifted,
        repeated=[len(groups[space]) > 1 for space, _ in places],
    )


@rule
def singular_values(eigenvalues: Sequence[Real], divisor: int) -> Worked[Sequence[Real]]:
    positive = eigenvalues[: positive_count(eigenvalues)]
    return Worked(tuple((eigenvalue * divisor).sqrt() for eigenvalue in positive))


@rule
def singular_vectors(
    samples: Matrix, axes: Vectors, singular_values: Sequence[Real]
) -> Worked[Vectors]:
    """Find the singular vectors on the samples' side. The axes are those on the other side."""
    return Worked(for_each(lambda axis, value: samples @ axis / value, axes, singular_values))
