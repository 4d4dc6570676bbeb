"""Goes through a work's statements in order, giving names their values and checking links."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise, product, takewhile

from stepwise.checking.working.chains import Cells, Certainty, Chain, cells_of, flat
from stepwise.checking.working.equations import ZERO_SIDE, read_equation, read_rows
from stepwise.checking.working.habits import RoundingHabit
from stepwise.checking.working.links import Link, mismatch
from stepwise.checking.working.symbols import Symbols, UsualMeanings
from stepwise.checking.working.systems import Elimination
from stepwise.core.work import Side, Slip, Statement
from stepwise.syntax.trees.evaluation import plain_readings, readings
from stepwise.syntax.trees.grids import Grid, Value, as_grid
from stepwise.syntax.trees.intervals import Interval, Terms
from stepwise.syntax.trees.nodes import (
    IDENTITY,
    Node,
    has_parameter,
    is_constant,
    is_plain_number,
    names_in,
    numbers_in,
)

EQUALITIES = ("=", "≈", "∝")
ORDERS = {"<": 1, "≤": 1, ">": -1, "≥": -1}


def checked_chains(statements: Sequence[Statement], usual: UsualMeanings) -> list[Chain]:
    walk = _Walk(usual)
    for statement in statements:
        walk.take(statement)
    walk.habit.charge_exception()
    return walk.chains


def is_name(node: Node) -> bool:
    """Return whether it only names a value, as x₁′, J(w) and s² do."""
    if node.kind == "product" and node.text == "  " and node.parts[0].kind == "name":
        arguments = node.parts[1].parts
        entries = arguments[0].parts if node.parts[1].text == "," else arguments
        is_call = node.parts[1].kind == "group" or node.parts[1].text == ","
        return is_call and all(x.kind == "name" or x.text.isdigit() for x in entries)
    if node.kind == "array" and node.text == ",":
        return all(entry.kind == "name" and entry.subscript for entry in _entries(node))
    if node.kind == "power" and node.parts[0].text in ("sigma", "s", "epsilon", "e", "D", "S"):
        return node.parts[1].text == "2"
    is_transposed = node.kind == "transposed" and node.parts[0].kind == "name"
    return is_transposed or node.kind in ("name", "conditional")


class _Walk:
    def __init__(self, usual: UsualMeanings) -> None:
        self.chains: list[Chain] = []
        self.habit = RoundingHabit()
        self._usual = usual
        self._symbols, self._order = Symbols(usual), usual.order
        self._polynomials: dict[Node, tuple[Interval, ...]] = {}
        self._substitutes: set[str] = set()  # the letters that are defined by λ
        self._elimination = Elimination(usual.order, usual.eigenvalues)

    def take(self, statement: Statement) -> None:
        sides = statement.sides
        cuts = [at for at, side in enumerate(sides) if at and side.relation not in EQUALITIES]
        chains = [
            Chain(statement, sides[start:end], len(self.chains) + count, line=sides[start].line)
            for count, (start, end) in enumerate(pairwise([0, *cuts, len(sides)]))
        ]
        self.chains += chains
        for chain in chains:
            if chain.sides[1:] or chain.sides[0].node.kind != "name" or chain is chains[0]:
                self._read(chain)
        for chain in chains[:1] if sides[-1].relation in "→←↔" else chains:
            self._elimination.follow(chain)
        for left, right in pairwise(chains):
            self._check_order(left, right)
        for left, middle, right in zip(chains, chains[1:], chains[2:], strict=False):
            if middle.sides[0].relation == right.sides[0].relation and not middle.values:
                self._check_order(left, right)  # as in 1 < λ < 2

    def _read(self, chain: Chain) -> None:
        nodes = [side.node for side in chain.sides]
        if not nodes[1:] and nodes[0].kind == "name":
            return
        chain.heads = tuple(takewhile(self._is_name, nodes[:-1]))
        numeric = [at for at, node in enumerate(nodes) if self._is_numeric(node)]
        if not chain.statement.is_comment:
            for at in range(max(len(chain.heads), 1), len(nodes)):
                self._check_link(chain, at)
        is_equation = self._read_unknowns(chain, nodes)
        if numeric and not is_equation:
            self._read_values(chain, nodes, numeric)
        elif chain.heads and not chain.equations:
            chain.earlier = _cells(self._readings(nodes[-1], substitutes=True))

    def _is_name(self, node: Node) -> bool:
        if is_name(node) or (not is_constant(node) and self._usual.names_a_result(node)):
            return True
        return node.kind in ("power", "product") and self._usual.names_a_matrix(node)

    @staticmethod
    def _is_numeric(node: Node) -> bool:
        names = names_in(node)
        return not names or (names <= set(IDENTITY) and node.kind in ("product", "fraction"))

    def _readings(self, node: Node, substitutes: bool) -> Sequence[Value]:
        self._symbols.substitutes = substitutes
        if is_plain_number(node) or (node.kind == "array" and is_constant(node)):
            return plain_readings(node)
        return list(readings(node, self._symbols))

    def _read_values(self, chain: Chain, nodes: list[Node], numeric: list[int]) -> None:
        chain.last, chain.line = numeric[-1], chain.sides[numeric[0]].line
        node = nodes[chain.last]
        values = plain_readings(node) if is_constant(node) else self._readings(node, False)
        is_determinant = numeric[1:] or any(n.kind in ("bars", "call") for n in nodes[: chain.last])
        if node.kind == "bars" and not is_determinant:
            values = values[::-1][:1]  # A = |…| draws a matrix
        if not (cells := _cells(values)):
            return
        chain.values = cells
        earlier = (
            _cells(self._readings(each, True)) for each in nodes[len(chain.heads) : chain.last]
        )
        chain.earlier = next(filter(None, earlier), ())
        if self._symbols.takes_as_exact(node):
            values = list(readings(node, self._symbols)) or values
        for each in nodes:
            is_other_name = each.kind == "transposed" and each.text == "T" and each in chain.heads
            if is_other_name:
                self._symbols.give(each.parts[0], as_grid(values[0]).T)
            elif not self._is_numeric(each) and (each in chain.heads or each is nodes[0]):
                self._symbols.give(each, values[0])

    def _read_unknowns(self, chain: Chain, nodes: list[Node]) -> bool:
        """Read a polynomial or the rows of a system, and return whether it is an equation."""
        if all(map(is_constant, nodes[len(chain.heads) :])):
            if nodes[1:] == [ZERO_SIDE] and nodes[0].kind == "name":
                read_rows(chain, plain_readings(nodes[0])[:1], self._order)
            return False
        if chain.heads and chain.is_verified and is_constant(nodes[-1]) and nodes[-1] != ZERO_SIDE:
            return False  # its letters have their values, as in ε = σ₂² = 9
        is_equation = read_equation(chain, list(map(self._with_unknowns, nodes)), self._order)
        if len(nodes) == 2 and "lambda" in names_in(nodes[0]) ^ names_in(nodes[1]):
            letters = (names_in(nodes[0]) | names_in(nodes[1])) - {"lambda"}
            self._substitutes |= letters if len(letters) == 1 and not chain.polynomial else set()
        chain.is_substituted = chain.unknown in self._substitutes
        calls = (head for head in chain.heads if chain.polynomial and head.kind == "product")
        self._polynomials.update((call.parts[0], chain.polynomial) for call in calls)
        return is_equation

    def _with_unknowns(self, node: Node) -> Value | None:
        """Return the side with its letters as unknowns, unless it has an eigenvalue or a matrix."""
        plain = plain_readings(node)
        names = names_in(node)
        if plain and not any(name[0].isupper() or name[:-1] == "lambda" for name in names):
            return plain[0]
        if node.kind in ("call", "bars") and node.parts[0].kind != "array":
            return None  # det(A - λI) states no polynomial
        found = next(iter(self._readings(node, False)), None)
        return plain[0] if plain and (node.kind == "name" or not found) else found

    def _check_link(self, chain: Chain, at: int) -> None:
        left, right = chain.sides[at - 1 : at + 1]
        nodes = left.node, right.node
        is_formula = _is_formula(left.node) and not self._usual.names_a_matrix(left.node)
        is_definition = at == len(chain.heads) and not is_formula
        is_label = at == 1 and all(map(is_plain_number, nodes))
        if (
            _is_shifted_product(left.node)
            and right.node.kind == "number"
            and right.node.text.strip("0.")
        ):
            chain.note(Slip("formula", right.line, (left, right)), Certainty.CERTAIN)
        is_general = not any(is_constant(node) or numbers_in(node) for node in nodes)
        if is_definition or is_label or is_general or (at == 1 and self._equates_lists(chain)):
            return
        substitutes = any(map(is_constant, nodes)) and ZERO_SIDE not in nodes
        self._symbols.suit(*nodes)
        lefts, rights = (self._readings(node, substitutes) for node in nodes)
        if tried := self._polynomial_at(left.node) if at == 1 else None:
            lefts = [tried, -tried]
        link = _link(chain, left, right, rights)
        if bool(lefts) != bool(rights) and any(map(_has_negative_radicand, nodes)):
            is_open = _is_open_ended(chain.statement, left, right) or chain.statement.is_doubted
            if not is_open and all(map(is_constant, nodes)):
                chain.note(Slip("link", right.line, (left, right)), Certainty.CERTAIN)
        if not lefts or not (strict := mismatch(lefts, rights, link._replace(is_strict=True))):
            return
        if not strict.entries:
            chain.is_verified = True
            if _rounds(left, right):
                self.habit.count_precise_link()
            return
        is_tried = tried and right.node != ZERO_SIDE
        certainty = Certainty.CERTAIN if is_tried else self._certainty(chain, nodes, rights[0])
        if _is_open_ended(chain.statement, left, right):
            certainty = Certainty.SUSPECT
        if chain.statement.is_doubted:
            certainty = min(certainty, Certainty.LIKELY)
        slip = Slip("link", right.line, (left, right), strict.entries, strict.mended)
        found = mismatch(lefts, rights, link) or strict
        if found.is_near:
            self.habit.count_loose_link(chain, slip, certainty)
        if found.entries:
            slip = slip._replace(entries=found.entries, mended=found.mended)
            chain.note(slip, Certainty.SUSPECT if found.is_near else certainty)
        else:
            chain.is_verified = True

    def _equates_lists(self, chain: Chain) -> bool:
        """Return whether its sign stands between two lists, as in √2, √3 = 1.41, 1.73."""
        first = chain
        while (
            first.statement.is_listed and first.place and not self.chains[first.place - 1].sides[1:]
        ):
            first = self.chains[first.place - 1]
        if first is chain or not first.is_number or not is_constant(chain.sides[1].node):
            return False
        found = mismatch(first.entries, plain_readings(chain.sides[1].node), Link())
        return bool(found and not found.entries)

    def _polynomial_at(self, node: Node) -> Interval | None:
        """Return the value of p(2), where p is the name of a polynomial that the work has given."""
        if node.kind != "product" or node.text != "  " or not is_constant(node.parts[1]):
            return None
        coefficients, points = self._polynomials.get(node.parts[0]), plain_readings(node.parts[1])
        if not coefficients or not points or not isinstance(point := points[0], Interval):
            return None
        return reduce(lambda value, coefficient: value * point + coefficient, coefficients)

    def _certainty(self, chain: Chain, nodes: tuple[Node, Node], value: Value) -> Certainty:
        """Return how sure it is that a link's names mean what they were taken to."""
        unknowns = {n for x in as_grid(value).entries if isinstance(x, Terms) for n in x.unknowns}
        known = [_without(node, unknowns) if unknowns else node for node in nodes]
        certainties = list(map(self._symbols.certainty_of, known))
        if min(certainties) is not Certainty.LIKELY or not isinstance(value, Grid):
            return min(certainties)
        # Arithmetic on one name, or on a whole matrix, leaves no room for another meaning.
        is_derived = bool(chain.heads) and len(names_in(nodes[0])) == 1
        doubted = (
            n for n, each in zip(known, certainties, strict=True) if each < Certainty.CERTAIN
        )
        is_arithmetic = not value.is_vector and all(map(numbers_in, doubted))
        return Certainty.CERTAIN if is_derived or is_arithmetic else Certainty.LIKELY

    def _check_order(self, left: Chain, right: Chain) -> None:
        first, second = left.sides[-1], right.sides[0]
        sign, statement = ORDERS.get(second.relation), left.statement
        if not sign or not is_constant(first.node) or not is_constant(second.node):
            return
        if has_parameter(first.node) or has_parameter(second.node):
            return  # it may be an inequality that is to be solved
        pairs = product(map(flat, left.values), map(flat, _cells(plain_readings(second.node))))
        gaps = [sign * (a[0].middle - b[0].middle) for a, b in pairs if len(a) == len(b) == 1]
        # Beside a percentage, a plain number may be one too.
        is_mixed = (first.node.kind == "percent") != (second.node.kind == "percent")
        is_asserted = not (
            statement.is_comment or statement.has_loose_start or statement.is_doubted
        )
        if any(gap <= 0 for gap in (gaps if is_mixed else gaps[:1])):
            right.is_verified = True
        elif gaps and is_asserted:
            right.note(Slip("order", second.line, (first, second)), Certainty.CERTAIN)


