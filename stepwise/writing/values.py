"""Results as nested lists, in the shapes that JSON and Python promise whatever the layout."""

from collections.abc import Callable
from typing import Any

from stepwise.core.quantities import Shape
from stepwise.numbers import Matrix, Real, to_float


def nested(
    value: Any,
    shape: Shape,
    convert: Callable[[Real], object],
    in_bulk: Callable[[Matrix], list[list[Any]] | None] = lambda _: None,
) -> Any:
    """`in_bulk` gives the converted rows of a matrix where it has a quicker way."""
    match shape:
        case "number":
            return convert(value)
        case "numbers":
            return list(map(convert, value))
        case "polynomial":
            return list(map(convert, value.coefficients))
        case "vector":
            [entries] = nested(value.T, "matrix", convert, in_bulk)
            return entries
        case "matrix" | "samples":
            return in_bulk(value) or [list(map(convert, row)) for row in value.rows()]
        case "vectors" | "scores":
            return [nested(vector, "vector", convert, in_bulk) for vector in value]
        case "matrices":
            return [nested(matrix, "matrix", convert, in_bulk) for matrix in value]
        case "labels":
            return list(value)


def as_array(value: Any, shape: Shape) -> Any:
    import numpy

    if isinstance(value, Matrix):
        return value.to_array()[:, 0] if shape == "vector" else value.to_array()
    if shape in ("vectors", "scores"):
        return numpy.array([as_array(vector, "vector") for vector in value])
    return numpy.array(nested(value, shape, to_float), dtype=object if shape == "labels" else float)
