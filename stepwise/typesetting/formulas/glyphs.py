"""Every symbol that a formula may hold. Widths include the space that TeX puts around each."""

from string import ascii_letters

from stepwise.typesetting.formulas.nodes import MINUS_SIGN, SIGN_WIDTH, Atom, Kind
from stepwise.typesetting.markers import ROUNDED

GREEK = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ϵ": "epsilon", "ε": "varepsilon",
    "ζ": "zeta", "η": "eta", "θ": "theta", "ϑ": "vartheta", "ι": "iota", "κ": "kappa",
    "λ": "lambda", "μ": "mu", "ν": "nu", "ξ": "xi", "π": "pi", "ρ": "rho", "σ": "sigma",
    "τ": "tau", "υ": "upsilon", "ϕ": "phi", "φ": "varphi", "χ": "chi", "ψ": "psi", "ω": "omega",
    "Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Ξ": "Xi", "Π": "Pi", "Σ": "Sigma",
    "Υ": "Upsilon", "Φ": "Phi", "Ψ": "Psi", "Ω": "Omega",
}  # fmt: skip
_RELATIONS = {
    "=": "=", "<": "<", ">": ">", r"\approx": "≈", r"\ne": "≠", r"\le": "≤", r"\ge": "≥",
    r"\in": "∈", r"\perp": "⊥",
}  # fmt: skip
_ARROWS = {r"\to": "→", r"\Rightarrow": "⇒", r"\leftarrow": "←", r"\leftrightarrow": "↔"}
_FUNCTIONS = ("det", "exp", "cos", "arccos", "max", "min", "ln", "log")

_FAMILIES: list[tuple[Kind, float, dict[str, str]]] = [
    ("letter", 0.58, {letter: letter for letter in ascii_letters if letter.islower()}),
    ("letter", 0.86, {letter: letter for letter in ascii_letters if letter.isupper()}),
    ("letter", 0.9, {"m": "m", "w": "w"}),
    ("letter", 1.1, {"M": "M", "W": "W", r"\infty": "∞"}),
    ("letter", 0.62, {"\\" + name: glyph for glyph, name in GREEK.items() if glyph.islower()}),
    ("letter", 0.83, {"\\" + name: glyph for glyph, name in GREEK.items() if glyph.isupper()}),
    ("function", 1.8, {r"\sum": "Σ"}),
    *(("function", 0.55 * len(name) + 0.2, {"\\" + name: name}) for name in _FUNCTIONS),
    ("dots", 1.34, {r"\cdots": "⋯", r"\ldots": "…", r"\ddots": "⋱", r"\vdots": "⋮"}),
    ("mark", 0.28, {".": ".", "!": "!", "'": "′"}),
    ("mark", 0.84, {r"\%": "%"}),
    ("bar", 0.28, {"|": "|"}),
    ("comma", 0.45, {",": ",", ";": ";"}),
    ("comma", 0.84, {":": ":"}),
    ("space", 0.34, {r"\,": " ", "\\ ": " "}),
    ("space", 1, {r"\quad": "  "}),
    ("space", 2, {r"\qquad": "    "}),
    ("sum", 1.23, {"+": "+", "-": "-", r"\pm": "±", r"\mp": "∓"}),
    ("product", 0.73, {r"\cdot": "·"}),
    ("product", 1.23, {r"\times": "×"}),
    ("slash", 0.5, {"/": "/"}),
    ("relation", 1.34, _RELATIONS),
    ("relation", 1.56, _ARROWS),
]
SYMBOLS = {
    tex: Atom(kind, tex, glyph, em)
    for kind, em, glyphs in _FAMILIES
    for tex, glyph in glyphs.items()
}
SIGNS = {
    tex: MINUS_SIGN if tex == "-" else Atom("sign", tex, atom.glyph, SIGN_WIDTH)
    for tex, atom in SYMBOLS.items()
    if atom.kind == "sum"
}

EQUALS, APPROX = SYMBOLS["="], SYMBOLS[r"\approx"]
TIMES, SLASH, BAR = SYMBOLS[r"\times"], SYMBOLS["/"], SYMBOLS["|"]
THIN_SPACE, QUAD, QQUAD = SYMBOLS[r"\,"], SYMBOLS[r"\quad"], SYMBOLS[r"\qquad"]


def number(digits: str) -> Atom:
    glyph = digits.lstrip(ROUNDED)
    return Atom("number", digits, glyph, 0.5 * len(glyph) - 0.22 * glyph.count("."))
