import re
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from openxml_audit import OpenXmlValidator
from printed_documents import AWKWARD, DOCUMENTS, EXAMPLES, awkward_solution, document
from tex import convert_word, pdf_text

import stepwise
from stepwise.core.language import LANGUAGES
from stepwise.typesetting import Manuscript, Passage, quote
from stepwise.typesetting.formats.word import to_docx

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
NOTES = r"""
Text in formulas: $\text{plain} \textbf{bold} \textit{italic} \texttt{typed} \textsf{sans}$.[^1]

$$ A^+ = 101 \qquad w^* = 102 \qquad V^{\perp} = 103 \qquad x_- = 104 \text{ a\_-b} $$

| a | b |
|---|--:|
| $x$ | 2 |

[^1]: With $\text{a matrix } \begin{bmatrix} 105 & 106 \end{bmatrix}$.
"""


def part(docx, name="word/document.xml"):
    return ElementTree.fromstring(ZipFile(BytesIO(docx)).read(name))


def text(element):
    return "".join(element.itertext())


def notes():
    return to_docx(Manuscript("!passage a", attachments={"a": Passage(NOTES, 1, EXAMPLES)}))


def schema_errors(docx, folder):
    (path := folder / "audited.docx").write_bytes(docx)
    # A validator that is used again can take the footnotes of an earlier file for this one's.
    errors = OpenXmlValidator().validate(path).errors
    return [f"{error.part_uri} {error.path}: {error.description}" for error in errors]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", DOCUMENTS)
def test_every_document_is_valid_and_has_native_equations(name, lang, tmp_path):
    docx = document(name, lang).to_bytes("docx")
    assert not schema_errors(docx, tmp_path)
    body = part(docx)
    assert body.findall(f".//{MATH}oMath")
    assert not set(text(body)) & set("\\$\ue000\ue001\ue002")
    assert lang in text(part(docx, "docProps/core.xml"))
    defined = {style.get(f"{WORD}styleId") for style in part(docx, "word/styles.xml")}
    assert {style.get(f"{WORD}val") for style in body.iter(f"{WORD}pStyle")} <= defined


@pytest.mark.parametrize(("lang", "edition"), [("en", "instructor"), ("zh-Hans", "student")])
def test_a_handout_with_figures_is_valid(lang, edition, tmp_path):
    handout = stepwise.handout(EXAMPLES / "lecture" / f"lecture.{lang}.md", edition=edition)
    assert not schema_errors(handout.to_bytes("docx"), tmp_path)


def test_a_generated_set_is_valid(tmp_path):
    stepwise.generate("lda", count=1, lang="zh-Hant").save(tmp_path / "set", "docx")
    errors = [schema_errors(path.read_bytes(), tmp_path) for path in tmp_path.glob("set/**/*.docx")]
    assert errors
    assert not any(errors)


def test_text_in_a_formula_is_valid_and_keeps_its_face(tmp_path):
    docx = notes()
    assert not schema_errors(docx, tmp_path)
    runs = part(docx).findall(f".//{MATH}r")
    for face, word in (("b", "bold"), ("i", "italic")):
        assert [text(run) for run in runs if run.findall(f"{WORD}rPr/{WORD}{face}")] == [word]


def test_libreoffice_draws_the_equations(tmp_path):
    files = {
        "svd": document("svd-wide", "en").to_bytes("docx"),
        "bayes": document("bayes-conic", "zh-Hans").to_bytes("docx"),
        "lda": document("lda-five-points", "zh-Hant").to_bytes("docx"),
        "notes": notes(),
    }
    for name, pdf in convert_word(files, tmp_path).items():
        drawn = "".join(pdf_text(pdf).split())
        assert not set(drawn) & set("¿❑"), name
        runs = [text(run) for run in part(files[name]).iter(f"{MATH}t")]
        numbers = {run for run in runs if re.fullmatch(r"[\d.]{3,}", run)}
        assert numbers, name
        assert not {number for number in numbers if drawn.count(number) < runs.count(number)}, name


def test_user_text_stays_text():
    docx = awkward_solution().to_bytes("docx")
    for role in ("title", "label", "column"):
        assert f"{AWKWARD} {role}" in text(part(docx))
    assert AWKWARD in text(part(docx, "docProps/core.xml"))
    formula = part(to_docx(Manuscript(f"$$ m_{quote(AWKWARD)} $$"))).find(f".//{MATH}sub")
    assert text(formula) == AWKWARD


@pytest.mark.parametrize(
    ("formula", "bars"),
    [
        (r"\begin{vmatrix} 1 & 2 \\ 3 & 4 \end{vmatrix}", 2),
        (r"\left[\begin{array}{c|c} 1 & 2 \\ 3 & 4 \end{array}\right]", 1),
        (r"\left[\begin{array}{c|c} \frac{1}{2} & 2 \\ 3 & 4 \end{array}\right]", 2),
    ],
)
def test_matrices_keep_their_bars(formula, bars):
    xml = ElementTree.tostring(part(to_docx(Manuscript(f"$$ {formula} $$"))), "unicode")
    assert xml.count('"|"') + xml.count("│") == bars


def test_a_power_has_the_whole_bracket_as_its_base():
    body = part(to_docx(Manuscript("$$ (a - b)^2 $$")))
    assert text(body.find(f".//{MATH}sSup/{MATH}e/{MATH}d")) == "a−b"


def test_figures_have_alternative_text():
    solution = stepwise.solve(EXAMPLES / "pca-five-points.toml", figures=True)
    described = [
        element for element in part(solution.to_bytes("docx")).iter() if element.get("descr")
    ]
    assert any(element.tag.endswith("docPr") for element in described)
    assert b"/Alt" in solution.to_bytes("pdf")


def test_statements_stay_apart():
    body = part(to_docx(Manuscript(r"$$ a = 1 \qquad b = 2 $$")))
    assert text(body).strip() == "a=1\u2003\u2003b=2"
