r"""The grammar of an expression. It takes as many tokens as form one, and leaves the rest.

sum     = [sign] product {sign product}
product = power {("*" | "/") [sign] power | power}
power   = atom {"^" argument | subscript | superscript | "'" | "%"}
atom    = number | parameter | name | "√" power | \frac argument argument | function power
        | "P(" event "|" event ")" | "|" sum "|" | bracket rows bracket
"""

from collections.abc import Callable
from itertools import accumulate

from stepwise.core import limits
from stepwise.syntax.trees.nodes import OPAQUE, Node, is_constant, is_plain_number
from stepwise.syntax.trees.scanner import Token

SIGNS = ("+", "-", "±", "∓")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "⟨": "⟩", "matrix": "/matrix"}
FACTOR_STARTS = frozenset(
    ("number", "name", "fraction", "function", "√", r"\sqrt", r"\frac", r"\binom", "|", "‖", "∑")
).union(_CLOSERS, ["∞", "parameter"])
_ROW_ENDS = (";", "newline", "break")
_PROBABILITIES = ("P", "p", "Pr", "f")
_LONGEST_CONDITIONAL = 24  # in tokens
_ZERO = Node("number", "0")


class NoExpressionError(Exception):
    """The tokens at hand do not form the expression that was tried."""


class Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.at = tokens, 0
        self.head = ""  # the letters of the name that the present chain began with
        self._depth = 0
        self._bars: list[str] = []  # the open ones
        self._spaces_separate = False  # as in [1 -2]
        self._with_plus: set[str] = set()  # the letters that the work has written as A+
        self._failed: set[int] = set()  # where a bracket opens that does not parse

    def expression(self, spaces_separate: bool) -> Node | None:
        """Return the expression that starts here, or None."""
        self._spaces_separate = spaces_separate
        return self._attempt(self._sum)

    def _attempt(self, rule: Callable[[], Node]) -> Node | None:
        state = self.at, self._depth, len(self._bars), self._spaces_separate
        try:
            return rule()
        except NoExpressionError:
            self.at, self._depth, open_bars, self._spaces_separate = state
            del self._bars[open_bars:]
            return None

    def _sum(self) -> Node:
        signs = self.tokens[self.at].kind if self.tokens[self.at].kind in SIGNS else " "
        self.at += signs != " "
        terms = [self._product()]
        while (token := self.tokens[self.at]).kind in SIGNS and not self._starts_entry(token):
            if (term := self._attempt(self._after_operator(self._product))) is None:
                break
            signs += token.kind
            terms.append(term)
        return terms[0] if signs == " " else Node("sum", signs, tuple(terms))

    def _starts_entry(self, sign: Token) -> bool:
        is_apart = sign.gap > (not self._spaces_separate) and not self.tokens[self.at + 1].gap
        return is_apart and (self._spaces_separate or not self._depth) and sign.kind in "+-"

    def _after_operator(self, rule: Callable[[], Node]) -> Callable[[], Node]:
        def operand() -> Node:
            self.at += 1
            if (sign := self.tokens[self.at].kind) in SIGNS:
                self.at += 1
                return Node("sum", sign, (rule(),))
            return rule()

        return operand

    def _product(self) -> Node:
        operators, factors = " ", [self._power()]
        while True:
            token, start = self.tokens[self.at], self.at
            if token.kind in ("*", "/"):
                operator, factor = token.kind, self._attempt(self._after_operator(self._power))
            elif token.kind in FACTOR_STARTS and self._may_multiply(token):
                operator, factor = " ", self._attempt(self._power)
                if factor and not self._depth and self._starts_anew(factors, factor, token.gap):
                    self.at, factor = start, None
            else:
                factor = None
            if factor is None:
                return Node("product", operators, tuple(factors)) if factors[1:] else factors[0]
            operators += operator
            factors.append(factor)

    def _may_multiply(self, token: Token) -> bool:
        if token.gap > (not self._spaces_separate or not self._depth):
            return False
        if token.kind == "number":
            is_one = token.text == "1" and self.tokens[self.at + 1].kind in ("name", "matrix", "[")
            return is_one or (self.tokens[self.at - 1].kind in ")}" and not token.gap)
        return token.kind not in self._bars and not (token.kind == "|" and self._depth)

    def _starts_anew(self, factors: list[Node], factor: Node, gap: int) -> bool:
        if self._follows_an_eigenvalue(factors, factor, gap):
            return True
        return gap > 0 and self._is_apart(factors, factor)

    def _follows_an_eigenvalue(self, factors: list[Node], factor: Node, gap: int) -> bool:
        """Return whether a name begins a new statement, as in λ1=2λ2=1 or λ1 = 2 v1 = (1, 1)."""
        if self.head != "lambda" or self.tokens[self.at].text not in ("=", "≈"):
            return False
        if factor.kind not in ("name", "call") or is_constant(factor):
            return False
        if not all(map(is_constant, factors)):
            return False
        if factor.subscript:  # λ1 = 5λ2 = 2 is one chain
            is_vector = self.tokens[self.at + 1].kind in ("(", "[", "matrix")
            sign = self.tokens[self.at]
            return is_vector or (factor.text == self.head and not (sign.gap or sign.is_math))
        return bool(gap) and not factors[1:] and is_plain_number(factors[0])

    def _is_apart(self, factors: list[Node], factor: Node) -> bool:
        """Return whether what follows a space is a remark or a new statement, and no factor."""
        following, last = self.tokens[self.at].kind, factors[-1]
        inner = factor.parts[0] if factor.kind == "group" else OPAQUE
        is_size = last.kind == "array" and inner.text == " *" and is_constant(inner)  # as (3×2)
        if is_size or (is_plain_number(inner) and inner.kind != "sum"):
            return following not in (*SIGNS, "*", "/", "relation", *FACTOR_STARTS)
        if last.kind == "name" and not self.head and not factors[1:] and factor.kind == "array":
            return is_constant(factor) and following not in (*SIGNS, "relation")  # a label
        if factor.kind == "name" and following == "relation" and self.head:
            is_point = last.kind == "array" and len(last.parts) == 1
            return is_constant(last) and (factor.text == self.head or is_point)
        are_rows = factor.kind == last.kind == "array" and len(factor.parts) == len(last.parts) == 1
        return are_rows and factor.text == last.text  # a list of points

    def _power(self) -> Node:
        node = self._atom()
        for _ in range(limits.NESTING):
            token = self.tokens[self.at]
            if token.kind == "subscript" or self._is_index_after_a_prime(node, token):
                node = _subscripted(node, token.text)
            elif token.kind == "superscript":
                node = _raised(node, _superscript(token.text))
            elif token.kind == "%":
                node = Node("percent", "", (node,))
            elif token.kind == "'" and not token.gap:
                node = Node("transposed", "'", (node,))
            elif self._is_pseudoinverse(node, token):
                self._with_plus.add(node.text)
                node = node._replace(text=node.text + "plus")
            elif token.kind == "^":
                node = self._exponent(node)
                continue
            elif self._is_transposing(node, token):
                self.at += token.kind == "."
                node = Node("transposed", "T", (node,))
            elif not (token.kind == "*" and node.kind == "name" and self._is_star()):
                return node
            self.at += 1
        raise NoExpressionError

    def _is_index_after_a_prime(self, node: Node, token: Token) -> bool:
        """Return whether the token is the 1 of y'1."""
        is_primed = node.kind == "transposed" and node.text == "'" and node.parts[0].kind == "name"
        return is_primed and token.text.isdecimal() and not (token.gap or token.is_math)

    def _is_pseudoinverse(self, node: Node, token: Token) -> bool:
        """Return whether the token is the sign of A+, which A+A has only after a plain A+ =."""
        if token.kind not in "+†" or token.gap or node.kind != "name" or not node.text[0].isupper():
            return False
        if token.kind == "†":
            return True
        following = self.tokens[self.at + 1]
        is_sum = following.kind in FACTOR_STARTS
        return not is_sum or (node.text in self._with_plus and not (following.gap or token.is_math))

    def _is_transposing(self, node: Node, token: Token) -> bool:
        """Return whether the token is the T of (1, 2)T, or the dot of X.T."""
        if token.kind == ".":
            following = self.tokens[self.at + 1]
            return following[:2] == ("name", "T") and not following.gap
        return token.text == "T" and not token.gap and node.kind in ("array", "group")

    def _is_star(self) -> bool:
        """Return whether the asterisk is part of a name, as in w*."""
        following = self.tokens[self.at + 1]
        return not self.tokens[self.at].gap and following.kind not in (*FACTOR_STARTS, *SIGNS)

    def _exponent(self, base: Node) -> Node:
        self.at += 1
        kinds = [token.kind for token in self.tokens[self.at : self.at + 3]]
        for mark in "*'+†" if base.kind == "name" else "*'":
            if kinds[0] == mark or kinds == ["{", mark, "}"]:
                self.at += 1 if kinds[0] == mark else 3
                if mark in "+†":
                    return base._replace(text=base.text + "plus")
                is_factor = self.tokens[self.at].kind == "name" and base.text[:1].isupper()
                if mark == "*":  # which marks the best w, but in A*A is the adjoint
                    return Node("transposed", "T", (base,)) if is_factor else base
                return Node("transposed", "'", (base,))
        sign = kinds[0] if kinds[0] in SIGNS else ""
        self.at += bool(sign)
        is_braced = self.tokens[self.at].kind == "{"
        exponent = self._argument(is_one_digit=self.tokens[self.at].is_math and not sign)
        if exponent.kind == "group" and not is_braced and base.kind != "name":
            exponent = exponent.parts[0]
        return _raised(base, Node("sum", sign, (exponent,)) if sign else exponent)

    def _argument(self, is_one_digit: bool = True) -> Node:
        r"""Return a braced group or one symbol: \frac12 is a half, and X^TX is XᵀX."""
        token = self.tokens[self.at]
        is_divisible = token.kind == "name" and token.text[0] in "TtH"
        if token.text[1:] and (is_divisible or (is_one_digit and token.text.isdigit())):
            # The rest takes the token's place, so it stays split if this attempt is undone.
            self.tokens[self.at] = token._replace(text=token.text[1:], gap=0)
            self.tokens.insert(self.at, token._replace(text=token.text[0]))
        return self._atom()

    def _atom(self) -> Node:
        token = self.tokens[self.at]
        kind = token.kind
        if kind == "name" and token.text in _PROBABILITIES and (node := self._conditional()):
            return node
        if kind == "number" or kind == "name":
            self.at += 1
            return Node("number" if kind == "number" else "name", token.text)
        if kind == "parameter":
            self.at += 1
            return Node("parameter", token.text)
        if kind not in FACTOR_STARTS or self._depth == limits.NESTING or self.at in self._failed:
            raise NoExpressionError
        start, outer = self.at, self._spaces_separate
        self.at, self._depth = self.at + 1, self._depth + 1
        try:
            node = self._structure(token)
        except NoExpressionError:
            self._failed.add(start)
            raise
        self._depth, self._spaces_separate = self._depth - 1, outer
        return node

    def _conditional(self) -> Node | None:
        """Take P(ω₂ | x). Its events may be words or equations, so they are only names."""
        letter, opener, *rest = self.tokens[self.at : self.at + _LONGEST_CONDITIONAL]
        depths = accumulate((token.kind == "(") - (token.kind == ")") for token in rest)
        length = next((at for at, depth in enumerate(depths) if depth < 0), 0)
        bars = [at for at, token in enumerate(rest[:length]) if token.text == "|"]
        if opener.kind != "(" or len(bars) != 1 or not 0 < bars[0] < length - 1:
            return None
        self.at += length + 3
        events = rest[: bars[0]], rest[bars[0] + 1 : length]
        return Node("conditional", letter.text, tuple(map(_event, events)))

    def _structure(self, token: Token) -> Node:
        match token.kind:
            case "fraction":
                return Node("fraction", "", tuple(Node("number", n) for n in token.text.split("⁄")))
            case "∞":
                return Node("number", "∞")
            case "√":
                return Node("root", "", (_ungrouped(self._atom()),))
            case r"\sqrt":
                if self.tokens[self.at].kind != "[":
                    return Node("root", "", (self._argument(),))
                self._atom()  # the degree
                self._argument()
                return OPAQUE
            case r"\frac":
                return Node("fraction", "", (self._argument(), self._argument()))
            case r"\binom":
                return Node("array", "(", tuple(Node("row", "", (self._argument(),)) for _ in "ab"))
            case "function":
                is_bracketed = self.tokens[self.at].kind in _CLOSERS
                argument = self._atom() if is_bracketed else self._power()
                if token.text == "array":
                    return _ungrouped(argument)
                return Node("call", token.text, (argument,))
            case "∑":
                self.at += self.tokens[self.at].kind == "subscript"
                if self.tokens[self.at].kind == "^":
                    self._exponent(OPAQUE)
                return Node("opaque", "∑", (self._product(),))
            case "|" | "‖":
                self._spaces_separate = False
                self._bars.append(token.kind)
                inner = self._sum()
                self._close(self._bars.pop())
                return Node("bars", token.kind, (inner,))
        return self._brackets(token)

    def _brackets(self, opener: Token) -> Node:
        start, closer = self.at, _CLOSERS[opener.kind]
        self._spaces_separate = opener.kind == "["
        rows, has_commas = self._rows(closer)
        is_spaced = not has_commas and any(row[1:] for row in rows)
        if opener.kind == "(" and is_spaced and self._depth < 3:
            self.at, self._spaces_separate = start, True
            rows, _ = self._rows(closer)
        pieces = [entry for row in rows for entry in row]
        if pieces[1:] and all(x.kind == "array" and not (x.text or x.parts[1:]) for x in pieces):
            rows = [[entry for x in pieces for entry in x.parts[0].parts]]  # a row that was wrapped
        if len(rows) == len(rows[0]) == 1 and opener.text != "|":
            inner = rows[0][0]
            is_wrapped = opener.kind == "{" or (inner.kind == "array" and inner.text != ",")
            return inner if is_wrapped else Node("group", opener.text, (inner,))
        bracket = "," if has_commas and opener.kind in "({" and not rows[1:] else opener.text
        array = Node("array", bracket, tuple(Node("row", "", tuple(row)) for row in rows))
        if opener.kind == "⟨" and not all(map(is_plain_number, rows[0])):
            return Node("opaque", "⟨", (array,))
        return Node("bars", "|", (array._replace(text="["),)) if opener.text == "|" else array

    def _rows(self, closer: str) -> tuple[list[list[Node]], bool]:
        """Return the entries up to the closing bracket, and whether commas separate them."""
        rows: list[list[Node]] = [[]]
        is_nested = self.tokens[self.at - 2].kind in ("[", ",", "newline") and closer == "]"
        has_commas, last = False, "break"
        while (token := self.tokens[self.at]).kind != closer:
            is_mark = token.kind in (",", "cell") or token.kind in _ROW_ENDS
            # An empty cell is a zero.
            if token.text != "|" and "cell" in (last, token.kind) and closer == "/matrix":
                rows[-1] += [_ZERO] * (is_mark and last in ("cell", "break"))
            if token.kind in _ROW_ENDS:
                wraps = token.kind == "newline" and (last == "," or (is_nested and self._depth > 1))
                rows += [[]] * (not wraps)
            elif not is_mark and not self._is_ignored(token):
                rows[-1].append(self._sum())
                last = "entry"
                continue
            has_commas |= token.kind == ","
            self.at, last = self.at + 1, token.kind
        rows[-1] += [_ZERO] * (last == "cell")
        self.at += 1
        if not any(rows):
            raise NoExpressionError
        return [row for row in rows if row], has_commas

    def _is_ignored(self, token: Token) -> bool:
        """Return whether it is the bar in [A | I], or the point in NumPy's 2."""
        last = self.tokens[self.at - 1].kind
        return last == "number" and (token.kind == "|" or (token.kind == "." and not token.gap))

    def _close(self, kind: str) -> None:
        if self.tokens[self.at].kind != kind:
            raise NoExpressionError
        self.at += 1


