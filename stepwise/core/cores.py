"""Spreads a class's or a set's work over the processor's cores."""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import Any, BinaryIO, NoReturn, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_LEAST_EACH = 8  # items, which repay a fork
_PIPE_BYTES = 1 << 20  # how far a worker may be ahead


def spread(
    function: Callable[[T], R],
    items: Sequence[T],
    progress: Callable[[Sequence[T]], Iterable[T]] = iter,
) -> Iterator[R]:
    """Like `map`, but in forked processes where that is safe, so only the results are kept.

    Whatever fails in a worker is done again here. So errors are those of a single core, too.
    """
    count = min(_usable_cores(), len(items) // _LEAST_EACH)
    if count < 2:
        yield from map(function, progress(items))
        return
    with ExitStack() as cleanup:
        pipes: list[BinaryIO] = []
        with suppress(OSError):  # the system allows no more processes
            for first in range(count):
                pipes.append(_fork(function, items[first::count], pipes, cleanup))
        for index, item in enumerate(progress(items)):
            found = _received(pipes[index % count]) if index % count < len(pipes) else []
            yield found[0] if found else function(item)


def _usable_cores() -> int:
    """A fork loses every other thread, such as NumPy's or Typst's, and macOS forbids it."""
    if sys.platform == "linux":
        with suppress(OSError):
            if len(os.listdir("/proc/self/task")) == 1:  # noqa: PTH208
                return len(os.sched_getaffinity(0))
    return 1


def _fork(
    function: Callable[[T], R], items: Sequence[T], others: Sequence[BinaryIO], cleanup: ExitStack
) -> BinaryIO:
    import fcntl

    reading, writing = os.pipe()
    pipe = cleanup.enter_context(os.fdopen(reading, "rb"))
    with os.fdopen(writing, "wb") as results:
        with suppress(OSError):
            fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        if not (worker := os.fork()):
            _work(function, items, results, [*others, pipe])
    cleanup.callback(os.waitpid, worker, 0)
    cleanup.callback(os.kill, worker, signal.SIGTERM)
    return pipe


def _work(
    function: Callable[[T], R], items: Sequence[T], results: BinaryIO, unused: Sequence[BinaryIO]
) -> NoReturn:
    try:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up
        for pipe in unused:
            pipe.close()  # so that writing fails once the parent has gone
        for item in items:
            try:
                message = pickle.dumps([function(item)])
            except Exception:
                message = pickle.dumps([])
            results.write(message)
            results.flush()
    finally:
        os._exit(0)


def _received(pipe: BinaryIO) -> list[Any]:
    with suppress(EOFError, pickle.UnpicklingError):
        return list(pickle.load(pipe))
    return []
