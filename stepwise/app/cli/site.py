"""`stepwise site`."""

from pathlib import Path

import click

from stepwise.core.errors import Message
from stepwise.core.language import asked_language


@click.command("site")
@click.argument("problems", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "-o", "--output", "folder", required=True, type=click.Path(path_type=Path), help="The folder."
)
@click.option(
    "--downloads",
    type=click.Path(path_type=Path),
    help="A folder that keeps the runtime and the wheels. Only what it lacks is fetched.",
)
@click.option("--force", is_flag=True, help="Replace an earlier site. Your own files stay.")
def command(problems: tuple[Path, ...], folder: Path, downloads: Path | None, force: bool) -> None:
    """Write the page as a static site, which needs no server and works offline.

    \b
    stepwise site week1.toml week2.toml -o public
    """
    from stepwise.app.site.building import write_site

    size = write_site(problems, folder, downloads, force)
    outcome = Message(
        "Wrote %(path)s (%(size)s MB). Put it on any static host.",
        path=folder,
        size=round(size / 10**6),
    )
    click.echo(outcome.in_language(asked_language(*problems) or "en"), err=True)
