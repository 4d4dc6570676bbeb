"""Features in different units change no class, and make no digit, zero or tie false."""

import json
from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy
from flint import fmpq, fmpq_mat
from methods.references import assert_close, results, seeds
from proofreading import proofread
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import stepwise

TINY = Fraction(1, 10**30)


@pytest.fixture(autouse=True)
def many_digits():
    with mpmath.workdps(200):
        yield


@pytest.fixture(params=[True, False], ids=["refined", "too large to refine"])
def refined(request, monkeypatch):
    """Small problems take the way of large ones."""
    monkeypatch.setattr("stepwise.core.limits.EXACT_EFFORT", 0)
    if not request.param:
        monkeypatch.setattr("stepwise.core.limits.REFINING_EFFORT", 0)
    return request.param


def classes(seed, count, width, class_count=2):
    """Whole numbers, as Python's own, and their labels."""
    generator, labels = np.random.default_rng(seed), np.arange(count) % class_count
    centers = generator.integers(-60, 60, (class_count, width))
    data = generator.integers(-99, 100, (count, width)) + centers[labels]
    return data.astype(object), ["abc"[label] for label in labels]


def units(seed, width, reach):
    powers = np.random.default_rng(seed).integers(-reach, reach + 1, width).tolist()
    return np.array([Fraction(10) ** power for power in powers])


def precise(rows):
    return mpmath.matrix([[mpmath.mpf(e.numerator) / e.denominator for e in row] for row in rows])


def exact(rows):
    return fmpq_mat([[fmpq(e.numerator, e.denominator) for e in row] for row in rows])


def eigenpairs(symmetric, mapping=1):
    values, vectors = mpmath.eigsy(symmetric)
    axes = [mapping * vectors[:, i] for i in reversed(range(symmetric.rows))]
    return list(values)[::-1], [axis / mpmath.norm(axis) for axis in axes]


def scatters(data, labels):
    groups = [data[np.array(labels) == name] for name in dict.fromkeys(labels)]
    means = [group.sum(axis=0) * Fraction(1, len(group)) for group in groups]
    centered = data - data.sum(axis=0) * Fraction(1, len(data))
    offsets = np.vstack([group - mean for group, mean in zip(groups, means, strict=True)])
    return means, offsets.T @ offsets, centered.T @ centered - offsets.T @ offsets


def is_right(text, truth):
    unit = mpmath.mpf(10) ** Decimal(text).as_tuple().exponent
    return abs(mpmath.mpf(text) - truth) <= unit * (0.5 + mpmath.mpf(1e-40))


def assert_true(solution, refined, name, truths):
    """In JSON, NumPy and SymPy alike. A refined value is known, and is zero only if it truly is."""
    truths = np.array(truths, object)
    forms = (results(solution)[name]["decimal"], solution.to_numpy(name), solution[name])
    forms = [np.ravel(np.array(form, object)[: len(truths)]) for form in forms]
    for text, number, symbolic, truth in zip(*forms, np.ravel(truths), strict=True):
        assert text is None or is_right(text, truth), (name, text, truth)
        if refined:
            assert (Decimal(text) == 0) == (number == 0) == (abs(truth) < 1e-150)
        for value in (number, symbolic):
            if np.isnan(float(value)):
                assert not refined
            else:
                digits = Decimal(str(value)).normalize().as_tuple().exponent
                allowed = max(10.0 ** min(digits, 300) if value else 5e-5, 1e-15 * abs(truth))
                assert abs(mpmath.mpf(str(value)) - truth) <= allowed, (name, value, truth)


