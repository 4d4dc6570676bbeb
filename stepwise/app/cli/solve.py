"""`stepwise solve`."""

from pathlib import Path

import click

from stepwise.app.cli.shared import ProblemCommand, deliver, output_options, problem_options


@click.command("solve", cls=ProblemCommand, params=[*problem_options(), *output_options()])
@click.argument("problem", type=click.Path(path_type=Path))
def command(
    problem: Path, path: Path | None, format: str | None, fragment: bool, **options: object
) -> None:
    """Solve a problem file. Options override it.

    \b
    stepwise solve problem.toml --detail full -o solution.tex
    """
    from stepwise.app.api import solve

    deliver(lambda: solve(problem, **options), path, format, fragment)
