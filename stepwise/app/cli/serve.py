"""`stepwise serve`."""

import os
import sys
from threading import Thread

import click

from stepwise.core import limits


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="The port (default 8000); 0 takes any free one.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    help="The address to listen on (default 127.0.0.1); 0.0.0.0 lets other computers in.",
)
@click.option(
    "--time-limit",
    type=click.IntRange(1, 3600),
    default=limits.WORKER_SECONDS,
    metavar="SECONDS",
    help=f"How long one problem may take (default {limits.WORKER_SECONDS}).",
)
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
def command(port: int, host: str, time_limit: int, no_open: bool) -> None:
    """Solve, check and practice in the browser.

    \b
    stepwise serve --port 8080
    """
    import webbrowser

    from stepwise.app.server.server import serve

    def announce(address: str) -> None:
        click.echo(f"Stepwise is at {address} (Ctrl-C stops it)")
        if not no_open and _has_desktop():
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    if not host.strip():  # to the system, no address means every address
        raise click.BadParameter("It is empty.", param_hint="--host")
    serve(host, port, time_limit, announce)


def _has_desktop() -> bool:
    """Without one, a text browser would take over the terminal."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, names))
