"""Students sit the exported quiz, with answers from NumPy."""

import re
from base64 import b64decode
from functools import cache
from itertools import islice
from xml.etree import ElementTree

import numpy as np
import pytest
import sympy

import stepwise
from stepwise.checking.checker import Checker
from stepwise.classroom.generating.search import Variant, variants
from stepwise.classroom.generating.settings import read_request
from stepwise.classroom.platforms.cloze import whole_weights
from stepwise.classroom.platforms.moodle import moodle_xml
from stepwise.core.errors import InputError
from stepwise.core.language import LANGUAGES
from stepwise.documents.solution import Solution
from stepwise.reading import read_problem
from tests.methods.references import class_statistics, eigensystem, oriented
from tests.platforms.cloze_reader import read_quiz, shown

# The method, features, samples, classes and options.
KINDS = {
    "pca": ("pca", 2, 5, 1, {}),
    "pca in rows": ("pca", 3, 6, 1, {"samples": "rows", "components": 2, "sign": "largest"}),
    "gram": ("pca", 4, 3, 1, {"divisor": "n-1"}),
    "klt": ("klt", 2, 4, 1, {"rank": "smallest", "sign": "first"}),
    "lda": ("lda", 2, 6, 2, {}),
    "kpca": ("kpca", 2, 3, 1, {"kernel": "poly"}),
    "eigen": ("eigen", 3, 3, 1, {}),
}
HOSTILE = r"/a]]> {1:NM:=2} {#1} $$x$$ \(y\) <b>&lt; ~%50%#} //"


@cache
def generated(kind, lang="en"):
    method, features, size, classes, options = KINDS[kind]
    options = ({} if method == "eigen" else {"components": 1}) | options | {"lang": lang}
    sizes = {"features": features} | ({} if method == "eigen" else {"size": size})
    request = read_request(method, sizes | options | ({"classes": classes} if classes > 1 else {}))
    found = list(islice(variants(request), 3))
    return list(zip(found, read_quiz(moodle_xml(found, "Week 3"))[1], strict=True))


def variant_of(**settings):
    problem = read_problem(settings)
    return Variant(settings, Solution(problem), Checker(problem))


def question_of(**settings):
    return read_quiz(moodle_xml([variant_of(**settings)], "Quiz"))[1][0]


def worked(problem, *, extra_divisor=0, on_axes=lambda axes: axes):
    """Each step's answers, as they are laid out on the page."""
    data, steps = problem.data.to_array(), {}
    points, count = data - data.mean(axis=0), len(data)
    if problem.method.name == "eigen":
        matrix = data
    elif problem.method.name == "lda":
        settings = {"data": data, "labels": problem.labels}
        classes = class_statistics(settings, between="difference")
        inverse, points = np.linalg.inv(classes.within), data
        matrix = inverse @ classes.between
        steps = {
            "class_means": classes.means,
            "within_scatter": classes.within,
            "within_inverse": inverse,
            "between_scatter": classes.between,
            "fisher_matrix": matrix,
            "direction": inverse @ (classes.means[0] - classes.means[1]),
        }
        steps["threshold"] = steps["direction"] @ np.mean(classes.means, axis=0)
    elif problem.method.name == "kpca":
        kernel, centering = (data @ data.T + 1) ** 2, np.eye(count) - 1 / count
        matrix = points = centering @ kernel @ centering
        steps = {"kernel_matrix": kernel, "centered_kernel": matrix}
    else:
        matrix = points.T @ points / (count - (problem["divisor"] == "n-1") + extra_divisor)
        steps = {"mean": data.mean(axis=0), "covariance": matrix, "gram": points @ points.T}

    if np.allclose(matrix, matrix.T):
        values, axes = eigensystem(matrix, problem["sign"])
    else:
        values, columns = np.linalg.eig(matrix)
        order = np.argsort(-values)
        values, axes = values[order], oriented(columns.T[order], problem["sign"])
    axes = on_axes(axes[:: -1 if problem["rank"] == "smallest" else 1][: problem["components"]])
    steps["eigenvalues"] = values[values > 1e-9] if "gram" in problem.weights else values
    steps["eigenvectors"] = axes
    if problem.method.name == "kpca":
        axes = steps["coefficients"] = axes / np.sqrt(values[0])
    steps["projection"] = axes @ points.T
    if problem.method.name == "klt":
        rebuilt = points @ axes.T @ axes + data.mean(axis=0)
        steps["reconstruction"] = rebuilt.T
        steps["mean_squared_error"] = ((data - rebuilt) ** 2).sum() / count
    return steps


def sit(problem, question, answers):
    """For each step, the credit and the feedback of each field."""
    return {
        key: [f.mark(x) for f, x in zip(fields, np.ravel(answers[key]), strict=True)]
        for key, fields in zip(problem.weights, question.parts(), strict=True)
    }


def lost(marked):
    return {key for key, fields in marked.items() if not all(credit for credit, _ in fields)}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("kind", KINDS)
