"""The values of a tree. Where the notation is ambiguous, there is one for each reading."""

import math
import sys
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import islice

from stepwise.core import limits
from stepwise.syntax.expressions import parse_number
from stepwise.syntax.trees import grids
from stepwise.syntax.trees.grids import Grid, Value, as_grid, as_number, multiplied
from stepwise.syntax.trees.intervals import ONE, Interval, NoValueError, Terms, literal
from stepwise.syntax.trees.nodes import IDENTITY, Node, is_constant, spelling

MOST_READINGS = 32
_NAMED_AS_A_WHOLE = ("power", "transposed", "call", "bars", "group")


class Meanings:
    """What the names and numbers of a tree stand for. Here, every name is an unknown."""

    order = 0  # of the identity matrix
    exact_decimals: Collection[str] = ()

    def of_name(self, name: Node) -> Sequence[Value]:
        if name.text in IDENTITY and self.order:
            return [Grid.diagonal_of([ONE] * self.order)]
        return [Terms({(name.text + name.subscript,): ONE})]

    def of_formula(self, formula: Node) -> Sequence[Value]:
        """Return any values that were given to the formula as a whole, as to Sw⁻¹."""
        return ()

    def factors(self, name: Node) -> Sequence[Node]:
        """Return the names that a run of letters such as Av is the product of."""
        return (name,)

    def of_number(self, digits: str) -> Interval:
        return literal(digits, digits in self.exact_decimals)


def readings(node: Node, meanings: Meanings) -> Iterator[Value]:
    """Yield the tree's value under each reading that has one, the most natural first."""
    choices: list[int] = []
    for _ in range(MOST_READINGS):
        reading = _Reading(meanings, choices)
        try:
            value = reading.value(node)
        except (ArithmeticError, ValueError):
            pass
        else:
            yield value
        choices = reading.next_choices()
        if not choices:
            return


@lru_cache(maxsize=20_000)
def plain_readings(node: Node) -> tuple[Value, ...]:
    """Return the readings in which every name is an unknown."""
    return tuple(islice(readings(node, Meanings()), MOST_READINGS))


