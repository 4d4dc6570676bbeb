"""The options that several commands take, and where their output goes."""

import io
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from stepwise.core.errors import InputError
from stepwise.core.method import Method
from stepwise.core.options import Option
from stepwise.core.registry import OPTIONS, all_methods
from stepwise.saving import output

if TYPE_CHECKING:
    from stepwise.documents.document import Document

FILES = click.Path().shell_complete


def one_of(choices: Collection[str]) -> dict[str, Any]:
    """Return click's settings to show and complete the choices. The readers validate the value."""
    return {"metavar": "|".join(choices), "shell_complete": click.Choice(choices).shell_complete}


def problem_options(
    method: Method | None = None, hidden: Collection[str] = ()
) -> list[click.Parameter]:
    """Return all options. Those of other methods are hidden, so that a refusal can explain them."""
    own = method.options if method else OPTIONS
    return [
        _click_option(option, name in hidden or name not in own)
        for name, option in (OPTIONS | own).items()
    ]


class ProblemCommand(click.Command):
    """A command for a problem of any method. It looks in other packages for an option it lacks."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, list(args))
        except click.NoSuchOption:
            all_methods()
            known = {parameter.name for parameter in self.params}
            self.params += [each for each in problem_options() if each.name not in known]
            return super().parse_args(ctx, args)


def _click_option(option: Option, hidden: bool) -> click.Option:
    flag = "--" + option.name.replace("_", "-")
    common: dict[str, Any] = {"help": option.help, "hidden": hidden}
    if option.kind == "flag":
        return click.Option([f"{flag}/--no-{flag[2:]}"], default=None, **common)
    if option.kind == "mapping":
        return click.Option([flag], multiple=True, callback=_pairs, metavar="NAME=VALUE", **common)
    if option.kind == "conditions":
        return click.Option([flag], multiple=True, callback=_each, metavar="CONDITION", **common)
    common |= one_of(option.choices) if option.choices else {"metavar": option.kind.upper()}
    if option.kind in ("points", "folder") or option.name == "labels":
        common["shell_complete"] = FILES
    return click.Option([flag, *filter(None, [option.short])], **common)


def _each(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> object:
    return list(texts) or None


def _pairs(_: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> object:
    pairs = {name.strip(): value for name, _, value in (text.partition("=") for text in texts)}
    if len(pairs) < len(texts) or not all(pairs.values()):
        raise click.BadParameter("write NAME=VALUE, once for each name.")
    return pairs or None


def expanding(_: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Expand the ~ that a shell leaves in --output=~/a.pdf, so that checks see the real path."""
    return path and output.expanded(path)


def output_options(
    formats: tuple[str, ...] = output.FORMATS, *, or_folder: bool = False
) -> list[click.Parameter]:
    return [
        click.Option(
            ["-o", "--output", "path"],
            type=click.Path(dir_okay=or_folder, path_type=Path),
            callback=expanding,
            help="Write to this file, whose ending picks the format."
            + " Or to a folder." * or_folder,
        ),
        click.Option(
            ["--format"],
            type=click.Choice(formats, case_sensitive=False),
            help="The format, whatever the file's ending (default text).",
        ),
        click.Option(["--fragment"], is_flag=True, help="LaTeX or HTML to paste into yours."),
    ]


def deliver(
    make: Callable[[], "Document"], path: Path | None, format: str | None, fragment: bool
) -> None:
    """Make the document, and write it to the file or else to standard output."""
    format = format or ("text" if path is None else output.format_of(path))
    if path is not None:
        make().save(path, format, fragment=fragment)
    elif format in output.BINARY_FORMATS and sys.stdout.isatty():
        raise InputError(
            "A terminal cannot show the format %(format)s. Write a file with -o, as in -o "
            "%(example)s.",
            format=format,
            example="out" + output.ending_of(format),
        )
    else:
        content = make().to_bytes(format, fragment=fragment)
        with output.writing(Path("stdout")):
            sys.stdout.buffer.write(content)
            sys.stdout.flush()


def progress_bar(label: str) -> Callable[[Sequence[Any]], Iterator[Any]]:
    def follow(items: Sequence[Any]) -> Iterator[Any]:
        hidden = len(items) == 1 or not sys.stderr.isatty()
        with click.progressbar(items, label=label, file=sys.stderr, hidden=hidden) as bar:
            yield from bar

    return follow


def protect_standard_input(path: Path | None) -> None:
    """Refuse to write over the file that standard input comes from, even through a pipe."""
    from stepwise.reading.files import read_stream

    if path is None or output.is_stream(path) or not path.exists():
        return
    content = read_stream(sys.stdin.buffer)
    sys.stdin = io.TextIOWrapper(io.BytesIO(content))  # for the reader, which comes next
    with output.writing(path):
        if path.stat().st_size == len(content) and path.read_bytes() == content:
            raise output.is_an_input(path)
