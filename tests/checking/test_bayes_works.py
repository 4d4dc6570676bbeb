"""Works on Bayes' classifier, in the forms that courses write it."""

import pytest

import stepwise


def gaussians(means, covariances, **options):
    given = {"class_means": means, "class_covariance": covariances}
    return {"method": "bayes", "given": given, **options}


# The boundary is x + 2y = 5. At (1, 1) the squared distances are 1 and 5, and P(ω1 | x) is 0.881.
ROUND = gaussians("(0, 0), (2, 4)", "2I, 2I", new="(1, 1)")
UNEQUAL = ROUND | {"priors": "1/5, 4/5"}
# The densities cross where 3x² + 6x - 9 - 8 ln 2 = 0, at -3.418 and 1.418.
ON_A_LINE = gaussians([[0], [3]], [[[1]], [[4]]], new=[[1]])


def findings(problem, text):
    return stepwise.check(problem, text + "\n").findings


def verdicts(problem, text, key):
    return [each.verdict for each in findings(problem, text) if each.quantity == key]


def wrong_lines(problem, text):
    return sorted({each.line for each in findings(problem, text) if each.verdict == "wrong"})


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("-(x^2 + y^2)/4 - 2ln2", "-((x - 2)^2 + (y - 4)^2)/4 - 2ln2"),
        ("-(x1^2 + x2^2)/4", "-x1^2/4 - x2^2/4 + x1 + 2x2 - 5"),
        ("(u^2 + v^2)/2", "((u - 2)^2 + (v - 4)^2)/2"),
        ("x^2 + y^2", "(x - 2)^2 + (y - 4)^2"),
    ],
)
def test_discriminant_functions_may_follow_any_books_convention(first, second):
    work = f"g1(x) = {first}\ng2(x) = {second}"
    assert verdicts(ROUND, work, "discriminant_functions") == ["correct"] * 2


def test_one_work_keeps_to_one_convention():
    assert wrong_lines(ROUND, "g1(x) = -(x^2 + y^2)/4\ng2(x) = -((x - 2)^2 + (y - 4)^2)/2") == [2]


def test_a_wrong_function_is_charged_once_and_followed_through():
    work = """d1(x) = -x^2/4 - y^2/4
        d2(x) = -x^2/4 - y^2/4 + x + 7y - 5
        The boundary is x + 7y = 5.
        So (1, 1) belongs to class 2."""
    report = stepwise.check(ROUND, work)
    assert [each.verdict for each in report.findings] == ["correct", "wrong", "follows", "follows"]
    assert (
        report.score < stepwise.check(ROUND, work.replace("7y", "2y").replace("s 2", "s 1")).score
    )


def test_a_term_that_is_left_out_is_one_mistake():
    work = "The boundary is x + 2y = 5.\ng1 = -0.5 - ln2, g2 = -2.5 - ln2"
    wrong = [each for each in findings(UNEQUAL, work) if each.verdict == "wrong"]
    assert [(each.line, each.mistakes) for each in wrong] == [(1, ["priors-forgotten"])]


def test_a_quadratic_form_is_working_and_no_discriminant():
    work = "Σ^-1 = I/2\nq1 = (x^2 + y^2)/2\nq2 = ((x - 2)^2 + (y - 4)^2)/2"
    assert wrong_lines(UNEQUAL, work) == []


@pytest.mark.parametrize(
    "line",
    [
        "x + 2y = 5 - ln 4 ≈ 3.614",
        "Choose class 2 where x1 + 2x2 > 3.614.",
        "g2 - g1 = x + 2y - 3.614",
        "h(x, y) = 2x + 4y - 7.227",
    ],
)
def test_a_boundary_is_known_in_any_form(line):
    assert verdicts(UNEQUAL, line, "boundary") == ["correct"]


def test_a_value_at_a_point_is_no_boundary():
    assert verdicts(ROUND, "x + 2y = 5\nOn the boundary's side: x + 2y = 3 < 5", "boundary") == [
        "correct"
    ]


@pytest.mark.parametrize(("sign", "verdict"), [("-", "correct"), ("", "wrong")])
def test_the_roots_of_a_boundary_are_checked(sign, verdict):
    work = f"3x^2 + 6x - 14.545 = 0\nx = ({sign}6 ± 14.510)/6"
    assert verdicts(ON_A_LINE, work, "boundary") == ["correct", verdict]


@pytest.mark.parametrize(
    "name", ["P(ω1|x)", r"$P(C_1 \mid \mathbf x)$", "p(1 | x)", r"$\Pr(Y = 1 | x)$", "P(H1|(1,1))"]
)
def test_a_posterior_is_known_by_its_notation(name):
    works = (f"{name} = {value}" for value in ("0.881", "0.731"))
    assert [verdicts(ROUND, work, "posterior") for work in works] == [["correct"], ["wrong"]]


def test_a_likelihood_and_a_deviation_are_no_results():
    work = "We have σ1 = 1, σ2 = 2.\nSo p(x|C1) = 0.242\np(x|C2) = 0.121\nσ2^2 = 4"
    assert verdicts(ON_A_LINE, work, "class_covariance") == ["correct"]


