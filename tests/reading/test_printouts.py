import numpy as np
import pandas as pd
import pytest
from findings import claims_in, findings_in, unread_in, values_in

import stepwise
from stepwise.core.errors import InputError
from stepwise.numbers import Matrix, Rational
from stepwise.reading import read_problem
from stepwise.reading.rosters import Student, read_roster
from stepwise.reading.works.submissions import read_submissions

PCA = stepwise.pca("(-1, -2), (-1, 0), (0, 0), (2, 1), (0, 1)")
WIDE = np.arange(-40, 35).reshape(3, 25) / 4


def read(data, **options):
    return read_problem({"method": "pca", "data": data, **options}, allow_files=False)


def exact(rows):
    return Matrix.of([[Rational(round(100 * x), 100) for x in row] for row in rows])


def work(text):
    return findings_in(text, PCA)


PRINTED = [
    "  Columns 1 through 2\n\n   1  -2\n   4   5\n\n  Column 3\n\n   3\n  -6\n",
    " Columns 1 and 2:\n   1  -2\n   4   5\n Column 3:\n   3\n  -6",
    "\n   1.0e+02 *\n\n  Columns 1 through 2\n\n  0.01  -0.02\n  0.04  0.05\n\n"
    "  Column 3\n\n  0.03\n  -0.06\n",
    "\n   1.0e+02 *\n\n  0.01  -0.02  0.03\n  0.04  0.05  -0.06\n",
    "     [,1] [,2]\n[1,]    1   -2\n[2,]    4    5\n     [,3]\n[1,]    3\n[2,]   -6\n",
    "⎡1  -2   3⎤\n⎣4   5  -6⎦",
    "    ⎡2  -4    6⎤\n1/2 ⎣8  10  -12⎦",
    "⎡ 1   4⎤\n⎢-2   5⎥ᵀ\n⎣ 3  -6⎦",
    "[[np.float64(1.0), np.int64(-2), 3], [4, 5, -6]]",
]


@pytest.mark.parametrize("text", PRINTED)
def test_printed_matrices(text):
    rows = [[1, -2, 3], [4, 5, -6]]
    for data in (text, f">> X\nX =\n{text}"):
        assert read(data, samples="rows").data == Matrix.of(rows)
    found = work(f"Xc =\n{text}\nλ1 = 2")
    assert values_in(found) == [("centered", None, rows), ("eigenvalues", 0, [[2]])]
    assert claims_in(found)[1].line == text.count("\n") + 3


def test_tall_brackets_side_by_side():
    text = (
        "          ⎡1⎤   ⎡0.7071⎤              ⎡-1⎤\ne₁ = 1/√2 ⎣1⎦ ≈ ⎣0.7071⎦    e₂ = 1/√2 ⎣ 1⎦\n"
    )
    assert values_in(work(text)) == [
        ("eigenvectors", 0, [[0.707], [0.707]]),
        ("eigenvectors", 1, [[-0.707], [0.707]]),
    ]


def test_tall_brackets_with_a_row_missing():
    with pytest.raises(InputError):
        read("⎡1  2⎤\n⎢3  4⎥", samples="rows")


def test_a_vector_from_r():
    assert values_in(work("λ = [1] 2.0\n[2] 0.4")) == [("eigenvalues", None, [[2, 0.4]])]


@pytest.mark.parametrize("names", [None, [f"length {i} (cm)" for i in range(25)]])
@pytest.mark.parametrize("width", [60, 1000])
def test_what_pandas_prints(names, width):
    text = pd.DataFrame(WIDE, columns=names).to_string(line_width=width, show_dimensions=True)
    problem = read(text)
    assert (problem.data, problem.feature_names) == (exact(WIDE), tuple(names or ()))


@pytest.mark.parametrize("show", [str, repr])
def test_what_numpy_prints(show):
    assert read(show(WIDE), samples="rows").data == exact(WIDE)


