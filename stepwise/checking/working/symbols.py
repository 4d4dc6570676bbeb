"""What a letter stands for: what the work last gave it, the problem's value, or its usual one."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import isfinite
from typing import Any

from stepwise.checking.replay.run import Run
from stepwise.checking.working.chains import Certainty
from stepwise.core import limits
from stepwise.core.quantities import LISTS
from stepwise.core.registry import QUANTITIES
from stepwise.numbers import Matrix, Rational, Real
from stepwise.syntax.names import Scope, meanings
from stepwise.syntax.trees.evaluation import Meanings
from stepwise.syntax.trees.grids import Grid, Value, as_grid
from stepwise.syntax.trees.intervals import Interval
from stepwise.syntax.trees.nodes import IDENTITY, Node, is_constant, numbers_in, spelling
from stepwise.syntax.trees.vocabulary import GREEK

MOST_ENTRIES = 200
MOST_SAMPLES = 12
_WHOLE = re.compile("|".join(("bar", "hat", "tilde", "plus", *GREEK.values())))
_LETTER = re.compile(r"[A-Z][wbcWB](?![a-z])|[A-Za-z]")


def grid_of(value: Real | Matrix) -> Value:
    if isinstance(value, Real):
        return Interval(float(value))
    return Grid.of((Interval(float(entry)) for entry in row) for row in value.rows())


class UsualMeanings:
    """The values that a problem gives to names. They serve every work on it."""

    def __init__(self, right: Run, scope: Scope) -> None:
        self._right, self._scope = right, scope
        eigenproblem = right.values.get("eigenproblem")
        self.order: int = eigenproblem.matrix.height if eigenproblem else right.problem.order
        self._found: dict[Node, tuple[list[Value], bool]] = {}

    def of(self, name: Node) -> tuple[list[Value], bool]:
        """Return the name's values, and whether it is hardly ever used for anything else."""
        if name not in self._found:
            keys = [m[0].key for m in meanings(spelling(name), self._scope)]
            is_own = len(keys) == 1 and len(name.text + name.subscript.strip("0123456789")) == 2
            is_own |= name == Node("name", "A") and not self._scope.method.takes_samples
            is_own |= name == Node("name", "n") and bool(self._right.problem.sample_count)
            self._found[name] = list(self._values(name)), is_own
        return self._found[name]

    def names_a_matrix(self, formula: Node) -> bool:
        """Return whether the formula is a result's name, as Sw⁻¹ is even where a ridge is added."""
        found = meanings(spelling(formula), self._scope) if not is_constant(formula) else ()
        return any(QUANTITIES[meaning[0].key].shape == "matrix" for meaning in found)

    def names_a_result(self, formula: Node) -> bool:
        """Return whether a square or a norm is a result's name, as d₁² and ‖A - A₁‖ are."""
        text = spelling(formula)
        return (text.endswith("^2") or text[:1] == "‖") and bool(meanings(text, self._scope))

    def _values(self, name: Node) -> Iterator[Value]:
        problem, number = self._right.problem, name.subscript
        for target, *others in meanings(spelling(name), self._scope):
            value, shape = self._value(target.key), QUANTITIES[target.key].shape
            if shape in LISTS and value is not None:
                index = target.item or (target.number or 0) - 1
                value = value[index] if 0 <= index < len(value) else None
            elif target.is_part:
                continue
            yield from self._both_ways(value) if not others else ()
        if name.text == "X" and not number:
            for key in ("centered", "data", "standardized"):
                yield from self._both_ways(self._value(key))
        elif name.text == "A" and not number and problem.method.takes == "matrix":
            yield from self._both_ways(self._value("matrix"))
        elif name.text == "A" and not number and "eigenproblem" in self._right.values:
            yield from self._both_ways(self._right.values["eigenproblem"].matrix)
        elif name.text in "nN" and not number and problem.sample_count:
            yield from map(Interval, dict.fromkeys((problem.sample_count, *problem.class_sizes)))
        elif name.text == "Sigmaplus" and problem.data and "singular_values" in self._right.values:
            yield from self._inverted_diagonals(problem.data.shape)
        elif name.text == "x":
            yield from self._points(number)

    def _inverted_diagonals(self, shape: tuple[int, int]) -> Iterator[Value]:
        """Yield Σ⁺ of the full, the thin and the compact decomposition."""
        if max(shape) > limits.WRITTEN_ORDER:
            return
        values = list(map(float, self._value("singular_values")))
        inverted = [1 / value for value in values if value]
        shapes = shape[::-1], (len(values),) * 2, (len(inverted),) * 2
        for height, width in shapes if inverted else ():
            yield Grid.of(
                (Interval(inverted[i] if i == j < len(inverted) else 0) for j in range(width))
                for i in range(height)
            )

    def _points(self, number: str) -> Iterator[Value]:
        data, new = self._right.problem.data, self._right.problem.new
        if number.isdigit() and data and 0 < int(number) <= data.height:
            yield grid_of(data.row(int(number) - 1))
        for points in (new, data) if not number.strip("0").isdigit() else ():
            if points and points.width <= MOST_ENTRIES:
                yield from (grid_of(points.row(i)) for i in range(min(points.height, MOST_SAMPLES)))

    def _value(self, key: str) -> Any:
        return self._right.values.get(key)

    @staticmethod
    def _both_ways(value: object) -> Iterator[Value]:
        if isinstance(value, Real):
            yield grid_of(value)
        elif isinstance(value, Matrix) and value.height * value.width <= MOST_ENTRIES:
            yield (grid := as_grid(grid_of(value)))
            yield from [grid.T] * (not grid.is_vector and not _is_symmetric(grid))

    @cached_property
    def eigenvalues(self) -> set[float]:
        spectrum = self._right.spectrum if self.order <= limits.WRITTEN_ORDER else ()
        return set(filter(isfinite, map(float, spectrum or ())))

    @cached_property
    def exact_decimals(self) -> frozenset[str]:
        """The numbers of one decimal place that the data leads to exactly."""
        values = (value for value in self._right.values.values() if isinstance(value, Matrix))
        small = (v for v in values if v.height * v.width <= MOST_ENTRIES)
        entries = (x for value in small for x in value.entries() if isinstance(x, Rational))
        return frozenset(f"{abs(float(x)):.1f}" for x in entries if x.denominator in (2, 5, 10))


