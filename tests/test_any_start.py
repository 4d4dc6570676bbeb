"""Laws of `given` and `find`, for every registered method.

A generated problem is solved whole. Some of its results are then given, with or without the data,
and others are asked for.
"""

import json
from functools import cache
from random import Random

import numpy as np
import pytest
from proofreading import proofread

import stepwise
from stepwise.core.registry import RESULTS, all_methods

SEEDS, TRIALS = range(5), 14
VARIATIONS = [
    {},
    {"standardize": True},
    {"route": "svd"},
    {"classes": 3},
    {"matrix": "within", "rank": "separability"},
]
UNSTATED = ("new_class", "confusion")  # a tie is lost in these
NEW_POINTS = [[1, 2, -1], [0, -3, 2]]


@cache
def whole(method, seed):
    """The settings of a problem, and its results in JSON."""
    options, variation = all_methods()[method].options, VARIATIONS[seed]
    taken = variation.keys() <= options.keys() or ("classes" in variation and "within" in options)
    (variant,) = stepwise.generate(method, count=1, seed=seed + 1, **(variation if taken else {}))
    settings = {k: v for k, v in variant.problem.items() if k not in ("weights", "title")}
    if "new" in options:
        width = variant.solution.problem.feature_count
        settings["new"] = ", ".join(str(tuple(point[:width])) for point in NEW_POINTS)
    return settings, results_of(stepwise.solve(settings))


def results_of(solution):
    return json.loads(solution.render("json"))["results"]


def restatements(method, seed, form):
    """Yield the settings, with the solution or else the refusal."""
    settings, results = whole(method, seed)
    random, keys = (
        Random(f"{method} {seed} {form}"),
        [key for key in results if key not in UNSTATED],
    )
    for _ in range(TRIALS):
        chosen = random.sample(keys, random.randint(0, 3))
        given = {key: results[key][form] for key in chosen if results[key][form]}
        stated = {**settings, "given": given, "detail": random.choice(("brief", "normal", "full"))}
        if given and random.random() < 0.5:
            stated = {k: v for k, v in stated.items() if k not in ("data", "labels")}
        if random.random() < 0.7:
            stated["find"] = random.sample([*results], random.randint(1, 2))
        try:
            yield stated, stepwise.solve(stated), None
        except stepwise.InputError as refusal:
            yield stated, None, str(refusal)


def solved(method, seed, form="exact"):
    found = [(s, solution) for s, solution, _ in restatements(method, seed, form) if solution]
    assert len(found) >= TRIALS / 4
    return found


def is_turned(settings):
    """A given direction takes the place of the axes, so it is another problem."""
    return "direction" in settings["given"]


every_problem = pytest.mark.parametrize(
    ("method", "seed"), [(method, seed) for method in all_methods() for seed in SEEDS]
)


@every_problem
def test_any_start_reaches_the_same_values(method, seed):
    _, expected = whole(method, seed)
    for settings, solution in solved(method, seed):
        results = results_of(solution)
        assert set(settings.get("find", ())) <= results.keys()
        for key in results.keys() & expected.keys() if not is_turned(settings) else ():
            assert results[key] == expected[key], (key, settings)


@every_problem
@pytest.mark.parametrize("form", ["exact", "decimal"])
def test_true_givens_contradict_nothing_and_a_refusal_says_what_is_missing(method, seed, form):
    outcomes = list(restatements(method, seed, form))
    hints = ("needs", "is no step", "without the data")
    odd = [(s, why) for s, _, why in outcomes if why and not any(hint in why for hint in hints)]
    assert outcomes and not odd


@every_problem
def test_rounded_givens_are_told_with_their_figures_and_key(method, seed):
    for settings, solution in solved(method, seed, "decimal"):
        assert stepwise.solve(settings | {"figures": True}).render("html")
        assert stepwise.marking_key(solution).render()


@every_problem
def test_no_printed_line_is_false(method, seed):
    verified = 0
    for settings, solution in solved(method, seed):
        labels = solution.problem.labels or ()
        report = proofread(solution.render("markdown"), labels=labels)
        assert not report.false, settings
        verified += report.verified.total()
    assert verified


@every_problem
def test_with_find_every_step_is_needed(method, seed):
    narrowed = [each for each in solved(method, seed) if "find" in each[0]]
    assert narrowed
    for settings, solution in narrowed:
        steps = solution.steps
        needed = {*settings["find"], *(key for step in steps.values() for key in step.needs)}
        assert {key for key, step in steps.items() if step.rule != "stated"} <= needed


@every_problem
def test_right_work_is_right_and_a_slip_is_found(method, seed):
    random, slipped = Random(seed), 0
    for settings, solution in solved(method, seed):
        results, asked = results_of(solution), stepwise.answer_sheet(solution).steps
        asked = [key for key in asked if key not in ("new_class", "boundary")]
        values = {key: results[key]["exact"] or results[key]["decimal"] for key in asked}
        if values:
            assert verdicts(solution, values) == dict.fromkeys(values, "correct"), settings
            key = random.choice([*values])
            wrong = solution.to_numpy(key)
            wrong.reshape(-1)[-1] = 1.37 * np.abs(wrong).max() + 0.5
            if np.count_nonzero(wrong[-1] if wrong.ndim > 1 else wrong) > 1 or not wrong.ndim:
                found = verdicts(solution, values | {key: wrong.round(4).tolist()})
                assert [key for key in found if found[key] == "wrong"] == [key], settings
                slipped += 1
    assert slipped


def verdicts(solution, values):
    """The worst verdict on each step, of a work with these values."""
    lines = []
    for key, value in values.items():
        is_listed = RESULTS[key].shape in ("vectors", "matrices", "scores")
        for number, item in enumerate(value, 1) if is_listed else [("", value)]:
            lines.append(f"{key}{number} = {item}".replace("'", ""))
    report = stepwise.check(solution, "\n".join(lines) + "\n")
    assert report.render()
    (work,) = json.loads(report.render("json"))["works"]
    findings = sorted(work["findings"], key=lambda finding: finding["verdict"] != "correct")
    return {finding["quantity"]: finding["verdict"] for finding in findings}
