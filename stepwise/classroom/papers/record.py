"""What a folder of papers remembers for marking: its versions, and each question's parts."""

from pathlib import Path
from typing import NamedTuple

import tomli_w

from stepwise.core.errors import InputError
from stepwise.documents.questions.parts import Part
from stepwise.reading.files import read_text
from stepwise.reading.problems.problem_files import read_toml

FILE = "paper.toml"


class Record(NamedTuple):
    title: str
    lang: str
    versions: list[str]
    questions: list[list[Part]]

    def to_toml(self) -> str:
        def table(part: Part) -> dict[str, object]:
            return {"marks": part.marks} | ({"find": part.find} if part.find else {})

        questions = [{"parts": list(map(table, parts))} for parts in self.questions]
        return tomli_w.dumps({**self._asdict(), "questions": questions})


def problem_name(version: str, number: int) -> str:
    return f"{version}-{number}.toml"


def record_in(folder: Path) -> Record | None:
    if not (path := folder / FILE).is_file():
        return None
    with read_text(path) as text:
        stated = read_toml(text)
    if "versions" not in stated:
        return None  # a problem file of that name
    try:
        questions = [
            [Part(part.get("find"), float(part["marks"])) for part in question["parts"]]
            for question in stated["questions"]
        ]
        return Record(
            stated["title"], stated["lang"], list(map(str, stated["versions"])), questions
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError("%(path)s has been damaged. Make the papers again.", path=path) from None
