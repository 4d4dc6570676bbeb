"""A hand calculation as claims. What cannot be read is set aside with the reason."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from stepwise.core.errors import InputError, Message
from stepwise.core.places import excerpt
from stepwise.core.problem import Problem
from stepwise.core.registry import RESULTS
from stepwise.core.work import Claim, Unreadable, Work
from stepwise.reading.details import details_in
from stepwise.reading.names import Scope, Target, meanings, name_refusal, second_meaning
from stepwise.reading.works.answers import (
    Rows,
    diagonal_of,
    is_one_number,
    labels_of,
    matrices_of,
    split_pair,
    trimmed,
    values_of,
    without_identity,
)
from stepwise.reading.works.asides import without_asides
from stepwise.reading.works.chains import discord, entries_in, rounds_to
from stepwise.reading.works.class_scores import in_sample_order, samples_scored
from stepwise.reading.works.equations import Statement, run_on_side, statements_of
from stepwise.reading.works.lines import Line, lines_of
from stepwise.reading.works.multiplicities import with_repeats, without_multiplicities
from stepwise.reading.works.numbering import Numbering

_BLANK = re.compile(r"[\s_?.…]*")
_SIDES_LOOKED_BACK = 3  # as in 5/6 ≈ 0.8333 ≈ 0.83 = 83%
_EIGEN_KEYS = ("eigenvalues", "raw_eigenvectors", "eigenvectors")


def read_work(text: str, name: str, keys: Collection[str], problem: Problem) -> Work:
    """Read a work's claims about the quantities `keys`. Only too long a text is refused."""
    scope = Scope.of(problem, keys)
    lines = (line for line in lines_of(text) if not _is_about_the_work(line, scope))
    return work_of(lines, name, scope)


def work_of(lines: Iterable[Line], name: str, scope: Scope) -> Work:
    stated = [(line, each) for line in lines for each in statements_of(line.content, scope)]
    named = (target for _, each in stated for target in (*each.targets, *each.alike))
    reader = _Reader(scope, Numbering(named, scope.classes))
    claims, unreadable = [], []
    scatter = _scatter_beside_covariance([each for _, each in stated])
    for line, statement in stated:
        if statement in scatter:
            reason = Message(
                "Beside the covariance, S may be the scatter matrix, which is no step."
            )
            unreadable.append(Unreadable(line.number, line.text, None, reason))
            continue
        try:
            claims += reader.claims(line, statement)
        except InputError as error:
            key = statement.targets[0].key if statement.targets else None
            unreadable.append(Unreadable(line.number, line.text, key, error.message))
    return Work(name, tuple(with_repeats(claims, scope.order)), tuple(unreadable))


def _scatter_beside_covariance(statements: list[Statement]) -> set[Statement]:
    """Return the statements about S where C is given too, as in S = …, C = S/3 = …"""
    stated = [each for each in statements if each.targets == (Target("covariance"),)]
    scatter = {each for each in stated if each.name == "S"}
    others = (each for each in stated if each not in scatter)
    return scatter if any(re.search(r"\d", each.sides[-1].text) for each in others) else set()


def _is_about_the_work(line: Line, scope: Scope) -> bool:
    """Return whether the line gives a detail such as "Name: …", and names no step."""
    return bool(details_in(line.text)) and not any(
        statement.targets for statement in statements_of(line.content, scope)
    )


