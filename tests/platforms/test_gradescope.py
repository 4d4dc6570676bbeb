"""The autograder runs as Gradescope's specification says, in an environment of its own."""

import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

import stepwise
from stepwise.app import cli
from tests.platforms import students

EXAMPLES = Path(__file__).parents[2] / "worked_examples"
CLEAN = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


def unpack(content, root):
    for name in ("course", "library"):
        shutil.rmtree(root / "source" / name, ignore_errors=True)
    with ZipFile(io.BytesIO(content)) as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    Path(shutil.copy(root / "source" / "run_autograder", root)).chmod(0o755)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    if "CI" not in os.environ:
        pytest.skip("it installs packages, which is left to CI")
    root = tmp_path_factory.mktemp("autograder")
    unpack(stepwise.autograder(EXAMPLES / "pca-five-points.toml"), root)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run(["bash", root / "source" / "setup.sh"], check=True, env=CLEAN | {"PATH": path})
    return root


def upload(root, files, **user):
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    for name, text in files.items():
        (root / "submission" / name).write_text(text, "utf-8")
    metadata = {"users": [{"id": 1, "name": "Ann Lee", "email": "a@example.org"} | user]}
    (root / "submission_metadata.json").write_text(json.dumps(metadata))
    subprocess.run([root / "run_autograder"], cwd=root, check=True, env=CLEAN)
    return json.loads((root / "results" / "results.json").read_bytes())


def shown_at_once(results):
    tests = (test for test in results["tests"] if test.get("visibility", "visible") == "visible")
    return json.dumps([results["output"], *tests], ensure_ascii=False)


def test_a_problem_gives_marks_and_hints_but_no_right_value_before_it_is_due(root, tmp_path):
    (tmp_path / "points.csv").write_text("x,y\n1,1\n3,3\n2,5\n6,3\n")
    problem = students.PROBLEM.replace("(1, 1), (3, 3), (2, 5), (6, 3)", "points.csv")
    (tmp_path / "week 3.toml").write_text(problem)
    command = [
        "check",
        tmp_path / "week 3.toml",
        "--export",
        "gradescope",
        "-o",
        tmp_path / "a.zip",
    ]
    assert CliRunner().invoke(cli.stepwise, list(map(str, command))).exit_code == 0
    (tmp_path / "points.csv").unlink()
    unpack((tmp_path / "a.zip").read_bytes(), root)

    results = upload(root, {"a.txt": students.MEAN, "b.md": students.WRONG})
    assert results["score"] == 2 == sum(test.get("score", 0) for test in results["tests"])
    assert "divides by" in shown_at_once(results) and "7/2" not in shown_at_once(results)
    assert "7/2" in results["tests"][-1]["output"]
    results = upload(root, {"scan.pdf": "%PDF"})
    assert results["score"] == 0 and "cannot be read" in results["output"]
    assert upload(root, {})["score"] == 0


def test_a_set_goes_by_the_account_and_not_by_what_the_work_claims(root, tmp_path):
    roster = students.saved(
        tmp_path / "few.csv", students.rows_of(students.plain_roster(tmp_path))[:4]
    )
    homework = stepwise.generate("pca", roster=roster)
    homework.save(tmp_path / "set", export="gradescope")
    unpack((tmp_path / "set" / "gradescope.zip").read_bytes(), root)
    work = {"a.md": "ID: 02301\n\n" + homework[1].solution.render("markdown")}
    own, other = (upload(root, work, name="张伟", email=f"s{n}@example.org") for n in (1, 2))
    assert other["score"] < own["score"] == sum(homework[1].problem["weights"].values())


def test_a_paper_leaves_its_parts_in_words_open(root, tmp_path):
    papers = stepwise.papers(EXAMPLES / "midterm" / "midterm.en.md", versions=2)
    papers.save(tmp_path / "exam")
    unpack(stepwise.autograder(tmp_path / "exam"), root)
    results = upload(root, {"a.md": papers.versions[1].solutions.render("markdown")})
    assert results["score"] == 30 and "person to decide: 9" in " ".join(results["output"].split())
