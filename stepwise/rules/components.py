"""Choosing components, and what is done with them: projection, reconstruction, loadings."""

from collections.abc import Sequence

from stepwise.arithmetic import ONE, ZERO, Matrix, Real, confirmed, total
from stepwise.rules.eigenvectors import Vectors
from stepwise.rules.statistics import divide_features
from stepwise.steps import Worked, for_each, rule

LARGEST_CHECKED_COUNT = 3
MOST_LISTED = 10


def positive_count(eigenvalues: Sequence[Real]) -> int:
    return sum(eigenvalue > 0 for eigenvalue in eigenvalues)


@rule
def shares(eigenvalues: Sequence[Real], matrix: Matrix) -> Worked[Sequence[Real]]:
    """A negative eigenvalue, which only an improper kernel has, is no variance and has no share."""
    has_negative = eigenvalues[-1] < 0
    counted = [value if value > 0 else ZERO for value in eigenvalues]
    whole = total(counted) if has_negative or not matrix.is_exact else matrix.trace()
    inverse = whole.reciprocal()
    alone = positive_count(counted) == 1
    ratios = [(ONE if alone else value * inverse) if value else ZERO for value in counted]
    return Worked(
        tuple(ratios),
        whole=whole,
        has_negative=has_negative,
        cumulative=lambda: [_share_of(ratios, i + 1) for i in range(len(ratios))[:MOST_LISTED]],
    )


@rule
def keep_first(shares: Sequence[Real] | None, count: int, asked: bool) -> Worked[Sequence[int]]:
    """The indices of the components to keep."""
    return Worked(range(count), share=lambda: shares and _share_of(shares, count))


@rule
def keep_until(shares: Sequence[Real], target: Real) -> Worked[Sequence[int]]:
    count = next(k for k in range(1, len(shares) + 1) if _share_of(shares, k) >= target)
    return Worked(
        range(count),
        share=_share_of(shares, count),
        share_before=_share_of(shares, count - 1),
    )


def _share_of(shares: Sequence[Real], count: int) -> Real:
    return total(shares[:count]) if any(shares[count:]) else ONE


@rule
def project(samples: Matrix, axes: Vectors, kept: Sequence[int]) -> Worked[Vectors]:
    """For each kept axis, the vector of every sample's score."""
    return Worked(for_each(lambda index: samples @ axes[index], kept))


@rule
def score_covariance(
    scores: Vectors, eigenvalues: Sequence[Real], kept: Sequence[int], divisor: int, centered: bool
) -> Worked[Matrix]:
    """Of the first few components: diagonal, with their eigenvalues."""
    spreads = [
        score if centered else score.minus_from_rows(score.average_row())
        for score in scores[:LARGEST_CHECKED_COUNT]
    ]
    balls = [spread.in_balls() for spread in spreads]

    def entry(i: int, j: int) -> Real:
        products = balls[i].sum_of_squares() if i == j else balls[i].dot(balls[j])
        return confirmed(products / divisor, eigenvalues[kept[i]] if i == j else ZERO)

    indices = range(len(spreads))
    upper = {(i, j): entry(i, j) for i in indices for j in indices[i:]}
    rows = ([upper[min(i, j), max(i, j)] for j in indices] for i in indices)
    return Worked(Matrix.of(rows), spread=spreads[0])


@rule
def prepare(
    samples: Matrix, mean: Matrix | None, deviations: Sequence[Real] | None
) -> Worked[Matrix]:
    """Treat points as the data was treated."""
    if mean is not None:
        samples = samples.minus_from_rows(mean)
    return Worked(samples if deviations is None else divide_features(samples, deviations))


@rule
def loadings(axes: Vectors, eigenvalues: Sequence[Real], kept: Sequence[int]) -> Worked[Vectors]:
    return Worked(for_each(lambda index: axes[index] * eigenvalues[index].sqrt(), kept))


@rule
def reconstruct(
    scores: Vectors,
    axes: Vectors,
    kept: Sequence[int],
    mean: Matrix | None,
    deviations: Sequence[Real] | None,
) -> Worked[Matrix]:
    rebuilt = Matrix.stack(scores).T @ Matrix.stack([axes[index] for index in kept])
    if deviations is not None:
        rebuilt = rebuilt.scale_columns(deviations)
    return Worked(rebuilt if mean is None else rebuilt.minus_from_rows(-mean))


@rule
def lossless(samples: Matrix) -> Worked[Matrix]:
    """The reconstruction where no dropped axis holds any of the data."""
    return Worked(samples)


@rule
def squared_error(
    samples: Matrix, reconstruction: Matrix, dropped: Sequence[Real] | None, divisor: int
) -> Worked[Real]:
    """`dropped` holds the dropped eigenvalues, where they determine the error."""
    if reconstruction is samples:
        return Worked(ZERO, residual=None, squares=ZERO)
    residual = samples - reconstruction
    squares = residual.sum_of_squares()
    return Worked(squares / samples.height, residual=residual, squares=squares)


@rule
def expected_error(dropped: Sequence[Real]) -> Worked[Real]:
    return Worked(total(dropped))
