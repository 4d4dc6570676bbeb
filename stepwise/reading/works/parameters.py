"""The parameters in a work, and the conditions on them under which each statement is made."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from stepwise.core import limits
from stepwise.core.work import Deduction, Statement
from stepwise.numbers.parameters.regions import Assumption, Region
from stepwise.reading.problems.assumptions import read_conditions
from stepwise.syntax.trees.nodes import Node, has_parameter, is_constant, spelling
from stepwise.syntax.trees.scanner import Token

_BOUNDS = ("<", ">", "≤", "≥", "≠")
_UNKNOWNS = ("lambda", "x", "y", "z")
_LONGEST_RUN = 3  # of letters, as in pqx


def with_parameters(tokens: Sequence[Token], names: Sequence[str]) -> list[Token]:
    """Return the tokens with each parameter as one of its own kind, also in a run such as ax."""
    found: list[Token] = []
    for token in tokens:
        last = found[-1] if found else token
        is_subscript = token.kind == "subscript" and last.kind in ("name", "parameter")
        if is_subscript and last.text + token.text in names:
            found[-1] = last._replace(kind="parameter", text=last.text + token.text)
        elif token.kind == ")" and [each.text for each in found[-2:]] == ["(", "lambda"]:
            found[-3:] = [*map(_as_name, found[-3:]), token]  # as in p(λ)
        elif is_subscript:
            found[-1:] = [_as_name(last), token]  # a₁ is a vector, whatever a is
        else:
            found += _pieces(token, names) if token.kind == "name" else [token]
    return found


def _as_name(token: Token) -> Token:
    return token._replace(kind="name") if token.kind == "parameter" else token


def _pieces(token: Token, names: Sequence[str]) -> list[Token]:
    letters = [token.text] if token.text in names else list(token.text)
    if len(letters) > _LONGEST_RUN or letters[0] not in names:
        return [token]
    return [
        token._replace(kind="parameter" if x in names else "name", text=x, gap=token.gap * (not at))
        for at, x in enumerate(letters)
    ]


def with_abbreviations(statements: Sequence[Statement]) -> Iterator[Statement]:
    """Yield the statements with each letter that abbreviates a root or a discriminant defined."""
    defined: dict[Node, Node] = {}

    def placed(node: Node) -> Node:
        if node in defined:
            return Node("parameter", node.text, (defined[node],))
        return node._replace(parts=tuple(map(placed, node.parts)))

    for statement in statements:
        letter, value = statement.sides[0].node, statement.sides[-1].node
        is_letter = letter.kind == "name" and not letter.subscript and letter.text not in _UNKNOWNS
        is_formula = is_constant(value) and has_parameter(value)
        if is_letter and is_formula and (value.kind == "root" or letter.text == "Delta"):
            defined[letter] = value
        elif defined:
            sides = (side._replace(node=placed(side.node)) for side in statement.sides)
            statement = statement._replace(sides=tuple(sides))
        yield statement


def under_conditions(statements: Sequence[Statement], region: Region) -> list[Statement]:
    """Return the statements that are no conditions, each with the conditions that govern it.

    A condition holds from there on, until another contradicts it. Only in a sentence that ends
    with one, as "λ₁ = 1 + ρ if ρ > 0" does, each governs what stands before it.
    """
    found: list[Statement] = []
    standing: tuple[Assumption, ...] = ()
    for _, group in groupby(_asserted(statements), key=attrgetter("sentence")):
        sentence = list(group)
        first = next((each for each in sentence if each.sides[1:]), sentence[0])
        is_trailing = _is_condition(sentence[-1]) and not _is_condition(first)
        governed, conditions = [], standing
        for statement in sentence[::-1] if is_trailing else sentence:
            if _is_condition(statement):
                conditions = _joined(conditions, statement, region)
            else:
                governed.append(statement._replace(conditions=conditions))
        found += governed[::-1] if is_trailing else governed
        standing = standing if is_trailing else conditions
    return found


def deductions(statements: Sequence[Statement], region: Region) -> Iterator[Deduction]:
    """Yield each bound that an arrow draws from the one before it, unless it is one of several."""
    for premise, bound, following in zip(
        statements, statements[1:], [*statements[2:], None], strict=False
    ):
        is_drawn = bound.sides[0].relation == "⇒" and bound.sentence == premise.sentence
        is_alone = not (premise.is_listed or (following and following.is_listed))
        if is_drawn and is_alone and _is_condition(premise) and _is_condition(bound):
            known, drawn = (_joined((), each, region) for each in (premise, bound))
            if known and drawn:
                yield Deduction(known, drawn, bound)


def _asserted(statements: Sequence[Statement]) -> Iterator[Statement]:
    """Leave out a parameter that prose only mentions, and an equation that is solved for one."""
    for statement, following in zip(statements, [*statements[1:], None], strict=False):
        first, *others = statement.sides
        is_in_a_list = statement.is_listed or bool(following and following.is_listed)
        if first.node.kind == "parameter" and not (others or first.relation or is_in_a_list):
            continue
        is_solved = following and following.row - statement.row <= 1 and _gives_a_value(following)
        is_equation = others and has_parameter(statement.sides[-2].node)
        if is_solved and is_equation and not _is_condition(statement):
            assert following
            if following.sentence == statement.sentence or not has_parameter(others[-1].node):
                statement = statement._replace(sides=statement.sides[:-1])
        yield statement


def _gives_a_value(statement: Statement) -> bool:
    nodes = [side.node for side in statement.sides]
    is_parameter = nodes[0].kind == "parameter" and not nodes[0].parts
    return is_parameter and bool(nodes[1:]) and not has_parameter(nodes[1])


def _is_condition(statement: Statement) -> bool:
    nodes = [side.node for side in statement.sides]
    is_bound = bool(nodes[1:]) and all(side.relation in _BOUNDS for side in statement.sides[1:])
    is_about_parameters = all(map(is_constant, nodes)) and any(map(has_parameter, nodes))
    return is_about_parameters and (is_bound or _gives_a_value(statement))


def _joined(
    earlier: Sequence[Assumption], condition: Statement, region: Region
) -> tuple[Assumption, ...]:
    """Return a condition with those before it that leave room for it."""
    sides = condition.sides if condition.sides[1].relation in _BOUNDS else condition.sides[:2]
    links = (f"{side.relation.replace('≈', '=')} {spelling(side.node)}" for side in sides[1:])
    text = " ".join([spelling(sides[0].node), *links]).replace("root(", "sqrt(")
    try:
        kept = read_conditions(text, region.names)
    except ValueError:
        return ()
    for each in reversed(earlier[-limits.ASSUMPTIONS :]):
        if each not in kept and region.narrowed([each, *kept]):
            kept.insert(0, each)
    return tuple(kept)
