"""Matrices of fractions, which SymPy holds in bulk, and matrices held entry by entry.

A large product with square roots in it is left unmultiplied until its entries are needed.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain
from operator import mul
from typing import TYPE_CHECKING, Any, Self

from flint import arb_mat, fmpq_mat, nmod_mat
from sympy.polys.matrices import DomainMatrix

from stepwise.numbers.ground_types import from_domain_matrix, to_domain, to_domain_matrix
from stepwise.numbers.matrices.ball_matrix import BallMatrix
from stepwise.numbers.matrices.matrix import Matrix
from stepwise.numbers.polynomial import Polynomial
from stepwise.numbers.real import NO_RADICAL, ZERO, Exactness, Rational, Real, as_real, dot
from stepwise.numbers.surd import from_terms

if TYPE_CHECKING:
    from numpy.typing import NDArray

LARGE_PRIMES = (2147483647, 2147483629, 2147483587, 2147483579)  # each fits a 32-bit word
MOST_EAGER_ROWS = 100
MOST_FLOAT_FACTOR = 1e100  # past it, the product may fit a float while its parts do not


def tabulate(rows: list[list[Any]]) -> Matrix:
    """Return the most exact kind of matrix that holds these `Real` or whole numbers."""
    try:
        fractions = [[e if type(e) is int else e.fraction for e in row] for row in rows]
    except (AttributeError, OverflowError):
        return EntryMatrix([list(map(as_real, row)) for row in rows])
    return RationalMatrix.of_fractions(fractions)


class RationalMatrix(Matrix):
    exactness = Exactness.RATIONAL

    def __init__(self, held: DomainMatrix) -> None:
        self._held = held
        self._flint: fmpq_mat = from_domain_matrix(held)
        self.shape = held.shape

    @staticmethod
    def of_fractions(rows: list[list[Any]]) -> RationalMatrix:
        return RationalMatrix(to_domain_matrix(rows))

    @cached_property
    def _enclosures(self) -> dict[int, arb_mat]:
        return {}

    def __getitem__(self, position: tuple[int, int]) -> Real:
        return Rational(self._flint[position])

    def rows(self) -> list[list[Real]]:
        return [list(map(Rational, row)) for row in self._flint.tolist()]

    def exact_rows(self) -> list[list[str]]:
        return [list(map(str, row)) for row in self._flint.tolist()]

    def take_rows(self, indices: Sequence[int]) -> Matrix:
        columns = range(self.width)
        return self.of_fractions([[self._flint[i, j] for j in columns] for i in indices])

    def _transposed(self) -> Matrix:
        return RationalMatrix(self._held.transpose())

    def _plus(self, other: Self) -> Matrix:
        return RationalMatrix(self._held.add(other._held))

    def _times(self, other: Self) -> Matrix:
        return RationalMatrix(self._held.matmul(other._held))

    def _scaled(self, factor: Real) -> Matrix:
        assert isinstance(factor, Rational)
        return RationalMatrix(self._held.mul(to_domain(factor.fraction)))

    def __matmul__(self, other: Matrix) -> Matrix:
        if other.exactness is not Exactness.RADICAL:
            return super().__matmul__(other)
        if self.height <= MOST_EAGER_ROWS:
            return tabulate(self.times_roots(other))
        return TallProduct(self, other)

    def times_roots(self, other: Matrix) -> list[list[Real]]:
        """Return the rows of self·other, from rational products on the multiples of each root."""
        columns = []
        for column in zip(*other.rows(), strict=True):
            terms = [entry.terms for entry in column]
            radicals = dict.fromkeys(chain([NO_RADICAL], *terms))
            multiples = fmpq_mat([[own.get(radical, 0) for radical in radicals] for own in terms])
            products = (self._flint * multiples).tolist()
            columns.append([from_terms(dict(zip(radicals, row, strict=True))) for row in products])
        return list(map(list, zip(*columns, strict=True)))

    def is_zero(self) -> bool:
        return not self._flint

    def characteristic_polynomial(self) -> Polynomial:
        return self._characteristic_polynomial

    @cached_property
    def _characteristic_polynomial(self) -> Polynomial:
        rank = self.rank()
        if not 0 < 2 * rank < self.height:
            return Polynomial(map(Rational, self._flint.charpoly().coeffs()[::-1]))
        # A = CR for its pivot columns C and echelon rows R, and the small RC has the same non-zero
        # eigenvalues. This matters for LDA, whose matrix has a low rank and very long entries.
        reduced, pivots = self.echelon_form()
        small = reduced.take_rows(range(len(pivots))) @ self.T.take_rows(pivots).T
        zeros = (ZERO,) * (self.height - len(pivots))
        return Polynomial(small.characteristic_polynomial().coefficients + zeros)

    def determinant(self) -> Real:
        return Rational(self._flint.det())

    def echelon_form(self) -> tuple[Matrix, tuple[int, ...]]:
        reduced, rank = self._flint.rref()
        rows = reduced.tolist()
        pivots = tuple(next(j for j, entry in enumerate(row) if entry) for row in rows[:rank])
        return self.of_fractions(rows), pivots

    def rank(self) -> int:
        return self._rank

    @cached_property
    def _rank(self) -> int:
        whole, _ = self._flint.numer_denom()
        # The rank modulo a prime is quick, and lower only where the prime divides every minor.
        rank = 0
        for prime in LARGE_PRIMES:
            if rank < min(self.shape):
                rank = max(rank, int(nmod_mat(whole, prime).rank()))
        return rank

    def inverse(self) -> Matrix:
        return self.of_fractions(self._flint.inv().tolist())

    def solve(self, vector: Matrix) -> Matrix:
        if not isinstance(vector, RationalMatrix):
            return super().solve(vector)
        return self.of_fractions(self._flint.solve(vector._flint).tolist())

    def enclose(self, bits: int) -> arb_mat:
        if bits not in self._enclosures:
            self._enclosures[bits] = arb_mat(self._flint)
        return self._enclosures[bits]

    def to_array(self) -> NDArray[Any]:
        import numpy

        quotients = (int(entry.p) / int(entry.q) for entry in self._flint.entries())
        return numpy.fromiter(quotients, float).reshape(self.shape)


class WholeArray(RationalMatrix):
    """Whole numbers that stay a NumPy array until exact arithmetic is needed, if it ever is."""

    def __init__(self, array: NDArray[Any]) -> None:
        self._array = array
        self.shape = array.shape

    @cached_property
    def _held(self) -> DomainMatrix:
        return to_domain_matrix(self._array.tolist())

    @cached_property
    def _flint(self) -> fmpq_mat:
        return from_domain_matrix(self._held)

    def __getitem__(self, position: tuple[int, int]) -> Real:
        return Rational(int(self._array[position]))

    def exact_rows(self) -> list[list[str]]:
        text = cache(str)
        return [list(map(text, row.tolist())) for row in self._array]

    def take_rows(self, indices: Sequence[int]) -> Matrix:
        return WholeArray(self._array[list(indices)])

    def is_zero(self) -> bool:
        return not self._array.any()

    def _transposed(self) -> Matrix:
        return WholeArray(self._array.T)

    def to_array(self) -> NDArray[Any]:
        return self._array.astype(float)


class EntryMatrix(Matrix):
    def __init__(self, rows: list[list[Real]]) -> None:
        self._rows = rows
        self.shape = (len(rows), len(rows[0]))
        self.exactness = max(entry.exactness for row in rows for entry in row)

    def __getitem__(self, position: tuple[int, int]) -> Real:
        return self._rows[position[0]][position[1]]

    def rows(self) -> list[list[Real]]:
        return self._rows

    def take_rows(self, indices: Sequence[int]) -> Matrix:
        return tabulate([self._rows[i] for i in indices])

    def _transposed(self) -> Matrix:
        return tabulate([list(column) for column in zip(*self._rows, strict=True)])

    def _plus(self, other: Self) -> Matrix:
        pairs = zip(self._rows, other._rows, strict=True)
        return tabulate([[a + b for a, b in zip(*pair, strict=True)] for pair in pairs])

    def _times(self, other: Self) -> Matrix:
        columns = list(zip(*other._rows, strict=True))
        return tabulate([[dot(row, column) for column in columns] for row in self._rows])

    def _scaled(self, factor: Real) -> Matrix:
        return tabulate([[entry * factor for entry in row] for row in self._rows])


class TallProduct(EntryMatrix):
    """A tall rational matrix times one with square roots, multiplied only row by row as needed."""

    exactness = Exactness.RADICAL

    def __init__(self, left: RationalMatrix, right: Matrix) -> None:
        self._left, self._right = left, right
        self.shape = (left.height, right.width)

    @cached_property
    def _rows(self) -> list[list[Real]]:  # type: ignore[override]
        return self._left.times_roots(self._right)

    def __getitem__(self, position: tuple[int, int]) -> Real:
        return self.take_rows(position[:1])[0, position[1]]

    def take_rows(self, indices: Sequence[int]) -> Matrix:
        return self._left.take_rows(indices) @ self._right

    def _transposed(self) -> Matrix:
        return Transposed(self)

    def _scaled(self, factor: Real) -> Matrix:
        return self._left @ (self._right * factor)

    def enclose(self, bits: int) -> arb_mat:
        return self._left.enclose(bits) * self._right.enclose(bits)

    def to_array(self) -> NDArray[Any]:
        return BallMatrix(self.shape, self.enclose).to_array()


class Transposed(EntryMatrix):
    def __init__(self, base: Matrix) -> None:
        self._base = base
        self.shape, self.exactness = base.shape[::-1], base.exactness

    @cached_property
    def _rows(self) -> list[list[Real]]:  # type: ignore[override]
        return list(map(list, zip(*self._base.rows(), strict=True)))

    def __getitem__(self, position: tuple[int, int]) -> Real:
        return self._base[position[::-1]]

    def enclose(self, bits: int) -> arb_mat:
        return self._base.enclose(bits).transpose()

    def to_array(self) -> NDArray[Any]:
        return self._base.to_array().T


class ScaledColumns(EntryMatrix):
    """A·diag(factors), left unmultiplied so that products can be taken on A's plain fractions.

    Standardized data has this form, with a different square root in each column.
    """

    def __init__(self, base: Matrix, factors: Sequence[Real]) -> None:
        self._base = base
        self._factors = factors
        self.shape = base.shape
        self.exactness = max(Exactness.RADICAL, base.exactness, *(f.exactness for f in factors))

    @cached_property
    def _rows(self) -> list[list[Real]]:  # type: ignore[override]
        return [list(map(Real.__mul__, row, self._factors)) for row in self._base.rows()]

    def __getitem__(self, position: tuple[int, int]) -> Real:
        return self._base[position] * self._factors[position[1]]

    def __matmul__(self, other: Matrix) -> Matrix:
        if other.exactness is Exactness.FLOAT:
            return self.in_floats @ other
        return self._base @ other.T.scale_columns(self._factors).T

    def rank(self) -> int:
        return self._base.rank() if all(self._factors) else super().rank()

    def enclose(self, bits: int) -> arb_mat:
        factors = [factor.enclose(bits) for factor in self._factors]
        return arb_mat([list(map(mul, row, factors)) for row in self._base.enclose(bits).tolist()])

    def column_products(self) -> Matrix:
        halfway = self._base.column_products().scale_columns(self._factors)
        return tabulate(halfway.T.scale_columns(self._factors).rows())

    def row_products(self) -> Matrix:
        squares = [factor * factor for factor in self._factors]
        return tabulate(self._base.scale_columns(squares).rows()) @ self._base.T

    def to_array(self) -> NDArray[Any]:
        factors = list(map(float, self._factors))
        if not all(1 / MOST_FLOAT_FACTOR < abs(factor) < MOST_FLOAT_FACTOR for factor in factors):
            return super().to_array()
        array: NDArray[Any] = self._base.to_array() * factors
        return array
