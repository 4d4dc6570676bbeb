"""Another way of doing a step, right or wrong, and the general changes that make one.

A change gives a rule of the solver other inputs, or alters its result. None works a step itself.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from stepwise.checking.replay.run import PROBLEM, Departure, Run, Scenario
from stepwise.core.problem import Problem
from stepwise.core.steps import OnDemand, Step
from stepwise.core.work import Cause
from stepwise.core.worksheet import Steps
from stepwise.numbers import Matrix, Real


class Alternative(NamedTuple):
    cause: Cause
    departures: Scenario
    is_common: bool = False  # whether a marker meets it often, so that keys and quizzes list it


Catalogue = Sequence[Callable[[Run], Iterable[Alternative]]]


class Checks(NamedTuple):
    """What a method tells the checker. Each function of a catalogue is given the right run."""

    mistakes: Catalogue = ()
    routes: Catalogue = ()  # other valid ways to a step, which differ only after an error
    along_direction: Callable[[Problem], Steps] | None = None  # the steps if scores are wᵀx
    equivalents: Mapping[str, str] = {}  # the steps that are another route to a second one
    # The values on the way to a step that its inputs do not show, each with that step.
    working: Callable[[Run], Iterable[tuple[str, Sequence[float]]]] = lambda _: ()


def applicable(catalogue: Catalogue, right: Run) -> list[Alternative]:
    return [one for listed in catalogue for one in listed(right) if right.is_worked(one.cause.key)]


def with_input(run: Run, step: Step[Any], _: object, name: str, key: str) -> Any:
    """The rule with another step's value for one of its inputs."""
    return derived(run, step, _, name, lambda *_: run.values[key])


def skipped(_: Run, step: Step[Any], __: object, name: str) -> Any:
    """The step not done at all."""
    return step.inputs[name]


def value_of(run: Run, _: Step[Any], __: object, key: str) -> Any:
    return run.values[key]


def derived(
    run: Run, step: Step[Any], _: object, name: str, derive: Callable[[Run, Any], Any]
) -> Any:
    """The rule with one input derived another way from the run and from what it should be."""
    return step.with_inputs(**{name: derive(run, step.inputs[name])}).value


def scaled(_: Run, __: Step[Any], value: Any, factor: Real) -> Any:
    return value * factor if isinstance(value, Real | Matrix) else [item * factor for item in value]


def each(
    run: Run, _: Step[Any], value: Sequence[Any], change: Callable[[Run, int, Any], Any]
) -> Any:
    return OnDemand(len(value), lambda index: change(run, index, value[index]))


def _setting(problem: Problem, name: str, value: Any) -> Problem:
    return problem.with_options(**{name: value})


def at(
    code: str, key: str, change: Callable[..., Any], *arguments: Any, is_common: bool = False
) -> Alternative:
    return Alternative(Cause(code, key), (Departure(key, change, arguments),), is_common)


def as_if(code: str, key: str, name: str, value: object, *, is_common: bool = False) -> Alternative:
    """The problem solved with another setting, which first shows at the step `key`."""
    return Alternative(Cause(code, key), (Departure(PROBLEM, _setting, (name, value)),), is_common)
