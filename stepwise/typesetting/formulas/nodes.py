"""The tree of a formula. Nodes never change, and each knows its own spelling in LaTeX."""

from typing import Literal

from stepwise.typesetting.markers import quote

Kind = Literal[
    "number", "letter", "function", "dots", "text", "mark", "bar", "space", "comma",
    "sign", "sum", "product", "slash", "relation",
    "fraction", "root", "group", "matrix", "cases",
]  # fmt: skip

# Beyond this, amsmath's matrix environments need a setting that a host document may lack.
_MAX_MATRIX_COLUMNS = 10
_MATRIX_ENVIRONMENTS = {("[", "]"): "bmatrix", ("|", "|"): "vmatrix", (".", "."): "matrix"}


class Node:
    kind: Kind
    tex: str
    # The width in ems of Computer Modern, inline and in a display, once it has been measured.
    ems: tuple[float, float] | None = None


Run = tuple[Node, ...]


def spell(run: Run) -> str:
    """The LaTeX of a run, which still holds its rounding markers and quoted text."""
    if len(run) == 1:
        return run[0].tex
    tex = ""
    for node in run:
        tex += node.tex if node is MINUS_SIGN else node.tex + " "
    return tex.removesuffix(" ").replace(" ,", ",")


def trim(run: Run) -> Run:
    """The run without the spaces at its ends."""
    while run and run[-1].kind == "space":
        run = run[:-1]
    while run and run[0].kind == "space":
        run = run[1:]
    return run


def is_tall(tex: str) -> bool:
    return "\\frac" in tex or "\\begin" in tex or "\\sum" in tex


def _stack(rows: list[str]) -> str:
    # A bracket straight after \\ would be read as its optional argument.
    return r" \\ ".join(rows).replace(r"\\ [", r"\\ {}[")


class Atom(Node):
    """A symbol, with its look in a terminal and its width."""

    def __init__(self, kind: Kind, tex: str, glyph: str, em: float) -> None:
        self.kind, self.tex, self.glyph, self.ems = kind, tex, glyph, (em, em)


class Text(Node):
    def __init__(self, text: str) -> None:
        self.kind, self.tex, self.text = "text", quote(text), text


class Fraction(Node):
    def __init__(self, numerator: Run, denominator: Run) -> None:
        self.kind, self.numerator, self.denominator = "fraction", numerator, denominator
        self.tex = rf"\frac{{{spell(numerator)}}}{{{spell(denominator)}}}"


class Root(Node):
    def __init__(self, body: Run) -> None:
        self.kind, self.tex, self.body = "root", rf"\sqrt{{{spell(body)}}}", body


class Styled(Node):
    """A body under an accent or in another font; with no command, a plain TeX group."""

    def __init__(self, command: str, body: Run) -> None:
        self.kind, self.command, self.body = "letter", command, body
        self.tex = f"{command}{{{spell(body)}}}"


class Scripted(Node):
    def __init__(self, base: Node, lower: Run, upper: Run) -> None:
        self.kind, self.base, self.lower, self.upper = base.kind, base, lower, upper
        self.tex = rf"\left({base.tex}\right)" if base.kind == "fraction" else base.tex
        for mark, script in (("_", lower), ("^", upper)):
            if script:
                tex = spell(script)
                if mark == "^" and tex == "T":
                    tex = r"\mathsf{T}"
                self.tex += mark + (tex if len(tex) == 1 else f"{{{tex}}}")


class Group(Node):
    """A body in brackets, which grow with it. The bracket "." is invisible."""

    def __init__(self, opener: str, body: Run, closer: str) -> None:
        self.kind, self.opener, self.body, self.closer = "group", opener, body, closer
        inside = spell(body)
        if len(opener) > 1:
            inside = f" {inside} "
        if is_tall(inside) or (opener == "|" and inside.startswith("-")):
            self.tex = rf"\left{opener}{inside}\right{closer}"
        else:
            self.tex = opener.strip(".") + inside + closer.strip(".")


class Matrix(Node):
    """`bars` holds the indices of the columns that have a rule on their left."""

    def __init__(
        self, opener: str, rows: list[list[Run]], closer: str, bars: tuple[int, ...] = ()
    ) -> None:
        self.kind, self.rows, self.bars = "matrix", rows, bars
        self.opener, self.closer = opener, closer
        count = len(rows[0])
        if bars or count > _MAX_MATRIX_COLUMNS:
            columns = "".join("|c" if index in bars else "c" for index in range(count))
            name, argument = "array", f"{{{columns}}}"
        else:
            name, argument = _MATRIX_ENVIRONMENTS.get((opener, closer), "matrix"), ""
        cells = _stack([" & ".join(map(spell, row)) for row in rows])
        self.tex = rf"\begin{{{name}}}{argument} {cells} \end{{{name}}}"
        if name in ("array", "matrix") and opener + closer != "..":
            self.tex = rf"\left{opener}{self.tex}\right{closer}"


class Cases(Node):
    def __init__(self, rows: list[Run]) -> None:
        self.kind, self.rows = "cases", rows
        lines = _stack([spell(row) for row in rows])
        if is_tall(lines):
            # `cases` ignores \arraystretch, so its fractions would touch.
            self.tex = rf"\left\lbrace\begin{{array}}{{l}} {lines} \end{{array}}\right."
        else:
            self.tex = rf"\begin{{cases}} {lines} \end{{cases}}"


class Arrow(Node):
    """An arrow under a stack of labels."""

    def __init__(self, labels: list[Run]) -> None:
        self.kind, self.labels = "relation", labels
        label = _stack([spell(label) for label in labels])
        if len(labels) > 1:
            label = rf"\substack{{{label}}}"
        self.tex = rf"\xrightarrow{{{label}}}"


SIGN_WIDTH = 0.78
MINUS_SIGN = Atom("sign", "-", "-", SIGN_WIDTH)
# Stands before an operator that opens a line, which would otherwise be set as a sign.
NOTHING = Atom("mark", "{}", "", 0)
