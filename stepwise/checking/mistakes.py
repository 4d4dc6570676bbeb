"""The named ways of doing a step wrongly, and the other ways of doing it rightly.

Each one gives a rule of the solver other inputs, or alters its result. None works a step itself.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations
from typing import Any, NamedTuple, get_args

from stepwise.arithmetic import Matrix, Rational, Real
from stepwise.checking.items import with_item
from stepwise.checking.replay import PROBLEM, Departure, Run, Scenario
from stepwise.problem import Between, Problem, Within
from stepwise.rules import components, statistics
from stepwise.rules.eigenvectors import Vectors
from stepwise.steps import OnDemand, Step, for_each
from stepwise.work import Cause

MOST_REORDERED = 6
MOST_TRANSPOSED = 20


class Alternative(NamedTuple):
    cause: Cause
    departures: Scenario


def _with(run: Run, step: Step[Any], _: object, name: str, key: str) -> Any:
    """The rule with another step's value for one of its inputs."""
    return step.with_inputs(**{name: run.values[key]}).value


def _input(_: Run, step: Step[Any], __: object, name: str) -> Any:
    """The step not done at all."""
    return step.inputs[name]


def _value_of(run: Run, _: Step[Any], __: object, key: str) -> Any:
    return run.values[key]


def _derived(
    run: Run, step: Step[Any], _: object, name: str, derive: Callable[[Run, Any], Any]
) -> Any:
    """The rule with one input derived another way from the run and from what it should be."""
    return step.with_inputs(**{name: derive(run, step.inputs[name])}).value


def _scaled(_: Run, __: Step[Any], value: Any, factor: Real) -> Any:
    return value * factor if isinstance(value, Real | Matrix) else [item * factor for item in value]


def _each(
    run: Run, _: Step[Any], value: Sequence[Any], change: Callable[[Run, int, Any], Any]
) -> Any:
    return OnDemand(len(value), lambda index: change(run, index, value[index]))


def _reordered(run: Run, step: Step[Any], value: Sequence[Any], order: tuple[int, ...]) -> Any:
    def in_order(items: Sequence[Any]) -> Sequence[Any]:
        return OnDemand(len(items), lambda i: items[order[i] if i < len(order) else i])

    if isinstance(value[0], Matrix):
        run.spectrum = in_order(run.spectrum or run.values["eigenvalues"])
    return in_order(value)


def _setting(problem: Problem, name: str, value: Any) -> Problem:
    return replace(problem, **{name: value})


def _rows_for_columns(problem: Problem) -> Problem:
    assert problem.data is not None
    return replace(
        problem,
        data=problem.data.T,
        samples="rows" if problem.samples == "columns" else "columns",
        route="gram" if problem.solves_gram else "covariance",
        feature_names=(),
        labels=None,
        new=None,
    )


def _raw_data(run: Run, _: Matrix) -> Matrix:
    data: Matrix = run.values["data"]
    deviations = run.values.get("deviations")
    return data if deviations is None else statistics.divide_features(data, deviations)


def _centered(run: Run, points: Matrix) -> Matrix:
    return points.minus_from_rows(run.values["data"].average_row())


def _across(_: Run, axes: Vectors) -> Vectors:
    matrix = Matrix.stack(axes).T
    return [matrix.row(index) for index in range(matrix.height)]


def _unnormalized(_: Run, step: Step[Any], units: Vectors, position: int | None) -> Vectors:
    """The raw eigenvectors: as they are, or as a student gets them by setting one unknown to 1."""
    raw: Vectors = step.inputs["vectors"]
    if position is None:
        return raw
    return for_each(lambda v: v / [entry for entry in v.entries() if entry][position], raw)


def _over_squared_length(_: Run, step: Step[Any], units: Vectors) -> Vectors:
    return for_each(lambda vector: vector / vector.sum_of_squares(), step.inputs["vectors"])


def _times_determinant(_: Run, step: Step[Any], inverse: Matrix, power: int) -> Matrix:
    matrix: Matrix = step.inputs["matrix"]
    return inverse * matrix.determinant() ** power


