"""Which eigenproblems are solved exactly, and which in floating point."""

from stepwise.core import limits
from stepwise.numbers import Exactness, Matrix, content
from stepwise.numbers.surd import height_in_bits
from stepwise.rules import LARGEST_EXACT_ORDER


def suits_exact(matrix: Matrix, power: int = 1) -> bool:
    """Return whether exact work on a square matrix is quick, with its entries to this `power`."""
    if not matrix.is_exact or matrix.width > LARGEST_EXACT_ORDER:
        return False
    if matrix.exactness is Exactness.PARAMETRIC:
        return True  # it has limits of its own
    entries = matrix.entries()
    bits = max(map(height_in_bits, entries))
    if matrix.exactness is Exactness.RATIONAL:
        # The work is done over a common denominator, which unlike fractions make far longer.
        bits = max(bits, content(entries).denominator.bit_length())
    return matrix.width**2 * bits * power <= limits.EXACT_EFFORT


def most_roots(order: int, effort: int) -> int:
    """Return how many independent roots an eigenproblem may have. Each doubles its degree."""
    return min(max((effort // order**2).bit_length() - 1, 0), limits.INDEPENDENT_ROOTS)
