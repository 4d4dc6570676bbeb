"""What a reader measures in a figure agrees with scikit-learn, NumPy or the classifier."""

import base64
import io
import re

import numpy
import pytest
from figures.gallery import FIVE, GALLERY, HALVES, TWO_CLASSES, blobs, drawn, solved
from figures.reading import Ruler, labels, marks, paths
from numpy.testing import assert_allclose
from PIL import Image
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from stepwise.figures import style
from stepwise.typesetting.pictures import to_svg
from stepwise.typesetting.pictures.lettering import plain
from stepwise.typesetting.pictures.scene import Path, tint

SAMPLE = style.class_marker(0, 2.8)


def sine(first, second):
    return numpy.linalg.det([first / numpy.hypot(*first), second / numpy.hypot(*second)])


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_axes_and_projections_are_those_of_scikit_learn(seed, standardize):
    data = blobs(1, 12, seed)[0] * [1, 3] + 5
    picture = drawn("axes", solved("pca", data.round(2), standardize=standardize))
    read, points = Ruler(picture), scale(data) if standardize else data
    theirs = PCA(1).fit(points)

    assert read.slopes[0] == pytest.approx(-read.slopes[1])
    assert_allclose(read(marks(picture, SAMPLE)[:12]), points, atol=1e-6)
    assert_allclose(read(marks(picture, style.MEAN)[0]), points.mean(axis=0), atol=1e-6)
    feet = theirs.inverse_transform(theirs.transform(points))
    assert_allclose(read(marks(picture, style.FOOT)[:12]), feet, atol=1e-6)
    start, end = read(paths(picture, style.AXIS)[0].points)
    assert sine(end - start, theirs.components_[0]) == pytest.approx(0, abs=1e-6)


def test_axes_of_uncentered_samples_pass_through_the_origin():
    picture = drawn("axes", GALLERY["autocorrelation"]())
    for end in Ruler(picture)(paths(picture, style.AXIS)[0].points):
        assert sine(end, numpy.linalg.svd(TWO_CLASSES)[2][0]) == pytest.approx(0, abs=1e-6)


SINGULAR = [[0, 0], [0, 2], [0, 4], [0, 6], [3, 1], [3, 3]], [1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("data", "classes", "options"),
    [
        (TWO_CLASSES, HALVES, {}),
        (TWO_CLASSES[2:], HALVES[2:], {"threshold": "weighted", "project": "centered"}),
        (SINGULAR[0][2:], [1, 1, 2, 2], {}),
        (*SINGULAR, {}),
        (*blobs(4, 5), {"ridge": 30}),
        (*blobs(5, 5, 1), {"components": 1}),
    ],
)
def test_each_region_holds_the_points_that_the_classifier_gives_it(data, classes, options):
    picture = drawn("boundary", solved("lda", data, labels=classes, **options))
    read = Ruler(picture)
    regions = [
        read(shape.points)
        for shape in picture.shapes
        if isinstance(shape, Path)
        and shape.fill
        and min(shape.fill) > 200
        and max(shape.fill) - min(shape.fill)
    ]
    assert len(regions) == len(set(classes))
    # Just inside each corner is where a misplaced border would show.
    probes = [(0.995 * c + 0.005 * r.mean(axis=0)).round(6) for r in regions for c in r]
    expected = [str(number) for number, region in enumerate(regions, 1) for _ in region]
    again = solved("lda", data, labels=classes, new=numpy.array(probes), **options)
    assert again["new_class"] == expected


def test_boundary_is_at_right_angles_to_the_direction_on_the_page():
    solution = GALLERY["two classes"]()
    picture = drawn("boundary", solution)
    cut, line, arrow = (
        numpy.subtract(*paths(picture, pen)[0].points[::-1])
        for pen in (style.BOUNDARY, style.AXIS, style.ARROW)
    )
    direction = solution.to_numpy("direction") * [1, -1]
    assert cut @ line == pytest.approx(0, abs=1e-6)
    assert_allclose(arrow / numpy.hypot(*arrow), direction / numpy.hypot(*direction))


