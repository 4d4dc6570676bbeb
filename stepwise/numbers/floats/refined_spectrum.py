"""Improves approximate eigenvectors of a symmetric matrix in Arb, and bounds what error is left.

Newton's method corrects the vectors of eigenvalues that stand apart. Each cluster of the others is
solved in floats, at its own scale. Every function here works at FLINT's current precision.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy
from flint import arb, arb_mat, ctx

from stepwise.numbers.floats.estimate import in_one_thread

# Eigenvalues stand apart if their gap is this many times the entries off the diagonal.
SEPARATION = 2**20
LEAST_BITS_PER_ROUND = 8


class RefinedSpectrum:
    """The matrix is within `error` of Q·diag(values)·Qᵀ, for a Q within `skew` of `vectors`.

    Q is orthogonal, and `values` run largest first.
    """

    def __init__(self, matrix: arb_mat, start: arb_mat) -> None:
        order = matrix.nrows()
        self.vectors, self.values = start, [arb(0)] * order
        self.error = self.skew = arb("inf")
        size = _norm(matrix.entries())
        if not size.is_finite():
            return
        vectors = start
        for _ in range(ctx.prec // LEAST_BITS_PER_ROUND):
            vectors, self.skew = _orthonormalized(vectors)
            rows = (vectors.transpose() * (matrix * vectors)).tolist()
            ranks = sorted(range(order), key=lambda i: rows[i][i].mid(), reverse=True)
            rows = [[rows[i][j] for j in ranks] for i in ranks]
            self.vectors = vectors = columns(vectors, ranks)
            self.values = [rows[i][i].mid() for i in range(order)]
            for i, value in enumerate(self.values):
                rows[i][i] -= value
            rest = [entry for row in rows for entry in row]
            self.error = (_norm(rest) + 4 * self.skew * size).upper()
            coupling = max(abs(entry.mid()) for entry in rest)
            if coupling <= size * _tolerance() or coupling <= max(map(arb.rad, rest)):
                break
            vectors = (vectors * _correction(rows, self.values, coupling)).mid()

    def align(self, earlier: arb_mat, null: Sequence[int]) -> None:
        """Choose the signs, and the basis of the null space, that agree best with `earlier`."""
        if not self.error.is_finite():
            return
        overlaps = self.vectors.transpose() * earlier
        turn = diagonal([arb(-1 if overlaps[i, i] < 0 else 1) for i in range(len(self.values))])
        if null:
            block = arb_mat([[overlaps[i, j] for j in null] for i in null])
            _place(turn, null, _orthonormalized(block.mid())[0])
        self.vectors = (self.vectors * turn).mid()
        self.skew = _norm(_excess(self.vectors).entries())

    def vector(self, index: int, cluster: Sequence[int]) -> arb_mat:
        """A unit eigenvector, where the eigenvalues of `cluster` count as one."""
        beside = [i for i in (cluster[0] - 1, cluster[-1] + 1) if 0 <= i < len(self.values)]
        angle = sum(self.error / abs(self.values[i] - self.values[index]) for i in beside)
        return _widened(columns(self.vectors, [index]), 8 * (angle + self.skew))

    def power(self, exponent: float, rank: int, error: arb) -> arb_mat:
        powers = [value**exponent for value in self.values[:rank]]
        vectors = columns(self.vectors, range(rank))
        product = vectors * diagonal(powers) * vectors.transpose()
        return _widened(product, error + 4 * self.skew * powers[-1])


def columns(matrix: arb_mat, indices: Sequence[int]) -> arb_mat:
    return arb_mat([[matrix[i, j] for j in indices] for i in range(matrix.nrows())])


def diagonal(entries: Sequence[arb]) -> arb_mat:
    matrix = arb_mat(len(entries), len(entries))
    for i, entry in enumerate(entries):
        matrix[i, i] = entry
    return matrix


def _tolerance() -> arb:
    """Half of the precision, which one step of Newton's method gives from a quarter."""
    return arb(2) ** -(ctx.prec // 2)


def _norm(entries: Iterable[arb]) -> arb:
    """A bound on the Frobenius norm."""
    sizes = list(map(arb.abs_upper, entries))
    if not all(map(arb.is_finite, sizes)):
        return arb("inf")
    return (max(sizes) * arb(len(sizes)).sqrt()).upper()


def _widened(matrix: arb_mat, radius: arb) -> arb_mat:
    slack = arb(0, radius.abs_upper())
    return arb_mat(matrix.nrows(), matrix.ncols(), [entry + slack for entry in matrix.entries()])


def _place(matrix: arb_mat, indices: Sequence[int], block: arb_mat) -> None:
    for i, row in zip(indices, block.tolist(), strict=True):
        for j, entry in zip(indices, row, strict=True):
            matrix[i, j] = entry


def _excess(vectors: arb_mat) -> arb_mat:
    return vectors.transpose() * vectors - 1


def _orthonormalized(vectors: arb_mat) -> tuple[arb_mat, arb]:
    """The nearest orthogonal matrix, by Newton and Schulz's iteration, and ‖VᵀV − I‖."""
    for _ in range(ctx.prec // LEAST_BITS_PER_ROUND):
        excess = _excess(vectors)
        if (skew := _norm(excess.entries())) < _tolerance():
            return vectors, skew
        vectors = (vectors - vectors * excess.mid() / 2).mid()
    return vectors, arb("inf")


def _correction(rest: list[list[arb]], values: list[arb], coupling: arb) -> arb_mat:
    """A nearly orthogonal T that makes Tᵀ(diag(values) + rest)T more nearly diagonal."""
    order = len(values)
    starts = [i for i in range(1, order) if values[i - 1] - values[i] > coupling * SEPARATION]
    clusters = list(map(range, [0, *starts], [*starts, order]))
    newton, rotation = (diagonal([arb(1)] * order) for _ in range(2))
    for cluster in clusters:
        for i in cluster:
            for j in range(cluster.stop, order):
                newton[i, j] = angle = (rest[i][j] / (values[j] - values[i])).mid()
                newton[j, i] = -angle
        block = [[rest[i][j].mid() for j in cluster] for i in cluster]
        if len(block) > 1 and max(abs(e) for row in block for e in row) * SEPARATION > coupling:
            _place(rotation, cluster, _rotation(block, [values[i] for i in cluster]))
    return newton * rotation


def _rotation(rest: list[list[arb]], values: list[arb]) -> arb_mat:
    """The eigenvectors of diag(values) + rest, to the precision of floats."""
    for i, value in enumerate(values):
        rest[i][i] = (value - values[-1]).mid()
    scale = max(abs(entry) for row in rest for entry in row)
    floats = numpy.array([[float(entry / scale) for entry in row] for row in rest])
    with in_one_thread():
        return arb_mat(numpy.linalg.eigh(floats)[1][:, ::-1].tolist())
