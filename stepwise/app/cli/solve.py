"""`stepwise solve`, and a command for each method, such as `stepwise pca`."""

from pathlib import Path

import click

from stepwise.app.cli.shared import (
    FILES,
    ProblemCommand,
    deliver,
    output_options,
    problem_options,
    protect_standard_input,
)
from stepwise.core.method import Method

DATA_HELP = "DATA is a typed matrix or list of points, a file, or - for standard input."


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


def method_command(method: Method) -> click.Command:
    def run(
        data: str | None, path: Path | None, format: str | None, fragment: bool, **options: object
    ) -> None:
        from stepwise.app.api import solve
        from stepwise.reading import data_argument

        if data == "-":
            protect_standard_input(path)
        settings = {**data_argument(data), "method": method.name}
        deliver(lambda: solve(settings, **options), path, format, fragment)

    examples = "".join(f"stepwise {method.name} {each}\n" for each in method.examples)
    data = click.Argument(["data"], required=False, shell_complete=FILES)
    return click.Command(
        method.name,
        callback=run,
        params=[data, *problem_options(method), *output_options()],
        help=f"{method.title}.\n\n\b\n{examples}\n{DATA_HELP}",
    )