def test_right_and_rounded_work_earns_every_mark_and_flipped_vectors_do_not(kind, lang):
    for variant, question in generated(kind, lang):
        problem = variant.solution.problem
        right = worked(problem)
        assert not lost(sit(problem, question, right))
        assert not lost(sit(problem, question, {k: np.round(v, 3) for k, v in right.items()}))
        assert lost(sit(problem, question, {k: v + 0.025 for k, v in right.items()})) == {
            *problem.weights
        }

        flipped = sit(problem, question, worked(problem, on_axes=np.negative))
        assert "eigenvectors" in lost(flipped) <= {"eigenvectors", "coefficients", "projection"}
        rule = {"en": "sign rule", "zh-Hans": "约定", "zh-Hant": "約定"}[lang]
        assert all(credit or rule in feedback for credit, feedback in flipped["eigenvectors"])


@pytest.mark.parametrize("kind", ["pca", "pca in rows", "gram", "lda"])
def test_scores_may_come_from_the_rounded_eigenvectors(kind):
    for variant, question in generated(kind):
        problem = variant.solution.problem
        answers = worked(problem, on_axes=lambda axes: axes.round(3))
        assert not lost(sit(problem, question, answers))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("kind", KINDS)
def test_a_vector_that_is_not_normalized_gets_feedback_and_no_marks(kind, lang):
    for variant, question in generated(kind, lang):
        problem = variant.solution.problem
        raw = variant.solution.to_numpy("raw_eigenvectors")
        raw = raw[:: -1 if problem["rank"] == "smallest" else 1][: problem["components"]]
        marked = sit(problem, question, worked(problem) | {"eigenvectors": raw})
        told = [feedback for credit, feedback in marked["eigenvectors"] if not credit]
        cause = {"en": "its length", "zh-Hans": "长度", "zh-Hant": "長度"}[lang]
        assert any(cause in feedback for feedback in told)


def test_the_wrong_divisor_is_named_where_it_happens_and_where_it_is_carried():
    for variant, question in generated("pca"):
        problem = variant.solution.problem
        marked = sit(problem, question, worked(problem, extra_divisor=-1))
        assert lost(marked) == {"covariance", "eigenvalues"}
        assert "divides by n" in marked["covariance"][0][1]
        assert "That happened at the step" in marked["eigenvalues"][0][1]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("kind", KINDS)
def test_questions_are_well_formed(kind, lang):
    for variant, question in generated(kind, lang):
        marks = np.array(list(variant.solution.problem.weights.values()))
        weights = np.array([sum(field.weight for field in part) for part in question.parts()])
        assert np.allclose(weights / weights.sum(), marks / marks.sum())
        for field in question.fields:
            assert field.alternatives[0].credit == 1
            for one in field.alternatives:
                assert bool(one.feedback) != bool(one.credit) and "\\" not in shown(one.feedback)
        feedback = " ".join(a.feedback for field in question.fields for a in field.alternatives)
        for source in (question.text, question.solution, feedback):
            words = re.sub(r"\\\(.*?\\\)|\\\[.*?\\\]", "", source)
            assert not re.search("[$\\\\@\ue000-\ue002]", words)
            assert lang == "en" or not re.search("[a-z]{4} [a-z]{2}", shown(words))
            ElementTree.fromstring(f"<div>{source}</div>")
        assert not re.search(r"\\\((?:(?!\\\)).)*\{#", question.text)
        assert r"\[" in question.solution


def right_answers(question):
    return [[round(value_of(f.alternatives[0].answer), 3) for f in p] for p in question.parts()]


def value_of(spelling):
    text = spelling.replace(r"\*", "*").rstrip("*").replace(",", ".").replace("−", "-")
    text = re.sub(
        r"(?:√|sqrt)\(?(\d+)(?:(?<=\(\d)\)|(?<=\(\d\d)\)|(?<=\(\d{3})\))?", r"sqrt(\1)", text
    )
    return float(sympy.sympify(re.sub(r"(\d)sqrt", r"\1*sqrt", text)))


@pytest.mark.parametrize("kind", KINDS)
def test_an_exact_answer_earns_its_marks_and_nothing_else_that_is_listed_does(kind):
    variant, question = generated(kind)[0]
    right = worked(variant.solution.problem)
    for key, fields in zip(variant.solution.problem.weights, question.parts(), strict=True):
        for field, value in zip(fields, np.ravel(right[key]), strict=True):
            square = sympy.Rational(value**2).limit_denominator(10**5)
            exact = sympy.sqrt(square) * int(np.sign(value))
            assert field.mark(str(exact)) == (1, ""), exact
            earning = (one.answer for one in field.alternatives if one.credit)
            assert all(abs(value_of(answer) - value) <= 0.02 for answer in earning)


