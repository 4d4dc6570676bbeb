"""Runs a method's recipe again, with the departures that a piece of work is taken to make."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from stepwise.checking.comparing.fits import Fit
from stepwise.checking.replay.items import LISTS, Item, items_of, with_item
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.quantities import QUANTITIES, RESULTS
from stepwise.core.steps import OnDemand, Step, Worksheet
from stepwise.methods import RECIPES
from stepwise.methods.eigen import find_eigenvalues
from stepwise.numbers import ZERO, Matrix, Polynomial, Real, Root
from stepwise.rules.components import positive_count
from stepwise.rules.eigenvectors import Eigenproblem
from stepwise.rules.numerical import numerical_eigenvectors

T = TypeVar("T")

PROBLEM = "problem"  # the key of a departure that solves another problem
# These inputs choose among values or check them, and pass no error on.
IDLE_INPUTS = ("kept", "metric", "scales")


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


class _FinishedError(Exception):
    pass


class Memo:
    """The steps taken so far. Runs share them until one departs, which leads to a branch."""

    def __init__(self, solved: Mapping[str, Step[Any]] = {}) -> None:
        self.solved = solved  # steps that somebody has worked out already
        self.steps: dict[str, tuple[Step[Any], Sequence[Real]]] = {}
        self.branches: defaultdict[Departure | Substitution, Memo] = defaultdict(Memo)


class Run(Worksheet):
    """The checker's worksheet. It hands the method the student's values, so errors carry on."""

    def __init__(
        self,
        problem: Problem,
        memo: Memo,
        scenario: Scenario = (),
        last: str = "",
        right: Run | None = None,
    ) -> None:
        """Without `right`, this is the right run itself."""
        super().__init__()
        self.computed: dict[str, Any] = {}  # what each step gives, from the values before it
        self.values: dict[str, Any] = {}  # what the method goes on with
        self.spectrum: Sequence[Real] = ()  # the true eigenvalue of each eigenvector
        self.has_gap = False  # whether a step was impossible, so that the right value stood in
        self.sources: dict[str, list[str]] = {}  # in the right run, the steps that each one uses
        self.fits: dict[Hashable, tuple[object, Fit]] = {}  # a class writes the same lines often
        self._items: dict[str, Sequence[Item]] = {}
        self._carried: dict[str, Sequence[Item]] = {}
        self._memo, self._last, self._right = memo, last, right
        self._parts: defaultdict[str, list[Departure | Substitution]] = defaultdict(list)
        for part in scenario:
            self._parts[part.key].append(part)
        for departure in self._departures(PROBLEM):
            problem = departure.change(problem, *departure.arguments)
            self._memo = self._memo.branches[departure]
        self.problem = problem
        # A student's values can make the method itself refuse to go on. The run then ends there.
        with suppress(_FinishedError if right is None else Exception):
            RECIPES[problem.method](self, problem)

    def apply(self, key: str, step: Step[T]) -> T:
        if self._right is None:
            self.sources[key] = self._sources_of(step)
        try:
            value: T = self._compute(key, step)
            self.computed[key] = value
        except (InputError, ArithmeticError):
            if self._right is None:
                raise
            value, self.has_gap = self._right.values[key], True
        if key == self._last:
            raise _FinishedError
        for part in self._parts[key]:
            if isinstance(part, Substitution):
                value = with_item(value, QUANTITIES[key].shape, part.number, part.entries)
                self._memo = self._memo.branches[part]
        self.values[key] = value
        return value

    def show(self, key: str, step: Step[Any]) -> None:
        if key in RESULTS:
            self.apply(key, step)

    def extra(self, section: Callable[[Worksheet], object], *, shown: bool) -> None:
        section(self)

    def _sources_of(self, step: Step[Any]) -> list[str]:
        inputs = [
            value.matrix if isinstance(value, Eigenproblem) else value
            for name, value in step.inputs.items()
            if name not in IDLE_INPUTS
        ]
        used, known = set(map(id, inputs)), set(map(id, self.values.values()))
        found = [key for key, value in self.values.items() if id(value) in used]
        # What was worked out aside from the log may rest on any step.
        is_traced = found and all(id(x) in known for x in inputs if isinstance(x, Matrix))
        return found if is_traced or step.rule == "stated" else list(self.values)

    def _compute(self, key: str, step: Step[Any]) -> Any:
        if key not in self._memo.steps:
            adapted = self._adapted(key, step)
            self._memo.steps[key] = self._memo.solved.get(key, adapted), self.spectrum
        step, self.spectrum = self._memo.steps[key]
        self.log[key] = step
        value = step.value
        for departure in self._departures(key):
            value = departure.change(self, step, value, *departure.arguments)
            self._memo = self._memo.branches[departure]
        return value

    def _departures(self, key: str) -> list[Departure]:
        return [part for part in self._parts[key] if isinstance(part, Departure)]

    def _adapted(self, key: str, step: Step[Any]) -> Step[Any]:
        if key in ("raw_eigenvectors", "gram_eigenvectors"):
            # Only a true eigenvalue has an eigenvector, and a rounded or wrong one is none.
            if "problem" in step.inputs:
                self.spectrum = self._true_eigenvalues(step.inputs["problem"])
            eigenvalues = self.spectrum[: len(step.inputs["eigenvalues"])]
            if self._right and _has_no_closed_form(step, eigenvalues):
                return numerical_eigenvectors(step.inputs["problem"], eigenvalues)
            return step.with_inputs(eigenvalues=eigenvalues)
        if self._right and key == "kept" and len(step.value) != len(self._right.values[key]):
            return self._right.log[key]
        return step

    def _true_eigenvalues(self, problem: Eigenproblem) -> Sequence[Real]:
        if self.has_gap or self._parts["characteristic_polynomial"]:
            return find_eigenvalues(Worksheet(), problem, "")
        found: Sequence[Real] = self.log.get("gram_eigenvalues", self.log["eigenvalues"]).value
        return found

    def is_worked(self, key: str) -> bool:
        return key in self.log and self.log[key].rule != "stated"

    def items(self, key: str) -> Sequence[Item]:
        """What the step computed, and further items that are right although nobody asked."""
        if key not in self._items:
            self._items[key] = items_of(self._extended(key), QUANTITIES[key].shape)
        return self._items[key]

    def carried(self, key: str) -> Sequence[Item]:
        """What the method went on with."""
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
        """For each item of a step, the index of the eigenvector that it belongs to."""
        kept = self.log[key].inputs.get("kept")
        if kept is None:
            return range(len(self.computed[key]))
        is_kernel = self.problem.method == "kpca"
        count = positive_count(self.spectrum) if is_kernel else len(self.values["eigenvectors"])
        return [*kept, *(axis for axis in range(count) if axis not in kept)]

    def _extended(self, key: str) -> Any:
        value, step, data = self.computed[key], self.log[key], self.problem.data
        if key in ("eigenvalues", "variance_ratio") and "gram" in self.log and data is not None:
            return [*value, *[ZERO] * (max(data.shape) - len(value))]
        if "kept" not in step.inputs or QUANTITIES[key].shape not in LISTS:
            return value
        if key != "coefficients" and "coefficients" in self.values:
            step = step.with_inputs(axes=self._extended("coefficients"))
        every = step.with_inputs(kept=self.axes_of(key)).value
        return OnDemand(len(every), lambda i: value[i] if i < len(value) else every[i])


def _has_no_closed_form(step: Step[Any], eigenvalues: Sequence[Real]) -> bool:
    """Floating point then gives all the digits that a work has, in a fraction of the time."""
    is_cubic = all(isinstance(value, Root) for value in eigenvalues)
    return is_cubic and step.rule == "raw_eigenvectors" and step.inputs["problem"].is_symmetric
