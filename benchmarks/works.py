"""A class's hand calculations, no two alike: signs, rounding, omitted steps and slips vary."""

import json
import random
import shutil
from pathlib import Path

import inputs
import numpy

import stepwise

ROOT = Path(__file__).parents[1]
WRITE_UPS = ROOT / "tests" / "checking" / "write_ups"

TURNING = ("eigenvectors", "projection")
NAMES = {
    "mean": "mean",
    "centered": "Xc",
    "covariance": "C",
    "class_means": "m",
    "class_scatter": "S",
    "within_scatter": "Sw",
    "within_inverse": "Sw^-1",
    "between_scatter": "Sb",
    "fisher_matrix": "Sw^-1 Sb",
    "eigenvalues": "λ",
    "eigenvectors": "e",
    "projection": "y",
    "direction": "w",
}
LISTS = ("class_means", "class_scatter", "eigenvalues", *TURNING)


def problems(generator: random.Random) -> dict[str, dict[str, object]]:
    def problem(method: str, features: int, samples: int) -> dict[str, object]:
        data = inputs.random_matrix(features, samples, generator)
        return {"method": method, "data": data, "samples": "columns", "components": 1}

    return {
        "PCA": problem("pca", 2, 5),
        "LDA": problem("lda", 2, 6) | {"labels": [1, 1, 1, 2, 2, 2]},
        "3×6 PCA": problem("pca", 3, 6),
    }


def write_class(
    folder: Path, settings: dict[str, object], count: int, generator: random.Random
) -> tuple[Path, Path]:
    """The problem file, and the folder of works. About half of the works have an error."""
    (folder / "works").mkdir(parents=True)
    lines = (f"{name} = {json.dumps(value)}\n" for name, value in settings.items())
    (folder / "problem.toml").write_text("".join(lines))
    other = {"divisor": "n-1"} if settings["method"] == "pca" else {"within": "covariance"}
    right, mistaken = (
        {key: solution.to_numpy(key) for key in NAMES if key in solution}
        for solution in (stepwise.solve(settings), stepwise.solve(settings, **other))
    )
    texts: set[str] = set()
    while len(texts) < count:
        texts.add(_work(mistaken if generator.random() < 0.15 else right, generator))
    for number, text in enumerate(texts):
        (folder / "works" / f"{number:04}.txt").write_text(text, encoding="utf-8")
    return folder / "problem.toml", folder / "works"


def write_returned_set(folder: Path, count: int, generator: random.Random) -> tuple[Path, Path]:
    """A generated set, and the folder of a work for each of its variants."""
    homework = stepwise.generate("pca", count=count, size=8, seed=generator.randrange(10**6))
    homework.save(folder / "set")
    (folder / "works").mkdir()
    for task in homework:
        values = {key: task.solution.to_numpy(key) for key in NAMES if key in task.solution}
        text = f"problem: {task.file_name}\n{_work(values, generator)}"
        (folder / "works" / f"{task.name}.txt").write_text(text, encoding="utf-8")
    return folder / "set", folder / "works"


def _work(values: dict[str, numpy.ndarray], generator: random.Random) -> str:
    signs = [generator.choice((1, -1)) for _ in values["eigenvalues"]]
    written = [key for key in values if key == "eigenvalues" or generator.random() < 0.75]
    slipped = generator.choice(written) if generator.random() < 0.4 else None
    lines = []
    for key in written:
        value = values[key].T.copy() if key == "centered" else values[key].copy()
        if key == slipped:
            at = generator.randrange(value.size)
            slips = (-value.flat[at], 10 * value.flat[at], value.flat[at] + generator.uniform(1, 3))
            value.flat[at] = generator.choice(slips)
        for index, item in enumerate(value) if key in LISTS else [(None, value)]:
            name = NAMES[key] + ("" if index is None else str(index + 1))
            item = item * signs[index] if key in TURNING else item
            lines.append(f"{name} = {_typed(item, generator.randint(2, 4))}\n")
    return "".join(lines)


def _typed(value: numpy.ndarray, places: int) -> str:
    rows = (" ".join(f"{entry:.{places}f}" for entry in row) for row in numpy.atleast_2d(value))
    return f"[{'; '.join(rows)}]" if value.ndim else next(rows)


def write_write_ups(folder: Path, count: int, generator: random.Random) -> tuple[Path, Path]:
    """Whole write-ups of every method, from the tests' right ones. Half have a digit changed."""
    problems, submissions = folder / "problems", folder / "submissions"
    problems.mkdir(parents=True)
    submissions.mkdir()
    texts = []
    for truth in sorted(WRITE_UPS.rglob("truth.json")):
        labels = json.loads(truth.read_text(encoding="utf-8"))
        work = truth.with_name(labels["work"])
        if not labels["error"] and work.suffix in (".txt", ".md", ".tex"):
            shutil.copy(truth.with_name("problem.toml"), problems / f"p{len(texts)}.toml")
            texts.append(work.read_text(encoding="utf-8"))
    for student in range(count):
        index = student % len(texts)
        text = texts[index]
        if generator.random() < 0.5:
            at = generator.choice([at for at, letter in enumerate(text) if letter in "2345678"])
            text = f"{text[:at]}{int(text[at]) + 1}{text[at + 1 :]}"
        path = submissions / f"{student:04}.txt"
        path.write_text(f"problem: p{index}.toml\n{text}", encoding="utf-8")
    return problems, submissions


def write_wrong_lines(folder: Path, count: int, generator: random.Random) -> tuple[Path, Path]:
    """One work with so many different wrong answers."""
    folder.mkdir(parents=True)
    names = ("λ1", "λ2", "v1", "e1", "e2", "mean")
    lines = []
    for name in generator.choices(names, k=count):
        values = [f"{generator.uniform(-3, 3):.2f}" for _ in range(1 if "λ" in name else 2)]
        lines.append(f"{name} = ({', '.join(values)})\n")
    (folder / "work.txt").write_text("".join(lines), encoding="utf-8")
    return ROOT / "worked_examples" / "pca-five-points.toml", folder / "work.txt"
