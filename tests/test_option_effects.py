"""An option that is set away from its default changes the solution, or is refused."""

from random import Random

import pytest
import tomli_w
from click.testing import CliRunner

import stepwise
from stepwise.app.cli import stepwise as command
from stepwise.core.registry import METHODS, OPTIONS
from stepwise.methods.lda.recipe import between_convention

TWO, THREE = "a,a,a,b,b,b,b", "a,a,b,b,c,c,c"
STATISTICS = {
    **dict.fromkeys(("covariance", "autocorrelation", "within_scatter"), "[3 1; 1 2]"),
    "correlation": "[1 1/3; 1/3 1]",
    "class_means": "(1, 2), (4, 3)",
    "class_sizes": "3, 4",
    "class_scatter": "[2 1; 1 2], [1 0; 0 3]",
    "between_scatter": "[1 2; 2 5]",
    "kernel_matrix": "[2 1 0; 1 3 1; 0 1 5]",
}
# What to try for each option that is neither a choice nor a flag.
VALUES = {
    "labels": ["x,y,x,y,x,y,y"],
    "label_column": [2],
    "columns": [1],
    "given": [{name: STATISTICS[name]} for name in STATISTICS],
    "find": ["eigenvalues"],
    "new": ["(1, 1)"],
    "components": [1],
    "variance": ["60%"],
    "priors": ["9/10, 1/10", "1/2, 1/4, 1/4"],
    **{name: [3] for name in ("ridge", "gamma", "sigma", "coef0", "degree")},
    "digits": [7],
    "symbols": [{"eigenvalues": r"\kappa", "posterior": r"\pi"}],
    "templates": ["course"],
    "title": ["Week 5"],
    "skip_rows": [2],
    "keep_rows": [2],
    "sheet": ["Marks"],
    "encoding": ["gbk"],
    "assume": ["a > 0"],
}


def given(*names, **options):
    return {"given": {name: STATISTICS[name] for name in names}, **options}


# Each way to state a problem. One with no `given` gets random data of this shape.
KINDS = {
    "pca": [{}, {"labels": TWO}, {"shape": (3, 4)}, given("covariance"), given("correlation")],
    "lda": [
        {"labels": TWO},
        {"labels": THREE},
        given("within_scatter", "between_scatter"),
        given("within_scatter", "class_means"),
        given("class_scatter", "class_means", "class_sizes"),
    ],
    "klt": [
        {},
        {"labels": TWO, "matrix": "within"},
        {"labels": THREE, "rank": "separability"},
        given("covariance"),
        given("autocorrelation"),
        given("within_scatter", "class_means", matrix="within"),
    ],
    "kpca": [{"shape": (3, 2)}, {"shape": (3, 2), "kernel": "poly"}, given("kernel_matrix")],
    "eigen": [{"shape": (2, 2)}, {"shape": (3, 3)}],
    "svd": [{"shape": (3, 2)}, {"shape": (2, 3)}],
    "bayes": [{"labels": TWO, "new": "(1, 1)"}, given("class_means", "covariance", new="(1, 1)")],
}


def problem_of(method, kind, random):
    problem = {"method": method, **kind}
    if "given" not in kind:
        height, width = problem.pop("shape", (7, 2))
        rows = [random.sample(range(-20, 21), width) for _ in range(height)]
        if method == "eigen":
            rows = [[rows[min(i, j)][max(i, j)] for j in range(width)] for i in range(width)]
        problem["data"] = ", ".join(str(tuple(row)) for row in rows)
    return problem


def default_of(name, problem):
    """The value in force, where the problem does not state one."""
    if name == "project":
        return "centered" if problem.centers else "raw"
    if name == "between":
        return between_convention(problem)
    return getattr(problem, name) if hasattr(problem, name) else problem[name]


def departures(settings, problem):
    """Each option of the method, with each value that differs from the one in force."""
    for name, option in OPTIONS.items():
        if name not in problem.method.options or (name in settings and name != "given"):
            continue
        values = option.choices or ([True, False] if option.kind == "flag" else VALUES[name])
        for value in values:
            if name == "given":
                is_in_force = value.keys() <= {*settings.get("given", {})} | {
                    "class_sizes" * ("labels" in settings)
                }
            elif name == "route":
                is_in_force = value in ("auto", "gram" if problem.pairs_samples else "covariance")
            elif name == "number_form":
                is_in_force = value != "decimal" or problem.method.takes == "square"  # may be whole
            else:
                is_in_force = value == default_of(name, problem) or (
                    value is False and name == "standardize"
                )
            if not is_in_force:
                yield name, value


