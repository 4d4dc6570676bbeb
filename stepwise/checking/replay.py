"""Runs a method's recipe again, with the departures that a piece of work is taken to make."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from stepwise.arithmetic import ZERO, Matrix, Polynomial, Real
from stepwise.checking.items import LISTS, Item, items_of, with_item
from stepwise.errors import InputError
from stepwise.methods import RECIPES
from stepwise.methods.eigen import find_eigenvalues
from stepwise.problem import Problem
from stepwise.quantities import QUANTITIES, RESULTS
from stepwise.rules.components import positive_count
from stepwise.rules.eigenvectors import Eigenproblem
from stepwise.steps import OnDemand, Step, Worksheet

T = TypeVar("T")

PROBLEM = "problem"  # the key of a departure that solves another problem
MOST_REMEMBERED_RUNS = 2000


class Departure(NamedTuple):
    """One step done another way: `change(run, step, value, *arguments)` gives its value."""

    key: str
    change: Callable[..., Any]
    arguments: tuple[Hashable, ...] = ()


class Substitution(NamedTuple):
    """One item of a step's value, exchanged for what the work has."""

    key: str
    number: int
    entries: tuple[Real | None, ...]


Scenario = tuple[Departure | Substitution, ...]


class _FinishedError(Exception):
    pass


class Memo:
    """The steps taken so far. Runs share them until one departs, which leads to a branch."""

    def __init__(self) -> None:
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
        self._items: dict[str, Sequence[Item]] = {}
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

    def _compute(self, key: str, step: Step[Any]) -> Any:
        if key not in self._memo.steps:
            self._memo.steps[key] = self._adapted(key, step), self.spectrum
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
            return step.with_inputs(eigenvalues=self.spectrum[: len(step.inputs["eigenvalues"])])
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


class Replayer:
    """The runs of one problem. A class makes the same few mistakes, so they are remembered."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._memo = Memo()
        self.right = Run(problem, self._memo)
        self.order = {key: place for place, key in enumerate(self.right.values)}
        self._runs: dict[tuple[Scenario, str], Run] = {}

    def run(self, scenario: Scenario, last: str) -> Run:
        """The run as far as the step `last`."""
        if not scenario:
            return self.right
        run = self._runs.get((scenario, last))
        if run is None:
            if len(self._runs) == MOST_REMEMBERED_RUNS:
                self._runs.clear()
                self._memo.branches.clear()
            run = Run(self.problem, self._memo, scenario, last, self.right)
            self._runs[scenario, last] = run
        return run

    def worked_before(self, key: str) -> list[str]:
        """The results that the method works out before this one."""
        before = list(self.order)[: self.order[key]]
        return [step for step in before if step in RESULTS and self.right.is_worked(step)]
