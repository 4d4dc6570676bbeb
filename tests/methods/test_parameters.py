"""Problems with parameters: each case against the same problem in numbers."""

import json
import re
from fractions import Fraction
from random import Random

import pytest
import sympy
from proofreading import proofread

import stepwise

CORRELATED = "[1, rho; rho, 1]"
CHAIN = "[sigma^2, sigma^2*rho, 0; sigma^2*rho, sigma^2, sigma^2*rho; 0, sigma^2*rho, sigma^2]"
EQUAL = "[1, rho, rho, rho; rho, 1, rho, rho; rho, rho, 1, rho; rho, rho, rho, 1]"


def covariance(matrix, *assume, **options):
    return {"method": "pca", "given": {"covariance": matrix}, "assume": list(assume), **options}


def of_data(method, data, *assume, **options):
    return {"method": method, "data": data, "assume": list(assume), **options}


PROBLEMS = [
    covariance(CORRELATED, "-1 < rho < 1"),
    covariance(CORRELATED, "-1 <= rho <= 1", variance="80%", loadings=True),
    covariance(CHAIN, "sigma > 0", "0 < rho < 1/2", components=1),
    covariance(CHAIN, "sigma > 0", "-1/2 < rho < 1/2", variance="1/2"),
    covariance(EQUAL, "-1/3 < rho < 1", detail="full"),
    covariance("[4, 2*rho; 2*rho, 1]", "0 < rho < 1", standardize=True),
    covariance("[2, rho; rho, 1]", "-1 < rho < 1"),
    covariance("[sigma, 0; 0, 2]", "sigma > 0", components=1),
    covariance("[sigma, rho; rho, sigma]", "sigma > rho > 0"),
    of_data("pca", "(rho, rho), (-rho, -rho), (1, -1), (-1, 1)", "rho > 0", components=1),
    of_data("pca", "(0, 0), (1, rho), (2, 0)", "rho real", reconstruct=True, components=1),
    of_data("pca", "(1, 2), (3, rho), (2, 5)", "rho > 2", new="(1, 1)", divisor="n-1"),
    of_data("pca", "(rho, 0, 1, 0), (0, rho, 0, 1)", "rho > 0"),
    of_data("klt", "(rho, 1), (1, rho)", "rho > 1", matrix="autocorrelation"),
    of_data("lda", "(0, 0), (2, 0), (1, 3) | (rho, 4), (rho + 2, 4), (rho + 1, 1)", "rho > 0"),
    of_data("kpca", "[rho; -rho; 0]", "rho > 0", kernel="poly", samples="rows"),
    of_data("eigen", "[1 - rho, sigma; rho, 1 - sigma]", "0 < rho < 1", "0 < sigma < 1"),
    of_data("eigen", "[1, rho; 0, 1]", "rho real"),
    of_data("eigen", "[0, rho; 1, 0]", "rho real"),
    of_data("eigen", "[rho, 1, 1; 1, rho, 1; 1, 1, rho]", "rho real"),
    of_data("svd", "[1, rho; 0, 1]", "rho > 0", components=1),
    of_data("svd", "[rho, 0; 0, 1; 0, 0]", "rho real", pseudoinverse=True),
]
every_problem = pytest.mark.parametrize("problem", PROBLEMS, ids=range(len(PROBLEMS)))
VALUES = [Fraction(n, 24) for n in (*range(-48, 72), *range(72, 400, 12))]


def holds(conditions, point):
    """Conditions are chains in Python's own notation, once = is doubled."""
    text = re.sub(r"(?<![<>!])=", "==", " and ".join(conditions)).replace(" real", " < 99")
    exact = re.sub(r"\d+", r"sympy.Integer(\g<0>)", text)
    return eval(exact, {"sympy": sympy, "sqrt": sympy.sqrt}, dict(point))


def points_in(problem, when, count, random):
    fixed = dict(re.findall(r"(\w+) = (.+?)(?: and |$)", when))
    names = sorted(set(re.findall("rho|sigma", " ".join(problem["assume"]))))
    points = (
        {n: sympy.S(fixed.get(n) or random.choice(VALUES)) for n in names} for _ in range(9999)
    )
    inside = (each for each in points if holds([*problem["assume"], when or "True"], each))
    return [next(inside) for _ in range(count)]


def in_numbers(problem, point):
    def filled(text):
        return re.sub("rho|sigma", lambda name: f"1*({point[name[0]]})", text)

    settings = {key: value for key, value in problem.items() if key != "assume"}
    if "given" in problem:
        return settings | {"given": {"covariance": filled(problem["given"]["covariance"])}}
    return settings | {"data": filled(problem["data"])}


