"""Files and links that version 0.1.0 made keep the marks and the meaning that it gave them.

The students and their answers are made up. Nothing in version-1 may be edited or recorded again.
"""

import json
from pathlib import Path

import pytest
from released import observing
from serving import ask, running
from tex import require

import stepwise

FOLDER = Path(__file__).parent / "version-1"
RECORDS = json.loads((FOLDER / "records.json").read_bytes())
LINKS = json.loads((FOLDER / "links.json").read_bytes())
# Its problems have no weights, and version 0.1.0 marked only the steps that a row had.
PARTLY_FILLED = "returned/problems/class.csv"


def with_missing_steps(recorded, found):
    """The record, with the marks that are given today for the steps that its row leaves out."""
    marks = found["marks"] | recorded["marks"]
    earned, out_of = map(sum, zip(*marks.values(), strict=True))
    return recorded | {"marks": marks, "score": pytest.approx(earned / out_of)}


def assert_holds(found, recorded):
    """There may be more results today, but none may be lost or changed."""
    assert {name: found.get(name) for name in recorded} == recorded


@pytest.mark.parametrize("name", RECORDS["problems"])
def test_a_problem_file_keeps_its_results(name):
    assert_holds(observing.solved(FOLDER / name), RECORDS["problems"][name])


@pytest.mark.parametrize("name", RECORDS["works"])
def test_a_filled_sheet_keeps_its_marks(name):
    problems = observing.problems_of(FOLDER, name)
    found, recorded = observing.marked(problems, FOLDER / name), RECORDS["works"][name]
    if name == PARTLY_FILLED:
        recorded = list(map(with_missing_steps, recorded, found))
    assert found == recorded


def test_a_sheet_of_another_set_is_told_apart_by_its_code():
    with pytest.raises(stepwise.InputError, match="made for another problem"):
        stepwise.check(FOLDER / "sets/pca", FOLDER / "returned/pca-next-week/001-right.txt")
    report = stepwise.check(FOLDER / "sets/eigen", FOLDER / "returned/kpca/class.csv")
    works = json.loads(report.render("json"))["works"]
    assert [work["score"] for work in works] == [None, None]
    assert all("made for another problem" in work["failure"] for work in works)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("pca-plain", "0 1 1]", "0 1 2]"),
        ("pca-svd", 'route = "svd"', 'route = "svd"\ndivisor = "n-1"'),
        ("pca-covariance", "100", "101"),
        ("lda-two", '"1,1,1,2,2"', '"1,1,2,2,2"'),
        ("lda-two", '"(1, 0)"', '"(1, 1)"'),
        ("kpca-rbf", "sigma = 2", "sigma = 3"),
        ("eigen-radicals", "√2", "√3"),
    ],
)
def test_a_sheet_does_not_fit_its_problem_once_the_question_is_edited(name, old, new, tmp_path):
    text = (FOLDER / f"problems/{name}.toml").read_text("utf-8")
    (tmp_path / f"{name}.toml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(stepwise.InputError, match="made for another problem"):
        stepwise.check(tmp_path, FOLDER / f"returned/problems/{name}.txt")


def test_a_sheet_still_fits_once_the_presentation_is_edited(tmp_path):
    text = (FOLDER / "problems/pca-plain.toml").read_text("utf-8")
    edits = 'title = "New"\nlang = "zh-Hans"\nsign = "first"\ndetail = "brief"\nweights.C = 2\n'
    (tmp_path / "pca-plain.toml").write_text(text + edits, "utf-8")
    assert stepwise.check(tmp_path, FOLDER / "returned/problems/pca-plain.txt").score == 1


@pytest.mark.parametrize("name", RECORDS["notes"])
def test_notes_keep_their_results_and_their_blanks(name):
    recorded = RECORDS["notes"][name]
    found = {edition: observing.printed(FOLDER / name, edition) for edition in recorded}
    for edition, parts in recorded.items():
        assert list(found[edition]) == list(parts)
        for title, results in parts.items():
            assert_holds(found[edition][title], results)
    for title, results in recorded["instructor"].items():
        hidden = results.keys() - recorded["student"][title].keys()
        assert hidden.isdisjoint(found["student"][title])


@pytest.mark.parametrize("edition", ["instructor", "student"])
def test_notes_keep_their_own_words(edition):
    text = stepwise.handout(FOLDER / "notes/lecture.md", edition=edition).render("markdown")
    for words in (
        *("Pattern Recognition", "The lecturer", "2030-01-02", "Own text, with $y = a^T x$"),
        *("The footnote.", "A div for everyone.", "Our caption", "The course's own mean"),
        *("maximum variance", "Fisher's criterion", "Find the correlation matrix"),
    ):
        assert words in text


@pytest.fixture(scope="module")
def server():
    with running() as started:
        yield started.url


@pytest.fixture(scope="module")
def browser():
    require("chromium")
    with observing.chromium() as launched:
        yield launched


def results_of(server, problem):
    return observing.results_in(ask(server, "/api/solve", problem).json)


@pytest.mark.parametrize("name", LINKS)
def test_the_server_solves_what_a_link_asked_for(server, name):
    recorded = RECORDS["links"][name]
    assert_holds(results_of(server, recorded["problem"]), recorded["results"])


@pytest.mark.parametrize("name", LINKS)
def test_a_link_opens_the_same_problem(server, browser, name):
    recorded = RECORDS["links"][name]
    flow, problem = observing.opened(browser, server + LINKS[name])
    assert flow == recorded["flow"]
    assert_holds(problem, recorded["problem"])
    assert_holds(results_of(server, problem), recorded["results"])
