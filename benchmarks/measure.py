"""Timing a command against `python -c "import sympy"`, in alternation."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

STEPWISE = str(Path(sys.executable).with_name("stepwise"))
IMPORT_SYMPY = [sys.executable, "-c", "import sympy"]

# A child's peak memory starts at its parent's, so a small process does the measuring.
_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
seconds = time.perf_counter() - start
print(status, seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(command: Sequence[object]) -> Cost:
    meter = [sys.executable, "-c", _METER, *map(str, command)]
    done = subprocess.run(meter, capture_output=True, text=True, check=True)
    status, seconds, peak = done.stdout.split()
    if int(status) not in (0, 1) or "Traceback" in done.stderr:
        raise RuntimeError(f"{command} failed: {done.stderr}")
    return Cost(float(seconds), int(peak) / (10**6 if sys.platform == "darwin" else 10**3))


def against_import(arguments: Sequence[object], repeats: int) -> tuple[float, float]:
    """The command's median time as a multiple of importing SymPy, and its peak megabytes."""
    cost_of([STEPWISE, *arguments])
    pairs = [(cost_of([STEPWISE, *arguments]), cost_of(IMPORT_SYMPY)) for _ in range(repeats)]
    ours, theirs = (statistics.median(pair[side].seconds for pair in pairs) for side in (0, 1))
    return ours / theirs, max(pair[0].megabytes for pair in pairs)


def seconds_of(function: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start
