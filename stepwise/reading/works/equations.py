"""A line as statements, each with what it names and the sides of its chain of equations."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stepwise.core.registry import RESULTS
from stepwise.reading.names import (
    LONGEST_NAME,
    Meaning,
    Scope,
    Target,
    meanings,
    spelled,
    targets_of,
)
from stepwise.reading.works.answers import is_one_number
from stepwise.reading.works.lines import RELATION, ROUGHLY, is_value, masked
from stepwise.reading.works.polynomials import UNKNOWN

_LINKS = (
    r"(?:and|or|so|then|thus|hence|therefore|for|with|when|where|gives)\b"
    r"|所以|因此|解得|[故得当當则則和或∴]"
)
_OPENING = re.compile(rf"(?i)(?:(?:{_LINKS})[\s,]*)*")
_SEPARATOR = re.compile(
    r"(?:(?<!\\)[,;]|[\n。⇒→⟹≥≤&]|[-=]?>=?|<=?|\.\s|\\\\|\\(?:q?quad|Rightarrow|implies|to|geq?)\b"
    rf"|\\text\{{\0*\}}(?=\s)|(?<![a-zA-Z]){_LINKS})[\s,]*"
)
_GAP = re.compile(r"(?:(?<=[\d)\]}%ᵀT'])|(?<=[a-z]{3}))\s+")
_GLUE = re.compile(r"(?<=[\d)\]%])\s*(?=[^\W\d_ᵀT²³]|\\(?:lambda|mu|sigma))(?![eE][-+]\d|sqrt)")
_WORDS = re.compile(r"(?!sum\b)(?:[A-Z]?[a-z]{3,}|[一-鿿]+)(?:\s[\w\s]*)?")
_SEVERAL = re.compile(r"[\d)][,;&\s]+[-+]?[\d.√]")
_ROUGHLY = re.compile(ROUGHLY)
_LONE_TILDE = re.compile("~")


class Side(NamedTuple):
    text: str
    relation: str = ""  # the sign before it


class Statement(NamedTuple):
    name: str  # as written
    targets: Meaning  # none, if the name is not understood
    alike: Meaning  # others that are said to be equal, as in λ1 = λ2 = 1
    sides: tuple[Side, ...]  # after the name; none in prose

    def is_rough(self, side: int) -> bool:
        return any(_ROUGHLY.match(relation) for _, relation in self.sides[: side + 1])

    def ending_in(self, text: str) -> "Statement":
        return self._replace(sides=(*self.sides[:-1], self.sides[-1]._replace(text=text)))


def statements_of(content: str, scope: Scope) -> Iterator[Statement]:
    first, *sides = _sides(content)
    chain = [first]
    for position, side in enumerate(sides, start=1):
        if side.relation == ":" and len(chain) > 1 and position < len(sides):
            yield _statement(chain, scope)
            chain = []
        cut = _cut(side.text, chain, scope) if chain and position < len(sides) else None
        if cut:
            yield _statement([*chain, side._replace(text=side.text[: cut[0]].strip())], scope)
            chain = [Side(side.text[cut[1] :])]
        else:
            chain.append(side)
    yield _statement(chain, scope)


def _sides(content: str) -> list[Side]:
    outside = masked(content)
    relations = list(RELATION.finditer(outside)) or list(_LONE_TILDE.finditer(outside))
    sides, start, sign = [], 0, ""
    for relation in relations:
        sides.append(Side(content[start : relation.start()].strip(), sign))
        start, sign = relation.end(), "≈" if relation[0] == "~" else relation[0]
    return [*sides, Side(content[start:].strip(), sign)]


def _cut(text: str, chain: list[Side], scope: Scope) -> tuple[int, int] | None:
    """Return where a value ends and the next statement starts, as in λ1 = 2, λ2 = 0.4."""
    if meanings(_bare(text), scope):
        return None
    outside = masked(text)
    for separator in _SEPARATOR.finditer(outside, max(len(text) - LONGEST_NAME, 0)):
        rest = text[separator.end() :]
        following = _SEPARATOR.search(outside, separator.end())
        if meanings(_bare(rest), scope) or not (following or is_value(rest)):
            return len(text[: separator.start()].rstrip()), separator.end()
    head = [target for side in chain[:2] for target in targets_of(_bare(side.text), scope)]
    for gap in _GAP.finditer(outside, max(len(text) - LONGEST_NAME, 0)):
        value, rest = text[: gap.start()], text[gap.end() :]
        named = targets_of(rest, scope)
        if named and value[-1].islower():
            return gap.span()
        is_apart = len(gap[0]) > 1 and (named or (rest.isalpha() and rest.islower()))
        if (is_apart or (named and not _may_be_factor(named[0], head))) and is_value(value):
            return gap.span()
    value, rest = _value_and_rest(text)
    named = targets_of(rest, scope)
    # λ1 = 2λ2 = 4 may be meant as it stands, but hardly λ1 = 8.73λ2 = 6.6.
    if named and not _may_be_factor(named[0], head) and re.search(r"\.\d|[)\]%]$", value):
        return len(value), len(text) - len(rest)
    return None


def _value_and_rest(text: str) -> tuple[str, str]:
    """Split a side into a whole value and the name or word that follows it, if any."""
    glue = _GLUE.search(masked(text))
    if glue and is_value(text[: glue.start()]):
        return text[: glue.start()], text[glue.end() :]
    return text, ""


def run_on_side(statement: Statement, scope: Scope) -> str | None:
    """Return a side that runs into another statement, as in λ1 = 2 trace = 2.4, or None."""
    head = statement.targets[0]
    if head.key in ("characteristic_polynomial", "new_class"):
        return None
    for text, _ in statement.sides[:-1]:
        value, rest = _value_and_rest(text)
        if named := targets_of(rest, scope):
            fits = is_one_number(named[0]) or not is_one_number(head)
            is_formula = fits and _may_be_factor(named[0], [head])
        else:
            is_term = "/" in value or re.search(r"[-+*/^²ᵀ]", rest) or not is_one_number(head)
            is_formula = not rest or (bool(is_term) and not _WORDS.fullmatch(rest))
        if not is_formula:
            return text
    return None


def _may_be_factor(target: Target, head: list[Target]) -> bool:
    """Return whether `target` can be a factor in a formula for `head`, as v1 can for e1."""
    if not head:
        return True
    if target.key == head[0].key:
        return not target.is_part and RESULTS[target.key].shape == "matrix"
    order = list(RESULTS)
    return order.index(target.key) < order.index(head[0].key)


def _bare(name: str) -> str:
    opening = _OPENING.match(name)
    return name[opening.end() :] if opening else name


def _statement(chain: list[Side], scope: Scope) -> Statement:
    names = [_bare(side.text) for side in chain[:-1]] or [chain[0].text]
    if scope.members and spelled(names[0]) == "y0" and _SEVERAL.search(chain[-1].text):
        names[0] = "Y0"  # the scores of class 0, and no threshold
    found = [targets_of(name, scope) for name in names]
    if len(chain) > 2 and chain[1].relation == ":":
        # A caption gives way to the name after it, unless the caption says which item is meant.
        is_exact = found[0] and found[0][0].is_part and not (found[1] and found[1][0].is_part)
        together = targets_of(f"{names[0]} {names[1]}", scope)
        if together or (meanings(names[1], scope) and not is_exact) or not found[0]:
            names[1] = f"{names[0]} {names[1]}" if together else names[1]
            names, found, chain = names[1:], [together or found[1], *found[2:]], chain[1:]
    named = [targets for targets in found if targets]
    if not named or len(chain) == 1:
        return _nameless(names[0], chain, scope)
    parts = [each for each in named if each[0].key == named[0][0].key and each[0].is_part]
    targets = (parts or named)[0]
    alike = dict.fromkeys(each[0] for each in parts if len(each) == len(targets) == 1)
    return Statement(names[0], targets, tuple(alike)[1:], tuple(chain[1:]))


def _nameless(name: str, chain: list[Side], scope: Scope) -> Statement:
    """Return a statement with no known name. λ² - 37λ + 201 = 0 is read as the polynomial."""
    left = _bare(chain[0].text)
    is_polynomial = UNKNOWN.search(left) and is_value(UNKNOWN.sub("", left))
    is_zero = re.fullmatch(r"0[.,;。]*(?:\s+\([^\W\d].*\))?", chain[-1].text)
    if is_polynomial and is_zero and re.search(r"[-+^²³]", left):
        return Statement("p", targets_of("p", scope), (), (Side(left), *chain[1:]))
    return Statement(name, (), (), tuple(chain[1:]))
