"""Roster, generate, fill in the answer sheets, check, gradebook."""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import stepwise
from stepwise.app import cli
from stepwise.classroom.marking.fingerprints import fingerprint
from stepwise.core.registry import RESULTS

ROSTER = """Name,Student ID
Ann Lee,0041001
Mary Ann Lee,0041002
José Ñu,0041003
王小明,0041004
Wei Li,0041005
Wei Li,0041006
"""


def run(*arguments):
    return CliRunner().invoke(cli.stepwise, list(map(str, arguments)))


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def filled(sheet, solution):
    """Each blank, in the form that its prompt asks for."""

    def answer(blank):
        key = blank[1]
        value, shape = solution[key], RESULTS[key].shape
        if shape in ("numbers", "labels", "matrices"):
            items = (item.tolist() if shape == "matrices" else item for item in value)
            return f"{key} = {', '.join(map(str, items))}"
        return f"{key} = {value.tolist() if shape == 'matrix' else value}"

    return re.sub(r"(?m)^(\w+) =$", answer, sheet)


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week")
    (folder / "roster.csv").write_text(ROSTER, "utf-8")
    done = run("generate", "pca", "--roster", folder / "roster.csv", "-o", folder / "set")
    assert done.exit_code == 0
    return folder / "set"


def solution_of(week, number, **options):
    return stepwise.solve(week / "problems" / f"00{number}.toml", **options)


@pytest.mark.parametrize("inner", ["", "problems"])
def test_the_whole_circle(week, tmp_path, inner):
    sheets = [file.read_text("utf-8") for file in sorted((week / "students/answers").iterdir())]
    right = [filled(sheet, solution_of(week, n)) for n, sheet in enumerate(sheets, start=1)]
    returned = {
        "a.txt": right[0],
        "b.txt": filled(sheets[1], solution_of(week, 2, divisor="n-1")),
        "c.txt": re.sub(r"(?m)^projection = .*", "", right[2]),
        "d.txt": filled(sheets[3], solution_of(week, 1)).replace("004.toml", "001.toml"),
        "e.txt": sheets[4],
        "f.txt": right[5].replace("Wei Li", "Somebody Else").replace("0041006", "99"),
    }
    (tmp_path / "returned").mkdir()
    for name, text in returned.items():
        (tmp_path / "returned" / name).write_text(text, "utf-8")
    assert (
        run("check", week / inner, tmp_path / "returned", "-o", tmp_path / "marks").exit_code == 1
    )

    book = rows_of(tmp_path / "marks" / "gradebook.csv")
    assert [
        (row["student"], row["problem"], row["marks"]) for row in book if row["errors"] == "0"
    ] == [
        ("Ann Lee (0041001)", "001.toml", "9"),
        ("José Ñu (0041003)", "003.toml", "7"),
        ("Wei Li (0041005)", "", ""),
        ("Somebody Else (99)", "", ""),
        ("Wei Li (0041006)", "", ""),
    ]
    assert (book[1]["marks"], book[1]["covariance"]) == ("7", "0")
    assert (book[3]["problem"], book[3]["covariance"]) == ("004.toml", "0")
    assert {"quantity": "covariance", "mistake": "divisor", "students": "1"} in rows_of(
        tmp_path / "marks" / "mistakes.csv"
    )
    review = [
        row["reason"] for row in rows_of(tmp_path / "marks" / "review.csv") if not row["line"]
    ]
    causes = ("own, 004.toml", "No result or working", "names nobody", "No work was found")
    assert all(cause in reason for cause, reason in zip(causes, review, strict=True))


@pytest.mark.parametrize(
    ("file", "heading", "number"),
    [
        ("work.txt", "ID: 41003", 3),
        ("work.txt", "Name: NU, jose", 3),
        ("work.txt", "Name: Pepe\nID: 0041003", 3),
        ("work.txt", "Name: Wei Li\nproblem = 006.toml", 6),
        ("0041002.txt", "", 2),
        ("hw5 mary_ann_lee.txt", "", 2),
        ("leeann_311_52_work.txt", "", 1),
        ("Wei Li_73_assignsubmission_file/0041005.txt", "", 5),
        ("0041004王小明.txt", "", 4),
        ("work.txt", "Name: Wei Li", None),
        ("work.txt", "Name: Ann Lee\nID: 0041003", None),
        ("work.txt", "Name: Ann Lee\nID: 5", None),
        ("Jose Nu.txt", "Name: Ann Lee", None),
        ("001.txt", "problem = 001.toml", None),
    ],
)
def test_whose_work_it_is(week, tmp_path, file, heading, number):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(f"{heading}\nmean = (1, 2)\n", "utf-8")
    work, *absent = stepwise.check(week, tmp_path).works
    assert (work.exercise and work.exercise.name) == (number and f"00{number}.toml")
    assert len(absent) == (5 if number else 6)
    assert all(each.score is None and each.doubts for each in absent)
    assert number or (work.score is None and work.doubts)


