"""Seeded problems that between them take every path through the step templates."""

import random
from fractions import Fraction
from itertools import product

KINDS = ("small", "small", "whole", "decimal", "fraction", "root", "huge", "tiny")


def entry(rng, kind):
    match kind:
        case "small":
            return str(rng.randint(-2, 2))
        case "whole":
            return str(rng.randint(-9, 30))
        case "decimal":
            return f"{rng.uniform(-3, 9):.{rng.randint(1, 2)}f}"
        case "fraction":
            return f"{rng.randint(-5, 5)}/{rng.randint(1, 4)}"
        case "root":
            return rng.choice(["0", "1", "-1", "2", "3", "sqrt(2)", "-sqrt(2)", "sqrt(3)"])
        case "huge":
            return str(rng.randint(-9999, 99999) * 101)
    return f"{rng.randint(-50, 99)}e-6"


def table(rng, height, width, kind):
    return [[entry(rng, kind) for _ in range(width)] for _ in range(height)]


def typed(rows):
    return "[" + "; ".join(", ".join(map(str, row)) for row in rows) + "]"


def points(rows):
    return ", ".join(f"({', '.join(map(str, row))})" for row in rows)


def some(rng, **choices):
    """About half of the options, each with one of its values."""
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.5}


def symmetric(rng, order):
    rows = table(rng, order, order, rng.choice(KINDS if order < 4 else KINDS[:4]))
    return [[rows[max(i, j)][min(i, j)] for j in range(order)] for i in range(order)]


def semidefinite(rng, order):
    rows = [[rng.randint(-2, 2) for _ in range(order)] for _ in range(rng.randint(2, order + 1))]
    return [[sum(row[i] * row[j] for row in rows) for j in range(order)] for i in range(order)]


def similar_to_triangular(rng, order):
    """Repeated, zero and defective eigenvalues, hidden by a few shears."""
    rows = [[rng.choice([0, 0, 1, 2]) * (j >= i) for j in range(order)] for i in range(order)]
    for _ in range(order):
        i, j = rng.sample(range(order), 2)
        rows[i] = [a + b for a, b in zip(rows[i], rows[j], strict=True)]
        for row in rows:
            row[j] -= row[i]
    return rows


def with_data(rng, height, width, classes=0, kinds=KINDS):
    kind = rng.choice(kinds if min(height, width) <= 3 else [k for k in kinds if k != "root"])
    rows, layout = table(rng, height, width, kind), rng.choice(["rows", "columns"])
    if width > 1 and rng.random() < 0.15:
        rows = [[*row[:-1], row[0]] for row in rows]
    problem = {
        "data": typed(rows if layout == "rows" else zip(*rows, strict=True)),
        "samples": layout,
    }
    if classes:
        problem["labels"] = ["ABCD"[i % classes] for i in range(height)]
    if width > 1 and rng.random() < 0.4:
        problem["new"] = points(table(rng, rng.randint(1, 3), width, kind))
    return problem


def eigen(rng):
    order = rng.choice([1, 2, 2, 3, 3, 3, 4, 4, 5, 7])
    if order > 1 and rng.random() < 0.4:
        return {"data": typed(similar_to_triangular(rng, order))}
    if order > 2 and rng.random() < 0.3:
        a, b = rng.randint(-3, 3), rng.randint(1, 3)
        return {"data": typed([[a * (i == j) + b for j in range(order)] for i in range(order)])}
    return {"data": typed(symmetric(rng, order))}


def how_many(rng):
    return rng.choice([{}, {}, {"components": 1}, {"components": 2}, {"variance": "85%"}])


def pca(rng):
    options = how_many(rng) | some(
        rng, standardize=[True, False], loadings=[True], reconstruct=[True], compare=[True, False]
    )
    if rng.random() < 0.15:
        options.pop("reconstruct", None)
        return options | {"given": {"covariance": typed(semidefinite(rng, rng.randint(2, 4)))}}
    shape = rng.choice([2, 3, 4, 5, 6, 12]), rng.choice([1, 2, 2, 2, 3, 3, 4, 7])
    options |= some(
        rng,
        divisor=["n", "n-1", "1"],
        project=["raw", "centered"],
        route=["covariance", "gram", "svd"],
    )
    return options | with_data(rng, *shape, classes=rng.choice([0, 0, 2]))


