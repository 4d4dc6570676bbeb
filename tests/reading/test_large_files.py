"""A file past a limit is refused before its cells are made, and one within the limits is read."""

import zipfile

import numpy as np
import pytest

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.numbers import Matrix, Rational
from stepwise.reading import read_problem, read_problem_file
from stepwise.reading.rosters import read_roster


def read(data, method="pca"):
    return read_problem({"method": method, "data": data, "samples": "rows"})


def archive(path, parts):
    with zipfile.ZipFile(path, "w") as file:
        for name, text in parts.items():
            file.writestr(name, text)
    return path


def ods(folder, *sheets):
    """A sheet is a list of (repeats, cells), and a cell is (repeats, value or None)."""

    def cell(repeats, value):
        content = "" if value is None else f' office:value-type="float" office:value="{value}"'
        return f'<table:table-cell table:number-columns-repeated="{repeats}"{content}/>'

    def row(repeats, cells):
        content = "".join(cell(*each) for each in cells)
        return (
            f'<table:table-row table:number-rows-repeated="{repeats}">{content}</table:table-row>'
        )

    columns = '<table:table-column table:number-columns-repeated="16384"/>'
    content = "".join(
        f'<table:table table:name="S{at}">{columns}{"".join(row(*r) for r in rows)}</table:table>'
        for at, rows in enumerate(sheets)
    )
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": content,
    }
    return archive(folder / "data.ods", parts)


@pytest.mark.parametrize(
    "rows",
    [
        [(1_000_000, [(90, 1)])],
        [(1, [(2, 1)]), (1_000_000, [(1024, None)]), (1, [(80, None), (1, 1)])],
    ],
)
def test_the_repeats_of_an_ods_file_count(tmp_path, rows):
    with pytest.raises(InputError, match="counted from A1"):
        read(ods(tmp_path, rows))


def test_the_empty_rest_of_a_sheet_does_not_count(tmp_path):
    rows = [(1, [(2, None), (2, value), (16380, None)]) for value in (1, 2, 4)]
    sheet = [(1, [(16384, None)]), *rows, (1_048_572, [(16384, None)])]
    problem = read(ods(tmp_path, sheet, sheet))
    assert problem.data == Matrix.of([[1, 1], [2, 2], [4, 4]])


@pytest.mark.parametrize(
    ("cell", "reason"),
    [('<c r="BZ1000000"><v>1</v></c>', "counted from A1"), ('<c r="BZ1000000" s="1"/>', "again")],
)
def test_a_far_cell_of_an_xlsx_file_counts_if_it_has_a_value(tmp_path, cell, reason):
    sheet = f'<c r="A1"><v>1</v></c>{cell}'
    with pytest.raises(InputError, match=reason):
        read(archive(tmp_path / "data.xlsx", {"xl/worksheets/sheet1.xml": sheet}))


@pytest.mark.parametrize("row", ["1,2,3", "1  2  3", '"1,5","2,5","3,5"', "1；2；3"])
def test_cells_of_text_are_counted_exactly(monkeypatch, row):
    monkeypatch.setattr(limits, "CELLS", 12)
    assert read(f"{row}\n" * 4).data.shape == (4, 3)
    with pytest.raises(InputError, match="at most 12 cells"):
        read(f"{row}\n" * 5)


@pytest.mark.parametrize("array", [np.zeros(13), np.zeros(7, "u1,u1"), np.zeros((7, 2))])
def test_cells_of_an_array(tmp_path, monkeypatch, array):
    monkeypatch.setattr(limits, "CELLS", 12)
    np.save(tmp_path / "data.npy", array)
    with pytest.raises(InputError, match="at most 12 cells"):
        read(tmp_path / "data.npy")


def test_too_many_samples_are_refused_before_their_numbers_are_read():
    with pytest.raises(InputError, match="There are 2001 samples"):
        read("x,y\n1,?\n" + "1,2\n" * 2000, "kpca")


def test_a_long_problem_file(tmp_path):
    (tmp_path / "problem.toml").write_text("data = [" + "[1, 2], " * 250_000 + "]")
    with pytest.raises(InputError, match="name it with data_file"):
        read_problem_file(tmp_path / "problem.toml")


@pytest.mark.parametrize("text", ["name\n" + "A\n" * 21_000, "name" + ",x" * 2_000], ids=len)
def test_a_roster_that_is_too_long_or_too_wide(tmp_path, text):
    (tmp_path / "class.csv").write_text(text)
    with pytest.raises(InputError, match="20,000 students and 2,000 columns"):
        read_roster(tmp_path / "class.csv")


@pytest.mark.parametrize(
    ("last", "value"), [("7", 7), (str(2**63), 2**63), ("0.5", Rational(1, 2)), ("300%", 3)]
)
def test_a_table_of_several_blocks(last, value):
    rows = np.random.default_rng(0).integers(-(10**12), 10**12, (10_000, 10)).tolist()
    text = "\n".join(",".join(map(str, row)) for row in [*rows, [1] * 9 + [last]])
    assert read(text).data.rows() == Matrix.of([*rows, [1] * 9 + [value]]).rows()
    with pytest.raises(InputError, match="Row 10002, column 2"):
        read(text + "\n1,?" + ",1" * 8)