class Symbols(Meanings):
    """The meanings at one place in a work."""

    def __init__(self, usual: UsualMeanings) -> None:
        self._usual, self.order, self.exact_decimals = usual, usual.order, usual.exact_decimals
        self._given: dict[str, list[Value]] = {}
        self.substitutes = False  # whether a plain letter has its value, or else is an unknown

    def give(self, name: Node, value: Value) -> None:
        if isinstance(value, Grid) and len(value.rows) == 1:
            value = value.T
        spelled = spelling(name)
        self._given[spelled] = [value, *self._given.get(spelled, ())[:1]]

    def suit(self, *sides: Node) -> None:
        """Take a short decimal among a link's far longer ones as exact: 0.4 in 0.4·1.7035."""
        decimals = {
            number.text for side in sides for number in numbers_in(side) if "." in number.text
        }
        places = {text: len(text.partition(".")[2]) for text in decimals}
        short = {text for text in decimals if places[text] <= min(2, max(places.values()) - 2)}
        self.exact_decimals = (
            self._usual.exact_decimals | short if short else self._usual.exact_decimals
        )

    def takes_as_exact(self, value: Node) -> bool:
        """Return whether a value has decimals, and only such as the data leads to exactly."""
        decimals = {number.text for number in numbers_in(value) if "." in number.text}
        return bool(decimals) and decimals <= self._usual.exact_decimals

    def has(self, name: Node) -> bool:
        return spelling(name) in self._given

    def of_name(self, name: Node) -> Sequence[Value]:
        given = self._given.get(name.text + name.subscript, [])
        if name.text in IDENTITY and not given:
            return super().of_name(name)
        values = [*given, *self._usual.of(name)[0]]
        if given and isinstance(last := given[0], Grid) and not _is_symmetric(last):
            values += [last.T] * (not last.is_vector)
        if self.substitutes and values:
            return values
        is_constant_letter = _is_eigenvalue(name) or name.text == "n"
        known = [value for value in values if isinstance(value, Grid) or is_constant_letter]
        return known or super().of_name(name)

    def of_formula(self, formula: Node) -> Sequence[Value]:
        if is_constant(formula):
            return ()
        inner = formula.parts[0] if formula.kind == "group" else formula
        given = self._given.get(spelling(inner), ()) if inner.kind != "name" else ()
        return [value for value in given if self.substitutes or isinstance(value, Grid)]

    def factors(self, name: Node) -> Sequence[Node]:
        """Return the letters of a name such as Av, unless it is known as a whole."""
        is_letter = not name.text[1:] or _WHOLE.search(name.text)
        if is_letter or self.has(name) or self._usual.of(name)[0]:
            return (name,)
        *others, last = (Node("name", letter) for letter in _LETTER.findall(name.text) or "?")
        return (*others, last._replace(subscript=name.subscript)) if len(others) < 4 else (name,)

    def certainty_of(self, node: Node) -> Certainty:
        """Return how sure it is that the names in a formula mean what they are taken to."""
        if node.kind != "name":
            return min(map(self.certainty_of, node.parts), default=Certainty.CERTAIN)
        return min(map(self._certainty_of_name, self.factors(node)))

    def _certainty_of_name(self, name: Node) -> Certainty:
        given = self._given.get(spelling(name), [None])[0]
        if isinstance(given, Grid):
            return Certainty.CERTAIN if len(set(given.shape)) == 1 else Certainty.LIKELY
        if name.text in IDENTITY or self._usual.of(name)[1]:
            return Certainty.CERTAIN
        return Certainty.LIKELY if given and _is_eigenvalue(name) else Certainty.SUSPECT


def _is_eigenvalue(name: Node) -> bool:
    return name.text == "lambda" and name.subscript.isdigit()


def _is_symmetric(grid: Grid) -> bool:
    pairs = zip(grid.entries, grid.T.entries, strict=True)
    are_equal = (
        isinstance(a, Interval) and isinstance(b, Interval) and a.gap(b) <= 0 for a, b in pairs
    )
    return len(set(grid.shape)) == 1 and all(are_equal)
