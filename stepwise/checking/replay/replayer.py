"""The runs of one problem, and which of its steps rest on which."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from stepwise.checking.replay.run import Memo, Run, Scenario, Substitution
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.registry import RESULTS
from stepwise.core.steps import Step
from stepwise.core.worksheet import Steps

MOST_REMEMBERED_RUNS = 2000
MOST_ENTRIES_BY_HAND = 40


class Replayer:
    """A class makes the same few mistakes, so they are remembered."""

    def __init__(
        self,
        problem: Problem,
        solved: Mapping[str, Step[Any]],
        steps: Callable[[Problem], Steps] | None = None,
    ) -> None:
        self.problem, self._memo, self._steps = problem, Memo(solved), steps or problem.recipe.steps
        self.right = Run(problem, self._steps, self._memo)
        for key in self.right.steps:
            if key in RESULTS and problem.wants(key):
                with suppress(*[InputError] * bool(problem.find)):  # `find` may avoid a refusal
                    self.right.node(key)
        keys = (key for key in self.right.steps if key in self.right.values)
        self.order = {key: place for place, key in enumerate(keys)}
        self._ancestors: dict[tuple[str, frozenset[str]], frozenset[str]] = {}
        self._runs: dict[tuple[Scenario, str], Run] = {}

    def run(self, scenario: Scenario, last: str) -> Run:
        """The run as far as the step `last`."""
        place = self.order[last]
        scenario = tuple(
            part
            for part in scenario
            if self.order.get(part.key, -1) + isinstance(part, Substitution) <= place
        )
        if not scenario:
            return self.right
        run = self._runs.get((scenario, last))
        if run is None:
            if len(self._runs) == MOST_REMEMBERED_RUNS:
                self.forget()
            run = Run(self.problem, self._steps, self._memo, scenario, self.right)
            for key in islice(self.order, place + 1):
                run.node(key)
            self._runs[scenario, last] = run
        return run

    def forget(self) -> None:
        self._runs.clear()
        self._memo.branches.clear()

    @cached_property
    def by_hand(self) -> set[str]:
        """The results that are small enough for a student to work out."""
        worked = (key for key in self.order if key in RESULTS and self.right.is_worked(key))
        numeric = (key for key in worked if RESULTS[key].shape != "labels")
        return {key for key in numeric if self.right.has_at_most(MOST_ENTRIES_BY_HAND, key)}

    def leading_to(self, key: str, stops: frozenset[str] = frozenset()) -> frozenset[str]:
        """The step and all that it rests on, looking no further back than the `stops`."""
        if (key, stops) not in self._ancestors:
            self._ancestors[key, stops] = frozenset([key]).union(
                *(
                    [source] if source in stops else self.leading_to(source, stops)
                    for source in self.right.node(key).uses
                )
            )
        return self._ancestors[key, stops]

    def bearing_on(self, key: str, scenario: Scenario) -> Scenario:
        """Without the values that cannot reach the step, which many works then have in common."""
        parts = [part for part in scenario if isinstance(part, Substitution)]
        if not parts or len(parts) < len(scenario):
            return scenario  # a departure may use any step
        whole = {(part.key, part.number): part for part in parts if part.is_whole}
        counts = Counter(step for step, _ in whole)
        stops = frozenset(step for step in counts if counts[step] >= len(self.right.carried(step)))
        # The separability reaches later steps only by choosing their axes.
        steps = self.leading_to(key, stops)
        steps |= self.leading_to("separability") if "separability" in self.order else set()
        return tuple(
            part
            for part in parts
            if part.key in steps
            and not (part.is_whole and whole[part.key, part.number] is not part)
        )

    def worked_before(self, key: str) -> list[str]:
        """The results that the method works out before this one."""
        before = list(self.order)[: self.order[key]]
        return [step for step in before if step in RESULTS and self.right.is_worked(step)]
