"""Eigenvalues that are said to repeat, as in λ = 4, 1 (twice)."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from stepwise.core.work import Claim
from stepwise.reading.works.answers import listed
from stepwise.reading.works.asides import unclear_remark

_COUNTS = {
    word: count
    for count, words in enumerate(
        (
            "simple single once 单 單 一",
            "double twice two 二 两 兩 双 雙",
            "triple thrice three 三",
        ),
        start=1,
    )
    for word in words.split()
}
_COUNT = rf"([1-9]\d?|{'|'.join(_COUNTS)})"
_MENTION = (
    r"(?i)\b(?:simple|single|once|double|twice|triple|thrice|repeated|multiplicity|\w*-?fold)\b"
    r"|\w times\W*$|重[根数數特复複]|重\W*(?:$|[,;)])|[单單]根"
)
_STATED = (
    r"(?is)(.*?[\d)}])[\s,]*(?:\(|\\text\{|(?<![\d.])|(?![\d.]))[\s(]*"
    r"(?:(?:is|an?|with|of|has|repeated|occurs|algebraic)\s+|[为為是]|代[数數])*"
    rf"(?:(?:multiplicity|重[数數])[\s=:]*{_COUNT}|{_COUNT}\s*(?:重|times|-?fold)"
    r"|(simple|single|once|double|twice|triple|thrice|[单單])|repeated|(?<!\d)重)"
    r"\s*(?:root|eigenvalue|特[征徵][值根]|根)?[\s)}]*"
)
_LARGEST_ORDER_WITH_ONE_PAIR = 3


def without_multiplicities(text: str, order: int) -> tuple[str, list[int | None]]:
    """Return the values alone, and the multiplicity of each, or [] if none is stated."""
    if not re.search(_MENTION, text):
        return text, []
    parts: list[str] = []
    for part in listed(re.sub(r",? and |和", ", ", text)):
        is_remark = parts and re.match(r"\s*(?:[a-z]{1,9} |[a-z]{5}|[一-鿿])", part)
        parts.append(f"{parts.pop()} {part}" if is_remark else part)
    values, counts = zip(*(_value_and_count(part.strip(), order) for part in parts), strict=True)
    return ", ".join(values), list(counts)


def _value_and_count(text: str, order: int) -> tuple[str, int | None]:
    if not re.search(_MENTION, text):
        return text, None
    if stated := re.fullmatch(_STATED, text):
        if word := stated[2] or stated[3] or stated[4]:
            return stated[1], _COUNTS.get(word.lower()) or int(word)
        if order <= _LARGEST_ORDER_WITH_ONE_PAIR:
            return stated[1], 2
    raise unclear_remark(text)


def with_repeats(claims: Sequence[Claim], order: int) -> Sequence[Claim]:
    """Add a claim for each repeat of an eigenvalue. After λ1 = 4 (twice), λ2 = 1 is third."""
    if not any(claim.multiplicity for claim in claims):
        return claims
    singles = sorted(filter(_is_one_eigenvalue, claims), key=_number)
    others = [claim for claim in claims if not _is_one_eigenvalue(claim)]
    return sorted([*others, *_placed(singles, order)], key=lambda claim: claim.line)


def _is_one_eigenvalue(claim: Claim) -> bool:
    return claim.key == "eigenvalues" and len(claim.rows) == len(claim.rows[0]) == 1


def _placed(claims: Sequence[Claim], order: int) -> Iterator[Claim]:
    # One number may have two claims, as in √2 ≈ 1.41, and then the first gives its value.
    values = {_number(claim): claim.rows[0][0].value for claim in reversed(claims)}
    shift = end = 0
    for _, equal in groupby(claims, lambda claim: values[_number(claim)]):
        group = list(equal)
        shift = max(shift, end - _number(group[0]))
        named = [claim._replace(number=_number(claim) + shift) for claim in group]
        copies = _copies(named, order)
        end = max(map(_number, named + copies)) + 1
        yield from sorted(named + copies, key=_number)


def _copies(equal: Sequence[Claim], order: int) -> list[Claim]:
    """Return claims for the repeats that no line names, marked vague so no cause is sought."""
    stated = max(equal, key=lambda claim: claim.multiplicity or 1)
    count, named = stated.multiplicity or 1, set(map(_number, equal))
    start = max(min(*named, order - count), 0)
    free = [at for at in range(start, start + count) if at not in named]
    return [stated._replace(number=at, is_vague=True) for at in free[: max(count - len(named), 0)]]


def _number(claim: Claim) -> int:
    return claim.number or 0