def test_boundary_among_scores_is_where_the_threshold_is():
    data, classes = blobs(2, 8, features=3)
    solution = solved("lda", data[3:], labels=classes[3:], threshold="weighted")
    picture, direction = drawn("scores", solution), solution.to_numpy("direction")
    cut = Ruler(picture)(paths(picture, style.BOUNDARY)[0].points)[0, 0]
    on_boundary = cut * solution.to_numpy("eigenvectors")[0]
    assert on_boundary @ direction == pytest.approx(float(solution["threshold"]))


def test_scores_and_shares_are_those_of_scikit_learn():
    data = blobs(1, 15, features=5)[0]
    solution, theirs = solved("pca", data, components=2), PCA().fit(data)
    picture = drawn("scores", solution)
    scores = Ruler(picture)(marks(picture, SAMPLE)[:15])
    assert_allclose(abs(scores), abs(theirs.transform(data)[:, :2]), atol=1e-6)

    picture = drawn("scree", solution)
    bars = [s for s in picture.shapes if isinstance(s, Path) and s.fill and s.pen]
    heights = [Ruler(picture)(bar.points)[:, 1].max() for bar in bars]
    assert_allclose(heights, 100 * theirs.explained_variance_ratio_, atol=1e-6)
    assert [bar.fill == tint(style.BLUE, 0.7) for bar in bars] == [True] * 2 + [False] * 3


def test_comparison_states_the_share_between_the_classes():
    scores = PCA(1).fit_transform(TWO_CLASSES)[:, 0]
    share = numpy.corrcoef(scores, HALVES)[0, 1] ** 2
    for method in ("pca", "lda"):
        picture = drawn("comparison", solved(method, TWO_CLASSES, labels=HALVES))
        assert f"{share:.2%} for PCA" in picture.alt


def test_reconstructions_are_those_of_scikit_learn():
    data = numpy.random.default_rng(0).integers(0, 256, (12, 16))
    data[0, :2] = 0, 255
    svg = to_svg(drawn("reconstructions", solved("pca", data, components=2)), "en")
    files = (io.BytesIO(base64.b64decode(text)) for text in re.findall('base64,([^"]*)', svg))
    original, _, rebuilt, *_ = (Image.open(f).resize((4, 4), Image.NEAREST) for f in files)
    theirs = PCA(2).fit(data)
    expected = theirs.inverse_transform(theirs.transform(data))[0].clip(0, 255)
    assert_allclose(numpy.ravel(original), data[0])
    assert_allclose(numpy.ravel(rebuilt), expected, atol=0.51)


def test_a_negative_eigenvalue_turns_its_arrow_round():
    picture = drawn("eigenvectors", solved("eigen", [[1, 2], [2, 1]]))
    arrows = [numpy.subtract(*path.points) for path in paths(picture, style.ARROW)]
    assert [numpy.sign(arrows[i] @ arrows[i + 2]) for i in range(2)] == [1, -1]


def test_ticks_far_from_the_origin_say_what_they_leave_out():
    picture = drawn("axes", GALLERY["far"]())
    assert {"x₁ - 10²⁰", "x₂ + 123000"} <= {plain(label.text) for label in labels(picture)}
    read = Ruler(picture)(marks(picture, SAMPLE)[:5])
    assert_allclose(read, numpy.subtract(FIVE, [0, 456]), atol=1e-6)


def test_coincident_samples_are_ringed_and_named_together():
    picture = drawn("axes", GALLERY["collinear"]())
    assert_allclose(Ruler(picture)(marks(picture, style.ring(2.8))), [[2, 4]])
    assert "2, 3" in [plain(label.text) for label in labels(picture)]


def test_thinning_is_stated_and_keeps_an_outlier():
    data = numpy.vstack([blobs(1, 3000)[0], [[40, 40]]])
    picture = drawn("axes", solved("pca", data))
    points = Ruler(picture)(marks(picture, style.class_marker(0, 1.6)))
    assert len(points) == 2000
    assert_allclose(points[-1], [40, 40])
    assert "Of the 3001 samples, 2000 are drawn" in picture.alt