def printed(settings, **options):
    """The solution's text, or None for a refusal."""
    try:
        return stepwise.solve(settings, **options).render()
    except stepwise.InputError:
        return None


@pytest.mark.parametrize("detail", [{}, {"detail": "brief"}], ids=["normal", "brief"])
@pytest.mark.parametrize(
    ("method", "number"), [(method, n) for method in METHODS for n in range(len(KINDS[method]))]
)
def test_an_option_changes_the_solution_or_is_refused(
    method, number, detail, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "course").mkdir()
    (tmp_path / "course/opening.jinja").write_text("Our own opening.")
    random = Random(f"{method} {number} {detail}")
    settings = problem_of(method, KINDS[method][number], random) | detail
    usual = stepwise.solve(settings)
    texts = {
        f"{name} = {value}": printed(settings, **{name: value})
        for name, value in departures(settings, usual.problem)
    }
    assert sum(text is not None for text in texts.values()) >= 8
    unchanged = usual.render()
    assert [setting for setting, text in texts.items() if text == unchanged] == []


@pytest.mark.parametrize(
    "option",
    [
        {"header": False},
        {"skip_rows": 2},
        {"keep_rows": 5},
        {"decimal": "comma"},
        {"sheet": "Marks"},
        {"hidden": "skip"},
        {"encoding": "cp1252"},
    ],
)
def test_an_option_changes_how_a_file_is_read_or_is_refused(option, tmp_path):
    (tmp_path / "a.csv").write_text("µ,y\n1.5,2\n3,4\n5,9\nTotal,15", "utf-8")
    settings = {"method": "pca", "data_file": tmp_path / "a.csv"}
    assert printed(settings) not in (None, printed(settings, **option))


POINTS = "[-1 -1 0 | 2 0; -2 0 0 | 1 1]"
PRIORS = ["--priors", "9/10,1/10"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["lda", POINTS],
        ["solve", "problem.toml"],
        ["check", "problem.toml", "--key"],
        ["generate", "lda", "-o", "week"],
    ],
)
def test_priors_that_weight_nothing_are_refused(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "problem.toml").write_text(f'method = "lda"\ndata = "{POINTS}"')
    done = CliRunner().invoke(command, [*arguments, *PRIORS])
    assert done.exit_code == 2 and "within = prior" in done.stderr


def test_python_refuses_them_too_unless_they_weight_a_matrix():
    with pytest.raises(stepwise.InputError, match="priors are not used"):
        stepwise.lda(POINTS, priors=[0.9, 0.1])
    for convention in ({"within": "prior"}, {"between": "prior"}, {"between": "plain"}):
        weighted = stepwise.lda(POINTS, priors=[0.9, 0.1], **convention)
        assert weighted["eigenvalues"] != stepwise.lda(POINTS, **convention)["eigenvalues"]


@pytest.mark.parametrize(
    ("settings", "unused"),
    [
        ({"method": "lda", "data": POINTS}, {"priors": "9/10, 1/10"}),
        (
            given("within_scatter", "class_means", method="klt", matrix="within"),
            {"priors": ".9 .1"},
        ),
        (given("covariance", method="pca"), {"project": "raw"}),
        (given("covariance", method="pca"), {"samples": "rows"}),
        (given("covariance", method="klt"), given("covariance", "class_means")),
        (
            given("within_scatter", "class_means", method="lda"),
            given("within_scatter", "class_means", "class_scatter"),
        ),
    ],
)
def test_a_file_with_an_unused_setting_opens_and_says_so(settings, unused, tmp_path):
    (tmp_path / "problem.toml").write_text(tomli_w.dumps(settings | unused))
    stored, plain = stepwise.solve(tmp_path / "problem.toml"), stepwise.solve(settings)
    assert {key: stored[key] for key in plain} == dict(plain)
    with pytest.raises(stepwise.InputError) as refusal:
        stepwise.solve(settings, **unused)
    reason = str(refusal.value).removesuffix(" Take that setting out.")
    assert reason in " ".join(stored.render().split())
