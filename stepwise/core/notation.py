"""The symbols of one problem: ours, but for those that the course renames."""

import re
from collections.abc import Iterable
from itertools import combinations

from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.quantities import LISTS
from stepwise.core.registry import QUANTITIES

_TOKEN = re.compile(r"@([A-Za-z]+)")
_WITH_SCRIPT_MARK = re.compile(r"@([A-Za-z]+[_^]?)")

# Letters that a step or a theory section uses for something with no name of its own.
_TAKEN = {
    "data": ("x",),
    "eigenvalues": ("I",),
    "deviations": ("D",),
    "class_scatter": ("D",),
    "transform": ("U", "T"),
    "degeneracy": ("Q", "z"),
    "centered_kernel": ("r",),
    "theory/variance": ("L", r"\nu"),
    "theory/error": ("B", "L", r"\Gamma"),
    "theory/fisher": ("L",),
    "theory/multiclass": ("L", "z"),
    "theory/kernel": ("a", "f", "H", r"\phi"),
}


def _letters_taken(name: str, problem: Problem) -> set[str]:
    """Return the parameters' letters that a quantity gives way to. σ and σ₁ are told apart."""
    is_list = QUANTITIES[name].shape in LISTS
    names = problem.parameters.names if problem.parameters else ()
    return {each.rstrip("0123456789") for each in names if each[-1].isdigit() == is_list}


class Notation:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        own = {**QUANTITIES, **problem.method.quantities}
        self._symbols = {name: quantity.symbol for name, quantity in own.items()}
        self._names = {quantity.token: name for name, quantity in QUANTITIES.items()}
        for name, symbol in self._symbols.items() if problem.parameters else ():
            if symbol.lstrip("\\") in _letters_taken(name, problem):
                self._symbols[name] = rf"\tilde{{{symbol}}}"
        self._symbols |= problem.symbols
        if not problem["ridge"]:
            self._symbols["ridged_within"] = "@Sw"

    def resolve(self, markup: str) -> str:
        """Put its symbol in place of each @token."""
        parts = _WITH_SCRIPT_MARK.split(markup)
        spelled = {token: self._spelled(token) for token in dict.fromkeys(parts[1::2])}
        parts[1::2] = [spelled[token] for token in parts[1::2]]
        return "".join(parts)

    def _spelled(self, written: str) -> str:
        token = written.rstrip("_^")
        if token not in self._names:
            raise InputError(
                "A template writes @%(token)s, which stands for no quantity. Use one of: "
                "%(tokens)s.",
                token=token,
                tokens=", ".join(self._names),
            )
        symbol, script = self.of(self._names[token]), written[len(token) :]
        clashes = script and (script in symbol or (script == "^" and "'" in symbol))
        return f"{{{symbol}}}{script}" if clashes else symbol + script

    def of(self, name: str) -> str:
        symbol = self._symbols[name]
        return self.resolve(symbol) if "@" in symbol else symbol

    def renamed(self) -> dict[str, str]:
        """The course's symbols, and ours that are built from them."""
        return {name: self.of(name) for name in QUANTITIES if self._is_renamed(name)}

    def require_distinct(self, parts: Iterable[str], markup: str = "") -> None:
        """Refuse a symbol with two meanings among these steps or sections, and in the markup."""
        if not self._problem.symbols:
            return
        used = {*parts, *(self._names.get(token, "") for token in _TOKEN.findall(markup))}
        names = [name for name in QUANTITIES if name in used]
        for first, second in combinations(names, 2):
            is_theirs = self._is_renamed(first) or self._is_renamed(second)
            if is_theirs and self.of(first) == self.of(second) and not self._agree(first, second):
                raise InputError(
                    "%(first)s and %(second)s would both be written %(symbol)s. "
                    "Give one of them another symbol.",
                    first=first,
                    second=second,
                    symbol=self.of(first),
                )
        taken = {letter for part in used for letter in _TAKEN.get(part, ())}
        for name in names:
            if self._problem.symbols.get(name) in taken:
                raise InputError(
                    "%(symbol)s has another meaning in this derivation. "
                    "Give %(name)s another symbol.",
                    symbol=self.of(name),
                    name=name,
                )

    def letters_in(self, steps: Iterable[str], markup: str) -> set[str]:
        """Return the symbols that these steps and their markup use. A list's have subscripts."""
        used = {*steps, *(self._names.get(token, "") for token in _TOKEN.findall(markup))}
        letters = {letter for part in used for letter in _TAKEN.get(part, ()) if letter.isupper()}
        for name in used & QUANTITIES.keys():
            symbol, is_list = self.of(name), QUANTITIES[name].shape in LISTS
            letters |= {f"{symbol}_{{{number}}}" for number in range(10)} if is_list else {symbol}
        return letters

    def _is_renamed(self, name: str) -> bool:
        parts = _TOKEN.findall(self._symbols[name])
        return name in self._problem.symbols or any(self._is_renamed(self._names[t]) for t in parts)

    def _agree(self, first: str, second: str) -> bool:
        """Whether two quantities are the same, or are told apart by a class's number."""
        pair = {first, second}
        if pair == {"mean", "overall_mean"}:
            return self._problem["priors"] is None
        if pair == {"within_scatter", "ridged_within"}:
            return not self._problem["ridge"]
        return pair in (
            {"mean", "class_means"},
            {"overall_mean", "class_means"},
            {"eigenvalues", "gram_eigenvalues"},
        )