def _cells(values: Sequence[Value]) -> tuple[Cells, ...]:
    return tuple(filter(None, map(cells_of, values)))


def _has_negative_radicand(node: Node) -> bool:
    radicands = plain_readings(node.parts[0]) if node.kind == "root" else ()
    is_negative = (
        isinstance(x, Interval) and x.middle < 0 and not x.may_be_zero for x in radicands
    )
    return (bool(radicands) and all(is_negative)) or any(map(_has_negative_radicand, node.parts))


def _rounds(left: Side, right: Side) -> bool:
    """Return whether a link ends in decimals that its left side does not have."""
    decimals = {number for number in numbers_in(right.node) if "." in number.text}
    return bool(decimals) and not decimals <= set(numbers_in(left.node))


def _is_formula(name: Node) -> bool:
    """Return whether a name may also be a formula, as Av, A(1, 1) and Σ⁺ are."""
    is_joined = name.kind == "name" and name.text[:1] == "A" and len(name.text) == 2
    return is_joined or name.text == "Sigmaplus" or (name.kind == "product" and is_name(name))


def _is_shifted_product(node: Node) -> bool:
    """Return whether it is (A - λI)v, a vector, which can equal no number but 0."""
    if node.kind != "product" or [part.kind for part in node.parts] != ["group", "name"]:
        return False
    return not set(IDENTITY).isdisjoint(names_in(node.parts[0]))


