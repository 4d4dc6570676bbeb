import json
import re

import pytest
from tex import compile_latex

import stepwise

PCA = {"method": "pca", "data": "[-1 -1 0 2 0; -2 0 0 1 1]", "samples": "columns", "components": 1}
LDA = PCA | {"method": "lda", "labels": [1, 1, 1, 2, 2]}
POINTS = {"method": "pca", "data": "(4,11), (8,4), (13,5), (7,14)"}
TUTORIAL = """\
m1 = (-2/3, -2/3)
Sw = [8/3 2/3; 2/3 8/3]
Sw^-1 Sb = [6/5 6/5; 6/5 6/5]
e1 = (1/√2)[1; 1]
e2 = (1/√2)[-1; -1]
y = (1/√2)[-3 -1 0 3 1]
"""


def prose(report):
    return " ".join(report.render().split())


def findings(report):
    return json.loads(report.render("json"))["works"][0]["findings"]


def verdicts_in(report):
    return [finding.verdict for finding in report.findings]


def test_the_first_error_and_the_findings_are_by_line():
    report = stepwise.check(PCA, "λ1 = 7\nmean = (1, 0)\n")
    assert report.first_error == 1
    assert [finding.line for finding in report.findings] == [1, 2]
    assert "Begin with the first. Line 1. Eigenvalues: wrong" in re.sub("[─═]+ ", "", prose(report))


def test_the_first_error_is_the_cause_of_a_line_above_it():
    report = stepwise.check(PCA, "λ1 = 5/2\nC = [3/2 1; 1 3/2]\n")
    assert [finding.verdict for finding in report.findings] == ["follows", "wrong"]
    assert report.first_error == 2


def test_a_problem_is_a_file_a_mapping_or_a_solution(tmp_path):
    path = tmp_path / "problem.toml"
    path.write_text("".join(f"{name} = {json.dumps(value)}\n" for name, value in PCA.items()))
    for problem in (path, str(path), PCA, stepwise.solve(PCA)):
        assert verdicts_in(stepwise.check(problem, "λ1 = 2")) == ["correct"]
    assert verdicts_in(stepwise.check(path, "λ1 = 5/2", divisor="n-1")) == ["correct"]
    with pytest.raises(stepwise.InputError, match="no options"):
        stepwise.check(stepwise.solve(PCA), "λ1 = 2", divisor="n-1")


def test_a_missing_file_is_not_taken_for_a_work():
    with pytest.raises(stepwise.InputError, match="no such file"):
        stepwise.check(PCA, "wrok.txt")


def test_a_flipped_sign_is_right_and_noted():
    report = stepwise.check(PCA, "e1 = (-0.707, -0.707)")
    assert verdicts_in(report) == ["correct"]
    assert "other-sign" in findings(report)[0]["notes"]


def test_a_mistake_in_a_step_left_out_names_that_step():
    text = prose(stepwise.check(POINTS, "λ1 = (37+√565)/2"))
    assert "this problem divides by n," in text
    assert "at the step “Covariance matrix”" in text


def test_a_students_value_stands_in_an_equation_only_as_a_quotation():
    work = "mean = (123, 0)\nC = [123 1; 1 123]\np = λ^2 - 123λ + 1\nλ1 = 123\nmse = 123"
    text = stepwise.check(PCA, work).render("markdown")
    ours, quotations = re.subn(r"You wrote\s*\$\$[^$]+\$\$", "", text)
    assert quotations
    for formula in re.findall(r"\$+([^$]+)\$+", ours):
        assert not re.search(r"(=|approx).*123", formula, re.DOTALL)


def test_hints_come_in_stages():
    work = "C = [14 -11; -11 23]"
    reports = {hint: stepwise.check(POINTS, work, hint=hint) for hint in ("where", "why", "value")}
    for hint, report in reports.items():
        for text in (report.render(), report.render("json")):
            assert ("divisor" in text) == (hint != "where")
            assert ("69/4" in text) == (hint == "value")
        assert report.first_error == 1


def test_a_self_check_gives_no_value_away_early():
    work = "C = [6/5 4/5; 4/5 6/5]\np = λ^2 - 3λ + 4/5"
    assert "12/5" in prose(stepwise.check(PCA, work))
    text = prose(stepwise.check(PCA, work, hint="why"))
    assert "Self-check" in text
    assert "12/5" not in text


@pytest.mark.parametrize(
    ("problem", "work", "law", "found"),
    [
        (PCA, "mean = (1, 0)", "balance", ["-5", "0"]),
        (LDA, "m2 = (1, 2)", "balance", ["0", "-2"]),
        (PCA, "Xc = [-1 -1 0 2 0; -2 0 0 1 3]", "centering", ["0", "2"]),
        (PCA, "C = [6/5 4/5; 3/5 6/5]", "symmetry", "4/5"),
        (PCA, "p = λ^2 - 12/5 λ + 1", "product-of-roots", "1"),
        (PCA, "eigenvalues = 3, 2/5", "trace", "17/5"),
        (PCA, "λ1 = 3", "singular", "13/5"),
        (PCA, "v1 = (1, 2)", "stretch", ["14/5", "16/5"]),
        (PCA, "e1 = (1, 1)", "unit-length", "2"),
        (PCA, "variance_ratio = 5/6, 1/2", "shares", "4/3"),
        (PCA, "y = [-3 -1 0 3 1]", "score-variance", "4"),
        (LDA, "Sw^-1 = [8/3 -2/3; -2/3 8/3]", "inverse", [["20/3", "0"], ["0", "20/3"]]),
        (LDA, "Sw^-1 Sb = [6/5 6/5; 6/5 6/5]", "quotient", [["4", "4"], ["4", "4"]]),
        (LDA, "e1 = (1/√2)[1; 1]\ne2 = (1/√2)[-1; -1]", "orthogonality", "-10/3"),
    ],
)
def test_self_checks_use_the_students_numbers(problem, work, law, found):
    report = stepwise.check(problem, work)
    check = findings(report)[-1]["self_check"]
    assert (check["law"], check["found"]["exact"]) == (law, found)
    assert "Self-check" in report.render()


