"""Which item a number in a name means. People count from 1, from 0, or by the classes' labels."""

from collections.abc import Iterable

from stepwise.core.errors import InputError
from stepwise.core.places import listing
from stepwise.core.registry import RESULTS
from stepwise.syntax.names import Target


class Numbering:
    """The way one work numbers items, inferred from all the names that it uses."""

    def __init__(self, targets: Iterable[Target], classes: tuple[str, ...]) -> None:
        self._classes = classes
        self._used: dict[str, set[int]] = {}
        for target in targets:
            if target.number is not None:
                self._used.setdefault(_family(target.key), set()).add(target.number)

    def index(self, target: Target) -> int | None:
        if target.number is None:
            return target.item
        used = self._used[_family(target.key)]
        if RESULTS[target.key].class_names:
            return self._class_index(target.number, used)
        return target.number - (0 not in used)

    def classes_for(self, target: Target) -> set[int]:
        """Return the classes that a name such as y2 may mean, if its number is a class's."""
        if target.number is None:
            named = (target.of_class, target.item)
            return {index for index in range(len(self._classes)) if index in named}
        used = self._used[target.key]
        if len(used) < len(self._classes):
            used = used | self._used.get("classes", set())
        elif len(used) > len(self._classes):
            return set()
        return self._class_indices(target.number, used)

    def _class_indices(self, number: int, used: set[int]) -> set[int]:
        first = int(0 not in used)
        by_position = {index + first: index for index in range(len(self._classes))}
        by_label = {
            int(label): index
            for index, label in enumerate(self._classes)
            if label.isdecimal() and len(label) < 10
        }
        habits = [by_label] if 0 in used and 0 in by_label else [by_position, by_label]
        best = max(len(used & habit.keys()) for habit in habits)
        fitting = [habit for habit in habits if len(used & habit.keys()) == best]
        return {habit[number] for habit in fitting if number in habit}

    def _class_index(self, number: int, used: set[int]) -> int:
        indices = self._class_indices(number, used)
        if not indices:
            raise InputError(
                "There is no class %(number)s. The classes are: %(classes)s.",
                number=number,
                classes=listing(self._classes),
            )
        if len(indices) > 1:
            raise InputError(
                "The number %(number)s is ambiguous: it may be a class's label or its place among "
                '%(classes)s. Write "mean of class %(number)s" or "scatter of class %(number)s" '
                'for the label, and "mean of the first class" for a place.',
                number=number,
                classes=listing(self._classes),
            )
        return indices.pop()


def _family(key: str) -> str:
    """Return the name of the group of quantities that are numbered like `key`."""
    if RESULTS[key].class_names:
        return "classes"
    return "axes" if RESULTS[key].shape in ("numbers", "vectors") else key
