import json
import re

import pytest

import stepwise
from stepwise import InputError
from stepwise.reading import read_problem

PCA = {"method": "pca", "data": "[1 4 4 7 7 7; 1 2 4 2 4 5]", "samples": "columns"}
LDA = PCA | {"method": "lda", "labels": "1 1 1 2 2 2"}


@pytest.mark.parametrize(
    ("written", "latex"),
    [
        ("Σ", r"\Sigma"),
        (r"$\Sigma_x$", r"\Sigma_x"),
        ("Σₓ", r"\Sigma_x"),
        ("S\u0302", r"\hat{S}"),
        (r"\mathbf S", r"\mathbf{S}"),
        ("Cov", r"\mathrm{Cov}"),
        ("S_total", r"S_{\mathrm{total}}"),
        (r"\hat{\Sigma}_{xx}'", r"\hat{\Sigma}'_{xx}"),
    ],
)
def test_a_symbol_may_be_latex_or_unicode(written, latex):
    solution = stepwise.solve(PCA, symbols={"C": written}, detail="full", theory=True)
    assert solution.problem.symbols == {"covariance": latex}
    assert not re.search(r"\bC\b", solution.render())


@pytest.mark.parametrize("written", ["", r"\input{x}", "a+b", "@C", "S_", "S_{", "协", 3, "S_a_b"])
def test_anything_else_is_refused(written):
    with pytest.raises(InputError, match=r"symbols: covariance: .* is not a symbol"):
        stepwise.solve(PCA, symbols={"covariance": written})


@pytest.mark.parametrize(
    "symbols",
    [{"mean": "A", "covariance": "A"}, {"covariance": "λ"}, {"eigenvectors": "v"}, {"C": "I"}],
)
def test_a_symbol_has_one_meaning(symbols):
    with pytest.raises(InputError, match="another symbol"):
        stepwise.solve(PCA, symbols=symbols)


def test_a_symbol_of_another_method_is_free():
    text = stepwise.solve(PCA, symbols={"C": "S", "n": "N", "P": "W", "Sw": "S"}).render()
    assert "S = 1/N" in text and "rows of W" in text


def test_symbols_that_are_built_from_others_follow_them():
    symbols = {"Sw": "W", "Sb": "B", "class_means": r"\mu"}
    text = stepwise.solve(LDA, symbols=symbols, theory=True).render()
    assert "W⁻¹ B" in text and "μ₁ - μ₂" in text and not re.search(r"\bS[wb]\b", text)


def test_a_work_file_may_use_the_courses_symbols():
    problem = PCA | {"symbols": {"covariance": "R", "eigenvalues": "d", "mean": "C"}}
    report = stepwise.check(problem, "C = (5, 3)\nR = [5 2; 2 2]\nd1 = 6\nd2 = 2\n")
    assert "d₂" in report.render() and "λ" not in report.render()
    plain = stepwise.check(PCA, "μ = (5, 3)\nC = [5 2; 2 2]\nλ1 = 6\nλ2 = 2\n")
    assert report.render("csv") == plain.render("csv")


def test_the_json_states_the_symbols():
    stated = json.loads(stepwise.solve(PCA, symbols={"C": "Σ"}).render("json"))["problem"]
    assert stated["symbols"] == {"covariance": r"\Sigma"}


@pytest.fixture
def course(tmp_path):
    (tmp_path / "look" / "steps").mkdir(parents=True)
    settings = PCA | {"templates": "look"}
    (tmp_path / "p.toml").write_text("".join(f'{k} = "{v}"\n' for k, v in settings.items()))
    return tmp_path


def test_a_folder_overrides_one_step_and_one_block(course):
    (course / "look/steps/mean.jinja").write_text("## Our mean\n$$ @mu = << value >> $$\n")
    (course / "look/derivation.jinja").write_text(
        '<% extends "stepwise/derivation.jinja" %>\n<% block title %>\n# Ours\n<% endblock %>\n'
    )
    text = stepwise.solve(course / "p.toml").render()
    assert text.startswith("Ours") and "1. Our mean" in text and "2. Covariance matrix" in text
    assert "Our mean" not in stepwise.solve(PCA).render()


@pytest.mark.parametrize(("text", "message"), [("\n<< nothing >>", "line 2"), ("$@zz$", "@zz")])
def test_a_fault_in_a_template_is_named(course, text, message):
    (course / "look/steps/mean.jinja").write_text(text)
    with pytest.raises(InputError, match=message):
        stepwise.solve(course / "p.toml").render()


def test_templates_are_refused_where_files_are(course):
    with pytest.raises(InputError, match="Files cannot be read"):
        read_problem(PCA | {"templates": str(course / "look")}, allow_files=False)