def assert_axes_true(solution, refined, values, axes, scores):
    """Unrefined, the entry that the sign rule names may be too small to see."""
    ours = np.nan_to_num(solution.to_numpy("eigenvectors"))
    signs = [
        mpmath.sign(axis[axis.rows - 1] if refined else mpmath.fdot(axis, own.tolist())) or 1
        for axis, own in zip(axes, ours, strict=False)
    ]
    assert_true(solution, refined, "eigenvalues", values)
    for name, vectors in (("eigenvectors", axes), ("projection", scores)):
        rows = [list(vector * sign) for vector, sign in zip(vectors, signs, strict=False)]
        assert_true(solution, refined, name, rows[: len(solution.to_numpy(name))])
    document = solution.render("latex")
    assert not refined if "?" in document else not proofread(document).false


@seeds(6)
def test_rescaling_changes_no_class_and_no_digit_of_lda(seed, refined):
    count = 2 + seed % 2
    data, labels = classes(seed, 26, 6, count)
    scales = units(seed, 6, 12)
    known, new, labels = data[:18], data[18:], labels[:18]
    solution = stepwise.lda(known * scales, labels, new=new * scales, between="size", digits=6)
    theirs = LinearDiscriminantAnalysis().fit(known.astype(float), labels)
    assert solution["new_class"] == list(theirs.predict(new.astype(float)))

    _, within, between = scatters(known * scales, labels)
    within, between = precise(within), precise(between)
    whitening = mpmath.inverse(mpmath.cholesky(within)).T
    values, axes = eigenpairs(whitening.T * between * whitening, whitening)
    axes = axes[: count - 1]
    scores = [precise(known * scales) * axis for axis in axes]
    assert_axes_true(solution, refined, values, axes, scores)
    assert_true(solution, True, "eigenvalues", values)
    assert_true(solution, refined, "within_inverse", (within**-1).tolist())
    assert_true(solution, refined, "fisher_matrix", (within**-1 * between).tolist())
    assert "?" not in solution.render().partition("Choose")[0]


@seeds(4)
@pytest.mark.parametrize("kind", ["pca", "standardized", "gram", "klt"])
def test_rescaling_makes_no_digit_of_pca_or_klt_false(kind, seed, refined):
    count = 5 if kind == "gram" else 12
    data = classes(seed, count, 6)[0] * units(seed, 6, 2 + 3 * (seed % 4))
    points = precise(data if kind == "klt" else data - data.sum(axis=0) * Fraction(1, count))
    if kind == "standardized":
        points *= mpmath.diag([mpmath.sqrt(count) / mpmath.norm(points[:, j]) for j in range(6)])
    settings = {
        "pca": {},
        "standardized": {"standardize": True},
        "gram": {"route": "gram"},
        "klt": {"method": "klt", "matrix": "autocorrelation"},
    }[kind]
    solution = stepwise.solve({"method": "pca", **settings}, data=data, samples="rows")
    values, axes = eigenpairs(points.T * points / count)
    if kind == "gram":
        known = len(solution["eigenvalues"])
        assert known == 4 or (
            not refined and "too small to tell" in " ".join(str(solution).split())
        )
        values, axes = values[:known], axes[:known]
    assert_axes_true(solution, refined, values, axes, [points * axis for axis in axes])
    assert_true(
        solution,
        refined,
        "variance_ratio",
        [v * count / mpmath.mnorm(points, "f") ** 2 for v in values],
    )


@seeds(3)
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_rescaling_makes_no_digit_of_kernel_pca_false(kernel, seed, refined):
    data = classes(seed, 8, 2)[0] * np.array(
        [Fraction(1, 1000), Fraction(10) ** -(4 + 3 * (seed % 3))]
    )
    data *= 1 if kernel == "rbf" else 10**6
    points = precise(data)
    products = points * points.T
    matrix = mpmath.matrix(8)
    for i, j in np.ndindex(8, 8):
        distance = products[i, i] + products[j, j] - 2 * products[i, j]
        poly = (products[i, j] + 1) ** 2
        matrix[i, j] = {"linear": products[i, j], "poly": poly, "rbf": mpmath.exp(-distance)}[
            kernel
        ]
    centering = mpmath.eye(8) - mpmath.ones(8) / 8
    values, axes = eigenpairs(centering * matrix * centering)
    solution = stepwise.kpca(data, samples="rows", kernel=kernel)
    rank = {"linear": 2, "poly": 5, "rbf": 7}[kernel]
    scores = [axis * mpmath.sqrt(value) for axis, value in zip(axes[:rank], values, strict=False)]
    assert_axes_true(solution, refined, values, axes[:rank], scores)
    kept = len(solution["projection"])
    assert kept == rank or (not refined and "too small to tell" in " ".join(str(solution).split()))


