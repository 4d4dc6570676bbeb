"""A problem as the methods receive it: read, checked, and with one sample a row."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from stepwise.core.errors import Message
from stepwise.numbers import ONE, ZERO, Matrix, Real

Sign = Literal["last", "first", "largest"]
Within = Literal["scatter", "covariance", "sample-covariance", "prior", "pooled"]
Between = Literal["difference", "size", "prior", "plain"]

_ALWAYS_SHOWN = 7  # of the fields of Given


@dataclass(frozen=True)
class Given:
    """Statistics that an exercise states in place of data. Vectors are columns."""

    covariance: Matrix | None = None
    class_means: tuple[Matrix, ...] | None = None
    class_sizes: tuple[int, ...] | None = None
    class_scatter: tuple[Matrix, ...] | None = None
    within_scatter: Matrix | None = None
    between_scatter: Matrix | None = None
    kernel_matrix: Matrix | None = None
    correlation: Matrix | None = None
    autocorrelation: Matrix | None = None

    def __repr__(self) -> str:
        """The code on an answer sheet is a hash of this, so new fields go last, and show if set."""
        shown = (
            f"{name}={value!r}"
            for position, (name, value) in enumerate(vars(self).items())
            if position < _ALWAYS_SHOWN or value is not None
        )
        return f"Given({', '.join(shown)})"


@dataclass(frozen=True)
class Problem:
    """The fields that share a name with an option mean what `docs/options.md` says.

    `None` stands for a default that depends on the data, which the method settles.
    """

    method: Literal["pca", "lda", "klt", "kpca", "eigen"]
    title: str | None = None

    data: Matrix | None = None
    samples: Literal["rows", "columns"] = "columns"  # how the user wrote it, and so how it prints
    labels: tuple[str, ...] | None = None
    given: Given = field(default_factory=Given)
    new: Matrix | None = None

    feature_names: tuple[str, ...] = ()
    sample_names: tuple[str, ...] = ()
    new_names: tuple[str, ...] = ()
    image_shape: tuple[int, int] | None = None  # height and width, where the samples are images
    written_in_decimals: bool = False
    reading_notes: tuple[Message, ...] = ()  # what the reader left out or assumed

    components: int | None = None
    variance: Real | None = None
    divisor: Literal["n", "n-1", "1"] = "n"
    standardize: bool = False
    project: Literal["centered", "raw"] | None = None
    route: Literal["auto", "covariance", "gram", "svd"] = "auto"
    sign: Sign = "last"
    loadings: bool = False
    reconstruct: bool = False

    within: Within = "scatter"
    between: Between | None = None
    priors: tuple[Real, ...] | None = None
    threshold: Literal["midpoint", "weighted"] = "midpoint"
    ridge: Real = ZERO

    matrix: Literal["covariance", "autocorrelation", "within"] = "covariance"
    rank: Literal["largest", "smallest", "separability"] = "largest"

    kernel: Literal["linear", "poly", "rbf"] = "linear"
    gamma: Real = ONE
    coef0: Real = ONE
    degree: int = 2
    center_kernel: bool = True

    digits: int = 4
    detail: Literal["brief", "normal", "full"] = "normal"
    compare: bool = False
    theory: bool = False
    figures: bool = False
    lang: str = "en"
    symbols: Mapping[str, str] = field(default_factory=dict)
    templates: Path | None = None

    weights: Mapping[str, float] = field(default_factory=dict, hash=False)  # marks, by quantity

    @property
    def classes(self) -> tuple[str, ...]:
        """The class names, in order of first appearance."""
        if self.labels is not None:
            return tuple(self.members)
        per_class = self.given.class_means or self.given.class_scatter or self.given.class_sizes
        return tuple(str(number) for number in range(1, len(per_class or ()) + 1))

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
        return tuple(map(len, self.members.values())) or self.given.class_sizes or ()

    @property
    def divisor_value(self) -> int:
        assert self.data is not None
        return {"n": self.data.height, "n-1": self.data.height - 1, "1": 1}[self.divisor]

    @property
    def centers(self) -> bool:
        """Whether the mean is subtracted from a point before it is projected."""
        if self.project is not None:
            return self.project == "centered"
        return self.method == "pca" or (self.method == "klt" and self.matrix == "covariance")

    @property
    def solves_gram(self) -> bool:
        """Whether PCA's eigenproblem is the one with a row for each sample."""
        if self.data is None or self.route in ("covariance", "gram"):
            return self.route == "gram"
        return self.data.width > self.data.height

    @property
    def between_convention(self) -> Between:
        return self.between or ("difference" if len(self.classes) == 2 else "size")
