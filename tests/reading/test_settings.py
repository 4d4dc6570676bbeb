import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.registry import OPTIONS
from stepwise.documents.solution import Solution
from stepwise.numbers import Matrix, Rational
from stepwise.reading import read_problem, read_problem_file

TWO = "(1, 2), (3, 5) | (4, 1), (6, 6)"
THREE = TWO + " | (0, 0)"
UNLABELLED = "(1, 2), (3, 5), (4, 1)"
IDENTITY = "[1 0; 0 1]"
MEANS = {"class_means": "(0, 0), (1, 2)", "class_scatter": [IDENTITY, IDENTITY]}
DOCS = Path(__file__).parents[2] / "docs"


def read(method, source, **options):
    key = "given" if isinstance(source, dict) else "data"
    return read_problem({"method": method, key: source, **options})


@pytest.mark.parametrize(
    ("method", "options", "field", "expected"),
    [
        ("pca", {"variance": "80%"}, "variance", Rational(4, 5)),
        ("pca", {"variance": 0.95}, "variance", Rational(19, 20)),
        ("pca", {"components": "2", "variance": None}, "components", 2),
        ("pca", {"divisor": 1}, "divisor", "1"),
        ("pca", {"Divisor": "N − 1"}, "divisor", "n-1"),
        ("pca", {"standardize": np.True_}, "standardize", True),
        ("pca", {"labels": "['a b', 'a b', 'c', 'c']"}, "labels", ("a b", "a b", "c", "c")),
        ("lda", {"within": "Sample_Covariance"}, "within", "sample-covariance"),
        ("lda", {"priors": "1/3, 2/3"}, "priors", (Rational(1, 3), Rational(2, 3))),
        ("lda", {"priors": np.array([0.3, 0.7])}, "priors", (Rational(3, 10), Rational(7, 10))),
        ("kpca", {"kernel": "rbf", "sigma": "√2"}, "gamma", Rational(1, 4)),
        ("kpca", {"center-kernel": "false"}, "center_kernel", False),
    ],
)
def test_option_values(method, options, field, expected):
    problem = read(method, TWO, **options)
    assert (problem.labels if field == "labels" else problem[field]) == expected


@pytest.mark.parametrize("new", ["(1, 2)", "[1; 2]", "1, 2", [1, 2], [[1, 2]], ["(1, 2)"]])
def test_a_single_new_point(new):
    assert read("pca", TWO, new=new).new == Matrix.of([[1, 2]])


def test_new_points_of_one_feature():
    assert read("lda", "[1 2 | 4 6]", new=[3, 5]).new == Matrix.of([[3], [5]])


@pytest.mark.parametrize(
    "given",
    [
        {"class_means": "[0 0; 1 2]", "class_scatter": "[2 1; 1 2], 1/2 [2 0; 0 2]"},
        {"class_means": "m1 = [0; 0], m2 = [1; 2]", "class_scatter": ["[2 1; 1 2]", IDENTITY]},
        {"class_means": [[0, 0], [1, 2]], "class_scatter": np.array([[[2, 1], [1, 2]], np.eye(2)])},
    ],
)
def test_given_statistics(given):
    problem = read("lda", {**given, "class_sizes": "3, 4"})
    assert problem.given == {
        "class_means": (Matrix.column_of([0, 0]), Matrix.column_of([1, 2])),
        "class_scatter": (Matrix.of([[2, 1], [1, 2]]), Matrix.of([[1, 0], [0, 1]])),
        "class_sizes": (3, 4),
    }
    assert (problem.data, problem.samples) == (None, "columns")


def test_a_given_kernel_matrix_may_be_indefinite():
    assert read("kpca", {"kernel_matrix": "[0 1; 1 0]"}).given["kernel_matrix"][0, 1] == 1


def test_priors_stand_in_for_class_sizes():
    assert read("lda", MEANS, between="prior", priors="50% 50%")["between"] == "prior"