@pytest.mark.parametrize(
    ("response", "credit"),
    [
        *((x, 1) for x in ("2/5", " 2 / 5", "4/10", "0.4", ".4", "0,4", "0.40000")),
        ("2", 0),
        ("-2/5", 0),
    ],
)
def test_a_fraction_is_not_read_as_its_numerator(response, credit):
    question = question_of(method="eigen", data="[2 0; 0 2/5]", weights={"eigenvalues": 1})
    first, second = question.fields
    assert second.mark(response)[0] == credit
    assert first.mark(response)[0] == (response == "2")


def test_the_vectors_of_a_repeated_eigenvalue_are_left_out():
    weights = {"eigenvalues": 1, "eigenvectors": 1}
    question = question_of(method="eigen", data="[2 1 1; 1 2 1; 1 1 2]", weights=weights)
    assert right_answers(question) == [[4, 1, 1], [0.577] * 3]


@pytest.mark.parametrize(("kept", "counts"), [(1, [3]), (2, [3, 18, 1])])
def test_a_reconstruction_is_asked_only_if_no_eigenspace_is_split(kept, counts):
    steps = ("eigenvalues", "eigenvectors", "projection", "reconstruction", "mean_squared_error")
    question = question_of(
        method="klt",
        data="(2,0,0), (-2,0,0), (0,2,0), (0,-2,0), (0,0,1), (0,0,-1)",
        components=kept,
        weights=dict.fromkeys(steps, 1),
    )
    assert list(map(len, question.parts())) == counts


def test_an_unbounded_eigenvalue_has_no_field():
    question = question_of(
        method="lda",
        data="(0,0), (1,1), (3,0), (4,1)",
        labels=[1, 1, 2, 2],
        weights={"eigenvalues": 1, "eigenvectors": 1, "direction": 1},
    )
    assert right_answers(question) == [[0], [-0.707, 0.707]]
    assert "unbounded" in question.text


def test_a_tie_in_the_sign_rule_is_settled_in_the_question():
    weights = {"characteristic_polynomial": 1, "raw_eigenvectors": 1, "eigenvectors": 1}
    question = question_of(method="eigen", data="[2 1; 1 2]", sign="largest", weights=weights)
    assert right_answers(question) == [[-4, 3], [0.707, 0.707, 0.707, -0.707]]
    assert "equally large, the first is the positive one" in question.text


def test_a_question_with_nothing_to_mark_is_refused():
    with pytest.raises(InputError, match="nothing to mark"):
        question_of(method="eigen", data="[2 0; 0 2]", weights={"eigenvectors": 1})


def test_titles_and_labels_stay_text():
    labels = [HOSTILE, "1:NM:=2"]
    variant = variant_of(
        method="lda",
        data="(1,2), (2,3), (3,3), (6,5), (7,8), (8,7)",
        labels=[labels[0]] * 3 + [labels[1]] * 3,
        new="(1,1), (9,9)",
        title=HOSTILE,
        weights={"new_class": 1},
    )
    path, [question] = read_quiz(moodle_xml([variant], HOSTILE + "\0"))
    assert [*path[:2], path[2].rpartition(" ")[0]] == ["$course$", "top", HOSTILE]
    assert question.name == f"{path[2]} 1"
    assert [[f.mark(label)[0] for label in labels] for f in question.fields] == [[1, 0], [0, 1]]
    for source in (question.text, question.solution):
        assert HOSTILE in shown(source)
        assert not any(text in source for text in ("<b>", "$", r"\(y\) &", "{1:"))


def test_different_sets_have_different_categories(tmp_path):
    def category(**request):
        homework = stepwise.generate("pca", **{"count": 1, "title": "x" * 300} | request)
        homework.save(tmp_path, export="moodle", force=True)
        return read_quiz((tmp_path / "moodle.xml").read_text("utf-8"))[0][-1]

    requests = [{}, {"seed": 2}, {"count": 2}, {"divisor": "n-1"}, {"weights": {"C": 1}}]
    names = [category(**request) for request in requests]
    assert len(set(names)) == len(requests)
    assert max(map(len, names)) < 250
    assert category() == names[0]
    assert category(title=None, seed=7).startswith("PCA, seed 7 (")


def test_figures_travel_in_the_file():
    variant = variant_of(method="pca", data="(4,11), (8,4), (13,5), (7,14)", figures=True)
    feedback = ElementTree.fromstring(moodle_xml([variant], "Quiz")).find("*/generalfeedback")
    files = {file.get("name"): b64decode(file.text) for file in feedback.iter("file")}
    assert files and all(b"<svg" in image for image in files.values())
    assert re.findall('src="@@PLUGINFILE@@/(.*?)"', feedback.findtext("text")) == list(files)


def test_awkward_marks_keep_their_proportions_within_a_total_that_moodle_stores():
    marks, counts = np.array([0.337, 1 / 3, 12.5]), np.array([7, 9, 11])
    totals = whole_weights(marks.tolist(), counts.tolist()) * counts
    assert totals.sum() < 100_000
    assert np.allclose(totals / totals.sum(), marks / marks.sum(), atol=1e-3)
