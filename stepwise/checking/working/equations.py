"""Reads a chain that has unknowns: as a polynomial, a component's formula, or rows of a system."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from stepwise.checking.working.chains import Chain
from stepwise.checking.working.systems import coordinates
from stepwise.syntax.trees.grids import Value, added, as_grid, negated
from stepwise.syntax.trees.intervals import ZERO, Interval, Terms
from stepwise.syntax.trees.nodes import Node, numbers_in

ZERO_SIDE = Node("number", "0")


def read_equation(chain: Chain, sides: Sequence[Value | None], order: int) -> bool:
    """Note what the sides' values state, and return whether the chain is only an equation."""
    is_solved_for_name = len(sides) == 2 and isinstance(sides[1], Terms)  # as y = x² - 1 is
    related = list(sides[0 if is_solved_for_name else len(chain.heads) :])
    while related[2:] and all(isinstance(side, Interval) for side in related[-2:]):
        del related[-2]  # a constant that is worked out, as in x + y = 3 - ln 2 ≈ 2.307
    left, right = (None, None, *related)[-2:]
    if left and right and isinstance(zero := _difference(left, right), Terms):
        chain.zero = zero
    forms = {at: side for at, side in enumerate(sides) if isinstance(side, Terms) and side.degree}
    chain.form = forms[max(forms)] if forms else None
    curves = [at for at, form in forms.items() if len(form.unknowns) == 1 and form.degree > 1]
    if curves:
        chain.last, chain.line = curves[-1], chain.sides[curves[0]].line
        _read_polynomial(chain, forms[chain.last], sides)
        node = chain.sides[chain.last].node
        return not (node.kind == "power" and node.parts[0].kind == "name")  # as σ² = 4 is
    if chain.heads and len(sides) == len(forms) == 2 and _read_component(chain, forms[1], order):
        return True
    differences = (_difference(a, b) for a, b in pairwise(sides) if a and b)
    read_rows(chain, filter(None, differences), order)
    if chain.heads or chain.equations or not forms:
        return bool(chain.equations) and not chain.heads
    at, form = next(iter(forms.items()))
    is_linear = len(form.coefficients) > 1 and bool(numbers_in(chain.sides[at].node))
    return is_linear and isinstance(sides[-1], Interval) and not (chain.is_verified or chain.slip)


def _read_polynomial(chain: Chain, form: Terms, sides: Sequence[Value | None]) -> None:
    """Note the polynomial, with lower terms brought over from beside it, as in (λ - 3)² = 4."""
    for at in (chain.last - 1, chain.last + 1):
        other = sides[at] if len(chain.heads) <= at < len(sides) else None
        if isinstance(other, Interval | Terms) and chain.sides[at].node != ZERO_SIDE:
            lower = Terms.of(other)
            is_alike = isinstance(other, Interval) or lower.unknowns == form.unknowns
            form = form + -lower if is_alike and lower.degree < form.degree else form
    chain.polynomial, (chain.unknown,) = tuple(form.descending()), form.unknowns


def _read_component(chain: Chain, form: Terms, order: int) -> bool:
    """Read the coefficients in a formula such as Y₁ = 0.92 X₁ - 0.38 X₃ as a vector."""
    stems = {name.rstrip("0123456789") for name in form.unknowns}
    is_other = len(stems) == 1 < len(form.unknowns) and chain.heads[0].text not in stems
    if is_other and (row := coordinates(form, order)):
        chain.values, chain.last, chain.unknown = (tuple((x,) for x in row),), 1, stems.pop()
    return bool(chain.values)


def read_rows(chain: Chain, differences: Iterable[Value], order: int) -> None:
    """Note each linear form that is said to be zero."""
    columns = (grid for grid in map(as_grid, differences) if grid.is_vector)
    for entry in (entry for column in columns for entry in column.entries):
        if isinstance(entry, Terms) and (row := coordinates(entry, order)):
            constant = entry.coefficients.get(())
            if constant is None or constant.may_be_zero:
                chain.equations.append(row)
            elif row[-1] is ZERO and not chain.heads:  # the last unknown was set to 1
                chain.equations.append([*row[:-1], constant])


def _difference(left: Value, right: Value) -> Value | None:
    if isinstance(right, Interval) and not right.middle:
        return left
    try:
        return added(left, negated(right))
    except ArithmeticError:
        return None
