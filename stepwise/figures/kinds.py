"""Each kind of figure: who draws it, what it needs, and when it comes unasked."""

from collections.abc import Callable
from typing import NamedTuple

from stepwise.core.errors import Message
from stepwise.core.method import Method, loaded
from stepwise.figures import axes, boundary, faces, mapping, scores, scree, style
from stepwise.figures.subject import Subject, floats
from stepwise.typesetting.pictures import Picture

_LEAST_TYPED_PIXELS, _WHITE = 9, 255


class Kind(NamedTuple):
    draw: Callable[[Subject], Picture]
    needs: Message
    requires: str  # the steps that it cannot be drawn without
    shows: str  # the steps whose values it gives away
    suits: Callable[[Subject], bool] = lambda subject: True
    is_usual: Callable[[Subject], bool] = lambda subject: True


def kinds_of(method: Method) -> dict[str, Kind]:
    return {kind_name(part): _TABLE.get(part) or loaded(part) for part in method.figures}


def kind_name(part: str) -> str:
    return part.rpartition(":")[2].lower()


def can_draw(name: str, subject: Subject) -> bool:
    kind = kinds_of(subject.problem.method).get(name)
    return bool(kind and subject.log.keys() >= set(kind.requires.split()) and kind.suits(subject))


def has_classes(subject: Subject) -> bool:
    return 2 <= len(subject.problem.classes) <= style.MOST_CLASSES


def _has_plane(subject: Subject) -> bool:
    has_new = subject.problem.new is None or "new_projection" in subject.log
    is_plane = subject["data"].width == 2 == len(subject["eigenvectors"])
    return has_new and is_plane and _works_the_scores(subject)


def _works_the_scores(subject: Subject) -> bool:
    return subject.problem.given.keys().isdisjoint(("projection", "new_projection"))


def _has_boundary(subject: Subject) -> bool:
    means = subject["class_means"]
    steps = (
        {"direction", "threshold"} if len(means) == 2 else {"eigenvalues", "eigenvectors", "kept"}
    )
    return means[0].height == 2 and has_classes(subject) and subject.log.keys() >= steps


def _may_be_images(subject: Subject) -> bool:
    return bool(faces.image_shape(subject.problem)) and _works_the_scores(subject)


def _looks_like_images(subject: Subject) -> bool:
    """Four measurements are no picture, and nor is a table whose columns have names."""
    problem, data = subject.problem, subject["data"]
    if problem.image_shape:
        return True
    if data.width < _LEAST_TYPED_PIXELS or problem.feature_names:
        return False
    levels = floats(data)
    return bool(((levels == levels.round()) & (levels >= 0) & (levels <= _WHITE)).all())


_IMAGES = Message("pca or klt on images, or on samples whose length is a square")

_TABLE = {
    "eigenvectors": Kind(
        mapping.eigenvectors,
        Message("eigen, pca or klt with a matrix of order 2"),
        requires="eigenvalues eigenvectors characteristic_polynomial",
        shows="eigenvalues eigenvectors",
        suits=mapping.has_order_two,
        is_usual=lambda subject: not can_draw("axes", subject),
    ),
    "axes": Kind(
        axes.principal_axes,
        Message("pca or klt on samples of two features"),
        requires="data eigenvalues eigenvectors variance_ratio kept projection",
        shows="mean eigenvalues eigenvectors variance_ratio projection",
        suits=_has_plane,
    ),
    "boundary": Kind(
        boundary.boundary,
        Message(
            "lda with two features and the means of 2 to %(most)s classes", most=style.MOST_CLASSES
        ),
        requires="class_means",
        shows="class_means eigenvalues eigenvectors direction threshold new_class",
        suits=_has_boundary,
    ),
    "scree": Kind(
        scree.scree,
        Message("pca, lda, klt or kpca with two or more eigenvalues, all of them finite"),
        requires="eigenvalues variance_ratio kept",
        shows="eigenvalues variance_ratio",
        suits=lambda subject: (
            len(subject["variance_ratio"]) > 1
            and subject.log["variance_ratio"].rule != "leading_shares"
        ),
        is_usual=lambda subject: len(subject["variance_ratio"]) > 2,
    ),
    "eigenfaces": Kind(
        faces.eigenfaces,
        _IMAGES,
        requires="data eigenvectors variance_ratio kept",
        shows="mean eigenvectors variance_ratio",
        suits=_may_be_images,
        is_usual=_looks_like_images,
    ),
    "scores": Kind(
        scores.score_plot,
        Message("samples to project, or a kernel matrix"),
        requires="projection",
        shows="variance_ratio projection threshold new_projection",
        is_usual=lambda subject: not (can_draw("axes", subject) or can_draw("boundary", subject)),
    ),
    "reconstructions": Kind(
        faces.reconstructions,
        _IMAGES,
        requires="data eigenvectors kept projection",
        shows="projection reconstruction",
        suits=_may_be_images,
        is_usual=_looks_like_images,
    ),
}
