"""A solved problem prepared for drawing: its numbers as floats, and its labels."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy
from numpy.typing import NDArray

from stepwise.core.errors import InputError, Message
from stepwise.core.plan import told_keys
from stepwise.core.problem import Problem
from stepwise.core.steps import Step
from stepwise.core.worksheet import Worksheet
from stepwise.numbers import Matrix, Rational, Real
from stepwise.numbers.decimals import undetermined
from stepwise.typesetting import quote
from stepwise.typesetting.pictures import Picture, lettering
from stepwise.typesetting.pictures.scene import Panel, Point
from stepwise.typesetting.pictures.ticks import Axis
from stepwise.writing.narration import Narrator

Floats = NDArray[numpy.float64]
Indices = NDArray[numpy.intp]

_LARGEST_POWER = 150
_MOST_REFINEMENTS = 20  # of 15 digits each


class Subject:
    def __init__(self, problem: Problem, log: Mapping[str, Step[Any]]) -> None:
        self.problem = problem
        self.log = log
        self.narrator = Narrator(problem, log)

    @classmethod
    def solved(cls, problem: Problem) -> "Subject":
        problem.recipe.check(problem)
        sheet = Worksheet(problem)
        return cls(problem, sheet.log(told_keys(sheet)))

    def __getitem__(self, key: str) -> Any:
        return self.log[key].value

    def say(self, message: Message) -> str:
        return self.prose(message.worded(self.narrator.catalog.gettext))

    def prose(self, text: str) -> str:
        """Return the markup with the course's symbols in place of its @ tokens."""
        return self.narrator.narrate("figures/label.jinja", text=text).strip()

    def percent(self, share: Real) -> str:
        return self.narrator.printer.percent(share)

    def feature_axes(self, origin: Matrix, rows: Floats) -> tuple[Axis, Axis]:
        names = [quote(name) for name in self.problem.feature_names] or ["$x_1$", "$x_2$"]
        if self.problem["standardize"]:
            names = [self.say(Message("%(name)s, standardized", name=name)) for name in names]
        first, second = map(axis_from, names, origin.entries(), rows.T)
        return first, second

    def picture(self, panel: Panel, kind: str, **values: object) -> Picture:
        """Return the picture. The kind's template gives a description and then a caption."""
        text = self.narrator.narrate(f"figures/captions/{kind}.jinja", **values)
        look, caption = (self._sentences(part) for part in text.strip().split("\n\n", 1))
        alt = lettering.plain(self._sentences(f"{look}\n{caption}"))
        return Picture(panel.size, panel.shapes, caption, alt)

    @staticmethod
    def _sentences(lines: str) -> str:
        return " ".join(lines.split()).replace("。 ", "。")


def floats(matrix: Matrix) -> Floats:
    try:
        array: Floats = matrix.to_array()
        largest = float(abs(array).max())
    except OverflowError:
        largest = numpy.inf
    if numpy.isnan(largest):
        raise undetermined()
    if not 10.0**-_LARGEST_POWER < largest < 10.0**_LARGEST_POWER and not matrix.is_zero():
        raise _out_of_range()
    return array


def _out_of_range() -> InputError:
    return InputError(
        "A figure takes numbers from 1e-%(power)s to 1e%(power)s in size. Rescale the data.",
        power=_LARGEST_POWER,
    )


def offsets(rows: Matrix, origin: Matrix) -> Floats:
    """Return the rows minus the origin. Subtracting before rounding keeps distant points apart."""
    return floats(rows.minus_from_rows(origin))


def heading(vector: Matrix) -> Floats:
    """Return the unit vector in the same direction, as floats."""
    array = floats(vector / max(map(abs, vector.entries())))[:, 0]
    return array / numpy.linalg.norm(array)


def axis_from(title: str, origin: Real, values: Floats) -> Axis:
    """Return an axis whose origin is a sum of floats, precise enough for the size of the values."""
    near, spread = Fraction(0), abs(values).max()
    for _ in range(_MOST_REFINEMENTS):
        rest = float(origin - Rational(*near.as_integer_ratio()))
        if not abs(rest) < 10.0**_LARGEST_POWER:
            raise _out_of_range()
        near += Fraction(rest)
        if abs(rest) <= 1e9 * spread:
            break
    return Axis(title, near)


def point(array: Floats) -> Point:
    return float(array[0]), float(array[1])


def points(rows: Floats | Sequence[Floats]) -> list[Point]:
    return [point(row) for row in rows]
