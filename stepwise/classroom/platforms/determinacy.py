"""Finds the answers that are unique, so that a quiz can mark them against one number."""

from stepwise.classroom.marking.exercise import Exercise
from stepwise.core.quantities import Freedom
from stepwise.core.registry import RESULTS, is_basis
from stepwise.numbers import UNBOUNDED

_OF_THE_KEPT_SPACE = (
    "reconstruction",
    "mean_squared_error",
    "new_class",
    "new_reconstruction",
    "new_squared_error",
)


def determined_items(exercise: Exercise, key: str) -> list[int]:
    """Return the indices of the required items, or new points, that have a unique answer."""
    axes, value, quantity = _Axes(exercise), exercise.values[key], RESULTS[key]

    def is_determined(index: int) -> bool:
        if quantity.is_quadric or exercise.log[key].working.get("is_tied"):
            return False
        if Freedom.AXIS in quantity.freedom:
            if is_basis(key) and key != "eigenvectors" and not any(axes.values[index : index + 1]):
                return len(value) - sum(map(bool, axes.values)) == 1  # it completes the basis
            if quantity.sizes.startswith("k"):
                return axes.is_unique(axes.kept[index]) and not axes.rivals(axes.kept[index])
            return axes.is_unique(index) and Freedom.LENGTH not in quantity.freedom
        if key in _OF_THE_KEPT_SPACE:
            return axes.span_one_space() and (key != "new_class" or value[index] is not None)
        if key == "separability":
            return axes.is_unique(index) and bool(axes.values[index])
        if key == "eigenvalues":
            return value[index] is not UNBOUNDED
        if key in ("direction", "threshold"):
            return "degeneracy" not in exercise.log  # else the direction has no natural length
        return True

    items = range(len(value)) if key == "new_class" else exercise.needed_items(key)
    return sorted(filter(is_determined, items))


class _Axes:
    def __init__(self, exercise: Exercise) -> None:
        log = exercise.log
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
        """Return the other axes that a correct answer could rank in this one's place."""
        others = set(range(len(self.values))) - {axis}
        if self._ranking is not self.values and not all(map(self.is_unique, others | {axis})):
            return others
        return {other for other in others if self._ranking[other] == self._ranking[axis]}

    def span_one_space(self) -> bool:
        """Return whether the kept axes span the same space, however they are chosen."""
        return self._is_regular and all(self.rivals(axis) <= {*self.kept} for axis in self.kept)
