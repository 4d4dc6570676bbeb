"""Input past a limit is refused, and input below the limits is worked, whatever it is."""

import json
import random
import zipfile
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stepwise
from stepwise.core.registry import OPTIONS, methods_with
from stepwise.documents.solution import Solution
from stepwise.numbers import Matrix, Rational
from stepwise.numbers.decimals import rounded, written
from stepwise.numbers.floats.bulk_decimals import written_rows
from stepwise.numbers.floats.estimate import Estimate
from stepwise.numbers.floats.float_matrix import FloatMatrix
from stepwise.reading import read_problem

POINTS = "(1,2), (3,5), (4,4), (0,1)"
TOO_MUCH = {
    "tower": ("9^9^9", "limit of ±400"),
    "exponent": ("1e999999999", "limit of ±400"),
    "brackets": ("(" * 5000 + "1" + ")" * 5000, "30 deep"),
    "digits": ("7" * 50_000, "200 digits"),
}


def floats(samples, features):
    return numpy.random.default_rng(1).normal(size=(samples, features))


def results(solution):
    return json.loads(solution.render("json"))["results"]


def is_right(text, value):
    """Whether the value is within half a unit of the decimal's last place."""
    unit = Fraction(10) ** Decimal(text).as_tuple().exponent
    return abs(Fraction(text) - Fraction(value)) <= unit / 2


