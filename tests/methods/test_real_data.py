import numpy as np
import pytest
from methods.references import assert_close, assert_results, oriented
from sklearn import datasets
from sklearn.decomposition import PCA, KernelPCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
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
