"""What a quantity says of itself. The quantities are listed by the methods that have them."""

from enum import Flag, auto
from typing import Literal, NamedTuple

from stepwise.core.errors import Message

Shape = Literal[
    "number",
    "numbers",
    "vector",
    "vectors",
    "matrix",
    "matrices",
    "samples",  # a matrix with one sample per row, printed the way the data was written
    "scores",  # vectors with an entry for each sample
    "polynomial",
    "labels",
]
LISTS = ("numbers", "vectors", "scores", "matrices")
CERTAIN = 0.001  # a probability that is so near to 0 or 1 may be written as that


class Freedom(Flag):
    """How a right value may differ from the solution's."""

    NONE = 0
    SIGN = auto()
    AXIS = auto()  # each item belongs to an eigenvector, and shares its sign and basis
    LENGTH = auto()


class Quantity(NamedTuple):
    """One with a caption is a result: it can be given, asked for and checked."""

    shape: Shape
    token: str  # templates write @token for the symbol
    symbol: str
    caption: Message | None = None
    question: Message | None = None
    # A letter for each dimension: n samples, d features, c classes, p new points, k kept axes,
    # a any number of leading axes, and m the order of the eigenproblem.
    sizes: str = ""
    # What people call it besides its key, as `syntax.names.spelled` spells them.
    names: str = ""
    class_names: str = ""  # these need a class beside them
    whole_names: str = ""  # these take no number
    rare_names: str = ""  # other quantities' names, tried before a line is called wrong
    cues: str = ""  # parts of words that are no name, but hint at it where they stand near a value
    freedom: Freedom = Freedom.NONE
    factors: tuple[int, ...] = ()  # other multiples of it that books use
    is_quadric: bool = False  # each vector holds the coefficients of a quadric in the features
    law: str = ""  # what a given value must satisfy; see `reading.problems.laws`
    marks: int = 0  # in a generated question, which leaves out a quantity that has none
    is_minor: bool = False  # a step on the way, which an exercise asks for only when told to
    is_on_request: bool = False  # told and marked only where it is asked for

    @property
    def is_equation(self) -> bool:
        """Whether each vector is a quadric that is set to zero, so that any multiple will do."""
        return self.is_quadric and Freedom.LENGTH in self.freedom
