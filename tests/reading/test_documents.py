"""Works handed in as Word files, notebooks and web pages, and files that cannot be read."""

import io
import json
import re
import zipfile
from random import Random

import pypandoc
import pytest
from checking.labelled_works import truth_of, works_in

import stepwise
from stepwise import InputError
from stepwise.core import limits
from stepwise.reading.works.bundles import Entry
from stepwise.reading.works.documents import text_of

PROBLEM = {"method": "pca", "data": [[1, 2], [3, 3], [5, 7]], "samples": "rows"}
MARKDOWN = r"""
The mean is $\bar{x} = \frac{1}{3} \begin{pmatrix} 9 \\ 12 \end{pmatrix} = \binom{3}{4}$.

$$C = \frac{1}{3} \begin{bmatrix} 2^2 + 2^2 & 10 \\ 10 & 14 \end{bmatrix}$$

$$\lambda_1 = \frac{11 + \sqrt{109}}{3} \approx 7.147$$
"""
RIGHT = {("mean", "correct"), ("covariance", "correct"), ("eigenvalues", "correct")}
OFFICE = "http://schemas.openxmlformats.org"


@pytest.fixture
def check(tmp_path):
    def checked(name, content, problem=PROBLEM):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return stepwise.check(problem, path)

    return checked


def verdicts(report):
    """The verdicts on results, and on any working that is not right."""
    telling = (f for f in report.findings if f.kind == "result" or f.verdict != "correct")
    return {(finding.quantity, finding.verdict) for finding in telling}


