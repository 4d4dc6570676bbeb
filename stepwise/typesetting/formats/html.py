"""The filters of the HTML format."""

from base64 import b64encode
from functools import cache, lru_cache
from html import escape
from importlib.resources import files

from stepwise.typesetting.formats.mathml import formula
from stepwise.typesetting.formulas.breaking import IN_EMS, Line
from stepwise.typesetting.formulas.nodes import Run
from stepwise.typesetting.markers import unquote
from stepwise.typesetting.markup import NEVER_FIRST, Block, split_prose

# In ems. Lines are broken for a desktop or a printed page, and a phone wraps them further.
_LINE_WIDTH, _PHONE_WIDTH = 39, 16


def prose(text: str) -> str:
    parts = split_prose(text)
    parts[::2] = (escape(unquote(part)) for part in parts[::2])
    for index in range(1, len(parts), 2):
        pieces = list(_inline(parts[index]))
        # A browser would start a line with the punctuation that follows a formula.
        rest = parts[index + 1].lstrip(NEVER_FIRST)
        if pieces and (punctuation := parts[index + 1].removesuffix(rest)):
            pieces[-1] = f'<span class="together">{pieces[-1]}{punctuation}</span>'
            parts[index + 1] = rest
        parts[index] = " ".join(pieces)
    return "".join(parts)


def display(formulas: list[str]) -> list[list[Line]]:
    return IN_EMS.displays(formulas, _LINE_WIDTH)


def math(run: Run) -> str:
    """Write a line of a display as several formulas, since no browser wraps within one."""
    return "".join(
        "<span>" + "".join(formula(piece, is_display=True) for piece in phrase) + "</span>"
        for phrase in IN_EMS.phrases(run, _PHONE_WIDTH)
    )


def sections(blocks: list[Block]) -> list[tuple[Block, list[Block]]]:
    """Pair each step with the blocks that it holds, and each other block with an empty list."""
    found: list[tuple[Block, list[Block]]] = []
    for block in blocks:
        if found and found[-1][0].kind == "step" and block.is_in_step and block.kind != "step":
            found[-1][1].append(block)
        else:
            found.append((block, []))
    return found


@cache
def font() -> str:
    """The math font, in Base64."""
    return b64encode(
        (files("stepwise_templates") / "formats/html/math.woff2").read_bytes()
    ).decode()


@lru_cache(maxsize=1024)
def _inline(tex: str) -> tuple[str, ...]:
    pieces = IN_EMS.inline(tex, 2 * _PHONE_WIDTH)
    return tuple(formula(piece, is_display=False) for piece in pieces if piece)
