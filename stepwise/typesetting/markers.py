"""Private-use characters that carry user text and the fact of rounding through the markup."""

import re
from collections.abc import Callable

ROUNDED = "\ue002"
WRONG = r"\underline"
QUOTE_MARKS = QUOTE_START, _QUOTE_END = "\ue000", "\ue001"
QUOTED = f"{QUOTE_START}[0-9a-fA-F]*{_QUOTE_END}"

_HAN = "[\u3400-\u9fff]"
_QUOTED = re.compile(f"((?<={_HAN}) )?({QUOTED})( (?={_HAN}))?")
# Control characters, line separators, and the overrides that would reorder the text around them.
_CONTROLS = dict.fromkeys(
    [*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)], " "
)


def marked_wrong(formula: str) -> str:
    """Underline a wrong entry. In HTML it also gets the class `wrong-entry`."""
    return f"{WRONG}{{{formula}}}"


def quote(text: str) -> str:
    """Return a token that has no meaning as markup, and prints as `text` in every format."""
    return QUOTE_START + text.translate(_CONTROLS).encode(errors="replace").hex() + _QUOTE_END


def unquote(text: str, escape: Callable[[str], str] = str) -> str:
    """Drop the rounding markers, and put the escaped user text in place of each token."""
    text = text.replace(ROUNDED, "")
    if QUOTE_START not in text:
        return text

    def spelled(found: re.Match[str]) -> str:
        # Chinese sets a space beside a Latin name, and none beside a Chinese one.
        before, token, after = found.groups("")
        name = bytes.fromhex(token[1:-1]).decode()
        before = "" if re.match(_HAN, name) else before
        after = "" if re.match(_HAN, name[-1:]) else after
        return before + escape(name) + after

    return _QUOTED.sub(spelled, text)
