"""The problem, the step log and the results as JSON. See docs/results.md."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from stepwise.arithmetic import UNBOUNDED, Factor, Matrix, Polynomial, Real, Root, rounded
from stepwise.arithmetic.elimination import Elimination
from stepwise.options import OPTIONS
from stepwise.problem import Problem
from stepwise.quantities import QUANTITIES, RESULTS, Shape
from stepwise.rendering.values import nested
from stepwise.steps import Step

SCHEMA = 1
MOST_WORKING_ENTRIES = 400


class _NoExactFormError(Exception):
    pass


def _exact(value: Real) -> str:
    if value.is_exact or isinstance(value, Root):
        return repr(value)
    raise _NoExactFormError


def solution_json(problem: Problem, log: Mapping[str, Step[Any]]) -> str:
    writer = Writer(problem.digits, log)
    results = {
        key: writer.quantity(step.value, RESULTS[key].shape)
        for key, step in log.items()
        if key in RESULTS
    }
    document = {
        "method": problem.method,
        "problem": writer.problem(problem),
        "steps": [writer.step(step, key) for key, step in log.items()],
        "results": results,
    }
    return dump(document)


def dump(document: Mapping[str, object]) -> str:
    return json.dumps({"schema": SCHEMA, **document}, ensure_ascii=False) + "\n"


class Writer:
    def __init__(self, digits: int, log: Mapping[str, Step[Any]]) -> None:
        self._digits = digits
        self._keys = {id(step.value): key for key, step in reversed([*log.items()])}
        self._written: dict[tuple[int, Shape], tuple[object, object]] = {}

    def _decimal(self, value: Real) -> str:
        if value is UNBOUNDED:
            return "oo"
        decimal = rounded(value, self._digits)
        # Padding a float that is known only to its hundreds with zeros would invent digits.
        return f"{decimal:f}" if int(decimal.as_tuple().exponent) <= 0 else f"{decimal:e}"

    def quantity(self, value: Any, shape: Shape) -> object:
        if shape == "labels":
            return list(value)
        if (id(value), shape) not in self._written:
            try:
                exact = nested(value, shape, _exact)
            except _NoExactFormError:
                exact = None
            forms = {"exact": exact, "decimal": nested(value, shape, self._decimal)}
            self._written[id(value), shape] = value, forms
        return self._written[id(value), shape][1]

    def problem(self, problem: Problem) -> dict[str, object]:
        """The settings that apply to the method, with the data laid out as it was written."""
        settings = {"method": problem.method, "data": problem.data} | {
            name: getattr(problem, name, None)
            for name, option in OPTIONS.items()
            if problem.method in option.methods
        }
        if problem.data is not None and problem.method != "eigen" and problem.samples == "columns":
            settings["data"] = problem.data.T
        settings["symbols"] = problem.symbols or None
        stated = {field.name: getattr(problem.given, field.name) for field in fields(problem.given)}
        settings["given"] = {
            name: value for name, value in stated.items() if value is not None
        } or None
        return {name: _setting(value) for name, value in settings.items() if value is not None}

    def step(self, step: Step[Any], key: str | None = None) -> dict[str, object]:
        substeps: list[object] = []
        working = {}
        for name, piece in step.working.items():
            pieces = piece if isinstance(piece, Sequence) and len(piece) <= 8 else [piece]
            if pieces and isinstance(pieces[0], Step):
                substeps += map(self.step, pieces)
            elif piece is not None:
                working[name] = self._operand(piece)
        is_quantity = key in QUANTITIES
        return {
            "key": key,
            "rule": step.rule,
            "inputs": {name: self._operand(value) for name, value in step.inputs.items()},
            "working": working,
            "value": self.quantity(step.value, QUANTITIES[key or ""].shape)
            if is_quantity
            else self._plain(step.value),
            "substeps": substeps,
        }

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
            case Matrix() if value.height * value.width > MOST_WORKING_ENTRIES:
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
        return nested(value, "matrix", repr)
    if isinstance(value, dict):
        return {name: _setting(item) for name, item in value.items()}
    if isinstance(value, tuple):
        return [
            nested(v, "vector", repr) if isinstance(v, Matrix) and v.width == 1 else _setting(v)
            for v in value
        ]
    if isinstance(value, Path):
        return str(value)
    return repr(value) if isinstance(value, Real) else value
