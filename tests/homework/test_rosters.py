"""Class lists as people save them."""

import pytest

import stepwise
from stepwise.reading.rosters import read_roster

BOTH = ["José Ñu (007)", "Wei Li (8)"]


def roster(folder, content):
    path = folder / "roster.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize(
    ("content", "students"),
    [
        ("name,id\nJosé Ñu,007\nWei Li,8\n", BOTH),
        ("Course 5;;\r\n;;\r\nNo;Student ID;Full name\r\n1;007;José Ñu\r\n2;8.0;Wei  Li\r\n", BOTH),
        ("First name\tSurname\tID number\nJosé\tÑu\t007\n\nWei\tLi\t8\n".encode("utf-16"), BOTH),
        ("Surname,Name,ID\nÑu,José,007\nLi,Wei,8\nTotal,2,\n", BOTH),
        ('Student,ID,SIS User ID\n  Points Possible,,\n"Li, Wei",311,8\n', ["Li, Wei (8)"]),
        ("Name\nLi, Wei\nJosé Ñu\n", ["Li, Wei", "José Ñu"]),
        ("\ufeff学号,姓名\n2024001,王小明\n", ["王小明 (2024001)"]),
        ("E-mail\nwei@example.org\n", ["wei@example.org"]),
    ],
)
def test_forms_of_roster(tmp_path, content, students):
    assert list(map(str, read_roster(roster(tmp_path, content)))) == students


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("José Ñu\nWei Li\n", "header row"),
        ("name,id\n", "No students"),
        ("name,id\nA,1\nB,1\n", "Rows 2 and 3"),
        ("name,id\nLi, Wei,8\n", "Row 2 has more cells"),
        ("name,id\nWei Li,2.02401E+11\n", "has rounded"),
    ],
)
def test_a_doubtful_roster_is_refused(tmp_path, content, reason):
    with pytest.raises(stepwise.InputError, match=reason):
        read_roster(roster(tmp_path, content))


def test_too_few_variants_for_the_roster_are_refused(tmp_path):
    with pytest.raises(stepwise.InputError, match="has 2 students"):
        stepwise.generate("pca", count=1, roster=roster(tmp_path, "name\nA\nB\n"))


def test_any_name_gives_a_safe_file_and_a_sheet_that_finds_its_student(tmp_path):
    names = ["../../x", "CON", "con", "=1+1 $_$ #3", "Li Wei", "Li Wei", "C = 5, ID: 2", "???"]
    path = roster(tmp_path, "name\n" + "".join(f'"{name}"\n' for name in names))
    homework = stepwise.generate("eigen", roster=path, count=9)
    homework.save(tmp_path / "set")
    answers = tmp_path / "set" / "students" / "answers"
    assert len(list(answers.iterdir())) == 9
    for task in homework:
        sheet = answers / f"{task.stem}.txt"
        largest = task.solution["eigenvalues"][0]
        sheet.write_text(sheet.read_text("utf-8") + f"λ1 = {largest}\n", "utf-8")
    *listed, spare = stepwise.check(tmp_path / "set", answers).works
    assert [work.exercise.name for work in listed] == [task.file_name for task in homework[:8]]
    assert not any(work.errors or work.doubts for work in listed)
    assert spare.score is None
