"""A solved problem: its results, and its derivation in every format."""

import io
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import sympy

from stepwise.core.errors import InputError, Message, print_notes
from stepwise.core.garbage import rarely_collected
from stepwise.core.notation import Notation
from stepwise.core.plan import told_keys, unused_settings, whole_log
from stepwise.core.problem import Problem
from stepwise.core.registry import RESULTS
from stepwise.core.steps import Step
from stepwise.core.worksheet import Worksheet
from stepwise.documents.derivation import Derivation
from stepwise.documents.document import Document, Writers
from stepwise.numbers import to_sympy
from stepwise.reading.problems.reader import check_statement
from stepwise.typesetting import Manuscript
from stepwise.writing.values import as_array, nested

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from stepwise.numbers.parameters.regions import Assumption


class Solution(Document, Mapping[str, Any]):
    """Maps each quantity's name to its exact value."""

    cases: Sequence["Case"] = ()  # if the answer depends on where a parameter lies

    def __init__(
        self, problem: Problem, typed: Collection[str] = (), sheet: Worksheet | None = None
    ) -> None:
        """A `typed` setting that no step uses is refused. A stored one only gets a note."""
        if problem.parameters:
            check_statement(problem)
        self._sheet = sheet or Worksheet(problem)
        self._told = told_keys(self._sheet)
        self.shown_steps = self._sheet.log(self._told)  # what the derivation tells
        for key in self.shown_steps.keys() & RESULTS.keys():
            self._sheet.consult(key)  # so that a refusal comes now, and not in mid-page
        notes = dict.fromkeys(problem.reading_notes)
        for name, reason in unused_settings(self._sheet, self._told):
            if name in typed:
                raise InputError("%(cause)s Take that setting out.", cause=reason)
            notes[reason] = None
        self.problem, self.lang = replace(problem, reading_notes=tuple(notes)), problem.lang
        Notation(problem).require_distinct(self.shown_steps)
        if problem.is_parametric:  # so that any split into cases comes now, too
            for step in self.shown_steps.values():
                step.work_out()
            self.derivation.require_own_letters()

    @cached_property
    def derivation(self) -> Derivation:
        return Derivation(self.problem, self.shown_steps)

    @property
    def branches(self) -> Sequence["Solution"]:
        """The solutions that a work is held against: those of its cases, or else itself."""
        return [self]

    @cached_property
    def steps(self) -> Mapping[str, Step[Any]]:
        """The step log, by key, in the order of the method."""
        return whole_log(self._sheet, self._told, RESULTS)

    @cached_property
    def marked_steps(self) -> Mapping[str, Step[Any]]:
        """The log without the results that come only on request, unless they are requested."""
        return whole_log(self._sheet, self._told, filter(self.problem.wants, RESULTS))

    def log_of(self, keys: Sequence[str]) -> Mapping[str, Step[Any]]:
        """Return what is stated, and the steps that these rest on."""
        stated = (key for key, step in self.shown_steps.items() if step.rule == "stated")
        wanted = [*keys, *(key for key in stated if key != "new"), *self._told & {"comparison"}]
        return self._sheet.log(self._sheet.ancestry(wanted))

    def _value(self, name: str) -> Any:
        if name not in self:
            raise KeyError(f"This solution has no {name!r}. It has: {', '.join(self)}.")
        return (self.shown_steps.get(name) or self.steps[name]).value

    def __getitem__(self, name: str) -> Any:
        """SymPy values: a `Matrix` for a matrix, and otherwise lists shaped as in the JSON."""
        value, shape = self._value(name), RESULTS[name].shape
        converted = nested(value, shape, to_sympy)
        if shape == "matrices":
            return list(map(sympy.Matrix, converted))
        return sympy.Matrix(converted) if shape == "matrix" else converted

    def __contains__(self, name: object) -> bool:
        return name in RESULTS and (name in self.shown_steps or name in self.steps)

    def __iter__(self) -> Iterator[str]:
        return (key for key in self.steps if key in RESULTS)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def to_numpy(self, name: str) -> "NDArray[Any]":
        """Floats, shaped as in the JSON."""
        array: NDArray[Any] = as_array(self._value(name), RESULTS[name].shape)
        return array

    def to_bytes(self, format: str, *, fragment: bool = False) -> bytes:
        if format == "json":  # which may be too large to hold twice
            with self._speaking(), rarely_collected(), io.BytesIO() as content:
                content.writelines(piece.encode(errors="replace") for piece in self._json())
                return content.getvalue()
        if format != "npy":
            return super().to_bytes(format, fragment=fragment)
        import numpy

        buffer = io.BytesIO()
        with self._speaking():
            numpy.save(buffer, self._reduced_data())
        return buffer.getvalue()

    def _manuscript(self) -> Manuscript:
        return self.derivation.manuscript()

    def _writers(self) -> Writers:
        return {"json": lambda: "".join(self._json()), "csv": self._csv}

    def _json(self) -> Iterator[str]:
        from stepwise.writing.json_output import solution_json

        return solution_json(self.problem, self.steps)

    def _csv(self) -> str:
        return "".join(",".join(map(repr, row)) + "\n" for row in self._reduced_data().tolist())

    def _reduced_data(self) -> "NDArray[Any]":
        for name in ("projection", "new_projection"):
            if name in self:
                print_notes(self.problem.reading_notes, self.lang)
                return self.to_numpy(name).T.copy()
        raise InputError("This problem has no samples, so there is no reduced data to save.")

    def __repr__(self) -> str:
        return f"<Solution of {self.problem.method}: {', '.join(self)}>"


class Case(NamedTuple):
    """One range of the parameters. It has a solution, or else the reason why there is none."""

    conditions: Sequence["Assumption"]
    solution: Solution | None = None
    refusal: Message | None = None

    @property
    def when(self) -> str:
        """The range, as `assume` takes it."""
        return " and ".join(map(str, self.conditions))
