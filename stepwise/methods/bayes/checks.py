"""The mistakes of Bayes' classifier, and the other forms in which books write its discriminants."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from math import exp, prod, sqrt, tau
from operator import mul, truediv
from typing import Any, NamedTuple

from flint import arb

from stepwise.checking.replay.alternatives import (
    Alternative,
    Checks,
    as_if,
    at,
    derived,
    each,
    skipped,
)
from stepwise.checking.replay.run import Departure, Run
from stepwise.checking.working.symbols import MOST_ENTRIES
from stepwise.core.steps import Step
from stepwise.core.work import Cause
from stepwise.methods.bayes import rules
from stepwise.methods.bayes.boundaries import Quadric
from stepwise.methods.shared import mistakes
from stepwise.numbers import ONE, ZERO, Ball, Matrix, Rational, Real, logarithm, total
from stepwise.numbers.polynomial import monomials

FUNCTIONS = "discriminant_functions"
_LOG_OF_TWO_PI = Ball(lambda _: (2 * arb.pi()).log())


def _ones(_: Run, values: Sequence[Real]) -> list[Real]:
    return [ONE] * len(values)


def _are_alike(values: Sequence[object]) -> bool:
    return all(value == values[0] for value in values)


def _own_mistakes(right: Run) -> Iterator[Alternative]:
    problem = right.problem
    first = "covariance" if problem["shared_covariance"] else "class_covariance"
    if problem.class_sizes:
        other = "n" if problem["divisor"] == "n-1" else "n-1"
        yield as_if("divisor", first, "divisor", other, is_common=True)
    yield at("divisor", "class_covariance", skipped, "scatters")
    yield at("not-inverted", "class_inverse", skipped, "covariances", is_common=True)
    yield at("no-determinant", "class_inverse", derived, "determinants", _ones)
    yield at("euclidean", "mahalanobis", derived, "inverses", _identities)
    yield at("root-taken", "mahalanobis", each, lambda _, __, squares: squares.map(_root))
    yield at("half-forgotten", "discriminants", derived, "distances", _doubled)
    yield at("half-forgotten", "discriminants", derived, "determinants", _squared)
    yield at("half-forgotten", FUNCTIONS, derived, "determinants", _squared)
    keys = [key for key in (FUNCTIONS, "boundary", "discriminants") if right.is_worked(key)]
    changes = [
        ("priors-forgotten", "priors", _ones),
        ("determinant-forgotten", "determinants", _ones),
    ]
    changes += [("priors-swapped", "priors", _reversed)] * (len(problem.classes) == 2)
    for code, name, change in changes:
        # What is wrong with the formula is wrong wherever that is used.
        departures = tuple(Departure(key, derived, (name, change)) for key in keys)
        for key in (key for key in keys if not _are_alike(right.worked[key].inputs[name])):
            is_common = key != FUNCTIONS and change is _ones
            yield Alternative(Cause(code, key), departures, is_common)


def _reversed(_: Run, values: Sequence[Real]) -> list[Real]:
    return list(values)[::-1]


def _root(square: Real) -> Real:
    return square.sqrt()


def _identities(_: Run, inverses: Sequence[Matrix]) -> list[Matrix]:
    return [Matrix.identity(inverses[0].height)] * len(inverses)


def _doubled(_: Run, distances: Sequence[Matrix]) -> list[Matrix]:
    return [squares * 2 for squares in distances]


def _squared(_: Run, determinants: Sequence[Real]) -> list[Real]:
    return [each * each for each in determinants]


def _at_new_points(run: Run, quadric: Matrix) -> Matrix:
    points = run.values["new"]
    terms = list(zip(quadric.entries(), monomials(points.width), strict=True))
    return Matrix.column_of(
        total(prod((point[at] for at in indices), start=factor) for factor, indices in terms)
        for point in points.rows()
    )


def _by_the_boundary(run: Run, step: Step[Any], _: object) -> Any:
    """Return the classes by the side of the one boundary that each point is on."""
    sides = _at_new_points(run, run.values["boundary"][0])
    return step.with_inputs(scores=[sides, sides * 0]).value


def _upright_functions(run: Run) -> list[Matrix]:
    """Return the functions with the largest one winning, where a convention has the smallest."""
    (a, b, *_), (c, d, *_) = run.worked[FUNCTIONS].value, run.computed[FUNCTIONS]
    *slopes, _ = zip((a - b).entries(), (c - d).entries(), strict=True)
    own, scaled = max(slopes, key=lambda pair: abs(float(pair[0])))
    scale = scaled / own if float(own) * float(scaled) < 0 else ONE
    return [function / scale for function in run.values[FUNCTIONS]]


def _values_of_functions(run: Run, _: Step[Any], __: object) -> list[Matrix]:
    return [_at_new_points(run, function) for function in _upright_functions(run)]


def _differences_of_functions(run: Run, _: Step[Any], __: object) -> list[Matrix]:
    return [first - second for first, second in combinations(_upright_functions(run), 2)]


class _Convention(NamedTuple):
    """A book's form of the discriminants. It changes those of all classes alike."""

    scale: Real
    drops_prior: bool
    drops_determinant: bool
    drops_square: bool
    has_two_pi: bool


