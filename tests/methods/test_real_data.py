import json

import numpy as np
import pytest
import sympy
from methods.references import assert_close, assert_results, oriented
from sklearn import datasets
from sklearn.decomposition import PCA, KernelPCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

import stepwise


def load(name):
    return getattr(datasets, f"load_{name}")(return_X_y=True)


@pytest.mark.parametrize(
    "name, standardize",
    [("iris", False), ("wine", False), ("digits", False), ("wine", True), ("breast_cancer", True)],
)
def test_pca(name, standardize):
    data, _ = load(name)
    solution = stepwise.pca(
        data, samples="rows", standardize=standardize, sign="largest", components=3
    )
    prepared = StandardScaler(with_std=standardize).fit_transform(data)
    theirs = PCA().fit(prepared)
    assert_results(
        solution,
        variance_ratio=theirs.explained_variance_ratio_,
        projection=theirs.transform(prepared).T[:3],
    )


@pytest.mark.parametrize("name", ["iris", "wine", "digits"])
def test_lda(name):
    data, labels = load(name)
    solution = stepwise.lda(data, labels, new=data[::20])
    theirs = LinearDiscriminantAnalysis().fit(data, labels)
    ratios = theirs.explained_variance_ratio_
    assert_close(solution.to_numpy("variance_ratio")[: len(ratios)], ratios)
    assert_results(solution, 1e-6, projection=oriented(theirs.scalings_.T) @ data.T)
    equal = np.full(len(theirs.classes_), 1 / len(theirs.classes_))
    predicted = LinearDiscriminantAnalysis(priors=equal).fit(data, labels).predict(data[::20])
    assert solution["new_class"] == list(map(str, predicted))


def test_rbf_kernel_pca():
    data, _ = load("iris")
    solution = stepwise.kpca(data, samples="rows", kernel="rbf", components=4, sign="largest")
    assert_results(solution, projection=KernelPCA(4, kernel="rbf", gamma=1).fit_transform(data).T)


@pytest.mark.parametrize("name, width", [("wine", 13), ("wine", 2), ("digits", 64)])
def test_nearest_neighbors(name, width):
    data, labels = load(name)
    known, labels, new = data[1::2, :width], labels[1::2], data[::20, :width]
    solution = stepwise.pca(known, samples="rows", labels=labels, new=new, components=2)
    theirs = PCA(2, svd_solver="full").fit(known)
    search = NearestNeighbors(n_neighbors=6).fit(theirs.transform(known))
    distances, nearest = search.kneighbors(theirs.transform(new))
    assert solution["new_class"] == list(map(str, labels[nearest[:, 0]]))
    [step] = [s for s in json.loads(solution.render("json"))["steps"] if s["key"] == "new_class"]
    shown = [
        [float(neighbor["squared_distance"]["decimal"]) for neighbor in neighbors]
        for neighbors in step["working"]["neighbors"]
    ]
    np.testing.assert_allclose(shown, distances[:20] ** 2, atol=1e-4)


def test_many_scores_with_roots_are_exact():
    data = load("iris")[0][:, :2]
    solution = stepwise.pca(data, samples="rows")
    axes, mean = sympy.Matrix(solution["eigenvectors"]), sympy.Matrix(solution["mean"])
    for index in (0, 77, 149):
        point = sympy.Matrix([sympy.Rational(str(entry)) for entry in data[index]])
        scores = sympy.Matrix([component[index] for component in solution["projection"]])
        assert (scores - axes * (point - mean)).evalf(60).norm() < 1e-50
    assert solution.steps["score_covariance"].value.diagonal() == list(
        solution.steps["eigenvalues"].value
    )
