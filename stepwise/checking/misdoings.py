"""What each particular mistake does to the input or to the result of a rule."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from stepwise.checking.replay.run import Run
from stepwise.core.problem import Problem
from stepwise.core.steps import Step, for_each
from stepwise.numbers import Matrix, Real
from stepwise.rules import statistics
from stepwise.rules.eigenvectors import Vectors


def rows_for_columns(problem: Problem) -> Problem:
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


def raw_data(run: Run, _: Matrix) -> Matrix:
    data: Matrix = run.values["data"]
    deviations = run.values.get("deviations")
    return data if deviations is None else statistics.divide_features(data, deviations)


def centered(run: Run, points: Matrix) -> Matrix:
    return points.minus_from_rows(run.values["data"].average_row())


def across(_: Run, axes: Vectors) -> Vectors:
    matrix = Matrix.stack(axes).T
    return [matrix.row(index) for index in range(matrix.height)]


def unnormalized(_: Run, step: Step[Any], units: Vectors, position: int | None) -> Vectors:
    """The raw eigenvectors: as they are, or as a student gets them by setting one unknown to 1."""
    return for_each(lambda vector: with_one_at(vector, position), step.inputs["vectors"])


def with_one_at(vector: Matrix, position: int | None) -> Matrix:
    """Scaled so that this one of its non-zero entries is 1, or as it is."""
    if position is None:
        return vector
    return vector / [entry for entry in vector.entries() if entry][position]


def over_squared_length(_: Run, step: Step[Any], units: Vectors) -> Vectors:
    return for_each(lambda vector: vector / vector.sum_of_squares(), step.inputs["vectors"])


def times_determinant(_: Run, step: Step[Any], inverse: Matrix, power: int) -> Matrix:
    matrix: Matrix = step.inputs["matrix"]
    return inverse * matrix.determinant() ** power


def root_of_eigenvalue(run: Run, index: int, vector: Matrix) -> Matrix:
    eigenvalue: Real = run.values["eigenvalues"][index]
    return vector * eigenvalue.sqrt()


def over_root_of_eigenvalue(run: Run, index: int, vector: Matrix) -> Matrix:
    eigenvalue: Real = run.values["eigenvalues"][index]
    return vector / eigenvalue.sqrt()


def transposed(_: Run, matrix: Matrix) -> Matrix:
    return matrix.T


def identity(_: Run, matrix: Matrix) -> Matrix:
    return Matrix.identity(matrix.height)


def nothing(_: Run, __: object) -> None:
    return None


def zero_means(_: Run, means: Sequence[Matrix]) -> list[Matrix]:
    return [mean * 0 for mean in means]


def squared(_: Run, __: int, deviation: Real) -> Real:
    return deviation * deviation


def over_size(run: Run, index: int, scatter: Matrix) -> Matrix:
    return scatter / run.problem.class_sizes[index]


def over_size_less_one(run: Run, index: int, scatter: Matrix) -> Matrix:
    return scatter / (run.problem.class_sizes[index] - 1)


def times_size(run: Run, index: int, mean: Matrix) -> Matrix:
    return mean * run.problem.class_sizes[index]


def product_reversed(_: Run, step: Step[Any], __: object) -> Any:
    return step.with_inputs(inverse=step.inputs["between"], between=step.inputs["inverse"]).value
