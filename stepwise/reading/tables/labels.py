"""The class of each sample, from a list, a column or class bars."""

import re
from collections.abc import Sequence
from itertools import pairwise

from stepwise.core.errors import InputError, Message
from stepwise.reading.cells import check_cell_count, is_missing, number_of, text_of
from stepwise.syntax.literals import SIGNED_LITERAL
from stepwise.syntax.tokens import name_key, plain

# In short labels and in genotypes, such as Aa and AaBb, letter case matters.
_CODE = re.compile(r"(?i).{0,2}|(?:([a-z])\1)+")


def label_of(cell: object) -> str:
    """Return the cell as a label. 1, 1.0 and 1.000e+00 are the same label."""
    if is_missing(cell):
        raise InputError("The label is missing. Fill it in, or take the sample out.")
    text = text_of(cell)
    if "." in text and SIGNED_LITERAL.fullmatch(text):
        whole = number_of(text).integer
        return text if whole is None else str(whole)
    return text


def split_names(text: str) -> list[str]:
    """Split 1,1,2 or A A B or ['a', 'b'] into names. Spaces separate only as a last resort."""
    check_cell_count(max(map(text.count, ",;\n ")))
    text = text.strip()
    if plain(text[:1] + text[-1:]) in ("[]", "()", "{}"):
        text = text[1:-1].strip()
    names = re.split(r"[,;，；、]\s*|\s*\n", text.rstrip(",;"))
    return [name.strip().strip("'\"") for name in (names if len(names) > 1 else text.split())]


def spelled_alike(labels: Sequence[str]) -> tuple[tuple[str, ...], list[Message]]:
    """Give labels such as "Setosa" and "setosa." their first spelling, and return notes too."""
    first: dict[str, str] = {}
    spellings = {
        label: first.setdefault(
            plain(label) if _CODE.fullmatch(label) else name_key(label).rstrip("."), label
        )
        for label in dict.fromkeys(labels)
    }
    notes = [
        Message('The label "%(label)s" is read as "%(spelling)s".', label=label, spelling=spelling)
        for label, spelling in spellings.items()
        if label != spelling
    ]
    return tuple(spellings[label] for label in labels), notes


def with_bars(
    labels: tuple[str, ...] | None, bars: tuple[int, ...], count: int, names: Sequence[str] = ()
) -> tuple[str, ...] | None:
    """Return the labels of `count` samples, checked against the class bars or made from them."""
    if labels is None:
        names = names or [str(number) for number in range(1, len(bars) + 2)]
        spans = zip(names, pairwise([0, *bars, count]), strict=True)
        return tuple(name for name, span in spans for _ in range(*span)) if bars else None
    if len(labels) != count:
        raise InputError(
            "The number of labels, %(labels)s, is not the number of samples, %(samples)s. "
            "Give one label a sample.",
            labels=len(labels),
            samples=count,
        )
    if bars and bars != tuple(at for at in range(1, count) if labels[at] != labels[at - 1]):
        raise InputError("The labels do not change where the class bars are. Keep only one.")
    return labels
