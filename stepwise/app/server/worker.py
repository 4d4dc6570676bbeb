"""A process that answers one job at a time, within a limit on memory, and can be killed."""

import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
from contextlib import suppress
from multiprocessing.connection import Connection

from stepwise.app.web.replies import Job, Reply
from stepwise.core import limits

_NICENESS = 10

if sys.platform == "win32":
    _context = multiprocessing.get_context("spawn")
else:
    _context = multiprocessing.get_context("forkserver")


def prepare() -> None:
    """Start the warm process from which workers are forked, where the system can fork."""
    # A worker gets one core, and imports nothing from the folder that the server was started in.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", PYTHONSAFEPATH="1")
    if sys.platform != "win32":
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload(["stepwise.app.web.warm"])
        # The fork server inherits the ignored signals, so it outlasts every worker.
        handlers = {s: signal.signal(s, signal.SIG_IGN) for s in (signal.SIGINT, signal.SIGTERM)}
        forkserver.ensure_running()
        for number, handler in handlers.items():
            signal.signal(number, handler)


class Worker:
    def __init__(self, seconds: float) -> None:
        """Start the process and wait until it is ready. `seconds` is the time limit of a job."""
        self._folder = tempfile.TemporaryDirectory(prefix="stepwise-", ignore_cleanup_errors=True)
        self._pipe, theirs = _context.Pipe()
        self._process = _context.Process(
            target=_work, args=(theirs, self._folder.name, seconds), daemon=True
        )
        with theirs:
            self._process.start()
        self._pid: int = self._pipe.recv()

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    def answer(self, job: Job) -> Reply | None:
        """Return the reply to the job, or None if the process ends first."""
        try:
            self._pipe.send(job)
            reply: Reply = self._pipe.recv()
        except (EOFError, OSError):
            return None
        return reply

    def lower_priority(self) -> None:
        """Let other processes go first. This cannot be undone."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PGRP, self._pid, _NICENESS)

    def stop(self) -> None:
        """End the process and any program that it runs, and remove its temporary files."""
        if sys.platform != "win32" and self.is_alive:
            with suppress(OSError):
                os.killpg(self._pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()
        self._folder.cleanup()


def _work(pipe: Connection, folder: str, seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    from stepwise.app.web.warm import answer

    tempfile.tempdir = os.environ["TMPDIR"] = folder
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # where FLINT complains of the memory limit
    _limit_resources()
    with suppress(EOFError, OSError):
        pipe.send(os.getpid())
        while True:
            job = pipe.recv()
            _end_after(2 * seconds)
            pipe.send(answer(job))
            _end_after(0)
    shutil.rmtree(folder, ignore_errors=True)


def _limit_resources() -> None:
    if sys.platform == "win32":
        return
    import resource

    os.setpgid(0, 0)
    for kind, most in ((resource.RLIMIT_DATA, limits.WORKER_BYTES), (resource.RLIMIT_CORE, 0)):
        with suppress(ValueError, OSError):  # a lower limit is in force, or the system has none
            resource.setrlimit(kind, (most, most))


def _end_after(seconds: float) -> None:
    """Set a timer that ends this process, in case its server was killed. 0 cancels the timer."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)
