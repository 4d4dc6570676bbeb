"""A file of notes as a document."""

import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from stepwise import output
from stepwise.document import Document, Writers
from stepwise.handouts.composition import Call, Composer, read_call
from stepwise.handouts.front_matter import read_front_matter
from stepwise.handouts.notes import Source, read_body
from stepwise.handouts.problems import Problems
from stepwise.reading.files import Files, read_text
from stepwise.reading.places import located
from stepwise.reading.settings import choice_of
from stepwise.typesetting import Manuscript, Passage

_LINKED = re.compile(r"\](?:\(|: *)(?:<([^>\n]+)>|([^)\s]+))")


class Handout(Document):
    def __init__(self, path: Path, edition: str, overrides: Mapping[str, object]) -> None:
        with located("edition"):
            edition = choice_of(edition, output.EDITIONS)
        path = Files().required(path)
        with read_text(path) as text:
            front, body = read_front_matter(Source(path, 1, text.split("\n")), overrides)
            problems = Problems(front, path.parent)
            pieces: list[Passage | Call] = []
            for piece in read_body(body):
                if isinstance(piece, Passage):
                    pieces.append(piece)
                    continue
                with piece.source.blamed():
                    pieces.append(read_call(piece, problems))
            self._content = Composer(front, pieces, edition).manuscript()
        self.lang = self._content.lang
        linked = (Files(path.parent).existing(unquote(a or b)) for a, b in _LINKED.findall(text))
        images = [file for file in linked if file and file.suffix.lower() not in output.ENDINGS]
        self._inputs = [path, *problems.inputs, *filter(Path.is_file, images)]

    def _manuscript(self) -> Manuscript:
        return self._content

    def _writers(self) -> Writers:
        return {}

    def to_files(self, path: Path, format: str, *, fragment: bool = False) -> dict[Path, bytes]:
        files = super().to_files(path, format, fragment=fragment)
        for file in files:
            output.keep_apart(file, self._inputs)
        return files
