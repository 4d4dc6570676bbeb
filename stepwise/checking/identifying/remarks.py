"""The true things that a write-up says beside its answers, under the same letters and words."""

from collections.abc import Sequence

from stepwise.checking.identifying.mentions import Found, Pin
from stepwise.checking.identifying.polynomials import POLYNOMIAL
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import misses
from stepwise.checking.identifying.working_values import rows_of
from stepwise.core.registry import RESULTS
from stepwise.core.work import Finding
from stepwise.syntax.trees.nodes import is_constant

_FROM_FUNCTIONS = ("boundary", "discriminants", "posterior")


def is_of_symmetric_matrix(found: Found, findings: Sequence[Finding], script: Script) -> bool:
    """Return whether it is true of a symmetric A, which is a way to its SVD without AᵀA."""
    values = script.right.values
    matrix = values.get("matrix") if "normal_matrix" in values else None
    if found.key not in ("eigenvalues", POLYNOMIAL) or not matrix or matrix != matrix.T:
        return False
    if any(f.key == "normal_matrix" and f.line <= found.chain.line for f in findings):
        return False
    import numpy

    entries, spectrum = found.mention.entries, numpy.linalg.eigvalsh(rows_of(matrix))
    if found.key == "eigenvalues":
        return any(not misses(entries, [value]) for value in spectrum)
    polynomial = entries[0].middle * numpy.poly(spectrum).round(9)
    return len(polynomial) == len(entries) and not misses(entries, polynomial.tolist())


def is_other_function(found: Found, finding: Finding, findings: Sequence[Finding]) -> bool:
    """Return whether it may be a part of a discriminant, or one in an unknown convention."""
    quantity = RESULTS[found.key]
    if not quantity.is_quadric or quantity.is_equation or not finding.against_own:
        return False
    expected, wrong = finding.against_own[0].expected, _wrong_terms(finding)
    later = {each.verdict for each in findings if each.key in _FROM_FUNCTIONS}
    is_harmless = later == {"correct"}
    is_unlike = bool(wrong) and wrong >= {at for at, x in enumerate(expected[:-1]) if x}
    if found.pin is Pin.SYMBOL:
        is_known = any(f.key == found.key and f.verdict == "correct" for f in findings)
        return is_harmless and not is_known and (is_unlike or not wrong)
    is_used = "follows" in later and expected[0] <= 0  # and no squared distance
    return is_harmless or is_unlike or not (wrong or is_used)


def is_parallel_boundary(found: Found, finding: Finding) -> bool:
    """Return whether words bring up the boundary that other priors would give."""
    is_shifted = RESULTS[found.key].is_equation and not _wrong_terms(finding)
    return is_shifted and bool(found.chain.statement.lead)


def _wrong_terms(finding: Finding) -> set[int]:
    """Return the wrong coefficients of a quadric, apart from its constant."""
    return {at for item in finding.against_own for at in item.wrong if at < len(item.expected) - 1}


def is_afterthought(found: Found, findings: Sequence[Finding], script: Script) -> bool:
    """Return whether the work has rightly gone past the step. A symbol needs a true formula too."""
    chain = found.chain
    has_names = not all(is_constant(side.node) for side in chain.worked_sides[len(chain.heads) :])
    if found.pin > Pin.WORDS and not (has_names and chain.is_verified and not chain.slip):
        return False
    rerouted = {each.key for each in findings if "other-route" in each.notes}
    earlier = (each for each in findings if each.line < chain.sides[0].line)
    steps = {each.key for each in earlier if each.verdict == "correct"} - rerouted - {found.key}
    return any(found.key in script.replayer.leading_to(step) for step in steps if step)


def is_opening_definition(found: Found, others: Sequence[Found]) -> bool:
    """Return whether words give a letter its meaning before any result, as in "let B = …"."""
    chain = found.chain
    is_first = all(each.chain.place >= chain.place for each in others)
    return is_first and bool(chain.heads and chain.statement.lead)


def is_the_data(found: Found, script: Script) -> bool:
    data = script.right.problem.data
    return data is not None and found.mention.middles == list(map(float, data.entries()))


def is_other_number(found: Found, findings: Sequence[Finding]) -> bool:
    """Return whether a number is its own formula's value, another result, or a letter in prose."""
    number, *others = found.mention.entries
    claims = (each.claim for each in findings if each.verdict == "correct" and each.claim)
    results = (float(entry.value) for claim in claims for entry in claim.entries)
    is_result = number.is_rounded and any(not misses([number], [x], 0) for x in results)
    chain, statement = found.chain, found.chain.statement
    is_formula = bool(chain.sides[1:]) and not (chain.heads or is_constant(chain.sides[0].node))
    is_unspoken = found.key not in statement.hints and not chain.earlier
    is_in_prose = is_unspoken and bool(chain.heads and statement.lead)
    return not others and (is_formula or is_result or is_in_prose)
