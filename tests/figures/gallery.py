"""Problems that between them call for every kind of figure, tidy and untidy."""

import numpy
from sklearn import datasets

import stepwise
from stepwise import figures

AWKWARD = r"50% & <b>#1</b> _x_ $5 \input{x}"
FIVE = [[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]]
TWO_CLASSES = [[4, 2], [2, 4], [2, 3], [3, 6], [4, 4], [9, 10], [6, 8], [9, 5], [8, 7], [10, 8]]
HALVES = [1] * 5 + [2] * 5


def solved(method, data=None, **options):
    rows = {} if method in ("eigen", "svd") or data is None else {"samples": "rows"}
    return stepwise.solve({"method": method, "data": data, **rows, **options})


def drawn(kind, solution):
    return figures.draw(kind, solution.problem, solution.steps)


def blobs(classes, each, seed=0, features=2):
    random = numpy.random.default_rng(seed)
    labels = numpy.repeat(numpy.arange(classes), each)
    centers = random.uniform(-3, 3, (classes, features)) * classes**0.5
    noise = random.normal(size=(len(labels), features)) @ random.normal(size=(features, features))
    return (centers[labels] + 0.7 * noise).round(2), (labels + 1).tolist()


def _of_blobs(method, classes, each, features=2, **options):
    data, labels = blobs(classes, each, features=features)
    return solved(method, data, labels=labels, **options)


def _iris(method, **options):
    iris = datasets.load_iris()
    return solved(method, iris.data, labels=iris.target_names[iris.target].tolist(), **options)


def _digits():
    digits = datasets.load_digits()
    return solved("pca", digits.data.astype(int), labels=digits.target.tolist(), components=20)


def _rings():
    data, labels = datasets.make_circles(60, factor=0.3, noise=0.05, random_state=0)
    return solved(
        "kpca", data.round(2), labels=labels.tolist(), kernel="rbf", gamma=3, components=2
    )


def _named(first, second, **options):
    import pandas

    table = pandas.DataFrame(TWO_CLASSES, columns=[first, second])
    return solved("lda", table, labels=[first] * 5 + [second] * 5, **options)


GALLERY = {
    "textbook": lambda: solved("pca", FIVE, components=1, new=[[1, -1]]),
    "standardized": lambda: solved("pca", TWO_CLASSES, standardize=True, new=[[5, 9]]),
    "autocorrelation": lambda: solved("klt", TWO_CLASSES, matrix="autocorrelation", components=1),
    "collinear": lambda: solved("pca", [[1, 2], [2, 4], [2, 4], [4, 8]]),
    "constant feature": lambda: solved("pca", [[1, 7], [2, 7], [5, 7]]),
    "tiny": lambda: solved("pca", [[f"{x}e-9", f"{y}e-9"] for x, y in FIVE]),
    "huge": lambda: solved(
        "lda", [[x * 10**12, y * 10**12] for x, y in TWO_CLASSES], labels=HALVES
    ),
    "far": lambda: solved("pca", [[x + 10**20, y - 123456] for x, y in FIVE]),
    "two classes": lambda: solved("lda", TWO_CLASSES, labels=HALVES, new=[[5, 6]]),
    "singular": lambda: solved("lda", [[0, 0], [1, 1], [2, 0], [3, 1]], labels=[1, 1, 2, 2]),
    "given means": lambda: solved(
        "lda", given={"class_means": [[2, 0], [2, 2]], "within_scatter": [[2, 1], [1, 2]]}
    ),
    "three classes": lambda: _of_blobs("lda", 3, 12),
    "forty classes": lambda: _of_blobs("lda", 40, 4),
    "four features": lambda: _of_blobs("lda", 2, 30, features=4),
    "iris": lambda: _iris("lda"),
    "digits": _digits,
    "rings": _rings,
    "one kernel component": lambda: solved("kpca", FIVE, kernel="poly", components=1),
    "awkward names": lambda: _named(AWKWARD, "b"),
    "chinese": lambda: _named("花萼長度", "花瓣宽度", lang="zh-Hant"),
    "symmetric": lambda: solved("eigen", [[2, 1], [1, 2]]),
    "defective": lambda: solved("eigen", [[1, 1], [0, 1]]),
    "flattening": lambda: solved("eigen", [[-10, 20], [5, -10]]),
    "stretching": lambda: solved("svd", [[3, 0], [4, 5]], components=1),
    "tall": lambda: solved("svd", [[1, 0], [1, 2], [0, -1]]),
    "image": lambda: solved("svd", datasets.load_digits().images[:4].reshape(32, 8).astype(int)),
    "conic": lambda: solved("bayes", TWO_CLASSES, labels=HALVES, new=[[5, 6]]),
    "three gaussians": lambda: _of_blobs("bayes", 3, 12, shared_covariance=True),
    "bells": lambda: _of_blobs("bayes", 2, 8, features=1),
}
