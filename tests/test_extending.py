"""The package of docs/extending.md, installed beside Stepwise and run as a user would run it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.decomposition import PCA

from stepwise.core.registry import METHODS

ROOT = Path(__file__).parents[1]
POINTS = [[1, 4], [3, 2], [5, 4], [5, 8], [6, 7]]
PROBLEM = f'method = "whitening"\ndata = {POINTS}\nsamples = "rows"\ndivisor = "n-1"\n'

# A second method, which has no eigenproblem, and an option of its own.
SPREAD = """
from stepwise.core.options import Option

@rule
def total_variance(matrix, factor):
    return Worked(matrix.trace() * factor)

SPREAD = Method(
    "spread",
    Message("Total variance"),
    Recipe(lambda problem: {
        **samples.CENTERING,
        "covariance": samples.covariance,
        "total": lambda sheet: total_variance(sheet["covariance"], problem["factor"]),
    }),
    {
        **quantities.SAMPLES, **quantities.CENTERING, **quantities.COVARIANCE,
        "total": Quantity("number", "tv", "T", Message("Total"), Message("Find $@tv$."), marks=1),
    },
    own_options=(options.DIVISOR, Option("factor", "number", "A factor.", default=1)),
    summary=("total",),
    checks=Checks((mistakes.of_divisors,)),
    proposer=proposals.SamplesProposer(),
    templates=METHOD.templates,
)
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs Python where the package is installed, and returns what it prints."""
    source, site, folder = map(tmp_path_factory.mktemp, ("source", "site", "work"))
    page = (ROOT / "docs/extending.md").read_text("utf-8")
    files = dict(re.findall(r"(?s)\n`([\w./]+)`\n\n```\w+\n(.*?)```", page))
    assert len(files["stepwise_whitening/__init__.py"].splitlines()) <= 65
    files["stepwise_whitening/__init__.py"] += SPREAD
    files["stepwise_whitening/templates/steps/total_variance.jinja"] = "$$ @tv = << value >> $$\n"
    files["pyproject.toml"] = files["pyproject.toml"].replace(
        '\nwhitening = "', '\nspread = "stepwise_whitening:SPREAD"\nwhitening = "'
    )
    for name, text in files.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text, "utf-8")
    install = [
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--target",
        site,
        source,
    ]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)

    def python(*arguments, files=None):
        for name, text in {"problem.toml": PROBLEM, **(files or {})}.items():
            (folder / name).write_text(text, "utf-8")
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(site)},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stderr
        return done.stdout

    return python


def stepwise(run, *arguments, **files):
    named = {name.replace("_", "."): text for name, text in files.items()}
    return run("-m", "stepwise", *arguments, files=named)


def test_it_is_solved(run):
    results = json.loads(stepwise(run, "solve", "problem.toml", "--format", "json"))["results"]
    theirs = PCA(whiten=True).fit_transform(POINTS).T
    ours = np.array(results["whitened"]["decimal"], float)
    assert ours * np.sign(ours[:, :1] * theirs[:, :1]) == pytest.approx(theirs, abs=1e-4)
    text = stepwise(run, "whitening", ", ".join(str(tuple(point)) for point in POINTS))
    assert text.startswith("Whitening") and "that whitening divides out" in text
    assert "--divisor" in stepwise(run, "whitening", "--help")


def test_it_is_checked_with_follow_through_and_the_divisor_mistake(run):
    centered = POINTS - np.mean(POINTS, axis=0)
    covariance = centered.T @ centered / len(POINTS)
    values, vectors = np.linalg.eigh(covariance)
    scores = centered @ vectors[:, 1] / np.sqrt(values[1])
    lines = {"C": covariance, "λ1": values[1], "e1": vectors[:, 1], "z1": scores}
    work = "".join(f"{name} = {value.round(5).tolist()}\n" for name, value in lines.items())
    report = stepwise(run, "check", "problem.toml", "work.txt", "--format", "json", work_txt=work)
    findings = json.loads(report)["works"][0]["findings"]
    assert [(each["quantity"], each["verdict"]) for each in findings] == [
        ("covariance", "wrong"),
        ("eigenvalues", "follows"),
        ("eigenvectors", "correct"),
        ("whitened", "follows"),
    ]
    assert findings[0]["mistakes"] == ["divisor"]


@pytest.mark.parametrize(("method", "part"), [("whitening", "whitened scores"), ("spread", "T")])
def test_it_is_generated_and_put_in_a_handout(run, method, part):
    stepwise(run, "generate", method, "--count", "2", "--export", "moodle", "-o", method)
    sheets = f"import glob; [print(open(p).read()) for p in glob.glob('{method}/students/*/*.md')]"
    assert run("-X", "utf8", "-c", sheets).count(part) >= 2
    notes = f'```stepwise exercise\nfile = "{method}/problems/001.toml"\n```\n'
    handout = stepwise(run, "handout", "notes.md", "--format", "markdown", notes_md=notes)
    assert "Exercise 1" in handout and part in handout and "Solution" in handout


def test_it_is_offered_on_the_page(run):
    page = run("-X", "utf8", "-c", "from stepwise.app.web.page import page; print(page('en'))")
    assert '<option value="whitening">Whitening</option>' in page
    assert 'name="given.whitened"' in page and 'name="factor"' in page


def test_it_obeys_the_laws_of_given_and_find(run):
    laws = ROOT / "tests/test_any_start.py"
    outcome = run("-m", "pytest", "-q", "-p", "no:cacheprovider", laws, "-k", "whitening or spread")
    assert re.search(r"\b\d\d passed", outcome) and "failed" not in outcome, outcome


def test_a_method_needs_no_eigenproblem(run):
    problem = PROBLEM.replace("whitening", "spread")
    text = stepwise(run, "solve", "spread.toml", "--factor", "2", spread_toml=problem)
    assert "T = 20" in text and "igenv" not in text
    work = "C = [4 3.5; 3.5 7]\nT = 11\n"
    report = stepwise(run, "check", "spread.toml", "work.txt", "--format", "json", work_txt=work)
    verdicts = [each["verdict"] for each in json.loads(report)["works"][0]["findings"]]
    assert verdicts == ["wrong", "follows"]


def test_an_ordinary_start_does_not_look_for_it(run):
    script = (
        "import sys; from stepwise.app.cli import stepwise;"
        "stepwise(['pca', '(1, 2), (3, 5), (4, 4)'], standalone_mode=False);"
        "print('stepwise_whitening' in sys.modules)"
    )
    assert run("-X", "utf8", "-c", script).split()[-1] == "False"


def test_nothing_outside_the_methods_names_one():
    """Only the API's function for each method, and the page's first example, may."""
    name = "|".join(METHODS)
    literal = re.compile(rf"""["']({name})["']|\bmethod(\.name)? (==|!=|in|not in) [("']""")
    allowed = re.compile(rf'\s*(return solve\({{"method": "({name})",.*|("method": )?"({name})",)')
    paths = [*ROOT.glob("stepwise/**/*.py"), *ROOT.glob("templates/**/*.jinja")]
    paths += ROOT.glob("templates/**/*.js")
    assert len(paths) > 300
    found = [
        f"{path.name}: {line}"
        for path in paths
        if "methods" not in path.relative_to(ROOT).parts[:-1]
        for line in path.read_text("utf-8").splitlines()
        if literal.search(line.replace('"svd": _(', ""))  # which is also one of PCA's routes
        and not (path.name in ("api.py", "__init__.py", "page.py") and allowed.fullmatch(line))
    ]
    assert not found
