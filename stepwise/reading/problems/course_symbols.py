"""A course's own symbols, as LaTeX that the typesetter can set in every format."""

import re
import unicodedata
from collections.abc import Mapping

from stepwise.core.errors import InputError
from stepwise.core.method import Method
from stepwise.core.places import excerpt, located, unknown_key
from stepwise.core.registry import QUANTITIES
from stepwise.syntax.names import COMBINING_ACCENTS, Scope, meanings, spelled
from stepwise.typesetting.formulas.glyphs import GREEK

_LONGEST = 60
_LETTER = rf"[A-Za-z]|\\(?:{'|'.join(GREEK.values())})(?![A-Za-z])"
_STYLED = r"\\(mathbf|hat|bar|tilde) ?(?:\{(.+)\}|(.+))"
_WORD = r"\\(?:mathrm|text)\{([A-Za-z]+)\}|([A-Za-z]{2,})"
_PARTS = r"([^_']+)('*)(?:_(?:\{(.+)\}|([^']+)))?('*)"

# Our symbols for what is no result, and so has no alias.
_OWN = {"n": "sample_count", "P": "projection_matrix", "Y": "score_matrix", "X": "data"}
_OWN |= {"A": "matrix", "M": "divided_gram"}
_OWN_WITH_CLASSES = {"m": "class_means", "S": "class_scatter"}


def read_symbols(stated: object, method: Method) -> dict[str, str]:
    """Return the symbols by quantity. An alias such as R sets all that it may stand for."""
    if not isinstance(stated, Mapping):
        raise InputError(r"This must be a table of names and symbols, as in covariance = '\Sigma'.")
    symbols: dict[str, str] = {}
    for name, written in stated.items():
        keys = _quantities(str(name), method)
        with located(excerpt(str(name))):
            symbol = _symbol(written)
        for key in keys:
            if symbols.setdefault(key, symbol) != symbol:
                raise InputError("%(key)s is set twice. Keep one.", key=key)
    return symbols


def _quantities(name: str, method: Method) -> list[str]:
    own = {spelled(key): key for key in QUANTITIES} | _OWN
    if "class_means" in method.quantities and "covariance" not in method.quantities:
        own |= _OWN_WITH_CLASSES
    if spelled(name) in own:
        return [own[spelled(name)]]
    targets = [target for meaning in meanings(name, Scope.of_any(method)) for target in meaning]
    if not targets or any(target.is_part or target.transposed for target in targets):
        raise unknown_key(name, QUANTITIES)
    return [target.key for target in targets]


def _symbol(written: object) -> str:
    if isinstance(written, str) and len(written) <= _LONGEST:
        parts = re.fullmatch(_PARTS, _in_latex(written))
        if parts and (base := _base(parts[1].strip())):
            primed, lower = base + parts[2] + parts[5], parts[3] or parts[4]
            if lower is None:
                return primed
            if subscript := _subscript(lower.strip()):
                braced = subscript if len(subscript) == 1 else f"{{{subscript}}}"
                return f"{primed}_{braced}"
    raise InputError(
        r'"%(symbol)s" is not a symbol. Write a Latin or Greek letter or a short word, with at '
        r"most a subscript, a prime, \mathbf, \hat, \bar or \tilde, as in \Sigma or \hat{S}_W. "
        "In TOML, put it in single quotes.",
        symbol=excerpt(str(written)),
    )


def _in_latex(written: str) -> str:
    text = written.strip(" $").replace("\u2032", "'").replace("\u2211", "Σ")
    is_lowered = [unicodedata.decomposition(char).startswith("<sub>") for char in text]
    if any(is_lowered):
        start = is_lowered.index(True)
        text = f"{text[:start]}_{text[start:]}"
    # Normalizing would merge the two forms of such letters as φ.
    text = "".join(char if char in GREEK else unicodedata.normalize("NFKD", char) for char in text)
    accented = f"(.)([{''.join(COMBINING_ACCENTS)}])"
    text = re.sub(accented, lambda m: rf"\{COMBINING_ACCENTS[m[2]]}{{{m[1]}}}", text)
    return "".join("\\" + GREEK[char] if char in GREEK else char for char in text)


def _base(text: str) -> str | None:
    if re.fullmatch(_LETTER, text):
        return text
    if word := re.fullmatch(_WORD, text):
        return rf"\mathrm{{{word[1] or word[2]}}}"
    styled = re.fullmatch(_STYLED, text)
    inner = styled and _base((styled[2] or styled[3]).strip())
    return rf"\{styled[1]}{{{inner}}}" if styled and inner else None


def _subscript(text: str) -> str | None:
    return text if re.fullmatch("[0-9]+|[A-Za-z]{2}", text) else _base(text)
