"""The command line: arguments and files, no mathematics. SymPy loads only when a command runs."""

import sys

import click

from stepwise import __version__
from stepwise.app.cli import check, generate, handout, serve, site, solve
from stepwise.core.errors import InputError, Message, speaking
from stepwise.core.registry import METHODS, all_methods, find_method

REFUSED = 2


def _reporting_refusals(command: click.Command) -> click.Command:
    """Make the command print a refusal in the user's language, and exit with status 2."""
    run = command.callback
    assert run is not None

    def guarded(**arguments: object) -> None:
        try:
            with speaking(arguments, arguments.get("problem"), arguments.get("notes")):
                run(**arguments)
        except InputError as error:
            refusal = Message("Error: %(cause)s", cause=error.message)
            click.echo(refusal.in_language(error.lang), err=True)
            sys.exit(REFUSED)

    command.callback = guarded
    return command


class _Group(click.Group):
    """Builds a method's command on demand, so that other packages are searched only if needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        """Completion lists other packages' methods too. The help does not wait for the search."""
        return sorted([*self.commands, *(all_methods() if ctx.resilient_parsing else METHODS)])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.commands:
            return self.commands[cmd_name]
        method = find_method(cmd_name)
        return method and _reporting_refusals(solve.method_command(method))


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def stepwise() -> None:
    """Work PCA, Fisher LDA and their relatives step by step, in exact arithmetic.

    \b
    stepwise pca "[-1 -1 0 2 0; -2 0 0 1 1]" --samples columns -k 1
    stepwise lda iris.csv --label-column species -o solution.tex
    stepwise check problem.toml work.txt
    """


for _module in (solve, check, generate, handout, serve, site):
    stepwise.add_command(_reporting_refusals(_module.command))
