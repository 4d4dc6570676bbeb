"""The command line: arguments and files, no mathematics. SymPy loads only when a command runs."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import click

from stepwise import __version__, output
from stepwise.errors import InputError
from stepwise.options import OPTIONS, Option

SUMMARIES = {
    "pca": "Principal component analysis.",
    "lda": "Fisher's linear discriminant analysis.",
    "klt": "The Karhunen-Loève (Hotelling) transform.",
    "kpca": "Kernel principal component analysis.",
    "eigen": "Eigenvalues and eigenvectors of a square matrix.",
}
DATA_HELP = 'DATA is a typed matrix such as "[1 2; 3 4]", a file, or - for standard input.'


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
    """


def problem_options(method: str | None = None) -> list[click.Parameter]:
    """Options of other methods are hidden, yet accepted, so that the refusal can give a reason."""
    return [
        _click_option(option, hidden=method is not None and method not in option.methods)
        for option in OPTIONS.values()
    ]


def _click_option(option: Option, hidden: bool) -> click.Option:
    flag = "--" + option.name.replace("_", "-")
    common: dict[str, Any] = {"help": option.help, "hidden": hidden}
    if option.kind == "flag":
        return click.Option([f"{flag}/--no-{flag[2:]}"], default=None, **common)
    if option.kind == "mapping":
        return click.Option([flag], multiple=True, callback=_pairs, metavar="NAME=VALUE", **common)
    metavar = "|".join(option.choices) or option.kind.upper()
    return click.Option([flag, *filter(None, [option.short])], metavar=metavar, **common)


def _pairs(_: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> object:
    pairs = {name.strip(): value for name, _, value in (text.partition("=") for text in texts)}
    if len(pairs) < len(texts) or not all(pairs.values()):
        raise click.BadParameter("write NAME=VALUE, once for each name.")
    return pairs or None


def output_options(formats: tuple[str, ...] = output.FORMATS) -> list[click.Parameter]:
    return [
        click.Option(
            ["-o", "--output", "path"],
            type=click.Path(dir_okay=False, path_type=Path),
            help="Write to this file, whose ending picks the format.",
        ),
        click.Option(
            ["--format"],
            type=click.Choice(formats, case_sensitive=False),
            help="The format, whatever the file's ending (default text).",
        ),
        click.Option(["--fragment"], is_flag=True, help="LaTeX with no preamble, to paste."),
    ]


class Document(Protocol):
    def to_bytes(self, format: str, *, fragment: bool = False) -> bytes: ...


def deliver(
    make: Callable[[], Document], path: Path | None, format: str | None, fragment: bool
) -> None:
    format = format or ("text" if path is None else output.format_of(path))
    content = make().to_bytes(format, fragment=fragment)
    if path is None:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
    else:
        output.write_file(path, content)


def _method_command(method: str) -> click.Command:
    def run(
        data: str | None, path: Path | None, format: str | None, fragment: bool, **options: object
    ) -> None:
        from stepwise.api import solve
        from stepwise.reading import data_argument

        source = {} if data is None else data_argument(data)
        output.protect_inputs(path, [data, *options.values()])
        deliver(lambda: solve(source, method=method, **options), path, format, fragment)

    data = click.Argument(["data"], required=method == "eigen")
    return click.Command(
        method,
        callback=run,
        params=[data, *problem_options(method), *output_options()],
        help=f"{SUMMARIES[method]}\n\n{DATA_HELP}",
    )


for _method in SUMMARIES:
    stepwise.add_command(_method_command(_method))


@stepwise.command("solve", params=[*problem_options(), *output_options()])
@click.argument("problem", type=click.Path(path_type=Path))
def solve_file(
    problem: Path, path: Path | None, format: str | None, fragment: bool, **options: object
) -> None:
    """Solve a problem file. Options override it."""
    from stepwise.api import solve
    from stepwise.reading import problem_file_settings

    if path is not None:
        output.protect_inputs(path, [problem, *options.values()])
        output.protect_inputs(path, problem_file_settings(problem).values(), problem.parent)
    deliver(lambda: solve(problem, **options), path, format, fragment)
