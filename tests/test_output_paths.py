"""An output never replaces an input, however that is named, or a file that nobody named."""

import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import stepwise
from stepwise.app.cli import stepwise as command
from stepwise.saving import output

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
    assert [each.verdict for each in stepwise.check("./~draft.toml", WORK).findings] == ["correct"]


def run(*arguments, **options):
    return CliRunner().invoke(command, arguments, catch_exceptions=False, **options)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_the_file_that_is_redirected_to_standard_input_is_not_replaced(home):
    arguments = [sys.executable, "-m", "stepwise", "pca", "-", "-o", "../data.csv"]
    with (home / "data.csv").open() as data:
        done = subprocess.run(arguments, stdin=data, capture_output=True, text=True)
    assert done.returncode == 2 and "is an input" in done.stderr
    assert (home / "data.csv").read_text() == DATA


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        *(((method, "-"), DATA) for method in ("pca", "klt", "kpca")),
        (("lda", "-", "--labels", "1,1,2,2"), DATA),
        (("eigen", "-"), "2 1\n1 2\n"),
        (("check", "../problem.toml", "-", "--force"), WORK),
    ],
)
def test_the_file_that_is_piped_in_is_not_replaced_but_another_is(arguments, text):
    Path("in.txt").write_bytes(text.encode())
    Path("out.txt").write_text("last week's")
    assert "is an input" in run(*arguments, "-o", "in.txt", input=text).stderr
    assert Path("in.txt").read_text() == text
    assert run(*arguments, "-o", "out.txt", input=text).exit_code == 0
    assert Path("out.txt").read_text("utf-8") == run(*arguments, input=text).stdout


@pytest.mark.parametrize(
    "make",
    [
        lambda: stepwise.pca("../data.csv"),
        lambda: stepwise.pca("(1, 2), (3, 5)", new=Path("../data.csv")),
        lambda: stepwise.solve("../problem.toml"),
        lambda: stepwise.answer_sheet("../problem.toml"),
        lambda: stepwise.marking_key("../problem.toml"),
        lambda: stepwise.answer_sheet({"method": "pca", "data": "../data.csv"}),
        lambda: stepwise.marking_key(stepwise.pca("../data.csv")),
        lambda: stepwise.check({"method": "pca", "data": "../data.csv"}, "mean = (1, 2)\n"),
    ],
)
def test_python_does_not_save_over_an_input(home, make):
    with pytest.raises(stepwise.InputError, match="is an input"):
        make().save("~/data.csv", "text")
    assert (home / "data.csv").read_text() == DATA


WITH_FIGURES = [
    ("lda", "../data.csv", "--labels", "1,1,2,2", "--figures", "-o", "out.md"),
    ("handout", "../notes.md", "-o", "out.md"),
]


@pytest.fixture
def notes(home):
    (home / "notes.md").write_text(f"```stepwise figure\n{PROBLEM}```\n" * 2)


@pytest.mark.usefixtures("notes")
@pytest.mark.parametrize("arguments", WITH_FIGURES)
@pytest.mark.parametrize("edit", [lambda _: b"<svg/>", lambda ours: ours.replace(b"#fff", b"#eee")])
def test_somebodys_figure_is_kept_and_nothing_else_is_written(arguments, edit):
    run(*arguments)
    figure = Path("out.figure-2.svg")
    figure.write_bytes(edit(figure.read_bytes()))
    Path("out.figure-1.svg").unlink()
    Path("out.md").write_text("last week's")
    before = contents()
    assert "out.figure-2.svg is in the way" in run(*arguments).stderr
    assert contents() == before


@pytest.mark.usefixtures("notes")
@pytest.mark.parametrize("arguments", WITH_FIGURES)
def test_our_own_figures_are_replaced(home, arguments):
    run(*arguments)
    first, figure = contents(), Path("out.figure-1.svg")
    for stored in (first[figure].replace(b"\n", b"\r\n"), first[figure].split(b"\n<!--")[0]):
        figure.write_bytes(stored)
        assert run(*arguments).exit_code == 0
        assert contents() == first
    (home / "data.csv").write_text(DATA.replace("13", "12"))
    assert run(*arguments).exit_code == 0
    assert figure.read_bytes() != first[figure]


@pytest.mark.parametrize("name", ["summary.md", "gradebook.csv", "feedback/work.md"])
def test_force_replaces_only_what_an_earlier_check_wrote(name):
    arguments = ("check", "../problem.toml", "../work.txt", "-o", "marks", "--force")
    own = Path("marks", name)
    own.parent.mkdir(parents=True)
    own.write_text("mine")
    assert "is in the way" in run(*arguments).stderr
    assert contents() == {own: b"mine"}
    own.unlink()
    assert [run(*arguments).exit_code for _ in range(2)] == [0, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="reads POSIX modes")
@pytest.mark.parametrize(("platform", "is_private"), [("win32", False), ("linux", True)])
def test_drafts_inherit_their_access_rights_on_windows(monkeypatch, platform, is_private):
    """Python gives a folder of mode 0o700 an ACL that its files would keep."""
    modes, mkdir = [], Path.mkdir
    monkeypatch.setattr(Path, "mkdir", lambda path, mode: modes.append(mode) or mkdir(path, mode))
    monkeypatch.setattr(sys, "platform", platform)
    output.write_files({Path("out.txt"): b"text"})
    assert [mode == 0o700 for mode in modes] == [is_private]
    assert contents() == {Path("out.txt"): b"text"}
