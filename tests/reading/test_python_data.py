from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from sklearn.datasets import load_iris

from stepwise.core.errors import InputError
from stepwise.numbers import Matrix, Rational
from stepwise.reading import read_problem

ROWS = [[0.1, -2], [3, 4.5], [5, 6]]
DATA = Matrix.of([[Rational(1, 10), -2], [3, Rational(9, 2)], [5, 6]])


def read(data, **options):
    return read_problem({"method": "pca", "data": data, **options})


@pytest.mark.parametrize(
    "data",
    [
        ROWS,
        [[Fraction(1, 10), np.int8(-2)], ["3", Decimal("4.5")], [sympy.Integer(5), np.float64(6)]],
        np.array(ROWS),
        np.array(ROWS, dtype=np.float32),
        np.array(ROWS, dtype=np.float32).view(np.matrix),
        [np.array(row) for row in ROWS],
        [sympy.Matrix(row) for row in ROWS],
        sympy.Matrix(ROWS),
    ],
)
def test_matrices_need_the_layout(data):
    assert read(data, samples="rows").data == DATA
    with pytest.raises(InputError, match="which way"):
        read(data)


@pytest.mark.parametrize(
    "data",
    [
        [tuple(row) for row in ROWS],
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS, columns=["x", "y"], index=["a", "b", "c"], dtype=np.float32),
        {"x": [0.1, 3, 5], "y": [-2, 4.5, 6]},
        [{"x": x, "y": y} for x, y in ROWS],
    ],
)
def test_points_and_frames_have_one_sample_a_row(data):
    problem = read(data)
    assert (problem.data, problem.samples) == (DATA, "rows")


def test_whole_arrays_in_either_layout():
    array = np.arange(6, dtype=np.uint8).reshape(3, 2) + 250
    expected = Matrix.of([[250, 251], [252, 253], [254, 255]])
    assert read(array, samples="rows").data == expected
    assert read(array.T, samples="columns").data == expected


def test_sympy_roots_stay_exact():
    problem = read(sympy.Matrix([[7, sympy.sqrt(3)], [0, 5]]), method="eigen")
    assert problem.data[0, 1] ** 2 == 3


def test_iris_as_a_frame_and_as_arrays():
    iris = load_iris(as_frame=True)
    framed = read(iris.frame, method="lda", label_column="target")
    apart = read(iris.data.to_numpy(), method="lda", labels=iris.target)
    assert framed.data == apart.data
    assert [list(map(float, row)) for row in framed.data.rows()] == iris.data.to_numpy().tolist()
    assert framed.labels == apart.labels == tuple(map(str, iris.target))
    assert framed.feature_names == tuple(iris.feature_names)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (np.array([[1, 2], [np.nan, 4]]), "Row 2, column 1: The value is missing"),
        (np.ma.masked_equal([[1, 2], [3, 4]], 3), "Row 2, column 1: The value is missing"),
        ([[1, None], [3, 4]], "Row 1, column 2: The value is missing"),
        (pd.DataFrame({"x": [1, None]}, dtype="Int64"), "Row 2, column 1 .* missing"),
        ([[1, 2], [3, float("inf")]], 'Row 2, column 2: "inf"'),
        ([[1, 2], [3, 4j]], "Row 2, column 2"),
        ([[1, 2], [3, sympy.pi]], '"pi" is not a number'),
        ([[1, 2], [3, 10**5000]], "digits"),
        ([[1, 2], [3, [4, 5]]], "single value"),
        ([[1, 2], [3]], "Row 2 has length 1"),
        (np.zeros((2, 2, 2)), "3 axes"),
        (np.zeros((0, 2), dtype=int), "no numbers"),
        (np.broadcast_to(0, (10**5, 10**5)), "cells"),
        ({"x": [1, 2], "y": [3]}, "differ in length"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, reason):
    with pytest.raises(InputError, match=reason):
        read(data, samples="rows")


FRUIT = pd.DataFrame({"size": [3, 1, 2, 5], "sugar": [4, 4, 1, 2], "kind": list("aabb")})


@pytest.mark.parametrize(
    "new",
    [
        {"sugar": 1, "size": 7},
        pd.Series({"sugar": 1, "size": 7}),
        pd.Series({"kind": "a", "Sugar": 1, "size": 7}),
        [pd.Series({"sugar": 1, "size": 7})],
        pd.Series({"sugar": 1, "size": 7}).to_frame("melon"),
        pd.Series([7, 1]),
    ],
)
def test_new_points_are_matched_by_name(new):
    assert read(FRUIT, new=new).new == Matrix.of([[7, 1]])


@pytest.mark.parametrize("form", [dict, pd.Series])
def test_new_points_that_name_only_some_features_are_refused(form):
    with pytest.raises(InputError, match='"size" is missing'):
        read(FRUIT, new=form({"sugar": 1, "weight": 7}))


def test_indexes_that_disagree_are_refused():
    data = FRUIT[["size", "sugar"]].sort_values("size")
    for settings in (
        {"data": data, "labels": FRUIT.kind},
        {"data": data.T, "labels": FRUIT.kind, "samples": "columns"},
        {"data": {"size": data["size"], "sugar": FRUIT.sugar}},
    ):
        with pytest.raises(InputError, match=r"disagrees.*\.loc\[data.index\]"):
            read(**settings)
    assert read(data, labels=FRUIT.kind.loc[data.index]).labels == tuple("abab")
    assert read(data, labels=FRUIT.kind.to_numpy()).labels == tuple("aabb")
    assert read(data.set_axis(list("pqrs")), labels=FRUIT.kind).labels == tuple("aabb")


def test_priors_in_another_order_are_refused():
    priors = pd.Series({"b": 0.25, "a": 0.75})
    settings = {"method": "lda", "label_column": "kind"}
    with pytest.raises(InputError, match="index of priors"):
        read(FRUIT, priors=priors, **settings)
    assert read(FRUIT, priors=priors.sort_index(), **settings)["priors"][0] == Rational(3, 4)
