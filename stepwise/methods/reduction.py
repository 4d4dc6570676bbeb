"""The steps after the eigenproblem that several methods share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.steps import Worksheet, stated
from stepwise.methods.eigen import Eigensystem
from stepwise.numbers import Matrix, Real
from stepwise.numbers.decimals import undetermined
from stepwise.rules import LARGEST_EXACT_ORDER, components
from stepwise.rules.classification import nearest_neighbor
from stepwise.rules.eigenvectors import Vectors
from stepwise.rules.referees import Distance, NeighborReferee


class Frame(NamedTuple):
    """What is done to a point before it is projected."""

    mean: Matrix | None = None
    deviations: Sequence[Real] | None = None

    def prepare(self, sheet: Worksheet, key: str, points: Matrix) -> Matrix:
        if self.mean is None and self.deviations is None:
            return points
        return sheet.apply(key, components.prepare(points, self.mean, self.deviations))


def state_data(sheet: Worksheet, problem: Problem) -> Matrix:
    data = problem.data
    assert data is not None
    many_images = problem.image_shape is not None and data.height > LARGEST_EXACT_ORDER
    return sheet.apply(
        "data", stated(data.in_floats if many_images and not problem.standardize else data)
    )


def require_spread(matrix: Matrix) -> None:
    if matrix.is_zero():
        raise InputError("The samples do not vary at all, so they have no principal axes.")


def require_at_most(most: int, problem: Problem) -> None:
    if problem.components is not None and problem.components > most:
        raise InputError(
            "components = %(asked)s is too many: this problem has %(most)s. Ask for 1 to %(most)s.",
            asked=problem.components,
            most=most,
        )


def require_known(eigenvalues: Sequence[Real], count: int) -> None:
    """Refuse to keep `count` components if the last of them may have an eigenvalue of zero."""
    if count <= len(eigenvalues) and eigenvalues[count - 1].known_sign() is None:
        raise undetermined()


def choose_components(
    sheet: Worksheet, problem: Problem, shares: Sequence[Real] | None, default: Callable[[], int]
) -> Sequence[int]:
    if problem.variance is not None and shares is not None:
        return sheet.apply("kept", components.keep_until(shares, problem.variance))
    count, asked = problem.components or default(), problem.components is not None
    return sheet.apply("kept", components.keep_first(shares, count, asked))


def project_new(
    sheet: Worksheet, problem: Problem, frame: Frame, axes: Vectors, kept: Sequence[int]
) -> Vectors:
    assert problem.new is not None
    points = frame.prepare(sheet, "new_prepared", sheet.apply("new", stated(problem.new)))
    return sheet.apply("new_projection", components.project(points, axes, kept))


def find_neighbors(
    sheet: Worksheet, problem: Problem, scores: Vectors, new: Vectors, distance: Distance | None
) -> None:
    """`distance` ranks the samples exactly as their scores do, where the kept axes span them."""
    if problem.labels is not None:
        assert problem.data is not None and problem.new is not None
        referee = NeighborReferee(problem.new, problem.data, distance)
        sheet.apply("new_class", nearest_neighbor(scores, new, problem.labels, referee))


class Truncation(NamedTuple):
    """Samples, their scores on the kept axes, and what it takes to go back."""

    data: Matrix
    frame: Frame
    system: Eigensystem
    kept: Sequence[int]
    scores: Vectors
    divisor: int
    eigenvalues_measure_scores: bool

    def reconstruct(self, sheet: Worksheet) -> None:
        dropped = self.system.dropped(self.kept)
        if len(self.kept) == self.data.width or (
            self.eigenvalues_measure_scores and components.are_zero(dropped)
        ):
            step = components.lossless(self.data)
        else:
            step = components.reconstruct(self.scores, self.system.vectors, self.kept, *self.frame)
        rebuilt = sheet.apply("reconstruction", step)
        tied = self.eigenvalues_measure_scores and self.frame.deviations is None
        error = components.squared_error(
            self.data, rebuilt, dropped if tied else None, self.divisor
        )
        sheet.apply("mean_squared_error", error)
