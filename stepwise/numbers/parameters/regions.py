"""The values that a problem's parameters may take, and what is proved to hold on all of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from math import prod
from typing import Any, NamedTuple

from sympy import Symbol
from sympy.polys.domains import QQ
from sympy.polys.fields import FracField

from stepwise.core import limits
from stepwise.core.errors import InputError, Message
from stepwise.core.places import listing
from stepwise.numbers.parameters.cells import Cell, irreducibles, slices
from stepwise.numbers.parameters.parametric import (
    Parametric,
    Point,
    from_polynomial,
    value_at,
)
from stepwise.numbers.real import Real

SIGNS = {"<": (-1,), "<=": (-1, 0), "=": (0,), "!=": (-1, 1), ">=": (0, 1), ">": (1,)}


class ParameterError(InputError):
    """The whole problem cannot be worked with its parameters, and not just one of its cases."""

    def at(self, place: object) -> InputError:
        return ParameterError("%(place)s: %(cause)s", place=place, cause=self.message)


class Assumption(NamedTuple):
    """A chain such as 0 < ρ ≤ 1. One with a single side only names a parameter."""

    sides: tuple[Real, ...]
    relations: tuple[str, ...] = ()

    def conditions(self) -> Iterator[tuple[Real, tuple[int, ...]]]:
        """Yield each value whose sign it restricts, with the signs that it allows."""
        for left, relation, right in zip(self.sides, self.relations, self.sides[1:], strict=False):
            yield left - right, SIGNS[relation]

    def denials(self) -> Iterator[Assumption]:
        """Yield the opposite of each of its bounds, without the tie between them."""
        for left, relation, right in zip(self.sides, self.relations, self.sides[1:], strict=False):
            if relation[0] in "<>":
                yield Assumption((right, left), (relation[0],))

    def joined(self, following: Assumption) -> Assumption | None:
        """Return one range for two cases of a parameter, if the second begins where this ends."""
        (parameter, low, high), (other, start, end) = _ends(self), _ends(following)
        if not (high and start) or repr(parameter) != repr(other) or high[0] != start[0]:
            return None
        if "<=" not in (high[1], start[1]):
            return None
        if low and end:
            return Assumption((low[0], parameter, end[0]), (low[1], end[1]))
        if low:
            return Assumption((parameter, low[0]), (low[1].replace("<", ">"),))
        return Assumption((parameter, end[0]), (end[1],)) if end else None

    def holds_at(self, point: Point) -> bool:
        try:
            return all(value_at(x, point).sign() in signs for x, signs in self.conditions())
        except (ZeroDivisionError, ValueError):
            return False

    def __str__(self) -> str:
        """The chain as `assume` takes it."""
        links = zip(self.relations, self.sides[1:], strict=True)
        return " ".join([repr(self.sides[0]), *(f"{sign} {side!r}" for sign, side in links)])


class UndecidedError(ParameterError):
    """An answer differs between the `cases`, each of which is a range of one parameter."""

    def __init__(self, name: str, cases: Sequence[Assumption]) -> None:
        cause = Message(
            "This depends on %(name)s. Assume one of: %(cases)s.",
            name=name,
            cases=listing(map(str, cases)),
        )
        super().__init__("%(cause)s", cause=cause)
        self.name, self.cases = name, cases

    def at(self, place: object) -> InputError:
        return self  # it is no fault of that place, and the solver must still split on it


class Region:
    """The points at which some assumptions hold, and with them those of one `case`."""

    def __init__(
        self,
        names: Sequence[str],
        assumptions: Sequence[Assumption] = (),
        case: dict[str, Assumption] | None = None,
        effort: list[int] | None = None,
    ) -> None:
        self.names, self.assumptions, self.case = tuple(names), tuple(assumptions), case or {}
        self.field = FracField([Symbol(name) for name in names], QQ)
        self._effort = effort or [0]  # which all the cases of a problem share
        self._signs: dict[Any, int | None] = {}  # of irreducible polynomials, where they have one
        every = (*assumptions, *self.case.values())
        self.fixed = {name: value for each in every for name, value in _fixed_by(each)}
        conditions = (pair for each in every for pair in each.conditions())
        self._conditions = [(self._with_fixed(value), signs) for value, signs in conditions]

    @cached_property
    def values(self) -> Point:
        """What each name stands for: a parameter, or the one number that it is assumed to be."""
        free = zip(self.names, self.field.ring.gens, strict=True)
        return {name: from_polynomial(self, each) for name, each in free} | self.fixed

    @property
    def is_point(self) -> bool:
        return len(self.fixed) == len(self.names)

    def _with_fixed(self, value: Real) -> Real:
        if not self.fixed or not isinstance(value, Parametric):
            return value
        return value.at({**value.region.values, **self.fixed})

    def within(self, name: str, case: Assumption) -> Region:
        return Region(self.names, self.assumptions, self.case | {name: case}, self._effort)

    def narrowed(self, conditions: Sequence[Assumption]) -> Region | None:
        """Return the part in which the conditions hold, if one can be found."""
        try:
            part = Region(self.names, (*self.assumptions, *conditions), self.case)
            return part if part.sample else None
        except (ZeroDivisionError, ValueError):
            return None

    def spend(self, terms: int) -> None:
        """Count the work on a formula with so many terms, and refuse once there is too much."""
        self._effort[0] += terms * terms
        if self._effort[0] > limits.PARAMETER_EFFORT:
            raise _too_long()

    @cached_property
    def sample(self) -> Point:
        """One of its points: inside the largest kind of cell that it has."""
        cells = (each for _, over in slices(self._borders, 0, self.field.ring) for each in over)
        ranked = sorted(cells, key=lambda each: sum(3 * c.is_point + (c.inside < 0) for c in each))
        for point in filter(self._holds_at, map(self._point_in, ranked)):
            return point
        raise ParameterError("No values satisfy all the assumptions. Check them.")

    @cached_property
    def _borders(self) -> set[Any]:
        return _of_low_degree(set().union(*(_zeros(value) for value, _ in self._conditions)))

    def _point_in(self, cells: Sequence[Cell]) -> Point:
        return {name: c.inside for name, c in zip(self.names, cells, strict=True)} | self.fixed

    def sign_of(self, value: Parametric) -> int:
        signs = set(map(self._sign_by_factors, value.parts.values()))
        if len(signs) == 1 and (sign := signs.pop()) is not None:
            return sign
        return self._decided(value, int)

    def is_nonnegative(self, value: Parametric) -> bool:
        return bool(self._decided(value, lambda sign: sign >= 0))

    def keeps_its_sign(self, polynomial: Any) -> int | None:
        """Return the sign of an irreducible polynomial, or None if it has several."""
        if polynomial not in self._signs:
            value = from_polynomial(self, polynomial)
            points = (point for _, own in self._slices({polynomial}, 0) for point in own)
            signs = {value_at(value, point).sign() for point in points}
            self._signs[polynomial] = signs.pop() if len(signs) == 1 else None
        return self._signs[polynomial]

    def _sign_by_factors(self, fraction: Any) -> int | None:
        constant, factors = (fraction.numer * fraction.denom).factor_list()
        signs = [(self.keeps_its_sign(factor), power) for factor, power in factors]
        if any(sign is None for sign, _ in signs):
            return None
        return prod(
            ((sign or 0) ** power for sign, power in signs), start=1 if constant > 0 else -1
        )

    def _decided(self, value: Parametric, outcome: Callable[[int], int]) -> int:
        """Return the outcome of the value's sign if it has only one, or else raise the cases."""
        zeros = _zeros(value)
        for axis, name in enumerate(self.names):
            found = [
                (cell, {outcome(value.at(point).sign()) for point in points})
                for cell, points in self._slices(zeros, axis)
            ]
            if len(outcomes := set().union(*(own for _, own in found))) == 1:
                return int(outcomes.pop())
            if all(len(own) <= 1 for _, own in found):
                runs = (
                    [cell for cell, _ in run] for own, run in groupby(found, lambda x: x[1]) if own
                )
                raise UndecidedError(name, [self._range(name, run) for run in runs])
        varying = sorted((each for each in zeros if self.keeps_its_sign(each) is None), key=_spread)
        factor = from_polynomial(self, varying[0])
        if _spread(varying[0])[0] == 1:
            factor.sign()  # raises the cases of the one parameter that this factor has
        raise ParameterError(
            "The answer depends on the sign of %(formula)s, which the assumptions leave open. "
            'Add one such as "%(formula)s > 0".',
            formula=repr(factor).replace("**", "^"),
        )

    def _slices(self, polynomials: set[Any], axis: int) -> Iterator[tuple[Cell, list[Point]]]:
        """Yield the cells of one parameter, each with the points of the region that lie over it."""
        every = _of_low_degree(polynomials) | self._borders
        for cell, over in slices(every, axis, self.field.ring):
            self.spend(4 * len(over))
            yield cell, list(filter(self._holds_at, map(self._point_in, over)))

    def _holds_at(self, point: Point) -> bool:
        return all(value_at(value, point).sign() in signs for value, signs in self._conditions)

    def _range(self, name: str, cells: Sequence[Cell]) -> Assumption:
        first, last, parameter = cells[0], cells[-1], Region(self.names).values[name]
        for end in (each for each in (first.low, last.high) if each and not each.is_exact):
            raise ParameterError(
                "The answer changes near %(name)s = %(value)s, at a value that has no closed form. "
                "Assume a range on one side of it.",
                name=name,
                value=f"{float(end):.4g}",
            )
        if first is last and first.is_point:
            return Assumption((parameter, first.inside), ("=",))
        below, above = ("<=" if cell.is_point else "<" for cell in (first, last))
        if last.high is None:
            assert first.low is not None
            return Assumption((parameter, first.low), (below.replace("<", ">"),))
        if first.low is None:
            return Assumption((parameter, last.high), (above,))
        return Assumption((first.low, parameter, last.high), (below, above))


