"""Which answers the question determines, so that one number can stand for all right work."""

from stepwise.classroom.marking.exercise import Exercise
from stepwise.documents.solution import Solution
from stepwise.numbers import UNBOUNDED

_FOR_EACH_AXIS = ("eigenvectors", "singular_vectors")
_FOR_EACH_KEPT_AXIS = (
    "coefficients",
    "projection",
    "loadings",
    "new_projection",
    "component_correlations",
)
_OF_THE_KEPT_SPACE = (
    "reconstruction",
    "mean_squared_error",
    "new_class",
    "new_reconstruction",
    "new_squared_error",
)

# What turns round with an eigenvector.
ORIENTED = (*_FOR_EACH_AXIS, *_FOR_EACH_KEPT_AXIS)


def determined_items(solution: Solution, exercise: Exercise, key: str) -> list[int]:
    """Of the items that a complete answer has. For `new_class` they are the new points."""
    axes, value = _Axes(solution), exercise.values[key]

    def is_determined(index: int) -> bool:
        if key in _FOR_EACH_AXIS:
            return axes.is_unique(index)
        if key in _FOR_EACH_KEPT_AXIS:
            return axes.is_unique(axes.kept[index]) and not axes.rivals(axes.kept[index])
        if key in _OF_THE_KEPT_SPACE:
            return axes.span_one_space() and (key != "new_class" or value[index] is not None)
        if key == "separability":
            return axes.is_unique(index) and bool(axes.values[index])
        if key == "eigenvalues":
            return value[index] is not UNBOUNDED
        if key in ("direction", "threshold"):
            return "degeneracy" not in solution.steps  # else the direction has no natural length
        return key != "raw_eigenvectors"

    items = range(len(value)) if key == "new_class" else exercise.needed_items(key)
    return sorted(filter(is_determined, items))


class _Axes:
    def __init__(self, solution: Solution) -> None:
        log = solution.steps
        self.values = list(log["eigenvalues"].value) if "eigenvalues" in log else []
        self.kept = list(log["kept"].value) if "kept" in log else []
        self._ranking = list(log["separability"].value) if "separability" in log else self.values

        is_defective = "eigenvectors" in log and len(log["eigenvectors"].value) < len(self.values)
        # A direction that both scatter matrices send to zero may be added to any axis.
        has_idle_direction = False
        if "degeneracy" in log:
            degeneracy, order = log["degeneracy"].value, len(self.values)
            has_idle_direction = degeneracy.rank + degeneracy.separating_rank < order
        self._is_regular = not is_defective and not has_idle_direction

    def is_unique(self, axis: int) -> bool:
        return self._is_regular and (not self.values or self.values.count(self.values[axis]) == 1)

    def rivals(self, axis: int) -> set[int]:
        """The other axes that right work could rank in this one's place."""
        others = set(range(len(self.values))) - {axis}
        if self._ranking is not self.values and not all(map(self.is_unique, others | {axis})):
            return others
        return {other for other in others if self._ranking[other] == self._ranking[axis]}

    def span_one_space(self) -> bool:
        """Whether the kept axes span the same space, however they are chosen."""
        return self._is_regular and all(self.rivals(axis) <= {*self.kept} for axis in self.kept)
