from pathlib import Path

import pytest
from PIL import Image
from tex import compile_latex

from stepwise.core.errors import InputError
from stepwise.typesetting import Manuscript, Passage, programs, typeset, typeset_files
from stepwise.typesetting.passages import BLOCK_BREAK, convert

NOTES = r"""\newcommand{\R}{\mathbb{R}}
\DeclareMathOperator{\tr}{tr}

# Heading $x$

Half, 50%, of $x \in \R^d$ and \(\tr A\): <b>bold</b> H<sub>2</sub>O<br>\textbf{strong},
a [link](https://example.org), a note[^1], `a_b`, ~~old~~ and \eqref{first}. <!-- private -->

\begin{align}
a &= \begin{vmatrix} 1 & 2 \\ 3 & 4 \end{vmatrix} \label{first} \\
  &= \left[\begin{array}{cc|c} 1 & 2 & \frac12 \\ 3 & 4 & 5 \end{array}\right]
\end{align}

\[ \boxed{\lVert \bm w \rVert = 1} \xrightarrow{f} \begin{cases} 1 & x > 0 \\ 0 & \text{else}
\end{cases} \tag{*} \]

- one
- two

| a | b |
|---|--:|
| $x$ | 2 |

```python
x = {1: "a_b"}
```

![A caption](grey.png)

[^1]: A footnote.
"""


@pytest.fixture
def notes(tmp_path):
    Image.new("RGB", (2000, 300), "grey").save(tmp_path / "grey.png")
    return Passage(NOTES, 1, tmp_path)


def passage(markdown):
    return Passage(markdown, 10, Path(__file__).parent)


@pytest.mark.parametrize("target", ["text", "latex", "beamer", "html", "pdf"])
def test_nothing_vanishes_but_comments(notes, target):
    (text,), _ = convert([notes], target)
    for word in ("Heading", "bold", "strong", "example.org", "A footnote", "(1)", "A caption"):
        assert word in text
    assert "private" not in text


@pytest.mark.parametrize("format", ["latex", "beamer"])
def test_latex_compiles(notes, format, tmp_path):
    compile_latex(typeset(Manuscript("!passage a", attachments={"a": notes}), format), tmp_path)


@pytest.mark.parametrize(("format", "start"), [("pdf", b"%PDF"), ("docx", b"PK")])
def test_binary_formats_hold_the_image(notes, format, start):
    content, _ = typeset_files(Manuscript("!passage a", attachments={"a": notes}), format)
    assert content.startswith(start)
    assert (b"/Image" if format == "pdf" else b"word/media/") in content


def test_html_is_self_contained(notes):
    (html,), _ = convert([notes], "html")
    assert '<img src="data:image/png;base64,' in html
    assert html.count("<math") == 6


def test_typst_keeps_the_rule_of_an_augmented_matrix(notes):
    assert "vline: (2,)" in convert([notes], "pdf")[0][0]


def test_passages_share_macros_and_footnotes():
    (first, second), _ = convert(
        [passage(r"\newcommand{\v}{\alpha} See[^a]."), passage("$\\v$\n\n[^a]: Below.")], "latex"
    )
    assert r"\footnote{Below.}" in first
    assert second == r"\(\alpha\)"


def test_slides_get_separate_blocks():
    (text,), _ = convert([passage("## Title\n\nOne.\n\nTwo.")], "beamer")
    assert text.split(BLOCK_BREAK) == [r"\subsection*{Title}", "One.", "Two."]


def test_markdown_gets_dollars_without_pandoc(monkeypatch):
    monkeypatch.setattr(programs, "find_spec", lambda name: None)
    assert convert([passage(r"\( a \) `\(b\)`")], "markdown") == ([r"$a$ `\(b\)`"], {})
    with pytest.raises(InputError, match=r'pip install "\.\[documents\]"'):
        convert([passage("a")], "html")


@pytest.mark.parametrize(
    "fault",
    [
        r"$\unheardof x$",
        r"$$ \frac{1 $$",
        "![](absent.png)",
        "![](https://example.invalid/a.png)",
        r"\input{test_passages.py}",
        r"\eqref{absent}",
        "<script>x</script>",
        "some <font>red</font>",
    ],
)
def test_a_fault_names_its_line(fault):
    with pytest.raises(InputError, match="Line 12:"):
        convert([passage("Fine."), passage(f"Well, $y$.\n\n{fault}\n\nEnd.")], "html")
