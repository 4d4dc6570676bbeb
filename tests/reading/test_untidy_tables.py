"""A class's marks, with what a register adds to them, as a file and as a data frame."""

import io

import pandas as pd
import pytest

from stepwise.core.errors import InputError
from stepwise.numbers import Matrix
from stepwise.reading import read_problem

MARKS = [[85, 78, 90], [72, 88, 65], [90, 92, 85], [60, 70, 75], [78, 64, 80]]
NAMES = ["张三", "李四", "王五", "赵六", "钱七"]
HEADER = "姓名,语文,数学,英语"
ROWS = [",".join(map(str, [name, *marks])) for name, marks in zip(NAMES, MARKS, strict=True)]


def read_data(data, **options):
    return read_problem({"method": "pca", "data": data, **options})


@pytest.fixture(params=["text", "frame"])
def read(request):
    def read(*lines, **options):
        text = "\n".join(lines)
        is_text = request.param == "text"
        return read_data(text if is_text else pd.read_csv(io.StringIO(text)), **options)

    return read


def notes(problem):
    return " ".join(map(str, problem.reading_notes))


@pytest.mark.parametrize(
    "closing",
    [
        ["平均分,77,78.4,79"],
        ["总 计,385,392,395"],
        ["合\u3000计,385,392,395"],
        ["满分,100,100,100"],
        ["及格人数,5,5,5", "及格率,1,1,1"],
        ["Average,77,78.4,79", "Max,90,92,90", "Source: the register,,,"],
        [",77,78.4,79"],
        [",385,392,395", ",77,78.4,79"],
        [",77,78.4,79", "满分,100,100,100"],
    ],
)
def test_closing_rows_are_left_out(read, closing):
    problem = read(HEADER, *ROWS, *closing)
    assert problem.data == Matrix.of(MARKS)
    assert problem.sample_names == tuple(NAMES)
    assert notes(problem).count("is not a sample") == len(closing)


@pytest.mark.parametrize("name", ["满分", "滿 分", "Full marks", "Points Possible", "Max. score"])
def test_full_marks_are_left_out(read, name):
    problem = read(HEADER, f"{name},100,100,150", *ROWS)
    assert problem.data == Matrix.of(MARKS)
    assert name in notes(problem)


@pytest.mark.parametrize("row", [",77,78,60", "Max,77,78,60", "满文,77,78,60"])
def test_samples_with_odd_names_stay(read, row):
    assert read(HEADER, *ROWS, row).data == Matrix.of([*MARKS, [77, 78, 60]])
    assert read(HEADER, row, *ROWS).data == Matrix.of([[77, 78, 60], *MARKS])


def test_a_sample_at_the_mean_stays(read):
    assert read("x,y", "1,2", "3,6", "2,4").data.height == 3


def test_labels_are_no_summaries(read):
    rows = ["满分,9,9", "average,5,6", "poor,1,2", "average,6,4"]
    assert read("grade,x,y", *rows, label_column="grade").data.height == 4


@pytest.mark.parametrize(
    "rows",
    [
        [*ROWS[:2], "平均,78,83,77", *ROWS[2:]],
        [*ROWS[:2], "小计,157,166,155", *ROWS[2:], "小计,228,226,240"],
        ["Total,385,392,395", *ROWS],
    ],
)
def test_summaries_in_any_place_are_left_out(read, rows):
    assert read(HEADER, *rows).data == Matrix.of(MARKS)


@pytest.mark.parametrize("row", [",77,78,79", "Total,900,920,850", "World,385,392,395"])
def test_doubtful_summaries_are_refused(read, row):
    with pytest.raises(InputError, match=r"looks like.*--skip-rows (\d).*--keep-rows") as refusal:
        read(HEADER, *ROWS, row)
    number = refusal.value.message.values["row"]
    assert read(HEADER, *ROWS, row, skip_rows=number).data == Matrix.of(MARKS)
    assert read(HEADER, *ROWS, row, keep_rows=number).data.height == 6


@pytest.mark.parametrize("index", [None, NAMES])
def test_a_summary_in_the_index_is_left_out(index):
    frame = pd.DataFrame(MARKS, index, ["a", "b", "total"], float)
    assert read_data(frame.T, samples="columns").data == Matrix.of(MARKS)
    frame.loc["mean"] = frame.mean()
    assert read_data(frame).data == Matrix.of(MARKS)


def with_column(heading, values, position):
    frame = pd.DataFrame(MARKS, columns=["a", "b", "c"])
    frame.insert(position, heading, values)
    return frame


@pytest.mark.parametrize("position", [0, 1, 3])
@pytest.mark.parametrize(
    "heading", ["考号", "准考证号", "座号", "学生编号", "样本号", "学 号", "Student No", "Roll No."]
)
def test_identifiers_are_left_out(read, heading, position):
    text = with_column(heading, [2301, 2302, 2305, 2304, 2309], position).to_csv(index=False)
    problem = read(text)
    assert problem.data == Matrix.of(MARKS)
    assert heading in notes(problem)
    assert read(text, columns=[heading, "a"]).feature_names == (heading, "a")


def test_an_index_after_a_column_of_words_is_left_out(read):
    frame = with_column("id", range(5), 0)
    frame.insert(0, "group", list("AABBB"))
    assert read(frame.to_csv(index=False)).data == Matrix.of(MARKS)


@pytest.mark.parametrize(
    ("heading", "values", "position"),
    [
        ("Atomic number", [1, 2, 3, 4, 5], 0),
        ("year", [2001, 2002, 2003, 2004, 2005], 0),
        ("学生", [310, 420, 150, 600, 90], 0),
        ("信号", [1, 2, 3, 4, 5], 0),
        ("ID", [10, 12, 16, 20, 25], 1),
    ],
)
def test_features_that_resemble_identifiers_stay(read, heading, values, position):
    assert read(with_column(heading, values, position).to_csv(index=False)).data.width == 4


@pytest.mark.parametrize("padding", ["", ",,,"])
@pytest.mark.parametrize(
    "title", ["2023级成绩表", "2023年期末成绩", "2023 exam marks", "1班", "2023"]
)
def test_a_title_may_start_with_a_number(title, padding):
    problem = read_data("\n".join([title + padding, "班级：1班,,人数,4", HEADER, *ROWS]))
    assert problem.data == Matrix.of(MARKS)
    assert title in notes(problem)


@pytest.mark.parametrize("first", ["12 kg,,", "12,,", "12 kg,3,4"])
def test_a_faulty_first_sample_is_no_title(first):
    with pytest.raises(InputError, match="Row 2"):
        read_data(f"a,b,c\n{first}\n1,2,3\n4,5,7\n2,2,2")
