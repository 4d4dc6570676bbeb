"""`stepwise handout`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from stepwise.app.cli.shared import deliver, one_of, output_options, progress_bar
from stepwise.core.errors import InputError, Message
from stepwise.core.language import LANGUAGES
from stepwise.saving import output

_FORMATS = tuple(name for name in output.FORMATS if name not in ("json", "csv", "npy"))


@click.command("handout", params=output_options(_FORMATS, or_folder=True))
@click.argument("notes", type=click.Path(path_type=Path))
@click.option(
    "--edition",
    type=click.Choice(output.EDITIONS, case_sensitive=False),
    help="The student edition has blanks and room in place of answers (default instructor).",
)
@click.option("--lang", **one_of(LANGUAGES), help="The language, whatever the notes say.")
@click.option("--versions", metavar="N", help="Write a folder with so many versions, and a key.")
@click.option(
    "--roster", type=click.Path(path_type=Path), help="A version for each of its students."
)
@click.option("--seed", metavar="N", help="Another seed gives other generated data (default 1).")
@click.option("--force", is_flag=True, help="Replace earlier versions. Your own files stay.")
def command(
    notes: Path,
    path: Path | None,
    format: str | None,
    fragment: bool,
    edition: str | None,
    force: bool,
    **options: Any,
) -> None:
    """Set Markdown notes or a paper, with the theory, examples, figures and exercises in them.

    \b
    stepwise handout notes.md -o notes.pdf
    stepwise handout notes.md --edition student -o students.pdf
    stepwise handout notes.md --versions 4 --format pdf -o exam
    """
    from stepwise.app import api

    copies = {key: options.pop(key) for key in ("versions", "roster")}
    if all(each is None for each in copies.values()):
        make = partial(api.handout, notes, edition=edition or output.EDITIONS[0], **options)
        return deliver(make, path, format, fragment)
    if path is None or path.suffix.lower() in output.ENDINGS or edition or fragment:
        raise InputError(
            "Versions go into a folder, in both editions. Name it with -o, as in -o exam, and "
            "take out any --edition or --fragment."
        )
    from stepwise.classroom.homework.folders import require_free

    require_free(path, force)
    papers = api.papers(notes, progress=progress_bar("Searching"), **copies, **options)
    papers.save(path, format or "markdown", force=force, progress=progress_bar("Writing"))
    outcome = Message(
        "Wrote %(path)s. Versions: %(count)s. Seed: %(seed)s. Hand out only %(students)s.",
        path=path,
        count=len(papers.versions),
        seed=papers.seed,
        students=path / "students",
    )
    return click.echo(outcome.in_language(papers.lang), err=True)
