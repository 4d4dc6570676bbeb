"""A step holds numbers only: its wording is the template named after its rule."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, wraps
from types import FunctionType
from typing import Any, Generic, ParamSpec, TypeVar, overload

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Inputs = ParamSpec("Inputs")


class Worked(Generic[T_co]):
    """What a rule returns: its value, and the working that a reader needs to follow it.

    A piece of working given as a function is computed only if somebody reads the step.
    """

    def __init__(self, value: T_co, /, **working: object) -> None:
        self.value = value
        self.working = working


class Step(Generic[T_co]):
    """A rule with its inputs. It is worked out when its value is first needed."""

    def __init__(self, function: Callable[..., Worked[T_co]], inputs: Mapping[str, Any]) -> None:
        self._function = function
        self.inputs = inputs
        self.needs: frozenset[str] = frozenset()  # the keys that it has read, once on a worksheet

    @property
    def rule(self) -> str:
        return self._function.__name__

    @cached_property
    def _worked(self) -> Worked[T_co]:
        return self._function(**self.inputs)

    @property
    def value(self) -> T_co:
        return self._worked.value

    @cached_property
    def working(self) -> dict[str, Any]:
        """Intermediate results, which may be steps themselves."""
        return {
            name: piece() if isinstance(piece, FunctionType) else piece
            for name, piece in self._worked.working.items()
        }

    def work_out(self) -> None:
        """Compute all that is otherwise left until somebody reads it."""
        pending: list[object] = [self.value, *self.working.values()]
        while pending:
            if isinstance(piece := pending.pop(), Step):
                piece.work_out()
            elif isinstance(piece, Sequence) and not isinstance(piece, str):
                pending += piece

    def with_inputs(self, **changes: object) -> Step[T_co]:
        return Step(self._function, {**self.inputs, **changes})


def rule(function: Callable[Inputs, Worked[T]]) -> Callable[Inputs, Step[T]]:
    """Make a call to the function describe a step, for a worksheet to take."""
    names = function.__code__.co_varnames[: function.__code__.co_argcount]

    @wraps(function)
    def describe(*positional: Inputs.args, **named: Inputs.kwargs) -> Step[T]:
        return Step(function, dict(zip(names, positional, strict=False), **named))

    return describe


@rule
def stated(value: T) -> Worked[T]:
    """A value that the problem states."""
    return Worked(value)


class OnDemand(Sequence[T]):
    """A list whose items are computed when first read: a derivation prints few of 64 vectors."""

    def __init__(self, length: int, compute: Callable[[int], T]) -> None:
        self._indices = range(length)
        self._compute = compute
        self._items: dict[int, T] = {}

    def __len__(self) -> int:
        return len(self._indices)

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, self._indices)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...

    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        if isinstance(index, slice):
            return [self[i] for i in self._indices[index]]
        index = self._indices[index]
        if index not in self._items:
            self._items[index] = self._compute(index)
        return self._items[index]


def for_each(function: Callable[..., T], *lists: Sequence[Any]) -> Sequence[T]:
    """`map`, on demand."""
    return OnDemand(min(map(len, lists)), lambda i: function(*(items[i] for items in lists)))
