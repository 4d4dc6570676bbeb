"""Remarks in words beside a value, as in mean = (5, -1) (average of the columns)."""

import re

from stepwise.core.errors import InputError
from stepwise.core.places import excerpt
from stepwise.reading.works.lines import masked

_NOTATION = (
    r"sqrt|diag|array|matrix[(}]|dtype|lambda|inf|oo\b|np\.|math\.|sp\.|sympy\.|and\b|or\b"
    r"|根[号號]|[无無][穷窮]|[和或]"
)
_WORD = rf"(?<![\\{{a-zA-Z根无無])(?!(?i:{_NOTATION}))(?:[A-Za-z][a-z]+\b|[一-鿿])"
_BRACKETED = r"(?<=\S)\s*(\((?:[^()]|\([^()]*\))*\))(?=\s*(?:[,;.。]|$))"
_TRAILING = rf"(?<=[\d)\]}}%²ᵀT'])(?:\s*(?:[,;.。←]|<-+|(-+)\s))?\s*({_WORD}.*)"
# These may go on with the calculation, so that the numbers alone are not the value.
_OPERATION = (
    r"(?i)\b(?:times|over|divided|multiplied|scaled|plus|minus|root|squared|cubed|transposed?"
    r"|normali[sz]ed|inver\w+|negat\w+|per ?cent|thousand|million|not|pi|log|ln|exp|cos|sin)\b"
    r"|除以|乘以|[转轉]置|平方|根[号號]|[单單]位化|[归歸]一化|倍"
)


def without_asides(text: str) -> str:
    """Remove the remarks beside a value, and refuse words that might change it."""
    text = re.sub(_BRACKETED, _unless_aside, re.sub(r"\\text\{([^{}]*)\}", r" \1", text))
    trailing = re.search(_TRAILING, masked(text))
    if not trailing:
        return text
    words = text[trailing.start(2) :]
    may_subtract = trailing[1] and text[trailing.start() - 1].isdigit()
    if may_subtract or re.search(_OPERATION, words) or re.search(r"[\d(\[/*+^√]", words):
        raise unclear_remark(words)
    return text[: trailing.start()]


def _unless_aside(bracketed: re.Match[str]) -> str:
    words = bracketed[1][1:-1].strip()
    is_prose = re.search(_WORD, words) and re.search(r"[a-z]{3}|[一-鿿]|[a-z]{2} ", words)
    if not is_prose and "=" not in words:
        return bracketed[0]
    if re.match(_OPERATION, words) and re.search(r"[\d√]", words):
        raise unclear_remark(words)
    return ""


def unclear_remark(words: str) -> InputError:
    return InputError(
        '"%(words)s" may be a remark or part of the value. Write the value in numbers, and put # '
        "in front of a remark.",
        words=excerpt(words),
    )
