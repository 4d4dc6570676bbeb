"""Read a picture as a person would: by its ticks."""

from fractions import Fraction

import numpy

from stepwise.typesetting.pictures.scene import Label, Marks, Path


def labels(picture):
    return [shape for shape in picture.shapes if isinstance(shape, Label)]


def paths(picture, pen):
    return [shape for shape in picture.shapes if isinstance(shape, Path) and shape.pen == pen]


def marks(picture, *markers):
    found = (shape for shape in picture.shapes if isinstance(shape, Marks))
    return [point for shape in found if shape.marker in markers for point in shape.points]


class Ruler:
    """Page positions to data, for a picture of one chart whose ticks are the plain values."""

    def __init__(self, picture):
        ticks = [[], []]
        for label in labels(picture):
            number = label.text.strip("$")
            if label.text[0] == "$" and number.lstrip("-").replace(".", "").isdigit():
                axis = int(label.anchor == "end")
                ticks[axis].append((label.at[axis], float(Fraction(number))))
        fits = [numpy.polyfit(*zip(*axis, strict=True), 1) if axis else (0, 0) for axis in ticks]
        self.slopes, self.intercepts = numpy.array(fits).T

    def __call__(self, points):
        return numpy.array(points) * self.slopes + self.intercepts
