"""Choosing components, and what is done with them: projection, reconstruction, loadings."""

from collections.abc import Sequence

from stepwise.core.errors import InputError
from stepwise.core.steps import OnDemand, Worked, for_each, rule
from stepwise.numbers import ONE, ZERO, Exactness, Matrix, Real, confirmed, has_parameters, total
from stepwise.rules.eigenvectors import Vectors
from stepwise.rules.statistics import divide_features

LARGEST_CHECKED_COUNT = 3
MOST_LISTED = 10


class LeadingShares(tuple[Real, ...]):
    """Shares that need not add up to 1."""


def positive_count(eigenvalues: Sequence[Real]) -> int:
    """How many are known to be positive."""
    return sum(eigenvalue > 0 for eigenvalue in eigenvalues)


def undecided_count(eigenvalues: Sequence[Real]) -> int:
    """How many are neither known to be zero nor known not to be."""
    return sum(eigenvalue.known_sign() is None for eigenvalue in eigenvalues)


def are_zero(values: Sequence[Real]) -> bool:
    """True only if each is known to be."""
    return all(value.known_sign() == 0 for value in values)


@rule
def shares(
    eigenvalues: Sequence[Real], matrix: Matrix | None, semidefinite: bool = True
) -> Worked[Sequence[Real]]:
    """A negative eigenvalue, which only an improper kernel has, is no variance and has no share."""
    # Finding the sign of a tiny eigenvalue takes floating point long, and a theorem no time.
    has_negative = (not matrix or matrix.is_exact or not semidefinite) and eigenvalues[-1] < 0
    counted = [ZERO if has_negative and value < 0 else value for value in eigenvalues]
    whole = matrix.trace() if matrix and matrix.is_exact and not has_negative else total(counted)
    if whole.is_exact and not whole:
        raise InputError("Every eigenvalue is zero, so none has a share.")
    inverse = whole.reciprocal()
    alone = are_zero(counted[1:])
    ratios = [ZERO if value.is_exact and not value else value * inverse for value in counted]
    if alone:
        ratios = [ZERO if index else ONE for index in range(len(counted))]
    return Worked(
        tuple(ratios),
        whole=whole,
        has_negative=has_negative,
        alone=alone,
        cumulative=lambda: [_share_of(ratios, i + 1) for i in range(len(ratios))[:MOST_LISTED]],
    )


@rule
def leading_shares(eigenvalues: Sequence[Real], whole: Real) -> Worked[Sequence[Real]]:
    """The shares of the first few eigenvalues, where only the sum of all is known."""
    return Worked(LeadingShares(value / whole for value in eigenvalues))


@rule
def count_components(kept: Sequence[int]) -> Worked[Real]:
    return Worked(ONE * len(kept))


@rule
def keep_first(
    shares: Sequence[Real] | None, count: int, asked: bool, axes: Vectors | None
) -> Worked[Sequence[int]]:
    """The indices of the components to keep."""
    return Worked(
        range(count),
        share=lambda: shares and _share_of(shares, count),
        undecided=lambda: 0 if asked or not shares else undecided_count(shares[count:]),
    )


@rule
def keep_until(shares: Sequence[Real], target: Real, axes: Vectors | None) -> Worked[Sequence[int]]:
    """The fewest components whose share is known to reach the target."""
    counts = range(1, len(shares) + 1)
    count = next((k for k in counts if _share_of(shares, k).reaches(target)), 0)
    if not count:
        raise InputError("The given eigenvalues do not reach that share. Give more of them.")
    before = _share_of(shares, count - 1)
    return Worked(
        range(count),
        share=_share_of(shares, count),
        share_before=before,
        undecided=(before - target).known_sign() is None,
    )


def _share_of(shares: Sequence[Real], count: int) -> Real:
    is_whole = are_zero(shares[count:]) and not isinstance(shares, LeadingShares)
    return ONE if is_whole else total(shares[:count])


@rule
def direction_axis(direction: Matrix) -> Worked[Vectors]:
    """A given direction as the only axis."""
    length = direction.sum_of_squares().sqrt()
    return Worked([direction / length], length=length)


@rule
def projected_variance(
    axes: Vectors, matrix: Matrix | None, samples: Matrix | None, divisor: int
) -> Worked[Real]:
    """Along the first axis: from the covariance `matrix`, or else from the centered samples."""
    if matrix is not None:
        return Worked(axes[0].dot(image := matrix @ axes[0]), image=image)
    assert samples is not None
    return Worked((scores := samples @ axes[0]).sum_of_squares() / divisor, scores=scores)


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
    is_formula = any(spread.exactness is Exactness.PARAMETRIC for spread in spreads)
    balls = spreads if is_formula else [spread.in_balls() for spread in spreads]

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
def component_correlations(
    axes: Vectors,
    eigenvalues: Sequence[Real],
    variances: Sequence[Real] | None,
    kept: Sequence[int],
) -> Worked[Vectors]:
    """The loadings over the features' deviations, which are 1 where `variances` is None."""
    if not all(variances or ()) or not all(eigenvalues[index] for index in kept):
        raise InputError("A feature or a component that does not vary has no correlation.")
    deviations = variances and [variance.sqrt() for variance in variances]
    scaled = loadings(axes, eigenvalues, kept).value
    if deviations:
        scaled = for_each(lambda loading: divide_features(loading.T, deviations).T, scaled)
    entries = (entry for vector in scaled for entry in vector.entries())
    return Worked(
        scaled,
        deviations=deviations,
        exceeds_one=lambda: any(
            abs(float(x)) > 1 + 1e-9 for x in entries if not has_parameters([x])
        ),
    )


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
def squared_errors(points: Matrix, reconstruction: Matrix) -> Worked[Sequence[Real]]:
    """Each point's squared distance from its reconstruction."""
    residual = points - reconstruction
    errors = OnDemand(points.height, lambda index: residual.row(index).sum_of_squares())
    return Worked(errors, residual=residual)


@rule
def expected_error(dropped: Sequence[Real]) -> Worked[Real]:
    return Worked(total(dropped))
