"""What a matrix does to the unit circle, and an image at rising ranks."""

import numpy

from stepwise.core.errors import Message
from stepwise.figures import faces, mapping
from stepwise.figures.kinds import Kind
from stepwise.figures.subject import Floats, Subject, floats
from stepwise.rules.components import positive_count
from stepwise.typesetting.pictures import Picture
from stepwise.typesetting.pictures.layout import beside, stacked

_ACROSS, _SIDE, _GAP = 3, 130, 8
_LEAST_TYPED_SIDE = 8


def _ellipse(subject: Subject) -> Picture:
    matrix = floats(subject["matrix"])
    right, left = (_columns(subject, key, 2) for key in ("right_vectors", "left_vectors"))
    is_in_plane = len(matrix) > 2  # the image lies in the plane of u₁ and u₂, and is drawn there
    view = left.T if is_in_plane else numpy.eye(2)
    names = ("$@ul_1$", "$@ul_2$") if is_in_plane else ("$x_1$", "$x_2$")
    labels = ("$@vr_{0}$", "$@sigma_{0} @ul_{0}$")
    planes = mapping.circle_and_image(
        subject, view @ matrix, "@A", (list(right.T), list((view @ left).T)), labels, names
    )
    values = {"is_shared": planes.is_shared, "is_in_plane": is_in_plane}
    return subject.picture(planes.panel, "ellipse", **values)


def _columns(subject: Subject, key: str, count: int) -> Floats:
    return numpy.hstack([floats(vector) for vector in subject[key][:count]])


def _ranks(subject: Subject) -> Picture:
    pixels = floats(subject["matrix"])
    rank = positive_count(subject["singular_values"])
    counts = faces.rising_counts(min(subject.problem["components"] or -(-rank // 4), rank))
    # The picture is the same in any basis, and so needs none of the solution's vectors.
    left, values, right = numpy.linalg.svd(pixels, full_matrices=False)
    images = {f"$k = {k}$": left[:, :k] * values[:k] @ right[:k] for k in counts}
    images[subject.prose("$@A$")] = pixels
    levels = pixels.min(), pixels.max()
    tiles = [faces.image_tile(image, levels, text, _SIDE) for text, image in images.items()]
    rows = [beside(tiles[at : at + _ACROSS], _GAP) for at in range(0, len(tiles), _ACROSS)]
    return subject.picture(stacked(rows, _GAP, centered=False), "ranks", counts=counts)


def _maps_a_plane(subject: Subject) -> bool:
    has_vectors = all(len(subject[side]) > 1 for side in ("right_vectors", "left_vectors"))
    return subject["matrix"].width == 2 and has_vectors and len(subject["singular_values"]) > 1


ELLIPSE = Kind(
    _ellipse,
    Message("svd of a matrix with two columns"),
    requires="matrix singular_values right_vectors left_vectors",
    shows="singular_values eigenvectors right_vectors left_vectors",
    suits=_maps_a_plane,
)
RANKS = Kind(
    _ranks,
    Message("svd of an image, or of a matrix that is not zero"),
    requires="matrix singular_values",
    shows="singular_values decomposition approximation",
    suits=lambda subject: bool(subject["singular_values"][0]),
    is_usual=lambda subject: min(subject["matrix"].shape) >= _LEAST_TYPED_SIDE,
)
