"""Parses one side of a statement into nested tuples, each led by its kind."""

from proofreading.formulas import items

FUNCTIONS = (r"\det", r"\exp", r"\ln", r"\cos", r"\arccos")
_ACCENTS = (r"\hat", r"\bar", r"\tilde")
_DOTS = (r"\cdots", r"\vdots", r"\ddots")
_SIGNS = ("+", "-", r"\pm")
_CLOSERS = {"(": ")", "{": "}", r"\lVert": r"\rVert", "[": "]", "|": "|"}
_ENDS = (None, ",", *_SIGNS, *_CLOSERS.values())
_CALLED = ("p", "f", "v", "u", "k", "J", r"\phi")
_OF_A_CLASS = ("d", "g", "q")  # the squared distance, the discriminant and the posterior


def parse(tokens):
    parser = _Parser(tokens)
    tree = parser.sum()
    assert parser.peek() is None, f"cannot read {' '.join(tokens)}"
    return tree


def _rows(tokens):
    """An entry too long for a row goes on in the next, inside its brackets."""
    rows = []
    for line in items(tokens, (r"\\",), brackets=False):
        cells = items(line, ("&",), brackets=False)
        if rows and any(cell.count("(") > cell.count(")") for cell in rows[-1]):
            rows[-1] = [above + cell for above, cell in zip(rows[-1], cells, strict=True)]
        elif any(cells):
            rows.append(cells)
    return [tuple(map(parse, row)) for row in rows]


class _Parser:
    def __init__(self, tokens):
        self.rest = tokens[::-1]

    def peek(self):
        return self.rest[-1] if self.rest else None

    def take(self, *wanted):
        return self.rest.pop() if self.peek() in wanted else None

    def sum(self):
        terms = [(self.take(*_SIGNS) or "+", self.product())]
        while sign := self.take(*_SIGNS):
            terms.append((sign, self.product()))
        return terms[0][1] if len(terms) == 1 and terms[0][0] == "+" else ("add", *terms)

    def product(self):
        factors = [self.scripted()]
        while self.peek() not in _ENDS or self.rest[-2:] == [r"\begin{matrix}", "|"]:
            if self.take("/"):
                factors.append(("over", ("number", "1"), self.scripted()))
            elif self.take(r"\%"):
                factors.append(("percent",))
            elif self.take(r"\cdot", r"\times"):
                if factors[-1][0] == "number" and self.rest[-2:] == ["^", "10"]:
                    # A mantissa may be rounded even if it has no decimal places.
                    factors[-1] = ("number", factors[-1][1] + "." * ("." not in factors[-1][1]))
                factors.append(self.scripted())
            else:
                factors.append(self.scripted())
                assert factors[-1][0] != "number", "a number follows a factor with no sign"
        return factors[0] if len(factors) == 1 else ("times", *factors)

    def script(self):
        if not self.take("{"):
            return [self.rest.pop()]
        tokens = []
        while self.peek() != "}" or tokens.count("{") > tokens.count("}"):
            tokens.append(self.rest.pop())
        self.rest.pop()
        return tokens

    def scripted(self):
        tree = self.atom()
        while mark := self.take("_", "^", "'"):
            script = [] if mark == "'" else self.script()
            if mark == "'":
                tree = ("name", tree[1] + mark, tree[2])
            elif mark == "_" and tree[0] == "name" and not tree[2]:
                tree = ("name", tree[1], "".join(script))
            elif mark == "_":
                tree = ("entry", tree, "".join(script))
            elif script in ([r"\mathsf{T}"], ["+"]):
                tree = ("pseudo" if script == ["+"] else "transpose", tree)
            else:
                tree = ("power", tree, parse(script))
        letter = tree[1] if tree[0] == "power" else tree
        if letter[0] == "name" and letter[1] in _OF_A_CLASS and letter[2] and self.take("("):
            return ("of_class", *letter[1:], *self.enclosed(")"))
        return tree

    def enclosed(self, closer):
        trees = [self.sum()]
        while self.take(","):
            trees.append(self.sum())
        assert self.take(closer), f"{closer} is missing"
        return trees

    def block(self):
        tokens = []
        while not (token := self.rest.pop()).startswith(r"\end"):
            tokens.append(token)
        return _rows(tokens)

    def atom(self):
        token = self.rest.pop()
        if token[0].isdigit():
            return ("number", token)
        if token in _DOTS:
            return ("dots",)
        if token in (r"\begin{bmatrix}", r"\begin{vmatrix}", "[", "|"):
            blocks = [] if token in "[|" else [self.block()]
            while token in "[|" and not self.take(_CLOSERS[token]):
                assert self.take(r"\begin{matrix}", r"\begin{array}")
                blocks.append(self.block())
            tree = ("matrix", *(sum(parts, ()) for parts in zip(*blocks, strict=True)))
            return ("function", ("det",), tree) if token in ("|", r"\begin{vmatrix}") else tree
        if token in _CLOSERS:
            [tree] = self.enclosed(_CLOSERS[token])
            return {"(": ("group", tree), "{": tree}.get(token, ("norm", tree))
        if token == r"\frac":
            return ("over", parse(self.script()), parse(self.script()))
        if token == r"\sqrt":
            return ("function", ("sqrt",), parse(self.script()))
        if token in FUNCTIONS:
            return (
                "function",
                (token[1:],),
                self.atom() if self.peek() == "(" else self.scripted(),
            )
        if token == r"\sum":
            assert self.take("_")
            return ("sum", self.script()[0], self.product())
        if token in _CALLED and self.take("("):
            return ("call", token, *self.enclosed(")"))
        if token in _ACCENTS:
            token += "".join(self.script())
        assert token[0].isalpha() or token[0] == "\\", f"unexpected {token}"
        return ("name", token, "")


def names(tree):
    """The letters in a tree, without their subscripts."""
    if tree[0] == "name":
        return {tree[1]}
    return {name for part in tree if isinstance(part, tuple) for name in names(part)}
