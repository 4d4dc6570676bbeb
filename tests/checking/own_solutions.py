"""Stepwise's own solutions handed in as works: as they are, and with one number changed."""

import re
from random import Random
from typing import NamedTuple

from checking.homework import homework
from proofreading import proofread

import stepwise

# A display, or a run of inline formulas, which is how a long one is broken up.
_FORMULA = re.compile(r"(?s)\$\$.*?\$\$|(?:\$[^$]+\$ ?)+")
# Subscripts, small exponents and the vector of ones are notation, and are matched to be skipped.
_NUMBER = re.compile(r"_ ?\{[^}]*\}|[_^]\{?-?\d\}?|\\mathbf\{1\}|(?P<whole>\d+)(?:\.\d+)?")


class Change(NamedTuple):
    """A work with one number changed."""

    text: str
    lines: range  # of the formula that holds the number
    excerpt: str


def solution_of(kind, seed, lang="en"):
    settings, _ = homework(kind, seed)
    return stepwise.solve({**settings, "lang": lang})


def changes(markdown, count, random):
    """Add 1, 2 or 3 to each of `count` numbers, one at a time."""
    places = [
        (formula, number)
        for formula in _FORMULA.finditer(markdown)
        for number in _NUMBER.finditer(markdown, *formula.span())
        if number["whole"]
    ]
    for formula, number in random.sample(places, count):
        before, after = markdown[: number.start()], markdown[number.end("whole") :]
        digits = str(int(number["whole"]) + random.randint(1, 3))
        first, last = (markdown.count("\n", 0, at) + 1 for at in formula.span())
        excerpt = " ".join(f"{before[-50:]}»{digits}«{after[:30]}".split())
        yield Change(before + digits + after, range(first, last + 1), excerpt)


class Outcome(NamedTuple):
    place: str
    is_error: bool  # a bound may stay true, and a number may be multiplied by zero
    is_located: bool


def outcomes(kind, seed, count):
    """Return, for each of `count` changes, whether the first error is put in its formula."""
    solution = solution_of(kind, seed)
    changed = list(changes(solution.render("markdown"), count, Random(f"{kind} {seed}")))
    report = stepwise.check(solution, [change.text for change in changed])
    results = []
    for change, work in zip(changed, report.works, strict=True):
        place = f"{kind} {seed}, line {change.lines[0]}: {change.excerpt}"
        if work.failure:  # a crash is never one of the tolerated misses
            raise RuntimeError(f"{place}: {work.failure}")
        is_error = _is_false(change.text, solution.problem.labels or ())
        is_located = work.first_error in change.lines
        results.append(Outcome(f"{place} (first error: {work.first_error})", is_error, is_located))
    return results


def _is_false(markdown, labels):
    """Whether the proofreader, which has none of the checker's code, finds a false statement."""
    try:
        return bool(proofread(markdown, labels=labels).false)
    except ArithmeticError:  # as for the root of a negative number
        return True
