"""Stepwise's own solutions handed in as works: as they are, and with one number changed."""

import re
from random import Random
from typing import NamedTuple

from checking.homework import homework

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


def misplaced_changes(kind, seed, count):
    """Describe those of `count` changes whose first error is not put in the changed formula."""
    solution = solution_of(kind, seed)
    changed = list(changes(solution.render("markdown"), count, Random(f"{kind} {seed}")))
    report = stepwise.check(solution, [change.text for change in changed])
    misplaced = []
    for change, work in zip(changed, report.works, strict=True):
        place = f"{kind} {seed}, line {change.lines[0]}: {change.excerpt}"
        if work.failure:  # a crash is never one of the tolerated misses
            raise RuntimeError(f"{place}: {work.failure}")
        if work.first_error not in change.lines:
            misplaced.append(f"{place} (first error: {work.first_error})")
    return misplaced
