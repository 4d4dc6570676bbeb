import csv
import zipfile
from pathlib import Path

import pytest
from findings import claims_in, findings_in, unread_in

import stepwise
from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.reading import read_problem, read_problem_file
from stepwise.reading.works.submissions import read_submissions

POINTS = "(-1, -2), (-1, 0), (0, 0), (2, 1), (0, 1)"
PCA = stepwise.pca(POINTS)


def stated(submission, solution=PCA):
    found = findings_in(submission.read(list(solution), solution.problem), solution)
    claims = [
        (each.line, each.key, each.number, [float(x.value) for row in each.rows for x in row])
        for each in claims_in(found)
    ]
    return claims, [(each.line, str(each.reason)) for each in unread_in(found)]


def table(tmp_path, rows, delimiter=","):
    with (tmp_path / "answers.csv").open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return read_submissions([tmp_path / "answers.csv"])


def test_a_folder_in_natural_order(tmp_path):
    for name in ("s10.txt", "s2/work.txt", "s1.txt", ".s0.txt", "Thumbs.db", "problem.toml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("lambda1 = 2")
    names = [each.name for each in read_submissions([tmp_path, tmp_path / "s1.txt"])]
    assert names == ["s1.txt", "s2/work.txt", "s10.txt", "s1.txt (2)"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_work_says_whose_it_is(tmp_path, encoding):
    text = "姓名：学生甲  学号：007\r\nproblem = problems/007.toml\r\n特征值 λ1 = 2\r\n"
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    (work,) = read_submissions([tmp_path / "a.txt"])
    assert (work.student, work.problem_file) == ("学生甲 (007)", Path("problems/007.toml"))
    assert stated(work) == ([(3, "eigenvalues", 0, [2])], [])


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.txt", b"%PDF-1.4 text", "A PDF or a photograph"),
        ("a.docx", b"PK\x03\x04", "no Word file"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "A PDF or a photograph"),
        ("a.txt", b"", "No result or working"),
        ("a.txt", b"Name: A\nC =\n", "No result or working"),
        ("a.txt", b"#" * (limits.WORK_BYTES + 1), "at most"),
        ("a.csv", b"name,C\nA,1", "name it itself"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_fails_alone(tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "b.txt").write_text("lambda1 = 2")
    bad, good = stepwise.check(PCA, tmp_path).works
    assert reason in str(bad.failure)
    assert [(each.quantity, each.verdict) for each in good.findings] == [("eigenvalues", "correct")]


def test_an_unreadable_line_names_an_encoding_that_was_guessed(tmp_path):
    (tmp_path / "a.txt").write_bytes("样本均值 = (0, 0)\n协方差矩阵 = [1 2; 3".encode("gbk"))
    (doubt,) = stepwise.check(PCA, tmp_path).works[0].doubts
    assert doubt.line == 2
    assert "save it as UTF-8" in str(doubt.reason)


def test_no_work_at_all_is_refused(tmp_path):
    with pytest.raises(InputError, match="no work"):
        read_submissions([tmp_path])
    with pytest.raises(InputError, match="no such file"):
        read_submissions([tmp_path / "missing.txt"])


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_table_of_answers(tmp_path, delimiter):
    rows = [
        ["Week 5"],
        [
            "Timestamp",
            "NAME",
            "Student ID",
            "Problem",
            "Covariance",
            "λ2 (2 marks)",
            "foo",
            "Email",
        ],
        ["2025-01-02 10:00", "A", "1", "p/1.toml", "[1, 2;\n3, 4]", "λ = 2/5", "", "a@example.org"],
        ["2025-01-02 10:05", "A", "2", "", "", "5-Feb", "1.5", ""],
        ["2025-01-02 10:09", "", "", "", "", "≈ 1", "fine", ""],
    ]
    first, second, third = table(tmp_path, rows, delimiter)
    assert (first.name, second.name, first.problem_file) == ("A (1)", "A (2)", Path("p/1.toml"))
    assert stated(first) == (
        [(5, "covariance", None, [1, 2, 3, 4]), (6, "eigenvalues", 1, [0.4])],
        [],
    )
    claims, (date, unknown) = stated(second)
    assert (claims, date[0], unknown[0]) == ([], 6, 7)
    assert "date" in date[1]
    assert stated(third) == ([(6, "eigenvalues", 1, [1])], [])


@pytest.mark.parametrize("cell", ["#DIV/0!", "(0.25)", "2/5/2025", "2月5日"])
def test_a_cell_that_a_spreadsheet_changed_is_unreadable(tmp_path, cell):
    (row,) = table(tmp_path, [["id", "λ1"], ["7.0", cell], ["---", "---"]], ";")
    claims, unreadable = stated(row)
    assert (row.name, claims, len(unreadable)) == ("7", [], 1)


def test_an_empty_column_still_shows_that_classes_count_from_zero(tmp_path):
    (row,) = table(tmp_path, [["", "m0", "m1"], ["A", "", "(1, 1)"]])
    assert row.name == "A"
    assert stated(row, stepwise.lda(POINTS, "a,a,a,b,b")) == ([(3, "class_means", 1, [1, 1])], [])


def test_a_row_with_unquoted_commas_fails_alone(tmp_path):
    (tmp_path / "a.csv").write_text("姓名,均值\n甲,(0, 0)\n乙,[0 0]\n", encoding="utf-8")
    bad, good = read_submissions([tmp_path / "a.csv"])
    with pytest.raises(InputError, match="more cells"):
        stated(bad)
    assert stated(good)[0] == [(2, "mean", None, [0, 0])]


def test_a_spreadsheet_with_a_fraction_that_became_a_date(tmp_path):
    def cell(value):
        kind = 'office:value-type="string"' if "office:" not in value else value
        return f"<table:table-cell {kind}><text:p>{value}</text:p></table:table-cell>"

    number = 'office:value-type="float" office:value="2"'
    date = 'office:value-type="date" office:date-value="2025-02-05"'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>"
        for row in (["name", "λ1", "λ2"], ["A", number, date])
    )
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{rows}</table:table>')
    claims, [(column, reason)] = stated(*read_submissions([tmp_path / "a.ods"]))
    assert (claims, column) == ([(2, "eigenvalues", 0, [2])], 3)
    assert "date" in reason


def test_weights(tmp_path):
    text = f'method = "pca"\ndata = "{POINTS}"\n[weights]\nC = 2\n"λ" = 0.5\nmean = 0\n'
    (tmp_path / "p.toml").write_text(text, encoding="utf-8")
    weights = read_problem_file(tmp_path / "p.toml").weights
    assert weights == {"covariance": 2, "eigenvalues": 0.5, "mean": 0}
    assert PCA.problem.weights == {}


@pytest.mark.parametrize(
    ("weights", "reason"),
    [
        ({"covarience": 1}, '"covariance"'),
        ({"C": -1}, "0 or more"),
        ({"C": 1, "covariance": 2}, "twice"),
        (2, "table"),
    ],
)
def test_bad_weights(weights, reason):
    with pytest.raises(InputError, match=reason):
        read_problem({"method": "pca", "data": POINTS, "weights": weights})


@pytest.mark.parametrize("text", ["λ1 = 2", "e1 = (1/√2)(1,1)", "μ = (0, 0)\nλ1 = 2\n" * 9])
@pytest.mark.parametrize(("lang", "encoding"), [("zh-Hans", "gbk"), ("zh-Hant", "big5")])
def test_the_language_settles_the_encoding_of_a_few_signs(tmp_path, text, lang, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    (tmp_path / "b.txt").write_bytes(text.encode())
    saved, clean = read_submissions([tmp_path], lang)
    solution = stepwise.pca(POINTS, lang=lang)
    assert stated(saved, solution) == stated(clean, solution)
    # In English the guess may be wrong, but then the work is either read in full or reported.
    guessed, known = stepwise.check(PCA, tmp_path).works
    is_read = [f.claim and f.claim.rows for f in guessed.findings] == [
        f.claim.rows for f in known.findings
    ]
    assert not guessed.errors
    assert is_read or any("was read as" in str(doubt.reason) for doubt in guessed.doubts)
