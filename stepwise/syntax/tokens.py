"""Typed text as tokens, with the many spellings of each sign reduced to one."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, cast
from unicodedata import normalize

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.syntax.literals import LITERAL
from stepwise.syntax.parameters import declared, name_of, spellings

_PLAIN_FORMS: dict[int, int | None] = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **str.maketrans("−–—‐‑‒﹣×·⋅∙∗÷⁄∕、【】′’‘“”│∣", "-------*****///,[]'''\"\"||"),
    **dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")),
}

SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹ᵀ", "-0123456789T")

_SYNONYMS = {
    "**": "^",
    "sqrt": "√",
    "Sqrt": "√",
    "SQRT": "√",
    "np.sqrt": "√",
    "math.sqrt": "√",
    "sp.sqrt": "√",
    "sympy.sqrt": "√",
    "根号": "√",
    "根號": "√",
    r"\cdot": "*",
    r"\times": "*",
    r"\div": "/",
    r"\dfrac": r"\frac",
    r"\tfrac": r"\frac",
    r"\%": "%",
    r"\{": "{",
    r"\}": "}",
    r"\mid": "|",
    r"\vert": "|",
    r"\cr": "\\\\",
    r"\top": "T",
    r"\intercal": "T",
}

_TOKEN = re.compile(
    r"(?P<space>[^\S\n]+|\#.*|[$~]|\\[ ,;:!\[\]()]|\\(?:left|right)(?:\.|\b)|\.\.\.\ *\n"
    r"|\\(?:q?quad|displaystyle|[bB]igg?[lr]?|math(?:rm|sf|bf)|text)(?![a-zA-Z])"
    r"|\\phantom\{[^{}]*\}|,\s*dtype=[\w.]+)"
    rf"|(?P<number>{LITERAL})"
    r"|(?P<superscript>⁻?[⁰¹²³⁴-⁹]+|ᵀ)"
    r"|(?P<fraction>[¼-¾⅐-⅞])"
    r"|(?P<sign>\\(?:begin|end)\{[a-zA-Z*]+\}|\\\\(?:\[[0-9.]+[a-z]{2}\])?|\\[a-zA-Z]+|\\.|\*\*"
    r"|sqrt|根[号號])"
    r"|(?P<word>[^\W\d](?:[^\Wᵀ]|\.(?=[a-zA-Z]))*)"
    r"|(?s:.)"
)

Kind = Literal["number", "superscript", "fraction", "word", "parameter", "sign", "end"]


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    spaced: bool  # whether a space comes before it, which may separate entries


def plain(text: str) -> str:
    """`text` with full-width forms, dashes and other look-alikes in their ASCII spelling."""
    return text if text.isascii() else text.translate(_PLAIN_FORMS)


def name_key(name: str) -> str:
    """Return a key that is the same for names that differ only in case, width or spacing."""
    return " ".join(plain(normalize("NFC", name)).casefold().replace("_", " ").split())


def heading_key(name: str) -> str:
    """`name_key`, without the spaces that stretch a Chinese word across its cell."""
    key = name_key(name)
    return key if key.isascii() else re.sub(r"(?<=[一-鿿]) (?=[一-鿿])", "", key)


def tokenize(text: str) -> list[Token]:
    """The tokens of `text`, which is `plain` already. The last one is of the kind `end`."""
    if len(text) > limits.TYPED_CHARACTERS:
        raise InputError(
            "Typed text may have at most %(limit)s characters. Save the data as a CSV file.",
            limit=limits.TYPED_CHARACTERS,
        )
    return [*_tokens(text), Token("end", "", len(text), False)]


@lru_cache(maxsize=16)
def _with_parameters(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(f"(?P<parameter>{spellings(names)})|{_TOKEN.pattern}") if names else _TOKEN


def _tokens(text: str) -> Iterator[Token]:
    spaced = False
    environments = 0  # inside one, as everywhere in LaTeX, a line break is just a space
    for match in _with_parameters(tuple(declared())).finditer(text):
        kind, written = match.lastgroup, match[0]
        environments += written.startswith("\\begin{") - written.startswith("\\end{")
        if kind == "space" or (written == "\n" and environments):
            spaced = spaced or written[0].isspace() or written.endswith(("quad", " ", "~", "\n"))
            continue
        if kind == "parameter":
            yield Token("parameter", name_of(written), match.start(), spaced)
        elif written in _SYNONYMS:
            yield Token("sign", _SYNONYMS[written], match.start(), spaced)
        else:
            # LaTeX's \\[2pt] ends a row like any other \\.
            written = written[:2] if written.startswith("\\\\") else written
            yield Token(cast(Kind, kind or "sign"), written, match.start(), spaced)
        spaced = False
