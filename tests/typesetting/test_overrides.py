"""A user's folder of templates."""

from pathlib import Path

import pytest
from markup import typeset

import stepwise
from stepwise import InputError
from stepwise.typesetting import TEXT_FORMATS

EXAMPLES = Path(__file__).parents[2] / "worked_examples"
PROBLEM = EXAMPLES / "pca-five-points.toml"


def put(folder, name, source):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(source, "utf-8")


def test_our_templates_give_the_same_in_the_sandbox(tmp_path):
    for problem in EXAMPLES.glob("*.toml"):
        theirs, ours = stepwise.solve(problem, templates=tmp_path), stepwise.solve(problem)
        for format in TEXT_FORMATS:
            assert theirs.render(format) == ours.render(format)
        key = stepwise.marking_key(problem, templates=tmp_path)
        assert key.render() == stepwise.marking_key(problem).render()
    work = "mean = (1, 0)\nC = [3/2 1; 1 3/2]\nλ1 = 7\nwhat"
    feedback = stepwise.check(PROBLEM, work, templates=tmp_path)
    assert feedback.render() == stepwise.check(PROBLEM, work).render()


def test_one_block_is_overridden_as_soon_as_the_file_is_there(tmp_path):
    ours = typeset("Words", "latex", templates=tmp_path)
    name = "formats/latex/document.jinja"
    for preamble in ("MINE", "CHANGED"):
        block = f"<% block preamble %>{preamble}\n<% endblock %>"
        put(tmp_path, name, f'<% extends "stepwise/{name}" %>{block}')
        theirs = typeset("Words", "latex", templates=tmp_path)
        assert theirs == preamble + "\n" + ours[ours.index(r"\allowdisplaybreaks") :]


@pytest.mark.parametrize(
    "source",
    [
        "<% if %>",
        "<< nothing >>",
        "<< 1 / 0 >>",
        "<< 1 | no_such_filter >>",
        '<% include "missing.jinja" %>',
        '<% include "steps/mean.jinja" %>',
        "<< task.__class__.__name__ >>",
        "<< task.templates.joinpath('made').touch() >>",
    ],
)
def test_an_error_names_the_file_and_line(source, tmp_path):
    put(tmp_path, "steps/mean.jinja", f"Fine.\n{source}\n")
    with pytest.raises(InputError, match=r"mean\.jinja fails at line 2: [^\n]+$"):
        stepwise.solve(PROBLEM, templates=tmp_path).render()
    assert not (tmp_path / "made").exists()


def test_faulty_markup_is_refused(tmp_path):
    put(tmp_path, "steps/mean.jinja", r"$$ \unknown $$" + "\n")
    with pytest.raises(InputError, match=r"faulty markup: Cannot typeset \\unknown"):
        stepwise.solve(PROBLEM, templates=tmp_path).render()


def test_a_template_reads_nothing_outside_its_folder(tmp_path):
    put(tmp_path, "private.jinja", "Private")
    put(tmp_path, "look/steps/mean.jinja", '<% include "../private.jinja" %>')
    with pytest.raises(InputError, match="outside its folder"):
        stepwise.solve(PROBLEM, templates=tmp_path / "look").render()
