"""`stepwise generate`."""

from pathlib import Path
from typing import Any

import click

from stepwise.app.cli.shared import ProblemCommand, expanding, one_of, problem_options, progress_bar
from stepwise.classroom.generating.request import CASES, NUMBERS, Limits
from stepwise.core.errors import Message
from stepwise.core.options import DATA_OPTIONS
from stepwise.core.registry import METHODS
from stepwise.saving import output

_LIMITED = {
    "entry": "entry of the data",
    "numerator": "numerator at any step",
    "denominator": "denominator at any step",
    "radicand": "number under a root",
    "eigenvalue": "numerator or denominator of an eigenvalue",
}


@click.command("generate", cls=ProblemCommand)
@click.argument("method", **one_of(METHODS))
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    callback=expanding,
    required=True,
    help="The folder of the set.",
)
@click.option("--count", metavar="N", help="How many variants (default 10, or the roster's).")
@click.option("--seed", metavar="N", help="Another seed gives another set (default 1).")
@click.option("--features", metavar="N", help="The number of features; for eigen, the order.")
@click.option("--size", metavar="N", help="The number of samples.")
@click.option("--classes", metavar="N", help="The number of classes (default 2).")
@click.option("--numbers", **one_of(NUMBERS), help="The kind of eigenvalue (default rational).")
@click.option(
    "--case",
    **one_of(CASES),
    help="A repeated or zero eigenvalue, a singular Sw, "
    "PCA and LDA disagreeing, or classes that overlap.",
)
@click.option("--parts", metavar="NAMES", help="What to ask for, such as covariance,eigenvalues.")
@click.option("--marks", metavar="NUMBERS", help="The marks of each part, such as 2,3.")
@click.option("--course", metavar="TEXT", help="The course, to stand under the title.")
@click.option("--due", metavar="DATE", help="When the work is due.")
@click.option(
    "--roster", type=click.Path(path_type=Path), help="A CSV or spreadsheet of the students."
)
@click.option(
    "--format",
    type=click.Choice(output.SET_FORMATS, case_sensitive=False),
    default="markdown",
    help="The format of the sheets, solutions and key (default markdown).",
)
@click.option(
    "--export",
    type=click.Choice(output.EXPORTS, case_sensitive=False),
    help="Also write a quiz or an autograder.",
)
@click.option("--force", is_flag=True, help="Replace an earlier set. Your own files stay.")
def command(
    method: str, folder: Path, format: str, export: str | None, force: bool, **options: Any
) -> None:
    """Make homework: a different tidy problem for each student, with solutions and a key.

    \b
    stepwise generate pca --count 200 --seed 7 -o week5
    stepwise generate lda --roster class.csv --format pdf -o week6
    """
    from stepwise.app.api import generate
    from stepwise.classroom.homework.folders import require_free

    require_free(folder, force)
    homework = generate(method, progress=progress_bar("Searching"), **options)
    homework.save(folder, format, export=export, force=force, progress=progress_bar("Writing"))
    outcome = Message(
        "Wrote %(path)s. Variants: %(count)s. Seed: %(seed)s. Hand out only %(students)s.",
        path=folder,
        count=len(homework),
        seed=homework.request.seed,
        students=folder / "students",
    )
    click.echo(outcome.in_language(homework.lang), err=True)


command.params += [
    click.Option([f"--max-{name}"], metavar="N", help=f"The largest {_LIMITED[name]} ({usual}).")
    for name, usual in Limits()._asdict().items()
]
command.params += problem_options(hidden=DATA_OPTIONS)
