"""The letters that a problem declares as parameters. While it is read, they are numbers."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from unicodedata import normalize

from stepwise.numbers import Real
from stepwise.syntax.trees.vocabulary import GREEK

_LETTER_OF = {name: letter for letter, name in GREEK.items()}
_SUBSCRIPT = r"_?\d|_\{\d\}|[₀-₉]"
_WORDS = "|".join(sorted(_LETTER_OF, key=len, reverse=True))
ANY_NAME = re.compile(rf"(\\?(?:{_WORDS})|[A-Za-zα-ωΑ-Ω])({_SUBSCRIPT})?")

_declared: ContextVar[Mapping[str, Real] | None] = ContextVar("parameters", default=None)


def declared() -> Mapping[str, Real]:
    return _declared.get() or {}


def could_be_declared(text: str) -> bool:
    """Return whether the text is a letter, in a problem whose method takes parameters."""
    return _declared.get() is not None and bool(ANY_NAME.fullmatch(text))


@contextmanager
def declaring(values: Mapping[str, Real] | None) -> Iterator[None]:
    """`values` is None where there can be no parameters."""
    token = _declared.set(values)
    try:
        yield
    finally:
        _declared.reset(token)


def name_of(spelled: str) -> str:
    r"""Return the one name of ρ₁, \rho_1 and rho1, which is the last."""
    text = re.sub(r"[\\_{}]", "", normalize("NFKC", spelled))
    return GREEK.get(text[0], text[0]) + text[1:]


def latex_of(name: str) -> str:
    stem = name.rstrip("0123456789")
    return "\\" * (stem in _LETTER_OF) + stem + (f"_{{{name[-1]}}}" if stem != name else "")


@lru_cache(maxsize=16)
def spellings(names: Collection[str]) -> str:
    """Return a pattern for any of the parameters, where it is not just the start of a word."""

    def pattern(name: str) -> str:
        stem = name.rstrip("0123456789")
        letter = rf"(?:\\?{stem}|{_LETTER_OF[stem]})" if stem in _LETTER_OF else stem
        digit = name[len(stem) :]
        return letter + (
            rf"(?:_?{digit}|_\{{{digit}\}}|{chr(0x2080 + int(digit))})" if digit else ""
        )

    one = "|".join(map(pattern, sorted(names, key=len, reverse=True)))
    return rf"(?:{one})(?=(?:{one})*(?:sqrt|(?![A-Za-zα-ωΑ-Ω_])))"
