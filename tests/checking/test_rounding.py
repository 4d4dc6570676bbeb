"""Problems that magnify rounding, where honest work drifts far and a wrong value may look alike."""

from random import Random

import numpy as np
import pytest
from checking.handwriting import Hand
from checking.homework import check
from checking.student import Student

import stepwise
from stepwise.checking.checker import Checker

SEEDS = range(6)


class UnevenStudent(Student):
    """Keeps another number of digits at each step, and solves from any row that is of use."""

    def __init__(self, settings, random, habit):
        self.habit, self.written_places = habit, {}
        super().__init__(settings, random, habit)

    def step(self, key, value):
        self.places = self.habit + self.random.choice((0, 0, 1, 5))
        self.written_places[key] = min(self.places, self.habit + 1)
        return super().step(key, value)

    def solve_all_rows_but_one(self, matrix, value, true):
        shifted = matrix - value * np.eye(len(matrix))
        shifted[self.random.choice(np.flatnonzero(np.abs(true) > 0.2))] = 0
        return np.linalg.svd(shifted)[2][-1]


def points(random, count, width, bound):
    return np.array([[random.randint(-bound, bound) for _ in range(width)] for _ in range(count)])


def close_eigenvalues(random, width):
    while True:
        data = points(random, 7, width, 4)
        values = np.linalg.eigvalsh(np.cov(data.T))
        if 0.003 < (np.diff(values) / values[1:]).min() < 0.06 and values[0] > 0.5:
            return {"method": "pca", "data": data.tolist(), "samples": "rows", "components": 1}


def ill_conditioned(random):
    while True:
        data = points(random, 6, 2, 9)
        within, gap = np.cov(data[:3].T) + np.cov(data[3:].T), (data[:3] - data[3:]).mean(axis=0)
        if 5 < np.linalg.cond(within) < 3000 and np.abs(np.linalg.solve(within, gap)).max() > 0.2:
            problem = {"method": "lda", "data": data.tolist(), "samples": "rows", "components": 1}
            return {**problem, "labels": [1, 1, 1, 2, 2, 2]}


PROBLEMS = {
    "close pair": lambda random: close_eigenvalues(random, 2),
    "close triple": lambda random: close_eigenvalues(random, 3),
    "ill-conditioned": ill_conditioned,
}


def checker_of(settings):
    return Checker(stepwise.solve(settings).problem)


def text_of(values, places_of, random):
    hands = {key: Hand(random, places_of(key), fixed=True) for key in values}
    return "\n".join(line.text for key in values for line in hands[key].lines({key: values[key]}))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", PROBLEMS)
def test_uneven_rounding_with_lines_left_out_is_never_wrong(kind, seed):
    random = Random(seed)
    settings = PROBLEMS[kind](random)
    checker = checker_of(settings)
    for habit in (2, 3, 4) * 3:
        student = UnevenStudent(settings, random, habit)
        keys = [key for key in student.values if key in checker.keys and key != "threshold"]
        shown = {key: student.values[key] for key in keys if random.random() < 0.5}
        text = text_of(shown, student.written_places.get, random)
        assert all(finding.verdict != "wrong" for finding in check(checker, text)), text


@pytest.mark.parametrize("seed", SEEDS)
def test_a_direction_that_is_far_off_never_passes(seed):
    random = Random(seed)
    settings = ill_conditioned(random)
    checker = checker_of(settings)
    values = Student(settings, random, slips={"direction": lambda w: w}).values
    right = complex(*values["direction"])
    for degrees in (-60, -40, -25, 25, 40, 60):
        turned = right * np.exp(1j * np.radians(degrees))
        shown = {key: values[key] for key in ("class_means", "within_scatter", "within_inverse")}
        shown["direction"] = np.array([turned.real, turned.imag])
        last = check(checker, text_of(shown, lambda _: 2, random))[-1]
        assert last.verdict in ("wrong", "unchecked"), last.text


@pytest.mark.parametrize("line", ["w = (0.016, 2.923)", "w = (0.016, -0.010)", "λ1 = -0.07"])
def test_a_gross_error_is_wrong_however_coarse_the_inverse(line):
    data = "[-4 -6 5 | 0 -5 -7; 8 -8 3 | 5 -4 -9]"
    checker = checker_of({"method": "lda", "data": data})
    assert check(checker, f"Sw^-1 = [0.02 -0.01; -0.01 0.01]\n{line}")[-1].verdict == "wrong"


@pytest.mark.parametrize(
    "text, verdict",
    [
        # With λ1 = 6.61 from the rounded polynomial, the first row gives v1 = (3, −4).
        ("C = [6.57 -0.03; -0.03 6.57]\nλ1 = 6.61\nv1 = (0.75, -1.00)", "follows"),
        ("C = [6.57 -0.03; -0.03 6.57]\nv1 = (0.80, -1.00)", "unchecked"),
        ("C = [197/30 -1/30; -1/30 197/30]\nλ1 = 33/5\nv1 = (0.80, -1.00)", "wrong"),
    ],
)
def test_the_lines_shown_decide_how_much_is_in_doubt(text, verdict):
    data = "(0, -2), (-2, 2), (4, 0), (-2, -4), (-2, -3), (-3, 2)"
    checker = checker_of({"method": "pca", "data": data, "divisor": "n-1"})
    assert check(checker, text)[-1].verdict == verdict
