"""What each sign, LaTeX command and function is, under all its spellings."""


def _words(listed: str) -> tuple[str, ...]:
    return tuple(listed.split())


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def _spelled(kind: str, **spellings: str) -> dict[str, tuple[str, str]]:
    return {each: (kind, text) for text, listed in spellings.items() for each in listed.split()}


def _signs(kind: str, spellings: dict[str, str]) -> dict[str, tuple[str, str]]:
    """Return each spelling's kind and text. Without a `kind`, a sign is a kind of its own."""
    return {
        each: (kind or text, text)
        for text, listed in spellings.items()
        for each in (text, *listed.split())
    }


_GREEK_NAMES = _words(
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "varsigma sigma tau upsilon phi chi psi omega"
)
GREEK = {chr(ord("α") + at): name for at, name in enumerate(_GREEK_NAMES)}
GREEK |= {letter.upper(): name.capitalize() for letter, name in GREEK.items()}
ACCENTS = {"\u0304": "bar", "\u0305": "bar", "\u0302": "hat", "\u0303": "tilde", "\u20d7": ""}

FUNCTIONS = _spelled(
    "function",
    det="det Det determinant",
    tr="tr Tr trace",
    inv="inv",
    adj="adj",
    norm="norm",
    abs="abs",
    diag="diag",
    exp="exp",
    ln="ln log",
    array="array",
)
# Each spelling's kind of token, and its text.
TOKENS: dict[str, tuple[str, str]] = {
    **_signs(
        "",
        {
            "+": "",
            "-": "",
            "±": r"\pm +/- +-",
            "∓": r"\mp -/+",
            "*": r"\cdot \times \ast \bullet \centerdot • .* %*% @",
            "/": r"\div ./",
            "^": ".^",
            "_": "",
            "%": r"\%",
            "'": r"\prime .'",
            "√": r"\surd sqrt Sqrt SQRT 根号 根號",
            r"\sqrt": "",
            r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
            r"\binom": r"\dbinom \tbinom",
            "(": r"\lparen \{ \lbrace",
            ")": r"\rparen \} \rbrace",
            "[": r"\lbrack",
            "]": r"\rbrack",
            "⟨": r"\langle 〈",
            "⟩": r"\rangle 〉",
            "|": r"\vert \lvert \rvert \mid",
            "‖": r"\| \Vert \lVert \rVert || ∥ \parallel",
            ",": "",
            ";": "",
            ":": r"\colon",
            ".": "。 ! ?",
            "∞": r"\infty oo inf Inf infinity",
            "∑": r"\sum \prod",
            "…": r"\dots \ldots \cdots \vdots \ddots ... ⋯ ⋮ ⋱",
            "cell": r"& \quad \qquad \hfill",
            "break": r"\\ \cr \newline \item \par",
        },
    ),
    **_signs(
        "relation",
        {
            "=": r"== := =: ≡ ≜ \equiv \triangleq \coloneqq",
            "≈": r"≃ ≅ ≒ ≐ ~= =~ \approx \simeq \cong \doteq \thickapprox \fallingdotseq",
            "<": r"\lt \ll ≪",
            ">": r"\gt \gg ≫",
            "≤": r"<= ⩽ \le \leq \leqslant",
            "≥": r">= ⩾ \ge \geq \geqslant",
            "≠": r"!= \ne \neq",
            "∝": r"\propto",
        },
    ),
    **_signs(
        "arrow",
        {
            "→": r"⟶ \to \rightarrow \longrightarrow \mapsto",
            "~": r"∼ \sim",
            "⇒": r"⟹ ⇔ ⟺ ∴ <=> \Rightarrow \Longrightarrow \implies \iff \Leftrightarrow "
            r"\Longleftrightarrow \therefore",
            "↔": r"⟷ <-> \leftrightarrow \longleftrightarrow",
            "←": r"\leftarrow \gets",
        },
    ),
    "×": ("*", "×"),  # which, unlike an asterisk, is never a bullet or emphasis
    **FUNCTIONS,
    **{"\\" + name: token for name, token in FUNCTIONS.items()},
    **{
        prefix + name: ("name", name)
        for name in GREEK.values()
        for prefix in ("", "\\", "\\var", "\\up")
    },
    **{letter: ("name", name) for letter, name in GREEK.items()},
    **_spelled("name", T=r"\top \intercal ⊤", l=r"\ell", Delta=r"\triangle △ ∆", Pr=r"\Pr"),
    **_signs("", {"†": r"⁺ \dagger \dag"}),
    **_spelled("name", **{"lambda": "lamda lam"}),
    **_signs("word", {"∈": r"\in"}),
}

# Commands that only style their argument, and those among them that leave mathematics for text.
TEXT_STYLES = _commands(
    "text textrm textbf textit textsf texttt textnormal emph mbox section subsection "
    "subsubsection paragraph caption"
)
STYLES = TEXT_STYLES | _commands(
    "mathbf mathrm mathit mathsf mathtt mathcal mathbb boldsymbol bm pmb symbf boxed fbox "
    "underline operatorname ensuremath substack mathop smash num"
)
LABELLING = _commands("xrightarrow xRightarrow xlongrightarrow overset underset stackrel")
ACCENT_COMMANDS = {
    **dict.fromkeys((r"\bar", r"\overline"), "bar"),
    **dict.fromkeys((r"\hat", r"\widehat"), "hat"),
    **dict.fromkeys((r"\tilde", r"\widetilde"), "tilde"),
    **dict.fromkeys((r"\vec", r"\overrightarrow"), ""),
}
SILENT = _commands(
    "displaystyle textstyle scriptstyle limits nolimits nonumber notag bf rm it sf small "
    "footnotesize large boldmath noindent centering hline toprule midrule bottomrule allowbreak "
    "! , / - relax checkmark qed qedhere square blacksquare"
)
SPACES = frozenset((r"\;", r"\:", "\\ ", r"\enspace", r"\thinspace", r"\space"))
MATRIX_BRACKETS = {"bmatrix": "[", "pmatrix": "(", "Bmatrix": "(", "vmatrix": "|", "Vmatrix": "|"}
MATRIX_BRACKETS |= dict.fromkeys(("matrix", "smallmatrix", "array"), "")
MATRIX_BRACKETS |= {"psmallmatrix": "(", "bsmallmatrix": "["}
DISPLAYS = _words(
    "equation align aligned alignat alignedat flalign gather gathered multline split eqnarray "
    "displaymath math cases dcases"
)
SHORT_WORDS = _words("am an as at be by do go if in is it me my no of ok on or so to up us vs we")
