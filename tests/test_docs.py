"""The examples in the manual and in `--help` run, and the manual's links lead somewhere."""

import ast
import json
import os
import re
import shlex
import shutil
import subprocess
import tomllib
from pathlib import Path
from typing import NamedTuple

import click
import numpy
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt
from PIL import Image
from serving import ask, running

import stepwise
from stepwise.app import cli

ROOT = Path(__file__).parents[1]
# Another copy's command, to run in place of the checkout, and the extras that it was given.
INSTALLED = os.environ.get("STEPWISE_INSTALLED")
EXTRAS = f"(?:{os.environ.get('STEPWISE_EXTRAS', '').replace(',', '|')})"
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
MANUAL = [page for page in PAGES if page.name not in ("extending.md", "languages.md")]


class Example(NamedTuple):
    place: str
    text: str


def tokens_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def examples(language, pages=PAGES):
    return [
        Example(f"{page.name}:{token.map[0] + 1}", token.content)
        for page in pages
        for token in tokens_of(page)
        if token.type == "fence" and token.info == language
    ]


def for_each(found):
    assert found
    return pytest.mark.parametrize("text", [e.text for e in found], ids=[e.place for e in found])


def commands_in(text):
    lines = (line.strip() for line in text.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("stepwise ")]


def help_of(*command):
    return CliRunner().invoke(cli.stepwise, [*command, "--help"]).stdout


HELP = [
    Example(f"{name} --help", help_of(*name.split()[1:]))
    for name in (
        "stepwise",
        *(f"stepwise {name}" for name in cli.stepwise.list_commands(click.Context(cli.stepwise))),
    )
]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A folder with the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    shipped = Path(shutil.copytree(ROOT / "worked_examples", "worked_examples"))
    shutil.copy(shipped / "iris.csv", ".")
    shutil.copy(shipped / "pca-five-points.toml", "problem.toml")
    shutil.copy(shipped / "submissions/2302.txt", "work.txt")
    shutil.copytree(shipped / "submissions", "submissions")
    Path("notes.md").write_text(
        examples("markdown", [ROOT / "docs/handouts.md"])[0].text, encoding="utf-8"
    )
    shutil.copy(shipped / "midterm/midterm.en.md", "exam.md")
    Path("class.csv").write_text("id\n2301\n2302\n")
    Path("returned").mkdir()
    Path("returned/2301.txt").write_text("m1 = (1, 2)\n")
    pixels = numpy.random.default_rng(0).integers(0, 256, (25, 10, 8), dtype=numpy.uint8)
    for number, image in enumerate(pixels):
        path = Path(f"faces/{number % 4}/{number}.png" if number else "unknown.png")
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(image).save(path)
    Image.fromarray(pixels.reshape(50, 40)).save("photo.png")


def run(*arguments):
    if INSTALLED:
        done = subprocess.run([INSTALLED, *arguments], capture_output=True, encoding="utf-8")
        return done.returncode, done.stdout, done.stderr
    done = CliRunner().invoke(cli.stepwise, arguments, catch_exceptions=False)
    return done.exit_code, done.stdout, done.stderr


@for_each([e for e in examples("sh") if commands_in(e.text)] + HELP)
def test_commands(text, desk):
    assert commands_in(text), "every command's help has an example"
    for name, *arguments in commands_in(text):
        if name in ("serve", "site"):  # which the tests of the page run
            cli.stepwise.commands[name].make_context(name, arguments)
            continue
        status, printed, errors = run(name, *arguments)
        if INSTALLED and status == 2 and re.search(rf'pip install "\.\[(?!{EXTRAS}\])', errors):
            return  # the later commands may need what this one makes
        assert status in ((0, 1) if name == "check" else (0,)), errors
        assert Path(arguments[arguments.index("-o") + 1]).exists() if "-o" in arguments else printed


@for_each(examples("python", MANUAL))
def test_python(text, desk):
    """A comment that is a value says what its line gives."""
    names = {"stepwise": stepwise}
    for line in text.splitlines():
        code, _, comment = line.partition("  # ")
        exec(code, names)
        try:
            expected = ast.literal_eval(comment)
        except (SyntaxError, ValueError):
            continue
        assert eval(code, names) == expected


@for_each(examples("toml", MANUAL))
def test_settings(text, desk):
    settings = tomllib.loads(text)
    if "method" not in settings:
        with Path("problem.toml").open("a", encoding="utf-8") as problem:
            problem.write(text)
    else:
        Path("problem.toml").write_text(text, encoding="utf-8")
    assert "Result" in stepwise.solve("problem.toml").render()


@for_each(examples("text"))
def test_work_file(text, desk):
    assert {finding.verdict for finding in stepwise.check("problem.toml", text).findings} == {
        "correct"
    }


@pytest.mark.parametrize(
    ("page", "lang"),
    [("README.md", "en"), ("README.zh.md", "zh-Hans"), ("docs/checking.md", "en")],
)
def test_quoted_feedback(page, lang, desk):
    """An ellipsis stands for lines that are left out."""
    [quoted] = examples("console", [ROOT / page])
    printed = stepwise.check(
        "problem.toml", Path("worked_examples/write-up.md"), lang=lang
    ).render()
    for passage in re.sub(r"^\$ .*\n", "", quoted.text).split("…\n"):
        assert passage in printed


def test_every_mistake_is_listed():
    names = (ROOT / "templates/check/causes.jinja").read_text(encoding="utf-8").split("endmacro")[0]
    codes = set(re.findall(r'"([a-z-]+)": _', names)) - {"unexplained"}
    page = (ROOT / "docs/checking.md").read_text(encoding="utf-8")
    assert codes
    assert not {code for code in codes if f"`{code}`" not in page}


@pytest.mark.parametrize(
    ("number", "name", "shown"),
    [
        (0, "steps/mean.jinja", "The sample mean"),
        (1, "derivation.jinja", "model answer"),
        (2, "formats/html/document.jinja", "darkred"),
    ],
)
def test_templates(number, name, shown, desk):
    path = Path("look", name)
    path.parent.mkdir(parents=True)
    path.write_text(examples("jinja")[number].text, encoding="utf-8")
    assert shown in stepwise.solve("problem.toml", templates="look").render("html")


def test_request():
    [(_, address, _, body)] = (shlex.split(e.text) for e in examples("sh") if "curl" in e.text)
    with running() as server:
        answer = ask(server.url, address.partition("8000")[2], body.encode())
    assert answer.json == json.loads(stepwise.solve(json.loads(body)).render("json"))


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    children = (child for token in tokens_of(page) for child in token.children or ())
    for link in (child.attrs["href"] for child in children if child.type == "link_open"):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert "://" in link or target.exists(), link
        assert "://" in link or not anchor or anchor in anchors_of(target), link
