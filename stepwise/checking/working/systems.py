"""Linear systems: row operations, and the equations that are read off a matrix."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from math import e, hypot
from operator import mul

from stepwise.checking.working.chains import Cells, Certainty, Chain, cells_of, flat, shape_of
from stepwise.core.work import Side, Slip
from stepwise.syntax.trees.evaluation import Meanings, readings
from stepwise.syntax.trees.grids import Value, total
from stepwise.syntax.trees.intervals import ZERO, Interval, Scalar, Terms, times
from stepwise.syntax.trees.nodes import IDENTITY, Node, is_row_operation, names_in

_ALPHABETS = ("xyzw", "abcd", "pqrs", "uvw")
_COLUMN_NAME = re.compile(r"c\d")
_TINY = 1e-9
_MOST_BLUR = 0.01  # of a row's length
_NEAR = 4  # rows


class _At(Meanings):
    """Gives λ one value."""

    def __init__(self, value: float = e) -> None:
        self._value = Interval(value)

    def of_name(self, name: Node) -> Sequence[Value]:
        return [self._value] if name.text == "lambda" else super().of_name(name)


def _cells_at(node: Node, value: float = e) -> Cells | None:
    is_array = node.kind == "array" and len(node.parts) > 1
    return next(map(cells_of, readings(node, _At(value))), None) if is_array else None


def solves(row: Sequence[Interval], vector: Sequence[Interval]) -> bool:
    """Return whether the vector satisfies a linear equation, within the rounding of both."""
    terms = list(map(mul, row, vector))
    slack = sum(term.radius + 0.004 * abs(term.middle) * term.is_rounded for term in terms)
    noise = _TINY * sum(term.size for term in terms)
    return abs(sum(term.middle for term in terms)) <= slack + noise


def coordinates(terms: Terms, order: int) -> list[Interval] | None:
    """Return the coefficients of a linear form by coordinate, if its unknowns can be placed."""
    names = sorted(terms.unknowns)
    if terms.degree != 1:
        return None
    if len({name[:-1] for name in names}) == 1 and all(n[1:] and n[-1].isdigit() for n in names):
        places = [int(name[-1]) - 1 for name in names]
    elif letters := next((a for a in _ALPHABETS if set(names) <= set(a[:order])), ""):
        places = list(map(letters.index, names))
    else:
        places = list(range(order)) if len(names) == order else [-1]
    if not all(0 <= place < order for place in places):
        return None
    by_place = {
        at: terms.coefficients.get((name,), ZERO) for at, name in zip(places, names, strict=True)
    }
    return [by_place.get(place, ZERO) for place in range(order)]


def orthonormal(rows: Iterable[Sequence[float]]) -> list[list[float]]:
    basis: list[list[float]] = []
    for row in rows:
        rest = residual(row, basis)
        if (length := hypot(*rest)) > _TINY * hypot(*row):
            basis.append([x / length for x in rest])
    return basis


def residual(row: Sequence[float], basis: Sequence[Sequence[float]]) -> list[float]:
    rest = list(row)
    for axis in basis:
        part = sum(map(mul, rest, axis))
        rest = [x - part * y for x, y in zip(rest, axis, strict=True)]
    return rest


def _middles(rows: Iterable[Sequence[Interval]]) -> list[list[float]]:
    return [[0.0 if x.may_be_zero and not x.radius else x.middle for x in row] for row in rows]


def _row_space(rows: Cells) -> tuple[list[list[float]], float]:
    """Return a basis of the rows, and the angle by which their rounding may have tilted it.

    A direction that only the rounding opens is left out. Nearly parallel rows magnify the tilt.
    """
    basis: list[list[float]] = []
    blur = 0.0
    for row, middles in zip(rows, _middles(rows), strict=True):
        rest, size = residual(middles, basis), hypot(*middles)
        blur += hypot(*(x.radius for x in row)) / (size or 1)
        if (length := hypot(*rest)) > (_TINY + min(2 * blur, _MOST_BLUR)) * size:
            basis.append([x / length for x in rest])
            blur *= size / length
    return basis, blur


def _rank(rows: Cells) -> int:
    return len(_row_space(rows)[0])


def _rows_outside(rows: Sequence[Sequence[Interval]], space: Cells) -> list[int]:
    basis, blur = _row_space(space)
    return [
        at
        for at, (row, middles) in enumerate(zip(rows, _middles(rows), strict=True))
        if hypot(*residual(middles, basis))
        > 2 * hypot(*(x.radius for x in row))
        + (_TINY + min(2 * blur, _MOST_BLUR)) * hypot(*middles)
    ]


class Elimination:
    """Follows a work from one matrix of a system to the next, and on to its equations."""

    def __init__(self, order: int, eigenvalues: Collection[float]) -> None:
        self._order, self._eigenvalues = order, eigenvalues
        self._matrix: Chain | None = None
        self._solved_at: int | None = None  # the row of the first vector after it
        self._symbolic: tuple[Chain, Cells] | None = None
        self._operations: list[tuple[Side, ...]] = []

    def follow(self, chain: Chain) -> None:
        is_row = not chain.sides[1:] and len(chain.entries) == self._order > 1
        if all(is_row_operation(side.node) for side in chain.sides):
            self._operations.append(chain.statement.sides)
        elif self._symbolic and any(map(_COLUMN_NAME.fullmatch, names_in(chain.sides[0].node))):
            self._symbolic = None  # column operations keep a determinant, but not the solutions
        elif chain.values and shape_of(chain.cells)[1] >= max(self._order, 2):
            self._follow_matrix(chain)
        elif self._matrix and self._operations and is_row:
            chain.equations, chain.is_system, self._operations = [chain.entries], True, []
            self._check_equations(self._matrix, chain)
        elif self._matrix and chain.equations:
            self._check_equations(self._matrix, chain)
        elif chain.values and chain.cells[1:]:
            self._check_solution(chain)
        elif chain.values and chain.heads and chain.heads[0].text == "lambda":
            self._matrix, self._operations = None, []
        elif not chain.values and (cells := _cells_at(chain.sides[-1].node)):
            self._follow_with_unknown(chain, cells)

    def _follow_matrix(self, chain: Chain) -> None:
        before = None if chain.sides[1:] else self._matrix
        if before and (chain.sides[0].relation == "→" or self._operations):
            self._check_reduction(before, chain)
            before.is_system |= chain.is_verified and not before.heads and self._is_singular(chain)
            chain.is_system = bool(self._operations) or before.is_system
        elif before and before.is_system and self._solved_at is None:
            chain.is_system = shape_of(chain.cells) == shape_of(before.cells)
        chain.is_system |= not chain.heads and _has_identity(chain.sides[0])
        self._matrix, self._operations, self._solved_at = chain, [], None
        chain.equations = [list(row[: self._order]) for row in chain.cells]

    def _is_singular(self, matrix: Chain) -> bool:
        return _rank(matrix.cells) < self._order

    def _check_solution(self, chain: Chain) -> None:
        """Check a named vector against the system just above it."""
        matrix, row = self._matrix, chain.statement.row
        if self._solved_at is None:
            self._solved_at = row
        self._operations = []
        if not matrix or not matrix.is_system or row - matrix.statement.row > _NEAR:
            return
        is_solution = self._solved_at == row and chain.heads and len(chain.entries) == self._order
        is_false = is_solution and not all(solves(each, chain.entries) for each in matrix.equations)
        if is_false and self._is_singular(matrix):
            chain.note(Slip("equation", chain.line, chain.worked_sides), Certainty.LIKELY)

    def _follow_with_unknown(self, chain: Chain, cells: Cells) -> None:
        """Check a matrix or a vector that has λ in it against the matrix before it."""
        before = self._symbolic
        operated: tuple[int, ...] = ()
        is_vector = shape_of(cells)[1] == 1
        self._symbolic = None if is_vector else (chain, cells)
        if before and (is_vector or not chain.sides[1:]) and len(cells) == len(before[1]):
            shown = (before[0].sides[-1], *chain.sides)
            if shape_of(cells) == shape_of(before[1]):
                operated = tuple(at for at, _ in self._named_rows(before[1], cells))
            if operated and chain.sides[0].relation == "→":
                chain.note(Slip("operation", chain.line, shown, operated), Certainty.LIKELY)
            elif self._fails_at_every_eigenvalue(shown[0].node, shown[-1].node):
                slip = Slip("equation" if is_vector else "rows", chain.line, shown)
                chain.note(slip, Certainty.LIKELY)
        self._operations = []

    def _fails_at_every_eigenvalue(self, system: Node, after: Node) -> bool:
        """At one eigenvalue alone, it may only be that a row was divided by zero."""

        def fails(value: float) -> bool:
            old, new = _cells_at(system, value), _cells_at(after, value)
            if not old or not new or _rank(old) >= self._order:
                return False
            if shape_of(new)[1] == 1:
                return not all(solves(row, flat(new)) for row in old)
            return shape_of(new) == shape_of(old) and bool(_rows_outside(new, old))

        return len(self._eigenvalues) > 1 and all(map(fails, self._eigenvalues))

    def _check_reduction(self, before: Chain, after: Chain) -> None:
        (height, width), old = shape_of(after.cells), before.cells
        if width != len(old[0]) or len(old) > self._order:
            return
        shown = (before.sides[before.last], *after.sides)
        named = list(self._named_rows(old, after.cells)) if height == len(old) else []
        if wrong := _rows_outside(after.cells, old):
            entries = [at for at, _ in named if at // width in wrong]
            entries = entries or [row * width + j for row in wrong for j in range(width)]
            mended = tuple(value for at, value in named if at // width in wrong)
            after.note(Slip("rows", after.line, shown, tuple(entries), mended), Certainty.LIKELY)
        elif named:
            places, values = zip(*named, strict=True)
            after.note(Slip("operation", after.line, shown, places, values), Certainty.LIKELY)
        else:
            after.is_verified = True

    def _named_rows(self, old: Cells, new: Cells) -> Iterator[tuple[int, float]]:
        """Yield where the new matrix is not what the named operations give, and what they give."""
        ways = product((False, True), repeat=2)
        results = list(filter(None, (self._operated(old, *way) for way in ways)))
        entries = (enumerate(zip(flat(rows), flat(new), strict=True)) for rows in results)
        differences = ([(at, a.middle) for at, (a, b) in each if a.gap(b) > 0] for each in entries)
        least = min(differences, key=len, default=[])
        rows_off = [*{at // len(old[0]) for at, _ in least}]
        # Labels often leave a step out, so only one that accounts for all the rest is held to.
        if len(rows_off) == 1 and results[0][rows_off[0]] is not old[rows_off[0]]:
            yield from least

    def _operated(self, old: Cells, in_turn: bool, replaces_last: bool) -> Cells | None:
        """Return the rows after the named operations, in one of the ways that books mean them."""
        rows = list(old)
        for sides in self._operations:
            forms = [next(readings(side.node, _At()), None) for side in sides]
            weights = [_weights(form, len(old)) for form in forms]
            if not all(weights):
                return None
            formula = max(weights[::-1], key=len)
            named = min(map(list, weights), key=len)
            target = named[-1 if replaces_last else 0]
            if sides[-1].relation == "↔":
                other = next(iter(weights[-1]))
                rows[target], rows[other] = rows[other], rows[target]
                continue
            source = rows if in_turn else old
            sums = (
                total(times(w, source[i][j]) for i, w in formula.items())
                for j in range(len(old[0]))
            )
            rows[target] = tuple(x for x in sums if isinstance(x, Interval))
        return tuple(rows) if self._operations else None

    def _check_equations(self, matrix: Chain, chain: Chain) -> None:
        is_next = chain.statement.row - matrix.statement.row <= _NEAR and self._solved_at is None
        if not is_next or len(matrix.cells[0]) != self._order:
            return
        if not _rows_outside(chain.equations, matrix.cells):
            chain.is_verified = self._is_singular(matrix)
            return
        # A singular matrix with a name or a formula of its own, such as Sb, need not be a system's.
        is_named = matrix.sides[1:] or matrix.sides[0].relation == "="
        is_system = not is_named or any(map(_has_identity, matrix.sides))
        certainty = (
            Certainty.LIKELY if is_system and self._is_singular(matrix) else Certainty.SUSPECT
        )
        chain.note(
            Slip("equation", chain.line, (matrix.sides[matrix.last], *chain.sides)), certainty
        )


def _has_identity(side: Side) -> bool:
    return any(name[-1] in IDENTITY for name in names_in(side.node))


def _weights(form: object, height: int) -> dict[int, Scalar]:
    """Return the factor of each row in an operation such as r2 - 2r1, in the order written."""
    if not isinstance(form, Terms) or form.degree != 1 or () in form.coefficients:
        return {}
    weights: dict[int, Scalar] = {int(m[0][1:]) - 1: c for m, c in form.coefficients.items()}
    return weights if all(0 <= row < height for row in weights) else {}
