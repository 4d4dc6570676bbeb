import io
import re
from base64 import b64encode
from html import unescape
from zipfile import ZipFile

import numpy
import pytest
from serving import ask

import stepwise
from stepwise.core.registry import METHODS, RESULTS
from stepwise.saving import output

EXAMPLE = {"method": "pca", "data": "[-1 -1 0 2 0; -2 0 0 1 1]", "samples": "columns"}


def post(server, endpoint, **request):
    answer = ask(server, f"/api/{endpoint}", request)
    assert answer.status == 200, answer.content
    return answer.json


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def marked(html):
    """The index of each marked cell."""
    return [at for at, cell in enumerate(html.split("<mtd")[1:]) if "wrong-entry" in cell]


def upload(server, name, content):
    return post(server, "upload", name=name, base64=b64encode(content).decode())["problem"]


def test_solve_answers_as_python_does(server):
    assert ask(server, "/api/solve", EXAMPLE).content == stepwise.solve(EXAMPLE).to_bytes("json")


def test_floats_are_read_exactly(server):
    body = b'{"method": "eigen", "data": [[0.10000000000000000001, 0], [0, 1e-1]]}'
    exact = stepwise.eigen("[0.10000000000000000001 0; 0 0.1]")
    assert exact["eigenvalues"][0] != exact["eigenvalues"][1]
    assert ask(server, "/api/solve", body).content == exact.to_bytes("json")


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"data": "[1 2; 3 x]"}, "data"),
        ({"components": "many"}, "components"),
        ({"components": 9}, "components"),
        ({"kernel": "rbf"}, "kernel"),
        ({"new": "(1, 2, 3)"}, "new"),
        ({"method": "ica"}, "method"),
        ({"data": None, "given": {"covariance": "[1 2; 3 4]"}}, "given"),
    ],
)
def test_a_refusal_names_its_field_in_the_problems_language(server, change, field):
    problem = EXAMPLE | change | {"lang": "zh-Hant"}
    with pytest.raises(stepwise.InputError) as raised:
        stepwise.solve(problem)
    answer = ask(server, "/api/derivation", {"problem": problem})
    assert (answer.status, answer.json) == (400, {"error": str(raised.value), "field": field})


def test_preview_asks_for_an_open_layout_only(server):
    settled = post(server, "preview", problem=EXAMPLE)
    assert "readings" not in settled
    assert words(settled["html"]).startswith("The columns of X are 5 samples of 2 features")
    assert post(server, "preview", problem=EXAMPLE | {"samples": None})["readings"] == [
        {"samples": "columns", "text": "The columns of X are 5 samples of 2 features."},
        {"samples": "rows", "text": "The rows of X are 2 samples of 5 features."},
    ]


def test_preview_shows_given_statistics(server):
    given = {"class_means": "(1, 2), (3, 4)", "within_scatter": "[57 0; 0 68]"}
    shown = words(post(server, "preview", problem={"method": "lda", "given": given})["html"])
    assert "57 0 0 68" in shown
    assert "[ 3 4 ]" in shown


def test_figures_come_apart_from_the_steps(server):
    answer = post(server, "derivation", problem=EXAMPLE)
    assert answer["html"] == stepwise.solve(EXAMPLE).render("html", fragment=True)
    whole = stepwise.solve(EXAMPLE, figures=True).render("html")
    assert [html.count("<figure>") for html in answer["figures"]] == [1] * whole.count("<figure>")
    assert answer["figures"]
    assert post(server, "derivation", problem=EXAMPLE | {"figures": False})["figures"] == []


@pytest.mark.parametrize("format", output.FORMATS)
def test_download(server, format):
    answer = ask(server, "/api/download", {"problem": EXAMPLE, "format": format})
    assert f'"pca{output.ending_of(format)}"' in answer.headers["Content-Disposition"]
    compared = slice(4 if format in ("pdf", "docx") else None)  # these hold their date
    assert answer.content[compared] == stepwise.solve(EXAMPLE).to_bytes(format)[compared]


