"""Convert a lecturer's own Markdown. Pandoc does so, with the Lua in templates/formats/passages."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from stepwise.core.errors import InputError
from stepwise.typesetting.manuscript import Passage

# Pandoc's names for our formats, where they differ.
_TARGETS = {"text": "plain", "pdf": "typst"}

# In Beamer, this separates the blocks of a passage. A heading is a block, such as \section*{...}.
BLOCK_BREAK = "\n\n%\n\n"
# For articles and slides alike.
LATEX_PREAMBLE = r"""\usepackage{amssymb,mathtools,bm,graphicx,array,calc,longtable,booktabs}
\usepackage{hyperref}
\hypersetup{hidelinks}
\newcounter{none}
\providecommand{\tightlist}{\setlength{\itemsep}{0pt}\setlength{\parskip}{0pt}}
\providecommand{\struck}[1]{{\sbox0{#1}\rlap{\rule[0.5ex]{\wd0}{0.4pt}}\usebox0}}
\providecommand{\pandocbounded}[1]{{\sbox0{#1}%
  \ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi
  \ifdim\ht0>0.65\textheight\sbox0{\resizebox{!}{0.65\textheight}{\usebox0}}\fi\usebox0}}"""

# Code and dollar formulas come first, so that the brackets inside them are left alone.
CODE_OR_FORMULA = (
    r"(?s)(`+|~~~+).*?\1|\$\$.*?\$\$|\$[^$\n]+\$|\\\\|\\\((?P<inline>.+?)\\\)"
    r"|\\\[(?P<display>.+?)\\\]"
    r"|(?P<environment>\\begin\{(?P<name>(?:equation|align|gather)\*?)\}.*?\\end\{(?P=name)\})"
)


def convert(passages: Sequence[Passage], format: str) -> tuple[list[str], dict[str, bytes]]:
    """Return each passage in the format's language, and the image files that PDF and Word need."""
    if format == "markdown" or not passages:
        texts = [re.sub(CODE_OR_FORMULA, _with_dollars, p.markdown) for p in passages]
        return [text.strip("\n") for text in texts], {}
    texts, paths = _through_pandoc(passages, _TARGETS.get(format, format))
    if format in ("pdf", "docx"):
        return texts, {name: path.read_bytes() for name, path in paths.items()}

    def embedded(source: re.Match[str]) -> str:
        return f'<img src="{_data_address(paths[source[1]])}"'

    if format == "html":
        texts = [re.sub(r'<img src="(image-[^"]+)"', embedded, text) for text in texts]
    return texts, {}


def _through_pandoc(passages: Sequence[Passage], target: str) -> tuple[list[str], dict[str, Path]]:
    request = {
        "target": target,
        "passages": [passage.markdown for passage in passages],
        "folders": [str(passage.folder.resolve()) for passage in passages],
    }
    answer = json.loads(_converted(json.dumps(request)))
    if "fault" in answer:
        raise _refusal(answer["fault"], answer["source"], passages[int(answer["passage"])])
    paths = enumerate(map(Path, answer["images"]), 1)
    return answer["texts"], {f"image-{n}{p.suffix.lower()}": p for n, p in paths}


def _run_pandoc(request: str) -> bytes:
    from stepwise.typesetting.programs import pandoc, script

    return pandoc("lua", script("convert.lua"), source=request)


_remembered = lru_cache(maxsize=8)(_run_pandoc)


def _converted(request: str) -> bytes:
    """The versions of a paper often share their prose. With images, the answer rests on files."""
    return (_run_pandoc if re.search(r"!\[|graphics|<img", request) else _remembered)(request)


def _with_dollars(match: re.Match[str]) -> str:
    if match["inline"]:
        return f"${match['inline'].strip()}$"
    display = match["display"] or match["environment"]
    return f"$$\n{display.strip()}\n$$" if display else match[0]


def _data_address(image: Path) -> str:
    kind = image.suffix[1:].lower()
    kind = {"jpg": "jpeg", "svg": "svg+xml"}.get(kind, kind)
    return f"data:image/{kind};base64,{b64encode(image.read_bytes()).decode()}"


def _line_of(source: str, passage: Passage) -> int:
    """Return the line of the text most like `source`. Pandoc keeps no positions to go by."""
    from difflib import SequenceMatcher

    match = SequenceMatcher(None, passage.markdown, source, autojunk=False).find_longest_match()
    line = passage.line + passage.markdown.count("\n", 0, match.a)
    for omitted in passage.omitted:
        line += omitted <= line
    return line


def _refusal(fault: str, source: str, passage: Passage) -> InputError:
    place = {"line": _line_of(source, passage), "source": " ".join(source.split())[:80]}
    return {
        "formula": InputError(
            "Line %(line)s: cannot typeset the formula %(source)s. Check its braces and commands; "
            "define your own with \\newcommand.",
            **place,
        ),
        "raw": InputError(
            "Line %(line)s: %(source)s cannot be set in every format. Write it in Markdown, "
            "between $ signs if it is a formula, or between backticks to show it as it is.",
            **place,
        ),
        "reference": InputError(
            "Line %(line)s: %(source)s names no formula. Give the formula that \\label.", **place
        ),
        "missing": InputError(
            "Line %(line)s: there is no image %(source)s. Give its path from the notes' folder.",
            **place,
        ),
        "remote": InputError(
            "Line %(line)s: the image %(source)s is not a local file. Save it beside the notes.",
            **place,
        ),
        "kind": InputError(
            "Line %(line)s: this format cannot hold the image %(source)s. Save it as PNG or JPEG.",
            **place,
        ),
        "unclosed": InputError(
            "The text from line %(line)s leaves a code block, a comment or an environment open. "
            "Close it before the next Stepwise block.",
            **place,
        ),
    }[fault]
