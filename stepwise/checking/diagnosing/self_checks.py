"""The checks with which a student could have caught a wrong line, worked with their own numbers.

A check is offered only if it fails whatever the student's rounding, and passes once the line is
mended. So a rule need not know when its law holds, and never blames a line for an earlier error.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

from flint import arb

from stepwise.checking.comparing.tolerance import coarseness
from stepwise.checking.replay.items import with_item
from stepwise.core.problem import Problem
from stepwise.core.registry import QUANTITIES
from stepwise.core.steps import for_each
from stepwise.core.work import Comparison, Finding
from stepwise.numbers import ONE, UNBOUNDED, ZERO, Ball, Matrix, Polynomial, Real, total

MOST_ENTRIES = 100  # nobody checks more by hand


class SelfCheck(NamedTuple):
    law: str
    found: Real | Matrix
    required: Real | Matrix
    item: int = 0  # the one that is checked
    about: Any = None  # what else the law speaks of: a step's key, another item, or an entry

    def fails(self) -> bool:
        gap = self.found - self.required  # type: ignore[operator]
        entries = gap.entries() if isinstance(gap, Matrix) else [gap]
        return any(0 not in next(entry.enclosures()) for entry in entries)


class _Line(NamedTuple):
    """One item of one step, among the values of a work."""

    problem: Problem
    values: Mapping[str, Any]
    key: str
    item: int
    written: frozenset[int]  # the items of this step that the work has in full
    matrix_key: str  # of the matrix whose eigenvalues are sought; empty if there is none
    radii: Mapping[str, float] = {}  # how far rounding may have moved each step's numbers

    def __call__(self, key: str) -> Any:
        radius = self.radii.get(key)
        return _with_error_radius(self.values[key], radius) if radius else self.values[key]

    @property
    def value(self) -> Any:
        whole = self(self.key)
        return whole[self.item] if isinstance(whole, Sequence) else whole

    @property
    def is_complete(self) -> bool:
        return len(self.written) == len(self.values[self.key])

    @property
    def within(self) -> str:
        return "ridged_within" if "ridged_within" in self.values else "within_scatter"

    def check(
        self, law: str, found: Real | Matrix, required: Real | Matrix, about: object = None
    ) -> SelfCheck:
        return SelfCheck(law, found, required, self.item, about)

    def vanishes(self, law: str, found: Matrix) -> SelfCheck:
        return self.check(law, found, Matrix.ones(found.height) * 0)


def _with_error_radius(value: Any, radius: float) -> Any:
    def blur(number: Real) -> Real:
        return Ball(lambda bits: number.enclose(bits) + arb(0, radius))

    if isinstance(value, Real):
        return blur(value)
    if isinstance(value, Matrix):
        return value.map(blur)
    if isinstance(value, Polynomial):
        return Polynomial([value.coefficients[0], *map(blur, value.coefficients[1:])])
    return for_each(lambda item: _with_error_radius(item, radius), value)


def _column_sums(matrix: Matrix) -> Matrix:
    return matrix.T @ Matrix.ones(matrix.height)


def _balance(line: _Line) -> Iterator[SelfCheck]:
    samples = line.problem.data
    if samples is not None:
        if line.key == "class_means":
            samples = samples.take_rows([*line.problem.members.values()][line.item])
        yield line.vanishes("balance", _column_sums(samples.minus_from_rows(line.value)))


def _centering(line: _Line) -> Iterator[SelfCheck]:
    yield line.vanishes("centering", _column_sums(line.value))


def _row_sums(line: _Line) -> Iterator[SelfCheck]:
    yield line.vanishes("row-sums", _column_sums(line.value.T))


def _symmetry(line: _Line) -> Iterator[SelfCheck]:
    matrix = line.value
    for i, j in combinations(range(matrix.height), 2):
        yield line.check("symmetry", matrix[i, j], matrix[j, i], (i, j))


def _unit_diagonal(line: _Line) -> Iterator[SelfCheck]:
    for i, entry in enumerate(line.value.diagonal()):
        yield line.check("unit-diagonal", entry, ONE, (i, i))


def _inverse(line: _Line) -> Iterator[SelfCheck]:
    yield line.check("inverse", line(line.within) @ line.value, Matrix.identity(line.value.height))


def _quotient(line: _Line) -> Iterator[SelfCheck]:
    yield line.check("quotient", line(line.within) @ line.value, line("between_scatter"))


def _coefficients(line: _Line) -> Iterator[SelfCheck]:
    key, polynomial = line.matrix_key, line.value
    if key and polynomial.degree == line.values[key].height:
        monic = polynomial.monic().coefficients
        yield line.check("sum-of-roots", -monic[1], line(key).trace(), key)
        product = monic[-1] * (-1) ** polynomial.degree
        yield line.check("product-of-roots", product, line(key).determinant(), key)


def _eigenvalue(line: _Line) -> Iterator[SelfCheck]:
    if key := line.matrix_key:
        matrix = line(key)
        if line.is_complete:
            yield line.check("trace", total(line(line.key)), matrix.trace(), key)
        if matrix.height**2 <= MOST_ENTRIES:
            shifted = matrix - Matrix.identity(matrix.height) * line.value
            yield line.check("singular", shifted.determinant(), ZERO, key)


def _eigenvector(line: _Line) -> Iterator[SelfCheck]:
    key, vector = line.matrix_key, line.value
    if key and key != "divided_gram":
        stretched = vector * line("eigenvalues")[line.item]
        yield line.check("stretch", line(key) @ vector, stretched, key)


def _unit_length(line: _Line) -> Iterator[SelfCheck]:
    yield line.check("unit-length", line.value.sum_of_squares(), ONE)


def _orthogonality(line: _Line) -> Iterator[SelfCheck]:
    problem = line.values["eigenproblem"]
    if problem.metric is None and not problem.is_symmetric:
        return
    image = line.value if problem.metric is None else line(line.within) @ line.value
    for other in sorted(line.written - {line.item}):
        yield line.check("orthogonality", line(line.key)[other].dot(image), ZERO, other)


def _shares(line: _Line) -> Iterator[SelfCheck]:
    if line.is_complete:
        yield line.check("shares", total(line(line.key)), ONE)


def _scores(line: _Line) -> Iterator[SelfCheck]:
    problem = line.problem
    if problem.centers:
        yield line.check("score-sum", total(line.value.entries()), ZERO)
        if "divisor" in line.values:
            variance = line.value.sum_of_squares() / problem.divisor_value
            yield line.check("score-variance", variance, line("eigenvalues")[line.item])


def _direction(line: _Line) -> Iterator[SelfCheck]:
    first, second = line("class_means")
    image, gap = line(line.within) @ line.value, first - second
    if image.height == 2:
        cross = image[0, 0] * gap[1, 0] - image[1, 0] * gap[0, 0]
        yield line.check("direction", cross, ZERO, image)


_OF_EIGENVALUES = ("eigenvalues", "raw_eigenvectors", "eigenvectors", "projection")
# A symmetric matrix that is not listed is checked for its symmetry.
_RULES: dict[str, tuple[Callable[[_Line], Iterator[SelfCheck]], ...]] = {
    **dict.fromkeys(("mean", "class_means"), (_balance,)),
    **dict.fromkeys(("centered", "standardized"), (_centering,)),
    **dict.fromkeys(("gram", "centered_kernel"), (_symmetry, _row_sums)),
    "correlation": (_symmetry, _unit_diagonal),
    "within_inverse": (_inverse,),
    "fisher_matrix": (_quotient,),
    "characteristic_polynomial": (_coefficients,),
    "eigenvalues": (_eigenvalue,),
    "raw_eigenvectors": (_eigenvector,),
    "eigenvectors": (_unit_length, _orthogonality, _eigenvector),
    "variance_ratio": (_shares,),
    "projection": (_scores,),
    "direction": (_direction,),
}


def failed_check(problem: Problem, wrong: Finding, work: Sequence[Finding]) -> SelfCheck | None:
    """Return the first check that catches `wrong`, which is one of the findings in `work`."""
    key = wrong.key or ""
    is_symmetric = key in QUANTITIES and QUANTITIES[key].law in ("symmetric", "semidefinite")
    rules = _RULES.get(key, (_symmetry,) if is_symmetric else ())
    if not rules or key not in wrong.values:
        return None
    of_step = [c for finding in work if finding.key == key for c in _whole_items(finding)]
    items = _whole_items(wrong)
    value = wrong.values[key]
    if not all(_has_room_for(value, comparison) for comparison in (*of_step, *items)):
        return None
    own = _with_items(value, key, [*of_step, *items], mended=False)
    eigenvalues = own if key == "eigenvalues" else wrong.values.get("eigenvalues", ())
    if any(value is UNBOUNDED for value in eigenvalues) and key in _OF_EIGENVALUES:
        return None
    mended = _with_items(own, key, items, mended=True)
    written, radii = frozenset(c.number for c in of_step), _radii(work)

    matrix = getattr(wrong.values.get("eigenproblem"), "matrix", None)
    matrix_key = next((k for k, v in wrong.values.items() if v is matrix and k in QUANTITIES), "")

    for item in (c.number for c in items if c.wrong):
        line = _Line(problem, {**wrong.values, key: own}, key, item, written, matrix_key)
        right = line._replace(values={**wrong.values, key: mended}, radii=radii)
        for rule in rules:
            with suppress(KeyError):  # the problem lacks a value that the rule needs
                trials = zip(rule(line._replace(radii=radii)), rule(right), strict=False)
                for number, (theirs, ours) in enumerate(trials):
                    if theirs.fails() and not ours.fails():
                        return [*rule(line)][number]
    return None


def _has_room_for(value: Any, comparison: Comparison) -> bool:
    """Return False for an item that the method drops, or a polynomial of the wrong degree."""
    if isinstance(value, Polynomial):
        leading = comparison.written[0]
        return bool(leading and leading.value) and value.degree + 1 == len(comparison.written)
    return not isinstance(value, Sequence) or comparison.number < len(value)


def _whole_items(finding: Finding) -> list[Comparison]:
    return [
        comparison
        for comparison in finding.against_own or finding.against_right
        if all(comparison.written) and len(comparison.written) <= MOST_ENTRIES
    ]


def _with_items(value: Any, key: str, items: Sequence[Comparison], mended: bool) -> Any:
    for item in items:
        entries = item.expected if mended else [entry and entry.value for entry in item.written]
        value = with_item(value, QUANTITIES[key].shape, item.number, entries)
    return value


def _radii(work: Sequence[Finding]) -> dict[str, float]:
    radii: dict[str, float] = {}
    for finding in work:
        if finding.claim is not None:
            key, rows = finding.claim.key, finding.claim.rows
            radii[key] = max([radii.get(key, 0.0), *map(coarseness, rows)])
    return radii
