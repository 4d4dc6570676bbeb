"""A work's text as statements, each with the quantities that the words around it speak of."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from operator import attrgetter

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.work import Claim, Statement, Unreadable, Work
from stepwise.reading.details import HEADING_LINES, details_in
from stepwise.reading.printouts import check_unabridged, uncoloured
from stepwise.reading.works import conclusions
from stepwise.reading.works.decimal_commas import with_commas_in_numbers
from stepwise.reading.works.parameters import (
    deductions,
    under_conditions,
    with_abbreviations,
    with_parameters,
)
from stepwise.reading.works.statements import statements_in
from stepwise.reading.works.text import PICTURE, linear, too_long
from stepwise.syntax.names import Scope, cues_in, targets_of
from stepwise.syntax.trees.layout import joined
from stepwise.syntax.trees.scanner import scan

_PRINTED_ARRAY = re.compile(r"(?m)^([^=\n]{1,100}+)=\s*+(?:array\()?(\[\[[^=]{0,2000}?\]\])")


def read_work(text: str, name: str, keys: Collection[str], problem: Problem) -> Work:
    """Read a work on the quantities `keys`. It is refused only where it is past a limit."""
    lines = re.split(r"\r\n?|\n", uncoloured(text).rstrip())
    if len(lines) > limits.WORK_LINES or len(text) > limits.WORK_BYTES:
        raise too_long()
    scope = Scope.of(problem, keys)
    quoted = dict(enumerate(lines, start=1))
    answers = list(conclusions.answer_lines(quoted, scope)) if conclusions.KEY in keys else []
    taken = {answer.line for answer in answers if not answer.text.startswith("c ")}
    taken |= {at for at, line in enumerate(lines[:HEADING_LINES], start=1) if _is_detail(line)}
    for refusal, span in _abridged("\n".join(lines), scope):
        answers.append(refusal)
        taken.update(span)
    rest = "\n".join("" if at in taken else line for at, line in quoted.items())
    tokens = with_commas_in_numbers(joined(scan(linear(rest))), scope)
    classes = [answer for answer in answers if isinstance(answer, Claim)]
    if conclusions.KEY in keys and not taken.intersection(claim.line for claim in classes):
        said = list(conclusions.assignments(tokens, problem))
        classes = _last_said(said, quoted, problem) or classes
    unreadable = tuple(answer for answer in answers if isinstance(answer, Unreadable))
    work, cues = Work(name, quoted, (), tuple(classes), unreadable), partial(cues_in, scope=scope)
    if picture := next((at for at, line in quoted.items() if PICTURE.search(line)), None):
        work = work._replace(first_picture=picture)
    if not (region := problem.parameters):
        return work._replace(statements=tuple(statements_in(tokens, cues)))
    statements = list(
        with_abbreviations(statements_in(with_parameters(tokens, region.names), cues))
    )
    return work._replace(
        statements=tuple(under_conditions(statements, region)),
        deductions=tuple(deductions(statements, region)),
    )


def _is_detail(line: str) -> bool:
    return bool(details_in(line).keys() - {"other"})


def _abridged(text: str, scope: Scope) -> Iterator[tuple[Unreadable, range]]:
    """Yield each result that a program has printed with entries left out, and its lines."""
    for found in _PRINTED_ARRAY.finditer(text) if "..." in text else ():
        try:
            check_unabridged(found[2])
        except InputError as error:
            first = text.count("\n", 0, found.start()) + 1
            span = range(first, first + found[0].count("\n") + 1)
            for target in targets_of(found[1].strip(), scope)[:1]:
                yield Unreadable(first, found[0].strip(), target.key, error.message), span


def _last_said(
    said: list[conclusions.Assignment], lines: Mapping[int, str], problem: Problem
) -> list[Claim]:
    """Return the final word on each new point. Earlier ones may state a rule or the data."""
    count = problem.new.height if problem.new else 0
    of_points = [each for each in said if each.is_of_a_point]
    if not len(said) >= count > 0:
        return []
    final = (of_points if len(of_points) >= count else said)[-count:]
    claims = []
    for at, (each, last) in enumerate(zip(final, said[-count:], strict=True)):
        claim = Claim(each.line, lines[each.line].strip(), conclusions.KEY, number=at)
        is_clear = each.is_of_a_point and each.label == last.label
        claims.append(claim._replace(labels=(each.label,), is_vague=not is_clear))
    return claims


def read_answers(
    answers: Iterable[tuple[int, str]], name: str, keys: Collection[str], problem: Problem
) -> Work:
    """Read separate answers, such as a spreadsheet's cells. Each counts as the line it is given."""
    lines: dict[int, str] = {}
    statements: list[Statement] = []
    classes: list[Claim] = []
    unreadable: list[Unreadable] = []
    for number, text in answers:
        part = read_work(text, name, keys, problem)
        row = statements[-1].row + 2 if statements else 0
        lines[number] = text
        for each in part.statements:
            sides = tuple(side._replace(line=number) for side in each.sides)
            statements.append(each._replace(sides=sides, row=row + each.row))
        classes += (claim._replace(line=number) for claim in part.conclusions)
        unreadable += (each._replace(line=number) for each in part.unreadable)
    by_line = sorted(unreadable, key=attrgetter("line"))
    return Work(name, lines, tuple(statements), tuple(classes), tuple(by_line))
