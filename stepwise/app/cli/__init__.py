"""The command line: arguments and files, no mathematics. SymPy loads only when a command runs."""

import sys
from collections.abc import Callable

import click

from stepwise import __version__
from stepwise.app.cli import check, generate, handout, methods, serve, solve
from stepwise.core.errors import InputError, Message, speaking

REFUSED = 2


def _refusing(run: Callable[..., None]) -> Callable[..., None]:
    """Report a refusal in the language that the options, or else the problem or notes, ask for."""

    def guarded(**arguments: object) -> None:
        try:
            with speaking(arguments, arguments.get("problem"), arguments.get("notes")):
                run(**arguments)
        except InputError as error:
            refusal = Message("Error: %(cause)s", cause=error.message)
            click.echo(refusal.in_language(error.lang), err=True)
            sys.exit(REFUSED)

    return guarded


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def stepwise() -> None:
    """Work PCA, Fisher LDA and their relatives step by step, in exact arithmetic.

    \b
    stepwise pca "[-1 -1 0 2 0; -2 0 0 1 1]" --samples columns -k 1
    stepwise lda iris.csv --label-column species -o solution.tex
    stepwise check problem.toml work.txt
    """


for _command in (
    *methods.COMMANDS,
    solve.command,
    check.command,
    generate.command,
    handout.command,
    serve.command,
):
    _command.callback = _command.callback and _refusing(_command.callback)
    stepwise.add_command(_command)
