"""A download goes in, and the export is read by the rules of the platform's own importer."""

import re
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from click.testing import CliRunner

import stepwise
from stepwise.app import cli
from tests.platforms import students
from tests.platforms.students import ABSENT, BROKEN, CLASS, WITH_A_PHOTO, rows_of, saved


def read_as_moodle(path):
    """The grades by participant, after mod/assign/feedback/offline/importgradeslib.php."""
    header, *rows = rows_of(path)
    who, grade, _ = map(header.index, ("Identifier", "Grade", "Last modified (grade)"))
    assert {len(row) for row in rows} == {len(header)}
    named = (row for row in rows if row[who])
    return {
        int(x[who][len("Participant ") :]): float(x[grade]) if x[grade] else None for x in named
    }


def feedback_in(path):
    """The files by participant, after mod/assign/feedback/file/importziplib.php."""
    files = {}
    with ZipFile(path) as archive:
        for name in archive.namelist():
            _, number, subtype, plugin, *_ = name.split("/")[0].split("_", 4)
            assert (subtype, plugin) == ("assignsubmission", "file")
            files[int(number)] = archive.read(name).decode()
    return files


def read_as_canvas(path):
    """The column's heading, its points and the grades by ID, after lib/gradebook_importer.rb."""
    header, *rows = rows_of(path)
    assert "Student" in header[0] and "ID" in header[1]
    first = 5 if header[2:4] == ["SIS User ID", "SIS Login ID"] else 3
    assert "Section" in header[first - 1]
    (points,) = (row[first] for row in rows if "Points Possible" in row[0])
    grades = {int(x[1]): float(x[first]) if x[first] else None for x in rows if x[1]}
    return header[first:], float(points), grades


def expected(out_of):
    return {x.number: x.marks and x.marks * out_of / 5 for x in CLASS}


@pytest.fixture
def check(tmp_path):
    (tmp_path / "week3.toml").write_text(students.PROBLEM, "utf-8")

    def run(*arguments, problem="week3.toml", status=1):
        command = ["check", tmp_path / problem, *arguments, "-o", tmp_path / "marks", "--force"]
        done = CliRunner().invoke(cli.stepwise, list(map(str, command)), catch_exceptions=False)
        assert done.exit_code == status, done.stderr
        return done.stderr if status == 2 else tmp_path / "marks"

    return run


def test_moodles_worksheet_comes_back_filled_in(check, tmp_path):
    download, roster = (
        students.download(tmp_path, students.moodle_name),
        students.worksheet(tmp_path),
    )
    marks = check(download, "--roster", roster, "--export", "moodle")
    assert len(CLASS) == 60 and read_as_moodle(marks / "moodle.csv") == expected(100)
    before, after = (
        [x[:4] + x[5:] for x in rows_of(path)] for path in (roster, marks / "moodle.csv")
    )
    assert before == after
    header, *rows = rows_of(marks / "gradebook.csv")
    late = {row[header.index("email")] for row in rows if row[header.index("late")]}
    assert late == {each.email for each in CLASS if each.is_late}
    feedback = feedback_in(marks / "moodle-feedback.zip")
    assert feedback.keys() == {x.number for x in CLASS if x.index != ABSENT}
    for student in (each for each in CLASS if each.marks):
        assert f"Marks: {student.marks} of 5" in feedback[student.number]


def test_canvas_gets_its_own_column_on_its_own_scale(check, tmp_path):
    download = students.download(tmp_path, students.canvas_name)
    marks = check(download, "--roster", students.canvas_export(tmp_path), "--export", "canvas")
    kept = {CLASS[ABSENT].number: 4}
    assert read_as_canvas(marks / "canvas.csv") == (["Week 3 (12)"], 10, expected(10) | kept)
    header, *rows = rows_of(marks / "gradebook.csv")
    late = {row[header.index("id")]: bool(row[header.index("late")]) for row in rows}
    assert late == {each.id: each.is_late for each in CLASS}


