"""What a teacher or a student types for svd, bayes and parameters, and what comes back."""

import json

import pytest
from proofreading import proofread

import stepwise

SVD = {"method": "svd", "data": "[3 0; 4 5]"}
ON_A_LINE = {"method": "bayes", "data": "1,2,3 | 5,7,9", "new": "4"}
CORRELATED = {"method": "pca", "given": {"covariance": "[1 rho; rho 1]"}}
EQUAL = "[1 rho rho rho; rho 1 rho rho; rho rho 1 rho; rho rho rho 1]"


def words(document):
    return " ".join(document.render().split())


def checked(problem, work):
    [feedback] = json.loads(stepwise.check(problem, work + "\n").render("json"))["works"]
    return feedback


def verdicts(problem, work):
    return [(each["quantity"], each["verdict"]) for each in checked(problem, work)["findings"]]


def gaussians(means, covariances, **options):
    return stepwise.bayes(given={"class_means": means, "class_covariance": covariances}, **options)


def test_in_svd_the_letter_a_is_the_data():
    assert verdicts(SVD, "A^T A = [25 20; 20 25]") == [("normal_matrix", "correct")]
    assert ("normal_matrix", "wrong") in verdicts(SVD, "A^T A = [25 21; 21 25]")


@pytest.mark.parametrize(
    ("means", "covariances", "priors", "said"),
    [
        ("(0,0), (0,0)", "I, 2I", "1/10, 9/10", "no boundary: class 2 is more probable than"),
        ("(0,0,0), (0,0,0)", "2I, I", "9/10, 1/10", "no boundary: class 1 is more probable than"),
        ("(0), (0)", "I, 2I", "1/10, 9/10", "no boundary: class 2 is more probable than"),
        ("(0,0), (0,0)", "I", "3/4, 1/4", "no boundary: class 1 is more probable than"),
        ("(0,0), (0,0)", "I", "1/2, 1/2", "tie at every point"),
        ("(1,2), (1,2)", "I, 4I", "1/5, 4/5", "single point (1, 2)"),
        ("(1,2), (1,2)", "I, 4I", "1/5, 4/5", "Everywhere else, class 2 is more probable"),
        ("(0,0,0,0,0), (1,1,1,1,1)", "I", "1/2, 1/2", "x + 5/2 = 0"),
        ("(0,0,0,0,0), (1,1,1,1,1)", "I, 2I", "1/2, 1/2", "ln 32"),
        ("(0), (2)", "I", "1/2, 1/2", "x = 1"),
    ],
)
def test_the_result_tells_every_kind_of_boundary(means, covariances, priors, said):
    solution = gaussians(means, covariances, priors=priors)
    result = words(solution).rpartition("Result")[2]
    assert said in result
    assert "no boundary" not in said or "tie" not in result
    assert not proofread(solution.render("markdown")).false
    assert not stepwise.check(solution, solution.render("markdown")).works[0].errors


def test_logarithms_that_cancel_are_not_printed():
    solution = gaussians("(0,0), (0,0)", "I, 4I", priors="1/5, 4/5")
    assert solution["boundary"] == [[-1, 0, -1, 0, 0, 0]]


def test_a_brief_solution_defines_its_symbols():
    assert "Δᵢ is the determinant" in words(stepwise.solve(ON_A_LINE, detail="brief"))


def test_a_case_with_complex_eigenvalues_says_so():
    text = words(stepwise.eigen("[1 c; 1 1]", assume="c real"))
    assert text.count("eigenvalues are complex") == 2
    assert "no solution" not in text and "Check the entries" not in text


@pytest.mark.parametrize(
    ("matrix", "assume", "refused"),
    [(EQUAL, "|rho| < 1", ["-1 < rho < -1/3"]), ("[1 rho; rho 1]", "rho > 0", ["rho > 1"])],
)
def test_where_a_matrix_is_no_covariance_is_one_case(matrix, assume, refused):
    solution = stepwise.pca(given={"covariance": matrix}, assume=assume)
    assert [case.when for case in solution.cases if case.refusal] == refused


def test_a_key_speaks_of_signs_only_where_they_are_free():
    assert "either sign" not in words(stepwise.marking_key(ON_A_LINE))
    assert "either sign" in words(stepwise.marking_key(SVD))


def test_a_key_in_cases_is_one_document_in_order():
    problem = CORRELATED | {"assume": "-1 < rho < 1", "variance": "80%"}
    text = words(stepwise.marking_key(problem))
    assert text.count("Marking key") == 1
    assert "Case 1: -1 < ρ ≤ -3/5 It takes k = 1" in text and "Case 3: ρ = 0 It takes k = 2" in text
    assert "Loadings" not in text and "squared error (1 mark)" not in text


def test_a_key_gives_the_marks_that_a_work_is_given():
    steps = json.loads(stepwise.marking_key(ON_A_LINE).render("json"))["steps"]
    marks = checked(ON_A_LINE, "q1 = 0.3499")["marks"]
    in_key = {step["quantity"]: step["marks"] for step in steps if step["marks"]}
    assert in_key == {key: mark["out_of"] for key, mark in marks.items()}


