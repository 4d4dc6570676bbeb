import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from stepwise.app.cli import check, stepwise

EXAMPLE = ["pca", "[-1 -1 0 2 0; -2 0 0 1 1]", "--samples", "columns"]


def run(*arguments, **options):
    return CliRunner().invoke(
        stepwise, list(map(str, arguments)), catch_exceptions=False, **options
    )


def eigenvalues(*arguments, **options):
    done = run(*arguments, "--format", "json", **options)
    return json.loads(done.stdout)["results"]["eigenvalues"]["exact"]


def test_data_comes_typed_from_a_file_or_from_standard_input(tmp_path):
    table = "a,b\n-1,-2\n-1,0\n0,0\n2,1\n0,1\n"
    (tmp_path / "data.csv").write_text(table)
    assert eigenvalues(*EXAMPLE) == ["2", "2/5"]
    assert eigenvalues("pca", tmp_path / "data.csv") == ["2", "2/5"]
    assert eigenvalues("pca", "-", input=table) == ["2", "2/5"]


def test_given_statistics():
    assert eigenvalues("pca", "--given", "covariance=[1 4; 4 100]", "--standardize") == [
        "7/5",
        "3/5",
    ]


def test_options_override_the_problem_file(tmp_path):
    problem = tmp_path / "problem.toml"
    problem.write_text(f'method = "pca"\ndata = "{EXAMPLE[1]}"\nsamples = "columns"\ndivisor = "1"')
    assert eigenvalues("solve", problem) == ["10", "2"]
    assert eigenvalues("solve", problem, "--divisor", "n-1") == ["5/2", "1/2"]


def test_the_ending_picks_the_format_unless_one_is_given(tmp_path):
    path = tmp_path / "solution.tex"
    run(*EXAMPLE, "-o", path)
    assert r"\documentclass" in path.read_text(encoding="utf-8")
    run(*EXAMPLE, "-o", path, "--fragment")
    assert r"\documentclass" not in path.read_text(encoding="utf-8")
    run(*EXAMPLE, "-o", path, "--format", "json")
    assert json.loads(path.read_bytes())["schema"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["pca", "[1 2 3; 4 5]", "--samples", "rows"], "ow 2"),
        (["pca", "[1 2; 4 five]", "--samples", "rows"], "five"),
        (["pca", "[1 2 3]", "--samples", "rows"], "sample"),
        (EXAMPLE[:2], "5 samples of 2 features"),
        ([*EXAMPLE, "-k", "3"], "Ask for 1 to 2"),
        ([*EXAMPLE, "--ridge", "1"], "ridge"),
        (["lda", *EXAMPLE[1:], "--labels", "1,1,2"], "labels"),
        (["lda", *EXAMPLE[1:], "--labels", "1,1,1,2,2", "-k", "2"], "2 classes"),
        (["eigen", "[0 -1; 1 0]"], "complex"),
        (["pca", "(1, 2), (1, 2)"], "do not vary"),
        (["pca", "(1, 2), (1, 3)", "--standardize"], "Feature 1 is constant"),
        (["solve", "missing.toml"], "no such file"),
    ],
)
def test_bad_input_is_refused_briefly_and_leaves_the_output_alone(arguments, cause, tmp_path):
    path = tmp_path / "solution.md"
    path.write_text("last week's")
    done = run(*arguments, "-o", path)
    assert done.exit_code == 2
    assert cause in done.stderr
    assert len(done.stderr) < 300
    assert path.read_text() == "last week's"
    assert list(tmp_path.iterdir()) == [path]


def test_an_input_is_never_overwritten(tmp_path):
    data, problem = tmp_path / "data.csv", tmp_path / "problem.toml"
    data.write_text(table := "a,b\n1,2\n3,5\n4,4\n")
    problem.write_text('method = "pca"\ndata_file = "data.csv"')
    assert run("pca", data, "-o", data).exit_code == 2
    assert run("solve", problem, "-o", data).exit_code == 2
    assert data.read_text() == table


