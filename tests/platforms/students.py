"""Sixty made-up students, their works, and the downloads that the platforms make of them."""

import csv
import io
import json
import re
from typing import NamedTuple
from zipfile import ZipFile

import pypandoc

PROBLEM = """\
title = "Week 3"
method = "pca"
data = "(1, 1), (3, 3), (2, 5), (6, 3)"
[weights]
mean = 2
covariance = 3
"""
MEAN, RIGHT, WRONG = "mean = (3, 3)", "C = [3.5 0.5; 0.5 2]", "C = [14/3 2/3; 2/3 8/3]"
FIRST = ["Ann", "Bo", "José", "Mary Ann", "Omar", "Zoë", "Ivan"]
LAST = ["Lee", "O'Neil", "Núñez", "van Dam", "Okoro", "Smith-Jones", "Sato", "Khan"]
CHINESE = [("怡君", "陳"), ("伟", "张"), ("伟", "张")]
BROKEN, ABSENT, WITH_A_PHOTO = 7, 11, 13


class Student(NamedTuple):
    index: int
    first: str
    last: str

    id = property(lambda self: f"0{2300 + self.index}")
    number = property(lambda self: 7000 + self.index)
    email = property(lambda self: f"s{self.index}@example.org")
    is_late = property(lambda self: self.index % 9 == 0)

    @property
    def marks(self):
        """Out of 5, or None while a person has to look."""
        return (
            None
            if self.index in (BROKEN, ABSENT, WITH_A_PHOTO)
            else 2
            if self.index % 4 == 1
            else 5
        )

    def files(self, folder):
        """By name, where "" is online text."""
        covariance = WRONG if self.index % 4 == 1 else RIGHT
        text = f"{MEAN}\n\n{covariance}\n"
        if self.index in (BROKEN, ABSENT, WITH_A_PHOTO):
            photo = {"mean.txt": MEAN, "page 2.jpg": b"\xff\xd8\xff"}
            return {BROKEN: {"hw.docx": b"PK\x03\x04"}, WITH_A_PHOTO: photo}.get(self.index, {})
        if self.index % 10 == 2:
            pypandoc.convert_text(text, "docx", "commonmark", outputfile=folder / "made.docx")
            return {"作业.docx": (folder / "made.docx").read_bytes()}
        latex = (
            f"\\documentclass{{article}}\n\\begin{{document}}\n${covariance}$\n\\end{{document}}"
        )
        return [
            {"hw_3.txt": text},
            {"": f"<p>{MEAN}</p><p>{covariance}</p>"},
            {"hw.ipynb": json.dumps({"cells": [{"source": [text]}]})},
            {"a.md": MEAN, "b.tex": latex, "b.pdf": b"%PDF"},
            {"b.tex": latex, "": f"<p>{MEAN}</p>"},
        ][self.index % 5]


NAMES = [*CHINESE, ("Ann", "Lee"), *((first, last) for first in FIRST for last in LAST)]
CLASS = [Student(index, *name) for index, name in enumerate(NAMES)]


def moodle_name(student, file):
    prefix = f"{student.first} {student.last}_{student.number}_assignsubmission_"
    return f"{prefix}file/{file}" if file else f"{prefix}onlinetext/onlinetext.html"


def canvas_name(student, file):
    name = re.sub(r"\W", "", f"{student.last}{student.first}").lower()
    rest = f"{student.number * 31}_{file}" if file else "text.html"
    return f"{name}{'_LATE' * student.is_late}_{student.number}_{rest}"


def download(folder, naming, students=CLASS):
    with ZipFile(folder / "submissions.zip", "w") as archive:
        for student in students:
            for file, content in student.files(folder).items():
                archive.writestr(naming(student, file), content)
    return folder / "submissions.zip"


def saved(path, rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    path.write_bytes(text.getvalue().encode("utf-8-sig"))
    return path


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def status(student):
    return "Submitted for grading" + " - 2 hours 5 mins late" * student.is_late


def worksheet(folder, maximum="100.00"):
    header = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    header += "Last modified (submission),Last modified (grade),Feedback comments"
    rows = [
        [f"Participant {x.number}", f"{x.first} {x.last}", x.email, status(x), "", maximum]
        for x in CLASS
    ]
    rest = ["Yes", "Friday, 8 May, 9:00 PM", "-", "See me; -1 if late"]
    return saved(folder / "worksheet.csv", [header.split(","), *([*row, *rest] for row in rows)])


def canvas_export(folder):
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (8)", "Week 3 (12)"]
    rows = [
        [
            f"{x.last}, {x.first}",
            x.number,
            x.id,
            f"s{x.index}",
            "A",
            "1.00",
            "4.00" * (x.index == ABSENT),
        ]
        for x in CLASS
    ]
    above = [[*[""] * 6, "Manual Posting"], ["    Points Possible", *[""] * 4, "5.00", "10.00"]]
    below = ["Student, Test", 1, "", "", "A", "", ""]
    return saved(folder / "export.csv", [header, *above, *rows, below])


def plain_roster(folder):
    rows = ([x.id, x.last, x.first, x.email] for x in CLASS)
    return saved(folder / "class.csv", [["Student ID", "Surname", "First name", "Email"], *rows])
