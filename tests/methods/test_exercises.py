import tomllib
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sympy
from methods.references import results, seeds
from random_problems import GENERATORS

import stepwise

EXERCISES = tomllib.loads(Path(__file__).with_name("exercises.toml").read_text("utf-8"))
fractions = np.vectorize(Fraction, otypes=[object])


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_known_answers(exercise):
    found = results(stepwise.solve(exercise["problem"]))
    half_a_place = Fraction(501, 1000 * 10 ** exercise["problem"]["digits"])
    for name, expected in exercise["results"].items():
        decimals = found[name]["decimal"]
        if name in exercise.get("leading", ()):
            decimals = decimals[: len(expected)]
        assert np.shape(decimals) == np.shape(expected), name
        assert np.all(abs(fractions(decimals) - fractions(expected)) <= half_a_place), name
    if "new_class" in exercise:
        assert [name or "tie" for name in found["new_class"]] == exercise["new_class"]


@seeds(3)
@pytest.mark.parametrize("generator", GENERATORS)
def test_sympy_reads_the_exact_strings_as_the_decimals(generator, seed):
    found = results(stepwise.solve(generator(seed), digits=12))
    found.pop("new_class", None)
    for name, forms in found.items():
        pairs = zip(np.ravel(forms["exact"] or []), np.ravel(forms["decimal"]), strict=False)
        for exact, decimal in list(pairs)[:3]:
            if decimal == "oo":
                assert exact == "oo"
            else:
                value = sympy.sympify(str(exact))
                value = value.eval_approx(40) if isinstance(value, sympy.CRootOf) else value.n(60)
                assert abs(value - sympy.Rational(str(decimal))) <= 5.001e-13, name
