"""The command line: arguments and files, no mathematics. SymPy loads only when a command runs."""

from typing import Any

import click

from stepwise import __version__
from stepwise.cli import check, methods, solve
from stepwise.errors import InputError


class Refusal(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise Refusal(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def stepwise() -> None:
    """Work PCA, Fisher LDA and their relatives step by step, in exact arithmetic.

    \b
    stepwise pca "[-1 -1 0 2 0; -2 0 0 1 1]" --samples columns -k 1
    stepwise lda iris.csv --label-column species -o solution.tex
    stepwise check problem.toml work.txt
    """


for _command in (*methods.COMMANDS, solve.command, check.command):
    stepwise.add_command(_command)
