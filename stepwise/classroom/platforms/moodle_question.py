"""A variant as the text of a Cloze question."""

from collections.abc import Iterator
from typing import NamedTuple

from stepwise.checking.replay.items import Item, items_of
from stepwise.classroom.generating.search import Variant
from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.platforms import cloze
from stepwise.classroom.platforms.determinacy import determined_items
from stepwise.classroom.platforms.mathjax import page, prose
from stepwise.core.errors import InputError
from stepwise.core.notation import Notation
from stepwise.core.quantities import LISTS, Freedom
from stepwise.core.registry import RESULTS
from stepwise.core.work import Cause
from stepwise.typesetting import environment, locating_errors, quote

DECIMALS = 3
# Students work these out from the eigenvectors that they have just rounded.
_FROM_ROUNDED_VALUES = ("projection", "new_projection", "loadings", "reconstruction")
_UNBRACKETED = ("number", "numbers", "polynomial")


class Grid(NamedTuple):
    """The fields of one number, vector or matrix."""

    name: str
    rows: list[list[str]]
    has_brackets: bool


class Question:
    def __init__(self, variant: Variant) -> None:
        self._exercise = Exercise(variant.solution, checker=variant.checker)
        self._problem, self._narrator = self._exercise.problem, self._exercise.narrator
        self._notation = Notation(self._problem)
        self._asked = {
            key: items
            for key, marks in self._exercise.weights.items()
            if marks and (items := determined_items(self._exercise, key))
        }
        if not self._asked:
            raise InputError(
                "No marked step has a unique answer, so Moodle has nothing to mark. "
                "Give marks to another step."
            )

    def html(self) -> str:
        marks = [self._exercise.weights[key] for key in self._asked]
        weights = cloze.whole_weights(marks, list(map(self._field_count, self._asked)))
        parts = [
            (
                self._html("part", key=key, place=place, marks=marks[place]),
                list(self._grids(key, weights[place])),
            )
            for place, key in enumerate(self._asked)
        ]
        statement = self._html("problem", asked=self._asked, decimals=DECIMALS, is_quiz=True)
        with locating_errors(self._problem.templates):
            template = environment(self._problem.templates).get_template("moodle/question.jinja")
            return template.render(statement=statement, parts=parts)

    def _html(self, template: str, **values: object) -> str:
        return page(self._narrator.manuscript(f"moodle/{template}.jinja", **values))[0]

    def _field_count(self, key: str) -> int:
        shape, asked = RESULTS[key].shape, self._asked[key]
        if shape == "labels":
            return len(asked)
        items = items_of(self._exercise.values[key], shape)
        return sum(len(items[index].floats) - (shape == "polynomial") for index in asked)

    def _grids(self, key: str, weight: int) -> Iterator[Grid]:
        shape, value = RESULTS[key].shape, self._exercise.values[key]
        if shape == "labels":
            classes = self._problem.classes
            choices = [prose(quote(name)) for name in classes]
            for index in self._asked[key]:
                field = cloze.menu(weight, choices, classes.index(value[index]))
                yield Grid(self._name(key, index), [[field]], has_brackets=False)
            return

        items = items_of(value, shape)
        has_free_sign = Freedom.AXIS in RESULTS[key].freedom
        flipped = self._feedback(key, None if has_free_sign else Cause("sign-slip", key))
        mistaken = [
            (items_of(wrong, shape), self._feedback(key, cause))
            for cause, wrong in self._exercise.mistaken_values[key]
        ]
        tolerance = 10 ** (-DECIMALS + (key in _FROM_ROUNDED_VALUES))
        for index in self._asked[key]:
            item = items[index]
            alike = [
                (wrong[index].floats, feedback)
                for wrong, feedback in mistaken
                if index < len(wrong) and wrong[index].shape == item.shape
            ]
            fields = [
                cloze.numerical(
                    weight,
                    right,
                    tolerance,
                    [(-right, flipped), *((entries[at], feedback) for entries, feedback in alike)],
                )
                for at, right in enumerate(item.floats)
            ]
            rows = self._laid_out(key, item, fields)
            yield Grid(self._name(key, index), rows, shape not in _UNBRACKETED)

    def _laid_out(self, key: str, item: Item, fields: list[str]) -> list[list[str]]:
        shape, width = RESULTS[key].shape, item.shape[1]
        if shape == "polynomial":
            return [self._terms(fields)]
        rows = [fields[start : start + width] for start in range(0, len(fields), width)]
        if shape in ("samples", "scores") and self._problem.samples == "columns":
            return [list(column) for column in zip(*rows, strict=True)]
        return rows

    def _terms(self, coefficients: list[str]) -> list[str]:
        """Return the cells of a polynomial. Its leading coefficient is 1, and has no field."""
        cells = []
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
        markup = self._narrator.narrate("moodle/feedback.jinja", key=key, cause=cause)
        return prose(markup.replace("\n", "").strip())
