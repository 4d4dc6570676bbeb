"""Finds the statements of a LaTeX or Markdown document, with their line breaks undone."""

import re

RELATIONS = ("=", r"\approx", "<", ">", r"\le", r"\ge", r"\to", r"\xrightarrow")

_TOKEN = re.compile(r"\\(?:begin|end|mathrm|mathbf|mathsf)\{\w+\}|\\[A-Za-z]+|\\.|\d+(?:\.\d+)?|\S")
_FORMULA = re.compile(
    r"\\begin\{(equation|gather|align)\*\}(.*?)\\end\{\1\*\}|\$\$(.*?)\$\$|(?<!\\)\$(.*?)\$", re.S
)
_SPELLINGS = {r"\text{％}": r"\%", r"\lt": "<", r"\gt": ">", r"\vert": "|", r"\cr": r"\\"}
_LAYOUT = re.compile(
    r"\\(?:left|right)(?:\.|(?![a-z]))|\\quad|\{\}|(?<!\\)\\[, ]|(?<=\\begin\{array\})\{[c|]+\}"
    r"|\\(?:begin|end)\{aligned\}|\\substack"
)
_BROKEN_NUMBER = re.compile(r"(?<=[\d.]) \\ldots \\\\\s*&?\s*(?:\\quad )?(?=[\d.])")


def split(tokens, separators, brackets=True):
    """The parts between separators that nothing encloses. Each later part starts with its own."""
    parts, depth = [[]], 0
    for token in tokens:
        if token in separators and not depth:
            parts.append([])
        parts[-1].append(token)
        depth += token == "{" or token.startswith(r"\begin") or (brackets and token == "(")
        depth -= token == "}" or token.startswith(r"\end") or (brackets and token == ")")
    return parts


def items(tokens, separators, brackets=True):
    first, *rest = split(tokens, separators, brackets)
    return [first, *(part[1:] for part in rest)]


def statements(document):
    """Each statement as a list of tokens."""
    body = document.split(r"\begin{document}")[-1]
    body = re.sub(r"(?<=[^$\s])\$%", r"\\%$", body)
    body = re.sub(r"(?<=[^$\s])\$ \$(?=\S)", " ", body)
    for match in _FORMULA.finditer(body):
        text = _BROKEN_NUMBER.sub("", match[2] or match[3] or match[4])
        for spelling, meaning in _SPELLINGS.items():
            text = text.replace(spelling, meaning)
        lines = items(_TOKEN.findall(_LAYOUT.sub(" ", text)), (r"\\",), brackets=False)
        lines = [
            [t for part in items(line, ("&",), brackets=False) for t in part] for line in lines
        ]
        for formula in lines if match[1] == "gather" else [[t for line in lines for t in line]]:
            yield from filter(None, items(formula, (r"\qquad", ",")))