def test_a_wrapped_data_frame_from_r():
    text = (
        "> d\n  Sepal.Length y\n1          5.1 2\n2          4.9 3\n  Species\n1  setosa\n2   other"
    )
    problem = read(text, label_column="species")
    assert (problem.data, problem.labels) == (exact([[5.1, 2], [4.9, 3]]), ("setosa", "other"))


@pytest.mark.parametrize(
    "text",
    [
        str(np.ones((2000, 2))),
        repr(np.ones((2, 2000))),
        str(pd.DataFrame(np.ones((2000, 2)))),
        pd.DataFrame(WIDE).to_string(max_cols=4),
        '  x y\n1 1 2\n2 3 4\n [ reached getOption("max.print") -- omitted 9 rows ]',
    ],
)
def test_abridged_output_is_refused(text):
    with pytest.raises(InputError, match="abridged"):
        read(text, samples="rows")


def test_abridged_output_in_a_work():
    (line,) = unread_in(work(f"Xc = {np.ones((2000, 2))}"))
    assert "abridged" in str(line.reason)


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("rows", [WIDE.T[:, :2], WIDE.T, np.arange(20).reshape(5, 4) ** 2])
def test_the_numbered_header_that_pandas_writes(rows, index):
    assert read(pd.DataFrame(rows).to_csv(index=index)).data == exact(rows)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("x\n1,5\n2\n3,25\n", [[1.5], [2], [3.25]]),
        ("1,5\n2,05\n", [[1.5], [2.05]]),
        ('x\n"1,5"\n"2,5"\n', [[1.5], [2.5]]),
        ("x,,y\n1,,2\n3,,5\n", [[1, 2], [3, 5]]),
        (";x;y;\n;1,5;2;\n;3;5;\n", [[1.5, 2], [3, 5]]),
    ],
)
def test_narrow_tables(text, rows):
    assert read(text, samples="rows").data == exact(rows)


def test_one_heading_over_pairs_is_ambiguous():
    with pytest.raises(InputError, match="a decimal or two numbers"):
        read("x\n1,5\n2,5\n", samples="rows")


def test_statements_with_no_space_between():
    assert values_in(work("λ1=8.73λ2=6.6")) == [
        ("eigenvalues", 0, [[8.73]]),
        ("eigenvalues", 1, [[6.6]]),
    ]


@pytest.mark.parametrize(
    "rest",
    [
        *(" trace = 2.4", "trace = 2.4", " n = 5", " det(C) = 0.8"),
        *(" total variance = 2.4", " 迹 = 2.4", " C = [1.2 0.8; 0.8 1.2]"),
    ],
)
def test_a_name_after_a_value_begins_another_statement(rest):
    found = work(f"λ1 = 2{rest}")
    assert [each for each in values_in(found) if each[0] == "eigenvalues"] == [
        ("eigenvalues", 0, [[2]])
    ]
    assert {each.verdict for each in found} == {"correct"}


def test_a_multiple_of_another_eigenvalue_is_one_chain():
    assert values_in(work("λ1 = 5λ2 = 2")) == [("eigenvalues", 0, [[2]])]


@pytest.mark.parametrize("formula", ["0.2 Xc Xcᵀ", "1/5 XXT", "2I", "1/5 sum"])
def test_a_formula_with_a_factor(formula):
    assert values_in(work(f"C = {formula} = [2 0; 0 2]")) == [
        ("covariance", None, [[2, 0], [0, 2]])
    ]


@pytest.mark.parametrize("delimiter", ";\t")
def test_answers_with_decimal_commas(tmp_path, delimiter):
    header = ["name", "λ1", "η1", "mean", "e1", "C"]
    row = ["A", "2,5", "83,3%", "(1,2)", '"(0,6; 0,8)"', '"[1,2 0,8; 0,8 1,2]"']
    (tmp_path / "a.csv").write_text("\n".join(map(delimiter.join, [header, row])), "utf-8")
    (student,) = read_submissions([tmp_path / "a.csv"])
    assert [rows for *_, rows in values_in(work(student.read(list(PCA), PCA.problem)))] == [
        [[2.5]],
        [[0.833]],
        [[1, 2]],
        [[0.6], [0.8]],
        [[1.2, 0.8], [0.8, 1.2]],
    ]


