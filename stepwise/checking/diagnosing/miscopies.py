"""Finds the one miscopied number in a value that is right in all else.

The rest of the value agrees in too many digits for chance. So it shows what was meant even where
the change is too small to move a rounded result, or where a later line has the right value.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction

from stepwise.checking.diagnosing.faults import compared_entries
from stepwise.checking.identifying.mentions import Mention
from stepwise.checking.working.chains import Certainty, Chain, cells_of, flat
from stepwise.core.work import Finding, Side, Slip
from stepwise.syntax.trees.evaluation import Meanings, readings
from stepwise.syntax.trees.intervals import Interval, literal
from stepwise.syntax.trees.nodes import Node, is_constant, numbers_in

_TELLING_DIGITS = 3
_TELLING_DENOMINATOR = 200
_TELLING_ENTRIES = 6
_MOST_NUMBERS = 60
_SECANT_STEPS = 6

Expected = Mapping[int, float]  # by the place of each entry


def note_miscopies(finding: Finding, mention: Mention) -> None:
    """Note a slip on each chain of a finding that has a miscopied number."""
    # A rounded result that is correct has been compared, but not the exact form before it.
    is_settled = finding.verdict == "correct"
    sides = {c: c.worked_sides[len(c.heads) : -1 if is_settled else None] for c in mention.chains}
    is_component = bool(mention.owners[0].unknown and mention.owners[0].values)
    if not (is_component or any(is_constant(x.node) for each in sides.values() for x in each)):
        return
    expected: defaultdict[Chain, dict[int, float]] = defaultdict(dict)
    for (entry, right, chain, place), _ in compared_entries(finding, mention):
        if entry in chain.entries[place : place + 1]:  # and not in another reading, as of ±
            expected[chain][place] = right
    for chain, values in expected.items():
        if is_settled and _places_off(chain.entries, values):
            continue  # it passes only roughly, and may be something else
        if chain.is_verified and not (chain.heads or is_constant(chain.sides[0].node)):
            continue  # it is the right value of a formula such as Av, whatever it resembles
        slips = (
            _miscopied_coefficients(chain, values)
            if is_component
            else (_miscopy_in(side, len(chain.entries), values) for side in sides[chain])
        )
        if chain.certainty < Certainty.CERTAIN and (slip := next(filter(None, slips), None)):
            chain.slip, chain.certainty = slip, Certainty.CERTAIN


def _miscopy_in(side: Side, size: int, expected: Expected) -> Slip | None:
    """Return the slip of a side that one other number would give exactly the expected value."""
    node = side.node
    if not is_constant(node) or len(numbers_in(node)) > _MOST_NUMBERS:
        return None
    entries = _entries(node)
    if len(entries) != size or not (off := _places_off(entries, expected)):
        return None
    for path, number in _numbers(node):
        for digits in _replacements(node, path, number, off[0], expected):
            mended = _entries(_replaced(node, path, digits))
            if mended and not _places_off(mended, expected):
                return Slip("number", side.line, (side,), tuple(off), (), (number, digits))
    return None


def _miscopied_coefficients(chain: Chain, expected: Expected) -> Iterator[Slip]:
    """Yield the slip of a component's formula, such as Y = 0.92 X₁ - 0.38 X₂."""
    side, off = chain.sides[chain.last], _places_off(chain.entries, expected)
    for path, number in _numbers(side.node) if len(off) == 1 < len(expected) else ():
        if "." in number and float(number) == abs(chain.entries[off[0]].middle):
            for digits in _replacements(side.node, path, number, off[0], expected):
                if literal(digits).gap(Interval(abs(expected[off[0]]))) <= 0:
                    yield Slip("number", side.line, (side,), (), (), (number, digits))


def _entries(node: Node) -> list[Interval]:
    value = next(readings(node, Meanings()), None)
    return [] if value is None else flat(cells_of(value) or ())


def _places_off(entries: list[Interval], expected: Expected) -> list[int]:
    return [at for at, value in expected.items() if entries[at].gap(Interval(value)) > 0]


def _replacements(
    node: Node, path: tuple[int, ...], number: str, place: int, expected: Expected
) -> Iterator[str]:
    """Yield what the number may have been, if that would be more than a coincidence."""
    value = expected[place]
    if "." in number:
        places = len(number.partition(".")[2])
        # One digit was changed, or two were swapped, and enough digits after them were not.
        change = float(f"{abs(value) - float(number):.2g}")
        is_early = change and change == round(change, places - _TELLING_DIGITS)
        if is_early and number[-_TELLING_DIGITS:].strip("0."):
            yield f"{abs(float(number) + change):.{places}f}"
    elif number.isdigit() and not any(entry.is_rounded for entry in _entries(node)):
        is_simple = float(Fraction(value).limit_denominator(_TELLING_DENOMINATOR)) == value
        if len(expected) >= _TELLING_ENTRIES or not is_simple:
            yield from _whole_solution(node, path, int(number), place, value)


def _whole_solution(
    node: Node, path: tuple[int, ...], start: int, place: int, value: float
) -> Iterator[str]:
    """Yield the whole number that brings an entry nearest to the value, by the secant method."""
    tried: dict[int, float] = {}
    guesses = [start, start + 1]
    for guess in guesses:
        if guess in tried or len(tried) > _SECANT_STEPS:
            break
        if not (entries := _entries(_replaced(node, path, str(guess)))):
            break
        tried[guess] = entries[place].middle - value
        if len(tried) > 1:
            (a, at_a), (b, at_b) = list(tried.items())[-2:]
            if at_a != at_b:
                guesses.append(max(round(b - at_b * (b - a) / (at_b - at_a)), b // 2))
    yield str(min(tried, key=lambda guess: abs(tried[guess]), default=start))


def _numbers(node: Node, path: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], str]]:
    """Yield each written number, after the indices of the parts that lead to it."""
    if node.kind == "number":
        yield path, node.text
    for at, part in enumerate(node.parts[:1] if node.kind == "power" else node.parts):
        yield from _numbers(part, (*path, at))


def _replaced(node: Node, path: tuple[int, ...], digits: str) -> Node:
    if not path:
        return node._replace(text=digits)
    at, parts = path[0], node.parts
    return node._replace(
        parts=(*parts[:at], _replaced(parts[at], path[1:], digits), *parts[at + 1 :])
    )