@pytest.mark.parametrize(
    ("data", "blank", "is_shown"),
    [
        ("[3 0; 4 5]", "right_vectors", False),
        ("[3 0; 4 5]", "left_vectors", True),
        ("[3 2 2; 2 3 -2]", "left_vectors", False),
    ],
)
def test_blank_singular_vectors_hide_the_eigenvectors_that_they_are(
    tmp_path, data, blank, is_shown
):
    notes = tmp_path / "notes.md"
    notes.write_text(f'```stepwise problem\nmethod="svd"\ndata="{data}"\nblank=["{blank}"]\n```\n')
    text = stepwise.handout(notes, edition="student").render("markdown")
    assert ("e_1 =" in text) == is_shown


@pytest.mark.parametrize(
    ("work", "earned"), [("q1 = 0.3499", 1), ("q2 = 0.6501", 1), ("posterior1 = 0.2", 0)]
)
def test_one_of_two_posteriors_is_the_whole_answer(work, earned):
    assert checked(ON_A_LINE, work)["marks"]["posterior"]["earned"] == earned


@pytest.mark.parametrize(
    ("written", "diagonal"),
    [
        ("I", (1, 1)),
        ("0.5I", (0.5, 0.5)),
        ("I/2", (0.5, 0.5)),
        ("2*I", (2, 2)),
        ("2 I_2", (2, 2)),
        ("diag(1,2)", (1, 2)),
        ("eye(2)", (1, 1)),
        ("3 diag([1 2])", (3, 6)),
    ],
)
def test_diagonal_matrices_are_read_by_name(written, diagonal):
    solution = stepwise.bayes(given={"covariance": written, "class_means": "(0,0), (1,1)"})
    assert solution.to_numpy("covariance").tolist() == [[diagonal[0], 0], [0, diagonal[1]]]


def test_an_identity_needs_its_order_from_somewhere():
    with pytest.raises(stepwise.InputError, match=r"eye\(2\)"):
        stepwise.pca(given={"covariance": "I"})


def test_givens_may_come_class_by_class():
    given = {"μ2": "1, 2", "μ1": "(0, 0)", "Σ1": "[2 1; 1 2]", "Sigma_2": "I"}
    expected = gaussians("(0,0), (1,2)", "[2 1; 1 2], [1 0; 0 1]")
    assert stepwise.bayes(given=given)["boundary"] == expected["boundary"]
    with pytest.raises(stepwise.InputError, match="number 2 is missing"):
        stepwise.bayes(given={"μ1": "0", "μ3": "1", "Σ": "1"})


@pytest.mark.parametrize(
    ("data", "work", "verdict"),
    [
        ("1,2,3 | 5,7,9", "boundary: x = 3.85 or x = -3.18", "correct"),
        ("1,2,3 | 5,7,9", "The decision boundary is at x = -3.2 and x = 3.8.", "correct"),
        ("1,2,3 | 5,7,9", "boundary: x = 4.5 or x = -3.18", "wrong"),
        ("1,2,3 | 5,6,7", "boundary: x = 4", "correct"),
        ("1,2,3 | 5,6,7", "boundary: x = 4.5", "wrong"),
    ],
)
def test_a_boundary_may_be_given_by_its_points(data, work, verdict):
    assert verdicts({"method": "bayes", "data": data}, work) == [("boundary", verdict)]


def test_one_of_two_boundary_points_is_not_called_wrong():
    assert ("boundary", "wrong") not in verdicts(ON_A_LINE, "boundary: x = 3.85")


def test_an_unknown_name_is_answered_with_the_keys():
    text = words(stepwise.check(ON_A_LINE, "zzzz = (1, 2)\nq1 = 0.3499\n"))
    assert "mahalanobis" in text and "dd1" not in text


def test_find_takes_the_methods_own_letters():
    assert stepwise.solve(SVD, find="U,V").problem.find == ("left_vectors", "right_vectors")


def test_a_letter_points_to_assume_where_the_method_has_it():
    with pytest.raises(stepwise.InputError, match='--assume "rho > 0"'):
        stepwise.solve(CORRELATED)
    with pytest.raises(stepwise.InputError) as refusal:
        gaussians("(0,0), (1,1)", "[1 rho; rho 1]")
    assert "assume" not in str(refusal.value)


@pytest.mark.parametrize("assume", ["a > |b|", "a ≥ abs(b)", "1 > a > |b|", "|b| < a < 1"])
def test_a_size_may_be_bounded_from_either_side(assume):
    assert len(stepwise.eigen("[a b; b a]", assume=assume).cases) == 3


@pytest.mark.parametrize(("assume", "said"), [("b << a", "definite"), ("|b| > a", "from above")])
def test_a_bound_that_cannot_be_used_is_explained(assume, said):
    with pytest.raises(stepwise.InputError, match=said):
        stepwise.eigen("[a b; b a]", assume=assume)


def test_singular_values_alone_give_the_error_of_a_rank():
    solution = stepwise.svd(given={"singular_values": "5, 4, 3"}, components=1)
    assert solution["approximation_error"] == 5 and "k = 1" in words(solution)


def test_negative_formulas_are_printed_plainly():
    assert "λ₁ = a - b λ₂ = a + b" in words(stepwise.eigen("[a b; b a]", assume="a < b < 0"))
    assert r"\frac{k}" not in stepwise.eigen("[0 -k; 1 0]", assume="k < 0").render("markdown")


def test_a_given_boundary_may_be_any_multiple():
    given = {"class_means": "(0), (2)", "covariance": "1"}
    assert stepwise.bayes(given=given | {"boundary": [[0, 3, -3]]}, new="3", find="new_class")
    with pytest.raises(stepwise.InputError, match="differs"):
        stepwise.bayes(given=given | {"boundary": [[0, 3, -4]]}, new="3")
