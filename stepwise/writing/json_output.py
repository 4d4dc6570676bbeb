"""The problem, the step log and the results as JSON. See docs/results.md."""

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from stepwise.core.problem import Problem
from stepwise.core.quantities import Shape
from stepwise.core.registry import QUANTITIES, RESULTS
from stepwise.core.steps import Step
from stepwise.numbers import (
    UNBOUNDED,
    Exactness,
    Factor,
    LogSum,
    Matrix,
    Polynomial,
    Real,
    Root,
    rounded,
)
from stepwise.numbers.decimals import written
from stepwise.numbers.matrices.elimination import Elimination
from stepwise.rules.referees import Referee
from stepwise.writing.values import nested

SCHEMA = 1
MOST_WORKING_ENTRIES = 400
# From these many entries on, NumPy rounds a matrix. For an exact one it must first be imported.
BULK_FLOATS = 50
BULK_ENTRIES = 2_000


class _NoSuchFormError(Exception):
    pass


def _exact(value: Real) -> str:
    if value.is_exact or isinstance(value, Root | LogSum):
        return repr(value)
    raise _NoSuchFormError


def _exact_rows(matrix: Matrix) -> list[list[str]] | None:
    if matrix.is_exact:
        return matrix.exact_rows()
    _exact(matrix[0, 0])  # raises before a million numbers are made in vain
    return None


def _is_large(value: object) -> bool:
    count = 1
    if isinstance(value, Sequence) and value:
        count, value = len(value), value[0]
    if isinstance(value, Matrix):
        count *= value.height * value.width
    return count > MOST_WORKING_ENTRIES


def solution_json(
    problem: Problem, log: Mapping[str, Step[Any]], cases: Sequence[Mapping[str, object]] = ()
) -> Iterator[str]:
    document = {
        "method": problem.method.name,
        "problem": Writer(problem.digits, log).problem(problem),
        "notes": [note.in_language(problem.lang) for note in problem.reading_notes],
        **log_fields(problem, log),
    }
    return pieces_of(document | ({"cases": cases} if cases else {}))


def log_fields(problem: Problem, log: Mapping[str, Step[Any]]) -> dict[str, object]:
    writer = Writer(problem.digits, log)
    results = {
        key: writer.quantity(step.value, RESULTS[key].shape)
        for key, step in log.items()
        if key in RESULTS
    }
    return {"steps": [writer.step(step, key) for key, step in log.items()], "results": results}


def dump(document: Mapping[str, object]) -> str:
    return "".join(pieces_of(document))


def pieces_of(document: Mapping[str, object]) -> Iterator[str]:
    """Yield the JSON. A function in the document stands for the large value that it returns."""
    place, large = os.urandom(16).hex(), list[Callable[[], object]]()

    def put_aside(function: Callable[[], object]) -> str:
        large.append(function)
        return place

    text = json.dumps({"schema": SCHEMA, **document}, ensure_ascii=False, default=put_aside)
    *befores, last = text.split(f'"{place}"')
    for before, function in zip(befores, large, strict=True):
        yield before
        yield from _number_pieces(function())
    yield last + "\n"


def _number_pieces(value: Any) -> Iterator[str]:
    """Yield the JSON of nested numbers, whose texts need no escaping, a row at a time."""
    if isinstance(value, dict):
        for at, (name, each) in enumerate(value.items()):
            yield f'{", " if at else "{"}"{name}": '
            yield from _number_pieces(each)
        yield "}"
    elif value and isinstance(value[0], list):
        for at, each in enumerate(value):
            yield ", " if at else "["
            yield from _number_pieces(each)
        yield "]"
    else:
        try:
            yield '["' + '", "'.join(value) + '"]' if value else json.dumps(value)
        except TypeError:  # an entry is not known
            yield json.dumps(value)


