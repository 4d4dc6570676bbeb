import io
import zipfile

import numpy as np
import pytest

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.numbers import Matrix, Rational
from stepwise.reading import data_argument, read_problem

DATA = Matrix.of([[Rational(1, 10), -2], [3, Rational(9, 2)], [1200, 6]])
CLEAN = "x,y,kind\n0.1,-2,a\n3,4.5,a\n1200,6,b\n"


@pytest.fixture
def read(tmp_path):
    def read(content, name="data.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_problem({"method": "pca", "data_file": name, **options}, folder=tmp_path)

    return read


def notes(problem):
    return " ".join(map(str, problem.reading_notes))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "，").replace("-2", "−２"),
        CLEAN.replace("\n", ",,\r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "# " + CLEAN,
        "Marks, spring term\n\n" + CLEAN + "\nSource: the register\n",
        "Marks,,\nSamples:,3,\n,,\n" + CLEAN + "Total,8.5,\n",
        CLEAN.replace("kind\n", "kind\ncm,cm,\n"),
        'x,y,kind\n"0,1",-2,a\n3,"4,5",a\n"1.200",6,b\n',
        'x,y,kind\n0.1,-2,a\n3,4.5,a\n"1,200",6,b\n',
        "| x | y | kind |\n|---|--:|:--|\n| 1/10 | -2 | a |\n| 3 | 9/2 | a |\n| 1200 | 6 | b |",
        ",x,y,kind\n0,0.1,-2,a\n1,3,4.5,a\n2,1200,6,b\n",
        "Id,x,y,KIND\n7,0.1,-2,a\n8,3,4.5,a\n9,1200,6,b\n",
        "     x    y kind\n1  0.1 -2.0    a\n2  3.0  4.5    a\n3 1200  6.0    b\n",
        "kind,x,day,y,remark\na,0.1,2024-01-05,-2,\na,3,2024-01-05,4.5,late\nb,1200,2024-01-06,6,\n",
    ],
)
def test_tables_as_people_save_them(read, content):
    problem = read(content, label_column="kind")
    assert (problem.data, problem.samples) == (DATA, "rows")
    assert (problem.labels, problem.feature_names) == (("a", "a", "b"), ("x", "y"))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("gbk", "身高,体重"), ("big5", "身高,體重"), ("cp1252", "Größe,Länge"), ("utf-8", "√λ,μ")],
)
def test_encodings(read, encoding, names):
    problem = read(f"{names}\n1,2\n3,4\n".encode(encoding))
    assert problem.feature_names == tuple(names.split(","))
    assert ("was read as" in notes(problem)) == (encoding != "utf-8")
    problem = read((f"{names}\n1,2\n" + "3,4\n" * 5000).encode(encoding), encoding=encoding)
    assert (problem.feature_names, notes(problem)) == (tuple(names.split(",")), "")


@pytest.mark.parametrize(("encoding", "lang"), [("gbk", "zh-Hans"), ("big5", "zh-Hant")])
def test_the_language_settles_the_encoding_of_a_short_header(read, encoding, lang):
    problem = read(("身高,重量\n1,2\n" + "3,4\n" * 5000).encode(encoding), lang=lang)
    assert problem.feature_names == ("身高", "重量")


def test_degrees_in_cp1252(read):
    assert read("°C,rain\n1,2\n3,4\n".encode("cp1252")).feature_names == ("°C", "rain")


def test_a_refusal_names_a_guessed_encoding(read):
    with pytest.raises(InputError, match="read as gb18030"):
        read("身高,体重\n1,2\n3,没有数据\n".encode("gbk"))


def test_what_is_left_out_is_noted(read):
    problem = read("Marks\nname,x,y,kind\nAnn,0.1,-2,a\nBo,3,4.5,a\nCy,1200,6,b\n")
    assert (problem.data, problem.sample_names) == (DATA, ("Ann", "Bo", "Cy"))
    assert all(name in notes(problem) for name in ('"Marks"', '"name"', '"kind"'))


def test_the_numbered_header_of_pandas(read):
    problem = read(",0,1\n0,0.1,-2\n1,3,4.5\n2,1200,6\n")
    assert (problem.data, problem.feature_names) == (DATA, ())


