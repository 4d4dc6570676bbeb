from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from printed_documents import AWKWARD, DOCUMENTS, EXAMPLES, awkward_solution, document

import stepwise
from stepwise.core.language import LANGUAGES
from stepwise.typesetting import Manuscript, quote
from stepwise.typesetting.formats.word import to_docx

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def part(docx, name="word/document.xml"):
    return ElementTree.fromstring(ZipFile(BytesIO(docx)).read(name))


def text(element):
    return "".join(element.itertext())


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", DOCUMENTS)
def test_every_document_has_native_equations(name, lang):
    docx = document(name, lang).to_bytes("docx")
    body = part(docx)
    assert body.findall(f".//{MATH}oMath")
    assert not set(text(body)) & set("\\$\ue000\ue001\ue002")
    assert lang in text(part(docx, "docProps/core.xml"))
    defined = {style.get(f"{WORD}styleId") for style in part(docx, "word/styles.xml")}
    assert {style.get(f"{WORD}val") for style in body.iter(f"{WORD}pStyle")} <= defined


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
