"""A variant as a quiz question with a box for each number, whatever the platform."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from stepwise.checking.replay.items import Item, items_of
from stepwise.classroom.generating.search import Variant
from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.platforms.determinacy import determined_items
from stepwise.classroom.platforms.mathjax import page, prose
from stepwise.classroom.platforms.spellings import PLACES
from stepwise.core.errors import InputError
from stepwise.core.notation import Notation
from stepwise.core.quantities import LISTS, Freedom
from stepwise.core.registry import RESULTS
from stepwise.core.work import Cause
from stepwise.numbers import Real
from stepwise.typesetting import environment, locating_errors
from stepwise.typesetting.formats import terminal

# Students work these out from the eigenvectors that they have just rounded.
_FROM_ROUNDED_VALUES = ("projection", "new_projection", "loadings", "reconstruction")
_UNBRACKETED = ("number", "numbers", "polynomial")


class Box(NamedTuple):
    right: Real
    tolerance: float
    mistakes: Sequence[tuple[Real, str]]  # each with its feedback, in plain text


class Menu(NamedTuple):
    right: str
    choices: Sequence[str]


Cell = Box | Menu | str  # the last is HTML


class Grid(NamedTuple):
    """The boxes of one number, vector or matrix."""

    name: str
    rows: Sequence[Sequence[Cell]]
    has_brackets: bool


class QuizPart(NamedTuple):
    key: str
    marks: float
    grids: list[Grid]

    @property
    def box_count(self) -> int:
        cells = (cell for grid in self.grids for row in grid.rows for cell in row)
        return sum(not isinstance(cell, str) for cell in cells)


class QuizQuestion:
    def __init__(self, variant: Variant) -> None:
        self._exercise = Exercise(variant.solution, checker=variant.checker)
        self._problem, self._narrator = self._exercise.problem, self._exercise.narrator
        self._notation = Notation(self._problem)
        self.parts = [
            QuizPart(key, marks, list(self._grids(key, items)))
            for key, marks in self._exercise.weights.items()
            if marks and (items := determined_items(self._exercise, key))
        ]
        if not self.parts:
            raise InputError(
                "No marked step has a unique answer, so a quiz has nothing to mark. "
                "Give marks to another step."
            )

    def html(self, field: Callable[[int, Box | Menu], str], is_weighted: bool = True) -> str:
        """`field` writes a box of the part at an index. Unless weighted, all boxes count alike."""
        prompts = [
            self._html("part", key=part.key, place=place, marks=is_weighted and part.marks)
            for place, part in enumerate(self.parts)
        ]
        asked = [part.key for part in self.parts]
        statement = self._html(
            "problem", asked=asked, decimals=PLACES, is_quiz=True, is_weighted=is_weighted
        )
        with locating_errors(self._problem.templates):
            template = environment(self._problem.templates).get_template("platforms/question.jinja")
            parts = zip(prompts, self.parts, strict=True)
            return template.render(statement=statement, parts=parts, field=field)

    def _html(self, template: str, **values: object) -> str:
        return page(self._narrator.manuscript(f"platforms/{template}.jinja", **values))[0]

    def _grids(self, key: str, asked: Sequence[int]) -> Iterator[Grid]:
        shape, value = RESULTS[key].shape, self._exercise.values[key]
        if shape == "labels":
            for index in asked:
                menu = Menu(value[index], self._problem.classes)
                yield Grid(self._name(key, index), [[menu]], has_brackets=False)
            return

        items = items_of(value, shape)
        has_free_sign = Freedom.AXIS in RESULTS[key].freedom
        flipped = self._feedback(key, None if has_free_sign else Cause("sign-slip", key))
        mistaken = [
            (items_of(wrong, shape), self._feedback(key, cause))
            for cause, wrong in self._exercise.mistaken_values[key]
        ]
        tolerance = 10 ** (-PLACES + (key in _FROM_ROUNDED_VALUES))
        for index in asked:
            item = items[index]
            alike = [
                (wrong[index].entries, feedback)
                for wrong, feedback in mistaken
                if index < len(wrong) and wrong[index].shape == item.shape
            ]
            fields: list[Cell] = [
                Box(right, tolerance, [(-right, flipped), *((x[at], why) for x, why in alike)])
                for at, right in enumerate(item.entries)
            ]
            rows = self._laid_out(key, item, fields)
            yield Grid(self._name(key, index), rows, shape not in _UNBRACKETED)

    def _laid_out(self, key: str, item: Item, fields: list[Cell]) -> list[list[Cell]]:
        shape, width = RESULTS[key].shape, item.shape[1]
        if shape == "polynomial":
            return [self._terms(fields)]
        rows = [fields[start : start + width] for start in range(0, len(fields), width)]
        if shape in ("samples", "scores") and self._problem.samples == "columns":
            return [list(column) for column in zip(*rows, strict=True)]
        return rows

    def _terms(self, coefficients: list[Cell]) -> list[Cell]:
        """Return the cells of a polynomial. Its leading coefficient is 1, and has no field."""
        cells: list[Cell] = []
        for power in range(len(coefficients) - 1, 0, -1):
            exponent = f"^{{{power}}}" if power > 1 else ""
            cells += [self._formula(f"@lambda{exponent}") + " +", coefficients[-power]]
        return cells

    def _name(self, key: str, index: int) -> str:
        shape, symbol = RESULTS[key].shape, self._narrator.symbol(key)
        is_alone = shape == "scores" and len(self._exercise.values[key]) == 1
        if shape in (*LISTS, "labels") and not is_alone:
            symbol += f"_{{{index + 1}}}"
        return self._formula(symbol + ("(@lambda)" if shape == "polynomial" else ""))

    def _formula(self, markup: str) -> str:
        return prose(self._notation.resolve(f"${markup}$"))

    def _feedback(self, key: str, cause: Cause | None) -> str:
        markup = self._narrator.narrate("platforms/feedback.jinja", key=key, cause=cause)
        # It opens in a popover, which MathJax does not reach.
        return terminal.line(markup.replace("\n", "").strip())
