"""What everything that Stepwise writes can do: render itself in a format, and save itself."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path

from stepwise.core.errors import InputError, speaking
from stepwise.core.garbage import rarely_collected
from stepwise.saving import output, side_files
from stepwise.typesetting import FORMATS, TEXT_FORMATS, Manuscript, typeset, typeset_files

Writers = Mapping[str, Callable[[], str]]


class Document:
    lang = "en"
    inputs: Sequence[Path] = ()  # what it was made from, which `save` never replaces

    def _manuscript(self) -> Manuscript:
        """The content, for the typesetter."""
        raise NotImplementedError

    def _manuscript_for(self, format: str) -> Manuscript:
        """The same, for a document that says more in some formats than in others."""
        return self._manuscript()

    def _writers(self) -> Writers:
        """The formats that the document writes by itself, such as JSON."""
        raise NotImplementedError

    def _speaking(self) -> AbstractContextManager[None]:
        """Words any refusal raised inside in the document's language."""
        return speaking({"lang": self.lang})

    @rarely_collected()
    def render(self, format: str = "text", *, fragment: bool = False) -> str:
        """The text of a format. With `fragment`, LaTeX or HTML comes ready to paste."""
        with self._speaking():
            writers = self._writers()
            if format in writers:
                return writers[format]()
            if format not in TEXT_FORMATS:
                raise InputError(
                    "%(format)r is not a text format of this document. Use one of %(formats)s.",
                    format=format,
                    formats=", ".join(dict.fromkeys((*TEXT_FORMATS, *writers))),
                )
            return typeset(self._manuscript_for(format), format, fragment=fragment)

    @rarely_collected()
    def to_bytes(self, format: str, *, fragment: bool = False) -> bytes:
        """The content of a file in any format."""
        with self._speaking():
            if format in FORMATS and format not in self._writers():
                return typeset_files(self._manuscript_for(format), format, fragment=fragment)[0]
            return self.render(format, fragment=fragment).encode(errors="replace")

    @rarely_collected()
    def to_files(self, path: Path, format: str, *, fragment: bool = False) -> dict[Path, bytes]:
        """The content of a file at `path`, after that of the images which go beside it."""
        with self._speaking():
            if format != "markdown" or output.is_stream(path):
                return {path: self.to_bytes(format, fragment=fragment)}
            content, images = typeset_files(self._manuscript_for(format), format, stem=path.stem)
        beside = {path.with_name(name): side_files.signed(image) for name, image in images.items()}
        return beside | {path: content}

    def save(
        self, path: str | PathLike[str], format: str | None = None, *, fragment: bool = False
    ) -> None:
        """Write a file, in the format that its ending names unless one is given."""
        with self._speaking():
            path = output.expanded(path)
            output.keep_apart(path, self.inputs)
            files = self.to_files(path, format or output.format_of(path), fragment=fragment)
            for file, content in files.items():
                output.keep_apart(file, self.inputs)  # writing may have read more of them
                if file != path:
                    side_files.require_replaceable(file, content)
            output.write_files(files)

    def __str__(self) -> str:
        return self.render()

    def _repr_markdown_(self) -> str:
        return self.render("markdown")
