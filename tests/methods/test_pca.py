from random import Random

import numpy as np
import pytest
import sympy
from methods.references import (
    assert_close,
    assert_results,
    axes_of,
    divisor_of,
    eigensystem,
    nearest,
    results,
    seeds,
)
from random_problems import covariance_with_roots, pca_problem, table, varied_table
from sklearn.decomposition import PCA, KernelPCA
from sklearn.preprocessing import StandardScaler

import stepwise

to_floats = np.vectorize(lambda text: float(sympy.sympify(str(text))))


@seeds(40)
def test_every_option_against_numpy(seed):
    problem = pca_problem(seed)
    solution = stepwise.solve(problem)
    data, divisor = np.array(problem["data"], float), divisor_of(problem)
    centered, new = data - data.mean(axis=0), np.array(problem["new"])
    scales = np.sqrt((centered**2).sum(axis=0) / divisor) if problem["standardize"] else 1
    matrix = (centered / scales).T @ (centered / scales) / divisor
    values, rank = eigensystem(matrix)[0], np.linalg.matrix_rank(data - data[0])
    count = problem.get("components", rank)
    if "variance" in problem:
        count = 1 + np.argmax(values.cumsum() / values.sum() >= problem["variance"] - 1e-12)
    axes = axes_of(solution, matrix, problem["sign"], count)
    origin = data.mean(axis=0) if problem["project"] == "centered" else 0
    scores, new_scores = ((points - origin) / scales @ axes.T for points in (data, new))
    rebuilt = scores @ axes * scales + origin
    listed = values[:rank] if "gram" in solution else values
    assert_results(
        solution,
        mean=data.mean(axis=0),
        centered=centered,
        eigenvalues=listed,
        variance_ratio=listed / values.sum(),
        projection=scores.T,
        new_projection=new_scores.T,
        loadings=axes * np.sqrt(values[:count, None]),
        reconstruction=rebuilt,
        mean_squared_error=((data - rebuilt) ** 2).sum() / len(data),
    )
    assert solution["new_class"] == nearest(new_scores, scores, problem["labels"])
    if problem["route"] == "svd":
        singular = np.linalg.svd(centered / scales, compute_uv=False)
        assert_results(solution, singular_values=singular[:rank])


@pytest.mark.parametrize("route", ["covariance", "gram"])
def test_standardizing_by_rational_deviations(route):
    data = np.array([[1, 2, 0], [1, 6, 3], [3, 2, 0], [3, 6, 3]])
    solution = stepwise.pca(data, samples="rows", standardize=True, route=route, sign="largest")
    prepared = StandardScaler().fit_transform(data)
    assert_results(solution, projection=eigensystem(np.corrcoef(data.T))[1][:2] @ prepared.T)


SQUARE = [[1, 1, 0], [1, -1, 0], [-1, 1, 0], [-1, -1, 0]]
SIMPLEX = np.eye(4, dtype=int).tolist()
TWIN_BLOCKS = np.kron(np.eye(2, dtype=int), [[1, 2, 0], [0, 1, 3], [2, 0, -1], [-3, -3, -2]])
TWIN_ROOTS = np.kron(np.eye(2, dtype=int), [[1, 2], [0, 1], [-1, -3]])


def assert_routes_agree(data, **options):
    solutions = [
        results(stepwise.pca(data, samples="rows", route=route, digits=40, **options))
        for route in ("gram", "covariance", "svd")
    ]
    count = len(solutions[0]["eigenvalues"]["decimal"])
    for other in solutions[1:]:
        for name in ("eigenvalues", "eigenvectors", "projection"):
            assert other[name]["decimal"][:count] == solutions[0][name]["decimal"], name
        assert other["eigenvalues"]["exact"][:count] == solutions[0]["eigenvalues"]["exact"]


@seeds(8)
def test_routes_agree_exactly(seed):
    problem = pca_problem(seed)
    options = {name: problem[name] for name in ("divisor", "standardize", "sign")}
    assert_routes_agree(problem["data"], **options)