class Writer:
    def __init__(self, digits: int, log: Mapping[str, Step[Any]]) -> None:
        self._digits = digits
        self._keys = {id(step.value): key for key, step in reversed([*log.items()])}
        self._written: dict[tuple[int, Shape], tuple[object, object]] = {}

    def _decimal(self, value: Real) -> str | None:
        if value.exactness is Exactness.PARAMETRIC:
            raise _NoSuchFormError
        return "oo" if value is UNBOUNDED else written(rounded(value, self._digits))

    def _decimal_rows(self, matrix: Matrix) -> list[list[str | None]] | None:
        least = BULK_FLOATS if matrix.exactness is Exactness.FLOAT else BULK_ENTRIES
        if matrix.height * matrix.width < least:
            return None
        from stepwise.numbers.floats.bulk_decimals import written_rows

        return written_rows(matrix, self._digits)

    def quantity(self, value: Any, shape: Shape) -> object:
        if shape == "labels":
            return list(value)
        if _is_large(value):
            # Its millions of strings are made only as it is written, and then let go.
            return partial(self._forms, value, shape)
        if (id(value), shape) not in self._written:
            self._written[id(value), shape] = value, self._forms(value, shape)
        return self._written[id(value), shape][1]

    def _forms(self, value: Any, shape: Shape) -> dict[str, object]:
        try:
            exact = nested(value, shape, _exact, _exact_rows)
        except _NoSuchFormError:
            exact = None
        try:
            decimal = nested(value, shape, self._decimal, self._decimal_rows)
        except _NoSuchFormError:
            decimal = None
        return {"exact": exact, "decimal": decimal}

    def problem(self, problem: Problem) -> dict[str, object]:
        """The settings that apply to the method, with the data laid out as it was written."""
        method = problem.method
        settings: dict[str, object] = {"method": method.name, "data": problem.data}
        for name, option in method.options.items():
            value = getattr(problem, name) if hasattr(problem, name) else problem[name]
            settings[name] = repr(value) if option.kind == "number" and value is not None else value
        if problem.data is not None and method.takes_samples and problem.samples == "columns":
            settings["data"] = problem.data.T
        settings["given"] = {
            name: value.T.rows()[0]
            if name in RESULTS and RESULTS[name].shape == "vector"
            else value
            for name, value in problem.given.items()
        }
        return {
            name: _setting(value) for name, value in settings.items() if value not in (None, {}, ())
        }

    def step(self, step: Step[Any], key: str | None = None) -> dict[str, object]:
        substeps: list[object] = []
        working = {}
        for name, piece in step.working.items():
            pieces = piece if isinstance(piece, Sequence) and len(piece) <= 8 else [piece]
            if pieces and isinstance(pieces[0], Step):
                substeps += map(self.step, pieces)
            elif piece is not None:
                working[name] = self._operand(piece)
        return {
            "key": key,
            "rule": step.rule,
            "inputs": {
                name: self._operand(value)
                for name, value in step.inputs.items()
                if not isinstance(value, Referee)
            },
            "working": working,
            "value": self._value(step.value, key),
            "substeps": substeps,
        }

    def _value(self, value: object, key: str | None) -> object:
        if key is None or key not in QUANTITIES:
            return self._plain(value)
        if key in RESULTS and _is_large(value) and RESULTS[key].shape != "labels":
            return {"result": key}
        return self.quantity(value, QUANTITIES[key].shape)

    def _operand(self, value: object) -> object:
        if isinstance(value, Matrix | Polynomial | Sequence) and value and id(value) in self._keys:
            return {"step": self._keys[id(value)]}
        return self._plain(value)

    def _plain(self, value: Any) -> object:
        match value:
            case None | str() | int():
                return value
            case Real():
                return self.quantity(value, "number")
            case Polynomial():
                return self.quantity(value, "polynomial")
            case Matrix() if _is_large(value):
                return {"shape": value.shape}
            case Matrix():
                return self.quantity(value, "matrix")
            case Step():
                return self.step(value)
            case Factor():
                return self._plain(
                    {"polynomial": value.polynomial, "multiplicity": value.multiplicity}
                )
            case Elimination():
                return self._plain({"start": value.start, "stages": value.stages})
            case Mapping():
                return {name: self._operand(item) for name, item in value.items()}
        if hasattr(value, "_asdict"):
            return self._plain(value._asdict())
        return list(map(self._operand, value))


def _setting(value: object) -> object:
    if isinstance(value, Matrix):
        return value.exact_rows if _is_large(value) else value.exact_rows()
    if isinstance(value, dict):
        return {name: _setting(item) for name, item in value.items()}
    if isinstance(value, Polynomial):
        value = value.coefficients
    if isinstance(value, tuple | list):
        return [
            nested(v, "vector", repr) if isinstance(v, Matrix) and v.width == 1 else _setting(v)
            for v in value
        ]
    if isinstance(value, Path):
        return str(value)
    return repr(value) if isinstance(value, Real) else value
