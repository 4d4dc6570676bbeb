"""The role of each row and column: files that are easy to misread, and tables in any dress."""

import json
import random
import re
import zipfile

import numpy as np
import openpyxl
import pytest
import scipy.io
from click.testing import CliRunner

import stepwise
from stepwise.app.cli import stepwise as command
from stepwise.core.errors import InputError
from stepwise.reading import read_problem
from stepwise.reading.rosters import read_roster

XY = [[1, 2], [3, 4], [5, 9]]


def read(data, **options):
    return read_problem({"method": "pca", "data": data, **options})


def floats(matrix):
    return [list(map(float, row)) for row in matrix.rows()]


def notes(problem):
    return " ".join(map(str, problem.reading_notes))


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        ('name,x,y\nAnn,1,2\n",3,4\n",5,9', {}, XY),
        ('name,x,y\n"Ann,1,2\nBo,3,4\nCy,5,9', {}, XY),
        ("no,x\n12,30\n7,22\n25,48", {}, [[12, 30], [7, 22], [25, 48]]),
        ("no,x,y\n1,1,2\n2,3,4\n4,5,9", {}, XY),
        ("0 1\n1 2.7\n2 7.4\n3 20.1", {"samples": "rows"}, [[0, 1], [1, 2.7], [2, 7.4], [3, 20.1]]),
        ("Oak    1\t2\nBirch  3\t4\nLarch  5\t9", {"samples": "rows"}, XY),
        ("Oak 1.5\t2\nAsh 3.5\t4", {"samples": "rows"}, [[1.5, 2], [3.5, 4]]),
        ("Site 7\t1\t2\nSite 8\t3\t4\nSite 9\t5\t9", {"samples": "rows"}, XY),
        ("North    1\t2\nEast\t3\t4\nWest\t   5    9", {"samples": "rows"}, XY),
        ("city      x  y\nNew York  1  2\nRome      3  4\nLos Altos  5  9", {}, XY),
        ("firm,x,y\nShell,38,4\nBP,24,9\nTotal,26,2", {}, [[38, 4], [24, 9], [26, 2]]),
        ("season,x,y\n2019/20,1,2\n2020/21,3,4\n2021/22,5,9", {}, XY),
        ("f,a,b,c,Total\nx,1,3,5,9\ny,2,4,9,15", {"samples": "columns"}, XY),
        ("id,x,y,Total,Mean\n1,1,2,3,1.5\n2,3,4,7,3.5\n3,5,9,14,7", {}, XY),
        ("age,x,y,Sum,Mean\n20,1,2,3,1.5\n21,3,4,7,3.5", {}, [[20, 1, 2], [21, 3, 4]]),
        ("index,x,y\n14,1,2\n3,3,4\n9,5,9", {}, XY),
        ("Obs,x,y\n1,1,2\n2,3,4\n3,5,9\nΣ,9,15\nx̄,3,5", {}, XY),
        ("name,x,y\nA,1,2\nB,3,4\nC,5,9\n,3,5\n,2,3.6", {}, XY),
        ("x,y\n1,2\n3,4\n5,9\n\n3,5", {}, XY),
        ("region,2019/20,2020/21\nN,1,2\nS,3,4\nE,5,9", {}, XY),
        ("地区,2019年,2020年\n甲,1,2\n乙,3,4\n丙,5,9", {}, XY),
        ("i,1,2,3\nx,1,3,5\ny,2,4,9", {"samples": "columns"}, XY),
        ("date,x,y,SIS User ID\n1/5,1,2,901\n1/6,3,4,977\n1/7,5,9,940", {}, XY),
        ("name,x,y,Pass mark,60\nA,1,2,,\nB,3,4,,\nC,5,9,,", {}, XY),
        ("x,total\n1,2\n3,4\n5,9", {}, XY),
        ("x,y,name\n1,2,A\n3,4,B\n5,9,C\n9,15,Total", {}, XY),
        ("country,2022,2021\nA,1,2\nB,3,4\nC,5,9", {}, XY),
        ("0,1,kind\n1,2,a\n3,4,a\n5,9,b", {"label_column": "kind"}, XY),
        ("name,x,y\nunit,cm,kg\nA,1,2\nB,3,4\nC,5,9", {}, XY),
        ("x,y\n1,2\n# rechecked, twice\n3,4\nx,y\n5,9", {}, XY),
        ("# x y\n1 2\n3 4\n5 9", {}, XY),
        ("x,y\n1.125,2\n2,4", {}, [[1.125, 2], [2, 4]]),
    ],
)
def test_the_values_settle_the_reading(text, options, rows):
    assert floats(read(text, **options).data) == rows


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (
            "Ann,2000,2001\nBo,1800,1500\nCy,2100,1900",
            {"header": {True: [1800, 1500], False: [2000, 2001]}},
        ),
        ("0,1\n0.5,1.6\n1.5,4.4\n2.5,9.1", {"header": {True: [0.5, 1.6], False: [0, 1]}}),
        ("a;b\n1.200;3\n950;7", {"decimal": {"point": [1.2, 3], "comma": [1200, 3]}}),
        ("a,b\n1.200,3\n950,7", {"decimal": {"point": [1.2, 3], "comma": [1200, 3]}}),
        ("a;b\n1,200;3\n950;7", {"decimal": {"point": [1200, 3], "comma": [1.2, 3]}}),
        ("x\n1,5\n2,5", {"decimal": {"comma": [1.5]}}),
        ("name,x,y\nAnn,absent,absent\nBo,3,5\nCy,4,4", {"skip_rows": {2: [3, 5]}}),
        ("pupil,x,y\nAnn,ill,away\nBo,3,5\nCy,4,4", {"skip_rows": {2: [3, 5]}}),
        ("area,x,y\nUK,9,15\nA,1,2\nB,3,4\nC,5,9", {"skip_rows": {2: [1, 2]}}),
        ("x,y\n#DIV/0!,#DIV/0!\n3,5\n4,4", {"skip_rows": {2: [3, 5]}}),
        ("income,age\n1,200,30\n2,500,41\n3,950,27", {"header": {True: [200, 30]}}),
        ("no,x,y\n104,1,2\n371,3,5\n220,4,4", {"columns": {"2,3": [1, 2], "1,2,3": [104, 1, 2]}}),
    ],
)
def test_two_readings_are_refused_with_the_option_that_picks_one(text, readings):
    ((name, first_rows),) = readings.items()
    with pytest.raises(InputError, match="--" + name.replace("_", "-")):
        read(text, samples="rows")
    for value, first in first_rows.items():
        assert floats(read(text, samples="rows", **{name: value}).data)[0] == first


