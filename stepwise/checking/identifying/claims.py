"""Builds the claims that the examination judges from the values that were identified."""

from collections.abc import Iterator, Sequence

from stepwise.checking.identifying.mentions import Found, Mention, Pin
from stepwise.checking.replay.run import Run
from stepwise.core.quantities import CERTAIN, LISTS
from stepwise.core.registry import RESULTS
from stepwise.core.work import Claim, Work, Written
from stepwise.syntax.trees.intervals import Interval


def claim_of(found: Found, work: Work, right: Run) -> Claim:
    mention, quantity = found.mention, RESULTS[found.key]
    entries = mention.entries
    if quantity.law == "shares" and _are_percentages(entries):
        entries = tuple(entry.percent() for entry in entries)  # as programs print them
    # A whole number among decimals is as precise as they are.
    pairs = zip(entries, mention.owners, strict=True)
    written = [x.written(c.is_rough and not any(y.radius for y in c.entries)) for x, c in pairs]
    if quantity.law == "probabilities":  # which are never quite 0 or 1
        written = [
            Written(x.value, "decimal", CERTAIN) if x.value in (0, 1) and not x.is_rounded else x
            for x in written
        ]
    is_flat = (
        found.chain.is_number or found.positions or quantity.shape in ("polynomial", "numbers")
    )
    is_row = mention.width == 1 and (is_flat or found.chain.is_row)
    width = len(written) if is_row else mention.width
    rows = tuple(tuple(written[at : at + width]) for at in range(0, len(written), width))
    first, last = mention.owners[0], mention.owners[-1]
    # A name stands for its value's line, unless formulas come between them.
    is_far = first.sides[1:] and first.sides[1].line != first.line
    line = max(first.line, first.sides[0].line) if is_far else first.sides[0].line
    is_named_above = first.heads or first.sides[0].relation
    text = work.quotation(line if is_named_above else first.line, last.sides[-1].line)
    number = found.item if quantity.shape in LISTS else None
    return Claim(line, text, found.key, rows, number, found.positions)


def _are_percentages(shares: Sequence[Interval]) -> bool:
    sizes = [share.middle for share in shares]
    return 2 < max(sizes) <= 100 and (not sizes[1:] or sum(sizes) > 50)


def merged(found: Sequence[Found], right: Run, is_answer_list: bool) -> list[Found]:
    """Return the values with the scattered entries of each item, or of each list, as one."""
    found = [part for each in _on_kept_axes(found, right) for part in _by_item(each)]
    whole = {(e.key, e.item or 0) for e in found if not e.positions}
    result: list[Found] = []
    partial: dict[tuple[str, int], int] = {}
    for each in sorted(found, key=lambda e: e.chain.place):
        place = each.key, each.item or 0
        is_working = each.pin is Pin.VALUE or not (each.positions[1:] or is_answer_list)
        may_join = place in partial and not is_answer_list
        if not each.positions:
            result.append(each)
        elif place in whole and is_working:
            continue  # the item is judged where it stands whole
        elif may_join and (joined := _joined(result[partial[place]], each, right)):
            result[partial[place]] = joined
        elif place not in partial or each.pin > Pin.VALUE:
            partial[place] = len(result)
            result.append(each)
    return [_in_order(each, right) for each in result]


def _by_item(found: Found) -> Iterator[Found]:
    """Yield a list of numbers that has its items for positions as one value for each."""
    shape, count = RESULTS[found.key].shape, len(found.positions)
    if shape not in LISTS or found.item is not None or not count:
        yield found
    elif shape == "numbers" and count > 1 and found.positions == tuple(range(count)):
        yield found._replace(item=None, positions=())
    else:
        for item, part in zip(found.positions, found.mention.rows(), strict=True):
            yield found._replace(mention=part, item=item, positions=())


def _on_kept_axes(found: Sequence[Found], right: Run) -> Iterator[Found]:
    """Take scores along a dropped axis for those along a kept one, which the work lacks."""
    scores = [each for each in found if each.key == "projection" and each.item is not None]
    axes, kept = {each.item or 0 for each in scores}, range(len(right.values.get("projection", ())))
    dropped, lacking = sorted(axes.difference(kept)), [axis for axis in kept if axis not in axes]
    is_named = any(each.pin > Pin.VALUE for each in scores if each.item in dropped)
    is_swapped = lacking and not is_named and (len(axes) == len(kept) or axes.isdisjoint(kept))
    for each in found:
        if is_swapped and each in scores and each.item in dropped and each.mention.entries[1:]:
            axis = lacking[min(dropped.index(each.item), len(lacking) - 1)]
            yield each._replace(item=axis, pin=Pin.SYMBOL)
        else:
            yield each


def _joined(first: Found, second: Found, right: Run) -> Found | None:
    positions, item = second.positions, right.items(first.key)[first.item or 0]
    if len(positions) == 1 and positions[0] in first.positions and second.pin is Pin.VALUE:
        # Equal entries cannot be told apart by value, so this is the next of them.
        equal = (at for at, x in enumerate(item.floats) if x == item.floats[positions[0]])
        positions = next(((at,) for at in equal if at not in first.positions), positions)
    if not set(positions).isdisjoint(first.positions):
        return None
    mention = Mention(
        first.mention.entries + second.mention.entries, first.mention.owners + second.mention.owners
    )
    return first._replace(
        mention=mention, positions=first.positions + positions, pin=max(first.pin, second.pin)
    )


def _in_order(found: Found, right: Run) -> Found:
    """Return entries that make up a whole item as that item."""
    if not found.positions or (found.item or 0) >= len(items := right.items(found.key)):
        return found
    height, width = items[found.item or 0].shape
    if sorted(found.positions) != list(range(height * width)):
        return found
    order = sorted(range(height * width), key=found.positions.__getitem__)
    if RESULTS[found.key].shape == "samples" and right.problem.samples == "columns":
        order, width = [order[i * width + j] for j in range(width) for i in range(height)], height
    entries, owners = found.mention.entries, found.mention.owners
    mention = Mention(tuple(entries[at] for at in order), tuple(owners[at] for at in order), width)
    return found._replace(mention=mention, positions=())
