"""The problems that come out, held against NumPy."""

from fractions import Fraction
from itertools import islice

import numpy
import pytest
import sympy

import stepwise
from stepwise.classroom.generating.search import variants
from stepwise.classroom.generating.settings import read_request


def found(method, count, **settings):
    return list(islice(variants(read_request(method, settings)), count))


def samples_of(variant):
    rows = variant.settings["data"].strip("[]").split(";")
    matrix = numpy.array([row.split() for row in rows], dtype=int)
    return matrix.T if variant.settings.get("samples") == "columns" else matrix


def scatter(samples):
    centered = samples - samples.mean(axis=0)
    return centered.T @ centered


def classes_of(variant):
    samples, labels = samples_of(variant), numpy.array(variant.settings["labels"])
    return [samples[labels == label] for label in sorted(set(labels))]


def matrix_of(variant):
    """The matrix of the eigenproblem, from the problem file alone."""
    settings, x = variant.settings, samples_of(variant)
    if settings["method"] == "eigen":
        return x
    if settings["method"] == "kpca":
        centering = numpy.eye(len(x)) - settings.get("center_kernel", True) / len(x)
        return centering @ (x @ x.T + 1) ** 2 @ centering
    if settings["method"] == "lda":
        classes = classes_of(variant)
        offsets = [(len(each), each.mean(axis=0) - x.mean(axis=0)) for each in classes]
        if len(classes) == 2:
            offsets = [(1, offsets[0][1] - offsets[1][1])]
        between = sum(weight * numpy.outer(offset, offset) for weight, offset in offsets)
        return numpy.linalg.solve(sum(map(scatter, classes)), between)
    if settings.get("standardize"):
        return numpy.corrcoef(x.T)
    if settings.get("matrix") == "autocorrelation":
        return x.T @ x / len(x)
    if settings.get("matrix") == "within":
        return sum(map(scatter, classes_of(variant))) / len(x)
    return scatter(x) / (len(x) - (settings.get("divisor") == "n-1"))


def spectrum(variant):
    values, vectors = numpy.linalg.eig(matrix_of(variant))
    order = numpy.argsort(-values.real)
    return values.real[order], vectors.real.T[order]


def as_fraction(value):
    """The fraction with a denominator up to 200 that it is, if any."""
    fraction = Fraction(value).limit_denominator(200)
    return fraction if abs(fraction - value) < 1e-9 else None


def first_axis(variant):
    axis = spectrum(variant)[1][0]
    return tuple(numpy.round(axis * numpy.sign(axis[numpy.abs(axis) > 1e-9][-1]), 6))


@pytest.mark.parametrize(
    ("method", "features", "size"), [("pca", 2, 5), ("pca", 3, 6), ("lda", 2, 6)]
)
def test_two_hundred_distinct_tidy_variants_worth_doing(method, features, size):
    answers, axes = set(), []
    for variant in found(method, 200, seed=31, features=features, size=size):
        x, matrix = samples_of(variant), matrix_of(variant)
        assert x.shape == (size, features)
        assert numpy.abs(x).max() <= 9
        values = list(map(as_fraction, spectrum(variant)[0]))
        assert all(value is not None and value.numerator <= 200 for value in values)
        assert values == variant.solution["eigenvalues"]
        assert len(set(values)) == features
        assert x.mean(axis=0).any()
        assert len(set(map(tuple, x))) == size
        assert not numpy.allclose(matrix, numpy.diag(numpy.diag(matrix)))
        # A shift or another order of the samples would leave these the same.
        answers.add((*values, *numpy.round(matrix, 6).flat))
        axes.append(first_axis(variant))
    assert len(answers) == 200
    assert len(set(axes)) >= 10
    assert max(map(axes.count, axes)) <= 50


KINDS = [
    ("pca", {"features": 4}),
    ("pca", {"route": "gram"}),
    ("pca", {"standardize": True}),
    ("pca", {"divisor": "n-1", "samples": "rows"}),
    ("pca", {"numbers": "integer"}),
    ("pca", {"numbers": "radical"}),
    ("klt", {}),
    ("klt", {"matrix": "autocorrelation"}),
    ("klt", {"matrix": "within", "rank": "separability"}),
    ("lda", {"classes": 3}),
    ("kpca", {}),
    ("eigen", {}),
    ("eigen", {"size": 3}),
]


@pytest.mark.parametrize(("method", "settings"), KINDS, ids=str)
def test_fifty_of_every_other_kind(method, settings):
    chosen = found(method, 50, seed=5, **settings)
    assert len({variant.settings["data"] for variant in chosen}) == 50
    for variant in chosen:
        ours = variant.solution.to_numpy("eigenvalues")
        values = spectrum(variant)[0]
        assert numpy.allclose(values[: len(ours)], ours)
        fractions = list(map(as_fraction, values))
        assert (None in fractions) == (settings.get("numbers") == "radical")
        if settings.get("numbers") == "integer":
            assert {fraction.denominator for fraction in fractions} == {1}


