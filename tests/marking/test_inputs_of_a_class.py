"""A report replaces no problem file, whichever work names it."""

import pytest

import stepwise
from stepwise.classroom.marking.assignment import Assignment
from stepwise.classroom.marking.marker import Marking
from stepwise.classroom.marking.report import Report
from stepwise.saving.output import HINTS


@pytest.mark.parametrize("target", ["set/b.toml", "b.csv"])
def test_the_problem_of_a_later_work_is_not_replaced(tmp_path, target):
    for folder in ("set", "works"):
        (tmp_path / folder).mkdir()
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text("x,y\n1,2\n3,1\n5,7\n")
        (tmp_path / f"set/{name}.toml").write_text(f'method = "pca"\ndata_file = "../{name}.csv"')
        (tmp_path / f"works/{name}.txt").write_text(f"problem = {name}.toml\nmean = (3, 10/3)")
    before = (tmp_path / target).read_bytes()
    # The command marks only as it writes, while `stepwise.check` marks at once.
    report = Report(Marking(Assignment(tmp_path / "set", {}), [tmp_path / "works"], HINTS[0]))
    with pytest.raises(stepwise.InputError, match="is an input"):
        report.save(tmp_path / target, format="csv")
    assert (tmp_path / target).read_bytes() == before