def _is_open_ended(statement: Statement, left: Side, right: Side) -> bool:
    """Return whether a link may be part of something unread, or an equation still to be solved."""
    nodes = left.node, right.node
    return (
        (statement.has_loose_start and left is statement.sides[0])
        or (statement.has_loose_end and right is statement.sides[-1])
        or (ZERO_SIDE in nodes and not all(map(is_constant, nodes)))
    )


def _link(chain: Chain, left: Side, right: Side, rights: Sequence[Value]) -> Link:
    nodes = left.node, right.node
    names = names_in(left.node) | names_in(right.node)
    value = rights[0] if rights else None
    if isinstance(value, Terms):
        is_equation = chain.sides[-1].node == ZERO_SIDE
        is_determinant = left.node.kind in ("call", "bars") and left.node.parts[0].kind != "array"
        return Link(right.relation == "≈", is_equation, is_determinant)
    is_vector = isinstance(value, Grid) and value.is_vector
    is_copy = len(names) == 1 and bool(chain.heads)  # as e₁ = v₁/‖v₁‖ is, which fixes the length
    is_direction = is_vector and ((bool(names) and not is_copy) or all(map(_is_bare_vector, nodes)))
    is_system = not chain.heads and any(name[-1] in IDENTITY for name in names)
    may_be_scaled = is_direction or is_system or right.relation == "∝"
    return Link(right.relation == "≈", may_be_scaled, is_system or (is_vector and bool(names)))


def _is_bare_vector(node: Node) -> bool:
    node = node.parts[0] if node.kind == "transposed" else node
    return node.kind == "array" and all(map(is_plain_number, _entries(node)))


def _entries(array: Node) -> Iterator[Node]:
    return (entry for row in array.parts for entry in row.parts)


def _without(node: Node, unknowns: set[str]) -> Node:
    """Return the formula with a number in place of each unknown."""
    if node.kind == "name":
        letters = node.text + node.subscript
        rest = next((letters[len(u) :] for u in unknowns if letters.startswith(u)), None)
        return node if rest is None else Node("name", rest) if rest else ZERO_SIDE
    return node._replace(parts=tuple(_without(part, unknowns) for part in node.parts))
