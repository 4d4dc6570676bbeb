"""Reads a formula in the features as the coefficients of a quadric."""

import re
from functools import cached_property

from stepwise.checking.identifying.mentions import Found, Mention, Pin
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import Slot
from stepwise.checking.working.chains import Chain
from stepwise.core.registry import RESULTS
from stepwise.numbers.polynomial import monomials
from stepwise.syntax.trees.intervals import ONE, ZERO, Interval, Terms

_NUMBERED, _ALPHABETS = "xr", ("xyz", "uvw", "y", "r")
_LETTER = re.compile(r"[a-z]\d*")

Coefficients = tuple[Interval, ...]


def quadric_keys(script: Script, are_equations: bool) -> list[str]:
    quadrics = (key for key in script.right.computed if key in RESULTS and RESULTS[key].is_quadric)
    return [key for key in quadrics if RESULTS[key].is_equation == are_equations]


class Quadrics:
    """Looks in one work for a quantity whose items are quadrics."""

    def __init__(self, script: Script, key: str) -> None:
        self.script, self.key, self.order = script, key, script.right.problem.feature_count
        self.chains = [chain for chain in script.chains if not chain.statement.is_comment]
        self.linear = slice(-1 - self.order, -1)  # the coefficients of the first degree

    @cached_property
    def slots(self) -> list[Slot]:
        items = enumerate(self.script.right.items(self.key))
        return [Slot(self.key, tuple(item.floats), 1, at) for at, item in items]

    def found(self, entries: Coefficients, chain: Chain, pin: Pin, item: int | None) -> Found:
        return Found(self.key, Mention(entries, (chain,) * len(entries)), pin, item)

    def after(self, chain: Chain) -> Chain | None:
        return next(iter(self.script.chains[chain.place + 1 : chain.place + 2]), None)

    def is_feature(self, name: str) -> bool:
        return bool(self.coefficients(Terms({(name,): ONE})))

    def coefficients(self, form: Terms | None) -> Coefficients:
        """Return those of a quadric, if its unknowns are the features: x₁, x₂, or else x, y."""
        terms: dict[tuple[str, ...], Interval] = {}
        for factors, coefficient in form.coefficients.items() if form else ():
            term = tuple(sorted(_LETTER.findall("".join(factors).lower())))  # xy is x times y
            terms[term] = terms.get(term, ZERO) + coefficient
        if not (unknowns := {name for term in terms for name in term}):
            return ()
        numbered = ([f"{letter}{at + 1}" for at in range(self.order)] for letter in _NUMBERED)
        for names in (*numbered, *(list(letters[: self.order]) for letters in _ALPHABETS)):
            if len(names) == self.order and unknowns <= set(names):
                each = [tuple(sorted(names[at] for at in term)) for term in monomials(self.order)]
                return tuple(terms.get(x, ZERO) for x in each) if terms.keys() <= {*each} else ()
        return ()
