"""The files that the benchmark runs on. The data sets come from scikit-learn."""

import random
from pathlib import Path

import numpy
from PIL import Image
from sklearn import datasets


def random_matrix(features: int, samples: int, generator: random.Random) -> list[list[int]]:
    return [[generator.randint(-9, 9) for _ in range(samples)] for _ in range(features)]


def with_five_roots(generator: random.Random) -> str:
    rows = [list(map(str, row)) for row in random_matrix(5, 4, generator)]
    for row, prime in zip(rows, (2, 3, 5, 7, 11), strict=True):
        row[generator.randrange(4)] = f"sqrt({prime})"
    return "[" + "; ".join(map(", ".join, rows)) + "]"


def random_table(features: int, samples: int, folder: Path, generator: random.Random) -> Path:
    """Decimals of two places, in three classes."""
    rows = [[*(f"x{j}" for j in range(features)), "class"]]
    for i in range(samples):
        rows.append(
            [*(f"{generator.gauss(i % 3 * j, 2):.2f}" for j in range(features)), "abc"[i % 3]]
        )
    path = folder / f"{features}x{samples}.csv"
    path.write_text("".join(",".join(row) + "\n" for row in rows))
    return path


def data_set(name: str, folder: Path) -> Path:
    path = folder / f"{name}.csv"
    getattr(datasets, f"load_{name}")(as_frame=True).frame.to_csv(path, index=False)
    return path


def faces(folder: Path, seed: int) -> tuple[Path, Path]:
    """Ten noisy images of each of forty smooth patterns, 92 by 112, and one more to recognize."""
    generator = numpy.random.default_rng(seed)
    for person in range(40):
        coarse = Image.fromarray(generator.integers(40, 216, (14, 12), dtype=numpy.uint8))
        pattern = numpy.asarray(coarse.resize((92, 112)))
        (folder / "faces" / f"s{person}").mkdir(parents=True)
        for name in [*(f"faces/s{person}/{shot}.png" for shot in range(10)), "unknown.png"]:
            noisy = pattern + generator.normal(0, 15, pattern.shape)
            Image.fromarray(noisy.clip(0, 255).astype(numpy.uint8)).save(folder / name)
    return folder / "faces", folder / "unknown.png"
