import csv
import re
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

import stepwise
from stepwise.app import cli

EXAMPLES = Path(__file__).parents[2] / "worked_examples"
MIDTERM = EXAMPLES / "midterm" / "midterm.en.md"
FIXED = """\
```stepwise exercise
method = "pca"
data = "(1, 1), (3, 3), (2, 5), (6, 3)"
parts = [
  { find = "mean", marks = 1 },
  { ask = "Why center?", answer = "Spread.", marks = 2 },
  { find = "covariance", marks = 3 },
]
```

```stepwise exercise
method = "eigen"
data = "[2 1; 1 2]"
parts = [{ find = "eigenvalues", marks = 4 }]
```

```stepwise exercise
parts = [{ ask = "What is an axis?", marks = 5 }]
```
"""
ANSWERS = "(a) mean = (3, 3)\n(b) So that x = 0 is the middle.\n(c) C = [3.5 0.5; 0.5 2]"


def notes_of(text, folder):
    (folder / "notes.md").write_text(text, "utf-8")
    return folder / "notes.md"


@pytest.fixture
def exam(tmp_path):
    stepwise.papers(notes_of(FIXED, tmp_path), versions=2).save(tmp_path / "exam")
    return tmp_path / "exam"


def marks_of(exam, work):
    return {key: mark.earned for key, mark in stepwise.check(exam, work).works[0].marks.items()}


@pytest.mark.parametrize("folder", ["midterm", "problem-set"])
@pytest.mark.parametrize("lang", ["en", "zh-Hans", "zh-Hant"])
def test_the_examples_build_and_their_solutions_earn_full_marks(folder, lang, tmp_path):
    papers = stepwise.papers(EXAMPLES / folder / f"{folder}.{lang}.md", versions=2)
    papers.save(tmp_path / "exam")
    for work in stepwise.check(tmp_path / "exam", tmp_path / "exam" / "solutions").works:
        assert work.earned == work.out_of - work.open_marks > 0
    assert papers.versions[0].paper.to_bytes("pdf").startswith(b"%PDF")


def test_the_command_writes_papers_solutions_problems_and_one_key(tmp_path):
    arguments = ["handout", str(MIDTERM), "--versions", "3", "-o", str(tmp_path / "exam")]
    assert CliRunner().invoke(cli.stepwise, arguments).exit_code == 0
    for name in ("students/C.md", "solutions/C.md", "key.md", "problems/C-4.toml"):
        assert (tmp_path / "exam" / name).is_file()
    problems = sorted((tmp_path / "exam" / "problems").glob("*-1.toml"))
    assert len({tomllib.loads(path.read_text("utf-8"))["data"] for path in problems}) == 3
    assert CliRunner().invoke(cli.stepwise, arguments).exit_code != 0  # it would replace them


def test_a_version_depends_on_the_seed_and_not_on_how_many_there_are():
    def second(**options):
        return stepwise.papers(MIDTERM, **options).versions[1].paper.render("text")

    assert second(versions=2, seed=5) == second(versions=4, seed=5) != second(versions=2, seed=6)


def test_letters_and_marks_agree_on_the_paper_in_the_solutions_and_in_the_key(exam):
    paper, solutions, key = (
        (exam / name).read_text("utf-8") for name in ("students/A.md", "solutions/A.md", "key.md")
    )
    posed = re.findall(r"(?m)^\((\w)\).*\((\d) marks?\)", paper)
    assert posed == [("a", "1"), ("b", "2"), ("c", "3"), ("a", "4"), ("a", "5")]
    assert re.findall(r"\| \d\((\w)\).*\| (\d) \|", key) == posed
    assert re.findall(r"# \((\w)\)", solutions) == [letter for letter, _ in posed]


def test_a_roster_names_each_paper_and_marks_by_name(tmp_path):
    roster = tmp_path / "class.csv"
    roster.write_text("Student ID,First name,Last name\n11,怡君,陳\n12,Ann,Lee\n", "utf-8")
    papers = stepwise.papers(MIDTERM, roster=roster)
    papers.save(exam := tmp_path / "exam")
    assert "陳怡君" in papers.versions[0].paper.render("text")
    work = tmp_path / "Ann Lee.md"
    work.write_text(papers.versions[1].solutions.render("markdown"), "utf-8")
    (feedback,) = stepwise.check(exam, work).works
    assert (feedback.version, feedback.earned) == ("002", 30)


@pytest.mark.parametrize(
    "heading",
    ["Question {}", "## Q{}.", "第 {} 题", "{}.", r"\section*{{Problem {}}}", "**Exercise {}**"],
)
def test_one_document_answers_every_question(heading, exam):
    answers = [ANSWERS, "λ1 = 3, λ2 = 1", "A direction."]
    work = "".join(f"{heading.format(n)}\n{text}\n" for n, text in enumerate(answers, start=1))
    assert marks_of(exam, f"Version B\n{work}") == {
        "1a": 1,
        "1b": None,
        "1c": 3,
        "2a": 4,
        "3a": None,
    }


def test_a_question_that_is_not_found_is_left_to_a_person(exam):
    (work,) = stepwise.check(exam, "Version A\nQuestion 2\nλ1 = 3, λ2 = 1\n").works
    assert (work.earned, work.open_marks) == (4, 11)
    assert [review.marks for review in work.reviews] == [6, 5]


