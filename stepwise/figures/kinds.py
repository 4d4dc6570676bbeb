"""Each kind of figure: who draws it, what it needs, and when it comes unasked."""

from collections.abc import Callable
from typing import NamedTuple

from stepwise.core.errors import Message
from stepwise.figures import axes, boundary, comparison, faces, mapping, scores, scree, style
from stepwise.figures.subject import Subject, floats
from stepwise.typesetting.pictures import Picture

_LEAST_TYPED_PIXELS, _WHITE = 9, 255


class Kind(NamedTuple):
    draw: Callable[[Subject], Picture]
    needs: Message
    suits: Callable[[Subject], bool]
    is_usual: Callable[[Subject], bool] = lambda subject: True


def _features(subject: Subject, *methods: str) -> int:
    """How many features the samples have, or 0 without samples or under another method."""
    problem = subject.problem
    return problem.data.width if problem.data is not None and problem.method in methods else 0


def _has_classes(subject: Subject) -> bool:
    return 2 <= len(subject.problem.classes) <= style.MOST_CLASSES


def _has_plane(subject: Subject) -> bool:
    return _features(subject, "pca", "klt") == 2


def _has_boundary(subject: Subject) -> bool:
    has_means = subject.problem.method == "lda" and "class_means" in subject.log
    return has_means and subject["class_means"][0].height == 2 and _has_classes(subject)


def _may_be_images(subject: Subject) -> bool:
    return bool(_features(subject, "pca", "klt") and faces.image_shape(subject.problem))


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

TABLE = {
    "eigenvectors": Kind(
        mapping.eigenvectors,
        Message("eigen, pca or klt with a matrix of order 2"),
        lambda subject: mapping.matrix_key(subject) is not None,
        lambda subject: not _has_plane(subject),
    ),
    "axes": Kind(axes.principal_axes, Message("pca or klt on samples of two features"), _has_plane),
    "boundary": Kind(
        boundary.boundary,
        Message(
            "lda with two features and the means of 2 to %(most)s classes", most=style.MOST_CLASSES
        ),
        _has_boundary,
    ),
    "scree": Kind(
        scree.scree,
        Message("pca, lda, klt or kpca with two or more eigenvalues, all of them finite"),
        lambda subject: "variance_ratio" in subject.log and len(subject["variance_ratio"]) > 1,
        lambda subject: (
            len(subject["variance_ratio"]) > 2
            and (subject.problem.method != "lda" or len(subject.problem.classes) > 2)
        ),
    ),
    "eigenfaces": Kind(faces.eigenfaces, _IMAGES, _may_be_images, _looks_like_images),
    "scores": Kind(
        scores.score_plot,
        Message("samples to project, or a kernel matrix"),
        lambda subject: "projection" in subject.log,
        lambda subject: not _has_plane(subject) and not _has_boundary(subject),
    ),
    "reconstructions": Kind(faces.reconstructions, _IMAGES, _may_be_images, _looks_like_images),
    "comparison": Kind(
        comparison.comparison,
        Message(
            "pca or lda on samples of two or more features, in 2 to %(most)s classes",
            most=style.MOST_CLASSES,
        ),
        lambda subject: _features(subject, "pca", "lda") > 1 and _has_classes(subject),
        lambda subject: subject.problem.method == "lda",
    ),
}