@pytest.mark.parametrize("header", ["Feature,A,B,C\n", "Feature,1,2,3\n", ""])
def test_a_wide_table_with_row_names_needs_the_layout(read, header):
    content = header + "x,0.1,3,1200\ny,-2,4.5,6\n"
    with pytest.raises(InputError, match="3 samples of 2 features"):
        read(content)
    problem = read(content, samples="columns")
    assert (problem.data, problem.feature_names) == (DATA, ("x", "y"))


def test_columns_are_chosen_by_name_or_number(read):
    problem = read("y,z,x\n-2,?,0.1\n4.5,0,3\n6,0,1200\n", columns="X, 1")
    assert (problem.data, problem.feature_names) == (DATA, ("x", "y"))


def test_labels_that_differ_only_in_spelling_are_one_class(read):
    problem = read("x,kind\n1,setosa\n2,Setosa.\n3,Aa\n4,aa\n", label_column=2)
    assert problem.labels == ("setosa", "setosa", "Aa", "aa")
    assert '"Setosa." is read as "setosa"' in notes(problem)


def test_a_spreadsheet_gives_the_decimals_that_it_shows(read):
    rows = [["Marks"], [], ["x", "y"], [0.1, -2], [3.0000000000000004, 4.5], [1200, 6]]

    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string" office:string-value="{value}"/>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{body}</table:table>')
    problem = read(content.getvalue(), "data.ods")
    assert (problem.data, problem.feature_names) == (DATA, ("x", "y"))


def npy(array):
    content = io.BytesIO()
    np.save(content, array)
    return content.getvalue()


def test_npy_with_labels_in_a_column(read):
    array = np.array([[0.1, -2, 0], [3, 4.5, 0], [1200, 6, 1]], dtype=np.float32)
    problem = read(npy(array), "data.npy", label_column=3)
    assert (problem.data, problem.labels) == (DATA, ("0", "0", "1"))


@pytest.mark.parametrize(
    ("content", "options", "reason"),
    [
        ("x,y\n1,2\n\n3,\n", {}, r'data.csv: Row 4, column 2 \("y"\): The value is missing'),
        ("x,y\n1,abc\n3,4\n", {}, 'Row 2, column 2 .* "abc" is not a number'),
        ("x,y\n1,2 kg\n3,4 kg\n", {}, "Row 2, column 2"),
        ("1,2x,3\n4,5,6\n7,8,9\n", {}, "Row 1, column 2"),
        (",2,3\n4,5,6\n7,8,9\n", {}, "Row 1, column 1: The value is missing"),
        ("x,y\n1,2\n3,4,5\n6,7\n", {}, "Row 3 has more cells"),
        ("x,y\n1,(2.5)\n3,4\n", {}, "accountants"),
        ("x,y\n1,3-5\n3,4\n", {}, '"3-5" is not a number'),
        ("x;y\n1,234;2\n3;4\n", {}, "decimals or thousands"),
        ("x;y\n1,5;2\n3;4.5\n", {}, 'Row 3, "4.5"; 2, "1,5": the decimal marks disagree'),
        ("1,2,a\n3,4,a\n", {}, "--label-column 3"),
        ("1,2\n3,4\n5,6\n", {}, "which way"),
        ("x,y\n", {}, "no numbers"),
        ("", {}, "no numbers"),
        (CLEAN, {"label_column": "species"}, "The columns are: x, y, kind"),
        (CLEAN, {"label_column": 4}, "from 1 to 3"),
        (CLEAN, {"columns": "x, x"}, "twice"),
        (CLEAN.replace("a\n", "\n", 1), {"label_column": 3}, "Row 2, column 3 .* label is missing"),
        ("x,x\n1,2\n3,4\n", {"columns": "x"}, "Several columns"),
        ("junk", {"name": "data.xlsx"}, "not a spreadsheet"),
        ("junk", {"name": "data.npy"}, "plain numbers"),
        pytest.param(npy(np.array([{}])), {"name": "data.npy"}, "plain numbers", id="pickle"),
    ],
)
def test_refusals(read, content, options, reason):
    with pytest.raises(InputError, match=reason):
        read(content, **options)


@pytest.mark.parametrize(("limit", "reason"), [("CELLS", "cells"), ("FILE_BYTES", "MB")])
def test_size_limits(read, monkeypatch, limit, reason):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(InputError, match=reason):
        read(CLEAN)


