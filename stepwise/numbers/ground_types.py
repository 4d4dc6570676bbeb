"""Passes FLINT's fractions to SymPy and back. SymPy can be set to use fractions of another type."""

from typing import Any

from flint import fmpq, fmpq_mat
from sympy.polys.domains import QQ
from sympy.polys.matrices import DomainMatrix
from sympy.polys.matrices.dfm import DFM

_USES_FLINT = QQ.dtype is fmpq


def to_domain(fraction: fmpq | int) -> Any:
    return fraction if _USES_FLINT else QQ(int(fraction.numerator), int(fraction.denominator))


def from_domain(element: Any) -> fmpq:
    return element if _USES_FLINT else fmpq(int(element.numerator), int(element.denominator))


def to_domain_matrix(rows: list[list[Any]]) -> DomainMatrix:
    shape = (len(rows), len(rows[0]))
    if _USES_FLINT:
        return DomainMatrix.from_rep(DFM(rows, shape, QQ))
    return DomainMatrix([list(map(to_domain, row)) for row in rows], shape, QQ)


def from_domain_matrix(matrix: DomainMatrix) -> fmpq_mat:
    if _USES_FLINT:
        return matrix.to_dfm().rep
    return fmpq_mat([list(map(from_domain, row)) for row in matrix.to_list()])