def _root_of_eigenvalue(run: Run, index: int, vector: Matrix) -> Matrix:
    eigenvalue: Real = run.values["eigenvalues"][index]
    return vector * eigenvalue.sqrt()


def _over_root_of_eigenvalue(run: Run, index: int, vector: Matrix) -> Matrix:
    eigenvalue: Real = run.values["eigenvalues"][index]
    return vector / eigenvalue.sqrt()


def _transposed(_: Run, matrix: Matrix) -> Matrix:
    return matrix.T


def _nothing(_: Run, __: object) -> None:
    return None


def _zero_means(_: Run, means: Sequence[Matrix]) -> list[Matrix]:
    return [mean * 0 for mean in means]


def _squared(_: Run, __: int, deviation: Real) -> Real:
    return deviation * deviation


def _over_size(run: Run, index: int, scatter: Matrix) -> Matrix:
    return scatter / run.problem.class_sizes[index]


def _over_size_less_one(run: Run, index: int, scatter: Matrix) -> Matrix:
    return scatter / (run.problem.class_sizes[index] - 1)


def _times_size(run: Run, index: int, mean: Matrix) -> Matrix:
    return mean * run.problem.class_sizes[index]


# The code, the step, and how it departs. An entry applies where the problem has that step.
_AT_A_STEP: tuple[tuple[Any, ...], ...] = (
    ("not-centered", "centered", _input, "samples"),
    ("not-centered", "covariance", _with, "samples", "data"),
    ("not-centered", "correlation", _derived, "samples", _raw_data),
    ("not-centered", "gram", _derived, "samples", _raw_data),
    ("not-centered", "class_scatter", _derived, "means", _zero_means),
    ("not-centered", "centered_kernel", _input, "matrix"),
    ("not-centered", "new_centered_kernel", _input, "matrix"),
    ("not-centered", "new_prepared", _derived, "mean", _nothing),
    ("centered", "autocorrelation", _derived, "samples", _centered),
    ("transposed", "covariance", _derived, "samples", _transposed),
    ("transposed", "gram", _derived, "samples", _transposed),
    ("transposed", "projection", _derived, "axes", _across),
    ("no-square-root", "deviations", _each, _squared),
    ("not-standardized", "standardized", _input, "samples"),
    ("not-standardized", "correlation", _value_of, "covariance"),
    ("divisor", "class_means", _each, _times_size),
    ("divisor", "class_scatter", _each, _over_size),
    ("divisor", "class_scatter", _each, _over_size_less_one),
    ("not-inverted", "within_inverse", _input, "matrix"),
    ("not-inverted", "fisher_matrix", _with, "inverse", "within_scatter"),
    ("not-inverted", "direction", _with, "inverse", "within_scatter"),
    ("no-determinant", "within_inverse", _times_determinant, 1),
    ("reciprocal", "within_inverse", _times_determinant, 2),
    ("gram-not-lifted", "raw_eigenvectors", _value_of, "gram_eigenvectors"),
    ("not-normalized", "eigenvectors", _unnormalized, None),
    ("not-normalized", "eigenvectors", _unnormalized, -1),
    ("not-normalized", "eigenvectors", _unnormalized, 0),
    ("not-normalized", "eigenvectors", _over_squared_length),
    ("not-normalized", "coefficients", _each, _root_of_eigenvalue),
    ("not-normalized", "coefficients", _each, _over_root_of_eigenvalue),
    ("mean-not-restored", "reconstruction", _derived, "mean", _nothing),
)


_COMMON = {
    "not-centered": ("centered", "class_scatter", "centered_kernel", "projection"),
    "centered": ("autocorrelation",),
    "divisor": ("covariance", "autocorrelation", "within_scatter", "eigenvalues"),
    "no-square-root": ("deviations",),
    "not-inverted": ("within_inverse",),
    "no-determinant": ("within_inverse",),
    "transposed": ("fisher_matrix",),
    "unsorted": ("eigenvalues",),
    "gram-not-lifted": ("raw_eigenvectors",),
    "not-normalized": ("eigenvectors", "coefficients"),
    "mean-not-restored": ("reconstruction",),
}


