"""The classes that a work assigns its new points to, as an answer line or in a sentence."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from stepwise.core.errors import InputError
from stepwise.core.places import excerpt, listing
from stepwise.core.problem import Problem
from stepwise.core.work import Claim, Unreadable
from stepwise.reading.tables.labels import split_names
from stepwise.syntax.names import Scope, simplified, targets_of
from stepwise.syntax.tokens import name_key, plain
from stepwise.syntax.trees.scanner import Token

KEY = "new_class"
_ANSWER = re.compile(r"\W*+(\w[^=:#]{0,30}?)\W*?[=:]\s*+([^#]*[^#\s.。$*])")
_TIES = ("tie", "tied", "none", "null", "平局", "平手", "无法判定", "無法判定")
_NOUN = (
    r"class|group|population|category|cluster|species|type|omega|ω|pi|[Cw]|(?-i:G)|[类類][别別]?"
    r"|总体|[yG]hat(?: \( x \))? ="
)
_ORDINALS = ["first", "second", "third", "fourth"]
_VERB = (
    r"belong|assign|classif|allocat|predict|label|decision|decide|\b(?:put|goes|is|in)\b"
    r"|answer|[∈⇒→属判归]|分[到为入]|决策|选"
)
_LINK = r"\b(?:so|thus|hence)\b|therefore|[=:故]|所以|因此"
_SAYING, _LINKING = (
    re.compile(rf"(?i)(?:{each})(?:[^\d,]|(?<=[xH])\d){{0,22}}$") for each in (_VERB, _LINK)
)
_COMPARED = re.compile(r"[<>] [-\d. ]+, *$")
_SUBJECT = re.compile(r" *(?!since|because|with|as\b|and|too|again|wins|因)[^\W\d]")
_DENIAL = re.compile(r"(?i)(?:\bnot|than|不|而非)[^\d,]{0,14}$|(?:though|虽然)[^,]*$|\| *$")
_ATTRIBUTE = re.compile(r"(?i) *(?:'|mean|sample|point|has|[:=|]|的|均值|样本|投影)")
_CONSEQUENCE = re.compile(r", (?:so|thus|hence|therefore|故|所以|因此)")
_CONDITION = re.compile(r"(?i)\b(?:if|when|otherwise|else|scores|values)\b|若|如果|否则|规则|时")
_OF_A_POINT = re.compile(
    r"(?i)[<>≤≥∈点答]|\bx(?![a-z])|point|observ|sample|answer|decision|decide|assign|allocat"
    r"|predict|classif|conclu|样[本品]|结论"
)
_MOST_POINTS = 20
_BRIEF = 12  # characters, which leave no room for another subject
_UNIVERSAL = re.compile(r"(?i)at every point|everywhere|处处|任何一点")  # no one point is meant


def answer_lines(lines: Mapping[int, str], scope: Scope) -> Iterator[Claim | Unreadable]:
    """Yield what each line of the form `class = 1, 2` says."""
    for number, line in lines.items():
        found = _ANSWER.match(plain(line))
        targets = targets_of(found[1], scope) if found else ()
        if not found or len(targets) != 1 or targets[0].key != KEY:
            continue
        try:
            labels = _labels(found[2], scope.classes)
        except InputError as error:
            if found[1] == KEY:
                yield Unreadable(number, line.strip(), KEY, error.message)
            continue
        index = targets[0].item if targets[0].number is None else max(targets[0].number - 1, 0)
        if found[1] == KEY or index is None:  # "class 1: 2" lists what is in the class
            yield Claim(number, line.strip(), KEY, number=index, labels=labels)


def _labels(text: str, classes: tuple[str, ...]) -> tuple[str | None, ...]:
    """Return each new point's class, in the problem's own spelling. None is a tie."""
    known: dict[str, str | None] = dict.fromkeys(_TIES)
    known |= {name_key(label).rstrip("."): label for label in classes}
    known |= {label: label for label in classes}
    if all(label == str(place) for place, label in enumerate(classes, start=1)):
        known |= dict(zip("一二三四五六", classes, strict=False))
    bare = re.sub(r"(?i)(?:\bclass|\\omega|ω|[类類][别別]?|第)[\s_]*", "", text)
    bare = re.sub(r"\{(\w+)\}", r"\1", bare.translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")))
    for names in ([text], split_names(text), [bare], split_names(re.sub(" and |和", ", ", bare))):
        spellings = [name if name in known else name_key(name) for name in names]
        if spellings and all(spelling in known for spelling in spellings):
            return tuple(known[spelling] for spelling in spellings)
    raise InputError(
        '"%(text)s" does not name classes. Write "tie" or one of: %(classes)s.',
        text=excerpt(text),
        classes=listing(classes),
    )


class Assignment(NamedTuple):
    line: int
    label: str
    is_of_a_point: bool  # or else it may tell of a region, or of the data


def assignments(tokens: Sequence[Token], problem: Problem) -> Iterator[Assignment]:
    """Yield each sentence that puts something into a class."""
    pattern, labels = _mention(problem.classes)
    rows = islice(problem.new.rows(), _MOST_POINTS) if problem.new else ()
    points = ["({})".format(",".join(f"{float(x):g}" for x in row)) for row in rows]
    for line, sentence in _sentences(tokens):
        for found in () if _UNIVERSAL.search(sentence) else pattern.finditer(sentence):
            before, after = sentence[: found.start()], sentence[found.end() :]
            if found[1] not in ("a", "i") and _is_asserted(before, after):
                label = labels[next(filter(None, found.groups())).casefold()]
                has_point = any(point in before.replace(" ", "") for point in points)
                is_named = has_point or _OF_A_POINT.search(before)
                yield Assignment(line, label, bool(is_named) or len(before) <= _BRIEF)


def _is_asserted(before: str, after: str) -> bool:
    """Return whether the words around a class's name assign a point to it, with no ifs or buts."""
    # After a mere "so" or a colon, the name may begin a statement about the class.
    is_linked = _LINKING.search(before) or _COMPARED.search(before)
    is_said = _SAYING.search(before) or (is_linked and not _SUBJECT.match(after))
    if not is_said or _DENIAL.search(before) or _ATTRIBUTE.match(after):
        return False
    clause = _CONSEQUENCE.split(before)[-1]
    return not _CONDITION.search(clause[-80:])


