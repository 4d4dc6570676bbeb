"""The code on an answer sheet that tells its problem from last week's of the same name."""

from dataclasses import fields
from hashlib import sha256

from stepwise.core.problem import Problem

_LENGTH = 6
# A lecturer may change these after the sheets have gone out.
_PRESENTATION = (
    *("title", "weights", "lang", "digits", "detail", "symbols", "templates", "samples", "sign"),
    *("compare", "theory", "figures", "feature_names", "sample_names", "new_names"),
    *("written_in_decimals", "reading_notes"),
)


def fingerprint(problem: Problem) -> str:
    """Of the question alone. Defaults are left out, so that a new option changes no code."""
    default = Problem(problem.method)
    stated = {
        name: value
        for name in sorted(field.name for field in fields(problem))
        if name not in _PRESENTATION and (value := getattr(problem, name)) != getattr(default, name)
    }
    return sha256(f"{problem.method} {stated}".encode()).hexdigest()[:_LENGTH]


def reference(file_name: str, problem: Problem) -> str:
    """How a sheet names its problem."""
    return f"{file_name} ({fingerprint(problem)})"