@pytest.mark.parametrize("work", ["C = [3/2 1; 1 3/2]", "e1 = (-0.71, 0.71)\ne2 = (0.71, 0.71)"])
def test_a_self_check_that_the_student_passes_is_not_offered(work):
    check = findings(stepwise.check(PCA, work))[0]["self_check"]
    assert check is None or check["law"] == "stretch"


def test_with_weights_what_is_missing_earns_nothing():
    problem = PCA | {"weights": {"covariance": 3, "eigenvalues": 2, "eigenvectors": 5}}
    assert stepwise.check(problem, "mean = (9, 9)\nC = [1.2 .8; .8 1.2]").score == 0.3
    assert stepwise.check(problem, "λ1 = 2").score == 0.1
    assert stepwise.check(problem, "e1 = (0.707, 0.707)").score == 0.5
    assert stepwise.check(problem, "C12 = 0.8").score == 0.15


def test_what_cannot_be_read_is_left_to_a_person():
    problem = PCA | {"weights": {"covariance": 3, "eigenvalues": 2}}
    for unread in ("C = [1 2; 3", "covarianze = [1 2; 3 4]"):
        work = stepwise.check(problem, f"{unread}\n\neigenvalues = 2, 0.4").works[0]
        assert (work.marks["covariance"].earned, len(work.doubts)) == (None, 1)
        assert (work.score, work.open_marks) == (0.4, 3)
    assert stepwise.check(problem, "My answer\neigenvalues = 2, 0.4").score == 0.4
    assert stepwise.check(problem, "C = [1 2; 3").score is None


def test_a_weight_needs_its_step():
    with pytest.raises(stepwise.InputError, match="within_scatter"):
        stepwise.check(PCA | {"weights": {"within_scatter": 1}}, "λ1 = 2")


@pytest.mark.parametrize("problem", [PCA, LDA])
def test_a_blank_sheet_can_be_filled_in(problem):
    sheet = stepwise.answer_sheet(problem).render()
    with pytest.raises(stepwise.InputError, match="No result or working"):
        stepwise.check(problem, sheet)
    filled = stepwise.check(problem, sheet.replace("\neigenvectors =", "\neigenvectors = .71, .71"))
    assert [finding.verdict for finding in filled.findings] == ["correct"]


def test_a_blank_sheet_depends_on_no_answer():
    def steps(problem):
        return stepwise.answer_sheet(problem).render().partition("empty.")[2]

    assert steps(LDA) == steps(LDA | {"data": "[0 1 2 4 5; 0 0 0 1 1]"}) != ""
    assert steps(POINTS | {"variance": "50%"}) == steps(POINTS | {"variance": "99%"})


def test_the_key_lists_right_and_mistaken_values():
    steps = json.loads(stepwise.marking_key(POINTS).render("json"))["steps"]
    covariance = next(step for step in steps if step["quantity"] == "covariance")
    assert covariance["value"]["exact"] == [["21/2", "-33/4"], ["-33/4", "69/4"]]
    mistaken = [(each["mistake"], each["value"]["exact"]) for each in covariance["mistakes"]]
    assert ("divisor", [["14", "-11"], ["-11", "23"]]) in mistaken


def test_documents_compile(tmp_path):
    problem = LDA | {"weights": {"fisher_matrix": 2, "eigenvectors": 1.5}, "title": "50% & more"}
    work = TUTORIAL + "\\input{x} & $5 = _\nλ1 = 9\nSb = [1 2 3]\n"
    documents = [
        stepwise.check(problem, work),
        stepwise.check(problem, [work, *["λ1 = 5/3"] * 60]),
        stepwise.marking_key(problem),
        stepwise.marking_key(POINTS),
        stepwise.answer_sheet(problem),
    ]
    for document in documents:
        assert compile_latex(document.render("latex"), tmp_path).exists()


@pytest.mark.parametrize(
    ("work", "verdicts"),
    [
        ("λ1 = inf", ["unreadable"]),
        ("λ1 = ∞\nλ2 = 0.4\ne2 = (3, 4)", ["unreadable", "correct", "wrong"]),
        ("mean = (inf, 0)\nC = [1 oo; oo 1]", ["unreadable", "unreadable"]),
    ],
)
def test_infinity_where_the_solution_has_none(work, verdicts):
    report = stepwise.check(PCA, work)
    assert [finding["verdict"] for finding in findings(report)] == verdicts
    assert "Line 1" in prose(report)


@pytest.mark.parametrize("work", ["y2 = [1 2 3 4 5]", "λ = 1, 1\ne1 = (0, 0)", "p = (0, 1, 0)"])
def test_feedback_goes_without_a_self_check_that_does_not_fit(work):
    assert "wrong" in prose(stepwise.check(PCA, work))


def test_the_work_is_shown_in_its_own_order_with_each_statement_once():
    text = "So λ1 = 2 and λ2 = 0.4.\nThe mean is (0, 0).\nNow ‖v‖ = √(1² + 1²) = 2.\n"
    (work,) = stepwise.check(PCA, text).works
    shown = [(line, len(excerpts), remark.verdict) for line, _, remark, excerpts in work.passages]
    assert shown == [(1, 2, "correct"), (2, 1, "correct"), (3, 1, "wrong")]