def _conventions(right: Run, key: str) -> Iterator[_Convention]:
    inputs = right.worked[key].inputs
    is_in_features = key == FUNCTIONS or right.is_worked("mahalanobis")
    inverses: Sequence[Matrix] = right.values["class_inverse"] if is_in_features else []
    shares_square = is_in_features and _are_alike(inverses)
    # A value may be doubled on its own, by its quantity's factors.
    scales: list[Real] = [ONE, Rational(2)] if key == FUNCTIONS else [ONE]
    if shares_square and inverses[0] == _identities(right, inverses)[0] * inverses[0][0, 0]:
        scales += [scale / inverses[0][0, 0] for scale in scales]  # for σ²I, books multiply by σ²
    scales += [-scale for scale in scales if key == FUNCTIONS]
    are_shared = _are_alike(inputs["priors"]), _are_alike(inputs["determinants"]), shares_square
    choices = [(False, True)[: 1 + holds] for holds in (*are_shared, True)]
    for scale, terms in product(dict.fromkeys(scales), product(*choices)):
        if scale != 1 or any(terms):
            yield _Convention(scale, *terms)


def _common_constant(run: Run, step: Step[Any], convention: _Convention) -> Real:
    """Return the number that the convention adds to every discriminant."""
    constant: Real = ZERO
    if convention.drops_prior:
        constant -= logarithm(step.inputs["priors"][0])
    if convention.drops_determinant:
        constant += logarithm(step.inputs["determinants"][0]) * rules.HALF
    if convention.has_two_pi:
        constant -= _LOG_OF_TWO_PI * rules.HALF * run.problem.feature_count
    return constant


def _common_term(run: Run, step: Step[Any], convention: _Convention) -> Matrix:
    """Return the coefficients of all that it adds."""
    square = run.values["class_inverse"][0] * (rules.HALF if convention.drops_square else ZERO)
    return Quadric(
        square, square.row(0) * 0, _common_constant(run, step, convention)
    ).coefficients()


def _functions_by(run: Run, step: Step[Any], functions: Any, convention: _Convention) -> Any:
    common = _common_term(run, step, convention)
    return [(function + common) * convention.scale for function in functions]


def _values_by(run: Run, step: Step[Any], values: Any, convention: _Convention) -> Any:
    if convention.drops_square:
        common = _at_new_points(run, _common_term(run, step, convention))
    else:  # the problem may give the distances, and no points
        common = Matrix.column_of([_common_constant(run, step, convention)] * values[0].height)
    return [(value + common) * convention.scale for value in values]


def _own_covariances(run: Run, _: Step[Any], __: object) -> Any:
    return rules.class_covariance(run.values["class_scatter"], run.values["divisor"]).value


def _own_routes(right: Run) -> Iterator[Alternative]:
    if right.problem["shared_covariance"] and "divisor" in right.values:
        yield at("other-route", "class_covariance", _own_covariances)
    if len(right.values.get("boundary", ())) == 1 and "new" in right.values:
        yield at("other-route", "new_class", _by_the_boundary)
    for key, change in ((FUNCTIONS, _functions_by), ("discriminants", _values_by)):
        for convention in _conventions(right, key) if right.is_worked(key) else ():
            yield at("other-route", key, change, convention)
    if FUNCTIONS in right.values:
        yield at("other-route", "boundary", _differences_of_functions)
    if FUNCTIONS in right.values and "new" in right.values:
        yield at("other-route", "discriminants", _values_of_functions)


def _working(right: Run) -> Iterator[tuple[str, list[float]]]:
    """Yield the weights Σ⁻¹m and their differences, and the densities at the new points."""
    if not right.is_worked(FUNCTIONS) or not right.has_at_most(MOST_ENTRIES, FUNCTIONS):
        return
    inputs = right.worked[FUNCTIONS].inputs
    weights = list(map(Matrix.__matmul__, inputs["inverses"], inputs["means"]))
    yield from ((FUNCTIONS, list(map(float, each.entries()))) for each in weights)
    yield from (
        ("boundary", list(map(float, (a - b).entries()))) for a, b in permutations(weights, 2)
    )
    if "mahalanobis" not in right.computed or not right.has_at_most(MOST_ENTRIES, "mahalanobis"):
        return
    volumes = [sqrt(tau**right.problem.feature_count * float(x)) for x in inputs["determinants"]]
    for squares in zip(*(item.floats for item in right.items("mahalanobis")), strict=True):
        bells = [exp(-square / 2) for square in squares]
        densities = list(map(truediv, bells, volumes))
        joint = list(map(mul, densities, map(float, inputs["priors"])))
        yield from (
            ("posterior", [x]) for x in (*bells, *densities, *joint, sum(bells), sum(joint))
        )


CHECKS = Checks(
    (mistakes.of_classes, _own_mistakes),
    (_own_routes,),
    equivalents={"boundary": FUNCTIONS},
    working=_working,
)