def branches(problem):
    solution = stepwise.solve(problem)
    return [(case.when, case.solution) for case in solution.cases] or [("", solution)]


def numbers_in(value, point):
    return [complex(sympy.S(x).subs(point)) for x in sympy.flatten([value])]


@every_problem
def test_each_case_agrees_with_the_numeric_solution(problem):
    random = Random(0)
    for when, solution in branches(problem):
        for point in points_in(problem, when, 3, random):
            settings = in_numbers(problem, point)
            if solution is None:
                with pytest.raises(stepwise.InputError):
                    stepwise.solve(settings)
                continue
            numeric = stepwise.solve(settings)
            shared = {*solution} & {*numeric} - {"raw_eigenvectors"}
            assert "eigenvalues" in shared
            for key in shared:
                found, expected = (numbers_in(each[key], point) for each in (solution, numeric))
                assert found == pytest.approx(expected, abs=1e-9), (key, when, point)


@every_problem
def test_the_cases_cover_the_range_once(problem):
    cases = [when or "True" for when, _ in branches(problem)]
    for point in points_in(problem, "", 60, Random(1)):
        assert sum(bool(holds([when], point)) for when in cases) == 1, point


@every_problem
def test_no_printed_line_is_false(problem):
    random = Random(2)
    for when, solution in (each for each in branches(problem) if each[1]):
        [point] = points_in(problem, when, 1, random)
        labels = solution.problem.labels or ()
        parameters = {f"\\{name}": str(value.n(120)) for name, value in point.items()}
        report = proofread(solution.render("markdown"), labels=labels, parameters=parameters)
        assert not report.false, (when, point)
        assert report.verified.total() > 3


@every_problem
def test_its_own_solution_is_a_right_work(problem):
    solution = stepwise.solve(problem)
    for format in ("markdown", "latex"):
        (work,) = stepwise.check(solution, solution.render(format)).works
        assert not work.errors, work.errors[0].text
        assert work.score > 0.7


@pytest.mark.parametrize("lang", ["en", "zh-Hans", "zh-Hant"])
@pytest.mark.parametrize("format", ["text", "latex", "html", "docx", "pdf", "json"])
def test_cases_are_written_in_every_format(format, lang):
    assert stepwise.solve(PROBLEMS[1], lang=lang).to_bytes(format)


def test_the_split_has_its_tie_and_says_where_a_share_is_reached():
    document = json.loads(stepwise.solve(PROBLEMS[0], variance="80%").render("json"))
    kept = {case["when"]: case["results"]["component_count"]["exact"] for case in document["cases"]}
    assert kept == {
        "-1 < rho <= -3/5": "1",
        "-3/5 < rho < 0": "2",
        "rho = 0": "2",
        "0 < rho < 3/5": "2",
        "3/5 <= rho < 1": "1",
    }


@pytest.mark.parametrize("letter", ["ρ", r"\rho", "rho"])
@pytest.mark.parametrize("range_", ["0 < {} < 1", "{} in (0, 1)", "0 < {0} and {0} < 1"])
def test_a_parameter_has_several_spellings(letter, range_):
    solution = stepwise.solve(covariance(f"[1 {letter}; ρ 1]", range_.format(letter)))
    rho = sympy.Symbol("rho")
    assert solution["eigenvalues"] == [1 + rho, 1 - rho]


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        (covariance("[1, O; O, a]", "a > 0"), '"O" is not a number'),
        (covariance("[a, 1; 1, b]", "a > 1", "b > 1", "c > 0"), "one or two parameters"),
        (covariance("[a, 0; 0, b]", "a > 0", "b > 0"), 'Add one such as "a - b > 0"'),
        (covariance(CORRELATED, "rho > 1", "rho < 0"), "No values satisfy"),
        (covariance(CORRELATED, "rho > 1"), "negative"),
        (covariance(CORRELATED, "rho^2 = 1/4"), "may only give a parameter a value"),
        (covariance("[a, 0; 0, 1]", "__import__('os') > 0"), "one or two parameters"),
        (of_data("eigen", "[a, 1, 0; 1, 2, 1; 0, 1, 5]", "a > 0"), "degree three"),
        (of_data("eigen", "[a^99, 1; 1, 1]", "a > 0"), "would grow past"),
        (of_data("eigen", [["a"] * 5] * 5, "a > 0"), "order 4"),
    ],
)
def test_a_refusal_names_its_cause(problem, words):
    with pytest.raises(stepwise.InputError, match=re.escape(words)):
        stepwise.solve(problem)


def test_numbers_cannot_be_had_from_a_formula():
    with pytest.raises(stepwise.InputError, match="Give it a value"):
        stepwise.solve(PROBLEMS[11]).render("csv")
