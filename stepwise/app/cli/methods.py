"""`stepwise pca`, and a command like it for each other method."""

from inspect import cleandoc
from pathlib import Path

import click

from stepwise.app.cli.shared import (
    FILES,
    deliver,
    output_options,
    problem_options,
    protect_standard_input,
)

HELP = {
    "pca": """Principal component analysis.

        \b
        stepwise pca "[-1 -1 0 2 0; -2 0 0 1 1]" --samples columns -k 1
        stepwise pca iris.csv --label-column species --variance 95% -o scores.csv
    """,
    "lda": """Fisher's linear discriminant analysis.

        \b
        stepwise lda "[-1 -1 0 | 2 0; -2 0 0 | 1 1]" --new "(1, 0)"
        stepwise lda iris.csv --label-column species -o solution.tex
    """,
    "klt": """The Karhunen-Loève (Hotelling) transform.

        \b
        stepwise klt "(4,5), (5,4), (-4,-5), (-5,-4)" --matrix autocorrelation -k 1
    """,
    "kpca": """Kernel principal component analysis.

        \b
        stepwise kpca "(-1,1), (0,0), (1,1)" --kernel poly --new "(2,4)"
    """,
    "eigen": """Eigenvalues and eigenvectors of a square matrix.

        \b
        stepwise eigen "[2 1 0; 1 3 1; 0 1 5]"
    """,
}
DATA_HELP = "DATA is a typed matrix or list of points, a file, or - for standard input."


def _method_command(method: str) -> click.Command:
    def run(
        data: str | None, path: Path | None, format: str | None, fragment: bool, **options: object
    ) -> None:
        from stepwise.app.api import solve
        from stepwise.reading import data_argument

        if data == "-":
            protect_standard_input(path)
        settings = {**data_argument(data), "method": method}
        deliver(lambda: solve(settings, **options), path, format, fragment)

    data = click.Argument(["data"], required=method == "eigen", shell_complete=FILES)
    return click.Command(
        method,
        callback=run,
        params=[data, *problem_options(method), *output_options()],
        help=f"{cleandoc(HELP[method])}\n\n{DATA_HELP}",
    )


COMMANDS = tuple(map(_method_command, HELP))
