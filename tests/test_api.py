import gc
import json
import re

import numpy
import pytest
import sympy
from sklearn.datasets import load_iris
from sympy import Matrix, Rational, sqrt

import stepwise

DATA = [[-1, -1, 0, 2, 0], [-2, 0, 0, 1, 1]]
SCORES = [n / sqrt(2) for n in (-3, -1, 0, 3, 1)]


@pytest.fixture(scope="module")
def solution():
    return stepwise.pca(DATA, samples="columns", components=1)


def test_results_are_exact_sympy_values(solution):
    assert solution["covariance"] == Matrix([[6, 4], [4, 6]]) / 5
    assert solution["eigenvalues"] == [2, Rational(2, 5)]
    assert solution["eigenvectors"] == [[1 / sqrt(2), 1 / sqrt(2)], [-1 / sqrt(2), 1 / sqrt(2)]]
    assert solution["projection"] == [SCORES]


def test_lda_of_the_example():
    lda = stepwise.lda(DATA, [1, 1, 1, 2, 2])
    assert lda["within_scatter"] == Matrix([[8, 2], [2, 8]]) / 3
    assert lda["between_scatter"] == sympy.ones(2) * Rational(25, 9)
    assert lda["fisher_matrix"] == sympy.ones(2) * Rational(5, 6)
    assert lda["eigenvalues"] == [Rational(5, 3), 0]
    assert lda["projection"] == [SCORES]


@pytest.mark.parametrize("format", ["latex", "markdown"])
def test_the_factor_stands_in_front(solution, format):
    printed = re.sub(r"\s|\\begin{bmatrix}|\\end{bmatrix}", "", solution.render(format))
    assert r"\frac{6}{5}&\frac{4}{5}\\\frac{4}{5}&\frac{6}{5}" in printed
    for entries in (r"1\\1", r"-1\\1", "-3&-1&0&3&1"):
        assert r"\frac{1}{\sqrt{2}}" + entries in printed


def test_the_factor_stands_in_front_in_a_terminal(solution):
    text = str(solution)
    assert "y = 1/√2 [-3  -1  0  3  1]" in text
    assert "⎣4/5  6/5⎦" in text
    assert text.count("1/√2 ⎣") >= 2


@pytest.mark.parametrize(
    ("data", "detail", "is_closed_form"),
    [
        ("[3 -7 2 9 -4 0 5; 1 8 -6 2 2 -9 4]", "normal", False),
        ("[3 -7 2 9 -4 0 5; 1 8 -6 2 2 -9 4]", "full", True),
        ("[4 8 13 7; 11 4 5 14]", "normal", True),
        ("[1 -1 1 -1 0 0; 1 -1 0 0 0 0]", "normal", True),
    ],
)
def test_scores_keep_their_roots_while_that_helps(data, detail, is_closed_form):
    text = stepwise.pca(data, samples="columns", components=1, detail=detail).render("latex")
    result = text.partition(r"\subsection*{Result}")[2]
    assert (r"\sqrt" in result[result.index("  y ") :]) is is_closed_form


def test_shapes_do_not_depend_on_the_layout(solution):
    by_rows = stepwise.pca(numpy.array(DATA).T, samples="rows", components=1)
    assert dict(by_rows) == dict(solution)


def test_arrays_are_shaped_as_the_json(solution):
    results = json.loads(solution.render("json"))["results"]
    assert list(results) == list(solution)
    for name, forms in results.items():
        decimals = numpy.array(forms["decimal"], dtype=float)
        assert solution.to_numpy(name).shape == decimals.shape
        assert numpy.allclose(solution.to_numpy(name), decimals, atol=5e-5)


def test_the_json_log_names_its_inputs_and_holds_the_row_operations(solution):
    steps = {step["key"]: step for step in json.loads(solution.render("json"))["steps"]}
    assert steps["covariance"]["inputs"] == {"samples": {"step": "centered"}, "divisor": 5}
    stages = steps["raw_eigenvectors"]["substeps"][0]["working"]["elimination"]["stages"]
    assert [entry["exact"] for entry in stages[-1]["rows"][0]] == ["1", "-1"]


def test_an_unknown_quantity_lists_the_known_ones(solution):
    with pytest.raises(KeyError, match="eigenvalues"):
        solution["eigenvalue"]


def test_it_displays_itself_in_jupyter(solution):
    assert solution._repr_markdown_() == solution.render("markdown")


def test_each_level_of_detail_says_more():
    lengths = [
        len(str(stepwise.pca(DATA, samples="columns", detail=detail)))
        for detail in ("brief", "normal", "full")
    ]
    assert lengths == sorted(set(lengths))


def test_reduced_data_is_saved_one_sample_a_row(solution, tmp_path):
    solution.save(tmp_path / "scores.csv")
    solution.save(tmp_path / "scores.npy")
    expected = [[float(score)] for score in SCORES]
    assert numpy.loadtxt(tmp_path / "scores.csv", delimiter=",", ndmin=2).tolist() == expected
    assert numpy.load(tmp_path / "scores.npy").tolist() == expected


@pytest.mark.parametrize("method", ["pca", "lda"])
def test_iris_is_exact_and_takes_a_few_pages(method, tmp_path):
    load_iris(as_frame=True).frame.to_csv(tmp_path / "iris.csv", index=False)
    iris = getattr(stepwise, method)(tmp_path / "iris.csv", label_column="target")
    assert None not in json.loads(iris.render("json"))["results"]["eigenvalues"].values()
    assert len(str(iris).splitlines()) < 500
    assert "CRootOf" not in str(iris)


def test_the_callers_garbage_collection_is_left_as_it_was():
    before = gc.get_threshold()
    stepwise.pca("(1, 2), (3, 5), (4, 4)").render()
    with pytest.raises(stepwise.InputError):
        stepwise.pca("(1, 2)")
    assert gc.get_threshold() == before


def test_options_displace_their_rivals_in_a_mapping_as_in_a_file():
    problem = {"method": "pca", "data": "(1, 2), (3, 5), (4, 4)", "components": 1}
    assert len(stepwise.solve(problem, variance="100%")["projection"]) == 2
    with pytest.raises(stepwise.InputError, match="cannot both be set"):
        stepwise.pca(problem["data"], components=1, variance="100%")


def test_a_factor_too_wide_for_a_line_is_shown_by_itself():
    rows = [[f"0.{(37 * i * i) % 997:03}", f"0.{(53 * i**3) % 991:03}"] for i in range(1, 17)]
    latex = stepwise.lda(rows, [1] * 8 + [2] * 8).render("latex")
    scatters = latex[latex.index("Scatter of each") : latex.index("Within-class")]
    assert "D_1 = " in scatters
    assert r"\right." not in scatters
