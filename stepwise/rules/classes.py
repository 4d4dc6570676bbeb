"""The statistics of labelled data: class means, and scatter within and between the classes."""

from collections.abc import Sequence
from functools import reduce
from typing import Literal

from stepwise.core.steps import OnDemand, Worked, rule
from stepwise.numbers import ONE, Matrix, Rational, Real

Matrices = Sequence[Matrix]
Within = Literal["scatter", "covariance", "sample-covariance", "prior", "pooled"]
Between = Literal["difference", "size", "prior", "plain"]


def weighted_sum(weights: Sequence[Real], matrices: Matrices) -> Matrix:
    return reduce(Matrix.__add__, map(Matrix.__mul__, matrices, weights))


class Scatters(OnDemand[Matrix]):
    """BᵀB for each block of rows B, computed on demand since they may be large."""

    def __init__(self, blocks: Matrices) -> None:
        super().__init__(len(blocks), lambda index: blocks[index].column_products())
        self._blocks = blocks

    def weighted_sum(self, weights: Sequence[Real]) -> Matrix:
        blocks = self._blocks
        if sum(block.height for block in blocks) >= len(blocks) * blocks[0].width:
            return weighted_sum(weights, self)
        weighted, plain = (
            Matrix.of(row for block in each for row in block.rows())
            for each in (map(Matrix.__mul__, blocks, weights), blocks)
        )
        return weighted.T @ plain


@rule
def class_means(members: Matrices) -> Worked[Matrices]:
    return Worked(tuple(samples.average_row() for samples in members))


@rule
def class_scatter(members: Matrices, means: Matrices) -> Worked[Matrices]:
    centered = list(map(Matrix.minus_from_rows, members, means))
    return Worked(Scatters(centered), centered=centered)


@rule
def within_scatter(
    scatters: Matrices, convention: Within, sizes: Sequence[int], priors: Sequence[Real]
) -> Worked[Matrix]:
    weights: list[Real]
    match convention:
        case "scatter":
            weights = [ONE] * len(scatters)
        case "covariance":
            weights = [Rational(1, size) for size in sizes]
        case "sample-covariance":
            weights = [Rational(1, size - 1) for size in sizes]
        case "prior":
            weights = [prior / size for prior, size in zip(priors, sizes, strict=True)]
        case "pooled":
            weights = [Rational(1, sum(sizes) - len(sizes))] * len(sizes)
    if isinstance(scatters, Scatters):
        return Worked(scatters.weighted_sum(weights), weights=weights)
    return Worked(weighted_sum(weights, scatters), weights=weights)


@rule
def overall_mean(means: Matrices, weights: Sequence[Real]) -> Worked[Matrix]:
    return Worked(weighted_sum(weights, means))


@rule
def difference_scatter(means: Matrices) -> Worked[Matrix]:
    difference = means[0] - means[1]
    return Worked(difference.row_products(), difference=difference)


@rule
def between_scatter(
    means: Matrices, mean: Matrix, convention: Between, weights: Sequence[Real]
) -> Worked[Matrix]:
    offsets = [class_mean - mean for class_mean in means]
    return Worked(Scatters([o.T for o in offsets]).weighted_sum(weights), offsets=offsets)
