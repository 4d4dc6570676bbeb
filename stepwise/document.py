"""What everything that Stepwise writes can do: render itself in a format, and save itself."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path

from stepwise import output
from stepwise.errors import InputError
from stepwise.typesetting import FORMATS, typeset

Writers = Mapping[str, Callable[[], str]]


class Document:
    def _markup(self) -> str:
        """The content, for the typesetter."""
        raise NotImplementedError

    def _writers(self) -> Writers:
        """The formats that the document writes by itself, such as JSON."""
        raise NotImplementedError

    def render(self, format: str = "text", *, fragment: bool = False) -> str:
        """The text of a format. With `fragment`, LaTeX comes without a preamble, ready to paste."""
        writers = self._writers()
        if format in writers:
            return writers[format]()
        if format not in FORMATS:
            raise InputError(
                "%(format)r is not a text format of this document. Use one of %(formats)s.",
                format=format,
                formats=", ".join(dict.fromkeys((*FORMATS, *writers))),
            )
        return typeset(self._markup(), format, fragment=fragment)

    def to_bytes(self, format: str, *, fragment: bool = False) -> bytes:
        """The content of a file in any format."""
        return self.render(format, fragment=fragment).encode()

    def save(
        self, path: str | PathLike[str], format: str | None = None, *, fragment: bool = False
    ) -> None:
        """Write a file, in the format that its ending names unless one is given."""
        path = Path(path)
        output.write_file(path, self.to_bytes(format or output.format_of(path), fragment=fragment))

    def __str__(self) -> str:
        return self.render()

    def _repr_markdown_(self) -> str:
        return self.render("markdown")