def test_spreadsheet_rows_are_marked_against_their_own_variants(week, tmp_path):
    first, fourth = (solution_of(week, number)["eigenvalues"][0] for number in (1, 4))
    rows = f"ID,Name,λ1\n41004,,{fourth}\n,ann lee,{first}\n41001,,{first}\n"
    (tmp_path / "form.csv").write_text(rows, "utf-8")
    works = stepwise.check(week, tmp_path / "form.csv").works[:3]
    assert [work.findings[0].verdict for work in works] == ["correct"] * 3
    assert ["several works" in str([str(d.reason) for d in w.doubts]) for w in works] == [0, 1, 1]


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("pca", {"route": "gram", "lang": "zh-Hans"}),
        ("pca", {"standardize": True, "samples": "rows"}),
        ("pca", {"numbers": "radical", "route": "svd", "loadings": True}),
        ("pca", {"case": "repeated"}),
        ("lda", {"new": "(1, 2), (0, 3)"}),
        ("lda", {"classes": 3, "lang": "zh-Hant"}),
        ("lda", {"case": "singular"}),
        ("klt", {"matrix": "within", "rank": "separability"}),
        ("kpca", {}),
        ("eigen", {"size": 3}),
    ],
    ids=str,
)
def test_without_a_roster_a_sheet_finds_its_problem_and_earns_full_marks(tmp_path, method, options):
    homework = stepwise.generate(method, count=2, **options)
    homework.save(tmp_path)
    work = filled((tmp_path / "students/answers/002.txt").read_text("utf-8"), homework[1].solution)
    [marked] = stepwise.check(tmp_path, work).works
    assert (marked.score, marked.doubts) == (1, [])


@pytest.mark.parametrize("labels", [[2, 2, 2, 1, 1, 1], [1, 1, 1, 0, 0, 0], [*"bbbaaa"]])
def test_an_answer_sheet_is_readable_for_any_labels(labels):
    solution = stepwise.lda("[1 2 4 5 7 9; 2 1 3 9 6 8]", labels)
    sheet = stepwise.answer_sheet(solution).render()
    work = filled("\n".join(re.findall(r"(?m)^class_\w+ =$", sheet)), solution)
    assert [finding.verdict for finding in stepwise.check(solution, work).findings] == [
        "correct"
    ] * 3


def returned_sheet(week, number):
    [sheet] = (week / "students/answers").glob(f"00{number}*")
    return filled(sheet.read_text("utf-8"), solution_of(week, number))


@pytest.mark.parametrize("other", [{"seed": 2}, {"components": 2}, {"divisor": "n-1"}], ids=str)
@pytest.mark.parametrize("has_roster", [True, False])
def test_another_weeks_sheet_gets_no_score(week, tmp_path, other, has_roster):
    roster = week.parent / "roster.csv" if has_roster else None
    stepwise.generate("pca", count=6, roster=roster, **other).save(tmp_path)
    sheets = [returned_sheet(week, 1), returned_sheet(tmp_path, 2)]
    stale, fresh = stepwise.check(tmp_path, sheets).works[:2]
    assert (stale.score, fresh.score) == (None, 1)
    assert "another problem than 001.toml" in str(stale.doubts[0].reason)


def test_a_classmates_sheet_gets_no_score(week):
    sheet = returned_sheet(week, 1).replace("Ann Lee", "José Ñu").replace("0041001", "0041003")
    with pytest.raises(stepwise.InputError, match=r"another problem than 003\.toml"):
        stepwise.check(week, sheet)


def test_a_sheet_outlives_edits_options_and_its_code(week, tmp_path):
    edited = Path(shutil.copytree(week, tmp_path / "set"))
    problem, sheet = edited / "problems/001.toml", returned_sheet(week, 1)
    text = problem.read_text().replace("mean = 1\n", "")
    problem.write_text(f'title = "Week 5"\nlang = "zh-Hans"\ndigits = 2\n{text}')
    assert stepwise.check(edited, sheet).works[0].earned == 8
    assert stepwise.check(edited, sheet, divisor="n-1").findings[1].mistakes == ["divisor"]
    assert stepwise.check(edited, re.sub(r"\.toml .*", ".toml", sheet)).score == 1
    # The letters are still those of the question.
    assert stepwise.check(edited, "ID: 41001\n(c) 16, 4").findings[0].quantity == "eigenvalues"


def test_a_code_is_the_same_in_every_version():
    problem = stepwise.pca("[9 1 5 5 5; -4 2 4 -6 -1]", samples="columns", components=1).problem
    assert fingerprint(problem) == "4b5078"


