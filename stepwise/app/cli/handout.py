"""`stepwise handout`."""

from pathlib import Path

import click

from stepwise.app.cli.shared import deliver, one_of, output_options
from stepwise.core.language import LANGUAGES
from stepwise.saving import output

_FORMATS = tuple(name for name in output.FORMATS if name not in ("json", "csv", "npy"))


@click.command("handout", params=output_options(_FORMATS))
@click.argument("notes", type=click.Path(path_type=Path))
@click.option(
    "--edition",
    type=click.Choice(output.EDITIONS, case_sensitive=False),
    default=output.EDITIONS[0],
    help="The student edition has blanks and room in place of answers (default instructor).",
)
@click.option("--lang", **one_of(LANGUAGES), help="The language, whatever the notes say.")
def command(
    notes: Path,
    path: Path | None,
    format: str | None,
    fragment: bool,
    edition: str,
    lang: str | None,
) -> None:
    """Set Markdown notes, with the theory, examples, figures and exercises that they call in.

    \b
    stepwise handout notes.md -o notes.pdf
    stepwise handout notes.md --edition student -o students.pdf
    """
    from stepwise.app.api import handout

    deliver(lambda: handout(notes, edition=edition, lang=lang), path, format, fragment)
