"""A problem as the methods receive it: read, checked, and with one sample per row."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from stepwise.core.errors import Message
from stepwise.core.method import Method, Recipe, loaded
from stepwise.core.registry import NO_METHOD, OPTIONS, RESULTS, results_of

if TYPE_CHECKING:
    from stepwise.numbers import Matrix
    from stepwise.numbers.parameters.regions import Region


@dataclass(frozen=True)
class Problem:
    """The fields are what all methods share. `problem[name]` is one of the method's own options."""

    method: Method = NO_METHOD
    options: Mapping[str, Any] = field(default_factory=dict)  # as far as the problem states them
    conventions: Mapping[str, Any] = field(default_factory=dict)  # which hold where it does not

    data: Matrix | None = None
    samples: Literal["rows", "columns"] = "columns"  # how the user wrote it, and so how it prints
    labels: tuple[str, ...] | None = None
    new: Matrix | None = None
    given: Mapping[str, Any] = field(default_factory=dict)
    given_sizes: Mapping[str, int] = field(default_factory=dict)  # by letter; see `Quantity.sizes`
    find: tuple[str, ...] = ()
    parameters: Region | None = None  # where the letters in its numbers may lie

    feature_names: tuple[str, ...] = ()
    sample_names: tuple[str, ...] = ()
    new_names: tuple[str, ...] = ()
    image_shape: tuple[int, int] | None = None  # height and width, where the samples are images
    written_in_decimals: bool = False
    reading_notes: tuple[Message, ...] = ()  # what was left out or assumed

    title: str | None = None
    digits: int = 4
    number_form: Literal["auto", "exact", "decimal"] = "auto"
    detail: Literal["brief", "normal", "full"] = "normal"
    theory: bool = False
    figures: bool = False
    lang: str = "en"
    symbols: Mapping[str, str] = field(default_factory=dict)
    templates: Path | None = None
    weights: Mapping[str, float] = field(default_factory=dict)  # marks, by quantity

    def __getitem__(self, name: str) -> Any:
        """Return an option's value. Another method's option has its default."""
        return self._in_force[name] if name in self._in_force else OPTIONS[name].default

    @cached_property
    def _in_force(self) -> dict[str, Any]:
        defaults = {option.name: option.default for option in self.method.own_options}
        return {**defaults, **self.conventions, **self.options}

    def wants(self, key: str) -> bool:
        """Whether a step belongs to the answer. Some do only on request."""
        is_usual = key not in RESULTS or not results_of(self.method)[key].is_on_request
        return is_usual or key in (*self.find, *self.weights) or key in self.recipe.requested(self)

    @property
    def is_parametric(self) -> bool:
        return self.parameters is not None and not self.parameters.is_point

    @property
    def is_in_decimals(self) -> bool:
        """Whether its numbers are printed as decimals, and not as fractions and roots."""
        is_as_written = self.written_in_decimals and not self.is_parametric
        return is_as_written if self.number_form == "auto" else self.number_form == "decimal"

    def with_options(self, **changes: object) -> Problem:
        return replace(self, options={**self.options, **changes})

    @cached_property
    def recipe(self) -> Recipe:
        return loaded(self.method.recipe)

    @property
    def sample_count(self) -> int:
        """It is 0 where it is not known, as is `feature_count`."""
        return self.data.height if self.data else self.given_sizes.get("n", 0)

    @property
    def feature_count(self) -> int:
        return self.data.width if self.data else self.given_sizes.get("d", 0)

    @property
    def order(self) -> int:
        """How many entries an axis has."""
        counts = {"d": self.feature_count, "n": self.sample_count}
        return counts.get(self.method.order, min(counts.values())) or self.given_sizes.get("m", 0)

    @property
    def classes(self) -> tuple[str, ...]:
        """The class names, in order of first appearance."""
        numbers = range(1, self.given_sizes.get("c", 0) + 1)
        return tuple(self.members) or tuple(map(str, numbers))

    @cached_property
    def members(self) -> dict[str, list[int]]:
        """The indices of each class's samples."""
        members: dict[str, list[int]] = {}
        for index, label in enumerate(self.labels or ()):
            members.setdefault(label, []).append(index)
        return members

    @property
    def class_sizes(self) -> tuple[int, ...]:
        """In the order of `classes`; empty where they are not known."""
        return tuple(map(len, self.members.values())) or self.given.get("class_sizes", ())

    @property
    def divisor_value(self) -> int:
        return {"n": self.sample_count, "n-1": self.sample_count - 1, "1": 1}[self["divisor"]]

    @cached_property
    def centers(self) -> bool:
        """Whether the mean is subtracted from a point before it is projected."""
        return self["project"] == "centered" if self["project"] else self.method.centers(self)

    @cached_property
    def pairs_samples(self) -> bool:
        """Whether the eigenproblem has a row for each sample, and not for each feature."""
        options = {**self._in_force, "given": self.given}
        return self.recipe.pairs_samples(options, self.sample_count, self.feature_count)
