"""Exercises as textbooks state them: from given eigenvalues, axes or a direction."""

import json

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix

import stepwise

AXIS = {"method": "pca", "given": {"e": "(0.6, 0.8)", "mean": "(1, 2)"}, "new": "(4, 5)"}
CUT = {"method": "lda", "given": {"w": "(2, -1)", "w0": 3}, "new": "(4, 1), (1, 2)"}
ALONG = {"method": "pca", "data": "(1, 2), (3, 3), (5, 7)", "given": {"direction": "(3, 4)"}}
LEADING = {"eigenvalues": "1.5, 1", "eigenvectors": "(0.6, 0.8, 0), (0, 0, 1)"}
FINE = {"correct", "follows"}


def findings(problem, work):
    (checked,) = json.loads(stepwise.check(problem, work + "\n").render("json"))["works"]
    return [(each["verdict"], *each["mistakes"]) for each in checked["findings"]]


def test_how_many_components_reach_a_share():
    for given in ({"λ": "5, 2, 1"}, {"variance_ratio": "0.625, 0.25, 0.125"}):
        problem = {"method": "pca", "given": given, "variance": "85%"}
        assert "k = 2" in stepwise.solve(problem).render()
        assert findings(problem, "k = 2") == [("correct",)]
        assert findings(problem, "k = 3")[0][0] == "wrong"


def test_leading_eigenvalues_have_their_share_of_the_whole():
    solution = stepwise.pca(given=LEADING, standardize=True, variance=0.8)
    assert solution.to_numpy("variance_ratio") == pytest.approx([1 / 2, 1 / 3])
    assert "83.33%" in solution.render() and "mean_squared_error" not in solution
    assert "variance_ratio" not in stepwise.pca(given=LEADING, loadings=True)
    with pytest.raises(stepwise.InputError, match="do not reach"):
        stepwise.pca(given=LEADING, standardize=True, variance=0.9)


def test_a_point_is_rebuilt_from_a_given_axis():
    solution = stepwise.solve(AXIS, reconstruct=True)
    assert solution.to_numpy("new_reconstruction") == pytest.approx(np.array([[3.52, 5.36]]))
    assert solution.to_numpy("new_squared_error") == pytest.approx([0.48**2 + 0.36**2])
    assert "as asked" not in solution.render()
    assert "⎡4⎤" in stepwise.answer_sheet(solution).render()


def test_a_given_axis_leaves_no_sign_free():
    problem = AXIS | {"find": "new_reconstruction"}
    assert findings(problem, "y = 4.2\nXhat = (3.52, 5.36)") == [("correct",)] * 2
    assert findings(problem, "y' = -4.2\nXhat' = (-1.52, -1.36)") == [
        ("wrong", "sign-slip"),
        ("follows",),
    ]


def test_a_given_direction_that_is_not_normalized_is_one_mistake():
    found = findings(ALONG, "y = (-14, -4, 18)\nvar(y) = 178.67")
    assert found == [("wrong", "not-normalized"), ("follows",)]


def test_a_given_threshold_has_two_classes_and_is_not_asked_for():
    assert stepwise.answer_sheet(CUT).steps == ("new_projection", "new_class")
    assert "belongs to class 1 if" in " ".join(stepwise.answer_sheet(CUT).render().split())
    assert findings(CUT, "class = 1, 2") == [("correct",)]
    assert findings(CUT, "class = 2, 1") == [("wrong",)]


def test_a_multiple_of_the_given_w_changes_no_class():
    assert findings(CUT, "w = (20, -10)\nw0 = 30\ny' = (70, 0)\nclass = 1, 2") == [("correct",)] * 4
    assert findings(CUT, "w = (-2, 1)\ny' = (7, 0)\nclass = 2, 1")[1:] == [("correct",), ("wrong",)]
    assert findings(CUT, "w = (0.2, -0.1)\nclass = 2, 2") == [("correct",), ("wrong",)]


def test_a_slip_carries_on_into_classes_and_counts():
    assert findings(CUT, "y' = (7, 4)\nclass = 1, 1") == [("wrong",), ("follows",)]
    shares = {"method": "pca", "given": {"eigenvalues": "5, 2, 1"}, "variance": 0.85}
    assert findings(shares, "η2 = 0.15\nk = 3") == [("wrong",), ("follows",)]


def test_a_rounded_given_may_be_read_either_way():
    given = {"covariance": "[0.617 0.615; 0.615 0.717]", "eigenvalues": "1.28, 0.049"}
    problem = {"method": "pca", "given": given}
    assert {verdict for (verdict,) in findings(problem, "v1 = (0.928, 1)\nη1 = 0.960")} <= FINE
    assert findings(problem, "v1 = (0.3, 1)")[0][0] == "wrong"
    axis = AXIS | {"given": {"e": "(0.707, 0.707)", "mean": "(1, 2)"}}
    assert findings(axis, "y' = 3√2") == [("follows",)]
    assert findings(axis, "y' = 4.3")[0][0] == "wrong"


def test_a_polynomial_is_given_as_it_is_written():
    assert stepwise.eigen(given={"p": "λ^2 - 7λ + 10"})["eigenvalues"] == [5, 2]


def test_the_error_needs_only_the_kept_eigenvalues():
    given = {"covariance": "[5 2; 2 2]", "eigenvalues": "6"}
    solution = stepwise.klt(given=given, find="mse")
    assert solution["mean_squared_error"] == 1 and "every axis" not in solution.render()


@pytest.mark.parametrize("classes", [2, 3])
def test_the_confusion_matrix_is_scikit_learns(classes):
    random = np.random.default_rng(classes)
    labels = np.repeat(range(classes), 8)
    data = random.integers(-9, 9, (len(labels), 2)) + 3 * labels[:, None]
    expected = confusion_matrix(
        labels, LinearDiscriminantAnalysis().fit(data, labels).predict(data)
    )
    solution = stepwise.lda(data, labels, find="error_rate")
    assert solution.to_numpy("confusion").tolist() == expected.tolist()
    assert solution.to_numpy("error_rate") == pytest.approx(1 - expected.trace() / len(labels))


@pytest.mark.parametrize("standardize", [False, True])
def test_component_correlations_are_those_of_the_scores(standardize):
    data = np.random.default_rng(0).integers(-9, 9, (7, 3))
    solution = stepwise.pca(data, samples="rows", components=2, standardize=standardize)
    expected = np.corrcoef(solution.to_numpy("projection"), data.T)[:2, 2:]
    assert solution.to_numpy("component_correlations") == pytest.approx(expected)


@pytest.mark.parametrize(
    ("given", "options", "reason"),
    [
        ({"eigenvalues": "5, 1"}, {"standardize": True}, "add up to the number of features"),
        ({"eigenvalues": "2.857, 0.809"}, {"standardize": True}, "add up to the number"),
        ({"covariance": "[8 1; 1 4]"}, {"divisor": 1, "find": "mse"}, "divisor cannot"),
        ({"covariance": "[2 1; 1 2]", "eigenvalues": "4, 1"}, {}, "differs from what follows"),
        ({"eigenvalues": "3, 1"}, {"find": "projection"}, "needs one of: centered, data"),
    ],
)
def test_refusals(given, options, reason):
    with pytest.raises(stepwise.InputError, match=reason):
        stepwise.pca(given=given, **options)
