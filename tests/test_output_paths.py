"""An output never replaces an input, however that is named, and ~ means the same in both."""

import pytest
from click.testing import CliRunner

import stepwise
from stepwise.cli import stepwise as command

DATA = "x,y\n4,11\n8,4\n13,5\n7,14\n"
PROBLEM = 'method = "pca"\ndata_file = "~/data.csv"\n'
WORK = "mean = (8, 8.5)\n"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name, text in {"data.csv": DATA, "problem.toml": PROBLEM, "work.txt": WORK}.items():
        (tmp_path / name).write_text(text)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    return tmp_path


@pytest.mark.parametrize("output", ["../data.csv", "~/data.csv"])
@pytest.mark.parametrize(
    "arguments",
    [("pca", "~/data.csv"), ("solve", "../problem.toml"), ("solve", "~/problem.toml")],
)
def test_an_input_at_home_is_not_replaced(home, arguments, output):
    result = CliRunner().invoke(command, [*arguments, "-o", output])
    assert "is an input" in result.stderr
    assert (home / "data.csv").read_text() == DATA


def test_a_file_beside_a_problem_at_home_is_not_replaced(home):
    (home / "problem.toml").write_text(PROBLEM.replace("~/", ""))
    CliRunner().invoke(command, ["solve", "~/problem.toml", "-o", "../data.csv"])
    assert (home / "data.csv").read_text() == DATA


@pytest.mark.parametrize(
    "arguments",
    [
        ("pca", "--given", "covariance=../c.txt"),
        ("solve", "../problem.toml"),
        ("check", "../problem.toml", "--key"),
    ],
)
def test_the_file_of_a_given_statistic_is_not_replaced(home, arguments):
    (home / "c.txt").write_text("[2 1; 1 2]")
    (home / "problem.toml").write_text('method = "pca"\ngiven.covariance = "c.txt"\n')
    result = CliRunner().invoke(command, [*arguments, "-o", "../c.txt"])
    assert "is an input" in result.stderr
    assert (home / "c.txt").read_text() == "[2 1; 1 2]"


def test_python_saves_at_home(home):
    stepwise.solve("~/problem.toml").save("~/solution.md")
    report = stepwise.check("~/problem.toml", "~/work.txt")
    report.save_folder("~/marks")
    assert (home / "solution.md").is_file()
    assert (home / "marks/gradebook.csv").is_file()
    with pytest.raises(stepwise.InputError, match="is an input"):
        report.save("~/work.txt")


def test_a_name_may_begin_with_a_tilde(home):
    (home / "elsewhere/~draft.toml").write_text(PROBLEM)
    stepwise.solve("./~draft.toml").save("~draft.md")
    assert (home / "elsewhere/~draft.md").is_file()
    assert stepwise.check("./~draft.toml", WORK).score == 1
