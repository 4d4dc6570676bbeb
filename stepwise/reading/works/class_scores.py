"""Reads scores that are written class by class, and not in the order of the samples."""

from collections.abc import Collection, Sequence
from itertools import chain, pairwise

from stepwise.core.errors import InputError
from stepwise.core.places import listing
from stepwise.reading.names import Scope, Target
from stepwise.reading.works.answers import Rows
from stepwise.syntax.arrays import Array, Value


def samples_scored(
    rows: Rows, target: Target, classes: Collection[int], scope: Scope
) -> tuple[int, ...]:
    """Return the samples of the one class in `classes` that has this many scores, or ()."""
    if target.of_class is not None:
        return scope.members[target.of_class]
    sides = sorted((len(rows), len(rows[0])))
    if sum(map(len, scope.members)) in sides:
        return ()
    counts = sides[1:] if sides[0] == 1 else sides
    fitting = [scope.members[index] for index in classes if len(scope.members[index]) in counts]
    if len(fitting) > 1:
        raise _unclear_classes(scope)
    return fitting[0] if fitting else ()


def in_sample_order(value: Value, scope: Scope) -> Value:
    """Merge scores with a row, a column or a part between bars per class into one list."""
    if not scope.members or not isinstance(value, Array):
        return value
    for groups in _groupings(value):
        fitting = [
            order for order in _orders(scope) if list(map(len, order)) == list(map(len, groups))
        ]
        if len(fitting) > 1:
            raise _unclear_classes(scope)
        if fitting:
            scores = dict(zip(chain(*fitting[0]), chain(*groups), strict=True))
            return Array(tuple(scores[sample] for sample in sorted(scores)))
    return value


def _groupings(value: Array) -> list[Sequence[Sequence[Value]]]:
    if value.is_vector:
        cuts = pairwise((0, *value.bars, len(value.items)))
        return [[value.items[start:end] for start, end in cuts]]
    rows = [row.items for row in value.items if isinstance(row, Array) and row.is_vector]
    if len(rows) < len(value.items):
        return []
    return [rows, list(zip(*rows, strict=True))] if len(set(map(len, rows))) == 1 else [rows]


def _orders(scope: Scope) -> set[tuple[tuple[int, ...], ...]]:
    """Return the classes' members in order of appearance and, for short labels, of label."""
    labelled = list(zip(scope.classes, scope.members, strict=True))
    if all(label.isdecimal() or len(label) == 1 for label in scope.classes):
        labelled.sort(key=lambda pair: (len(pair[0]), pair[0]))
    return {scope.members, tuple(members for _, members in labelled)}


def _unclear_classes(scope: Scope) -> InputError:
    return InputError(
        "It is unclear which scores belong to which of the classes %(classes)s. Give each class a "
        'line of its own, such as "scores of class %(label)s = …".',
        classes=listing(scope.classes),
        label=scope.classes[0],
    )