@pytest.mark.parametrize("reach", [3, 5, 150])
def test_lda_of_65_features_on_scales_far_apart(reach):
    data, labels = classes(reach, 104, 65)
    data *= np.array([Fraction(1, 10**reach), 10**reach, *[1] * 63])
    known, new, labels = data[:100], data[100:], labels[:100]
    (first, second), within, _ = scatters(known, labels)
    direction = exact(within).solve(exact([first - second]).transpose())
    margins = (exact(new - (first + second) / 2) * direction).entries()
    [ratio] = (exact([first - second]) * direction).entries()
    solution = stepwise.lda(known, labels, new=new)
    assert solution["new_class"] == ["a" if margin > 0 else "b" for margin in margins]
    assert_true(solution, True, "eigenvalues", [mpmath.mpf(int(ratio.p)) / int(ratio.q), 0])
    assert "?" not in solution.render()


def test_pca_of_65_features_with_one_huge_one():
    data = classes(1, 100, 65)[0] * np.array([10**8, *[1] * 64])
    centered = 100 * data - data.sum(axis=0)
    roots = (exact(centered.T @ centered) / 100**3).charpoly().complex_roots()
    values = sorted((float(root.real) for root, _ in roots), reverse=True)
    solution = stepwise.pca(data, samples="rows", components=2)
    assert all(map(is_right, results(solution)["eigenvalues"]["decimal"][1:], values[1:]))
    assert solution.to_numpy("eigenvalues") == pytest.approx(values, rel=1e-7)
    assert "Only λ₁" not in solution.render()


@pytest.fixture(scope="module")
def quadratic_wine():
    data, labels = load_wine(return_X_y=True)
    return PolynomialFeatures(2, include_bias=False).fit_transform(data), labels


@pytest.mark.parametrize("standardize", [False, True])
def test_lda_of_wine_with_quadratic_features(quadratic_wine, standardize):
    data, labels = quadratic_wine
    scaled = StandardScaler().fit_transform(data)
    theirs = LinearDiscriminantAnalysis(tol=1e-12).fit(scaled, labels)
    data = scaled if standardize else data
    solution = stepwise.lda(data, labels, new=data[::10])
    assert_close(solution.to_numpy("variance_ratio")[:2], theirs.explained_variance_ratio_, 1e-6)
    assert solution["new_class"] == list(map(str, theirs.predict(scaled[::10])))
    assert "?" not in solution.render()


@pytest.mark.parametrize("standardize", [False, True])
def test_pca_of_wine_with_quadratic_features(quadratic_wine, standardize):
    data, _ = quadratic_wine
    solution = stepwise.pca(data, samples="rows", standardize=standardize, divisor="n-1")
    theirs = PCA(svd_solver="full").fit(StandardScaler(with_std=standardize).fit_transform(data))
    ratios = theirs.explained_variance_ratio_
    assert solution.to_numpy("variance_ratio") == pytest.approx(ratios, rel=1e-5, abs=0)
    text = solution.render()
    assert "Keep the 104 axes" in text
    assert "?" not in text