def test_a_roster_in_a_markdown_fence(tmp_path):
    (tmp_path / "r.csv").write_text("```csv\nname；id\nA；１０１\n```\n", "utf-8")
    assert read_roster(tmp_path / "r.csv") == [Student("A", "101")]


@pytest.mark.parametrize(
    "text",
    [
        "# A tibble: 2 × 2\n      x     y\n  <dbl> <dbl>\n1   1.5     2\n2     3     4",
        "Out[3]:\n      x  y\nid        \n3   1.5  2\n5   3.0  4",
    ],
)
def test_data_frames_from_a_console(text):
    problem = read(text)
    assert (problem.data, problem.feature_names) == (exact([[1.5, 2], [3, 4]]), ("x", "y"))


def test_an_indented_title_does_not_make_the_first_column_an_index():
    with pytest.raises(InputError, match="names 2 columns"):
        read("  My title\n1 2 3\n4 5 6", samples="rows")


def test_answers_with_the_index_that_pandas_writes(tmp_path):
    pd.DataFrame({"name": ["A"], "λ1": [2]}).to_csv(tmp_path / "a.csv")
    (student,) = read_submissions([tmp_path / "a.csv"])
    found = work(student.read(list(PCA), PCA.problem))
    assert (values_in(found), unread_in(found)) == ([("eigenvalues", 0, [[2]])], [])


ROWS = "   1  -2   3\n   4   5  -6\n"
SCALED = "  0.01  -0.02  0.03\n  0.04  0.05  -0.06\n"


@pytest.mark.parametrize(
    "text",
    [
        f"2×3\n{ROWS}",
        f"\n\n  2x3 single matrix\n\n{ROWS}",
        *(f"2×3  \n{factor}\n\n{SCALED}" for factor in ("1.0e+02 *", "10² ×", "10^2 ×", "102 ×")),
        f"\n\x1b[1;32m{ROWS}\x1b[0m",
    ],
)
def test_a_size_line_or_colours_beside_a_name(text):
    assert read(f"X = {text}", samples="rows").data == Matrix.of([[1, -2, 3], [4, 5, -6]])
    assert values_in(work(f"Xc = {text}")) == [("centered", None, [[1, -2, 3], [4, 5, -6]])]


def test_a_product_is_no_size_line():
    assert values_in(work("λ1 = 2×1\n3")) == [("eigenvalues", 0, [[2]])]


@pytest.mark.parametrize(
    "text",
    [
        "##   x  y  z\n## 1 1 -2  3\n## 2 4  5 -6\n",
        "#>      [,1] [,2] [,3]\n#> [1,]    1   -2    3\n#> [2,]    4    5   -6",
        f"octave:3> X\nX =\n\n{ROWS}\noctave:4> ",
        f"T =\n\n  2×3 table\n\n   x   y   z\n  __  __  __\n\n{ROWS}",
        "```python\narray([[1, -2, 3],\n       [4, 5, -6]])\n```",
        "| **x** | **y** | **z** |\n|--|--|--|\n| **1** | $-2$ | `3` |\n| 4 | 5 | -6 |",
    ],
)
def test_what_surrounds_pasted_output(text):
    problem = read(text, samples="rows")
    assert problem.data == Matrix.of([[1, -2, 3], [4, 5, -6]])
    assert problem.feature_names in [(), ("x", "y", "z")]


def test_the_padded_floats_of_savetxt(tmp_path):
    np.savetxt(tmp_path / "data.txt", WIDE / 5)
    assert read((tmp_path / "data.txt").read_text(), samples="rows").data == exact(WIDE / 5)


def test_a_coloured_problem_file_in_a_code_fence(tmp_path):
    text = 'Try this:\n```toml\n\x1b[34mmethod\x1b[0m = "eigen"\ndata = "[2 1; 1 2]"\n```\n'
    (tmp_path / "problem.toml").write_text(text)
    assert list(stepwise.solve(tmp_path / "problem.toml")["eigenvalues"]) == [3, 1]
