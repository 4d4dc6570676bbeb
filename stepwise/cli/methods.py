"""`stepwise pca`, and a command like it for each other method."""

from pathlib import Path

import click

from stepwise import output
from stepwise.cli.shared import deliver, output_options, problem_options

SUMMARIES = {
    "pca": "Principal component analysis.",
    "lda": "Fisher's linear discriminant analysis.",
    "klt": "The Karhunen-Loève (Hotelling) transform.",
    "kpca": "Kernel principal component analysis.",
    "eigen": "Eigenvalues and eigenvectors of a square matrix.",
}
DATA_HELP = 'DATA is a typed matrix such as "[1 2; 3 4]", a file, or - for standard input.'


def _method_command(method: str) -> click.Command:
    def run(
        data: str | None, path: Path | None, format: str | None, fragment: bool, **options: object
    ) -> None:
        from stepwise.api import solve
        from stepwise.reading import data_argument

        output.protect_inputs(path, [data, *options.values()])
        with data_argument(data) as source:
            deliver(lambda: solve(source, method=method, **options), path, format, fragment)

    data = click.Argument(["data"], required=method == "eigen")
    return click.Command(
        method,
        callback=run,
        params=[data, *problem_options(method), *output_options()],
        help=f"{SUMMARIES[method]}\n\n{DATA_HELP}",
    )


COMMANDS = tuple(map(_method_command, SUMMARIES))
