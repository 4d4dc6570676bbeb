"""Roster, generate, fill in the answer sheets, check, gradebook."""

import csv
import re

import pytest
from click.testing import CliRunner

import stepwise
from stepwise import cli
from stepwise.quantities import RESULTS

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
    causes = ("own, 004.toml", "no answers", "names nobody", "No work was found")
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
