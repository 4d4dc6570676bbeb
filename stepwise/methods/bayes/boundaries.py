"""Where the discriminants of two Gaussian classes are equal, and what kind of curve that is."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from stepwise.core.steps import Worked, for_each, rule
from stepwise.methods.bayes.rules import HALF, constant_terms
from stepwise.numbers import ONE, Matrix, Real, content
from stepwise.numbers.polynomial import monomials
from stepwise.rules.classes import Matrices
from stepwise.rules.effort import suits_exact
from stepwise.rules.eigenvectors import Vectors

_LARGEST_CLEARED = 1000

Form = Literal[
    "everywhere",
    "nowhere",
    "points",
    "point",
    "line",
    "plane",
    "circle",
    "ellipse",
    "hyperbola",
    "parabola",
    "crossing lines",
    "parallel lines",
    "quadric",
]


class Quadric(NamedTuple):
    """The function xᵀ·quadratic·x + linearᵀ·x + constant."""

    quadratic: Matrix
    linear: Matrix
    constant: Real

    def minus(self, other: "Quadric") -> "Quadric":
        return Quadric(
            self.quadratic - other.quadratic,
            self.linear - other.linear,
            self.constant - other.constant,
        )

    def at(self, point: Matrix) -> Real:
        return (self.quadratic @ point + self.linear).dot(point) + self.constant

    def coefficients(self) -> Matrix:
        """Return them as a vector, in the order of `monomials`."""

        def coefficient(indices: tuple[int, ...]) -> Real:
            if len(indices) == 2:
                return self.quadratic[indices[0], indices[1]] * len(set(indices))
            return self.linear[indices[0], 0] if indices else self.constant

        return Matrix.column_of(map(coefficient, monomials(self.linear.height)))


class Border(NamedTuple):
    first: int
    second: int
    difference: Matrix  # the coefficients of g_first − g_second
    equation: Matrix  # a positive multiple of them, in whole numbers if those are small
    form: Form
    points: Sequence[Real]  # where there is one feature
    normal: Matrix | None  # where it is straight
    gap: Quadric  # g_first − g_second
    leader: int | None  # the class that leads wherever the two do not tie, if one does
    center: Matrix | None  # where it is a single point


def _quadrics(
    means: Vectors, inverses: Matrices, determinants: Sequence[Real], priors: Sequence[Real]
) -> Sequence[Quadric]:
    def discriminant(mean: Matrix, inverse: Matrix, constant: Real) -> Quadric:
        weights = inverse @ mean
        return Quadric(inverse * -HALF, weights, weights.dot(mean) * -HALF + constant)

    return for_each(discriminant, means, inverses, constant_terms(determinants, priors))


@rule
def discriminant_functions(
    means: Vectors, inverses: Matrices, determinants: Sequence[Real], priors: Sequence[Real]
) -> Worked[Vectors]:
    """Each class's discriminant, multiplied out."""
    each = _quadrics(means, inverses, determinants, priors)
    return Worked(for_each(Quadric.coefficients, each), expanded=each)


@rule
def boundary(
    means: Vectors, inverses: Matrices, determinants: Sequence[Real], priors: Sequence[Real]
) -> Worked[Vectors]:
    """For each pair of classes, an equation whose left side is positive where the first leads."""
    each = _quadrics(means, inverses, determinants, priors)

    def border(pair: tuple[int, ...]) -> Border:
        first, second = pair
        gap = each[first].minus(each[second])
        is_straight = inverses[first] is inverses[second] or _is_zero(gap.quadratic)
        if is_straight:
            gap = gap._replace(quadratic=Matrix.identity(gap.linear.height) * 0)
        difference, points = gap.coefficients(), _points(gap)
        normal = gap.linear if is_straight and not _is_zero(gap.linear) else None
        form = _form(gap, is_straight, points)
        side, center = 0, None
        if form == "nowhere":
            side = gap.constant.sign()
        elif not is_straight and (extreme := _extreme(gap)):
            side, center = extreme
            if gap.at(center):
                form, center = "nowhere", None
            elif gap.quadratic.rank() == center.height > 1:
                form = "point"
        leader = None if not side else first if side > 0 else second
        equation = _cleared(difference)
        center = center if form == "point" else None
        return Border(
            first, second, difference, equation, form, points, normal, gap, leader, center
        )

    borders = for_each(border, list(combinations(range(len(means)), 2)))
    return Worked(
        for_each(lambda border: border.equation, borders),
        borders=borders,
        expanded=each,
    )


def _is_zero(matrix: Matrix) -> bool:
    return matrix.is_exact and matrix.is_zero()


def _cleared(coefficients: Matrix) -> Matrix:
    *others, constant = coefficients.entries()
    if not all(each.is_exact for each in others):
        return coefficients
    scale = content(others).reciprocal()
    if not all(abs(each * scale) < _LARGEST_CLEARED for each in others):
        return coefficients
    return Matrix.column_of(each * scale for each in (*others, constant))


def _extreme(gap: Quadric) -> tuple[int, Matrix] | None:
    """If the function never changes its sign, return that sign and where it comes nearest to 0."""
    square = gap.quadratic
    if not (square.is_exact and gap.linear.is_exact and suits_exact(square)):
        return None
    side = square.trace().sign()
    if not side or not (square * side).is_positive_semidefinite():
        return None
    basis = square.take_rows(square.echelon_form()[1])
    center = basis.T @ (basis @ square @ basis.T).inverse() @ basis @ gap.linear * -HALF
    is_level = (square @ center * 2 + gap.linear).is_zero()
    return (side, center) if is_level and gap.at(center).sign() != -side else None


def _points(gap: Quadric) -> Sequence[Real]:
    """Return the solutions for one feature, from the left."""
    if gap.linear.height > 1:
        return ()
    a, b, c = gap.quadratic[0, 0], gap.linear[0, 0], gap.constant
    if not a:
        return [c * (-1 / b)] if b else []
    if (discriminant := c * (a * -4) + b * b) < 0:
        return []
    root = discriminant.sqrt()
    return sorted((root * side - b) / (a * 2) for side in ((ONE, -ONE) if root else (ONE,)))


def _form(gap: Quadric, is_straight: bool, points: Sequence[Real]) -> Form:
    order = gap.linear.height
    if is_straight and _is_zero(gap.linear):
        return "nowhere" if gap.constant else "everywhere"
    if order == 1:
        return "points" if points else "nowhere"
    if is_straight:
        return "line" if order == 2 else "plane"
    return _conic(gap) if order == 2 and gap.quadratic.is_exact else "quadric"


def _conic(gap: Quadric) -> Form:
    """Classify by the signs of the quadratic part's determinant, and of the whole one's."""
    (a, b), (_, c) = gap.quadratic.rows()
    d, e = (gap.linear * HALF).entries()
    minor = a * c - b * b
    whole = gap.constant * minor + (b * d * e * 2 - a * e * e - c * d * d)
    if minor < 0:
        return "hyperbola" if whole else "crossing lines"
    if minor > 0:
        if not whole:
            return "point"
        return "nowhere" if whole * a > 0 else "circle" if a == c and not b else "ellipse"
    if whole:
        return "parabola"
    rest = (gap.constant * (a + c) - d * d - e * e).sign()
    return "parallel lines" if rest < 0 else "nowhere" if rest else "line"
