"""Prints the tables of docs/performance.md. Usage: python benchmarks/run.py [WORD...]

With words, only the rows that contain one of them are measured. The random inputs are new in
every run, so nothing can be tuned to them.
"""

import random
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import inputs
import server
import static_site
import works
from measure import STEPWISE, against_import, cost_of, seconds_of
from plain_sympy import bare_answer, first_scores

import stepwise

EXAMPLE = "[-1 -1 0 2 0; -2 0 0 1 1]"
LECTURE = Path(__file__).parents[1] / "worked_examples" / "lecture" / "lecture.en.md"
MIDTERM = LECTURE.parents[1] / "midterm" / "midterm.en.md"
Row = tuple[str, list[object], int]


def commands(folder: Path, generator: random.Random) -> Iterator[Row]:
    """What is measured, the arguments, and how often to run them."""
    markdown = ["--format", "markdown"]
    by_columns = ["--samples", "columns", *markdown]
    yield "`--help`", ["--help"], 9
    yield "`--version`", ["--version"], 9
    yield "The 2×5 example", ["pca", EXAMPLE, "-k", 1, *by_columns], 9
    yield "The 2×5 example, LDA", ["lda", EXAMPLE, "--labels", "1,1,1,2,2", *by_columns], 9
    yield "6 samples of 4 features", ["pca", inputs.random_matrix(4, 6, generator), *by_columns], 9
    yield (
        "SVD of a 3×2 matrix",
        ["svd", inputs.random_matrix(3, 2, generator), "-k", 1, *markdown],
        9,
    )
    classes = [inputs.random_matrix(2, 9, generator), "--labels", "1,1,1,1,2,2,2,2,2"]
    yield "Bayes' classifier, 2×9", ["bayes", *classes, "--new", "(1, 2)", *by_columns], 9
    chain = "covariance=[s^2, s^2*r, 0; s^2*r, s^2, s^2*r; 0, s^2*r, s^2]"
    assume = ["--assume", "s > 0", "--assume", "-1/2 < r < 1/2"]
    yield "Two parameters, in three cases", ["pca", "--given", chain, *assume, *markdown], 9
    roots = [inputs.with_five_roots(generator), "--samples", "rows", "--standardize"]
    yield "Standardized PCA of 5×4 with five independent roots", ["pca", *roots, *markdown], 5

    pdf = ["-o", folder / "out.pdf"]
    yield "The 2×5 example as PDF", ["pca", EXAMPLE, "-k", 1, "--samples", "columns", *pdf], 9
    yield "The lecture as PDF", ["handout", LECTURE, *pdf], 5
    exam = ["--versions", 60, "--format", "pdf", "-o", folder / "exam", "--force"]
    yield "60 versions of the mid-term, with solutions, as PDF", ["handout", MIDTERM, *exam], 1

    labelled = ["--label-column", "target", "-k", 2, *markdown]
    for name in ("iris", "wine", "digits"):
        path = inputs.data_set(name, folder)
        yield f"PCA of {name}", ["pca", path, *labelled], 3
        yield f"LDA of {name}", ["lda", path, *labelled], 3
    yield "Standardized PCA of wine", ["pca", folder / "wine.csv", "--standardize", *labelled], 3
    yield "K-L transform of iris", ["klt", folder / "iris.csv", *labelled], 3
    yield "RBF kernel PCA of iris", ["kpca", folder / "iris.csv", "--kernel", "rbf", *labelled], 3

    faces, unknown = inputs.faces(folder, generator.randrange(2**32))
    yield "400 images of 92×112", ["pca", faces, "--new", unknown, "-k", 40, *markdown], 3
    yield "400 images as JSON", ["pca", faces, "--new", unknown, "-k", 40, "--format", "json"], 3

    for method, settings in works.problems(generator).items():
        problem, submissions = works.write_class(folder / method, settings, 1000, generator)
        check, marks = ["check", problem], ["-o", folder / f"{method}-marks", "--force"]
        yield f"Checking one {method} work", [*check, submissions / "0000.txt", *markdown], 9
        gradebook = ["-o", folder / f"{method}.csv", "--force"]
        yield f"Marking 1,000 {method} works", [*check, submissions, *gradebook], 3
        yield f"Marking 1,000 {method} works, with feedback", [*check, submissions, *marks], 3

    problems, write_ups = works.write_write_ups(folder / "write-ups", 1000, generator)
    marks = ["-o", folder / "write-ups-marks", "--force"]
    yield "Checking one write-up", ["check", problems, write_ups / "0000.txt", *markdown], 9
    yield "Marking 1,000 write-ups, with feedback", ["check", problems, write_ups, *marks], 3

    check = ["check", *works.write_returned_set(folder / "returned", 1000, generator)]
    marks = ["-o", folder / "returned-marks", "--force"]
    yield "Marking 1,000 works on 1,000 variants, with feedback", [*check, *marks], 3

    for method, features, size, numbers in (
        ("pca", 2, 5, "rational"),
        ("pca", 3, 6, "rational"),
        ("lda", 2, 6, "rational"),
        ("pca", 2, 5, "radical"),
        ("pca", 4, 8, "rational"),
    ):
        shape = ["--features", features, "--size", size, "--numbers", numbers]
        output = ["--seed", generator.randrange(10**6), "-o", folder / "set", "--force"]
        title = f"Generating 200 {method.upper()} variants, {features}×{size}, {numbers}"
        yield title, ["generate", method, "--count", 200, *shape, *output], 3


