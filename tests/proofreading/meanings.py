"""What the symbols mean that a derivation defines in words."""

from itertools import count, takewhile

import numpy

from proofreading import balls
from proofreading.balls import Ball, scalar


class Unbound(Exception):
    """A symbol that has no value: a variable, or an item that was not printed."""


class Meanings:
    def __init__(self, in_rows, size, labels, priors):
        self.values = {}
        self.in_rows, self.size, self.labels, self.priors = in_rows, size, labels, priors
        self.classes = list(dict.fromkeys(labels))

    def get(self, name, index=""):
        if (key := ("name", name, str(index))) in self.values:
            return self.values[key]
        if (value := self.define(name, str(index))) is None:
            raise Unbound(name)
        return value

    def listed(self, name):
        if name == "y" and ("name", name, "") in self.values:
            return [self.get(name)]
        numbers = takewhile(lambda i: ("name", name, str(i)) in self.values, count(1))
        return [self.get(name, number) for number in numbers]

    def class_numbers(self):
        if not (numbers := range(1, len(self.classes or self.listed("m")) + 1)):
            raise Unbound("m")
        return numbers

    def samples(self, name, index=""):
        """One a row."""
        return self.laid_out(self.get(name, index))

    def laid_out(self, samples):
        return samples if self.in_rows else samples.T

    def members(self, number):
        samples = self.samples("X")
        if len(samples) != len(self.labels):
            raise Unbound("X")
        return samples[[label == self.classes[number - 1] for label in self.labels]]

    def define(self, name, index):
        number = int(index) if index.isdigit() else None
        match name, number:
            case "n", None if self.size:
                return scalar(self.size)
            case "c", None if classes := self.classes or self.listed("m"):
                return scalar(len(classes))
            case r"\mathbf{1}", None:
                return scalar(1)
            case r"\pi", None:
                return scalar(Ball(-1).arccos())
            case r"\infty", None:
                return scalar("inf")
            case "D", None if len(self.listed("s")) == self.samples("X").shape[1]:
                return balls.diagonal(list(map(balls.only, self.listed("s"))))
            case "Y", None if len(self.listed("y")) == len(self.get("P")):
                return (numpy.hstack if self.in_rows else numpy.vstack)(self.listed("y"))
            case "U", None if self.listed(r"\sigma") and ("name", "A", "") in self.values:
                is_whole = len(self.listed("u")) == len(self.get("A"))
                return numpy.hstack(self.listed("u")) if is_whole else None
            case "U", None if (axes := self.listed("e")) and len(axes) == len(axes[0]):
                return numpy.hstack(axes).T
            case "r" | "r'", None:
                index = "n" * (("name", "K", "n") in self.values)
                return _mean(self.get("K", index) if name == "r" else self.samples("K'", index), 1)
            case r"\bark", None:
                return _mean(self.get("r"), 0)
            case "x'", None if len(self.samples("X'")) == 1:
                return self.samples("X'").T
            case "V", None if ("transpose", ("name", "V", "")) in self.values:
                return self.values["transpose", ("name", "V", "")].T
            case _, None:
                return None
            case "n", _ if self.labels:
                return scalar(self.labels.count(self.classes[number - 1]))
            case "P", _ if self.priors:
                prior = self.priors[number - 1]
                return scalar(Ball(prior.numerator) * Ball(prior.denominator).reciprocal())
            case "P", _:
                return self.get("n", number) * self.get("n")[0, 0].reciprocal()
            case "m", _ if self.labels:
                return _mean(self.members(number), 0).T
            case "D", _:
                return self.laid_out(self.members(number) - self.get("m", number).T)
            case "x" | "x'" | r"\hatx", _:
                samples = self.samples(name[:-1].replace("x", "X") + name[-1].upper())
                return (
                    samples[[number - 1]].T if len(samples) >= number and _whole(samples) else None
                )
            case r"\tildey", _:
                scores = self.get("y", number)
                return scores - _mean(scores, 0 if self.in_rows else 1)
            case "C" | "R" | "G", _ if len(index) == 2:
                return scalar(self.get(name)[int(index[0]) - 1, int(index[1]) - 1])
        return None


def _whole(value):
    return all(entry.is_known for entry in value[:, 0])


def _mean(value, axis):
    return balls.total(value, axis) * Ball(value.shape[axis]).reciprocal()
