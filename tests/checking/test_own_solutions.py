"""Stepwise reads its own solutions, and finds a number that is changed in one."""

from itertools import cycle, product

import pytest
from checking.homework import KINDS
from checking.own_solutions import outcomes, solution_of

import stepwise
from stepwise.core.language import LANGUAGES
from stepwise.core.registry import all_methods

FILES = {"markdown": "a.md", "latex": "a.tex", "docx": "a.docx", "text": "a.txt", "html": "a.html"}
CASES = list(zip(KINDS, cycle(LANGUAGES)))
CHANGES = 6  # in each kind of problem


def test_the_cases_have_every_method_in_every_language():
    pairs = {(kind.split("-")[0], lang) for kind, lang in CASES}
    assert pairs == set(product(all_methods(), LANGUAGES))


@pytest.mark.parametrize(("kind", "lang"), CASES)
def test_a_solution_has_nothing_wrong_or_unread_in_any_format(kind, lang, tmp_path):
    solution = solution_of(kind, 0, lang)
    for format, name in FILES.items():
        (tmp_path / name).write_bytes(solution.to_bytes(format))
    works = stepwise.check(solution, tmp_path).works
    assert {work.name: work.failure for work in works} == dict.fromkeys(FILES.values())
    for work in works:
        doubted = [each for each in work.findings if each.verdict not in ("correct", "follows")]
        assert not doubted, (work.name, doubted[0].text)
        assert work.score == 1, work.name


@pytest.mark.parametrize(
    ("kind", "seed"),
    [
        pytest.param("bayes-classes", 602, id="two boundaries are much alike"),
        pytest.param("bayes-classes", 1011, id="a class leads at every point"),
        pytest.param("bayes-classes", 1118, id="the priors resemble a centered sample"),
        pytest.param("bayes", 943, id="a density underflows"),
        pytest.param("pca-cubic", 1245, id="three lengths resemble a reconstruction"),
        pytest.param("pca-given-standardized", 307, id="rounded rows are nearly parallel"),
    ],
)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_coincidence_raises_no_alarm(kind, seed, lang):
    solution = solution_of(kind, seed, lang)
    assert stepwise.check(solution, [solution.render("markdown")]).works[0].first_error is None


def test_an_error_in_one_number_is_put_in_its_formula():
    changes = [each for kind in KINDS for each in outcomes(kind, 0, CHANGES)]
    errors = [each for each in changes if each.is_error]
    missed = [each.place for each in errors if not each.is_located]
    assert len(errors) > 0.9 * len(changes)
    assert len(missed) <= 0.05 * len(errors), "\n".join(missed)