def lda(rng):
    classes, width = rng.choice([2, 2, 3, 4]), rng.choice([1, 2, 2, 3, 3, 4, 5])
    options = how_many(rng) if classes > 2 else some(rng, threshold=["midpoint", "weighted"])
    options |= some(
        rng, between=["size", "prior", "plain"], ridge=[0, 0, "1/2"], compare=[True, False]
    )
    options |= some(rng, within=["scatter", "covariance", "sample-covariance", "prior", "pooled"])
    if width > 1 and rng.random() < 0.15:
        scatters = [typed(semidefinite(rng, width)) for _ in range(classes)]
        given = {
            "class_means": points(table(rng, classes, width, "whole")),
            "class_sizes": [rng.randint(2, 5) for _ in range(classes)],
        }
        given |= rng.choice(
            [{"class_scatter": ", ".join(scatters)}, {"within_scatter": scatters[0]}]
        )
        if rng.random() < 0.2:
            means = some(rng, class_means=[given["class_means"]])
            given = means | {"within_scatter": scatters[0], "between_scatter": scatters[1]}
        if "within_scatter" in given:
            options.pop("within", None)
        if "between_scatter" in given:
            options = {}
        elif rng.random() < 0.5:
            options["new"] = points(table(rng, 2, width, "small"))
        return options | {"given": given}
    if options.get("between") == "prior" and rng.random() < 0.5:
        options["priors"] = [Fraction(2 * i + 2, classes * (classes + 1)) for i in range(classes)]
    height = rng.choice([classes + 1, 2 * classes, 2 * classes + 1, 11])
    return options | some(rng, project=["centered"]) | with_data(rng, height, width, classes)


def klt(rng):
    if rng.random() < 0.15:
        return how_many(rng) | {
            "given": {"covariance": typed(semidefinite(rng, rng.randint(2, 3)))}
        }
    options = how_many(rng) | some(
        rng,
        matrix=["autocorrelation", "within"],
        rank=["smallest", "separability"],
        project=["raw", "centered"],
        compare=[True, False],
    )
    if options.get("matrix") != "within":
        options |= some(rng, divisor=["n-1", "1"])
    return options | with_data(rng, rng.randint(4, 6), rng.choice([2, 2, 3, 4]), classes=2)


def kpca(rng):
    options = how_many(rng) | some(rng, center_kernel=[True, False], compare=[True, False])
    if rng.random() < 0.15:
        return options | {"given": {"kernel_matrix": typed(symmetric(rng, rng.randint(2, 4)))}}
    options |= rng.choice(
        [
            {"kernel": "linear"},
            {"kernel": "poly"} | some(rng, degree=[2, 3], coef0=[0, -1, 2], gamma=["1/2"]),
            {"kernel": "rbf"} | rng.choice([{"gamma": "1/10"}, {"sigma": 2}]),
        ]
    )
    shape = rng.choice([2, 3, 3, 4, 5, 9]), rng.randint(1, 3)
    return options | with_data(rng, *shape, classes=rng.choice([0, 2]), kinds=KINDS[:6])


def svd(rng):
    height, width = rng.choice([1, 2, 2, 3, 3, 4, 7]), rng.choice([1, 2, 2, 3, 3, 4])
    rows = table(rng, height, width, rng.choice(KINDS if max(height, width) < 4 else KINDS[:5]))
    if height > 1 and rng.random() < 0.25:
        rows[-1] = rows[0]
    return {"data": typed(rows)} | some(rng, components=[1, 1, 2], pseudoinverse=[True])


def bayes(rng):
    classes, width = rng.choice([2, 2, 3]), rng.choice([1, 2, 2, 2, 3, 5])
    priors = [Fraction(2 * i + 2, classes * (classes + 1)) for i in range(classes)]
    options = some(rng, shared_covariance=[True], priors=[priors])
    if rng.random() < 0.2:
        spreads = [semidefinite(rng, width) for _ in range(classes)]
        for spread, i in product(spreads, range(width)):
            spread[i][i] += 1
        given = {"class_means": table(rng, classes, width, "whole"), "class_covariance": spreads}
        given |= {"class_sizes": [4, 6, 5][:classes]} if options.get("shared_covariance") else {}
        return options | {"given": given, "new": table(rng, 2, width, "small")}
    if rng.random() < 0.1:
        options["find"] = "error_rate"
    height = classes * (width + 2) + rng.randint(0, 2)
    return options | some(rng, divisor=["n-1"]) | with_data(rng, height, width, classes, KINDS[:5])


METHODS = {method.__name__: method for method in (eigen, pca, lda, klt, kpca, svd, bayes)}


def exercise(method, seed):
    """A problem for `stepwise.solve`. Some are refused, such as classes with equal means."""
    rng = random.Random(f"{method} {seed}")
    options = some(rng, sign=["first", "largest"], digits=[0, 2, 3, 4, 6, 12])
    options = {name: x for name, x in options.items() if (name, method) != ("sign", "bayes")}
    options["detail"] = rng.choice(["normal", "normal", "normal", "full", "full", "brief"])
    return {"method": method} | options | METHODS[method](rng)