def test_genotypes_keep_their_letter_case():
    problem = read("x,c\n1,AaBb\n2,AABB\n3,aabb\n4,wild\n5,Wild", label_column="c")
    assert problem.classes == ("AaBb", "AABB", "aabb", "wild")


@pytest.mark.parametrize(
    "options",
    [
        {"header": True},
        {"skip_rows": 1},
        {"keep_rows": 1},
        {"decimal": "comma"},
        {"sheet": "1"},
        {"hidden": "read"},
        {"encoding": "gbk"},
    ],
)
def test_an_option_for_files_is_refused_for_typed_points(options):
    with pytest.raises(InputError, match=f"{next(iter(options))} does not apply"):
        read("(1, 2), (3, 4)", **options)


def workbook(folder, rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(folder / "data.xlsx")
    return folder / "data.xlsx"


@pytest.mark.parametrize("faulty", [["#DIV/0!", "#DIV/0!"], ["#N/A", "#N/A"], ["=A2*2", "=B2*2"]])
@pytest.mark.parametrize("place", [1, 2, 4])
def test_errors_and_formulas_without_values_are_refused(tmp_path, faulty, place):
    rows = [["x", "y"], *XY]
    path = workbook(tmp_path, [*rows[:place], faulty, *rows[place:]])
    with pytest.raises(InputError, match=f"Row {place + 1}, column 1.*--skip-rows {place + 1}"):
        read(path)
    assert floats(read(path, skip_rows=place + 1).data) == XY


def test_hidden_rows_and_columns(tmp_path):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True

    path = workbook(tmp_path, [["x", "z", "y"], [1, 0, 2], [9, 9, 9], [3, 0, 4], [5, 1, 9]], hide)
    with pytest.raises(InputError, match=r"rows: 3; columns: 2.*--hidden read.*--hidden skip"):
        read(path)
    skipped, whole = read(path, hidden="skip"), read(path, hidden="read")
    assert (floats(skipped.data), whole.data.shape) == (XY, (4, 3))
    assert "left out (rows: 3" in notes(skipped)
    assert "read too (rows: 3" in notes(whole)


def test_filtered_rows_of_an_ods_file(tmp_path):
    def row(values, attributes=""):
        cells = (
            f'<table:table-cell office:value-type="float" office:value="{v}"/>' for v in values
        )
        return f"<table:table-row{attributes}>{''.join(cells)}</table:table-row>"

    filtered = row([7, 7], ' table:visibility="filter" table:number-rows-repeated="2"')
    rows = row(XY[0]) + filtered + row(XY[1]) + row(XY[2])
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{rows}</table:table>')
    with pytest.raises(InputError, match="rows: 2, 3;"):
        read(tmp_path / "a.ods", samples="rows")
    assert floats(read(tmp_path / "a.ods", samples="rows", hidden="skip").data) == XY


def test_sheets(tmp_path):
    def add(sheet):
        for name, rows in {"Marks": XY, "Resit": XY[::-1]}.items():
            added = sheet.parent.create_sheet(name)
            for row in [["x", "y"], *rows]:
                added.append(row)

    path = workbook(tmp_path, [["Read me"], ["The marks"], ["follow."]], add)
    assert (floats(read(path).data), notes(read(path))[-8:]) == (XY, '"Marks".')
    assert floats(read(path, sheet="resit").data) == floats(read(path, sheet=3).data) == XY[::-1]
    with pytest.raises(InputError, match="Sheet, Marks, Resit"):
        read(path, sheet="Final")


ARFF = """% Seeds, made up
% 1, 2
@RELATION seeds
@ATTRIBUTE 'seed length' REAL
@attribute width numeric
@ATTRIBUTE kind {0,1}
@DATA
1,2,0
% rechecked
3,4,0
5,9,1
"""


def test_arff():
    problem = read(ARFF, label_column="kind")
    assert (floats(problem.data), problem.labels, notes(problem)) == (XY, tuple("001"), "")
    assert read(ARFF).feature_names == ("seed length", "width")
    with pytest.raises(InputError, match=r"Row 10, column 2.*missing"):
        read(ARFF.replace("3,4", "3,?"))


def test_a_block_of_comments_takes_one_sentence():
    problem = read("# Seeds, from 2019\n" * 68 + "x,y\n1,2\n3,4\n5,9")
    assert [str(note)[:13] for note in problem.reading_notes] == ["Rows 1 to 68,"]


def test_mat_files(tmp_path):
    path = tmp_path / "data.mat"
    scipy.io.savemat(path, {"X": np.array(XY) / 10, "y": [1, 1, 2], "about": "marks"})
    assert floats(read(path, samples="rows").data) == (np.array(XY) / 10).tolist()
    assert read(path, label_column="y").labels == tuple("112")
    scipy.io.savemat(path, {"A": np.eye(2), "B": XY}, do_compression=True)
    with pytest.raises(InputError, match=r"--sheet.*A, B"):
        read(path, samples="rows")
    assert floats(read(path, samples="rows", sheet="B").data) == XY
    path.write_bytes(path.read_bytes()[:150])
    with pytest.raises(InputError, match="cannot be read"):
        read(path, samples="rows", sheet="A")


@pytest.mark.parametrize(
    "triangle",
    [
        "4\n1 5\n2 3 6",
        "4\n1,5\n2,3,6",
        "[4; 1 5; 2 3 6]",
        [[4], [1, 5], [2, 3, 6]],
        ",a,b,c\na,4,,\nb,1,5,\nc,2,3,6",
        "a 4\nb 1 5\nc 2 3 6",
        "4,1,2\n,5,3\n,,6",
    ],
)
def test_a_triangle_of_a_given_matrix(triangle):
    solution = stepwise.pca(given={"covariance": triangle})
    assert solution["covariance"].tolist() == [[4, 1, 2], [1, 5, 3], [2, 3, 6]]


def test_notes_reach_every_output(tmp_path, caplog):
    (tmp_path / "new.csv").write_text("More\nx,y\n1,1\n")
    solution = stepwise.pca("x,y\n1,2\n3,4\n5,9\nTotal,15", new=tmp_path / "new.csv")
    total, title = json.loads(solution.render("json"))["notes"]
    assert (total[:13], title[:17]) == ('Row 5, "Total', 'new: Row 1, "More')
    assert "Total 15" in solution.render("latex")
    for format in ("csv", "npy"):
        caplog.clear()
        solution.to_bytes(format)
        assert caplog.messages == [total, title]


def test_options_on_the_command_line():
    words = [
        "pca",
        "-",
        "--samples",
        "rows",
        "--no-header",
        "--skip-rows",
        "2-3",
        "--format",
        "json",
    ]
    done = CliRunner().invoke(command, words, "0,1\nx\n?,?\n0.5,1.6\n1.5,4.4\n2.5,9.1")
    assert json.loads(done.stdout)["problem"]["data"][0] == ["0", "1"]


def test_a_student_may_be_named_like_a_summary(tmp_path, caplog):
    rows = ["first name,surname,ID", "Mean,Sok,11", 'Sum,",12', "Bo,Li,13", "Total,,3"]
    (tmp_path / "class.csv").write_text("\n".join(rows))
    assert [each.id for each in read_roster(tmp_path / "class.csv")] == ["11", "12", "13"]
    assert caplog.messages == ['class.csv: Row 5, "Total 3", is no student and is left out.']


NAMES = ["Ann", "Bo Li", "Max", "张三", "Eni", "Total", "Di", "Oak", "Ed", "Flo", "Gus", "Hal"]


def dressed(rng):
    """Return a random table, a file that holds it, and the options that state the truth."""
    height, width = rng.randint(3, 12), rng.randint(2, 4)
    scale, places = rng.choice([9, 99, 5000]), rng.choice([0, 0, 1, 2, 3])
    values = [[round(rng.uniform(1, scale), places) for _ in range(width)] for _ in range(height)]
    delimiter = rng.choice([",", ";", "\t", "|", "   "])
    decimal = rng.choice(["point", "comma"]) if delimiter in ";\t" else "point"
    marks = str.maketrans(".,", ",.") if decimal == "comma" else {}
    form = "," * (delimiter != "," and rng.random() < 0.3) + f".{places}f"

    def cells(numbers):
        return [format(number, form).translate(marks) for number in numbers]

    rows, heading = list(map(cells, values)), rng.choice(["words", "words", "years", "none"])
    header = {"words": "abcd", "years": range(2020, 2024), "none": ""}[heading]
    header = list(map(str, header))[:width]
    if heading == "words" and rng.random() < 0.2:
        header, rows = [*header, "Total"], [cells([*row, sum(row)]) for row in values]
    key = rng.choice(
        ["name", "pupil", "season", *["No", "ID", "学号"] * (heading == "words"), None]
    )
    ends = []
    if key:
        names = {"name": NAMES, "pupil": NAMES, "season": [f"20{y}/{y + 1}" for y in range(10, 22)]}
        rows = [[str(k), *row] for k, row in zip(names.get(key, range(1, 13)), rows, strict=False)]
        header = [key, *header] if header else []
        if rng.random() < 0.5 and "Total" not in NAMES[:height] and "Total" not in header:
            word, count = rng.choice([("Total", 1), ("合计", 1), ("Average", height)])
            ends = [[word, *cells(np.sum(values, axis=0) / count)]]
    above = rng.choice([[], [["Marks of the spring term"]], [["# made up"], ["# in 2020"], [""]]])
    below = rng.choice([[], [[""], ["Source: the register"]]])
    lines = [*above, *[header] * bool(header), *rows, *ends, *below]
    samples = range(len(lines) - len(below) - len(ends) - height + 1, len(lines) + 1)[:height]
    truth = {"header": bool(header), "decimal": decimal, "keep_rows": list(samples)}
    return values, rng.choice(["\n", "\r\n"]).join(map(delimiter.join, lines)).encode(), truth


@pytest.mark.parametrize("seed", range(8))
def test_any_dress_gives_the_clean_table_or_names_the_option_that_does(seed):
    rng, refused = random.Random(seed), 0
    for _ in range(100):
        values, content, truth = dressed(rng)
        options = {"samples": "rows"}
        while True:
            try:
                problem = read(content, **options)
                break
            except InputError as error:
                named = {name.replace("-", "_") for name in re.findall(r"--([a-z-]+)", str(error))}
                cures = {name: truth[name] for name in (named & truth.keys()) - options.keys()}
                assert cures, f"{error}\n{content.decode()}"
                options |= cures
        assert floats(problem.data) == values, content.decode()
        refused += len(options) > 1
    assert refused < 20
