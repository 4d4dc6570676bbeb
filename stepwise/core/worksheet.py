"""The steps of one problem as a graph. A step is worked on demand, and records what it uses."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.registry import RESULTS
from stepwise.core.steps import Step, stated

# In a textbook's order, the function that gives each key its value from the earlier ones:
# a `Step`, or a plain value that is never told, or None where the problem has no such step.
Steps = dict[str, Callable[["Worksheet"], object]]

_INPUTS = ("data", "new", "class_sizes")  # can be stated, although they are no results


def why_missing(wanted: str, *chain: str) -> InputError:
    """Return the refusal of a value. The chain leads from it to what it lacks."""
    if needed := [key for key in chain if key in RESULTS or key in _INPUTS]:
        return InputError(
            "%(key)s cannot be worked out from what is stated. It needs one of: %(needed)s.",
            key=wanted,
            needed=", ".join(needed),
        )
    return InputError("%(key)s is no step of this problem. Check its options.", key=wanted)


@dataclass
class Node:
    result: object = None
    missing: tuple[str, ...] = ()  # the chain to what it lacks
    uses: set[str] = field(default_factory=set)  # the steps whose values flow into it
    needs: set[str] = field(default_factory=set)  # every key that it has read, for any purpose
    ancestors: set[str] = field(default_factory=set)  # those keys, and all that they need


class Worksheet:
    def __init__(self, problem: Problem, steps: Steps | None = None) -> None:
        self.problem, self.steps = problem, steps or problem.recipe.steps(problem)
        self._nodes: dict[str, Node] = {}
        self._open = [Node()]  # those that are being defined

    def __getitem__(self, key: str) -> Any:
        """Return a value that the calling step works with."""
        value, node = self.consult(key), self._nodes[key]
        self._open[-1].uses |= {key} if isinstance(node.result, Step) else node.uses
        return value

    def consult(self, key: str) -> Any:
        """Return a value that only chooses or checks, and so passes no error on."""
        if (node := self.node(key)).result is None:
            raise _AbsentError(key, *node.missing)
        reader = self._open[-1]
        reader.needs |= {key} if isinstance(node.result, Step) else {key, *node.needs}
        reader.ancestors |= {key, *node.ancestors}
        return self._value(key)

    def has(self, key: str) -> bool:
        return self.node(key).result is not None

    def get(self, key: str) -> Any:
        return self[key] if self.has(key) else None

    def if_told(self, key: str) -> Any:
        """Return a value that a step can do without, if the derivation has it anyway."""
        is_told = not self.problem.find or key in self.problem.find
        return self.consult(key) if is_told and self.has(key) else None

    def starts(self, *keys: str) -> set[str]:
        """Return the stated values that these rest on."""
        return self.ancestry(keys) & {"data", *self.problem.given}

    def ancestry(self, keys: Collection[str]) -> set[str]:
        """Return the keys and all that they need."""
        return set(keys).union(*(self.node(key).ancestors for key in keys))

    def log(self, keys: Collection[str]) -> dict[str, Step[Any]]:
        """Return those of the keys that are steps, in the method's order."""
        results = ((key, self.node(key).result) for key in self.steps if key in keys)
        return {key: result for key, result in results if isinstance(result, Step)}

    def why_missing(self, key: str) -> InputError:
        return why_missing(key, *self.node(key).missing)

    def node(self, key: str) -> Node:
        if key not in self._nodes:
            self._nodes[key] = self._define(key)
        return self._nodes[key]

    def _value(self, key: str) -> Any:
        result = self._nodes[key].result
        return result.value if isinstance(result, Step) else result

    def _define(self, key: str) -> Node:
        if key in self.problem.given and key in self.steps and key in RESULTS:
            return Node(stated(self.problem.given[key]))
        self._open.append(node := Node())
        try:
            node.result = self.steps[key](self) if key in self.steps else None
        except _AbsentError as absence:
            node.missing = absence.args
        finally:
            self._open.pop()
        if isinstance(node.result, Step):
            node.result.needs = frozenset(node.needs)
        return node


class _AbsentError(LookupError):
    """Ends the definition of a step that lacks an input. Its arguments are the chain."""
