from pathlib import Path
from unicodedata import combining

import pytest
from tex import compile_latex

import stepwise

EXAMPLES = Path(__file__).parents[1] / "worked_examples"
each_problem = pytest.mark.parametrize(
    "problem", sorted(EXAMPLES.glob("*.toml")), ids=lambda p: p.stem
)


@each_problem
@pytest.mark.parametrize(("format", "ending"), [("markdown", ".md"), ("latex", ".tex")])
def test_the_stored_solution_is_current(problem, format, ending):
    stored = problem.with_suffix(ending).read_text(encoding="utf-8")
    assert stepwise.solve(problem).render(format) == stored, "run worked_examples/render.py"


@each_problem
def test_the_latex_compiles_within_the_margins(problem, tmp_path):
    assert compile_latex(stepwise.solve(problem).render("latex"), tmp_path).exists()


@each_problem
def test_the_text_fits_a_terminal(problem):
    lines = stepwise.solve(problem).render().splitlines()
    assert max(sum(not combining(character) for character in line) for line in lines) <= 80


def test_pca_and_lda_choose_perpendicular_directions_on_the_same_data():
    pca, lda = (stepwise.solve(EXAMPLES / f"disagreement-{name}.toml") for name in ("pca", "lda"))
    assert pca.problem.data == lda.problem.data
    assert (pca["eigenvectors"][0], lda["eigenvectors"][0]) == ([1, 0], [0, 1])


def test_the_write_up_has_one_slip_which_costs_once():
    [work] = stepwise.check(EXAMPLES / "pca-five-points.toml", EXAMPLES / "write-up.md").works
    assert [finding.line for finding in work.findings if finding.verdict == "wrong"] == [14]
    assert [key for key, mark in work.marks.items() if mark.earned != mark.out_of] == [
        "eigenvectors"
    ]