def test_the_data_argument(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my data (1).csv").write_text(CLEAN)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode("utf-16"))))
    for text in ("my data (1).csv", "-", "(0.1, -2), (3, 4.5), (1200, 6)"):
        assert read_problem({"method": "pca", **data_argument(text)}).data == DATA
    assert read_problem({"method": "pca", "data": "my data (1).csv"}).data == DATA
    for mistyped in ("my data.csv", "faces", "../faces/", "2024.xlsx"):
        with pytest.raises(InputError, match="no such file"):
            read_problem({"method": "pca", "data": mistyped})


def test_a_refusal_of_standard_input_names_a_guessed_encoding(monkeypatch):
    content = "身高,体重\n170,六十五公斤\n180,75\n165,60\n".encode("gbk")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    with pytest.raises(InputError, match="read as gb"):
        read_problem({"method": "pca", **data_argument("-")})


@pytest.mark.parametrize(
    "settings",
    [
        {"data_file": "data.csv"},
        {"data": "data.csv"},
        {"data": "(1, 2), (3, 4)", "new": "data.csv"},
        {"given": {"covariance": "data.csv"}},
    ],
)
def test_files_can_be_ruled_out(tmp_path, settings):
    (tmp_path / "data.csv").write_text("x,y\n1,0\n0,1\n")
    settings = {"method": "pca", **settings}
    assert read_problem(settings, folder=tmp_path).method.name == "pca"
    with pytest.raises(InputError, match="Files cannot be read"):
        read_problem(settings, folder=tmp_path, allow_files=False)


def test_new_points_in_a_table_are_matched_by_name(read, tmp_path):
    (tmp_path / "new.csv").write_text("kind,Y,X\nb,2,1\nb,4,3\n")
    assert read(CLEAN, new="new.csv").new == Matrix.of([[1, 2], [3, 4]])


def test_years_as_a_header(read):
    problem = read("country,2019,2020\nA,0.1,-2\nB,3,4.5\nC,1200,6\n")
    assert (problem.data, problem.feature_names) == (DATA, ("2019", "2020"))


def test_a_first_row_that_may_be_a_header_is_noted(read):
    problem = read("0,1,2\n5,3,4\n", samples="rows")
    assert problem.data.shape == (2, 3)
    assert "read as data" in notes(problem)


@pytest.mark.parametrize("cell", ["-1.25", "-1,25", '"-1,25"'])
def test_the_delimiter_of_long_lines(read, cell):
    delimiter = ";" if cell == "-1,25" else ","
    problem = read((delimiter.join([cell] * 500) + "\n") * 3, samples="rows")
    assert problem.data == Matrix.of([[Rational(-5, 4)] * 500] * 3)


def test_labels_in_a_file_of_their_own(read, tmp_path):
    (tmp_path / "labels.txt").write_text("Na\nNa\nK salt\n")
    assert read(CLEAN, labels="labels.txt").labels == ("Na", "Na", "K salt")


MARKS = "name,x,y\nAnn,0.1,-2\nBo,3,4.5\nMax,1200,6\n"


@pytest.mark.parametrize(
    "closing",
    [
        "Class average,401,2.8",
        "Avg.,401,2.8",
        "平均分,401,2.8",
        "班级平均,401,2.8",
        "Mean (n=3):,401,2.8\nStd. dev.,692,4\nMin,0.1,-2\nSource: a survey",
        "最高分,1200,6",
        "合計,1203.1,8.5\n最高分,1200,6",
    ],
)
def test_closing_summaries_are_no_samples(read, closing):
    problem = read(MARKS + closing)
    assert problem.data == DATA
    assert closing.partition(",")[0] in notes(problem)


def test_a_class_may_be_called_average(read):
    problem = read("kind,x,y\naverage,0.1,-2\ngood,3,4.5\naverage,1200,6", label_column="kind")
    assert problem.data == DATA


def test_a_summary_among_the_samples_is_left_out(read):
    problem = read(MARKS.replace("Max", "Average,1.55,1.25\nCy"))
    assert problem.data == DATA
    assert 'Row 4, "Average' in notes(problem)


def test_several_statistics_may_precede_a_summary(read):
    table = MARKS.replace("Max", "Cy") + "Max,1200,6\nMin,0.1,-2\nAverage,401,2.8"
    assert read(table).data == DATA
