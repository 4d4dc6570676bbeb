"""Images as samples: each is one row of grey levels, read line by line."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from stepwise.core.errors import InputError, Message
from stepwise.core.places import listing, located
from stepwise.numbers import Matrix
from stepwise.reading.cells import check_cell_count, too_many_cells
from stepwise.reading.files import visible_files
from stepwise.reading.tables.labels import with_bars
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.samples import Samples

_ENDINGS = {
    ".png",
    ".jpg",
    ".jpeg",
    ".pgm",
    ".ppm",
    ".pbm",
    ".bmp",
    ".gif",
    ".tif",
    ".tiff",
    ".webp",
}


def holds_images(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in _ENDINGS


def samples_of_images(folder: Path, options: TableOptions) -> Samples:
    """Read the images under `folder` as samples, labelled with their subfolders' names."""
    if options.label_column is not None or options.columns is not None:
        raise InputError("Images have no columns to choose. Take out label_column and columns.")
    options.refuse_unused("header", "skip_rows", "keep_rows", "sheet")
    images, others = _contents(folder)
    data, shape = _pixels(images)
    loose = [name for name in images if "/" not in name]
    labels = with_bars(options.labels, (), len(images))
    if labels is None and not loose:
        labels = tuple(name.partition("/")[0] for name in images)
    elif labels is None and len(loose) < len(images):
        raise InputError(
            'The image "%(name)s" is in no person\'s subfolder. Move it into one, or out of the '
            "folder.",
            name=loose[0],
        )
    note = Message(
        "These files are not images, and are left out: %(names)s.", names=listing(others)
    )
    return Samples(
        data,
        options.samples or "columns",
        labels,
        sample_names=tuple(images),
        image_shape=shape,
        reading_notes=(note,) if others else (),
    )


def matrix_of_image(path: Path, options: TableOptions) -> Matrix:
    """Read one image as the matrix of its grey levels."""
    import numpy

    if path.is_dir():
        raise InputError("%(path)s is a folder. Name one image in it.", path=path)
    options.refuse_unused("header", "skip_rows", "keep_rows", "sheet")
    with located(path.name):
        return Matrix.of_array(numpy.asarray(_grey_image(path, 1), dtype=numpy.int64))


def new_images(
    paths: Sequence[Path], shape: tuple[int, int] | None
) -> tuple[Matrix, tuple[str, ...]]:
    """Return the pixels and names of the images at `paths`, which must have the data's `shape`."""
    found = [item for path in paths for item in _contents(path)[0].items()]
    distinct = len(dict(found)) == len(found)
    images = dict(found) if distinct else {path.as_posix(): path for _, path in found}
    return _pixels(images, shape)[0], tuple(images)


def _contents(path: Path) -> tuple[dict[str, Path], list[str]]:
    """Return the images at `path` by name, in natural order, and the other files' names."""
    if not path.is_dir():
        return {path.name: path}, []
    visible = visible_files(path)
    images = {name.as_posix(): path / name for name in visible if name.suffix.lower() in _ENDINGS}
    if not images:
        raise InputError(
            'The folder "%(name)s" holds no images. Give a file, or a folder with a subfolder of '
            "images for each person.",
            name=path,
        )
    return images, [name.as_posix() for name in visible if name.as_posix() not in images]


def _pixels(
    images: dict[str, Path], shape: tuple[int, int] | None = None
) -> tuple[Matrix, tuple[int, int]]:
    import numpy

    rows = []
    for name, path in images.items():
        with located(name):
            levels = numpy.asarray(_grey_image(path, len(images)))
            height, width = shape = shape or (levels.shape[0], levels.shape[1])
            if levels.shape != shape:
                raise InputError(
                    "The image is %(width)s×%(height)s pixels, but those before it are "
                    "%(usual_width)s×%(usual_height)s. Bring all images to one size.",
                    width=levels.shape[1],
                    height=levels.shape[0],
                    usual_width=width,
                    usual_height=height,
                )
        rows.append(levels.ravel())
    return Matrix.of_array(numpy.array(rows, dtype=numpy.int64)), (height, width)


def _grey_image(path: Path, count: int) -> Any:
    """Load the image in grey, unless `count` images of its size would exceed the limit."""
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise InputError(
            'Reading images needs Pillow. In the Stepwise folder, run: pip install ".[images]"'
        ) from None
    try:
        with warnings.catch_warnings():  # our own limit, checked next, is far below Pillow's
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(path)
        with image:
            check_cell_count(count * image.width * image.height)
            upright = ImageOps.exif_transpose(image)
            # Converting 16-bit levels to 8 bits would clip them.
            return upright if upright.mode.startswith("I") else upright.convert("L")
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_many_cells() from None
    except (OSError, ValueError, SyntaxError):
        raise InputError("The image cannot be read. Save it again, as PNG.") from None