@lru_cache(maxsize=16)
def _mention(classes: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    """Return the pattern of a class's name, and the label that each spelling in it stands for."""
    is_numbered = any(map(str.isdecimal, classes))
    by_place = dict(zip(_ORDINALS, classes, strict=False))
    numbers = {str(at): label for at, label in enumerate(classes, start=1) if not is_numbered}
    numbers |= {label.casefold(): label for label in classes}
    for numerals in ("一二三四", "甲乙丙丁", "abcd", ("i", "ii", "iii"), ("one", "two", "three")):
        pairs = enumerate(numerals, start=1)
        numbers = {each: numbers[str(at)] for at, each in pairs if str(at) in numbers} | numbers
    any_label = "|".join(map(re.escape, sorted(numbers, key=len, reverse=True)))
    words = "|".join(re.escape(label) for label in classes if label.isalpha() and label[1:])
    pattern = (
        rf"(?<![a-zA-Z])(?:(?i:{_NOUN}) ?(?i:({any_label}))(?![\w.](?<![一-鿿]))"
        rf"|(?<![哪这那每另同])第? ?(?i:({any_label})) ?[类组群]"
        rf"|({'|'.join(by_place)}) (?:class|group|population)"
        rf"|(?i:({words or '(?!)'}))\b)"
    )
    return re.compile(pattern), by_place | numbers


def _sentences(tokens: Sequence[Token]) -> Iterator[tuple[int, str]]:
    pieces: list[str] = []
    line = 0
    for token in tokens:
        last = pieces[-1] if pieces else ""
        is_wrapped = token.kind == "newline" and len(last) > 2 and last[1:].islower()
        if token.kind in (".", ";", "newline", "break", "end") and not is_wrapped:
            if pieces:
                yield line, simplified("".join(pieces[-200:]))
            pieces = []
        elif token.text and not token.is_comment:
            line = token.line
            is_tight = token.kind in ("subscript", ",")
            pieces.append(token.text if is_tight else f" {token.text}")
