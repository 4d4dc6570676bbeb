"""Starts the command line, and ends it as a shell expects."""

import gc
import io
import os
import signal
import sys

from stepwise.core.garbage import RARELY

SIGNALLED = 128  # plus the signal's number
INTERRUPTED = 130
PIPE_CLOSED = 141


def main() -> None:
    # Importing SymPy makes many objects and no garbage, and so does tearing it down.
    gc.set_threshold(*RARELY)
    # Starting NumPy's threads takes longer than they ever save here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _unwind_on_signals()
    try:
        sys.exit(_run())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()


def _unwind_on_signals() -> None:
    """Make each request to stop an exception, so that drafts are removed on the way out."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(number, _stop)


def _stop(number: int, _: object) -> None:
    """Raise the exception for a signal, unless an earlier one is still being cleaned up after."""
    if not isinstance(sys.exception(), KeyboardInterrupt | SystemExit):
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(SIGNALLED + number)


def _run() -> int | str | None:
    import click

    from stepwise.app.cli import stepwise

    if isinstance(sys.stdout, io.TextIOWrapper) and isinstance(sys.stdout.buffer, io.FileIO):
        # Unbuffered, a write into a pipe that closes would be cut short without an error.
        sys.stdout = open(sys.stdout.fileno(), "w", errors=sys.stdout.errors, closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    stdout = sys.stdout
    try:
        # On Windows, Click would take a typed matrix for a pattern of file names.
        status: int | None = stepwise(
            prog_name="stepwise", standalone_mode=False, windows_expand_args=False
        )
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return INTERRUPTED
    except SystemExit as stop:
        # Click tells of a closed pipe only by putting a silent stream in its place.
        return stop.code if sys.stdout is stdout else PIPE_CLOSED
    return status


if __name__ == "__main__":
    main()