@pytest.mark.parametrize("method", ["pca", "klt", "eigen"])
def test_a_repeated_or_a_zero_eigenvalue_on_request(method):
    for variant in found(method, 10, case="repeated"):
        assert numpy.isclose(numpy.diff(spectrum(variant)[0]), 0).any()
    for variant in found(method, 10, case="zero"):
        assert numpy.linalg.matrix_rank(matrix_of(variant)) == 2


def test_an_uncentered_kernel():
    for variant in found("kpca", 10, center_kernel=False):
        assert list(map(as_fraction, spectrum(variant)[0])) == variant.solution["eigenvalues"]


def test_a_singular_within_scatter_on_request():
    for variant in found("lda", 20, case="singular"):
        assert numpy.linalg.matrix_rank(sum(map(scatter, classes_of(variant))), tol=1e-9) == 1


def test_pca_and_lda_disagree_on_request():
    for variant in found("lda", 20, case="disagree"):
        widest = numpy.linalg.eigh(scatter(samples_of(variant)))[1][:, -1]
        assert abs(widest @ first_axis(variant)) < 0.5


def test_common_mistakes_cost_marks():
    for variant in found("pca", 10):
        x, (_, axes) = samples_of(variant), spectrum(variant)
        slips = {
            "divisor": f"C = {numpy.cov(x.T).round(6).tolist()}",
            "not-centered": f"C = {(x.T @ x / len(x)).round(6).tolist()}",
            "not-normalized": f"e1 = {(axes[0] / axes[0][-1]).round(6).tolist()}",
        }
        for mistake, work in slips.items():
            [finding] = stepwise.check(variant.solution, work).findings
            assert mistake in finding.mistakes


def test_the_limits_hold_at_every_step():
    bounds = {"max_entry": 6, "max_numerator": 60, "max_denominator": 10, "max_radicand": 10}
    for variant in found("pca", 15, **bounds):
        assert numpy.abs(samples_of(variant)).max() <= 6
        for key in ("mean", "centered", "covariance", "characteristic_polynomial"):
            assert all(abs(x.p) <= 60 and x.q <= 10 for x in sympy.flatten(variant.solution[key]))
        for x in sympy.flatten(variant.solution["eigenvectors"]):
            assert all(root.base <= 10 for root in x.atoms(sympy.Pow))


def test_how_a_set_is_shown_does_not_change_its_problems():
    def problems(**settings):
        return [(v.settings["data"], v.settings["weights"]) for v in found("pca", 8, **settings)]

    assert problems() == problems(detail="full", lang="zh-Hans", compare=True, title="Week 5")
    assert problems() != problems(seed=2)


@pytest.mark.parametrize(
    ("method", "settings", "reason"),
    [
        ("lda", {"numbers": "radical"}, "so it is rational.*raise classes"),
        ("kpca", {"kernel": "rbf"}, "never tidy"),
        ("pca", {"case": "singular"}, "only to lda"),
        ("lda", {"case": "zero", "classes": 2}, "always give a zero"),
        ("pca", {"case": "zero", "route": "gram"}, "always give a zero"),
        ("pca", {"standardize": True, "numbers": "integer"}, "cannot both"),
        ("pca", {"data": "[1 2; 3 4]"}, "generate makes the data"),
        ("lda", {"labels": "1,1,2,2"}, "generate makes the data"),
        ("pca", {"classes": 2}, "classes applies only"),
        ("pca", {"within": "pooled"}, "does not apply to pca"),
        ("pca", {"size": 1000}, "from 2 to 16"),
        ("pca", {"features": 5, "size": 8}, "at most 4"),
        ("lda", {"size": 3}, "at least 4 samples"),
        ("eigen", {"size": 2, "features": 3}, "both mean the order"),
        ("pca", {"components": 3}, "at most 2"),
        ("pca", {"featurs": 3}, "features"),
    ],
)
def test_what_can_never_work_is_refused_before_any_search(method, settings, reason):
    with pytest.raises(stepwise.InputError, match=reason):
        read_request(method, settings)


def test_a_search_that_runs_out_names_the_limit():
    with pytest.raises(stepwise.InputError, match="Raise max_entry above 1"):
        found("eigen", 50, max_entry=1)


def test_options_that_the_solver_refuses_are_not_blamed_on_the_search():
    with pytest.raises(stepwise.InputError, match="another symbol"):
        found("pca", 1, symbols={"covariance": "X"})