def test_one_inverse_serves_classes_that_share_it():
    work = "Σ^-1 = [2 0; 0 1/2]\nThe boundary is 4x + 2y = 8."
    assert wrong_lines(ROUND, work) == [1]
    assert verdicts(ROUND, work, "boundary") == ["follows"]


@pytest.mark.parametrize("shared", [False, True])
def test_s_may_be_a_classs_covariance(shared):
    problem = {"method": "bayes", "data": "(1,2), (3,2), (2,5) | (6,3), (8,7), (7,2)"}
    problem |= {"divisor": "n-1", "shared_covariance": shared}
    work = "We find S1 = [1 0; 0 3] and then S2 = [1 2; 2 7]."
    assert verdicts(problem, work, "class_covariance") == ["correct"] * 2


def test_the_functions_can_be_asked_for_and_answered():
    solution = stepwise.solve(ROUND, find="discriminant_functions")
    first, second = solution.to_numpy("discriminant_functions")
    assert (second - first).tolist() == pytest.approx([0, 0, 0, 1, 2, -5])
    answer = "discriminant_functions = -(x1^2 + x2^2)/4; -(x1^2 + x2^2)/4 + x1 + 2x2 - {}"
    right, wrong = (stepwise.check(solution, answer.format(each)).score for each in (5, 6))
    assert wrong < right == 1


def test_swapped_priors_are_one_mistake():
    work = "g1 = -0.5 - ln2 + ln(4/5) = -1.416\ng2 = -2.5 - ln2 + ln(1/5) = -4.803"
    assert [each.verdict for each in findings(UNEQUAL, work)] == ["wrong", "follows"]


@pytest.mark.parametrize(
    "remark",
    [
        "Beyond the line, and far from all the data, it is class 2 again.",
        "The error rates: class 2 is missed in 13% of cases.",
        "Although the point is more typical of class 2.",
        "Also, p(x|ω2) = 0.0065.",
        "配方可知这是一条直线，与两个均值的连线垂直，斜率为负，其上方的区域都属于 ω2。",
    ],
)
def test_a_remark_on_a_class_does_not_replace_the_decision(remark):
    work = f"d1^2 = 1, d2^2 = 5\nSo x belongs to class 1.\n{remark}"
    assert verdicts(ROUND, work, "new_class") == ["correct"]


def test_a_mistake_in_two_steps_is_put_where_it_is_first_written():
    work = "g1 = -0.5 - ln2, g2 = -2.5 - ln2\nThe boundary is x + 2y = 5."
    report = stepwise.check(UNEQUAL, work)
    assert wrong_lines(UNEQUAL, work) == [1]
    assert "priors" in report.render() or "ln P" in report.render()


@pytest.mark.parametrize(
    "work",
    [
        "g1(x) = -(x^2 + y^2)/4\ng2(x) = (x^2 + y^2)/4 - x - 2y + 5",
        "g1(x) = -(x^2 + y^2)/4\ng2(x) = -((x - 2)^2 + (y - 4)^2)/4 + 7\nx + 2y = 5",
    ],
)
def test_the_first_function_fixes_the_sign_and_the_constant(work):
    assert wrong_lines(ROUND, work) == [2]


def test_where_the_smallest_wins_a_slip_is_followed_that_way():
    work = "h1 = x^2 + y^2\nh2 = x^2 + y^2 - 4x - 28y + 20\nSo x belongs to class 2."
    assert [each.verdict for each in findings(ROUND, work)] == ["correct", "wrong", "follows"]


@pytest.mark.parametrize(
    "work",
    [
        "g1(x) = 0\ng2(x) = x + 2y - 5",
        "g2(x) = x + 2y - 5\ng1(x) = 0",
        "discriminant_functions = 0; x1 + 2x2 - 5",
    ],
)
def test_a_class_at_the_origin_may_have_a_constant_function(work):
    assert stepwise.check(ROUND | {"find": ["discriminant_functions"]}, work).score == 1


@pytest.mark.parametrize(
    "sentence",
    ["So x is in class {} by the Bayes rule.", "We conclude that it belongs to class {}."],
)
def test_a_decision_may_go_on_in_words(sentence):
    works = (f"d1^2 = 1, d2^2 = 5\n{sentence.format(label)}" for label in "12")
    assert [verdicts(ROUND, work, "new_class") for work in works] == [["correct"], ["wrong"]]


@pytest.mark.parametrize(
    "lines",
    [
        "d1^2 = x^2/2 + y^2/2\nd2^2 = (x - 2)^2/2 + (y - 4)^2/2",
        "P(ω2|ω1) = 0.057\nP(ω1|ω2) = 0.057",
    ],
)
def test_distances_and_error_rates_are_not_mistaken_for_results(lines):
    assert wrong_lines(UNEQUAL, f"Σ^-1 = I/2\n{lines}") == []


@pytest.mark.parametrize(
    ("means", "covariances"), [("(0, 0), (1, 1)", "1e-170I, 1e-170I"), ("(0, 0), (0, 0)", "I, I")]
)
def test_extreme_classes_are_still_marked(means, covariances):
    problem = gaussians(means, covariances, new="(1, 2)")
    [work] = stepwise.check(problem, "m1 = (0, 0)\n(1, 2)\nThe boundary is x + y = 7.").works
    assert not work.failure