def _at(code: str, key: str, change: Callable[..., Any], *arguments: Any) -> Alternative:
    return Alternative(Cause(code, key), (Departure(key, change, arguments),))


def _as_if(code: str, key: str, name: str, value: object) -> Alternative:
    """The problem solved with another setting, which first shows at the step `key`."""
    return Alternative(Cause(code, key), (Departure(PROBLEM, _setting, (name, value)),))


def mistakes(right: Run) -> list[Alternative]:
    found = [_at(*row) for row in _AT_A_STEP]
    found += [*_of_layout_and_centering(right), *_of_divisors(right), *_of_conventions(right)]
    for order in _orders(right):
        found += [reordering(right, order), mispairing(right, order)]
    return [one for one in found if _is_worked(right, one.cause.key)]


def common(found: Sequence[Alternative]) -> list[Alternative]:
    """The mistakes that a marker meets most, each in its likeliest form."""
    first = {one.cause: one for one in reversed(found)}
    return [
        first[Cause(code, key)]
        for code, keys in _COMMON.items()
        for key in keys
        if (code, key) in first
    ]


def _is_worked(right: Run, key: str) -> bool:
    return key in right.log and right.log[key].rule != "stated"


def _of_layout_and_centering(right: Run) -> Iterator[Alternative]:
    problem, data = right.problem, right.problem.data
    if data is None or problem.method == "eigen":
        return
    has_classes = problem.method == "lda" or "class_means" in right.log
    if not has_classes and max(data.shape) <= MOST_TRANSPOSED:
        first = next(key for key in right.log if _is_worked(right, key))
        yield Alternative(Cause("transposed", first), (Departure(PROBLEM, _rows_for_columns),))
    if problem.method == "kpca":
        yield _at("not-centered", "projection", _with, "samples", "kernel_matrix")
    elif problem.centers:
        yield _at("not-centered", "projection", _derived, "samples", _raw_data)
    else:
        yield _at("centered", "projection", _derived, "samples", _centered)
    if "within_inverse" in right.log:
        yield _at("transposed", "fisher_matrix", _product_reversed)


def _product_reversed(_: Run, step: Step[Any], __: object) -> Any:
    return step.with_inputs(inverse=step.inputs["between"], between=step.inputs["inverse"]).value


def _of_divisors(right: Run) -> Iterator[Alternative]:
    problem = right.problem
    if problem.method == "kpca":
        yield _at(
            "divisor", "eigenvalues", _scaled, Rational(1, right.values["kernel_matrix"].height)
        )
    if problem.data is None or problem.method not in ("pca", "klt"):
        return
    count = problem.data.height
    for key in ("mean", "mean_squared_error"):
        yield _at("divisor", key, _scaled, Rational(count, count - 1))
        yield _at("divisor", key, _scaled, Rational(count))
    key = next((k for k in right.log if "divisor" in right.log[k].inputs), "")
    for divisor in ("n", "n-1", "1"):
        if divisor != problem.divisor:
            yield _as_if(
                "divisor", "eigenvalues" if key == "divided_gram" else key, "divisor", divisor
            )
    if problem.standardize:
        for other in {count, count - 1} - {problem.divisor_value}:
            yield _at("divisor", "correlation", _scaled, Rational(problem.divisor_value, other))


def _of_conventions(right: Run) -> Iterator[Alternative]:
    problem = right.problem
    if problem.method != "lda":
        return
    if problem.class_sizes:
        for within in (other for other in get_args(Within) if other != problem.within):
            yield _as_if("divisor", "within_scatter", "within", within)
        other = "weighted" if problem.threshold == "midpoint" else "midpoint"
        yield _as_if("convention", "threshold", "threshold", other)
    for between in get_args(Between):
        possible = {"difference": len(problem.classes) == 2, "size": bool(problem.class_sizes)}
        if between != problem.between_convention and possible.get(between, True):
            yield _as_if("convention", "between_scatter", "between", between)


