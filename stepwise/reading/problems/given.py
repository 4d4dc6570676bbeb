"""The quantities that an exercise states, each read in the shape that it has in JSON."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from stepwise.core.errors import InputError, Message
from stepwise.core.places import listing, located, placed
from stepwise.core.problem import Problem
from stepwise.core.quantities import Quantity
from stepwise.numbers import Matrix, Polynomial
from stepwise.reading.files import Files
from stepwise.reading.problems.laws import check_law
from stepwise.reading.problems.settings import Numbered, listed, numbers_in, whole_number
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.python_data import items_of
from stepwise.reading.tables.sources import read_table
from stepwise.reading.tables.table import Table
from stepwise.syntax.brackets import parse_value
from stepwise.syntax.parameters import declared

# The identity, with any factor before it and any order after it, as in 0.5I and I_3.
_IDENTITY = re.compile(r"(?:(?<=[\d)])\s*(?P<times>)|(?<![\w./\\]))I(?:_?(?P<order>\d+))?(?![\w.])")
_COUNTED = {
    "n": Message("samples"),
    "d": Message("features"),
    "c": Message("classes"),
    "p": Message("new points"),
}


def with_givens(
    problem: Problem, stated: Mapping[str, object], files: Files, options: TableOptions
) -> Problem:
    method, reader = problem.method, _Reader(files, options)
    known = method.givens
    given: dict[str, Any] = {}
    notes = list(problem.reading_notes)
    # An identity takes its order from the others, so it is read after them.
    for key, written in sorted(stated.items(), key=lambda each: _has_identity(each[1])):
        if key == "class_covariance" and "within_scatter" in known:
            raise InputError(
                "The covariances of the classes are given through Sw. Weight each by its prior, "
                "and give the sum as within_scatter. For lda with their plain sum, give them as "
                "class_scatter."
            )
        if key not in known:
            raise InputError(
                "%(method)s cannot start from %(name)s. It can start from: %(usable)s.",
                method=method.name,
                name=key,
                usable=", ".join(known),
            )
        with located(key):
            if known[key].shape in ("matrix", "matrices") and _has_identity(written):
                letter = known[key].sizes[-1:].replace("m", method.order)
                written = _with_identities(written, _size_of(letter, problem, given))
            given[key] = value = reader.read(written, known[key])
            if key == "class_sizes":
                given[key] = tuple(whole_number(str(size)) for size in value)
            if not problem.parameters:
                check_law(known[key].law, value)
        notes += placed(key, reader.notes)
        reader.notes.clear()
        implied = problem.recipe.implied.get(key, {})
        problem = problem.with_options(**{**implied, **problem.options})
    given = {key: given[key] for key in stated}
    count = len(problem.members or given.get("class_means", ()))
    if len(given.get("class_covariance", ())) == 1:
        given["class_covariance"] *= count or 1  # one matrix for all the classes
    return replace(
        problem,
        given=given,
        given_sizes=_common_sizes(problem, given, known),
        written_in_decimals=problem.written_in_decimals or reader.has_decimals,
        reading_notes=tuple(notes),
    )


def _has_identity(written: object) -> bool:
    if isinstance(written, list | tuple):
        return any(isinstance(item, str) and _has_identity(item) for item in written)
    return isinstance(written, str) and bool(_IDENTITY.search(written))


def _size_of(letter: str, problem: Problem, given: Mapping[str, Any]) -> int | None:
    return _common_sizes(problem, given, problem.method.givens).get(letter)


def _with_identities(written: object, order: int | None) -> object:
    """Return the text, or each text of a list, with every I written as eye(order)."""

    def spelled_out(found: re.Match[str]) -> str:
        if not (size := found["order"] or order):
            raise InputError("Nothing else tells the order of I. Write it, as in eye(2).")
        return f"{'' if found['times'] is None else '*'}eye({size})"

    if isinstance(written, list | tuple):
        return type(written)(_with_identities(item, order) for item in written)
    return _IDENTITY.sub(spelled_out, written) if isinstance(written, str) else written


def check_square(table: Table) -> None:
    if table.height != len(table.value_columns):
        raise InputError(
            "The matrix is %(rows)s×%(columns)s, but it must be square.",
            rows=table.height,
            columns=len(table.value_columns),
        )


class _Reader:
    def __init__(self, files: Files, options: TableOptions) -> None:
        self._files, self._options = files, options
        self.notes: list[Message] = []
        self.has_decimals = False

    def read(self, written: object, quantity: Quantity) -> Any:
        match quantity.shape:
            case "labels":
                return tuple(listed(written))
            case "matrices" if isinstance(written, Numbered):
                return tuple(self._numbered_matrices(written, quantity))
            case "vectors" | "scores" if isinstance(written, Numbered):
                return tuple(self._numbered_vectors(written, quantity))
            case "matrices":
                items = items_of(parse_value(written) if isinstance(written, str) else written)
                is_one = len(items) > 1 and all(_is_row(item, len(items)) for item in items)
                return tuple(self._numbered_matrices([written] if is_one else items, quantity))
            case "matrix" | "samples":
                is_square = quantity.shape == "matrix" and len(set(quantity.sizes)) < 2
                return self._matrix(written, is_square, bool(quantity.law))
            case "vectors" | "scores":
                is_named = isinstance(written, str) and "=" in written
                rows = self._matrix(items_of(parse_value(str(written))) if is_named else written)
                # There is never one class, so a row of numbers has one feature for each class.
                is_across = (
                    rows.height == 1 and quantity.sizes[:1] == "c" and not quantity.is_quadric
                )
                return tuple(map(Matrix.column_of, (rows.T if is_across else rows).rows()))
            case "polynomial" if isinstance(written, str):
                from stepwise.reading.problems.polynomials import UNKNOWN, parse_polynomial

                written = parse_polynomial(written) if UNKNOWN.search(written) else written
        numbers = numbers_in(written)
        self.has_decimals |= any(number.has_decimals for number in numbers)
        values = tuple(number.value for number in numbers)
        if not values or (quantity.shape == "number" and values[1:]):
            raise InputError("A single number must stand here, not a vector or a matrix.")
        shaped = {"number": values[0], "vector": Matrix.column_of(values), "numbers": values}
        return shaped.get(quantity.shape, Polynomial(values))

    def _numbered_vectors(self, items: list[object], quantity: Quantity) -> list[Matrix]:
        vectors: list[Matrix] = []
        for number, item in enumerate(items, start=1):
            with located(f"{quantity.token}{number}"):
                vectors.append(self.read(item, quantity._replace(shape="vector")))
                if vectors[-1].height != vectors[0].height:
                    raise InputError(
                        "Its length is %(length)s, but that of the first is %(expected)s.",
                        length=vectors[-1].height,
                        expected=vectors[0].height,
                    )
        return vectors

    def _numbered_matrices(self, items: list[object], quantity: Quantity) -> Iterator[Matrix]:
        for number, item in enumerate(items, start=1):
            with located(f"{quantity.token}{number}"):
                matrix = self._matrix(item, True, True)
                if not declared():
                    check_law(quantity.law, matrix)
            yield matrix

    def _matrix(
        self, written: object, is_square: bool = False, is_symmetric: bool = False
    ) -> Matrix:
        is_symmetric &= is_square
        shape: Any = "symmetric" if is_symmetric else "matrix" if is_square else "samples"
        with read_table(written, self._files, self._options._replace(shape=shape)) as table:
            if is_square:
                check_square(table)
            numbers = (table.mirrored() if is_symmetric else table).numbers()
        self.notes += table.all_notes()
        self.has_decimals |= numbers.has_decimals
        return numbers.matrix


def _is_row(item: object, length: int) -> bool:
    entries = items_of(item)
    return len(entries) == length and all(items_of(entry) == [entry] for entry in entries)


def _dimensions(value: Any) -> tuple[int, ...]:
    if isinstance(value, Matrix):
        return value.shape
    return (len(value), *_dimensions(value[0])) if isinstance(value, tuple) and value else ()


def _common_sizes(
    problem: Problem, given: Mapping[str, Any], known: Mapping[str, Quantity]
) -> dict[str, int]:
    """Return the size for each letter of `Quantity.sizes`, on which all givens must agree."""
    order = problem.method.order
    sizes: dict[str, dict[str, int]] = {}
    stated: list[tuple[str, str, Sequence[int]]] = [
        (key, known[key].sizes, _dimensions(value)) for key, value in given.items()
    ]
    stated += [("threshold", "c", [2])] * ("threshold" in given)
    if problem.data:
        stated += [("data", "nd", problem.data.shape)]
        stated += [("labels", "c", [len(problem.members)])] * bool(problem.labels)
    for key, letters, dimensions in stated:
        for letter, size in zip(letters.replace("m", order), dimensions, strict=False):
            if sizes.setdefault(letter, {}).setdefault(key, size) != size:
                raise InputError("%(name)s has a shape that it cannot have.", name=key)
    for letter, by_key in sizes.items():
        if len(set(by_key.values())) > 1 and letter != "a":
            raise InputError(
                "What is stated differs in the number of %(what)s (%(counts)s). Check the sizes; a "
                "list of vectors has one in each row.",
                what=_COUNTED.get(letter, Message("axes")),
                counts=listing(f"{key}: {size}" for key, size in by_key.items()),
            )
        if letter in "cn" and min(by_key.values()) < 2:
            raise InputError(
                "%(name)s must be for at least two %(what)s.",
                name=next(iter(by_key)),
                what=_COUNTED[letter],
            )
    common = {letter: min(by_key.values()) for letter, by_key in sizes.items()}
    if values := given.get("eigenvalues"):
        if not common.get("a", 0) <= len(values) <= common.get(order, len(values)):
            raise InputError(
                "eigenvalues needs one for each given eigenvector, and at most one for each row of "
                "the matrix."
            )
        common["m"] = len(values)
    return common
