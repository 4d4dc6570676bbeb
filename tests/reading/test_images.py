import sys

import numpy as np
import pytest
from PIL import Image

from stepwise.core.errors import InputError
from stepwise.numbers import Matrix
from stepwise.reading import read_problem


def save(path, first, shape=(2, 3), dtype=np.uint8):
    path.parent.mkdir(parents=True, exist_ok=True)
    levels = first + np.arange(shape[0] * shape[1]).reshape(shape)
    Image.fromarray(levels.astype(dtype)).save(path)


@pytest.fixture
def read(tmp_path):
    for first, name in [(0, "s2/2.pgm"), (10, "s2/10.png"), (20, "s10/1.BMP")]:
        save(tmp_path / "faces" / name, first)
    return lambda **options: read_problem(
        {"method": "pca", "data": "faces", **options}, folder=tmp_path
    )


def test_a_folder_gives_pixels_labels_and_names_in_natural_order(read, tmp_path):
    (tmp_path / "faces/README").write_text("About these faces")
    (tmp_path / "faces/s2/._2.pgm").write_text("")
    problem = read()
    assert problem.data == Matrix.of(range(first, first + 6) for first in (0, 10, 20))
    assert problem.labels == ("s2", "s2", "s10")
    assert problem.sample_names == ("s2/2.pgm", "s2/10.png", "s10/1.BMP")
    assert problem.image_shape == (2, 3)
    assert "README" in str(problem.reading_notes[0])


@pytest.mark.parametrize("new", ["test", "test/a.png, test/b.png", ["test/a.png", "test/b.png"]])
def test_new_images_in_colour_and_in_16_bits(read, tmp_path, new):
    save(tmp_path / "test/b.png", 1000, dtype=np.uint16)
    Image.new("RGB", (3, 2), (7, 7, 7)).save(tmp_path / "test/a.png")
    problem = read(new=new)
    assert problem.new == Matrix.of([[7] * 6, range(1000, 1006)])
    assert problem.new_names == ("a.png", "b.png")


def test_an_image_of_another_size_is_refused_by_name(read, tmp_path):
    save(tmp_path / "tall.png", 0, shape=(3, 2))
    with pytest.raises(InputError, match=r"tall\.png: The image is 2×3 pixels.* 3×2"):
        read(new="tall.png")
    save(tmp_path / "faces/s3/1.png", 0, shape=(3, 2))
    with pytest.raises(InputError, match=r"s3/1\.png: The image is 2×3"):
        read()


def test_a_broken_image_is_refused_by_name(read, tmp_path):
    (tmp_path / "faces/s2/3.png").write_text("junk")
    with pytest.raises(InputError, match=r"s2/3\.png: The image cannot be read"):
        read()


def test_an_image_outside_the_subfolders_is_refused(read, tmp_path):
    save(tmp_path / "faces/stray.png", 0)
    with pytest.raises(InputError, match="stray"):
        read()


def test_without_pillow_the_message_says_how_to_install_it(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(InputError, match=r'pip install "\.\[images\]"'):
        read()