def growing(folder: Path, generator: random.Random) -> Iterator[tuple[str, list[list[object]]]]:
    """What is measured, and its arguments at one size and at ten times that size."""
    labelled = ["--label-column", "class", "--format", "markdown"]
    for features, samples in ((2, 100_000), (3, 100_000), (30, 20_000)):
        tables = [
            inputs.random_table(features, n, folder, generator) for n in (samples // 10, samples)
        ]
        for name, method in (("PCA", "pca"), ("LDA", "lda"), ("K-L", "klt")):
            title = f"Ten times the samples: {name} of {features}×{samples:,}"
            yield title, [[method, table, *labelled] for table in tables]
    tables = [inputs.random_table(4, samples, folder, generator) for samples in (200, 2_000)]
    title = "Ten times the samples: kernel PCA of 4×2,000"
    yield title, [["kpca", table, "--kernel", "rbf", "-k", 2, *labelled] for table in tables]

    settings, marks = works.problems(generator)["PCA"], ["-o", folder / "marks", "--force"]
    classes = [works.write_class(folder / f"{n}", settings, n, generator) for n in (300, 3000)]
    yield "Ten times the students: 3,000", [["check", *paths, *marks] for paths in classes]

    wrong = [works.write_wrong_lines(folder / f"wrong-{n}", n, generator) for n in (40, 400)]
    yield "Ten times the wrong lines: 400", [["check", *paths] for paths in wrong]

    homework = ["generate", "pca", "--features", 3, "-o", folder / "set", "--force", "--count"]
    yield "Ten times the variants: 500", [[*homework, 50], [*homework, 500]]


def speed_up(shape: tuple[int, int], is_first: bool, count: int, generator: random.Random) -> str:
    """Both sides get the same fresh matrices, after one to warm up on."""

    def derivation(data: list[list[int]]) -> str:
        kept = 1 if is_first else None
        return stepwise.pca(data, samples="columns", components=kept).render("latex")

    plain = first_scores if is_first else bare_answer
    matrices = [inputs.random_matrix(*shape, generator) for _ in range(count + 1)]
    pairs = [(seconds_of(derivation, m), seconds_of(plain, m)) for m in matrices][1:]
    ours, theirs = (statistics.median(pair[side] for pair in pairs) for side in (0, 1))
    return f"{ours * 1000:.1f} ms | {theirs * 1000:.0f} ms | {theirs / ours:.1f}×"


def main(words: list[str]) -> None:
    def is_wanted(title: str) -> bool:
        return not words or any(word in title for word in words)

    generator = random.Random()
    print("| Command | Time | Memory |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for title, arguments, repeats in commands(Path(folder), generator):
            if is_wanted(title):
                ratio, megabytes = against_import(arguments, repeats)
                print(f"| {title} | {ratio:.2f} T | {megabytes:.0f} MB |", flush=True)

    if is_wanted("Ten times"):
        print("\n| Growth | Time | Memory |\n|---|---|---|")
        with tempfile.TemporaryDirectory() as folder:
            for title, sizes in growing(Path(folder), generator):
                small, large = (cost_of([STEPWISE, *arguments]) for arguments in sizes)
                time, memory = (b / a for a, b in zip(small, large, strict=True))
                print(f"| {title} | {time:.1f}× | {memory:.1f}× |", flush=True)

    print("\n| In one process | Whole derivation | Plain SymPy | Faster by |\n|---|---|---|---|")
    for shape, is_first, count in (((2, 7), True, 300), ((2, 7), False, 300), ((3, 6), False, 3)):
        if is_wanted(title := "Random {}×{}".format(*shape) + ", k = 1" * is_first):
            print(f"| {title} | {speed_up(shape, is_first, count, generator)} |", flush=True)

    if is_wanted("Server"):
        print("\n| Feature | Python | Server | Ratio |\n|---|---|---|---|")
        for title, direct, served in server.feature_rows(generator):
            times = f"{direct * 1000:.1f} ms | {served * 1000:.1f} ms"
            print(f"| {title} | {times} | {served / direct:.2f}× |", flush=True)
        median, slowest = (round(wait * 1000) for wait in server.under_load(generator))
        print(f"\nUnder load, the median wait is {median} ms and the 95th percentile {slowest} ms.")

    if is_wanted("Site"):
        with tempfile.TemporaryDirectory() as folder:
            print("", *static_site.rows(Path(folder), generator), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