def test_a_zero_eigenvalue_is_told_from_a_tiny_one(refined):
    data = classes(1, 12, 4)[0]
    data = np.column_stack([data[:, :3], data[:, 3] * TINY, data[:, 0] + data[:, 1]])
    solution = stepwise.pca(data, samples="rows")
    text = " ".join(solution.render().split())
    if refined:
        assert solution["eigenvalues"][3] > 0
        assert solution["eigenvalues"][4] is sympy.S.Zero
        assert "Keep the 4 axes with a positive eigenvalue" in text
    else:
        assert "Another 2 eigenvalues are too small to tell from zero" in text
        assert "λ₄ = 0" not in text
    without = stepwise.pca(np.delete(data, 3, axis=1), samples="rows")
    assert without["eigenvalues"][3] is sympy.S.Zero


@pytest.mark.parametrize("class_count", [2, 3])
@pytest.mark.parametrize("shape", [(18, 5), (6, 7)], ids=["regular", "perfect"])
def test_a_tie_in_lda_is_told_from_a_near_tie(shape, class_count, refined):
    data, labels = classes(2, *shape, class_count)
    data[np.array(labels) == "c"] += 1000
    (first, second, *_), _, _ = scatters(data, labels)
    new = [(first + second) / 2 + (first - second) * step for step in (0, TINY, -TINY)]
    solution = stepwise.lda(data, labels, new=np.array(new))
    assert solution["new_class"] == [None, "a", "b"]
    assert "none (a tie)" in solution.render()
    assert "not decided" not in solution.render()


def test_an_rbf_neighbor_is_found_however_far_away_the_point_is():
    new = "(40, 0), (-900, 1), (0, 7)"
    solution = stepwise.kpca("(-1, 0), (1, 0), (0, -3)", labels=[*"abc"], kernel="rbf", new=new)
    assert solution["new_class"] == ["b", "a", None]
    assert "equally near: a tie" in " ".join(solution.render().split())


def test_a_neighbor_that_cannot_be_decided_is_not_called_a_tie():
    settings = {"labels": [*"aabb"], "kernel": "rbf", "components": 1}
    solution = stepwise.kpca(
        "(-2, 0), (-1, 0), (1, 0), (2, 0)", new="(12, 0), (900, 0)", **settings
    )
    assert solution["new_class"] == ["b", None]
    text = " ".join(solution.render().split())
    assert "New point 2: class not decided" in text
    assert "a tie" not in text
    [step] = [s for s in json.loads(solution.render("json"))["steps"] if s["key"] == "new_class"]
    assert step["working"]["undecided"] == [1]


def test_equal_samples_of_different_classes_tie():
    settings = {"labels": [*"abcc"], "kernel": "rbf", "components": 1, "new": "(0.1, 0)"}
    solution = stepwise.kpca("(0, 0), (0, 0), (2, 0), (2, 1)", **settings)
    assert "none (a tie)" in solution.render()


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "html", "beamer"])
def test_an_unknown_value_is_a_question_mark(format, monkeypatch):
    monkeypatch.setattr("stepwise.core.limits.EXACT_EFFORT", 0)
    monkeypatch.setattr("stepwise.core.limits.REFINING_EFFORT", 0)
    data = classes(1, 9, 3)[0] * np.array([10**12, 1, 1])
    solution = stepwise.pca(data, samples="rows", components=3, detail="full")
    assert "?" in solution.render(format)
    assert results(solution)["eigenvalues"]["decimal"][1:] == [None, None]
    assert solution["eigenvalues"][1] is sympy.nan
    assert solution.render("csv").splitlines()[0].endswith(",nan,nan")
    with pytest.raises(stepwise.InputError, match="cannot determine"):
        stepwise.pca(data, samples="rows", figures=True, components=3).render("html")


def test_separability_of_an_axis_on_which_nothing_varies(refined):
    data, labels = classes(1, 12, 4)
    settings = {"samples": "rows", "labels": labels, "matrix": "within", "rank": "separability"}
    for last, expected in ((data[:, 0] * 2, 0), ([label == "a" for label in labels], sympy.oo)):
        table = np.column_stack([data, np.array(last, int)]).astype(int)
        assert stepwise.klt(table, **settings)["separability"][-1] == expected
