import csv
import json

import pytest
from click.testing import CliRunner
from tex import compile_latex, pdf_text

from stepwise.app.cli import stepwise
from stepwise.checking.checker import Checker
from stepwise.saving.folders import file_stems

PROBLEM = 'method = "pca"\ndata = "[-1 -1 0 2 0; -2 0 0 1 1]"\nsamples = "columns"\n'


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "problem.toml").write_text(PROBLEM)
    (tmp_path / "works").mkdir()
    works = {
        "right": "C = [1.2 .8; .8 1.2]\nlambda = 2, 0.4\ny = [-3 -1 0 3 1; -1 1 0 -1 1]/sqrt(2)",
        "wrong": "C = [3/2 1; 1 3/2]",
        "mute": "",
    }
    for name, text in works.items():
        (tmp_path / "works" / f"{name}.txt").write_text(text)


def check(*arguments, **options):
    return CliRunner().invoke(stepwise, ["check", *arguments], catch_exceptions=False, **options)


def table(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def scores(path):
    return {row["student"]: row["score"] for row in table(path)}


def test_exit_status():
    assert check("problem.toml", "works/right.txt").exit_code == 0
    assert check("problem.toml", "works/wrong.txt").exit_code == 1
    assert check("problem.toml", "-", input="lambda1 = 3").exit_code == 1
    assert check("problem.toml", "works/wrong.txt", "--divisor", "n-1").exit_code == 0
    assert check("problem.toml", "works/absent.txt").exit_code == 2
    assert check("problem.toml").exit_code == 2
    assert check("problem.toml", "works", "--key").exit_code == 2


def test_a_class_is_summarized():
    assert "Wrong divisor" in check("problem.toml", "works").stdout
    assert len(json.loads(check("problem.toml", "works", "--format", "json").stdout)["works"]) == 3


def test_a_class_is_written_to_a_folder(tmp_path):
    (tmp_path / "works" / "scan.txt").write_bytes(bytes(range(256)) * 9)
    assert check("problem.toml", "works", "-o", "marks").exit_code == 1
    marks = tmp_path / "marks"
    assert scores(marks / "gradebook.csv") == {"mute": "", "right": "1", "scan": "", "wrong": "0"}
    assert {row["student"] for row in table(marks / "review.csv")} == {"mute", "scan"}
    counted = {"quantity": "covariance", "mistake": "divisor", "students": "1"}
    assert table(marks / "mistakes.csv") == [counted]
    assert "divisor is wrong" in (marks / "feedback" / "wrong.md").read_text("utf-8")
    assert "could not be marked" in (marks / "feedback" / "scan.md").read_text("utf-8")


def test_a_failure_of_ours_stops_nothing(tmp_path, monkeypatch):
    original = Checker.check
    monkeypatch.setattr(
        Checker, "check", lambda self, work: 1 / 0 if "wrong" in work.name else original(self, work)
    )
    check("problem.toml", "works", "-o", "gradebook.csv")
    assert scores(tmp_path / "gradebook.csv") == {"mute": "", "right": "1", "wrong": ""}


def test_an_earlier_run_is_replaced_only_by_force(tmp_path):
    check("problem.toml", "works", "-o", "marks")
    gradebook, feedback = tmp_path / "marks" / "gradebook.csv", tmp_path / "marks" / "feedback"
    gradebook.write_text("edited")
    (feedback / "notes.md").write_text("mine")
    for target in ("marks", "marks/gradebook.csv"):
        assert check("problem.toml", "works", "-o", target).exit_code == 2
    assert gradebook.read_text() == "edited"

    (tmp_path / "works" / "wrong.txt").unlink()
    assert check("problem.toml", "works", "-o", "marks", "--force").exit_code == 0
    assert {path.name for path in feedback.iterdir()} == {"mute.md", "right.md", "notes.md"}


def test_inputs_are_never_overwritten(tmp_path):
    (tmp_path / "gradebook.csv").write_text(sheet := "student,λ1\na,2\nb,3\n", "utf-8")
    for target in ("gradebook.csv", "."):
        assert check("problem.toml", "gradebook.csv", "-o", target, "--force").exit_code == 2
    assert (tmp_path / "gradebook.csv").read_text("utf-8") == sheet
    assert check("problem.toml", "works", "-o", "works/right.txt", "--force").exit_code == 2
    assert check("problem.toml", "--blank", "-o", "works/right.txt").exit_code == 2


def test_a_students_text_is_no_formula_and_no_path(tmp_path):
    (tmp_path / "class.csv").write_text("student,lambda1\n=1+1,2\n../up,@SUM(A1)\n")
    check("problem.toml", "class.csv", "-o", "marks")
    rows = table(tmp_path / "marks" / "gradebook.csv") + table(tmp_path / "marks" / "review.csv")
    assert rows[0]["student"] == "'=1+1"
    assert not any(cell.startswith(("=", "@")) for row in rows for cell in row.values())
    assert {path.name for path in (tmp_path / "marks" / "feedback").iterdir()} == {
        "1_1.md",
        "up.md",
    }


def test_file_names_are_unique_everywhere():
    assert file_stems(["a", "A", "a-2", "", "NUL", "李 明"]) == [
        *("a", "A-2", "a-2-2", "work", "NUL-2", "李_明")
    ]


def test_each_student_may_have_a_problem_of_the_folder(tmp_path):
    (tmp_path / "problems").mkdir()
    (tmp_path / "problems" / "one.toml").write_text(
        problem := PROBLEM + "weights.eigenvalues = 1\n"
    )
    (tmp_path / "problems" / "two.toml").write_text(problem + 'divisor = "1"')
    rows = ["student,problem,lambda1,lambda2", "a,one.toml,2,0.4", "b,two,10,2"]
    rows += ["c,../problem.toml,2,0.4", "d,,2,0.4"]
    (tmp_path / "class.csv").write_text("\n".join(rows))
    check("problems", "class.csv", "-o", "gradebook.csv")
    assert scores(tmp_path / "gradebook.csv") == {"a": "1", "b": "1", "c": "", "d": ""}


def test_the_blank_header_is_a_spreadsheet_that_can_be_checked(tmp_path):
    check("problem.toml", "--blank", "-o", "class.csv")
    header = (tmp_path / "class.csv").read_text().strip().split(",")
    row = ({"student": "a", "eigenvalues": '"2, 0.4"'}.get(name, "") for name in header)
    (tmp_path / "class.csv").write_text(",".join(header) + "\n" + ",".join(row))
    check("problem.toml", "class.csv", "-o", "gradebook.csv")
    (marked,) = table(tmp_path / "gradebook.csv")
    assert (marked["student"], marked["eigenvalues"], marked["to_review"]) == ("a", "2", "0")


@pytest.mark.parametrize("asked", ["works/wrong.txt", "works", "--key", "--blank"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_somebodys_work_is_replaced_only_by_force(tmp_path, asked, encoding):
    target = tmp_path / "theirs.txt"
    target.write_bytes(work := "# Homework\nλ1 = 2\n".encode(encoding))
    refused = check("problem.toml", asked, "-o", target.name)
    assert (refused.exit_code, target.read_bytes()) == (2, work)
    assert "--force" in refused.stderr
    check("problem.toml", asked, "-o", target.name, "--force")
    assert target.read_bytes() != work


def test_feedback_is_renewed_without_force(tmp_path):
    command = ("problem.toml", "works/wrong.txt")
    assert check(*command, "-o", "feedback.txt").exit_code == 1
    (tmp_path / "works" / "wrong.txt").write_text("lambda1 = 2")
    assert check(*command, "-o", "feedback.txt").exit_code == 0
    assert (tmp_path / "feedback.txt").read_bytes() == check(*command).stdout_bytes


def test_a_quoted_matrix_reads_as_written_and_starts_no_formula(tmp_path):
    (tmp_path / "works" / "odd.txt").write_text("Sb = [-1 2; -3 4]\nSw = [1;-2;=3;+4;@5]")
    check("problem.toml", "works", "-o", "marks")
    review = tmp_path / "marks" / "review.csv"
    assert "Sb = [-1 2; −3 4]" in [row["text"] for row in table(review)]
    for delimiter in ",;\t":
        rows = csv.reader(review.read_text("utf-8-sig").splitlines(), delimiter=delimiter)
        assert not any(cell.lstrip().startswith((*"=+-@",)) for row in rows for cell in row)


def test_a_summary_has_whole_names_and_ids(tmp_path):
    name = "Maria de los Angeles Fernandez-Castellanos y Villanueva"
    rows = [f"{name},{2027000 + number},2" for number in range(30)]
    (tmp_path / "class.csv").write_text("\n".join(["name,ID,lambda1", *rows]))
    assert f"{name} (2027029)" in check("problem.toml", "class.csv", "--format", "markdown").stdout
    latex = check("problem.toml", "class.csv", "--format", "latex").stdout
    assert "(2027029)" in pdf_text(compile_latex(latex, tmp_path))