def test_uploads_become_text_that_solves_alike(server):
    table = "身高,体重\n1.5,40\n1.75,62\n1.6,58\n"
    assert upload(server, "a.CSV", table.encode("utf-16")) == {"data": table}
    array, saved = numpy.array([[0.1, 2], [3, -4e-7], [5, 7]]), io.BytesIO()
    numpy.save(saved, array)
    typed = stepwise.pca(upload(server, "a.npy", saved.getvalue())["data"], samples="rows")
    assert typed["covariance"] == stepwise.pca(array, samples="rows")["covariance"]
    problem = upload(server, "a.toml", b'Method = "eigen"\ndata = [[0.5, 0], [0, "1/3"]]')
    assert problem == {"method": "eigen", "data": "0.5\t0\n0\t1/3\n"}


def test_a_workbook_gives_its_sheet_of_data_and_says_which(server):
    def sheet(name, rows):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        body = (f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in rows)
        return f'<table:table table:name="{name}">{"".join(body)}</table:table>'

    content = io.BytesIO()
    with ZipFile(content, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", sheet("About", ["a"]) + sheet("Points", ["xy", "12", "35"]))
    answer = post(server, "upload", name="a.ods", base64=b64encode(content.getvalue()).decode())
    assert answer["problem"] == {"data": "x\ty\n1\t2\n3\t5\n"}
    assert answer["notes"] == ['The data is that of the sheet "Points".']


@pytest.mark.parametrize("method", METHODS)
def test_practice_asks_for_its_weighted_steps(server, method):
    problem = post(server, "practice", method=method, seed=5, lang="zh-Hans")["problem"]
    assert problem == stepwise.generate(method, count=1, seed=5, lang="zh-Hans")[0].problem
    steps = post(server, "steps", problem=problem)["steps"]
    assert {step["key"] for step in steps} == set(problem["weights"])


@pytest.mark.parametrize("method", METHODS)
def test_the_example_of_every_step_can_be_read(server, method):
    problem = {**stepwise.generate(method, count=1)[0].problem, "weights": None}
    problem |= {"new": "(1, 2), (0, 3)"} if method == "lda" else {}
    for step in post(server, "steps", problem=problem)["steps"]:
        shown = post(server, "read", problem=problem, key=step["key"], text=step["example"])
        assert "read as" in shown["html"]


@pytest.mark.parametrize(
    "text", ["[7 8; 9 6]", "7 8\n9 6", "7\t8\r\n9\t6\n", "= [7, 8;\n9, 6]", "C = [7 8; 9 6]"]
)
def test_a_box_holds_a_value_or_named_lines(server, text):
    shown = post(server, "read", problem=EXAMPLE, key="covariance", text=text)
    assert words(shown["html"]) == "Your C was read as [ 7 8 9 6 ]"


def test_an_unreadable_box(server):
    refused = ask(server, "/api/read", {"problem": EXAMPLE, "key": "mean", "text": "(1, "})
    checked = post(server, "check", problem=EXAMPLE, answers={"mean": "(1, ", "covariance": " "})
    (finding,) = checked["findings"]
    assert (refused.status, checked["first_error"]) == (400, None)
    assert (finding["key"], finding["verdict"]) == ("mean", "unreadable")
    assert refused.json["error"] in words(finding["html"])


def test_an_error_is_carried_forward_and_hints_come_in_stages(server):
    answers = {"eigenvalues": "λ1 = 5/2\nλ2 = 1/2", "covariance": "[3/2 1; 1 3/2]", "mean": "0, 0"}
    told = {}
    for hint in output.HINTS:
        checked = post(server, "check", problem=EXAMPLE, answers=answers, hint=hint)
        assert checked["first_error"] == "covariance"
        assert [(each["key"], each["verdict"]) for each in checked["findings"]] == [
            ("mean", "correct"),
            ("covariance", "wrong"),
            *[("eigenvalues", "follows")] * 2,
        ]
        told[hint] = words(checked["findings"][1]["html"])
    assert told["value"].startswith(told["why"])
    assert len(told["why"]) > len(told["where"])
    assert ["The right" in told[hint] for hint in output.HINTS] == [False, False, True]


@pytest.mark.parametrize(
    ("key", "text", "cells"),
    [
        ("covariance", "[6/5 4/5; 4/5 4/5]", [3]),
        ("covariance", "[1.2 0.8; 0.8 1.2]", []),
        ("centered", "[-1 -1 0 0 0; -2 0 0 1 1]", [3]),
        ("centered", "[-1 -2; -1 0; 0 0; 0 1; 0 1]", [6]),
    ],
)
def test_only_the_wrong_entry_is_marked(server, key, text, cells):
    (finding,) = post(server, "check", problem=EXAMPLE, answers={key: text})["findings"]
    assert marked(finding["html"]) == cells


def test_only_the_wrong_item_of_a_list_is_marked(server):
    answers = {"eigenvalues": "2, 0.7"}
    (finding,) = post(server, "check", problem=EXAMPLE, answers=answers)["findings"]
    assert re.findall(r'"wrong-entry"><mn>(.*?)<', finding["html"]) == ["0.7"]
    assert finding["html"].count("wrong-entry") == 1


@pytest.mark.parametrize(
    ("path", "accepted", "lang"),
    [
        ("/", "", "en"),
        ("/", "de,zh-TW;q=0.9,en;q=0.8", "zh-Hant"),
        ("/", "zh-Hans-HK", "zh-Hans"),
        ("/", "en-GB,zh", "en"),
        ("/?lang=zh-Hans", "zh-TW", "zh-Hans"),
        ("/?lang=../x", "zh-CN", "zh-Hans"),
    ],
)
def test_the_language_of_the_page(server, path, accepted, lang):
    answer = ask(server, path, headers={"Accept-Language": accepted})
    assert f'<html lang="{lang}"' in answer.content.decode()
    assert "script-src 'self';" in answer.headers["Content-Security-Policy"]


@pytest.mark.parametrize("text", ["1", "Class 1", "class 1", "类别 1", "ω1", "class = 1"])
def test_a_class_is_named_as_the_question_names_it(server, text):
    problem = {"method": "lda", "data": "(0, 1), (2, 0), (1, 3) | (5, 4), (6, 7)", "new": "(1, 1)"}
    (finding,) = post(server, "check", problem=problem, answers={"new_class": text})["findings"]
    assert finding["verdict"] == "correct"


@pytest.mark.parametrize("method", METHODS)
def test_every_step_of_practice_has_hints_and_its_grid_takes_the_right_answer(server, method):
    (variant,) = stepwise.generate(method, count=1, seed=11)
    results = post(server, "solve", **variant.problem)["results"]
    answers = {}
    for step in post(server, "steps", problem=variant.problem)["steps"]:
        assert words(post(server, "working", problem=variant.problem, key=step["key"])["html"])
        for at, item in enumerate(step["grid"]):
            value = results[step["key"]]["decimal"]
            value = numpy.transpose(value) if RESULTS[step["key"]].shape == "samples" else value
            cells = numpy.reshape(value[at] if item["name"] else value, item["shape"])
            text = "; ".join(map(", ".join, cells))
            line = f"{item['name']} = " * bool(item["name"]) + (
                f"[{text}]" if cells.size > 1 else text
            )
            answers[step["key"]] = f"{answers.get(step['key'], '')}{line}\n"
    findings = post(server, "check", problem=variant.problem, answers=answers)["findings"]
    assert {(each["key"], each["verdict"]) for each in findings} == {
        (key, "correct") for key in answers
    }
