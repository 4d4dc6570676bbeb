"""Splits a write-up into tokens, be it plain text, Markdown or LaTeX. Markup leaves none."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from stepwise.syntax.trees import vocabulary
from stepwise.syntax.trees.vocabulary import ACCENTS, TOKENS

_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\}){0,200}+\}"
_MARKS = "\u0300-\u036f\u20d7"
_TOKEN = re.compile(
    r"(?P<gap>[^\S\n]*+)(?:"
    r"(?P<number>(?:\d+(?:\.\d+|\.(?=[eE][-+]))?|\.\d+)(?:[eE][-+]?\d+)?)"
    rf"|(?P<letters>[A-Za-z][A-Za-z{_MARKS}]*|[α-ωΑ-Ω][{_MARKS}]*)"
    r"(?P<digits>\d++(?:,\d(?= ?=))?(?!\.\d))?"
    r"|(?P<newline>\n)"
    r"|(?P<words>根[号號]|(?:(?!根[号號][\d(])[\u3400-\u9fff])+)"
    r"|(?P<rule>[-=_]{3,}(?![-=>]))"
    r"|(?P<arrow>[-─]+[>→]|=+>)"
    rf"|(?P<subscript>_ ?(?:{_BRACED}|\\[a-zA-Z]+(?:{_BRACED})?|\d+|[^\W\d_]+)"
    r"|[₀-₉ᵢⱼₖₙₓ]+(?:[,,][₀-₉])?)"
    r"|(?P<superscript>[⁻⁰¹²³⁴-⁹ᵀ⁽⁾ⁱ]+)"
    r"|(?P<fraction>[¼-¾⅐-⅞])"
    r"|(?P<markup>\\(?:left|right|middle|[bB]igg?[lrm]?)(?![a-zA-Z])\.?"
    r"|\\(?:label|tag|(?:eq)?ref|cite|[hv]space|[hv]?phantom|(?:text)?color|cline|includegraphics"
    rf"|usepackage|documentclass|title|author|date)\*?(?:\[[^][\n]*\])?{_BRACED}"
    rf"|\\(?:setlength|multicolumn|rule){_BRACED}{_BRACED})"
    r"|(?P<environment>\\(?P<side>begin|end) ?\{(?P<called>[a-zA-Z]+)\*?\}"
    rf"(?:(?<=array\}}|bular\}}|nedat\}}|ignat\}})(?:\[.\])? ?{_BRACED})?(?:\[[a-z!]{{1,4}}\])?)"
    r"|(?P<edge>\$\$?|(?<!\\)\\[][()]|`+)"
    r"|(?P<sign>\\\\(?:\[-?[\d.]+[a-z]{2}\])?|\\[a-zA-Z]+|\\.|<=>|<->|<-(?= )|[<>!=~:]=|=[~:]"
    r"|\+/?-(?= )|\+/-|-/\+|%\*%|\*\*|\|\||\.\.\.|(?<= )\.\*|\.[/^']|\.\*(?=[^*\s])|\S))"
)
_BULLET = re.compile(
    r"(?:[^\S\n]*+(?:#{2,}(?: \d+(?:\.\d+)+ )?|#(?=.*\$)|>+|[-*•◦▪](?= )|[①-⑳]"
    r"|\d{1,2}(?:\.\d{1,2})*[.,](?= *[^-\d\s.])|\d{1,2} ?(?=\([a-z]\) )"
    r"|\(?(?:\d{1,2}|[ivx]{2,4}|(?P<part>[a-z]))\)(?! *[-+*/^=²(][^ ]|\s*[=^])|\*\*))+"
)
_IN_A_PARAGRAPH = r"(?:[^\n]|\n(?![^\S\n]*\n)){0,2000}?"
_CLOSED = {
    "$": re.compile(rf"[^$\n]*\$|(?=[^$]{{0,2000}}\\){_IN_A_PARAGRAPH}\$"),
    "\\(": re.compile(rf"{_IN_A_PARAGRAPH}\\\)".replace("2000", "20000")),
}
# A matrix that is still open where the text ends, or where a new paragraph states something.
_NEVER_ENDS = re.compile(
    r"(?s)(?:(?!\\end).){0,2000}?(?:\Z|\n[^\S\n]*+\n(?:(?!\\end)[^=]){0,200}+=)"
)
_LETTERS = re.compile(
    "[\u00b5\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u03d1-\u03f5\u1e00-\u1eff𝐀-𝟿]"
)
_WORD = re.compile(r"(?=.*[aeiouyAEIOU])(?:[A-Za-z][a-z\u0300-\u036f]{2,}|[A-Z]{4,})|.{7,}")
_SCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₓ⁻⁰¹²³⁴⁵⁶⁷⁸⁹ᵀ⁽⁾ⁱ", "0123456789ijknx-0123456789T()i")
_STYLE = re.compile(r"\\(?:math[a-z]+|text[a-z]*|rm|boldsymbol|bm)|[\\{}_\s]")
_VALUE_ENDS = ("number", ")", "]")


class Token(NamedTuple):
    kind: str
    text: str
    line: int
    gap: int  # the space before it that a reader sees: 0, 1, or 2 for any wider one
    is_math: bool = False
    is_comment: bool = False


def scan(text: str) -> list[Token]:
    """Return the tokens of `plain` text. The last is of the kind `end`."""
    return _Scanner(text).tokens()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = _LETTERS.sub(lambda letter: normalize("NFKD", letter[0]), text)
        self._is_tex = "\\" in text
        self._tokens = [Token("newline", "", 1, 0)]
        self._at, self._line, self._gap = 0, 1, 0
        self._is_math = self._is_comment = False
        self._outer: list[bool] = []  # whether there is mathematics around each open environment
        self._braces: list[bool | None] = []  # the same for a style's braces; None for others
        self._style: str | None = None  # the command whose argument comes next
        self._accent = ""
        self._labels: list[tuple[int, str]] = []  # the open ones, each with its depth of braces

    def tokens(self) -> list[Token]:
        self._skip_bullet()
        while found := _TOKEN.match(self._text, self._at):
            self._at, kind, gap = found.end(), found.lastgroup, found["gap"]
            if gap and not self._is_math:
                self._gap = 1 if gap == " " and not self._gap else 2
            if kind == "number":
                self._add(kind, found[kind])
            elif kind == "sign":
                self._sign(found[kind])
            elif kind in ("letters", "digits"):
                self._letters(found["letters"], found["digits"])
            else:
                self._other(kind, found)
        return [*self._tokens, *[Token("end", "", self._line, 0)] * 3]

    def _add(self, kind: str, text: str = "") -> None:
        token = Token(kind, text, self._line, self._gap, self._is_math, self._is_comment)
        self._tokens.append(token)
        self._gap, self._style = 0, None

    def _other(self, kind: str | None, found: re.Match[str]) -> None:
        written = found[kind or 0]
        match kind:
            case "newline":
                self._newline()
            case "words":
                self._add(*TOKENS.get(written, ("word", written)))
            case "arrow":
                self._add("arrow", "⇒" if written[0] == "=" else "→")
            case "subscript":
                self._subscript(written)
            case "superscript":
                self._add(kind, written.translate(_SCRIPTS))
            case "fraction":
                self._add(kind, normalize("NFKC", written))
            case "environment":
                self._environment(found["called"], found["side"] == "begin")
            case "edge":
                self._edge(written)
        self._line += written.count("\n")

    def _newline(self) -> None:
        if not self._is_math:
            self._add("newline")
            self._is_comment = False
            self._skip_bullet()

    def _skip_bullet(self) -> None:
        if bullet := _BULLET.match(self._text, self._at):
            is_term = re.match(r"\s{3,}- [\d(\[√]", self._text[self._at : bullet.end() + 2])
            self._at = self._at if is_term else bullet.end()
            if bullet["part"]:
                self._add("part", bullet["part"])

    def _letters(self, letters: str, digits: str | None) -> None:
        kind, text = _token_for(letters, self._is_math)
        following = self._text[self._at : self._at + 2]
        is_between_values = self._tokens[-1].kind in _VALUE_ENDS and not digits
        if letters == "x" and is_between_values and re.match(r" ?\d| \(", following):
            kind = text = "*"
        is_tight = text in ("det", "tr") or letters == "ln"
        if kind == "function" and not is_tight and following[:1] not in "(\\{} ":
            kind = "word"
        if kind == "name":
            text, self._accent = text + self._accent, ""
        if kind == "word":
            text, digits = text + (digits or ""), None
        self._add(kind, text)
        if digits:
            self._add("subscript" if kind == "name" else "number", digits)

    def _subscript(self, written: str) -> None:
        last = self._tokens[-1]
        if last.kind == "newline" or (self._gap and not self._is_math):
            self._at -= len(written) - 1  # Markdown's emphasis
            return
        if self._is_math and (letters := written.lstrip("_ ")).isalpha():
            self._at -= len(letters) - 1
            written = letters[0]
        text = _STYLE.sub("", written.translate(_SCRIPTS))
        if last.kind in ("word", "function"):
            self._tokens[-1] = last._replace(kind="word", text=f"{last.text}_{text}")
        else:
            self._add("subscript", text)

    def _sign(self, written: str) -> None:
        last = self._tokens[-1]
        if written[-1] in "%％" and self._closes_a_number():
            self._tokens.insert(-1, last._replace(kind="%", text="%"))  # as in $94.6$%
        elif written == "%" and last.kind not in _VALUE_ENDS and last.kind != "}":
            self._at = self._line_end()
        elif written == "|" and not self._is_math and self._stands_alone():
            self._add("cell", "|")
        elif written == "~" and (self._is_math or (self._is_tex and not self._gap)):
            self._gap = 1
        elif written in vocabulary.LABELLING:
            self._label(written)
        elif written in TOKENS:
            self._add(*TOKENS[written])
            if self._accent and self._tokens[-1].kind == "name":
                self._tokens[-1] = self._tokens[-1]._replace(text=TOKENS[written][1] + self._accent)
                self._accent = ""
        elif written == "{" and self._text.startswith("}", self._at):
            self._at += 1
            self._add("glue")  # TeX's way to show that a sign on a new line is an operator
        elif written == "{":
            self._open_brace()
        elif written == "}":
            if (was_math := self._braces.pop() if self._braces else None) is None:
                self._add("}", "}")
            else:
                self._is_math = was_math
                self._end_label()
        elif written == "**":
            is_tight = not self._gap and last.kind in (*_VALUE_ENDS, "name", "subscript")
            if is_tight and re.match(r"-?[\d(]", self._text[self._at : self._at + 2]):
                self._add("^", "^")
        elif written == "#":
            self._add("newline")
            self._is_comment = True
        elif written == "<-":
            self._add("relation", "=")
        else:
            self._command(written)

    def _closes_a_number(self) -> bool:
        """Return whether a formula that ends in a number has just been closed."""
        kinds = [token.kind for token in self._tokens[-2:]]
        return kinds == ["number", "edge"] and not self._gap

    def _label(self, command: str) -> None:
        """Begin what is written on an arrow. It is read as if it stood beside it."""
        if command.endswith("arrow"):
            self._add("arrow", "→")
        if below := re.compile(r"\s*\[([^][]*)\]\s*\{").match(self._text, self._at):
            self._text = f"{self._text[: self._at]}{{{below[1]},{self._text[below.end() :]}"
        self._style = command
        self._labels.append((len(self._braces), command))

    def _end_label(self) -> None:
        if self._labels and self._labels[-1][0] == len(self._braces):
            _, command = self._labels.pop()
            self._add("edge" if self._tokens[-1].kind in ("word", "unknown") else ",")
            self._style = None if command.endswith("arrow") else command

    def _command(self, written: str) -> None:
        if written in vocabulary.STYLES:
            self._style = written
            self._at += self._text.startswith("*", self._at)
        elif written in vocabulary.ACCENT_COMMANDS:
            self._style, self._accent = written, vocabulary.ACCENT_COMMANDS[written]
        elif written in vocabulary.SPACES:
            self._gap = 1
        elif written.startswith("\\\\"):
            self._add("break")
        elif written not in vocabulary.SILENT:
            self._add("word" if written.isalpha() else "unknown", written)

    def _open_brace(self) -> None:
        if self._style is None:
            self._braces.append(None)
            self._add("{", "{")
        else:
            self._braces.append(self._is_math)
            self._is_math &= self._style not in vocabulary.TEXT_STYLES
            self._style = None

    def _environment(self, name: str, begins: bool) -> None:
        is_matrix = name in vocabulary.MATRIX_BRACKETS
        if not begins:
            self._add("/matrix" if is_matrix else "edge")
            self._is_math = self._outer.pop() if self._outer else False
            return
        self._add("matrix" if is_matrix else "edge", vocabulary.MATRIX_BRACKETS.get(name, ""))
        if is_matrix and _NEVER_ENDS.match(self._text, self._at):
            return
        self._outer.append(self._is_math)
        self._is_math |= is_matrix or name in vocabulary.DISPLAYS

    def _edge(self, written: str) -> None:
        closer = None if self._is_math else _CLOSED.get(written)
        if closer and not closer.match(self._text, self._at):
            self._add("unknown", written)  # as in R's e$values, or MATLAB's A\(b)
            return
        if written[0] != "`":
            self._is_math = not self._is_math if written[0] == "$" else written[1] in "[("
        self._add("edge")

    def _line_end(self) -> int:
        end = self._text.find("\n", self._at)
        return len(self._text) if end < 0 else end

    def _stands_alone(self) -> bool:
        is_first = self._tokens[-1].kind == "newline"
        return bool(self._gap or is_first) and not self._text[self._at : self._at + 1].strip()


@lru_cache(maxsize=4096)
def _token_for(letters: str, is_math: bool) -> tuple[str, str]:
    """Return the kind and text of a run of letters, which is a word or else a name."""
    if letters in TOKENS:
        return TOKENS[letters]
    is_short_word = letters.lower() in vocabulary.SHORT_WORDS and letters[1].islower()
    is_long_word = _WORD.fullmatch(letters) and letters[1:] not in ("bar", "hat")
    if is_long_word or (is_short_word and not is_math):
        return "word", letters
    stem = "".join(letter for letter in letters if letter not in ACCENTS)
    return "name", vocabulary.GREEK.get(stem, stem) + "".join(ACCENTS.get(c, "") for c in letters)
