"""Break formulas into lines that fit, in whatever unit a format measures them."""

from collections.abc import Callable, Iterable
from itertools import dropwhile, pairwise, zip_longest
from textwrap import wrap as wrap_words
from typing import NamedTuple

from stepwise.typesetting.formulas.glyphs import QQUAD, QUAD, SLASH, SYMBOLS, TIMES, number
from stepwise.typesetting.formulas.joints import (
    BRACKETED,
    FACTORS,
    at_bracket,
    at_factor,
    at_gap,
    at_pause,
    at_relation,
    at_term,
    continuing,
    split,
)
from stepwise.typesetting.formulas.nodes import (
    NOTHING,
    Arrow,
    Atom,
    Cases,
    Fraction,
    Group,
    Matrix,
    Node,
    Root,
    Run,
    Scripted,
    Text,
    trim,
)
from stepwise.typesetting.formulas.parser import parse, parse_run
from stepwise.typesetting.formulas.statements import Statement, joined
from stepwise.typesetting.formulas.tex_width import width

Measure = Callable[[Run], float]


class Line(NamedTuple):
    """The lines of a stack are aligned where `head` meets `body`."""

    head: Run
    body: Run


class Breaker:
    def __init__(self, measure: Measure) -> None:
        self.measure = measure

    def displays(self, formulas: list[str], room: float) -> list[list[Line]]:
        """Break displayed formulas into stacks of aligned lines."""
        return [stack for formula in formulas for stack in self._display(parse(formula), room)]

    def compact_displays(self, formulas: list[str], room: float) -> list[list[Line]]:
        """Like `displays`, but on paper: short formulas that follow each other share a line."""
        stacks: list[list[Line]] = []
        shared: Run = ()
        for formula in formulas:
            own = self._display(parse(formula), room)
            run = own[0][0].head + own[0][0].body if list(map(len, own)) == [1] else ()
            if shared and run and self.measure(line := (*shared, QQUAD, *run)) <= room:
                stacks[-1], shared = [Line((), line)], line
            else:
                stacks, shared = stacks + own, run
        return stacks

    def _display(self, statements: list[Statement], room: float) -> list[list[Line]]:
        """Put statements on one line while they fit, and give a longer one a stack of its own."""
        stacks: list[list[Line]] = []
        shared: Run = ()
        for statement in statements:
            run = joined([statement])
            if shared and self.measure(line := trim(shared + run)) <= room:
                shared += run
                stacks[-1] = [Line((), line)]
            elif self.measure(line := trim(run)) <= room:
                shared = run
                stacks.append([Line((), line)])
            else:
                shared = ()
                stacks.append(self._chain([*statement[:-1], trim(statement[-1])], room))
        return stacks

    def inline(self, formula: str, room: float) -> list[Run]:
        """Return the pieces between which a paragraph may break. A short formula is one piece."""
        run = parse_run(formula)
        if self.measure(run) <= room / 2:
            return [run]
        pieces: list[Run] = []
        for clause in split(run, at_relation, at_pause):
            parts = [clause] if self.measure(clause) <= room / 2 else split(clause, at_term)
            for part in parts:
                term = (NOTHING, *part) if part[0].kind == "sum" else part
                pieces += self._pack([trim(term)], room, self.measure((QUAD,)))
        return pieces

    def phrases(self, run: Run, room: float) -> list[list[Run]]:
        """Split a line into phrases, and those into pieces, where a narrower page may wrap it."""

        def narrowed(part: Run, *places: Callable[[Node, Node], bool]) -> list[Run]:
            return split(part, *places) if self.measure(part) > room else [part]

        indent = len(run) - len(tuple(dropwhile(lambda node: node.kind == "space", run)))
        phrases = [
            [
                (NOTHING, *piece) if piece[0].kind == "sum" else piece
                for clause in split(phrase, at_relation)
                for term in narrowed(clause, at_pause, at_term)
                for piece in narrowed(term, at_bracket)
            ]
            for phrase in split(run[indent:], at_gap)
            if phrase
        ]
        if phrases:
            phrases[0][0] = run[:indent] + phrases[0][0]
        return phrases

    def _chain(self, statement: Statement, room: float) -> list[Line]:
        """Break a statement at its relations, aligned after the first side if there is room."""
        head, *links = statement
        indent = self.measure((QUAD,))
        if links:
            beside = room - self.measure(head) - indent / 2
            widest = max(map(self.measure, links))
            if widest <= beside or beside >= (0.9 if widest <= room - indent else 0.7) * room:
                first, *rest = self._pack(links, beside, indent)
                return [Line(head, first), *(Line((), body) for body in rest)]
        first, *rest = self._pack([link for link in statement if link], room - indent, indent)
        return [Line((), first), *(Line((), (QUAD, *body)) for body in rest)]

    def _pack(self, links: list[Run], room: float, indent: float) -> list[Run]:
        """Fill lines with whole links. A link that is too long gets several lines, indented."""
        lines: list[Run] = []
        is_open = False
        for link in links:
            if is_open and self.measure(lines[-1] + link) <= room:
                lines[-1] += link
            elif is_open := self.measure(link) <= room:
                lines.append(link)
            else:
                first, *rest = self.wrap(link, room - indent)
                lines += [first, *((QUAD, *line) for line in rest)]
        return lines

    def wrap(self, run: Run, room: float) -> list[Run]:
        """Return lines no wider than `room`, broken at the loosest-binding places that suffice."""
        if self.measure(run) <= room:
            return [trim(run)]
        for place in (at_relation, at_pause, at_term, at_bracket):
            if len(parts := split(run, place)) > 1:
                return self._fill(parts, room)
        if len(run) > 1 and run[0].kind == "relation" and self.measure(run[:1]) > room / 3:
            # An arrow with a long label takes a line of its own.
            return [*self.wrap(run[:1], room), *self.wrap(run[1:], room)]
        widths = [self.measure((node,)) for node in run]
        index = widths.index(max(widths))
        before, after = run[:index], run[index + 1 :]
        around = self.measure((*before, number("0"), *after))
        fits_alone = self.measure((NOTHING, TIMES, run[index])) <= room
        if (fits_alone or around > room / 3) and len(parts := split(run, at_factor)) > 1:
            return self._fill(parts, room)
        is_factor = any(node.kind in FACTORS for node in before + after)
        lines = self._break_inside(run[index], max(room - around, room / 3), is_factor)
        lines[0] = before + lines[0]
        lines[-1] += after
        if around > room / 3 and before and self.measure(lines[0]) > room:
            lines[:1] = [before, lines[0][index:]]
        return lines

    def _fill(self, parts: list[Run], room: float) -> list[Run]:
        lines = self.wrap(parts[0], room)
        for before, part in pairwise(parts):
            gap = before[len(trim(before)) :] if before[0].kind != "space" else ()
            if self.measure(longer := trim(lines[-1] + gap + part)) <= room:
                lines[-1] = longer
            else:
                lines += self.wrap(continuing(before, part), room)
        return lines

    def _break_inside(self, node: Node, room: float, is_factor: bool) -> list[Run]:
        """Break inside one node. `is_factor` says that it is multiplied by its neighbours."""
        if isinstance(node, Matrix):
            return [(block,) for block in self._column_blocks(node, room)]
        if isinstance(node, Group):
            inside = room - self.measure((Group(node.opener, (), node.closer), QUAD))
            first, *rest = self.wrap(node.body, inside)
            if not rest:
                return [(Group(node.opener, first, node.closer),)]
            opening, closing = Group(node.opener, first, "."), Group(".", rest[-1], node.closer)
            return [(opening,), *rest[:-1], (closing,)]
        if isinstance(node, Scripted) and node.base.kind in (*BRACKETED, "fraction", "root"):
            base = node.base if node.kind in BRACKETED else Group("(", (node.base,), ")")
            scripts = self.measure((Scripted(NOTHING, node.lower, node.upper),))
            *lines, (*last, end) = self._break_inside(base, room - scripts, is_factor)
            return [*lines, (*last, Scripted(end, node.lower, node.upper))]
        if isinstance(node, Fraction):
            quotient = (_enclosed(node.numerator), SLASH, _enclosed(node.denominator))
            return self.wrap((Group("(", quotient, ")"),) if is_factor else quotient, room)
        if isinstance(node, Root):
            half = (number("1"), SLASH, number("2"))
            return self._break_inside(
                Scripted(Group("(", node.body, ")"), (), half), room, is_factor
            )
        if isinstance(node, Cases):
            inside = room - self.measure((Cases([(QUAD,)]),))
            rows = [row for run in node.rows for row in self._pack([run], inside, 0)]
            return [(Cases(rows),)]
        if isinstance(node, Arrow):
            inside = room - self.measure((Arrow([()]),))
            return [(Arrow([line for label in node.labels for line in self.wrap(label, inside)]),)]
        if isinstance(node, Text):
            length = self._length_that_fits(node, len(node.text), room)
            return [(Text(line),) for line in wrap_words(node.text, length)] or [(node,)]
        if isinstance(node, Atom) and node.kind == "number":
            dots = SYMBOLS[r"\ldots"]
            length = self._length_that_fits(node, len(node.glyph), room - 2 * self.measure((dots,)))
            *groups, tail = map(number, wrap_words(node.glyph, length))
            return [*((group, dots) for group in groups), (tail,)]
        return [(node,)]

    def _length_that_fits(self, node: Node, length: int, room: float) -> int:
        return max(1, int(0.9 * length * room / max(self.measure((node,)), 1)))

    def _column_blocks(self, matrix: Matrix, room: float) -> list[Matrix]:
        count = len(matrix.rows[0])
        frame = self.measure((Matrix(matrix.opener, [[()]], matrix.closer, (0,)),))
        # One entry may be too wide for a line by itself; it then takes several rows.
        rows = [line for row in matrix.rows for line in self._wrapped_row(row, room - frame)]

        def blocks(cuts: Iterable[int]) -> list[Matrix]:
            return [
                Matrix(
                    matrix.opener if start == 0 else ".",
                    [row[start:stop] for row in rows],
                    matrix.closer if stop == count else ".",
                    tuple(bar - start for bar in matrix.bars if start <= bar < stop),
                )
                for start, stop in pairwise(cuts)
            ]

        cuts = [0]
        for column in range(1, count):
            if self.measure((*blocks((cuts[-1], column + 1)),)) > room:
                cuts.append(column)
        even = blocks(-(-count * index // len(cuts)) for index in range(len(cuts) + 1))
        if all(self.measure((block,)) <= room for block in even):
            return even
        return blocks([*cuts, count])

    def _wrapped_row(self, row: list[Run], room: float) -> list[list[Run]]:
        """Wrap each entry that is too wide over several rows, in brackets that hold it together."""
        cells = [
            [cell] if self.measure(cell) <= room else self.wrap((_enclosed(cell),), room)
            for cell in row
        ]
        return [list(line) for line in zip_longest(*cells, fillvalue=())]


IN_EMS = Breaker(width)


def inline_on_page(formula: str, line_width: float) -> list[Run]:
    """Break an inline formula, leaving room for a list's indent and for punctuation after it."""
    return [piece for piece in IN_EMS.inline(formula, 0.88 * line_width) if piece]


def _enclosed(run: Run) -> Node:
    is_whole = len(run) == 1 and run[0].kind != "fraction"
    return run[0] if is_whole else Group("(", run, ")")