@pytest.mark.parametrize("is_unpacked", [False, True])
@pytest.mark.parametrize("platform", ["moodle", "canvas"])
def test_no_roster_is_needed(platform, is_unpacked, check, tmp_path):
    download = students.download(tmp_path, getattr(students, f"{platform}_name"), CLASS[:12])
    if is_unpacked:
        with ZipFile(download) as archive:
            archive.extractall(download := tmp_path / "unpacked")
    path = check(download, "--export", platform) / f"{platform}.csv"
    grades = read_as_moodle(path) if platform == "moodle" else read_as_canvas(path)[2]
    assert grades == {x.number: x.marks for x in CLASS[:12] if x.index != ABSENT}


@pytest.mark.parametrize("platform", ["moodle", "canvas"])
def test_a_plain_roster_never_guesses_between_namesakes(platform, check, tmp_path):
    download = students.download(tmp_path, getattr(students, f"{platform}_name"))
    header, *rows = rows_of(
        check(download, "--roster", students.plain_roster(tmp_path)) / "gradebook.csv"
    )
    found = {row[header.index("id")]: row[header.index("marks")] for row in rows}
    for student in (each for each in CLASS if each.marks):
        has_namesake = students.NAMES.count((student.first, student.last)) > 1
        assert found[student.id] == ("" if has_namesake else str(student.marks))


def award(marks, awards):
    """Fill review.csv in, and save it as a German Excel does."""
    header, *rows = rows_of(marks / "review.csv")
    for row in rows:
        for number, value in awards.items():
            if row[1].endswith(f"_{number}") and row[header.index("open_marks")]:
                row[header.index("awarded")] = value
                row[header.index("comment")] = "Read from your *scan*."
    lines = (
        ";".join('"{}"'.format(cell.replace('"', '""')) for cell in x) for x in [header, *rows]
    )
    (marks / "review.csv").write_text("\n".join(lines), "utf-16")


def test_a_persons_marks_count_and_survive_every_later_run(check, tmp_path):
    broken, photo = CLASS[BROKEN].number, CLASS[WITH_A_PHOTO].number
    some = [CLASS[index] for index in (1, BROKEN, WITH_A_PHOTO)]
    arguments = students.download(tmp_path, students.moodle_name, some), "--export", "moodle"
    award(marks := check(*arguments), {broken: "4,5", photo: "1"})
    for _ in range(2):
        assert read_as_moodle(check(*arguments) / "moodle.csv") == {7001: 2, broken: 4.5, photo: 3}
    assert "Marks: 3 of 5" in feedback_in(marks / "moodle-feedback.zip")[photo]
    assert "Read from your" in feedback_in(marks / "moodle-feedback.zip")[broken]

    students.download(tmp_path, students.moodle_name, some[:2])
    assert "does not count" in (check(*arguments) / "review.csv").read_text("utf-8")
    students.download(tmp_path, students.moodle_name, some)
    assert read_as_moodle(check(*arguments) / "moodle.csv")[photo] == 3

    award(marks, {photo: "3.5"})
    before = (marks / "review.csv").read_bytes()
    assert "from 0 to 3" in check(*arguments, status=2)
    assert (marks / "review.csv").read_bytes() == before


def test_a_set_and_a_paper_find_each_students_own_problem(check, tmp_path):
    notes = tmp_path / "exam.md"
    parts = '[{ find = "mean", marks = 3 }, { ask = "Why?", marks = 1 }]'
    notes.write_text(f'```stepwise exercise\ngenerate = {{ method = "pca" }}\nparts = {parts}\n```')
    rows = rows_of(students.plain_roster(tmp_path))
    roster = saved(tmp_path / "few.csv", rows[:7])
    stepwise.papers(notes, roster=roster).save(tmp_path / "exam")
    stepwise.generate("pca", roster=roster, parts="mean").save(tmp_path / "set")
    for made, grade in {"exam": None, "set": 100}.items():
        with ZipFile(download := tmp_path / "download.zip", "w") as archive:
            problems = sorted((tmp_path / made / "problems").iterdir())
            for student, problem in zip(CLASS, problems, strict=False):
                mean = stepwise.solve(problem)["mean"]
                archive.writestr(students.moodle_name(student, "a.txt"), f"mean = {tuple(mean)}")
        arguments = download, "--roster", students.worksheet(tmp_path), "--export", "moodle"
        marks = check(*arguments, problem=made, status=0)
        assert list(read_as_moodle(marks / "moodle.csv").values())[:6] == [grade] * 6
        if made == "exam":
            award(marks, {7002: "0"})
            assert (
                read_as_moodle(check(*arguments, problem=made, status=0) / "moodle.csv")[7002] == 75
            )


