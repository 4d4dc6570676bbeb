"""Goes through a derivation as a student would: learns each symbol, and tests each relation."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import localcontext
from itertools import pairwise, permutations

from proofreading import balls
from proofreading.balls import Ball, Misfit, only, scalar
from proofreading.evaluation import Evaluation
from proofreading.formulas import RELATIONS, items, split, statements
from proofreading.meanings import Meanings, Unbound
from proofreading.syntax import names, parse

LAMBDA = r"\lambda"
# Two polynomials with printable coefficients that agree at this point are the same.
PROBE = scalar("0.73908513321516064165531208767387340401341175890075746496568063577328465")
# These speak of any w, z or x, and so have no value to test.
GENERAL = re.compile(
    r"S _ [bw] [wz] =|w \^ \{ \S+ \} S _ [wr] w = 1$"
    r"|[dg] _ i|\\Sigma _ i|A z = 0|A \^ \S+ \S+ \S+ z = 0|\( B - |\\phi|S _ \d = D _"
)
UNKNOWNS = "abcdfg"
LAMBDA_I = ("times", ("name", LAMBDA, ""), ("name", "I", ""))
ZERO, X = ("number", "0"), ("name", "x", "")


@dataclass
class Report:
    verified: Counter = field(default_factory=Counter)  # relations, by kind
    false: list = field(default_factory=list)
    unread: list = field(default_factory=list)  # relations that hold a symbol with no value


def proofread(document, *, samples=None, labels=(), priors=(), digits=4, parameters=None):
    """`samples`, one per row, stand in for data that is too long to be printed whole."""
    size = re.search(r"(\d+) samples of", document)
    meanings = Meanings(
        not re.search(r"columns of \$X|points are the columns|point per column", document),
        size and int(size[1]),
        list(labels),
        priors,
    )
    reader = _Reader(meanings, "decimals" if digits > 2 else "all")
    reader.is_bayes = "Gaussian" in document
    with localcontext(balls.CONTEXT):
        for name, value in (parameters or {}).items():
            meanings.values["name", name, ""] = scalar(value)
        if samples is not None:
            data = balls.matrix([list(map(Ball, row)) for row in samples])
            meanings.values["name", "X", ""] = meanings.laid_out(data)
        for tokens in statements(document):
            reader.read(tokens)
        reader.read_postponed()
        named = re.search(r"trace of \$(.*?)\$", document)
        if named and not reader.report.false:
            [tokens] = statements(f"${named[1]}$")
            with suppress(Unbound):  # a product that was given as a whole
                reader.check_eigenvectors(parse(tokens))
        reader.check_eigenvalues()
    return reader.report


class _Reader:
    def __init__(self, meanings, rounded):
        self.meanings, self.rounded = meanings, rounded
        self.report, self.functions = Report(), {}
        self.text, self.is_solving, self.is_bayes = "", False, False
        self.is_opening, self.samples = True, []
        self.postponed = []  # statements that name a value which is only printed later
        self.equations = []  # between the unknowns a, b, c, until a solution is printed

    def evaluation(self, variables=None, rounded=None, pm=1):
        variables = {LAMBDA: PROBE} | (variables or {})
        return Evaluation(self.meanings, self.functions, variables, rounded, pm)

    def judge(self, kind, verdict, detail=""):
        """A verdict of None says that the entries to compare were left out."""
        if verdict:
            self.report.verified[kind] += 1
        elif verdict is not None:
            self.report.false.append(f"{kind}: {self.text} {detail}")

    def read(self, tokens):
        first, *links = split(tokens, RELATIONS)
        if not links:
            return self.read_sample(first) if self.is_opening else None
        self.is_opening &= tokens[0] not in ("m", "X", r"\mu", "K", "k", "C", "R")
        self.text = " ".join(tokens)
        relations, sides = [], [parse(first)]
        for relation, *rest in links:
            if relation == r"\xrightarrow":
                end = next(i for i in range(1, len(rest)) if len(split([*rest[:i], ""], ("",))) > 1)
                relation, rest = rest[1 : end - 1], rest[end:]
            relations.append(relation)
            sides.append(parse(rest))
        try:
            self.statement(sides, relations)
        except Misfit as misfit:
            self.judge("shapes", False, misfit)
        return None

    def read_sample(self, tokens):
        """A point that stands alone in the opening is the next sample."""
        if tokens[0] == "(" and tokens[-1] == ")" and "," in tokens:
            with suppress(Unbound):
                entries = (self.evaluation()(parse(x)) for x in items(tokens[1:-1], (",",)))
                self.samples.append(list(map(only, entries)))
                self.meanings.values["name", "X", ""] = self.meanings.laid_out(
                    balls.matrix(self.samples)
                )

    def statement(self, sides, relations):
        head, letters = sides[0], names(sides[0])
        if LAMBDA in letters and sides[1:] == [ZERO] and "_" not in self.text.split(LAMBDA)[-1]:
            return  # an equation to solve
        if self.is_solving and head[0] == "name" and head[1] in UNKNOWNS:
            self.equations.append((self.text, sides, relations))
        elif head[0] == "name" and "," in head[2]:
            for index, pm in zip(head[2].split(","), (1, -1), strict=True):
                self.chain([("name", head[1], index), *sides[1:]], relations, pm=pm)
        elif head[:2] == ("name", "Y") and head[2]:
            self.component(sides, relations)
        elif self.is_bayes and "x" in letters:
            self.in_the_features(sides, relations)
        elif self.defines_function(head):
            parameters = [argument[1] for argument in head[2:]]
            self.functions[head[1]] = parameters, sides[-1], self.rounding(relations[-1:])
        elif "x" in letters and head[0] != "call" and ("name", "w", "0") in self.meanings.values:
            self.boundary(sides, relations)
        else:
            if head[:2] == ("name", "z"):
                self.meanings.values.pop(head, None)
            self.chain(sides, relations)
        with suppress(Unbound):  # Sw⁻¹Sb may be given without its factors
            self.learn(sides, relations)

    def component(self, sides, relations):
        """The formula must give each entry of the axis, where just that feature is 1."""
        axis = self.meanings.values.get(("name", "e", sides[0][2]))
        for feature, weight in enumerate(() if axis is None else axis.flat):
            point = {f"X{i + 1}": scalar(int(i == feature)) for i in range(len(axis))}
            value = self.evaluation(point, self.rounding(relations))(sides[1])
            self.judge(relations[0], balls.agree(value, scalar(weight)))

    def in_the_features(self, sides, relations):
        """Test an identity at one point. An equation must be a multiple of some gᵢ − gⱼ."""
        with suppress(Unbound):
            count = len(self.meanings.get("m", 1))
            first, second = (_point([Ball(i + k).sqrt() for i in range(count)]) for k in (2, 7))
            if "of_class" in str(sides[0]):
                return self.chain(sides, relations, first) if "_ i" not in self.text else None
            rounded, pairs = (
                self.rounding(relations),
                permutations(self.meanings.class_numbers(), 2),
            )
            if sides[0] == X and not (count == 1 and sides[1:] == [ZERO]):
                root = _point([only(self.evaluation(rounded=rounded)(sides[1]))])
                self.chain(sides[1:], relations[1:])
                verdicts = [balls.agree(self.lead(*pair, root), scalar(0)) for pair in pairs]
            else:
                a, b = (self.evaluation(x, self.rounded)(sides[0]) for x in (first, second))
                leads = ((self.lead(*pair, first), self.lead(*pair, second)) for pair in pairs)
                verdicts = [balls.agree(a * at_b, b * at_a) for at_a, at_b in leads]
            self.judge("boundary", None if None in verdicts else any(verdicts))
        return None

    def lead(self, first, second, point):
        one, other = (self.evaluation(point)(("of_class", "g", str(i), X)) for i in (first, second))
        return one - other

    def defines_function(self, head):
        if head[0] != "call" or (head[1] == "p" and "p" in self.functions):
            return False
        return all(
            tree[0] == "name" and not tree[2] and tree not in self.meanings.values
            for tree in head[2:]
        )

    def learn(self, sides, relations):
        head = sides[0]
        if head[:2] == ("function", ("det",)) and "I" in names(head):
            sign = "-" if len(self.evaluation()(head[2])) % 2 else "+"
            self.functions["p"] = (
                [LAMBDA],
                ("add", (sign, sides[-1])),
                self.rounding(relations[-1:]),
            )
        elif head[0] == "add" and "I" in names(head) and head[2][1] != LAMBDA_I:
            self.is_solving = True
        elif head[0] == "name" and head[1] in "uvxz" and self.is_solving:
            solution = dict(
                zip(UNKNOWNS, map(scalar, self.meanings.values[head].flat), strict=False)
            )
            for text, *equation in self.equations:
                self.text = text
                self.chain(*equation, solution)
            self.equations, self.is_solving = [], False

    def boundary(self, sides, relations):
        """An equation in x must hold at a point with wᵀx = w₀."""
        if set(relations) <= {"<", ">"}:
            return
        w, cut = self.meanings.get("w"), self.meanings.get("w", 0)
        start = balls.matrix([[Ball(i + 2).sqrt()] for i in range(len(w))])
        x = start + w * (only(cut - w.T @ start) * only(w.T @ w).reciprocal())
        point = {f"x{i + 1}": scalar(entry) for i, entry in enumerate(x.flat)}
        self.chain(sides, relations, point | {"x": x})

    def rounding(self, relations):
        """A side that touches an equals sign is taken at its word."""
        return None if "=" in relations or set(map(str, relations)) <= {"<", ">"} else self.rounded

    def chain(self, sides, relations, variables=None, pm=1):
        values = []
        for index, side in enumerate(sides):
            rounded = self.rounding(relations[max(index - 1, 0) : index + 1])
            try:
                values.append(
                    self.evaluation(variables, rounded, pm).like(
                        side, values[-1] if values else None
                    )
                )
            except Unbound:
                values.append(None)
        named = [
            side[0] in ("name", "pseudo")
            or side[1:] in ((("name", "V", ""),), (("name", "y", ""),))
            or side in self.meanings.values
            for side in sides
        ]
        known = [index for index, value in enumerate(values) if value is not None]
        if len(known) < len(sides) - (named[0] and values[0] is None):
            self.postponed.append((self.text, sides, relations, variables, pm))
        for left, right in pairwise(known):
            self.relate(values[left], relations[right - 1], values[right], sides[left : right + 1])
        if known and all(relation in ("=", r"\approx") for relation in relations):
            self.bind(sides[0], [values[index] for index in known])

    def bind(self, head, values):
        if head == ("transpose", ("name", "y", "")):
            head, values = head[1], [value.T for value in values]
        is_determinant = head[:2] == ("function", ("det",)) and names(head) == {r"\Sigma"}
        is_kept = head[0] in ("name", "pseudo", "norm", "power", "of_class") or is_determinant
        if head == ("transpose", ("name", "V", "")) or (is_kept and names(head) - set(UNKNOWNS)):
            if head[0] == "of_class" and head[-1] == X:
                return
            self.meanings.values[head] = balls.sharpest(values)

    def relate(self, left, relation, right, sides):
        if relation in ("=", r"\approx"):
            self.judge(relation, balls.agree(left, right), f"\n{left}\n{right}")
        elif relation in ("<", ">", r"\le", r"\ge"):
            low, high = map(only, (left, right) if relation in ("<", r"\le") else (right, left))
            is_tie = len(relation) > 1 and low.meets(high)
            self.judge("<", is_tie or low.middle - low.radius < high.middle + high.radius)
        elif relation == r"\to":
            self.judge("row operation", _same_rows(left, right))
        elif relation[0] == "f":
            self.judge("row operation", self.agree_at_roots(sides))
        else:
            self.judge("row operation", balls.agree(self.operate(relation, left), right))

    def operate(self, label, rows):
        rows = rows.copy()
        label = label[1:-1] if label[0] == "{" else label
        for operation in items(label, (r"\\",)):
            named = [int(operation[i + 2]) - 1 for i, token in enumerate(operation) if token == "r"]
            if r"\leftrightarrow" in operation:
                rows[named] = rows[named[::-1]]
            else:
                variables = {f"r{i + 1}": rows[[i]] for i in named}
                rows[named[0]] = self.evaluation(variables, self.rounded)(parse(operation))[0]
        return rows

    def is_root(self, function, value):
        at_value = self.evaluation({LAMBDA: value})(("call", function, ("name", LAMBDA, "")))
        return balls.agree(at_value, scalar(0))

    def agree_at_roots(self, sides):
        roots = [value for value in self.meanings.listed(LAMBDA) if self.is_root("f", value)]
        at = [self.evaluation({LAMBDA: root}, self.rounded) for root in roots]
        return all(balls.agree(*map(value, sides)) is not False for value in at) if at else None

    def read_postponed(self):
        postponed, self.postponed = self.postponed, []
        for text, *chain in postponed:
            if not GENERAL.match(text):
                self.text = text
                self.chain(*chain)
        self.report.unread = [text for text, *_ in self.postponed]

    def check_eigenvalues(self):
        for number, value in enumerate(self.meanings.listed(LAMBDA), 1):
            if "p" in self.functions:
                self.text = f"p(λ{number}) = 0"
                self.judge("eigenvalue", self.is_root("p", value))

    def check_eigenvectors(self, name):
        matrix, values = self.evaluation()(name), self.meanings.listed(LAMBDA)
        for letter in {"M": "u", "G": "u", "B": "xe"}.get(name[1], "ve"):
            vectors = self.meanings.listed(letter)[: len(values)]
            for index, vector in enumerate(vectors):
                self.text = f"{letter}{index + 1} is an eigenvector"
                # A defective matrix has fewer vectors than values, so their numbers drift apart.
                missing = len(values) - len(vectors) if name[1] == "A" else 0
                image = balls.multiply(matrix, vector)
                stretched = (vector * value for value in values[index : index + 1 + missing])
                verdicts = [balls.agree(image, multiple) for multiple in stretched]
                self.judge("eigenvector", None if None in verdicts else any(verdicts))


def _point(coordinates):
    entries = {f"x{i + 1}": scalar(entry) for i, entry in enumerate(coordinates)}
    return entries | {"x": balls.matrix([[entry] for entry in coordinates])}


def _same_rows(start, reduced):
    """Whether each row is the combination of the reduced rows that its pivot entries call for."""
    rows = [row for row in reduced if any(entry.middle for entry in row)]
    if not rows:
        return balls.agree(start, scalar(0))
    pivots = [next(j for j, entry in enumerate(row) if entry.middle) for row in rows]
    return balls.agree(start, start[:, pivots] @ balls.matrix(rows))
