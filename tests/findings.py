"""What the checker makes of a work, for the tests of how works are read."""

from stepwise.checking.checker import Checker
from stepwise.reading.works.reader import read_work


def findings_in(work, solution):
    """Return the findings in a text or in a work that has been read, in the order of the lines."""
    checker = Checker(solution.problem, solution.marked_steps)
    if isinstance(work, str):
        work = read_work(work, "work", checker.keys, checker.problem)
    return sorted(checker.check(work), key=lambda finding: finding.line)


def claims_in(findings):
    return [finding.claim for finding in findings if finding.claim]


def unread_in(findings):
    return [finding for finding in findings if finding.verdict == "unreadable"]


def values_in(findings):
    """Return the step, the item and the rows, to three places, of each result."""
    return [
        (each.key, each.number, [[round(float(x.value), 3) for x in row] for row in each.rows])
        for each in claims_in(findings)
    ]
