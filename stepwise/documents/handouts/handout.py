"""A file of notes as a document."""

import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from stepwise.core.places import located
from stepwise.documents.document import Document, Writers
from stepwise.documents.handouts.composition import Call, Composer, read_call
from stepwise.documents.handouts.editions import for_instructor, for_students
from stepwise.documents.handouts.front_matter import read_front_matter
from stepwise.documents.handouts.notes import Source, read_body
from stepwise.documents.handouts.problems import Problems
from stepwise.reading.files import Files, read_text
from stepwise.reading.problems.settings import choice_of
from stepwise.saving import output
from stepwise.typesetting import Manuscript, Passage

_LINKED = re.compile(r"\](?:\(|: *)(?:<([^>\n]+)>|([^)\s]+))")


class Handout(Document):
    def __init__(self, path: Path, edition: str, overrides: Mapping[str, object]) -> None:
        with located("edition"):
            edition = choice_of(edition, output.EDITIONS)
        path = Files().required(path)
        with read_text(path) as text:
            front, body = read_front_matter(Source(path, 1, text.split("\n")), overrides)
            problems = Problems(front)
            pieces: list[Passage | Call] = []
            lines = for_instructor(body)
            shown = for_students(body) if edition == "student" else lines
            for piece in read_body(body._replace(lines=lines), shown):
                if isinstance(piece, Passage):
                    pieces.append(piece)
                    continue
                with piece.source.blamed():
                    call = read_call(piece, problems)  # a hidden block still names its problem
                if piece.is_shown:
                    pieces.append(call)
            self._content = Composer(front, pieces, edition).manuscript()
        self.lang = self._content.lang
        linked = (front.files.existing(unquote(a or b)) for a, b in _LINKED.findall(text))
        images = [file for file in linked if file and file.suffix.lower() not in output.ENDINGS]
        self.inputs = [path, *problems.inputs, *filter(Path.is_file, images)]

    def _manuscript(self) -> Manuscript:
        return self._content

    def _writers(self) -> Writers:
        return {}
