"""Samples that are images: their mean, their eigenvectors and their reconstructions."""

from math import isqrt

import numpy

from stepwise.core.errors import Message
from stepwise.core.problem import Problem
from stepwise.figures import style
from stepwise.figures.subject import Floats, Subject, floats
from stepwise.typesetting.pictures import Picture
from stepwise.typesetting.pictures.layout import beside, stacked, tile
from stepwise.typesetting.pictures.scene import Panel

_ACROSS, _SIDE, _GAP = 6, 64, 5
_MOST_EIGENFACES = 2 * _ACROSS - 1
_MOST_REBUILT = 3
_LONGEST_SIDE = 160  # in pixels


def image_shape(problem: Problem) -> tuple[int, int] | None:
    """Return the images' height and width, or None. Plain data is read as square images."""
    if problem.data is None or problem.image_shape:
        return problem.image_shape
    side = isqrt(problem.data.width)
    return (side, side) if side > 1 and side * side == problem.data.width else None


def eigenfaces(subject: Subject) -> Picture:
    data, shown = floats(subject["data"]), subject["kept"][:_MOST_EIGENFACES]
    levels = data.min(), data.max()
    tiles = [_tile(subject, data.mean(axis=0), levels, subject.say(Message("mean")))]
    for index in shown:
        vector = floats(subject["eigenvectors"][index])
        largest = abs(vector).max()
        tiles.append(
            _tile(subject, vector, (-largest, largest), subject.prose(f"$@e_{{{index + 1}}}$"))
        )
    rows = [beside(tiles[i : i + _ACROSS], _GAP) for i in range(0, len(tiles), _ACROSS)]
    panel = stacked(rows, _GAP, centered=False)
    return subject.picture(panel, "eigenfaces", shown=shown, shape=image_shape(subject.problem))


def reconstructions(subject: Subject) -> Picture:
    problem, data, kept = subject.problem, floats(subject["data"]), subject["kept"]
    counts = rising_counts(len(kept))
    firsts = [members[0] for members in problem.members.values()]
    chosen = (firsts if len(firsts) > 1 else list(range(len(data))))[:_MOST_REBUILT]
    base = data.mean(axis=0) if problem.centers else numpy.zeros(data.shape[1])
    scales = numpy.array(list(map(float, subject["deviations"]))) if problem["standardize"] else 1.0
    axes = numpy.hstack([floats(subject["eigenvectors"][index]) for index in kept])
    levels = data.min(), data.max()
    rows = []
    for index in chosen:
        scores = (data[index] - base) / scales @ axes
        name = subject.say(Message("sample %(number)s", number=index + 1))
        tiles = [_tile(subject, data[index], levels, name)]
        for count in counts:
            rebuilt = base + axes[:, :count] @ scores[:count] * scales
            tiles.append(_tile(subject, rebuilt, levels, f"$k = {count}$"))
        rows.append(beside(tiles, _GAP))
    values = {"counts": counts, "shape": image_shape(problem)}
    return subject.picture(stacked(rows, _GAP), "reconstructions", **values)


def rising_counts(most: int) -> list[int]:
    """Return numbers of components from 1 to `most`, in roughly geometric progression."""
    steps = _ACROSS - 2
    return sorted({min(most, max(i + 1, round(most ** (i / steps)))) for i in range(steps + 1)})


def _tile(subject: Subject, pixels: Floats, levels: tuple[float, float], text: str) -> Panel:
    shape = image_shape(subject.problem)
    assert shape is not None
    return image_tile(pixels.reshape(shape), levels, text, _SIDE)


def image_tile(pixels: Floats, levels: tuple[float, float], text: str, side: float) -> Panel:
    """Return the image with a text below it. `levels` are those of black and of white."""
    shape, (black, white) = pixels.shape, levels
    image = numpy.clip((pixels - black) / (white - black or 1), 0, 1)
    for axis, length in enumerate(shape):
        starts = numpy.arange(0, length, -(-length // _LONGEST_SIDE))
        sizes = numpy.expand_dims(numpy.diff(starts, append=length), 1 - axis)
        image = numpy.add.reduceat(image, starts, axis) / sizes
    rows = [row.tobytes() for row in numpy.round(255 * image).astype(numpy.uint8)]
    return tile(rows, shape[1] / shape[0], side, text, style.DROP)
