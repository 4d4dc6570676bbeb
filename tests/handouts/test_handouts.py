import re
import tomllib
from collections.abc import Sequence

import pytest
from click.testing import CliRunner

import stepwise
from stepwise import InputError, figures
from stepwise.app.cli import stepwise as command
from stepwise.core.registry import RESULTS
from stepwise.documents.questions.parts import askable

POINTS = 'data = "[1 4 4 7 7 7; 1 2 4 2 4 5]"\nsamples = "columns"\n'
PCA = f'method = "pca"\n{POINTS}'
LDA = f'method = "lda"\n{POINTS}labels = "1 1 1 2 2 2"\n'


def block(kind, keys=""):
    return f"```stepwise {kind}\n{keys}\n```\n"


@pytest.fixture
def build(tmp_path):
    def handout(*pieces, **options):
        (tmp_path / "notes.md").write_text("".join(pieces), encoding="utf-8")
        return stepwise.handout(tmp_path / "notes.md", **options)

    return handout


def markup(document):
    return " ".join(document._manuscript().markup.split())


@pytest.mark.parametrize(
    "front",
    [
        "+++\ntitle = 'A: b'\ndate = 2030-01-02\ndivisor = 'n-1'\n[symbols]\nC = '\\Sigma'\n+++\n",
        "---\ntitle = 'A: b'\ndate = '2030-01-02'\nsymbols.C = 'Σ'\n"
        "[conventions]\ndivisor = 'n-1'\n---\n",
        '---\ntitle: "A: b"\ndate: 2030-01-02\nsymbols:\n  C: \\Sigma\n'
        "divisor: n-1  # unbiased\n---\n",
    ],
)
def test_front_matter_holds_for_every_block(build, front):
    text = build(front, block("theory", 'section = "variance"'), block("problem", PCA)).render()
    assert "A: b" in text and "2030-01-02" in text and text.count("Σ = 1/(n - 1)") == 2


def test_a_convention_holds_only_where_it_means_something(build):
    front = "---\ndivisor: n-1\nbetween: difference\nthreshold: weighted\nwithin: pooled\n---\n"
    blocks = (
        'method = "pca"\ngiven.covariance = "[2 1; 1 2]"',
        LDA.replace("1 1 1 2 2 2", "1 1 2 2 3 3"),
        LDA,
        PCA + 'divisor = "n"',
    )
    text = markup(build(front, *(block("problem", keys) for keys in blocks)))
    assert text.count("pooled covariance") == 2 and text.count("weighted by class size") == 1
    assert "divides by $n = 6$" in text


def test_a_named_problem_serves_another_method(build, tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/points.csv").write_text("x,y,class\n1,1,a\n4,2,a\n4,4,a\n7,2,b\n7,5,b\n")
    (tmp_path / "sub/p.toml").write_text('method = "pca"\ndata_file = "points.csv"\ndivisor = "1"')
    first = block("problem", 'name = "p"\nfile = "sub/p.toml"\nsteps = ["mean"]')
    handout = build(
        first, block("exercise", 'use = "p"\nmethod = "lda"\nlabel_column = 3\nparts = "Sw"')
    )
    text = handout.render()
    assert "Center the data" in text and "Within-class scatter" in text
    assert "Eigenvalues" not in text
    for name in ("notes.md", "sub/p.toml", "sub/points.csv"):
        with pytest.raises(InputError, match="is an input"):
            handout.save(tmp_path / name, "text")


def test_other_fences_stay_the_lecturers(build):
    shown = f"````markdown\n{block('problem', 'not toml')}````\n\n- ```\n  code\n  ```\n\n"
    text = build(shown, block("problem", PCA)).render("markdown")
    assert "not toml" in text and "Example 1" in text and "Example 2" not in text


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        ("a\n\n" + block("problem", PCA + "divsor = 1"), "line 7: .*divisor"),
        ("a\n\n" + block("problem", PCA + "blank = ['Sw']"), "line 7: blank: .*covariance"),
        ("a\n\n" + block("problem", "method = pca"), r"line 3: .*TOML.*line 4"),
        ("---\ntitle: a\n---\n" + block("problm"), "line 4: .*problem"),
        (block("figure", "use = 'p'"), "line 2: use: No block"),
        (block("theory"), "line 1: Set section"),
        ("```stepwise problem\n" + PCA, "line 1: .*not closed"),
        ("---\ntitle: a\ndivisor: 2\n---\n", "line 3: divisor"),
        ("---\ntitle: a\ndivisor = 2\n---\n", "line 3: .*key: value"),
        (
            block("data", "name = 'p'\ndata = '[1 x]'")
            + block("problem", "use = 'p'\nmethod = 'pca'"),
            "line 5: .*line 1",
        ),
    ],
)
def test_an_error_names_its_file_and_line(build, notes, message):
    with pytest.raises(InputError, match=rf"notes\.md, {message}"):
        build(notes)


