"""The files of a set, and the folder that holds them."""

import json
import os
import re
import subprocess
import sys
import tomllib
from fractions import Fraction
from pathlib import Path

import numpy
import pytest
from click.testing import CliRunner
from tex import compile_latex

import stepwise
from stepwise.app import cli


def generate(folder, *arguments, method="pca"):
    return CliRunner().invoke(cli.stepwise, ["generate", method, "-o", str(folder), *arguments])


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_one_command_writes_the_whole_set(tmp_path):
    assert generate(tmp_path / "a" / "set", "--count", "2", "--export", "moodle").exit_code == 0
    each = ("problems/{}.toml", "solutions/{}.md")
    each += ("students/questions/{}.md", "students/answers/{}.txt")
    once = {"students/questions.md", "key.md", "moodle.xml", "request.toml", ".stepwise-set"}
    names = {name.format(number) for name in each for number in ("001", "002")}
    assert contents(tmp_path / "a" / "set").keys() == once | names


def test_problem_files_keep_every_option(tmp_path):
    options = {"divisor": "n-1", "sign": "first", "new": numpy.array([[0.5, 2]]), "digits": "3"}
    options |= {"variance": Fraction(1, 2), "symbols": {"C": r"\Sigma"}, "title": 'A "b" \\ 五'}
    homework = stepwise.generate("pca", count=2, **options)
    homework.save(tmp_path)
    for task in homework:
        from_file = stepwise.solve(tmp_path / "problems" / task.file_name)
        assert from_file.render() == task.solution.render() == stepwise.solve(task.problem).render()
        assert from_file.problem.title == options["title"]


def test_the_record_gives_the_set_again(tmp_path):
    generate(tmp_path / "first", "--count", "3", "--classes", "3", method="lda")
    record = tomllib.loads((tmp_path / "first" / "request.toml").read_text())
    assert record["seed"] == 1
    stepwise.generate(**record).save(tmp_path / "second")
    assert contents(tmp_path / "second") == contents(tmp_path / "first")


def test_the_same_seed_gives_the_same_bytes_whatever_the_hash_seed(tmp_path):
    for name in ("1", "2"):
        command = [sys.executable, "-m", "stepwise", "generate", "lda", "-o", tmp_path / name]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": name}, check=True)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_more_variants_leave_the_earlier_ones(tmp_path):
    generate(tmp_path / "few", "--count", "3")
    generate(tmp_path / "more", "--count", "12")
    few, more = contents(tmp_path / "few"), contents(tmp_path / "more")
    changed = {name for name in few if few[name] != more[name]}
    assert changed == {"key.md", "students/questions.md", "request.toml", ".stepwise-set"}


@pytest.mark.parametrize("method", ["pca", "lda", "klt", "kpca", "eigen"])
def test_students_get_no_answers(tmp_path, method):
    """Once the data and the variant's number are taken out, all sheets read the same."""
    homework = stepwise.generate(method, count=4, seed=987654)
    texts = set()
    for task in homework:
        lines = (task.question.render() + task.answer_sheet.render()).splitlines()
        rows = task.problem["data"].strip("[]").split("; ")
        prose = [line for line in lines if not re.search(r"[⎡⎢⎣]|Class \d: \(", line)]
        assert len(lines) - len(prose) == 2 * len(rows)  # which are as many as the classes
        texts.add(re.sub(rf"{task.name}(\.toml \(\w{{6}}\))?", "", "\n".join(prose)))
    assert len(texts) == 1
    homework.save(tmp_path)
    assert not any(b"987654" in content for content in contents(tmp_path / "students").values())


def test_a_question_states_its_parts_marks_and_conventions():
    [task] = stepwise.generate("pca", count=1, divisor="n-1", sign="first")
    text = " ".join(task.question.render().split())
    for said in ("(a) Find the mean μ. (1 mark)", "divides by n - 1 = 4", "Total marks: 9"):
        assert said in text.replace("−", "-")
    assert "first non-zero entry positive" in text


def test_the_key_agrees_with_the_solutions(tmp_path):
    stepwise.generate("lda", count=2, new="(1, 2), (0, 3)").save(tmp_path, "json")
    for entry in json.loads((tmp_path / "key.json").read_text())["variants"]:
        solution = json.loads((tmp_path / "solutions" / f"{entry['variant']}.json").read_text())
        assert entry["results"].items() <= solution["results"].items()


@pytest.mark.parametrize(("method", "lang"), [("pca", "en"), ("lda", "zh-Hant")])
def test_sheets_compile(tmp_path, method, lang):
    homework = stepwise.generate(method, count=2, lang=lang, new="(1, 2), (0, 3)", title="5% & $")
    for document in (homework.questions, homework.key):
        compile_latex(document.render("latex"), tmp_path)


@pytest.mark.parametrize("format", ["text", "beamer", "html", "pdf", "docx"])
def test_every_format(tmp_path, format):
    stepwise.generate("klt", count=1, figures=True).save(tmp_path, format)
    assert len(contents(tmp_path)) == 8


def test_an_earlier_set_is_replaced_only_on_request_and_other_files_stay(tmp_path):
    generate(tmp_path, "--count", "3", "--figures")
    (tmp_path / "problems" / "mine.toml").write_text("mine")
    before = contents(tmp_path)
    refused = generate(tmp_path, "--count", "1")
    assert (refused.exit_code, "--force" in refused.output) == (2, True)
    assert contents(tmp_path) == before

    assert generate(tmp_path, "--count", "1", "--format", "html", "--force").exit_code == 0
    assert {name for name in contents(tmp_path) if name.startswith(("problems", "solutions"))} == {
        "problems/001.toml",
        "problems/mine.toml",
        "solutions/001.html",
    }


def test_force_spares_a_file_that_no_set_wrote(tmp_path):
    (tmp_path / "key.md").write_text("mine")
    assert "is in the way" in generate(tmp_path, "--count", "1", "--force").output
    assert contents(tmp_path) == {"key.md": b"mine"}


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    generate(tmp_path / "set", "--count", "1")
    (tmp_path / "mine.txt").write_text("mine")
    with (tmp_path / "set" / ".stepwise-set").open("a") as manifest:
        manifest.write(f"../mine.txt\n{tmp_path / 'mine.txt'}\n")
    assert generate(tmp_path / "set", "--count", "1", "--force").exit_code == 0
    assert (tmp_path / "mine.txt").exists()


def test_a_refusal_or_an_interruption_writes_nothing(tmp_path):
    def interrupted(tasks):
        yield tasks[0]
        raise KeyboardInterrupt

    assert generate(tmp_path / "set", "--numbers", "radical", method="lda").exit_code == 2
    with pytest.raises(KeyboardInterrupt):
        stepwise.generate("pca", count=2).save(tmp_path / "new" / "set", progress=interrupted)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("moves", [3, 15])
def test_an_interruption_while_files_move_restores_the_earlier_set(tmp_path, monkeypatch, moves):
    generate(tmp_path, "--count", "2")
    before, replace, done = contents(tmp_path), Path.replace, []

    def failing(source, destination):
        done.append(source)
        if len(done) == moves:
            raise KeyboardInterrupt
        return replace(source, destination)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(KeyboardInterrupt):
        stepwise.generate("lda", count=3).save(tmp_path, force=True)
    assert contents(tmp_path) == before