def _event(tokens: list[Token]) -> Node:
    *stem, last = tokens
    if stem and last.kind == "subscript":
        return _event(stem)._replace(subscript=last.text)
    return Node("name", "".join(token.text for token in tokens))


def _ungrouped(node: Node) -> Node:
    return node.parts[0] if node.kind == "group" else node


def _subscripted(node: Node, subscript: str) -> Node:
    if node.kind == "name":
        return node._replace(subscript=node.subscript + subscript)
    if node.kind in ("power", "transposed") and node.parts[0].kind == "name":
        return node._replace(parts=(_subscripted(node.parts[0], subscript), *node.parts[1:]))
    if node.text == "‖":
        return node._replace(subscript=subscript)
    # A matrix may carry its size, but (AB)₁₂ is one entry.
    return node if is_constant(node) else Node("opaque", "", (node,))


def _superscript(text: str) -> Node:
    if text[0] == "(":
        return Node("group", "(", (_superscript(text.strip("()") or "i"),))
    if text[0] == "-" and text[1:].isdigit():
        return Node("sum", "-", (Node("number", text[1:]),))
    return Node("number" if text.isdigit() else "name", text)


def _raised(base: Node, exponent: Node) -> Node:
    if exponent.kind == "name" and exponent.text in ("T", "t", "H"):
        return Node("transposed", "T", (base,))
    inner = _ungrouped(exponent)
    if base.kind == "name" and exponent.kind == "group" and inner.kind in ("number", "name"):
        return _subscripted(base, inner.text)  # x⁽¹⁾ is the first sample
    return Node("power", "", (base, inner))
