"""A report replaces no problem file and no data, whichever work names it, on any core."""

import subprocess
import sys

import pytest

WORKS = 20  # enough for several cores


@pytest.fixture
def course(tmp_path):
    for folder in ("set/more", "works", "marks"):
        (tmp_path / folder).mkdir(parents=True)
    for name, data in {"a": "a.csv", "b": "b.csv", "more/c": "marks/gradebook.csv"}.items():
        (tmp_path / data).write_text("x,y\n1,2\n3,1\n5,7\n")
        problem = f"method = 'pca'\ndata_file = '{tmp_path / data}'"
        (tmp_path / f"set/{name}.toml").write_text(problem)
    for number, name in enumerate(["a"] * (WORKS - 2) + ["b", "more/c"]):
        (tmp_path / f"works/{number}.txt").write_text(f"problem = {name}.toml\nmean = (3, 10/3)")
    return tmp_path


def check(course, problem, *options):
    command = [sys.executable, "-m", "stepwise", "check", problem, "works", "--force", *options]
    return subprocess.run(command, cwd=course, capture_output=True, text=True)


@pytest.mark.parametrize("problem", ["set", "set/a.toml"])
@pytest.mark.parametrize(
    ("target", "format"),
    [("set/b.toml", "csv"), ("b.csv", "json"), ("set/more/c.toml", "markdown")],
)
def test_what_a_later_work_reads_is_not_replaced(course, problem, target, format):
    before = (course / target).read_bytes()
    assert "is an input" in check(course, problem, "-o", target, "--format", format).stderr
    assert (course / target).read_bytes() == before


def test_nor_is_it_replaced_in_the_folder_of_an_earlier_run(course):
    (course / "marks/.stepwise-files").write_text("gradebook.csv\n")
    before = (course / "marks/gradebook.csv").read_bytes()
    assert "is an input" in check(course, "set", "-o", "marks").stderr
    assert (course / "marks/gradebook.csv").read_bytes() == before
