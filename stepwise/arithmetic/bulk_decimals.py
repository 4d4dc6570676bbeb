"""`rounded` for a whole matrix at once, written out as text."""

from decimal import Decimal
from functools import cache
from typing import Any

import numpy
from numpy.typing import NDArray

from stepwise.arithmetic.decimals import NEGLIGIBLE, VANISHING, rounded, written
from stepwise.arithmetic.float_matrix import EPSILON, LARGEST, SMALLEST, Array, FloatMatrix
from stepwise.arithmetic.matrix import Matrix

SLACK = 4 * EPSILON  # covers the rounding of the arithmetic below
MARGIN = 1e-12  # covers that of a logarithm
MOST_PLACES = 256  # either way; with the units, the places fit one whole number
BLOCK = 100_000


def written_rows(matrix: Matrix, places: int) -> list[list[str]]:
    """Floats settle most entries, and the few that they leave in doubt are rounded one by one."""
    error = matrix.error if isinstance(matrix, FloatMatrix) else 0.0
    try:
        values = matrix.to_array().ravel()
    except OverflowError:
        values = numpy.full(matrix.height * matrix.width, numpy.nan)
    one_by_one = cache(lambda entry: written(rounded(entry, places)))
    texts = numpy.empty(values.size, object)
    for start in range(0, values.size, BLOCK):
        block = values[start : start + BLOCK]
        with numpy.errstate(all="ignore"):
            units, shown, settled = _round(block, error, places)
        texts[start : start + BLOCK][settled] = _texts(units[settled], shown[settled])
        for at in (start + numpy.flatnonzero(~settled)).tolist():
            texts[at] = one_by_one(matrix[divmod(at, matrix.width)])
    rows: list[list[str]] = texts.reshape(matrix.shape).tolist()
    return rows


def _round(values: Array, error: float, places: int) -> tuple[Array, Array, NDArray[Any]]:
    """The units of the last place, the number of places, and where both can be trusted."""
    sizes = abs(values)
    radii = error + SLACK * sizes
    shown = numpy.where(sizes > radii, _places_to_show(sizes * (1 + MARGIN), places), places)
    if error:
        shown = numpy.minimum(shown, numpy.ceil(-numpy.log10(radii)))
    while True:
        scales = 10.0**shown
        low, high = (numpy.floor((sizes + side * radii) * scales + 0.5) for side in (-1, 1))
        settled = low == high
        if not error:
            settled &= (sizes > SMALLEST) & (sizes < LARGEST)
            settled &= shown == _places_to_show(sizes * (1 - MARGIN), places)
            break
        settled |= radii * scales * NEGLIGIBLE <= 1
        if settled.all():
            break
        shown -= ~settled
    is_half = 2 * radii * scales * VANISHING < 1
    units = numpy.where(is_half, high, numpy.floor(sizes * scales + 0.5))
    return numpy.copysign(units, values), shown, settled


def _places_to_show(sizes: Array, places: int) -> Array:
    first_digit = numpy.ceil(-numpy.log10(sizes))
    return numpy.where(2 * sizes * 10.0**places < 1, first_digit + max(places, 1) - 1, places)


def _texts(units: Array, shown: Array) -> NDArray[Any]:
    """Equal decimals share one string, which keeps millions of them small."""
    span = 2 * MOST_PLACES
    keys = units.astype(numpy.int64) * span + shown.astype(numpy.int64) + MOST_PLACES
    distinct, positions = numpy.unique(keys, return_inverse=True)
    wholes, places = distinct // span, distinct % span - MOST_PLACES
    # SLACK leaves fewer than 10¹⁵ units, so the nearest float prints as the same decimal.
    values = wholes / 10.0**places
    texts = [
        f"{value:.{count}f}" if count >= 0 else written(Decimal(f"{whole}E{-count}"))
        for value, whole, count in zip(*(a.tolist() for a in (values, wholes, places)), strict=True)
    ]
    return numpy.array(texts, object)[positions]