def test_a_worksheet_in_chinese_with_decimal_commas(check, tmp_path):
    header = ["标识符", "全名", "电子邮件地址", "状态", "成绩", "最高成绩", "最后修改（教师）"]
    row = ["参与者7001", "张伟", "s1@example.org", "已提交", "", "7,00", "-"]
    download = students.download(tmp_path, students.moodle_name, CLASS[1:2])
    marks = check(
        download, "--roster", saved(tmp_path / "r.csv", [header, row]), "--export", "moodle"
    )
    assert rows_of(marks / "moodle.csv") == [header, [*row[:4], "2,8", *row[5:]]]


def test_a_worksheet_that_a_spreadsheet_has_rearranged(check, tmp_path):
    roster = students.worksheet(tmp_path, maximum="20")
    saved(roster, [row[::-1] for row in rows_of(roster)[:3]])
    download = students.download(tmp_path, students.moodle_name, CLASS[:2])
    marks = check(download, "--roster", roster, "--export", "moodle")
    assert read_as_moodle(marks / "moodle.csv") == {7000: 20, 7001: 8}


def test_students_own_file_names_are_not_taken_for_one_sender(check, tmp_path):
    with ZipFile(download := tmp_path / "class.zip", "w") as archive:
        for name in ("hw_3_2301_li.txt", "hw_3_2302_wu.txt", "../../escape.txt", "__MACOSX/x.txt"):
            archive.writestr(name, students.WRONG)
    assert len(rows_of(check(download) / "gradebook.csv")[1:]) == 3
    assert not list(tmp_path.parent.parent.glob("escape.txt"))


def test_a_zip_past_the_limit_or_damaged_is_refused(check, tmp_path, monkeypatch):
    monkeypatch.setattr("stepwise.core.limits.ARCHIVE_BYTES", 10**6)
    with ZipFile(download := tmp_path / "class.zip", "w", ZIP_DEFLATED) as archive:
        for number in range(9):
            archive.writestr(f"{number}.txt", " " * 10**6)
    assert "Split it" in check(download, status=2)
    download.write_bytes(download.read_bytes()[:100])
    assert "damaged" in check(download, status=2)


def test_an_equation_from_canvass_editor_is_read(check, tmp_path):
    formula = r"C = \begin{bmatrix} 3.5 &amp; 0.5 \\ 0.5 &amp; 2 \end{bmatrix}"
    with ZipFile(download := tmp_path / "submissions.zip", "w") as archive:
        archive.writestr("leeann_5_text.html", f'<img data-equation-content="{formula}">')
    marks = check(download, "--export", "canvas", status=0)
    assert read_as_canvas(marks / "canvas.csv") == (["Week 3"], 5, {5: 3})


def test_the_class_page_has_the_steps_the_mistakes_and_the_lines_in_doubt(check, tmp_path):
    download = students.download(tmp_path, students.moodle_name, CLASS[:6])
    with ZipFile(download, "a") as archive:
        text = f"{students.MEAN}\n<script>@x</script>\nC = [1 2; 3"
        archive.writestr("=A1&b_9_assignsubmission_file/a.txt", text)
    marks = check(download, "--export", "moodle")
    page = (marks / "class.html").read_text("utf-8")
    assert re.findall(r"<td>(\d+)</td>", page)[:8] == ["7", "0", "0", "0", "4", "0", "2", "1"]
    assert "Wrong divisor</td><td>2<" in page and "<mark>C = [1 2; 3</mark>" in page
    assert "&lt;script&gt;@x" in page and "<script" not in page
    assert all((marks / link).is_file() for link in re.findall('href="(.*?)"', page))
    assert rows_of(marks / "moodle.csv")[-1][1] == "'=A1&b"
