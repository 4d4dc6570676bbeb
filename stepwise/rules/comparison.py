"""What scikit-learn returns for the same data, worked out from our results and its conventions."""

from collections.abc import Sequence

from stepwise.core.steps import Worked, for_each, rule
from stepwise.numbers import Matrix, Rational, Real
from stepwise.rules.eigenvectors import Vectors, inner_product, orientation


def _with_sklearn_signs(vectors: Vectors, by: Vectors) -> Vectors:
    return for_each(lambda vector, axis: vector * orientation(axis, "largest"), vectors, by)


@rule
def compare_pca(
    eigenvalues: Sequence[Real], axes: Vectors, centered: Matrix, divisor: int, standardized: bool
) -> Worked[Sequence[Real]]:
    """Find PCA's `explained_variance_`. StandardScaler divides by n, whatever our divisor is."""
    count = centered.height
    to_scatter = count if standardized else divisor
    components = _with_sklearn_signs(axes, axes)
    stretch = Rational(to_scatter, divisor).sqrt()
    return Worked(
        tuple(value * Rational(to_scatter, count - 1) for value in eigenvalues),
        to_scatter=to_scatter,
        kernel_eigenvalues=[value * to_scatter for value in eigenvalues],
        components=components,
        scores=for_each(lambda axis: centered @ axis * stretch, components),
    )


@rule
def compare_lda(axes: Vectors, within: Matrix, centered: Matrix) -> Worked[Vectors]:
    """Find LDA's `scalings_`, up to sign, from axes and a covariance in its conventions."""
    scalings = for_each(lambda axis: axis / inner_product(axis, axis, within).sqrt(), axes)
    return Worked(scalings, scores=for_each(centered.__matmul__, scalings))


@rule
def compare_kpca(eigenvalues: Sequence[Real], axes: Vectors) -> Worked[Vectors]:
    """Find the columns of `fit_transform` from the eigenpairs of the centered kernel matrix."""
    scores = for_each(lambda axis, value: axis * value.sqrt(), axes, eigenvalues)
    return Worked(_with_sklearn_signs(scores, axes))


@rule
def no_counterpart() -> Worked[None]:
    return Worked(None)
