"""Finds the characteristic polynomial among a work's polynomials, whatever its letter."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from operator import mul

from stepwise.checking.identifying.mentions import Found, Mention, Pin
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import TIGHT_DRIFT, misses
from stepwise.checking.working.chains import Chain
from stepwise.syntax.trees.intervals import ONE, Interval, literal

POLYNOMIAL = "characteristic_polynomial"
_LARGEST_DIVISOR = 100


def polynomials_in(script: Script) -> Iterator[Found]:
    if POLYNOMIAL not in script.right.computed:
        return
    right = script.right.items(POLYNOMIAL)[0].floats
    unknowns = {"lambda"}
    for chain in (c for c in script.chains if c.polynomial and not c.statement.is_comment):
        is_determinant = any(side.node.kind == "bars" for side in chain.sides)
        if (is_determinant or POLYNOMIAL in script.names.keys(chain)) and not chain.is_substituted:
            unknowns.add(chain.unknown)
        entries, has_degree = chain.polynomial, len(chain.polynomial) == len(right)
        is_answer = script.is_answer_list and chain in script.names.of
        if not (has_degree or is_answer) or not (_is_stated(chain) or _term_count(chain) > 1):
            continue
        if not script.is_answer_list:
            entries = _unscaled(entries, right) or entries
        mention = Mention(entries, (chain,) * len(entries))
        yield Found(POLYNOMIAL, mention, _pin(chain, unknowns))
        if has_degree and not misses(entries, [entries[0].middle * x for x in right]):
            unknowns.add(chain.unknown)  # so this letter is the work's λ


def _is_stated(chain: Chain) -> bool:
    return bool(chain.sides[1:] or chain.sides[0].relation) or POLYNOMIAL in chain.statement.hints


def _term_count(chain: Chain) -> int:
    return sum(bool(coefficient.middle) for coefficient in chain.polynomial)


def _pin(chain: Chain, unknowns: set[str]) -> Pin:
    if not _is_stated(chain) or chain.is_substituted:
        return Pin.VALUE
    if chain.unknown in unknowns:
        return Pin.SYMBOL
    return Pin.WORDS if _term_count(chain) > 2 else Pin.VALUE


def _unscaled(written: Sequence[Interval], right: Sequence[float]) -> tuple[Interval, ...]:
    """Return the polynomial of a whole multiple or share of the matrix as that of the matrix."""
    if len(right) < 3 or not (right[1] and right[2] and written[1].middle):
        return ()
    trace = written[1].middle / written[0].middle
    ratio = Fraction(trace / right[1]).limit_denominator(_LARGEST_DIVISOR)
    if ratio <= 0 or ratio == 1:
        return ()
    scale = literal(str(ratio.denominator)) / literal(str(ratio.numerator))
    entries = tuple(map(mul, written, accumulate([ONE, *[scale] * (len(written) - 1)], mul)))
    return () if misses(entries, [written[0].middle * x for x in right], TIGHT_DRIFT) else entries