@pytest.mark.parametrize("data", [SQUARE, SIMPLEX, TWIN_BLOCKS, TWIN_ROOTS])
def test_routes_agree_on_repeated_eigenvalues(data):
    assert_routes_agree(data)


@seeds(10)
def test_comparison_is_what_scikit_learn_returns(seed):
    random = Random(seed)
    data = np.array(table(random, 8, 3 + seed % 2, places=2))
    standardize, divisor = bool(seed % 2), random.choice(("n", "n-1", "1"))
    options = {"standardize": standardize, "divisor": divisor, "components": 2}
    step = stepwise.pca(data, samples="rows", compare=True, **options).steps["comparison"]
    prepared = StandardScaler().fit_transform(data) if standardize else data
    theirs = PCA(2).fit(prepared)
    assert_close(list(map(float, step.value)), theirs.explained_variance_)
    for name, expected in (
        ("components", theirs.components_),
        ("scores", theirs.transform(prepared).T),
    ):
        assert_close([vector.to_array()[:, 0] for vector in step.working[name]], expected)
    kernel_values = list(map(float, step.working["kernel_eigenvalues"]))
    assert_close(kernel_values, KernelPCA(2).fit(prepared).eigenvalues_)


@seeds(16)
def test_given_covariance_with_square_roots(seed):
    problem = covariance_with_roots(seed)
    matrix = to_floats(problem["given"]["covariance"])
    standardize = seed % 3 == 0
    solution = stepwise.solve(problem, standardize=standardize)
    if standardize:
        matrix /= np.sqrt(np.outer(matrix.diagonal(), matrix.diagonal()))
    assert_results(
        solution,
        eigenvalues=eigensystem(matrix)[0],
        eigenvectors=axes_of(solution, matrix, problem["sign"], len(matrix)),
    )


@seeds(8)
def test_data_with_square_roots(seed):
    random = Random(seed)
    rows = varied_table(random, 6, 2 + seed % 2)
    for row, radicand in zip(rows, (2, 3, 6)[: 1 + seed % 3], strict=False):
        row[random.randrange(2)] = f"sqrt({radicand})"
    standardize, data = seed % 4 > 1, to_floats(np.array(rows, str))
    prepared = StandardScaler(with_std=standardize).fit_transform(data)
    values, axes = eigensystem(np.cov(prepared.T, bias=True))
    solution = stepwise.pca(rows, samples="rows", standardize=standardize)
    assert_results(solution, eigenvalues=values, projection=axes @ prepared.T)


@pytest.mark.parametrize("scale", [1, 1e-9, 1e12])
@pytest.mark.parametrize("width", [2, 4, 70])
def test_full_length_floats_of_any_size(scale, width):
    data = np.random.default_rng(width).normal(size=(80, width)) * scale
    solution = stepwise.pca(data, samples="rows", components=2, sign="largest")
    assert_close(solution.to_numpy("projection") / scale, PCA(2).fit_transform(data / scale).T)


@pytest.mark.parametrize("count", [6, 70])
def test_folder_of_images(tmp_path, count):
    image = pytest.importorskip("PIL.Image")
    random = np.random.default_rng(count)
    people = np.arange(count + 1) * 3 // (count + 1)
    pixels = random.integers(0, 200, (3, 90))[people] + random.integers(0, 50, (count + 1, 90))
    paths = [tmp_path / "faces" / "ABC"[people[i]] / f"{i:02}.png" for i in range(count)]
    for path, face in zip([*paths, tmp_path / "new.png"], pixels, strict=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        image.fromarray(face.reshape(10, 9).astype("uint8")).save(path)
    new = str(tmp_path / "new.png")
    solution = stepwise.pca(tmp_path / "faces", new=new, components=3, sign="largest")
    theirs = PCA(3).fit(pixels[:-1])
    assert_results(
        solution,
        mean=theirs.mean_,
        projection=theirs.transform(pixels[:-1]).T,
        new_projection=theirs.transform(pixels[-1:]).T,
    )
    assert solution["new_class"] == ["C"]