def test_an_exercise_is_solved_for_the_instructor_alone(build):
    notes = block("exercise", LDA + 'within = "covariance"\nnew = "[5; 5]"\nfigures = true')
    student, instructor = (markup(build(notes, edition=e)) for e in ("student", "instructor"))
    for text in (student, instructor):
        assert "each divided by $n_i$" in text and "(a) Find the mean $m_i$" in text
    assert "!room" in student and "!room" not in instructor
    assert student.count("bmatrix}") == 2 and "!figure" not in student  # the new point
    assert "Solution" in instructor and "!figure" in instructor


UNTIDY = 'data = "[13 47 41 79 71 97; 11 23 53 29 43 59]"\nsamples = "columns"\nnew = "[3; 8]"\n'
CLASSES = 'labels = "1 1 1 2 2 2"\n'


@pytest.mark.parametrize(
    "keys",
    [
        'method = "pca"\ncomponents = 1\nreconstruct = true\nloadings = true\ncompare = true\n',
        'method = "pca"\nstandardize = true\ndetail = "brief"\n',
        f'method = "lda"\n{CLASSES}',
        f'method = "klt"\nmatrix = "within"\nrank = "separability"\ncomponents = 1\n{CLASSES}',
        'method = "kpca"\ncomponents = 1\n',
    ],
)
def test_a_blank_value_is_printed_nowhere_after_it(build, keys):
    solution = stepwise.solve(tomllib.loads(keys + UNTIDY))
    derivation = solution.derivation
    # These equal an eigenvalue, or recur as a factor in other values.
    recurring = {"criterion", "mean_squared_error", "deviations"}
    for key in (derivation.log.keys() & askable(solution)) - {"new_class", *recurring}:
        value = derivation.log[key].value
        first = value[0] if isinstance(value, Sequence) else value
        notes = block("problem", f'{keys}{UNTIDY}blank = ["{key}"]')
        after = markup(build(notes, edition="student")).partition("!room")[2]
        for form in (first, getattr(first, "T", first)):
            latex = derivation.narrator.printer.latex(form).replace("@", "\\")
            assert len(latex) < 5 or " ".join(latex.split()) not in after, key


@pytest.mark.parametrize(
    ("keys", "blank", "statement"),
    [
        (PCA + "components = 1\nreconstruct = true\n", "mean_squared_error", r"MSE\}+ ="),
        (PCA + "components = 1\nreconstruct = true\n", "eigenvalues", r"MSE\}+ =|= \\lambda_"),
        (LDA, "criterion", r"J\(w\) =[^$]*= \\"),
        (LDA, "eigenvalues", r"J\(w\) =[^$]*= \\|= \\lambda_"),
    ],
)
def test_no_check_states_a_blank_quantity(build, keys, blank, statement):
    notes = block("problem", f'{keys}blank = "{blank}"')
    assert re.search(statement, markup(build(notes)))
    assert not re.search(statement, markup(build(notes, edition="student")))


def test_working_that_tells_nothing_stays(build):
    text = markup(build(block("problem", PCA + 'blank = "covariance"'), edition="student"))
    assert "5 - \\lambda" not in text and "\\lambda_{1} = 6" in text
    assert "Divide each eigenvector by its length" in text


def test_a_figure_does_not_give_a_blank_away(build):
    notes = block("data", f"name = 'p'\n{PCA}") + block("figure", "use = 'p'")
    for blank, is_drawn in (("eigenvectors", False), ("covariance", True)):
        example = block("problem", f"use = 'p'\nblank = '{blank}'")
        assert ("!figure" in markup(build(notes, example, edition="student"))) == is_drawn
        assert "!figure" in markup(build(notes, example))


def test_a_solution_has_each_figure_at_its_step():
    solution = stepwise.pca("[1 4 4 7 7 7; 1 2 4 2 4 5]", samples="columns", figures=True)
    assert "!figure" in markup(solution).partition("## Project")[2].partition("##")[0]


def test_the_command_writes_an_edition(build, tmp_path):
    build(block("exercise", PCA))
    notes, out = str(tmp_path / "notes.md"), tmp_path / "out.txt"
    CliRunner().invoke(command, ["handout", notes, "-o", str(out), "--edition", "student"])
    assert "Exercise 1" in out.read_text("utf-8") and "Solution" not in out.read_text("utf-8")
    assert CliRunner().invoke(command, ["handout", notes, "-o", notes]).exit_code == 2


def test_every_figure_knows_its_steps():
    assert all(set(kind.shows.split()) & RESULTS.keys() for kind in figures.all_kinds().values())
