"""Works that have a parameter in them."""

import pytest

import stepwise

CORRELATED = {"method": "pca", "given": {"covariance": "[1 rho; rho 1]"}}
POSITIVE, ANY = (CORRELATED | {"assume": each} for each in ("0 < rho < 1", "-1 < rho < 1"))
MARKOV = {"method": "eigen", "data": "[1-p, q; p, 1-q]", "assume": ["0 < p < 1", "0 < q < 1"]}


def marked(problem, text):
    return stepwise.check(problem, text + "\n").works[0]


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        (POSITIVE, "det(C - λI) = (1 - λ)^2 - ρ^2 = λ^2 - 2λ + 1 - ρ^2\nλ1 = 1 + ρ, λ2 = 1 - ρ"),
        (POSITIVE, r"$\lambda_1 = 1 + \rho$, and its share is $\frac{1 + \rho}{2}$."),
        (POSITIVE, "λ1 = 1 + ρ\nIts share is (1 + ρ)/2 ≥ 0.9 ⇒ ρ ≥ 0.8."),
        (POSITIVE, "λ1 = 1 + ρ\nIts share (1 + ρ)/2 = 0.9, so ρ = 0.8."),
        (POSITIVE, "λ1 = 1 + ρ\nFor ρ = 0.5, λ1 = 1.5 and λ2 = 0.5."),
        (
            ANY,
            "If ρ > 0, λ1 = 1 + ρ and e1 = (1, 1)/√2.\nIf ρ < 0, λ1 = 1 - ρ and e1 = (1, -1)/√2.",
        ),
        (ANY, "λ1 = 1 + ρ if ρ > 0, and λ1 = 1 - ρ if ρ < 0."),
        (ANY, "当 ρ = 0 时，λ1 = λ2 = 1。\n当 ρ ≠ 0 时，λ1 = 1 + |ρ|，λ2 = 1 - |ρ|。"),
        (MARKOV, "p(λ) = (λ - 1 + p)(λ - 1 + q) - pq\nλ1 = 1, λ2 = 1 - p - q\nv1 = (q, p)"),
    ],
)
def test_a_right_work_passes(problem, text):
    work = marked(problem, text)
    assert work.findings and {each.verdict for each in work.findings} <= {"correct", "follows"}


@pytest.mark.parametrize(
    ("problem", "text", "line"),
    [
        (POSITIVE, "p(λ) = (1 - λ)^2 - ρ^2\n= λ^2 - 2λ + 1 + ρ^2", 2),
        (POSITIVE, "λ1 = 1 + ρ\nλ2 = 1 - ρ^2", 2),
        (POSITIVE, "λ1 = 1 + ρ\nFor ρ = 0.5, λ1 = 1.25.", 2),
        (POSITIVE, "λ1 = 1 + ρ\nWe need 1 + ρ > 9/5 ⇒ ρ > 9/10.", 2),
        (ANY, "If ρ > 0, λ1 = 1 + ρ.\nIf ρ < 0, λ1 = 1 - 2ρ.", 2),
        (ANY, "If ρ < 0, λ1 = 1 - ρ\nand e1 = (1, 1)/√2.", 2),
        (MARKOV, "λ1 = 1\nv1 = (p, q)", 2),
    ],
)
def test_an_error_is_put_on_its_line(problem, text, line):
    assert marked(problem, text).first_error == line


def test_feedback_has_the_formula_of_the_case_and_no_trial_number():
    text = marked(ANY, "If ρ > 0, λ1 = 1 + ρ.\nIf ρ < 0, λ1 = 1 - 2ρ.").render()
    assert "For -1 < ρ < 0, the solution has" in text and "λ₁ = 1 - ρ" in text
    assert "101" not in text and "about" not in text


def test_a_marking_key_gives_every_case():
    text = stepwise.marking_key(ANY).render()
    assert all(each in text for each in ("-1 < ρ < 0", "ρ = 0", "λ₁ = 1 - ρ", "λ₁ = 1 + ρ"))


@pytest.mark.parametrize(("vector", "first_error"), [("(a + R, b)", None), ("(a - R, b)", 3)])
def test_a_letter_may_abbreviate_a_root(vector, first_error):
    problem = {"method": "eigen", "data": "[a b; b -a]", "assume": ["a > 0", "b > 0"]}
    work = marked(problem, f"Let R = sqrt(a^2 + b^2).\nλ1 = R, λ2 = -R\nv1 = {vector}")
    assert work.first_error == first_error
    assert [each.verdict for each in work.findings if each.line == 2] == ["correct"] * 2
