"""Cut a formula into statements, and keep each true and free of repetition."""

from itertools import chain, pairwise

from stepwise.typesetting.formulas.glyphs import APPROX, EQUALS, QQUAD, QUAD
from stepwise.typesetting.formulas.nodes import Run, spell, trim
from stepwise.typesetting.markers import ROUNDED

# The first side, then each further side with the relation before it. The punctuation and space
# that lead on to the next statement end the last of these links.
Statement = list[Run]

_PAUSES = ("comma", "space")


def joined(statements: list[Statement]) -> Run:
    return tuple(chain.from_iterable(chain.from_iterable(statements)))


def split_statements(run: Run) -> list[Statement]:
    statements = []
    starts = [0]
    for index, node in enumerate(run):
        if node.kind == "relation":
            starts.append(index)
        elif (
            node.kind in _PAUSES
            and index >= starts[-1]
            and _ends_statement(run, index, len(starts) > 1)
        ):
            stop = index + 1
            while stop < len(run) and run[stop].kind == "space":
                stop += 1
            statements.append(_statement(run, starts, stop))
            starts = [stop]
    if starts[0] < len(run):
        statements.append(_statement(run, starts, len(run)))
    return statements


def _ends_statement(run: Run, index: int, has_relation: bool) -> bool:
    """Whether a comma or space separates statements, as in `a = 1, b = 2`, and not list items."""
    pause = run[index]
    if pause is QQUAD:
        return True
    if not has_relation or run[index - 1].kind == "relation":
        return False
    rest = trim(run[index + 1 :])
    if not rest or rest[0].kind == "relation":
        return False
    if pause is not QUAD and (pause.kind != "comma" or rest[0].kind not in ("letter", "text")):
        return False
    following = next((n for n in rest if n is QUAD or n.kind in ("relation", "comma")), None)
    if following is not None and following.kind == "relation":
        return True
    return rest[0].kind == "text" and ROUNDED not in spell(rest)


def _statement(run: Run, starts: list[int], stop: int) -> Statement:
    """Write ≈ beside rounded sides, and drop the sides that repeat the one before."""
    if len(starts) == 1:
        return [run[starts[0] : stop]]
    end = stop
    while run[end - 1].kind in _PAUSES or run[end - 1].tex == ".":
        end -= 1
    first, *links = [run[start:after] for start, after in pairwise([*starts, end])]
    kept = [first]
    before = spell(first)
    for link in links:
        side = spell(link[1:])
        if link[0] is EQUALS and (ROUNDED in before or ROUNDED in side):
            link = (APPROX, *link[1:])
        repeats = side.replace(ROUNDED, "") == before.replace(ROUNDED, "")
        if not (repeats and link[0] in (EQUALS, APPROX)):
            kept.append(link)
        before = side
    if len(kept) == 1:
        kept.append(link)
    kept[-1] += run[end:stop]
    return kept