@pytest.mark.parametrize(
    ("method", "source", "options", "reason"),
    [
        ("pac", TWO, {}, "Choose one of: pca"),
        (None, TWO, {}, "method is missing"),
        ("pca", None, {}, "no data"),
        ("pca", TWO, {"componets": 1}, 'nearest known one is "components"'),
        ("pca", TWO, {"covariance": IDENTITY}, "belongs under given"),
        ("pca", {"covariance": IDENTITY, "digits": 2}, {}, r"above \[given\]"),
        ("pca", TWO, {"given": {"covariance": IDENTITY}}, "differs from what follows from data"),
        ("pca", TWO, {"components": 0}, "components: .* whole number"),
        ("pca", TWO, {"components": True}, "not a number"),
        ("pca", TWO, {"components": 1, "variance": 0.5}, "cannot both"),
        ("pca", TWO, {"variance": 95}, "95%"),
        ("pca", TWO, {"digits": 101}, "0 to 100"),
        ("pca", TWO, {"standardize": "maybe"}, "true or false"),
        ("pca", TWO, {"ridge": 1}, "ridge does not apply to pca"),
        ("pca", TWO, {"new": "(1, 2, 3)"}, "new: The points have length 3"),
        ("pca", {"covariance": "[1 2; 3 9]"}, {}, r"\(1, 2\) and \(2, 1\) differ"),
        ("pca", {"covariance": "[1 2; 2 1]"}, {}, "positive semidefinite"),
        ("pca", {"covariance": "[1 2 3; 2 1 3]"}, {}, "square"),
        ("pca", {"covariance": IDENTITY}, {"route": "svd"}, "route = svd needs the data"),
        ("pca", {"covariance": IDENTITY}, {"new": "(1, 2)"}, "mean, data"),
        ("pca", MEANS, {}, "can start from: .*covariance"),
        ("lda", UNLABELLED, {}, "needs the class of each sample"),
        ("lda", UNLABELLED, {"labels": "a a a"}, "at least two classes"),
        ("lda", THREE, {"threshold": "midpoint"}, "two classes"),
        ("lda", THREE, {"between": "difference"}, "two classes"),
        ("lda", THREE, {"within": "sample-covariance"}, 'class "3" has one sample'),
        ("lda", "(1, 2) | (3, 4)", {"within": "pooled"}, "Every class has one sample"),
        ("lda", TWO, {"ridge": -1}, "negative"),
        ("lda", TWO, {"priors": "0.5, 0.6"}, "sum to 1.1"),
        ("lda", TWO, {"priors": "0, 1"}, "positive"),
        ("lda", TWO, {"priors": 1}, "one prior a class"),
        ("lda", {"class_means": "(0, 0), (1, 2)"}, {}, "within_scatter"),
        ("lda", {"within_scatter": IDENTITY}, {}, "between_scatter"),
        ("lda", {**MEANS, "class_sizes": [1, 2, 3]}, {}, "number of classes"),
        ("lda", {**MEANS, "class_means": "(0, 0, 0), (1, 2, 3)"}, {}, "number of features"),
        ("lda", MEANS, {"within": "pooled"}, "class_sizes"),
        ("lda", MEANS, {"threshold": "weighted"}, "class_sizes"),
        ("lda", MEANS, {"between": "prior"}, "class_sizes"),
        ("lda", {"class_means": UNLABELLED, "within_scatter": IDENTITY}, {}, "class_sizes"),
        ("klt", UNLABELLED, {"rank": "separability"}, "needs the class"),
        ("klt", UNLABELLED, {"matrix": "within"}, "needs the class"),
        ("klt", TWO, {"rank": "smallest", "variance": 0.5}, "--components"),
        ("kpca", TWO, {"gamma": 2}, "linear kernel"),
        ("kpca", TWO, {"kernel": "rbf", "degree": 2}, "--kernel poly"),
        ("kpca", TWO, {"kernel": "rbf", "sigma": 0}, "sigma must be positive"),
        ("kpca", TWO, {"kernel": "poly", "degree": 1000}, "1 to 20"),
        ("kpca", {"kernel_matrix": IDENTITY}, {"kernel": "rbf"}, "needs one of: data"),
        ("kpca", np.zeros((2001, 1)), {"samples": "rows"}, "2001 samples"),
        ("klt", np.zeros((2, 2001)), {"samples": "rows"}, "2001 features"),
        ("eigen", np.eye(65), {}, "at most 64"),
    ],
)
def test_refusals(method, source, options, reason):
    with pytest.raises(InputError, match=reason):
        Solution(read(method, source, **options), options)


def test_a_problem_file_with_overrides(tmp_path, monkeypatch):
    folder = tmp_path / "week 5"
    folder.mkdir()
    (folder / "data.csv").write_text("x,y\n1,2\n3,4\n")
    (tmp_path / "new.csv").write_text("x,y\n5,6\n")
    text = 'method = "pca"\ndata_file = "data.csv"\nvariance = 0.12345678901234567890123\n'
    (folder / "problem.toml").write_text(text, encoding="utf-16")
    monkeypatch.chdir(tmp_path)
    problem = read_problem_file("week 5/problem.toml", {"components": None})
    assert problem["variance"] == Rational(12345678901234567890123, 10**23)
    problem = read_problem_file("week 5/problem.toml", {"components": "1", "new": "new.csv"})
    assert (problem["components"], problem["variance"], problem.new) == (
        1,
        None,
        Matrix.of([[5, 6]]),
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("method = pca", r"problem\.toml: .* line 1"),
        ("data = " + "[" * 5000, "nested"),
        ("components = " + "9" * 50_000, "digits"),
        ('method = "pca"\ndata = [[1, 2], [3, 1e999999999]]', "exponent"),
    ],
    ids=["syntax", "nesting", "digits", "exponent"],
)
def test_faulty_problem_files(tmp_path, text, reason):
    (tmp_path / "problem.toml").write_text(text)
    with pytest.raises(InputError, match=reason):
        read_problem_file(tmp_path / "problem.toml")


def test_the_table_of_options_is_current():
    page = (DOCS / "options.md").read_text(encoding="utf-8")
    assert runpy.run_path(DOCS / "option_table.py")["renewed"](page) == page
    assert [name for name in OPTIONS if f"`{name}`" not in page] == []


def test_the_docs_state_every_limit():
    page = (DOCS / "limits.md").read_text(encoding="utf-8")
    values = [value for name, value in vars(limits).items() if name.isupper()]
    assert [value for value in values if not re.search(rf"(?<![\d,]){value:,}(?!,?\d)", page)] == []


def test_the_methods_records_import_no_mathematics():
    script = (
        "import sys, stepwise.core.registry; print({'sympy', 'flint', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_problem_file_typed_with_full_width_signs(tmp_path):
    text = "Method ＝ “pca”  # it’s\ntitle = '作业（一）“甲”'\n"
    text += "data　= [[１，−2]，[3, 4]]\nsamples = ‘rows’"
    (tmp_path / "p.toml").write_text(text, "utf-8")
    problem = read_problem_file(tmp_path / "p.toml")
    assert (problem.title, problem.data) == ("作业（一）“甲”", Matrix.of([[1, -2], [3, 4]]))
