"""Rounding a whole matrix at once, with the same results as `rounded`."""

from decimal import Decimal
from functools import cache
from typing import Any

import numpy
from numpy.typing import NDArray

from stepwise.numbers.decimals import rounded, written
from stepwise.numbers.floats.estimate import EPSILON, LARGEST, SMALLEST, Array, Mask, quietly
from stepwise.numbers.floats.float_matrix import FloatMatrix
from stepwise.numbers.matrices.matrix import Matrix
from stepwise.numbers.real import FIRST_BITS

SLACK = 4 * EPSILON  # covers the rounding of the arithmetic below
MARGIN = 1e-12  # covers that of a logarithm
MOST_PLACES = 256  # either way; with the units, the places fit one whole number
BLOCK = 100_000


def written_rows(matrix: Matrix, places: int) -> list[list[str | None]]:
    """Return the entries as decimals: in bulk where floats suffice, and else one by one."""
    values, radii = _middles_and_radii(matrix)
    is_final = isinstance(matrix, FloatMatrix) and matrix.most_bits == FIRST_BITS
    one_by_one = cache(lambda entry: written(rounded(entry, places)))
    texts = numpy.empty(values.size, object)
    for start in range(0, values.size, BLOCK):
        block = slice(start, start + BLOCK)
        units, shown, settled = _round(values[block], radii[block], places, is_final)
        texts[block][settled] = _texts(units[settled], shown[settled])
        if not is_final:
            for at in (start + numpy.flatnonzero(~settled)).tolist():
                texts[at] = one_by_one(matrix[divmod(at, matrix.width)])
    rows: list[list[str | None]] = texts.reshape(matrix.shape).tolist()
    return rows


def _middles_and_radii(matrix: Matrix) -> tuple[Array, Array]:
    if isinstance(matrix, FloatMatrix):
        values, radii = matrix.estimate.entries()
        return values.ravel(), radii.ravel()
    try:
        values = matrix.to_array().ravel()
    except OverflowError:
        values = numpy.full(matrix.height * matrix.width, numpy.nan)
    # A zero may be an underflow, so it is in doubt like any other number out of range.
    return values, numpy.where(abs(values) > SMALLEST, 0.0, numpy.inf)


@quietly
def _round(values: Array, errors: Array, places: int, is_final: bool) -> tuple[Array, Array, Mask]:
    """Return each value in units of its last place, its number of places, and where both are sure.

    If the errors are final, an entry gets as many places as they support.
    """
    sizes = abs(values)
    radii = errors + SLACK * sizes
    is_apart = sizes > radii
    shown = numpy.where(is_apart, _places_to_show(sizes * (1 + MARGIN), places), places)
    if not is_final:
        units, settled = _units(sizes, radii, shown)
        settled &= is_apart & (sizes > SMALLEST) & (sizes < LARGEST)
        settled &= shown == _places_to_show(sizes * (1 - MARGIN), places)
        return numpy.copysign(units, values), shown, settled | (radii == 0)
    shown = numpy.minimum(
        shown, numpy.ceil(-numpy.log10(radii)).clip(-MOST_PLACES, MOST_PLACES - 1)
    )
    while True:
        units, settled = _units(sizes, radii, shown)
        if not (doubtful := ~settled & numpy.isfinite(radii)).any():
            break
        shown -= doubtful
    settled &= (units > 0) | (shown >= places)
    return numpy.copysign(units, values), numpy.where(units > 0, shown, places), settled


def _units(sizes: Array, radii: Array, places: Array) -> tuple[Array, Mask]:
    scales = 10.0**places
    low, high = (numpy.floor((sizes + side * radii) * scales + 0.5) for side in (-1, 1))
    return high, low == high


def _places_to_show(sizes: Array, places: int) -> Array:
    first_digit = numpy.ceil(-numpy.log10(sizes))
    return numpy.where(2 * sizes * 10.0**places < 1, first_digit + max(places, 1) - 1, places)


def _texts(units: Array, shown: Array) -> NDArray[Any]:
    """Write the decimals. Equal ones share a string, which saves memory when there are millions."""
    span = 2 * MOST_PLACES
    keys = units.astype(numpy.int64) * span + shown.astype(numpy.int64) + MOST_PLACES
    distinct, positions = numpy.unique(keys, return_inverse=True)
    wholes, places = distinct // span, distinct % span - MOST_PLACES
    # SLACK leaves fewer than 10¹⁵ units, so the nearest float prints as the same decimal.
    values = wholes / 10.0**places
    texts = numpy.empty(len(distinct), object)
    for count in numpy.unique(places).tolist():
        own = places == count
        if count >= 0:
            texts[own] = (f"%.{count}f " * own.sum() % tuple(values[own].tolist())).split()
        else:
            texts[own] = [written(Decimal(f"{whole}E{-count}")) for whole in wholes[own].tolist()]
    return texts[positions]