@pytest.mark.parametrize("name", ["no-folder/solution.md", "solution.xyz"])
def test_an_output_that_cannot_be_written_is_named(name, tmp_path):
    done = run(*EXAMPLE, "-o", tmp_path / name)
    assert done.exit_code == 2
    assert "solution." in done.stderr


def test_help_does_not_import_sympy():
    command = [sys.executable, "-X", "importtime", "-m", "stepwise", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Usage: stepwise" in done.stdout
    assert "sympy" not in done.stderr


def test_redirected_output_is_utf8_in_any_locale():
    locale = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    command = [sys.executable, "-m", "stepwise", *EXAMPLE]
    assert "λ₁ = 2" in subprocess.check_output(command, env=locale).decode()


def start(*arguments, prelude="", **options):
    code = f"{prelude}\nfrom stepwise.__main__ import main\nmain()"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", code, *arguments], **pipes | options)


@pytest.mark.parametrize("locale", [{"LC_ALL": "C"}, {"PYTHONIOENCODING": "latin-1"}])
def test_typed_text_and_refusals_survive_any_locale(locale):
    environment = os.environ | locale
    output, _ = start("eigen", "[√2 −1; −1 √2]", "--title", "习题", env=environment).communicate()
    assert "习题" in output.decode()
    refused = start("eigen", "[甲 1; 2 3]", "--lang", "zh-Hans", env=environment)
    assert "错误" in refused.communicate()[1].decode()
    assert refused.returncode == 2


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("module", ["click", "sympy", "jinja2"])
def test_ctrl_c_ends_quietly_even_during_an_import(module, tmp_path):
    prelude = (
        "import signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "sys.addaudithook(lambda event, details: "
        f"event == 'import' and details[0] == {module!r} and signal.raise_signal({signal.SIGINT}))"
    )
    process = start(*EXAMPLE, "-o", tmp_path / "solution.md", prelude=prelude)
    assert not process.communicate()[1].strip()
    assert process.returncode == 130
    assert not list(tmp_path.iterdir())


def signalling(name, *events):
    """A prelude that raises a signal at the first of each of these audit events on a draft."""
    return (
        f"import signal, sys\nevents = {set(events)!r}\n"
        "sys.addaudithook(lambda event, details: event in events and '.stepwise-' in str(details) "
        f"and (events.remove(event) or signal.raise_signal(signal.{name})))"
    )


GENERATE = ["generate", "eigen", "--count", "1", "-o", "week"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("name", "events", "arguments"),
    [
        ("SIGTERM", ["open"], GENERATE),
        ("SIGHUP", ["open", "shutil.rmtree"], GENERATE),
        ("SIGTERM", ["os.rename"], [*GENERATE[:-1], ".", "--force"]),
        ("SIGTERM", ["os.rename"], [*EXAMPLE, "--figures", "-o", "out.md"]),
        ("SIGHUP", ["open"], ["check", "problem.toml", "work.txt", "-o", "marks"]),
    ],
)
def test_a_signal_to_stop_leaves_nothing_behind(name, events, arguments, tmp_path):
    (tmp_path / "problem.toml").write_text('method = "eigen"\ndata = "[2 1; 1 2]"')
    (tmp_path / "work.txt").write_text("eigenvalues = 3, 1")
    prelude = f"{signalling(name, *events)}\nsignal.signal(signal.{name}, signal.SIG_DFL)"
    process = start(*arguments, prelude=prelude, cwd=tmp_path)
    assert process.communicate()[1] == b""
    assert process.returncode == 128 + getattr(signal, name)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["problem.toml", "work.txt"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("prelude", "status"),
    [
        (signalling("SIGHUP", "open") + "\nsignal.signal(signal.SIGHUP, signal.SIG_IGN)", 0),
        (signalling("SIGTERM", "shutil.rmtree"), 143),
    ],
    ids=["under nohup", "during the removal of the drafts"],
)
def test_a_signal_that_is_ignored_or_late_leaves_the_whole_set(prelude, status, tmp_path):
    process = start(*GENERATE, prelude=prelude, cwd=tmp_path)
    process.communicate()
    assert process.returncode == status
    assert [path.name for path in tmp_path.iterdir()] == ["week"]
    assert (tmp_path / "week/key.md").is_file()


def test_on_windows_a_typed_matrix_is_no_pattern_of_file_names(tmp_path):
    for name in "12":
        (tmp_path / name).mkdir()
    prelude = "import click.core, os, types\nclick.core.os = types.SimpleNamespace(**vars(os))\n"
    process = start(*EXAMPLE, prelude=prelude + "click.core.os.name = 'nt'", cwd=tmp_path)
    assert "λ₁ = 2" in process.communicate()[0].decode()


def test_on_windows_works_may_be_named_by_a_pattern(tmp_path, monkeypatch):
    (tmp_path / "problem.toml").write_text('method = "eigen"\ndata = "[2 1; 1 2]"')
    for name in ("a.txt", "b.txt", "[a].md"):
        (tmp_path / name).write_text("eigenvalues = 3, 1")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(check, "sys", SimpleNamespace(platform="win32", exit=sys.exit))
    done = run("check", "problem.toml", "*.txt", "[a].md", "--format", "json")
    assert {work["name"] for work in json.loads(done.stdout)["works"]} == {
        "a.txt",
        "b.txt",
        "[a].md",
    }


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
@pytest.mark.parametrize("arguments", [EXAMPLE, ["--help"], [*EXAMPLE, "--format", "json"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    process = start(*arguments, stdout=writing)
    os.close(writing)
    assert process.communicate()[1] == b""
    assert process.returncode == 141


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
def test_a_pipe_that_closes_midway_is_noticed_when_output_is_unbuffered():
    arguments = ["eigen", "[2 1; 1 2]", "--format", "json", "--title", "x" * 100_000]
    process = start(*arguments, env=os.environ | {"PYTHONUNBUFFERED": "1"}, bufsize=0)
    process.stdout.read(1)
    process.stdout.close()
    assert process.communicate()[1] == b""
    assert process.returncode == 141


def test_a_usage_error_has_the_status_of_a_refusal():
    process = start("pca", "--no-such-option")
    assert b"Usage: stepwise pca" in process.communicate()[1]
    assert process.returncode == 2


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ge", ["generate"]),
        ("pca --sam", ["--samples"]),
        ("pca --samples ''", ["rows", "columns"]),
        ("lda --within p", ["prior", "pooled"]),
        ("generate k", ["klt", "kpca"]),
        ("generate pca --numbers ra", ["rational", "radical"]),
        ("handout notes.md --lang zh", ["zh-Hans", "zh-Hant"]),
        ("pca da", ["-o", "default"]),
        ("check problem.toml wo", ["-o", "default"]),
        ("pca data.csv --new ''", ["-o", "default"]),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="needs Bash 4.4 or later")
def test_bash_completes(typed, offered):
    """For a file's name, the completion asks Bash for its own with `compopt -o default`."""
    script = f"""
        eval "$(_STEPWISE_COMPLETE=bash_source stepwise)"
        compopt() {{ echo "$@"; }}
        COMP_WORDS=(stepwise {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _stepwise_completion stepwise; echo "${{COMPREPLY[@]}}"
    """
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    output = subprocess.check_output(["bash", "-c", script], env=os.environ | {"PATH": path})
    assert output.decode().split() == offered


def test_students_names_make_file_names_in_an_ascii_locale(tmp_path):
    (tmp_path / "class.csv").write_text("name\nZoë\n学生甲\n", encoding="utf-8")
    locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for force in ([], ["--force"]):
        arguments = ["generate", "pca", "--roster", "class.csv", "-o", "week", *force]
        process = start(*arguments, env=locale, cwd=tmp_path)
        assert b"Variants: 2" in process.communicate()[1]
    sheets = sorted(tmp_path.glob("week/students/answers/*"))
    assert "学生甲" in sheets[1].read_text(encoding="utf-8")
