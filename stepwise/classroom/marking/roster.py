"""The students of a class, and how a returned work is matched to one of them."""

import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path, PurePosixPath
from unicodedata import combining, normalize

from stepwise.classroom.marking.feedback import without_ending
from stepwise.core.errors import InputError
from stepwise.reading.details import name_in
from stepwise.reading.rosters import Student, read_class_list
from stepwise.reading.works.submissions import Submission

# The names in the folder of a set.
PROBLEMS, RECORD, REQUEST = "problems", "variants.csv", "request.toml"
ANSWERS = "students/answers"
NUMBER_WIDTH = 3

_SHORTEST_ID_IN_A_NAME = 4  # in "week 5" or "001-Ada", the number is nobody's ID
_MOST_WORDS_OF_A_NAME = 8


def set_around(folder: Path) -> Path | None:
    """Return the generated set that `folder` is or holds the problems of, or None."""
    outer = [folder.resolve().parent] if folder.resolve().name == PROBLEMS else []
    for place in (folder, *outer):
        if (place / PROBLEMS).is_dir() and (place / REQUEST).is_file():
            return place
    return None


class Roster:
    def __init__(self, path: Path, lang: str = "en", of_set: "Roster | None" = None) -> None:
        """`of_set` says which problem each student was given."""
        self.path, self.listed = path, read_class_list(path, lang)
        self.students = [of_set.with_problem(x) if of_set else x for x in self.listed.students]
        self._by_account = {each.account: each for each in self.students if each.account}
        self._by_id: defaultdict[str, set[Student]] = defaultdict(set)
        self._by_name: defaultdict[str, set[Student]] = defaultdict(set)
        for student in self.students:
            for number in filter(None, (student.id, student.email)):
                self._by_id[_id_key(number)].add(student)
            for spelling in _either_order(student.name):
                self._by_name[spelling].add(student)

    def with_problem(self, student: Student) -> Student:
        """Return a student of another list, with the problem that this list has for them."""
        by_number = self._with_id(student.id) or self._with_id(student.email)
        namesakes = {x for x in self._named(student.name) if not (x.id and student.id)}
        own, *others = by_number or namesakes or [student]
        return student if others else student._replace(problem=own.problem)

    def author_of(self, work: Submission) -> Student:
        """Return the student whose account sent the work, or else the one who fits its clues."""
        sender = work.sender
        if sender and sender.account.startswith(f"{self.listed.platform} "):
            if sender.account not in self._by_account:
                raise InputError(
                    "The sender of this work is not in %(roster)s. Download the roster again, "
                    "for this assignment.",
                    roster=self.path.name,
                )
            return self._by_account[sender.account]
        student = self._fitting(work)
        return student._replace(account=student.account or sender.account) if sender else student

    def _fitting(self, work: Submission) -> Student:
        name, number = name_in(work.details), work.details.get("id", "")
        clues = [
            self._with_id(number),
            self._with_id(work.details.get("email", "")),
            self._by_name.get("".join(_words(name))) or self._with_id(name),
        ]
        if work.sender:
            named = self._named(work.sender.name)
            in_files = {each for file, _ in work.files for each in self._in_file_name(file)}
            clues.append(named & in_files or named or in_files)
        elif not work.in_columns:
            clues.append(self._in_file_name(work.name))
        found = [clue for clue in clues if clue]
        if not found:
            raise InputError(
                "This work names nobody in %(roster)s. Add the student's ID or name to it.",
                roster=self.path.name,
            )
        fitting = set.intersection(*found)
        if number and not clues[0]:
            # An unknown ID may be a slip, or that of a namesake who is not on the roster.
            fitting = {each for each in fitting if not each.id or names_own_problem(work, each)}
            if not fitting:
                raise InputError(
                    'The ID "%(id)s" is not in %(roster)s. Correct it in the work.',
                    id=number,
                    roster=self.path.name,
                )
        if len(fitting) > 1:
            fitting = {each for each in fitting if names_own_problem(work, each)} or fitting
        if len(fitting) != 1:
            possible = fitting or set.union(*found)
            raise InputError(
                "This work may be that of any of: %(students)s. Make its ID, its name and its "
                "file's name agree on one.",
                students="; ".join(str(each) for each in self.students if each in possible),
            )
        return fitting.pop()

    def _named(self, name: str) -> set[Student]:
        return {each for way in _either_order(name) for each in self._by_name.get(way, ())}

    def _with_id(self, number: str) -> set[Student]:
        return self._by_id.get(_id_key(number), set())

    def _in_file_name(self, name: str) -> set[Student]:
        words = _words(without_ending(name))
        runs = {
            (start, end): "".join(words[start:end])
            for start, end in combinations(range(len(words) + 1), 2)
            if end - start <= _MOST_WORDS_OF_A_NAME
        }
        named = [span for span, run in runs.items() if run in self._by_name]
        by_name = {
            student
            for span in named
            # Ann Lee is not named by "Mary Ann Lee", if that is somebody too.
            if not any(o != span and o[0] <= span[0] and span[1] <= o[1] for o in named)
            for student in self._by_name[runs[span]]
        }
        by_id = {
            student
            for run in (*words, "".join(words))
            for student in self._with_id(run)
            if len(_id_key(run)) >= _SHORTEST_ID_IN_A_NAME or words == _words(student.id)
        }
        return by_name & by_id or by_name | by_id


def names_own_problem(work: Submission, student: Student) -> bool:
    named = work.problem_file.stem if work.problem_file else ""
    return bool(named) and named.lstrip("0") == PurePosixPath(student.problem).stem.lstrip("0")


def _either_order(name: str) -> list[str]:
    """Return the name's spellings without spaces. The family name may come first or last."""
    words = _words(name)
    return ["".join(words[start:] + words[:start]) for start in range(len(words))]


def _words(text: str) -> list[str]:
    """Return the words without case and accents, which people and file systems often drop."""
    bare = "".join(c for c in normalize("NFKD", text.casefold()) if not combining(c))
    # Chinese is written with no space, even beside an ID.
    return re.findall(r"[a-z0-9]+|[^\W_a-z0-9]+", bare) or bare.split()


def _id_key(number: str) -> str:
    """Return the ID without punctuation and leading zeros, which a spreadsheet drops."""
    key = "".join(_words(number))
    return key.lstrip("0") or key
