"""The record that describes a method to every service. See docs/extending.md."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from stepwise.core import limits, options
from stepwise.core.errors import Message
from stepwise.core.options import Option
from stepwise.core.quantities import Quantity

if TYPE_CHECKING:
    from stepwise.checking.replay.alternatives import Checks
    from stepwise.classroom.generating.proposer import Proposer
    from stepwise.core.problem import Problem
    from stepwise.core.worksheet import Steps

T = TypeVar("T")


@cache
def _imported(reference: str) -> Any:
    module, _, name = reference.partition(":")
    return getattr(import_module(module), name)


def loaded(part: T | str) -> T:
    """Return a part of a record. One that is named as "module:name" is imported only now."""
    found: T = _imported(part) if isinstance(part, str) else part
    return found


def always(_: Problem) -> bool:
    return True


def never(_: Problem) -> bool:
    return False


class Recipe(NamedTuple):
    steps: Callable[[Problem], Steps]
    goal: str = ""  # a problem must reach this step or a later one
    left_out: Callable[[Problem], Collection[str]] = lambda _: ()  # of the derivation, unless asked
    requested: Callable[[Problem], Collection[str]] = lambda _: ()  # as if `find` named them too
    check: Callable[[Problem], None] = lambda _: None  # refuses options that do not suit each other
    # Rewrites the stated options, where one stands for another.
    settle: Callable[[dict[str, Any]], dict[str, Any]] = dict
    implied: Mapping[str, Mapping[str, object]] = {}  # the options that a given quantity sets
    # The givens that may differ from what the others lead to.
    free: Callable[[Problem], Collection[str]] = lambda _: ()
    # From the options and the numbers of samples and features: whether a matrix pairs the samples.
    pairs_samples: Callable[[Mapping[str, Any], int, int], bool] = lambda *_: False
    root_effort: int = limits.ROOT_EFFORT


class Method(NamedTuple):
    """Importing a record must be quick, so its heavy parts may be named as "module:name"."""

    name: str
    title: Message
    recipe: Recipe | str
    quantities: Mapping[str, Quantity]
    own_options: tuple[Option, ...] = ()
    examples: tuple[str, ...] = ()  # the arguments of commands, for --help
    takes: Literal["samples", "square", "matrix"] = "samples"  # what its data is
    # Whether an axis has an entry for each feature, for each sample, or for the fewer of the two.
    order: Literal["d", "n", "m"] = "d"
    centers: Callable[[Problem], bool] = always  # whether points are centered, by default
    summary: tuple[str, ...] = ()  # the results that close a derivation
    names: Mapping[str, str] = {}  # more names for quantities, which hold in this method alone
    checks: Checks | str | None = None
    mistake_names: Mapping[str, Message] = {}  # by their codes, for the mistakes that are its own
    proposer: Proposer | str | None = None
    theory: Mapping[str, Callable[[Problem], bool]] = {}  # each section, and when it is told
    # Each kind of figure, by its name or as "module:name", and when it comes unasked.
    figures: Mapping[str, Callable[[Problem], bool]] = {}
    # The keys of A, and of any B, where the first axis makes wᵀAw / wᵀBw largest.
    maximizes: Callable[[Problem], tuple[str, ...]] = lambda _: ()
    templates: Path | None = None  # the folder of its wording, if it is another package's

    @property
    def takes_samples(self) -> bool:
        return self.takes == "samples"

    @property
    def options(self) -> dict[str, Option]:
        shared = (*options.SAMPLES * self.takes_samples, *options.TABLES, *options.START_AND_END)
        return {each.name: each for each in (*shared, *self.own_options, *options.PRESENTATION)}

    @property
    def givens(self) -> dict[str, Quantity]:
        """What a problem can start from."""
        return {key: each for key, each in self.quantities.items() if each.caption or each.sizes}

    def __hash__(self) -> int:
        return hash(self.name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Method) and self.name == other.name

    def __repr__(self) -> str:
        return self.name
