"""Products with square roots in them, left unmultiplied until their entries are wanted."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from operator import mul
from typing import TYPE_CHECKING, Any

from flint import arb_mat

from stepwise.numbers.matrices.ball_matrix import BallMatrix
from stepwise.numbers.matrices.exact_matrix import EntryMatrix, RationalMatrix, tabulate
from stepwise.numbers.matrices.matrix import Matrix
from stepwise.numbers.real import Exactness, Real

if TYPE_CHECKING:
    from numpy.typing import NDArray

MOST_FLOAT_FACTOR = 1e100  # past it, the product may fit a float while its parts do not


class TallProduct(EntryMatrix):
    """Many samples times square roots: few of the scores are wanted in closed form."""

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
