"""What an option is, and the options that are not a method's own.

An option has one name on the command line, in problem files, in Python and on the page.
"""

from typing import Literal, NamedTuple

from stepwise.core import limits
from stepwise.core.errors import Message
from stepwise.core.language import LANGUAGES

Sign = Literal["last", "first", "largest"]
Kind = Literal[
    "choice",
    "flag",
    "integer",
    "number",
    "numbers",
    "rows",
    "share",
    "text",
    "names",
    "points",
    "conditions",
    "mapping",
    "folder",
]


class Option(NamedTuple):
    name: str
    kind: Kind
    help: str
    choices: tuple[str, ...] = ()
    default: object = None  # None may stand for a default that depends on the problem
    # The steps that it acts on. It is refused where the first cannot be worked, and is said to be
    # unused where none is needed.
    steps: tuple[str, ...] = ()
    if_unused: Message | None = None
    is_convention: bool = False  # whether a handout may state it once for all its problems
    short: str | None = None
    least: int = 1  # the range of an integer
    most: int = limits.CELLS


SAMPLES = (
    Option(
        "samples",
        "choice",
        "Whether the samples are the rows or the columns of the data.",
        ("rows", "columns"),
        steps=("data", "new", "projection", "centered"),
        is_convention=True,
    ),
    Option("labels", "names", "The class of each sample, such as 1,1,2,2."),
    Option("label_column", "text", "The column of labels, by name or by number from 1."),
    Option("columns", "names", "The feature columns, by name or by number from 1."),
)
TABLES = (
    Option("header", "flag", "Whether the first row of the table names the columns."),
    Option("skip_rows", "rows", "Rows of the file that are not samples, such as 2,9-11."),
    Option("keep_rows", "rows", "Rows of the file that are samples, whatever they look like."),
    Option("decimal", "choice", "The table's decimal mark.", ("point", "comma")),
    Option("sheet", "text", "The sheet of a workbook, or the variable of a .mat file."),
    Option("hidden", "choice", "What to do with a sheet's hidden cells.", ("read", "skip")),
    Option("encoding", "text", "The encoding of a text file, such as gbk or cp1252."),
)
START_AND_END = (
    Option("given", "mapping", 'A quantity to start from, such as covariance="[1 4; 4 100]".'),
    Option("find", "names", "Work only what these quantities need, such as direction,new_class."),
)
PRESENTATION = (
    Option(
        "digits",
        "integer",
        "Decimal places (default 4).",
        is_convention=True,
        least=0,
        most=limits.PRINTED_DIGITS,
    ),
    Option(
        "number_form",
        "choice",
        "Print fractions and roots, or decimals (default auto: as the data is written).",
        ("auto", "exact", "decimal"),
        is_convention=True,
    ),
    Option(
        "detail",
        "choice",
        "brief shows results only, full every sum and row operation (default normal).",
        ("normal", "brief", "full"),
        is_convention=True,
    ),
    Option("theory", "flag", "Open with the theory of the method.", is_convention=True),
    Option("figures", "flag", "Include the figures that suit the problem.", is_convention=True),
    Option("symbols", "mapping", r"The course's symbol for a quantity: covariance='\Sigma'."),
    Option("templates", "folder", "A folder of templates that override ours."),
    Option("lang", "choice", "The language (default en).", LANGUAGES),
    Option("title", "text", "The title of the document."),
)

# These are about data that the user brings.
DATA_OPTIONS = ("given", "assume", *(option.name for option in (*SAMPLES[1:], *TABLES)))
