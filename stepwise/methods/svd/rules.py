"""From the eigenvectors of AᵀA or AAᵀ to the decomposition, and what is built on it."""

from collections.abc import Sequence
from itertools import starmap

from stepwise.core.options import Sign
from stepwise.core.steps import OnDemand, Step, Worked, for_each, rule
from stepwise.numbers import ZERO, Exactness, Matrix, Real, confirmed, dot
from stepwise.rules import LARGEST_EXACT_ORDER, LARGEST_HAND_ORDER
from stepwise.rules.components import positive_count
from stepwise.rules.eigenvectors import Vectors, gram_schmidt, tidy, unit_vector
from stepwise.rules.statistics import in_floats_beyond_exact


def is_wide(matrix: Matrix) -> bool:
    return matrix.height < matrix.width


def upright(matrix: Matrix) -> Matrix:
    """Return the matrix or its transpose, whichever has no more columns than rows."""
    return matrix.T if is_wide(matrix) else matrix


@rule
def normal_matrix(factor: Matrix) -> Worked[Matrix]:
    tall = upright(factor)
    return Worked(in_floats_beyond_exact(tall, tall.width).column_products())


@rule
def roots_of_eigenvalues(eigenvalues: Sequence[Real]) -> Worked[Sequence[Real]]:
    return Worked(tuple(value.sqrt() for value in eigenvalues))


@rule
def own_side(vectors: Vectors) -> Worked[Vectors]:
    """The unit eigenvectors are the singular vectors of the shorter side."""
    return Worked(for_each(lambda vector: vector, vectors))


@rule
def other_side(
    matrix: Matrix, vectors: Vectors, values: Sequence[Real], sign: Sign
) -> Worked[Vectors]:
    """Map the singular vectors across by `matrix`, and complete the images to a basis."""
    rank = min(positive_count(values), len(vectors))
    images = for_each(matrix.__matmul__, vectors[:rank])
    rest = completion(matrix.T, sign, rank)

    def vector(index: int) -> Matrix:
        return images[index] / values[index] if index < rank else rest.value[index - rank]

    # Where only the leading vectors are at hand, their images stay without a completion.
    has_all = len(vectors) == len(values) == matrix.width
    is_spanned = rank == matrix.width or (matrix.rank() == rank if matrix.is_exact else has_all)
    is_short = is_spanned and rank < matrix.height
    return Worked(
        OnDemand(matrix.height if is_short else rank, vector),
        rank=rank,
        images=images if matrix.height <= LARGEST_HAND_ORDER else [],
        rest=rest if is_short and matrix.height <= LARGEST_HAND_ORDER else None,
    )


@rule
def completion(matrix: Matrix, sign: Sign, rank: int) -> Worked[Vectors]:
    """Find an orthonormal basis of the solutions of matrix·x = 0."""
    if matrix.width > LARGEST_EXACT_ORDER or not matrix.is_exact:
        spectrum = matrix.in_floats.column_products().in_floats.spectrum
        vectors: Vectors = for_each(spectrum.vector, range(rank, matrix.width))
        return Worked(for_each(lambda vector: unit_vector(vector, sign).value, vectors))
    basis = [tidy(vector, sign) for vector in matrix.null_space()]
    orthogonalized = gram_schmidt(basis, None, sign, rank + 1)
    each: Sequence[Step[Matrix]] = for_each(lambda x: unit_vector(x, sign), orthogonalized.value)
    return Worked(
        for_each(lambda step: step.value, each),
        elimination=lambda: matrix.elimination,
        basis=basis,
        orthogonalized=orthogonalized,
        each=each,
    )


@rule
def decomposition(left: Vectors, values: Sequence[Real], right: Vectors) -> Worked[Matrix]:
    """Gather the factors of UΣVᵀ. Its value is Σ."""
    rank = min(positive_count(values), len(left), len(right))
    is_small = max(left[0].height, right[0].height) <= LARGEST_HAND_ORDER
    is_whole = all(len(side) == side[0].height for side in (left, right))
    shape = range(len(left) if is_small else 1), range(len(right) if is_small else 1)
    return Worked(
        Matrix.of(
            [values[i] if i == j and i < len(values) else ZERO for j in shape[1]] for i in shape[0]
        ),
        rank=rank,
        is_small=is_small,
        left_factor=lambda: Matrix.stack(left).T if is_small and is_whole else None,
        right_factor=lambda: Matrix.stack(right) if is_small and is_whole else None,
    )


def _outer_sum(columns: Vectors, weights: Sequence[Real], rows: Vectors) -> Matrix:
    """Return Σ weightᵢ·columnᵢ·rowᵢᵀ."""
    if not weights:
        return (columns[0] @ rows[0].T) * 0
    scaled = [column * weight for column, weight in zip(columns, weights, strict=False)]
    return Matrix.stack(scaled).T @ Matrix.stack(rows[: len(weights)])


def _exactly(computed: Matrix, exact: Matrix | None) -> Matrix:
    """Return the exact matrix where the computed one has only enclosed it, as after a cubic."""
    if exact is None or computed.exactness is not Exactness.ENCLOSED:
        return computed
    pairs = zip(computed.rows(), exact.rows(), strict=True)
    return Matrix.of(starmap(confirmed, zip(*pair, strict=True)) for pair in pairs)


@rule
def approximation(
    left: Vectors, values: Sequence[Real], right: Vectors, count: int, whole: Matrix | None
) -> Worked[Matrix]:
    """Sum the first `count` outer products. `whole` is the matrix, where these are all it has."""
    has_next = 0 < count < positive_count(values)
    is_tied = has_next and (values[count - 1] - values[count]).known_sign() == 0
    return Worked(_exactly(_outer_sum(left, values[:count], right), whole), is_tied=is_tied)


@rule
def approximation_error(values: Sequence[Real], count: int) -> Worked[Real]:
    dropped = [value for value in values[count:] if value.known_sign() != 0]
    error = dropped[0] if len(dropped) == 1 else dot(dropped, dropped).sqrt()
    return Worked(error, dropped=dropped)


@rule
def pseudoinverse(
    left: Vectors, values: Sequence[Real], right: Vectors, matrix: Matrix | None
) -> Worked[Matrix]:
    """Invert each singular value that is not zero. `matrix` only supplies an exact form."""
    reciprocals = [value.reciprocal() for value in values[: positive_count(values)]]
    inverse = _outer_sum(right, reciprocals, left)
    has_fractions = matrix is not None and inverse.exactness is Exactness.ENCLOSED
    exact = by_full_rank_factors(matrix) if matrix and has_fractions else None
    return Worked(_exactly(inverse, exact), rank=len(reciprocals))


def by_full_rank_factors(matrix: Matrix) -> Matrix:
    """Return Rᵀ(CᵀARᵀ)⁻¹Cᵀ, for the pivot columns C and the echelon rows R of A."""
    reduced, pivots = matrix.echelon_form()
    rows, columns = reduced.take_rows(range(len(pivots))), matrix.T.take_rows(pivots)
    return rows.T @ (columns @ matrix @ rows.T).inverse() @ columns
