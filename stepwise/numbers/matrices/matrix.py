"""What every matrix can do. A vector is a matrix of one column.

As with numbers, an operation on two kinds of matrix is carried out by the less exact one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, cast

from flint import arb_mat

from stepwise.numbers.decimals import to_float
from stepwise.numbers.matrices.elimination import Elimination, eliminate
from stepwise.numbers.polynomial import Polynomial
from stepwise.numbers.real import ONE, ZERO, Exactness, Rational, Real, as_real, dot, total

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from stepwise.numbers.floats.float_matrix import FloatMatrix


class Constructors(NamedTuple):
    """How to make the kinds of matrix. They build on this module, so `kinds` supplies these."""

    of_rows: Callable[[list[list[Any]]], Matrix]
    of_array: Callable[[NDArray[Any]], Matrix]
    scaled_columns: Callable[[Matrix, Sequence[Real]], Matrix]
    converted: Callable[[Matrix, Exactness], Matrix]


class Matrix:
    constructors: ClassVar[Constructors]
    shape: tuple[int, int]
    exactness: Exactness

    @staticmethod
    def of(rows: Iterable[Iterable[Real | int]]) -> Matrix:
        return Matrix.constructors.of_rows([list(row) for row in rows])

    @staticmethod
    def of_array(array: NDArray[Any]) -> Matrix:
        """Wrap an array of whole numbers, such as the pixels of images."""
        return Matrix.constructors.of_array(array)

    @staticmethod
    def column_of(entries: Iterable[Real | int]) -> Matrix:
        return Matrix.of([entries]).T

    @staticmethod
    def diagonal_of(entries: Sequence[Real]) -> Matrix:
        size = range(len(entries))
        return Matrix.of([entries[i] if i == j else ZERO for j in size] for i in size)

    @staticmethod
    @lru_cache(maxsize=4)
    def identity(size: int) -> Matrix:
        return Matrix.diagonal_of([ONE] * size)

    @staticmethod
    @lru_cache(maxsize=8)
    def ones(size: int) -> Matrix:
        return Matrix.column_of([1] * size)

    @staticmethod
    def stack(vectors: Sequence[Matrix]) -> Matrix:
        """The matrix with these vectors as its rows."""
        exactness = max(vector.exactness for vector in vectors)
        alike = [vector._as_kind(exactness) for vector in vectors]
        return alike[0]._stack(alike)

    # Each kind of matrix supplies the methods from here to the next comment.

    def __getitem__(self, position: tuple[int, int]) -> Real:
        raise NotImplementedError

    def take_rows(self, indices: Sequence[int]) -> Matrix:
        raise NotImplementedError

    def _transposed(self) -> Matrix:
        raise NotImplementedError

    def _plus(self, other: Self) -> Matrix:
        raise NotImplementedError

    def _times(self, other: Self) -> Matrix:
        raise NotImplementedError

    def _scaled(self, factor: Real) -> Matrix:
        raise NotImplementedError

    # The rest is built on those, and a kind overrides what it can do faster.

    @classmethod
    def _stack(cls, vectors: Sequence[Self]) -> Matrix:
        return Matrix.of(vector.entries() for vector in vectors)

    @property
    def height(self) -> int:
        return self.shape[0]

    @property
    def width(self) -> int:
        return self.shape[1]

    @property
    def is_exact(self) -> bool:
        return self.exactness <= Exactness.PARAMETRIC

    @cached_property
    def T(self) -> Matrix:
        return self._transposed()

    def rows(self) -> list[list[Real]]:
        return [[self[i, j] for j in range(self.width)] for i in range(self.height)]

    def exact_rows(self) -> list[list[str]]:
        """Exact entries in SymPy's notation."""
        return [list(map(repr, row)) for row in self.rows()]

    def entries(self) -> list[Real]:
        return [entry for row in self.rows() for entry in row]

    def row(self, index: int) -> Matrix:
        """One row, as a vector."""
        return self.take_rows([index]).T

    def diagonal(self) -> list[Real]:
        return [self[i, i] for i in range(min(self.shape))]

    def trace(self) -> Real:
        return total(self.diagonal())

    def dot(self, other: Matrix) -> Real:
        return (self.T @ other)[0, 0]

    def sum_of_squares(self) -> Real:
        entries = self.entries()
        return dot(entries, entries)

    def column_products(self) -> Matrix:
        """AᵀA."""
        return self.T @ self

    def row_products(self) -> Matrix:
        """AAᵀ."""
        return self @ self.T

    def map(self, function: Callable[[Real], Real]) -> Matrix:
        return Matrix.of(map(function, row) for row in self.rows())

    def each_to_power(self, exponent: int) -> Matrix:
        return self.map(lambda entry: entry**exponent)

    def scale_columns(self, factors: Sequence[Real]) -> Matrix:
        return Matrix.constructors.scaled_columns(self, factors)

    def average_row(self) -> Matrix:
        """The mean of the rows, as a vector."""
        return self.T @ Matrix.ones(self.height) / self.height

    def minus_from_rows(self, vector: Matrix) -> Matrix:
        """Subtract the vector from every row."""
        return self - Matrix.ones(self.height) @ vector.T

    def is_zero(self) -> bool:
        return not any(self[i, j] for i in range(self.height) for j in range(self.width))

    def is_symmetric(self) -> bool:
        return self == self.T

    def is_diagonal(self) -> bool:
        return not any(x for i, row in enumerate(self.rows()) for j, x in enumerate(row) if i != j)

    def is_positive_semidefinite(self) -> bool:
        """Whether a symmetric matrix has no negative eigenvalue, by Descartes' rule of signs."""
        coefficients = self.characteristic_polynomial().coefficients
        return all((c * (-1) ** power).reaches(ZERO) for power, c in enumerate(coefficients))

    def characteristic_polynomial(self) -> Polynomial:
        """det(λI − A), by the Faddeev-LeVerrier recurrence."""
        identity = Matrix.identity(self.height)
        coefficients: list[Real] = [ONE]
        product = identity * ZERO
        for step in range(1, self.height + 1):
            product = self @ (product + identity * coefficients[-1])
            coefficients.append(product.trace() / -step)
        return Polynomial(coefficients)

    def determinant(self) -> Real:
        constant = self.characteristic_polynomial().coefficients[-1]
        return -constant if self.height % 2 else constant

    @cached_property
    def elimination(self) -> Elimination[Real]:
        return eliminate(self.rows())

    def echelon_form(self) -> tuple[Matrix, tuple[int, ...]]:
        """The reduced row echelon form, and its pivot columns."""
        return Matrix.of(self.elimination.rows), self.elimination.pivots

    def rank(self) -> int:
        return len(self.echelon_form()[1])

    def null_space(self) -> list[Matrix]:
        """Return a basis for Ax = 0, each vector with one free unknown 1 and the others 0."""
        reduced, pivots = self.echelon_form()
        row_of = {column: row for row, column in enumerate(pivots)}
        return [
            Matrix.column_of(
                -reduced[row_of[i], free] if i in row_of else int(i == free)
                for i in range(self.width)
            )
            for free in range(self.width)
            if free not in row_of
        ]

    def beside(self, other: Matrix) -> Matrix:
        return Matrix.of(
            left + right for left, right in zip(self.rows(), other.rows(), strict=True)
        )

    def inverse(self) -> Matrix:
        reduced, pivots = self.beside(Matrix.identity(self.height)).echelon_form()
        if pivots[-1] >= self.width:
            raise ZeroDivisionError("the matrix is singular")
        return Matrix.of(row[self.width :] for row in reduced.rows())

    def solve(self, vector: Matrix) -> Matrix:
        """A⁻¹·vector."""
        return self.inverse() @ vector

    def enclose(self, bits: int) -> arb_mat:
        return arb_mat([[entry.enclose(bits) for entry in row] for row in self.rows()])

    def to_array(self) -> NDArray[Any]:
        import numpy

        return numpy.array([list(map(to_float, row)) for row in self.rows()])

    @cached_property
    def in_floats(self) -> FloatMatrix:
        return cast("FloatMatrix", Matrix.constructors.converted(self, Exactness.FLOAT))

    def in_balls(self) -> Matrix:
        """Return the matrix as enclosures, whose digits come far sooner than closed forms do."""
        return self._as_kind(max(self.exactness, Exactness.ENCLOSED))

    def _as_kind(self, exactness: Exactness) -> Matrix:
        if exactness is Exactness.RATIONAL:
            return self
        if exactness is Exactness.FLOAT:
            return self.in_floats
        return Matrix.constructors.converted(self, exactness)

    def __add__(self, other: Matrix) -> Matrix:
        if self.shape != other.shape:
            raise ValueError(f"No sum of {self.shape} and {other.shape}.")
        exactness = max(self.exactness, other.exactness)
        return self._as_kind(exactness)._plus(other._as_kind(exactness))

    def __matmul__(self, other: Matrix) -> Matrix:
        if self.width != other.height:
            raise ValueError(f"No product of {self.shape} and {other.shape}.")
        exactness = max(self.exactness, other.exactness)
        return self._as_kind(exactness)._times(other._as_kind(exactness))

    def __mul__(self, factor: Real | int) -> Matrix:
        factor = as_real(factor)
        if isinstance(factor, Rational) and factor == 1:
            return self
        return self._as_kind(max(self.exactness, factor.exactness))._scaled(factor)

    def __truediv__(self, divisor: Real | int) -> Matrix:
        return self * as_real(divisor).reciprocal()

    def __neg__(self) -> Matrix:
        return self * -1

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Matrix) or self.shape != other.shape:
            return False
        return self is other or (self - other).is_zero()

    def __hash__(self) -> int:
        return hash(self.shape)

    def __repr__(self) -> str:
        return f"Matrix({self.rows()})"
