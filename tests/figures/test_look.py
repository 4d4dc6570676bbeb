"""Every figure is legible, and draws in each format."""

import io
import subprocess
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import numpy
import pytest
from figures.gallery import AWKWARD, FIVE, GALLERY, blobs, drawn, solved
from figures.reading import labels
from PIL import Image
from tex import compile_latex

from stepwise import InputError, figures
from stepwise.figures import style
from stepwise.typesetting.formats.typst_compiler import to_png
from stepwise.typesetting.pictures import TIKZ_PREAMBLE, to_svg, to_tikz
from stepwise.typesetting.pictures.geometry import Box
from stepwise.typesetting.pictures.lettering import extent, plain
from stepwise.typesetting.pictures.scene import Label, Marks, Path


def usual(solution):
    kinds = figures.suitable(solution.problem, solution.steps)
    return {kind: drawn(kind, solution) for kind in kinds}


@cache
def pictures_of(name):
    return usual(GALLERY[name]())


def assert_legible(picture):
    page = Box(0, 0, *picture.size).grown(0.01)
    for label in labels(picture):
        assert all(map(page.holds, extent(label).corners)), plain(label.text)
    for first, second in combinations(labels(picture), 2):
        assert not extent(first).meets(extent(second)), (plain(first.text), plain(second.text))
    for shape in picture.shapes:
        if isinstance(shape, Marks | Path):
            assert all(map(page.holds, shape.points))


@pytest.mark.parametrize("name", GALLERY)
def test_gallery_is_legible(name):
    assert pictures_of(name)
    for picture in pictures_of(name).values():
        assert_legible(picture)
        assert ElementTree.fromstring(to_svg(picture, "en")).get("aria-label") == picture.alt
        assert "@" not in picture.caption


@pytest.mark.parametrize("seed", range(40))
def test_random_data_is_legible(seed):
    random = numpy.random.default_rng(seed)
    features = int(random.choice([2, 2, 3]))
    data, classes = blobs(random.integers(2, 5), random.integers(2, 6), seed, features)
    powers = random.integers(-9, 12) + random.choice([0, 0, 1, 4], features)
    shifts = random.choice([0, 0, -731, 98765, 123456789012], features)
    rows = [
        [f"{x + s:.2f}e{p}" for x, s, p in zip(row, shifts, powers, strict=True)] for row in data
    ]
    method = ("pca", "lda", "klt", "lda", "kpca")[seed % 5]
    solution = solved(method, rows[1:] + rows[:1], labels=classes, new=rows[:2])
    for picture in usual(solution).values():
        assert_legible(picture)


def test_forty_classes_differ_without_color():
    markers = [style.class_marker(index, 2) for index in range(style.MOST_CLASSES)]
    looks = {(m.corners, m.fill == m.pen.color, m.pip is None) for m in markers}
    assert len(looks) == 40


def test_user_text_stays_text():
    picture = pictures_of("awkward names")["boundary"]
    svg = ElementTree.fromstring(to_svg(picture, "en"))
    texts = ["".join(text.itertext()) for text in svg.findall("{*}text")]
    assert texts.count(AWKWARD) == 2
    assert r"\input" not in to_tikz(picture)


def test_the_course_symbols_are_used():
    picture = drawn("axes", solved("pca", FIVE, symbols={"eigenvectors": "u"}))
    assert "u₁" in picture.alt
    assert "$u_1$" in [label.text for label in labels(picture)]


def test_every_kind_compiles_in_a_narrow_column(tmp_path):
    names = ("textbook", "awkward names", "digits", "symmetric", "stretching", "image", "conic")
    pictures = {kind: each for name in names for kind, each in pictures_of(name).items()}
    assert set(pictures) == set(figures.all_kinds())
    body = "\n\n".join(r"\noindent" + to_tikz(picture) for picture in pictures.values())
    source = rf"\documentclass[twocolumn]{{article}}{TIKZ_PREAMBLE}\begin{{document}}"
    assert compile_latex(f"{source}\n{body}\n\\end{{document}}", tmp_path).exists()


@pytest.mark.parametrize(("name", "kind"), [("iris", "scores"), ("digits", "eigenfaces")])
def test_tikz_and_svg_draw_the_same(name, kind, tmp_path):
    picture = pictures_of(name)[kind]
    picture = picture._replace(shapes=[s for s in picture.shapes if not isinstance(s, Label)])
    page = "papersize={{{}bp,{}bp}},margin=0pt".format(*picture.size)
    source = rf"\documentclass{{article}}\usepackage[{page}]{{geometry}}{TIKZ_PREAMBLE}"
    body = rf"\begin{{document}}\shipout\vbox{{\kern-1in\hbox{{\kern-1in{to_tikz(picture)}}}}}"
    pdf = compile_latex(source + body + r"\end{document}", tmp_path)
    from_tex = subprocess.run(["pdftoppm", "-png", pdf], capture_output=True, check=True).stdout
    first, second = (
        numpy.ravel(Image.open(io.BytesIO(png)).convert("L").resize((80, 50), Image.BOX))
        for png in (from_tex, to_png(to_svg(picture, "en")))
    )
    assert numpy.corrcoef(first, second)[0, 1] > 0.9


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("textbook", ["axes"]),
        ("two classes", ["boundary", "comparison"]),
        ("iris", ["scree", "scores", "comparison"]),
        ("digits", ["scree", "eigenfaces", "scores", "reconstructions"]),
    ],
)
def test_usual_kinds(name, kinds):
    assert list(pictures_of(name)) == kinds


def test_four_measurements_are_not_taken_for_an_image():
    assert "eigenfaces" not in usual(solved("pca", [[1, 2, 3, 4], [2, 1, 0, 3], [5, 5, 1, 0]]))


@pytest.mark.parametrize(
    ("kind", "method", "data", "message"),
    [
        ("pie", "pca", FIVE, 'no figure "pie". Choose from: eigenvectors, axes'),
        ("boundary", "pca", FIVE, "needs lda .* choose from: eigenvectors, axes, scree, scores"),
        ("scree", "eigen", numpy.eye(3), "No figure suits"),
        ("axes", "pca", [["1e350", 0], [0, 1], [1, 1]], "Rescale the data"),
        ("axes", "pca", [["1e350", 0], ["1e350", 1], ["1e350", 3]], "Rescale the data"),
    ],
)
def test_refusals(kind, method, data, message):
    solution = solved(method, data)
    with pytest.raises(InputError, match=message):
        drawn(kind, solution)
