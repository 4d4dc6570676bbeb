"""Works a problem's steps again, with the departures that a piece of work is taken to make."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from stepwise.checking.replay.items import Item, items_of, with_item
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.quantities import LISTS
from stepwise.core.registry import QUANTITIES, is_basis
from stepwise.core.steps import OnDemand, Step
from stepwise.core.worksheet import Node, Steps, Worksheet
from stepwise.numbers import ZERO, Matrix, Polynomial, Real, Root
from stepwise.rules import solving
from stepwise.rules.components import positive_count
from stepwise.rules.numerical import numerical_eigenvectors

PROBLEM = "problem"  # the key of a departure that solves another problem
# What the mathematics raises on a student's values: a refusal, a division by zero, sizes that do
# not fit, or an item that is not there.
UNWORKABLE = (ValueError, ArithmeticError, LookupError)
_SPECTRA = ("eigenvalues", "variance_ratio", "singular_values")
_OWN_AXES = ("eigenvectors", "direction", "coefficients", "projection", "new_projection")


class Departure(NamedTuple):
    """One step done another way: `change(run, step, value, *arguments)` gives its value."""

    key: str
    change: Callable[..., Any]
    arguments: tuple[Hashable, ...] = ()


class Substitution:
    """One item of a step's value, exchanged for what the work has."""

    def __init__(self, key: str, number: int, entries: Iterable[Real | None]) -> None:
        self.key, self.number, self.entries = key, number, tuple(entries)
        self.is_whole = all(entry is not None for entry in self.entries)
        self._hash = hash((key, number, self.entries))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Substitution) and vars(self) == vars(other)


Scenario = tuple[Departure | Substitution, ...]


class Memo:
    """The nodes defined so far. Runs share them until one departs, which leads to a branch."""

    def __init__(self, solved: Mapping[str, Step[Any]] = {}) -> None:
        self.solved = solved  # steps that have been worked out already
        self.nodes: dict[str, Node] = {}
        self.branches: defaultdict[Departure | Substitution, Memo] = defaultdict(Memo)