class _Reading:
    """One evaluation. It settles each ambiguity once, so that a name has one value throughout."""

    def __init__(self, meanings: Meanings, choices: list[int]) -> None:
        self._meanings, self._choices = meanings, choices
        self._settled: dict[Hashable, tuple[int, int]] = {}

    def _choose(self, matter: Hashable, count: int) -> int:
        if matter not in self._settled:
            at = len(self._settled)
            self._settled[matter] = self._choices[at] if at < len(self._choices) else 0, count
        return self._settled[matter][0]

    def next_choices(self) -> list[int]:
        made = list(self._settled.values())
        while made and made[-1][0] + 1 >= made[-1][1]:
            made.pop()
        return [choice + (at == len(made) - 1) for at, (choice, _) in enumerate(made)]

    def value(self, node: Node) -> Value:
        if node.kind == "number":
            return self._meanings.of_number(node.text)
        given = self._meanings.of_formula(node) if node.kind in _NAMED_AS_A_WHOLE else ()
        if given and (choice := self._choose(spelling(node), len(given) + 1)) < len(given):
            return given[choice]
        rule: Callable[[Node], Value] = getattr(self, f"_{node.kind}")
        return rule(node)

    def _name(self, node: Node) -> Value:
        if len(factors := self._meanings.factors(node)) > 1:
            return reduce(multiplied, map(self._name, factors))
        if not (values := self._meanings.of_name(node)):
            raise NoValueError
        return values[self._choose(node, len(values))]

    def _parameter(self, node: Node) -> Value:
        if node.parts:
            return self.value(node.parts[0])
        number = parse_number(node.subscript)._replace(form="exact")
        return Interval(float(number.value), 0, lambda: number)

    def _opaque(self, _: Node) -> Value:
        raise NoValueError

    _conditional = _opaque

    def _group(self, node: Node) -> Value:
        return self.value(node.parts[0])

    def _sum(self, node: Node) -> Value:
        def term(sign: str, part: Node) -> Value:
            is_minus = sign == "-" or (sign in "±∓" and self._choose("±", 2) == (sign == "±"))
            return grids.negated(self.value(part)) if is_minus else self.value(part)

        return reduce(grids.added, map(term, node.text, node.parts))

    def _product(self, node: Node) -> Value:
        first, *others = node.parts
        if first.kind == "number" and node.text == "  " and _is_proper_fraction(others[0]):
            operation = grids.added if self._choose("mixed number", 2) else multiplied
            return operation(self.value(first), self.value(others[0]))
        value, divides = self.value(first), False
        for operator, part in zip(node.text[1:], others, strict=True):
            factor = self.value(part)
            # In 1/2√2, the last factor may be above or below the line.
            is_below = divides and operator == " " and isinstance(factor, Interval)
            divides = operator == "/" or (is_below and bool(self._choose("below", 2)))
            value = grids.divided(value, factor) if divides else multiplied(value, factor)
        return value

    def _fraction(self, node: Node) -> Value:
        return grids.divided(self.value(node.parts[0]), self.value(node.parts[1]))

    def _root(self, node: Node) -> Value:
        return as_number(self.value(node.parts[0])).root()

    def _percent(self, node: Node) -> Value:
        value = self.value(node.parts[0])
        if self._choose("%", 2):  # as in 66.0 + 28.6 = 94.6%
            return value
        return as_grid(value).map(_percent) if isinstance(value, Grid) else _percent(value)

    def _transposed(self, node: Node) -> Value:
        return self._on_last_factor(node, _transposed)

    def _power(self, node: Node) -> Value:
        exponent = as_number(plain_readings(node.parts[1])[0] if _has_value(node) else Terms({}))
        if node.parts[0] == Node("name", "e"):
            return _exponential(exponent)
        return self._on_last_factor(node, lambda base: _raised(base, exponent.middle))

    def _on_last_factor(self, node: Node, change: Callable[[Value], Value]) -> Value:
        """Apply a power or a transpose. In XXᵀ it belongs to the last letter alone."""
        base = node.parts[0]
        *others, last = self._meanings.factors(base) if base.kind == "name" else (base,)
        return reduce(multiplied, [*map(self.value, others), change(self.value(last))])

    def _bars(self, node: Node) -> Value:
        value = self.value(node.parts[0])
        if node.subscript not in ("", "F", "2" * (isinstance(value, Grid) and value.is_vector)):
            raise NoValueError  # another norm than the root of the sum of squares
        if not isinstance(value, Grid):
            return value if as_number(value).middle >= 0 else -value
        # In plain text, bars are also a way to draw a matrix.
        if node.text == "|" and node.parts[0].kind == "array" and self._choose("bars", 2):
            return value
        return grids.length(value) if value.is_vector or node.text == "‖" else value.determinant()

    def _call(self, node: Node) -> Value:
        value = self.value(node.parts[0])
        if node.text in ("det", "tr", "adj") and not isinstance(value, Grid):
            raise NoValueError
        return _FUNCTIONS[node.text](value)

    def _array(self, node: Node) -> Value:
        rows = [[self.value(entry) for entry in row.parts] for row in node.parts]
        blocks = [entry for row in rows for entry in row if isinstance(entry, Grid)]
        if blocks and len(blocks) == sum(map(len, rows)) and all(b.is_vector for b in blocks):
            grid = Grid.of(block.entries for block in blocks)
            are_columns = not rows[1:] and all(block.shape[1] == 1 for block in blocks)
        elif blocks:
            raise NoValueError
        else:
            grid, are_columns = Grid.of([as_grid(x).rows[0][0] for x in row] for row in rows), False
        if len(set(map(len, grid.rows))) > 1:
            return Grid.of([grid.entries])  # as the scores of classes of unlike size are written
        return grid.T if are_columns else grid


def _has_value(power: Node) -> bool:
    return is_constant(power.parts[1]) and bool(plain_readings(power.parts[1]))


def _is_proper_fraction(node: Node) -> bool:
    return node.kind == "fraction" and all(part.text.isdigit() for part in node.parts)


def _transposed(value: Value) -> Value:
    """What is transposed is no unknown number."""
    return value.T if isinstance(value, Grid) else as_number(value)


def _percent(value: Value) -> Interval:
    return as_number(value).percent()


def _raised(base: Value, exponent: float) -> Value:
    if exponent % 0.5 or not 0 < abs(exponent) <= limits.EXPONENT:
        raise NoValueError
    if exponent % 1:
        base, exponent = as_number(base).root(), 2 * exponent
    if not isinstance(base, Interval) and abs(exponent) > limits.WRITTEN_ORDER:
        raise NoValueError
    base = grids.inverse(base) if exponent < 0 else base
    return reduce(multiplied, [base] * int(abs(exponent)))


def _exponential(value: Value) -> Interval:
    number = as_number(value)
    middle = math.exp(number.middle)
    underflow = sys.float_info.min if middle < sys.float_info.min else 0.0
    return Interval(middle, middle * math.expm1(number.radius) + underflow, None, number.is_rounded)


_FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    "det": lambda value: as_grid(value).determinant(),
    "tr": lambda value: as_grid(value).trace(),
    "adj": lambda value: as_grid(value).adjugate(),
    "inv": grids.inverse,
    "norm": grids.length,
    "abs": lambda value: grids.length(as_number(value)),
    "diag": lambda value: Grid.diagonal_of(as_grid(value).entries),
    "exp": _exponential,
    "ln": lambda value: as_number(value).logarithm(),
}
