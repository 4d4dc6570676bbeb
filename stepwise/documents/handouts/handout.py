"""A file of notes, and one edition of it as a document."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote

from stepwise.core.errors import Message
from stepwise.core.places import located
from stepwise.documents.document import Document, Writers
from stepwise.documents.handouts.calls import Call, read_call
from stepwise.documents.handouts.composition import Composer
from stepwise.documents.handouts.editions import for_instructor, for_students, private_lines
from stepwise.documents.handouts.front_matter import read_front_matter
from stepwise.documents.handouts.notes import Block, Source, read_body
from stepwise.documents.handouts.problems import Generate, Problems
from stepwise.documents.questions.copies import Copy
from stepwise.documents.questions.quoting import with_values
from stepwise.documents.solution import Solution
from stepwise.reading.files import Files, read_text
from stepwise.reading.problems.settings import choice_of
from stepwise.saving import output
from stepwise.typesetting import Manuscript, Passage

_LINKED = re.compile(r"\](?:\(|: *)(?:<([^>\n]+)>|([^)\s]+))")


class Notes:
    """The file as it is read, which serves all its editions and versions."""

    def __init__(self, path: Path, overrides: Mapping[str, object]) -> None:
        self.path = Files().required(path)
        with read_text(self.path) as text:
            source = Source(self.path, 1, text.split("\n"))
            self.front, self._body = read_front_matter(source, overrides)
        linked = (self.front.files.existing(unquote(a or b)) for a, b in _LINKED.findall(text))
        images = [file for file in linked if file and file.suffix.lower() not in output.ENDINGS]
        self.images = list(filter(Path.is_file, images))
        self.solved: dict[str, Solution] = {}  # by their settings
        self._pieces: dict[str, list[Passage | Block]] = {}

    def pieces(self, edition: str) -> list[Passage | Block]:
        """Return every block, and the edition's passages."""
        if edition not in self._pieces:
            body, lines = self._body, for_instructor(self._body)
            shown = for_students(body) if edition == "student" else lines
            self._pieces[edition] = read_body(
                body._replace(lines=lines), shown, private_lines(body)
            )
        return self._pieces[edition]


class Handout(Document):
    def __init__(
        self, notes: Notes, edition: str, generate: Generate, copy: Copy | None = None
    ) -> None:
        """With a `copy`, it is one version of a paper, where every part has marks."""
        with located("edition"):
            edition = choice_of(edition, output.EDITIONS)
        self.copy, problems = copy, Problems(notes.front, generate, notes.solved)
        pieces = list(self._read(notes, edition, problems))
        self._content = Composer(notes.front, pieces, edition, copy).manuscript()
        self.lang, self.inputs = self._content.lang, [notes.path, *problems.inputs, *notes.images]
        public = [each for each in pieces if isinstance(each, Call) and not each.block.is_private]
        self.questions = [each.question for each in public if each.question]
        self.problems = [each.problem_file() for each in public if each.question]

    def _read(self, notes: Notes, edition: str, problems: Problems) -> Iterator[Passage | Call]:
        last: Solution | None = None
        for piece in notes.pieces(edition):
            if isinstance(piece, Passage):
                with located(
                    Message("%(file)s, line %(line)s", file=notes.path.name, line=piece.line)
                ):
                    yield piece._replace(markdown=with_values(piece.markdown, last, problems.named))
                continue
            with piece.source.blamed():
                call = read_call(piece, problems, self.copy is not None)  # a hidden one may be used
            if not piece.is_private and call.solution is not None:
                last = call.solution
            if edition != "student" or not piece.is_private:
                yield call

    def _manuscript(self) -> Manuscript:
        return self._content

    def _writers(self) -> Writers:
        return {}
