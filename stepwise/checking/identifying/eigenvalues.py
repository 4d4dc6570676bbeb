"""Which eigenvalue a number is. A work may give them in any order, and number them in its own."""

from collections.abc import Iterator, Sequence

from stepwise.checking.identifying.eigensystems import Eigensystems
from stepwise.checking.identifying.mentions import Found

_LOOK_BACK = 12
_SAME_SIZE = 0.01


def numbered_values(found: Sequence[Found], systems: Eigensystems) -> list[Found]:
    """Return each single eigenvalue with its item."""
    singles = [single for each in found for single in _singles(each)]
    numbered: list[Found] = []
    for single in singles:
        numbered.append(single._replace(item=_item(single, numbered[-_LOOK_BACK:], systems)))
    return [each for each in _with_wrong_ones(numbered, systems) if each.item is not None]


def _singles(found: Found) -> Iterator[Found]:
    """Yield each number of a list, as often as the work says that it is a root."""
    for part in found.mention.rows():
        chain = part.owners[0]
        count = chain.statement.multiplicity if chain.is_number and not chain.heads[1:] else 1
        for copy in range(count):
            label = "" if copy or found.mention.entries[1:] else found.label
            yield found._replace(mention=part, item=None, positions=(), label=label)


def _item(found: Found, earlier: Sequence[Found], systems: Eigensystems) -> int | None:
    """Return the item of a right value. In one list, or under a new number, it is the next one."""
    chain, family = found.chain, systems.items_of_value(found.mention.entries[0])
    in_row = [each for each in earlier if each.chain.statement.row == chain.statement.row]
    renumbered = (each for each in earlier if found.label and each.label not in ("", found.label))
    taken = {each.item for each in (*in_row, *renumbered)}
    own = [item for item in family if str(item) == found.label]
    if free := own or [item for item in family if item not in taken]:
        return free[0]
    last = in_row[-1] if in_row else None
    is_listed = last and (last.chain is chain or not (last.label or chain.heads))
    is_renumbered = (
        last and found.label and last.label not in ("", found.label) and last.item in family
    )
    return family[0] if family and not (is_listed or is_renumbered) else None


def _with_wrong_ones(found: Sequence[Found], systems: Eigensystems) -> Iterator[Found]:
    """Give the values that are no eigenvalue to the items that the work lacks, by their size."""
    spectrum = systems.values[-1] if systems.values else []
    count = len(systems.values[0]) if systems.values else 0
    lacking = sorted(set(range(count)) - {each.item for each in found})
    is_padding = bool(lacking) and lacking[0] >= systems.order
    by_label = {each.label: each.item for each in found if each.label and each.item is not None}

    def is_wrong(each: Found) -> bool:
        return each.item is None and bool(each.label or not each.chain.statement.is_doubted)

    sizes = _distinct([each.mention.middles[0] for each in found if is_wrong(each)])

    def item_of(label: str, size: float) -> int | None:
        if label in by_label:
            return by_label[label]
        if label and is_padding:
            return int(label)
        if len(sizes) == len(lacking):
            return lacking[min(range(len(sizes)), key=lambda rank: abs(sizes[rank] - size))]
        if label and (int(label) in lacking or not lacking):
            return int(label)
        if len(sizes) < len(lacking) and len(spectrum) == count:
            return min(lacking, key=lambda item: abs(spectrum[item] - size))
        return None

    for each in found:
        item = item_of(each.label, each.mention.middles[0]) if is_wrong(each) else each.item
        yield each._replace(item=item)


def _distinct(values: Sequence[float]) -> list[float]:
    """Return the values from the largest down, without those that only repeat one, rounded."""
    ranked = sorted(set(values), reverse=True)
    gaps = zip([float("inf"), *ranked], ranked, strict=False)
    return [value for larger, value in gaps if larger - value > _SAME_SIZE * abs(value)]