@pytest.mark.parametrize(
    "work",
    [
        "Question 1\n{0}\nQn 2\n{1}",
        "Question 1\n{0}\n2.\n{1}",
        "Question 1\n{0}\n\n{1}",
        "{0}\nQuestion 2\n{1}",
        "## Covariance\n{0}\n## Eigenvalues\n{1}",
        "Question 1\n{0}\nQuestion 2\nQuestion 1 used PCA, but here\n{1}",
        "第1题\n{0}\n第2题\n第1题中用了主成分\n{1}",
        "1.\n{0}\n2.\n{1}\n3.\n1. It is a direction.\n2. It has length one.",
        "1(a) mean = (3, 3)\n1(c) C = [3.5 0.5; 0.5 2]\n2(a) λ1 = 3, λ2 = 1",
        "Q1\n{0}\nQ2\n(a) 3 and 1",
        "\\begin{{enumerate}}\n\\item $\\mu = (3, 3)$\n\nC = [3.5 0.5; 0.5 2]\n\\item {1}",
    ],
)
def test_right_answers_earn_their_marks_however_they_are_headed(work, exam):
    marks = marks_of(exam, "试卷类型：A\n" + work.format(ANSWERS, "λ1 = 3, λ2 = 1"))
    assert (marks["1a"], marks["1c"], marks["2a"]) == (1, 3, 4)


def test_a_label_hides_no_wrong_value(exam):
    assert marks_of(exam, "Version A\n1(a) mean = (3, 3)\n2(a) λ1 = 99, λ2 = 1")["2a"] == 2


@pytest.mark.parametrize(
    "answer",
    [
        "![](scan.jpg)",
        r"\includegraphics{scan}",
        "(a) three, and one",
        "λ1 = 5, λ2 = 7\nSorry, that should be\nλ1 = 3, λ2 = 1",
    ],
)
def test_what_may_be_right_is_never_a_silent_zero(answer, exam):
    text = f"Version A\nQuestion 1\n{ANSWERS}\nQuestion 2\n{answer}"
    (work,) = stepwise.check(exam, text).works
    assert work.marks["2a"].open == 4
    assert any("2a" in review.parts for review in work.reviews)


def test_parts_in_words_are_open_marks_in_the_gradebook(exam, tmp_path):
    (work := tmp_path / "ann.md").write_text(f"Version A\nQuestion 1\n{ANSWERS}\n", "utf-8")
    stepwise.check(exam, work).save_folder(tmp_path / "marks")
    (row,) = csv.DictReader((tmp_path / "marks" / "gradebook.csv").open(encoding="utf-8-sig"))
    assert (row["marks"], row["open_marks"], row["1b"]) == ("4", "11", "")


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        ("Question 1\nmean = (3, 3)\n", "which version"),
        ("Version A\nμ = (7, 9)\n", "each question"),
    ],
)
def test_a_work_that_cannot_be_placed_goes_to_a_person(work, cause, exam, tmp_path):
    for name in ("ann.md", "bo.md"):
        (tmp_path / name).write_text(work, "utf-8")
    report = stepwise.check(exam, [tmp_path / "ann.md", tmp_path / "bo.md"])
    assert report.works[0].score is None
    assert cause in " ".join(report.works[0].render("text").split())


@pytest.mark.parametrize(
    ("prose", "printed"),
    [
        (r"\value{λ1}", "$3$"),
        (r"$\lambda = \value{eigenvalues}$", r"$\lambda = 3,\ 1$"),
        (r"\percent{η1}", r"$75\%$"),
        (r"$s = \decimal{cloud.λ2}$", "$s = 1$"),
        (r"`\value{λ1}`", r"`\value{λ1}`"),
    ],
)
def test_prose_quotes_a_computed_value(prose, printed, tmp_path):
    block = 'name = "cloud"\nmethod = "pca"\ngiven = { covariance = "[2 1; 1 2]" }'
    notes = notes_of(f"```stepwise data\n{block}\n```\n\nIt is {prose}.", tmp_path)
    assert f"It is {printed}." in stepwise.handout(notes).render("markdown")


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ('parts = [{ find = "mean" }]', "needs a method"),
        ("parts = [{ marks = 2 }]", "needs find"),
        ('generate = "pca"', "must be a table"),
        ('generate = { method = "pca" }\nparts = ["mean", "μ"]', "twice"),
        ("generate = { method = \"pca\" }\nstatement = '\\value{λ7}'", "no value"),
    ],
)
def test_a_faulty_question_is_refused_with_its_cause(block, cause, tmp_path):
    with pytest.raises(stepwise.InputError, match=cause):
        stepwise.papers(notes_of(f"```stepwise exercise\n{block}\n```", tmp_path), versions=2)


def test_headings_nest_under_the_lecturers_own(tmp_path):
    notes = notes_of(f"# Week 4\n\n## Axes\n\n{FIXED}", tmp_path)
    assert "\n### Exercise 1" in stepwise.handout(notes).render("markdown")


@pytest.mark.parametrize("seed", range(3))
def test_neighboring_versions_have_other_axes(seed, tmp_path):
    block = 'generate = { method = "pca" }\nparts = ["eigenvectors"]'
    notes = notes_of(f"```stepwise exercise\n{block}\n```", tmp_path)
    versions = stepwise.papers(notes, versions=4, seed=seed).versions
    solutions = (stepwise.solve(each.solutions.problems[0]) for each in versions)
    assert len({tuple(each["eigenvectors"][0]) for each in solutions}) == 4


def test_a_blank_direction_is_not_given_away_as_an_eigenvector(tmp_path):
    block = 'method = "lda"\ndata = "(1, 1), (2, 3), (3, 2) | (5, 4), (6, 3), (7, 8)"'
    notes = notes_of(f'```stepwise problem\n{block}\nblank = ["direction"]\n```', tmp_path)
    assert "-49 " not in stepwise.handout(notes, edition="student").render("markdown")