def _ends(case: Assumption) -> tuple[Real, tuple[Real, str] | None, tuple[Real, str] | None]:
    """Return a case's parameter, and its lower and upper end, each with "<" or "<="."""
    if len(case.sides) == 3:
        low, parameter, high = case.sides
        return parameter, (low, case.relations[0]), (high, case.relations[1])
    (parameter, value), [relation] = case.sides, case.relations
    end = value, "<=" if "=" in relation else "<"
    return parameter, None if "<" in relation else end, None if ">" in relation else end


def _fixed_by(assumption: Assumption) -> Iterator[tuple[str, Real]]:
    """Yield the parameter that an assumption such as ρ = 0 fixes, with its value."""
    if assumption.relations == ("=",):
        yield repr(assumption.sides[0]), assumption.sides[1]


def _zeros(value: Real) -> set[Any]:
    """Return irreducible polynomials, one of which is zero wherever the value is."""
    if not isinstance(value, Parametric):
        return set()
    if len(value.parts) == 1:
        return irreducibles(next(iter(value.parts.values())).numer)
    other = value.conjugate()
    norm = value * other
    return _zeros(norm if norm.radicals else value + other)


def _spread(polynomial: Any) -> tuple[int, int, str]:
    """Return how many parameters a polynomial has, and then what else orders it."""
    return sum(map(bool, polynomial.degrees())), len(polynomial), str(polynomial)


def _of_low_degree(polynomials: set[Any]) -> set[Any]:
    for each in polynomials:
        most = limits.PARAMETER_DEGREE if _spread(each)[0] == 1 else limits.CURVE_DEGREE
        if max(map(sum, each.monoms())) > most:
            raise _too_long()
    return polynomials


def _too_long() -> ParameterError:
    return ParameterError(
        "The formulas grow too long to be worked with parameters. Give one of them a value, or "
        "simplify the entries."
    )