def _orders(right: Run) -> list[tuple[int, ...]]:
    count = len(right.values["eigenvalues"])
    same = tuple(range(count))
    if count <= 3:
        return list(permutations(same))[:0:-1]
    pairs = combinations(same[:MOST_REORDERED], 2)
    return [same[::-1], *(tuple({i: j, j: i}.get(k, k) for k in same) for i, j in pairs)]


def _vectors_key(right: Run) -> str:
    return "raw_eigenvectors" if "raw_eigenvectors" in right.log else "eigenvectors"


def reordering(right: Run, order: tuple[int, ...]) -> Alternative:
    """The eigenvalues in another order, each with its own eigenvector."""
    keys = ["eigenvalues"]
    if len(right.values["eigenvectors"]) == len(order):
        keys.append(_vectors_key(right))
    return Alternative(
        Cause("unsorted", "eigenvalues"), tuple(Departure(k, _reordered, (order,)) for k in keys)
    )


def mispairing(right: Run, order: tuple[int, ...]) -> Alternative:
    return _at("unsorted", _vectors_key(right), _reordered, order)


def _correlation_from_covariance(run: Run, _: Step[Any], __: object) -> Matrix:
    return statistics.correlation(run.values["covariance"], run.values["deviations"]).value


def _deviations_from_covariance(run: Run, _: Step[Any], __: object) -> Sequence[Real]:
    return statistics.diagonal_deviations(run.values["covariance"]).value


def _of_eigenvalues(run: Run, _: Matrix) -> Matrix:
    return Matrix.diagonal_of(run.values["eigenvalues"])


def _error_from_eigenvalues(run: Run, step: Step[Any], _: object) -> Real:
    dropped = components.expected_error(step.inputs["dropped"]).value
    return dropped * Rational(step.inputs["divisor"], step.inputs["samples"].height)


def _scores_from_eigenvectors(run: Run, step: Step[Any], _: object) -> Vectors:
    return components.loadings(
        run.values["eigenvectors"], run.values["eigenvalues"], step.inputs["kept"]
    ).value


def _first_eigenvector(run: Run, _: Step[Any], __: object) -> Any:
    return run.values["eigenvectors"][0]


def _first_eigenvalue(run: Run, _: Step[Any], __: object) -> Any:
    return run.values["eigenvalues"][0]


def detours(right: Run) -> list[Alternative]:
    """Other right ways to a step. They differ from ours only once an earlier value is wrong."""
    route = "other-route"
    found = [
        _at(route, "variance_ratio", _derived, "matrix", _of_eigenvalues),
        _at(route, "mean_squared_error", _error_from_eigenvalues),
        _at(route, "direction", _first_eigenvector),
        _at(route, "criterion", _first_eigenvalue),
    ]
    if right.problem.standardize:
        from_diagonal = Departure("deviations", _deviations_from_covariance)
        divided = Departure("correlation", _correlation_from_covariance)
        found += [
            Alternative(Cause(route, "deviations"), (from_diagonal, divided)),
            Alternative(Cause(route, "correlation"), (divided,)),
        ]
    if right.problem.method == "kpca":
        found.append(_at(route, "projection", _scores_from_eigenvectors))
    if "gram" in right.log:
        found.append(_at(route, "characteristic_polynomial", _with, "matrix", "gram"))
    if right.problem.method == "eigen":
        found += [reordering(right, order) for order in _orders(right)]
    return [one for one in found if _is_worked(right, one.cause.key)]


def _starting_with(_: Run, __: Step[Any], vectors: Vectors, entries: Sequence[Real]) -> Vectors:
    changed: Vectors = with_item(vectors, "vectors", 0, entries)
    return changed


def from_direction(right: Run, entries: Sequence[Real]) -> Alternative:
    """The first eigenvector taken from the work's own short cut."""
    return _at("other-route", _vectors_key(right), _starting_with, tuple(entries))