@pytest.mark.parametrize("has_roster", [True, False])
def test_a_sets_blank_spreadsheet_can_be_filled_in_and_marked(week, tmp_path, has_roster):
    folder, table = Path(shutil.copytree(week, tmp_path / "set")), tmp_path / "answers.csv"
    if not has_roster:
        (folder / "variants.csv").unlink()
    assert run("check", folder, "--blank", "-o", table).exit_code == 0
    assert table.read_bytes().startswith(b"\xef\xbb\xbf")
    rows, steps = (
        rows_of(table),
        ["mean", "covariance", "eigenvalues", "eigenvectors", "projection"],
    )
    assert list(rows[0]) == ["name", "ID", "problem", *steps]
    assert rows[3]["name"] == "王小明" * has_roster
    with table.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        for number, row in enumerate(rows, start=1):
            writer.writerow(
                row | dict(re.findall(r"(?m)^(\w+) = (.*)", returned_sheet(week, number)))
            )
    assert [(w.score, w.doubts) for w in stepwise.check(folder, table).works] == [(1, [])] * 6
    alone = run("check", folder / "problems/001.toml", "--blank", "--format", "csv")
    assert alone.stdout.strip().split(",") == ["student", *steps]
    assert "--format csv" in run("check", folder, "--blank").stderr


def test_a_sets_key_has_every_variant(week):
    key = stepwise.marking_key(week)
    assert key.render().count("Values that mistakes produce") > 6
    assert "Variant 004: 王小明 (0041004)" in key.render()
    alone = stepwise.marking_key(week / "problems/004.toml").render("json")
    assert json.loads(key.render("json"))["variants"][3]["steps"] == json.loads(alone)["steps"]


@pytest.mark.parametrize(
    ("lines", "verdicts"),
    [
        ("(c) 16, 4", ["correct"]),
        ("a) (5, -1)\n（c）16，5", ["correct", "wrong"]),
        ("(b) = [6.4 -4.8; -4.8 13.6]", ["correct"]),
    ],
)
def test_an_answer_under_its_letter(week, lines, verdicts):
    findings = stepwise.check(week, f"ID: 41001\n{lines}").findings
    assert [finding.verdict for finding in findings] == verdicts
    assert [finding.text for finding in findings] == lines.splitlines()


def test_working_under_a_letter_is_not_taken_for_the_answer_that_follows(week):
    report = stepwise.check(week, "ID: 41001\n(c) 20 * 20 - 4 * 64\nλ1 = 16")
    assert [(f.line, f.verdict) for f in report.findings if f.claim] == [(3, "correct")]
    assert not report.has_errors


def test_a_matrix_under_its_letter_may_take_several_lines(week):
    (finding,) = stepwise.check(week, "ID: 41001\n(b) [6.4 -4.8]\n    [-4.8 13.6]").findings
    assert (finding.quantity, finding.verdict) == ("covariance", "correct")


def test_a_letter_that_the_question_lacks_names_nothing(week):
    with pytest.raises(stepwise.InputError, match="No result or working"):
        stepwise.check(week, "ID: 41001\n(z) 17, 5")


def test_a_caution_is_not_counted_as_an_unread_line(week):
    [work, *_] = stepwise.check(week, [returned_sheet(week, 1)] * 2).works
    assert work.doubts
    assert "could not be read" not in work.render()


@pytest.mark.parametrize("lang", ["en", "zh-Hans", "zh-Hant"])
def test_a_sheets_example_stays_on_one_line(lang):
    assert "[1 2; 3 4]" in stepwise.generate("pca", count=1, lang=lang)[0].answer_sheet.render()


@pytest.mark.parametrize("case", [None, "singular"])
@pytest.mark.parametrize("factor", [3, -2])
def test_fishers_direction_is_asked_as_it_is_marked(tmp_path, case, factor):
    homework = stepwise.generate("lda", count=1, case=case)
    question, solution = " ".join(homework[0].question.render().split()), homework[0].solution
    assert re.search("any multiple|may have any length", question)
    assert "no scaling" not in question
    w, cut = [factor * x for x in solution["direction"]], factor * solution["threshold"]
    assert stepwise.check(solution, f"w = {w}\nw0 = {cut}").works[0].marks["threshold"].earned == 1
    homework.save(tmp_path, export="moodle")
    assert ("no scaling" in (tmp_path / "moodle.xml").read_text("utf-8")) == (case is None)


def test_the_code_on_sheets_that_were_handed_out_stays_valid():
    problem = stepwise.lda("[-1 -1 0 | 2 0; -2 0 0 | 1/2 1]", within="pooled").problem
    assert fingerprint(problem) == "50e36e"