class _Reader:
    def __init__(self, scope: Scope, numbering: Numbering) -> None:
        self._scope, self._numbering = scope, numbering
        self._unnumbered: dict[str, list[int]] = {}  # the lines with a lone λ, v or e

    def claims(self, line: Line, statement: Statement) -> list[Claim]:
        name, targets, _, sides = statement
        if not sides:
            raise InputError("This is no step. Write name = value, or put # in front of a remark.")
        if len(sides) == 1 and _BLANK.fullmatch(sides[0].text) and meanings(name, self._scope):
            return []
        if not targets:
            raise name_refusal(name, self._scope).with_traceback(None)
        if side := run_on_side(statement, self._scope):
            raise InputError(
                '"%(text)s" is neither a value nor a formula. Give each name a line of its own.',
                text=excerpt(side),
            )
        if targets[0].key == "eigenvalues":
            text, counts = without_multiplicities(trimmed(sides[-1].text), self._scope.order)
            if counts:
                return self._repeated(line, statement.ending_in(text), counts)
        claims = self._numbered(self._chain_before_asides(line, statement), statement)
        if other_key := second_meaning(name, self._scope):
            return [
                claim if claim.entry or claim.samples else claim._replace(other_key=other_key)
                for claim in claims
            ]
        return claims

    def _repeated(self, line: Line, statement: Statement, counts: list[int | None]) -> list[Claim]:
        """Return a claim for each eigenvalue, with the multiplicity that the line gives it."""
        claims = self._numbered(self._chain_before_asides(line, statement), statement)
        targets = statement.targets
        if len(counts) == 1 and len(claims[0].entries) == len(targets) == 1:
            return [claim._replace(multiplicity=counts[0]) for claim in claims]
        if targets[0].is_part or len(entries := claims[-1].entries) != len(counts):
            raise InputError("Give each eigenvalue with a multiplicity a line of its own.")
        return [
            claims[-1]._replace(rows=((entry,),), number=number, multiplicity=count)
            for number, (entry, count) in enumerate(zip(entries, counts, strict=True))
        ]

    def _chain_before_asides(self, line: Line, statement: Statement) -> list[Claim]:
        try:
            return self._chain(line, statement)
        except InputError:
            text = statement.sides[-1].text
            if (bare := without_asides(text)) == text:
                raise
            claims = self._chain(line, statement.ending_in(bare))
            if len(entries_in(claims)) == 1 and not is_one_number(statement.targets[0]):
                raise  # a factor, as in C = 1/5 (scatter matrix)
            return claims

    def _chain(self, line: Line, statement: Statement) -> list[Claim]:
        _, targets, _, sides = statement
        last = len(sides) - 1
        if targets[0].key == "characteristic_polynomial" and trimmed(sides[last].text) == "0":
            if not last:
                raise InputError("The polynomial itself is missing. Write it out, in powers of λ.")
            last -= 1
        claims = self._side(line, statement, last)
        earlier = list(self._sides_like(claims, line, statement, last))
        exact = next((side for side in earlier if rounds_to(side, claims)), [])
        if earlier and claims[0].rows:
            claims = [
                claim._replace(discord=max(discord(other, claim) for other in others))
                for claim, *others in zip(claims, *earlier, strict=True)
            ]
        return exact + claims

    def _sides_like(
        self, claims: list[Claim], line: Line, statement: Statement, last: int
    ) -> Iterator[list[Claim]]:
        """Yield the earlier sides that are values of the last side's size, nearest first."""
        sizes = [len(claim.entries) for claim in claims]
        for side in range(last)[::-1][:_SIDES_LOOKED_BACK]:
            with suppress(InputError):
                found = self._side(line, statement, side)
                if [len(claim.entries) for claim in found] == sizes:
                    yield found

    def _side(self, line: Line, statement: Statement, side: int) -> list[Claim]:
        text, targets = trimmed(statement.sides[side].text), statement.targets
        if targets[0].key == "new_class" and len(targets) == 1:
            index, labels = self._numbering.index(targets[0]), labels_of(text, self._scope.classes)
            return [Claim(line.number, line.text, "new_class", number=index, labels=labels)]
        if any(target.key == "new_class" for target in targets):
            raise InputError("Write the classes as one list, as in new_class = 1, 2.")
        text = without_identity(text, targets[0], self._scope.order)
        text = text if self._scope.has_one_feature else split_pair(text, targets)
        values = values_of(text, targets)
        pairs = [*zip(targets, values, strict=True), *((t, values[0]) for t in statement.alike)]
        claims = []
        for target, value in pairs:
            if target.key == "projection" and target.of_class is None:
                value = in_sample_order(value, self._scope)
            matrices = matrices_of(value, target, statement.is_rough(side))
            if len(matrices) == 1:
                claims.append(self._claim(line, target, matrices[0]))
            elif target.is_part or RESULTS[target.key].shape != "matrices":
                raise InputError("There are several matrices here. Write their result as one.")
            else:
                items = (target._replace(item=index) for index in range(len(matrices)))
                claims += map(self._claim, [line] * len(matrices), items, matrices)
        return claims

    def _claim(self, line: Line, target: Target, rows: Rows) -> Claim:
        key, index, entry = target.key, self._numbering.index(target), target.entry
        shape = RESULTS[key].shape
        if target.transposed:
            rows = tuple(zip(*rows, strict=True))
        if key == "projection" and self._scope.members:
            classes = self._numbering.classes_for(target)
            if samples := samples_scored(rows, target, classes, self._scope):
                return Claim(line.number, line.text, key, rows, samples=samples)
        if shape == "numbers" and index is None:
            rows = diagonal_of(rows)
        elif shape == "vector" and index is not None:
            if len(rows) == len(rows[0]) == 1:
                entry, index = (index, 0), None
            elif key == "direction" and index == 0:
                index = None
            elif key == "direction" and "raw_eigenvectors" in self._scope.keys:
                key = "raw_eigenvectors"
            else:
                raise InputError("This problem has one such vector. Write its name with no number.")
        elif RESULTS[key].class_names and index is None and (shape == "matrices" or len(rows) == 1):
            raise InputError("Which class is this of? Add its number, as in m1 or S1.")
        return Claim(line.number, line.text, key, rows, index, entry)

    def _numbered(self, claims: list[Claim], statement: Statement) -> list[Claim]:
        """Number the values in λ = 2 or λ = 0.4. Refuse a bare λ again on a later line."""
        claim = claims[-1]
        if claim.key not in _EIGEN_KEYS or statement.targets[0].is_part:
            return claims
        is_flat = 1 in (len(claim.rows), len(claim.rows[0]))
        if not is_flat or (claim.key == "eigenvalues" and len(claim.entries) > 1):
            return claims
        earlier = self._unnumbered.setdefault(claim.key, [])
        if earlier and earlier[0] != claim.line:
            raise InputError(
                '"%(name)s" stands twice with no number. Say which is meant, as in λ2 or e2.',
                name=excerpt(statement.name),
            )
        earlier.append(claim.line)
        return [each._replace(number=len(earlier) - 1 or None) for each in claims]
