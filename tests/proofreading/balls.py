"""Numbers with an error bound, and matrices of them. A scalar is a 1 × 1 matrix."""

from decimal import Context, Decimal

import mpmath
import numpy

CONTEXT = Context(prec=150, traps=[])
NEGLIGIBLE = Decimal("1e-70")
HEAD, TAIL = 3, 2  # the entries around ⋯
ELIDED = HEAD + 1 + TAIL


class Misfit(Exception):
    """Shapes that cannot be combined."""


class Ball:
    __slots__ = ("middle", "radius")

    def __init__(self, middle, radius=Decimal(0)):
        self.middle, self.radius = Decimal(middle), radius

    def __add__(self, other):
        return Ball(self.middle + other.middle, self.radius + other.radius)

    def __neg__(self):
        return Ball(-self.middle, self.radius)

    def __sub__(self, other):
        return self + -other

    def __mul__(self, other):
        spread = abs(self.middle) * other.radius + (abs(other.middle) + other.radius) * self.radius
        return Ball(self.middle * other.middle, spread)

    def __repr__(self):
        return f"{self.middle:.12g}±{self.radius:.1g}"

    @property
    def is_known(self):
        return not self.middle.is_nan()

    def monotone(self, function, lowest=Decimal("-inf"), highest=Decimal("inf")):
        if not self.is_known:
            return self
        if not lowest - NEGLIGIBLE - self.radius <= self.middle <= highest + self.radius:
            raise Misfit(f"{self} is outside the domain")
        ends = {self.middle - self.radius, self.middle + self.radius}
        values = [function(min(max(end, lowest), highest)) for end in ends]
        return Ball(sum(values) / len(values), abs(values[0] - values[-1]) / 2)

    def reciprocal(self):
        if not self.middle and not self.radius:
            raise Misfit("division by zero")
        return self.monotone(lambda x: 1 / x) if abs(self.middle) > self.radius else UNKNOWN

    def sqrt(self):
        return self.monotone(Decimal.sqrt, Decimal(0))

    def exp(self):
        return self.monotone(Decimal.exp)

    def ln(self):
        return self.monotone(Decimal.ln, Decimal(0))

    def cos(self):
        return Ball(_by_mpmath(mpmath.cos, self.middle), self.radius)

    def arccos(self):
        return self.monotone(lambda x: _by_mpmath(mpmath.acos, x), Decimal(-1), Decimal(1))

    def meets(self, other):
        slack = self.radius + other.radius + NEGLIGIBLE * (1 + abs(self.middle))
        if self.middle.is_infinite():
            return self.middle == other.middle
        return abs(self.middle - other.middle) <= slack


UNKNOWN, ZERO, ONE = Ball("nan"), Ball(0), Ball(1)


def _by_mpmath(function, argument):
    with mpmath.workdps(CONTEXT.prec):
        return Decimal(str(function(mpmath.mpf(str(argument)))))


def matrix(rows):
    return numpy.array(rows, dtype=object)


def scalar(value):
    return matrix([[value if isinstance(value, Ball) else Ball(value)]])


def only(value):
    if value.shape != (1, 1):
        raise Misfit(f"a number is needed, not a matrix of shape {value.shape}")
    return value[0, 0]


def diagonal(entries):
    return matrix(
        [[e if i == j else ZERO for j in range(len(entries))] for i, e in enumerate(entries)]
    )


def _fitted(value, axis, length):
    """With its middle left out, if that is how the other operand was printed."""
    if length != ELIDED or value.shape[axis] <= ELIDED:
        return value
    head, tail = value.take(range(HEAD), axis), value.take(range(-TAIL, 0), axis)
    return numpy.concatenate([head, numpy.full_like(value.take([0], axis), UNKNOWN), tail], axis)


def alike(left, right):
    for axis in (0, 1):
        left, right = _fitted(left, axis, right.shape[axis]), _fitted(right, axis, left.shape[axis])
    return left, right


def add(left, right):
    """A vector of ones is kept as the number 1, so a side of length 1 stretches."""
    left, right = alike(left, right)
    if any(theirs not in (1, ours) for ours, theirs in zip(left.shape, right.shape, strict=True)):
        raise Misfit(f"{left.shape} plus {right.shape}")
    return left + right


def multiply(left, right):
    if (1, 1) in (left.shape, right.shape):
        return left * right
    left, right = _fitted(left, 1, right.shape[0]), _fitted(right, 0, left.shape[1])
    if left.shape[1] != right.shape[0]:
        raise Misfit(f"{left.shape} times {right.shape}")
    return left @ right


def total(value, axis):
    return value.sum(axis=axis, keepdims=True)


def determinant(value):
    if len(value) == 1:
        return only(value)
    if len(value) > 5:
        return _eliminated(value)[1]
    result = ZERO
    for column, entry in enumerate(value[0]):
        term = entry * determinant(numpy.delete(value[1:], column, 1))
        result = result - term if column % 2 else result + term
    return result


def inverse(value):
    return _eliminated(value)[0]


def _eliminated(value):
    """The inverse and the determinant."""
    order, product = len(value), ONE
    rows = numpy.hstack([value, diagonal([ONE] * order)])
    for i in range(order):
        best = max(range(i, order), key=lambda row: abs(rows[row, i].middle))
        rows[[i, best]] = rows[[best, i]]
        product *= rows[i, i] if best == i else -rows[i, i]
        rows[i] *= rows[i, i].reciprocal()
        for other in range(order):
            if other != i:
                rows[other] -= rows[i] * rows[other, i]
    return rows[:, order:], product


def agree(left, right):
    """Whether all entries that both sides show agree. None if there is no such entry."""
    left, right = alike(left, right)
    if right.shape == (1, 1) and right[0, 0].middle == 0:
        right = numpy.full_like(left, right[0, 0])
    if left.shape != right.shape:
        return False
    pairs = zip(left.flat, right.flat, strict=True)
    verdicts = [a.meets(b) for a, b in pairs if a.is_known and b.is_known]
    return all(verdicts) if verdicts else None


def sharpest(values):
    def vagueness(value):
        known = [entry.radius for entry in value.flat if entry.is_known]
        return -len(known), sum(known)

    return min(values, key=vagueness)
