"""The value of a side."""

from decimal import Decimal
from functools import reduce

import numpy

from proofreading import balls
from proofreading.balls import ONE, UNKNOWN, Ball, only, scalar
from proofreading.meanings import Unbound
from proofreading.syntax import names

MINUS_ONE = ("add", ("-", ("number", "1")))


class Evaluation:
    """`rounded` says which literals may be rounded: none, the `decimals`, or `all`."""

    def __init__(self, meanings, functions, variables, rounded=None, pm=1):
        self.meanings, self.functions, self.variables = meanings, functions, variables
        self.rounded, self.pm = rounded, pm

    def __call__(self, tree):
        if (
            tree[0] in ("power", "pseudo", "norm", "function", "of_class")
            and tree in self.meanings.values
        ):
            return self.meanings.values[tree]
        return getattr(self, tree[0])(*tree[1:])

    def where(self, variables, rounded):
        variables = self.variables | variables
        return Evaluation(self.meanings, self.functions, variables, rounded, self.pm)

    def number(self, text):
        if self.rounded == "all" or (self.rounded and "." in text):
            return scalar(Ball(text, Decimal(5).scaleb(-1 - len(text.partition(".")[2]))))
        return scalar(text)

    def name(self, name, index):
        if name + index in self.variables:
            return self.variables[name + index]
        return self.meanings.get(name, self.variables.get(index, index) if index == "i" else index)

    def dots(self):
        return scalar(UNKNOWN)

    def percent(self):
        return scalar("0.01")

    def group(self, tree):
        return self(tree)

    def add(self, *terms):
        result = None
        for sign, tree in terms:
            value = self.like(tree, result)
            value = -value if sign == "-" or (sign == r"\pm" and self.pm < 0) else value
            result = value if result is None else balls.add(result, value)
        return result

    def like(self, tree, other):
        """A multiple of I takes its order from the matrix beside it."""
        if other is None or "I" not in names(tree):
            return self(tree)
        return self.where({"I": balls.diagonal([ONE] * len(other))}, self.rounded)(tree)

    def times(self, *factors):
        return reduce(balls.multiply, map(self, factors))

    def over(self, above, below):
        return self(above) * only(self(below)).reciprocal()

    def transpose(self, tree):
        return self(tree).T

    def pseudo(self, tree):
        raise Unbound("+")

    def power(self, base, exponent):
        exact = self.where({}, None)
        value = (exact if base == ("number", "10") and exponent != ("number", "2") else self)(base)
        power = only(exact(exponent)).middle
        if power == Decimal("0.5"):
            return scalar(only(value).sqrt())
        value = balls.inverse(value) if power < 0 else value
        return reduce(balls.multiply, [value] * int(abs(power)))

    def norm(self, tree):
        value = self(tree)
        return scalar(only(balls.multiply(value.T, value)).sqrt())

    def function(self, name, tree):
        value = self(tree)
        return scalar(
            balls.determinant(value) if name == ("det",) else getattr(only(value), *name)()
        )

    def entry(self, tree, index):
        value = self(tree)
        if 1 in value.shape and (len(index) == 1 or value.size > 1):
            return scalar(value.flat[int(index) - 1])
        return scalar(value[int(index[0]) - 1, int(index[1]) - 1])

    def matrix(self, *rows):
        blocks = [numpy.hstack(list(map(self, row))) for row in rows]
        width = max(block.shape[1] for block in blocks)
        return numpy.vstack([numpy.resize(block, (len(block), width)) for block in blocks])

    def sum(self, index, body):
        letters, meanings = names(body), self.meanings
        if index != "i":
            raise Unbound(index)
        if "x" in letters:
            length = meanings.size
        else:
            length = len(meanings.listed(r"\sigma") or meanings.classes or meanings.listed("m"))
        if not length:
            raise Unbound(index)
        terms = [self.where({index: i + 1}, self.rounded)(body) for i in range(length)]
        return reduce(balls.add, terms)

    def of_class(self, letter, index, point):
        """Bayes' classifier by its definitions, from the printed means and covariances."""
        if not index.isdigit():
            raise Unbound(index)
        meanings = self.meanings
        if letter == "q":
            scores = [self(("of_class", "g", str(i), point)) for i in meanings.class_numbers()]
            own = scores[int(index) - 1]
            return scalar(reduce(Ball.__add__, (only(g - own).exp() for g in scores)).reciprocal())
        spread = ("name", r"\Sigma", "" if ("name", r"\Sigma", "") in meanings.values else index)
        if letter == "g":
            square = only(self(("of_class", "d", index, point)))
            size = only(self(("function", ("det",), ("group", spread)))).ln()
            return scalar((square + size) * Ball("-0.5") + only(meanings.get("P", index)).ln())
        offset = self(point) - meanings.get("m", index)
        return offset.T @ self(("power", spread, MINUS_ONE)) @ offset

    def call(self, name, *arguments):
        if name not in self.functions:
            raise Unbound(name)
        parameters, body, rounded = self.functions[name]
        return self.where(dict(zip(parameters, map(self, arguments), strict=True)), rounded)(body)
