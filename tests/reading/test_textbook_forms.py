"""Points and statistics as textbooks and exams state them."""

import pytest
import sympy

import stepwise
from stepwise.classroom.marking.fingerprints import fingerprint
from stepwise.core.errors import InputError
from stepwise.numbers import Matrix
from stepwise.reading import read_problem

POINTS = Matrix.of([[1, 2], [2, 3], [5, 5], [6, 4]])
HALF = "[1 .5; .5 1]"


def read(data, **options):
    return read_problem({"method": "pca", "data": data, **options})


@pytest.mark.parametrize(
    "text",
    [
        "x1=(1,2)^T, x2=(2,3)^T, x3=(5,5)^T, x4=(6,4)^T",
        "x₁ = (1, 2)ᵀ，x₂ = (2, 3)ᵀ，x₃ = (5, 5)ᵀ，x₄ = (6, 4)ᵀ",
        "x_{1}=[1; 2]\nx_{2}=[2; 3]\nx_{3}=[5; 5]\nx_{4}=[6; 4]",
        "X1=(1,2); X2=(2,3); X3=(5,5); X4=(6,4)",
        "{x1=(1,2)^T, x2=(2,3)^T, x3=(5,5)^T, x4=(6,4)^T}",
    ],
)
def test_named_points(text):
    problem = read(text)
    assert (problem.data, problem.labels) == (POINTS, None)


@pytest.mark.parametrize("text", ["x=(1,2,5,6)^T, y=(2,3,5,4)^T", "x1=(1,2,5,6), x2=(2,3,5,4)"])
def test_named_vectors_may_be_features(text):
    with pytest.raises(InputError, match="which way"):
        read(text)
    assert read(text, samples="columns").data == POINTS


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("ω1={(1,2),(2,3)}, ω2={(5,5),(6,4)}", "1122"),
        ("ω₁: {(1,2)ᵀ, (2,3)ᵀ}\nω₂: {(5,5)ᵀ, (6,4)ᵀ}", "1122"),
        (r"$\omega_1 = \{(1,2)^T, (2,3)^T\}, \omega_2 = \{(5,5)^T, (6,4)^T\}$", "1122"),
        ("{(1,2),(2,3)}, {(5,5),(6,4)}", "1122"),
        ("w1={x1=(1,2), x2=(2,3)}; w2={x3=(5,5), x4=(6,4)}", "1122"),
        ("w1={(1,2)^T}, w2={(2,3)^T, (5,5)^T}, w3={(6,4)^T}", "1223"),
        ("B={(1,2)}, A={(2,3),(5,5),(6,4)}", "BAAA"),
        ("A: (1,2), (2,3); B: (5,5), (6,4)", "AABB"),
        ("w2={(1,2),(2,3)}, w1={(5,5),(6,4)}", ["w2", "w2", "w1", "w1"]),
    ],
)
def test_a_set_for_each_class(text, labels):
    problem = read(text)
    assert (problem.data, problem.labels) == (POINTS, tuple(labels))


def test_points_of_different_lengths_are_refused():
    with pytest.raises(InputError, match="Row 3 has length 3"):
        read("ω1={(1,2),(2,3)}, ω2={(5,5,1),(6,4)}")


@pytest.mark.parametrize(("method", "name"), [("pca", "correlation"), ("klt", "autocorrelation")])
def test_a_given_matrix_keeps_its_name(method, name):
    solve = getattr(stepwise, method)
    solution = solve(given={name: HALF}, components=1)
    assert list(solution["eigenvalues"]) == [sympy.Rational(3, 2), sympy.Rational(1, 2)]
    assert "R = " in solution.render("markdown")
    assert "covariance" not in solution.render("markdown").lower()
    work = "R = [1 .5; .5 1]\nλ1 = 1.5\nλ2 = 0.5\ne1 = (1, 1)"
    verdicts = [finding.verdict for finding in stepwise.check(solution, work).findings]
    assert verdicts == ["correct", "correct", "correct", "wrong"]
    other = solve(given={name: "[1 .4; .4 1]"}, components=1)
    assert fingerprint(solution.problem) != fingerprint(other.problem)


def test_the_error_of_a_given_autocorrelation():
    solution = stepwise.klt(given={"autocorrelation": "[2 1; 1 2]"}, components=1)
    assert solution["mean_squared_error"] == 1
    assert "by zero" in solution.render("markdown")


def test_the_code_of_given_statistics_stays_valid():
    assert fingerprint(stepwise.pca(given={"covariance": HALF}).problem) == "e848ef"


@pytest.mark.parametrize(
    ("method", "given", "options", "message"),
    [
        ("pca", {"correlation": "[2 1; 1 2]"}, {}, "ones on its diagonal"),
        ("pca", {"correlation": "[1 2; 2 1]"}, {}, "negative eigenvalue"),
        ("pca", {"correlation": HALF, "covariance": "[4 1; 1 4]"}, {}, "differs from what follows"),
        ("klt", {"correlation": HALF}, {}, "can start from: .*autocorrelation"),
        ("klt", {"autocorrelation": HALF}, {"matrix": "covariance"}, "needs one of: covariance"),
        ("klt", {"class_covariance": HALF}, {}, "give the sum as within_scatter"),
        ("pca", {"corelation": HALF}, {}, 'nearest known one is "correlation"'),
        ("pca", {"covar": HALF}, {}, 'nearest known one is "covariance"'),
    ],
)
def test_refusals(method, given, options, message):
    with pytest.raises(InputError, match=message):
        stepwise.solve({"method": method, "given": given, **options})