@pytest.mark.parametrize(("value", "cause"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_a_value_past_a_limit_is_refused_wherever_it_stands(value, cause, tmp_path):
    path = tmp_path / "problem.toml"
    path.write_text(f'method = "eigen"\ndata = "[{value} 1; 2 3]"')
    with pytest.raises(stepwise.InputError, match=cause):
        stepwise.solve(path)
    for option in ("gamma", "digits", "degree"):
        with pytest.raises(stepwise.InputError, match=cause):
            stepwise.kpca(POINTS, kernel="poly", **{option: value})


def test_a_spreadsheet_is_refused_by_its_unpacked_size(tmp_path, monkeypatch):
    monkeypatch.setattr("stepwise.core.limits.UNPACKED_BYTES", 10**6)
    with zipfile.ZipFile(tmp_path / "data.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 2 * 10**6)
    with pytest.raises(stepwise.InputError, match="at most 1 MB"):
        stepwise.pca(tmp_path / "data.xlsx")


def test_undecodable_bytes_in_an_argument_do_not_crash():
    assert b"a?b" in stepwise.pca(POINTS, title="a\udcffb").to_bytes("text")
    with pytest.raises(stepwise.InputError):
        stepwise.pca(POINTS, new="---\n\udcff")


def test_long_entries_of_a_matrix_that_is_not_symmetric_are_refused():
    with pytest.raises(stepwise.InputError, match="too long"):
        stepwise.eigen([[10**150 + i * j * j for j in range(40)] for i in range(40)])


def test_too_many_pairs_and_scatter_entries_are_refused():
    with pytest.raises(stepwise.InputError, match="at most 10,000 points"):
        stepwise.kpca(floats(2000, 2), samples="rows", new=numpy.ones((10_001, 2), int))
    with pytest.raises(stepwise.InputError, match="26 classes with 2000 features"):
        stepwise.lda(numpy.eye(26, 2000, dtype=int), list(range(26)))


def test_lda_of_many_long_features_goes_to_floating_point():
    data, labels = floats(90, 64), numpy.arange(90) % 3
    groups = [data[labels == label] for label in range(3)]
    within = sum(numpy.cov(group.T) * (len(group) - 1) for group in groups)
    between = numpy.cov(data.T) * 89 - within
    expected = sorted(numpy.linalg.eigvals(numpy.linalg.solve(within, between)).real)[::-1]
    found = results(stepwise.lda(data, labels.tolist(), between="size"))["eigenvalues"]
    assert found["exact"] is None
    assert all(map(is_right, found["decimal"][:2], expected))


def test_the_highest_kernel_degree_on_64_samples():
    data, centering = floats(64, 3), numpy.eye(64) - 1 / 64
    expected = numpy.linalg.eigvalsh(centering @ (data @ data.T + 1) ** 20 @ centering)[-1]
    found = results(stepwise.kpca(data, samples="rows", kernel="poly", degree=20))["eigenvalues"]
    assert float(found["decimal"][0]) == pytest.approx(expected, rel=1e-9)


def test_eigenvectors_that_floating_point_cannot_place_do_not_stop_the_json():
    solution = stepwise.kpca(floats(150, 2), samples="rows", kernel="rbf", components=2)
    document = json.loads(solution.render("json"))
    vectors = numpy.array(document["results"]["eigenvectors"]["decimal"], float)
    assert vectors[0] @ vectors[0] == pytest.approx(1, abs=1e-2)
    steps = {step["key"]: step for step in document["steps"]}
    assert steps["eigenvectors"]["value"] == {"result": "eigenvectors"}


def test_eigenvalues_that_differ_in_the_20th_digit_are_told_apart():
    solution = stepwise.eigen("[1 1e-20; 1e-20 1]", digits=21)
    assert results(solution)["eigenvalues"]["decimal"] == [
        "1.000000000000000000010",
        "0.999999999999999999990",
    ]


def test_the_scores_of_many_samples_on_an_axis_with_roots():
    data = numpy.random.default_rng(1).integers(0, 9, (2500, 2)) @ [[2, 1], [0, 1]]
    solution = stepwise.pca(data, samples="rows", components=1)
    expected = (data - data.mean(axis=0)) @ numpy.linalg.eigh(numpy.cov(data.T))[1][:, -1]
    assert abs(solution.to_numpy("projection")[0]) == pytest.approx(abs(expected))
    written = numpy.array(results(solution)["projection"]["decimal"][0], float)
    assert abs(written) == pytest.approx(abs(expected), abs=1e-4)


def test_small_squares_leave_the_root_of_a_very_long_number():
    long = 2**4423 - 1  # a prime
    assert repr(Rational(long * 2**7 * 1009**2).sqrt()) == f"{8 * 1009}*sqrt({2 * long})"
    assert repr(Rational(long**2 * 12).sqrt()) == f"{2 * long}*sqrt(3)"


@pytest.mark.parametrize("places", [0, 1, 4, 15, 100])
def test_fractions_are_rounded_in_bulk_as_they_are_one_by_one(places):
    draw = random.Random(places)
    entries = [
        Rational(draw.randint(-2000, 2000), draw.choice([1, 3, 32, 20_000, 10**17 + 1]))
        * Rational(10) ** draw.choice([0, 0, 0, -9, -3, 12, -330])
        for _ in range(3000)
    ]
    expected = [written(rounded(entry, places)) for entry in entries]
    assert written_rows(Matrix.of([entries]), places) == [expected]


@pytest.mark.parametrize("places", [0, 4, 100])
@pytest.mark.parametrize("scale", [1e-9, 1, 1e20])
@pytest.mark.parametrize("error", [0, 1e-7, 3])
def test_floats_rounded_in_bulk_keep_only_right_digits(places, scale, error):
    estimate = Estimate(floats(1, 200) ** 9 * scale, error * scale)
    matrix = FloatMatrix(estimate, pytest.fail, most_bits=128)
    [texts], reach = written_rows(matrix, places), Fraction(estimate.error)
    assert any(texts)
    for text, value in zip(texts, estimate.array[0], strict=True):
        assert not text or all(is_right(text, Fraction(value) + s * reach) for s in (-1, 1))


PIECES = [
    *"0129-+*^,;:()[]{}|=%$&_#'\"\\ \n\t\0eaxλ√²−，１½٣\ud800",
    *(
        "1 2",
        "3,4",
        "1/2",
        "0.5",
        "sqrt",
        "\\frac",
        "\\hat",
        "1e400",
        "nan",
        "inf",
        "mean",
        "true",
        "---\n",
    ),
    *("```", "::: ", "example", "[given]\n", "data = ", "\\begin{bmatrix}", "\\end{bmatrix}"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
fuzz = settings(max_examples=100, derandomize=True, database=None, deadline=None)


def solved(**problem):
    return Solution(read_problem(problem, allow_files=False))


def saved(folder, name, text):
    path = folder.getbasetemp() / name
    path.write_text(text, "utf-8", "replace")
    return path


@fuzz
@given(TEXTS)
def test_typed_data_is_worked_or_refused(text):
    for data in (text, f"[{text} 1; 2 3; 5 8]"):
        with suppress(stepwise.InputError):
            assert solved(method="pca", data=data, samples="rows").to_bytes("markdown")


@fuzz
@given(TEXTS)
def test_files_are_worked_or_refused(tmp_path_factory, text):
    with suppress(stepwise.InputError):
        assert stepwise.pca(saved(tmp_path_factory, "fuzz.csv", f"a,b\n1,2\n{text}\n3,5"))
    with suppress(stepwise.InputError):
        assert stepwise.solve(saved(tmp_path_factory, "fuzz.toml", f'method = "pca"\n{text}'))
    with suppress(stepwise.InputError):
        stepwise.handout(saved(tmp_path_factory, "fuzz.md", text)).to_bytes("markdown")


@fuzz
@given(TEXTS)
def test_options_are_taken_or_refused(text):
    for name, option in OPTIONS.items():
        value = {"mean": text} if option.kind == "mapping" else text
        with suppress(stepwise.InputError):
            assert solved(method=min(methods_with(name)), data=POINTS, **{name: value}).to_bytes(
                "json"
            )


def test_unlike_denominators_count_towards_the_effort():
    generator = random.Random(1)
    rows = [[f"1/{generator.randrange(10**59, 10**60)}" for _ in range(40)] for _ in range(40)]
    with pytest.raises(stepwise.InputError, match="symmetric"):
        stepwise.eigen(rows)


def test_a_huge_folder_is_not_walked_to_its_end(tmp_path, monkeypatch):
    monkeypatch.setattr("stepwise.core.limits.FOLDER_ENTRIES", 3)
    for number in range(4):
        (tmp_path / f"{number}.png").touch()
    with pytest.raises(stepwise.InputError, match="more than 3 files"):
        stepwise.pca(tmp_path)


@pytest.mark.parametrize(
    "settings",
    [
        {"method": "pca", "route": "covariance"},
        {"method": "pca", "route": "svd", "standardize": True, "detail": "full"},
        {"method": "pca", "route": "gram", "compare": True, "figures": True},
        {"method": "klt", "components": 2},
        {"method": "kpca", "compare": True, "center_kernel": False},
        {"method": "lda", "labels": [1, 2, 3, 4] * 2, "ridge": 1, "detail": "full"},
        {"method": "lda", "labels": [1, 2, 3, 4] * 2, "columns": [1, 2, 3]},
        {"method": "lda", "labels": [1, 2, 3, 4] * 2},
    ],
    ids=str,
)
def test_entries_too_long_for_exact_work_are_told_in_floating_point(settings, monkeypatch):
    generator = random.Random(2)
    data = [[generator.randint(-99, 99) for _ in range(5)] for _ in range(8)]
    exact = stepwise.solve(settings, data=data, samples="rows")
    monkeypatch.setattr("stepwise.core.limits.EXACT_EFFORT", 1)
    rounded = stepwise.solve(settings, data=data, samples="rows")
    assert "floating point" in " ".join(str(rounded).split())
    assert json.loads(rounded.render("json"))["results"]["eigenvectors"]["exact"] is None
    assert numpy.allclose(rounded.to_numpy("projection"), exact.to_numpy("projection"))
