"""The options that say how to read a table."""

from typing import Literal, NamedTuple

from stepwise.core.errors import InputError

Orientation = Literal["rows", "columns"]


class TableOptions(NamedTuple):
    samples: Orientation | None = None
    labels: tuple[str, ...] | None = None
    label_column: str | None = None
    columns: tuple[str, ...] | None = None
    header: bool | None = None
    skip_rows: frozenset[int] = frozenset()
    keep_rows: frozenset[int] = frozenset()
    sheet: str | None = None
    decimal: Literal["point", "comma"] | None = None
    hidden: Literal["read", "skip"] | None = None
    encoding: str | None = None
    lang: str = "en"
    shape: Literal["samples", "matrix", "symmetric"] = "samples"  # what the table must hold
    is_main: bool = True  # whether it is the table that the user's options are about

    def for_side_table(self) -> "TableOptions":
        """Return what also holds for the problem's other files, such as that of new points."""
        shared = {name: getattr(self, name) for name in ("decimal", "hidden", "encoding", "lang")}
        return TableOptions(**shared, is_main=False)

    def refuse_unused(self, *names: str) -> None:
        for name in names:
            if self.is_main and getattr(self, name) != self._field_defaults[name]:
                raise InputError("%(name)s does not apply to such data. Take it out.", name=name)