class Run(Worksheet):
    """The checker's worksheet. Later steps get the student's values, so errors carry on."""

    def __init__(
        self,
        problem: Problem,
        steps: Callable[[Problem], Steps],
        memo: Memo,
        scenario: Scenario = (),
        right: Run | None = None,
    ) -> None:
        """Without `right`, this is the right run itself."""
        self.worked: dict[str, Step[Any]] = {}
        self.computed: dict[str, Any] = {}  # what each step gives, from the values before it
        self.values: dict[str, Any] = {}  # what the method goes on with
        self.spectrum: Sequence[Real] = ()  # the true eigenvalue of each eigenvector
        self.gaps: set[str] = set()  # the impossible steps, for which the right value stood in
        self.fits: dict[Hashable, Any] = {}  # a class writes the same lines often
        self._items: dict[str, Sequence[Item]] = {}
        self._carried: dict[str, Sequence[Item]] = {}
        self._memo, self._right = memo, right
        self._parts: dict[str, list[Departure | Substitution]] = {}
        for part in scenario:
            self._parts.setdefault(part.key, []).append(part)
        for departure in self._parts.get(PROBLEM, ()):
            assert isinstance(departure, Departure)
            problem = departure.change(problem, *departure.arguments)
            self._memo = self._memo.branches[departure]
        super().__init__(
            problem, right.steps if right and right.problem is problem else steps(problem)
        )

    def _value(self, key: str) -> Any:
        return self.values[key]

    def _define(self, key: str) -> Node:
        try:
            if (node := self._memo.nodes.get(key)) is None:
                node = super()._define(key)
                if isinstance(node.result, Step):
                    node.result = self._memo.solved.get(key) or self._adapted(key, node.result)
                self._memo.nodes[key] = node
            if isinstance(node.result, Step):
                self._take(key, node.result)
            elif node.result is not None:
                self.values[key] = node.result
        except UNWORKABLE:
            if self._right is None:
                raise
            return Node()
        return node

    def _take(self, key: str, step: Step[Any]) -> None:
        parts, self.worked[key] = self._parts.get(key, ()), step
        if key in ("raw_eigenvectors", "gram_eigenvectors"):
            self.spectrum = step.inputs.get("eigenvalues", ())
        try:
            value = step.value
            for part in parts:
                if isinstance(part, Departure):
                    value = part.change(self, step, value, *part.arguments)
                    self._memo = self._memo.branches[part]
            self.computed[key] = value
        except (InputError, ArithmeticError):
            if self._right is None:
                raise
            value = self._right.values[key]
            self.gaps.add(key)
        for part in parts:
            if isinstance(part, Substitution):
                value = with_item(value, QUANTITIES[key].shape, part.number, part.entries)
                self._memo = self._memo.branches[part]
        self.values[key] = value

    def _adapted(self, key: str, step: Step[Any]) -> Step[Any]:
        if self._right is None:
            return step
        if key in ("raw_eigenvectors", "gram_eigenvectors") and "eigenvalues" in step.inputs:
            # Only a true eigenvalue has an eigenvector, and a rounded or wrong one is none.
            eigenvalues = self._true_eigenvalues[: len(step.inputs["eigenvalues"])]
            if _has_no_closed_form(step, eigenvalues):
                return numerical_eigenvectors(step.inputs["problem"], eigenvalues)
            return step.with_inputs(eigenvalues=eigenvalues)
        is_fixed = key == "kept" and "component_count" not in self._right.values
        if is_fixed and len(step.value) != len(self._right.values[key]):
            return self._right.worked[key]
        return step

    @cached_property
    def _true_eigenvalues(self) -> Sequence[Real]:
        key = "gram_eigenvalues" if "gram_eigenvalues" in self.worked else "eigenvalues"
        is_own = self.is_worked(key) and "characteristic_polynomial" not in self.problem.given
        if self.gaps or "characteristic_polynomial" in self._parts or not is_own:
            return solving.eigenvalues_of(self.values["eigenproblem"])
        found: Sequence[Real] = self.worked[key].value
        return found

    def is_worked(self, key: str) -> bool:
        return key in self.worked and self.worked[key].rule != "stated"

    def has_given_axes(self, key: str) -> bool:
        """Whether the problem states the axes that the step rests on, which leaves no sign free."""
        axes = {each for each in self.problem.given if each in _OWN_AXES or is_basis(each)}
        return bool(axes) and not (self._right or self).starts(key).isdisjoint(axes)

    def items(self, key: str) -> Sequence[Item]:
        """Return what the step computed, and further items that are right although nobody asked."""
        if key not in self._items:
            self._items[key] = items_of(self._extended(key), QUANTITIES[key].shape)
        return self._items[key]

    def carried(self, key: str) -> Sequence[Item]:
        """Return what the method went on with."""
        if key not in self._carried:
            self._carried[key] = items_of(self.values[key], QUANTITIES[key].shape)
        return self._carried[key]

    def has_at_most(self, entry_count: int, key: str) -> bool:
        value = self.computed[key]
        count, item = (len(value), value[0]) if QUANTITIES[key].shape in LISTS else (1, value)
        if isinstance(item, Polynomial):
            count *= item.degree
        elif isinstance(item, Matrix):
            count *= item.height * item.width
        return count <= entry_count

    def axes_of(self, key: str) -> Sequence[int]:
        """Return, for each item of a step, the index of the eigenvector that it belongs to."""
        inputs = self.worked[key].inputs
        if "kept" not in inputs:
            return range(len(self.computed[key]))
        count = len(inputs["axes"])
        if self.is_worked("coefficients"):  # there are some for each positive eigenvalue
            count = positive_count(self.spectrum or self.values["eigenvalues"])
            count = min(count, len(self.values["eigenvectors"]))
        return [*inputs["kept"], *(axis for axis in range(count) if axis not in inputs["kept"])]

    def _extended(self, key: str) -> Any:
        value, step, data = self.computed[key], self.worked[key], self.problem.data
        has_larger_matrix = "gram" in self.worked or self.problem.method.takes == "matrix"
        if key in _SPECTRA and has_larger_matrix and data is not None:
            return [*value, *[ZERO] * (max(data.shape) - len(value))]
        if "kept" not in step.inputs or QUANTITIES[key].shape not in LISTS:
            return value
        if key != "coefficients" and "coefficients" in self.values:
            step = step.with_inputs(axes=self._extended("coefficients"))
        every = step.with_inputs(kept=self.axes_of(key))
        count = len(every.inputs["kept"])
        return OnDemand(count, lambda i: value[i] if i < len(value) else every.value[i])


def _has_no_closed_form(step: Step[Any], eigenvalues: Sequence[Real]) -> bool:
    """Whether floating point gives all the digits that a work has, in a fraction of the time."""
    is_cubic = all(isinstance(value, Root) for value in eigenvalues)
    return is_cubic and step.rule == "raw_eigenvectors" and step.inputs["problem"].is_symmetric