def archive(name, content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def word(body):
    spaces = f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" '
    spaces += f'xmlns:m="{OFFICE}/officeDocument/2006/math"'
    return archive(
        "word/document.xml", f"<w:document {spaces}><w:body>{body}</w:body></w:document>"
    )


def run(text, script=None):
    style = f'<w:rPr><w:vertAlign w:val="{script}"/></w:rPr>' if script else ""
    return f"<w:r>{style}<w:t>{text}</w:t></w:r>"


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def notebook(*outputs, source="show()"):
    return json.dumps({"cells": [{"cell_type": "code", "source": source, "outputs": outputs}]})


@pytest.mark.parametrize(
    ("ending", "options"),
    [("docx", []), ("ipynb", []), ("html", ["--mathml"]), ("html", ["--mathjax"]), ("tex", ["-s"])],
)
def test_a_converted_work_keeps_its_verdicts(ending, options, tmp_path):
    def converted(markdown):
        path, format = tmp_path / f"work.{ending}", ending.replace("tex", "latex")
        pypandoc.convert_text(markdown, format, "markdown", options, outputfile=path)
        return stepwise.check(PROBLEM, path)

    assert verdicts(converted(MARKDOWN)) == RIGHT
    [error] = converted(MARKDOWN.replace("7.147", "7.417")).works[0].errors
    assert error.quantity == "eigenvalues"
    assert "7.417" in error.text


def test_word_joins_runs_and_reads_their_scripts(check):
    runs = [run("λ"), run("1", "subscript"), run(" = (11 + √(10"), run("2", "superscript")]
    content = word(paragraph(*runs, run(" + 9))/3 ≈ 7.1"), run("47")))
    assert verdicts(check("WORK.DOCX", content)) == {("eigenvalues", "correct")}


def test_word_reads_tracked_changes_as_accepted(check):
    changes = f"<w:del>{run('5')}</w:del><w:ins>{run('4')}</w:ins>"
    content = word(paragraph(run("mean = (3, "), changes, run(")")))
    assert verdicts(check("work.docx", content)) == {("mean", "correct")}


def test_word_reads_moved_text_once(check):
    moved = f"<w:moveFrom>{run('4, ')}</w:moveFrom>{run('3, ')}<w:moveTo>{run('4')}</w:moveTo>"
    content = word(paragraph(run("mean = ("), moved, run(")")))
    assert verdicts(check("work.docx", content)) == {("mean", "correct")}


@pytest.mark.parametrize("ending", ["docx", "html"])
@pytest.mark.parametrize(("entry", "verdict"), [("-1", "correct"), ("-6", "wrong")])
def test_a_table_of_deviations(ending, entry, verdict, tmp_path):
    table = f"Centred data\n\n| x - x̄ | y - ȳ |\n|--|--|\n| -2 | -2 |\n| 0 | {entry} |\n| 2 | 3 |"
    path = tmp_path / f"work.{ending}"
    pypandoc.convert_text(table, ending, "markdown", outputfile=path)
    assert ("centered", verdict) in verdicts(stepwise.check(PROBLEM, path))


@pytest.mark.parametrize(
    "output",
    [
        {"text": ["C = [[2.6667 3.3333]\n", " [3.3333 4.6667]]\n"]},
        {"text": "\x1b[1mC\x1b[0m = [[2.6667 3.3333]\n [3.3333 4.6667]]"},
        {"data": {"text/plain": ["array([[2.66667, 3.33333],\n", "       [3.33333, 4.66667]])"]}},
        {
            "data": {
                "text/latex": r"$\frac13 \left[\begin{matrix}8 & 10\\10 & 14\end{matrix}\right]$",
                "text/plain": "<IPython.core.display.Math object>",
            }
        },
    ],
    ids=["printed", "coloured", "array", "latex"],
)
def test_what_a_notebook_printed_is_checked(check, output):
    assert verdicts(check("work.ipynb", notebook(output, source="C"))) == {
        ("covariance", "correct")
    }


def test_pictures_and_tracebacks_in_a_notebook_are_passed_over(check):
    picture = {"data": {"image/png": "A" * 2 * limits.WORK_BYTES}}
    failure = {"output_type": "error", "traceback": ["mean = (9, 9)"]}
    content = notebook(picture, failure, {"text": "mean = [3. 4.]"})
    assert verdicts(check("work.ipynb", content)) == {("mean", "correct")}


@pytest.mark.parametrize(
    "page",
    [
        "<p>&mu; = (3,&nbsp;4)</p>",
        "<P>mean =\n   (<B>3</B>,\n 4)",
        "<ul><li>n = 3<li>mean = (3, 4)</ul>",
        "<p>mean = (3, 2<sup>2</sup>)</div></span>",
        "<p>mean = (3, 4)<script>mean = [9, 9]</script><!-- mean = (9, 9) -->",
        '<p>mean = (3, 4)<span aria-hidden="true"> = (9, 9)</span>',
        "<html><head><title>mean = (9, 9)</title><body><p>mean = (3, 4)",
        r'<p><script type="math/tex">\mu = (3, 4)</script></p>',
        "<div>" * 5000 + "mean = (3, 4)",
    ],
    ids=[
        "entities",
        "wrapped",
        "list",
        "stray",
        "script",
        "hidden",
        "open-head",
        "mathjax",
        "deep",
    ],
)
def test_a_page_is_read_as_a_browser_shows_it(check, page):
    assert verdicts(check("work.html", page)) == {("mean", "correct")}


@pytest.mark.parametrize("ending", ["txt", "html"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_encodings(check, ending, encoding):
    content = "样本的均值为 μ = (3, 4)\r\n".encode(encoding)
    report = check(f"work.{ending}", content, {**PROBLEM, "lang": "zh-Hans"})
    assert verdicts(report) == {("mean", "correct")}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("work.pdf", b"%PDF-1.7\n"),
        ("work.txt", b"%PDF-1.7\n"),
        ("work.docx", b"\x89PNG\r\n\x1a\n"),
        ("scan", b"\xff\xd8\xff\xe0"),
        ("PHOTO.HEIC", b"\0\0\0\x18ftypheic"),
        ("large.jpg", b"\xff\xd8\xff" + bytes(2 * limits.WORK_BYTES)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_pdf_or_a_photograph_is_told_what_to_hand_in(check, name, content):
    with pytest.raises(
        InputError, match=r"PDF or a photograph.*Hand in the LaTeX, Markdown or Word"
    ):
        check(name, content)


def test_the_message_for_a_pdf_is_in_the_course_language(check):
    with pytest.raises(InputError, match=r"PDF.*照片"):
        check("work.pdf", b"%PDF-1.7\n", {**PROBLEM, "lang": "zh-Hans"})


GOOD_WORD = word(paragraph(run("mean = (3, 4)")))
BROKEN = {
    "empty.docx": (b"", "no Word file"),
    "text.docx": ("mean = (3, 4)", "no Word file"),
    "cut.docx": (GOOD_WORD[:-30], "damaged"),
    "sheet.docx": (archive("xl/workbook.xml", "<a/>"), "no Word file"),
    "unclosed.docx": (word("<w:p>"), "damaged"),
    "encoding.docx": (
        archive("word/document.xml", '<?xml version="1.0" encoding="x"?><a/>'),
        "damaged",
    ),
    "deep.docx": (word("<w:p>" * 5000 + "</w:p>" * 5000), "damaged"),
    "bare-accent.docx": (word("<m:oMath><m:acc/></m:oMath>"), "damaged|No result"),
    "blank.docx": (word(paragraph()), "No result"),
    "inflating.docx": (word(" " * limits.DOCUMENT_BYTES), "at most"),
    "cut.ipynb": (notebook()[:-5], "notebook is damaged"),
    "list.ipynb": ("[1, 2]", "notebook is damaged"),
    "cells.ipynb": ('{"cells": [3]}', "notebook is damaged"),
    "source.ipynb": (notebook(source=[1]), "notebook is damaged"),
    "deep.ipynb": ("[" * 100_000, "notebook is damaged"),
    "long.ipynb": (notebook({"text": "1\n" * (limits.WORK_LINES + 1)}), "at most"),
    "blank.html": ("<html><body></body></html>", "No result"),
    "section.html": ("<![x]><![ ]>", "No result"),
    "old.doc": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Hand in plain text"),
    "work.rtf": (r"{\rtf1 mean = (3, 4)}", "Hand in plain text"),
    "work.odt": (archive("content.xml", "<a/>"), "Hand in plain text"),
    "long.txt": ("x" * (limits.WORK_BYTES + 1), "at most"),
    "endless.tex": (r"\def\a{\a\a} $x = \a$", "Macros may be nested"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_refused_by_name(check, name):
    content, reason = BROKEN[name]
    with pytest.raises(InputError, match=f"{re.escape(name)}.*({reason})"):
        check(name, content)


def test_a_broken_file_spares_the_rest_of_the_class(tmp_path):
    (tmp_path / "a.docx").write_bytes(GOOD_WORD[:-30])
    (tmp_path / "b.docx").write_bytes(GOOD_WORD)
    broken, good = stepwise.check(PROBLEM, tmp_path).works
    assert "damaged" in str(broken.failure)
    assert verdicts(good) == {("mean", "correct")}


HUGE = {
    "tower": "9^9^9^9^9",
    "overflow": "(10^300)^300",
    "overflow in a matrix": "[1e300 1; 1 1e300]^5",
    "underflow": "1/(10^-300)^2",
    "exact power": "((1 + 1/10^6)^400)^400",
    "brackets": "(" * 5000 + "1" + ")" * 5000,
    "open brackets": "[(" * 2000,
    "sum": " + ".join(["1/7"] * 5000),
    "product": " * ".join(["99999"] * 5000),
    "matrices": "[1 2; 3 4]" * 1000,
    "polynomial": "(λ + 1)" * 1000,
    "roots": " + ".join(f"√{n}" for n in range(2, 200)),
}


@pytest.mark.parametrize("name", HUGE)
def test_a_huge_expression_spares_the_other_lines(name):
    report = stepwise.check(PROBLEM, f"mean = (3, 4)\n\nλ1 = {HUGE[name]}\n\nC = [8 10; 10 14]/3")
    assert {("mean", "correct"), ("covariance", "correct")} <= verdicts(report)
    assert ("eigenvalues", "correct") not in verdicts(report)
    assert "Feedback" in report.render("html")


SPLINTERS = [
    *"()[]{}|$&^_=≈→±√%;,.-/\\\n'λ∞0",
    *(r"\frac", r"\\", r"\begin{pmatrix}", r"\end{pmatrix}", "^-1", "^T", "/0", "1e308", "det"),
]


def mangled(text, random):
    """The text with a few pieces dropped, copied or put in."""
    for _ in range(random.randint(1, 12)):
        at, other = random.randrange(len(text)), random.randrange(len(text))
        piece = random.choice(["", random.choice(SPLINTERS), text[other : other + 30]])
        text = text[:at] + piece + text[at + random.choice((0, 1, 8)) :]
    return text


def is_marked_or_refused(check, *arguments):
    """Any other exception is let through."""
    try:
        report = check(*arguments)
    except InputError as error:
        return bool(str(error))
    is_in_range = report.score is None or 0 <= report.score <= 1
    return is_in_range and all(map(report.render, ("json", "text", "html")))


@pytest.mark.parametrize("folder", works_in()[::2], ids=lambda folder: folder.name)
def test_a_mangled_write_up_is_marked_or_refused(check, folder):
    text, _ = text_of(Entry.of(folder / truth_of(folder)["work"]), "en")
    for seed in range(3):
        content = mangled(text, Random(f"{folder.name} {seed}"))
        assert is_marked_or_refused(check, "work.txt", content, folder / "problem.toml")


@pytest.mark.parametrize("ending", ["html", "ipynb"])
def test_mangled_markup_is_marked_or_refused(check, ending):
    text = pypandoc.convert_text(MARKDOWN, ending, "markdown", ["--mathml"])
    for seed in range(30):
        assert is_marked_or_refused(check, f"work.{ending}", mangled(text, Random(seed)))


def test_a_word_file_with_a_changed_byte_is_marked_or_refused(check):
    random = Random(0)
    for at in random.sample(range(len(GOOD_WORD)), 120):
        content = bytearray(GOOD_WORD)
        content[at] ^= random.randint(1, 255)
        assert is_marked_or_refused(check, "work.docx", bytes(content))


def test_a_garbled_false_statement_of_no_step_gets_feedback(check):
    problem = {**PROBLEM, "data": [[2, 6], [4, 6], [6, 7], [8, 2], [10, 4]], "divisor": "n-1"}
    text = r"得 \(a=−2b\)，特征向量为 \(v_{1+(−1)×(−2)=4\)。"
    assert is_marked_or_refused(check, "work.txt", text, problem)
